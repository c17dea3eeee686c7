#include "capture/record.h"
#include "capture/listener.h"
#include "cli/cli.h"

#include <math.h>
#include <string.h>

enum {
    USUAL_PERIOD_US = 10000
};

typedef struct {
    char *output;
    char *schema;
    char *address;
    char **counters;
    char *period;
    char *duration;
    gboolean lists;
    gboolean has_no_counters;
    gboolean has_no_timeline;
    gboolean allows_any_user;
    gboolean is_forced;
} Words;

static bool parse_words(TsInvocation *invocation, Words *words)
{
    const GOptionEntry options[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &words->output,
         "The capture to write, or - for standard output", "CAPTURE"},
        {"list", 'l', 0, G_OPTION_ARG_NONE, &words->lists, "List the client's counters instead",
         NULL},
        {"counters", 'c', 0, G_OPTION_ARG_FILENAME_ARRAY, &words->counters,
         "Sample these counters or categories; the default is all", "NAME,..."},
        {"no-counters", 0, 0, G_OPTION_ARG_NONE, &words->has_no_counters, "Sample none", NULL},
        {"period", 'p', 0, G_OPTION_ARG_FILENAME, &words->period,
         "Between samples, in us, ms or s; the default is 10ms", "TIME"},
        {"no-timeline", 0, 0, G_OPTION_ARG_NONE, &words->has_no_timeline,
         "Do not switch the timeline on", NULL},
        {"duration", 'd', 0, G_OPTION_ARG_FILENAME, &words->duration,
         "Stop after this long, such as 30s", "TIME"},
        {"schema", 's', 0, G_OPTION_ARG_FILENAME, &words->schema,
         "The client's schema; the default is Arm NN's", "SCHEMA"},
        {"address", 'a', 0, G_OPTION_ARG_FILENAME, &words->address,
         "An abstract socket's name, or a path with a slash; the default is "
         "$" TS_ADDRESS_VARIABLE ", or else Arm NN's",
         "ADDRESS"},
        {"any-user", 0, 0, G_OPTION_ARG_NONE, &words->allows_any_user,
         "Accept clients of other users than you and root", NULL},
        {"force", 0, 0, G_OPTION_ARG_NONE, &words->is_forced, "Replace a file that is no capture",
         NULL},
        {0},
    };
    if (!ts_parse_options(invocation, options, 0, SIZE_MAX))
        return false;
    if (invocation->argument_count > 0)
        ts_usage_error(invocation, "write -- before the command '%s'", invocation->arguments[0]);
    else if (!words->output == !words->lists)
        ts_usage_error(invocation, "give either -o CAPTURE or --list");
    else if (words->counters && words->has_no_counters)
        ts_usage_error(invocation, "--counters and --no-counters contradict each other");
    else
        return true;
    return false;
}

/* A bare number counts in `usual_unit`. Leaves `time_us` alone if there is no text. */
static bool parse_time(const TsInvocation *invocation, const char *text, const char *usual_unit,
                       double most_us, int64_t *time_us)
{
    static const struct {
        const char *name;
        double us;
    } units[] = {{"us", 1}, {"µs", 1}, {"ms", 1e3}, {"s", 1e6}, {"min", 60e6}};
    if (!text)
        return true;
    char *unit = NULL;
    double number = g_ascii_strtod(text, &unit);
    unit += strspn(unit, " ");
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        double us = round(number * units[i].us);
        if (g_ascii_strcasecmp(*unit ? unit : usual_unit, units[i].name) == 0 && us >= 1 &&
            us <= most_us) {
            *time_us = (int64_t)us;
            return true;
        }
    }
    ts_usage_error(invocation,
                   "'%s' is no time from 1us to %.0fs; write one like 500us, 20ms or 3s", text,
                   floor(most_us / 1e6));
    return false;
}

static void record(const TsInvocation *invocation, const Words *words)
{
    static const char *const none[] = {NULL};
    const char *inherited = g_getenv(TS_ADDRESS_VARIABLE);
    TsRecordOptions options = {
        .output = words->output,
        .replaces_any_file = words->is_forced,
        .address = words->address            ? words->address
                   : inherited && *inherited ? inherited
                                             : TS_ARMNN_ADDRESS,
        .allows_any_user = words->allows_any_user,
        .command = invocation->after_dashes,
        .counters = words->has_no_counters ? none : (const char *const *)words->counters,
        .wants_timeline = !words->has_no_timeline,
    };
    int64_t period_us = USUAL_PERIOD_US;
    if (!parse_time(invocation, words->period, "us", UINT32_MAX, &period_us) ||
        !parse_time(invocation, words->duration, "s", 1e15, &options.duration_us))
        return;
    options.period_us = (uint32_t)period_us;

    g_autoptr(TsProtocol) protocol = ts_protocol_load(words->schema, invocation->diagnostics);
    bool concerns_counters = words->lists || words->counters || words->period;
    options.protocol = protocol;
    if (protocol && (!concerns_counters || ts_protocol_needs_armnn(protocol, "sampling counters",
                                                                   invocation->diagnostics)))
        ts_record(&options, invocation->diagnostics);
}

TsExit ts_command_record(TsInvocation *invocation)
{
    Words words = {0};
    if (parse_words(invocation, &words))
        record(invocation, &words);
    g_free(words.output);
    g_free(words.schema);
    g_free(words.address);
    g_strfreev(words.counters);
    g_free(words.period);
    g_free(words.duration);
    return TS_EXIT_FINE;
}
