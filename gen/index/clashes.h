/** @file
 * What one root leaves behind in a unit, and what it must not find there.
 *
 * A source file's own macros are undone after it, its own names are made unique, and macros that
 * it would not see are hidden from it: these are its *fences*. For the rest it makes *claims*, such
 * as "this header is read after those macros", and roots whose claims differ cannot share a unit.
 * What this misses, the compiler's errors or the links betray, and the root is indexed again.
 */
#ifndef TS_INDEX_CLASHES_H
#define TS_INDEX_CLASHES_H

#include "index/project.h"

/** How a name is fenced. Its macro, if any, is restored after the root. */
typedef enum {
    TS_FENCE_RESTORE, /**< The root defines the macro. */
    TS_FENCE_HIDE,    /**< Only headers that the root does not include define the macro. */
    TS_FENCE_RENAME,  /**< Other roots mean something else by the name. */
    TS_FENCE_TYPE,    /**< The compiler found no such type, so a macro stands in for it. */
} TsFenceKind;

/** A name that is kept to one root. */
typedef struct {
    uint32_t name;
    TsFenceKind kind;
    uint32_t variant; /**< Roots that rename to the same variant mean the same thing. */
} TsFence;

/** A stance on a subject. Both are hashes. */
typedef struct {
    uint64_t subject;
    uint32_t stance;
} TsClaim;

/** The terms on which a root shares a unit. */
typedef struct {
    GArray *fences;
    GArray *claims; /**< One for each subject. That of a header is its path's hash. */
    uint64_t leaks; /**< A bit for each namespace that it leaves nominated. */
    uint64_t shuns; /**< The namespaces whose nomination could change what its names mean. */
} TsTerms;

/** What is known about clashes, across the project. */
typedef struct TsClashes TsClashes;

/** Looks for the macros and definitions over which files may disagree. */
TsClashes *ts_clashes_find(TsProject *project);

/** The terms of @p root. */
TsTerms ts_clashes_terms(TsClashes *clashes, const TsNode *root);

/** Adds to @p terms' stance on @p subject. */
void ts_terms_claim(TsTerms *terms, uint64_t subject, uint64_t stance);

#endif
