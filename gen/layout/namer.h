/** @file
 * How C names are spelled and claimed.
 */
#ifndef TS_LAYOUT_NAMER_H
#define TS_LAYOUT_NAMER_H

#include "layout/passes.h"

typedef struct {
    TsLayout *layout;
    TsSchema *schema;
    const TsInfo *reported; /**< So that one element gets one message. */
} TsNamer;

/** Joins up to three words with underscores, in one letter case. */
char *ts_join_words(TsArena *arena, bool is_upper, const char *first, const char *second,
                    const char *third);

/** Spells a name that the whole program sees, and reports it if it is taken or reserved. */
const char *ts_take_name(TsNamer *namer, TsCKind kind, const TsInfo *origin, const char *first,
                         const char *second, const char *third);

/** The same for the function `stem_verb`. */
const char *ts_take_function(TsNamer *namer, const TsInfo *origin, const char *stem,
                             const char *verb, TsTakes takes);

/** A name in a struct or function. It gets a final underscore if it could mean something else. */
const char *ts_local_name(const TsNamer *namer, const char *name, bool is_variable);

/** `rival` is NULL if the name is reserved. */
void ts_report_clash(TsNamer *namer, const char *name, const TsInfo *origin, const TsInfo *rival);

/** Decides which kind of client the schema has, and names its calls and files. */
void ts_name_client(TsNamer *namer);

#endif
