/** @file
 * The passes of a comparison, one file each.
 */
#ifndef TS_REVIEW_RULES_H
#define TS_REVIEW_RULES_H

#include "review/findings.h"

/** Labels, event classes, devices, counter sets, backends and counters. */
void ts_compare_vocabulary(TsComparison *comparison);

/** Pairs headers, packets and types, and the members of each pair. */
void ts_match_types(TsComparison *comparison);

/** Pairs the fields, cases or values of two types that are partners. */
void ts_match_members(TsComparison *comparison, TsNode *old, TsNode *new);

/** A key for a packet: its id, by the fields of the old header. */
const char *ts_key_packet_id(TsComparison *comparison, const TsNode *packet);

/** Pairs carried values, once packets are paired. */
void ts_match_carried(TsComparison *comparison);

/** Packets, types and constants. */
void ts_compare_types(TsComparison *comparison);

/** Headers, carried values, and what packets that come or go do to the stream. */
void ts_compare_stream(TsComparison *comparison);

/** An old packet's id, sender and trimmed tail. */
void ts_compare_framing(TsComparison *comparison, const TsNode *node);

/** An old string's format and characters. */
void ts_compare_string(TsComparison *comparison, const TsNode *node);

/** The effects of taking `new` for `old`, two declared types that are not partners. */
unsigned ts_try_types(TsComparison *comparison, const TsType *old, const TsType *new);

/** The fields of a record, case, header or packet. */
void ts_compare_fields(TsComparison *comparison, TsNode *old, TsNode *new);

/** Whether the field sets a carried value for a packet that both versions have from these sides. */
bool ts_sets_needed_width(const TsComparison *comparison, const TsField *field, unsigned senders);

/** Blames each identifier or signature that the generated C loses on a finding. Runs last. */
void ts_compare_c_names(TsComparison *comparison);

#endif
