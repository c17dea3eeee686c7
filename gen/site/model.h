/** @file
 * What the parts of the site generator share.
 *
 * A build first plans: it lays out the navigation and lists a task for each file. Then the tasks
 * run on all processors, and may only read the site.
 */
#ifndef TS_SITE_MODEL_H
#define TS_SITE_MODEL_H

#include "base/output.h"
#include "comments/extras.h"
#include "comments/markup.h"
#include "site/extension.h"
#include "site/page.h"
#include "site/parts.h"

struct TsNavNode {
    const char *label;
    const char *url;
    const TsSymbol *symbol; /**< NULL for a tab, an index or a page of an extension. */
    TsNavNode *parent;      /**< The step before it in a breadcrumb. */
    TsList children;      /**< Of TsNavNode. A layout file may bring in those of another parent. */
    const TsNavNode *tab; /**< The tab that a layout file has put it in, or NULL. */
    const char *index_name; /**< What Doxygen calls this index; NULL for any other node. */
    const char *intro;      /**< The first sentence of an index. */
    unsigned depth;
};

/** A link from a symbol to what it was generated from. */
typedef struct {
    const char *label;
    const char *url;
} TsBackLink;

/** Writes one file, or several, about @p subject. */
typedef void (*TsPageWriter)(TsPage *page, const void *subject);

/** One unit of parallel work. */
typedef struct {
    TsPageWriter write;
    const void *subject;
} TsTask;

struct TsSite {
    TsArena *arena;
    const TsConfig *config;
    TsDiagnostics *diagnostics;
    TsTemplates *templates;
    GHashTable *labels; /**< The words of `templates/site/labels.ini`. */
    TsList watched;     /**< The paths on which the site depends. */

    TsInputs inputs;
    TsList added_sources; /**< Of TsInput, from the extension. */
    TsSymbols *symbols;
    TsComments *comments;

    TsNavNode root;              /**< Its children are the tabs. */
    TsNavNode *vacant_main_page; /**< The first tab, while nobody has written its page. */
    TsNavNode **nodes;           /**< By symbol id; NULL for a symbol that is not in the tree. */
    GHashTable *urls;            /**< The names of all files that are planned. */
    GHashTable *back_links;      /**< From TsSymbol to TsBackLink. */
    TsList search_entries;       /**< Of TsSearchEntry, from the extension. */
    TsList styles;               /**< Paths of built-in style sheets, from the extension. */
    TsList tasks;                /**< Of TsTask. */

    TsPageLayout layouts[TS_SYMBOL_PAGE]; /**< By the kind of compound. */
    TsObject *chrome;                     /**< The values that are the same on every page. */
    TsCustomHtml custom_html;
    TsOutput *output;
};

/** Starts an empty site. */
TsSite *ts_site_new(const TsConfig *config, TsDiagnostics *diagnostics);

/** Releases @p site and all that it holds. */
void ts_site_free(TsSite *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsSite, ts_site_free)

/** The wording for @p key. */
const char *ts_site_label(const TsSite *site, const char *key);

/** The title of @p part: the project's own, or else the wording for @p key. */
const char *ts_part_title(const TsSite *site, const TsPart *part, const char *key);

/** Reserves a file's name. Returns false if it is taken. */
bool ts_site_claim(TsSite *site, const char *name);

/** Plans a call of @p write. */
void ts_site_add_task(TsSite *site, TsPageWriter write, const void *subject);

/** Plans a page at @p url, which is claimed, that sends readers on to @p target. */
void ts_site_add_redirect(TsSite *site, const char *url, const char *title, const char *target);

/** The documentation of @p symbol; never NULL. */
const TsDoc *ts_site_doc(const TsSite *site, const TsSymbol *symbol);

/** Whether @p symbol shows @p extra, by its own comment or else by the settings. */
bool ts_site_shows(const TsSite *site, const TsSymbol *symbol, TsExtra extra);

/** The project's own symbols that are shown, and of which @p is_wanted holds. */
TsList ts_site_select(const TsSite *site, bool (*is_wanted)(const TsSymbol *));

/** @name Planning, in the order of the calls
 * @{ */

/** Reserves the URLs of the symbols' pages, and plans those pages. */
void ts_plan_symbol_pages(TsSite *site);

/** Adds the first tab. An extension's follow it. */
void ts_plan_main_page(TsSite *site);

/** Adds the other tabs with their trees, and plans the indexes. */
void ts_plan_navigation(TsSite *site);

/** Rearranges the tabs and the parts of pages, as LAYOUT_FILE says. */
void ts_plan_layout_file(TsSite *site);

/** Plans the files that the script loads: the tree, and the catalogue for search and tooltips. */
void ts_plan_data(TsSite *site);

/** Plans the style sheet, the script and the project's own files, and fills in the chrome. */
void ts_plan_assets(TsSite *site);

/** Plans the pages that forward the names that other releases of Doxygen use. */
void ts_plan_redirects(TsSite *site);

/** @} */

#endif
