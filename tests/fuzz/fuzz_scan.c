/* The index's own reading of C and C++, which comes before the compiler's. */
#include "fuzz.h"
#include "index/scan.h"

void fuzz(TsArena *arena, const TsText *input, G_GNUC_UNUSED TsDiagnostics *diagnostics)
{
    ts_scan(arena, input->text, input->size_bytes, input->size_bytes % 4 == 0);
}
