/* Doxygen's anchors: the MD5 of a member's spelling, in each dialect. */
#include "symbols/dialect.h"

enum {
    HASH_LENGTH = 33, /* An `a` and the digits. */
    MOST_DECLARATIONS = 8,
    MOST_SEARCHED = 256,
};

/* The anchors found so far for one member on one page. */
typedef struct {
    const TsHasher *hasher;
    const char *prefix;
    TsStrings anchors;
} Anchors;

TsHasher ts_hasher_new(const TsSymbols *symbols, TsArena *arena)
{
    return (TsHasher){symbols, arena, g_checksum_new(G_CHECKSUM_MD5), g_string_new(NULL),
                      g_string_new(NULL)};
}

void ts_hasher_clear(TsHasher *hasher)
{
    g_checksum_free(hasher->checksum);
    g_string_free(hasher->text, true);
    g_string_free(hasher->previous, true);
}

static char *put_hash(char *out, const GString *text, GChecksum *checksum)
{
    g_checksum_reset(checksum);
    g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
    *out++ = 'a';
    return stpcpy(out, g_checksum_get_string(checksum));
}

static void add_anchor(Anchors *found, const TsSpelling *spelling)
{
    const TsHasher *hasher = found->hasher;
    bool has_two_hashes = spelling->symbol->kind == TS_SYMBOL_ENUMERATOR && !spelling->is_imported;
    ts_spell(spelling);
    if (!has_two_hashes && strcmp(hasher->previous->str, spelling->text->str) == 0)
        return;
    g_string_assign(hasher->previous, spelling->text->str);
    char anchor[sizeof "gg" + HASH_LENGTH + HASH_LENGTH], *end = stpcpy(anchor, found->prefix);
    if (has_two_hashes) {
        TsSpelling outer = *spelling;
        outer.symbol = spelling->symbol->parent;
        outer.typed = outer.argued = outer.symbol->declaration;
        ts_spell(&outer);
        end = put_hash(end, spelling->text, hasher->checksum);
    }
    put_hash(end, hasher->previous, hasher->checksum);
    for (size_t i = 0; i < found->anchors.count; i++)
        if (strcmp(found->anchors.items[i], anchor) == 0)
            return;
    ts_strings_add(hasher->arena, &found->anchors, ts_arena_strdup(hasher->arena, anchor));
}

static void add_dialects(Anchors *found, TsSpelling spelling, const TsDeclaration *typed,
                         const TsDeclaration *argued)
{
    spelling.typed = typed;
    spelling.argued = argued;
    spelling.dialect = TS_DOXYGEN_1_18;
    add_anchor(found, &spelling);
    for (spelling.dialect = ts_newest_other_dialect(&spelling); spelling.dialect != TS_NO_DIALECT;
         spelling.dialect--) {
        if (spelling.dialect > TS_DOXYGEN_1_8 || strstr(spelling.text->str, " >>"))
            add_anchor(found, &spelling);
    }
    if (spelling.base_arguments.count > 0) {
        spelling.base_arguments = (TsPhrase){0};
        add_dialects(found, spelling, typed, argued);
    }
    if (spelling.skips_strays || spelling.as_function)
        return;
    spelling.skips_strays = ts_has_strays(spelling.symbols, typed);
    spelling.as_function = typed->kind == TS_DECLARES_VARIABLE && typed->arguments.count > 0 &&
                           typed->arguments.words->code == '(';
    if (spelling.skips_strays || spelling.as_function)
        add_dialects(found, spelling, typed, argued);
}

/* Doxygen runs two declarations of one thing together before it hashes them. */
static void add_twin_dialects(Anchors *found, TsSpelling spelling)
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
        TsDeclaration completed = ts_completed_friend(found->hasher->arena, own, functions[i]);
        add_dialects(found, spelling, own, &completed);
        add_dialects(found, spelling, own, functions[i]);
    }
}

/* Doxygen often fails to pair such a definition with its declaration, and lists both. */
static bool is_of_template(const TsDeclaration *definition)
{
    return (definition->flags & TS_IS_TEMPLATE) ||
           definition->qualifier.words[definition->qualifier.count - 1].code == '>';
}

/* Doxygen spells `Tuple<T...>` as its class is spelt, without the dots. */
static bool ends_in_pack(TsPhrase qualifier)
{
    return qualifier.count > 1 && qualifier.words[qualifier.count - 2].code == TS_OP_ELLIPSIS;
}

static void add_declaration(Anchors *found, TsSpelling spelling, const TsSymbol *page,
                            const TsDeclaration *declaration)
{
    const TsSymbol *symbol = spelling.symbol, *owner = ts_owner(symbol);
    const TsDeclaration *main = symbol->declaration;
    bool is_outside_class =
        declaration != main && ts_symbol_is_class(page) && declaration->qualifier.count > 0;
    if (is_outside_class && !is_of_template(declaration))
        return;
    add_dialects(found, spelling, declaration, declaration);
    /* Doxygen keeps one member for a function in a namespace, and fills it in from both. */
    if (declaration != main && owner && !ts_symbol_is_class(owner) &&
        symbol->kind == TS_SYMBOL_FUNCTION) {
        add_dialects(found, spelling, declaration, main);
        add_dialects(found, spelling, main, declaration);
    }
    spelling.has_class_scope = true;
    if (is_outside_class)
        add_dialects(found, spelling, declaration, declaration);
}

TsStrings ts_legacy_anchors(const TsHasher *hasher, const TsEntry *entry, const TsSymbol *page,
                            const TsImport *import)
{
    const TsSymbol *symbol = entry->symbol;
    const TsDeclaration *main = symbol->declaration, *definition = symbol->definition;
    const char *group_prefix = symbol->kind == TS_SYMBOL_ENUMERATOR ? "gg" : "g";
    Anchors found = {hasher, page->kind == TS_SYMBOL_GROUP ? group_prefix : "", {0}};
    TsSpelling spelling = {hasher->symbols,
                           symbol,
                           .base_arguments = import ? import->base_arguments : (TsPhrase){0},
                           .is_imported = import && ts_symbol_is_class(page),
                           .shows_scope = !hasher->symbols->config->hide_scope_names,
                           .text = hasher->text};
    g_string_truncate(hasher->previous, 0);
    if (symbol->related_to && ts_owner(symbol)) {
        /* Doxygen takes a related member out of its namespace. */
        TsSpelling unscoped = spelling;
        unscoped.shows_scope = false;
        add_dialects(&found, unscoped, main, main);
        if (definition)
            add_dialects(&found, unscoped, definition, definition);
    }
    if (definition && definition != main && definition->qualifier.count > 0 && !page->file) {
        TsSpelling defined = spelling;
        defined.has_class_scope = ends_in_pack(definition->qualifier);
        add_dialects(&found, defined, definition, main);
    }
    /* Thousands of files may each declare one function, and each has a page. */
    if (page->file && symbol->declaration_count > MOST_SEARCHED)
        add_declaration(&found, spelling, page, entry->declaration);
    for (uint32_t i = 0, count = 0;
         i < MIN(symbol->declaration_count, MOST_SEARCHED) && count < MOST_DECLARATIONS; i++)
        if (!page->file || page->file->outline->input == symbol->declarations[i]->input) {
            add_declaration(&found, spelling, page, symbol->declarations[i]);
            count++;
        }
    if (symbol->twin && symbol->twin->kind == symbol->kind)
        add_twin_dialects(&found, spelling);
    if ((symbol->flags & TS_IS_MACRO_USE) && symbol->parent && !spelling.shows_scope) {
        spelling.shows_scope = true;
        add_dialects(&found, spelling, main, main);
    }
    return found.anchors;
}
