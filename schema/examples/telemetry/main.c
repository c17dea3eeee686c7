/** @file
 * A rover that reports for a moment: to the file that it is given, or else to its base's socket.
 */
#include "rover_schema.h"

#include <stdio.h>

#define READINGS 16

static void obey(const rover_packet *packet, void *context)
{
    (void)context;
    printf("The base says: %s\n", rover_packets[packet->kind].name);
}

static rover_header next_header(void)
{
    static unsigned sequence;
    return (rover_header){.sequence = sequence++ % 512};
}

static void send_status(unsigned second)
{
    const rover_header header = next_header();
    const rover_status status = {
        .name = TSM_STRING("RV42"),
        .uptime = second * UINT64_C(1000),
        .mode = ROVER_MODE_DRIVING,
        .battery = (uint16_t)(6150 - second),
        .has_position = true,
        .position = {.latitude = 522053000 + (int32_t)second * 90, .longitude = 1218000},
    };
    rover_status_send(&header, &status);
}

static void send_motion(unsigned second)
{
    rover_motion readings[READINGS];
    for (int i = 0; i < READINGS; i++)
        readings[i] = (rover_motion){.delay = 62, .x = (int16_t)(i % 5 - 2), .z = 256};
    const rover_header header = next_header();
    const rover_motion_log log = {.start = second * 1000,
                                  .readings = {.items = readings, .count = READINGS}};
    rover_motion_log_send(&header, &log);
}

/** Sends ten seconds' worth of telemetry. */
int main(int argc, char **argv)
{
    const tsm_options options = {.file = argc > 1 ? argv[1] : NULL};
    rover_client_listen(obey, NULL);
    const char *problem = rover_client_start(&options);
    if (problem) {
        fprintf(stderr, "No link: %s\n", problem);
        return 1;
    }
    for (unsigned second = 0; second < 10; second++) {
        send_status(second);
        send_motion(second);
    }
    return rover_client_stop() > 0;
}
