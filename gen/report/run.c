#include "report/run.h"

TsRun *ts_run_new(void)
{
    TsArena *arena = ts_arena_new();
    TsRun *run = TS_NEW(arena, TsRun, 1);
    run->arena = arena;
    run->bars = g_array_new(FALSE, FALSE, sizeof(TsBar));
    ts_client_init(&run->client);
    return run;
}

void ts_run_free(TsRun *run)
{
    if (!run)
        return;
    TS_EACH(const TsSeries, series, run->series)
        g_array_unref(series->samples);
    g_array_unref(run->bars);
    ts_client_clear(&run->client);
    ts_arena_free(run->arena);
}

const TsGroup *ts_run_add_group(TsRun *run, TsGroup group)
{
    group.name = ts_arena_strdup(run->arena, group.name);
    group.type = group.type ? ts_arena_strdup(run->arena, group.type) : NULL;
    group.backend = group.backend ? ts_arena_strdup(run->arena, group.backend) : NULL;
    group.index = (uint32_t)run->groups.count;
    const TsGroup *copy = ts_arena_copy(run->arena, &group, sizeof group);
    ts_list_add(run->arena, &run->groups, copy);
    return copy;
}
