/** @file
 * What a run remembers about an output folder, so that the next one can skip work.
 *
 * The stamp lists every file that the run read or wrote, with its size and dates; if they are all
 * the same, there is nothing to do. It is checked by a hash, so damage to it costs only time.
 */
#ifndef TS_SITE_STAMP_H
#define TS_SITE_STAMP_H

#include "config/inputs.h"

#include <time.h>

/** The memory of one output folder. */
typedef struct {
    const char *path;        /**< Of its file in the cache. */
    uint64_t settings;       /**< A hash of the program and its settings. */
    uint64_t inputs;         /**< A hash of the names of the inputs. */
    const char *search;      /**< TsIndex::search, once the run has it. */
    struct timespec started; /**< When the run began to read, by the file system's clock. */
} TsStamp;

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
 * @param files The paths that it wrote.
 * @param messages The collector of its warnings.
 */
void ts_stamp_write(const TsStamp *stamp, TsList read, TsList files, const TsDiagnostics *messages);

#endif
