#include "index/records.h"

static size_t padded(size_t size_bytes)
{
    return (size_bytes + 7) / 8 * 8;
}

static void append(GString *out, const void *data, size_t size_bytes)
{
    if (size_bytes)
        g_string_append_len(out, data, (gssize)size_bytes);
}

void ts_record_add(GString *out, TsRecordKind kind, uint64_t key, const void *data,
                   size_t size_bytes)
{
    static const char padding[8];
    TsRecord head = {.key = key, .kind = kind, .size_bytes = (uint32_t)size_bytes};
    append(out, &head, sizeof head);
    append(out, data, size_bytes);
    append(out, padding, padded(size_bytes) - size_bytes);
}

void ts_record_add_text(GString *out, TsRecordKind kind, const char *text)
{
    if (text && *text)
        ts_record_add(out, kind, 0, text, strlen(text) + 1);
}

const char *ts_fault_words(TsEntryState state)
{
    static const char *const words[] = {[TS_ENTRY_CRASHED] = "crashed on",
                                        [TS_ENTRY_HUNG] = "took too long over",
                                        [TS_ENTRY_LOST] = "could not be run on"};
    return words[state];
}

TsRecord *ts_record_next(const GString *records, const TsRecord *record)
{
    size_t at = record ? (size_t)((char *)ts_record_data(record) - records->str) +
                             padded(record->size_bytes)
                       : 0;
    if (at + sizeof(TsRecord) > records->len)
        return NULL;
    TsRecord *next = (void *)(records->str + at);
    return padded(next->size_bytes) <= records->len - at - sizeof *next ? next : NULL;
}

void ts_entry_add(GString *out, uint64_t key, const TsEntryParts *parts)
{
    const TsEntry *head = &parts->head;
    g_autoptr(GString) entry = g_string_new(NULL);
    append(entry, head, sizeof *head);
    append(entry, parts->targets, head->target_count * sizeof *parts->targets);
    append(entry, parts->declarations, head->declaration_count * sizeof *parts->declarations);
    append(entry, parts->references, head->reference_count * sizeof *parts->references);
    append(entry, parts->relations, head->relation_count * sizeof *parts->relations);
    append(entry, parts->strings, head->string_bytes);
    ts_record_add(out, TS_RECORD_ENTRY, key, entry->str, entry->len);
}

TsEntryParts ts_entry_parts(const TsRecord *record)
{
    TsEntry *head = ts_record_data(record);
    TsEntryParts parts = {.head = *head, .targets = (void *)(head + 1)};
    parts.declarations = (void *)(parts.targets + head->target_count);
    parts.references = (void *)(parts.declarations + head->declaration_count);
    parts.relations = (void *)(parts.references + head->reference_count);
    parts.strings = (void *)(parts.relations + head->relation_count);
    return parts;
}

static bool holds_strings(const TsEntryParts *parts, size_t at, unsigned count)
{
    for (; at && count; count--) {
        if (at >= parts->head.string_bytes)
            return false;
        at += strnlen(parts->strings + at, parts->head.string_bytes - at) + 1;
    }
    return at <= parts->head.string_bytes;
}

bool ts_entry_is_sound(const TsRecord *record)
{
    const TsEntry *head = ts_record_data(record);
    if (record->size_bytes < sizeof *head || head->state > TS_ENTRY_LOST ||
        record->size_bytes != sizeof *head + (uint64_t)head->target_count * sizeof(TsTarget) +
                                  (uint64_t)head->declaration_count * sizeof(TsEntryDeclaration) +
                                  (uint64_t)head->reference_count * sizeof(TsIndexReference) +
                                  (uint64_t)head->relation_count * sizeof(TsIndexRelation) +
                                  head->string_bytes)
        return false;
    TsEntryParts parts = ts_entry_parts(record);
    uint32_t count = head->target_count;
    bool is_sound = true;
    for (uint32_t i = 0; i < count; i++)
        is_sound &= parts.targets[i].kind <= TS_INDEX_MACRO &&
                    holds_strings(&parts, parts.targets[i].outside_name, 1);
    // Adding one lets TS_INDEX_NONE pass.
    for (uint32_t i = 0; i < head->declaration_count; i++)
        is_sound &= parts.declarations[i].target < count &&
                    parts.declarations[i].parent + 1 <= count &&
                    holds_strings(&parts, parts.declarations[i].expansion, 3);
    for (uint32_t i = 0; i < head->reference_count; i++)
        is_sound &= parts.references[i].entity + 1 <= count;
    for (uint32_t i = 0; i < head->relation_count; i++)
        is_sound &= parts.relations[i].subject < count && parts.relations[i].object < count;
    return is_sound;
}
