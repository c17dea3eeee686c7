/** @file
 * Whether a root's result is the one that it would get alone, and what to change if it is not.
 */
#ifndef TS_INDEX_VERDICT_H
#define TS_INDEX_VERDICT_H

#include "index/batch.h"
#include "index/records.h"

/** Something to do otherwise when the root is indexed again. */
typedef struct {
    enum {
        TS_LESSON_AVOID,    /**< The node of this number disturbs it, wherever it is read. */
        TS_LESSON_PRECEDE,  /**< The node of this number must not be read before it. */
        TS_LESSON_TYPE,     /**< The name of this number is a type that needs a stand-in. */
        TS_LESSON_WITHDRAW, /**< The name of this number is declared, and needs none. */
    } kind;
    uint32_t number;
} TsLesson;

/** What a worker found out about a root. */
typedef struct {
    bool has_clash; /**< Another root of its unit made a difference. */
    bool has_clash_in_header;
    bool has_gap;       /**< The built-in C++ library may have made a difference. */
    bool is_spoilt;     /**< A root before it ruined it. */
    bool must_be_alone; /**< It ruins the roots after it, or reads what was not foreseen. */
    GArray *lessons;    /**< Of TsLesson, or NULL. In a record they follow the verdict. */
} TsVerdict;

/** Which of a root's entries are right. */
typedef enum {
    TS_KEEP_NOTHING,
    TS_KEEP_HEADERS,
    TS_KEEP_ALL,
} TsOutcome;

/** A root on the terms that @p terms and its flags set. */
TsRoot *ts_root_new(TsProject *project, TsNode *node, TsList guests, TsTerms terms);

/** Adds @p lesson, unless the verdict has it. */
void ts_verdict_teach(TsVerdict *verdict, TsLesson lesson);

/** Appends the verdict on the unit's root at @p place as a record. */
void ts_verdict_write(GString *out, size_t place, const TsVerdict *verdict);

/** Unless all can be kept, changes @p root so that another attempt does better. */
TsOutcome ts_verdict_apply(TsProject *project, TsRoot *root, const TsRecord *record,
                           size_t root_count);

#endif
