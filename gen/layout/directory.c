/* The counter directory, as a value to encode. */
#include "base/numbers.h"
#include "layout/encode.h"
#include "layout/passes.h"

static TsDatum *add_item(TsArena *arena, TsDatum *parent, const char *name, const TsInfo *info)
{
    TsDatum *item = ts_datum_add(arena, parent, name, NULL);
    item->location = info->location;
    return item;
}

static void add_groups(TsArena *arena, TsDatum *directory, TsList groups, const char *name,
                       const char *count_name, GHashTable *uids)
{
    TS_EACH(TsCounterGroup, group, groups) {
        unsigned uid = g_hash_table_size(uids) + 1;
        g_hash_table_insert(uids, group, GUINT_TO_POINTER(uid));
        TsDatum *item = add_item(arena, directory, name, &group->info);
        ts_datum_add_number(arena, item, "uid", uid);
        ts_datum_add_number(arena, item, count_name, group->count);
        ts_datum_add(arena, item, "name", group->title);
    }
}

static void add_counter(TsArena *arena, TsDatum *category, const TsCounter *counter, uint16_t uid,
                        GHashTable *uids)
{
    TsDatum *item = add_item(arena, category, "counters", &counter->info);
    ts_datum_add_number(arena, item, "uid", uid);
    ts_datum_add_number(arena, item, "max_uid", (uint16_t)(uid + counter->cores - 1));
    ts_datum_add_number(arena, item, "device",
                        GPOINTER_TO_UINT(g_hash_table_lookup(uids, counter->device)));
    ts_datum_add_number(arena, item, "counter_set",
                        GPOINTER_TO_UINT(g_hash_table_lookup(uids, counter->set)));
    ts_datum_add_number(arena, item, "class", counter->is_absolute);
    ts_datum_add_number(arena, item, "interpolation", counter->is_step);
    ts_datum_add(arena, item, "multiplier", ts_real_text(arena, counter->multiplier));
    ts_datum_add(arena, item, "name", counter->title);
    ts_datum_add(arena, item, "description", counter->description);
    if (counter->units)
        ts_datum_add(arena, item, "units", counter->units);
}

TsDatum *ts_directory_datum(TsArena *arena, const TsSchema *schema)
{
    TsDatum *directory = TS_NEW(arena, TsDatum, 1);
    directory->location = schema->info.location;
    g_autoptr(GHashTable) uids = g_hash_table_new(NULL, NULL);
    uint16_t uid = 0;
    TS_EACH(const TsSchema, member, schema->closure) {
        add_groups(arena, directory, member->devices, "devices", "cores", uids);
        add_groups(arena, directory, member->sets, "counter_sets", "count", uids);
        TS_EACH(const TsBackend, backend, member->backends) {
            TS_EACH(const TsCategory, category, backend->categories) {
                TsDatum *item = add_item(arena, directory, "categories", &category->info);
                ts_datum_add(arena, item, "name", category->info.name);
                TS_EACH(const TsCounter, counter, category->counters) {
                    add_counter(arena, item, counter, uid, uids);
                    uid += counter->cores;
                }
            }
        }
    }
    return directory;
}
