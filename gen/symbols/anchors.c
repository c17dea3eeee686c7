/* Doxygen's anchors: the MD5 of a member's spelling, in each dialect. */
#include "symbols/dialect.h"

/* The anchors found so far for one member on one page. */
typedef struct {
    TsArena *arena;
    const char *prefix;
    TsStrings *anchors;
    GChecksum *checksum;
    GString *previous; /* What was hashed last, as dialects often agree. */
} Anchors;

static void hash_into(GString *anchor, const GString *text, GChecksum *checksum)
{
    g_checksum_reset(checksum);
    g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
    g_string_append(anchor, g_checksum_get_string(checksum));
}

static void add_anchor(const Anchors *found, const TsSpelling *spelling)
{
    bool has_two_hashes = spelling->symbol->kind == TS_SYMBOL_ENUMERATOR && !spelling->is_imported;
    ts_spell(spelling);
    if (!has_two_hashes && g_string_equal(found->previous, spelling->text))
        return;
    g_string_assign(found->previous, spelling->text->str);
    g_autoptr(GString) anchor = g_string_new(found->prefix);
    if (has_two_hashes) {
        TsSpelling outer = *spelling;
        outer.symbol = spelling->symbol->parent;
        outer.typed = outer.argued = outer.symbol->declaration;
        g_string_append_c(anchor, 'a');
        ts_spell(&outer);
        hash_into(anchor, spelling->text, found->checksum);
    }
    g_string_append_c(anchor, 'a');
    hash_into(anchor, found->previous, found->checksum);
    for (size_t i = 0; i < found->anchors->count; i++)
        if (strcmp(found->anchors->items[i], anchor->str) == 0)
            return;
    ts_strings_add(found->arena, found->anchors,
                   ts_arena_copy(found->arena, anchor->str, anchor->len));
}

static void add_dialects(const Anchors *found, TsSpelling spelling, const TsDeclaration *typed,
                         const TsDeclaration *argued)
{
    spelling.typed = typed;
    spelling.argued = argued;
    spelling.dialect = TS_DOXYGEN_1_18;
    add_anchor(found, &spelling);
    for (bool may_differ = ts_dialects_may_differ(&spelling);
         may_differ && spelling.dialect > TS_DOXYGEN_1_8;) {
        spelling.dialect--;
        if (spelling.dialect > TS_DOXYGEN_1_8 || strstr(spelling.text->str, " >>"))
            add_anchor(found, &spelling);
    }
    if (spelling.base_arguments.count > 0) {
        spelling.base_arguments = (TsPhrase){0};
        add_dialects(found, spelling, typed, argued);
    }
    if (spelling.skips_strays || spelling.as_function)
        return;
    spelling.skips_strays = typed->stray_count > 0;
    spelling.as_function = typed->kind == TS_DECLARES_VARIABLE && typed->arguments.count > 0 &&
                           typed->arguments.words->code == '(';
    if (spelling.skips_strays || spelling.as_function)
        add_dialects(found, spelling, typed, argued);
}

/* Doxygen runs two declarations of one thing together before it hashes them. */
static void add_twin_dialects(const Anchors *found, TsSpelling spelling)
{
    const TsDeclaration *own = spelling.symbol->declaration;
    const TsSymbol *twin = spelling.symbol->twin;
    if (twin->kind == TS_SYMBOL_TYPEDEF) {
        spelling.is_repeated = true;
        add_dialects(found, spelling, own, own);
        return;
    }
    const TsDeclaration *functions[] = {twin->declaration, twin->definition};
    for (size_t i = 0; i < G_N_ELEMENTS(functions) && functions[i]; i++) {
        TsDeclaration completed = ts_completed_friend(found->arena, own, functions[i]);
        add_dialects(found, spelling, own, &completed);
        add_dialects(found, spelling, own, functions[i]);
    }
}

static TsPhrase arguments_of_base(const TsSymbol *derived, const TsSymbol *member)
{
    TS_EACH(const TsImport, import, ts_node(derived)->imports)
        if (import->member == member || import->member == member->parent)
            return import->base_arguments;
    return (TsPhrase){0};
}

/* Doxygen often fails to pair such a definition with its declaration, and lists both. */
static bool is_of_template(const TsDeclaration *definition)
{
    return (definition->flags & TS_IS_TEMPLATE) ||
           definition->qualifier.words[definition->qualifier.count - 1].code == '>';
}

void ts_legacy_anchors(const TsSymbols *symbols, const TsSymbol *symbol, const TsSymbol *page,
                       const char *prefix, TsArena *arena, TsStrings *anchors)
{
    enum {
        MOST_DECLARATIONS = 8
    };
    g_autoptr(GString) text = g_string_sized_new(256);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GString) previous = g_string_sized_new(256);
    Anchors found = {arena, prefix, anchors, checksum, previous};
    TsSpelling spelling = {symbols, symbol, .shows_scope = !symbols->config->hide_scope_names,
                           .text = text};
    const TsDeclaration *main = symbol->declaration, *definition = symbol->definition;
    const TsSymbol *owner = ts_owner(symbol);
    if (owner && owner != page && ts_symbol_is_class(owner) && ts_symbol_is_class(page)) {
        spelling.is_imported = true;
        spelling.base_arguments = arguments_of_base(page, symbol);
    }
    if (symbol->related_to && owner) {
        /* Doxygen takes a related member out of its namespace. */
        TsSpelling unscoped = spelling;
        unscoped.shows_scope = false;
        add_dialects(&found, unscoped, main, main);
    }
    if (definition && definition != main && definition->qualifier.count > 0 && !page->file)
        add_dialects(&found, spelling, definition, main);
    unsigned count = 0;
    for (uint32_t i = 0; i < symbol->declaration_count && count < MOST_DECLARATIONS; i++) {
        const TsDeclaration *declaration = symbol->declarations[i];
        if ((page->file && page->file->outline->input != declaration->input) ||
            (declaration != main && ts_symbol_is_class(page) && declaration->qualifier.count > 0 &&
             !is_of_template(declaration)))
            continue;
        add_dialects(&found, spelling, declaration, declaration);
        if (declaration != main && ts_symbol_is_class(page) && declaration->qualifier.count > 0) {
            TsSpelling rescoped = spelling;
            rescoped.has_class_scope = true;
            add_dialects(&found, rescoped, declaration, declaration);
        }
        /* Doxygen keeps one member for a function in a namespace, and fills it in from both. */
        if (declaration != main && owner && !ts_symbol_is_class(owner) &&
            symbol->kind == TS_SYMBOL_FUNCTION) {
            add_dialects(&found, spelling, declaration, main);
            add_dialects(&found, spelling, main, declaration);
        }
        count++;
    }
    if (symbol->twin)
        add_twin_dialects(&found, spelling);
    if ((symbol->flags & TS_IS_MACRO_USE) && symbol->parent && !spelling.shows_scope) {
        spelling.shows_scope = true;
        add_dialects(&found, spelling, main, main);
    }
}
