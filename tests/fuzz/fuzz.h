/* What the fuzz targets share. Each runs in an empty folder of its own, on one thread. */
#ifndef TS_TESTS_FUZZ_H
#define TS_TESTS_FUZZ_H

#include "base/arena.h"
#include "base/diagnostics.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Each target defines this. The input is also terminated. */
void fuzz(TsArena *arena, const TsText *input, TsDiagnostics *diagnostics);

/* Writes a file in the target's folder, and returns its path. */
const char *fuzz_file(TsArena *arena, const char *name, const char *data, size_t size);

/* Aborts unless an XML parser accepts the fragment. */
void fuzz_expect_xml(const char *fragment);

#endif
