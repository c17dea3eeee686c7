/* The client's memory by itself: how much it may have, and what it gives back. */
#include "npu_schema.h"
#include "resident.h"

#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    POOL_BYTES = 4 << 20,
    BLOCK_BYTES = 4088,
    LANES = 32,
    WRITERS = 3,
    BLOCKS_EACH = 3000
};

static tsm_pool pool;
static uint32_t next_wanted[WRITERS];

/* Every block of this pool gives its pages back, so it lies past the part that stays resident. */
static void make_pool(void)
{
    size_t size = TSM_RESIDENT_BYTES + POOL_BYTES;
    uint8_t *reserved = tsm_memory_reserve(&size);
    tsm_memory memory = {reserved + TSM_RESIDENT_BYTES, POOL_BYTES, false};
    tsm_pool_init(&pool, &memory, BLOCK_BYTES);
    pool.resident_count = 0;
}

/* Each word of a block holds the same: its writer, and how many blocks that has filled before. */
static bool fill_block(tsm_lane *lane, uint32_t word)
{
    if (tsm_pool_refill(&pool, lane, TSM_PACKETS) == TSM_REFILL_NONE)
        return false;
    for (uint8_t *at = lane->at; at < lane->end; at += sizeof word)
        *(uint32_t *)(void *)at = word;
    tsm_lane_commit(lane, lane->end);
    return true;
}

static size_t send_round(bool checks)
{
    const uint8_t *records;
    size_t size, count = 0;
    tsm_pool_begin_round(&pool);
    for (; (size = tsm_pool_peek(&pool, &records)) > 0; count++) {
        const uint32_t word = *(const uint32_t *)(const void *)records;
        if (checks && (size != BLOCK_BYTES || word >> 16 != ++next_wanted[word % 16] ||
                       memcmp(records, records + sizeof word, size - sizeof word) != 0))
            abort();
        tsm_pool_consume(&pool, size);
    }
    return count;
}

/* Lanes keep their blocks for different lengths of time, which shuffles the free ones. */
static void run_bursts(void)
{
    tsm_lane lanes[LANES] = {0};
    make_pool();
    for (int burst = 0; burst < 40; burst++) {
        for (int i = 1; i <= 800; i++)
            fill_block(&lanes[rand() % (1 + rand() % LANES)], 1);
        send_round(false);
    }
    for (int i = 0; i < LANES; i++)
        tsm_lane_seal(&lanes[i]);
    send_round(false);
    printf("%zu\n", resident_kib(&pool));
}

static void *write_blocks(void *writer)
{
    tsm_lane lane = {0};
    for (uint32_t i = 1; i <= BLOCKS_EACH; i++) {
        while (!fill_block(&lane, i << 16 | (uint32_t)(uintptr_t)writer))
            sched_yield();
        if (i % 64 == 0)
            usleep(100);
    }
    tsm_lane_seal(&lane);
    return NULL;
}

/* A page that went back under a writer would read as zeros. Prints how many blocks are lost. */
static void run_race(void)
{
    pthread_t threads[WRITERS];
    make_pool();
    for (uintptr_t i = 0; i < WRITERS; i++)
        pthread_create(&threads[i], NULL, write_blocks, (void *)i);
    for (size_t count = 0; count < WRITERS * BLOCKS_EACH; usleep(50))
        count += send_round(true);
    for (int i = 0; i < WRITERS; i++)
        pthread_join(threads[i], NULL);
    send_round(true);
    uint32_t lost = pool.count;
    for (tsm_lane lane = {0}; fill_block(&lane, 1);)
        lost--;
    printf("%" PRIu32 "\n", lost);
}

static void record_40_megabytes(void)
{
    static char name[3000];
    memset(name, 'n', sizeof name - 1);
    for (int i = 0; i < 10000; i++)
        armnn_end(npu_begin_job(name));
}

/* Nothing is sent, as nothing polls. The child then has a backlog of its own. */
static void run_fork(void)
{
    const tsm_options options = {.file = "/dev/null", .is_polled = true, .memory_bytes = 64 << 20};
    npu_client_start(&options);
    record_40_megabytes();
    if (fork() == 0) {
        printf("%zu ", resident_kib(&tsm_client_of_armnn.pool));
        npu_client_start(&options);
        record_40_megabytes();
        printf("%" PRIu64 " ", npu_client_stop());
        exit(0);
    }
    wait(NULL);
    printf("%zu\n", resident_kib(&tsm_client_of_armnn.pool));
}

/* Prints the MiB that are reserved by default, and waits for a line. */
static void run_reserve(void)
{
    size_t size = 0;
    printf("%zu\n", tsm_memory_reserve(&size) ? size >> 20 : 0);
    fflush(stdout);
    getchar();
}

int main(int argc, char **argv)
{
    if (strcmp(argv[1], "bursts") == 0)
        run_bursts();
    else if (strcmp(argv[1], "race") == 0)
        run_race();
    else if (strcmp(argv[1], "fork") == 0)
        run_fork();
    else if (strcmp(argv[1], "reserve") == 0)
        run_reserve();
    else if (argc > 2)
        printf("%zu\n", tsm_memory_default_bytes(argv[2]) >> 20);
    return 0;
}
