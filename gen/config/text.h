/** @file
 * Text as people save it: its encoding and its line ends.
 */
#ifndef TS_CONFIG_TEXT_H
#define TS_CONFIG_TEXT_H

#include "base/arena.h"
#include "base/diagnostics.h"

/** Whether @p text starts with the byte order mark of UTF-16. */
bool ts_text_is_utf16(const TsText *text);

/** Turns @p text from @p encoding into UTF-8. Returns false after an error. */
bool ts_text_convert(TsText *text, const char *encoding, TsArena *arena,
                     TsDiagnostics *diagnostics);

/** Turns each CR LF and each lone CR of @p text, which holds no zero byte, into LF in place. */
void ts_text_unify_line_ends(TsText *text);

#endif
