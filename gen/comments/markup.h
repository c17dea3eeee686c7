/** @file
 * Safe XHTML from text that belongs to no comment: plain Markdown, and a site's own header and
 * footer.
 */
#ifndef TS_COMMENTS_MARKUP_H
#define TS_COMMENTS_MARKUP_H

#include "config/config.h"
#include "source/tokens.h"

/** Block XHTML for @p markdown: well-formed, with no script and nothing loaded from elsewhere. */
const char *ts_markdown_to_xhtml(TsArena *arena, const char *markdown);

/** Whether following @p url only opens a page or a message. */
bool ts_url_is_safe(const char *url);

/** The class that colours @p token in listings and code blocks, as in Doxygen; or NULL. */
const char *ts_token_colour(const TsToken *token);

/** HTML_HEADER and HTML_FOOTER as balanced XHTML. A part that the project lacks is NULL. */
typedef struct {
    const char *head;   /**< The header's own `meta`, `link` and `style` elements. */
    const char *header; /**< What it puts in the body, in place of our logo and title. */
    const char *footer; /**< What stands in place of our footer. */
} TsCustomHtml;

/** Reads, expands and tidies the header and footer, once for the whole site. */
TsCustomHtml ts_custom_html_read(TsArena *arena, const TsConfig *config,
                                 TsDiagnostics *diagnostics);

/** Appends one part of a TsCustomHtml for the page with the plain @p title. */
void ts_custom_html_append(GString *out, const char *part, const char *title);

#endif
