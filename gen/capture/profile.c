/* Arm NN's profiler JSON, rebuilt from the timeline. Each of its lists has one number for each
 * inference, so the times are gathered first and written at the end. */
#include "capture/backends.h"
#include "capture/format.h"
#include "capture/guid_set.h"
#include "capture/print.h"
#include "capture/timeline.h"

enum {
    HELD_INFERENCES = 1 << 10
};

typedef struct {
    uint64_t start_ns;
    uint64_t end_ns;
} Times;

/* The executions of one layer's workload, or the inferences of one network. */
typedef struct Column {
    const char *name;
    const char *backend;
    GArray *times;
    struct Column *twin; /* for another execution of the same layer within an inference */
} Column;

typedef struct {
    TsSlice example;
    Column *first;
    uint64_t inference; /* the last that ran it */
    Column **next;      /* the twin that is next within that inference */
} Layer;

typedef struct {
    uint64_t guid;
    Column *inferences;
    GHashTable *layers;
    TsList columns;
} Network;

typedef struct {
    uint64_t guid;
    TsSlice whole;
    GArray *executions; /* TsSlice */
} Inference;

typedef struct {
    TsArena *arena;
    TsTimeline *timeline;
    GHashTable *under_way; /* Inference */
    GQueue ended;
    GHashTable *networks;
    TsList network_order;
    GPtrArray *arrays;
    uint64_t inference_count;
} Profile;

typedef enum {
    DURATION,
    START,
    STOP
} Measure;

typedef struct {
    const GArray *times;
    Measure measure;
} RawList;

static void free_inference(void *block)
{
    g_array_unref(((Inference *)block)->executions);
    g_free(block);
}

static void free_network(void *block)
{
    g_hash_table_unref(((Network *)block)->layers);
    g_free(block);
}

static Column *new_column(Profile *profile, const TsSlice *slice)
{
    Column *column = TS_NEW(profile->arena, Column, 1);
    *column = (Column){.name = slice->name,
                       .backend = slice->backend,
                       .times = g_array_new(FALSE, FALSE, sizeof(Times))};
    g_ptr_array_add(profile->arrays, column->times);
    return column;
}

static void add_times(Column *column, const TsSlice *slice)
{
    Times times = {slice->start_ns, slice->end_ns};
    g_array_append_val(column->times, times);
}

static void add_execution(Profile *profile, Network *network, const TsSlice *slice)
{
    Layer *layer = g_hash_table_lookup(network->layers, slice);
    if (!layer) {
        layer = TS_NEW(profile->arena, Layer, 1);
        layer->example = *slice;
        g_hash_table_insert(network->layers, &layer->example, layer);
    }
    if (layer->inference != profile->inference_count) {
        layer->inference = profile->inference_count;
        layer->next = &layer->first;
    }
    if (!*layer->next) {
        *layer->next = new_column(profile, slice);
        ts_list_add(profile->arena, &network->columns, *layer->next);
    }
    add_times(*layer->next, slice);
    layer->next = &(*layer->next)->twin;
}

static int compare_starts(const void *left_slice, const void *right_slice)
{
    const TsSlice *left = left_slice;
    const TsSlice *right = right_slice;
    return (left->start_ns > right->start_ns) - (left->start_ns < right->start_ns);
}

static void add_inference(Profile *profile, const Inference *inference)
{
    const TsSlice *whole = &inference->whole;
    Network *network = ts_guid_set_get(profile->networks, whole->subject, sizeof(Network));
    if (!network->layers) {
        network->layers = ts_slice_table_new();
        network->inferences = new_column(profile, whole);
        ts_list_add(profile->arena, &profile->network_order, network);
    }
    profile->inference_count++;
    add_times(network->inferences, whole);
    g_array_sort(inference->executions, compare_starts);
    for (guint i = 0; i < inference->executions->len; i++)
        add_execution(profile, network, &g_array_index(inference->executions, TsSlice, i));
    g_hash_table_remove(profile->under_way, inference);
}

/* Workloads that ran on other threads may arrive after the end of their inference. */
static void take_slice(const TsSlice *slice, void *context)
{
    Profile *profile = context;
    if (slice->shape != TS_SLICE_SPAN || slice->work == TS_WORK_OTHER)
        return;
    bool is_whole = slice->work == TS_WORK_INFERENCE;
    Inference *inference = ts_guid_set_get(
        profile->under_way, is_whole ? slice->guid : slice->parent, sizeof(Inference));
    if (!inference->executions)
        inference->executions = g_array_new(FALSE, FALSE, sizeof(TsSlice));
    if (!is_whole) {
        g_array_append_val(inference->executions, *slice);
    } else if (inference->whole.work != TS_WORK_INFERENCE) {
        inference->whole = *slice;
        g_queue_push_tail(&profile->ended, inference);
    }
    if (profile->ended.length > HELD_INFERENCES)
        add_inference(profile, g_queue_pop_head(&profile->ended));
}

static void write_raw(GString *out, const void *context)
{
    const RawList *list = context;
    for (guint i = 0; i < list->times->len; i++) {
        Times times = g_array_index(list->times, Times, i);
        ts_print(out, i > 0 ? ",\n" : "");
        ts_print_microseconds(out, list->measure == START  ? times.start_ns
                                   : list->measure == STOP ? times.end_ns
                                                           : times.end_ns - times.start_ns);
        ts_print(out, "000");
    }
}

static void set_event(TsObject *event, const Column *column, int64_t number, bool has_children)
{
    static const char *const keys[] = {[DURATION] = "duration", [START] = "start", [STOP] = "stop"};
    ts_set_number(event, "number", number);
    ts_set_flag(event, "has_children", has_children);
    for (Measure measure = DURATION; measure <= STOP; measure++) {
        RawList *list = TS_NEW(event->arena, RawList, 1);
        *list = (RawList){column->times, measure};
        ts_set_writer(ts_set_new_object(event, keys[measure]), "raw", write_raw, list);
    }
}

/* Templates indent with spaces, two for each level, and Arm NN with tabs. */
static void indent_with_tabs(GString *text)
{
    char *to = text->str;
    bool is_in_indent = true;
    for (const char *from = text->str; *from; from++) {
        is_in_indent = *from == '\n' || (is_in_indent && *from == ' ');
        bool is_level = is_in_indent && from[0] == ' ' && from[1] == ' ';
        *to++ = is_level ? '\t' : *from;
        from += is_level;
    }
    g_string_truncate(text, (size_t)(to - text->str));
}

static void write_profile(const Profile *profile, TsDecoding *decoding)
{
    TsObject *data = ts_object_new(profile->arena);
    TsItems networks = ts_set_list(data, "networks");
    int64_t number = 0;
    TS_EACH(const Network, network, profile->network_order) {
        TsObject *top = ts_add_item(networks);
        set_event(top, network->inferences, ++number, true);
        TsObject *execute = ts_set_new_object(top, "execute");
        set_event(execute, network->inferences, ++number, network->columns.count > 0);
        TsItems workloads = ts_set_list(execute, "workloads");
        TS_EACH(const Column, column, network->columns) {
            TsObject *workload = ts_add_item(workloads);
            set_event(workload, column, ++number, false);
            ts_set_text(workload, "name",
                        ts_key_for_backend(profile->arena, column->backend, column->name));
        }
    }
    ts_render(decoding->templates, "capture/profile.json", data, decoding->out);
    indent_with_tabs(decoding->out);
    if (number == 0)
        ts_warning(decoding->diagnostics, TS_NOWHERE,
                   "the capture holds no finished inference; '--format trace' shows other spans");
}

static void begin(TsDecoding *decoding)
{
    Profile *profile = decoding->state = g_new(Profile, 1);
    *profile = (Profile){
        .arena = ts_arena_new(),
        .timeline =
            ts_timeline_new(decoding->protocol,
                            (TsTimelineOptions){take_slice, profile, .window = TS_USUAL_WINDOW}),
        .under_way = ts_guid_set_new(free_inference),
        .networks = ts_guid_set_new(free_network),
        .arrays = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
    };
}

static void add_packet(TsDecoding *decoding, const TsPacket *packet)
{
    ts_timeline_read(((Profile *)decoding->state)->timeline, packet);
}

static void end(TsDecoding *decoding)
{
    g_autofree Profile *profile = decoding->state;
    ts_timeline_finish(profile->timeline);
    while (profile->ended.length > 0)
        add_inference(profile, g_queue_pop_head(&profile->ended));
    write_profile(profile, decoding);

    ts_timeline_free(profile->timeline);
    g_hash_table_unref(profile->under_way);
    g_hash_table_unref(profile->networks);
    g_ptr_array_unref(profile->arrays);
    ts_arena_free(profile->arena);
}

const TsFormat ts_profile_format = {"profile", true, begin, add_packet, end};
