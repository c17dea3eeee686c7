/** @file
 * A unit as one of its roots would see it alone. A name that means, or may have meant, what only
 * another root declares is a clash.
 */
#ifndef TS_INDEX_SIGHT_H
#define TS_INDEX_SIGHT_H

#include "index/facts.h"

/** A point of view. */
typedef struct {
    TsReading *reading;
    TsFacts *facts;
    const TsRoot *root;
    const TsNode *node; /**< The file in hand. */
    bool *is_visible;   /**< For each node. */
} TsSight;

/** Turns to @p root, and returns the files that it did read, which are now all that is visible. */
TsList ts_sight_turn(TsSight *sight, const TsRoot *root, TsArena *arena);

/** Looks for what other roots have done to the file in hand without leaving a reference there. */
void ts_sight_check(const TsSight *sight);

/** What stands for the visible redeclarations of @p declared; NULL if there is none. */
TsDeclared *ts_sight_anchor(const TsSight *sight, const TsDeclared *declared);

/** The anchor of @p cursor; NULL for a local, for the system's, and for what is out of sight. */
TsDeclared *ts_sight_resolve(const TsSight *sight, CXCursor cursor);

#endif
