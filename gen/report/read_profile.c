/* Arm NN's profiler JSON is a tree of events, each with one measurement for each inference. */
#include "capture/backends.h"
#include "report/profile_text.h"
#include "report/run.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

#define DURATION_KEY "Wall clock time_#"
#define LONGEST_TIME_NS 4e18

typedef struct {
    uint64_t *ns;
    size_t count;
} Times;

typedef struct {
    const TsGroup *group;
    Times durations;
    Times starts;
    TsList children;       /* Event */
    size_t profile_offset; /* of one at the top: where its profile begins in the text */
} Event;

typedef struct {
    TsRun *run;
    TsDiagnostics *diagnostics;
    TsText name;
    bool is_faulty;
} Reader;

typedef enum {
    AT_TOP,
    IN_INFERENCE,
    IN_EXECUTE,
    ELSEWHERE
} Place;

#define FAULT(reader, ...)                                                                   \
    do {                                                                                     \
        ts_error((reader)->diagnostics, ((TsLocation){&(reader)->name, 0, 0}), __VA_ARGS__); \
        (reader)->is_faulty = true;                                                          \
    } while (0)

/* Keys end in a number that counts through the profile. */
static const cJSON *find_measurement(const cJSON *event, const char *prefix)
{
    const cJSON *member = event->child;
    while (member && !(cJSON_IsObject(member) && g_str_has_prefix(member->string, prefix)))
        member = member->next;
    return member;
}

/* Whatever has a time is an event, so that an edited "type" cannot hide it. */
static bool is_event(const cJSON *object)
{
    const char *type = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, "type"));
    return cJSON_IsObject(object) &&
           (g_strcmp0(type, "Event") == 0 || find_measurement(object, DURATION_KEY));
}

static double unit_ns(Reader *reader, const cJSON *measurement)
{
    static const char *const units[] = {"ns", "us", "ms"};
    const char *unit = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(measurement, "unit"));
    for (size_t i = 0; unit && i < G_N_ELEMENTS(units); i++)
        if (g_ascii_strcasecmp(unit, units[i]) == 0)
            return pow(1000, (double)i);
    FAULT(reader, "the unit of \"%s\" must be ns, us or ms", measurement->string);
    return 0;
}

static Times read_times(Reader *reader, const cJSON *event, const char *prefix)
{
    const cJSON *measurement = find_measurement(event, prefix);
    if (!measurement || reader->is_faulty)
        return (Times){0};
    const cJSON *raw = cJSON_GetObjectItemCaseSensitive(measurement, "raw");
    double scale = unit_ns(reader, measurement);
    Times times = {TS_NEW(reader->run->arena, uint64_t, (size_t)cJSON_GetArraySize(raw)), 0};
    const cJSON *item = cJSON_IsArray(raw) ? raw->child : measurement;
    for (; cJSON_IsNumber(item) && item->valuedouble >= 0 &&
           item->valuedouble * scale < LONGEST_TIME_NS;
         item = item->next)
        times.ns[times.count++] = (uint64_t)llround(item->valuedouble * scale);
    if (item)
        FAULT(reader, "\"raw\" of \"%s\" must be a list of times, none below 0",
              measurement->string);
    return times;
}

static bool agree(Times durations, Times starts, Times stops)
{
    bool do_agree = starts.count == durations.count && stops.count == durations.count;
    for (size_t i = 0; do_agree && i < durations.count; i++)
        do_agree = fabs((double)stops.ns[i] - (double)starts.ns[i] - (double)durations.ns[i]) <=
                   1000 + (double)durations.ns[i] / 100;
    return do_agree;
}

static const TsGroup *add_group(Reader *reader, const char *key, Place place)
{
    TsGroup group = {.name = key};
    if (place == IN_EXECUTE) {
        group.work = TS_WORK_WORKLOAD;
        group.backend = ts_backend_of_key(key);
    } else if (place == AT_TOP && g_str_has_prefix(key, "inference_measurements")) {
        group.work = TS_WORK_INFERENCE;
    }
    return ts_run_add_group(reader->run, group);
}

static TsList read_events(Reader *reader, const cJSON *parent, Place place)
{
    TsArena *arena = reader->run->arena;
    TsList events = {0};
    for (const cJSON *object = parent->child; object; object = object->next) {
        if (!is_event(object))
            continue;
        Event *event = TS_NEW(arena, Event, 1);
        event->group = add_group(reader, object->string, place);
        event->durations = read_times(reader, object, DURATION_KEY);
        event->starts = read_times(reader, object, "Wall clock time (Start)_#");
        Times stops = read_times(reader, object, "Wall clock time (Stop)_#");
        reader->run->is_laid_out |= !agree(event->durations, event->starts, stops);
        bool is_execute = place == IN_INFERENCE && g_str_has_prefix(object->string, "Execute_");
        event->children = read_events(reader, object,
                                      event->group->work == TS_WORK_INFERENCE ? IN_INFERENCE
                                      : is_execute                            ? IN_EXECUTE
                                                                              : ELSEWHERE);
        ts_list_add(arena, &events, event);
    }
    return events;
}

/* Adds every inference's bar. `cursors` has, for each, where a bar without a start time goes, and
 * is moved past this event. */
static void add_bars(TsRun *run, const Event *event, GArray *cursors)
{
    size_t count = event->durations.count;
    g_array_set_size(cursors, MAX(cursors->len, (guint)count));
    size_t first = run->bars->len;
    for (size_t i = 0; i < count; i++) {
        uint64_t start =
            run->is_laid_out ? g_array_index(cursors, uint64_t, i) : event->starts.ns[i];
        TsBar bar = {.start_ns = start,
                     .end_ns = start + event->durations.ns[i],
                     .thread = i,
                     .group = event->group->index};
        g_array_append_val(run->bars, bar);
    }
    TS_EACH(const Event, child, event->children)
        add_bars(run, child, cursors);
    for (size_t i = 0; i < count; i++) {
        uint64_t *cursor = &g_array_index(cursors, uint64_t, i);
        *cursor = MAX(*cursor, g_array_index(run->bars, TsBar, first + i).end_ns);
    }
}

/* Each bar comes with its inference's number in `thread`, and with times that count from the start
 * of that inference if they were made up. */
static void add_tree(TsRun *run, const Event *top, uint64_t *end_ns)
{
    g_autoptr(GArray) cursors = g_array_new(FALSE, TRUE, sizeof(uint64_t));
    guint first = run->bars->len;
    add_bars(run, top, cursors);
    for (guint i = 0; i < cursors->len; i++) {
        uint64_t length_ns = g_array_index(cursors, uint64_t, i);
        g_array_index(cursors, uint64_t, i) = run->is_laid_out ? *end_ns : 0;
        *end_ns += length_ns;
    }
    for (guint i = first; i < run->bars->len; i++) {
        TsBar *bar = &g_array_index(run->bars, TsBar, i);
        uint64_t shift_ns = g_array_index(cursors, uint64_t, bar->thread);
        *bar = (TsBar){bar->start_ns + shift_ns, bar->end_ns + shift_ns, .group = bar->group};
    }
}

/* cJSON gives a place, but no cause. */
static void report_syntax(Reader *reader, const GString *text, const char *start, const char *at)
{
    int depth = 0;
    for (const char *c = start; c < at; c++)
        depth += (*c == '{' || *c == '[') - (*c == '}' || *c == ']');
    TsText whole = {reader->name.path, text->str, text->len};
    TsLocation place = {&whole, (uint32_t)(at - text->str), 1};
    if (depth >= CJSON_NESTING_LIMIT)
        ts_error(reader->diagnostics, place, "this is nested deeper than the limit of %d",
                 CJSON_NESTING_LIMIT);
    else if (!memchr(at, '}', text->len - place.offset))
        ts_error(reader->diagnostics, place, "the profile is cut short");
    else
        ts_error(reader->diagnostics, place,
                 "the profile stops being JSON here; keep other output out of its lines");
    reader->is_faulty = true;
}

/* A profiler that is printed again repeats its earlier times, so only its last print counts. */
static void add_trees(TsRun *run, TsList tops)
{
    g_autoptr(GHashTable) last_prints = g_hash_table_new(g_int64_hash, g_int64_equal);
    TS_EACH(const Event, top, tops)
        if (top->starts.count > 0)
            g_hash_table_insert(last_prints, top->starts.ns, GSIZE_TO_POINTER(top->profile_offset));
    uint64_t end_ns = 0;
    TS_EACH(const Event, top, tops)
        if (top->starts.count == 0 || GPOINTER_TO_SIZE(g_hash_table_lookup(
                                          last_prints, top->starts.ns)) == top->profile_offset)
            add_tree(run, top, &end_ns);
}

bool ts_run_read_profile(TsRun *run, TsCaptureSource *source)
{
    g_autoptr(GString) text = ts_profile_text_read(source);
    if (!text)
        return false;
    Reader reader = {run, source->diagnostics, source->name, false};
    const char *text_end = text->str + text->len;
    const char *at = text->str;
    TsList tops = {0};
    for (const char *start; !reader.is_faulty && (start = ts_profile_text_find(at, text_end));) {
        run->is_profile = true;
        cJSON *profile =
            cJSON_ParseWithLengthOpts(start, (size_t)(text_end - start) + 1, &at, false);
        if (!profile) {
            report_syntax(&reader, text, start, at);
            break;
        }
        TsList events = read_events(&reader, profile, AT_TOP);
        TS_EACH(Event, event, events) {
            event->profile_offset = (size_t)(start - text->str);
            ts_list_add(run->arena, &tops, event);
        }
        cJSON_Delete(profile);
    }
    if (!run->is_profile)
        FAULT(&reader, "this is no capture, and has no object \"ArmNN\" as profiler JSON does");
    if (!reader.is_faulty)
        add_trees(run, tops);
    return !reader.is_faulty;
}
