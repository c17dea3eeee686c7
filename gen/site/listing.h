/** @file
 * Source code with colours, line numbers and links.
 */
#ifndef TS_SITE_LISTING_H
#define TS_SITE_LISTING_H

#include "site/model.h"

/** Writes the listing page of the file symbol @p subject. */
void ts_write_listing_page(TsPage *page, const void *subject);

/** Sets @p key to the numbered body of a @p definition, or to nothing if it has none. */
void ts_set_body_listing(TsPage *page, TsObject *object, const char *key,
                         const TsDeclaration *definition, bool has_line_ids);

#endif
