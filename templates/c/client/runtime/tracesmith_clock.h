{{>c/common.c#runtime_banner}}
/** @file
 * CLOCK_MONOTONIC_RAW, for less than it costs to ask for it.
 *
 * Asking would be most of an event's cost. So on x86-64, if the kernel itself keeps time with the
 * processor's cycle counter, a thread asks about every 100 microseconds and counts cycles between.
 */
#ifndef TRACESMITH_CLOCK_H
#define TRACESMITH_CLOCK_H

#include "tracesmith_platform.h"

#if !TSM_BARE_METAL

{{>c/common.c#open_extern}}

/** For how many cycles one reading of the clock serves. */
#define TSM_STOPWATCH_CYCLES (UINT64_C(1) << 18)

/** One reading of both the clock and the cycle counter. */
typedef struct tsm_stopwatch {
    uint64_t ns;     /**< The clock. */
    uint64_t cycles; /**< The counter, just afterwards. */
    uint32_t rate;   /**< Nanoseconds in 2^24 cycles, or 0 if cycles are not to be counted. */
} tsm_stopwatch;

/** Measures the counter's rate again and again. */
typedef struct tsm_calibration {
    bool is_possible;   /**< The kernel trusts the counter. */
    tsm_stopwatch last; /**< The last reading, with the rate that led up to it. */
    uint32_t rate;      /**< Shared: what threads may use, or 0. */
} tsm_calibration;

/** The processor's cycle counter, or 0. */
static inline uint64_t tsm_cycles(void)
{
#ifdef __x86_64__
    return __builtin_ia32_rdtsc();
#else
    return 0;
#endif
}

/** Asks for the time. */
uint64_t tsm_system_clock(void);

/** Finds out whether cycles can stand in for the clock. */
void tsm_calibration_init(tsm_calibration *calibration);

/** Call this now and then, from one thread. */
void tsm_calibrate(tsm_calibration *calibration);

/** Asks for the time, and counts from there. */
uint64_t tsm_stopwatch_set(tsm_stopwatch *watch, uint32_t rate);

/** Works out the time, unless the watch needs to be set again. */
static inline bool tsm_stopwatch_read(const tsm_stopwatch *watch, uint64_t *ns)
{
    if (watch->rate == 0)
        return false;
    const uint64_t elapsed = tsm_cycles() - watch->cycles;
    *ns = watch->ns + (elapsed * watch->rate >> 24);
    return elapsed < TSM_STOPWATCH_CYCLES;
}

{{>c/common.c#close_extern}}

#endif

#endif
