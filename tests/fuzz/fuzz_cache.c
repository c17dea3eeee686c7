/* The index's cache. Checksums would stop the fuzzer at the door, so they are passed by. */
#include "fuzz.h"
#include "index/merge.h"

void fuzz(TsArena *arena, const TsText *input, G_GNUC_UNUSED TsDiagnostics *diagnostics)
{
    GString bytes = {(char *)input->text, input->size_bytes, input->size_bytes + 1};
    TsEntryParts *entries = TS_NEW(arena, TsEntryParts, input->size_bytes / sizeof(TsRecord));
    TsIndex index = {0};
    for (const TsRecord *record = NULL; (record = ts_record_next(&bytes, record));)
        if (record->kind == TS_RECORD_ENTRY && ts_entry_is_sound(record))
            entries[index.file_count++] = ts_entry_parts(record);
    ts_merge(arena, entries, TS_NEW(arena, TsIndexFile, index.file_count), &index);
}
