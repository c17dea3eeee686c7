/** @file
 * Runs a small network on the simulated NPU, and profiles it.
 */
#include "device.h"
#include "npu_schema.h"

#include <stdio.h>

#define INFERENCES 24

/** A layer, whose work is split evenly over some of the cores. */
typedef struct layer {
    const char *name;   /**< What the report shows. */
    unsigned kilobytes; /**< Of weights. */
    unsigned cores;     /**< How many it can use. */
    uint32_t cycles;    /**< For each core and image. */
} layer;

static const layer layers[] = {
    {"conv1", 300, 4, 1900000},
    {"conv2", 900, 4, 2600000},
    {"pool", 0, 2, 700000},
    {"dense", 2200, 1, 1500000},
};

static void submit(const layer *work, unsigned images, armnn_entity inference)
{
    if (work->kilobytes > 0) {
        const armnn_entity copy = npu_begin_dma("copy weights");
        device_copy(work->kilobytes);
        armnn_end(copy);
    }
    for (unsigned core = 0; core < work->cores; core++) {
        /* The device's work has times of its own, and a track for each queue. */
        const uint64_t start_ns = device_next_start_ns(core);
        const armnn_entity job = npu_begin_job_at(work->name, start_ns, core);
        armnn_tag(job, ARMNN_LABEL_BACKEND_ID, "NPU");
        armnn_adopt(inference, job);
        device_submit(core, start_ns, work->cycles * images, job);
    }
}

static void infer(unsigned images)
{
    const armnn_entity inference = armnn_begin(ARMNN_LABEL_INFERENCE, NULL);
    for (size_t i = 0; i < sizeof layers / sizeof *layers; i++)
        submit(&layers[i], images, inference);

    device_receipt receipt;
    while (device_wait(&receipt)) {
        armnn_end_at(receipt.cookie, receipt.end_ns, receipt.core);
        if (receipt.ran_dry)
            npu_mark_stall_at(receipt.cookie, receipt.end_ns, receipt.core);
    }
    armnn_end(inference);
    armnn_add_inferences_run(1);
}

/** Runs the inferences, whether or not anyone is recording. */
int main(void)
{
    const char *problem = npu_client_start(NULL);
    if (problem)
        fprintf(stderr, "Profiling is off: %s\n", problem);
    for (unsigned i = 0; i < INFERENCES; i++)
        infer(1 + i / 4 % 3);
    npu_client_stop();
    printf("Ran %d inferences.\n", INFERENCES);
    return 0;
}
