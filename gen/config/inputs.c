/* Walks the folders of a project and decides which files are inputs. */
#include "config/inputs.h"

#include "config/paths.h"

#include <libxml/xmlreader.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    TsArena *arena;
    TsStrings patterns, exclude_patterns;
    TsStrings excluded; /* absolute, each ending in a slash */
    bool recursive, skips_links, skips_builds;
    GHashTable *seen; /* the real paths of files and folders, so that links cannot loop */
    TsStrings found, folders;
    TsDiagnostics *diagnostics; /* NULL to keep silent */
} Walk;

static bool is_excluded(const Walk *walk, const char *path)
{
    size_t length = strlen(path);
    for (size_t i = 0; i < walk->excluded.count; i++) {
        const char *excluded = walk->excluded.items[i];
        if (strncmp(excluded, path, length) == 0 && strcmp(excluded + length, "/") == 0)
            return true;
    }
    return false;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    const char *left = *(const char *const *)a, *right = *(const char *const *)b;
    int order = g_ascii_strcasecmp(left, right);
    return order ? order : strcmp(left, right);
}

static void visit(Walk *walk, const char *path, const char *real_path, bool is_named);

static void visit_folder(Walk *walk, const char *path, const char *real_path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &error);
    if (!folder && walk->diagnostics)
        ts_warning(walk->diagnostics, TS_NOWHERE, "%s", error->message);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *name; folder && (name = g_dir_read_name(folder)) != NULL;)
        if (*name != '.')
            g_ptr_array_add(names, g_strdup(name));
    g_clear_pointer(&folder, g_dir_close);
    g_ptr_array_sort(names, compare_names);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);
        g_autofree char *real_child = g_build_filename(real_path, names->pdata[i], NULL);
        if (!ts_path_matches(walk->exclude_patterns, child))
            visit(walk, child, real_child, false);
    }
}

static bool is_build_folder(const char *path)
{
    g_autofree char *cache = g_build_filename(path, "CMakeCache.txt", NULL);
    return g_file_test(cache, G_FILE_TEST_EXISTS);
}

/* What the user named is taken whatever the patterns say. */
static void visit(Walk *walk, const char *path, const char *real_path, bool is_named)
{
    struct stat status;
    if (is_excluded(walk, path) || lstat(path, &status) != 0)
        return;
    g_autofree char *resolved = NULL;
    if (S_ISLNK(status.st_mode) || is_named) {
        if ((walk->skips_links && !is_named) || stat(path, &status) != 0 ||
            (real_path = resolved = realpath(path, NULL)) == NULL)
            return;
    }
    bool is_folder = S_ISDIR(status.st_mode);
    bool is_wanted =
        is_folder ? is_named || (walk->recursive && !(walk->skips_builds && is_build_folder(path)))
                  : S_ISREG(status.st_mode) && (is_named || ts_path_matches(walk->patterns, path));
    if (!is_wanted || !g_hash_table_add(walk->seen, g_strdup(real_path)))
        return;
    ts_strings_add(walk->arena, is_folder ? &walk->folders : &walk->found,
                   ts_arena_strdup(walk->arena, path));
    if (is_folder)
        visit_folder(walk, path, real_path);
}

static void walk_all(Walk *walk, TsStrings paths)
{
    walk->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = ts_absolute_path(walk->arena, paths.items[i]);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) && walk->diagnostics)
            ts_warning(walk->diagnostics, TS_NOWHERE, "the input '%s' does not exist",
                       paths.items[i]);
        visit(walk, path, path, true);
    }
    g_hash_table_unref(walk->seen);
}

TsStrings ts_files_find(TsArena *arena, TsStrings paths, TsStrings patterns, bool recursive,
                        TsStrings *folders)
{
    Walk walk = {.arena = arena, .patterns = patterns, .recursive = recursive};
    walk_all(&walk, paths);
    *folders = walk.folders;
    return walk.found;
}

/* A project holds all sorts of XML; only the root element tells a schema. */
static bool is_schema(const char *path)
{
    xmlTextReaderPtr reader =
        xmlReaderForFile(path, NULL, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    while (reader && xmlTextReaderRead(reader) == 1 &&
           xmlTextReaderNodeType(reader) != XML_READER_TYPE_ELEMENT)
        continue;
    bool is_ours = reader && xmlStrEqual(xmlTextReaderConstLocalName(reader), BAD_CAST "schema");
    xmlFreeTextReader(reader);
    return is_ours;
}

static bool is_named(TsArena *arena, const TsConfig *config, const char *path)
{
    for (size_t i = 0; i < config->input.count; i++)
        if (strcmp(ts_absolute_path(arena, config->input.items[i]), path) == 0)
            return true;
    return false;
}

/* Files outside STRIP_FROM_PATH are shown from the last folder that they share. */
static void name_outside_files(TsInputs inputs)
{
    const char *first = NULL;
    size_t shared = SIZE_MAX;
    for (TsInput *input = inputs.files; input < inputs.files + inputs.count; input++) {
        if (input->shown_path)
            continue;
        first = first ? first : input->path;
        shared = MIN(shared, ts_shared_folder_length(first, input->path));
    }
    if (first && shared > 1)
        shared = (size_t)(g_strrstr_len(first, (gssize)shared - 1, "/") + 1 - first);
    for (TsInput *input = inputs.files; input < inputs.files + inputs.count; input++)
        if (!input->shown_path)
            input->shown_path = input->path + shared;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(((const TsInput *)a)->path, ((const TsInput *)b)->path);
}

const TsInput *ts_inputs_at(const TsInputs *inputs, const char *path)
{
    TsInput key = {.path = path};
    return bsearch(&key, inputs->files, inputs->count, sizeof key, compare_paths);
}

static TsInputs classify(TsArena *arena, const TsConfig *config, TsStrings paths,
                         TsDiagnostics *diagnostics)
{
    TsInputs inputs = {TS_NEW(arena, TsInput, paths.count + 1), 0};
    TsStrings here = {(const char *[]){ts_folder_path(arena, ".")}, 1}, foreign = {0};
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *relative = ts_path_within(here, path);
        const TsLanguage *language = ts_path_language(path, config->extension_mapping);
        bool is_prose = g_str_has_suffix(path, ".txt") || g_str_has_suffix(path, ".doc") ||
                        g_str_has_suffix(path, ".doxy");
        TsInput input = {.kind = language   ? language->kind
                                 : is_prose ? TS_INPUT_DOX
                                            : TS_INPUT_HEADER,
                         .path = path,
                         .given_path = relative ? relative : path,
                         .shown_path = ts_path_within(config->strip_from_path, path),
                         .name = strrchr(path, '/') + 1,
                         .is_c = g_str_has_suffix(path, ".c"),
                         .order = inputs.count};
        if (language && !language->is_readable)
            ts_strings_add(arena, &foreign, input.given_path);
        else if (input.kind != TS_INPUT_SCHEMA || is_schema(path) || is_named(arena, config, path))
            inputs.files[inputs.count++] = input;
    }
    if (foreign.count && config->warnings)
        ts_warning(diagnostics, TS_NOWHERE,
                   "left out %zu %s in other languages than C and C++, starting with '%s'",
                   foreign.count, foreign.count == 1 ? "file" : "files", foreign.items[0]);
    return inputs;
}

TsInputs ts_inputs_find(TsArena *arena, const TsConfig *config, TsDiagnostics *diagnostics)
{
    Walk walk = {.arena = arena,
                 .patterns = config->file_patterns,
                 .exclude_patterns = config->exclude_patterns,
                 .recursive = config->recursive,
                 .skips_links = config->exclude_symlinks,
                 .skips_builds = !*config->doxyfile,
                 .diagnostics = diagnostics};
    for (size_t i = 0; i < config->exclude.count; i++)
        ts_strings_add(arena, &walk.excluded, ts_folder_path(arena, config->exclude.items[i]));
    walk_all(&walk, config->input);
    TsInputs inputs = classify(arena, config, walk.found, diagnostics);
    name_outside_files(inputs);
    qsort(inputs.files, inputs.count, sizeof *inputs.files, compare_paths);
    return inputs;
}
