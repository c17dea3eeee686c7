/** @file
 * Joins the entries of all files into one set of entities.
 *
 * Declarations that one unit saw together are one entity. Others are joined by their linkage, but
 * only while it has a single definition: two programs in one tree may each have a `main`.
 */
#ifndef TS_INDEX_MERGE_H
#define TS_INDEX_MERGE_H

#include "base/arena.h"
#include "index/records.h"

/** Fills in @p files and the entities of @p index. The entries are rewritten, and must last. */
void ts_merge(TsArena *arena, const TsEntryParts *entries, TsIndexFile *files, TsIndex *index);

#endif
