/** @file
 * The backend "driver": the generated stub, filled in for the simulated NPU.
 */
#include "npu_driver_backend.h"

#include "device.h"

/* The device's totals at the previous sample. */
static uint32_t last_cycles[DEVICE_CORES];

void npu_driver_register(uint16_t first_uid)
{
    (void)first_uid;
}

const char *npu_driver_activate(uint32_t period_us, const uint16_t *ids, size_t id_count)
{
    (void)ids;
    for (unsigned core = 0; core < DEVICE_CORES; core++)
        last_cycles[core] = device_cycles(core);
    if (id_count > 0 && period_us > 4000000)
        return "the cycle counters wrap after 4 seconds; choose a shorter period";
    return NULL;
}

void npu_driver_report(tsm_report *report)
{
    npu_driver_sample_selected(report, report->now_ns);
}

bool npu_driver_enable(bool is_on)
{
    (void)is_on;
    return true;
}

void npu_driver_enable_timeline(bool is_on)
{
    (void)is_on;
}

uint32_t npu_driver_read_cycles(unsigned core)
{
    const uint32_t before = last_cycles[core];
    last_cycles[core] = device_cycles(core);
    return last_cycles[core] - before;
}

uint32_t npu_driver_read_queued(void)
{
    return device_queued();
}
