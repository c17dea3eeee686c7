/* Profiles with no operating system, over a slow one-way link, and returns how many messages were
 * dropped. The link is whatever link_send() does. */
#include "npu_schema.h"

void link_send(const uint8_t *data, size_t size);

static uint8_t memory[4096];
static uint64_t time_ns;

static uint64_t read_timer(void)
{
    return time_ns;
}

/* Like a UART, it is often busy, and takes a few bytes at a time. */
static ptrdiff_t write_link(void *context, const uint8_t *data, size_t size)
{
    unsigned *calls = context;
    const size_t taken = ++*calls % 8 == 0 ? 0 : size < 29 ? size : 29;
    link_send(data, taken);
    return (ptrdiff_t)taken;
}

int main(void)
{
    static unsigned calls;
    const tsm_options options = {.transport = {.write = write_link, .context = &calls},
                                 .memory = memory,
                                 .memory_bytes = sizeof memory,
                                 .clock = read_timer};
    if (npu_client_start(&options))
        return 255;
    for (int i = 0; i < 100; i++) {
        const armnn_entity job = npu_begin_job("steady");
        time_ns += 1000000;
        armnn_end(job);
        while (!npu_client_poll())
            continue;
    }
    /* More than the memory holds, with no poll between. */
    for (int i = 0; i < 20; i++)
        armnn_end(npu_begin_job("burst"));
    return (int)npu_client_stop();
}
