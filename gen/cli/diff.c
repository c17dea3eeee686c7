#include "base/heap.h"
#include "base/parallel.h"
#include "cli/cli.h"
#include "layout/layout.h"
#include "review/review.h"
#include "review/revision.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    char *against;
    char *old_path;
    char *format;
    char *level;
    char *waivers;
    char *compile_commands;
    gboolean requires_version;
} Options;

static void clear_options(Options *options)
{
    char *texts[] = {options->against, options->old_path, options->format,
                     options->level,   options->waivers,  options->compile_commands};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

typedef struct {
    const char *path;
    const char *revision; /* NULL for the file on disk */
    TsDiagnostics *messages;
    TsSchemaSet *set;
} Version;

static void load_version(size_t index, G_GNUC_UNUSED unsigned thread, void *versions)
{
    Version *version = (Version *)versions + index;
    version->messages = ts_diagnostics_new_collector();
    version->set = version->revision
                       ? ts_revision_load(version->path, version->revision, version->messages)
                       : ts_layout_load_file(version->path, version->messages);
}

static bool parse_options(TsInvocation *invocation, Options *options)
{
    const GOptionEntry entries[] = {
        {"against", 0, 0, G_OPTION_ARG_FILENAME, &options->against,
         "Read the old schema and its imports from this git revision", "REF"},
        {"old-path", 0, 0, G_OPTION_ARG_FILENAME, &options->old_path,
         "Where the schema was in that revision, if it has moved", "PATH"},
        {"format", 0, 0, G_OPTION_ARG_FILENAME, &options->format,
         "text (the default), markdown, json or xhtml", "FORMAT"},
        {"level", 0, 0, G_OPTION_ARG_FILENAME, &options->level,
         "The mildest class that fails: wire, meaning, source (the default), compatible, "
         "documentation, or none",
         "LEVEL"},
        {"require-version", 0, 0, G_OPTION_ARG_NONE, &options->requires_version,
         "Also fail if the version was not raised as the changes need", NULL},
        {"waivers", 0, 0, G_OPTION_ARG_FILENAME, &options->waivers,
         "The accepted breaks; by default NAME.waivers.xml beside NAME.xml", "FILE"},
        {"compile-commands", 'p', 0, G_OPTION_ARG_FILENAME, &options->compile_commands,
         "The sources' compile_commands.json, or its folder; by default . or build", "PATH"},
        {0},
    };
    if (!ts_parse_options(invocation, entries, 1, SIZE_MAX))
        return false;
    if (!options->against && invocation->argument_count < 2)
        ts_usage_error(invocation, "give two schemas, or one and --against REF");
    else if (!options->against && options->old_path)
        ts_usage_error(invocation, "--old-path goes with --against");
    else if (invocation->argument_count == (options->against ? 1 : 2) &&
             (options->compile_commands || *invocation->after_dashes))
        ts_usage_error(invocation, "name the sources that these flags are for, before any --");
    else
        return true;
    return false;
}

/* A level may also be spelt as its class is in a report, such as "wire-breaking". */
static int parse_level(const TsInvocation *invocation, char *text)
{
    static const char *const levels[] = {"documentation", "compatible", "source", "meaning",
                                         "wire",          "none",       NULL};
    if (!text)
        return TS_CLASS_SOURCE;
    if (g_str_has_suffix(text, "-breaking") || g_str_has_suffix(text, "-changing"))
        *strrchr(text, '-') = '\0';
    return ts_parse_choice(invocation, "level", text, levels);
}

static bool apply_waivers(TsReview *review, const char *given, const char *schema_path,
                          TsDiagnostics *diagnostics)
{
    int stem = (int)(strlen(schema_path) - (g_str_has_suffix(schema_path, ".xml") ? 4 : 0));
    review->waiver_path =
        given ? given : ts_arena_printf(review->arena, "%.*s.waivers.xml", stem, schema_path);
    if (!given && !g_file_test(review->waiver_path, G_FILE_TEST_EXISTS))
        return true;
    return ts_review_waive(review, review->waiver_path, diagnostics);
}

TsExit ts_command_diff(TsInvocation *invocation)
{
    static const char *const formats[] = {"text", "markdown", "json", "xhtml", NULL};
    TsDiagnostics *diagnostics = invocation->diagnostics;
    g_auto(Options) options = {0};
    if (!parse_options(invocation, &options))
        return TS_EXIT_FAILURE;
    int format = options.format ? ts_parse_choice(invocation, "format", options.format, formats)
                                : TS_REVIEW_TEXT;
    int level = parse_level(invocation, options.level);
    if (format < 0 || level < 0)
        return TS_EXIT_FAILURE;

    char **operands = invocation->arguments;
    char **sources = operands + (options.against ? 1 : 2);
    Version versions[] = {
        {.path = options.old_path ? options.old_path : operands[0], .revision = options.against},
        {.path = sources[-1]}};
    ts_heap_expect_growth();
    ts_parallel_for(G_N_ELEMENTS(versions), load_version, versions);
    g_autoptr(TsSchemaSet) old = versions[0].set;
    g_autoptr(TsSchemaSet) new = versions[1].set;
    for (size_t i = 0; i < G_N_ELEMENTS(versions); i++) {
        ts_diagnostics_drain(diagnostics, versions[i].messages);
        ts_diagnostics_free(versions[i].messages);
    }
    if (!old || !new)
        return TS_EXIT_FAULTS;

    g_autoptr(TsReview) review = ts_review_new(old->root, new->root);
    review->level = (TsChangeClass)level;
    review->requires_version = options.requires_version;
    review->old_revision = options.against;
    TsUserCode code = {(const char *const *)sources, (const char *const *)invocation->after_dashes,
                       options.compile_commands};
    if (!apply_waivers(review, options.waivers, versions[1].path, diagnostics) ||
        (*sources && !ts_review_find_call_sites(review, old, &code, diagnostics)))
        return TS_EXIT_FAULTS;

    g_autoptr(GString) report = g_string_new(NULL);
    ts_review_render(review, (TsReviewFormat)format, report, diagnostics);
    fwrite(report->str, 1, report->len, stdout);
    return ts_review_passes(review) ? TS_EXIT_FINE : TS_EXIT_FAULTS;
}
