/** @file
 * Hashes of all that a page shows, so that a later run need not render a page to learn that it is
 * the same. Whatever a page comes to read from a symbol must be hashed here too.
 */
#ifndef TS_SITE_FINGERPRINTS_H
#define TS_SITE_FINGERPRINTS_H

#include "site/model.h"

/** Hashes every symbol and file of a planned site, on all processors. */
void ts_fingerprints_take(TsSite *site);

/** Covers what is shown of @p symbol itself, in a row, a box or a tooltip. */
uint64_t ts_symbol_fingerprint(const TsSite *site, const TsSymbol *symbol);

/** Covers the body of the page, and of the member list, of the compound @p subject. */
uint64_t ts_compound_fingerprint(TsPage *page, const void *subject);

/** Covers the body of the listing of the file @p subject. */
uint64_t ts_listing_fingerprint(TsPage *page, const void *subject);

#endif
