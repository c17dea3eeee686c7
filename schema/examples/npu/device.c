/** @file
 * The simulated NPU. It runs at 1 GHz, so a cycle takes a nanosecond.
 */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#include "device.h"

#include <assert.h>
#include <pthread.h>
#include <time.h>

#define MOST_JOBS 64

typedef struct job {
    uint64_t start_ns;
    device_receipt receipt;
} job;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static job jobs[MOST_JOBS];
static unsigned job_count;
static uint64_t busy_until_ns[DEVICE_CORES];
static uint64_t finished_cycles[DEVICE_CORES];

static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

static void sleep_until(uint64_t end_ns)
{
    const uint64_t start_ns = now_ns();
    const struct timespec pause = {0, end_ns > start_ns ? (long)(end_ns - start_ns) : 0};
    nanosleep(&pause, NULL);
}

void device_copy(unsigned kilobytes)
{
    sleep_until(now_ns() + kilobytes * UINT64_C(1000));
}

uint64_t device_next_start_ns(unsigned core)
{
    const uint64_t now = now_ns();
    return busy_until_ns[core] > now ? busy_until_ns[core] : now;
}

void device_submit(unsigned core, uint64_t start_ns, uint32_t cycles, uint64_t cookie)
{
    const job queued = {start_ns, {cookie, start_ns + cycles, core, false}};
    assert(job_count < MOST_JOBS);
    pthread_mutex_lock(&lock);
    jobs[job_count++] = queued;
    busy_until_ns[core] = queued.receipt.end_ns;
    pthread_mutex_unlock(&lock);
}

bool device_wait(device_receipt *receipt)
{
    if (job_count == 0)
        return false;
    job *first = jobs;
    for (job *other = jobs; other < jobs + job_count; other++)
        if (other->receipt.end_ns < first->receipt.end_ns)
            first = other;
    *receipt = first->receipt;
    receipt->ran_dry = receipt->end_ns == busy_until_ns[receipt->core];
    sleep_until(receipt->end_ns);

    pthread_mutex_lock(&lock);
    finished_cycles[receipt->core] += receipt->end_ns - first->start_ns;
    *first = jobs[--job_count];
    pthread_mutex_unlock(&lock);
    return true;
}

uint32_t device_cycles(unsigned core)
{
    pthread_mutex_lock(&lock);
    const uint64_t now = now_ns();
    uint64_t cycles = finished_cycles[core];
    for (const job *other = jobs; other < jobs + job_count; other++) {
        const uint64_t end_ns = other->receipt.end_ns < now ? other->receipt.end_ns : now;
        if (other->receipt.core == core && other->start_ns < end_ns)
            cycles += end_ns - other->start_ns;
    }
    pthread_mutex_unlock(&lock);
    return (uint32_t)cycles;
}

uint32_t device_queued(void)
{
    pthread_mutex_lock(&lock);
    const uint32_t count = job_count;
    pthread_mutex_unlock(&lock);
    return count;
}
