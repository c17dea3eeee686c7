/** @file
 * What lies after each type where the schema uses it, which decides whether it may change its size.
 */
#ifndef TS_REVIEW_USES_H
#define TS_REVIEW_USES_H

#include "review/nodes.h"

/** Fills in the `uses` of every type of one version. Types and fields must be paired by now. */
void ts_note_uses(const TsComparison *comparison, const TsTree *tree);

/** The uses of a type, or of a case's union. */
const TsUses *ts_uses_of(const TsNode *type);

/** Whether readers ignore whatever follows two partner types. */
bool ts_may_grow(const TsNode *old);

/** Whether one of two types is larger by just the reserved bytes that followed the other. */
bool ts_trades_with_reserved(const TsNode *old, const TsNode *new);

/** The bytes that a field behind an offset takes in every value; 0 for any other field. */
int64_t ts_least_pooled_bytes(const TsField *field);

#endif
