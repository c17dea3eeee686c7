#include "emit/emitter.h"

static void free_generated(void *data)
{
    TsGenerated *file = data;
    g_free(file->name);
    g_string_free(file->text, TRUE);
    g_free(file);
}

TsGenerated *ts_emit_file(TsEmitter *emitter, const char *name, const char *template,
                          const TsObject *data)
{
    TsGenerated *file = g_new0(TsGenerated, 1);
    file->name = g_strdup(name);
    file->text = g_string_new(NULL);
    ts_render(emitter->templates, template, data, file->text);
    g_ptr_array_add(emitter->files, file);
    return file;
}

static void set_names(TsObject *view, const TsSchema *schema)
{
    const TsSchemaNames *c = &schema->c;
    ts_set_text(view, "schema_name", schema->info.name);
    ts_set_text(view, "version", schema->version);
    ts_set_text(view, "prefix", c->prefix);
    ts_set_text(view, "macro_prefix", c->macro_prefix);
    ts_set_text(view, "descriptor", c->descriptor);
    ts_set_text(view, "term_table", c->terms);
    ts_set_text(view, "guid_of", c->guid_of);
    ts_set_text(view, "guid_name", c->guid_name);
    ts_set_text(view, "make_writer", c->writer);
    ts_set_text(view, "make_cursor", c->cursor);
    ts_set_text(view, "make_reader", c->reader);
    ts_set_text(view, "umbrella_file", c->umbrella_file);
    ts_set_text(view, "tables_header_file", c->tables_header_file);
    ts_set_text(view, "client_header_file", schema->client.header_file);
    ts_set_flag(view, "has_timeline", schema->client.kind == TS_CLIENT_ARMNN);
    ts_set_text(view, "codec_header_file", c->codec_header_file);
}

static TsObject *make_schema_view(TsArena *arena, const TsSchema *schema)
{
    TsObject *view = ts_object_new(arena);
    set_names(view, schema);
    TsItems imports = ts_set_list(view, "imports");
    TS_EACH(const TsSchema, other, schema->imports)
        set_names(ts_add_item(imports), other);
    TsItems all_imports = ts_set_list(view, "all_imports");
    TS_EACH(const TsSchema, other, schema->closure)
        if (other != schema)
            set_names(ts_add_item(all_imports), other);
    return view;
}

GPtrArray *ts_emit(const TsSchemaSet *set, bool keeps_stubs, TsDiagnostics *diagnostics)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    TsEmitter emitter = {arena, templates, g_ptr_array_new_with_free_func(free_generated),
                         keeps_stubs};
    ts_emit_runtime(&emitter);
    ts_emit_client_runtime(&emitter, set);
    TS_EACH(const TsSchema, schema, set->schemas) {
        const TsObject *view = make_schema_view(arena, schema);
        ts_emit_tables(&emitter, schema, view);
        if (schema->c.codec_header_file)
            ts_emit_codec(&emitter, schema, view);
        ts_emit_client(&emitter, schema, view);
    }
    return emitter.files;
}
