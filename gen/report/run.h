/** @file
 * What a report shows of one run, whether it was read from a capture or from profiler JSON.
 */
#ifndef TS_REPORT_RUN_H
#define TS_REPORT_RUN_H

#include "capture/client.h"
#include "capture/source.h"
#include "capture/timeline.h"

/** The slices that share a row of a table, and a colour. */
typedef struct {
    const char *name;
    const char *type;    /**< Or NULL. */
    const char *backend; /**< Or NULL. */
    TsWorkKind work;
    bool is_mark;
    uint32_t index;
} TsGroup;

typedef struct {
    uint64_t start_ns;
    uint64_t end_ns;
    uint64_t thread;
    uint32_t group;
    uint32_t note; /**< From 1, into the run's notes; or 0. */
    TsSliceShape shape;
} TsBar;

typedef struct {
    uint64_t timestamp_ns;
    uint64_t value; /**< Before scaling. */
} TsSample;

/** The samples of one core of a counter. */
typedef struct {
    const TsLiveCounter *counter;
    unsigned core;
    GArray *samples; /**< TsSample, in the order of time. */
} TsSeries;

typedef struct {
    TsArena *arena;
    TsClient client;
    TsList groups;      /**< TsGroup */
    GArray *bars;       /**< TsBar */
    TsList notes;       /**< Texts: the other labels of a slice, one on each line. */
    TsList series;      /**< TsSeries, in the order of their uids. */
    bool is_profile;    /**< Profiler JSON knows no threads. */
    bool is_laid_out;   /**< It gave no usable start times, so its bars were put end to end. */
    const char *damage; /**< Why the capture ends early, or NULL. */
    uint64_t damage_offset_bytes;
} TsRun;

TsRun *ts_run_new(void);
void ts_run_free(TsRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsRun, ts_run_free)

/** Adds a copy of the group and of its texts, and numbers it. */
const TsGroup *ts_run_add_group(TsRun *run, TsGroup group);

/** Reads as much as precedes any damage. Reports that, and returns false if it is nothing. */
bool ts_run_read_capture(TsRun *run, TsCaptureSource *source, const TsProtocol *protocol);

/** Reads every profile that Arm NN has printed in a text. Reports why and returns false if it
 * cannot. */
bool ts_run_read_profile(TsRun *run, TsCaptureSource *source);

#endif
