/** @file
 * Asks the index about a site's inputs, in the way that its settings call for.
 */
#ifndef TS_SITE_INDEXING_H
#define TS_SITE_INDEXING_H

#include "index/index.h"
#include "site/model.h"
#include "site/progress.h"

/** Starts indexing the loaded C and C++ inputs of @p site, in their order. */
TsIndexer *ts_site_start_indexing(TsSite *site, const char *cache_folder, TsProgress *progress);

#endif
