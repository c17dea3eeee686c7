/** @file
 * What a run remembers about an output folder, so that the next one can skip work.
 *
 * The stamp lists every file that the run read or wrote, with its size and dates; if they are all
 * the same, there is nothing to do. Otherwise the seals tell which pages need not be rendered.
 * Both are checked by hashes, so damage to them costs only time.
 */
#ifndef TS_SITE_STAMP_H
#define TS_SITE_STAMP_H

#include "config/inputs.h"

#include <time.h>

/** One of a site's files. */
typedef struct {
    const char *path;
    uint64_t fingerprint; /**< Of all that it shows; zero if it is always rendered. */
    uint64_t state;       /**< Of its size and dates, from ts_file_state(). */
} TsSiteFile;

/** The memory of one output folder. */
typedef struct {
    const char *path;        /**< Of its files in the cache, without their extensions. */
    uint64_t settings;       /**< A hash of the program and its settings. */
    uint64_t inputs;         /**< A hash of the names of the inputs. */
    struct timespec started; /**< When the run began to read, by the file system's clock. */
    const uint64_t *seals;   /**< Sorted. */
    size_t seal_count;
} TsStamp;

/** A hash that changes whenever the file or folder at @p path does, or appears or disappears. */
uint64_t ts_file_state(const char *path);

/** Prepares the stamp of the site in @p folder. Call it before the inputs are read. */
TsStamp ts_stamp_begin(TsArena *arena, const char *cache_folder, const char *folder,
                       const TsConfig *config, const TsInputs *inputs);

/**
 * If nothing has changed since the stamp was written, repeats that run's messages.
 * @return The number of files in the site; 0 if it must be built.
 */
size_t ts_stamp_check(const TsStamp *stamp, TsDiagnostics *diagnostics);

/**
 * Records a run, unless something that it read has changed since it began.
 * @param stamp The stamp.
 * @param read The paths that it depends on.
 * @param files Of TsSiteFile.
 * @param messages The collector of its warnings.
 */
void ts_stamp_write(const TsStamp *stamp, TsList read, TsList files, const TsDiagnostics *messages);

/** Reads the seals that the last run left. */
void ts_seals_read(TsStamp *stamp, TsArena *arena);

/** Whether the last run left @p file in this state, with this fingerprint. */
bool ts_is_sealed(const TsStamp *stamp, const TsSiteFile *file);

/** Leaves a seal for each TsSiteFile in @p files. */
void ts_seals_write(const TsStamp *stamp, TsList files);

#endif
