/** @file
 * Where the compiler looked in vain for another library's `#include`. A header that appears there
 * changes the result. The project's own includes are looked for beforehand, in index/includes.h.
 */
#ifndef TS_INDEX_SEARCHED_H
#define TS_INDEX_SEARCHED_H

#include "index/unit.h"

/** Adds to the reply each path that comes before the file that @p directive found, if any. */
void ts_depend_on_search(TsReading *reading, CXCursor directive);

#endif
