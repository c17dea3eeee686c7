#include "check/check.h"
#include "cli/cli.h"
#include "layout/layout.h"

TsExit ts_command_check(TsInvocation *invocation)
{
    g_auto(GStrv) targets = NULL;
    gboolean skips_host = FALSE;
    const GOptionEntry entries[] = {
        {"target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &targets,
         "Also check for this target, such as thumbv7m-none-eabi", "TRIPLE"},
        {"no-host", 0, 0, G_OPTION_ARG_NONE, &skips_host, "Check for the named targets only", NULL},
        {0},
    };
    if (!ts_parse_options(invocation, entries, 2, SIZE_MAX))
        return TS_EXIT_FAILURE;
    if (skips_host && !targets)
        return ts_usage_error(invocation, "--no-host leaves nothing to check; add a --target");

    const char *const *operands = (const char *const *)invocation->arguments;
    g_autoptr(TsSchemaSet) set = ts_layout_load_file(operands[0], invocation->diagnostics);
    TsCheckOptions options = {operands[1], operands + 2, (const char *const *)targets,
                              (const char *const *)invocation->after_dashes,
                              .skips_host = skips_host};
    if (set)
        ts_check(set, &options, invocation->diagnostics);
    return TS_EXIT_FINE;
}
