#include "index/batch.h"

#include <stdlib.h>

enum {
    // Each unit reads its headers again, so small ones are not worth a worker of their own.
    LEAST_UNIT_BYTES = 100 << 10,
    // This bounds the memory of a worker, and the cost of a crash.
    MOST_UNIT_BYTES = 8 << 20,
    NAMESPACE_BITS = 64,
};

typedef struct {
    uint64_t subject;
    uint32_t stance;
} Claim;

/* What the batcher has worked out about one file. */
typedef struct {
    GArray *claims;        // as a header
    const uint8_t *fences; // as a root
    uint64_t leaks;        // a bit for each namespace that it leaves nominated
} Profile;

struct TsBatcher {
    TsProject *project;
    Profile *profiles;
    TsList *definers;      // for each name, the headers that leave it defined as a macro
    bool *is_contested;    // for each name, whether as a macro it differs between roots
    uint64_t *namespaces;  // for each name, the bits of the leaked namespaces that declare it
    uint64_t *bits;        // for each name, its bit if it is such a namespace
    TsTable signatures;    // in how many files each definition stands
    bool *in_closure;      // scratch, for each node
    uint32_t *header_uses; // scratch, for each name
};

typedef struct {
    TsRoot *root;
    GArray *claims;
    uint64_t leaks;
    uint64_t shuns; // the namespaces whose nomination could change what its names mean
} Candidate;

typedef struct {
    TsList roots;
    TsTable claims;
    uint64_t leaks;
} Group;

enum {
    MENTIONED = 1 << 30
};

static bool has_definer(const TsBatcher *batcher, uint32_t name, bool in_closure)
{
    TS_EACH(TsNode, definer, batcher->definers[name])
        if (batcher->in_closure[definer->number] == in_closure)
            return true;
    return false;
}

static void note_header_uses(TsBatcher *batcher, const TsNode *source, bool is_noted)
{
    for (size_t i = 1; i < source->closure.count; i++) {
        const TsNode *header = source->closure.items[i];
        for (size_t w = 0; w < header->scan.word_count; w++) {
            uint32_t *uses = &batcher->header_uses[header->names[w]];
            *uses = is_noted ? *uses | header->scan.words[w].uses | MENTIONED : 0;
        }
    }
}

/* Whether a source file's macro reaches into the headers that it includes. */
static bool configures(uint32_t uses, uint32_t header_uses)
{
    return ((uses & TS_WORD_EARLY) && header_uses) ||
           ((uses & TS_WORD_DEFINED) && (header_uses & TS_WORD_DEFINED));
}

static TsFence choose_fence(const TsBatcher *batcher, const TsWord *word, uint32_t name)
{
    uint32_t header_uses = batcher->header_uses[name];
    if (header_uses & TS_WORD_DEFINED)
        return TS_FENCE_NONE;
    if (batcher->definers[name].count)
        return TS_FENCE_HIDE;
    if (word->uses & TS_WORD_DEFINED)
        return TS_FENCE_RESTORE;
    // A member of the same name may be the system's, which no macro of ours reaches.
    bool is_own = (word->uses & TS_WORD_DECLARED) && !header_uses &&
                  !(word->uses & (TS_WORD_MEMBER | TS_WORD_OPENED | TS_WORD_TESTED));
    return is_own && ts_name_at(batcher->project, name)->file_count > 1 ? TS_FENCE_RENAME
                                                                        : TS_FENCE_NONE;
}

static void add_claim(GArray *claims, uint64_t subject, uint64_t stance)
{
    Claim claim = {subject, (uint32_t)stance};
    g_array_append_val(claims, claim);
}

static void profile_source(TsBatcher *batcher, const TsNode *source)
{
    Profile *profile = &batcher->profiles[source->number];
    uint8_t *fences = TS_NEW(batcher->project->arena, uint8_t, source->scan.word_count);
    profile->fences = fences;
    note_header_uses(batcher, source, true);
    for (size_t i = 0; i < source->scan.word_count; i++) {
        const TsWord *word = &source->scan.words[i];
        uint32_t name = source->names[i];
        fences[i] = (uint8_t)choose_fence(batcher, word, name);
        // The likes of _GNU_SOURCE configure the system's headers.
        if ((word->uses & TS_WORD_EARLY) && word->text[0] == '_')
            add_claim(profile->claims, 0, word->hash);
        if (configures(word->uses, batcher->header_uses[name])) {
            batcher->is_contested[name] = true;
            bool is_redefined = batcher->header_uses[name] & TS_WORD_DEFINED;
            add_claim(profile->claims, word->hash,
                      is_redefined ? source->path_hash : source->scan.early_macros);
        }
    }
    note_header_uses(batcher, source, false);
}

/* A macro is contested if a header uses it and does not include each header that defines it. */
static void find_contested_macros(TsBatcher *batcher, const TsNode *header)
{
    ts_closure_mark(header, batcher->in_closure, true);
    for (size_t i = 0; i < header->scan.word_count; i++)
        batcher->is_contested[header->names[i]] |= has_definer(batcher, header->names[i], false);
    ts_closure_mark(header, batcher->in_closure, false);
}

static void collect_facts(TsBatcher *batcher, TsNode *node, unsigned *namespace_count)
{
    for (size_t i = 0; i < node->scan.word_count; i++) {
        const TsWord *word = &node->scan.words[i];
        if (node->is_header && (word->uses & TS_WORD_LEFT))
            ts_list_add(batcher->project->arena, &batcher->definers[node->names[i]], node);
        if (!(word->uses & TS_WORD_LEAKED))
            continue;
        uint64_t *bit = &batcher->bits[ts_plain_name(node, i)];
        if (!*bit)
            *bit = (uint64_t)1 << ((*namespace_count)++ % NAMESPACE_BITS);
        batcher->profiles[node->number].leaks |= *bit;
    }
    for (size_t i = 0; i < node->scan.declaration_count; i++) {
        uint64_t signature = node->scan.declarations[i].signature;
        if (signature)
            ++*ts_table_at(&batcher->signatures, signature); // from TS_INDEX_NONE to zero, first
    }
}

static void profile_declarations(TsBatcher *batcher, const TsNode *node)
{
    Profile *profile = &batcher->profiles[node->number];
    for (size_t i = 0; i < node->scan.declaration_count; i++) {
        TsScanDeclaration declaration = node->scan.declarations[i];
        if (profile->fences && profile->fences[declaration.word] == TS_FENCE_RENAME)
            continue;
        if (declaration.scope != TS_INDEX_NONE)
            batcher->namespaces[node->names[declaration.word]] |=
                batcher->bits[ts_plain_name(node, declaration.scope)];
        if (declaration.signature && ts_table_get(&batcher->signatures, declaration.signature) > 0)
            add_claim(profile->claims, declaration.signature, node->path_hash);
    }
    for (size_t i = 0; node->is_header && i < node->scan.word_count; i++) {
        const TsWord *word = &node->scan.words[i];
        if (batcher->is_contested[node->names[i]])
            add_claim(profile->claims, word->hash, word->uses & TS_WORD_LEFT ? node->path_hash : 0);
    }
}

TsBatcher *ts_batcher_new(TsProject *project)
{
    TsArena *arena = project->arena;
    size_t name_count = project->names->len;
    TsBatcher *batcher = TS_NEW(arena, TsBatcher, 1);
    *batcher = (TsBatcher){.project = project,
                           .profiles = TS_NEW(arena, Profile, project->nodes.count),
                           .definers = TS_NEW(arena, TsList, name_count),
                           .is_contested = TS_NEW(arena, bool, name_count),
                           .namespaces = TS_NEW(arena, uint64_t, name_count),
                           .bits = TS_NEW(arena, uint64_t, name_count),
                           .in_closure = TS_NEW(arena, bool, project->nodes.count),
                           .header_uses = TS_NEW(arena, uint32_t, name_count)};
    unsigned namespace_count = 0;
    TS_EACH(TsNode, node, project->nodes) {
        batcher->profiles[node->number].claims = g_array_new(FALSE, FALSE, sizeof(Claim));
        collect_facts(batcher, node, &namespace_count);
    }
    TS_EACH(TsNode, node, project->nodes) {
        if (node->is_header)
            find_contested_macros(batcher, node);
        else
            profile_source(batcher, node);
    }
    TS_EACH(TsNode, node, project->nodes)
        profile_declarations(batcher, node);
    return batcher;
}

const uint8_t *ts_batcher_fences(TsBatcher *batcher, const TsNode *root)
{
    return batcher->profiles[root->number].fences;
}

static uint64_t find_shunned(const TsBatcher *batcher, const TsNode *root)
{
    uint64_t shuns = 0;
    uint64_t entered = 0;
    for (size_t i = 0; i < root->scan.word_count; i++) {
        uint32_t uses = root->scan.words[i].uses;
        if (uses & TS_WORD_BARE)
            shuns |= batcher->namespaces[root->names[i]];
        if (uses & (TS_WORD_OPENED | TS_WORD_NOMINATED))
            entered |= batcher->bits[ts_plain_name(root, i)];
    }
    return shuns & ~entered;
}

/* The claims of a root's files on one subject add up to the root's stance. */
static Candidate describe(const TsBatcher *batcher, TsRoot *root)
{
    const TsNode *node = root->node;
    Candidate candidate = {root, g_array_new(FALSE, FALSE, sizeof(Claim)), 0, 0};
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(Claim));
    add_claim(
        parts, 0,
        ts_mix(node->command ? node->command->hash : 0,
               ts_project_is_cpp(batcher->project, node) ? 1 + root->uses_system_library : 0));
    TS_EACH(TsNode, file, node->closure) {
        const Profile *profile = &batcher->profiles[file->number];
        g_array_append_vals(parts, profile->claims->data, profile->claims->len);
        candidate.leaks |= profile->leaks;
    }
    for (size_t i = 0; i < node->scan.include_count; i++) {
        const TsNode *header = node->included[i];
        if (header && !header->scan.is_guarded && header->scan.declaration_count)
            add_claim(parts, header->path_hash, node->path_hash);
    }
    g_auto(TsTable) places = {0};
    for (guint i = 0; i < parts->len; i++) {
        Claim part = g_array_index(parts, Claim, i);
        uint32_t *place = ts_table_at(&places, part.subject);
        if (*place == TS_INDEX_NONE) {
            *place = candidate.claims->len;
            add_claim(candidate.claims, part.subject, 0);
        }
        g_array_index(candidate.claims, Claim, *place).stance += part.stance;
    }
    candidate.shuns = find_shunned(batcher, node) & ~candidate.leaks;
    return candidate;
}

static bool try_to_join(TsArena *arena, Group *group, const Candidate *candidate)
{
    if (group->leaks & candidate->shuns)
        return false;
    const Claim *claims = (const Claim *)candidate->claims->data;
    for (guint i = 0; i < candidate->claims->len; i++) {
        uint32_t stance = ts_table_get(&group->claims, claims[i].subject);
        if (stance != TS_INDEX_NONE && stance != claims[i].stance)
            return false;
    }
    for (guint i = 0; i < candidate->claims->len; i++)
        *ts_table_at(&group->claims, claims[i].subject) = claims[i].stance;
    group->leaks |= candidate->leaks;
    ts_list_add(arena, &group->roots, candidate->root);
    return true;
}

static int compare_candidates(const void *first, const void *second)
{
    const Candidate *a = first;
    const Candidate *b = second;
    int leaks = __builtin_popcountll(a->leaks) - __builtin_popcountll(b->leaks);
    return leaks ? leaks : (int)a->root->node->number - (int)b->root->node->number;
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

static int compare_roots(const void *first, const void *second)
{
    return (int)(*(TsRoot *const *)first)->node->number -
           (int)(*(TsRoot *const *)second)->node->number;
}

/* Neighbours in the tree share headers, so they stay together. Their order is kept. */
static void divide(TsProject *project, TsList roots, size_t share_bytes, TsList *units)
{
    TsArena *arena = project->arena;
    TsUnit *whole = ts_unit_new(arena, roots.items, roots.count);
    size_t count = MAX((whole->weight_bytes + share_bytes * 3 / 4) / share_bytes, 1);
    qsort(whole->roots.items, roots.count, sizeof(void *), compare_roots);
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

TsList ts_batcher_plan(TsBatcher *batcher, TsList roots, unsigned jobs)
{
    TsArena *arena = batcher->project->arena;
    TsList units = {0};
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    size_t total_bytes = 0;
    TS_EACH(TsRoot, root, roots) {
        total_bytes += weigh(root);
        if (root->strikes >= TS_STRIKES_ALONE) {
            ts_list_add(arena, &units, ts_unit_new(arena, (void *[]){root}, 1));
        } else {
            Candidate candidate = describe(batcher, root);
            g_array_append_val(candidates, candidate);
        }
    }
    g_array_sort(candidates, compare_candidates);

    TsList groups = {0};
    for (guint i = 0; i < candidates->len; i++) {
        Candidate *candidate = &g_array_index(candidates, Candidate, i);
        for (size_t group = 0;; group++) {
            if (group == groups.count)
                ts_list_add(arena, &groups, TS_NEW(arena, Group, 1));
            if (try_to_join(arena, groups.items[group], candidate))
                break;
        }
        g_array_unref(candidate->claims);
    }
    size_t share_bytes = CLAMP(total_bytes / jobs, LEAST_UNIT_BYTES, MOST_UNIT_BYTES);
    TS_EACH(Group, group, groups) {
        divide(batcher->project, group->roots, share_bytes, &units);
        ts_table_clear(&group->claims);
    }
    if (units.count)
        qsort(units.items, units.count, sizeof(void *), compare_units);
    return units;
}
