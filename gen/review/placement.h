/** @file
 * Works out whether each version's reader finds a record's fields where the other writes them.
 *
 * Places are counted in bits, in wire order, over the parts of fixed size alone. Two versions
 * agree on a field if it has the same place and follows the same parts of varying size. A shift
 * is blamed on its cause, and not on each field that it carries along.
 */
#ifndef TS_REVIEW_PLACEMENT_H
#define TS_REVIEW_PLACEMENT_H

#include "review/nodes.h"

/** One field of one version, with what was found. What concerns a pair is in the old part. */
typedef struct TsPart {
    TsNode *node; /**< NULL for the end of the record. */
    struct TsPart *partner;
    int64_t start_bit;
    int64_t end_bit;
    int64_t offset_bytes;               /**< From the start of the record; -1 if that varies. */
    unsigned varying_before;            /**< How many parts of varying size it follows. */
    const struct TsPart *pooled_before; /**< The last part before it that is behind an offset. */
    size_t rank;                        /**< Among the inline parts. */
    bool is_in_order; /**< Among the pairs that both versions have in one order. */
    bool is_on_zeros; /**< The other version reserves these bits. */

    unsigned effects; /**< Of its being there if it has no partner, and else of its new size. */
    bool shifts_others;
    bool has_moved;
} TsPart;

/** The fields of both versions, with those of opened records among them. */
typedef struct {
    TsList old; /**< TsPart */
    TsList new;
    unsigned size_effects; /**< Of a change in size that no field explains. */
} TsPlacement;

/** Gives each field of two partner types its part. */
TsPlacement ts_place_fields(TsComparison *comparison, TsNode *old, TsNode *new);

/** The part of `field`, which belongs to the same record as `sibling`. */
TsPart *ts_sibling_part(const TsPart *sibling, const TsField *field);

/** Whether the offsets of two partners count from the same place. */
bool ts_parts_share_base(const TsPart *old, const TsPart *new);

#endif
