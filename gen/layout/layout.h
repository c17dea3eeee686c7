/** @file
 * Decides offsets, sizes, GUIDs, counter ids, C names and constant bytes.
 */
#ifndef TS_LAYOUT_LAYOUT_H
#define TS_LAYOUT_LAYOUT_H

#include "schema/load.h"

enum {
    TS_LAYOUT_DEEPEST_TYPE = 32,
    TS_LAYOUT_MOST_BYTES = 1 << 30, /**< In the smallest value of one type. */
};

/** Loads as ts_schemas_load() does, and lays out. Returns NULL after reporting every fault. */
TsSchemaSet *ts_layout_load(const char *const *paths, const TsSchemaSource *source,
                            TsDiagnostics *diagnostics);

/** The same for one file on disk. */
TsSchemaSet *ts_layout_load_file(const char *path, TsDiagnostics *diagnostics);

/** The static GUID of a text. */
uint64_t ts_static_guid(TsGuidHash hash, const char *text, size_t size_bytes);

/** The size of the smallest C integer that holds that many bytes. */
static inline unsigned ts_holder_bytes(unsigned width_bytes)
{
    return width_bytes <= 2 ? width_bytes : width_bytes <= 4 ? 4 : 8;
}

/** The name of that integer, such as "uint32_t". */
const char *ts_integer_type(unsigned width_bytes, bool is_signed);

/** The bytes that a string of that many characters takes on the wire. */
uint64_t ts_string_size(const TsStringFormat *format, uint64_t character_count);

/** The most characters that a string can hold. */
uint64_t ts_string_capacity(const TsStringFormat *format);

/** Whether the carried value sizes a field of the type, at any depth. */
bool ts_type_uses_carried(const TsType *type, const TsCarried *carried);

/** The fields from a trimmed packet down to its last string, as TsField. Empty if it has none. */
TsList ts_tail_path(TsArena *arena, const TsType *packet);

#endif
