#include "capture/backends.h"

#include <string.h>

/* The first whose clue is anywhere in the key, in any letter case, wins. */
static const struct {
    const char *backend;
    const char *clue;
} guesses[] = {{"CpuRef", "Ref"}, {"CpuAcc", "Neon"}, {"GpuAcc", "Cl"}, {"EthosNAcc", "Ethos"}};

const char *ts_backend_of_key(const char *key)
{
    for (size_t i = 0; i < G_N_ELEMENTS(guesses); i++)
        if (strcasestr(key, guesses[i].clue))
            return guesses[i].backend;
    return NULL;
}

const char *ts_key_for_backend(TsArena *arena, const char *backend, const char *name)
{
    size_t own = 0;
    while (own < G_N_ELEMENTS(guesses) && g_strcmp0(guesses[own].backend, backend) != 0)
        own++;
    const char *prefix = own < G_N_ELEMENTS(guesses) ? guesses[own].clue : backend;
    g_autofree char *joined = prefix ? g_strconcat(prefix, "_", name, NULL) : g_strdup(name);

    /* A hyphen breaks each clue that would win wrongly, as in a CpuAcc layer called "prefix". */
    g_autoptr(GString) key = g_string_new(NULL);
    for (const char *at = joined; *at; at++) {
        g_string_append_c(key, *at);
        for (size_t i = 0; i < own; i++)
            if (g_ascii_strncasecmp(at, guesses[i].clue, strlen(guesses[i].clue)) == 0)
                g_string_append_c(key, '-');
    }
    return ts_arena_strdup(arena, key->str);
}
