/* Four threads carry a shared count past 2^32 several times. Fails if any part of it is lost. */
#include "tracesmith_platform.h"

#include <pthread.h>

enum {
    THREADS = 4,
    ROUNDS = 100000,
    AMOUNT = 9001
};

static tsm_tally tally;

static void *add(void *unused)
{
    for (int i = 0; i < ROUNDS; i++)
        tsm_tally_add(&tally, AMOUNT);
    return unused;
}

int main(void)
{
    for (uint64_t pass = 1; pass <= 5; pass++) {
        pthread_t threads[THREADS];
        for (int i = 0; i < THREADS; i++)
            pthread_create(&threads[i], NULL, add, NULL);
        for (int i = 0; i < THREADS; i++)
            pthread_join(threads[i], NULL);
        if (tsm_tally_get(&tally) != pass * THREADS * ROUNDS * AMOUNT)
            return 1;
    }
    tsm_tally_clear(&tally);
    return tsm_tally_get(&tally) != 0;
}
