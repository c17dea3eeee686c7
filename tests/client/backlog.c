/* With the default memory, four threads record about 40 MB, twice. After the start, each burst and
 * each flush it prints how many MiB of the blocks are resident and waits for a line; last, the
 * drops. */
#include "npu_schema.h"
#include "resident.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

enum {
    THREADS = 4,
    SPANS = 8000
};

static void *record(void *name)
{
    for (int i = 0; i < SPANS; i++)
        armnn_end(npu_begin_job(name));
    return NULL;
}

static void show_resident(void)
{
    printf("%zu\n", resident_kib(&tsm_client_of_armnn.pool) >> 10);
    fflush(stdout);
    getchar();
}

int main(void)
{
    static char name[1000];
    memset(name, 'n', sizeof name - 1);
    if (npu_client_start(&(tsm_options){.patience_ms = 30000}))
        return 1;
    while (!armnn_timeline_is_on())
        sched_yield();
    show_resident();
    for (int burst = 0; burst < 2; burst++) {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++)
            pthread_create(&threads[i], NULL, record, name);
        for (int i = 0; i < THREADS; i++)
            pthread_join(threads[i], NULL);
        show_resident();
        npu_client_flush();
        show_resident();
    }
    printf("%" PRIu64 "\n", npu_client_stop());
    return 0;
}
