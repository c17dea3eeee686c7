/* The files and flags that libclang is given. Files are edited only in ways that move no byte. */
#include "index/unit.h"

#include "base/resources.h"
#include "index/includes.h"
#include "index/repair.h"
#include "index/trail.h"
#include "template/template.h"

#include <unistd.h>

#define LIBRARY_FOLDER TS_BUILT_IN_FOLDER "templates/index/std/"

typedef struct {
    TsReading *reading;
    TsArena *arena;
    TsTemplates *templates;
    GArray *files;
    GPtrArray *flags;
    TsObject *data;
} Builder;

static void add_file(Builder *builder, const char *path, const char *text, size_t size_bytes)
{
    struct CXUnsavedFile file = {path, text, size_bytes};
    g_array_append_val(builder->files, file);
}

static const char *add_rendering(Builder *builder, const char *path, const char *template,
                                 const TsObject *data)
{
    g_autoptr(GString) out = g_string_new(NULL);
    ts_render(builder->templates, template, data, out);
    const char *text = ts_arena_copy(builder->arena, out->str, out->len);
    add_file(builder, path, text, out->len);
    return text;
}

/* An #include has no way to write some characters. */
const char *ts_unit_path(TsArena *arena, const TsNode *node)
{
    return strpbrk(node->path, "\"\\\r\n")
               ? ts_arena_printf(arena, TS_BUILT_IN_FOLDER "renamed/%u", node->number)
               : node->path;
}

/* The compiler must read the header that the graph names, which no one list of paths ensures. */
static void redirect_includes(TsArena *arena, const TsNode *node, char *text)
{
    for (size_t i = 0; i < node->scan.include_count; i++) {
        const TsScanInclude *include = &node->scan.includes[i];
        const char *name = node->included[i] ? ts_shortcut(arena, node->included[i]) : NULL;
        size_t room = strlen(include->name);
        if (!name || strlen(name) > room)
            continue;
        char *quote = memset(text + include->name_offset, ' ', room + 2);
        quote[0] = '"';
        *(char *)mempcpy(quote + 1, name, strlen(name)) = '"';
    }
}

static void blank(char *text, const TsScanRange *ranges, size_t count)
{
    for (size_t i = 0; i < count; i++)
        for (uint32_t at = ranges[i].start; at < ranges[i].end; at++)
            text[at] = text[at] == '\n' ? '\n' : ' ';
}

static void add_node(Builder *builder, const TsNode *node)
{
    TsReading *reading = builder->reading;
    char *text = ts_arena_copy(builder->arena, node->text, node->size_bytes);
    redirect_includes(builder->arena, node, text);
    if (!reading->hosts[node->number] || !reading->project->options->bodies)
        blank(text, node->scan.bodies, node->scan.body_count);
    blank(text, node->scan.fillers, node->scan.filler_count);
    const char *path = ts_unit_path(builder->arena, node);
    add_file(builder, path, text, node->is_faulty ? 0 : node->size_bytes);

    TsObject *data = ts_object_new(builder->arena);
    ts_set_text(data, "path", path);
    ts_set_flag(data, "is_read_once", node->is_read_once);
    add_rendering(
        builder,
        ts_arena_printf(builder->arena, TS_SHORTCUT_FOLDER "%s", ts_shortcut(builder->arena, node)),
        "index/unit.h#forward", data);
}

static void add_library(Builder *builder)
{
    for (size_t i = 0; i < ts_resource_count; i++) {
        const TsResource *file = &ts_resource_table[i];
        if (g_str_has_prefix(file->path, "templates/index/std/"))
            add_file(builder, ts_arena_printf(builder->arena, TS_BUILT_IN_FOLDER "%s", file->path),
                     file->text, file->size_bytes);
    }
    TsList headers = ts_built_in_rows(builder->arena, "std/headers.txt");
    TS_EACH(TsList, row, headers) {
        TsObject *data = ts_object_new(builder->arena);
        ts_set_text(data, "c_header", row->count > 1 ? row->items[1] : NULL);
        add_rendering(builder,
                      ts_arena_printf(builder->arena, LIBRARY_FOLDER "%s", (char *)row->items[0]),
                      "index/unit.h#standard_header", data);
    }
}

static void describe_root(Builder *builder, const TsRoot *root, TsList files, TsItems roots)
{
    TsObject *item = ts_add_item(roots);
    TsItems includes = ts_set_list(item, "files");
    TS_EACH(TsNode, file, files)
        ts_set_text(ts_add_item(includes), "shortcut", ts_shortcut(builder->arena, file));
    TsItems items = ts_set_list(item, "fences");
    for (guint i = 0; i < root->terms.fences->len; i++) {
        TsFence fence = g_array_index(root->terms.fences, TsFence, i);
        if (builder->reading->unit->roots.count == 1 &&
            (fence.kind == TS_FENCE_HIDE || fence.kind == TS_FENCE_RENAME))
            continue;
        const TsScanWord *word = &ts_name_at(builder->reading->project, fence.name)->word;
        TsObject *data = ts_add_item(items);
        ts_set_span(data, "name", word->text, word->length);
        ts_set_number(data, "variant", fence.variant);
        ts_set_flag(data, "is_type", fence.kind == TS_FENCE_TYPE);
        ts_set_flag(data, "is_hidden", fence.kind == TS_FENCE_HIDE);
        ts_set_flag(data, "is_renamed", fence.kind == TS_FENCE_RENAME);
    }
}

/* Headers that an #if may keep from their host are read last, where they disturb no root. */
static void add_appendix(Builder *builder)
{
    TsObject *data = ts_object_new(builder->arena);
    TsItems roots = ts_set_list(data, "roots");
    TS_EACH(TsRoot, root, builder->reading->unit->roots) {
        TsList files = {0};
        size_t needed = 0;
        // Those before a guest come too, as it may count on them.
        TS_EACH(TsNode, file, root->node->closure) {
            if (file == root->node || !ts_is_input(builder->reading->project, file) ||
                !(file->scan.is_guarded || file->is_read_once))
                continue;
            ts_list_add(builder->arena, &files, file);
            if (file->may_be_skipped && builder->reading->hosts[file->number] == root)
                needed = files.count;
        }
        files.count = needed;
        if (files.count)
            describe_root(builder, root, files, roots);
        builder->reading->mark_count += 1 + (files.count > 0);
    }

    add_rendering(builder, TS_APPENDIX_PATH, "index/unit.h#roots", data);
}

static void add_flags(Builder *builder, const char *prefix, const char *const *values)
{
    for (; values && *values; values++)
        g_ptr_array_add(builder->flags, ts_arena_printf(builder->arena, "%s%s", prefix, *values));
}

#define STRINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void choose_flags(Builder *builder, const TsRoot *root, bool has_library)
{
    const TsCommand *command = root->node->command;
    const TsProject *project = builder->reading->project;
    // A corrected spelling would be a wrong link.
    add_flags(builder, "",
              STRINGS("-w", "-Wno-everything", "-ferror-limit=0", "-fno-spell-checking",
                      "-fdeclspec", "-fshow-overloads=best"));
    if (builder->reading->unit->trail >= 0)
        add_flags(builder, "", STRINGS("-H"));
    add_flags(builder, "-iquote", STRINGS(TS_SHORTCUT_FOLDER));
    if (root->is_cpp)
        add_flags(builder, "",
                  STRINGS("-xc++", project->needs_cpp20 ? "-std=gnu++20" : "-std=gnu++17",
                          "-fno-access-control"));
    else
        add_flags(builder, "", STRINGS("-xc", "-std=gnu17"));
    // The GNU dialects define these, and projects use them as names.
    add_flags(builder, "-U", STRINGS("linux", "unix"));
    if (has_library)
        add_flags(builder, "", STRINGS("-nostdinc++", "-isystem" LIBRARY_FOLDER));
    for (size_t i = 0; command && i < command->flags.count; i++)
        g_ptr_array_add(builder->flags, command->flags.items[i]);
    add_flags(builder, "-D", project->options->defines);
    add_flags(builder, "-I", project->options->include_paths);
    TS_EACH(char, folder, project->inferred_roots)
        add_flags(builder, "-idirafter", STRINGS(folder));
    add_flags(builder, "", project->options->compiler_flags);
}

CXTranslationUnit ts_unit_parse(TsReading *reading)
{
    TsProject *project = reading->project;
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new();
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(struct CXUnsavedFile));
    g_autoptr(GPtrArray) flags = g_ptr_array_new();
    Builder builder = {reading, project->arena, templates,
                       files,   flags,          ts_object_new(project->arena)};

    const TsRoot *first = reading->unit->roots.items[0];
    bool has_library = first->is_cpp && !first->uses_system_library;
    ts_set_flag(builder.data, "is_cpp", first->is_cpp);
    ts_set_flag(builder.data, "uses_built_in_library", has_library);
    TsItems roots = ts_set_list(builder.data, "roots");
    TS_EACH(TsRoot, root, reading->unit->roots)
        describe_root(&builder, root, (TsList){(void *[]){root->node}, 1}, roots);
    add_appendix(&builder);
    ts_repair_describe(project, reading->files, &first->withdrawn, builder.data);

    static const char path[] = TS_BUILT_IN_FOLDER "unit";
    add_rendering(&builder, path, "index/unit.h", builder.data);
    reading->stand_ins =
        add_rendering(&builder, TS_STAND_INS_PATH, "index/stand_ins.h", builder.data);
    TS_EACH(TsNode, node, reading->files)
        add_node(&builder, node);
    if (has_library)
        add_library(&builder);
    choose_flags(&builder, first, has_library);

    // An incomplete unit does not instantiate the bodies of templates, which add no link.
    TsClangInput input = {
        path,
        (const char *const *)flags->pdata,
        flags->len,
        (struct CXUnsavedFile *)files->data,
        files->len,
        CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_Incomplete |
            CXTranslationUnit_KeepGoing |
            (project->options->bodies ? 0 : CXTranslationUnit_SkipFunctionBodies)};
    int standard_error = dup(STDERR_FILENO);
    dup2(reading->unit->trail, STDERR_FILENO); // which is where -H writes
    CXTranslationUnit parsed = ts_clang_parse(reading->clang, &input);
    dup2(standard_error, STDERR_FILENO);
    close(standard_error);
    return parsed;
}
