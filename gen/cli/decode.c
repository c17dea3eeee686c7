#include "capture/format.h"
#include "cli/cli.h"

TsExit ts_command_decode(TsInvocation *invocation)
{
    static const TsFormat *const formats[] = {&ts_text_format, &ts_jsonl_format, &ts_summary_format,
                                              &ts_profile_format, &ts_trace_format};
    g_autofree char *schema = NULL;
    g_autofree char *format_name = NULL;
    const GOptionEntry options[] = {
        {"schema", 's', 0, G_OPTION_ARG_FILENAME, &schema,
         "The capture's schema; the default is Arm NN's", "SCHEMA"},
        {"format", 'f', 0, G_OPTION_ARG_FILENAME, &format_name,
         "text (the default), jsonl, summary, profile or trace", "FORMAT"},
        {0},
    };
    if (!ts_parse_options(invocation, options, 1, 1))
        return TS_EXIT_FAILURE;

    const char *names[G_N_ELEMENTS(formats) + 1] = {NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        names[i] = formats[i]->name;
    int choice = format_name ? ts_parse_choice(invocation, "format", format_name, names) : 0;
    g_autoptr(TsProtocol) protocol =
        choice >= 0 ? ts_protocol_load(schema, invocation->diagnostics) : NULL;
    if (protocol)
        ts_decode(invocation->arguments[0], protocol, formats[choice], stdout,
                  invocation->diagnostics);
    return TS_EXIT_FINE;
}
