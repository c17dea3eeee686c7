/** @file
 * A line on the terminal that says how far a long run has come.
 */
#ifndef TS_SITE_PROGRESS_H
#define TS_SITE_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The state of that line. It belongs to one thread at a time. */
typedef struct {
    bool is_enabled;
    bool is_visible;
    int64_t next_update_us;
} TsProgress;

/** Starts the clock; a run that ends soon shows nothing. */
TsProgress ts_progress_start(bool is_enabled);

/** Shows what is being done, and how much of it unless @p total is zero. */
void ts_progress_show(TsProgress *progress, const char *activity, size_t done, size_t total);

/** Erases the line. */
void ts_progress_clear(TsProgress *progress);

#endif
