/* Trace Event JSON, as Perfetto and chrome://tracing read it. */
#include "capture/armnn.h"
#include "capture/describe.h"
#include "capture/format.h"
#include "capture/guid_set.h"
#include "capture/print.h"
#include "capture/timeline.h"

enum {
    REMEMBERED_SPANS = 1 << 12,
    /* Viewers take 32-bit thread ids, so others are replaced by numbers from here. */
    FIRST_MADE_UP_ID = 1 << 30,
};

typedef struct {
    uint64_t start_ns;
    uint64_t end_ns;
} Interval;

typedef struct {
    uint64_t thread;
    int64_t id;
    GArray *outermost; /* Interval: the nested spans written so far, in order */
} Track;

typedef struct {
    TsDecoding *decoding;
    TsArena *scratch;
    TsTimeline *timeline;
    TsClient client;
    GHashTable *tracks;
    const TsTemplate *slice;
    const TsTemplate *sample;
    int64_t slice_count;
} Trace;

static void free_track(void *block)
{
    g_array_unref(((Track *)block)->outermost);
    g_free(block);
}

static void write_microseconds(GString *out, const void *nanoseconds)
{
    ts_print_microseconds(out, *(const uint64_t *)nanoseconds);
}

static void write_guid(GString *out, const void *guid)
{
    ts_print_hex(out, *(const uint64_t *)guid, 16);
}

static TsObject *new_event(Trace *trace)
{
    ts_decoding_spill(trace->decoding);
    ts_arena_reset(trace->scratch);
    TsObject *data = ts_object_new(trace->scratch);
    ts_set_number(data, "pid", (int64_t)trace->client.pid);
    return data;
}

static void render(const Trace *trace, const char *name, const TsObject *data)
{
    ts_render(trace->decoding->templates, name, data, trace->decoding->out);
}

static Track *find_track(Trace *trace, uint64_t thread)
{
    Track *track = ts_guid_set_get(trace->tracks, thread, sizeof(Track));
    if (track->outermost)
        return track;
    track->outermost = g_array_new(FALSE, FALSE, sizeof(Interval));
    track->id = thread > 0 && thread < FIRST_MADE_UP_ID
                    ? (int64_t)thread
                    : FIRST_MADE_UP_ID + (int64_t)g_hash_table_size(trace->tracks);
    TsObject *data = new_event(trace);
    ts_set_number(data, "tid", track->id);
    ts_describe_thread(data, thread);
    render(trace, "capture/trace.json#thread", data);
    return track;
}

static guint count_starting_before(const GArray *intervals, uint64_t time_ns)
{
    guint low = 0;
    for (guint high = intervals->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(intervals, Interval, middle).start_ns < time_ns)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Viewers drop a span that partly overlaps another on its thread, as jobs on a queue do. Says
 * whether this one surely nests with those before it, and if so remembers it. */
static bool nest(Track *track, Interval span)
{
    GArray *outermost = track->outermost;
    const Interval *earlier = (const Interval *)outermost->data;
    if (outermost->len > 0 && span.end_ns < earlier[outermost->len - 1].end_ns)
        return false;
    guint outside_count = count_starting_before(outermost, span.start_ns);
    if (outside_count > 0 && earlier[outside_count - 1].end_ns > span.start_ns)
        return false;
    g_array_append_val(g_array_set_size(outermost, outside_count), span);
    if (outermost->len == REMEMBERED_SPANS) {
        Interval *all = (Interval *)outermost->data;
        all[0].end_ns = all[REMEMBERED_SPANS / 2].end_ns;
        g_array_remove_range(outermost, 1, REMEMBERED_SPANS / 2);
    }
    return true;
}

static void write_slice(const TsSlice *slice, void *context)
{
    Trace *trace = context;
    Track *track = find_track(trace, slice->thread);
    bool is_mark = slice->shape == TS_SLICE_MARK;
    bool is_finished = slice->shape == TS_SLICE_SPAN;
    uint64_t duration_ns = slice->end_ns - slice->start_ns;
    bool is_nested = !is_mark && nest(track, (Interval){slice->start_ns,
                                                        is_finished ? slice->end_ns : UINT64_MAX});

    TsObject *data = new_event(trace);
    TsItems details = ts_set_list(data, "details");
    for (size_t i = 0; i < slice->detail_count; i++) {
        TsObject *detail = ts_add_item(details);
        ts_set_text(detail, "key", slice->details[i].key);
        ts_set_text(detail, "value", slice->details[i].value);
    }
    ts_set_text(data, "shape", is_mark ? "mark" : is_nested ? "nested" : "overlapping");
    ts_set_flag(data, "is_finished", is_finished);
    ts_set_number(data, "id", trace->slice_count++);
    ts_set_number(data, "tid", track->id);
    ts_set_text(data, "name", slice->name);
    ts_set_text(data, "type", slice->type);
    ts_set_text(data, "backend", slice->backend);
    ts_set_flag(data, "has_guid", slice->guid != TS_NO_ENTITY);
    ts_set_writer(data, "guid", write_guid, &slice->guid);
    ts_set_writer(data, "start", write_microseconds, &slice->start_ns);
    ts_set_writer(data, "end", write_microseconds, &slice->end_ns);
    ts_set_writer(data, "duration", write_microseconds, &duration_ns);
    ts_template_render(trace->slice, data, trace->decoding->out);
}

static void write_samples(Trace *trace, const TsPacket *packet, const TsNode *samples)
{
    uint64_t timestamp_ns = ts_member_number(packet->body, "timestamp");
    TS_EACH_NODE(record, samples) {
        TsArmnnSample sample = ts_armnn_sample(record);
        const TsLiveCounter *counter = ts_client_sampled(&trace->client, sample.uid);
        double value = (double)sample.value * counter->multiplier;
        TsObject *data = new_event(trace);
        ts_describe_counter(data, counter);
        ts_set_number(data, "core", sample.uid - counter->uid);
        ts_set_writer(data, "start", write_microseconds, &timestamp_ns);
        ts_set_writer(data, "value", ts_write_real, &value);
        ts_template_render(trace->sample, data, trace->decoding->out);
    }
}

static void begin(TsDecoding *decoding)
{
    Trace *trace = decoding->state = g_new(Trace, 1);
    *trace = (Trace){
        .decoding = decoding,
        .scratch = ts_arena_new(),
        .timeline = ts_timeline_new(
            decoding->protocol,
            (TsTimelineOptions){write_slice, trace, TS_USUAL_WINDOW, .forgets_texts = true}),
        .tracks = ts_guid_set_new(free_track),
        .slice = ts_templates_get(decoding->templates, "capture/trace.json#slice"),
        .sample = ts_templates_get(decoding->templates, "capture/trace.json#sample"),
    };
    ts_client_init(&trace->client);
    render(trace, "capture/trace.json#begin", new_event(trace));
}

static void add_packet(TsDecoding *decoding, const TsPacket *packet)
{
    Trace *trace = decoding->state;
    ts_client_read(&trace->client, packet);
    ts_timeline_read(trace->timeline, packet);
    const TsNode *samples = ts_armnn_samples(packet);
    if (samples)
        write_samples(trace, packet, samples);
}

static void end(TsDecoding *decoding)
{
    g_autofree Trace *trace = decoding->state;
    ts_timeline_finish(trace->timeline);
    TsObject *data = new_event(trace);
    ts_describe_client(data, &trace->client);
    render(trace, "capture/trace.json#end", data);

    ts_timeline_free(trace->timeline);
    ts_client_clear(&trace->client);
    g_hash_table_unref(trace->tracks);
    ts_arena_free(trace->scratch);
}

const TsFormat ts_trace_format = {"trace", true, begin, add_packet, end};
