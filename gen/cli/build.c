#include "check/check.h"
#include "cli/cli.h"
#include "emit/emit.h"
#include "layout/layout.h"

#include <stdio.h>

TsExit ts_command_build(TsInvocation *invocation)
{
    g_autofree char *folder = NULL;
    g_autofree char *stubs = NULL;
    g_auto(GStrv) targets = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "Gets the folders src and site", "DIR"},
        {"stubs", 0, 0, G_OPTION_ARG_FILENAME, &stubs, "As for gen", "DIR"},
        {"target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &targets, "As for check", "TRIPLE"},
        {0},
    };
    if (!ts_parse_options(invocation, entries, 1, 1))
        return TS_EXIT_FAILURE;
    if (!folder)
        return ts_usage_error(invocation, "name the output folder with -o");

    TsDiagnostics *diagnostics = invocation->diagnostics;
    g_autofree char *sources = g_build_filename(folder, "src", NULL);
    g_autoptr(TsSchemaSet) set = ts_layout_load_file(invocation->arguments[0], diagnostics);
    g_autoptr(GPtrArray) files = set ? ts_emit(set, stubs != NULL, diagnostics) : NULL;
    TsCheckOptions check = {.folder = sources,
                            .targets = (const char *const *)targets,
                            .flags = (const char *const *)invocation->after_dashes};
    if (ts_diagnostics_exit(diagnostics) != TS_EXIT_FINE ||
        !ts_emit_write(files, sources, stubs, diagnostics) || !ts_check(set, &check, diagnostics))
        return TS_EXIT_FAULTS;
    printf("The C in %s agrees with the schema\n", sources);
    fflush(stdout);

    g_autofree char *site = g_build_filename(folder, "site", NULL);
    return ts_write_site(invocation, site);
}
