/** @file
 * Encodes a value by walking its layout: for constants, examples and a server's packets.
 */
#ifndef TS_LAYOUT_ENCODE_H
#define TS_LAYOUT_ENCODE_H

#include "schema/model.h"

enum {
    TS_ENCODE_MOST_BYTES = 16 << 20,
    TS_ENCODE_MOST_PARTS = 2 * 1000 * 1000, /**< Numbers, strings and records. */
};

/** The bytes of one number, bit word, string, table entry or reserved gap. */
typedef struct {
    const TsField *field;
    const char *path;  /**< Such as "devices[0].name"; of a bit word, the path of its record. */
    const char *value; /**< As a reader would like it; a bit word lists "name = value". */
    size_t offset_bytes;
    size_t size_bytes;
} TsSpan;

typedef struct {
    const uint8_t *data;
    size_t size_bytes;
    TsList spans; /**< TsSpan, in wire order, with no gaps. */
} TsEncoded;

typedef struct {
    bool is_swapped;    /**< Writes the other byte order, in schemas that have a magic. */
    bool allows_extras; /**< Values that no field takes are not faults. */
} TsEncodeOptions;

/** Encodes a packet with its header, a record, a case or a union. Carried sizes have their initial
 * values, and free header fields are zero unless given. Reports faults at the datum's locations. */
bool ts_encode(TsArena *arena, const TsType *type, const TsDatum *value, TsEncodeOptions options,
               TsEncoded *encoded, TsDiagnostics *diagnostics);

/** Adds and returns a child, which inherits the parent's location. `text` may be NULL. */
TsDatum *ts_datum_add(TsArena *arena, TsDatum *parent, const char *name, const char *text);
TsDatum *ts_datum_add_number(TsArena *arena, TsDatum *parent, const char *name, uint64_t number);

/** The type's own example, or else a plausible value that shows each of its fields. */
const TsDatum *ts_example(TsArena *arena, const TsType *type);

#endif
