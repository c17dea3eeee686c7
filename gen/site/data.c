/* The files that the script loads on demand. Each is one JSON value; see scripts/common.js. */
#include "site/names.h"
#include "site/signature.h"
#include "template/escape.h"

enum {
    TOOLTIPS_PER_FILE = 500
};

typedef struct {
    size_t number;
    TsList symbols;
} TooltipFile;

static void append_string(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    ts_escape_json(out, text, text ? strlen(text) : 0);
    g_string_append_c(out, '"');
}

static void append_row(GString *out, const char *const *fields, size_t count)
{
    for (size_t i = 0; i < count; i++)
        append_string(g_string_append_c(out, i == 0 ? '[' : ','), fields[i]);
    g_string_append_c(out, ']');
}

/* Writes `value` as data/NAME.js. */
static void write_data(TsPage *page, const char *name, const GString *value)
{
    TsObject *data = ts_object_new(page->arena);
    ts_set_bytes(data, "value", TS_VALUE_MARKUP, value->str, value->len);
    ts_render(page->site->templates, "site/data.txt", data, page->out);
    ts_page_write(page, ts_arena_printf(page->arena, "data/%s.js", name));
}

static void start_item(GString *list)
{
    if (list->len > 1)
        g_string_append(list, ",\n");
}

static void append_nodes(GString *out, TsList nodes)
{
    g_string_append_c(out, '[');
    for (size_t i = 0; i < nodes.count; i++) {
        const TsNavNode *node = nodes.items[i];
        append_string(g_string_append(out, i > 0 ? ",\n[" : "["), node->label);
        append_string(g_string_append_c(out, ','), node->url);
        if (node->children.count > 0)
            append_nodes(g_string_append_c(out, ','), node->children);
        g_string_append_c(out, ']');
    }
    g_string_append_c(out, ']');
}

static void write_tree(TsPage *page, G_GNUC_UNUSED const void *subject)
{
    g_autoptr(GString) tree = g_string_new(NULL);
    append_nodes(tree, page->site->root.children);
    write_data(page, "tree", tree);
}

static void append_search_entry(GString *rows, const TsSearchEntry *entry)
{
    const char *fields[] = {entry->kind, entry->name,   entry->scope,
                            entry->url,  entry->detail, entry->prose};
    start_item(rows);
    append_row(rows, fields, G_N_ELEMENTS(fields));
}

static const char *search_scope(const TsSite *site, const TsSymbol *symbol)
{
    if (symbol->parent)
        return symbol->parent->title ? symbol->parent->title : symbol->parent->qualified_name;
    return symbol->declaration && !ts_symbol_is_compound(symbol)
               ? ts_member_owner(site, symbol)->name
               : NULL;
}

static bool is_searchable(const TsSymbol *symbol)
{
    return symbol->url && !symbol->is_external &&
           (symbol->kind != TS_SYMBOL_SECTION || (symbol->title && *symbol->title));
}

static void write_search_index(TsPage *page, G_GNUC_UNUSED const void *subject)
{
    const TsSite *site = page->site;
    g_autoptr(GString) rows = g_string_new("[");
    TS_EACH(TsSearchEntry, entry, site->search_entries)
        append_search_entry(rows, entry);
    TsSymbolList all = ts_symbols_all(site->symbols);
    for (uint32_t i = 0; i < all.count; i++) {
        const TsSymbol *symbol = all.items[i];
        if (!is_searchable(symbol))
            continue;
        const TsDoc *doc = ts_site_doc(site, symbol);
        g_string_append(page->scratch, doc->brief_text);
        g_string_append(page->scratch, *doc->brief_text && *doc->details_text ? " " : "");
        g_string_append(page->scratch, doc->details_text);
        const char *prose = ts_page_take(page);
        append_search_entry(rows, &(TsSearchEntry){ts_kind_word(symbol), ts_short_name(symbol),
                                                   search_scope(site, symbol), symbol->url,
                                                   ts_plain_arguments(page, symbol), prose});
    }
    write_data(page, "search", g_string_append_c(rows, ']'));
}

static void write_tooltips(TsPage *page, const void *subject)
{
    const TooltipFile *file = subject;
    g_autoptr(GString) tooltips = g_string_new("{");
    TS_EACH(TsSymbol, symbol, file->symbols) {
        TsPlace place = ts_symbol_place(page, symbol);
        const char *fields[] = {
            symbol->qualified_name,
            ts_plain_declaration(page, symbol),
            ts_site_doc(page->site, symbol)->brief_text,
            place.file ? ts_arena_printf(page->arena, "%s:%u", place.file->name, place.line) : NULL,
            place.url,
        };
        start_item(tooltips);
        append_string(tooltips, symbol->url);
        append_row(g_string_append_c(tooltips, ':'), fields, G_N_ELEMENTS(fields));
    }
    write_data(page, ts_arena_printf(page->arena, "tooltips-%zu", file->number),
               g_string_append_c(tooltips, '}'));
}

static void write_tooltip_file_count(TsPage *page, const void *subject)
{
    g_autoptr(GString) count = g_string_new(NULL);
    ts_append_number(count, *(const uint32_t *)subject, 1);
    write_data(page, "tooltips", count);
}

static bool is_named_in_code(const TsSymbol *symbol)
{
    return symbol->declaration || symbol->file;
}

/* The same as tooltipHash() in scripts/tooltips.js. */
static uint32_t tooltip_hash(const char *url)
{
    uint32_t hash = 5381;
    for (; *url; url++)
        hash = hash * 33 + (unsigned char)*url;
    return hash;
}

/* The number of files is a power of two, so that it seldom changes as a project grows. */
static void plan_tooltips(TsSite *site)
{
    TsList symbols = ts_site_select(site, is_named_in_code);
    uint32_t *count = TS_NEW(site->arena, uint32_t, 1);
    *count = UINT32_C(1) << (g_bit_storage(symbols.count / TOOLTIPS_PER_FILE) - 1);
    TooltipFile *files = TS_NEW(site->arena, TooltipFile, *count);
    TS_EACH(TsSymbol, symbol, symbols)
        ts_list_add(site->arena, &files[tooltip_hash(symbol->url) % *count].symbols, symbol);
    for (size_t i = 0; i < *count; i++) {
        files[i].number = i;
        ts_site_add_task(site, write_tooltips, &files[i]);
    }
    ts_site_add_task(site, write_tooltip_file_count, count);
}

void ts_plan_data(TsSite *site)
{
    if (site->config->searchengine)
        ts_site_add_task(site, write_search_index, NULL);
    if (site->config->generate_treeview)
        ts_site_add_task(site, write_tree, NULL);
    if (site->config->source_tooltips)
        plan_tooltips(site);
}
