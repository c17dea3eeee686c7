/** @file
 * A loop whose turns run on all processors.
 */
#ifndef TS_BASE_PARALLEL_H
#define TS_BASE_PARALLEL_H

#include <stddef.h>

/** The number of processors, or the value of `TRACESMITH_JOBS`. */
unsigned ts_job_count(void);

/** One turn. `thread` is below ts_job_count(), and selects that thread's own arena or buffer. */
typedef void (*TsTurn)(size_t index, unsigned thread, void *context);

/** Runs `turn` for each index below `count`, starting them in order, and waits for all. */
void ts_parallel_for(size_t count, TsTurn turn, void *context);

#endif
