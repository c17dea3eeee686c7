/* Loads a site's schemas, gives each element its address, and adds the pages. */
#include "site/schema_site.h"

#include "comments/markup.h"
#include "emit/emit.h"
#include "layout/layout.h"
#include "site/model.h"
#include "site/schema_pages.h"

/* Generated files that are inputs as well must not be documented twice. */
static const TsInput *find_generated(const TsInputs *inputs, const TsGenerated *file)
{
    for (size_t i = 0; i < inputs->count; i++)
        if (strcmp(inputs->files[i].name, file->name) == 0)
            return &inputs->files[i];
    return NULL;
}

static void add_generated(TsSite *site, const TsInputs *inputs, const TsSchemaSet *set,
                          const char *schema_path)
{
    TsArena *arena = ts_site_arena(site);
    g_autoptr(GPtrArray) files = ts_emit(set, false, ts_site_diagnostics(site));
    const TsInput *first = find_generated(inputs, files->pdata[0]);
    g_autofree char *folder =
        first ? g_path_get_dirname(first->path) : g_strconcat(schema_path, ".generated", NULL);
    for (unsigned i = 0; i < files->len; i++) {
        const TsGenerated *file = files->pdata[i];
        const char *path = ts_arena_printf(arena, "%s/%s", folder, file->name);
        const TsInput *input = find_generated(inputs, file);
        /* A file of that name elsewhere is the user's own, such as a stub that is filled in. */
        if (!input || strcmp(input->path, path) == 0)
            ts_site_add_source(site, path, input ? input->shown_path : file->name, file->text->str);
    }
}

static bool add_sources(TsSite *site, const TsInputs *inputs, void *context)
{
    TsSchemaSite *schemas = context;
    TsArena *arena = ts_site_arena(site);
    TsList paths = {0};
    const char *first_path = NULL;
    for (const TsInput *input = inputs->files; input < inputs->files + inputs->count; input++) {
        if (input->kind != TS_INPUT_SCHEMA)
            continue;
        first_path = first_path ? first_path : input->path;
        ts_list_add(arena, &paths, input->given_path);
    }
    if (!first_path)
        return true;
    ts_list_add(arena, &paths, NULL);
    schemas->set =
        ts_layout_load((const char *const *)paths.items, NULL, ts_site_diagnostics(site));
    if (!schemas->set)
        return false;

    TS_EACH(const TsSchema, schema, schemas->set->schemas)
        if (!schema->is_built_in)
            ts_site_watch(site, schema->text->path);
    add_generated(site, inputs, schemas->set, first_path);
    if (schemas->unnamed_project) {
        schemas->unnamed_project->project_name = schemas->set->root->info.name;
        schemas->unnamed_project->optimize_output_for_c = true;
        schemas->unnamed_project->project_number = schemas->set->root->version;
    }
    return true;
}

const char *ts_schema_url(const TsSchemaPages *pages, const TsInfo *info)
{
    return g_hash_table_lookup(pages->urls, info);
}

static void add_to(const TsSchemaPages *pages, GHashTable *table, const void *key, const void *item)
{
    TsList *list = g_hash_table_lookup(table, key);
    if (!list)
        g_hash_table_insert(table, (void *)key, list = TS_NEW(pages->arena, TsList, 1));
    if (list->count == 0 || list->items[list->count - 1] != item)
        ts_list_add(pages->arena, list, item);
}

/* Gives an element an anchor on the page of `page`. Names hold no dot, so anchors are unique. */
static void place(const TsSchemaPages *pages, const TsInfo *info, const TsInfo *page,
                  const char *scope)
{
    const char *url = ts_schema_url(pages, page);
    g_hash_table_insert(pages->urls, (void *)info,
                        ts_arena_printf(pages->arena, "%.*s#%s.%s", (int)strcspn(url, "#"), url,
                                        scope, info->name));
}

static void place_all(const TsSchemaPages *pages, TsList elements, const TsInfo *page,
                      const char *scope)
{
    TS_EACH(const TsInfo, info, elements)
        if (info->name)
            place(pages, info, page, scope);
}

static void place_type(const TsSchemaPages *pages, const TsType *type)
{
    const TsInfo *overview = &type->schema->info;
    if (type->kind < TS_TYPE_UNION) {
        place(pages, &type->info, overview, "type");
        place_all(pages, type->values, overview,
                  ts_arena_printf(pages->arena, "type.%s", type->info.name));
        return;
    }
    const char *name = ts_arena_printf(pages->arena, "schema-%s-%s%s%s", type->schema->c.prefix,
                                       type->parent ? type->parent->info.name : "",
                                       type->parent ? "-" : "", type->info.name);
    g_hash_table_insert(pages->urls, (void *)&type->info,
                        (char *)ts_site_new_url(pages->site, name));
    TsList fields = ts_type_flat_fields(pages->arena, type);
    place_all(pages, fields, &type->info, "field");
    TS_EACH(const TsField, field, fields)
        if (field->type)
            add_to(pages, pages->users, field->type, type);
}

static void place_schema(const TsSchemaPages *pages, const TsSchema *schema, const char *url)
{
    const TsInfo *page = &schema->info;
    g_hash_table_insert(pages->urls, (void *)page, (char *)url);
    TS_EACH(const TsTerm, term, schema->terms)
        place(pages, &term->info, page, term->is_event_class ? "event-class" : "label");
    place_all(pages, schema->devices, page, "device");
    place_all(pages, schema->sets, page, "counter-set");
    place_all(pages, schema->backends, page, "backend");
    place_all(pages, schema->carried, page, "carried");
    place_all(pages, schema->constants, page, "constant");
    TS_EACH(const TsBackend, backend, schema->backends)
        TS_EACH(const TsCategory, category, backend->categories) {
            place(pages, &category->info, page, "category");
            place_all(pages, category->counters, page,
                      ts_arena_printf(pages->arena, "counter.%s", category->info.name));
        }
    TS_EACH(const TsType, type, schema->types)
        place_type(pages, type);

    TS_EACH(const TsCName, name, schema->c_names) {
        const TsInfo *origin = ts_schema_url(pages, name->origin) ? name->origin : page;
        add_to(pages, pages->c_names, origin, name);
        ts_site_add_back_link(pages->site, name->name, origin->name, ts_schema_url(pages, origin));
    }
}

void ts_schema_set_info(const TsSchemaPages *pages, TsObject *view, const TsInfo *info)
{
    TsArena *arena = view->arena;
    const char *url = ts_schema_url(pages, info);
    const char *anchor = url ? strchr(url, '#') : NULL;
    ts_set_text(view, "name", info->name);
    ts_set_text(view, "url", url);
    ts_set_text(view, "anchor", anchor ? anchor + 1 : NULL);
    ts_set_markup(view, "doc", info->doc ? ts_markdown_to_xhtml(arena, info->doc) : NULL);
    ts_set_text(view, "since", info->since);
    ts_set_text(view, "deprecated", info->deprecated);
    TsItems items = ts_set_list(view, "c_names");
    const TsList *names = g_hash_table_lookup(pages->c_names, info);
    for (size_t i = 0; names && i < names->count; i++) {
        const TsCName *name = names->items[i];
        TsObject *item = ts_add_item(items);
        ts_set_text(item, "c_name", name->name);
        ts_set_text(item, "c_url", ts_site_symbol_url(pages->site, name->name));
        ts_set_flag(item, "is_function", name->kind == TS_C_FUNCTION);
    }
}

void ts_schema_index(const TsSchemaPages *pages, const TsInfo *info, const char *kind,
                     const char *scope)
{
    ts_site_add_search_entry(pages->site, (TsSearchEntry){.kind = kind,
                                                          .name = info->name,
                                                          .scope = scope,
                                                          .url = ts_schema_url(pages, info),
                                                          .prose = info->doc});
}

static const char *render(const TsSchemaPages *pages, const char *template, const TsObject *view)
{
    g_autoptr(GString) out = g_string_new(NULL);
    ts_render(ts_site_templates(pages->site), template, view, out);
    return ts_arena_copy(pages->arena, out->str, out->len);
}

static void add_type_page(const TsSchemaPages *pages, TsNavNode *parent, const TsType *type)
{
    TsNavNode *node =
        ts_site_add_node(pages->site, parent, type->info.name, ts_schema_url(pages, &type->info));
    TsSchemaPages for_one_page = *pages;
    g_autoptr(TsArena) scratch = for_one_page.arena = ts_arena_new();
    const TsObject *view = ts_schema_type_page(&for_one_page, type);
    ts_site_add_page(pages->site, node,
                     render(&for_one_page, "site/schema/words.txt#type_title", view),
                     render(&for_one_page, "site/schema/type.xhtml", view));
    TS_EACH(const TsType, option, type->cases)
        add_type_page(pages, node, option);
}

/* Adds a section of the overview to the tree, if it has any rows. */
static TsNavNode *add_section(const TsSchemaPages *pages, TsNavNode *parent, const TsSchema *schema,
                              const TsObject *overview, const char *key)
{
    if (!ts_object_find(overview, ts_key(key))->list.first)
        return NULL;
    const char *words = ts_arena_printf(pages->arena, "site/schema/words.txt#%s", key);
    return ts_site_add_node(
        pages->site, parent, render(pages, words, overview),
        ts_arena_printf(pages->arena, "%s#schema-%s", ts_schema_url(pages, &schema->info), key));
}

static void add_schema(const TsSchemaPages *pages, TsNavNode *main_page, const TsSchema *schema)
{
    const TsObject *overview = ts_schema_overview(pages, schema);
    const char *title = render(pages, "site/schema/words.txt#schema_title", overview);
    TsNavNode *node =
        main_page ? main_page
                  : ts_site_add_node(pages->site, NULL, title, ts_schema_url(pages, &schema->info));
    ts_site_add_page(pages->site, node, title,
                     render(pages, "site/schema/overview.xhtml", overview));

    add_section(pages, node, schema, overview, "labels");
    add_section(pages, node, schema, overview, "event_classes");
    add_section(pages, node, schema, overview, "backends");
    TsNavNode *packets = add_section(pages, node, schema, overview, "packets");
    TsNavNode *records = add_section(pages, node, schema, overview, "records");
    add_section(pages, node, schema, overview, "enums");
    add_section(pages, node, schema, overview, "strings");
    if (schema->stream.header)
        add_type_page(pages, packets, schema->stream.header);
    TS_EACH(const TsType, packet, schema->stream.packets)
        add_type_page(pages, packets, packet);
    TS_EACH(const TsType, type, schema->types)
        if (type->kind == TS_TYPE_RECORD || type->kind == TS_TYPE_UNION)
            add_type_page(pages, records, type);
}

static void add_pages(TsSite *site, void *context)
{
    const TsSchemaSet *set = ((const TsSchemaSite *)context)->set;
    if (!set)
        return;
    g_autoptr(GHashTable) urls = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) c_names = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) users = g_hash_table_new(NULL, NULL);
    TsSchemaPages pages = {site, ts_site_arena(site), urls, c_names, users};
    TsNavNode *main_page = ts_site_take_main_page(site);
    TS_EACH(const TsSchema, schema, set->schemas) {
        const char *name = ts_arena_printf(pages.arena, "schema-%s", schema->c.prefix);
        place_schema(&pages, schema,
                     main_page && schema == set->root ? main_page->url
                                                      : ts_site_new_url(site, name));
    }
    /* A schema comes before the ones that it imports. */
    for (size_t i = set->schemas.count; i-- > 0;)
        add_schema(&pages, set->schemas.items[i] == set->root ? main_page : NULL,
                   set->schemas.items[i]);
    ts_site_add_styles(site, "templates/site/schema/diagram.css");
    ts_site_add_styles(site, "templates/site/schema/schema.css");
}

TsSiteExtension ts_schema_site_extension(TsSchemaSite *schemas)
{
    return (TsSiteExtension){add_sources, add_pages, schemas};
}

void ts_schema_site_clear(TsSchemaSite *schemas)
{
    g_clear_pointer(&schemas->set, ts_schema_set_free);
}
