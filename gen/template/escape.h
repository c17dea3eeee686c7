/** @file
 * Keeps text as text in each language that we write. Invalid UTF-8 never gets through.
 */
#ifndef TS_TEMPLATE_ESCAPE_H
#define TS_TEMPLATE_ESCAPE_H

#include <glib.h>
#include <string.h>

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

/** Appends without escaping. Before GLib 2.76, g_string_append_len() is slow for short texts. */
static inline void ts_escape_none(GString *out, const char *text, size_t size_bytes)
{
    if (G_UNLIKELY(out->len + size_bytes >= out->allocated_len)) {
        g_string_append_len(out, text, (gssize)size_bytes);
    } else if (size_bytes > 0) {
        memcpy(out->str + out->len, text, size_bytes);
        out->len += size_bytes;
        out->str[out->len] = '\0';
    }
}

/** The escape that a template calls `name`, or NULL. */
TsEscape ts_escape_named(const char *name);

/** The escape for the language of a file, told by its name's ending. */
TsEscape ts_escape_for_file(const char *path);

#endif
