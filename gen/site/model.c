/* The life of a site, and the interface for extensions. */
#include "site/model.h"

#include "base/resources.h"

/* Deeper nodes stand beside their parents, which bounds the recursion over the tree. */
enum {
    DEEPEST_NODE = 64
};

typedef struct {
    const TsNavNode *node;
    const char *title;
    const char *body;
} AddedPage;

typedef struct {
    const char *url;
    const char *title;
    const char *target;
} Redirect;

static void read_label_group(TsSite *site, GKeyFile *file, const char *group)
{
    g_auto(GStrv) keys = g_key_file_get_keys(file, group, NULL, NULL);
    for (char **key = keys; *key; key++)
        g_hash_table_insert(site->labels, g_strdup(*key),
                            g_key_file_get_value(file, group, *key, NULL));
}

static void read_labels(TsSite *site)
{
    const TsResource *text = ts_resource_find("templates/site/labels.ini");
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_load_from_data(file, text->text, text->size_bytes, G_KEY_FILE_NONE, NULL);
    site->labels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    read_label_group(site, file, "labels");
    if (site->config->optimize_output_for_c)
        read_label_group(site, file, "labels for C");
}

TsSite *ts_site_new(const TsConfig *config, TsDiagnostics *diagnostics)
{
    TsArena *arena = ts_arena_new();
    TsSite *site = TS_NEW(arena, TsSite, 1);
    site->arena = arena;
    site->config = config;
    site->diagnostics = diagnostics;
    site->templates = ts_templates_new(diagnostics);
    site->urls = g_hash_table_new(g_str_hash, g_str_equal);
    site->back_links = g_hash_table_new(NULL, NULL);
    read_labels(site);
    for (size_t kind = 0; kind < G_N_ELEMENTS(site->layouts); kind++)
        site->layouts[kind] = ts_page_layout_usual();
    return site;
}

void ts_site_free(TsSite *site)
{
    g_clear_pointer(&site->output, ts_output_close);
    g_hash_table_unref(site->back_links);
    g_hash_table_unref(site->urls);
    g_hash_table_unref(site->labels);
    ts_templates_free(site->templates);
    ts_arena_free(site->arena);
}

const char *ts_site_label(const TsSite *site, const char *key)
{
    const char *label = g_hash_table_lookup(site->labels, key);
    g_assert(label);
    return label;
}

const char *ts_part_title(const TsSite *site, const TsPart *part, const char *key)
{
    return part->title ? part->title : ts_site_label(site, key);
}

bool ts_site_claim(TsSite *site, const char *name)
{
    return g_hash_table_add(site->urls, (char *)name);
}

void ts_site_add_task(TsSite *site, TsPageWriter write, const void *subject)
{
    TsTask *task = TS_NEW(site->arena, TsTask, 1);
    *task = (TsTask){.write = write, .subject = subject};
    ts_list_add(site->arena, &site->tasks, task);
}

const TsDoc *ts_site_doc(const TsSite *site, const TsSymbol *symbol)
{
    return ts_comments_doc(site->comments, symbol);
}

bool ts_site_shows(const TsSite *site, const TsSymbol *symbol, TsExtra extra)
{
    return ts_doc_shows(ts_site_doc(site, symbol), site->config, extra);
}

TsList ts_site_select(const TsSite *site, bool (*is_wanted)(const TsSymbol *))
{
    TsList selected = {0};
    TsSymbolList all = ts_symbols_all(site->symbols);
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i]->url && !all.items[i]->is_external && is_wanted(all.items[i]))
            ts_list_add(site->arena, &selected, all.items[i]);
    return selected;
}

static const char *keep(const TsSite *site, const char *text)
{
    return ts_arena_strdup(site->arena, text ? text : "");
}

void ts_site_add_source(TsSite *site, const char *path, const char *shown_path, const char *text)
{
    TsInput *input = TS_NEW(site->arena, TsInput, 1);
    input->is_c = g_str_has_suffix(path, ".c");
    input->kind = input->is_c ? TS_INPUT_SOURCE : TS_INPUT_HEADER;
    input->path = keep(site, path);
    input->given_path = input->shown_path = keep(site, shown_path);
    input->name = strrchr(input->path, '/') + 1;
    input->order = site->inputs.count + site->added_sources.count;
    input->text = keep(site, text);
    input->length = strlen(text);
    input->differs_from_disk = true;
    ts_list_add(site->arena, &site->added_sources, input);
}

void ts_site_watch(TsSite *site, const char *path)
{
    if (*path)
        ts_list_add(site->arena, &site->watched, keep(site, path));
}

TsArena *ts_site_arena(const TsSite *site)
{
    return site->arena;
}

TsTemplates *ts_site_templates(const TsSite *site)
{
    return site->templates;
}

TsDiagnostics *ts_site_diagnostics(const TsSite *site)
{
    return site->diagnostics;
}

const char *ts_site_new_url(TsSite *site, const char *name)
{
    const char *extension = site->config->html_file_extension;
    const char *url = ts_arena_printf(site->arena, "%s%s", name, extension);
    for (unsigned number = 2; !ts_site_claim(site, url); number++)
        url = ts_arena_printf(site->arena, "%s-%u%s", name, number, extension);
    return url;
}

TsNavNode *ts_site_take_main_page(TsSite *site)
{
    return g_steal_pointer(&site->vacant_main_page);
}

TsNavNode *ts_site_add_node(TsSite *site, TsNavNode *parent, const char *label, const char *url)
{
    TsNavNode *node = TS_NEW(site->arena, TsNavNode, 1);
    node->label = keep(site, label);
    node->url = keep(site, url);
    node->parent = !parent ? &site->root : parent->depth < DEEPEST_NODE ? parent : parent->parent;
    node->depth = node->parent->depth + 1;
    ts_list_add(site->arena, &node->parent->children, node);
    return node;
}

static void write_added_page(TsPage *page, const void *subject)
{
    const AddedPage *added = subject;
    ts_page_start(page, added->node->url, added->node, added->title);
    ts_set_markup(page->data, "markup", added->body);
    ts_page_finish(page, "site/prose.xhtml#added");
}

void ts_site_add_page(TsSite *site, const TsNavNode *node, const char *title, const char *body)
{
    AddedPage *added = TS_NEW(site->arena, AddedPage, 1);
    *added = (AddedPage){node, keep(site, title), keep(site, body)};
    ts_site_add_task(site, write_added_page, added);
}

static void write_redirect(TsPage *page, const void *subject)
{
    const Redirect *redirect = subject;
    ts_page_start(page, redirect->url, NULL, redirect->title);
    ts_set_text(page->data, "url", redirect->target);
    ts_render(page->site->templates, "site/redirect.xhtml", page->data, page->out);
    ts_page_write(page, redirect->url);
}

void ts_site_add_redirect(TsSite *site, const char *url, const char *title, const char *target)
{
    Redirect *redirect = TS_NEW(site->arena, Redirect, 1);
    *redirect = (Redirect){url, title, target};
    ts_site_add_task(site, write_redirect, redirect);
}

void ts_site_add_styles(TsSite *site, const char *resource)
{
    ts_list_add(site->arena, &site->styles, keep(site, resource));
}

void ts_site_add_search_entry(TsSite *site, TsSearchEntry entry)
{
    TsSearchEntry *kept = TS_NEW(site->arena, TsSearchEntry, 1);
    *kept = (TsSearchEntry){keep(site, entry.kind), keep(site, entry.name), keep(site, entry.scope),
                            keep(site, entry.url), keep(site, entry.prose)};
    ts_list_add(site->arena, &site->search_entries, kept);
}

static const TsSymbol *find_name_or_file(const TsSite *site, const char *name)
{
    const TsSymbol *symbol = ts_symbols_find(site->symbols, NULL, name, NULL);
    return symbol ? symbol : ts_symbols_find_path(site->symbols, name);
}

const char *ts_site_symbol_url(const TsSite *site, const char *name)
{
    const TsSymbol *symbol = find_name_or_file(site, name);
    return symbol ? symbol->url : NULL;
}

void ts_site_add_back_link(TsSite *site, const char *name, const char *label, const char *url)
{
    const TsSymbol *symbol = find_name_or_file(site, name);
    TsBackLink *link = TS_NEW(site->arena, TsBackLink, 1);
    *link = (TsBackLink){keep(site, label), keep(site, url)};
    if (symbol)
        g_hash_table_insert(site->back_links, (void *)symbol, link);
}
