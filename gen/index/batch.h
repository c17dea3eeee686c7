/** @file
 * Divides roots into as few translation units as their terms and the number of workers allow.
 */
#ifndef TS_INDEX_BATCH_H
#define TS_INDEX_BATCH_H

#include "index/clashes.h"

/** A root, and how it is to be indexed. */
typedef struct {
    TsNode *node;
    TsList guests; /**< The inputs that it hosts, itself included. */
    TsTerms terms;
    TsList followers;  /**< The nodes that disturb it if they are read before it. */
    TsList rivals;     /**< Those of them that it would disturb in turn. */
    TsTable withdrawn; /**< The plain names that get no stand-in, as they are declared after all. */
    unsigned strikes;  /**< How often its company was found to matter. */
    unsigned spoilings;
    unsigned repairs;
    unsigned oddness; /**< Used while planning. */
    uint8_t *reach;   /**< A bit for each node of its closure. Only a worker has it. */
    bool is_cpp;
    bool uses_system_library;
    bool has_learnt_types; /**< It has been given stand-ins from the compiler's errors. */
    /** Whether any file of its closure does these. */
    bool misses_header, uses_other_library, nominates_std;
} TsRoot;

/** With this many strikes a root gets a unit of its own. */
#define TS_STRIKES_ALONE 2

/** A translation unit. */
typedef struct {
    TsList roots;
    size_t weight_bytes;
    unsigned known_faults; /**< How many files were known to be faulty when it was started. */
    int trail;             /**< As in index/trail.h, while it runs. */
} TsUnit;

/** The weight of a unit that divides @p roots evenly among @p jobs workers. */
size_t ts_unit_share(TsList roots, unsigned jobs);

/** Divides @p roots into units of about that weight or less, the largest first. */
TsList ts_units_plan(TsArena *arena, TsList roots, size_t share_bytes);

/** A unit of @p count roots, in the order given. */
TsUnit *ts_unit_new(TsArena *arena, void *const *roots, size_t count);

#endif
