/* Starts and stops the client, each time with a new file, while other threads record. */
#include "npu_schema.h"

#include <pthread.h>
#include <stdio.h>
#include <time.h>

enum {
    THREADS = 3
};

static uint32_t must_end;

static void *record(void *unused)
{
    const struct timespec nap = {0, 20000};
    while (!tsm_shared_get(&must_end)) {
        for (int i = 0; i < 5; i++)
            armnn_end(npu_begin_job("other"));
        armnn_now();
        nanosleep(&nap, NULL);
    }
    return unused;
}

int main(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, record, NULL);
    for (int i = 0; i < 10; i++) {
        char file[16];
        snprintf(file, sizeof file, "%d.bin", i);
        if (npu_client_start(&(tsm_options){.file = file}))
            return 1;
        armnn_end(npu_begin_job("main"));
        npu_client_flush();
        npu_client_stop();
    }
    tsm_shared_set(&must_end, 1);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return 0;
}
