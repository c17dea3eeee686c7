#include "base/arena.h"

#include <stdio.h>
#include <string.h>

/* Under AddressSanitizer each object gets its own block, so that an overrun is seen. */
#if defined(__has_feature)
#define HAS_ADDRESS_SANITIZER __has_feature(address_sanitizer)
#else
#define HAS_ADDRESS_SANITIZER 0
#endif

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK_BYTES = 4096,
    LARGEST_BLOCK_BYTES = 1 << 20,
};

typedef struct Block {
    struct Block *previous;
    size_t size_bytes;
    char data[];
} Block;

struct TsArena {
    Block *block;
    size_t used_bytes;
};

static Block *block_new(Block *previous, size_t size_bytes)
{
    Block *block = g_malloc(sizeof(Block) + size_bytes);
    block->previous = previous;
    block->size_bytes = size_bytes;
    return block;
}

static void blocks_free(Block *block)
{
    while (block) {
        Block *previous = block->previous;
        g_free(block);
        block = previous;
    }
}

TsArena *ts_arena_new(void)
{
    TsArena *arena = g_new0(TsArena, 1);
    arena->block = block_new(NULL, FIRST_BLOCK_BYTES);
    return arena;
}

void ts_arena_free(TsArena *arena)
{
    if (arena)
        blocks_free(arena->block);
    g_free(arena);
}

void ts_arena_reset(TsArena *arena)
{
    blocks_free(arena->block->previous);
    arena->block->previous = NULL;
    arena->used_bytes = 0;
}

/* The current block stays in use. */
static void *take_own_block(TsArena *arena, size_t size_bytes)
{
    arena->block->previous = block_new(arena->block->previous, size_bytes);
    return arena->block->previous->data;
}

static void *take(TsArena *arena, size_t size_bytes)
{
    if (HAS_ADDRESS_SANITIZER)
        return take_own_block(arena, size_bytes);
    size_bytes = (size_bytes + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (G_UNLIKELY(size_bytes > arena->block->size_bytes - arena->used_bytes)) {
        size_t next_bytes = MIN(arena->block->size_bytes * 2, LARGEST_BLOCK_BYTES);
        if (size_bytes > next_bytes / 2)
            return take_own_block(arena, size_bytes);
        arena->block = block_new(arena->block, next_bytes);
        arena->used_bytes = 0;
    }
    void *memory = arena->block->data + arena->used_bytes;
    arena->used_bytes += size_bytes;
    return memory;
}

void *ts_arena_alloc(TsArena *arena, size_t size_bytes)
{
    return memset(take(arena, size_bytes), 0, size_bytes);
}

void *ts_arena_copy(TsArena *arena, const void *data, size_t size_bytes)
{
    char *copy = take(arena, size_bytes + 1);
    if (size_bytes > 0)
        memcpy(copy, data, size_bytes);
    copy[size_bytes] = '\0';
    return copy;
}

char *ts_arena_strdup(TsArena *arena, const char *text)
{
    return text ? ts_arena_copy(arena, text, strlen(text)) : NULL;
}

char *ts_arena_printf(TsArena *arena, const char *format, ...)
{
    char buffer[256];
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(buffer, sizeof buffer, format, arguments);
    va_end(arguments);
    if (length < sizeof buffer)
        return ts_arena_copy(arena, buffer, length);

    char *text = take(arena, length + 1);
    va_start(arguments, format);
    vsnprintf(text, length + 1, format, arguments);
    va_end(arguments);
    return text;
}

void ts_list_add(TsArena *arena, TsList *list, const void *item)
{
    /* The capacity is implied: four, or the count rounded up to a power of two. */
    size_t count = list->count;
    if (count == 0 || (count >= 4 && (count & (count - 1)) == 0)) {
        void **items = take(arena, MAX(4, count * 2) * sizeof *items);
        if (count > 0)
            memcpy(items, list->items, count * sizeof *items);
        list->items = items;
    }
    list->items[list->count++] = (void *)item;
}
