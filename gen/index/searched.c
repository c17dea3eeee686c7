#include "index/searched.h"

#include "index/includes.h"

enum {
    NAME_TOKEN = 2 /* After `#` and `include`. */
};

static bool has_angle_brackets(const TsReading *reading, CXCursor directive)
{
    const TsClang *clang = reading->clang;
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang->tokenize(reading->parsed, clang->getCursorExtent(directive), &tokens, &count);
    g_autofree char *first =
        count > NAME_TOKEN
            ? ts_clang_take(clang, clang->getTokenSpelling(reading->parsed, tokens[NAME_TOKEN]))
            : NULL;
    clang->disposeTokens(reading->parsed, tokens, count);
    return first && *first == '<';
}

/* In the compiler's order. The includer is NULL for a name in angle brackets. */
static GPtrArray *places_of(const TsReading *reading, const char *includer, const char *name)
{
    const TsRoot *root = reading->unit->roots.items[0];
    GPtrArray *paths = ts_include_candidates(reading->project, root->node->command, name);
    g_autofree char *beside = includer ? g_path_get_dirname(includer) : NULL;
    if (beside)
        g_ptr_array_insert(paths, 0, g_canonicalize_filename(name, beside));
    TS_EACH(char, folder, reading->project->inferred_roots)
        g_ptr_array_add(paths, g_canonicalize_filename(name, folder));
    return paths;
}

void ts_depend_on_search(TsReading *reading, CXCursor directive)
{
    const TsClang *clang = reading->clang;
    g_autofree char *name = ts_clang_take(clang, clang->getCursorSpelling(directive));
    g_autofree char *found =
        ts_clang_take(clang, clang->getFileName(clang->getIncludedFile(directive)));
    CXFile file = NULL;
    // An `#include_next` finds another file under the same name.
    uint64_t search = ts_mix(ts_digest_text(name), ts_digest_text(found));
    if (!has_angle_brackets(reading, directive))
        clang->getFileLocation(clang->getCursorLocation(directive), &file, NULL, NULL, NULL);
    else if (!ts_table_add(&reading->searched, search))
        return;
    g_autofree char *includer = file ? ts_clang_take(clang, clang->getFileName(file)) : NULL;
    g_autoptr(GPtrArray) paths = places_of(reading, includer, name);
    for (guint i = 0; i < paths->len && strcmp(paths->pdata[i], found) != 0; i++)
        ts_record_add_text(reading->reply, TS_RECORD_DEPENDENCY, paths->pdata[i]);
}

void ts_depend_on_probes(TsReading *reading, const char *path, const char *text)
{
    for (const char *at = text; (at = strstr(at, "has_include"));) {
        at += ts_identifier_length(at);
        at += strspn(at, " \t(");
        bool is_quoted = *at == '"';
        if (!is_quoted && *at != '<')
            continue;
        g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, "\">\n"));
        at += 1 + strlen(name);
        g_autoptr(GPtrArray) paths = places_of(reading, is_quoted ? path : NULL, name);
        // An edit to one of the project's files must not empty the whole cache.
        for (guint i = 0; i < paths->len; i++)
            if (ts_table_get(&reading->nodes_by_path, ts_digest_text(paths->pdata[i])) ==
                TS_INDEX_NONE)
                ts_record_add_text(reading->reply, TS_RECORD_DEPENDENCY, paths->pdata[i]);
    }
}
