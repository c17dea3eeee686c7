/** @file
 * 64-bit hashes, which the index uses as identities, and a table from them to numbers.
 */
#ifndef TS_INDEX_TABLE_H
#define TS_INDEX_TABLE_H

#include "index/index.h"

#include <string.h>

/** The hash of a pair. The order counts. */
static inline uint64_t ts_mix(uint64_t first, uint64_t second)
{
    __uint128_t product = (__uint128_t)(first ^ 0x9e3779b97f4a7c15U) * 0xd6e8feb86659fd93U;
    uint64_t folded = (uint64_t)product ^ (uint64_t)(product >> 64) ^ second;
    product = (__uint128_t)(folded ^ 0x2545f4914f6cdd1dU) * 0xff51afd7ed558ccdU;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/** The hash of some bytes. */
uint64_t ts_digest(const void *data, size_t size_bytes);

/** The hash of a string. */
static inline uint64_t ts_digest_text(const char *text)
{
    return ts_digest(text, strlen(text));
}

/** A table with no deletion and no order. All zeros is the empty table. */
typedef struct {
    struct TsTableSlot {
        uint64_t key;
        uint32_t value;
        bool used;
    } *slots;
    size_t capacity;
    size_t count;
} TsTable;

/** The value under @p key, or TS_INDEX_NONE. */
uint32_t ts_table_get(const TsTable *table, uint64_t key);

/** Where the value under @p key is kept, until the next call. A new one is TS_INDEX_NONE. */
uint32_t *ts_table_at(TsTable *table, uint64_t key);

/** Adds @p key, and tells whether it is new. */
bool ts_table_add(TsTable *table, uint64_t key);

/** Whether @p key has a value or was added. */
static inline bool ts_table_has(const TsTable *table, uint64_t key)
{
    return ts_table_get(table, key) != TS_INDEX_NONE;
}

/** Empties @p table and releases its memory. */
void ts_table_clear(TsTable *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsTable, ts_table_clear)

#endif
