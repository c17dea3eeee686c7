/** @file
 * The entries of the last run, in one file that is replaced whole. Each record has a checksum, so
 * damage costs only the entries that it touches. A change to a system header empties the cache.
 */
#ifndef TS_INDEX_CACHE_H
#define TS_INDEX_CACHE_H

#include "index/records.h"

/** A cache being read, and its successor being written. */
typedef struct {
    char *path; /**< NULL if nothing is kept. */
    GString *old;
    TsTable entries; /**< Each key's offset in #old, in units of eight bytes. */
    GString *next;
    GPtrArray *system_files;
    TsTable system_file_hashes;
} TsCache;

/** Reads the cache in @p folder, which may be NULL or hold none. */
TsCache ts_cache_open(const char *folder);

/** The entry stored under @p key, or NULL. */
const TsRecord *ts_cache_find(const TsCache *cache, uint64_t key);

/** Keeps the entry in @p record for the next run. */
void ts_cache_keep(TsCache *cache, uint64_t key, const TsRecord *record);

/** Notes that entries depend on a file whose text is not in their keys. */
void ts_cache_depend(TsCache *cache, const char *path);

/** Returns false if the cache has a folder that cannot be made or written to. */
bool ts_cache_make_folder(const TsCache *cache);

/** Writes what was kept. A failure costs the next run only time. */
void ts_cache_save(TsCache *cache);

/** Changes when the file at @p path does. */
uint64_t ts_file_stamp(const char *path);

#endif
