#include "report/report.h"

#include "capture/describe.h"
#include "capture/destination.h"
#include "report/plot.h"
#include "report/profile_text.h"
#include "report/tables.h"

/* The page names this as its generator, near its top. */
#define GENERATOR "Tracesmith report"

enum {
    TOP_BYTES = 512
};

static bool is_report(TsCaptureSource *file, G_GNUC_UNUSED const void *context)
{
    return g_strstr_len(file->piece, (gssize)MIN(file->size_bytes, TOP_BYTES),
                        "content=\"" GENERATOR "\"");
}

static void render_page(TsRun *run, const char *input, GString *page, TsDiagnostics *diagnostics)
{
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autofree char *file_name = g_path_get_basename(input);
    TsObject *data = ts_object_new(run->arena);
    ts_set_text(data, "generator", GENERATOR);
    ts_set_text(data, "version", TS_VERSION);
    ts_set_text(data, "file", file_name);
    ts_set_flag(data, "is_profile", run->is_profile);
    ts_set_flag(data, "is_laid_out", run->is_laid_out);
    ts_set_text(data, "damage", run->damage);
    ts_set_number(data, "damage_offset", (int64_t)run->damage_offset_bytes);
    ts_describe_client(data, &run->client);
    ts_set_tables(data, run);
    ts_set_plot(data, run, templates);
    ts_render(templates, "report/page.xhtml", data, page);
}

void ts_write_report(const TsReportOptions *options, TsDiagnostics *diagnostics)
{
    if (!options->replaces_any_file &&
        !ts_destination_check(options->output, "report", is_report, NULL, diagnostics))
        return;
    g_autoptr(TsCaptureSource) source = ts_capture_open(options->input, diagnostics);
    g_autoptr(TsRun) run = ts_run_new();
    if (!source ||
        !(ts_source_is_text(source) ? ts_run_read_profile(run, source)
                                    : ts_run_read_capture(run, source, options->protocol)))
        return;
    g_autoptr(GString) page = g_string_new(NULL);
    render_page(run, source->name.path, page, diagnostics);
    TsDestination *destination = ts_diagnostics_count(diagnostics, TS_FAILURE) == 0
                                     ? ts_destination_open(options->output, diagnostics)
                                     : NULL;
    if (destination &&
        ts_destination_write(destination, (const uint8_t *)page->str, page->len, diagnostics))
        ts_destination_save(destination, TS_REPLACE_ANY, diagnostics);
    ts_destination_close(destination);
}
