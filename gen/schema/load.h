/** @file
 * Reads schema files and their imports into the model.
 */
#ifndef TS_SCHEMA_LOAD_H
#define TS_SCHEMA_LOAD_H

#include "schema/model.h"

enum {
    TS_SCHEMA_MOST_BYTES = 64 << 20,
    TS_SCHEMA_MOST_FILES = 256,
    TS_SCHEMA_MOST_SUGGESTIONS = 200,
};

/** Stands in for the file system, such as to read an earlier revision. */
typedef struct {
    /** Returns the file, or NULL without a message if there is none. */
    const TsText *(*read)(TsArena *arena, const char *path, void *context);
    void *context;
} TsSchemaSource;

/** Loads the NULL-terminated `paths`, from disk if `source` is NULL. A path that is not there may
 * name a built-in schema, such as "armnn/pipe.xml". Reports every fault, and returns what could be
 * loaded, with faulty parts marked. */
TsSchemaSet *ts_schemas_load(const char *const *paths, const TsSchemaSource *source,
                             TsDiagnostics *diagnostics);

/** Each suggestion scans every name, so a file with thousands of faults gets only the first ones.
 */
static inline bool ts_is_worth_suggesting(const TsDiagnostics *diagnostics)
{
    return ts_diagnostics_count(diagnostics, TS_ERROR) < TS_SCHEMA_MOST_SUGGESTIONS;
}

/** Reads a decimal, `0x` or `0b` number that fits in that many bits, as two's complement. */
bool ts_parse_integer(const char *text, unsigned width_bits, bool is_signed, uint64_t *value);

/** Reads a finite decimal number, whatever the locale. */
bool ts_parse_real(const char *text, double *value);

/** Reads MAJOR.MINOR.PATCH. */
bool ts_parse_version(const char *text, unsigned parts[3]);

/** Orders two versions like strcmp(). */
int ts_compare_versions(const unsigned left[3], const unsigned right[3]);

#endif
