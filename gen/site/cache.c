#include "site/cache.h"

#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_FILES = 1000,
    MOST_BYTES = 1 << 30,
    MOST_SECONDS = 30 * 24 * 60 * 60,
    DIGEST_DIGITS = 32,
};

typedef struct {
    const char *path;
    time_t used;
    off_t size_bytes;
} CacheFile;

static const char *top_folder(TsArena *arena)
{
    return ts_arena_printf(arena, "%s/tracesmith", g_get_user_cache_dir());
}

const char *ts_site_cache_folder(TsArena *arena, const TsConfig *config)
{
    g_autoptr(GChecksum) project = g_checksum_new(G_CHECKSUM_MD5);
    for (size_t i = 0; i <= config->input.count; i++) {
        g_autofree char *path =
            g_canonicalize_filename(i < config->input.count ? config->input.items[i] : ".", NULL);
        g_checksum_update(project, (const guchar *)path, (gssize)strlen(path) + 1);
    }
    return ts_arena_printf(arena, "%s/site-%s", top_folder(arena), g_checksum_get_string(project));
}

static bool is_project_folder(const char *name)
{
    const char *digest = g_str_has_prefix(name, "site-") ? name + strlen("site-") : "";
    return strspn(digest, "0123456789abcdef") == DIGEST_DIGITS && !digest[DIGEST_DIGITS];
}

/* A run that was killed may have left the index under a longer name. */
static bool is_cache_file(const char *name)
{
    return g_str_has_prefix(name, "index") || g_str_has_suffix(name, ".stamp");
}

static TsList list_folder(TsArena *arena, const char *folder, bool (*is_wanted)(const char *))
{
    TsList paths = {0};
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (is_wanted(name))
            ts_list_add(arena, &paths, ts_arena_printf(arena, "%s/%s", folder, name));
    return paths;
}

static int compare_use(const void *left, const void *right)
{
    time_t a = ((const CacheFile *)left)->used, b = ((const CacheFile *)right)->used;
    return (a < b) - (a > b);
}

void ts_site_cache_prune(void)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(CacheFile));
    TsList folders = list_folder(arena, top_folder(arena), is_project_folder);
    TS_EACH(char, folder, folders) {
        if (g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
            continue;
        TsList paths = list_folder(arena, folder, is_cache_file);
        struct stat status;
        TS_EACH(char, path, paths)
            if (lstat(path, &status) == 0)
                g_array_append_vals(
                    files,
                    &(CacheFile){path, MAX(status.st_mtime, status.st_atime), status.st_size}, 1);
    }
    g_array_sort(files, compare_use);
    time_t oldest = time(NULL) - MOST_SECONDS;
    off_t total_bytes = 0;
    for (guint i = 0; i < files->len; i++) {
        CacheFile file = g_array_index(files, CacheFile, i);
        total_bytes += file.size_bytes;
        if (i < MOST_FILES && total_bytes <= MOST_BYTES && file.used >= oldest)
            continue;
        g_autofree char *folder = g_path_get_dirname(file.path);
        unlink(file.path);
        rmdir(folder); // which fails until its last file has gone
    }
}
