/** @file
 * Turns laid-out schemas into C sources.
 */
#ifndef TS_EMIT_EMIT_H
#define TS_EMIT_EMIT_H

#include "schema/model.h"

/** One generated file. */
typedef struct {
    char *name; /**< Relative to its folder. */
    GString *text;
    bool is_users; /**< Goes to the stubs folder, and only if it is not there yet. */
} TsGenerated;

/** Renders every file of the set, in a fixed order, as TsGenerated. If the user `keeps_stubs`,
 * our own copies of them move to `stubs/`, so that either set can be compiled. */
GPtrArray *ts_emit(const TsSchemaSet *set, bool keeps_stubs, TsDiagnostics *diagnostics);

/** Makes `folder` hold the files, and writes those of the user's that `stubs_folder` lacks. */
bool ts_emit_write(const GPtrArray *files, const char *folder, const char *stubs_folder,
                   TsDiagnostics *diagnostics);

#endif
