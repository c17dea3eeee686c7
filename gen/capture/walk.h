/** @file
 * Turns bytes into nodes by following a plan, and checks every length and offset on the way.
 */
#ifndef TS_CAPTURE_WALK_H
#define TS_CAPTURE_WALK_H

#include "capture/packet.h"
#include "capture/plan.h"

enum {
    TS_MOST_NODES = 1 << 24 /**< In one packet. */
};

/** Start with all zeros, and the carried sizes. */
typedef struct {
    unsigned carried[TS_MOST_CARRIED];
    TsNode *nodes;
    size_t node_count; /**< Set it to 0 to forget earlier walks. */
    size_t node_room;
    uint64_t *slots;
    size_t slot_count;
    size_t slot_room;

    const uint8_t *start;
    const uint8_t *end;
    const uint8_t *landed; /**< Where the last offset led. */
    unsigned trim_bytes;
    uint64_t budget_bytes; /**< What pooled parts may still take. */

    char *fault;
    size_t fault_offset_bytes;
} TsWalker;

void ts_walker_clear(TsWalker *walker);

/** Appends the nodes of a header or a body, after which TS_LOAD_SLACK_BYTES must be readable.
 * On a fault, the outermost record keeps its whole members, and a list its whole elements. */
bool ts_walk(TsWalker *walker, const TsPlan *plan, const uint8_t *data, size_t size_bytes);

#endif
