/* The value of an #if. Private to this stage. */
#ifndef TS_SOURCE_CONDITION_H
#define TS_SOURCE_CONDITION_H

#include "source/macros.h"

typedef struct {
    int64_t value;     /* With every undefined name taken as zero. */
    bool is_uncertain; /* A macro that only a compiler defines could change it. */
} TsValueOfCondition;

/* Evaluates the unexpanded `words`. What cannot be read is false. */
TsValueOfCondition ts_condition_evaluate(TsMacros *macros, TsPhrase words);

#endif
