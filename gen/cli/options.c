#include "base/suggest.h"
#include "cli/cli.h"

#include <string.h>

TsExit ts_usage_error(const TsInvocation *invocation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ts_failure(invocation->diagnostics, "%s", message);
    ts_note(invocation->diagnostics, TS_NOWHERE, "usage: tracesmith %s %s",
            invocation->command->name, invocation->command->operands);
    return TS_EXIT_FAILURE;
}

bool ts_parse_options(TsInvocation *invocation, const GOptionEntry *entries, size_t least_operands,
                      size_t most_operands)
{
    g_autoptr(GOptionContext) context = g_option_context_new(invocation->command->operands);
    g_option_context_set_summary(context, invocation->command->summary);
    g_option_context_add_main_entries(context, entries, NULL);

    /* GLib skips the first word, which is the command's name. */
    char **words = invocation->arguments - 1;
    int count = (int)invocation->argument_count + 1;
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &count, &words, &error)) {
        ts_usage_error(invocation, "%s", error->message);
        return false;
    }
    invocation->argument_count = (size_t)count - 1;
    /* Where `--` introduces nothing else, it only ends the options. */
    if (!strstr(invocation->command->operands, "[-- "))
        while (*invocation->after_dashes)
            invocation->arguments[invocation->argument_count++] = *invocation->after_dashes++;
    invocation->arguments[invocation->argument_count] = NULL;

    if (invocation->argument_count < least_operands)
        ts_usage_error(invocation, "an operand is missing");
    else if (invocation->argument_count > most_operands)
        ts_usage_error(invocation, "unexpected operand '%s'", invocation->arguments[most_operands]);
    else
        return true;
    return false;
}

int ts_parse_choice(const TsInvocation *invocation, const char *option, const char *value,
                    const char *const *choices)
{
    TsSuggestion suggestion = {.word = value};
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(choices[i], value) == 0)
            return i;
        ts_suggestion_offer(&suggestion, choices[i]);
    }
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    ts_usage_error(
        invocation, "unknown %s '%s'%s", option, value,
        ts_suggestion_text(arena, &suggestion, ts_arena_printf(arena, "; use one of %s", list)));
    return -1;
}
