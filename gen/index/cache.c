#include "index/cache.h"

#include "base/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

uint64_t ts_file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    return ts_mix(ts_mix((uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec),
                  (uint64_t)status.st_size);
}

static uint64_t checksum(const TsRecord *record)
{
    return ts_mix(ts_mix(record->key, record->kind),
                  ts_digest(ts_record_data(record), record->size_bytes));
}

/* The first record lists the system's files, under the sum of their stamps. */
static bool read_system_files(TsCache *cache, const TsRecord *record)
{
    const char *paths = ts_record_data(record);
    const char *end = paths + record->size_bytes;
    if (record->kind != TS_RECORD_DEPENDENCY || record->checksum != checksum(record) ||
        (end > paths && end[-1]))
        return false;
    uint64_t stamps = 0;
    for (const char *path = paths; path < end; path += strlen(path) + 1)
        stamps += ts_file_stamp(path);
    if (stamps != record->key)
        return false;
    for (const char *path = paths; path < end; path += strlen(path) + 1)
        ts_cache_depend(cache, path);
    return true;
}

TsCache ts_cache_open(const char *folder)
{
    TsCache cache = {.path = folder ? g_build_filename(folder, "index", NULL) : NULL,
                     .old = g_string_new(NULL),
                     .next = g_string_new(NULL),
                     .system_files = g_ptr_array_new()};
    char *bytes;
    gsize size_bytes;
    if (!folder || !g_file_get_contents(cache.path, &bytes, &size_bytes, NULL))
        return cache;
    g_free(cache.old->str);
    *cache.old = (GString){bytes, size_bytes, size_bytes + 1};
    const TsRecord *record = ts_record_next(cache.old, NULL);
    if (!record || !read_system_files(&cache, record))
        return cache;
    while ((record = ts_record_next(cache.old, record)))
        *ts_table_at(&cache.entries, record->key) = (uint32_t)(((char *)record - bytes) / 8);
    return cache;
}

const TsRecord *ts_cache_find(const TsCache *cache, uint64_t key)
{
    uint32_t place = ts_table_get(&cache->entries, key);
    if (place == TS_INDEX_NONE)
        return NULL;
    const TsRecord *record = (void *)(cache->old->str + (size_t)place * 8);
    return record->kind == TS_RECORD_ENTRY && record->checksum == checksum(record) &&
                   ts_entry_is_sound(record)
               ? record
               : NULL;
}

static void add_checked(GString *out, TsRecordKind kind, uint64_t key, const void *data,
                        size_t size_bytes)
{
    size_t start = out->len;
    ts_record_add(out, kind, key, data, size_bytes);
    TsRecord *record = (void *)(out->str + start);
    record->checksum = checksum(record);
}

void ts_cache_keep(TsCache *cache, uint64_t key, const TsRecord *record)
{
    if (cache->path)
        add_checked(cache->next, TS_RECORD_ENTRY, key, ts_record_data(record), record->size_bytes);
}

void ts_cache_depend(TsCache *cache, const char *path)
{
    if (ts_table_add(&cache->system_file_hashes, ts_digest_text(path)))
        g_ptr_array_add(cache->system_files, g_strdup(path));
}

bool ts_cache_make_folder(const TsCache *cache)
{
    g_autofree char *folder = cache->path ? g_path_get_dirname(cache->path) : NULL;
    // Pruning may take the new folder away again, as it is empty.
    return !folder || (g_mkdir_with_parents(folder, 0777) == 0 &&
                       (access(folder, W_OK) == 0 || errno == ENOENT));
}

void ts_cache_save(TsCache *cache)
{
    if (!cache->path)
        return;
    g_autoptr(GString) paths = g_string_new(NULL);
    uint64_t stamps = 0;
    for (guint i = 0; i < cache->system_files->len; i++) {
        const char *path = cache->system_files->pdata[i];
        g_string_append_len(paths, path, (gssize)strlen(path) + 1);
        stamps += ts_file_stamp(path);
    }
    g_autoptr(GString) head = g_string_new(NULL);
    add_checked(head, TS_RECORD_DEPENDENCY, stamps, paths->str, paths->len);
    g_string_prepend_len(cache->next, head->str, (gssize)head->len);
    g_autoptr(TsDiagnostics) unheard = ts_diagnostics_new_collector();
    ts_file_replace(cache->path, cache->next->str, cache->next->len, unheard);
}
