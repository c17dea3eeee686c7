/** @file
 * Keeps text as text in each language that we write. Invalid UTF-8 never gets through.
 */
#ifndef TS_TEMPLATE_ESCAPE_H
#define TS_TEMPLATE_ESCAPE_H

#include <glib.h>

typedef void (*TsEscape)(GString *out, const char *text, size_t size_bytes);

/** For element content and quoted attributes. What XML forbids becomes U+FFFD. */
void ts_escape_xml(GString *out, const char *text, size_t size_bytes);

/** For element content alone, in fewer bytes: quotes stay, and so does `>` where XML allows. */
void ts_escape_xml_content(GString *out, const char *text, size_t size_bytes);

/** For the inside of a C string literal. Names, types and expressions pass unchanged. */
void ts_escape_c(GString *out, const char *text, size_t size_bytes);

/** For one line of prose inside a C block comment. */
void ts_escape_c_comment(GString *out, const char *text, size_t size_bytes);

/** For the inside of a JSON or JavaScript string, also within an XHTML script element. */
void ts_escape_json(GString *out, const char *text, size_t size_bytes);

/** For one line of Markdown prose or a table cell. */
void ts_escape_markdown(GString *out, const char *text, size_t size_bytes);

/** For a path in a URL: slashes stay. */
void ts_escape_url(GString *out, const char *text, size_t size_bytes);

/** For a line of plain text: control characters are written as `\x1b`. */
void ts_escape_line(GString *out, const char *text, size_t size_bytes);

/** Appends without escaping. */
void ts_escape_none(GString *out, const char *text, size_t size_bytes);

/** The escape that a template calls `name`, or NULL. */
TsEscape ts_escape_named(const char *name);

/** The escape for the language of a file, told by its name's ending. */
TsEscape ts_escape_for_file(const char *path);

#endif
