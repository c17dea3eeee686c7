/** @file
 * Documentation comments and Markdown files: their structure first, then their XHTML.
 *
 * Call ts_comments_scan(), then ts_comments_attach() once the symbols are joined. Let the symbol
 * table fix its page names and anchors, then call ts_comments_render(). After that everything here
 * is read-only.
 */
#ifndef TS_COMMENTS_COMMENTS_H
#define TS_COMMENTS_COMMENTS_H

#include "config/inputs.h"
#include "symbols/symbols.h"

/** The documentation of a whole project. */
typedef struct TsComments TsComments;

/**
 * The rendered documentation of one symbol. No text is NULL. Links are relative to the top of
 * the site.
 */
typedef struct {
    const char *brief;        /**< Inline XHTML, with no ids: it may appear many times. */
    const char *details;      /**< Block XHTML, without the brief. */
    const char *brief_text;   /**< Plain text, for tooltips and search. */
    const char *details_text; /**< Plain text, for search. */
    bool deprecated;          /**< It has a `\deprecated` paragraph. */
    unsigned shown_extras, hidden_extras; /**< For ts_doc_shows(). */
    const TsSymbol
        *header; /**< The file that a comment tells a class's users to include, or NULL. */
    const char *header_name; /**< How they write it; NULL or empty if the comment does not say. */
    bool is_header_quoted;
} TsDoc;

/** A file that the documentation uses. */
typedef struct {
    const char *path; /**< Where it is. */
    const char
        *name; /**< Where the site must hold a copy; NULL if it was only read or looked for. */
} TsDocFile;

/** Reads the comments of @p outlines and the Markdown @p inputs, which needs no symbols yet. */
TsComments *ts_comments_scan(const TsOutlines *outlines, const TsInputs *inputs,
                             const TsConfig *config, TsDiagnostics *diagnostics);

/**
 * Attaches every comment to its symbol, and adds the groups, member groups, pages, examples and
 * lists (todo, test, bug, deprecated) to @p symbols.
 */
void ts_comments_attach(TsComments *comments, TsSymbols *symbols);

/**
 * Renders all documentation, on every core, and reports its faults as the WARN keys ask: as
 * errors under WARN_AS_ERROR, and to WARN_LOGFILE if there is one.
 * @return false, after an error, if the comments expand past a limit.
 */
bool ts_comments_render(TsComments *comments);

/** The documentation of @p symbol: its own, copied or inherited. Empty, not NULL, for none. */
const TsDoc *ts_comments_doc(const TsComments *comments, const TsSymbol *symbol);

/** Where a `\ref` to @p name leads, from outside any scope; NULL if nowhere. */
const char *ts_comments_url(const TsComments *comments, const char *name);

/** The pictures to copy, and all other paths that the result depends on, sorted by path. */
const TsDocFile *ts_comments_files(const TsComments *comments, size_t *count);

/** Releases @p comments and every TsDoc. */
void ts_comments_free(TsComments *comments);

#endif
