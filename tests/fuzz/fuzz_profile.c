#include "fuzz.h"
#include "report/report.h"

void fuzz(TsArena *arena, const TsText *input, TsDiagnostics *diagnostics)
{
    static TsProtocol *armnn;
    if (!armnn)
        armnn = ts_protocol_load(NULL, diagnostics);
    TsReportOptions options = {fuzz_file(arena, "profile.json", input->text, input->size_bytes),
                               fuzz_file(arena, "page", "", 0), armnn, true};
    ts_write_report(&options, diagnostics);
}
