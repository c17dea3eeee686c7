#include "capture/selection.h"

#include "base/suggest.h"

#include <string.h>

enum {
    EVERY_CORE = -1
};

typedef struct {
    TsArena *arena;
    const TsClient *client;
    GHashTable *schema_names; /* by CATEGORY/TITLE */
    bool *is_chosen;          /* by uid */
    TsDiagnostics *diagnostics;
} Chooser;

/* Letter case does not matter, nor which of space, hyphen and underscore joins two words. */
static char *fold(const char *name)
{
    return g_strdelimit(g_strstrip(g_ascii_strdown(name, -1)), " -", '_');
}

static char *qualify(TsArena *arena, const char *category, const char *name)
{
    return ts_arena_printf(arena, "%s/%s", category, name);
}

static void index_schema(const Chooser *chooser, const TsSchema *schema)
{
    TS_EACH(const TsBackend, backend, schema->backends)
        TS_EACH(const TsCategory, category, backend->categories)
            TS_EACH(const TsCounter, counter, category->counters)
                g_hash_table_insert(chooser->schema_names,
                                    qualify(chooser->arena, category->info.name, counter->title),
                                    (void *)counter->info.name);
}

static bool matches(const Chooser *chooser, const TsLiveCounter *counter, const char *pattern)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    const char *full_title = qualify(arena, counter->category, counter->name);
    const char *in_schema = g_hash_table_lookup(chooser->schema_names, full_title);
    const char *names[] = {counter->name,
                           counter->category,
                           full_title,
                           in_schema,
                           in_schema ? qualify(arena, counter->category, in_schema) : NULL,
                           NULL};
    for (const char **name = names; *name; name++) {
        g_autofree char *folded = fold(*name);
        if (g_pattern_match_simple(pattern, folded))
            return true;
    }
    return false;
}

static bool choose_matches(const Chooser *chooser, const char *pattern, int64_t core)
{
    g_autofree char *folded = fold(pattern);
    bool has_match = false;
    TS_EACH(const TsLiveCounter, counter, chooser->client->counters) {
        if (core >= counter->cores || !matches(chooser, counter, folded))
            continue;
        has_match = true;
        for (unsigned i = 0; i < counter->cores; i++)
            chooser->is_chosen[counter->uid + i] |= core == EVERY_CORE || core == i;
    }
    return has_match;
}

/* A title may hold a colon or a comma itself, so the whole text is tried first. */
static bool choose_one(const Chooser *chooser, const char *choice)
{
    if (choose_matches(chooser, choice, EVERY_CORE))
        return true;
    const char *colon = strrchr(choice, ':');
    gint64 core = 0;
    return colon && g_ascii_string_to_signed(colon + 1, 10, 0, UINT16_MAX, &core, NULL) &&
           choose_matches(chooser, ts_arena_copy(chooser->arena, choice, (size_t)(colon - choice)),
                          core);
}

static void choose(const Chooser *chooser, const char *choice)
{
    if (strchr(choice, ',') && choose_one(chooser, choice))
        return;
    g_auto(GStrv) parts = g_strsplit(choice, ",", -1);
    for (char **part = parts; *part; part++) {
        if (!*g_strstrip(*part) || choose_one(chooser, *part))
            continue;
        TsSuggestion suggestion = {.word = *part};
        TS_EACH(const TsLiveCounter, counter, chooser->client->counters) {
            ts_suggestion_offer(&suggestion, counter->name);
            ts_suggestion_offer(&suggestion, counter->category);
        }
        ts_failure(chooser->diagnostics, "the client has no counter '%s'%s", *part,
                   ts_suggestion_text(chooser->arena, &suggestion, "; --list shows its counters"));
    }
}

/* Hardware has room for only so many counters of a set. */
static void respect_sets(const Chooser *chooser, bool may_drop)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(const TsLiveCounter, counter, chooser->client->counters) {
        bool *cores = &chooser->is_chosen[counter->uid];
        if (!counter->set || counter->set_limit == 0 || !memchr(cores, true, counter->cores))
            continue;
        unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, counter->set)) + 1;
        g_hash_table_insert(counts, (void *)counter->set, GUINT_TO_POINTER(count));
        if (count > counter->set_limit && may_drop)
            memset(cores, false, counter->cores);
        if (count == counter->set_limit + 1)
            ts_warning(chooser->diagnostics, TS_NOWHERE,
                       "only %u of the set '%s' can be on at once, so %s", counter->set_limit,
                       counter->set,
                       may_drop ? "later ones are left out; choose with --counters"
                                : "the client may refuse this choice");
    }
}

GArray *ts_select_counters(const TsClient *client, const TsProtocol *protocol,
                           const char *const *choices, TsDiagnostics *diagnostics)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(GHashTable) schema_names = g_hash_table_new(g_str_hash, g_str_equal);
    Chooser chooser = {arena, client, schema_names, TS_NEW(arena, bool, UINT16_MAX + 1),
                       diagnostics};
    TS_EACH(const TsSchema, schema, protocol->set->schemas)
        index_schema(&chooser, schema);
    if (!choices)
        choose_matches(&chooser, "*", EVERY_CORE);
    for (size_t i = 0; choices && choices[i]; i++)
        choose(&chooser, choices[i]);
    respect_sets(&chooser, !choices);

    GArray *uids = g_array_new(FALSE, FALSE, sizeof(unsigned));
    for (unsigned uid = 0; uid <= UINT16_MAX; uid++)
        if (chooser.is_chosen[uid])
            g_array_append_val(uids, uid);
    return uids;
}
