/** @file
 * The backend "worker". app_worker_backend.h describes each function.
 *
 * This file is yours. Tracesmith wrote it once, and never changes it.
 */
#include "app_worker_backend.h"

#include "work.h"

void app_worker_register(uint16_t first_uid)
{
    (void)first_uid;
}

const char *app_worker_activate(uint32_t period_us, const uint16_t *ids, size_t id_count)
{
    (void)period_us;
    (void)ids;
    (void)id_count;
    return NULL;
}

void app_worker_report(tsm_report *report)
{
    app_worker_sample_selected(report, report->now_ns);
}

bool app_worker_enable(bool is_on)
{
    (void)is_on;
    return true;
}

void app_worker_enable_timeline(bool is_on)
{
    (void)is_on;
}

uint32_t app_worker_read_tested(void)
{
    return atomic_exchange(&numbers_tested, 0);
}

uint32_t app_worker_read_primes(void)
{
    return primes_found;
}
