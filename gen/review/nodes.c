#include "review/nodes.h"

#include <string.h>

typedef struct {
    TsComparison *comparison;
    TsTree *tree; /* NULL for nodes that are made for one comparison and not looked up */
    bool is_old;
} Builder;

static TsNode *add_node(const Builder *builder, TsNode *parent, TsNodeKind kind,
                        const void *element)
{
    TsArena *arena = builder->comparison->arena;
    TsNode *node = TS_NEW(arena, TsNode, 1);
    *node = (TsNode){.kind = kind, .info = element, .parent = parent, .is_old = builder->is_old};
    if (parent) {
        node->index = (uint32_t)parent->children.count;
        ts_list_add(arena, &parent->children, node);
    }
    if (builder->tree && kind < TS_NODE_CASE)
        ts_list_add(arena, &builder->tree->nodes[kind], node);
    /* Most elements are fields, of which only ids and those with C names are ever looked up. */
    if (builder->tree && (kind != TS_NODE_FIELD || node->field->role == TS_ROLE_ID ||
                          node->field->c_constant || node->field->c_list))
        g_hash_table_insert(builder->comparison->nodes, (void *)element, node);
    return node;
}

static void link_fields(TsList nodes)
{
    g_autoptr(GHashTable) by_field = NULL;
    TS_EACH(TsNode, node, nodes) {
        if (!node->field->subject && !node->field->base)
            continue;
        if (!by_field) {
            by_field = g_hash_table_new(NULL, NULL);
            TS_EACH(TsNode, sibling, nodes)
                g_hash_table_insert(by_field, (void *)sibling->field, sibling);
        }
        node->subject = g_hash_table_lookup(by_field, node->field->subject);
        node->base = g_hash_table_lookup(by_field, node->field->base);
    }
}

static void add_members(const Builder *builder, TsNode *parent, const TsType *type)
{
    TS_EACH(const TsEnumValue, value, type->values)
        add_node(builder, parent, TS_NODE_VALUE, value);
    TS_EACH(const TsType, option, type->cases)
        add_members(builder, add_node(builder, parent, TS_NODE_CASE, option), option);
    TS_EACH(const TsField, field, type->fields) {
        TS_EACH(const TsField, bit_field, field->bit_fields)
            add_node(builder, parent, TS_NODE_FIELD, bit_field);
        if (field->info.name && field->role != TS_ROLE_TAG)
            add_node(builder, parent, TS_NODE_FIELD, field)->is_implied =
                field->kind == TS_FIELD_BASE;
    }
    if (type->kind >= TS_TYPE_RECORD)
        link_fields(parent->children);
}

void ts_node_add_members(TsComparison *comparison, TsNode *parent, const TsType *type)
{
    add_members(&(Builder){comparison, NULL, parent->is_old}, parent, type);
}

static void add_type(const Builder *builder, TsNode *schema, const TsType *type)
{
    TsNodeKind kind = type->kind == TS_TYPE_HEADER   ? TS_NODE_HEADER
                      : type->kind == TS_TYPE_PACKET ? TS_NODE_PACKET
                                                     : TS_NODE_TYPE;
    TsNode *node = add_node(builder, schema, kind, type);
    const char *const built_in_strings[] = {"string", "cstring", NULL};
    node->is_implied = kind == TS_NODE_HEADER ||
                       (type->string && g_strv_contains(built_in_strings, type->info.name));
    add_members(builder, node, type);
}

static void add_backend(const Builder *builder, TsNode *schema, const TsBackend *backend)
{
    TsNode *node = add_node(builder, schema, TS_NODE_BACKEND, backend);
    node->is_implied = !backend->info.name;
    TS_EACH(const TsCategory, category, backend->categories) {
        TsNode *category_node = add_node(builder, schema, TS_NODE_CATEGORY, category);
        TS_EACH(const TsCounter, counter, category->counters)
            add_node(builder, node, TS_NODE_COUNTER, counter)->in_category = category_node;
    }
}

static TsNode *add_schema(const Builder *builder, const TsSchema *schema)
{
    TsNode *node = add_node(builder, NULL, TS_NODE_SCHEMA, schema);
    TS_EACH(const TsTerm, term, schema->terms)
        add_node(builder, node, term->is_event_class ? TS_NODE_EVENT_CLASS : TS_NODE_LABEL, term)
            ->is_implied = term->is_implied;
    TS_EACH(const TsCounterGroup, device, schema->devices)
        add_node(builder, node, TS_NODE_DEVICE, device);
    TS_EACH(const TsCounterGroup, set, schema->sets)
        add_node(builder, node, TS_NODE_COUNTER_SET, set);
    TS_EACH(const TsBackend, backend, schema->backends)
        add_backend(builder, node, backend);
    TS_EACH(const TsCarried, carried, schema->carried)
        add_node(builder, node, TS_NODE_CARRIED, carried);
    TS_EACH(const TsConstant, constant, schema->constants)
        add_node(builder, node, TS_NODE_CONSTANT, constant);
    TS_EACH(const TsType, type, schema->types)
        if (type->kind != TS_TYPE_CASE)
            add_type(builder, node, type);
    return node;
}

TsTree ts_tree_new(TsComparison *comparison, const TsSchema *schema, bool is_old)
{
    TsTree tree = {0};
    Builder builder = {comparison, &tree, is_old};
    TS_EACH(const TsSchema, member, schema->closure)
        tree.root = add_schema(&builder, member);
    tree.root->is_root = true;
    return tree;
}

TsNode *ts_node_of(const TsComparison *comparison, const void *element)
{
    return element ? g_hash_table_lookup(comparison->nodes, element) : NULL;
}

bool ts_are_partners(const TsComparison *comparison, const void *old, const void *new)
{
    const TsNode *node = ts_node_of(comparison, old);
    return node ? node->partner && node->partner->info == new : !old && !new;
}

const TsNode *ts_node_schema(const TsNode *node)
{
    while (node->parent)
        node = node->parent;
    return node;
}

const TsNode *ts_finding_holder(const TsFinding *finding)
{
    for (const TsNode *node = finding->old ? finding->old : finding->new; node; node = node->parent)
        if (node->partner && node->kind >= TS_NODE_HEADER && node->kind <= TS_NODE_CASE)
            return node->is_old ? node : node->partner;
    return NULL;
}

const char *ts_node_path(TsArena *arena, const TsNode *node)
{
    const TsNode *parent = node->parent;
    if (parent && !parent->info->name)
        parent = parent->parent;
    if (!parent || parent->is_root)
        return node->info->name;
    return ts_arena_printf(arena, "%s%c%s", ts_node_path(arena, parent), parent->parent ? '.' : '/',
                           node->info->name);
}

const char *ts_node_noun(const TsNode *node)
{
    static const char *const types[] = {[TS_TYPE_ENUM] = "enum",
                                        [TS_TYPE_STRING] = "string",
                                        [TS_TYPE_UNION] = "union",
                                        [TS_TYPE_RECORD] = "record"};
    static const char *const nouns[] = {
        [TS_NODE_SCHEMA] = "schema",
        [TS_NODE_LABEL] = "label",
        [TS_NODE_EVENT_CLASS] = "event class",
        [TS_NODE_DEVICE] = "device",
        [TS_NODE_COUNTER_SET] = "counter set",
        [TS_NODE_BACKEND] = "backend",
        [TS_NODE_CATEGORY] = "category",
        [TS_NODE_COUNTER] = "counter",
        [TS_NODE_CARRIED] = "carried value",
        [TS_NODE_CONSTANT] = "constant",
        [TS_NODE_HEADER] = "header",
        [TS_NODE_PACKET] = "packet",
        [TS_NODE_CASE] = "case",
        [TS_NODE_FIELD] = "field",
        [TS_NODE_VALUE] = "value",
    };
    if (node->kind == TS_NODE_FIELD && node->field->kind == TS_FIELD_TABLE)
        return "table";
    return node->kind == TS_NODE_TYPE ? types[node->type->kind] : nouns[node->kind];
}

void ts_link(TsNode *old, TsNode *new)
{
    old->partner = new;
    new->partner = old;
}

static bool has_unpaired(TsList nodes)
{
    TS_EACH(const TsNode, node, nodes)
        if (!node->partner)
            return true;
    return false;
}

/* A key that several nodes have leads to NULL. */
static GHashTable *index_unpaired(TsComparison *comparison, TsList nodes, TsKeyOf key_of)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(TsNode, node, nodes) {
        const char *key = node->partner ? NULL : key_of(comparison, node);
        if (key)
            g_hash_table_insert(index, (char *)key,
                                g_hash_table_contains(index, key) ? NULL : node);
    }
    return index;
}

void ts_match(TsComparison *comparison, TsList old, TsList new, TsKeyOf key_of)
{
    if (!has_unpaired(old) || !has_unpaired(new))
        return;
    g_autoptr(GHashTable) old_index = index_unpaired(comparison, old, key_of);
    g_autoptr(GHashTable) new_index = index_unpaired(comparison, new, key_of);
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, old_index);
    for (void *key, *node; g_hash_table_iter_next(&entries, &key, &node);) {
        TsNode *partner = g_hash_table_lookup(new_index, key);
        if (node && partner)
            ts_link(node, partner);
    }
}

const char *ts_key_name(TsComparison *comparison, const TsNode *node)
{
    const char *name = node->info->name ? node->info->name : "";
    bool is_base = node->kind == TS_NODE_FIELD && node->is_implied;
    return is_base ? NULL : ts_arena_printf(comparison->arena, "%s %s", ts_node_noun(node), name);
}

const char *ts_key_doc(TsComparison *comparison, const TsNode *node)
{
    if (!node->info->doc || node->is_implied)
        return NULL;
    return ts_key_within_schema(comparison, node, node->info->doc);
}

const char *ts_key_within_schema(TsComparison *comparison, const TsNode *node, const char *key)
{
    const TsNode *schema = ts_node_schema(node);
    return ts_arena_printf(comparison->arena, "%p %s %s",
                           (const void *)(node->is_old ? schema : schema->partner),
                           ts_node_noun(node), key);
}

const char *ts_key_within_parent(TsComparison *comparison, const TsNode *node, const char *key)
{
    const TsNode *parent = node->is_old ? node->parent : node->parent->partner;
    return key ? ts_arena_printf(comparison->arena, "%p %s", (const void *)parent, key) : NULL;
}

static const char *key_own_name(TsComparison *comparison, const TsNode *node)
{
    return ts_key_within_parent(comparison, node, ts_key_name(comparison, node));
}

static bool link_if_namesakes(TsNode *old, TsNode *new)
{
    if (old->partner || new->partner || old->is_implied || new->is_implied ||
        old->parent->partner != new->parent || strcmp(old->info->name, new->info->name) != 0 ||
        strcmp(ts_node_noun(old), ts_node_noun(new)) != 0)
        return false;
    ts_link(old, new);
    return true;
}

void ts_match_names(TsComparison *comparison, TsList old, TsList new)
{
    /* Most elements keep their place from one end or the other, which spares them a key. */
    for (size_t i = 0; i < MIN(old.count, new.count); i++)
        if (!link_if_namesakes(old.items[i], new.items[i]))
            link_if_namesakes(old.items[old.count - 1 - i], new.items[new.count - 1 - i]);
    ts_match(comparison, old, new, key_own_name);
}
