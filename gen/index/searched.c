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

static char *path_beside(const TsClang *clang, CXCursor directive, const char *name)
{
    CXFile includer;
    clang->getFileLocation(clang->getCursorLocation(directive), &includer, NULL, NULL, NULL);
    g_autofree char *includer_path = ts_clang_take(clang, clang->getFileName(includer));
    g_autofree char *folder = g_path_get_dirname(includer_path);
    return g_build_filename(folder, name, NULL);
}

void ts_depend_on_search(TsReading *reading, CXCursor directive)
{
    const TsClang *clang = reading->clang;
    g_autofree char *name = ts_clang_take(clang, clang->getCursorSpelling(directive));
    g_autofree char *found =
        ts_clang_take(clang, clang->getFileName(clang->getIncludedFile(directive)));
    bool looks_beside = !has_angle_brackets(reading, directive);
    // An `#include_next` finds another file under the same name.
    uint64_t search = ts_mix(ts_digest_text(name), ts_digest_text(found));
    if (!looks_beside && !ts_table_add(&reading->searched, search))
        return;
    const TsRoot *root = reading->unit->roots.items[0];
    g_autoptr(GPtrArray) paths = ts_include_candidates(reading->project, root->node->command, name);
    if (looks_beside)
        g_ptr_array_insert(paths, 0, path_beside(clang, directive, name));
    TS_EACH(char, folder, reading->project->inferred_roots)
        g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    for (guint i = 0; i < paths->len && strcmp(paths->pdata[i], found) != 0; i++)
        ts_record_add_text(reading->reply, TS_RECORD_DEPENDENCY, paths->pdata[i]);
}
