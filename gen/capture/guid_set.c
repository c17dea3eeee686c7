#include "capture/guid_set.h"

/* g_int64_hash() may ignore the upper half, where clients keep thread numbers and the like. */
static guint hash_guid(gconstpointer key)
{
    uint64_t guid = *(const uint64_t *)key;
    return (guint)guid + (guint)((guid >> 32) * UINT64_C(0x9E3779B97F4A7C15) >> 32);
}

GHashTable *ts_guid_set_new(GDestroyNotify release)
{
    return g_hash_table_new_full(hash_guid, g_int64_equal, release, NULL);
}

void *ts_guid_set_get(GHashTable *set, uint64_t guid, size_t size_bytes)
{
    uint64_t *block = ts_guid_set_find(set, guid);
    if (!block) {
        block = g_malloc0(size_bytes);
        *block = guid;
        g_hash_table_add(set, block);
    }
    return block;
}
