#include "index/project.h"

#include "base/parallel.h"
#include "index/includes.h"

static bool has_extension(const char *path, const char *extensions)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *word = dot ? g_strconcat(dot, " ", NULL) : NULL;
    return word && strstr(extensions, word);
}

static bool is_c_source(const char *path)
{
    return g_str_has_suffix(path, ".c");
}

static bool is_cpp_source(const char *path)
{
    return has_extension(path, ".cc .cpp .cxx .c++ .cp .C .CPP .cppm .ccm .cxxm .ixx .cu .ino ");
}

static TsNode *new_node(TsProject *project, const char *path, const char *text, size_t size_bytes)
{
    TsNode *node = TS_NEW(project->arena, TsNode, 1);
    *node = (TsNode){.number = (uint32_t)project->nodes.count,
                     .path = path,
                     .text = text,
                     .size_bytes = size_bytes,
                     .path_hash = ts_digest_text(path),
                     .is_header = !is_c_source(path) && !is_cpp_source(path)};
    ts_list_add(project->arena, &project->nodes, node);
    return node;
}

static void scan_node(TsArena *arena, TsNode *node)
{
    node->scan = ts_scan(arena, node->text, node->size_bytes, is_c_source(node->path));
    node->hash = ts_mix(node->path_hash, ts_digest(node->text, node->size_bytes));
    node->included = TS_NEW(arena, TsNode *, node->scan.include_count);
    node->names = TS_NEW(arena, uint32_t, node->scan.word_count);
}

TsNode *ts_project_add(TsProject *project, const char *path, const char *text, size_t size_bytes)
{
    TsNode *node = new_node(project, path, text, size_bytes);
    scan_node(project->arena, node);
    return node;
}

void ts_project_depend(TsProject *project, const char *path)
{
    if (ts_table_add(&project->dependency_hashes, ts_digest_text(path)))
        ts_list_add(project->arena, &project->dependencies, ts_arena_strdup(project->arena, path));
}

typedef struct {
    TsProject *project;
    TsArena **arenas;
} Scanning;

static void scan_input(size_t index, unsigned thread, void *context)
{
    Scanning *scanning = context;
    scan_node(scanning->arenas[thread], scanning->project->nodes.items[index]);
}

static void scan_inputs(TsProject *project)
{
    unsigned threads = ts_job_count();
    Scanning scanning = {project, TS_NEW(project->arena, TsArena *, threads)};
    for (unsigned i = 0; i < threads; i++)
        scanning.arenas[i] = ts_arena_new();
    ts_parallel_for(project->input_count, scan_input, &scanning);
}

static void collect_names(TsProject *project)
{
    TS_EACH(TsNode, node, project->nodes) {
        for (size_t i = 0; i < node->scan.word_count; i++) {
            const TsScanWord *word = &node->scan.words[i];
            uint32_t *number = ts_table_at(&project->name_numbers, word->hash);
            if (*number == TS_INDEX_NONE) {
                TsName name = {.word = *word};
                if (word->qualifier != TS_INDEX_NONE)
                    name.word.qualifier = node->names[word->qualifier];
                *number = node->names[i] = project->names->len;
                name.word.plain = node->names[word->plain];
                g_array_append_val(project->names, name);
            }
            node->names[i] = *number;
            ts_name_at(project, *number)->word.uses |= word->uses;
            ts_name_at(project, *number)->file_count++;
        }
    }
}

void ts_closure_mark(const TsNode *root, bool *flags, bool value)
{
    TS_EACH(TsNode, node, root->closure)
        flags[node->number] = value;
}

static void find_closure(TsArena *arena, TsNode *root, bool *is_reached, GPtrArray *stack)
{
    g_autoptr(GPtrArray) closure = g_ptr_array_new();
    for (g_ptr_array_add(stack, root); stack->len;) {
        TsNode *node = stack->pdata[--stack->len];
        if (is_reached[node->number])
            continue;
        is_reached[node->number] = true;
        g_ptr_array_add(closure, node);
        for (size_t i = node->scan.include_count; i-- > 0;)
            if (node->included[i] && !is_reached[node->included[i]->number])
                g_ptr_array_add(stack, node->included[i]);
    }
    // These lists are the largest thing here, so they get no room to grow.
    root->closure =
        (TsList){ts_arena_copy(arena, closure->pdata, closure->len * sizeof(void *)), closure->len};
    ts_closure_mark(root, is_reached, false);
}

static void find_closures(TsProject *project)
{
    g_autofree bool *is_reached = g_new0(bool, project->nodes.count);
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    TS_EACH(TsNode, root, project->nodes)
        find_closure(project->arena, root, is_reached, stack);
}

static const char *find_commands(TsProject *project)
{
    static const char *const folders[] = {"", "/build"};
    const TsIndexOptions *options = project->options;
    if (options->compile_commands || !options->tree)
        return options->compile_commands;
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        char *path = ts_arena_printf(project->arena, "%s%s/compile_commands.json", options->tree,
                                     folders[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return path;
        ts_project_depend(project, path);
    }
    return NULL;
}

static void read_commands(TsProject *project)
{
    TsArena *arena = project->arena;
    for (const char *const *folder = project->options->include_paths; folder && *folder; folder++)
        ts_command_add(arena, &project->settings, (const char *[]){"-I", *folder, NULL}, NULL);
    ts_command_add(arena, &project->settings, project->options->compiler_flags, NULL);
    const char *path = find_commands(project);
    if (!path)
        return;
    project->commands = ts_commands_read(arena, path);
    ts_project_depend(project, project->commands.path);
    TS_EACH(TsCommand, command, project->commands.commands)
        TS_EACH(char, header, command->forced_includes)
            ts_project_depend(project, header);
}

static bool is_cpp_file(const TsNode *node)
{
    return !is_c_source(node->path) && (node->scan.looks_like_cpp || is_cpp_source(node->path) ||
                                        has_extension(node->path, ".hh .hpp .hxx .h++ .ipp .tcc "));
}

bool ts_project_is_cpp(const TsProject *project, const TsNode *root)
{
    if (is_c_source(root->path))
        return false;
    TS_EACH(TsNode, node, root->closure)
        if (is_cpp_file(node))
            return true;
    return project->has_cpp;
}

TsProject *ts_project_read(const TsIndexSource *sources, size_t count,
                           const TsIndexOptions *options)
{
    TsArena *arena = ts_arena_new();
    TsProject *project = TS_NEW(arena, TsProject, 1);
    *project = (TsProject){.arena = arena,
                           .options = options,
                           .input_count = count,
                           .names = g_array_new(FALSE, FALSE, sizeof(TsName))};
    read_commands(project);
    for (size_t i = 0; i < count; i++) {
        TsNode *node = new_node(project, sources[i].path, sources[i].text, sources[i].size);
        node->command = ts_commands_find(&project->commands, node->path);
    }
    scan_inputs(project);

    size_t cpp_count = 0;
    TS_EACH(TsNode, node, project->nodes) {
        cpp_count += is_cpp_file(node);
        project->needs_cpp20 |=
            node->scan.needs_cpp20 || (node->command && node->command->is_cpp20);
    }
    // A header that could be either is taken for what most of the project is.
    project->has_cpp = cpp_count * 2 > count;
    ts_includes_resolve(project);
    find_closures(project);
    collect_names(project);
    return project;
}

/* A header behind an #if may never be read, so a root that is sure to read it is preferred. */
static void host_certain_includes(TsNode *root)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_ptr_array_add(reached, root);
    root->host = root;
    for (guint next = 0; next < reached->len; next++) {
        const TsNode *node = reached->pdata[next];
        for (size_t i = 0; i < node->scan.include_count; i++) {
            TsNode *header = node->included[i];
            if (header && header->is_header && !header->host &&
                !node->scan.includes[i].is_conditional) {
                header->host = root;
                g_ptr_array_add(reached, header);
            }
        }
    }
}

static void host_closure(TsNode *root)
{
    TS_EACH(TsNode, node, root->closure) {
        node->may_be_skipped |= !node->host && node != root;
        node->host = node->host ? node->host : root;
    }
}

TsList ts_project_choose_hosts(TsProject *project, TsList files)
{
    g_autofree bool *is_reached = g_new0(bool, project->nodes.count);
    TS_EACH(TsNode, file, files) {
        file->host = NULL;
        file->may_be_skipped = false;
        for (size_t i = 1; i < file->closure.count; i++)
            is_reached[((TsNode *)file->closure.items[i])->number] = true;
    }
    TsList roots = {0};
    for (int headers = 0; headers <= 1; headers++) {
        size_t first = roots.count;
        TS_EACH(TsNode, file, files) {
            if (file->is_header == headers && !(headers && is_reached[file->number])) {
                ts_list_add(project->arena, &roots, file);
                host_certain_includes(file);
            }
        }
        for (size_t i = first; i < roots.count; i++)
            host_closure(roots.items[i]);
    }
    // What is left includes itself by way of other headers.
    TS_EACH(TsNode, file, files) {
        if (!file->host) {
            ts_list_add(project->arena, &roots, file);
            host_closure(file);
        }
    }
    return roots;
}
