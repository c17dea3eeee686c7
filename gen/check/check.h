/** @file
 * A second opinion on generated C: what libclang makes of it, compared with the layout.
 *
 * The emitter is never consulted. For each target a worker parses the C, compares its declarations
 * and constants with the layout, and runs its functions in an interpreter (check/machine.h) that
 * has the target's sizes and byte order and sees every load and store.
 */
#ifndef TS_CHECK_CHECK_H
#define TS_CHECK_CHECK_H

#include "schema/model.h"

/** The lists end with NULL, and may be NULL. */
typedef struct {
    const char *folder;         /**< Holds the generated C. */
    const char *const *sources; /**< The user's files, with backend functions and bound structs. */
    const char *const *targets; /**< Triples, checked beside the host. */
    const char *const *flags;   /**< For the compiler. */
    bool skips_host;
    GPtrArray *files_read; /**< If given, gets each C file's path, perhaps twice, to be freed. */
} TsCheckOptions;

/** Reports each mismatch at its C line and its schema line, and returns whether there was none.
 * It forks, so no other thread may be at work. */
bool ts_check(const TsSchemaSet *set, const TsCheckOptions *options, TsDiagnostics *diagnostics);

#endif
