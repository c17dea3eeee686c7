{{>c/common.c#runtime_banner}}
/** @file
 * Shares the client's memory out, and on Linux gets it from the system.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "tracesmith_memory.h"

void *tsm_memory_claim(tsm_memory *memory, size_t size)
{
    const size_t gap = (size_t)(0 - (uintptr_t)memory->at) % TSM_ALIGNMENT;
    if (gap > memory->left || size > memory->left - gap) {
        memory->is_short = true;
        return NULL;
    }
    memory->at += gap + size;
    memory->left -= gap + size;
    return memory->at - size;
}

void *tsm_memory_take(tsm_memory *memory, size_t count, size_t size)
{
    void *const start = tsm_memory_claim(memory, count > SIZE_MAX / size ? SIZE_MAX : count * size);
    return start ? memset(start, 0, count * size) : NULL;
}

#if !TSM_BARE_METAL

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* A thread can record gigabytes in a second, which no connection carries, so a burst has to be
 * held. But that must not be what makes the process run out of memory. */
#define TSM_MOST_DEFAULT_BYTES ((size_t)512 << 20)
#define TSM_SHARE_OF_LIMIT 8u

static uint64_t tsm_least(uint64_t one, uint64_t other)
{
    return one < other ? one : other;
}

static uint64_t tsm_resource_limit(void)
{
    struct rlimit addresses, data;
    if (getrlimit(RLIMIT_AS, &addresses) != 0 || getrlimit(RLIMIT_DATA, &data) != 0)
        return UINT64_MAX;
    return tsm_least(addresses.rlim_cur, data.rlim_cur);
}

/* A container sees its own limit at the top of the control groups. */
static uint64_t tsm_container_limit(const char *path)
{
    char text[32];
    FILE *const file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    const uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit > 0 ? limit : UINT64_MAX;
}

static size_t tsm_default_bytes(void)
{
    uint64_t limit = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    limit = tsm_least(limit, tsm_least(SIZE_MAX / 2, tsm_resource_limit()));
    limit = tsm_least(limit, tsm_container_limit("/sys/fs/cgroup/memory.max"));
    limit = tsm_least(limit, tsm_container_limit("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
    const size_t size = (size_t)tsm_least(limit / TSM_SHARE_OF_LIMIT, TSM_MOST_DEFAULT_BYTES);
    return size > TSM_RESIDENT_BYTES ? size : TSM_RESIDENT_BYTES;
}

static void *tsm_map(size_t size)
{
    /* After mlockall(), writable pages would all be made resident at once. */
    void *const start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    if (size > TSM_RESIDENT_BYTES)
        munlock((uint8_t *)start + TSM_RESIDENT_BYTES, size - TSM_RESIDENT_BYTES);
    if (mprotect(start, size, PROT_READ | PROT_WRITE) == 0)
        return start;
    munmap(start, size);
    return NULL;
}

void *tsm_memory_reserve(size_t *size)
{
    if (*size > 0)
        return tsm_map(*size);
    void *const start = tsm_map(*size = tsm_default_bytes());
    return start ? start : tsm_map(*size = TSM_RESIDENT_BYTES);
}

void tsm_memory_unreserve(void *start, size_t size)
{
    munmap(start, size);
}

void tsm_memory_release(uint8_t *start, size_t size)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t gap = (size_t)(0 - (uintptr_t)start) % page;
    if (size >= gap + page)
        madvise(start + gap, (size - gap) / page * page, MADV_DONTNEED);
}

#endif
