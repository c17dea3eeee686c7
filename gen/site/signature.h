/** @file
 * The parts of a declaration as linked markup, or as plain text.
 */
#ifndef TS_SITE_SIGNATURE_H
#define TS_SITE_SIGNATURE_H

#include "site/model.h"

/** The `template<...>` of @p declaration as linked XHTML; NULL if it has none. */
const char *ts_linked_template(TsPage *page, const TsDeclaration *declaration);

/** Sets `type`, what a summary row shows left of the name, and `rest`, what follows the name. */
void ts_set_summary_signature(TsPage *page, TsObject *row, const TsSymbol *symbol,
                              const TsDeclaration *declaration);

/** The whole declaration as linked XHTML, with one parameter on each line. */
const char *ts_linked_prototype(TsPage *page, const TsSymbol *symbol,
                                const TsDeclaration *declaration);

/** Whether the initialiser of @p symbol is shown, but is too long to stand in its signature. */
bool ts_has_long_value(const TsSite *site, const TsSymbol *symbol,
                       const TsDeclaration *declaration);

/** The initialiser of @p declaration as linked XHTML, with the line breaks that it has. */
const char *ts_linked_value(TsPage *page, const TsDeclaration *declaration);

/** Sets `value` to the short initialiser of @p symbol as linked XHTML, or to nothing. */
void ts_set_short_value(TsPage *page, TsObject *object, const TsSymbol *symbol);

/** Gives the plain text on each side of a member's name; for a compound, it does nothing. */
void ts_plain_signature(TsPage *page, const TsSymbol *symbol, const char **before_name,
                        const char **after_name);

/** The parameters of a function or macro as plain text; NULL for any other symbol. */
const char *ts_plain_arguments(TsPage *page, const TsSymbol *symbol);

/** Whether @p symbol is called with arguments. */
bool ts_is_callable(const TsSymbol *symbol);

#endif
