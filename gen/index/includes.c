#include "index/includes.h"

#include "base/file.h"
#include "base/resources.h"
#include "config/paths.h"
#include "index/tree.h"

enum {
    LARGEST_HEADER_BYTES = 64 << 20
};

typedef struct {
    TsProject *project;
    TsArena *arena;
    TsTable by_path;    // node numbers; ABSENT if there is no such file
    GHashTable *inputs; // a file name -> a TsList of paths
    TsHeaderTree *tree;
    GHashTable *frameworks; // an include's name -> the built-in header that replaces it
    GHashTable *standard;   // names, and folders with their slash
    TsTable elsewhere;      // for each name that is not the project's, its folder's number
    TsTable inferred_roots;
    char *tree_folder;
} Resolver;

enum {
    ABSENT = TS_INDEX_NONE - 1
};

TsList ts_built_in_rows(TsArena *arena, const char *name)
{
    TsList rows = {0};
    char *text = ts_arena_strdup(
        arena, ts_resource_find(ts_arena_printf(arena, "templates/index/%s", name))->text);
    for (char *line; (line = strsep(&text, "\n"));) {
        TsList *row = TS_NEW(arena, TsList, 1);
        for (char *word; line && *line && *line != '#' && (word = strsep(&line, " "));)
            ts_list_add(arena, row, word);
        if (row->count)
            ts_list_add(arena, &rows, row);
    }
    return rows;
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void list_input(Resolver *resolver, const TsNode *input)
{
    const char *name = file_name(input->path);
    TsList *paths = g_hash_table_lookup(resolver->inputs, name);
    if (!paths)
        g_hash_table_insert(resolver->inputs, (char *)name,
                            paths = TS_NEW(resolver->arena, TsList, 1));
    ts_list_add(resolver->arena, paths, input->path);
    *ts_table_at(&resolver->by_path, input->path_hash) = input->number;
}

/* A later run depends on the answer, whichever it is. */
static bool is_on_disk(Resolver *resolver, const char *path)
{
    ts_project_depend(resolver->project, path);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* Only inputs and files in the tree become nodes, unless they lie beside their includer. */
static TsNode *open_path(Resolver *resolver, const char *path, bool is_anywhere)
{
    uint32_t number = ts_table_get(&resolver->by_path, ts_digest_text(path));
    if (number != TS_INDEX_NONE)
        return number == ABSENT ? NULL : resolver->project->nodes.items[number];
    if (!is_anywhere && !(resolver->tree_folder && g_str_has_prefix(path, resolver->tree_folder)))
        return NULL;
    const TsText *text = NULL;
    if (g_str_has_prefix(path, TS_BUILT_IN_FOLDER)) {
        text = ts_resource_find(path + strlen(TS_BUILT_IN_FOLDER));
    } else if (is_on_disk(resolver, path)) {
        g_autoptr(TsDiagnostics) unheard = ts_diagnostics_new_collector();
        text = ts_file_read(resolver->arena, path, LARGEST_HEADER_BYTES, unheard);
    }
    TsNode *node = text ? ts_project_add(resolver->project, ts_arena_strdup(resolver->arena, path),
                                         text->text, text->size_bytes)
                        : NULL;
    *ts_table_at(&resolver->by_path, ts_digest_text(path)) = node ? node->number : ABSENT;
    return node;
}

static TsNode *open_in(Resolver *resolver, const char *folder, const char *name, bool is_anywhere)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return open_path(resolver, path, is_anywhere);
}

static TsNode *search_folders(Resolver *resolver, const TsNode *includer,
                              const TsScanInclude *include)
{
    TsNode *found = NULL;
    if (include->is_quoted) {
        g_autofree char *folder = g_path_get_dirname(includer->path);
        found = open_in(resolver, folder, include->name, true);
    }
    const TsCommand *commands[] = {&resolver->project->settings, includer->command};
    for (size_t i = 0; i < G_N_ELEMENTS(commands) && commands[i]; i++)
        TS_EACH(char, folder, commands[i]->project_folders)
            found = found ? found : open_in(resolver, folder, include->name, false);
    return found;
}

static size_t depth_of(const char *path)
{
    size_t depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

/* Of equally near inputs the least deep wins, as tests keep their copies further down. Among
 * other headers such a tie is usually a choice of platform, which is not ours to make. */
static const char *nearest_match(TsList paths, const char *includer, const char *name, bool may_tie)
{
    const char *best = NULL;
    size_t best_shared = 0;
    bool is_tie = false;
    TS_EACH(char, path, paths) {
        size_t root_length = strlen(path) - strlen(name);
        if (!g_str_has_suffix(path, name) || root_length == 0 || path[root_length - 1] != '/' ||
            strcmp(path, includer) == 0)
            continue;
        size_t shared = MIN(ts_shared_folder_length(path, includer), root_length);
        if (best && shared < best_shared)
            continue;
        is_tie = best && shared == best_shared;
        if (!is_tie || depth_of(path) < depth_of(best))
            best = path;
        best_shared = shared;
    }
    return is_tie && !may_tie ? NULL : best;
}

static TsNode *infer(Resolver *resolver, TsList namesakes, const TsNode *includer, const char *name,
                     bool may_tie)
{
    while (g_str_has_prefix(name, "../") || g_str_has_prefix(name, "./"))
        name = strchr(name, '/') + 1;
    const char *path = nearest_match(namesakes, includer->path, name, may_tie);
    if (!path)
        return NULL;
    size_t root_length = strlen(path) - strlen(name);
    if (ts_table_add(&resolver->inferred_roots, ts_digest(path, root_length)))
        ts_list_add(resolver->arena, &resolver->project->inferred_roots,
                    ts_arena_copy(resolver->arena, path, root_length));
    return open_path(resolver, path, true);
}

/* Finds the name, or else one of its folders, with its slash. */
static const char *look_up(GHashTable *table, const char *name)
{
    const char *found = g_hash_table_lookup(table, name);
    for (const char *slash = name; !found && (slash = strchr(slash, '/')); slash++) {
        g_autofree char *folder = g_strndup(name, (size_t)(slash + 1 - name));
        found = g_hash_table_lookup(table, folder);
    }
    return found;
}

static bool is_standard(const Resolver *resolver, const char *name)
{
    return look_up(resolver->standard, name) != NULL;
}

GPtrArray *ts_include_candidates(const TsProject *project, const TsCommand *command,
                                 const char *name)
{
    const TsList lists[] = {command ? command->folders : (TsList){0}, project->settings.folders,
                            project->system_folders};
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        TS_EACH(char, folder, lists[i])
            g_ptr_array_add(paths, g_canonicalize_filename(name, folder));
    return paths;
}

/* Returns the number, counting from 1, of the first folder that has the header; else zero. */
static uint32_t find_folder(Resolver *resolver, const TsNode *includer, const char *name)
{
    g_autoptr(GPtrArray) paths = ts_include_candidates(resolver->project, includer->command, name);
    for (guint i = 0; i < paths->len; i++)
        if (is_on_disk(resolver, paths->pdata[i]))
            return i + 1;
    return 0;
}

static bool is_since_cpp20(const char *name)
{
    static const char *const headers[] = {
        "barrier",  "bit",        "compare",    "concepts",  "coroutine",
        "expected", "format",     "generator",  "latch",     "mdspan",
        "numbers",  "print",      "ranges",     "semaphore", "source_location",
        "span",     "stop_token", "syncstream", NULL};
    return g_strv_contains(headers, name);
}

/* The header is not the project's, so the compiler finds it or nobody does. */
static void note_elsewhere(Resolver *resolver, TsNode *includer, const TsScanInclude *include)
{
    const char *name = include->name;
    uint64_t key = ts_mix(includer->command ? includer->command->hash : 0, ts_digest_text(name));
    uint32_t *folder = ts_table_at(&resolver->elsewhere, key);
    if (*folder == TS_INDEX_NONE)
        *folder = find_folder(resolver, includer, name);
    includer->hash = ts_mix(includer->hash, *folder);
    resolver->project->needs_cpp20 |= !include->is_conditional && is_since_cpp20(name);
    // A name with no extension may be in the C++ library, whose folders only the compiler knows.
    if (strpbrk(name, "./")) {
        includer->misses_header |= !*folder;
        if (!*folder)
            return;
        ts_table_add(&resolver->project->system_words, ts_digest(name, strcspn(name, "./")));
    }
    if (is_standard(resolver, name))
        return;
    includer->uses_other_library = true;
    includer->needs_system_library |= !g_str_has_suffix(name, ".h") && !include->is_conditional;
}

static TsNode *find_header(Resolver *resolver, const TsNode *includer, const TsScanInclude *include)
{
    const char *framework = look_up(resolver->frameworks, include->name);
    TsNode *found = framework ? NULL : search_folders(resolver, includer, include);
    if (found || is_standard(resolver, include->name))
        return found;
    const char *name = include->name;
    const TsList *inputs = g_hash_table_lookup(resolver->inputs, file_name(name));
    found = inputs ? infer(resolver, *inputs, includer, name, true) : NULL;
    if (found || framework)
        return found ? found : open_path(resolver, framework, true);
    // A script called `version` or `format` is not the header of that name.
    if (!strpbrk(name, "./"))
        return NULL;
    return infer(resolver, ts_header_tree_find(resolver->tree, file_name(name)), includer, name,
                 false);
}

/* Headers are resolved after their first includer, whose compile command they take. */
static void resolve_from(Resolver *resolver, TsNode *start, TsTable *resolved)
{
    TsList queue = {0};
    if (ts_table_add(resolved, start->number))
        ts_list_add(resolver->arena, &queue, start);
    for (size_t next = 0; next < queue.count; next++) {
        TsNode *node = queue.items[next];
        for (size_t i = 0; i < node->scan.include_count; i++) {
            TsNode *header = node->included[i] =
                find_header(resolver, node, &node->scan.includes[i]);
            if (!header) {
                note_elsewhere(resolver, node, &node->scan.includes[i]);
                continue;
            }
            node->hash = ts_mix(node->hash, header->path_hash);
            header->is_header |= !node->scan.includes[i].is_conditional;
            if (ts_table_add(resolved, header->number)) {
                header->command = header->command ? header->command : node->command;
                ts_list_add(resolver->arena, &queue, header);
            }
        }
    }
}

static void read_lists(Resolver *resolver)
{
    TsArena *arena = resolver->arena;
    for (char *folders = ts_arena_strdup(arena, TS_SYSTEM_INCLUDE_PATH); folders;)
        ts_list_add(arena, &resolver->project->system_folders, strsep(&folders, ":"));
    TsList frameworks = ts_built_in_rows(arena, "frameworks/headers.txt");
    TS_EACH(TsList, row, frameworks)
        for (size_t i = 1; i < row->count; i++)
            g_hash_table_insert(resolver->frameworks, row->items[i],
                                ts_arena_printf(arena,
                                                TS_BUILT_IN_FOLDER "templates/index/frameworks/%s",
                                                (char *)row->items[0]));
    TsList c_headers = ts_built_in_rows(arena, "system_headers.txt");
    TS_EACH(TsList, row, c_headers)
        TS_EACH(char, name, *row)
            g_hash_table_add(resolver->standard, name);
    TsList cpp_headers = ts_built_in_rows(arena, "std/headers.txt");
    TS_EACH(TsList, row, cpp_headers)
        g_hash_table_add(resolver->standard, row->items[0]);
}

static void collect_system_words(TsProject *project)
{
    TsArena *arena = project->arena;
    TsList rows = ts_built_in_rows(arena, "system_words.txt");
    TS_EACH(TsList, row, rows)
        TS_EACH(char, word, *row)
            ts_table_add(&project->system_words, ts_digest_text(word));
    for (size_t i = 0; i < ts_resource_count; i++) {
        const TsResource *resource = &ts_resource_table[i];
        if (!g_str_has_prefix(resource->path, "templates/index/std/") ||
            !g_str_has_suffix(resource->path, ".hpp"))
            continue;
        TsScan scan = ts_scan(arena, resource->text, resource->size_bytes, false);
        for (size_t w = 0; w < scan.word_count; w++)
            ts_table_add(&project->system_words, scan.words[w].hash);
    }
}

void ts_includes_resolve(TsProject *project)
{
    const char *tree = project->options->tree;
    Resolver resolver = {
        .project = project,
        .arena = project->arena,
        .inputs = g_hash_table_new(g_str_hash, g_str_equal),
        .frameworks = g_hash_table_new(g_str_hash, g_str_equal),
        .standard = g_hash_table_new(g_str_hash, g_str_equal),
        .tree_folder = tree ? ts_folder_path(project->arena, tree) : NULL,
    };
    resolver.tree = ts_header_tree_new(project->arena, resolver.tree_folder);
    read_lists(&resolver);
    collect_system_words(project);
    TS_EACH(TsNode, input, project->nodes)
        list_input(&resolver, input);
    TsTable resolved = {0};
    for (int has_command = 1; has_command >= 0; has_command--) {
        for (size_t i = 0; i < project->input_count; i++) {
            TsNode *input = project->nodes.items[i];
            if (input->command || !has_command)
                resolve_from(&resolver, input, &resolved);
        }
    }
    project->search = ts_header_tree_search(resolver.tree);
}
