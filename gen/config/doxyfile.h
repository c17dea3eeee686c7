/** @file
 * The syntax of a Doxyfile: assignments, comments, quotes, variables and included files.
 */
#ifndef TS_CONFIG_DOXYFILE_H
#define TS_CONFIG_DOXYFILE_H

#include "config/config.h"

/** One `KEY = value` or `KEY += value`. */
typedef struct {
    const char *key;     /**< In upper case. */
    bool appends;        /**< Written with `+=`. */
    const char *value;   /**< On one line, with its quotes, and with variables expanded. */
    TsLocation location; /**< Of the key. */
} TsAssignment;

/** Appends each TsAssignment of @p path and of the files that it includes. False after an error. */
bool ts_doxyfile_read(TsArena *arena, const char *path, TsList *assignments,
                      TsDiagnostics *diagnostics);

/** Appends the items of @p value, which any of @p separators part outside quotes, to @p items. */
void ts_doxyfile_split(TsArena *arena, const char *value, const char *separators, TsStrings *items);

#endif
