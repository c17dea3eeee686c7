{{>c/common.c#runtime_banner}}
/** @file
 * The pool of blocks.
 */
#include "tracesmith_buffers.h"

/* The sender is woken each time that a 32nd of the blocks have been taken, or this many. */
#define TSM_MOST_WAKING_BLOCKS 128u
/* Threads do without the blocks whose pages are going back, so only this many go at a time. */
#define TSM_MOST_RUN_BLOCKS 1024u

static tsm_block *tsm_pool_block(const tsm_pool *pool, uint32_t number)
{
    return (tsm_block *)(void *)(pool->blocks + number * pool->stride);
}

static void tsm_offer(const tsm_pool *pool, tsm_free_list *list, uint32_t number)
{
    tsm_shared_set(&list->numbers[list->offered & pool->ring_mask], number);
    tsm_shared_set(&list->offered, list->offered + 1);
}

/* Takes a block from a free list. Its ticket says how many have been taken that way before. */
static bool tsm_take_free(const tsm_pool *pool, tsm_free_list *list, uint32_t *number, uint32_t *ticket)
{
    do {
        *ticket = tsm_shared_get(&list->taken);
        if (*ticket == tsm_shared_get(&list->offered))
            return false;
        *number = tsm_shared_get(&list->numbers[*ticket & pool->ring_mask]);
    } while (!tsm_shared_replace(&list->taken, *ticket, *ticket + 1));
    return true;
}

#if !TSM_BARE_METAL

/* The states of a block beyond the resident ones. */
enum {
    TSM_BLOCK_TAKEN,    /* From the spare list, or never in it. */
    TSM_BLOCK_SPARE,    /* A thread may write to it. */
    TSM_BLOCK_RELEASING /* Its pages are going back. A thread that takes it leaves it to the sender. */
};

static void tsm_offer_spare(tsm_pool *pool, uint32_t number)
{
    tsm_shared_set(&pool->states[number], TSM_BLOCK_SPARE);
    tsm_offer(pool, &pool->spare, number);
}

static bool tsm_take_spare(tsm_pool *pool, uint32_t *number, uint32_t *ticket)
{
    while (tsm_take_free(pool, &pool->spare, number, ticket))
        if (__atomic_exchange_n(&pool->states[*number], TSM_BLOCK_TAKEN, __ATOMIC_ACQ_REL) == TSM_BLOCK_SPARE)
            return true;
    return false;
}

/* Neighbours share a page, and are freed in any order. So pages go back by runs of spare blocks. */
static void tsm_release_spares(tsm_pool *pool)
{
    const uint32_t touched = tsm_shared_get(&pool->touched);
    for (uint32_t first = pool->resident_count, end; first < touched; first = end + (end == first)) {
        end = first;
        while (end < touched && end - first < TSM_MOST_RUN_BLOCKS &&
               tsm_shared_replace(&pool->states[end], TSM_BLOCK_SPARE, TSM_BLOCK_RELEASING))
            end++;
        if (end > first)
            tsm_memory_release((uint8_t *)tsm_pool_block(pool, first), (end - first) * pool->stride);
        for (uint32_t number = first; number < end; number++)
            if (!tsm_shared_replace(&pool->states[number], TSM_BLOCK_RELEASING, TSM_BLOCK_SPARE))
                tsm_offer_spare(pool, number);
    }
    pool->has_pages_to_release = false;
}

void tsm_pool_reset(tsm_pool *pool)
{
    if (pool->touched > pool->resident_count) {
        const size_t count = pool->touched - pool->resident_count;
        tsm_memory_release((uint8_t *)tsm_pool_block(pool, pool->resident_count), count * pool->stride);
        memset(&pool->states[pool->resident_count], 0, count * sizeof *pool->states);
    }
    pool->touched = pool->newest = 0;
    pool->used.offered = pool->used.taken = pool->spare.offered = pool->spare.taken = 0;
    pool->first = NULL;
    pool->cursor = &pool->first;
}

#endif

static bool tsm_take(tsm_pool *pool, uint32_t *number, uint32_t *ticket)
{
    if (tsm_take_free(pool, &pool->used, number, ticket))
        return true;
#if !TSM_BARE_METAL
    if (tsm_take_spare(pool, number, ticket))
        return true;
#endif
    do {
        *number = *ticket = tsm_shared_get(&pool->touched);
        if (*number == pool->count)
            return false;
    } while (!tsm_shared_replace(&pool->touched, *number, *number + 1));
    return true;
}

static void tsm_free_block(tsm_pool *pool, const tsm_block *block)
{
    const uint32_t number = (uint32_t)((size_t)((const uint8_t *)block - pool->blocks) / pool->stride);
#if !TSM_BARE_METAL
    if (number >= pool->resident_count) {
        tsm_offer_spare(pool, number);
        pool->has_pages_to_release = true;
        return;
    }
#endif
    tsm_offer(pool, &pool->used, number);
}

bool tsm_pool_init(tsm_pool *pool, tsm_memory *memory, size_t block_bytes)
{
    pool->block_bytes = block_bytes;
    pool->stride = tsm_round_up(sizeof(tsm_block) + block_bytes, TSM_ALIGNMENT);
    size_t ring_size = 2;
    while (ring_size < memory->left / pool->stride)
        ring_size *= 2;
    pool->ring_mask = (uint32_t)(ring_size - 1);
    pool->used.numbers = (uint32_t *)tsm_memory_claim(memory, ring_size * sizeof(uint32_t));
#if !TSM_BARE_METAL
    pool->spare.numbers = (uint32_t *)tsm_memory_claim(memory, ring_size * sizeof(uint32_t));
    pool->states = (uint32_t *)tsm_memory_claim(memory, ring_size * sizeof(uint32_t));
    pool->resident_count = UINT32_MAX;
#endif
    pool->blocks = (uint8_t *)tsm_memory_claim(memory, 0);
    pool->count = (uint32_t)(memory->left / pool->stride);
    return !memory->is_short && pool->count >= 2;
}

void tsm_lane_seal(tsm_lane *lane)
{
    if (lane->block)
        tsm_shared_set(&lane->block->is_sealed, 1);
    memset(lane, 0, sizeof *lane);
}

tsm_refill tsm_pool_refill(tsm_pool *pool, tsm_lane *lane, tsm_cargo cargo)
{
    /* First let go, or threads that all wait for a block could hold every block. */
    tsm_lane_seal(lane);
    uint32_t number, ticket, newest;
    if (!tsm_take(pool, &number, &ticket))
        return TSM_REFILL_NONE;
    tsm_block *const block = (tsm_block *)memset(tsm_pool_block(pool, number), 0, sizeof *block);
    block->cargo = cargo;
    do {
        newest = tsm_shared_get(&pool->newest);
        block->next = newest > 0 ? tsm_pool_block(pool, newest - 1) : NULL;
    } while (!tsm_shared_replace(&pool->newest, newest, number + 1));
    lane->block = block;
    lane->at = (uint8_t *)(block + 1);
    lane->end = lane->at + pool->block_bytes;
    const uint32_t waking_mask = pool->ring_mask / 32 & (TSM_MOST_WAKING_BLOCKS - 1);
    return (ticket + 1) & waking_mask ? TSM_REFILL_DONE : TSM_REFILL_URGENT;
}

void tsm_pool_begin_round(tsm_pool *pool)
{
    /* The list grows only here. So if it holds a thread's block, that thread's earlier blocks
     * come before it and were sealed before the round began. */
    tsm_block **last = &pool->first;
    while (*last)
        last = &(*last)->next;
    uint32_t newest;
    do
        newest = tsm_shared_get(&pool->newest);
    while (!tsm_shared_replace(&pool->newest, newest, 0));
    for (tsm_block *block = newest > 0 ? tsm_pool_block(pool, newest - 1) : NULL; block;) {
        tsm_block *const earlier = block->next;
        block->next = *last;
        *last = block;
        block = earlier;
    }
    pool->cursor = &pool->first;
}

void tsm_pool_consume(tsm_pool *pool, size_t size)
{
    tsm_block *const block = *pool->cursor;
    block->sent += (uint32_t)size;
    if (tsm_shared_get(&block->is_sealed) && block->sent == tsm_shared_get(&block->filled)) {
        *pool->cursor = block->next;
        tsm_free_block(pool, block);
    } else {
        pool->cursor = &block->next;
    }
}

size_t tsm_pool_peek(tsm_pool *pool, const uint8_t **records)
{
    for (; *pool->cursor; tsm_pool_consume(pool, 0)) {
        const tsm_block *const block = *pool->cursor;
        const uint32_t filled = tsm_shared_get(&block->filled);
        if (filled > block->sent) {
            *records = (const uint8_t *)(block + 1) + block->sent;
            return filled - block->sent;
        }
    }
#if !TSM_BARE_METAL
    if (pool->has_pages_to_release)
        tsm_release_spares(pool);
#endif
    return 0;
}
