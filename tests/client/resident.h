#ifndef TESTS_CLIENT_RESIDENT_H
#define TESTS_CLIENT_RESIDENT_H

#include "tracesmith_buffers.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* How much of a pool's blocks is in memory. */
static inline size_t resident_kib(const tsm_pool *pool)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t page_count = pool->count * pool->stride / page;
    unsigned char *flags = calloc(page_count, 1);
    size_t count = 0;
    mincore(pool->blocks - (uintptr_t)pool->blocks % page, page_count * page, flags);
    for (size_t i = 0; i < page_count; i++)
        count += flags[i] & 1;
    free(flags);
    return count * page >> 10;
}

#endif
