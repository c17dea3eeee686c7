/** @file
 * Members of objects whose type depends on a template's parameters, as in `this->size()`. The
 * compiler looks them up only in each instance. We look in the template itself and in its bases.
 */
#ifndef TS_INDEX_DEPENDENT_H
#define TS_INDEX_DEPENDENT_H

#include "index/unit.h"

/** A member's name in the text, and what it may mean. */
typedef struct {
    TsSpot spot;
    GArray *candidates; /**< Of CXCursor, to be released by the caller; NULL if there is none. */
} TsDependentMember;

/** Looks up the member that the unresolved member expression @p access names. */
TsDependentMember ts_dependent_member(TsReading *reading, CXCursor access);

#endif
