/** @file
 * The values behind `templates/c/codec/`.
 */
#ifndef TS_EMIT_CODEC_H
#define TS_EMIT_CODEC_H

#include "emit/emitter.h"

typedef struct {
    TsArena *arena; /**< For what is shared between types. */
    const TsSchema *schema;
    GHashTable *element_views; /**< By type. */
    TsObject *field_defaults;
} TsCodec;

void ts_codec_init(TsCodec *codec, TsArena *arena, const TsSchema *schema);

/** Sets what loads and stores an unsigned number of that width in this schema's byte order. */
void ts_codec_set_access(const TsCodec *codec, TsObject *view, unsigned width_bytes);

/** Sets what the templates need to size a string and store its length. */
void ts_codec_set_string(const TsCodec *codec, TsObject *view, const TsStringFormat *format,
                         const char *subject);

/** Sets a record's fields, members, lists and constants, and the variables that they need. */
void ts_codec_set_fields(TsCodec *codec, TsObject *view, const TsType *type);

#endif
