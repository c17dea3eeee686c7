/* Talks over a transport of its own, which prints each packet and has one command to give. */
#include "meter_schema.h"

#include <sched.h>
#include <stdio.h>

static uint32_t may_command;
static uint32_t has_obeyed;

static ptrdiff_t print_packet(void *context, const uint8_t *data, size_t size)
{
    (void)context;
    size = METER_HEADER_SIZE + data[1];
    for (size_t i = 0; i < size; i++)
        printf(i == 1 || i == 3 ? " %02x" : "%02x", data[i]);
    putchar('\n');
    return (ptrdiff_t)size;
}

static ptrdiff_t give_command(void *context, uint8_t *data, size_t capacity)
{
    static const uint8_t command[] = {1, 1, 0, 2};
    size_t *given = context;
    if (!tsm_shared_get(&may_command) || *given == sizeof command || capacity == 0)
        return 0;
    data[0] = command[(*given)++];
    return 1;
}

static void print_close(void *context)
{
    (void)context;
    puts("closed");
}

static void obey(const meter_packet *packet, void *done)
{
    meter_width_send(&packet->as.width);
    tsm_shared_set(done, 1);
}

int main(void)
{
    static const uint8_t huge[5000];
    size_t given = 0;
    const tsm_options options = {.transport = {print_packet, give_command, print_close, &given},
                                 .block_bytes = 4096};
    const meter_reading small = {0x11};
    const meter_reading large = {0x1234};
    meter_client_listen(obey, &has_obeyed);
    if (meter_reading_send(&small) || meter_client_start(&options))
        return 1;
    bool is_right = meter_reading_send(&small) && !meter_reading_send(&large);
    is_right &= meter_client_flush();
    tsm_shared_set(&may_command, 1);
    while (!tsm_shared_get(&has_obeyed))
        sched_yield();
    is_right &= meter_client_flush() && meter_reading_send(&large);

    is_right &= !meter_blob_send(&(meter_blob){{huge, sizeof huge}});
    is_right &= meter_client_send_encoded("\3\2\0hi", 5);
    is_right &= !meter_client_send_encoded("\3\2\0hi\3\2\0h", 9);
    is_right &= !meter_client_send_encoded("\3", 1);
    return meter_client_stop() == 4 && is_right ? 0 : 1;
}
