/* Gives a Doxyfile's values their types, and works out the settings that follow from them. */
#include "config/config.h"

#include "base/suggest.h"
#include "config/doxyfile.h"
#include "config/keys.h"
#include "config/paths.h"

#include <fnmatch.h>
#include <string.h>

/* What we choose where there is no Doxyfile: show everything, and link it. */
static const char *const SET_WITHOUT_DOXYFILE[][2] = {
    {"EXTRACT_ALL", "YES"},
    {"EXTRACT_STATIC", "YES"},
    {"RECURSIVE", "YES"},
    {"EXAMPLE_RECURSIVE", "YES"},
    {"SOURCE_BROWSER", "YES"},
    {"STRIP_CODE_COMMENTS", "NO"},
    {"REFERENCES_RELATION", "YES"},
    {"REFERENCED_BY_RELATION", "YES"},
    {"JAVADOC_AUTOBRIEF", "YES"},
    {"QT_AUTOBRIEF", "YES"},
    {"WARN_IF_INCOMPLETE_DOC", "NO"},
    {"MARKDOWN_ID_STYLE", "GITHUB"},
    {"HTML_FILE_EXTENSION", ".xhtml"},
};

void ts_strings_add(TsArena *arena, TsStrings *strings, const char *item)
{
    TsList list = {(void **)strings->items, strings->count};
    ts_list_add(arena, &list, item);
    *strings = (TsStrings){(const char **)list.items, list.count};
}

/* fnmatch() first widens both strings, and most patterns are a plain `name` or `*.ending`. */
static bool pattern_matches(const char *pattern, const char *text)
{
    bool is_ending = *pattern == '*';
    if (strpbrk(pattern + is_ending, "*?["))
        return fnmatch(pattern, text, FNM_NOESCAPE) == 0;
    return is_ending ? g_str_has_suffix(text, pattern + 1) : strcmp(pattern, text) == 0;
}

bool ts_patterns_match(TsStrings patterns, const char *text)
{
    for (size_t i = 0; i < patterns.count; i++)
        if (pattern_matches(patterns.items[i], text))
            return true;
    return false;
}

/* Returns the word of @p words that @p value is, in any letter case; or NULL. */
static const char *choose(TsArena *arena, const char *words, const char *value)
{
    TsStrings choices = {0};
    ts_doxyfile_split(arena, words, " ", &choices);
    for (size_t i = 0; i < choices.count; i++)
        if (!*value || g_ascii_strcasecmp(choices.items[i], value) == 0)
            return choices.items[i];
    return NULL;
}

/* Some keys that were once flags have more values now; each of those means yes. */
static bool parse_flag(TsArena *arena, const char *value, bool *flag)
{
    bool is_yes = choose(
        arena,
        "YES TRUE 1 ON ALL SYSTEM FAIL_ON_WARNINGS FAIL_ON_WARNINGS_PRINT TEXT GRAPH BUILTIN",
        value);
    bool is_valid = is_yes || choose(arena, "NO FALSE 0 OFF NONE", value);
    *flag = is_valid ? is_yes : *flag;
    return is_valid;
}

/* Text keeps quotation marks that do not enclose all of it. */
static const char *unquoted(TsArena *arena, const char *value)
{
    TsStrings items = {0};
    ts_doxyfile_split(arena, value, " ", &items);
    return items.count > 1 ? value : items.count ? items.items[0] : "";
}

/* Returns what the value should have been, or NULL if it was fine. */
static const char *assign(TsArena *arena, TsConfig *config, const TsConfigKey *key,
                          const char *written, bool appends)
{
    void *field = (char *)config + key->offset;
    const char *value = unquoted(arena, written);
    if (!*value && !appends && key->type != TS_KEY_CHOICE)
        written = value = key->initial;
    gint64 number;
    switch (key->type) {
    case TS_KEY_FLAG:
        return parse_flag(arena, value, field) ? NULL : "YES or NO";
    case TS_KEY_NUMBER:
        if (!g_ascii_string_to_signed(value, 10, key->least, key->most, &number, NULL))
            return ts_arena_printf(arena, "a number from %d to %d", key->least, key->most);
        *(int *)field = (int)number;
        return NULL;
    case TS_KEY_CHOICE:
        value = choose(arena, key->initial, value);
        if (!value)
            return ts_arena_printf(arena, "one of %s", key->initial);
        /* fall through */
    case TS_KEY_TEXT:
        *(const char **)field = value;
        return NULL;
    default:
        if (!appends)
            *(TsStrings *)field = (TsStrings){0};
        ts_doxyfile_split(arena, written, key->type == TS_KEY_LIST ? " \t," : " \t", field);
        return NULL;
    }
}

static TsConfig *new_config(TsArena *arena)
{
    TsConfig *config = TS_NEW(arena, TsConfig, 1);
    config->doxyfile = "";
    for (size_t i = 0; i < ts_key_count; i++)
        assign(arena, config, &ts_keys[i], "", false);
    return config;
}

static void apply(TsArena *arena, TsConfig *config, const TsAssignment *assignment,
                  const TsConfigKey *key, TsDiagnostics *diagnostics)
{
    if (assignment->appends && key->type < TS_KEY_LIST) {
        ts_warning(diagnostics, assignment->location, "'+=' is ignored, as %s is not a list",
                   assignment->key);
        return;
    }
    const char *expected = assign(arena, config, key, assignment->value, assignment->appends);
    if (expected)
        ts_warning(diagnostics, assignment->location, "'%s' is ignored, as %s takes %s",
                   assignment->value, assignment->key, expected);
}

static void report_unknown(TsArena *arena, const TsAssignment *assignment,
                           TsDiagnostics *diagnostics)
{
    TsSuggestion suggestion = {.word = assignment->key};
    for (size_t i = 0; i < ts_key_count; i++) {
        g_autofree char *name = g_ascii_strup(ts_keys[i].name, -1);
        ts_suggestion_offer(&suggestion, ts_arena_strdup(arena, name));
    }
    ts_warning(diagnostics, assignment->location, "unknown key '%s'%s", assignment->key,
               ts_suggestion_text(arena, &suggestion, ""));
}

static bool keeps_default(TsArena *arena, const char *value, const char *initial)
{
    bool flag = false;
    if (*initial && parse_flag(arena, value, &flag))
        value = flag ? "YES" : "NO";
    return g_ascii_strcasecmp(value, initial) == 0;
}

static gboolean append_name(gpointer name, gpointer value G_GNUC_UNUSED, gpointer names)
{
    g_string_append_printf(names, "%s%s", ((GString *)names)->len ? ", " : "", (char *)name);
    return FALSE;
}

static void apply_all(TsArena *arena, TsConfig *config, TsList assignments,
                      TsDiagnostics *diagnostics)
{
    g_autoptr(GTree) unhonoured = g_tree_new((GCompareFunc)strcmp);
    TS_EACH(TsAssignment, assignment, assignments) {
        const TsConfigKey *key = ts_key_find(assignment->key);
        const char *initial = ts_key_unhonoured_default(assignment->key);
        const char *value = unquoted(arena, assignment->value);
        if (key)
            apply(arena, config, assignment, key, diagnostics);
        else if (initial && *value && !keeps_default(arena, value, initial))
            g_tree_insert(unhonoured, (char *)assignment->key, NULL);
        else if (initial && !assignment->appends)
            g_tree_remove(unhonoured, assignment->key);
        else if (!initial && !ts_key_has_no_effect(assignment->key))
            report_unknown(arena, assignment, diagnostics);
    }
    g_autoptr(GString) names = g_string_new(NULL);
    g_tree_foreach(unhonoured, append_name, names);
    TsText named = {.path = config->doxyfile};
    if (names->len && config->warnings)
        ts_warning(diagnostics, ((TsLocation){&named, 0, 0}), "set but not honoured: %s",
                   names->str);
}

static const char *digest(TsArena *arena, const TsConfig *config)
{
    g_autoptr(GString) all = g_string_new(NULL);
    for (const TsConfigKey *key = ts_keys; key < ts_keys + ts_key_count; key++) {
        const void *field = (const char *)config + key->offset;
        if (key->type == TS_KEY_FLAG)
            g_string_append_c(all, *(const bool *)field ? 'y' : 'n');
        else if (key->type == TS_KEY_NUMBER)
            g_string_append_printf(all, "%d", *(const int *)field);
        else if (key->type < TS_KEY_LIST)
            g_string_append(all, *(const char *const *)field);
        else
            for (size_t i = 0; i < ((const TsStrings *)field)->count; i++)
                g_string_append_printf(all, "%s\t", ((const TsStrings *)field)->items[i]);
        g_string_append_c(all, '\n');
    }
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, all->str, -1);
    return ts_arena_strdup(arena, sum);
}

static void make_absolute_folders(TsArena *arena, TsStrings folders)
{
    for (size_t i = 0; i < folders.count; i++)
        folders.items[i] = ts_folder_path(arena, folders.items[i]);
}

static TsConfig *finish(TsArena *arena, TsConfig *config)
{
    if (!config->input.count)
        ts_strings_add(arena, &config->input, ".");
    if (!config->strip_from_path.count)
        ts_strings_add(arena, &config->strip_from_path, ".");
    make_absolute_folders(arena, config->strip_from_path);
    make_absolute_folders(arena, config->strip_from_inc_path);
    g_autofree char *site =
        g_build_filename(g_path_is_absolute(config->html_output) ? "" : config->output_directory,
                         config->html_output, NULL);
    config->site_directory = ts_arena_strdup(arena, site);
    config->digest = digest(arena, config);
    return config;
}

TsConfig *ts_config_read(TsArena *arena, const char *path, TsDiagnostics *diagnostics)
{
    TsList assignments = {0};
    if (!ts_doxyfile_read(arena, path, &assignments, diagnostics))
        return NULL;
    TsConfig *config = new_config(arena);
    config->doxyfile = ts_arena_strdup(arena, path);
    apply_all(arena, config, assignments, diagnostics);
    const char *extension = config->html_file_extension;
    if (extension[strspn(extension, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-")]) {
        TsText named = {.path = path};
        ts_error(diagnostics, ((TsLocation){&named, 0, 0}),
                 "HTML_FILE_EXTENSION '%s' is not an extension such as '.html'", extension);
        return NULL;
    }
    return finish(arena, config);
}

/* The folder that holds all of @p inputs, or the one above if that is only `src` or the like. */
static const char *project_folder(TsArena *arena, TsStrings inputs)
{
    char *root = NULL;
    for (size_t i = 0; i < inputs.count; i++) {
        char *path = g_file_test(inputs.items[i], G_FILE_TEST_IS_DIR)
                         ? ts_folder_path(arena, inputs.items[i])
                         : ts_absolute_path(arena, inputs.items[i]);
        root = root ? root : path;
        root[ts_shared_folder_length(root, path)] = '\0';
    }
    const char *here = ts_folder_path(arena, ".");
    if (!root || (g_str_has_prefix(root, here) && strcmp(here, "/") != 0 &&
                  g_str_has_prefix(root + strlen(here), "include/")))
        return here;
    g_autofree char *name = g_path_get_basename(root);
    if (choose(arena, "include inc src source lib doc docs", name))
        return ts_folder_path(arena, ts_arena_printf(arena, "%s..", root));
    return root;
}

TsConfig *ts_config_for_paths(TsArena *arena, const char *const *paths)
{
    TsConfig *config = new_config(arena);
    for (size_t i = 0; i < G_N_ELEMENTS(SET_WITHOUT_DOXYFILE); i++)
        assign(arena, config, ts_key_find(SET_WITHOUT_DOXYFILE[i][0]), SET_WITHOUT_DOXYFILE[i][1],
               false);
    ts_strings_add(arena, &config->file_patterns, "*.xml");
    for (; *paths; paths++)
        ts_strings_add(arena, &config->input, ts_arena_strdup(arena, *paths));
    const char *root = project_folder(arena, config->input);
    g_autofree char *name = g_filename_display_basename(root);
    config->project_name = ts_arena_strdup(arena, name);
    ts_strings_add(arena, &config->strip_from_path, root);
    ts_strings_add(arena, &config->example_path, root);
    const char *readme = ts_arena_printf(arena, "%sREADME.md", root);
    if (config->input.count && g_file_test(readme, G_FILE_TEST_IS_REGULAR))
        ts_strings_add(arena, &config->input, readme);
    config->use_mdfile_as_mainpage = readme;
    return finish(arena, config);
}

bool ts_config_is_doxyfile(const char *path)
{
    return strcmp(path, "-") == 0 ||
           (!g_file_test(path, G_FILE_TEST_IS_DIR) && !ts_path_language(path, (TsStrings){0}));
}
