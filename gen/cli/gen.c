#include "cli/cli.h"
#include "emit/emit.h"
#include "layout/layout.h"

TsExit ts_command_gen(TsInvocation *invocation)
{
    g_autofree char *folder = NULL;
    g_autofree char *stubs = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The disposable output folder", "DIR"},
        {"stubs", 0, 0, G_OPTION_ARG_FILENAME, &stubs,
         "Also write each backend's stub here, once, for you to fill in", "DIR"},
        {0},
    };
    if (!ts_parse_options(invocation, entries, 1, SIZE_MAX))
        return TS_EXIT_FAILURE;
    if (!folder)
        return ts_usage_error(invocation, "name the output folder with -o");

    TsDiagnostics *diagnostics = invocation->diagnostics;
    g_autoptr(TsSchemaSet) set =
        ts_layout_load((const char *const *)invocation->arguments, NULL, diagnostics);
    g_autoptr(GPtrArray) files = set ? ts_emit(set, stubs != NULL, diagnostics) : NULL;
    if (ts_diagnostics_exit(diagnostics) == TS_EXIT_FINE)
        ts_emit_write(files, folder, stubs, diagnostics);
    return TS_EXIT_FINE;
}
