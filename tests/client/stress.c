/* stress timeline|telemetry PATIENCE_MS MEMORY_BYTES:
 * eight threads record as fast as they can, in two bursts.
 * After each it prints how many messages were sent and waits for a line; last, the drops. */
#include "npu_schema.h"
#include "rover_schema.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    THREADS = 8,
    ROUNDS = 600,
    MESSAGES_PER_ROUND = 13
};

/* Each thread closes spans that others opened. */
static armnn_entity handed_over;

static void *record_timeline(void *unused)
{
    static const armnn_sample samples[] = {{0, 1}, {1, 2}};
    for (int i = 0; i < ROUNDS; i++) {
        const armnn_entity job = npu_begin_job("a job");        /* 6 messages */
        armnn_event();                                          /* 1 */
        npu_mark_stall(job);                                    /* 2 */
        armnn_push_samples(&npu_driver_backend, 0, samples, 2); /* 2 */
        armnn_add_inferences_run(1);
        const armnn_entity other = __atomic_exchange_n(&handed_over, job, __ATOMIC_RELAXED);
        armnn_end(other == ARMNN_NO_ENTITY ? job : other); /* 2 */
    }
    return unused;
}

static void *record_telemetry(void *number)
{
    static uint64_t counts[THREADS];
    const int thread = *(const int *)number;
    const rover_header header = {.sequence = (uint16_t)thread};
    for (int i = 0; i < ROUNDS * MESSAGES_PER_ROUND; i++) {
        const rover_status status = {.uptime = counts[thread]++, .has_position = i % 2};
        rover_status_send(&header, &status);
    }
    return NULL;
}

static void burst(void *(*work)(void *))
{
    pthread_t threads[THREADS];
    int numbers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        numbers[i] = i;
        pthread_create(&threads[i], NULL, work, &numbers[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    printf("%d\n", THREADS * ROUNDS * MESSAGES_PER_ROUND);
    fflush(stdout);
    getchar();
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    const bool is_timeline = strcmp(argv[1], "timeline") == 0;
    const tsm_options options = {.patience_ms = (uint32_t)strtoul(argv[2], NULL, 10),
                                 .memory_bytes = strtoul(argv[3], NULL, 10)};
    if (is_timeline ? npu_client_start(&options) : rover_client_start(&options))
        return 1;
    while (is_timeline && !armnn_timeline_is_on())
        sched_yield();
    handed_over = ARMNN_NO_ENTITY;
    for (int i = 0; i < 2; i++)
        burst(is_timeline ? record_timeline : record_telemetry);
    printf("%" PRIu64 "\n", is_timeline ? npu_client_stop() : rover_client_stop());
    return 0;
}
