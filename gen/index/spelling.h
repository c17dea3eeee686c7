/** @file
 * The names of declarations as text, free of the marks that batching puts on them.
 */
#ifndef TS_INDEX_SPELLING_H
#define TS_INDEX_SPELLING_H

#include "index/facts.h"

/** The name of @p declared, without a constructor's template arguments. */
const char *ts_declared_name(const TsReading *reading, TsDeclared *declared);

/** What TsTarget::linkage holds for @p declared. */
uint64_t ts_declared_linkage(const TsReading *reading, TsDeclared *declared);

/** Whether @p declared is the stuff of a stand-in, or a namespace with no name. */
bool ts_declared_is_nameless(const TsReading *reading, TsDeclared *declared);

/** The length of the part of @p text that a link to @p name covers; zero if it is not there. */
size_t ts_spelt_length(const char *text, const char *name);

/** Whether @p text starts with the name of @p cursor. */
bool ts_spells(const TsReading *reading, CXCursor cursor, const char *text);

/** Appends the terminated name, type and arguments of @p declared. */
void ts_spell_expansion(const TsReading *reading, TsDeclared *declared, GString *out);

/** Appends the qualified name of @p cursor. Returns false if it has none, as a local has not. */
bool ts_spell_qualified(const TsReading *reading, CXCursor cursor, GString *out);

#endif
