/** @file
 * Works out whether each version's reader finds a record's fields where the other writes them.
 *
 * Two versions agree on a field if it has the same place and follows the same parts of varying
 * size. A shift is blamed on its cause, and not on each field that it carries along.
 */
#ifndef TS_REVIEW_PLACEMENT_H
#define TS_REVIEW_PLACEMENT_H

#include "review/line.h"

/** The fields of both versions, with those of opened records among them. */
typedef struct {
    TsList old; /**< TsPart */
    TsList new;
    unsigned size_effects; /**< Of a change in size that no field explains. */
} TsPlacement;

/** Gives each field of an old type and of its partner a part, and judges it. */
TsPlacement ts_place_fields(const TsComparison *comparison, const TsNode *old);

#endif
