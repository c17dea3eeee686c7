{{>c/common.c#runtime_banner}}
/** @file
 * Reads the clock, and measures the cycle counter against it.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "tracesmith_clock.h"

#if !TSM_BARE_METAL

#include <stdio.h>
#include <time.h>

/* A reading that took more cycles than this was interrupted. */
#define TSM_MOST_READING_CYCLES 1000u
#define TSM_CALIBRATION_NS 10000000u

uint64_t tsm_system_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

uint64_t tsm_stopwatch_set(tsm_stopwatch *watch, uint32_t rate)
{
    const uint64_t before = rate > 0 ? tsm_cycles() : 0;
    watch->ns = tsm_system_clock();
    watch->cycles = rate > 0 ? tsm_cycles() : 0;
    watch->rate = watch->cycles - before < TSM_MOST_READING_CYCLES ? rate : 0;
    return watch->ns;
}

void tsm_calibration_init(tsm_calibration *calibration)
{
    char source[8];
    FILE *const file = fopen("/sys/devices/system/clocksource/clocksource0/current_clocksource", "re");
    if (!file)
        return;
    calibration->is_possible =
        fgets(source, sizeof source, file) && strcmp(source, "tsc\n") == 0 && tsm_cycles() > 0;
    fclose(file);
}

void tsm_calibrate(tsm_calibration *calibration)
{
    if (!calibration->is_possible)
        return;
    const tsm_stopwatch last = calibration->last;
    tsm_stopwatch now;
    if (tsm_stopwatch_set(&now, 1) - last.ns < TSM_CALIBRATION_NS || now.rate == 0)
        return;
    const double rate = (double)(now.ns - last.ns) * (1 << 24) / (double)(now.cycles - last.cycles);
    now.rate = rate < UINT32_MAX ? (uint32_t)rate : 0;
    calibration->last = now;

    /* Two intervals in a row must agree, which they do not around a suspend. The rate then errs on
     * the slow side, so that time never steps back when a watch is set again. */
    const uint32_t margin = now.rate >> 13;
    const bool agrees = now.rate - last.rate + margin <= 2 * margin;
    tsm_shared_set(&calibration->rate, agrees ? now.rate - margin : 0);
}

#endif
