#include "base/output.h"
#include "cli/cli.h"
#include "cli/depfile.h"
#include "emit/emit.h"
#include "layout/layout.h"

#include <stdio.h>
#include <string.h>

/* A checkout may have turned each line end into CRLF. */
static bool holds_text(const char *path, const GString *expected)
{
    g_autofree char *content = NULL;
    if (!g_file_get_contents(path, &content, NULL, NULL))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = content; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            g_string_append_c(text, *at);
    return g_string_equal(text, expected);
}

static void report_if_out_of_date(const GPtrArray *files, const char *folder,
                                  TsDiagnostics *diagnostics)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < files->len; i++) {
        const TsGenerated *file = files->pdata[i];
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        if (!file->is_users && g_hash_table_add(names, file->name) && !holds_text(path, file->text))
            ts_error(diagnostics, TS_NOWHERE, "'%s' is %s", path,
                     g_file_test(path, G_FILE_TEST_EXISTS) ? "out of date" : "missing");
    }
    g_autoptr(GPtrArray) listed = ts_output_listed(folder);
    for (unsigned i = 0; i < listed->len; i++) {
        g_autofree char *path = g_build_filename(folder, listed->pdata[i], NULL);
        if (!g_hash_table_contains(names, listed->pdata[i]) &&
            g_file_test(path, G_FILE_TEST_EXISTS))
            ts_error(diagnostics, TS_NOWHERE, "'%s' is no longer generated", path);
    }
    if (ts_diagnostics_exit(diagnostics) != TS_EXIT_FINE)
        ts_note(diagnostics, TS_NOWHERE,
                "run this command without --check to bring them up to date");
}

static const char *role_of(const TsSchemaSet *set, const TsGenerated *file, bool keeps_stubs)
{
    const char *slash = strrchr(file->name, '/');
    TS_EACH(const TsSchema, schema, set->schemas)
        TS_EACH(const TsBackend, backend, schema->backends)
            if (g_strcmp0(backend->c.stub_file, slash ? slash + 1 : file->name) == 0)
                return file->is_users == keeps_stubs ? "stub" : "sample";
    return g_str_has_suffix(file->name, ".c") ? "source" : "header";
}

static void print_list(const TsSchemaSet *set, const GPtrArray *files, const char *folder,
                       const char *stubs, TsDiagnostics *diagnostics)
{
    if (!ts_path_suits_builds(folder, diagnostics) ||
        (stubs && !ts_path_suits_builds(stubs, diagnostics)))
        return;
    TS_EACH(const TsSchema, schema, set->schemas)
        if (!schema->is_built_in && ts_path_suits_builds(schema->text->path, diagnostics))
            printf("schema\t%s\n", schema->text->path);
    for (unsigned i = 0; i < files->len; i++) {
        const TsGenerated *file = files->pdata[i];
        g_autofree char *path = g_build_filename(file->is_users ? stubs : folder, file->name, NULL);
        printf("%s\t%s\n", role_of(set, file, stubs != NULL), path);
    }
}

TsExit ts_command_gen(TsInvocation *invocation)
{
    g_autofree char *folder = NULL;
    g_autofree char *stubs = NULL;
    gboolean only_compares = FALSE;
    gboolean lists = FALSE;
    g_auto(TsDepfile) depfile = ts_depfile_make();
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &folder, "The disposable output folder", "DIR"},
        {"stubs", 0, 0, G_OPTION_ARG_FILENAME, &stubs,
         "Also write each backend's stub here, once, for you to fill in", "DIR"},
        {"check", 0, 0, G_OPTION_ARG_NONE, &only_compares,
         "Generate nothing, and fail if the folder is out of date", NULL},
        {"list", 0, 0, G_OPTION_ARG_NONE, &lists, "Print the role and path of each file", NULL},
        TS_DEPFILE_OPTIONS(depfile),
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
    if (!files || ts_diagnostics_exit(diagnostics) != TS_EXIT_FINE)
        return TS_EXIT_FAULTS;
    if (only_compares)
        report_if_out_of_date(files, folder, diagnostics);
    else
        ts_emit_write(files, folder, stubs, diagnostics);
    if (ts_diagnostics_exit(diagnostics) != TS_EXIT_FINE)
        return TS_EXIT_FAULTS;

    if (lists)
        print_list(set, files, folder, stubs, diagnostics);
    for (unsigned i = 0; i < files->len; i++) {
        const TsGenerated *file = files->pdata[i];
        if (!file->is_users)
            g_ptr_array_add(depfile.outputs, g_build_filename(folder, file->name, NULL));
    }
    ts_depfile_write(&depfile, set, diagnostics);
    return TS_EXIT_FINE;
}
