#include "capture/timeline.h"

#include "capture/graph.h"
#include "capture/guid_set.h"

/* A slice whose names have not been looked up yet. */
typedef struct {
    TsSliceShape shape;
    TsEntity *entity;
    const TsLabel *event_class;
    TsMoment start;
    uint64_t end_ns;
} Held;

/* An event, or a link that came before its event. */
typedef struct {
    uint64_t guid;
    uint64_t order;
    TsMoment moment;
    uint64_t entity;
    const TsLabel *event_class; /* set while a link waits for the event */
    bool is_linked;
} Event;

struct TsTimeline {
    TsGraph graph;
    TsTimelineOptions options;
    GArray *held; /* a ring, once it is as long as the window */
    size_t oldest;
    /* An event's link nearly always comes next. Those that must wait longer go to the set. */
    Event latest;
    GHashTable *waiting;
    uint64_t event_count;
    uint64_t last_ns;
};

TsTimeline *ts_timeline_new(const TsProtocol *protocol, TsTimelineOptions options)
{
    TsTimeline *timeline = g_new(TsTimeline, 1);
    *timeline = (TsTimeline){.options = options,
                             .held = g_array_new(FALSE, FALSE, sizeof(Held)),
                             .waiting = ts_guid_set_new(g_free)};
    ts_graph_init(&timeline->graph, protocol, options.forgets_texts);
    return timeline;
}

void ts_timeline_free(TsTimeline *timeline)
{
    if (!timeline)
        return;
    ts_graph_clear(&timeline->graph);
    g_array_unref(timeline->held);
    g_hash_table_unref(timeline->waiting);
    g_free(timeline);
}

static void hand_over(TsTimeline *timeline, const Held *held)
{
    TsSlice slice = {.shape = held->shape,
                     .start_ns = held->start.timestamp_ns,
                     .end_ns = MAX(held->start.timestamp_ns, held->end_ns),
                     .thread = held->start.thread};
    if (held->shape == TS_SLICE_MARK)
        ts_graph_name_mark(&timeline->graph, held->entity, held->event_class, &slice);
    else
        ts_graph_name_span(&timeline->graph, held->entity, &slice);
    timeline->options.sink(&slice, timeline->options.context);
}

static void retire(TsTimeline *timeline, const Held *held)
{
    hand_over(timeline, held);
    TsEntity *entity = held->entity;
    if (!entity || --entity->held_count > 0 || entity->is_kept || entity->awaits != TS_WORD_OTHER)
        return;
    bool is_bare = !entity->name && !entity->type && entity->subject == TS_NO_ENTITY;
    if (held->shape == TS_SLICE_SPAN || is_bare)
        ts_graph_forget(&timeline->graph, entity);
}

static void hold(TsTimeline *timeline, Held held)
{
    if (held.entity)
        held.entity->held_count++;
    if (timeline->held->len < timeline->options.window) {
        g_array_append_val(timeline->held, held);
        return;
    }
    Held *oldest = &g_array_index(timeline->held, Held, timeline->oldest);
    retire(timeline, oldest);
    *oldest = held;
    timeline->oldest = (timeline->oldest + 1) % timeline->options.window;
}

/* A start or an end that has no partner. */
static Held lone_boundary(const TsTimeline *timeline, TsEntity *entity)
{
    static const TsLabel end_class = {.guid = TS_NO_ENTITY, .text = "end_of_life"};
    if (entity->awaits == TS_WORD_END)
        return (Held){TS_SLICE_UNFINISHED, entity, NULL, entity->boundary, timeline->last_ns};
    return (Held){TS_SLICE_MARK, entity, &end_class, entity->boundary, 0};
}

static void mark(TsTimeline *timeline, uint64_t guid, const TsLabel *event_class, TsMoment moment)
{
    TsEntity *entity = ts_graph_entity(&timeline->graph, guid);
    TsWord word = event_class->name ? event_class->name->word : TS_WORD_OTHER;
    if (word != TS_WORD_START && word != TS_WORD_END) {
        hold(timeline, (Held){TS_SLICE_MARK, entity, event_class, moment, 0});
        return;
    }
    TsMoment start = word == TS_WORD_START ? moment : entity->boundary;
    TsMoment end = word == TS_WORD_START ? entity->boundary : moment;
    /* An end that came first and lies before this start belongs to an earlier life. */
    if (entity->awaits == word && (word == TS_WORD_END || start.timestamp_ns <= end.timestamp_ns)) {
        entity->awaits = TS_WORD_OTHER;
        hold(timeline, (Held){TS_SLICE_SPAN, entity, NULL, start, end.timestamp_ns});
        return;
    }
    if (entity->awaits != TS_WORD_OTHER)
        hold(timeline, lone_boundary(timeline, entity));
    entity->boundary = moment;
    entity->awaits = word == TS_WORD_START ? TS_WORD_END : TS_WORD_START;
}

static int compare_events(const void *left, const void *right)
{
    uint64_t left_order = ((const Event *)left)->order;
    uint64_t right_order = ((const Event *)right)->order;
    return (left_order > right_order) - (left_order < right_order);
}

/* An event that no link has claimed becomes a bare mark. */
static void give_up_on(TsTimeline *timeline, const Event *event)
{
    if (!event->event_class && !event->is_linked)
        hold(timeline, (Held){.shape = TS_SLICE_MARK, .start = event->moment});
}

/* Only the `kept_count` newest go on waiting. */
static void give_up_waiting(TsTimeline *timeline, size_t kept_count)
{
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(Event));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, timeline->waiting);
    for (void *event; g_hash_table_iter_next(&iterator, &event, NULL);)
        g_array_append_vals(events, event, 1);
    g_array_sort(events, compare_events);
    for (size_t i = 0; i + kept_count < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        give_up_on(timeline, event);
        g_hash_table_remove(timeline->waiting, event);
    }
}

static void wait_for_partner(TsTimeline *timeline, Event event)
{
    /* A program may use one GUID for many events. */
    Event *place = ts_guid_set_get(timeline->waiting, event.guid, sizeof event);
    if (place->order > 0)
        give_up_on(timeline, place);
    *place = event;
    if (g_hash_table_size(timeline->waiting) > timeline->options.window)
        give_up_waiting(timeline, timeline->options.window / 2);
}

static Event *find_waiting(const TsTimeline *timeline, uint64_t guid)
{
    return g_hash_table_size(timeline->waiting) ? ts_guid_set_find(timeline->waiting, guid) : NULL;
}

static void shelve_latest(TsTimeline *timeline)
{
    if (timeline->latest.order > 0 && !timeline->latest.is_linked)
        wait_for_partner(timeline, timeline->latest);
}

static void read_event(TsTimeline *timeline, TsArmnnEvent sent)
{
    shelve_latest(timeline);
    Event *event = &timeline->latest;
    *event = (Event){.guid = sent.guid,
                     .order = ++timeline->event_count,
                     .moment = {sent.timestamp_ns, sent.thread}};
    timeline->last_ns = MAX(timeline->last_ns, event->moment.timestamp_ns);
    const Event *link = find_waiting(timeline, event->guid);
    if (link && link->event_class) {
        event->is_linked = true;
        mark(timeline, link->entity, link->event_class, event->moment);
        g_hash_table_remove(timeline->waiting, link);
    }
}

static void read_execution_link(TsTimeline *timeline, TsArmnnLink link)
{
    const TsLabel *event_class = ts_graph_label(&timeline->graph, link.attribute);
    Event *event = timeline->latest.order > 0 && timeline->latest.guid == link.tail
                       ? &timeline->latest
                       : find_waiting(timeline, link.tail);
    if (event && !event->event_class) {
        event->is_linked = true;
        mark(timeline, link.head, event_class, event->moment);
    } else {
        wait_for_partner(timeline, (Event){.guid = link.tail,
                                           .order = ++timeline->event_count,
                                           .entity = link.head,
                                           .event_class = event_class});
    }
}

void ts_timeline_read(TsTimeline *timeline, const TsPacket *packet)
{
    const TsNode *messages = ts_armnn_messages(packet);
    if (!messages)
        return;
    TsGraph *graph = &timeline->graph;
    TS_EACH_NODE(message, messages) {
        if (message->type->id == TS_MESSAGE_EVENT) {
            read_event(timeline, ts_armnn_event(message));
        } else if (message->type->id == TS_MESSAGE_LABEL) {
            TsArmnnLabel label = ts_armnn_label(message);
            ts_graph_declare(graph, label.guid, label.text->text, ts_name_bytes(label.text));
        } else if (message->type->id == TS_MESSAGE_EVENT_CLASS) {
            TsArmnnEventClass event_class = ts_armnn_event_class(message);
            ts_graph_label(graph, event_class.guid)->name = ts_graph_label(graph, event_class.name);
        } else if (message->type->id == TS_MESSAGE_RELATIONSHIP) {
            TsArmnnLink link = ts_armnn_link(message);
            if (link.kind == TS_LINK_EXECUTION)
                read_execution_link(timeline, link);
            else if (link.kind == TS_LINK_LABEL || link.kind == TS_LINK_RETENTION)
                ts_graph_link(graph, link);
        }
    }
    ts_graph_sweep(graph);
}

/* The latest first, as if each had been closed before the one around it. */
static int compare_open_entities(const void *left_entity, const void *right_entity)
{
    const TsEntity *left = *(TsEntity *const *)left_entity;
    const TsEntity *right = *(TsEntity *const *)right_entity;
    if (left->boundary.timestamp_ns != right->boundary.timestamp_ns)
        return left->boundary.timestamp_ns < right->boundary.timestamp_ns ? 1 : -1;
    return (left->guid < right->guid) - (left->guid > right->guid);
}

void ts_timeline_finish(TsTimeline *timeline)
{
    shelve_latest(timeline);
    give_up_waiting(timeline, 0);
    for (size_t i = 0; i < timeline->held->len; i++)
        hand_over(timeline, &g_array_index(timeline->held, Held,
                                           (timeline->oldest + i) % timeline->held->len));

    g_autoptr(GPtrArray) open = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, timeline->graph.entities);
    for (void *entity; g_hash_table_iter_next(&iterator, &entity, NULL);)
        if (((TsEntity *)entity)->awaits != TS_WORD_OTHER)
            g_ptr_array_add(open, entity);
    g_ptr_array_sort(open, compare_open_entities);
    for (guint i = 0; i < open->len; i++) {
        Held held = lone_boundary(timeline, open->pdata[i]);
        hand_over(timeline, &held);
    }
}

/* Texts are interned, so their addresses tell them apart. Two layers may have the same name. */
static guint hash_slice(gconstpointer key)
{
    const TsSlice *slice = key;
    return g_direct_hash(slice->name) * 31 + g_direct_hash(slice->type) * 17 +
           g_direct_hash(slice->backend) * 7 + (guint)slice->subject;
}

static gboolean runs_the_same(gconstpointer left_key, gconstpointer right_key)
{
    const TsSlice *left = left_key;
    const TsSlice *right = right_key;
    return left->name == right->name && left->type == right->type &&
           left->backend == right->backend && left->subject == right->subject &&
           left->work == right->work &&
           (left->shape == TS_SLICE_MARK) == (right->shape == TS_SLICE_MARK);
}

GHashTable *ts_slice_table_new(void)
{
    return g_hash_table_new(hash_slice, runs_the_same);
}
