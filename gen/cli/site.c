#include "site/site.h"
#include "cli/cli.h"
#include "site/schema_site.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

static TsConfig *read_config(TsArena *arena, const TsInvocation *invocation, bool *is_one_file)
{
    if (invocation->argument_count == 0 && !g_file_test("Doxyfile", G_FILE_TEST_EXISTS)) {
        ts_usage_error(invocation, "there is no Doxyfile here; name one, or the sources");
        return NULL;
    }
    const char *first = invocation->argument_count > 0 ? invocation->arguments[0] : "Doxyfile";
    if (invocation->argument_count <= 1 && ts_config_is_doxyfile(first))
        return ts_config_read(arena, first, invocation->diagnostics);
    for (char **path = invocation->arguments; *path; path++) {
        if (access(*path, F_OK) != 0) {
            ts_failure(invocation->diagnostics, "cannot read '%s': %s", *path, g_strerror(errno));
            return NULL;
        }
    }
    *is_one_file = invocation->argument_count == 1 && g_file_test(first, G_FILE_TEST_IS_REGULAR);
    return ts_config_for_paths(arena, (const char *const *)invocation->arguments);
}

TsExit ts_write_site(const TsInvocation *invocation, const char *folder)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    bool is_one_file = false;
    TsConfig *config = read_config(arena, invocation, &is_one_file);
    if (!config)
        return TS_EXIT_FAULTS;

    g_auto(TsSchemaSite) schemas = {.unnamed_project = is_one_file ? config : NULL};
    TsSiteExtension extension = ts_schema_site_extension(&schemas);
    TsSiteOptions options = {.extension = &extension,
                             .folder = folder ? folder : config->site_directory,
                             .shows_progress = isatty(STDERR_FILENO)};
    TsSiteSummary summary;
    if (!ts_site_build(config, &options, &summary, invocation->diagnostics))
        return TS_EXIT_FAULTS;
    if (!config->quiet) {
        g_autofree char *name = g_strconcat("index", config->html_file_extension, NULL);
        g_autofree char *main_page = g_build_filename(options.folder, name, NULL);
        printf("Wrote %zu of %zu files; open %s\n", summary.changed_count, summary.file_count,
               main_page);
    }
    return TS_EXIT_FINE;
}

TsExit ts_command_site(TsInvocation *invocation)
{
    g_autofree char *folder = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder,
         "The folder that holds the main page; otherwise the Doxyfile decides", "DIR"},
        {0},
    };
    if (!ts_parse_options(invocation, entries, 0, SIZE_MAX))
        return TS_EXIT_FAILURE;
    return ts_write_site(invocation, folder);
}
