/* Finds where the user's code names what each finding touches. The code is indexed together with
 * the old schema's headers, in which every name that it may have used still exists. */
#include "config/inputs.h"
#include "emit/emit.h"
#include "index/commands.h"
#include "index/index.h"
#include "review/nodes.h"

#include <string.h>

/* The headers are given to libclang from memory, so this folder need not exist. */
#define GENERATED_FOLDER "/tracesmith-old-schema"

typedef struct {
    TsArena *arena;
    GHashTable *touched;   /* a TsList of findings by "name" or "struct.member" */
    GArray *sources;       /* TsIndexSource */
    GPtrArray *texts;      /* the TsText of each source; NULL for those that are generated */
    GHashTable *generated; /* the names of the old files, without stubs */
    GPtrArray *homes;      /* the folders in which the code looks for those */
} Search;

static void touch(Search *search, TsFinding *finding, const char *scope, const char *name)
{
    if (!name)
        return;
    const char *key = scope ? ts_arena_printf(search->arena, "%s.%s", scope, name) : name;
    TsList *findings = g_hash_table_lookup(search->touched, key);
    if (!findings) {
        findings = TS_NEW(search->arena, TsList, 1);
        g_hash_table_insert(search->touched, (char *)key, findings);
    }
    if (findings->count == 0 || findings->items[findings->count - 1] != finding)
        ts_list_add(search->arena, findings, finding);
}

static void touch_names(Search *search, TsFinding *finding, const TsNode *node)
{
    TS_EACH(const char, name, node->c_names)
        touch(search, finding, NULL, name);
    if (node->kind == TS_NODE_FIELD) {
        touch(search, finding, node->field->owner->c.type, node->field->c_name);
        touch(search, finding, node->field->owner->c.type, node->field->c_has);
    } else if (node->kind == TS_NODE_CASE) {
        touch(search, finding, node->type->parent->c.type, node->type->c.member);
    } else if (node->kind == TS_NODE_PACKET) {
        touch(search, finding, node->type->schema->stream.c_packet, node->type->c.member);
    }
    /* A type's name is a part of the names within it, but not of its members' own. */
    TS_EACH(const TsNode, child, node->children)
        if (child->kind != TS_NODE_FIELD || child->c_names.count > 0)
            touch_names(search, finding, child);
}

static void touch_codec(Search *search, TsFinding *finding, const TsType *type)
{
    const char *const functions[] = {type->c.encode, type->c.begin, type->c.put, type->c.decode};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        touch(search, finding, NULL, functions[i]);
}

static void list_touched(Search *search, TsFinding *finding)
{
    if (ts_finding_class(finding) < TS_CLASS_SOURCE && strcmp(finding->rule, "deprecated") != 0)
        return;
    if (finding->old)
        touch_names(search, finding, finding->old);
    const TsNode *holder = ts_finding_holder(finding);
    if (holder && finding->effects & TS_BREAKS_WIRE)
        touch_codec(search, finding, holder->type);
}

static void add_source(Search *search, const char *path, const char *text, size_t size_bytes,
                       const char *shown_path)
{
    TsIndexSource source = {path, text, size_bytes};
    g_array_append_val(search->sources, source);
    TsText shown = {shown_path, text, size_bytes};
    g_ptr_array_add(search->texts,
                    shown_path ? ts_arena_copy(search->arena, &shown, sizeof shown) : NULL);
}

static void add_home(Search *search, const char *folder)
{
    if (!g_ptr_array_find_with_equal_func(search->homes, folder, g_str_equal, NULL))
        g_ptr_array_add(search->homes, ts_arena_strdup(search->arena, folder));
}

/* A project may keep generated files among its own. Those are not its call sites. */
static void add_user_sources(Search *search, const char *const *paths, TsDiagnostics *diagnostics)
{
    TsArena *arena = search->arena;
    const TsConfig *config = ts_config_for_paths(arena, paths);
    TsInputs inputs = ts_inputs_find(arena, config, diagnostics);
    for (TsInput *input = inputs.files; input < inputs.files + inputs.count; input++) {
        g_autofree char *folder = g_path_get_dirname(input->path);
        if (g_hash_table_contains(search->generated, input->name))
            add_home(search, folder);
        else if (input->kind <= TS_INPUT_SOURCE && ts_input_load(input, arena, config, diagnostics))
            add_source(search, input->path, input->text, input->length, input->given_path);
    }
}

/* The build's include folders hold the headers of the new schema by now. */
static void find_built_headers(Search *search, const TsCommands *commands, const TsSchemaSet *old)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(const TsCommand, command, commands->commands) {
        TS_EACH(char, folder, command->folders) {
            if (!g_hash_table_add(seen, folder))
                continue;
            TS_EACH(const TsSchema, schema, old->schemas) {
                g_autofree char *path = g_build_filename(folder, schema->c.umbrella_file, NULL);
                if (g_file_test(path, G_FILE_TEST_EXISTS))
                    add_home(search, folder);
            }
        }
    }
}

/* The old headers stand wherever the code's includes will look. */
static void add_old_headers(Search *search, const GPtrArray *files)
{
    if (search->homes->len == 0)
        add_home(search, GENERATED_FOLDER);
    for (size_t i = 0; i < search->homes->len; i++) {
        for (size_t j = 0; j < files->len; j++) {
            const TsGenerated *file = files->pdata[j];
            if (g_str_has_suffix(file->name, ".h"))
                add_source(search,
                           ts_arena_printf(search->arena, "%s/%s",
                                           (const char *)search->homes->pdata[i], file->name),
                           file->text->str, file->text->len, NULL);
        }
    }
}

static const char *find_commands(TsArena *arena, const char *given)
{
    if (given && !g_file_test(given, G_FILE_TEST_IS_DIR))
        return given;
    const char *const folders[] = {given ? given : ".", "build"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        const char *path = ts_arena_printf(arena, "%s/compile_commands.json", folders[i]);
        if (given || g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path;
    }
    return NULL;
}

static const char *name_at(TsArena *arena, const char *text)
{
    size_t length = 0;
    while (g_ascii_isalnum(text[length]) || text[length] == '_')
        length++;
    return ts_arena_copy(arena, text, length);
}

/* Generated structs are named and never nested, so a member belongs to the last one before it. */
static void find_entities(const Search *search, const TsIndex *index, size_t file,
                          const TsList **findings)
{
    const char *text = g_array_index(search->sources, TsIndexSource, file).text;
    const char *scope = NULL;
    for (size_t i = 0; i < index->files[file].declaration_count; i++) {
        const TsIndexDeclaration *declaration = &index->files[file].declarations[i];
        TsIndexKind kind = index->entities[declaration->entity].kind;
        const char *key = name_at(search->arena, text + declaration->offset);
        if (kind == TS_INDEX_STRUCT)
            scope = key;
        else if (kind == TS_INDEX_FIELD)
            key = ts_arena_printf(search->arena, "%s.%s", scope, key);
        findings[declaration->entity] = g_hash_table_lookup(search->touched, key);
    }
}

static void find_uses(const Search *search, const TsIndexFile *file, const TsText *text,
                      const TsList **findings)
{
    for (size_t i = 0; i < file->reference_count; i++) {
        const TsIndexReference *use = &file->references[i];
        if (use->entity == TS_INDEX_NONE || !findings[use->entity])
            continue;
        TsCallSite *site = TS_NEW(search->arena, TsCallSite, 1);
        *site = (TsCallSite){name_at(search->arena, text->text + use->offset),
                             {text, use->offset, use->length}};
        TS_EACH(TsFinding, finding, *findings[use->entity])
            ts_list_add(search->arena, &finding->call_sites, site);
    }
}

static bool search_index(const Search *search, const char *const *flags, const char *commands,
                         TsDiagnostics *diagnostics)
{
    /* The project's other headers are looked for here, unless that is as wide as a home folder. */
    g_autofree char *here = g_get_current_dir();
    TsIndexOptions options = {.tree = g_str_has_prefix(g_get_home_dir(), here) ? NULL : here,
                              .include_paths = (const char *[]){search->homes->pdata[0], NULL},
                              .compiler_flags = flags,
                              .compile_commands = commands,
                              .bodies = true};
    TsIndexer *indexer = ts_index_start((const TsIndexSource *)search->sources->data,
                                        search->sources->len, &options);
    const TsIndex *index = ts_index_finish(indexer, diagnostics);
    if (index) {
        const TsList **findings = TS_NEW(search->arena, const TsList *, index->entity_count);
        for (size_t i = 0; i < index->file_count; i++)
            if (!search->texts->pdata[i])
                find_entities(search, index, i, findings);
        for (size_t i = 0; i < index->file_count; i++)
            if (search->texts->pdata[i])
                find_uses(search, &index->files[i], search->texts->pdata[i], findings);
    }
    ts_index_free(indexer);
    return index;
}

bool ts_review_find_call_sites(TsReview *review, const TsSchemaSet *old, const TsUserCode *code,
                               TsDiagnostics *diagnostics)
{
    for (const char *const *path = code->paths; *path; path++) {
        if (g_str_has_suffix(*path, ".xml") || !g_file_test(*path, G_FILE_TEST_EXISTS)) {
            ts_failure(diagnostics, "'%s' is not a C or C++ file, or a folder of them", *path);
            return false;
        }
    }
    g_autoptr(GHashTable) touched = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) sources = g_array_new(FALSE, FALSE, sizeof(TsIndexSource));
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    g_autoptr(GHashTable) generated = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) homes = g_ptr_array_new();
    Search search = {review->arena, touched, sources, texts, generated, homes};
    TS_EACH(TsFinding, finding, review->findings)
        list_touched(&search, finding);
    if (g_hash_table_size(touched) == 0)
        return true;

    const char *commands_path = find_commands(review->arena, code->compile_commands);
    TsCommands commands =
        commands_path ? ts_commands_read(review->arena, commands_path) : (TsCommands){0};
    if (commands.problem && code->compile_commands) {
        ts_failure(diagnostics, "cannot use '%s': %s", commands_path, commands.problem);
        return false;
    }
    g_autoptr(GPtrArray) files = ts_emit(old, false, diagnostics);
    for (size_t i = 0; i < files->len; i++) {
        TsGenerated *file = files->pdata[i];
        if (!g_str_has_suffix(file->name, "_stub.c"))
            g_hash_table_add(generated, file->name);
    }
    add_user_sources(&search, code->paths, diagnostics);
    find_built_headers(&search, &commands, old);
    add_old_headers(&search, files);
    return search_index(&search, code->flags, commands_path, diagnostics);
}
