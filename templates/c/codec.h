{{>c/common.c#banner}}
/** @file
 * The encoders and decoders of the schema "{{schema_name|comment}}".
 *
 * A `decode` function fills a struct with views into the caller's bytes. An `encode` function
 * writes a whole value or nothing. It is made of `measure`, which checks the value and adds up its
 * size, and `put`, which stores it unchecked.
 */
#ifndef TSM_{{macro_prefix}}_CODEC_H
#define TSM_{{macro_prefix}}_CODEC_H

{{#all_imports}}
{{?codec_header_file}}
#include "{{codec_header_file}}"
{{/codec_header_file}}
{{/all_imports}}
#include "tracesmith.h"

{{>c/common.c#open_extern}}
{{#carried}}

{{>c/common.c#doc}}
#define {{macro}} {{index}}
{{/carried}}

/** A writer at the start of a buffer and of a stream. */
static inline tsm_writer {{make_writer}}(void *buffer, size_t capacity)
{
    tsm_writer out = {NULL, NULL, NULL, NULL, NULL, {{>c/codec/stream.c#first_state}}};
    tsm_writer_restart(&out, buffer, capacity);
    return out;
}

/** A cursor for decoding a record or a packet's body by itself. */
static inline tsm_cursor {{make_cursor}}(const void *data, size_t size)
{
    const tsm_state state = {{>c/codec/stream.c#first_state}};
    tsm_cursor in;
    tsm_cursor_start(&in, data, size, state);
    return in;
}
{{#stream}}

/** The most bytes in a packet that is built up with a `begin` function, header included. */
#define {{batch_size_macro}} {{batch_size}}
{{/stream}}
{{declarations}}{{#stream}}{{>c/codec/stream.c#declare}}{{/stream}}
{{>c/common.c#close_extern}}

#endif
