/* Layout lists every name of the generated C, so what callers lose is looked up, not predicted. */
#include "review/rules.h"

typedef struct {
    TsComparison *comparison;
    GHashTable *breaks;     /* by old node: a finding in it that breaks something already */
    TsFinding *lost_import; /* takes along what the rest of the schema had through it */
} Blame;

static GHashTable *list_names(const TsSchema *root)
{
    GHashTable *names = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(const TsSchema, schema, root->closure)
        TS_EACH(TsCName, name, schema->c_names)
            g_hash_table_insert(names, (char *)name->name, name);
    return names;
}

/* One edit is one finding, so a loss gets its own only if no break in the element explains it. */
static void blame_loss(const Blame *blame, const TsNode *node, const char *rule, const char *name)
{
    TsFinding *cause = g_hash_table_lookup(blame->breaks, node);
    if (!cause) {
        cause = ts_found(blame->comparison, node->info->name ? node : node->parent, rule, 0);
        cause->before = name;
        g_hash_table_insert(blame->breaks, (void *)node, cause);
    }
    cause->effects |= TS_BREAKS_SOURCE;
}

static void blame_lost_name(const Blame *blame, const TsNode *node, const char *name)
{
    /* The functions of a built-in string exist only for the codecs that use it. */
    if (node->kind == TS_NODE_TYPE && node->is_implied)
        return;
    const TsNode *holder = node;
    while (holder && !holder->fate)
        holder = holder->parent;
    TsFinding *cause = holder ? holder->fate : blame->lost_import;
    if (cause)
        cause->effects |= TS_BREAKS_SOURCE;
    else
        blame_loss(blame, node, "c-name-removed", name);
}

/* If only the header parameter comes or goes, it does so for every packet at once. */
static void blame_signature(const Blame *blame, const TsNode *node, const TsCName *name,
                            const TsCName *successor)
{
    if ((name->takes ^ successor->takes) == TS_TAKES_HEADER)
        node = ts_node_of(blame->comparison, node->type->schema->stream.header);
    blame_loss(blame, node, "c-signature-changed", name->name);
}

void ts_compare_c_names(TsComparison *comparison)
{
    g_autoptr(GHashTable) kept = list_names(comparison->new.root->schema);
    g_autoptr(GHashTable) breaks = g_hash_table_new(NULL, NULL);
    Blame blame = {comparison, breaks, NULL};
    TS_EACH(const TsNode, schema, comparison->old.nodes[TS_NODE_SCHEMA])
        if (!schema->partner && schema->schema->stream.header)
            blame.lost_import = schema->fate;
    TS_EACH(TsFinding, finding, comparison->findings) {
        if (finding->effects <= TS_EXTENDS)
            continue;
        g_hash_table_insert(breaks, (void *)finding->old, finding);
        g_hash_table_insert(breaks, (void *)ts_finding_holder(finding), finding);
    }

    TS_EACH(const TsNode, schema, comparison->old.nodes[TS_NODE_SCHEMA]) {
        TS_EACH(const TsCName, name, schema->schema->c_names) {
            TsNode *node = ts_node_of(comparison, name->origin);
            ts_list_add(comparison->arena, &node->c_names, name->name);
            const TsCName *successor = g_hash_table_lookup(kept, name->name);
            if (!successor || successor->kind != name->kind)
                blame_lost_name(&blame, node, name->name);
            else if (successor->takes != name->takes)
                blame_signature(&blame, node, name, successor);
        }
    }
}
