/** @file
 * Runs units in workers until every input has an entry. A root that its company or one of our
 * shortcuts disturbed is indexed again, and a file that the compiler fails on is set aside.
 */
#ifndef TS_INDEX_ROUNDS_H
#define TS_INDEX_ROUNDS_H

#include "index/cache.h"
#include "index/director.h"
#include "index/project.h"

/** What is known so far. The rounds add to it. */
typedef struct {
    TsProject *project;
    TsCache cache;
    TsTally *tally;
    const TsRecord **entries; /**< For each input; NULL until it is done. */
    GString *reply;           /**< For warnings and a failure. */
    TsEffort effort;
} TsLedger;

/** The work that is left. */
typedef struct TsRounds TsRounds;

/** Prepares to index the inputs that @p roots host. Returns NULL if all have an entry. */
TsRounds *ts_rounds_plan(TsLedger *ledger, TsList roots);

/** Forks the workers. Returns false after adding a failure to the reply. */
bool ts_rounds_run(TsRounds *rounds);

#endif
