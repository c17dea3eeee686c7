/** @file
 * What the three parts of the scanner share: lines, the text within them, and commands.
 *
 * A carriage return is a line break that an alias made, and does not count as a line of the file.
 */
#ifndef TS_COMMENTS_SCANNER_H
#define TS_COMMENTS_SCANNER_H

#include <stdint.h>

#include "comments/pieces.h"

/** How far the scanner looks for the end of a tag, code span or quotation. */
enum {
    TS_SCAN_REACH = 2048
};

/** The scanner's state within one text. */
typedef struct {
    GArray *pieces;               /**< The result so far. */
    TsArena *arena;               /**< For arguments. */
    const TsScanOptions *options; /**< How to read. */
    const TsOrigin *origin;       /**< For every piece. */
    const char *start;            /**< The text. */
    const char *at;               /**< The next byte. */
    const char *line_start;       /**< The first byte of this line. */
    unsigned line;                /**< This line's number. */
    const char *style_end;        /**< The end of the word being styled, or NULL. */
    const TsCommand *style;       /**< The command that styles it. */
    unsigned html_depth;          /**< Open HTML tables, lists and the like. */
    bool in_pre;                  /**< Within an HTML `pre` element. */
    bool in_strike;               /**< After an opening pair of tildes. */
    bool in_internal;             /**< Within a part for maintainers that is left out. */
    unsigned heading_level;       /**< The level of the last heading shown. */
    unsigned if_depth;            /**< Open conditions. */
    unsigned hidden_from;         /**< The depth of the outermost false one, or 0. */
    bool branch_taken;            /**< That condition has had a true branch. */
    TsPiece discarded;            /**< Takes the pieces that are left out. */
} TsScanner;

/** Whether @p c ends a line or the text. */
static inline bool ts_is_line_end(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}

/** The first byte from @p at on that is no space. */
static inline const char *ts_skip_spaces(const char *at)
{
    while (*at == ' ')
        at++;
    return at;
}

/** Whether @p c can be part of an identifier. */
static inline bool ts_is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

/** Adds a piece for the text from the current position to @p end, and moves there. */
TsPiece *ts_scanner_take(TsScanner *scanner, TsPieceKind kind, const char *end);

/** Adds a warning about the current line. */
void ts_scanner_fault(TsScanner *scanner, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** A lasting copy of the text from @p start to @p end, without the spaces around it. */
const char *ts_scanner_copy(TsScanner *scanner, const char *start, const char *end);

/** The same for a block of lines: without blank lines around it or the margin that all share. */
const char *ts_block_copy(TsArena *arena, const char *start, const char *end);

/** Reads to the end of the line, or further if something that starts on it goes on. */
void ts_scan_inline(TsScanner *scanner);

/** Reads the command or escape at the current backslash or at sign. False if there is none. */
bool ts_scan_command(TsScanner *scanner);

/** The end of the C++ name at @p start, with its scopes and any parameter list. */
const char *ts_scan_name_end(const char *start);

/** The end of the word at @p start, without the punctuation of the sentence around it. */
const char *ts_scan_word_end(const char *start);

#endif
