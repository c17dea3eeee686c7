/* server CAPTURE REQUESTS: records a made-up inference server, which has several networks, host
 * threads and device queues, requests with names of their own, marks and counters. */
#include "npu_schema.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    NETWORKS = 5,
    MOST_LAYERS = 40,
    QUEUES = 6
};

typedef struct {
    armnn_entity guid;
    armnn_entity workloads[MOST_LAYERS];
    unsigned layer_count;
} Network;

static unsigned short seed[3] = {20, 8, 1};

static unsigned below(unsigned limit)
{
    return (unsigned)nrand48(seed) % limit;
}

static Network load_network(unsigned number)
{
    static const char *const kinds[] = {"conv", "depthwise", "batch_norm", "relu", "concat"};
    static const char *const backends[] = {"CpuAcc", "GpuAcc", "EthosNAcc", "CpuRef"};
    Network network = {.guid = tsm_next_guid(), .layer_count = 3 + below(MOST_LAYERS - 3)};
    armnn_declare(network.guid, ARMNN_LABEL_NETWORK, NULL);
    for (unsigned i = 0; i < network.layer_count; i++) {
        char name[64];
        snprintf(name, sizeof name, "model%u/block%u/%s_%u", number, i / 4, kinds[below(5)], i);
        const armnn_entity layer = tsm_next_guid();
        armnn_declare(layer, ARMNN_LABEL_LAYER, name);
        armnn_adopt(network.guid, layer);
        network.workloads[i] = tsm_next_guid();
        armnn_declare(network.workloads[i], ARMNN_LABEL_WORKLOAD, NULL);
        armnn_tag(network.workloads[i], ARMNN_LABEL_BACKEND_ID, backends[below(4)]);
        armnn_adopt(layer, network.workloads[i]);
    }
    return network;
}

static uint64_t infer(const Network *network, uint64_t ns, uint32_t queue)
{
    const armnn_entity inference = armnn_begin_at(ARMNN_LABEL_INFERENCE, NULL, ns, queue);
    armnn_runs(inference, network->guid);
    for (unsigned i = 0; i < network->layer_count; i++) {
        const armnn_entity run = armnn_begin_at(ARMNN_LABEL_WORKLOAD_EXECUTION, NULL, ns, queue);
        armnn_adopt(inference, run);
        armnn_runs(run, network->workloads[i]);
        ns += 2000 + below(1000 << below(9));
        if (below(30) == 0)
            npu_mark_stall_at(run, ns, queue);
        armnn_end_at(run, ns, queue);
    }
    armnn_end_at(inference, ns, queue);
    return ns;
}

/* Requests overlap on the host's thread, and one in a hundred is never answered. */
static void serve(unsigned number, const Network *network, uint64_t arrival_ns, uint64_t *idle_ns)
{
    char name[32];
    snprintf(name, sizeof name, "request %u", number);
    const armnn_entity request = npu_begin_job_at(name, arrival_ns, ARMNN_THIS_THREAD);
    const uint32_t queue = below(QUEUES);
    const uint64_t start_ns = idle_ns[queue] > arrival_ns ? idle_ns[queue] : arrival_ns;
    const armnn_entity copy = npu_begin_dma_at("upload", start_ns, queue);
    armnn_adopt(request, copy);
    armnn_end_at(copy, start_ns + 9000, queue);
    idle_ns[queue] = infer(network, start_ns + 9500, queue);
    if (below(100) > 0)
        armnn_end_at(request, idle_ns[queue], ARMNN_THIS_THREAD);
    const armnn_sample samples[] = {
        {(uint16_t)(NPU_DRIVER_COUNTER_CYCLES + queue % 4), below(2000000)},
        {NPU_DRIVER_COUNTER_QUEUED, below(9)},
    };
    armnn_push_samples(&npu_driver_backend, arrival_ns, samples, 2);
}

int main(int argc, char **argv)
{
    if (argc != 3 || npu_client_start(&(tsm_options){.file = argv[1], .is_polled = true}))
        return 1;
    Network networks[NETWORKS];
    for (unsigned i = 0; i < NETWORKS; i++)
        networks[i] = load_network(i);
    uint64_t idle_ns[QUEUES] = {0};
    uint64_t ns = armnn_now();
    const unsigned long requests = strtoul(argv[2], NULL, 10);
    for (unsigned i = 0; i < requests; i++) {
        serve(i, &networks[below(NETWORKS)], ns += below(600000), idle_ns);
        npu_client_poll();
    }
    return npu_client_stop() > 0;
}
