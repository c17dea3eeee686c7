/* The index's cache. Checksums would stop the fuzzer at the door, so they are passed by. */
#include "fuzz.h"
#include "index/records.h"

#include <stdlib.h>
#include <string.h>

static void read_entry(const TsRecord *record)
{
    TsEntryParts entry = ts_entry_parts(record);
    const char *end = (const char *)ts_record_data(record) + record->size_bytes;
    for (uint32_t i = 0; i < entry.head.target_count; i++) {
        const char *name = entry.strings + entry.targets[i].outside_name;
        if (entry.targets[i].outside_name && name + strlen(name) >= end)
            abort();
    }
    for (uint32_t i = 0; i < entry.head.declaration_count; i++)
        if (entry.declarations[i].target >= entry.head.target_count)
            abort();
}

void fuzz(G_GNUC_UNUSED TsArena *arena, const TsText *input,
          G_GNUC_UNUSED TsDiagnostics *diagnostics)
{
    GString bytes = {(char *)input->text, input->size_bytes, input->size_bytes + 1};
    for (const TsRecord *record = NULL; (record = ts_record_next(&bytes, record));)
        if (record->kind == TS_RECORD_ENTRY && ts_entry_is_sound(record))
            read_entry(record);
}
