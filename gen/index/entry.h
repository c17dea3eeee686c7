/** @file
 * Turns a unit's facts into one entry for each hosted file, as that file's host alone would see it.
 */
#ifndef TS_INDEX_ENTRY_H
#define TS_INDEX_ENTRY_H

#include "index/facts.h"

/** Adds the entries to the reply. */
void ts_entries_write(TsReading *reading, TsFacts *facts);

#endif
