/** @file
 * Tuning of the process's heap.
 */
#ifndef TS_BASE_HEAP_H
#define TS_BASE_HEAP_H

/** For a process that is about to touch many megabytes once: huge pages spare most of the page
 * faults. Call it after any fork, which would have to copy them. */
void ts_heap_expect_growth(void);

#endif
