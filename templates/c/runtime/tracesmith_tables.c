{{>c/common.c#runtime_banner}}
/** @file
 * Static and dynamic GUIDs.
 */
#include "tracesmith_tables.h"

#include "tracesmith_platform.h"

static uint64_t tsm_mix(uint64_t value)
{
    return value ^ value >> 47;
}

uint64_t tsm_guid_of_64(const char *text, size_t size)
{
    const uint64_t factor = UINT64_C(0xC6A4A7935BD1E995);
    const uint8_t *at = (const uint8_t *)text;
    uint64_t hash = UINT64_C(0xC70F6907) ^ size * factor;
    for (; size >= 8; at += 8, size -= 8)
        hash = (hash ^ tsm_mix(tsm_load_le64(at) * factor) * factor) * factor;
    if (size > 0)
        hash = (hash ^ tsm_load_le(at, (unsigned)size)) * factor;
    return TSM_MIN_STATIC_GUID | tsm_mix(tsm_mix(hash) * factor);
}

uint64_t tsm_guid_of_32(const char *text, size_t size)
{
    const uint32_t factor = UINT32_C(0x5BD1E995);
    const uint8_t *at = (const uint8_t *)text;
    uint32_t hash = UINT32_C(0xC70F6907) ^ (uint32_t)size;
    for (; size >= 4; at += 4, size -= 4) {
        const uint32_t group = tsm_load_le32(at) * factor;
        hash = hash * factor ^ (group ^ group >> 24) * factor;
    }
    if (size > 0)
        hash = (hash ^ (uint32_t)tsm_load_le(at, (unsigned)size)) * factor;
    hash = (hash ^ hash >> 13) * factor;
    return TSM_MIN_STATIC_GUID | (hash ^ hash >> 15);
}

uint64_t tsm_guid_take(tsm_guid_generator *generator, uint64_t count)
{
    return tsm_shared_add(&generator->next, count) & (TSM_MIN_STATIC_GUID - 1);
}

tsm_guid_generator tsm_process_guids;

uint64_t tsm_next_guid(void)
{
    return tsm_guid_take(&tsm_process_guids, 1);
}

const tsm_term *tsm_find_term(const tsm_term_table *table, uint64_t guid)
{
    size_t low = 0;
    size_t high = table->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (table->items[middle].guid == guid)
            return &table->items[middle];
        if (table->items[middle].guid < guid)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}
