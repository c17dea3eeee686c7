/** @file
 * The headers of a project's tree by file name, for includes that no folder leads to.
 */
#ifndef TS_INDEX_TREE_H
#define TS_INDEX_TREE_H

#include "base/arena.h"

/** A tree, which is read when it is first searched. */
typedef struct TsHeaderTree TsHeaderTree;

/** @p folder ends in a slash. NULL gives a tree with no files. */
TsHeaderTree *ts_header_tree_new(TsArena *arena, const char *folder);

/** The paths, in no order, of the files called @p name that may be headers. */
TsList ts_header_tree_find(TsHeaderTree *tree, const char *name);

/** What TsIndex::search holds after the searches so far. It is empty if there was none. */
const char *ts_header_tree_search(const TsHeaderTree *tree);

#endif
