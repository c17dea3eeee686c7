/** @file
 * Arm NN's profiler JSON has no place for a workload's backend: readers guess it from the key.
 */
#ifndef TS_CAPTURE_BACKENDS_H
#define TS_CAPTURE_BACKENDS_H

#include "base/arena.h"

/** The backend that pyarmnn would take the key for, or NULL. */
const char *ts_backend_of_key(const char *key);

/** Joins a backend, which may be NULL, and a name so that readers do not guess wrongly. */
const char *ts_key_for_backend(TsArena *arena, const char *backend, const char *name);

#endif
