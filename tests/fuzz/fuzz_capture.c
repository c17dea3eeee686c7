#include "capture/format.h"
#include "fuzz.h"
#include "report/report.h"

void fuzz(TsArena *arena, const TsText *input, TsDiagnostics *diagnostics)
{
    static const TsFormat *const formats[] = {&ts_text_format, &ts_jsonl_format, &ts_summary_format,
                                              &ts_profile_format, &ts_trace_format};
    static TsProtocol *armnn;
    static TsProtocol *rover;
    static FILE *sink;
    if (!sink) {
        sink = fopen("/dev/null", "w");
        armnn = ts_protocol_load(NULL, diagnostics);
        rover =
            ts_protocol_load(TS_SOURCE_DIR "/schema/examples/telemetry/telemetry.xml", diagnostics);
    }
    const char *path = fuzz_file(arena, "capture", input->text, input->size_bytes);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        ts_decode(path, armnn, formats[i], sink, diagnostics);
    ts_decode(path, rover, &ts_jsonl_format, sink, diagnostics);
    if (input->size_bytes % 8 == 0)
        ts_write_report(&(TsReportOptions){path, fuzz_file(arena, "page", "", 0), armnn, true},
                        diagnostics);
}
