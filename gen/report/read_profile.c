/* Arm NN's profiler JSON is a tree of events, each with one measurement for each inference. */
#include "capture/backends.h"
#include "report/run.h"

#include <cJSON.h>
#include <math.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define LONGEST_TIME_NS 4e18

typedef struct {
    uint64_t *ns;
    size_t count;
} Times;

typedef struct {
    const TsGroup *group;
    Times durations;
    Times starts;
    TsList children; /* Event */
} Event;

typedef struct {
    TsRun *run;
    TsDiagnostics *diagnostics;
    TsText text;
    bool is_faulty;
} Reader;

typedef enum {
    AT_TOP,
    IN_INFERENCE,
    IN_EXECUTE,
    ELSEWHERE
} Place;

/* Editors and shells on Windows save UTF-16 with a mark, which iconv then reads. */
static bool is_utf16(const char *text, size_t size_bytes)
{
    return size_bytes >= 2 &&
           (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

bool ts_source_is_json(const TsCaptureSource *source)
{
    /* A capture opens with a zero byte, and holds one within any header. */
    return is_utf16(source->piece, source->size_bytes) ||
           (source->size_bytes > 0 && !memchr(source->piece, 0, MIN(source->size_bytes, 8)));
}

#define FAULT(reader, ...)                                                                   \
    do {                                                                                     \
        ts_error((reader)->diagnostics, ((TsLocation){&(reader)->text, 0, 0}), __VA_ARGS__); \
        (reader)->is_faulty = true;                                                          \
    } while (0)

static bool has_type(const cJSON *object, const char *type)
{
    return g_strcmp0(cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, "type")),
                     type) == 0;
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
    const cJSON *measurement = event->child;
    while (measurement &&
           !(g_str_has_prefix(measurement->string, prefix) && has_type(measurement, "Measurement")))
        measurement = measurement->next;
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
        if (!cJSON_IsObject(object) || !has_type(object, "Event"))
            continue;
        Event *event = TS_NEW(arena, Event, 1);
        event->group = add_group(reader, object->string, place);
        event->durations = read_times(reader, object, "Wall clock time_#");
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

static GString *read_text(Reader *reader, TsCaptureSource *source)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (source->size_bytes > 0) {
        g_string_append_len(text, source->piece, (gssize)source->size_bytes);
        if (text->len > TS_MOST_PROFILE_BYTES)
            FAULT(reader, "the file is above the limit of %d MiB", TS_MOST_PROFILE_BYTES >> 20);
        if (reader->is_faulty || !ts_capture_advance(source))
            return NULL;
    }
    if (is_utf16(text->str, text->len)) {
        g_autofree char *converted =
            g_convert(text->str, (gssize)text->len, "UTF-8", "UTF-16", NULL, NULL, NULL);
        if (!converted) {
            FAULT(reader, "the file begins as UTF-16, and does not go on so; save it as UTF-8");
            return NULL;
        }
        g_string_assign(text, converted);
    }
    if (g_str_has_prefix(text->str, BYTE_ORDER_MARK))
        g_string_erase(text, 0, strlen(BYTE_ORDER_MARK));
    return g_steal_pointer(&text);
}

bool ts_run_read_profile(TsRun *run, TsCaptureSource *source)
{
    Reader reader = {run, source->diagnostics, source->name, false};
    g_autoptr(GString) text = read_text(&reader, source);
    if (!text)
        return false;
    const char *end = NULL;
    cJSON *root = cJSON_ParseWithLengthOpts(text->str, text->len + 1, &end, true);
    const cJSON *armnn = cJSON_GetObjectItemCaseSensitive(root, "ArmNN");
    if (!root) {
        TsText whole = {source->name.path, text->str, text->len};
        ts_error(
            reader.diagnostics, ((TsLocation){&whole, (uint32_t)(end - text->str), 1}),
            "this is no capture, and stops being JSON here; keep just what the profiler printed");
    } else if (!cJSON_IsObject(armnn)) {
        FAULT(&reader, "this JSON has no object \"ArmNN\", so it is not from Arm NN's profiler");
    } else {
        run->is_profile = true;
        TsList tops = read_events(&reader, armnn, AT_TOP);
        uint64_t end_ns = 0;
        for (size_t i = 0; i < tops.count && !reader.is_faulty; i++)
            add_tree(run, tops.items[i], &end_ns);
    }
    cJSON_Delete(root);
    return run->is_profile && !reader.is_faulty;
}
