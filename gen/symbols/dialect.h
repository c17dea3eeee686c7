/* How releases of Doxygen spell a member when they hash it into an anchor. Private to this stage.
 */
#ifndef TS_SYMBOLS_DIALECT_H
#define TS_SYMBOLS_DIALECT_H

#include "symbols/table.h"

/* Each stands for the releases from the one named up to the next dialect. */
typedef enum {
    TS_DOXYGEN_1_8,
    TS_DOXYGEN_1_9_1,
    TS_DOXYGEN_1_9_4,
    TS_DOXYGEN_1_13,
    TS_DOXYGEN_1_18,
} TsDialect;

/* spacing.c */

/* Respaces `text` from `start` on as Doxygen does with argument lists. */
void ts_space_arguments(GString *text, size_t start, TsDialect dialect);

/* The same for a result type, which Doxygen respaces only once and so leaves with oddities. */
void ts_space_result(GString *text, size_t start, TsDialect dialect);

/* Appends `phrase` as written, and respaces it as an argument list. */
void ts_append_spaced(GString *text, TsPhrase phrase, TsDialect dialect);

/* anchors.c */

/* Adds to `anchors` those that Doxygen gives to `symbol` on `page`, the newest dialect's first.
 * Each is `prefix` and a hash. */
void ts_legacy_anchors(const TsSymbols *symbols, const TsSymbol *symbol, const TsSymbol *page,
                       const char *prefix, TsArena *arena, TsStrings *anchors);

/* Appends a scope's name as Doxygen spells it in the name of a page or in a tag file. */
void ts_append_legacy_name(GString *text, const TsSymbol *symbol);

#endif
