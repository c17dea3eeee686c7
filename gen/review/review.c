#include "review/rules.h"
#include "schema/load.h"

#include <string.h>

TsChangeClass ts_finding_class(const TsFinding *finding)
{
    unsigned effects = finding->effects;
    return effects & TS_BREAKS_WIRE       ? TS_CLASS_WIRE
           : effects & TS_CHANGES_MEANING ? TS_CLASS_MEANING
           : effects & TS_BREAKS_SOURCE   ? TS_CLASS_SOURCE
           : effects                      ? TS_CLASS_COMPATIBLE
                                          : TS_CLASS_DOCUMENTATION;
}

bool ts_finding_fails(const TsReview *review, const TsFinding *finding)
{
    return !finding->waiver && ts_finding_class(finding) >= review->level;
}

bool ts_review_passes(const TsReview *review)
{
    TS_EACH(const TsFinding, finding, review->findings)
        if (ts_finding_fails(review, finding))
            return false;
    TS_EACH(const TsVersionVerdict, version, review->versions)
        if (review->requires_version && !version->is_given)
            return false;
    return true;
}

static const char *key_file_name(G_GNUC_UNUSED TsComparison *comparison, const TsNode *node)
{
    const char *slash = strrchr(node->schema->text->path, '/');
    return slash ? slash + 1 : node->schema->text->path;
}

static void compare_hash(TsComparison *comparison, TsNode *old, TsNode *new)
{
    static const char *const hashes[] = {
        [TS_HASH_LIBSTDCXX_64] = "libstdc++64", [TS_HASH_LIBSTDCXX_32] = "libstdc++32"};
    ts_compare_texts(comparison, old, "guid-hash-changed", TS_CHANGES_MEANING,
                     hashes[old->schema->guid_hash], hashes[new->schema->guid_hash]);
}

static void compare_schemas(TsComparison *comparison)
{
    TsList old = comparison->old.nodes[TS_NODE_SCHEMA];
    TsList new = comparison->new.nodes[TS_NODE_SCHEMA];
    ts_link(comparison->old.root, comparison->new.root);
    ts_match(comparison, old, new, ts_key_name);
    ts_match(comparison, old, new, key_file_name);
    ts_compare_each(comparison, old, new, compare_hash);
    TS_EACH(const TsNode, node, old)
        if (!node->partner && node->schema->stream.header)
            node->fate->effects |= TS_BREAKS_NEW_READER;
}

static int order_findings(const void *left_item, const void *right_item)
{
    const TsFinding *left = *(const TsFinding *const *)left_item;
    const TsFinding *right = *(const TsFinding *const *)right_item;
    int order = (int)ts_finding_class(right) - (int)ts_finding_class(left);
    if (order == 0)
        order = strcmp(left->new_location.text->path, right->new_location.text->path);
    return order != 0 ? order : (int)left->new_location.offset - (int)right->new_location.offset;
}

/* GLib's sort is stable, so findings at one place stay in the order of the rules. */
static void sort_findings(TsList findings)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    TS_EACH(TsFinding, finding, findings)
        g_ptr_array_add(sorted, finding);
    g_ptr_array_sort(sorted, order_findings);
    for (size_t i = 0; i < findings.count; i++)
        findings.items[i] = sorted->pdata[i];
}

/* The gravest finding within an import, or of all for the root, which includes its imports. */
static const TsFinding *gravest_finding(const TsReview *review, const TsNode *old_schema)
{
    TS_EACH(const TsFinding, finding, review->findings)
        if (old_schema->is_root || (finding->old && ts_node_schema(finding->old) == old_schema) ||
            (finding->new && ts_node_schema(finding->new) == old_schema->partner))
            return finding;
    return NULL;
}

static void judge_version(TsReview *review, const TsNode *node)
{
    static const char *const steps[] = {"major", "minor", "patch"};
    const TsFinding *gravest = node->partner ? gravest_finding(review, node) : NULL;
    if (!gravest && !node->is_root)
        return;
    TsVersionVerdict *verdict = TS_NEW(review->arena, TsVersionVerdict, 1);
    *verdict = (TsVersionVerdict){.old = node->schema, .new = node->partner->schema};
    unsigned needed[3];
    memcpy(needed, verdict->old->version_parts, sizeof needed);
    if (gravest) {
        TsChangeClass class = ts_finding_class(gravest);
        size_t step = class >= TS_CLASS_SOURCE ? 0 : class == TS_CLASS_COMPATIBLE ? 1 : 2;
        /* Before 1.0.0, the minor number is the one that tells of a break. */
        step += needed[0] == 0 && step < 2;
        verdict->step = steps[step];
        needed[step]++;
        while (++step < G_N_ELEMENTS(needed))
            needed[step] = 0;
    }
    verdict->needed = ts_arena_printf(review->arena, "%u.%u.%u", needed[0], needed[1], needed[2]);
    verdict->is_given = ts_compare_versions(verdict->new->version_parts, needed) >= 0;
    ts_list_add(review->arena, &review->versions, verdict);
}

TsReview *ts_review_new(const TsSchema *old, const TsSchema *new)
{
    TsArena *arena = ts_arena_new();
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) trials = g_hash_table_new(g_str_hash, g_str_equal);
    TsComparison comparison = {.arena = arena, .nodes = nodes, .trials = trials};
    comparison.old = ts_tree_new(&comparison, old, true);
    comparison.new = ts_tree_new(&comparison, new, false);
    compare_schemas(&comparison);
    ts_compare_vocabulary(&comparison);
    ts_match_types(&comparison);
    ts_match_carried(&comparison);
    ts_compare_types(&comparison);
    ts_compare_stream(&comparison);
    ts_compare_c_names(&comparison);
    sort_findings(comparison.findings);

    TsReview *review = TS_NEW(arena, TsReview, 1);
    *review = (TsReview){.arena = arena,
                         .old = old,
                         .new = new,
                         .findings = comparison.findings,
                         .level = TS_CLASS_SOURCE};
    judge_version(review, comparison.old.root);
    TS_EACH(const TsNode, schema, comparison.old.nodes[TS_NODE_SCHEMA])
        if (!schema->is_root)
            judge_version(review, schema);
    return review;
}

void ts_review_free(TsReview *review)
{
    if (review)
        ts_arena_free(review->arena);
}
