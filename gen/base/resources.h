/** @file
 * The files under `templates/` and `schema/`, which are built into the program.
 */
#ifndef TS_BASE_RESOURCES_H
#define TS_BASE_RESOURCES_H

#include "base/diagnostics.h"

/** A built-in file. Its path is the one in the repository, such as "schema/armnn/pipe.xml". */
typedef TsText TsResource;

/** Every built-in file, sorted by path. */
extern const TsResource ts_resource_table[];
extern const size_t ts_resource_count;

/** Returns NULL if there is no such file. */
const TsResource *ts_resource_find(const char *path);

#endif
