/** @file
 * Runs a function in a process of its own, so that a crash or a hang costs only its reply.
 *
 * A worker is a fork: it sees all of its parent's memory, and no other thread may be at work while
 * one is started. It ends with its parent.
 */
#ifndef TS_INDEX_WORKER_H
#define TS_INDEX_WORKER_H

#include <glib.h>
#include <stdbool.h>

/** A job. What it appends to @p reply, any bytes at all, is sent to the parent. */
typedef void (*TsWork)(void *context, GString *reply);

/** How a worker ended. */
typedef enum {
    TS_WORKER_DONE,
    TS_WORKER_CRASHED, /**< Running out of memory counts too. */
    TS_WORKER_HUNG,
    TS_WORKER_LOST, /**< It could not be started, or something else stopped it. */
} TsWorkerEnd;

/** A running job. */
typedef struct TsWorker TsWorker;

/** Starts @p work. After @p seconds of processor time it counts as hung; zero sets no limits. */
TsWorker *ts_worker_start(TsWork work, void *context, unsigned seconds);

/** The same with no limits. Once its reply is sent, the worker also runs @p sequel. */
TsWorker *ts_worker_start_with_sequel(TsWork work, void (*sequel)(void *context), void *context);

/**
 * Waits until one of @p workers has ended, or @p milliseconds pass with no news (-1 for ever).
 * @return Its position, or @p count if none has ended.
 */
size_t ts_workers_wait(TsWorker *const *workers, size_t count, int milliseconds);

/** Waits for @p worker and releases it. If it is done, the caller gets @p reply to free. */
TsWorkerEnd ts_worker_finish(TsWorker *worker, GString **reply);

/** Stops and releases @p worker. */
void ts_worker_cancel(TsWorker *worker);

/** Waits until every child process has gone. One that replied lingers until then. */
void ts_workers_reap(void);

#endif
