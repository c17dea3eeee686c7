/** @file
 * Records findings, and holds the rules that every kind of element shares.
 */
#ifndef TS_REVIEW_FINDINGS_H
#define TS_REVIEW_FINDINGS_H

#include "review/nodes.h"

/** Records a finding about `node` and its partner, if it has one. */
TsFinding *ts_found(TsComparison *comparison, const TsNode *node, const char *rule,
                    unsigned effects);

/** The same, for a value that went from `before` to `after`. */
TsFinding *ts_found_change(TsComparison *comparison, const TsNode *node, const char *rule,
                           unsigned effects, const char *before, const char *after);

/** Records a change only if the two texts differ. NULL is shown as "none". */
void ts_compare_texts(TsComparison *comparison, const TsNode *node, const char *rule,
                      unsigned effects, const char *before, const char *after);

/** Records a change only if the two numbers differ. */
void ts_compare_numbers(TsComparison *comparison, const TsNode *node, const char *rule,
                        unsigned effects, uint64_t before, uint64_t after);

/** A number as a finding shows it. */
const char *ts_decimal(TsComparison *comparison, uint64_t number);

/** Records that a node with no partner was added or removed, unless that goes without saying. */
void ts_report_unpaired(TsComparison *comparison, TsNode *node);

/** Compares the name, documentation and deprecation of an old node with its partner's. */
void ts_compare_info(TsComparison *comparison, TsNode *old);

/** Compares what is particular to an old node's kind with its partner. */
typedef void (*TsCompare)(TsComparison *comparison, TsNode *old, TsNode *new);

/** Reports each node that has no partner, and compares each pair. `compare` may be NULL. */
void ts_compare_each(TsComparison *comparison, TsList old, TsList new, TsCompare compare);

/** Whether two values, either of which may be NULL, are written alike. */
bool ts_data_are_equal(const TsDatum *old, const TsDatum *new);

#endif
