/* Times a way of recording events. Bursts are short because Arm NN buffers only 2,500 events. */
#ifndef TS_BENCH_BURSTS_H
#define TS_BENCH_BURSTS_H

#include <stdio.h>
#include <time.h>

enum {
    BURSTS = 1000,
    BURST_EVENTS = 2000,
    OFF_CALLS = 200000000
};

static inline double cpu_ns(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static inline void pause_us(long microseconds)
{
    const struct timespec pause = {0, microseconds * 1000};
    nanosleep(&pause, NULL);
}

/* Prints the count, and for each event the CPU time of the calling thread and of the process. */
static inline void time_bursts(void (*record)(long count), void (*catch_up)(long total))
{
    pause_us(100000);
    const double process_start = cpu_ns(CLOCK_PROCESS_CPUTIME_ID);
    double thread_ns = 0;
    long total = 0;
    for (int i = 0; i < BURSTS; i++) {
        thread_ns -= cpu_ns(CLOCK_THREAD_CPUTIME_ID);
        record(BURST_EVENTS);
        thread_ns += cpu_ns(CLOCK_THREAD_CPUTIME_ID);
        catch_up(total += BURST_EVENTS);
    }
    printf("events %ld\nthread %f\nprocess %f\n", total, thread_ns / (double)total,
           (cpu_ns(CLOCK_PROCESS_CPUTIME_ID) - process_start) / (double)total);
}

static inline void time_off(void (*record)(long count))
{
    const double start = cpu_ns(CLOCK_THREAD_CPUTIME_ID);
    record(OFF_CALLS);
    printf("off %f\n", (cpu_ns(CLOCK_THREAD_CPUTIME_ID) - start) / OFF_CALLS);
}

/* For those whose buffers hold many bursts. */
static inline void rest(long total)
{
    (void)total;
    pause_us(100);
}

#endif
