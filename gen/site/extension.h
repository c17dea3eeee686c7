/** @file
 * How pages that do not come from C or C++, such as a schema's, join a site.
 *
 * Every URL is relative to the top of the site. Strings are copied. Nothing here is thread-safe.
 */
#ifndef TS_SITE_EXTENSION_H
#define TS_SITE_EXTENSION_H

#include "config/inputs.h"
#include "template/template.h"

/** A site that is being built. */
typedef struct TsSite TsSite;

/** A place in the navigation tree. It also decides a page's tab and breadcrumb. */
typedef struct TsNavNode TsNavNode;

/** Two calls in the course of a build. Neither is made when the site is up to date. */
typedef struct {
    /** Before anything is read: may add sources and watch files. False stops the build. */
    bool (*add_sources)(TsSite *site, const TsInputs *inputs, void *context);
    /** Once the symbols have their URLs: may use all the functions for adding pages. */
    void (*add_pages)(TsSite *site, void *context);
    void *context; /**< Passed to both. */
} TsSiteExtension;

/** @name While adding sources
 * @{ */

/**
 * Documents a C file that need not exist. It replaces an input with the same path.
 * @param site The site.
 * @param path Absolute; files in one folder can include each other.
 * @param shown_path Relative, for pages and messages.
 * @param text Its content.
 */
void ts_site_add_source(TsSite *site, const char *path, const char *shown_path, const char *text);

/** Makes a change to this file or folder rebuild the site. Inputs are watched already. */
void ts_site_watch(TsSite *site, const char *path);

/** @} */
/** @name While adding pages
 * @{ */

/** Memory that lasts as long as @p site. */
TsArena *ts_site_arena(const TsSite *site);

/** The templates, for rendering a page's body. */
TsTemplates *ts_site_templates(const TsSite *site);

/** Where problems are reported; also while adding sources. */
TsDiagnostics *ts_site_diagnostics(const TsSite *site);

/**
 * Reserves the URL of a page: @p name, of letters, digits, `_` and `-`, with the site's extension,
 * and with a number if it is taken.
 */
const char *ts_site_new_url(TsSite *site, const char *name);

/** The main page's node, for ts_site_add_page(); NULL if the project has a main page. Call once. */
TsNavNode *ts_site_take_main_page(TsSite *site);

/** Adds a node to the tree below @p parent. Without a parent it is also a tab. */
TsNavNode *ts_site_add_node(TsSite *site, TsNavNode *parent, const char *label, const char *url);

/** Adds the page at the URL of @p node, with a plain @p title and the XHTML of its @p body. */
void ts_site_add_page(TsSite *site, const TsNavNode *node, const char *title, const char *body);

/** Appends a built-in file, such as `templates/site/schema/schema.css`, to the style sheet. */
void ts_site_add_styles(TsSite *site, const char *resource);

/** Something that search finds. All of it is plain text, and NULL stands for none. */
typedef struct {
    const char *kind;  /**< One word, such as `packet`. */
    const char *name;  /**< Matched by its parts. */
    const char *scope; /**< What it belongs to. */
    const char *url;   /**< Where it is. */
    const char *prose; /**< Its documentation. */
} TsSearchEntry;

/** Makes @p entry searchable. */
void ts_site_add_search_entry(TsSite *site, TsSearchEntry entry);

/** The URL of a C name, such as `npu_encode` or `npu_job.id`, or of a file; NULL if it has none. */
const char *ts_site_symbol_url(const TsSite *site, const char *name);

/** Makes the documentation of that name or file say "Generated from" @p label, linked to @p url. */
void ts_site_add_back_link(TsSite *site, const char *name, const char *label, const char *url);

/** @} */

#endif
