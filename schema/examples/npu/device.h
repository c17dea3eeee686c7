/** @file
 * A simulated NPU, so that the example runs anywhere. It knows nothing of profiling.
 */
#ifndef DEVICE_H
#define DEVICE_H

#include <stdbool.h>
#include <stdint.h>

/** How many cores the device has. Each has its own queue. */
#define DEVICE_CORES 4

/** What the device reports when it has finished a job. */
typedef struct device_receipt {
    uint64_t cookie; /**< As it was submitted. */
    uint64_t end_ns; /**< On CLOCK_MONOTONIC_RAW. */
    unsigned core;   /**< Which core ran it. */
    bool ran_dry;    /**< That core has no further job. */
} device_receipt;

/** Blocks while weights are copied to the device. */
void device_copy(unsigned kilobytes);

/** When a job that is submitted to the core now would start, on CLOCK_MONOTONIC_RAW. */
uint64_t device_next_start_ns(unsigned core);

/** Queues a job, to start at a time that device_next_start_ns() gave. At most 64 can wait. */
void device_submit(unsigned core, uint64_t start_ns, uint32_t cycles, uint64_t cookie);

/** Blocks until the next job ends. Returns false if none is left. */
bool device_wait(device_receipt *receipt);

/** A core's running total of active cycles, which wraps round. Any thread may read it. */
uint32_t device_cycles(unsigned core);

/** How many jobs have not ended. Any thread may read it. */
uint32_t device_queued(void);

#endif
