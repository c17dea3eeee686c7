#include "capture/describe.h"

#include <inttypes.h>

const char *ts_describe_count(TsArena *arena, uint64_t count)
{
    if (count < 1000)
        return ts_arena_printf(arena, "%" PRIu64, count);
    return ts_arena_printf(arena, "%s,%03" PRIu64, ts_describe_count(arena, count / 1000),
                           count % 1000);
}

const char *ts_describe_duration(TsArena *arena, double nanoseconds)
{
    static const char *const units[] = {"ns", "µs", "ms", "s"};
    size_t unit = 0;
    double value = nanoseconds;
    for (; value >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        value /= 1000;
    int decimals = unit == 0 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
    return ts_arena_printf(arena, "%.*f %s", decimals, value, units[unit]);
}

void ts_describe_client(TsObject *data, const TsClient *client)
{
    TsArena *arena = data->arena;
    ts_set_text(data, "process", client->process_name);
    ts_set_number(data, "pid", (int64_t)client->pid);
    ts_set_text(data, "software", client->software);
    ts_set_flag(data, "is_big_endian", client->is_big_endian);
    ts_set_text(data, "period",
                client->period_us ? ts_describe_duration(arena, 1e3 * (double)client->period_us)
                                  : NULL);
    ts_set_number(data, "counter_count", (int64_t)client->counters.count);
    ts_set_text(data, "events", ts_describe_count(arena, client->event_count));
    ts_set_text(data, "samples", ts_describe_count(arena, client->sample_count));
    ts_set_text(data, "dropped",
                client->dropped_count ? ts_describe_count(arena, client->dropped_count) : NULL);
}

void ts_describe_counter(TsObject *data, const TsLiveCounter *counter)
{
    ts_set_text(data, "category", counter->category);
    ts_set_text(data, "name", counter->name);
    ts_set_text(data, "description", counter->description);
    ts_set_text(data, "units", counter->units);
    ts_set_text(data, "device", counter->device);
    ts_set_text(data, "set", counter->set);
    ts_set_number(data, "set_limit", counter->set_limit);
    ts_set_number(data, "cores", counter->cores);
    ts_set_flag(data, "has_cores", counter->cores > 1);
    ts_set_flag(data, "is_absolute", counter->is_absolute);
    ts_set_flag(data, "is_step", counter->is_step);
}

void ts_describe_thread(TsObject *data, uint64_t thread)
{
    /* No Linux thread id has bit 31, so generated clients set it for a queue. */
    bool is_queue = thread >> 31 == 1;
    ts_set_flag(data, "is_queue", is_queue);
    ts_set_text(data, "thread",
                ts_arena_printf(data->arena, "%" PRIu64, is_queue ? thread & INT32_MAX : thread));
}
