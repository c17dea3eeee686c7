/* What each page lists, which page documents each member, and the anchors there. */
#include "symbols/dialect.h"

#include "base/parallel.h"

/* A page's entries while they are gathered. */
typedef struct {
    const TsSymbols *symbols;
    TsSymbol *page;
    TsArena *arena;
    GArray *entries;
    GHashTable *seen; /* A symbol that it lists -> its TsImport, or NULL. */
    TsHasher *hasher;
    GHashTable *ids; /* An id -> how many have wanted it. */
} Page;

static bool is_shown(const TsSymbol *symbol)
{
    return symbol && ts_node(symbol)->is_shown;
}

static TsSymbol *home_of(const TsSymbols *symbols, const TsSymbol *member)
{
    if (member->kind == TS_SYMBOL_ENUMERATOR)
        return member->parent->home;
    for (uint32_t i = 0; i < member->groups.count; i++)
        if (is_shown(member->groups.items[i]))
            return member->groups.items[i];
    if (is_shown(member->related_to) && ts_symbol_is_class(member->related_to) &&
        !member->is_also_related)
        return member->related_to;
    if (member->parent)
        return member->parent;
    TsSymbol *file = ts_symbols_file(symbols, member->declaration->input);
    for (uint32_t i = 0; !is_shown(file); i++)
        file = ts_symbols_file(symbols, member->declarations[i]->input);
    return file;
}

/* As in Doxygen, every file that declares a global documents it, and so does one that declares a
 * member of a namespace for which Doxygen has no page, or the namespace around an inline one. */
static bool is_documented_on(const Page *page, const TsSymbol *member)
{
    if (member->related_to == page->page || member->home == page->page)
        return true;
    if (!page->page->file)
        return page->page->kind == TS_SYMBOL_NAMESPACE &&
               member->home->kind == TS_SYMBOL_NAMESPACE && !member->home->is_documented;
    return member->home->file ||
           (member->home->kind == TS_SYMBOL_NAMESPACE && !member->home->is_documented &&
            !page->symbols->config->extract_all);
}

static void list(Page *page, TsSymbol *symbol, const TsDeclaration *declaration,
                 const TsImport *import)
{
    if (!is_shown(symbol) || symbol->kind == TS_SYMBOL_ENUMERATOR ||
        g_hash_table_contains(page->seen, symbol))
        return;
    g_hash_table_insert(page->seen, symbol, (TsImport *)import);
    if (ts_symbol_is_compound(symbol))
        ts_symbol_list_add(page->arena, &page->page->compounds, symbol);
    if (!ts_is_member(symbol))
        return;
    const char *anchor = import || is_documented_on(page, symbol) ? "" : NULL;
    g_array_append_vals(page->entries, &(TsEntry){symbol, declaration, anchor, {0}}, 1);
    for (uint32_t i = 0; i < symbol->children.count; i++) {
        TsSymbol *value = symbol->children.items[i];
        if (is_shown(value))
            g_array_append_vals(page->entries, &(TsEntry){value, value->declaration, anchor, {0}},
                                1);
    }
}

static void list_all(Page *page, TsSymbolList symbols)
{
    for (uint32_t i = 0; i < symbols.count; i++)
        list(page, symbols.items[i], symbols.items[i]->declaration, NULL);
}

static bool is_inline_namespace(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_NAMESPACE && (symbol->flags & TS_IS_INLINE);
}

/* What an inline namespace holds belongs to the one around it too. */
static void list_children(Page *page, const TsSymbol *scope)
{
    list_all(page, scope->children);
    for (uint32_t i = 0; i < scope->children.count; i++)
        if (is_inline_namespace(scope->children.items[i]))
            list_children(page, scope->children.items[i]);
}

static void list_file(Page *page)
{
    const TsOutline *outline = page->page->file->outline;
    for (size_t i = 0; i < outline->declaration_count; i++) {
        const TsDeclaration *declaration = outline->declarations[i];
        TsSymbol *symbol = ts_symbols_of(page->symbols, declaration);
        if (symbol && (ts_symbol_is_compound(symbol) || !symbol->parent ||
                       symbol->parent->kind == TS_SYMBOL_NAMESPACE))
            list(page, symbol, declaration, NULL);
    }
}

static void reserve_ids(const Page *page, const TsSymbol *symbol)
{
    TsStrings ids = ts_node(symbol)->written_ids;
    for (size_t i = 0; i < ids.count; i++)
        g_hash_table_insert(page->ids, (char *)ids.items[i], GUINT_TO_POINTER(1));
}

/* The page's own parts have ids of these forms, or with a hyphen, which no name of C has. */
static bool is_id_of_page(const char *id)
{
    static const char *const ids[] = {"details",     "namespaces",  "concepts",      "groups",
                                      "files",       "friends",     "related",       "top",
                                      "titlearea",   "projectname", "projectnumber", "projectbrief",
                                      "projectlogo", NULL};
    return g_strv_contains(ids, id) || (id[0] == 'l' && g_ascii_isdigit(id[1]));
}

static void append_readable(GString *id, const char *name)
{
    static const char marks[] = "+-*/%^&|~!=<>,([";
    static const char *const words[] = {"plus",    "minus", "star",  "slash", "percent", "xor",
                                        "and",     "or",    "tilde", "not",   "equal",   "less",
                                        "greater", "comma", "call",  "index"};
    bool is_operator = g_str_has_prefix(name, "operator") || name[0] == '~';
    for (const char *at = name; *at; at++) {
        const char *mark = is_operator ? strchr(marks, *at) : NULL;
        bool is_letter = g_ascii_isalnum(*at) || *at == '_';
        bool is_after_letter = at > name && (g_ascii_isalnum(at[-1]) || at[-1] == '_');
        if (id->len > 0 && (mark || (is_letter && !is_after_letter)))
            g_string_append_c(id, '-');
        if (mark)
            g_string_append(id, words[mark - marks]);
        else if (is_letter)
            g_string_append_c(id, *at);
    }
}

/* A member's name. Overloads after the first add a digest of their parameters, so that their
 * anchors outlast a change of order. */
static const char *readable_anchor(const Page *page, const TsSymbol *symbol)
{
    g_autoptr(GString) id = g_string_new(NULL);
    if (symbol->kind == TS_SYMBOL_ENUMERATOR && (symbol->parent->flags & TS_IS_SCOPED))
        append_readable(id, symbol->parent->name);
    append_readable(id, symbol->name);
    if (id->len == 0 || g_ascii_isdigit(id->str[0]) || is_id_of_page(id->str))
        g_string_prepend(id, "member-");
    if (symbol->kind == TS_SYMBOL_FUNCTION && g_hash_table_contains(page->ids, id->str))
        g_string_append_printf(id, "-%04x", (unsigned)(ts_node(symbol)->signature.exact >> 48));
    for (;;) {
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(page->ids, id->str)) + 1;
        char *kept = ts_arena_copy(page->arena, id->str, id->len);
        g_hash_table_insert(page->ids, kept, GUINT_TO_POINTER(count));
        if (count == 1)
            return kept;
        g_string_append_printf(id, "-%u", count);
    }
}

/* Before 1.18, the fields of an unnamed struct were members of the class around it. */
static void add_field_anchors(const Page *page, const TsSymbol *variable, TsStrings *anchors)
{
    const TsSymbol *type = ts_symbols_of(page->symbols, variable->declaration->defined_type);
    if (!type || !ts_symbol_is_class(type) || !(type->flags & TS_IS_UNNAMED) ||
        ts_node(type)->holders.count == 0 || ts_node(type)->holders.items[0] != variable)
        return;
    for (uint32_t i = 0; i < type->children.count; i++) {
        TsSymbol *field = type->children.items[i];
        if (field->kind != TS_SYMBOL_VARIABLE)
            continue;
        TsStrings own = ts_legacy_anchors(page->hasher, &(TsEntry){.symbol = field}, type, NULL);
        for (size_t j = 1; j < own.count; j++)
            ts_strings_add(page->arena, anchors, own.items[j]);
        add_field_anchors(page, field, anchors);
    }
}

static void add_aliases(const Page *page, TsEntry *entry)
{
    TsSymbol *symbol = entry->symbol;
    const TsImport *import = g_hash_table_lookup(
        page->seen, symbol->kind == TS_SYMBOL_ENUMERATOR ? symbol->parent : symbol);
    TsStrings anchors = ts_legacy_anchors(page->hasher, entry, page->page, import);
    if (symbol->home == page->page && anchors.count > 0)
        ts_node(symbol)->legacy_anchor = anchors.items[0];
    if (symbol->kind == TS_SYMBOL_VARIABLE && !(page->page->flags & TS_IS_UNNAMED))
        add_field_anchors(page, symbol, &anchors);
    for (size_t i = 0; i < anchors.count; i++)
        if (!g_hash_table_contains(page->ids, anchors.items[i])) {
            g_hash_table_insert(page->ids, (char *)anchors.items[i], GUINT_TO_POINTER(1));
            ts_strings_add(page->arena, &entry->aliases, anchors.items[i]);
        }
}

/* Releases of Doxygen differ in what joins a group, so such a member's old place stays valid. */
static bool has_moved_away(const Page *page, const TsSymbol *member)
{
    const TsSymbol *owner = ts_owner(member);
    return page->page->kind == TS_SYMBOL_GROUP ||
           (!member->home->file && member->home != owner &&
            (owner ? owner == page->page : page->page->file != NULL));
}

static void anchor_entries(const Page *page, TsEntry *entries, uint32_t count)
{
    reserve_ids(page, page->page);
    for (uint32_t i = 0; i < count; i++)
        reserve_ids(page, entries[i].symbol);
    /* What Doxygen sees has the first choice of ids. */
    for (uint32_t wanted = 0; wanted <= TS_IS_ALTERNATIVE; wanted += TS_IS_ALTERNATIVE)
        for (TsEntry *entry = entries; entry < entries + count; entry++) {
            TsSymbol *symbol = entry->symbol;
            if ((symbol->flags & TS_IS_ALTERNATIVE) != wanted)
                continue;
            if (entry->anchor)
                entry->anchor = readable_anchor(page, symbol);
            if (entry->anchor || has_moved_away(page, symbol))
                add_aliases(page, entry);
            if (symbol->home == page->page)
                symbol->url = ts_arena_printf(page->arena, "%s#%s", page->page->url, entry->anchor);
        }
}

static void page_turn(size_t index, unsigned thread, void *context)
{
    const TsSymbols *symbols = context;
    TsSymbol *symbol = symbols->pages.items[index];
    g_auto(TsHasher) hasher = ts_hasher_new(symbols, symbols->thread_arenas[thread]);
    g_autoptr(GArray) entries = g_array_new(false, false, sizeof(TsEntry));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    Page page = {symbols, symbol, hasher.arena, entries, seen, &hasher, ids};
    if (symbol->file)
        list_file(&page);
    list_children(&page, symbol);
    list_all(&page, symbol->contents);
    list_all(&page, ts_node(symbol)->related);
    TS_EACH(const TsImport, import, ts_node(symbol)->imports)
        list(&page, import->member, import->member->declaration, import);
    TsEntry *kept = ts_arena_copy(page.arena, entries->data, entries->len * sizeof(TsEntry));
    anchor_entries(&page, kept, entries->len);
    symbol->entries = kept;
    symbol->entry_count = entries->len;
}

static void place_section(TsSymbols *symbols, TsSymbol *section)
{
    section->home = section->parent ? section->parent->home : NULL;
    if (!section->home)
        return;
    g_autofree char *fragment = g_uri_escape_string(section->name, ":", true);
    section->url = ts_arena_printf(symbols->arena, "%s#%s", section->home->url, fragment);
}

void ts_list_entries(TsSymbols *symbols)
{
    for (uint32_t i = 0; i < symbols->all.count; i++) {
        TsSymbol *symbol = symbols->all.items[i];
        if (ts_symbol_is_compound(symbol) && is_shown(symbol))
            ts_symbol_list_add(symbols->arena, &symbols->pages, symbol);
        if (!ts_is_member(symbol) || !is_shown(symbol))
            continue;
        symbol->home = home_of(symbols, symbol);
        if (symbol->related_to && ts_symbol_is_class(symbol->related_to))
            ts_symbol_list_add(symbols->arena, &ts_node(symbol->related_to)->related, symbol);
    }
    ts_parallel_for(symbols->pages.count, page_turn, symbols);
    for (uint32_t i = 0; i < symbols->all.count; i++)
        if (symbols->all.items[i]->kind == TS_SYMBOL_SECTION && !symbols->all.items[i]->is_external)
            place_section(symbols, symbols->all.items[i]);
}
