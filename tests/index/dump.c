/* Prints the index of a real project, so that two ways of indexing it can be compared with diff.
 * With G_MESSAGES_DEBUG=all it also shows each unit, each error and each reason to index again. */
#include "describe.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    TsIndexOptions options = {0};
    gboolean no_bodies = FALSE, unit_per_file = FALSE, system_library = FALSE;
    const GOptionEntry entries[] = {
        {"tree", 0, 0, G_OPTION_ARG_FILENAME, &options.tree, "Look for headers here", "DIR"},
        {"cache", 0, 0, G_OPTION_ARG_FILENAME, &options.cache_folder, "Keep a cache", "DIR"},
        {"define", 'D', 0, G_OPTION_ARG_FILENAME_ARRAY, &options.defines, "Define a macro", "A=1"},
        {"no-bodies", 0, 0, G_OPTION_ARG_NONE, &no_bodies, "Skip function bodies", NULL},
        {"unit-per-file", 0, 0, G_OPTION_ARG_NONE, &unit_per_file, "Do not batch", NULL},
        {"system-library", 0, 0, G_OPTION_ARG_NONE, &system_library, "Use the real one", NULL},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new("FILE...");
    g_option_context_add_main_entries(context, entries, NULL);
    if (!g_option_context_parse(context, &argc, &argv, NULL)) {
        fputs("wrong usage: see --help\n", stderr);
        return 2;
    }
    options.bodies = !no_bodies;
    options.unit_per_file = unit_per_file;
    options.system_library = system_library;
    g_log_writer_default_set_use_stderr(TRUE);
    TsIndex effort = {0};
    g_autofree char *text = describe_index((const char *const *)argv + 1, &options, &effort);
    fputs(text, stdout);
    fprintf(stderr, "indexed %zu files in %zu units\n", effort.indexed_count, effort.unit_count);
    return 0;
}
