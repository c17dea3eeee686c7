/** @file
 * Tells that a site is up to date without reading a source.
 *
 * A stamp lists every file that a run read or wrote, and holds a digest of their sizes and dates
 * together with the program, the settings and the names of the inputs. A damaged stamp does not
 * match its digest.
 */
#ifndef TS_SITE_STAMP_H
#define TS_SITE_STAMP_H

#include "config/inputs.h"

#include <time.h>

/** The stamp of one output folder. */
typedef struct {
    const char *path;        /**< Of its file in the cache. */
    const char *key;         /**< A digest of all that is known before the run. */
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
 * @param written The paths of the site's files.
 * @param messages The collector of its warnings.
 */
void ts_stamp_write(const TsStamp *stamp, TsList read, TsList written,
                    const TsDiagnostics *messages);

#endif
