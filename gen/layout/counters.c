/* Counter ids, and the rules of a counter directory. */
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
