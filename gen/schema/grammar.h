/** @file
 * Holds a document to the elements, attributes and choices of the built-in XSD.
 *
 * libxml2's own validator stops at the first stray child and suggests nothing, so the XSD is read
 * as data here. The tests hold the two to the same verdicts.
 */
#ifndef TS_SCHEMA_GRAMMAR_H
#define TS_SCHEMA_GRAMMAR_H

#include "schema/element.h"

typedef struct TsGrammar TsGrammar;

const TsGrammar *ts_grammar_new(TsArena *arena, TsDiagnostics *diagnostics);

/** Reports what does not belong and takes it out of the tree, and trims the values that are
 * words. Returns false if the root itself is wrong. */
bool ts_grammar_check(const TsGrammar *grammar, TsElement *root);

#endif
