#include "report/plot.h"

#include "capture/describe.h"
#include "capture/print.h"

enum {
    MOST_LANES = 48, /* for a thread's spans; any more at once share the last */
    ENDLESS_LANE = MOST_LANES,
    MARK_LANE,
    PIECE_BYTES = 1 << 20 /* XML parsers limit the length of a text */
};

typedef struct {
    uint64_t start_ns;
    uint64_t end_ns;
} Range;

typedef struct {
    const TsBar **bars;
    size_t count;
    uint64_t origin_ns;
} Lane;

typedef struct {
    const GArray *samples;
    uint64_t origin_ns;
} Line;

/* By thread and start, and the outer of two spans first. */
static int compare_bars(const void *left_bar, const void *right_bar)
{
    const TsBar *left = left_bar;
    const TsBar *right = right_bar;
    if (left->thread != right->thread)
        return left->thread < right->thread ? -1 : 1;
    if (left->start_ns != right->start_ns)
        return left->start_ns < right->start_ns ? -1 : 1;
    return (left->end_ns < right->end_ns) - (left->end_ns > right->end_ns);
}

/* Four numbers for each bar: the time since the last one's start, its length, twice its group plus
 * one if it is unfinished, and its note. */
static void write_lane(GString *out, const void *context)
{
    const Lane *lane = context;
    uint64_t previous_ns = lane->origin_ns;
    for (size_t i = 0; i < lane->count; i++) {
        const TsBar *bar = lane->bars[i];
        uint64_t numbers[] = {bar->start_ns - previous_ns, bar->end_ns - bar->start_ns,
                              2 * (uint64_t)bar->group + (bar->shape == TS_SLICE_UNFINISHED),
                              bar->note};
        for (size_t j = 0; j < G_N_ELEMENTS(numbers); j++) {
            ts_print(out, i + j > 0 ? "," : "");
            ts_print_unsigned(out, numbers[j]);
        }
        previous_ns = bar->start_ns;
    }
}

/* Two numbers for each sample: the time since the last one, and its value before scaling. */
static void write_line(GString *out, const void *context)
{
    const Line *line = context;
    uint64_t previous_ns = line->origin_ns;
    for (guint i = 0; i < line->samples->len; i++) {
        TsSample sample = g_array_index(line->samples, TsSample, i);
        ts_print(out, i > 0 ? "," : "");
        ts_print_unsigned(out, sample.timestamp_ns - previous_ns);
        ts_print(out, ",");
        ts_print_unsigned(out, sample.value);
        previous_ns = sample.timestamp_ns;
    }
}

/* Each span takes the first lane that is free, which puts it below those around it. If messages
 * were dropped, spans that lost their ends would each block a lane for good, so they share one. */
static void set_track(TsObject *track, const TsBar *bars, size_t count, uint64_t origin_ns,
                      bool has_drops)
{
    TsList lanes[MARK_LANE + 1] = {0};
    uint64_t ends_ns[MARK_LANE + 1] = {0};
    for (const TsBar *bar = bars; bar < bars + count; bar++) {
        size_t lane = bar->shape == TS_SLICE_MARK                      ? MARK_LANE
                      : bar->shape == TS_SLICE_UNFINISHED && has_drops ? ENDLESS_LANE
                                                                       : 0;
        while (lane < MOST_LANES - 1 && ends_ns[lane] > bar->start_ns)
            lane++;
        ends_ns[lane] = bar->end_ns;
        ts_list_add(track->arena, &lanes[lane], bar);
    }
    ts_describe_thread(track, bars->thread);
    TsItems items = ts_set_list(track, "lanes");
    for (size_t i = 0; i < G_N_ELEMENTS(lanes); i++) {
        Lane lane = {(const TsBar **)lanes[i].items, lanes[i].count, origin_ns};
        if (lane.count > 0)
            ts_set_writer(ts_add_item(items), "bars", write_lane,
                          ts_arena_copy(track->arena, &lane, sizeof lane));
    }
}

static void set_tracks(TsObject *plot, const TsRun *run, uint64_t origin_ns)
{
    const TsBar *bars = (const TsBar *)run->bars->data;
    TsItems tracks = ts_set_list(plot, "tracks");
    for (size_t first = 0, end = 0; first < run->bars->len; first = end) {
        while (end < run->bars->len && bars[end].thread == bars[first].thread)
            end++;
        set_track(ts_add_item(tracks), bars + first, end - first, origin_ns,
                  run->client.dropped_count > 0);
    }
}

static Range range_of(const TsSeries *series)
{
    const TsSample *samples = (const TsSample *)series->samples->data;
    return (Range){samples[0].timestamp_ns, samples[series->samples->len - 1].timestamp_ns};
}

static Range unite(Range left, Range right)
{
    return (Range){MIN(left.start_ns, right.start_ns), MAX(left.end_ns, right.end_ns)};
}

/* A backend stamps its own samples, and need not use the timeline's clock. Samples count as being
 * on it unless the gap to the run is far longer than both. */
static bool shares_clock(Range run, Range samples)
{
    Range both = unite(run, samples);
    double lengths_ns =
        (double)(run.end_ns - run.start_ns) + (double)(samples.end_ns - samples.start_ns);
    return (double)(both.end_ns - both.start_ns) <= 4 * lengths_ns + 1e9;
}

static Range find_core_range(const TsRun *run)
{
    Range range = {UINT64_MAX, 0};
    for (guint i = 0; i < run->bars->len; i++) {
        const TsBar *bar = &g_array_index(run->bars, TsBar, i);
        range = unite(range, (Range){bar->start_ns, bar->end_ns});
    }
    if (run->bars->len > 0)
        return range;
    return run->series.count > 0 ? range_of(run->series.items[0]) : (Range){0, 0};
}

static void set_charts(TsObject *plot, const TsRun *run, Range core, uint64_t origin_ns)
{
    TsItems charts = ts_set_list(plot, "charts");
    TsItems lines = {0};
    const TsLiveCounter *counter = NULL;
    TS_EACH(const TsSeries, series, run->series) {
        if (series->counter != counter) {
            counter = series->counter;
            TsObject *chart = ts_add_item(charts);
            ts_describe_counter(chart, counter);
            ts_set_writer(chart, "multiplier", ts_write_real, &counter->multiplier);
            lines = ts_set_list(chart, "lines");
        }
        bool is_timed = shares_clock(core, range_of(series));
        Line line = {series->samples, is_timed ? origin_ns : range_of(series).start_ns};
        TsObject *item = ts_add_item(lines);
        ts_set_number(item, "core", series->core);
        ts_set_flag(item, "is_timed", is_timed);
        ts_set_writer(item, "points", write_line, ts_arena_copy(plot->arena, &line, sizeof line));
    }
}

static void set_names(TsObject *plot, const TsRun *run)
{
    TsItems groups = ts_set_list(plot, "groups");
    TS_EACH(const TsGroup, group, run->groups) {
        TsObject *item = ts_add_item(groups);
        ts_set_text(item, "name", group->name);
        ts_set_text(item, "type", group->type);
        ts_set_text(item, "backend", group->backend);
        ts_set_flag(item, "is_mark", group->is_mark);
        ts_set_flag(item, "is_inference", group->work == TS_WORK_INFERENCE);
    }
    TsItems notes = ts_set_list(plot, "notes");
    TS_EACH(const char, note, run->notes)
        ts_set_text(ts_add_item(notes), "text", note);
}

static void set_pieces(TsObject *data, const GString *json)
{
    TsItems pieces = ts_set_list(data, "pieces");
    for (size_t at = 0, end = 0; at < json->len; at = end) {
        end = MIN(json->len, at + PIECE_BYTES);
        while ((json->str[end] & 0xC0) == 0x80)
            end--;
        ts_set_bytes(ts_add_item(pieces), "text", TS_VALUE_MARKUP,
                     ts_arena_copy(data->arena, json->str + at, end - at), end - at);
    }
}

void ts_set_plot(TsObject *data, TsRun *run, TsTemplates *templates)
{
    Range core = find_core_range(run);
    Range whole = core;
    TS_EACH(const TsSeries, series, run->series)
        if (shares_clock(core, range_of(series)))
            whole = unite(whole, range_of(series));
    double duration_ns = (double)(whole.end_ns - whole.start_ns);
    ts_set_text(data, "duration", ts_describe_duration(data->arena, duration_ns));
    ts_set_flag(data, "has_bars", run->bars->len > 0);

    g_autoptr(TsArena) arena = ts_arena_new();
    TsObject *plot = ts_object_new(arena);
    g_array_sort(run->bars, compare_bars);
    ts_set_text(plot, "duration", ts_arena_printf(arena, "%.0f", duration_ns));
    ts_set_flag(plot, "is_profile", run->is_profile);
    set_names(plot, run);
    set_tracks(plot, run, whole.start_ns);
    set_charts(plot, run, core, whole.start_ns);
    g_autoptr(GString) json = g_string_new(NULL);
    ts_render(templates, "report/plot.json", plot, json);
    set_pieces(data, json);
}
