#include "review/layouts.h"

#include "review/nodes.h"
#include "site/schema_diagram.h"

typedef struct {
    TsArena *arena;
    TsTemplates *templates;
    GHashTable *marks; /* a CSS class by field */
} Painter;

/* A field's count, offset and table come and go with it. */
static const char *class_of(const TsField *field, void *marks)
{
    const char *mark = g_hash_table_lookup(marks, field);
    if (mark || !field->subject)
        return mark;
    mark = class_of(field->subject, marks);
    return g_strcmp0(mark, "changed") == 0 ? NULL : mark;
}

/* The packet, record, case or header whose picture shows the finding, or NULL. */
static const TsNode *pictured_type(const TsFinding *finding)
{
    const TsNode *node = finding->new ? finding->new : finding->old;
    if (ts_finding_class(finding) == TS_CLASS_DOCUMENTATION)
        return NULL;
    while (node->kind == TS_NODE_FIELD)
        node = node->parent;
    if (node->kind < TS_NODE_HEADER || node->kind > TS_NODE_CASE ||
        node->type->kind < TS_TYPE_RECORD)
        return NULL;
    return node->is_old && node->partner ? node->partner : node;
}

static void mark_field(const Painter *painter, const TsNode *node, const char *lone_mark)
{
    if (node && node->kind == TS_NODE_FIELD)
        g_hash_table_insert(painter->marks, (void *)node->field,
                            (char *)(node->partner ? "changed" : lone_mark));
}

static const char *draw(const Painter *painter, const TsNode *node)
{
    TsDiagramMarks marks = {.class_of = class_of, .context = painter->marks};
    return node ? ts_schema_diagram(painter->arena, painter->templates, node->type, marks) : NULL;
}

static void describe_layout(const Painter *painter, const TsNode *node, TsObject *layout)
{
    ts_set_text(layout, "noun", ts_node_noun(node));
    ts_set_text(layout, "title", ts_node_path(painter->arena, node));
    ts_set_markup(layout, "old_diagram", draw(painter, node->is_old ? node : node->partner));
    ts_set_markup(layout, "new_diagram", draw(painter, node->is_old ? NULL : node));
}

void ts_describe_layouts(const TsReview *review, TsList described, TsTemplates *templates,
                         TsObject *data)
{
    g_autoptr(GHashTable) marks = g_hash_table_new(NULL, NULL);
    Painter painter = {data->arena, templates, marks};
    TS_EACH(const TsFinding, finding, review->findings) {
        if (pictured_type(finding)) {
            mark_field(&painter, finding->old, "removed");
            mark_field(&painter, finding->new, "added");
        }
    }

    TsItems layouts = ts_set_list(data, "layouts");
    TsItems others = ts_set_list(data, "other_findings");
    TsItems documentation = ts_set_list(data, "doc_findings");
    g_autoptr(GHashTable) members_by_type = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < described.count; i++) {
        const TsFinding *finding = review->findings.items[i];
        const TsNode *type = pictured_type(finding);
        TsItems *members = type               ? g_hash_table_lookup(members_by_type, type)
                           : finding->effects ? &others
                                              : &documentation;
        if (!members) {
            TsObject *layout = ts_add_item(layouts);
            describe_layout(&painter, type, layout);
            members = TS_NEW(data->arena, TsItems, 1);
            *members = ts_set_list(layout, "members");
            g_hash_table_insert(members_by_type, (void *)type, members);
        }
        ts_add_item(*members)->base = described.items[i];
    }
}
