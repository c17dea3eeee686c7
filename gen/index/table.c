#include "index/table.h"

static struct TsTableSlot *find_slot(const TsTable *table, uint64_t key)
{
    size_t mask = table->capacity - 1;
    size_t at = (size_t)((key * 0x9e3779b97f4a7c15U) >> 32) & mask;
    while (table->slots[at].used && table->slots[at].key != key)
        at = (at + 1) & mask;
    return &table->slots[at];
}

static void grow(TsTable *table)
{
    TsTable grown = {.capacity = MAX(table->capacity * 4, 64), .count = table->count};
    grown.slots = g_new0(struct TsTableSlot, grown.capacity);
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].used)
            *find_slot(&grown, table->slots[i].key) = table->slots[i];
    g_free(table->slots);
    *table = grown;
}

uint32_t ts_table_get(const TsTable *table, uint64_t key)
{
    const struct TsTableSlot *slot = table->count ? find_slot(table, key) : NULL;
    return slot && slot->used ? slot->value : TS_INDEX_NONE;
}

uint32_t *ts_table_at(TsTable *table, uint64_t key)
{
    if (table->count * 3 >= table->capacity * 2)
        grow(table);
    struct TsTableSlot *slot = find_slot(table, key);
    if (!slot->used) {
        *slot = (struct TsTableSlot){key, TS_INDEX_NONE, true};
        table->count++;
    }
    return &slot->value;
}

bool ts_table_add(TsTable *table, uint64_t key)
{
    uint32_t *value = ts_table_at(table, key);
    if (*value != TS_INDEX_NONE)
        return false;
    *value = 0;
    return true;
}

void ts_table_clear(TsTable *table)
{
    g_free(table->slots);
    *table = (TsTable){0};
}
