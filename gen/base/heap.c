#include "base/heap.h"

#include <limits.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

void ts_heap_expect_growth(void)
{
#ifdef __GLIBC__
    enum {
        RESERVE_BYTES = 1 << 30,
        LARGEST_MMAP_THRESHOLD = 32 << 20,
        HUGE_PAGE_BYTES = 2 << 20,
    };
    /* Huge pages start at a boundary, so what lies before the next one is never given out. */
    static void *volatile skipped;
    if (skipped)
        return;
    mallopt(M_MMAP_THRESHOLD, LARGEST_MMAP_THRESHOLD);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    mallopt(M_TOP_PAD, RESERVE_BYTES);
    char *start = sbrk(0);
    void *block = malloc(LARGEST_MMAP_THRESHOLD / 2);
    skipped = realloc(block, HUGE_PAGE_BYTES - (uintptr_t)block % HUGE_PAGE_BYTES);
    madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
#endif
}
