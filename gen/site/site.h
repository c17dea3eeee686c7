/** @file
 * Builds a reference site.
 */
#ifndef TS_SITE_SITE_H
#define TS_SITE_SITE_H

#include "site/extension.h"

/** Where a site goes, and what it holds besides the reference of its C and C++. */
typedef struct {
    const char *folder;               /**< The folder that holds `index.*`. */
    const TsSiteExtension *extension; /**< May be NULL. */
    bool shows_progress;              /**< On standard error, which must be a terminal. */
} TsSiteOptions;

/** What a run did. */
typedef struct {
    size_t file_count;    /**< The files that the site consists of. */
    size_t changed_count; /**< Those that this run had to write. */
} TsSiteSummary;

/**
 * Builds the site, or brings it up to date. What is cached lies in the user's cache folder.
 * No other thread may be at work, as indexing forks.
 * @return false if the site could not be written; an earlier one is then untouched.
 */
bool ts_site_build(const TsConfig *config, const TsSiteOptions *options, TsSiteSummary *summary,
                   TsDiagnostics *diagnostics);

#endif
