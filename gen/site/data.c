/* The files that the script loads on demand, one JSON value each: the tree, and the catalogue of
 * symbols that serves both search and tooltips. scripts/catalogue.js reads the latter. */
#include "site/names.h"
#include "site/signature.h"
#include "template/escape.h"

enum {
    ENTRIES_PER_PART = 1000
};

/* The columns of a row of the catalogue. */
enum {
    PAGE,
    ANCHOR,
    KIND,
    NAME,
    SCOPE,
    BEFORE_NAME,
    AFTER_NAME,
    BRIEF,
    DETAILS,
    FILE_NAME,
    LISTING,
    LINE,
    COLUMN_COUNT,
};

/* As scripts/catalogue.js knows them. */
static const char *const column_names[COLUMN_COUNT] = {
    "page",      "anchor", "kind",    "name", "scope",   "beforeName",
    "afterName", "brief",  "details", "file", "listing", "line",
};

/* The entries of some pages. A tooltip loads only one part, and an edit rewrites few. */
typedef struct {
    const char *name;
    TsList symbols;
    TsList added; /* of TsSearchEntry */
} Part;

typedef struct {
    const char *columns[COLUMN_COUNT];
} Row;

static void append_string(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    ts_escape_json(out, text, strlen(text));
    g_string_append_c(out, '"');
}

static void write_data(TsPage *page, const char *name, const GString *value)
{
    TsObject *data = ts_object_new(page->arena);
    ts_set_bytes(data, "value", TS_VALUE_MARKUP, value->str, value->len);
    ts_render(page->site->templates, "site/data.txt", data, page->out);
    ts_page_write(page, name);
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
    write_data(page, "data/tree.js", tree);
}

/* One string. A line feed ends each cell, and a tab stands for the text of the cell above. */
static void append_column(GString *out, const Row *rows, size_t count, size_t column)
{
    g_autoptr(GString) cells = g_string_new(NULL);
    const char *above = "";
    for (size_t i = 0; i < count; i++) {
        const char *text = rows[i].columns[column] ? rows[i].columns[column] : "";
        size_t start = cells->len;
        if (*text && strcmp(text, above) == 0) {
            g_string_append_c(cells, '\t');
        } else {
            g_string_append(cells, text);
            for (char *at = cells->str + start; (at = strpbrk(at, "\t\n"));)
                *at = ' ';
        }
        g_string_append_c(cells, '\n');
        above = text;
    }
    append_string(out, cells->str);
}

static Row start_row(TsPage *page, const char *url, const char *kind, const char *name)
{
    size_t length = strcspn(url, "#");
    return (Row){{[PAGE] = ts_arena_copy(page->arena, url, length),
                  [ANCHOR] = url + length,
                  [KIND] = kind,
                  [NAME] = name}};
}

static Row symbol_row(TsPage *page, const TsSymbol *symbol)
{
    Row row = start_row(page, symbol->url, ts_kind_word(symbol), ts_short_name(symbol));
    const TsSymbol *parent = symbol->parent;
    row.columns[SCOPE] = !parent ? NULL : parent->title ? parent->title : parent->qualified_name;
    ts_plain_signature(page, symbol, &row.columns[BEFORE_NAME], &row.columns[AFTER_NAME]);
    const TsDoc *doc = ts_site_doc(page->site, symbol);
    row.columns[BRIEF] = doc->brief_text;
    row.columns[DETAILS] = page->site->config->searchengine ? doc->details_text : NULL;
    TsPlace place = ts_symbol_place(page, symbol);
    if (place.file) {
        row.columns[FILE_NAME] = place.file->name;
        row.columns[LISTING] = place.file->file->listing_url;
        ts_append_number(page->scratch, place.line, 1);
        row.columns[LINE] = ts_page_take(page);
    }
    return row;
}

static void write_part(TsPage *page, const void *subject)
{
    const Part *part = subject;
    Row *rows = TS_NEW(page->arena, Row, part->added.count + part->symbols.count);
    size_t count = 0;
    TS_EACH(TsSearchEntry, entry, part->added) {
        Row row = start_row(page, entry->url, entry->kind, entry->name);
        row.columns[SCOPE] = entry->scope;
        row.columns[DETAILS] = entry->prose;
        rows[count++] = row;
    }
    TS_EACH(TsSymbol, symbol, part->symbols)
        rows[count++] = symbol_row(page, symbol);
    g_autoptr(GString) table = g_string_new(NULL);
    for (size_t column = 0; column < COLUMN_COUNT; column++) {
        g_string_append_printf(table, "%s\"%s\":", column > 0 ? ",\n" : "{", column_names[column]);
        append_column(table, rows, count, column);
    }
    write_data(page, part->name, g_string_append_c(table, '}'));
}

static void write_part_count(TsPage *page, const void *subject)
{
    g_autoptr(GString) count = g_string_new(NULL);
    ts_append_number(count, *(const uint32_t *)subject, 1);
    write_data(page, "data/catalogue.js", count);
}

static bool has_name(const TsSymbol *symbol)
{
    return symbol->kind != TS_SYMBOL_SECTION || (symbol->title && *symbol->title);
}

/* The same as pageHash() in scripts/catalogue.js. */
static uint32_t page_hash(const char *url)
{
    uint32_t hash = 5381;
    for (; *url && *url != '#'; url++)
        hash = hash * 33 + (unsigned char)*url;
    return hash;
}

/* The number of parts is a power of two, so that it seldom changes as a project grows. */
static void plan_catalogue(TsSite *site)
{
    TsList symbols = ts_site_select(site, has_name);
    uint32_t *count = TS_NEW(site->arena, uint32_t, 1);
    *count = UINT32_C(1) << (g_bit_storage(symbols.count / ENTRIES_PER_PART) - 1);
    Part *parts = TS_NEW(site->arena, Part, *count);
    TS_EACH(TsSymbol, symbol, symbols)
        ts_list_add(site->arena, &parts[page_hash(symbol->url) % *count].symbols, symbol);
    TS_EACH(TsSearchEntry, entry, site->search_entries)
        ts_list_add(site->arena, &parts[page_hash(entry->url) % *count].added, entry);
    for (size_t i = 0; i < *count; i++) {
        parts[i].name = ts_arena_printf(site->arena, "data/catalogue-%zu.js", i);
        ts_site_add_task(site, write_part, &parts[i]);
    }
    ts_site_add_task(site, write_part_count, count);
}

void ts_plan_data(TsSite *site)
{
    if (site->config->generate_treeview)
        ts_site_add_task(site, write_tree, NULL);
    if (site->config->searchengine || site->config->source_tooltips)
        plan_catalogue(site);
}
