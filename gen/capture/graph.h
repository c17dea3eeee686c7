/** @file
 * The labels and entities of Arm NN's timeline, and the names that their links give to a slice.
 */
#ifndef TS_CAPTURE_GRAPH_H
#define TS_CAPTURE_GRAPH_H

#include "capture/armnn.h"
#include "capture/timeline.h"

/** The well-known labels. Their GUIDs differ between platforms, so they are told by their text. */
typedef enum {
    TS_WORD_OTHER,
    TS_WORD_NAME,
    TS_WORD_TYPE,
    TS_WORD_BACKEND,
    TS_WORD_CHILD,
    TS_WORD_EXECUTION_OF,
    TS_WORD_NETWORK,
    TS_WORD_WORKLOAD,
    TS_WORD_INFERENCE,
    TS_WORD_WORKLOAD_EXECUTION,
    TS_WORD_START,
    TS_WORD_END,
} TsWord;

/** A label or an event class, which may be used before it is declared. */
typedef struct TsLabel {
    uint64_t guid;
    const char *text;           /**< NULL until it is declared. */
    const char *stand_in;       /**< Its GUID in digits, once that has been needed. */
    const struct TsLabel *name; /**< Of an event class. */
    TsWord word;
    uint32_t sweep;  /**< The last in which it was in use. */
    bool is_passing; /**< It has been an entity's name or detail, which clients send each time. */
    bool is_lasting; /**< It has had another use, for which clients send it only once. */
} TsLabel;

typedef struct {
    uint64_t timestamp_ns;
    uint64_t thread;
} TsMoment;

typedef struct {
    uint64_t guid;
    TsLabel *name;
    const TsLabel *type;
    const TsLabel *backend;
    GPtrArray *details; /**< TsLabel: key, value, key, value. Or NULL. */
    uint64_t parent;
    uint64_t subject;        /**< What it is an execution of. */
    TsMoment boundary;       /**< The start or the end that came first. */
    TsWord awaits;           /**< The other of the two, or TS_WORD_OTHER. */
    uint32_t held_count;     /**< Of its slices that are held back. */
    uint32_t network_number; /**< Whose description `link_count` was counted in. */
    uint32_t link_count;     /**< Between layers and workloads. */
    bool is_in_inference;    /**< Its parent, which may be forgotten by now, is one. */
    bool is_kept;            /**< Later slices are likely to need its names. */
} TsEntity;

typedef struct {
    GHashTable *labels;
    GHashTable *entities;
    GStringChunk *texts; /**< Interns them; or NULL if each label owns its own, to be forgotten. */
    GArray *details;
    TsEntity *latest;       /**< Most messages concern the same entity as the one before. */
    uint32_t network_count; /**< How many descriptions of a network have begun. */
    uint32_t sweep;         /**< The number of the next one. */
    size_t new_label_bytes; /**< Since the last sweep. */
} TsGraph;

void ts_graph_init(TsGraph *graph, const TsProtocol *protocol, bool forgets_texts);
void ts_graph_clear(TsGraph *graph);

/** These find the GUID's label or entity, or else add a blank one. */
TsLabel *ts_graph_label(TsGraph *graph, uint64_t guid);
TsEntity *ts_graph_entity(TsGraph *graph, uint64_t guid);

void ts_graph_forget(TsGraph *graph, TsEntity *entity);

/** If the graph forgets texts, now and then frees the passing labels that nothing has used for a
 * long time. */
void ts_graph_sweep(TsGraph *graph);

void ts_graph_declare(TsGraph *graph, uint64_t guid, const char *text, size_t size_bytes);

/** Takes a label link or a retention link. */
void ts_graph_link(TsGraph *graph, TsArmnnLink link);

/** Fills in all but the shape, the times and the thread. Details last until the next call. */
void ts_graph_name_span(TsGraph *graph, const TsEntity *entity, TsSlice *slice);

/** The same for a mark. The entity and the event class may be NULL. */
void ts_graph_name_mark(TsGraph *graph, const TsEntity *entity, const TsLabel *event_class,
                        TsSlice *slice);

#endif
