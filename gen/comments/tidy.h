/** @file
 * Makes well-formed, harmless XHTML of any HTML.
 */
#ifndef TS_COMMENTS_TIDY_H
#define TS_COMMENTS_TIDY_H

#include "comments/markup.h"

/** How deep elements may be nested. With a page around them, XML parsers still accept that. */
enum {
    TS_MAX_ELEMENT_DEPTH = 200
};

/** How an element takes part in the flow of text. */
typedef enum {
    TS_TAG_INLINE,    /**< It stands within a paragraph. */
    TS_TAG_BLOCK,     /**< It ends a paragraph. */
    TS_TAG_CONTAINER, /**< A block that holds others and needs an end tag, such as a table. */
    TS_TAG_PART,      /**< A row, cell or item of a container; it ends the one before. */
} TsTagKind;

/** An element that documentation may use. */
typedef struct {
    const char *name; /**< In lower case. */
    TsTagKind kind;   /**< How it flows. */
} TsElement;

/** The element called @p name in any letter case, or NULL if it is not allowed. */
const TsElement *ts_element_find(const char *name, size_t length);

/** What a whole document may keep that a fragment may not. */
typedef struct {
    GString *head;     /**< Receives the `meta`, `link` and `style` elements kept. */
    GHashTable *files; /**< The names of the site's own files, which alone it may load. */
} TsTidyDocument;

/**
 * Appends @p html to @p out with only the allowed elements, attributes and addresses.
 * @param out Receives the body's content.
 * @param html UTF-8.
 * @param document NULL for a fragment.
 * @return false if elements are nested too deeply; the output then stops there, still well-formed.
 */
bool ts_tidy(GString *out, const char *html, const TsTidyDocument *document);

/** Whether @p url starts with a scheme or a host. */
bool ts_url_is_absolute(const char *url);

/** The words of @p xhtml, which we wrote, without markup and with single spaces. */
const char *ts_plain_text(TsArena *arena, const char *xhtml);

#endif
