/** @file
 * Where the compiler looked in vain for a header, so that one which appears there changes the
 * result. The project's own `#include` lines are followed beforehand, in index/includes.h.
 */
#ifndef TS_INDEX_SEARCHED_H
#define TS_INDEX_SEARCHED_H

#include "index/unit.h"

/** Adds to the reply each path that comes before the file that @p directive found, if any. */
void ts_depend_on_search(TsReading *reading, CXCursor directive);

/** The same for each `__has_include` in @p text, the content of the file at @p path. */
void ts_depend_on_probes(TsReading *reading, const char *path, const char *text);

#endif
