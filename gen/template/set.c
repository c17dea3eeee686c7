/* The compiled files, found by name and shared between threads. */
#include "base/resources.h"
#include "template/compiled.h"

static void release_file(void *file)
{
    g_hash_table_unref(((TsTemplate *)file)->parts);
}

TsTemplates *ts_templates_new(TsDiagnostics *diagnostics)
{
    TsTemplates *templates = g_new0(TsTemplates, 1);
    g_mutex_init(&templates->lock);
    templates->arena = ts_arena_new();
    templates->files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, release_file);
    templates->diagnostics = diagnostics;
    return templates;
}

void ts_templates_free(TsTemplates *templates)
{
    if (!templates)
        return;
    g_hash_table_unref(templates->files);
    ts_arena_free(templates->arena);
    g_mutex_clear(&templates->lock);
    g_free(templates);
}

void ts_templates_add(TsTemplates *templates, const TsText *text)
{
    g_mutex_lock(&templates->lock);
    ts_template_compile(templates, text->path, text);
    g_mutex_unlock(&templates->lock);
}

const TsTemplate *ts_templates_get(TsTemplates *templates, const char *name)
{
    g_autofree char *copy = g_strdup(name);
    char *part = copy;
    const char *file = strsep(&part, "#");

    g_mutex_lock(&templates->lock);
    const TsTemplate *template = g_hash_table_lookup(templates->files, file);
    if (!template) {
        g_autofree char *path = g_strconcat("templates/", file, NULL);
        const TsResource *resource = ts_resource_find(path);
        template = resource ? ts_template_compile(templates, file, resource) : NULL;
    }
    g_mutex_unlock(&templates->lock);

    if (template && part)
        template = g_hash_table_lookup(template->parts, part);
    if (!template)
        ts_failure(templates->diagnostics, "there is no template '%s'", name);
    return template ? template : &templates->missing;
}

void ts_templates_prepare(TsTemplates *templates, const char *folder)
{
    for (size_t i = 0; i < ts_resource_count; i++) {
        const char *name = strchr(ts_resource_table[i].path, '/') + 1;
        if (g_str_has_prefix(name, folder) && g_str_has_suffix(name, ".xhtml"))
            ts_templates_get(templates, name);
    }
}
