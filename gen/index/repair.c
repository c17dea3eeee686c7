#include "index/repair.h"

typedef struct {
    TsProject *project;
    uint32_t *broken_uses; // for each name, its uses in files that may lack a header
    bool *is_sound;        // for each name, whether a file that lacks nothing uses it
    TsTable affixes;       // the words beside a ##
    TsTable outer;         // for a namespace, the one around it
    TsTable members;       // a namespace's own name, mixed with that of what it declares
    TsTable announced;     // the same, for the classes that it only announces, as `class a;` does
} Evidence;

enum {
    SHORTEST_AFFIX = 3,
    LONGEST_AFFIX = 100,
    LEAST_VALUE = 1000,
    VALUE_RANGE = 1000000,
    IN_CODE = TS_WORD_SCOPE | TS_WORD_TYPE | TS_WORD_ONLY_TYPE | TS_WORD_CALLED | TS_WORD_VALUE |
              TS_WORD_NOMINATED
};

static void collect_uses(Evidence *evidence)
{
    const TsProject *project = evidence->project;
    g_autofree bool *is_sound = g_new0(bool, project->nodes.count);
    TS_EACH(TsNode, root, project->nodes) {
        bool lacks_nothing = root->host == root;
        for (size_t i = 0; lacks_nothing && i < root->closure.count; i++)
            lacks_nothing = !((TsNode *)root->closure.items[i])->misses_header;
        if (lacks_nothing)
            ts_closure_mark(root, is_sound, true);
    }
    TS_EACH(TsNode, node, project->nodes) {
        const TsScanWord *words = node->scan.words;
        for (size_t i = 0; i < node->scan.word_count; i++) {
            if ((words[i].uses & TS_WORD_PASTED) && ts_is_input(project, node))
                ts_table_add(&evidence->affixes, words[i].hash);
            if (is_sound[node->number])
                evidence->is_sound[node->names[i]] |= (words[i].uses & IN_CODE) != 0;
            else if (ts_is_input(project, node))
                evidence->broken_uses[node->names[i]] |= words[i].uses;
        }
    }
}

/* The members of `a::b` may be those of `a` too, if `b` is inline or nominated there. */
static void collect_members(Evidence *evidence, bool of_inner)
{
    TS_EACH(TsNode, node, evidence->project->nodes) {
        for (size_t i = 0; i < node->scan.declaration_count; i++) {
            TsScanDeclaration declaration = node->scan.declarations[i];
            uint32_t name = ts_plain_name(node, declaration.word);
            uint32_t scope = declaration.scope == TS_INDEX_NONE
                                 ? TS_INDEX_NONE
                                 : ts_plain_name(node, declaration.scope);
            if (of_inner)
                scope = ts_table_get(&evidence->outer, scope);
            else if (node->scan.words[declaration.word].uses & TS_WORD_OPENED)
                *ts_table_at(&evidence->outer, name) = scope;
            bool announces = !of_inner && scope != TS_INDEX_NONE && declaration.type_name &&
                             !declaration.signature && !declaration.type_text;
            if (!of_inner || scope != TS_INDEX_NONE)
                ts_table_add(announces ? &evidence->announced : &evidence->members,
                             ts_mix(scope, name));
        }
    }
}

/* Whether a macro may declare the name by pasting, so that no token shows it. */
static bool may_be_pasted(const Evidence *evidence, const TsScanWord *word)
{
    for (uint32_t length = SHORTEST_AFFIX; length < MIN(word->length, LONGEST_AFFIX); length++)
        if (ts_table_has(&evidence->affixes, ts_digest(word->text, length)) ||
            ts_table_has(&evidence->affixes, ts_digest(word->text + word->length - length, length)))
            return true;
    return false;
}

static TsStandIn shape_of(const TsScanWord *word, uint32_t uses)
{
    bool is_type = uses & (TS_WORD_TYPE | TS_WORD_ONLY_TYPE);
    if ((uses & TS_WORD_NOMINATED) ||
        ((uses & TS_WORD_SCOPE) && !is_type && g_ascii_islower(word->text[0])))
        return TS_STAND_IN_NAMESPACE;
    if (is_type || (uses & TS_WORD_SCOPE))
        return uses & TS_WORD_TEMPLATE ? TS_STAND_IN_TEMPLATE : TS_STAND_IN_TYPE;
    if (uses & TS_WORD_CALLED)
        return TS_STAND_IN_FUNCTION;
    return uses & TS_WORD_VALUE ? TS_STAND_IN_VALUE : TS_STAND_IN_NONE;
}

/* A build may define these on its command line, so they are judged even if no header is missing. */
static TsStandIn choose_macro(uint32_t uses)
{
    if (uses & (TS_WORD_NAMED | TS_WORD_TESTED | TS_WORD_ONLY_TYPE | TS_WORD_SCOPE))
        return TS_STAND_IN_NONE;
    if (uses & TS_WORD_CLASS_KEY)
        return TS_STAND_IN_CLASS_KEY;
    if (uses & TS_WORD_HEADING)
        return TS_STAND_IN_HEADING;
    if (uses & TS_WORD_ORNAMENT_CALL)
        return TS_STAND_IN_ORNAMENT_CALL;
    return uses & TS_WORD_ORNAMENT ? TS_STAND_IN_ORNAMENT : TS_STAND_IN_NONE;
}

static TsStandIn choose_unqualified(const Evidence *evidence, uint32_t number)
{
    const TsScanWord *word = &ts_name_at(evidence->project, number)->word;
    uint32_t uses = evidence->broken_uses[number];
    if ((word->uses & (TS_WORD_DEFINED | TS_WORD_DECLARED)) ||
        ts_table_has(&evidence->project->system_words, word->hash))
        return TS_STAND_IN_NONE;
    if (word->uses & TS_WORD_OPENED)
        return ts_table_has(&evidence->members, ts_mix(TS_INDEX_NONE, number))
                   ? TS_STAND_IN_NAMESPACE
                   : TS_STAND_IN_NONE;
    TsStandIn macro = choose_macro(word->uses);
    if (macro || word->text[0] == '_')
        return macro;
    TsStandIn shape = shape_of(word, uses);
    if (shape == TS_STAND_IN_NAMESPACE)
        return shape;
    if (evidence->is_sound[number] || (word->uses & TS_WORD_NAMED) || !(uses & TS_WORD_BARE))
        return TS_STAND_IN_NONE;
    // Clang copes with unknown functions, and a lower-case value is likely declared after all.
    bool is_worthwhile = shape == TS_STAND_IN_VALUE
                             ? g_ascii_isupper(word->text[0]) || g_ascii_isupper(word->text[1])
                             : shape != TS_STAND_IN_FUNCTION;
    return is_worthwhile && shape && !may_be_pasted(evidence, word) ? shape : TS_STAND_IN_NONE;
}

static TsStandIn choose_qualified(const Evidence *evidence, uint32_t number)
{
    TsName *name = ts_name_at(evidence->project, number);
    const TsScanWord *word = &name->word;
    const TsName *scope = ts_name_at(evidence->project, word->qualifier);
    TsStandIn shape = shape_of(word, evidence->broken_uses[number]);
    if (scope->stand_in == TS_STAND_IN_TYPE && word->plain != scope->word.plain)
        return shape == TS_STAND_IN_NAMESPACE ? TS_STAND_IN_TYPE : shape;
    uint64_t member = ts_mix(scope->word.plain, word->plain);
    if (scope->stand_in != TS_STAND_IN_NAMESPACE || ts_table_has(&evidence->members, member))
        return TS_STAND_IN_NONE;
    bool is_opened = scope->word.uses & TS_WORD_OPENED;
    if (is_opened && may_be_pasted(evidence, word))
        return TS_STAND_IN_NONE;
    if (!ts_table_has(&evidence->announced, member))
        return is_opened && evidence->is_sound[number] ? TS_STAND_IN_NONE : shape;
    name->is_announced = shape == TS_STAND_IN_TYPE && scope->word.qualifier == TS_INDEX_NONE;
    ts_name_at(evidence->project, word->plain)->is_announced |= name->is_announced;
    return name->is_announced ? shape : TS_STAND_IN_NONE;
}

/* A type comes with all the members that any file uses, since an alias may lead to them. */
static bool is_member_of_type(const TsProject *project, const TsName *name)
{
    return name->word.qualifier != TS_INDEX_NONE &&
           ts_name_at(project, name->word.qualifier)->stand_in == TS_STAND_IN_TYPE;
}

static void hash_stand_ins(TsProject *project)
{
    g_autofree uint64_t *hashes = g_new0(uint64_t, project->names->len);
    for (uint32_t i = project->names->len; i-- > 0;) {
        const TsName *name = ts_name_at(project, i);
        hashes[i] +=
            name->stand_in ? ts_mix(name->word.hash + name->is_announced, name->stand_in) : 0;
        if (is_member_of_type(project, name))
            hashes[name->word.qualifier] += hashes[i];
    }
    TS_EACH(TsNode, node, project->nodes)
        for (size_t i = 0; i < node->scan.word_count; i++)
            node->hash += hashes[node->names[i]];
}

void ts_repair_choose(TsProject *project)
{
    Evidence evidence = {.project = project,
                         .broken_uses = TS_NEW(project->arena, uint32_t, project->names->len),
                         .is_sound = TS_NEW(project->arena, bool, project->names->len)};
    collect_uses(&evidence);
    collect_members(&evidence, false);
    collect_members(&evidence, true);
    for (uint32_t i = 0; i < project->names->len; i++) {
        TsName *name = ts_name_at(project, i);
        name->stand_in = name->word.qualifier == TS_INDEX_NONE ? choose_unqualified(&evidence, i)
                                                               : choose_qualified(&evidence, i);
    }
    // After `using namespace a`, a plain `b` is taken for `a::b`.
    for (uint32_t i = 0; i < project->names->len; i++) {
        const TsName *name = ts_name_at(project, i);
        if (name->stand_in && name->word.plain != i &&
            (ts_name_at(project, name->word.qualifier)->word.uses & TS_WORD_NOMINATED))
            ts_name_at(project, name->word.plain)->stand_in = TS_STAND_IN_NONE;
    }
    hash_stand_ins(project);
}

static const char *const parts[] = {
    [TS_STAND_IN_NAMESPACE] = "namespace", [TS_STAND_IN_TYPE] = "type",
    [TS_STAND_IN_TEMPLATE] = "template",   [TS_STAND_IN_FUNCTION] = "function",
    [TS_STAND_IN_VALUE] = "value",         [TS_STAND_IN_ORNAMENT] = "ornament",
    [TS_STAND_IN_HEADING] = "heading",     [TS_STAND_IN_ORNAMENT_CALL] = "ornament_call",
    [TS_STAND_IN_CLASS_KEY] = "class_key",
};

void ts_repair_describe(const TsProject *project, TsList files, const TsTable *withdrawn,
                        TsObject *data)
{
    TsItems macros = ts_set_list(data, "macros");
    TsItems globals = ts_set_list(data, "members");
    g_autofree TsItems *members = g_new0(TsItems, project->names->len);
    g_autofree bool *is_used = g_new0(bool, project->names->len);
    TS_EACH(TsNode, file, files)
        for (size_t i = 0; i < file->scan.word_count; i++)
            is_used[file->names[i]] = true;
    for (uint32_t i = 0; i < project->names->len; i++) {
        const TsName *name = ts_name_at(project, i);
        if (!name->stand_in || !(is_used[i] || is_member_of_type(project, name)) ||
            ts_table_has(withdrawn, name->word.plain))
            continue;
        TsItems scope = name->word.qualifier != TS_INDEX_NONE    ? members[name->word.qualifier]
                        : name->stand_in >= TS_STAND_IN_ORNAMENT ? macros
                                                                 : globals;
        if (!scope.value)
            continue;
        TsObject *item = ts_add_item(scope);
        ts_set_span(item, "name", name->word.text, name->word.length);
        ts_set_number(item, "number", LEAST_VALUE + (int64_t)(name->word.hash % VALUE_RANGE));
        ts_set_text(item, "shape", name->is_announced ? "announced" : parts[name->stand_in]);
        members[i] = ts_set_list(item, "members");
    }
}
