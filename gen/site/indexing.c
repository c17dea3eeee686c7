#include "site/indexing.h"

#include "config/paths.h"

static const char *const *terminated(TsArena *arena, TsStrings strings)
{
    const char **items = TS_NEW(arena, const char *, strings.count + 1);
    for (size_t i = 0; i < strings.count; i++)
        items[i] = strings.items[i];
    return items;
}

/* A mark that comes or goes moves the top, so it is watched. What `.git` holds does not count. */
static bool is_top_of_project(TsSite *site, const char *folder)
{
    static const char *const marks[] = {".git",
                                        "Doxyfile",
                                        "LICENSE",
                                        "LICENSE.txt",
                                        "LICENSE.md",
                                        "COPYING",
                                        "compile_commands.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *path = g_build_filename(folder, marks[i], NULL);
        if (!g_file_test(path, G_FILE_TEST_IS_DIR))
            ts_site_watch(site, path);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

/* Where headers that are not inputs are looked for. It is never as wide as a home folder. */
static const char *project_tree(TsSite *site, const TsIndexSource *sources, size_t count)
{
    TsArena *arena = site->arena;
    if (count == 0)
        return NULL;
    size_t length = SIZE_MAX;
    for (size_t i = 0; i < count; i++) {
        size_t without_slash = ts_shared_folder_length(sources[0].path, sources[i].path) - 1;
        length = MIN(length, without_slash);
    }
    char *folder = ts_arena_copy(arena, sources[0].path, length);
    for (; *folder && strcmp(folder, g_get_home_dir()) != 0; *strrchr(folder, '/') = '\0')
        if (is_top_of_project(site, folder))
            return folder;
    return length > 0 ? ts_arena_copy(arena, sources[0].path, length) : NULL;
}

static void show_progress(size_t done, size_t total, void *progress)
{
    ts_progress_show(progress, "Indexing files", done, total);
}

TsIndexer *ts_site_start_indexing(TsSite *site, const char *cache_folder, TsProgress *progress)
{
    const TsConfig *config = site->config;
    TsArena *arena = site->arena;
    TsIndexSource *sources = TS_NEW(arena, TsIndexSource, site->inputs.count);
    size_t count = 0;
    for (size_t i = 0; i < site->inputs.count; i++) {
        const TsInput *input = &site->inputs.files[i];
        if (input->kind == TS_INPUT_HEADER || input->kind == TS_INPUT_SOURCE)
            sources[count++] = (TsIndexSource){input->path, input->text, input->length};
    }
    const char *database = config->clang_database_path;
    TsIndexOptions *options = TS_NEW(arena, TsIndexOptions, 1);
    *options = (TsIndexOptions){
        .cache_folder = cache_folder,
        .tree = project_tree(site, sources, count),
        .include_paths = terminated(arena, config->include_path),
        .defines = terminated(arena, config->predefined),
        .compiler_flags = terminated(arena, config->clang_options),
        .compile_commands =
            *database ? ts_arena_printf(arena, "%s/compile_commands.json", database) : NULL,
        .bodies =
            config->source_browser || config->inline_sources || ts_config_shows_references(config),
        .name_outsiders = config->tagfiles.count > 0,
        .progress = show_progress,
        .progress_context = progress,
    };
    return ts_index_start(sources, count, options);
}
