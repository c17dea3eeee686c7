#include "describe.h"

#include "base/file.h"

typedef struct {
    const char *const *paths;
    const TsIndexSource *sources;
    const TsIndex *index;
    GArray **line_starts;
    GString *out;
} Description;

static GArray *find_lines(const char *text)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (const char *at = text; at; at = strchr(at, '\n') ? strchr(at, '\n') + 1 : NULL) {
        uint32_t start = (uint32_t)(at - text);
        g_array_append_val(starts, start);
    }
    return starts;
}

static void add_place(const Description *description, uint32_t file, uint32_t offset)
{
    const GArray *starts = description->line_starts[file];
    guint line = 0;
    for (guint step = 1U << 30; step; step /= 2)
        if (line + step < starts->len && g_array_index(starts, uint32_t, line + step) <= offset)
            line += step;
    g_string_append_printf(description->out, "%s:%u:%u", description->paths[file], line + 1,
                           offset - g_array_index(starts, uint32_t, line) + 1);
}

static void add_entity(const Description *description, uint32_t number)
{
    const TsIndexEntity *entity =
        number == TS_INDEX_NONE ? NULL : &description->index->entities[number];
    if (entity && !entity->outside_name)
        add_place(description, entity->place.file, entity->place.offset);
    else
        g_string_append(description->out, entity ? entity->outside_name : "nothing");
    g_string_append_c(description->out, '\n');
}

static void describe_file(const Description *description, uint32_t number)
{
    static const char *const roles[] = {"presumes", "uses", "declares", "defines"};
    const TsIndexFile *file = &description->index->files[number];
    GString *out = description->out;
    for (size_t i = 0; i < file->include_count; i++) {
        add_place(description, number, file->includes[i].offset);
        g_string_append_printf(out, " includes %s\n", description->paths[file->includes[i].file]);
    }
    for (size_t i = 0; i < file->declaration_count; i++) {
        const TsIndexExpansion *expansion = file->declarations[i].expansion;
        add_place(description, number, file->declarations[i].offset);
        if (expansion)
            g_string_append_printf(out, " expands to [%s] %s%s in ", expansion->type,
                                   expansion->name, expansion->arguments);
        else
            g_string_append(out, " is ");
        add_entity(description, expansion ? expansion->parent : file->declarations[i].entity);
    }
    for (size_t i = 0; i < file->reference_count; i++) {
        TsIndexReference reference = file->references[i];
        add_place(description, number, reference.offset);
        g_string_append_printf(out, " %.*s %s ", reference.length,
                               description->sources[number].text + reference.offset,
                               roles[reference.role]);
        add_entity(description, reference.entity);
    }
    for (size_t i = 0; i < file->relation_count; i++) {
        add_place(description, number, file->relations[i].offset);
        g_string_append(out,
                        file->relations[i].kind == TS_INDEX_DERIVES ? " derives " : " overrides ");
        add_entity(description, file->relations[i].object);
    }
}

char *describe_index(const char *const *paths, const TsIndexOptions *options, TsIndex *effort)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    size_t count = g_strv_length((char **)paths);
    TsIndexSource *sources = TS_NEW(arena, TsIndexSource, count);
    for (size_t i = 0; i < count; i++) {
        const TsText *text = ts_file_read(arena, paths[i], G_MAXINT, diagnostics);
        g_autofree char *path = g_canonicalize_filename(paths[i], NULL);
        if (!text)
            return g_strdup(ts_diagnostics_text(diagnostics));
        sources[i] = (TsIndexSource){ts_arena_strdup(arena, path), text->text, text->size_bytes};
    }
    TsIndexer *indexer = ts_index_start(sources, count, options);
    const TsIndex *index = ts_index_finish(indexer, diagnostics);
    Description description = {paths, sources, index, TS_NEW(arena, GArray *, count),
                               g_string_new(ts_diagnostics_text(diagnostics))};
    for (size_t i = 0; i < count; i++)
        description.line_starts[i] = find_lines(sources[i].text);
    for (uint32_t i = 0; index && i < count; i++)
        describe_file(&description, i);
    for (size_t i = 0; i < count; i++)
        g_array_unref(description.line_starts[i]);
    if (index && effort)
        *effort = (TsIndex){.indexed_count = index->indexed_count, .unit_count = index->unit_count};
    ts_index_free(indexer);
    return g_string_free(description.out, FALSE);
}
