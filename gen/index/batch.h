/** @file
 * Which roots can share a unit without changing what a name means in any of them.
 *
 * Three things leak from one file into the next. A source file's own macros are undone after it,
 * and its own names are made unique. For the rest each root makes *claims*, such as "this macro
 * comes from that header", and roots whose claims differ are kept apart. Files with a
 * `using namespace` come after those that it could confuse. What this misses, the compiler reports
 * or the links betray, and that root is indexed again in other company.
 */
#ifndef TS_INDEX_BATCH_H
#define TS_INDEX_BATCH_H

#include "index/project.h"

/** A root, and how it is to be indexed. */
typedef struct {
    TsNode *node;
    TsList guests;    /**< The inputs that it hosts, itself included. */
    unsigned strikes; /**< How often its company was found to matter. */
    bool uses_system_library;
} TsRoot;

/** With this many strikes a root gets a unit of its own. */
#define TS_STRIKES_ALONE 2

/** A translation unit. */
typedef struct {
    TsList roots;
    size_t weight_bytes;
    unsigned known_faults; /**< How many files were known to be faulty when it was started. */
} TsUnit;

/** What is known about clashes, across the project. */
typedef struct TsBatcher TsBatcher;

/** Looks for the macros and definitions over which files disagree. */
TsBatcher *ts_batcher_new(TsProject *project);

/** Divides @p roots into units that keep @p jobs workers busy, the largest first. */
TsList ts_batcher_plan(TsBatcher *batcher, TsList roots, unsigned jobs);

/** A unit of @p count roots, in the order given. */
TsUnit *ts_unit_new(TsArena *arena, void *const *roots, size_t count);

/** What keeps one word of a source file to that file. */
typedef enum {
    TS_FENCE_NONE,
    TS_FENCE_RESTORE, /**< It defines the macro, which is restored afterwards. */
    TS_FENCE_HIDE,    /**< Only headers that it does not include define the macro. */
    TS_FENCE_RENAME,  /**< It declares the name, and other files use the same. */
} TsFence;

/** The TsFence for each word of @p root. */
const uint8_t *ts_batcher_fences(TsBatcher *batcher, const TsNode *root);

#endif
