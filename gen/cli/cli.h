/** @file
 * The commands, one file each, and what they share.
 */
#ifndef TS_CLI_CLI_H
#define TS_CLI_CLI_H

#include "base/diagnostics.h"

typedef struct TsCommand TsCommand;

/** One run of a command. Its exit status follows from what it reports to `diagnostics`. */
typedef struct {
    const TsCommand *command;
    TsDiagnostics *diagnostics;
    char **arguments; /**< After ts_parse_options(), the operands alone. NULL-terminated. */
    size_t argument_count;
    char **after_dashes; /**< What follows `--`, NULL-terminated, if the synopsis has that. */
} TsInvocation;

struct TsCommand {
    const char *name;
    const char *operands;
    const char *summary;
    /** Returns the least exit status; what was reported may raise it. */
    TsExit (*run)(TsInvocation *invocation);
};

/** Parses the options, answers `--help`, and checks the number of operands.
 * Give paths and other users' text as G_OPTION_ARG_FILENAME, which no locale changes. */
bool ts_parse_options(TsInvocation *invocation, const GOptionEntry *entries, size_t least_operands,
                      size_t most_operands);

/** Reports wrong usage, with the command's synopsis, and returns TS_EXIT_FAILURE. */
TsExit ts_usage_error(const TsInvocation *invocation, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** The index of `value` in the NULL-terminated `choices`; else reports it and returns -1. */
int ts_parse_choice(const TsInvocation *invocation, const char *option, const char *value,
                    const char *const *choices);

/** Builds the site of the operands in `folder`, or where their Doxyfile says if that is NULL. */
TsExit ts_write_site(const TsInvocation *invocation, const char *folder);

TsExit ts_command_build(TsInvocation *invocation);
TsExit ts_command_diff(TsInvocation *invocation);
TsExit ts_command_check(TsInvocation *invocation);
TsExit ts_command_gen(TsInvocation *invocation);
TsExit ts_command_init(TsInvocation *invocation);
TsExit ts_command_record(TsInvocation *invocation);
TsExit ts_command_decode(TsInvocation *invocation);
TsExit ts_command_report(TsInvocation *invocation);
TsExit ts_command_site(TsInvocation *invocation);

#endif
