{{!Records, cases, headers, packets and unions.}}
{{<measure_head}}bool {{measure}}(const {{type}} *value, uint64_t *size{{?needs_writer}}, const tsm_writer *out{{/needs_writer}}){{/measure_head}}
{{<put_head}}uint8_t *{{put}}(uint8_t *at, const {{type}} *value{{?needs_writer}}, const tsm_writer *out{{/needs_writer}}){{/put_head}}
{{<encode_head}}tsm_status {{encode}}(tsm_writer *out{{?takes_header}}, const {{stream.header.type}} *header{{/takes_header}}{{?takes_value}}, const {{type}} *value{{/takes_value}}){{/encode_head}}
{{<decode_head}}tsm_status {{decode}}(tsm_cursor *in, {{type}} *value){{/decode_head}}
{{<measure_doc}}
/** Checks the value, and adds its size. */
{{/measure_doc}}
{{<put_doc}}
/** Stores a value that has been measured, and returns its end. */
{{/put_doc}}
{{<encode_doc}}
/** Writes the {{noun}}{{?is_packet}} with its header{{/is_packet}}, or nothing. */
{{/encode_doc}}
{{<decode_doc}}
/** Reads the {{noun}}{{?is_packet}}'s body{{/is_packet}}. */
{{/decode_doc}}
{{<member}}
{{?has}}
/** Whether `{{name}}` is present. */
bool {{has}};
{{/has}}
{{>c/common.c#doc}}
{{?list}}{{list}}{{else}}{{type}}{{/list}} {{name}}{{?count}}[{{count}}]{{/count}};
{{/member}}
{{<structs}}
{{#lists}}

/** The `{{name}}` of {{owner}}. */
typedef struct {{list}} {
{{?next}}
    /** What an encoder writes. NULL after decoding: use {{next}}() then. */
{{else}}
    /** The bytes. After decoding, a view into the caller's. */
{{/next}}
    const {{type}} *items;
    /** How many{{?is_open_ended}}. 0 after decoding, since elements are found one by one{{/is_open_ended}}. */
    size_t count;
{{?next}}
    /** Set by decoders. */
    tsm_list_state wire;
{{/next}}
} {{list}};
{{/lists}}

{{>c/common.c#doc}}
typedef struct {{type}} {
{{#tag}}
    /** Says which member of `as` holds the value. */
    {{wire}} tag;
    /** The cases. */
    union {
{{#cases}}
        {{type}} {{member}}; /**< If the tag is #{{id_macro}}. */
{{/cases}}
    } as;
{{else}}
{{#members}}
    {{>member}}
{{else}}
    /** C has no empty structs. */
    char unused;
{{/members}}
{{/tag}}
} {{type}};
{{?id_macro}}

/** The {{?is_packet}}id{{else}}tag{{/is_packet}} of {{type}}. */
#define {{id_macro}} {{id}}
{{/id_macro}}
{{?size_macro}}

/** The {{^is_fixed}}least {{/is_fixed}}size of {{type}} on the wire{{?is_packet}}, without the header{{/is_packet}}. */
#define {{size_macro}} {{size}}
{{/size_macro}}
{{#constants}}

{{>c/common.c#doc}}
#define {{constant}} {{value}}
{{/constants}}
{{/structs}}
{{<measure_body}}
{
{{?tag}}
    switch (value->tag) {
{{#cases}}
    case {{id_macro}}:
        return {{measure}}(&value->as.{{member}}, size{{?needs_writer}}, out{{/needs_writer}});
{{/cases}}
    default:
        return false;
    }
{{else}}
{{?measure_needs_start}}
    const uint64_t start = *size;
{{/measure_needs_start}}
{{^measure_reads_value}}
    (void)value;
{{/measure_reads_value}}
{{^has_bytes}}
    (void)size;
{{/has_bytes}}
{{?measure_ignores_writer}}
    (void)out;
{{/measure_ignores_writer}}
    {{>c/codec/measure.c#fields}}
{{#trim}}
{{#tail_lists}}
    if ({{list}}.count == 0)
        return false;
{{/tail_lists}}
{{?trims_padding}}
    /* The last {{trim_bytes}} bytes are not sent, so they must all be terminator and padding. */
    const tsm_string *const item = &{{tail}};
    if ({{>c/codec/string.c#wire_size}} < {{length_bytes}} + item->size + {{trim_bytes}})
        return false;
{{/trims_padding}}
    *size -= {{trim_bytes}};
{{/trim}}
    return true;
{{/tag}}
}
{{/measure_body}}
{{<put_body}}
{
{{?tag}}
    switch (value->tag) {
{{#cases}}
    case {{id_macro}}:
        return {{put}}(at, &value->as.{{member}}{{?needs_writer}}, out{{/needs_writer}});
{{/cases}}
    default:
        return at;
    }
{{else}}
{{?put_needs_start}}
    uint8_t *const start = at;
{{/put_needs_start}}
{{^members}}
    (void)value;
{{/members}}
    {{>c/codec/put.c#fields}}
    return at;
{{/tag}}
}
{{/put_body}}
{{<encode_body}}
{
{{^takes_value}}
    const {{type}} nothing = {0};
    const {{type}} *const value = &nothing;
{{/takes_value}}
    uint64_t size = 0;
    if (!{{measure}}(value, &size{{?needs_writer}}, out{{/needs_writer}}){{?is_packet}} || size > {{stream.most_body}}{{/is_packet}})
        return TSM_INVALID;
{{?is_packet}}
    {{>c/codec/stream.c#put_packet}}
{{else}}
    if (size > tsm_room(out))
        return TSM_FULL;
    out->at = {{put}}(out->at, value{{?needs_writer}}, out{{/needs_writer}});
{{/is_packet}}
    return TSM_OK;
}
{{/encode_body}}
{{<decode_body}}
{
{{#tag}}
    if (tsm_left(in) < {{bytes}})
        return TSM_TRUNCATED;
    value->tag = {{>c/codec/number.c#peek}};
    switch (value->tag) {
{{#cases}}
    case {{id_macro}}:
        return {{decode}}(in, &value->as.{{member}});
{{/cases}}
    default:
        return TSM_UNKNOWN_TAG;
    }
{{else}}
{{?decode_needs_order}}
    const bool swapped = in->state.is_swapped;
{{/decode_needs_order}}
{{?measure_needs_start}}
    const uint8_t *const start = in->at;
{{/measure_needs_start}}
{{?decode_needs_at}}
    const uint8_t *at;
{{/decode_needs_at}}
{{?decode_needs_bits}}
    uint64_t bits;
{{/decode_needs_bits}}
{{^has_bytes}}
    (void)in;
{{/has_bytes}}
{{^members}}
    value->unused = 0;
{{/members}}
{{#trim}}
    in->slack = {{trim_bytes}};
{{/trim}}
    {{>c/codec/decode.c#fields}}
{{#sets}}
    in->state.carried[{{carried}}] = (uint8_t)value->{{name}};
{{/sets}}
    return TSM_OK;
{{/tag}}
}
{{/decode_body}}
{{<declare}}
{{>structs}}
{{?is_inline}}

{{>measure_doc}}
static inline {{>measure_head}}
{{>measure_body}}

{{>put_doc}}
static inline {{>put_head}}
{{>put_body}}
{{?encode}}

{{>encode_doc}}
TSM_INLINE {{>encode_head}}
{{>encode_body}}
{{/encode}}

{{>decode_doc}}
TSM_INLINE {{>decode_head}}
{{>decode_body}}
{{else}}

{{>measure_doc}}
{{>measure_head}};

{{>put_doc}}
{{>put_head}};

{{>encode_doc}}
{{>encode_head}};

{{>decode_doc}}
{{>decode_head}};
{{/is_inline}}
{{#lists}}
{{?next}}
{{>c/codec/decode.c#next}}
{{/next}}
{{/lists}}
{{?begin}}
{{>c/codec/stream.c#begin}}
{{/begin}}
{{/declare}}
{{<define}}

{{>measure_head}}{{!keeps the line break}}
{{>measure_body}}

{{>put_head}}{{!keeps the line break}}
{{>put_body}}

{{>encode_head}}{{!keeps the line break}}
{{>encode_body}}

{{>decode_head}}{{!keeps the line break}}
{{>decode_body}}
{{/define}}
