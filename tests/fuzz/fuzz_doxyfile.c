#include "config/config.h"
#include "fuzz.h"

#include <string.h>

void fuzz(TsArena *arena, const TsText *input, TsDiagnostics *diagnostics)
{
    /* An include must not lead to the machine's own files. */
    if (!memmem(input->text, input->size_bytes, "@INCLUDE", strlen("@INCLUDE")) ||
        strcspn(input->text, "/$-") == input->size_bytes)
        ts_config_read(arena, fuzz_file(arena, "Doxyfile", input->text, input->size_bytes),
                       diagnostics);
}
