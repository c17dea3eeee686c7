/** @file
 * Counts primes, and records how that goes.
 */
#include "app_schema.h"
#include "work.h"

#include <stdio.h>

#define BATCH_COUNT 20   /**< Each batch is a span on the timeline. */
#define BATCH_SIZE 50000 /**< How many numbers a batch tries. */

atomic_uint numbers_tested;
atomic_uint primes_found;

/** Tries every divisor up to the square root. */
static bool is_prime(unsigned number)
{
    for (unsigned divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return false;
    return number > 1;
}

/** Tries one batch of numbers, as a part of the search. */
static void run_batch(unsigned first, armnn_entity search)
{
    const armnn_entity batch = app_begin_batch("trial division");
    armnn_adopt(search, batch);
    for (unsigned number = first; number < first + BATCH_SIZE; number++) {
        primes_found += is_prime(number);
        numbers_tested++;
    }
    armnn_end(batch);
}

/** Does the work, whether or not anyone is recording. */
int main(void)
{
    const char *problem = app_client_start(NULL);
    if (problem)
        fprintf(stderr, "Profiling is off: %s\n", problem);

    const armnn_entity search = app_begin_search("primes");
    for (unsigned i = 0; i < BATCH_COUNT; i++) {
        if (i == BATCH_COUNT / 2)
            app_mark_halfway(search);
        run_batch(i * BATCH_SIZE, search);
    }
    armnn_end(search);

    app_client_stop();
    printf("There are %u primes below %u.\n", primes_found, BATCH_COUNT * BATCH_SIZE);
    return 0;
}
