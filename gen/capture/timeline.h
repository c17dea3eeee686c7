/** @file
 * Rebuilds named spans and marks from the graph that Arm NN's timeline messages describe.
 *
 * Each thread of a client sends its own packets, so the messages about one entity can come in any
 * order. A finished slice is therefore held back for a while before its names are looked up.
 */
#ifndef TS_CAPTURE_TIMELINE_H
#define TS_CAPTURE_TIMELINE_H

#include "capture/packet.h"
#include "capture/protocol.h"

typedef struct TsTimeline TsTimeline;

typedef enum {
    TS_SLICE_SPAN,
    TS_SLICE_UNFINISHED, /**< It never ended; `end_ns` is the capture's last event. */
    TS_SLICE_MARK,
} TsSliceShape;

typedef enum {
    TS_WORK_OTHER,
    TS_WORK_INFERENCE,
    TS_WORK_WORKLOAD, /**< One execution of a workload, or any other child of an inference. */
} TsWorkKind;

/** A label link other than a name, a type or a backend. */
typedef struct {
    const char *key;
    const char *value;
} TsDetail;

/** Unless the timeline forgets them, texts are interned and last as long as it does. */
typedef struct {
    TsSliceShape shape;
    TsWorkKind work;
    uint64_t start_ns;
    uint64_t end_ns;
    uint64_t thread; /**< Where it began. */
    const char *name;
    const char *type;    /**< Or NULL. Of a mark, the name of the entity that it marks. */
    const char *backend; /**< Or NULL. */
    uint64_t guid;       /**< Of its entity. */
    uint64_t parent;     /**< The entity whose child it is, or TS_NO_ENTITY. */
    uint64_t subject;    /**< The network or layer that it runs, or TS_NO_ENTITY. */
    const TsDetail *details;
    size_t detail_count;
} TsSlice;

#define TS_NO_ENTITY UINT64_MAX

/** A hash table whose keys are slices, and in which runs of the same thing are the same key. */
GHashTable *ts_slice_table_new(void);

/** Takes slices in the order in which they finished. */
typedef void (*TsSliceSink)(const TsSlice *slice, void *context);

enum {
    TS_USUAL_WINDOW = 1 << 17
};

typedef struct {
    TsSliceSink sink;
    void *context;
    size_t window;      /**< How many slices are held back. Then a span's entity is forgotten. */
    bool forgets_texts; /**< The sink keeps none, so names that are out of use may be freed. */
} TsTimelineOptions;

TsTimeline *ts_timeline_new(const TsProtocol *protocol, TsTimelineOptions options);
void ts_timeline_free(TsTimeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTimeline, ts_timeline_free)

void ts_timeline_read(TsTimeline *timeline, const TsPacket *packet);

/** Hands over what was held back, and then the unfinished spans. */
void ts_timeline_finish(TsTimeline *timeline);

#endif
