/** @file
 * The process that decides what needs indexing, runs the workers and keeps the cache.
 */
#ifndef TS_INDEX_DIRECTOR_H
#define TS_INDEX_DIRECTOR_H

#include "index/index.h"

#include <stdatomic.h>

/** Counts of files, in memory that the director shares with its parent. */
typedef struct {
    atomic_size_t done;
    atomic_size_t total;
} TsTally;

/** What the director is asked to do. */
typedef struct {
    const TsIndexSource *sources;
    size_t count;
    TsIndexOptions options;
    TsTally *tally;
    struct TsResults *unsaved; /**< Set in the director, if it has indexed anything. */
} TsCommission;

/** A TsWork for a TsCommission. It replies with an entry and the includes of every input. */
void ts_direct(void *context, GString *reply);

/** Its sequel, which writes the cache while the caller already uses the reply. */
void ts_save_results(void *context);

#endif
