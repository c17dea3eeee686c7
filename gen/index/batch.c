#include "index/batch.h"

#include <stdlib.h>

enum {
    // Each unit reads its headers again, so small ones are not worth a worker of their own.
    LEAST_UNIT_BYTES = 100 << 10,
    // This bounds the memory of a worker, and the cost of a crash.
    MOST_UNIT_BYTES = 8 << 20,
};

typedef struct {
    TsList roots;
    TsTable claims;
    TsTable files; // that its roots may read
    TsTable rivals;
    uint64_t leaks;
} Group;

typedef bool (*Joins)(Group *group, const TsRoot *root);

static bool joins_by_claims(Group *group, const TsRoot *root)
{
    const TsTerms *terms = &root->terms;
    const TsClaim *claims = (const TsClaim *)terms->claims->data;
    for (guint i = 0; i < terms->claims->len; i++) {
        uint32_t stance = ts_table_get(&group->claims, claims[i].subject);
        if (stance != TS_INDEX_NONE && stance != claims[i].stance)
            return false;
    }
    for (guint i = 0; i < terms->claims->len; i++)
        *ts_table_at(&group->claims, claims[i].subject) = claims[i].stance;
    return true;
}

static bool joins_by_order(Group *group, const TsRoot *root)
{
    if (group->leaks & root->terms.shuns)
        return false;
    TS_EACH(TsNode, file, root->followers)
        if (ts_table_has(&group->files, file->number))
            return false;
    for (size_t i = 0; group->rivals.count && i < root->node->closure.count; i++)
        if (ts_table_has(&group->rivals, ((TsNode *)root->node->closure.items[i])->number))
            return false;
    group->leaks |= root->terms.leaks;
    TS_EACH(TsNode, file, root->rivals)
        ts_table_add(&group->rivals, file->number);
    TS_EACH(TsNode, file, root->node->closure)
        ts_table_add(&group->files, file->number);
    return true;
}

/* Puts each root, in order, into the first group that takes it. */
static TsList form_groups(TsArena *arena, TsList roots, Joins joins)
{
    TsList groups = {0};
    TS_EACH(TsRoot, root, roots) {
        size_t at = 0;
        for (;; at++) {
            if (at == groups.count)
                ts_list_add(arena, &groups, TS_NEW(arena, Group, 1));
            if (joins(groups.items[at], root))
                break;
        }
        ts_list_add(arena, &((Group *)groups.items[at])->roots, root);
    }
    TS_EACH(Group, group, groups) {
        ts_table_clear(&group->claims);
        ts_table_clear(&group->files);
        ts_table_clear(&group->rivals);
    }
    return groups;
}

/* A root is as odd as the number of roots that outvote it. The odd must not found a group, which
 * would then turn the many away. */
static void measure_oddness(TsList roots)
{
    g_auto(TsTable) votes = {0};
    g_auto(TsTable) most_votes = {0};
    TS_EACH(TsRoot, root, roots) {
        for (guint i = 0; i < root->terms.claims->len; i++) {
            TsClaim claim = g_array_index(root->terms.claims, TsClaim, i);
            uint32_t count = ++*ts_table_at(&votes, claim.subject + claim.stance);
            uint32_t *most = ts_table_at(&most_votes, claim.subject);
            *most = *most == TS_INDEX_NONE ? count : MAX(*most, count);
        }
    }
    TS_EACH(TsRoot, root, roots) {
        root->oddness = 0;
        for (guint i = 0; i < root->terms.claims->len; i++) {
            TsClaim claim = g_array_index(root->terms.claims, TsClaim, i);
            root->oddness =
                MAX(root->oddness, ts_table_get(&most_votes, claim.subject) -
                                       ts_table_get(&votes, claim.subject + claim.stance));
        }
    }
}

static size_t weigh(const TsRoot *root)
{
    size_t weight_bytes = 1;
    TS_EACH(TsNode, guest, root->guests)
        weight_bytes += guest->size_bytes;
    return weight_bytes;
}

TsUnit *ts_unit_new(TsArena *arena, void *const *roots, size_t count)
{
    TsUnit *unit = TS_NEW(arena, TsUnit, 1);
    for (size_t i = 0; i < count; i++) {
        ts_list_add(arena, &unit->roots, roots[i]);
        unit->weight_bytes += weigh(roots[i]);
    }
    return unit;
}

static void sort(TsList list, int (*compare)(const void *, const void *))
{
    if (list.count)
        qsort(list.items, list.count, sizeof *list.items, compare);
}

static int compare_roots(const void *first, const void *second)
{
    return (int)(*(TsRoot *const *)first)->node->number -
           (int)(*(TsRoot *const *)second)->node->number;
}

static int compare_oddness(const void *first, const void *second)
{
    int oddness =
        (int)(*(TsRoot *const *)first)->oddness - (int)(*(TsRoot *const *)second)->oddness;
    return oddness ? oddness : compare_roots(first, second);
}

/* Nothing undoes a `using namespace`, so those that nominate few namespaces come first. Next come
 * those that must precede some file, and of them the ones that read the least. */
static int compare_order(const void *first, const void *second)
{
    const TsRoot *a = *(TsRoot *const *)first, *b = *(TsRoot *const *)second;
    int order = __builtin_popcountll(a->terms.leaks) - __builtin_popcountll(b->terms.leaks);
    if (!order)
        order = (b->followers.count > 0) - (a->followers.count > 0);
    if (!order && a->followers.count)
        order = (int)a->node->closure.count - (int)b->node->closure.count;
    return order ? order : compare_roots(first, second);
}

/* Neighbours in the tree share headers, so they stay together. Their order is kept. */
static void divide(TsArena *arena, TsList roots, size_t share_bytes, TsList *units)
{
    TsUnit *whole = ts_unit_new(arena, roots.items, roots.count);
    size_t count = MAX((whole->weight_bytes + share_bytes * 3 / 4) / share_bytes, 1);
    sort(whole->roots, compare_roots);
    g_auto(TsTable) piece_of = {0};
    size_t weight_bytes = 0;
    TS_EACH(TsRoot, root, whole->roots) {
        *ts_table_at(&piece_of, root->node->number) =
            (uint32_t)((weight_bytes + weigh(root) / 2) * count / whole->weight_bytes);
        weight_bytes += weigh(root);
    }
    TsList *pieces = TS_NEW(arena, TsList, count);
    TS_EACH(TsRoot, root, roots)
        ts_list_add(arena, &pieces[ts_table_get(&piece_of, root->node->number)], root);
    for (size_t i = 0; i < count; i++)
        if (pieces[i].count)
            ts_list_add(arena, units, ts_unit_new(arena, pieces[i].items, pieces[i].count));
}

static int compare_units(const void *first, const void *second)
{
    size_t a = (*(TsUnit *const *)first)->weight_bytes;
    size_t b = (*(TsUnit *const *)second)->weight_bytes;
    return (a < b) - (a > b);
}

size_t ts_unit_share(TsList roots, unsigned jobs)
{
    size_t total_bytes = 0;
    TS_EACH(TsRoot, root, roots)
        total_bytes += weigh(root);
    size_t rounds = total_bytes / jobs / MOST_UNIT_BYTES + 1;
    return MAX(total_bytes / jobs / rounds, LEAST_UNIT_BYTES);
}

TsList ts_units_plan(TsArena *arena, TsList roots, size_t share_bytes)
{
    TsList units = {0};
    TsList sociable = {0};
    TS_EACH(TsRoot, root, roots) {
        if (root->strikes >= TS_STRIKES_ALONE)
            ts_list_add(arena, &units, ts_unit_new(arena, (void *[]){root}, 1));
        else
            ts_list_add(arena, &sociable, root);
    }

    measure_oddness(sociable);
    sort(sociable, compare_oddness);
    TsList allies = form_groups(arena, sociable, joins_by_claims);
    TS_EACH(Group, alliance, allies) {
        sort(alliance->roots, compare_order);
        TsList groups = form_groups(arena, alliance->roots, joins_by_order);
        TS_EACH(Group, group, groups)
            divide(arena, group->roots, share_bytes, &units);
    }
    sort(units, compare_units);
    return units;
}
