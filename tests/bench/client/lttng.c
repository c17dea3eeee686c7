/* Records events with an LTTng-UST tracepoint, if a session has enabled it. */
#define _LGPL_SOURCE /* lets it inline its fast path */
#define LTTNG_UST_TRACEPOINT_CREATE_PROBES
#define LTTNG_UST_TRACEPOINT_DEFINE
#include "lttng_event.h"

#include "bursts.h"

static void record(long count)
{
    for (long i = 0; i < count; i++)
        lttng_ust_tracepoint(bench, event, (uint64_t)i);
}

int main(void)
{
    if (lttng_ust_tracepoint_enabled(bench, event))
        time_bursts(record, rest);
    else
        time_off(record);
    return 0;
}
