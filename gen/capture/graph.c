#include "capture/graph.h"

#include "capture/guid_set.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_DETAILS = 32,
    MOST_DETAIL_BYTES = 8192, /* every mark on an entity repeats them */
    SWEEP_BYTES = 8 << 20,
    ENTRY_BYTES = 128 /* about what a label takes besides its text */
};

static void free_label_and_texts(void *block)
{
    TsLabel *label = block;
    g_free((char *)label->text);
    g_free((char *)label->stand_in);
    g_free(label);
}

static void free_entity(void *block)
{
    TsEntity *entity = block;
    if (entity->details)
        g_ptr_array_unref(entity->details);
    g_free(entity);
}

void ts_graph_init(TsGraph *graph, const TsProtocol *protocol, bool forgets_texts)
{
    *graph = (TsGraph){.labels = ts_guid_set_new(forgets_texts ? free_label_and_texts : g_free),
                       .texts = forgets_texts ? NULL : g_string_chunk_new(1 << 16),
                       .entities = ts_guid_set_new(free_entity),
                       .details = g_array_new(FALSE, FALSE, sizeof(TsDetail))};
    TS_EACH(const TsSchema, schema, protocol->set->schemas) {
        TS_EACH(const TsTerm, term, schema->terms) {
            TsLabel *label = ts_graph_label(graph, term->guid);
            if (term->is_event_class)
                label->name = ts_graph_label(graph, term->label->guid);
            else
                ts_graph_declare(graph, term->guid, term->text, strlen(term->text));
        }
    }
}

void ts_graph_clear(TsGraph *graph)
{
    g_hash_table_unref(graph->labels);
    g_hash_table_unref(graph->entities);
    g_clear_pointer(&graph->texts, g_string_chunk_free);
    g_array_unref(graph->details);
}

/* Takes a text from the heap. */
static const char *keep_text(const TsGraph *graph, char *text)
{
    if (!graph->texts)
        return text;
    const char *interned = g_string_chunk_insert_const(graph->texts, text);
    g_free(text);
    return interned;
}

static TsLabel *find_label(TsGraph *graph, uint64_t guid)
{
    TsLabel *label = ts_guid_set_get(graph->labels, guid, sizeof(TsLabel));
    label->sweep = graph->sweep;
    return label;
}

TsLabel *ts_graph_label(TsGraph *graph, uint64_t guid)
{
    TsLabel *label = find_label(graph, guid);
    label->is_lasting = true;
    return label;
}

static void keep_labels_of(void *block, G_GNUC_UNUSED void *value, void *sweep)
{
    const TsEntity *entity = block;
    if (entity->name)
        entity->name->sweep = *(const uint32_t *)sweep;
    for (guint i = 0; entity->details && i < entity->details->len; i++)
        ((TsLabel *)entity->details->pdata[i])->sweep = *(const uint32_t *)sweep;
}

static gboolean is_out_of_use(void *block, G_GNUC_UNUSED void *value, void *sweep)
{
    const TsLabel *label = block;
    return label->is_passing && !label->is_lasting && label->sweep != *(const uint32_t *)sweep;
}

void ts_graph_sweep(TsGraph *graph)
{
    /* A sweep visits everything, so the more there is, the rarer sweeps must be. */
    size_t count = (size_t)g_hash_table_size(graph->labels) + g_hash_table_size(graph->entities);
    if (graph->texts || graph->new_label_bytes < MAX(SWEEP_BYTES, count * ENTRY_BYTES / 4))
        return;
    g_hash_table_foreach(graph->entities, keep_labels_of, &graph->sweep);
    g_hash_table_foreach_remove(graph->labels, is_out_of_use, &graph->sweep);
    graph->sweep++;
    graph->new_label_bytes = 0;
}

TsEntity *ts_graph_entity(TsGraph *graph, uint64_t guid)
{
    if (graph->latest && graph->latest->guid == guid)
        return graph->latest;
    TsEntity *entity = ts_guid_set_find(graph->entities, guid);
    if (!entity) {
        entity = g_new(TsEntity, 1);
        *entity = (TsEntity){.guid = guid, .parent = TS_NO_ENTITY, .subject = TS_NO_ENTITY};
        g_hash_table_add(graph->entities, entity);
    }
    return graph->latest = entity;
}

void ts_graph_forget(TsGraph *graph, TsEntity *entity)
{
    graph->latest = NULL;
    g_hash_table_remove(graph->entities, entity);
}

void ts_graph_declare(TsGraph *graph, uint64_t guid, const char *text, size_t size_bytes)
{
    static const char *const words[] = {
        [TS_WORD_NAME] = "name",
        [TS_WORD_TYPE] = "type",
        [TS_WORD_BACKEND] = "backendId",
        [TS_WORD_CHILD] = "child",
        [TS_WORD_EXECUTION_OF] = "execution_of",
        [TS_WORD_NETWORK] = "network",
        [TS_WORD_WORKLOAD] = "workload",
        [TS_WORD_INFERENCE] = "inference",
        [TS_WORD_WORKLOAD_EXECUTION] = "workload_execution",
        [TS_WORD_START] = "start_of_life",
        [TS_WORD_END] = "end_of_life",
    };
    TsLabel *label = find_label(graph, guid);
    if (label->text)
        return;
    graph->new_label_bytes += ENTRY_BYTES + size_bytes;
    label->text = keep_text(graph, g_strndup(text, size_bytes));
    for (size_t word = TS_WORD_NAME; word < G_N_ELEMENTS(words); word++)
        if (strcmp(words[word], label->text) == 0)
            label->word = (TsWord)word;
}

static TsWord type_of(const TsEntity *entity)
{
    return entity && entity->type ? entity->type->word : TS_WORD_OTHER;
}

static void add_detail(TsEntity *entity, const TsLabel *key, const TsLabel *value)
{
    if (!entity->details)
        entity->details = g_ptr_array_sized_new(2);
    GPtrArray *details = entity->details;
    guint at = 0;
    while (at < details->len && details->pdata[at] != key)
        at += 2;
    if (at == 2 * MOST_DETAILS)
        return;
    g_ptr_array_set_size(details, (gint)MAX(details->len, at + 2));
    details->pdata[at] = (void *)key;
    details->pdata[at + 1] = (void *)value;
}

static void attach_label(TsGraph *graph, TsEntity *entity, const TsLabel *role, TsLabel *label)
{
    bool is_vocabulary = role->word == TS_WORD_BACKEND || role->word == TS_WORD_TYPE;
    label->is_lasting |= is_vocabulary;
    label->is_passing |= !is_vocabulary;
    if (role->word == TS_WORD_NAME) {
        entity->name = label;
    } else if (role->word == TS_WORD_BACKEND) {
        entity->backend = label;
    } else if (role->word == TS_WORD_TYPE) {
        entity->type = label;
        graph->network_count += label->word == TS_WORD_NETWORK;
    } else {
        add_detail(entity, role, label);
    }
}

static uint32_t count_link(const TsGraph *graph, TsEntity *entity)
{
    if (entity->network_number != graph->network_count)
        entity->link_count = 0;
    entity->network_number = graph->network_count;
    return entity->link_count++;
}

/* When its timeline is switched on late, Arm NN lists every workload under every layer. Both go in
 * the same order, so a workload belongs to the layer that has the same place in its list. */
static void adopt_workload(const TsGraph *graph, TsEntity *layer, TsEntity *workload)
{
    bool has_same_place = count_link(graph, layer) == count_link(graph, workload);
    if (has_same_place || workload->parent == TS_NO_ENTITY)
        workload->parent = layer->guid;
    layer->is_kept = true;
}

void ts_graph_link(TsGraph *graph, TsArmnnLink link)
{
    const TsLabel *role = ts_graph_label(graph, link.attribute);
    if (link.kind == TS_LINK_LABEL) {
        attach_label(graph, ts_graph_entity(graph, link.head), role, find_label(graph, link.tail));
    } else if (role->word == TS_WORD_EXECUTION_OF) {
        ts_graph_entity(graph, link.head)->is_kept = true;
        ts_graph_entity(graph, link.tail)->subject = link.head;
    } else if (role->word == TS_WORD_CHILD) {
        TsEntity *child = ts_graph_entity(graph, link.tail);
        TsEntity *parent = ts_graph_entity(graph, link.head);
        child->is_in_inference = type_of(parent) == TS_WORD_INFERENCE;
        if (type_of(child) == TS_WORD_WORKLOAD)
            adopt_workload(graph, parent, child);
        else
            child->parent = link.head;
    }
}

static const char *text_of(TsGraph *graph, const TsLabel *label)
{
    if (!label || label->text)
        return label ? label->text : NULL;
    if (!label->stand_in)
        find_label(graph, label->guid)->stand_in =
            keep_text(graph, g_strdup_printf("0x%016" PRIx64, label->guid));
    return label->stand_in;
}

static void list_details(TsGraph *graph, const TsEntity *entity, TsSlice *slice)
{
    g_array_set_size(graph->details, 0);
    size_t size_bytes = 0;
    for (guint i = 0; entity->details && i < entity->details->len; i += 2) {
        const TsLabel *key = entity->details->pdata[i];
        TsDetail detail = {key->guid == 0 ? "label" : text_of(graph, key),
                           text_of(graph, entity->details->pdata[i + 1])};
        if ((size_bytes += strlen(detail.key) + strlen(detail.value)) > MOST_DETAIL_BYTES)
            break;
        g_array_append_val(graph->details, detail);
    }
    slice->details = (const TsDetail *)graph->details->data;
    slice->detail_count = graph->details->len;
}

static bool is_workload(const TsGraph *graph, const TsEntity *entity)
{
    return type_of(entity) == TS_WORD_WORKLOAD_EXECUTION || entity->is_in_inference ||
           type_of(ts_guid_set_find(graph->entities, entity->parent)) == TS_WORD_INFERENCE;
}

void ts_graph_name_span(TsGraph *graph, const TsEntity *entity, TsSlice *slice)
{
    const TsEntity *subject = ts_guid_set_find(graph->entities, entity->subject);
    const TsEntity *layer = type_of(subject) == TS_WORD_WORKLOAD
                                ? ts_guid_set_find(graph->entities, subject->parent)
                                : NULL;
    /* An inference is not called after its network, or the two could not be told apart. */
    bool is_inference = type_of(entity) == TS_WORD_INFERENCE;
    const TsEntity *lineage[] = {entity, is_inference ? NULL : subject, layer};
    const TsLabel *name = NULL;
    const TsLabel *backend = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(lineage); i++) {
        name = name || !lineage[i] ? name : lineage[i]->name;
        backend = backend || !lineage[i] ? backend : lineage[i]->backend;
    }
    slice->work = is_inference                 ? TS_WORK_INFERENCE
                  : is_workload(graph, entity) ? TS_WORK_WORKLOAD
                                               : TS_WORK_OTHER;
    slice->type = text_of(graph, entity->type);
    slice->name = name ? text_of(graph, name) : slice->type ? slice->type : "span";
    slice->backend = text_of(graph, backend);
    slice->guid = entity->guid;
    slice->parent = entity->parent;
    slice->subject = layer ? layer->guid : is_inference ? entity->subject : TS_NO_ENTITY;
    list_details(graph, entity, slice);
}

void ts_graph_name_mark(TsGraph *graph, const TsEntity *entity, const TsLabel *event_class,
                        TsSlice *slice)
{
    slice->guid = slice->parent = TS_NO_ENTITY;
    if (entity)
        ts_graph_name_span(graph, entity, slice);
    slice->work = TS_WORK_OTHER;
    slice->subject = TS_NO_ENTITY;
    slice->type = entity && (entity->name || entity->type) ? slice->name : NULL;
    slice->name = !event_class || event_class->guid == 0
                      ? "event"
                      : text_of(graph, event_class->name ? event_class->name : event_class);
}
