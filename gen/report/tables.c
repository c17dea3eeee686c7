#include "report/tables.h"

#include "capture/describe.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_ROWS = 2000 /* in a table; those with the least time are then joined in one */
};

/* The finished spans, or the marks, of one or more groups. */
typedef struct {
    const TsGroup *group; /* the first */
    uint64_t *durations_ns;
    size_t count;
    double total_ns;
} Row;

static int compare_durations(const void *left, const void *right)
{
    return (*(const uint64_t *)left > *(const uint64_t *)right) -
           (*(const uint64_t *)left < *(const uint64_t *)right);
}

static int compare_rows(const void *left_row, const void *right_row)
{
    const Row *left = *(Row *const *)left_row;
    const Row *right = *(Row *const *)right_row;
    if (left->total_ns != right->total_ns)
        return left->total_ns < right->total_ns ? 1 : -1;
    if (left->count != right->count)
        return left->count < right->count ? 1 : -1;
    return left->group->index < right->group->index ? -1 : 1;
}

/* One row for each group. */
static Row *gather(TsArena *arena, const TsRun *run)
{
    const TsBar *bars = (const TsBar *)run->bars->data;
    Row *rows = TS_NEW(arena, Row, run->groups.count);
    for (guint i = 0; i < run->bars->len; i++)
        rows[bars[i].group].count++;
    for (size_t i = 0; i < run->groups.count; i++)
        rows[i] = (Row){run->groups.items[i], TS_NEW(arena, uint64_t, rows[i].count), 0, 0};
    for (guint i = 0; i < run->bars->len; i++) {
        Row *row = &rows[bars[i].group];
        if (bars[i].shape != TS_SLICE_UNFINISHED) {
            row->durations_ns[row->count++] = bars[i].end_ns - bars[i].start_ns;
            row->total_ns += (double)(bars[i].end_ns - bars[i].start_ns);
        }
    }
    return rows;
}

static Row *join(TsArena *arena, TsList rows)
{
    size_t count = 0;
    TS_EACH(const Row, row, rows)
        count += row->count;
    Row *joined = TS_NEW(arena, Row, 1);
    *joined = (Row){((const Row *)rows.items[0])->group, TS_NEW(arena, uint64_t, count), 0, 0};
    TS_EACH(const Row, row, rows) {
        memcpy(joined->durations_ns + joined->count, row->durations_ns,
               row->count * sizeof *row->durations_ns);
        joined->count += row->count;
        joined->total_ns += row->total_ns;
    }
    return joined;
}

/* A cell has the text that it shows, and the value by which it sorts. */
static void set_cell(TsObject *row, const char *key, const char *text, double value)
{
    TsObject *cell = ts_set_new_object(row, key);
    ts_set_text(cell, "text", text);
    ts_set_text(cell, "value", ts_arena_printf(row->arena, "%.15g", value));
}

static void set_count(TsObject *row, size_t count)
{
    set_cell(row, "count", ts_describe_count(row->arena, count), (double)count);
}

static void set_time(TsObject *row, const char *key, double time_ns)
{
    set_cell(row, key, ts_describe_duration(row->arena, time_ns), time_ns);
}

static void set_row(TsObject *item, const Row *row, double whole_ns)
{
    const uint64_t *sorted = row->durations_ns;
    size_t count = row->count;
    qsort(row->durations_ns, count, sizeof *sorted, compare_durations);
    size_t low_middle = (count - 1) / 2;
    size_t high_middle = count / 2;
    size_t rank_95 = count - count / 20;
    double percent = whole_ns > 0 ? 100 * row->total_ns / whole_ns : 0;
    ts_set_number(item, "group", row->group->index);
    ts_set_text(item, "name", row->group->name);
    ts_set_text(item, "type", row->group->type);
    ts_set_text(item, "backend", row->group->backend);
    ts_set_text(item, "others", NULL);
    set_count(item, count);
    set_time(item, "total", row->total_ns);
    set_time(item, "mean", row->total_ns / (double)count);
    set_time(item, "median", ((double)sorted[low_middle] + (double)sorted[high_middle]) / 2);
    set_time(item, "p95", (double)sorted[rank_95 - 1]);
    set_time(item, "longest", (double)sorted[count - 1]);
    set_cell(item, "share", ts_arena_printf(item->arena, "%.1f%%", percent), percent);
}

/* Shares are of `whole_ns`, or if that is 0 of the table's sum. */
static void set_table(TsObject *data, const char *key, TsList rows, double whole_ns)
{
    ts_set_object(data, key, NULL);
    if (rows.count == 0)
        return;
    qsort(rows.items, rows.count, sizeof *rows.items, compare_rows);
    double sum_ns = 0;
    bool has_backends = false;
    TS_EACH(const Row, row, rows) {
        sum_ns += row->total_ns;
        has_backends |= row->group->backend != NULL;
    }
    whole_ns = whole_ns > 0 ? whole_ns : sum_ns;

    TsObject *table = ts_set_new_object(data, key);
    ts_set_flag(table, "has_backends", has_backends);
    TsItems items = ts_set_list(table, "rows");
    size_t shown = rows.count > MOST_ROWS ? MOST_ROWS - 1 : rows.count;
    for (size_t i = 0; i < shown; i++)
        set_row(ts_add_item(items), rows.items[i], whole_ns);
    if (shown < rows.count) {
        TsObject *item = ts_add_item(items);
        set_row(item, join(data->arena, (TsList){rows.items + shown, rows.count - shown}),
                whole_ns);
        ts_set_text(item, "others", ts_describe_count(data->arena, rows.count - shown));
        ts_set_text(item, "type", NULL);
        ts_set_text(item, "backend", NULL);
    }
}

static TsList join_by_backend(TsArena *arena, TsList rows)
{
    g_autoptr(GHashTable) lists = g_hash_table_new(g_str_hash, g_str_equal);
    TsList order = {0};
    TS_EACH(const Row, row, rows) {
        const char *backend = row->group->backend ? row->group->backend : "";
        TsList *list = g_hash_table_lookup(lists, backend);
        if (!list) {
            g_hash_table_insert(lists, (void *)backend, list = TS_NEW(arena, TsList, 1));
            ts_list_add(arena, &order, list);
        }
        ts_list_add(arena, list, row);
    }
    for (size_t i = 0; i < order.count; i++)
        order.items[i] = join(arena, *(const TsList *)order.items[i]);
    return order;
}

static void set_amount(TsObject *row, const char *key, double amount)
{
    bool is_whole = fabs(amount) < 1e18 && (amount == floor(amount) || fabs(amount) >= 1000);
    set_cell(row, key,
             is_whole
                 ? ts_arena_printf(row->arena, "%s%s", amount < 0 ? "−" : "",
                                   ts_describe_count(row->arena, (uint64_t)llround(fabs(amount))))
                 : ts_arena_printf(row->arena, "%.4g", amount),
             amount);
}

static void set_counter_row(TsObject *item, const TsSeries *series)
{
    double least = INFINITY;
    double most = -INFINITY;
    double sum = 0;
    for (guint i = 0; i < series->samples->len; i++) {
        double value =
            (double)g_array_index(series->samples, TsSample, i).value * series->counter->multiplier;
        least = MIN(least, value);
        most = MAX(most, value);
        sum += value;
    }
    ts_describe_counter(item, series->counter);
    ts_set_number(item, "core", series->core);
    set_count(item, series->samples->len);
    set_amount(item, "least", least);
    set_amount(item, "mean", sum / series->samples->len);
    set_amount(item, "most", most);
    set_amount(item, "total", sum);
}

void ts_set_tables(TsObject *data, const TsRun *run)
{
    TsArena *arena = data->arena;
    Row *rows = gather(arena, run);
    TsList workloads = {0}, on_backends = {0}, inferences = {0}, spans = {0}, marks = {0};
    size_t span_count = 0;
    for (Row *row = rows; row < rows + run->groups.count; row++) {
        const TsGroup *group = row->group;
        if (row->count == 0)
            continue;
        bool is_workload = group->work == TS_WORK_WORKLOAD;
        ts_list_add(arena, group->is_mark ? &marks : is_workload ? &workloads : &spans, row);
        if (group->work == TS_WORK_INFERENCE)
            ts_list_add(arena, &inferences, row);
        else if (is_workload || (group->backend && !group->is_mark))
            ts_list_add(arena, &on_backends, row);
        span_count += group->is_mark ? 0 : row->count;
    }

    const Row *all_inferences = inferences.count > 0 ? join(arena, inferences) : NULL;
    ts_set_object(data, "inferences", NULL);
    if (all_inferences)
        set_row(ts_set_new_object(data, "inferences"), all_inferences, 0);
    set_table(data, "workloads", workloads, 0);
    set_table(data, "backends", join_by_backend(arena, on_backends), 0);
    set_table(data, "spans", spans, all_inferences ? all_inferences->total_ns : 0);
    set_table(data, "marks", marks, 0);
    ts_set_text(data, "span_count", ts_describe_count(arena, span_count));
    TsItems counters = ts_set_list(data, "counters");
    size_t shown = MIN(run->series.count, MOST_ROWS);
    for (size_t i = 0; i < shown; i++)
        set_counter_row(ts_add_item(counters), run->series.items[i]);
    ts_set_number(data, "other_counters", (int64_t)(run->series.count - shown));
}
