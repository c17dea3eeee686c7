/** @file
 * One thread's means of writing a file, and the chrome around every page.
 */
#ifndef TS_SITE_PAGE_H
#define TS_SITE_PAGE_H

#include "site/extension.h"
#include "symbols/symbols.h"
#include "template/escape.h"

/** The file that a thread is working on. */
typedef struct {
    const TsSite *site;
    TsArena *arena;     /**< Emptied after each task. */
    GString *out;       /**< The file's content. */
    GString *scratch;   /**< For building one value; see ts_page_take(). */
    GPtrArray *written; /**< The names of the files that the thread has written. */

    const char *url;       /**< Of the current page. */
    size_t url_length;     /**< Zero if links to this page must name it. */
    const TsNavNode *node; /**< Its place in the tree, or that of its nearest relation. */
    TsObject *data;        /**< What its templates show. */
    TsItems jumps;         /**< The links under its heading. */
    GByteArray *line_ids;  /**< By line number: whether the page has that line's anchor. */
} TsPage;

/** Prepares @p page for use by one thread. */
void ts_page_init(TsPage *page, const TsSite *site);

/** Releases what @p page holds. */
void ts_page_clear(TsPage *page);

/** Starts the page at @p url, which the tree shows at @p node. The @p title is plain text. */
void ts_page_start(TsPage *page, const char *url, const TsNavNode *node, const char *title);

/** A link to @p id on the current page. */
const char *ts_page_anchor_url(TsPage *page, const char *id);

/** The shortest link from the current page to @p url: only its anchor, if it is on this page. */
const char *ts_page_link(const TsPage *page, const char *url);

/** Renders the template named @p body within the chrome, and writes the page. */
void ts_page_finish(TsPage *page, const char *body);

/** Writes TsPage::out as the file @p name, and empties it. */
void ts_page_write(TsPage *page, const char *name);

/** Appends @p text, as it is, to TsPage::scratch. */
static inline void ts_page_put(TsPage *page, const char *text)
{
    ts_escape_none(page->scratch, text, strlen(text));
}

/** Moves the text of TsPage::scratch to the page's arena. */
const char *ts_page_take(TsPage *page);

/** Adds an item with a `label` and a `url`, which may be NULL. */
TsObject *ts_add_link(TsItems links, const char *label, const char *url);

#endif
