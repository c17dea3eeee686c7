/** @file
 * The search's progress. The backend reads it from the profiling thread.
 */
#ifndef WORK_H
#define WORK_H

#include <stdatomic.h>

/** How many numbers have been tried since the last sample. */
extern atomic_uint numbers_tested;

/** How many primes have been found. */
extern atomic_uint primes_found;

#endif
