{{>c/common.c#runtime_banner}}
/** @file
 * The client's one piece of memory: where it comes from, and how it is shared out.
 */
#ifndef TRACESMITH_MEMORY_H
#define TRACESMITH_MEMORY_H

#include "tracesmith_platform.h"

{{>c/common.c#open_extern}}

/** Of each part. Where threads run side by side, two parts never share a cache line. */
#define TSM_ALIGNMENT (TSM_BARE_METAL ? 8u : 64u)

/** What is left of the memory while that is being shared out. */
typedef struct tsm_memory {
    uint8_t *at;   /**< The next byte. */
    size_t left;   /**< How many remain. */
    bool is_short; /**< Something did not fit. */
} tsm_memory;

/** Takes bytes without touching them. Returns NULL if they do not fit. */
void *tsm_memory_claim(tsm_memory *memory, size_t size);

/** Takes a zeroed array. Returns NULL if it does not fit. */
void *tsm_memory_take(tsm_memory *memory, size_t count, size_t size);

#if !TSM_BARE_METAL

/** How much of the client's own memory stays resident once it has been used. */
#define TSM_RESIDENT_BYTES ((size_t)16 << 20)

/**
 * How much is reserved by default: a share of what the machine, the control groups and `ulimit` allow.
 * @param root Stands before the paths of the system's files. Usually it is "".
 */
size_t tsm_memory_default_bytes(const char *root);

/**
 * Reserves addresses, which take memory only when they are written to.
 * @param size If it is 0, it is set to the default.
 * @return NULL if they cannot be had.
 */
void *tsm_memory_reserve(size_t *size);

/** Undoes tsm_memory_reserve(). */
void tsm_memory_unreserve(void *start, size_t size);

/** Gives the whole pages among some reserved bytes back to the system. They stay usable. */
void tsm_memory_release(uint8_t *start, size_t size);

#endif

{{>c/common.c#close_extern}}

#endif
