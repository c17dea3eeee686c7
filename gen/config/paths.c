#include "config/paths.h"

#include <string.h>

static const TsLanguage LANGUAGES[] = {
    {true, ".h .hh .hxx .hpp .h++ .ipp .inl .inc .tcc .tpp .txx .i++ .ii .cuh ", TS_INPUT_HEADER},
    {true, ".c .cc .cxx .cpp .c++ .cxxm .cppm .ccm .c++m .ixx .cu .ino ", TS_INPUT_SOURCE},
    {true, ".dox ", TS_INPUT_DOX},
    {true, ".md .markdown ", TS_INPUT_MARKDOWN},
    {true, ".xml ", TS_INPUT_SCHEMA},
    {false,
     ".java .idl .ddl .odl .l .cs .d .php .php4 .php5 .phtml .m .mm .py .pyw .js .f .for .f90 .f95 "
     ".f03 .f08 .f18 .tcl .vhd .vhdl .ucf .qsf .ice .sql ",
     TS_INPUT_SOURCE},
};

char *ts_absolute_path(TsArena *arena, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return ts_arena_strdup(arena, absolute);
}

char *ts_folder_path(TsArena *arena, const char *path)
{
    char *absolute = ts_absolute_path(arena, path);
    return g_str_has_suffix(absolute, "/") ? absolute : ts_arena_printf(arena, "%s/", absolute);
}

size_t ts_shared_folder_length(const char *a, const char *b)
{
    size_t length = 0;
    for (size_t i = 0; a[i] && a[i] == b[i]; i++)
        if (a[i] == '/')
            length = i + 1;
    return length;
}

const char *ts_path_within(TsStrings folders, const char *path)
{
    const char *rest = NULL;
    for (size_t i = 0; i < folders.count; i++)
        if (g_str_has_prefix(path, folders.items[i]))
            rest = MAX(rest ? rest : path, path + strlen(folders.items[i]));
    return rest;
}

bool ts_path_matches(TsStrings patterns, const char *path)
{
    return ts_patterns_match(patterns, strrchr(path, '/') + 1) || ts_patterns_match(patterns, path);
}

const char *ts_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

void ts_path_endings_add(GHashTable *table, TsArena *arena, const char *path, const void *item)
{
    for (const char *ending = path; *ending; ending++) {
        if (ending > path && ending[-1] != '/')
            continue;
        TsList *items = g_hash_table_lookup(table, ending);
        if (!items)
            g_hash_table_insert(table, (char *)ending, items = TS_NEW(arena, TsList, 1));
        ts_list_add(arena, items, item);
    }
}

static const TsLanguage *language_by_extension(const char *extension)
{
    g_autofree char *word = g_strconcat(extension, " ", NULL);
    g_autofree char *lower = g_ascii_strdown(word, -1);
    for (size_t i = 0; *extension && i < G_N_ELEMENTS(LANGUAGES); i++)
        if (strstr(LANGUAGES[i].extensions, lower))
            return &LANGUAGES[i];
    return NULL;
}

const TsLanguage *ts_path_language(const char *path, TsStrings mapping)
{
    const char *dot = strrchr(path, '.');
    const char *extension = dot && !strchr(dot, '/') ? dot : "";
    const TsLanguage *language = language_by_extension(extension);
    g_autofree char *key = g_strconcat(*extension ? extension + 1 : "no_extension", "=", NULL);
    for (size_t i = 0; i < mapping.count; i++) {
        const char *rule = mapping.items[i] + (*mapping.items[i] == '.');
        if (!g_str_has_prefix(rule, key))
            continue;
        g_autofree char *name = g_ascii_strdown(rule + strlen(key), -1);
        if (strcmp(name, "md") == 0 || strcmp(name, "markdown") == 0)
            return language_by_extension(".md");
        if (strcmp(name, "c") != 0 && strcmp(name, "c++") != 0)
            return language_by_extension(".java");
        if (!language || !language->is_readable || language->kind > TS_INPUT_SOURCE)
            return language_by_extension(".h");
    }
    return language;
}

const char *ts_path_rule(TsStrings rules, const char *path, const char *otherwise)
{
    for (size_t i = 0; i < rules.count; i++) {
        const char *value = strchr(rules.items[i], '=');
        if (!value)
            continue;
        g_autofree char *pattern = g_strndup(rules.items[i], (size_t)(value - rules.items[i]));
        if (ts_path_matches((TsStrings){(const char *[]){pattern}, 1}, path))
            return value + 1;
    }
    return otherwise;
}
