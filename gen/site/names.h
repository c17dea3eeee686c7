/** @file
 * What pages call a symbol, how they order symbols, and where they say that one is defined.
 */
#ifndef TS_SITE_NAMES_H
#define TS_SITE_NAMES_H

#include "site/model.h"

/** One word for the kind of @p symbol, such as `struct` or `macro`. */
const char *ts_kind_word(const TsSymbol *symbol);

/** Whether @p symbol is a file or a directory. */
bool ts_is_path(const TsSymbol *symbol);

/** Its title or, lacking one, its name without scopes. */
const char *ts_short_name(const TsSymbol *symbol);

/** Its title, or its name with scopes unless the settings hide them. */
const char *ts_full_name(const TsSite *site, const TsSymbol *symbol);

/** The name of @p symbol within an index, which leaves out any IGNORE_PREFIX. */
const char *ts_index_name(const TsSite *site, const TsSymbol *symbol);

/** The class or namespace of @p member, or else the file that declares it. */
const TsSymbol *ts_member_owner(const TsSite *site, const TsSymbol *member);

/** Sorts a list of TsSymbol by short name whatever its case; equals keep their order. */
void ts_sort_symbols(TsList symbols);

/** The order of two names whatever their case. */
int ts_compare_names(const char *left, const char *right);

/** A line of a file. */
typedef struct {
    const TsSymbol *file; /**< NULL if the symbol has no place. */
    uint32_t line;
    const char *url; /**< Of that line in the file's listing; NULL if there is none. */
} TsPlace;

/** Where @p symbol is defined or, failing that, declared. */
TsPlace ts_symbol_place(TsPage *page, const TsSymbol *symbol);

/** Appends @p number, padded with zeros. Unlike printf, this is quick enough for every line. */
void ts_append_number(GString *out, uint32_t number, int least_digits);

/** Appends Doxygen's id for a line of a listing, such as `l00029`. */
void ts_append_line_id(GString *out, uint32_t line);

#endif
