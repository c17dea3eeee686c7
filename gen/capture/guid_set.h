/** @file
 * Hash sets of heap blocks that begin with a 64-bit key.
 */
#ifndef TS_CAPTURE_GUID_SET_H
#define TS_CAPTURE_GUID_SET_H

#include <glib.h>
#include <stdint.h>

/** Keeps neighbours together. g_int64_hash() may ignore the upper half, where clients keep thread
 * numbers and the like. */
static inline guint ts_guid_hash(uint64_t guid)
{
    return (guint)guid + (guint)((guid >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

/** `release`, which may be NULL, is given each block that leaves the set. */
GHashTable *ts_guid_set_new(GDestroyNotify release);

static inline void *ts_guid_set_find(GHashTable *set, uint64_t guid)
{
    return g_hash_table_lookup(set, &guid);
}

/** Finds the block, or else adds one of `size_bytes` that is zero after its key. */
void *ts_guid_set_get(GHashTable *set, uint64_t guid, size_t size_bytes);

#endif
