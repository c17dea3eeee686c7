/* Static GUIDs: what libstdc++'s std::hash gives for the text, with the top bit set. */
#include "layout/passes.h"

#include <inttypes.h>
#include <string.h>

#define STATIC_GUID_BIT (UINT64_C(1) << 63)
#define HASH_SEED 0xC70F6907U

static uint64_t little_endian(const char *bytes, size_t count)
{
    uint64_t value = 0;
    memcpy(&value, bytes, count);
    return GUINT64_FROM_LE(value);
}

static uint64_t mix(uint64_t value)
{
    return value ^ value >> 47;
}

static uint64_t hash_64(const char *text, size_t size)
{
    const uint64_t factor = UINT64_C(0xC6A4A7935BD1E995);
    uint64_t hash = HASH_SEED ^ size * factor;
    for (; size >= 8; text += 8, size -= 8)
        hash = (hash ^ mix(little_endian(text, 8) * factor) * factor) * factor;
    if (size > 0)
        hash = (hash ^ little_endian(text, size)) * factor;
    return mix(mix(hash) * factor);
}

static uint32_t hash_32(const char *text, size_t size)
{
    const uint32_t factor = 0x5BD1E995;
    uint32_t hash = HASH_SEED ^ (uint32_t)size;
    for (; size >= 4; text += 4, size -= 4) {
        uint32_t group = (uint32_t)little_endian(text, 4) * factor;
        hash = hash * factor ^ (group ^ group >> 24) * factor;
    }
    if (size > 0)
        hash = (hash ^ (uint32_t)little_endian(text, size)) * factor;
    hash = (hash ^ hash >> 13) * factor;
    return hash ^ hash >> 15;
}

uint64_t ts_static_guid(TsGuidHash hash, const char *text, size_t size_bytes)
{
    return STATIC_GUID_BIT |
           (hash == TS_HASH_LIBSTDCXX_32 ? hash_32(text, size_bytes) : hash_64(text, size_bytes));
}

void ts_lay_out_guids(TsLayout *layout, TsSchema *schema)
{
    TS_EACH(TsTerm, term, schema->terms) {
        term->guid = ts_static_guid(schema->guid_hash, term->text, strlen(term->text));
        const TsTerm *rival = g_hash_table_lookup(layout->terms_by_guid, &term->guid);
        g_hash_table_insert(layout->terms_by_guid, &term->guid, term);
        /* Two schemas that declare the same label simply agree. */
        if (!rival || (rival->schema != schema && !rival->is_event_class && !term->is_event_class &&
                       strcmp(rival->text, term->text) == 0))
            continue;
        ts_error(layout->diagnostics, term->info.location,
                 "'%s' and '%s' have the same GUID, 0x%016" PRIx64 "; change this one's %s",
                 term->info.name, rival->info.name, term->guid,
                 term->is_event_class ? "key" : "text");
        ts_note(layout->diagnostics, rival->info.location, "'%s' hashes \"%s\"", rival->info.name,
                rival->text);
    }
    ts_schema_sort_terms(layout->arena, schema);
}
