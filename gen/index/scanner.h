/** @file
 * The state that the two passes of a scan share: one over words, one over declarations.
 */
#ifndef TS_INDEX_SCANNER_H
#define TS_INDEX_SCANNER_H

#include "index/scan.h"
#include "source/tokens.h"

/** A token of code: no comment, and no part of a directive. */
typedef struct {
    uint32_t offset;
    uint32_t word;       /**< An identifier's, with the qualifiers before it; or TS_INDEX_NONE. */
    uint32_t partner;    /**< For an opening bracket, the position of the closing one. */
    uint32_t directives; /**< How many come before it. */
    uint8_t kind;        /**< A TsTokenKind. */
    uint8_t code;        /**< As in TsToken. */
    bool starts_line;
    bool is_conditional;
} TsScanToken;

/** A scan in progress. */
typedef struct {
    const char *text;
    TsScanToken *code; /**< Has TS_SCANNER_MARGIN end tokens before and after it. */
    uint32_t count;
    GArray *words;
    GArray *declarations;
    GArray *bodies;
} TsScanner;

enum {
    TS_SCANNER_MARGIN = 4
};

/** The word at @p position, which holds an identifier. */
static inline TsScanWord *ts_scanner_word(const TsScanner *scanner, uint32_t position)
{
    return &g_array_index(scanner->words, TsScanWord, scanner->code[position].word);
}

/** The position after the template arguments that open at @p position; else @p position. */
uint32_t ts_scanner_skip_angles(const TsScanner *scanner, uint32_t position);

/** The position of the last identifier of the qualified name that starts at @p position. */
uint32_t ts_scanner_name_end(const TsScanner *scanner, uint32_t position);

/** The second pass. */
void ts_scanner_read_declarations(TsScanner *scanner);

#endif
