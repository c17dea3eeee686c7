#include "symbols/table.h"

#include "base/parallel.h"

#include <stdlib.h>

void ts_symbol_list_add(TsArena *arena, TsSymbolList *list, TsSymbol *symbol)
{
    TsList plain = {(void **)list->items, list->count};
    ts_list_add(arena, &plain, symbol);
    *list = (TsSymbolList){(TsSymbol **)plain.items, (uint32_t)plain.count};
}

bool ts_symbol_list_has(TsSymbolList list, const TsSymbol *symbol)
{
    for (uint32_t i = 0; i < list.count; i++)
        if (list.items[i] == symbol)
            return true;
    return false;
}

TsSymbol *ts_symbol_new(TsSymbols *symbols, TsSymbolKind kind, const char *name, TsSymbol *parent)
{
    TsNode *node = TS_NEW(symbols->arena, TsNode, 1);
    TsSymbol *symbol = &node->symbol;
    node->entity = TS_INDEX_NONE;
    symbol->kind = kind;
    symbol->id = symbols->all.count;
    symbol->name = symbol->qualified_name = name;
    symbol->parent = parent;
    ts_symbol_list_add(symbols->arena, &symbols->all, symbol);
    if (parent)
        ts_symbol_list_add(symbols->arena, &parent->children, symbol);
    return symbol;
}

static int compare_reading_order(const void *left, const void *right)
{
    size_t a = (*(const TsOutline *const *)left)->input->order;
    size_t b = (*(const TsOutline *const *)right)->input->order;
    return (a > b) - (a < b);
}

TsSymbols *ts_symbols_new(const TsOutlines *outlines, const struct TsIndex *index,
                          const TsConfig *config, TsDiagnostics *diagnostics)
{
    TsArena *arena = ts_arena_new();
    TsSymbols *symbols = TS_NEW(arena, TsSymbols, 1);
    *symbols = (TsSymbols){
        .arena = arena,
        .thread_arenas = TS_NEW(arena, TsArena *, ts_job_count()),
        .thread_count = ts_job_count(),
        .config = config,
        .outlines = outlines,
        .index = index,
        .inputs = TS_NEW(arena, TsInputSymbols, outlines->count),
        .reading_order = TS_NEW(arena, const TsOutline *, outlines->count),
        .entities = TS_NEW(arena, TsSymbol *, index ? index->entity_count : 0),
        .names = g_hash_table_new(g_str_hash, g_str_equal),
        .bindings = ts_bindings_new(),
        .labels = g_hash_table_new(g_str_hash, g_str_equal),
        .paths = g_hash_table_new(g_str_hash, g_str_equal),
        .externals = g_hash_table_new(g_str_hash, g_str_equal),
    };
    for (unsigned i = 0; i < symbols->thread_count; i++)
        symbols->thread_arenas[i] = ts_arena_new();
    for (size_t i = 0; i < outlines->count; i++)
        symbols->reading_order[i] = &outlines->files[i];
    qsort(symbols->reading_order, outlines->count, sizeof(TsOutline *), compare_reading_order);

    ts_add_files(symbols);
    ts_read_tag_files(symbols, diagnostics);
    ts_resolve_includes(symbols);
    ts_add_declarations(symbols);
    ts_relate_classes(symbols);
    ts_import_members(symbols);
    ts_find_twins(symbols);
    return symbols;
}

void ts_symbols_free(TsSymbols *symbols)
{
    if (!symbols)
        return;
    for (unsigned i = 0; i < symbols->thread_count; i++)
        ts_arena_free(symbols->thread_arenas[i]);
    g_hash_table_unref(symbols->names);
    g_hash_table_unref(symbols->bindings);
    g_hash_table_unref(symbols->labels);
    g_hash_table_unref(symbols->paths);
    g_hash_table_unref(symbols->externals);
    ts_arena_free(symbols->arena);
}

static char *label_key(TsSymbolKind kind, const char *id)
{
    return g_strdup_printf("%d:%s", kind, id);
}

void ts_add_label(TsSymbols *symbols, TsSymbol *symbol, const char *id)
{
    g_autofree char *key = label_key(symbol->kind, id);
    const TsSymbol *earlier = g_hash_table_lookup(symbols->labels, key);
    if (!earlier || (earlier->is_external && !symbol->is_external))
        g_hash_table_insert(symbols->labels, ts_arena_strdup(symbols->arena, key), symbol);
}

TsSymbol *ts_symbols_find_label(const TsSymbols *symbols, TsSymbolKind kind, const char *name)
{
    g_autofree char *key = label_key(kind, name);
    return g_hash_table_lookup(symbols->labels, key);
}

void ts_symbols_reserve_id(TsSymbols *symbols, TsSymbol *owner, const char *id)
{
    ts_strings_add(symbols->arena, &ts_node(owner)->written_ids, id);
}

TsSymbol *ts_symbols_add(TsSymbols *symbols, TsSymbolKind kind, const char *name, const char *title,
                         TsSymbol *parent)
{
    TsSymbol *symbol = ts_symbol_new(symbols, kind, ts_arena_strdup(symbols->arena, name), NULL);
    symbol->title = ts_arena_strdup(symbols->arena, title);
    symbol->parent = parent;
    if (parent) {
        ts_list_add(symbols->arena, &ts_node(parent)->sections, symbol);
        ts_symbols_reserve_id(symbols, parent, symbol->name);
    }
    if (kind != TS_SYMBOL_MEMBER_GROUP)
        ts_add_label(symbols, symbol, name);
    return symbol;
}

TsSymbol *ts_symbols_add_markdown_page(TsSymbols *symbols, const TsSymbol *file, const char *title)
{
    TsStrings ids = ts_markdown_ids(symbols, file);
    TsSymbol *page = ts_symbols_add(symbols, TS_SYMBOL_PAGE, ids.items[0], title, NULL);
    ts_node(page)->other_ids = (TsStrings){ids.items + 1, ids.count - 1};
    for (size_t i = 1; i < ids.count; i++)
        ts_add_label(symbols, page, ids.items[i]);
    return page;
}

void ts_symbols_add_subpage(TsSymbols *symbols, TsSymbol *parent, TsSymbol *page)
{
    const TsSymbol *above = parent;
    while (above && above != page)
        above = page->children.count > 0 ? above->parent : NULL;
    if (above || page->parent || page->is_external)
        return;
    page->parent = parent;
    ts_symbol_list_add(symbols->arena, &parent->children, page);
}

static bool lies_within(const TsSymbol *group, const TsSymbol *outer, GHashTable *seen)
{
    if (group == outer)
        return true;
    if (!g_hash_table_add(seen, (TsSymbol *)group))
        return false;
    for (uint32_t i = 0; i < group->groups.count; i++)
        if (lies_within(group->groups.items[i], outer, seen))
            return true;
    return false;
}

void ts_symbols_add_to_group(TsSymbols *symbols, TsSymbol *group, TsSymbol *symbol)
{
    if (ts_symbol_list_has(symbol->groups, group))
        return;
    if (symbol == group)
        return;
    if (symbol->contents.count > 0) {
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        if (lies_within(group, symbol, seen))
            return;
    }
    ts_symbol_list_add(symbols->arena, &symbol->groups, group);
    ts_symbol_list_add(symbols->arena, &group->contents, symbol);
}

void ts_symbols_exclude(TsSymbols *symbols, const TsDeclaration *declaration)
{
    TsSymbol *symbol = ts_symbols_of(symbols, declaration);
    if (!symbol)
        return;
    /* A member that its class leaves out stays out, wherever it is defined. */
    if (++ts_node(symbol)->excluded_count >= symbol->declaration_count ||
        ts_is_class_block(declaration->scope))
        symbol->is_hidden = true;
}

/* One comment serves both a struct and its typedef, so its `\ingroup` does too. */
static void group_twins(TsSymbols *symbols)
{
    for (uint32_t i = 0; i < symbols->all.count; i++) {
        TsSymbol *symbol = symbols->all.items[i];
        const TsSymbol *twin =
            symbol->declaration ? ts_symbols_of(symbols, symbol->declaration->twin) : NULL;
        if (twin && twin->groups.count > 0 && symbol->groups.count == 0)
            ts_symbols_add_to_group(symbols, twin->groups.items[0], symbol);
    }
}

void ts_symbols_publish(TsSymbols *symbols)
{
    group_twins(symbols);
    ts_decide_visibility(symbols);
    ts_name_pages(symbols);
    ts_list_entries(symbols);
    symbols->is_published = true;
    ts_resolve_links(symbols);
}

TsSymbolList ts_symbols_all(const TsSymbols *symbols)
{
    return symbols->all;
}

const TsOutlines *ts_symbols_outlines(const TsSymbols *symbols)
{
    return symbols->outlines;
}

TsSymbol *ts_symbols_file(const TsSymbols *symbols, const TsInput *input)
{
    size_t count = symbols->outlines->count;
    if (count == 0 || (uintptr_t)input < (uintptr_t)symbols->outlines->files[0].input ||
        (uintptr_t)input > (uintptr_t)symbols->outlines->files[count - 1].input)
        return NULL;
    return symbols->inputs[ts_input_number(symbols, input)].symbol;
}

TsSymbol *ts_symbols_of(const TsSymbols *symbols, const TsDeclaration *declaration)
{
    if (!declaration)
        return NULL;
    const TsInputSymbols *input =
        &symbols->inputs[ts_input_number(symbols, declaration->outlined_in)];
    return input->declared[declaration->index];
}
