#include "capture/armnn.h"
#include "report/run.h"

typedef struct {
    TsRun *run;
    TsTimeline *timeline;
    GHashTable *groups; /* TsGroup by slice */
    GHashTable *notes;  /* numbers by text */
    GString *note;
    TsSeries **series; /* by uid */
    uint64_t packet_count;
} Reader;

static uint32_t group_of(Reader *reader, const TsSlice *slice)
{
    const TsGroup *group = g_hash_table_lookup(reader->groups, slice);
    if (!group) {
        group =
            ts_run_add_group(reader->run, (TsGroup){slice->name, slice->type, slice->backend,
                                                    slice->work, slice->shape == TS_SLICE_MARK, 0});
        g_hash_table_insert(reader->groups, ts_arena_copy(reader->run->arena, slice, sizeof *slice),
                            (void *)group);
    }
    return group->index;
}

static uint32_t note_of(Reader *reader, const TsSlice *slice)
{
    if (slice->detail_count == 0)
        return 0;
    TsRun *run = reader->run;
    GString *note = g_string_truncate(reader->note, 0);
    for (size_t i = 0; i < slice->detail_count; i++)
        g_string_append_printf(note, "%s%s: %s", i > 0 ? "\n" : "", slice->details[i].key,
                               slice->details[i].value);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(reader->notes, note->str));
    if (number == 0) {
        char *text = ts_arena_strdup(run->arena, note->str);
        ts_list_add(run->arena, &run->notes, text);
        number = (uint32_t)run->notes.count;
        g_hash_table_insert(reader->notes, text, GUINT_TO_POINTER(number));
    }
    return number;
}

static void take_slice(const TsSlice *slice, void *context)
{
    Reader *reader = context;
    TsBar bar = {slice->start_ns,         slice->end_ns,          slice->thread,
                 group_of(reader, slice), note_of(reader, slice), slice->shape};
    g_array_append_val(reader->run->bars, bar);
}

static void take_samples(Reader *reader, const TsPacket *packet, const TsNode *values)
{
    uint64_t timestamp_ns = ts_member_number(packet->body, "timestamp");
    TS_EACH_NODE(record, values) {
        TsArmnnSample sent = ts_armnn_sample(record);
        TsSeries **series = &reader->series[sent.uid];
        if (!*series) {
            *series = TS_NEW(reader->run->arena, TsSeries, 1);
            (*series)->samples = g_array_new(FALSE, FALSE, sizeof(TsSample));
        }
        TsSample sample = {timestamp_ns, sent.value};
        g_array_append_val((*series)->samples, sample);
    }
}

static bool take_packet(const TsPacket *packet, void *context)
{
    Reader *reader = context;
    if (!packet)
        return true;
    reader->packet_count += packet->body != NULL;
    ts_client_read(&reader->run->client, packet);
    ts_timeline_read(reader->timeline, packet);
    const TsNode *values = ts_armnn_samples(packet);
    if (values)
        take_samples(reader, packet, values);
    return true;
}

static int compare_samples(const void *left_sample, const void *right_sample)
{
    const TsSample *left = left_sample;
    const TsSample *right = right_sample;
    return (left->timestamp_ns > right->timestamp_ns) - (left->timestamp_ns < right->timestamp_ns);
}

static void list_series(const Reader *reader)
{
    TsRun *run = reader->run;
    for (unsigned uid = 0; uid <= UINT16_MAX; uid++) {
        TsSeries *series = reader->series[uid];
        if (!series)
            continue;
        series->counter = ts_client_sampled(&run->client, (uint16_t)uid);
        series->core = uid - series->counter->uid;
        g_array_sort(series->samples, compare_samples);
        ts_list_add(run->arena, &run->series, series);
    }
}

bool ts_run_read_capture(TsRun *run, TsCaptureSource *source, const TsProtocol *protocol)
{
    g_autoptr(GHashTable) groups = ts_slice_table_new();
    g_autoptr(GHashTable) notes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GString) note = g_string_new(NULL);
    g_autofree TsSeries **series = g_new0(TsSeries *, UINT16_MAX + 1);
    Reader reader = {run, NULL, groups, notes, note, series, 0};
    /* The page holds every slice anyway, so nothing is gained by forgetting entities. */
    g_autoptr(TsTimeline) timeline =
        ts_timeline_new(protocol, (TsTimelineOptions){take_slice, &reader, .window = SIZE_MAX});
    g_autoptr(TsDecoder) decoder = ts_decoder_new(protocol->stream);
    reader.timeline = timeline;
    ts_capture_visit(source, decoder, take_packet, &reader);
    ts_timeline_finish(timeline);
    list_series(&reader);

    const TsDamage *damage = ts_decoder_damage(decoder);
    if (damage) {
        run->damage = ts_arena_strdup(run->arena, damage->cause);
        run->damage_offset_bytes = damage->offset_bytes;
    }
    ts_damage_report(decoder, &source->name, source->diagnostics);
    if (reader.packet_count == 0)
        ts_report(source->diagnostics, damage ? TS_NOTE : TS_ERROR,
                  (TsLocation){&source->name, 0, 0},
                  "this holds neither Arm NN's packets nor its profiler JSON");
    return reader.packet_count > 0;
}
