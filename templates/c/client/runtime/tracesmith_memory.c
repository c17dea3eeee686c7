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
#define TSM_GROUP_BYTES 512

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

/* Finds this process's control group: the rest of the line that has `marker` after its number. */
static void tsm_find_group(const char *root, const char *marker, char group[TSM_GROUP_BYTES])
{
    char path[TSM_GROUP_BYTES], line[TSM_GROUP_BYTES];
    *group = '\0';
    snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
    FILE *const file = fopen(path, "re");
    if (!file)
        return;
    while (fgets(line, sizeof line, file)) {
        const char *const rest = line + strspn(line, "0123456789");
        line[strcspn(line, "\n")] = '\0';
        if (strncmp(rest, marker, strlen(marker)) == 0)
            strcpy(group, rest + strlen(marker));
    }
    fclose(file);
}

/* The file holds a number of bytes, or the word "max". */
static uint64_t tsm_read_limit(const char *path)
{
    char text[32];
    FILE *const file = fopen(path, "re");
    if (!file)
        return UINT64_MAX;
    const uint64_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit > 0 ? limit : UINT64_MAX;
}

/* Each group from ours up to the top may have a limit. A container may see only the top. */
static uint64_t tsm_group_limit(const char *root, const char *marker, const char *top, const char *name)
{
    char group[TSM_GROUP_BYTES], path[2 * TSM_GROUP_BYTES];
    tsm_find_group(root, marker, group);
    for (uint64_t limit = UINT64_MAX;; *strrchr(group, '/') = '\0') {
        snprintf(path, sizeof path, "%s%s%s/%s", root, top, group, name);
        limit = tsm_least(limit, tsm_read_limit(path));
        if (!strchr(group, '/'))
            return limit;
    }
}

size_t tsm_memory_default_bytes(const char *root)
{
    uint64_t limit = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    limit = tsm_least(limit, tsm_least(SIZE_MAX / 2, tsm_resource_limit()));
    limit = tsm_least(limit, tsm_group_limit(root, "::", "/sys/fs/cgroup", "memory.max"));
    limit = tsm_least(limit, tsm_group_limit(root, ":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes"));
    const size_t size = (size_t)tsm_least(limit / TSM_SHARE_OF_LIMIT, TSM_MOST_DEFAULT_BYTES);
    return size > TSM_RESIDENT_BYTES ? size : TSM_RESIDENT_BYTES;
}

static void *tsm_map(size_t size)
{
    /* After mlockall(), writable pages would all be made resident at once. */
    void *const start = mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED)
        return NULL;
    if (size > TSM_RESIDENT_BYTES) {
        uint8_t *const rest = (uint8_t *)start + TSM_RESIDENT_BYTES;
        munlock(rest, size - TSM_RESIDENT_BYTES);
        /* Or the kernel could fill pages that were given back, to make a huge one around any other. */
        madvise(rest, size - TSM_RESIDENT_BYTES, MADV_NOHUGEPAGE);
    }
    if (mprotect(start, size, PROT_READ | PROT_WRITE) == 0)
        return start;
    munmap(start, size);
    return NULL;
}

void *tsm_memory_reserve(size_t *size)
{
    if (*size > 0)
        return tsm_map(*size);
    void *const start = tsm_map(*size = tsm_memory_default_bytes(""));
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
