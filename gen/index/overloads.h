/** @file
 * In a template, or after an error, the compiler leaves a choice of overloads open. It is taken as
 * made if only one is in sight, or only one takes that many arguments.
 */
#ifndef TS_INDEX_OVERLOADS_H
#define TS_INDEX_OVERLOADS_H

#include "index/sight.h"

/** Returns how many of the candidates of @p use are left, and sets @p choice to one of them. */
unsigned ts_overload_choose(const TsSight *sight, const TsUse *use, CXCursor *choice);

#endif
