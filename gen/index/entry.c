#include "index/entry.h"

#include "index/overloads.h"
#include "index/spelling.h"
#include "index/trail.h"

typedef struct {
    TsReading *reading;
    TsSight sight;
    bool depends_on_all;
    GArray *targets;
    GArray *declarations;
    GArray *references;
    GArray *relations;
    GString *strings;
    TsTable target_numbers;
    TsTable places; // of the declarations written
} Writer;

static uint64_t place_of(const Writer *writer, TsDeclared *declared)
{
    uint64_t place = ts_mix(declared->spot.node->path_hash + declared->spot.offset,
                            ts_digest_text(ts_declared_name(writer->reading, declared)));
    // One macro may write a class and its constructors, or several overloads.
    return ts_mix(place + declared->kind, ts_declared_linkage(writer->reading, declared));
}

static uint32_t add_target(Writer *writer, uint64_t identity, TsTarget target)
{
    *ts_table_at(&writer->target_numbers, identity) = writer->targets->len;
    g_array_append_val(writer->targets, target);
    return writer->targets->len - 1;
}

static uint32_t outsider_target(Writer *writer, CXCursor cursor, uint64_t linkage)
{
    TsIndexKind kind;
    g_autoptr(GString) name = g_string_new(NULL);
    if (!ts_cursor_kind(writer->reading->clang, cursor, &kind) ||
        !ts_spell_qualified(writer->reading, cursor, name))
        return TS_INDEX_NONE;
    uint64_t identity = ts_mix(ts_digest_text(name->str), linkage);
    uint32_t number = ts_table_get(&writer->target_numbers, identity);
    if (number != TS_INDEX_NONE)
        return number;
    number =
        add_target(writer, identity, (TsTarget){0, linkage, (uint32_t)writer->strings->len, kind});
    g_string_append_len(writer->strings, name->str, (gssize)name->len + 1);
    return number;
}

static uint32_t target_of(Writer *writer, TsDeclared *declared, bool names_outsiders)
{
    uint32_t number = ts_table_get(&writer->target_numbers, (uintptr_t)declared);
    if (number != TS_INDEX_NONE)
        return number;
    uint64_t linkage = ts_declared_linkage(writer->reading, declared);
    bool is_input = ts_is_input(writer->reading->project, declared->spot.node);
    if (!is_input && names_outsiders)
        return outsider_target(writer, declared->cursor, linkage);
    if (!is_input && !linkage)
        return TS_INDEX_NONE;
    return add_target(
        writer, (uintptr_t)declared,
        (TsTarget){is_input ? place_of(writer, declared) : 0, linkage, 0, declared->kind});
}

static void add_reference(Writer *writer, uint32_t offset, size_t length, uint32_t target,
                          TsIndexRole role)
{
    if (length == 0 || length > UINT16_MAX)
        return;
    // Zeroing the padding keeps the cache's bytes repeatable.
    g_array_set_size(writer->references, writer->references->len + 1);
    TsIndexReference *reference =
        &g_array_index(writer->references, TsIndexReference, writer->references->len - 1);
    reference->offset = offset;
    reference->entity = target;
    reference->length = (uint16_t)length;
    reference->role = (uint8_t)role;
}

static bool is_tag_keyword(const char *text)
{
    return ts_spelt_length(text, "struct") || ts_spelt_length(text, "union") ||
           ts_spelt_length(text, "enum") || ts_spelt_length(text, "class");
}

static bool follows_tag_keyword(const char *text, uint32_t offset)
{
    while (offset > 0 && g_ascii_isspace(text[offset - 1]))
        offset--;
    while (offset > 0 && g_ascii_islower(text[offset - 1]))
        offset--;
    return is_tag_keyword(text + offset);
}

/* `friend class Widget` declares the class if nothing in sight does, so its linkage names it. */
static bool write_unseen_tag(Writer *writer, const TsUse *use)
{
    TsReading *reading = writer->reading;
    TsDeclared tag = {.cursor = use->meaning};
    if (!follows_tag_keyword(writer->sight.node->text, use->offset) ||
        !ts_cursor_kind(reading->clang, tag.cursor, &tag.kind) || tag.kind > TS_INDEX_ENUM)
        return false;
    const TsDeclared *declared = ts_facts_find(reading, writer->sight.facts, tag.cursor);
    if ((declared && ts_sight_anchor(&writer->sight, declared)) ||
        !ts_unit_spot(reading, reading->clang->getCursorLocation(tag.cursor)).node)
        return false;
    uint64_t linkage = ts_declared_linkage(reading, &tag);
    add_reference(
        writer, use->offset,
        ts_spelt_length(writer->sight.node->text + use->offset, ts_declared_name(reading, &tag)),
        add_target(writer, linkage, (TsTarget){0, linkage, 0, tag.kind}), TS_INDEX_USE);
    return true;
}

static void write_use(Writer *writer, const TsUse *use)
{
    TsReading *reading = writer->reading;
    const char *text = writer->sight.node->text + use->offset;
    size_t length = ts_identifier_length(text);
    CXCursor meaning = use->meaning;
    if ((!length && *text != '~') || (!use->candidates && write_unseen_tag(writer, use)))
        return;
    unsigned choices = use->candidates ? ts_overload_choose(&writer->sight, use, &meaning) : 1;
    if (choices != 1) {
        // It means one of these, so nothing may be guessed from the name alone.
        if (choices && ts_spells(reading, meaning, text))
            add_reference(writer, use->offset, length, TS_INDEX_NONE, TS_INDEX_USE);
        return;
    }
    bool names_outsiders = reading->project->options->name_outsiders;
    TsDeclared *declared = ts_sight_resolve(&writer->sight, meaning);
    // A guard finds its own macro only if the header happens to include itself.
    if (declared && declared->kind == TS_INDEX_MACRO && declared->spot.node == writer->sight.node &&
        declared->spot.offset > use->offset)
        return;
    // A project opens `std` to add to it, and does not thereby make it its own.
    if (declared && !(declared->kind == TS_INDEX_NAMESPACE && ts_spelt_length(text, "std"))) {
        // What a macro's body uses is placed at the macro's name, and is not spelt there.
        length = ts_spelt_length(text, ts_declared_name(reading, declared));
        if (length)
            add_reference(writer, use->offset, length, target_of(writer, declared, names_outsiders),
                          use->is_presumed ? TS_INDEX_PRESUME : TS_INDEX_USE);
        return;
    }
    bool is_macro = meaning.kind == CXCursor_MacroDefinition;
    // What `using Base<T>::member` brings in is not known yet.
    if ((!is_macro && !reading->clang->isDeclaration(meaning.kind)) ||
        meaning.kind == CXCursor_UsingDeclaration)
        return;
    TsOrigin origin = is_macro || names_outsiders
                          ? ts_unit_spot(reading, reading->clang->getCursorLocation(meaning)).origin
                          : TS_ORIGIN_PROJECT;
    // A tag file may know what a stand-in stands for.
    if ((is_macro && origin == TS_ORIGIN_OWN) || (names_outsiders && origin == TS_ORIGIN_STAND_INS))
        return;
    if (ts_spells(reading, meaning, text))
        add_reference(writer, use->offset, length,
                      names_outsiders && (origin == TS_ORIGIN_LIBRARY || origin == TS_ORIGIN_SYSTEM)
                          ? outsider_target(writer, meaning, 0)
                          : TS_INDEX_NONE,
                      TS_INDEX_USE);
}

static uint32_t parent_target(Writer *writer, CXCursor cursor)
{
    const TsClang *clang = writer->reading->clang;
    while (clang->isDeclaration((cursor = clang->getCursorSemanticParent(cursor)).kind)) {
        TsDeclared *parent = ts_sight_resolve(&writer->sight, cursor);
        if (parent && !ts_declared_is_nameless(writer->reading, parent))
            return target_of(writer, parent, false);
    }
    return TS_INDEX_NONE;
}

static void write_declaration(Writer *writer, TsDeclared *declared)
{
    TsReading *reading = writer->reading;
    if (ts_declared_is_nameless(reading, declared))
        return;
    uint32_t offset = declared->spot.offset;
    const char *text = writer->sight.node->text + offset;
    const char *name = ts_declared_name(reading, declared);
    size_t length = ts_spelt_length(text, name);
    bool is_unnamed_type = declared->kind <= TS_INDEX_ENUM && is_tag_keyword(text);
    if (!*name && declared->kind > TS_INDEX_ENUM)
        return;
    // `struct a *p` declares `a` only if it happens to be the unit's first mention.
    bool is_tag = declared->kind >= TS_INDEX_CLASS && declared->kind <= TS_INDEX_UNION;
    if (is_tag && !declared->is_definition && length &&
        !strchr(";<", text[length + strspn(text + length, " \t\r\n")])) {
        add_reference(writer, offset, length, target_of(writer, declared, false), TS_INDEX_USE);
        return;
    }
    // A file without a guard may be read many times.
    if (!ts_table_add(&writer->places, place_of(writer, declared)))
        return;
    TsDeclared *anchor = declared->kind == TS_INDEX_TYPEDEF || declared->kind == TS_INDEX_MACRO
                             ? declared
                             : ts_sight_anchor(&writer->sight, declared);
    TsEntryDeclaration declaration = {
        place_of(writer, anchor), offset, target_of(writer, declared, false), TS_INDEX_NONE, 0,
        declared->is_definition};
    unsigned expansion_offset;
    reading->clang->getExpansionLocation(reading->clang->getCursorLocation(declared->cursor), NULL,
                                         NULL, NULL, &expansion_offset);
    if ((!length && !is_unnamed_type) || expansion_offset != offset) {
        declaration.parent = parent_target(writer, declared->cursor);
        declaration.expansion = (uint32_t)writer->strings->len;
        ts_spell_expansion(reading, declared, writer->strings);
    }
    g_array_append_val(writer->declarations, declaration);
    add_reference(writer, offset, length, declaration.target,
                  declared->is_definition ? TS_INDEX_DEFINE : TS_INDEX_DECLARE);
}

static void write_tie(Writer *writer, const TsTie *tie)
{
    TsDeclared *subject = ts_sight_resolve(&writer->sight, tie->subject);
    TsDeclared *object = ts_sight_resolve(&writer->sight, tie->object);
    if (!subject || ts_declared_is_nameless(writer->reading, subject))
        return;
    TsIndexRelation relation = {tie->kind, target_of(writer, subject, false),
                                object ? target_of(writer, object, true)
                                       : outsider_target(writer, tie->object, 0),
                                tie->offset};
    if (relation.subject != TS_INDEX_NONE && relation.object != TS_INDEX_NONE)
        g_array_append_val(writer->relations, relation);
}

/* Of two at one place a declaration wins over a use, and either over what has no page. */
static int compare_references(const void *first, const void *second)
{
    const TsIndexReference *a = first;
    const TsIndexReference *b = second;
    if (a->offset != b->offset)
        return a->offset < b->offset ? -1 : 1;
    if (a->role != b->role)
        return b->role - a->role;
    return (a->entity == TS_INDEX_NONE) - (b->entity == TS_INDEX_NONE);
}

static int compare_declarations(const void *first, const void *second)
{
    uint32_t a = ((const TsEntryDeclaration *)first)->offset;
    uint32_t b = ((const TsEntryDeclaration *)second)->offset;
    return (a > b) - (a < b);
}

static int compare_relations(const void *first, const void *second)
{
    uint32_t a = ((const TsIndexRelation *)first)->offset;
    uint32_t b = ((const TsIndexRelation *)second)->offset;
    return (a > b) - (a < b);
}

static void drop_overlaps(GArray *references)
{
    TsIndexReference *items = (TsIndexReference *)references->data;
    guint kept = 0;
    for (guint i = 0; i < references->len; i++)
        if (!kept || items[i].offset >= items[kept - 1].offset + items[kept - 1].length)
            items[kept++] = items[i];
    g_array_set_size(references, kept);
}

static void write_entry(Writer *writer, const TsNode *node)
{
    g_autoptr(GArray) targets = writer->targets = g_array_new(FALSE, TRUE, sizeof(TsTarget));
    g_autoptr(GArray) declarations = writer->declarations =
        g_array_new(FALSE, TRUE, sizeof(TsEntryDeclaration));
    g_autoptr(GArray) references = writer->references =
        g_array_new(FALSE, TRUE, sizeof(TsIndexReference));
    g_autoptr(GArray) relations = writer->relations =
        g_array_new(FALSE, TRUE, sizeof(TsIndexRelation));
    g_autoptr(GString) strings = writer->strings = g_string_new_len("", 1);
    ts_trail_mark(writer->reading->unit->trail, writer->reading->project->arena, node);

    const TsFileFacts *facts = &writer->sight.facts->files[node->number];
    TS_EACH(TsDeclared, declared, facts->declared)
        write_declaration(writer, declared);
    for (guint i = 0; i < facts->uses->len; i++)
        write_use(writer, &g_array_index(facts->uses, TsUse, i));
    for (guint i = 0; i < facts->ties->len; i++)
        write_tie(writer, &g_array_index(facts->ties, TsTie, i));
    g_array_sort(declarations, compare_declarations);
    g_array_sort(relations, compare_relations);
    g_array_sort(references, compare_references);
    drop_overlaps(references);

    TsEntryParts parts = {{targets->len, declarations->len, references->len, relations->len,
                           (uint32_t)strings->len, TS_ENTRY_INDEXED, writer->depends_on_all},
                          (TsTarget *)targets->data,
                          (TsEntryDeclaration *)declarations->data,
                          (TsIndexReference *)references->data,
                          (TsIndexRelation *)relations->data,
                          strings->str};
    if (writer->reading->when_read[node->number] != TS_READ_IN_VAIN ||
        node == writer->sight.root->node)
        ts_entry_add(writer->reading->reply, node->number, &parts);
    ts_table_clear(&writer->target_numbers);
    ts_table_clear(&writer->places);
}

static void write_files(Writer *writer, TsList files)
{
    TsReading *reading = writer->reading;
    TS_EACH(TsNode, file, files)
        writer->depends_on_all |= reading->is_surprising[file->number];
    if (writer->depends_on_all) {
        g_debug("%s has an include that was not foreseen", writer->sight.root->node->path);
        reading->verdicts[writer->sight.root->node->number].must_be_alone = true;
    }
    TS_EACH(TsNode, file, files) {
        writer->sight.node = file;
        ts_sight_check(&writer->sight);
        if (reading->hosts[file->number] == writer->sight.root)
            write_entry(writer, file);
    }
}

void ts_entries_write(TsReading *reading, TsFacts *facts)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autofree bool *is_visible = g_new0(bool, reading->project->nodes.count);
    Writer writer = {.reading = reading,
                     .sight = {.reading = reading, .facts = facts, .is_visible = is_visible}};
    TS_EACH(TsRoot, root, reading->unit->roots) {
        ts_arena_reset(arena);
        writer.depends_on_all = false;
        write_files(&writer, ts_sight_turn(&writer.sight, root, arena));
        // The guests that it skipped see all that it may include, as they do in the appendix.
        TsList skipped = {0};
        TS_EACH(TsNode, guest, root->guests)
            if (!is_visible[guest->number] && reading->when_read[guest->number])
                ts_list_add(arena, &skipped, guest);
        ts_closure_mark(root->node, is_visible, true);
        write_files(&writer, skipped);
    }
}
