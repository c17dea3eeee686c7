/** @file
 * Prepares the text of a comment or Markdown file for scanning. Lines stay where they were.
 */
#ifndef TS_COMMENTS_TEXT_H
#define TS_COMMENTS_TEXT_H

#include "config/config.h"

/** Appends @p length bytes of @p text with tabs expanded and without control characters. */
void ts_text_clean(GString *out, const char *text, size_t length, int tab_size);

/** Overwrites with spaces the markers and the margin of stars of the cleaned @p comment. */
void ts_text_blank_markers(GString *comment);

/** If @p comment starts with `<summary>` or the like, puts commands in place of its elements. */
void ts_text_translate_xml(GString *comment);

/** The commands that a project defines with ALIASES. */
typedef struct TsAliases TsAliases;

/** Reads @p definitions such as `name=text` and `name{2}=text`. NULL if there are none. */
TsAliases *ts_aliases_new(TsArena *arena, TsStrings definitions);

/** Releases @p aliases, which may be NULL. */
void ts_aliases_free(TsAliases *aliases);

/** The limits on the aliases of one comment. */
enum {
    TS_MAX_ALIAS_DEPTH = 32,
    TS_MAX_ALIAS_BYTES = 1 << 20
};

/**
 * Expands the aliases in @p text. A line break in a definition becomes a carriage return.
 * @return What that cost, in bytes. Above TS_MAX_ALIAS_BYTES, the text is left as it was.
 */
size_t ts_aliases_expand(const TsAliases *aliases, GString *text);

#endif
