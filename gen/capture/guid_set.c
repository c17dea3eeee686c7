#include "capture/guid_set.h"

static guint hash_guid(gconstpointer key)
{
    return ts_guid_hash(*(const uint64_t *)key);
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
