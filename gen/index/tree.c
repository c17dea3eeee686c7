#include "index/tree.h"

#include "index/table.h"

#include <dirent.h>

enum {
    MOST_ENTRIES = 500000
};

/* A search reads `FOLDER//NAME/NAME/`, and then a hash of the paths that were found. */
struct TsHeaderTree {
    TsArena *arena;
    const char *folder;
    size_t entry_count;
    TsTable places; // for the hash of a name, its place in `namesakes`
    TsList namesakes;
    TsList sought;
    uint64_t found; // the sum of the paths' hashes
};

typedef struct {
    TsList paths;
    bool is_sought;
} Namesakes;

TsHeaderTree *ts_header_tree_new(TsArena *arena, const char *folder)
{
    TsHeaderTree *tree = TS_NEW(arena, TsHeaderTree, 1);
    *tree = (TsHeaderTree){.arena = arena, .folder = folder};
    return tree;
}

static Namesakes *namesakes_of(TsHeaderTree *tree, const char *name)
{
    uint32_t *place = ts_table_at(&tree->places, ts_digest_text(name));
    if (*place == TS_INDEX_NONE) {
        *place = (uint32_t)tree->namesakes.count;
        ts_list_add(tree->arena, &tree->namesakes, TS_NEW(tree->arena, Namesakes, 1));
    }
    return tree->namesakes.items[*place];
}

static bool may_be_header(const char *name)
{
    const char *dot = strrchr(name, '.');
    return !dot || (dot[1] && strchr("hHicdt", dot[1]) && strcmp(dot, ".html") != 0);
}

/* A symbolic link to a folder is not followed, so none can lead in a circle. */
static bool is_folder(const char *folder, const struct dirent *entry)
{
    if (entry->d_type != DT_UNKNOWN)
        return entry->d_type == DT_DIR;
    g_autofree char *path = g_strconcat(folder, entry->d_name, NULL);
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && g_file_test(path, G_FILE_TEST_IS_DIR);
}

static void walk(TsHeaderTree *tree, const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return;
    for (struct dirent *entry; tree->entry_count < MOST_ENTRIES && (entry = readdir(entries));) {
        const char *name = entry->d_name;
        if (name[0] == '.')
            continue;
        tree->entry_count++;
        if (is_folder(folder, entry))
            walk(tree, ts_arena_printf(tree->arena, "%s%s/", folder, name));
        else if (may_be_header(name))
            ts_list_add(tree->arena, &namesakes_of(tree, name)->paths,
                        ts_arena_printf(tree->arena, "%s%s", folder, name));
    }
    closedir(entries);
}

TsList ts_header_tree_find(TsHeaderTree *tree, const char *name)
{
    if (!tree->folder || !*name)
        return (TsList){0};
    if (tree->sought.count == 0)
        walk(tree, tree->folder);
    Namesakes *namesakes = namesakes_of(tree, name);
    if (!namesakes->is_sought) {
        namesakes->is_sought = true;
        ts_list_add(tree->arena, &tree->sought, name);
        TS_EACH(char, path, namesakes->paths)
            tree->found += ts_digest_text(path);
    }
    return namesakes->paths;
}

const char *ts_header_tree_search(const TsHeaderTree *tree)
{
    if (tree->sought.count == 0)
        return "";
    g_autoptr(GString) search = g_string_new(tree->folder);
    TS_EACH(char, name, tree->sought)
        g_string_append_printf(search, "/%s", name);
    return ts_arena_printf(tree->arena, "%s/%" G_GINT64_MODIFIER "x", search->str, tree->found);
}

bool ts_index_search_holds(const char *search)
{
    const char *gap = strstr(search, "//");
    if (!gap)
        return true;
    g_autoptr(TsArena) arena = ts_arena_new();
    TsHeaderTree *tree =
        ts_header_tree_new(arena, ts_arena_copy(arena, search, (size_t)(gap + 1 - search)));
    for (const char *name = gap + 2, *end; (end = strchr(name, '/')); name = end + 1)
        ts_header_tree_find(tree, ts_arena_copy(arena, name, (size_t)(end - name)));
    ts_table_clear(&tree->places);
    return strcmp(ts_header_tree_search(tree), search) == 0;
}
