#include "site/page.h"

#include "site/model.h"

/* A part of the page that is rendered when the chrome reaches it. */
typedef struct {
    const TsPage *page;
    const char *source; /* a template's name, or a part of the project's own header or footer */
} Insert;

void ts_page_init(TsPage *page, const TsSite *site)
{
    *page = (TsPage){
        .site = site,
        .arena = ts_arena_new(),
        .out = g_string_new(NULL),
        .scratch = g_string_new(NULL),
        .written = g_ptr_array_new(),
        .line_ids = g_byte_array_new(),
    };
}

void ts_page_clear(TsPage *page)
{
    g_byte_array_unref(page->line_ids);
    g_ptr_array_unref(page->written);
    g_string_free(page->scratch, TRUE);
    g_string_free(page->out, TRUE);
    ts_arena_free(page->arena);
}

const char *ts_page_take(TsPage *page)
{
    const char *text = ts_arena_copy(page->arena, page->scratch->str, page->scratch->len);
    g_string_truncate(page->scratch, 0);
    return text;
}

TsObject *ts_add_link(TsItems links, const char *label, const char *url)
{
    TsObject *link = ts_add_item(links);
    ts_set_text(link, "label", label);
    ts_set_text(link, "url", url);
    return link;
}

const char *ts_page_anchor_url(TsPage *page, const char *id)
{
    ts_page_put(page, page->url_length > 0 ? "" : page->url);
    ts_page_put(page, "#");
    ts_page_put(page, id);
    return ts_page_take(page);
}

const char *ts_page_link(const TsPage *page, const char *url)
{
    size_t length = page->url_length;
    return *url == *page->url && strncmp(url, page->url, length) == 0 && url[length] == '#'
               ? url + length
               : url;
}

/* A tab stands for the list that is its first child, so the two make one step. */
static void add_breadcrumb(TsItems steps, const TsNavNode *node)
{
    if (!node->parent)
        return;
    add_breadcrumb(steps, node->parent);
    if (node->depth == 1 || strcmp(node->url, node->parent->url) != 0)
        ts_add_link(steps, node->label, node->url);
}

static void add_navigation(TsPage *page)
{
    const TsNavNode *current_tab = page->node;
    while (current_tab && current_tab->depth > 1 && !current_tab->tab)
        current_tab = current_tab->parent;
    current_tab = current_tab && current_tab->tab ? current_tab->tab : current_tab;
    TsItems tabs = ts_set_list(page->data, "tabs");
    TS_EACH(TsNavNode, tab, page->site->root.children)
        ts_set_flag(ts_add_link(tabs, tab->label, tab->url), "is_current", tab == current_tab);

    TsItems steps = ts_set_list(page->data, "breadcrumb");
    if (page->node && strcmp(page->node->url, current_tab->url) != 0)
        add_breadcrumb(steps, page->node);
}

void ts_page_start(TsPage *page, const char *url, const TsNavNode *node, const char *title)
{
    page->url = url;
    /* A page in a subfolder has the top of the site as its base. */
    page->url_length = strchr(url, '/') ? 0 : strlen(url);
    page->node = node;
    page->data = ts_object_new(page->arena);
    page->data->base = page->site->chrome;
    page->jumps = ts_set_list(page->data, "jumps");
    g_byte_array_set_size(page->line_ids, 0);

    for (const char *slash = url; (slash = strchr(slash, '/')); slash++)
        ts_page_put(page, "../");
    ts_set_text(page->data, "base", ts_page_take(page));
    ts_set_text(page->data, "self", page->url_length > 0 ? NULL : url);
    ts_set_text(page->data, "title", title);
    ts_set_text(page->data, "heading", title);
    add_navigation(page);
}

static void write_body(GString *out, const void *context)
{
    const Insert *insert = context;
    ts_render(insert->page->site->templates, insert->source, insert->page->data, out);
}

static void write_custom_html(GString *out, const void *context)
{
    const Insert *insert = context;
    const TsValue *title = ts_object_find(insert->page->data, ts_key("title"));
    ts_custom_html_append(out, insert->source, title->text.data);
}

static void set_insert(TsPage *page, const char *key, TsWriter write, const char *source)
{
    Insert *insert = TS_NEW(page->arena, Insert, 1);
    *insert = (Insert){page, source};
    ts_set_writer(page->data, key, source ? write : NULL, insert);
}

void ts_page_finish(TsPage *page, const char *body)
{
    const TsCustomHtml *custom = &page->site->custom_html;
    set_insert(page, "custom_head", write_custom_html, custom->head);
    set_insert(page, "custom_header", write_custom_html, custom->header);
    set_insert(page, "custom_footer", write_custom_html, custom->footer);
    set_insert(page, "body", write_body, body);
    ts_render(page->site->templates, "site/page.xhtml", page->data, page->out);
    ts_page_write(page, page->url);
}

void ts_page_write(TsPage *page, const char *name)
{
    ts_output_write(page->site->output, name, page->out->str, page->out->len);
    g_ptr_array_add(page->written, (char *)name);
    g_string_truncate(page->out, 0);
}
