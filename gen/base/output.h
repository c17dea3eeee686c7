/** @file
 * A folder of generated files that may also hold the user's.
 *
 * A list in the folder records which files are ours; no other is replaced or removed. New content
 * is staged, and no earlier output changes before ts_output_commit(). Unchanged files keep their
 * dates. The folder is locked while open, so two runs take turns.
 */
#ifndef TS_BASE_OUTPUT_H
#define TS_BASE_OUTPUT_H

#include "base/diagnostics.h"

typedef struct TsOutput TsOutput;

/** Says whether a file that we did not write may be replaced all the same. */
typedef bool (*TsReplaceable)(const char *path, void *context);

/** Makes and locks the folder. Reports why and returns NULL if it cannot. */
TsOutput *ts_output_open(const char *folder, TsDiagnostics *diagnostics);

/** The names of our files in a folder, by its list. Changes nothing. */
GPtrArray *ts_output_listed(const char *folder);

/** Unlocks the folder, and discards whatever was not committed. */
void ts_output_close(TsOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsOutput, ts_output_close)

void ts_output_allow_replacing(TsOutput *output, TsReplaceable is_replaceable, void *context);

/** Stages the file `name`, a relative path within the folder. Thread-safe.
 * A problem is reported at once and fails the commit. */
void ts_output_write(TsOutput *output, const char *name, const char *data, size_t size_bytes);

/** Whether `name` is the very file `original`, which was to be copied there. If so, it is the
 * user's from now on, and must not be written. Thread-safe. */
bool ts_output_spare(TsOutput *output, const char *name, const char *original);

/** Puts staged files in place, and removes our earlier files that were not written again. */
bool ts_output_commit(TsOutput *output);

/** How many files the commit has written. */
size_t ts_output_changed_count(const TsOutput *output);

#endif
