#include "check/check.h"
#include "base/file.h"
#include "cli/cli.h"
#include "cli/depfile.h"
#include "layout/layout.h"

#include <string.h>

enum {
    MOST_FLAGS_BYTES = 16 << 20
};

/* One flag to a line, or several after "SHELL:", which is how CMake keeps flags together. */
static bool read_flags(const char *path, GStrvBuilder *flags, TsDiagnostics *diagnostics)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    const TsText *text = ts_file_read(arena, path, MOST_FLAGS_BYTES, diagnostics);
    g_auto(GStrv) lines = g_strsplit_set(text ? text->text : "", "\r\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) words = NULL;
        g_autoptr(GError) error = NULL;
        if (!g_str_has_prefix(*line, "SHELL:")) {
            if (**line)
                g_strv_builder_add(flags, *line);
        } else if (g_shell_parse_argv(*line + strlen("SHELL:"), NULL, &words, &error)) {
            g_strv_builder_addv(flags, (const char **)words);
        } else if (error->code != G_SHELL_ERROR_EMPTY_STRING) {
            ts_failure(diagnostics, "cannot read the flags in '%s': %s", path, error->message);
            return false;
        }
    }
    return text;
}

TsExit ts_command_check(TsInvocation *invocation)
{
    g_auto(GStrv) targets = NULL;
    gboolean skips_host = FALSE;
    g_autofree char *flags_path = NULL;
    g_auto(TsDepfile) depfile = ts_depfile_make();
    const GOptionEntry entries[] = {
        {"target", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &targets,
         "Also check for this target, such as thumbv7m-none-eabi", "TRIPLE"},
        {"no-host", 0, 0, G_OPTION_ARG_NONE, &skips_host, "Check for the named targets only", NULL},
        {"flags", 0, 0, G_OPTION_ARG_FILENAME, &flags_path,
         "Read compiler flags from this file, one to a line", "FILE"},
        TS_DEPFILE_OPTIONS(depfile),
        {0},
    };
    if (!ts_parse_options(invocation, entries, 2, SIZE_MAX))
        return TS_EXIT_FAILURE;
    if (skips_host && !targets)
        return ts_usage_error(invocation, "--no-host leaves nothing to check; add a --target");
    if (depfile.path && !depfile.stamp)
        return ts_usage_error(invocation, "the rule of --depfile needs a target; add a --stamp");

    TsDiagnostics *diagnostics = invocation->diagnostics;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (flags_path && !read_flags(flags_path, builder, diagnostics))
        return TS_EXIT_FAILURE;
    g_strv_builder_addv(builder, (const char **)invocation->after_dashes);
    g_auto(GStrv) flags = g_strv_builder_end(builder);

    const char *const *operands = (const char *const *)invocation->arguments;
    g_autoptr(TsSchemaSet) set = ts_layout_load_file(operands[0], diagnostics);
    TsCheckOptions options = {.folder = operands[1],
                              .sources = operands + 2,
                              .targets = (const char *const *)targets,
                              .flags = (const char *const *)flags,
                              .skips_host = skips_host,
                              .files_read = depfile.inputs};
    if (set && ts_check(set, &options, diagnostics))
        ts_depfile_write(&depfile, set, diagnostics);
    return TS_EXIT_FINE;
}
