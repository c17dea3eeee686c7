{{>c/common.c#runtime_banner}}
/** @file
 * The buffers between the threads that record and the one that sends.
 *
 * Memory is cut into blocks. A thread takes a block without a lock, owns it until it is full, and
 * publishes each record with one store. The sender reads open blocks too, so no thread ever has to
 * flush. It visits blocks in the order in which they were taken, which keeps each thread's records
 * in order. A block is first touched when no used one is free, so memory follows the backlog.
 */
#ifndef TRACESMITH_BUFFERS_H
#define TRACESMITH_BUFFERS_H

#include "tracesmith_memory.h"

{{>c/common.c#open_extern}}

/** What a block's records are. A thread may have a lane of each kind. */
typedef enum tsm_cargo {
    TSM_PACKETS,    /**< Whole packets. */
    TSM_MESSAGES,   /**< Parts of a packet, which the sender frames. */
    TSM_CARGO_COUNT /**< How many kinds there are. */
} tsm_cargo;

/** The head of a block. Its records follow. */
typedef struct tsm_block {
    uint32_t filled;        /**< Shared: how many bytes hold whole records. */
    uint32_t is_sealed;     /**< Shared: its thread has let go of it. */
    uint32_t sent;          /**< How many bytes the sender has had. */
    tsm_cargo cargo;        /**< Set before the first record is published. */
    struct tsm_block *next; /**< Among the newly taken, and then in the sender's list. */
} tsm_block;

/** Free blocks. The sender adds them, and any thread takes them. */
typedef struct tsm_free_list {
    uint32_t *numbers; /**< Shared: a ring with room for every block. */
    uint32_t offered;  /**< Shared: how many have entered it. */
    uint32_t taken;    /**< Shared: how many have left it. */
} tsm_free_list;

/** All blocks. */
typedef struct tsm_pool {
    uint8_t *blocks;    /**< The first. */
    size_t stride;      /**< From one block to the next. */
    size_t block_bytes; /**< How many bytes of records a block holds. */
    uint32_t count;     /**< How many there are. */
    uint32_t ring_mask; /**< One less than the size of a free list's ring, a power of two. */
    uint32_t touched;   /**< Shared: how many, from the first, have ever been taken. */
    uint32_t newest;    /**< Shared: 1 + the number of the last one taken, or 0 once it is listed. */
    tsm_free_list used; /**< Those that have been sent, and keep their pages. */
#if !TSM_BARE_METAL
    uint32_t resident_count;   /**< Later blocks give their pages back. They need reserved memory. */
    tsm_free_list spare;       /**< The later ones that have been sent. */
    uint32_t *states;          /**< Shared: for each later one, who may touch its pages. */
    bool has_pages_to_release; /**< One has become spare during this round. */
#endif
    tsm_block *first;   /**< The sender's list of blocks in use, oldest first. */
    tsm_block **cursor; /**< How far the sender has come in it. */
} tsm_pool;

/** A thread's place in its block. All zero when it has none. */
typedef struct tsm_lane {
    uint8_t *at;      /**< Where the next record goes. */
    uint8_t *end;     /**< Of the block. */
    tsm_block *block; /**< Or NULL. */
} tsm_lane;

/** How many more bytes fit in the lane's block. */
static inline size_t tsm_lane_room(const tsm_lane *lane)
{
    return (size_t)((uintptr_t)lane->end - (uintptr_t)lane->at);
}

/** Publishes the records that were written up to `end`. */
static inline void tsm_lane_commit(tsm_lane *lane, uint8_t *end)
{
    tsm_block *const block = lane->block;
    lane->at = end;
    tsm_shared_set(&block->filled, (uint32_t)(end - (uint8_t *)(block + 1)));
}

/** Lets go of the lane's block, if it has one. */
void tsm_lane_seal(tsm_lane *lane);

/** Cuts all remaining memory into blocks, without touching them. Returns false if that gives fewer
 * than two. */
bool tsm_pool_init(tsm_pool *pool, tsm_memory *memory, size_t block_bytes);

#if !TSM_BARE_METAL
/** Frees every block, sent or not. No lane may hold one, and no other thread may run. */
void tsm_pool_reset(tsm_pool *pool);
#endif

/** What tsm_pool_refill() did. */
typedef enum tsm_refill {
    TSM_REFILL_NONE,  /**< No block is free. */
    TSM_REFILL_DONE,  /**< The lane has an empty block. */
    TSM_REFILL_URGENT /**< So it has, and enough are full to be worth waking the sender. */
} tsm_refill;

/** Gives the lane an empty block in place of its own. Safe from any thread. */
tsm_refill tsm_pool_refill(tsm_pool *pool, tsm_lane *lane, tsm_cargo cargo);

/** Starts the sender's round of all blocks that are in use. */
void tsm_pool_begin_round(tsm_pool *pool);

/** Finds the round's next unsent records. Returns their size, or 0 when the round is over. */
size_t tsm_pool_peek(tsm_pool *pool, const uint8_t **records);

/** The kind of records that tsm_pool_peek() found. */
static inline tsm_cargo tsm_pool_cargo(const tsm_pool *pool)
{
    return (*pool->cursor)->cargo;
}

/** Uses up what tsm_pool_peek() found. */
void tsm_pool_consume(tsm_pool *pool, size_t size);

{{>c/common.c#close_extern}}

#endif
