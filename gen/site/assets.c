/* The style sheet, the script, copies of the project's own files, and the chrome that uses them. */
#include "site/model.h"

#include "base/resources.h"
#include "config/paths.h"

#define STYLE_SHEET "tracesmith.css"
#define SCRIPT "tracesmith.js"

enum {
    STOCK_HUE = 220
};

static void write_theme(TsPage *page, G_GNUC_UNUSED const void *subject)
{
    const TsSite *site = page->site;
    TsObject *data = ts_object_new(page->arena);
    int hue = site->config->html_colorstyle_hue;
    ts_set_flag(data, "has_hue", hue != STOCK_HUE);
    ts_set_number(data, "hue", hue);
    ts_set_number(data, "tree_width", site->config->treeview_width);
    ts_set_number(data, "tab_size", site->config->tab_size);
    TsItems more = ts_set_list(data, "more_styles");
    TS_EACH(char, path, site->styles)
        ts_set_markup(ts_add_item(more), "text", ts_resource_find(path)->text);
    ts_render(site->templates, "site/tracesmith.css", data, page->out);
    ts_page_write(page, STYLE_SHEET);
    ts_render(site->templates, "site/tracesmith.js.txt", data, page->out);
    ts_page_write(page, SCRIPT);
}

static void write_copy(TsPage *page, const void *subject)
{
    const TsDocFile *copy = subject;
    if (ts_output_spare(page->site->output, copy->name, copy->path))
        return;
    g_autofree char *content = NULL;
    size_t size_bytes;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(copy->path, &content, &size_bytes, &error)) {
        ts_failure(page->site->diagnostics, "%s", error->message);
        return;
    }
    g_string_append_len(page->out, content, (gssize)size_bytes);
    ts_page_write(page, copy->name);
}

/* As in Doxygen, a copy keeps only its file's name, and the first file of a name wins. */
static void plan_copy(TsSite *site, const char *path, const char *name)
{
    TsDocFile *copy = TS_NEW(site->arena, TsDocFile, 1);
    *copy = (TsDocFile){path, name};
    if (ts_site_claim(site, name))
        ts_site_add_task(site, write_copy, copy);
}

/* Returns the name of the copy of the file that a setting names; NULL if there is none. */
static const char *plan_configured_copy(TsSite *site, const char *key, const char *path)
{
    if (!*path)
        return NULL;
    ts_site_watch(site, path);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        ts_warning(site->diagnostics, TS_NOWHERE, "%s names '%s', which is not a file", key, path);
        return NULL;
    }
    plan_copy(site, path, ts_path_name(path));
    return ts_path_name(path);
}

/* A project's header links its style sheets too, but TsCustomHtml leaves those links out. */
static void plan_style_sheets(TsSite *site)
{
    const TsConfig *config = site->config;
    TsItems sheets = ts_set_list(site->chrome, "style_sheets");
    for (size_t i = 0; i <= config->html_extra_stylesheet.count; i++) {
        const char *name =
            i == 0 ? plan_configured_copy(site, "HTML_STYLESHEET", config->html_stylesheet)
                   : plan_configured_copy(site, "HTML_EXTRA_STYLESHEET",
                                          config->html_extra_stylesheet.items[i - 1]);
        if (name)
            ts_set_text(ts_add_item(sheets), "name", name);
    }
}

static void set_chrome(TsSite *site)
{
    const TsConfig *config = site->config;
    TsObject *chrome = site->chrome;
    ts_set_text(chrome, "project", config->project_name);
    ts_set_text(chrome, "version", config->project_number);
    ts_set_text(chrome, "project_brief", config->project_brief);
    ts_set_text(chrome, "generator_version", TS_VERSION);
    ts_set_text(chrome, "home",
                ts_arena_printf(site->arena, "index%s", config->html_file_extension));
    ts_set_flag(chrome, "has_tabs", !config->disable_index || !config->generate_treeview);
    ts_set_flag(chrome, "has_tree", config->generate_treeview);
    ts_set_flag(chrome, "has_search", config->searchengine);
    ts_set_flag(chrome, "has_tooltips", config->source_tooltips);
    const char *style = config->html_colorstyle;
    ts_set_text(chrome, "theme",
                strcmp(style, "LIGHT") == 0  ? "light"
                : strcmp(style, "DARK") == 0 ? "dark"
                                             : NULL);
    ts_set_flag(chrome, "labels", false);
    ts_set_flag(chrome, "is_deprecated", false);
    ts_set_flag(chrome, "in_groups", false);
}

/* A header is repeated on every page, and most of it is often indentation and empty lines. */
static const char *without_indentation(TsArena *arena, const char *markup)
{
    if (!markup || strstr(markup, "<pre"))
        return markup;
    g_autoptr(GRegex) line_break = g_regex_new("\n[ \t\n]+", 0, 0, NULL);
    g_autofree char *compact = g_regex_replace_literal(line_break, markup, -1, 0, "\n", 0, NULL);
    return ts_arena_strdup(arena, compact);
}

void ts_plan_assets(TsSite *site)
{
    const TsConfig *config = site->config;
    ts_site_claim(site, STYLE_SHEET);
    ts_site_claim(site, SCRIPT);
    ts_site_add_task(site, write_theme, NULL);

    site->chrome = ts_object_new(site->arena);
    set_chrome(site);
    ts_set_text(site->chrome, "logo",
                plan_configured_copy(site, "PROJECT_LOGO", config->project_logo));
    ts_set_text(site->chrome, "icon",
                plan_configured_copy(site, "PROJECT_ICON", config->project_icon));
    plan_style_sheets(site);
    for (size_t i = 0; i < config->html_extra_files.count; i++)
        plan_configured_copy(site, "HTML_EXTRA_FILES", config->html_extra_files.items[i]);

    ts_site_watch(site, config->html_header);
    ts_site_watch(site, config->html_footer);
    site->custom_html = ts_custom_html_read(site->arena, config, site->diagnostics);
    site->custom_html.header = without_indentation(site->arena, site->custom_html.header);

    size_t count;
    const TsDocFile *files = ts_comments_files(site->comments, &count);
    for (size_t i = 0; i < count; i++) {
        ts_site_watch(site, files[i].path);
        if (files[i].name)
            plan_copy(site, files[i].path, files[i].name);
    }
}
