/* Counter ids, the rules of a counter directory, and that directory as a value. */
#include "base/numbers.h"
#include "layout/encode.h"
#include "layout/passes.h"

enum {
    MOST_UID = 65534
};

/* Reports a wire name that is taken. Those that an import repeats were reported with it. */
static void claim(TsLayout *layout, GHashTable *taken, const char *title, const TsInfo *info,
                  const TsSchema *schema, const char *noun)
{
    const TsInfo *rival = g_hash_table_lookup(taken, title);
    if (!rival) {
        g_hash_table_insert(taken, (char *)title, (void *)info);
    } else if (info->location.text == schema->text || rival->location.text != info->location.text) {
        ts_error(layout->diagnostics, info->location,
                 "two %s are called '%s' on the wire; rename one", noun, title);
        ts_note(layout->diagnostics, rival->location, "the other is here");
    }
}

static void number_groups(TsLayout *layout, TsSchema *schema, TsList groups, GHashTable *taken,
                          const char *noun, size_t *last_uid)
{
    TS_EACH(TsCounterGroup, group, groups) {
        claim(layout, taken, group->title, &group->info, schema, noun);
        if (++*last_uid == MOST_UID + 1)
            ts_error(layout->diagnostics, group->info.location,
                     "devices and counter sets have uids up to %d; remove some", MOST_UID);
        if (group->schema == schema)
            group->uid = (uint16_t)*last_uid;
    }
}

static void number_counters(TsLayout *layout, TsSchema *schema, TsBackend *backend, size_t *uid)
{
    size_t first_uid = *uid;
    TS_EACH(const TsCategory, category, backend->categories) {
        g_autoptr(GHashTable) titles = g_hash_table_new(g_str_hash, g_str_equal);
        TS_EACH(TsCounter, counter, category->counters) {
            claim(layout, titles, counter->title, &counter->info, schema, "counters of a category");
            counter->id = (uint16_t)(*uid - first_uid);
            counter->uid = (uint16_t)*uid;
            if (*uid <= MOST_UID + 1 && *uid + counter->cores > MOST_UID + 1)
                ts_error(layout->diagnostics, counter->info.location,
                         "this counter's uids would pass %d; use fewer counters or cores",
                         MOST_UID);
            *uid += counter->cores;
        }
    }
    backend->id_count = (uint16_t)(*uid - first_uid);
}

void ts_lay_out_counters(TsLayout *layout, TsSchema *schema)
{
    g_autoptr(GHashTable) devices = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) sets = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) categories = g_hash_table_new(g_str_hash, g_str_equal);
    size_t last_group_uid = 0;
    size_t next_uid = 0;
    TS_EACH(TsSchema, member, schema->closure) {
        number_groups(layout, schema, member->devices, devices, "devices", &last_group_uid);
        number_groups(layout, schema, member->sets, sets, "counter sets", &last_group_uid);
        TS_EACH(TsBackend, backend, member->backends) {
            TS_EACH(const TsCategory, category, backend->categories)
                claim(layout, categories, category->info.name, &category->info, schema,
                      "categories");
            if (member == schema)
                number_counters(layout, schema, backend, &next_uid);
            else
                next_uid += backend->id_count;
        }
    }
}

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
