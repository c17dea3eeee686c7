/** @file
 * A table from 64-bit hashes, which the index uses as identities, to numbers.
 */
#ifndef TS_INDEX_TABLE_H
#define TS_INDEX_TABLE_H

#include "base/digest.h"
#include "index/index.h"

#include <string.h>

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
