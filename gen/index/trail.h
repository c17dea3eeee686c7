/** @file
 * Where a worker was when it crashed or hung. It leaves a trail in a file that its parent shares,
 * in the form that Clang's `-H` gives: a line for each file that it enters, with a dot for each
 * level of nesting.
 */
#ifndef TS_INDEX_TRAIL_H
#define TS_INDEX_TRAIL_H

#include "index/project.h"

/** The folder, on no disk, in which the compiler finds each node by its shortcut. */
#define TS_SHORTCUT_FOLDER TS_BUILT_IN_FOLDER "by_number/"

/** A name for @p node that is short enough to replace almost any other in an `#include`. */
const char *ts_shortcut(TsArena *arena, const TsNode *node);

/** A new trail's descriptor, for the caller to close. If it is negative, the trail stays empty. */
int ts_trail_open(void);

/** Adds a line that says that the worker has turned to @p node. */
void ts_trail_mark(int trail, TsArena *arena, const TsNode *node);

/** The nodes that were open at the end of the trail, outermost first. */
TsList ts_trail_end(int trail, const TsProject *project);

#endif
