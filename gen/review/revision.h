/** @file
 * Loads a schema and its imports as a git revision has them.
 */
#ifndef TS_REVIEW_REVISION_H
#define TS_REVIEW_REVISION_H

#include "schema/model.h"

/** Loads and lays out the file that was at `path` in `revision` of the repository around it.
 * Imports come from the same revision, those in a submodule from the commit that it records, and
 * those outside the repository from disk. Returns NULL after reporting why it cannot. */
TsSchemaSet *ts_revision_load(const char *path, const char *revision, TsDiagnostics *diagnostics);

#endif
