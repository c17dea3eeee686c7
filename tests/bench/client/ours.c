/* Records events with the generated client, to the file that is named. */
#include "armnn_schema.h"
#include "bursts.h"

static void record(long count)
{
    for (long i = 0; i < count; i++)
        armnn_event();
}

int main(int argc, char **argv)
{
    const tsm_options options = {.file = argv[argc - 1]};
    time_off(record);
    if (armnn_client_start(&options))
        return 1;
    time_bursts(record, rest);
    return armnn_client_stop() > 0;
}
