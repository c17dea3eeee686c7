#include "index/clashes.h"

enum {
    NAMESPACE_BITS = 64,
};

/* A header's mention of a name. */
typedef struct {
    const TsNode *header;
    const TsScanWord *word;
} Mention;

typedef struct {
    TsList definers; // the Mentions that leave it defined as a macro
    TsList mentions; // all of them, if it is watched
    uint32_t macro_text;
    bool is_watched;
    bool is_own_macro; // of a source file
    TsList parties;    // the headers that declare it in ways that one unit cannot hold
    bool is_judged;
    bool can_rename;
    bool has_one_text;   // all definers agree, and none tests it
    uint64_t namespaces; // the bits of the leaked namespaces that declare it
    uint64_t bit;        // its own, if it is such a namespace
} NameFacts;

typedef struct {
    bool is_known;
    bool is_contested; // it mentions a source file's macro, or a name in dispute
    TsList loose;      // its words that headers which it does not include define as macros
    TsList influences; // the Mentions by which they do, where it feels them
    uint64_t leaks;
} FileFacts;

/* How far the compiler would be with a file, on its way through the root in hand. */
typedef struct {
    bool is_reached;
    bool is_entered;
    uint32_t offset;      // up to which it has been read
    uint32_t root_offset; // up to which the root had been, when it was entered
} Progress;

struct TsClashes {
    TsProject *project;
    NameFacts *names;
    FileFacts *files;
    TsTable signatures; // in how many other files each definition stands
    TsTable type_texts; // for each type's name, the last meaning met
    TsTable disputed_types;
    // For the root in hand:
    Progress *progress;
    bool *is_included;
    TsTable claim_places;
    TsTerms terms;
};

static Mention *new_mention(TsArena *arena, const TsNode *header, size_t word)
{
    Mention *mention = TS_NEW(arena, Mention, 1);
    *mention = (Mention){header, &header->scan.words[word]};
    return mention;
}

static void collect_definitions(TsClashes *clashes, const TsNode *node, unsigned *namespace_count)
{
    TsArena *arena = clashes->project->arena;
    for (size_t i = 0; i < node->scan.word_count; i++) {
        uint32_t uses = node->scan.words[i].uses;
        if (!(uses & (TS_WORD_DECLARED | TS_WORD_DEFINED | TS_WORD_LEAKED)))
            continue;
        NameFacts *name = &clashes->names[ts_plain_name(node, i)];
        name->is_watched |= !node->is_header;
        name->is_own_macro |= !node->is_header && (uses & TS_WORD_DEFINED);
        if (node->is_header && (uses & TS_WORD_LEFT)) {
            uint32_t text = node->scan.words[i].macro_text;
            name->has_one_text =
                !(uses & TS_WORD_TESTED) &&
                (!name->definers.count || (name->has_one_text && name->macro_text == text));
            name->macro_text = text;
            ts_list_add(arena, &name->definers, new_mention(arena, node, i));
        }
        if (uses & TS_WORD_LEAKED) {
            name->bit =
                name->bit ? name->bit : (uint64_t)1 << ((*namespace_count)++ % NAMESPACE_BITS);
            clashes->files[node->number].leaks |= name->bit;
        }
    }
    g_auto(TsTable) own_signatures = {0};
    for (size_t i = 0; i < node->scan.declaration_count; i++) {
        TsScanDeclaration declaration = node->scan.declarations[i];
        // The first file takes the count from TS_INDEX_NONE to zero.
        if (declaration.signature && ts_table_add(&own_signatures, declaration.signature))
            ++*ts_table_at(&clashes->signatures, declaration.signature);
        if (!declaration.type_name)
            continue;
        uint32_t *text = ts_table_at(&clashes->type_texts, declaration.type_name);
        if (*text != TS_INDEX_NONE && *text != declaration.type_text)
            ts_table_add(&clashes->disputed_types, declaration.type_name);
        *text = declaration.type_text;
    }
}

static bool is_repeated(const TsClashes *clashes, TsScanDeclaration declaration)
{
    return declaration.signature && ts_table_get(&clashes->signatures, declaration.signature) > 0;
}

static bool is_disputed(const TsClashes *clashes, TsScanDeclaration declaration)
{
    return ts_table_has(&clashes->disputed_types, declaration.type_name);
}

static void watch_disputes(TsClashes *clashes, const TsNode *node)
{
    for (size_t i = 0; node->is_header && i < node->scan.declaration_count; i++) {
        TsScanDeclaration declaration = node->scan.declarations[i];
        NameFacts *name = &clashes->names[node->names[declaration.word]];
        if (is_repeated(clashes, declaration) || is_disputed(clashes, declaration)) {
            name->is_watched = true;
            ts_list_add(clashes->project->arena, &name->parties, node);
        }
    }
}

static bool is_defined_before(const TsScanWord *word, uint32_t offset)
{
    return (word->uses & TS_WORD_DEFINED) && word->macro_offset < offset;
}

/* Whether the includer may give the header another meaning each time. */
static bool varies(const TsNode *includer, size_t include)
{
    const TsNode *header = includer->included[include];
    bool does_vary = includer->scan.includes[include].is_nested;
    for (size_t i = 0; i < include; i++)
        does_vary |= includer->included[i] == header;
    for (size_t i = 0; i < includer->scan.word_count; i++)
        for (size_t w = 0;
             is_defined_before(&includer->scan.words[i], includer->scan.includes[include].offset) &&
             w < header->scan.word_count;
             w++)
            does_vary |= header->names[w] == includer->names[i];
    return does_vary;
}

static void find_forgotten_guards(TsProject *project)
{
    TS_EACH(TsNode, node, project->nodes)
        node->is_read_once = !node->scan.is_guarded && node->scan.declaration_count;
    TS_EACH(TsNode, node, project->nodes)
        for (size_t i = 0; i < node->scan.include_count; i++)
            if (node->included[i] && node->included[i]->is_read_once && varies(node, i))
                node->included[i]->is_read_once = false;
}

static void collect_mentions(TsClashes *clashes, const TsNode *node)
{
    TsArena *arena = clashes->project->arena;
    for (size_t i = 0; node->is_header && i < node->scan.word_count; i++) {
        NameFacts *name = &clashes->names[node->names[i]];
        if (name->is_watched)
            ts_list_add(arena, &name->mentions, new_mention(arena, node, i));
        clashes->files[node->number].is_contested |= name->is_own_macro || name->parties.count;
    }
    for (size_t i = 0; i < node->scan.declaration_count; i++) {
        TsScanDeclaration declaration = node->scan.declarations[i];
        if (declaration.scope != TS_INDEX_NONE)
            clashes->names[node->names[declaration.word]].namespaces |=
                clashes->names[ts_plain_name(node, declaration.scope)].bit;
    }
}

TsClashes *ts_clashes_find(TsProject *project)
{
    TsArena *arena = project->arena;
    TsClashes *clashes = TS_NEW(arena, TsClashes, 1);
    *clashes = (TsClashes){.project = project,
                           .names = TS_NEW(arena, NameFacts, project->names->len),
                           .files = TS_NEW(arena, FileFacts, project->nodes.count),
                           .progress = TS_NEW(arena, Progress, project->nodes.count),
                           .is_included = TS_NEW(arena, bool, project->nodes.count)};
    unsigned namespace_count = 0;
    TS_EACH(TsNode, node, project->nodes)
        collect_definitions(clashes, node, &namespace_count);
    TS_EACH(TsNode, node, project->nodes)
        watch_disputes(clashes, node);
    TS_EACH(TsNode, node, project->nodes)
        collect_mentions(clashes, node);
    find_forgotten_guards(project);
    return clashes;
}

/* A mention in a macro's body takes effect only where that macro is used. */
static bool is_felt(const TsScanWord *macro, const TsScanWord *mention)
{
    uint32_t in_code = macro->uses & TS_WORD_OBJECT_MACRO
                           ? TS_WORD_BARE | TS_WORD_QUALIFIED | TS_WORD_MEMBER
                           : TS_WORD_CALLED;
    return mention->uses & (in_code | TS_WORD_TESTED);
}

static bool includes_any(const TsClashes *clashes, TsList mentions)
{
    TS_EACH(Mention, mention, mentions)
        if (clashes->is_included[mention->header->number])
            return true;
    return false;
}

static const FileFacts *facts_of(TsClashes *clashes, const TsNode *node)
{
    TsArena *arena = clashes->project->arena;
    FileFacts *facts = &clashes->files[node->number];
    if (facts->is_known)
        return facts;
    facts->is_known = true;
    ts_closure_mark(node, clashes->is_included, true);
    for (size_t i = 0; i < node->scan.word_count; i++) {
        const TsScanWord *word = &node->scan.words[i];
        const NameFacts *name = &clashes->names[node->names[i]];
        bool is_loose = (name->definers.count > 1 && !name->has_one_text) ||
                        (name->definers.count && (word->uses & TS_WORD_DEFINED) &&
                         !(word->uses & TS_WORD_LEFT));
        // Where all definitions agree, one that it includes leaves the others nothing to change.
        bool is_settled = name->has_one_text && includes_any(clashes, name->definers);
        TS_EACH(Mention, definer, name->definers) {
            if (clashes->is_included[definer->header->number])
                continue;
            is_loose = true;
            if (is_felt(definer->word, word) && node->is_header &&
                ts_is_input(clashes->project, node) && !is_settled)
                ts_list_add(arena, &facts->influences, definer);
        }
        if (is_loose)
            ts_list_add(arena, &facts->loose, word);
    }
    ts_closure_mark(node, clashes->is_included, false);
    return facts;
}

static void claim(TsClashes *clashes, uint64_t subject, uint64_t stance)
{
    GArray *claims = clashes->terms.claims;
    uint32_t *place = ts_table_at(&clashes->claim_places, subject);
    if (*place == TS_INDEX_NONE) {
        *place = claims->len;
        g_array_append_vals(claims, &(TsClaim){subject, 0}, 1);
    }
    g_array_index(claims, TsClaim, *place).stance += (uint32_t)stance;
}

static void fence(TsClashes *clashes, TsTable *fenced, uint32_t name, TsFenceKind kind,
                  uint64_t variant)
{
    GArray *fences = clashes->terms.fences;
    uint32_t *place = ts_table_at(fenced, name);
    if (*place == TS_INDEX_NONE) {
        *place = fences->len;
        g_array_append_vals(fences, &(TsFence){name, kind, 0}, 1);
    }
    g_array_index(fences, TsFence, *place).variant += (uint32_t)variant;
}

static void enter(TsClashes *clashes, const TsNode *root, const TsNode *header)
{
    Progress *progress = clashes->progress;
    progress[header->number].is_entered = true;
    progress[header->number].root_offset = progress[root->number].offset;
    const FileFacts *facts = facts_of(clashes, header);
    if (facts->is_contested || facts->influences.count || !header->scan.is_guarded)
        claim(clashes, header->path_hash, 0);
    TS_EACH(Mention, definer, facts->influences)
        if (is_defined_before(definer->word, progress[definer->header->number].offset))
            claim(clashes, header->path_hash, definer->word->macro_text);
}

/* Follows the includes in the compiler's order, to claim which macros each header is read after. */
static void read_in_order(TsClashes *clashes, const TsNode *root)
{
    typedef struct {
        const TsNode *node;
        size_t next;
    } Frame;
    g_autofree Frame *stack = g_new(Frame, root->closure.count);
    stack[0] = (Frame){root, 0};
    enter(clashes, root, root);
    for (size_t depth = 1; depth > 0;) {
        const TsNode *node = stack[depth - 1].node;
        size_t next = stack[depth - 1].next++;
        bool is_over = next == node->scan.include_count;
        clashes->progress[node->number].offset =
            is_over ? UINT32_MAX : node->scan.includes[next].offset;
        depth -= is_over;
        const TsNode *header = is_over ? NULL : node->included[next];
        if (header && !clashes->progress[header->number].is_entered) {
            enter(clashes, root, header);
            stack[depth++] = (Frame){header, 0};
        }
    }
}

static bool is_any_reached(const TsClashes *clashes, TsList mentions)
{
    TS_EACH(Mention, mention, mentions)
        if (clashes->progress[mention->header->number].is_reached)
            return true;
    return false;
}

/* Definitions behind an #if seldom meet, and the links betray it when they do. */
static void weigh_loose_macros(TsClashes *clashes, const TsNode *file, TsTable *fenced)
{
    TS_EACH(TsScanWord, word, facts_of(clashes, file)->loose) {
        uint32_t number = file->names[word - file->scan.words];
        const NameFacts *name = &clashes->names[number];
        if (!is_any_reached(clashes, name->definers)) {
            if (!ts_table_has(&clashes->project->system_words, word->hash))
                fence(clashes, fenced, number, TS_FENCE_HIDE, 0);
        } else if (file->is_header && (word->uses & TS_WORD_CERTAIN) &&
                   !(name->has_one_text && (word->uses & TS_WORD_LEFT)))
            claim(clashes, word->hash, file->path_hash);
    }
}

static void weigh_own_macro(TsClashes *clashes, const TsNode *source, const TsScanWord *word,
                            const NameFacts *name)
{
    // The likes of _GNU_SOURCE configure the system's headers.
    if (word->text[0] == '_' && source->scan.include_count &&
        is_defined_before(word, source->scan.includes[0].offset))
        claim(clashes, 0, word->hash);
    TS_EACH(Mention, mention, name->mentions) {
        Progress progress = clashes->progress[mention->header->number];
        uint32_t uses = mention->word->uses;
        if (!progress.is_reached)
            continue;
        if (is_defined_before(word, progress.root_offset) &&
            (is_felt(word, mention->word) || (uses & TS_WORD_DEFINED)))
            claim(clashes, mention->header->path_hash, word->macro_text);
        else if ((uses & TS_WORD_LEFT) && (word->uses & TS_WORD_CERTAIN))
            claim(clashes, mention->header->path_hash, source->path_hash);
    }
}

static bool has_definitions(const TsNode *node)
{
    for (size_t i = 0; i < node->scan.declaration_count; i++)
        if (node->scan.declarations[i].signature)
            return true;
    return false;
}

/* A member of the same name may be the system's, and that keeps its name, as a stand-in does. */
static bool may_rename(const TsClashes *clashes, uint32_t name, uint32_t uses)
{
    return !(uses & (TS_WORD_MEMBER | TS_WORD_OPENED | TS_WORD_TESTED)) &&
           !ts_name_at(clashes->project, name)->is_announced;
}

static void weigh_own_words(TsClashes *clashes, const TsNode *source, TsTable *fenced)
{
    for (size_t i = 0; i < source->scan.word_count; i++) {
        const TsScanWord *word = &source->scan.words[i];
        const NameFacts *name = &clashes->names[source->names[i]];
        if (word->uses & TS_WORD_DEFINED) {
            weigh_own_macro(clashes, source, word, name);
            if (!is_any_reached(clashes, name->definers))
                fence(clashes, fenced, source->names[i], TS_FENCE_RESTORE, 0);
        } else if ((word->uses & TS_WORD_DECLARED) &&
                   may_rename(clashes, source->names[i], word->uses) &&
                   ts_name_at(clashes->project, source->names[i])->file_count > 1 &&
                   !is_any_reached(clashes, name->mentions)) {
            fence(clashes, fenced, source->names[i], TS_FENCE_RENAME, source->path_hash);
        }
    }
    for (size_t i = 0; i < source->scan.include_count; i++) {
        const TsNode *header = source->included[i];
        if (header && !header->scan.is_guarded && !header->is_read_once && has_definitions(header))
            claim(clashes, header->path_hash, source->path_hash);
    }
}

static bool includes_a_party(const NameFacts *name, const TsNode *header)
{
    TS_EACH(TsNode, file, header->closure)
        TS_EACH(TsNode, party, name->parties)
            if (file == party)
                return true;
    return false;
}

/* Renaming settles a dispute, unless it drags in a header that both sides share. */
static bool can_rename(TsClashes *clashes, uint32_t number)
{
    NameFacts *name = &clashes->names[number];
    if (!name->is_judged) {
        name->is_judged = true;
        uint32_t uses = ts_name_at(clashes->project, number)->word.uses;
        name->can_rename =
            name->parties.count && !(uses & TS_WORD_DEFINED) && may_rename(clashes, number, uses);
        TS_EACH(Mention, mention, name->mentions)
            name->can_rename = name->can_rename && includes_a_party(name, mention->header);
    }
    return name->can_rename;
}

static void take_side(TsClashes *clashes, TsTable *fenced, uint32_t name, uint64_t subject,
                      uint64_t stance)
{
    if (!can_rename(clashes, name)) {
        claim(clashes, subject, stance);
        return;
    }
    fence(clashes, fenced, name, TS_FENCE_RENAME, stance);
    TS_EACH(Mention, mention, clashes->names[name].mentions)
        if (clashes->progress[mention->header->number].is_reached)
            claim(clashes, mention->header->path_hash, stance);
}

static void weigh_definitions(TsClashes *clashes, const TsNode *file, TsTable *fenced,
                              TsTable *meanings)
{
    for (size_t i = 0; i < file->scan.declaration_count; i++) {
        TsScanDeclaration declaration = file->scan.declarations[i];
        uint32_t name = file->names[declaration.word];
        if (clashes->names[name].definers.count || (!file->is_header && ts_table_has(fenced, name)))
            continue;
        if (is_repeated(clashes, declaration))
            take_side(clashes, fenced, name, declaration.signature, file->path_hash);
        // Each meaning counts once, however many files repeat it.
        if (is_disputed(clashes, declaration) &&
            ts_table_add(meanings, declaration.type_name + declaration.type_text))
            take_side(clashes, fenced, name, declaration.type_name, declaration.type_text + 1);
    }
}

static uint64_t bits_of(const TsClashes *clashes, const TsNode *root, uint32_t use)
{
    uint64_t bits = 0;
    for (size_t i = 0; i < root->scan.word_count; i++)
        bits |= root->scan.words[i].uses & use ? clashes->names[ts_plain_name(root, i)].bit : 0;
    return bits;
}

/* A name is safe if the root declares it in a class or function, or is inside its namespace. */
static uint64_t find_shunned(const TsClashes *clashes, const TsNode *root)
{
    uint64_t opened = bits_of(clashes, root, TS_WORD_OPENED);
    uint64_t shuns = 0;
    for (size_t i = 0; i < root->scan.word_count; i++) {
        uint32_t uses = root->scan.words[i].uses;
        uint64_t namespaces = clashes->names[root->names[i]].namespaces;
        if ((uses & TS_WORD_BARE) && (uses & (TS_WORD_NAMED | TS_WORD_DECLARED)) != TS_WORD_NAMED &&
            !(namespaces & opened))
            shuns |= namespaces;
    }
    return shuns & ~bits_of(clashes, root, TS_WORD_NOMINATED);
}

TsTerms ts_clashes_terms(TsClashes *clashes, const TsNode *root)
{
    clashes->terms = (TsTerms){.fences = g_array_new(FALSE, FALSE, sizeof(TsFence)),
                               .claims = g_array_new(FALSE, FALSE, sizeof(TsClaim))};
    TS_EACH(TsNode, file, root->closure)
        clashes->progress[file->number].is_reached = true;
    read_in_order(clashes, root);
    g_auto(TsTable) fenced = {0};
    g_auto(TsTable) meanings = {0};
    TS_EACH(TsNode, file, root->closure)
        weigh_loose_macros(clashes, file, &fenced);
    if (!root->is_header)
        weigh_own_words(clashes, root, &fenced);
    TS_EACH(TsNode, file, root->closure) {
        weigh_definitions(clashes, file, &fenced, &meanings);
        clashes->terms.leaks |= clashes->files[file->number].leaks;
    }
    TS_EACH(TsNode, file, root->closure)
        clashes->progress[file->number] = (Progress){0};
    clashes->terms.shuns = find_shunned(clashes, root) & ~clashes->terms.leaks;
    ts_table_clear(&clashes->claim_places);
    return clashes->terms;
}

void ts_terms_claim(TsTerms *terms, uint64_t subject, uint64_t stance)
{
    for (guint i = 0; i < terms->claims->len; i++) {
        TsClaim *existing = &g_array_index(terms->claims, TsClaim, i);
        if (existing->subject == subject) {
            existing->stance += (uint32_t)stance;
            return;
        }
    }
    g_array_append_vals(terms->claims, &(TsClaim){subject, (uint32_t)stance}, 1);
}
