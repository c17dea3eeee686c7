#include "report/report.h"
#include "cli/cli.h"

TsExit ts_command_report(TsInvocation *invocation)
{
    g_autofree char *output = NULL;
    g_autofree char *schema = NULL;
    gboolean is_forced = FALSE;
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
         "The page to write, or - for standard output", "FILE"},
        {"schema", 's', 0, G_OPTION_ARG_FILENAME, &schema,
         "The client's schema, for labels that the capture does not declare", "SCHEMA"},
        {"force", 0, 0, G_OPTION_ARG_NONE, &is_forced, "Replace a file that is no report", NULL},
        {0},
    };
    if (!ts_parse_options(invocation, options, 1, 1))
        return TS_EXIT_FAILURE;
    if (!output)
        return ts_usage_error(invocation, "name the page with -o FILE");

    TsDiagnostics *diagnostics = invocation->diagnostics;
    g_autoptr(TsProtocol) protocol = ts_protocol_load(schema, diagnostics);
    if (protocol && ts_protocol_needs_armnn(protocol, "a report", diagnostics))
        ts_write_report(&(TsReportOptions){invocation->arguments[0], output, protocol, is_forced},
                        diagnostics);
    return TS_EXIT_FINE;
}
