/* Times loops in turn, and prints the median nanoseconds per item of each. */
#ifndef TS_BENCH_RACE_H
#define TS_BENCH_RACE_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 15,
    MOST_RUNNERS = 16,
    PACKET_BYTES = 4096
};

typedef struct {
    const char *name;
    void (*run)(uint64_t count);
} Runner;

/* Makes the compiler believe that the memory is read. */
static inline void consume(const void *memory)
{
    __asm__ volatile("" : : "r"(memory) : "memory");
}

/* Makes the compiler forget a value, so that nothing is worked out ahead or in bulk. */
static inline uint64_t opaque(uint64_t value)
{
    __asm__ volatile("" : "+r"(value));
    return value;
}

static inline double thread_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline int compare_times(const void *left, const void *right)
{
    double difference = *(const double *)left - *(const double *)right;
    return (difference > 0) - (difference < 0);
}

static inline void race(const Runner *runners, size_t runner_count, uint64_t count)
{
    double times[MOST_RUNNERS][ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < runner_count; i++) {
            double start = thread_nanoseconds();
            runners[i].run(count);
            times[i][round] = (thread_nanoseconds() - start) / (double)count;
        }
    }
    for (size_t i = 0; i < runner_count; i++) {
        qsort(times[i], ROUNDS, sizeof(double), compare_times);
        printf("%s %f\n", runners[i].name, times[i][ROUNDS / 2]);
    }
}

#endif
