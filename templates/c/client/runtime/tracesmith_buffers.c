{{>c/common.c#runtime_banner}}
/** @file
 * The pool of blocks.
 */
#include "tracesmith_buffers.h"

/* Where threads run side by side, two blocks never share a cache line. */
#define TSM_ALIGNMENT (TSM_BARE_METAL ? 8u : 64u)

static uint8_t *tsm_memory_align(tsm_memory *memory)
{
    const size_t gap = (size_t)(0 - (uintptr_t)memory->at) % TSM_ALIGNMENT;
    const size_t skipped = gap < memory->left ? gap : memory->left;
    memory->left -= skipped;
    return memory->at += skipped;
}

void *tsm_memory_take(tsm_memory *memory, size_t count, size_t size)
{
    uint8_t *const start = tsm_memory_align(memory);
    if (count > memory->left / size) {
        memory->is_short = true;
        return NULL;
    }
    memory->at += count * size;
    memory->left -= count * size;
    return memset(start, 0, count * size);
}

static tsm_block *tsm_pool_block(const tsm_pool *pool, uint32_t ticket)
{
    const uint32_t number = tsm_shared_get(&pool->ring[ticket & pool->ring_mask]);
    return (tsm_block *)(void *)(pool->blocks + number * pool->stride);
}

static void tsm_pool_offer(tsm_pool *pool, tsm_block *block)
{
    memset(block, 0, sizeof *block);
    tsm_shared_set(&pool->ring[pool->offered & pool->ring_mask],
                   (uint32_t)((size_t)((uint8_t *)block - pool->blocks) / pool->stride));
    tsm_shared_set(&pool->offered, pool->offered + 1);
}

void tsm_pool_reset(tsm_pool *pool)
{
    pool->offered = pool->taken = pool->listed = 0;
    pool->first = NULL;
    /* This also touches the pages, so that recording seldom meets a page fault. */
    for (size_t i = 0; i < pool->count; i++)
        tsm_pool_offer(pool, (tsm_block *)(void *)(pool->blocks + i * pool->stride));
}

bool tsm_pool_init(tsm_pool *pool, tsm_memory *memory, size_t block_bytes)
{
    const size_t stride = tsm_round_up(sizeof(tsm_block) + block_bytes, TSM_ALIGNMENT);
    uint32_t ring_size = 2;
    while (ring_size < memory->left / stride)
        ring_size *= 2;
    pool->ring = (uint32_t *)tsm_memory_take(memory, ring_size, sizeof *pool->ring);
    pool->ring_mask = ring_size - 1;
    pool->blocks = tsm_memory_align(memory);
    pool->stride = stride;
    pool->block_bytes = block_bytes;
    pool->count = memory->left / stride;
    if (memory->is_short || pool->count < 2)
        return false;
    tsm_pool_reset(pool);
    return true;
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
    uint32_t ticket;
    tsm_block *block;
    do {
        ticket = tsm_shared_get(&pool->taken);
        if (ticket == tsm_shared_get(&pool->offered))
            return TSM_REFILL_NONE;
        block = tsm_pool_block(pool, ticket);
    } while (!tsm_shared_replace(&pool->taken, ticket, ticket + 1));
    block->cargo = cargo;
    lane->block = block;
    lane->at = (uint8_t *)(block + 1);
    lane->end = lane->at + pool->block_bytes;
    return (ticket + 1) & pool->ring_mask / 32 ? TSM_REFILL_DONE : TSM_REFILL_URGENT;
}

void tsm_pool_begin_round(tsm_pool *pool)
{
    /* The list grows only here. So if it holds a thread's block, that thread's earlier blocks
     * come before it and were sealed before the round began. */
    tsm_block **last = &pool->first;
    while (*last)
        last = &(*last)->next;
    for (const uint32_t taken = tsm_shared_get(&pool->taken); pool->listed != taken; pool->listed++) {
        *last = tsm_pool_block(pool, pool->listed);
        last = &(*last)->next;
    }
    pool->cursor = &pool->first;
}

void tsm_pool_consume(tsm_pool *pool, size_t size)
{
    tsm_block *const block = *pool->cursor;
    block->sent += (uint32_t)size;
    if (tsm_shared_get(&block->is_sealed) && block->sent == tsm_shared_get(&block->filled)) {
        *pool->cursor = block->next;
        tsm_pool_offer(pool, block);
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
    return 0;
}
