{{!Framing: headers, batches and the packet reader.}}
{{<first_state}}{{{{#carried}}{{initial}}{{^@last}}, {{/@last}}{{else}}0{{/carried}}}, false}{{/first_state}}
{{<id_of_header}}{{#id_fields}}(uint32_t)header->{{name}}{{?shift}} << {{shift}}{{/shift}}{{^@last}} | {{/@last}}{{/id_fields}}{{/id_of_header}}
{{!Makes the header for a body of `size` bytes, and sees that both fit.}}
{{<frame}}
{{?takes_header}}
{{stream.header.type}} frame = *header;
{{else}}
{{stream.header.type}} frame;
{{/takes_header}}
{{#id_parts}}
frame.{{name}} = {{value}};
{{/id_parts}}
frame.{{stream.length_name}} = ({{stream.length_type}}){{?stream.counts_header}}({{stream.header.size_macro}} + size){{else}}size{{/stream.counts_header}};
if (out->packet || !{{stream.header.measure}}(&frame, &size))
    return TSM_INVALID;
if (size > tsm_room(out))
    return TSM_FULL;
{{/frame}}
{{<carry}}
{{#sets}}
out->state.carried[{{carried}}] = (uint8_t)value->{{name}};
{{/sets}}
{{/carry}}
{{!The end of a packet's encode function, once the body's size is known.}}
{{<put_packet}}
{{>frame}}
{{put}}({{stream.header.put}}(out->at, &frame), value{{?needs_writer}}, out{{/needs_writer}});
out->at += (size_t)size;
{{>carry}}
{{/put_packet}}
{{!Calling `encode` here would link the code of every kind of element, used or not.}}
{{<begin}}
{{#leading}}

/** For {{begin}}(): checks the fields before the list, and adds their size. */
static inline {{>c/codec/record.c#measure_head}}
{{>c/codec/record.c#measure_body}}

/** For {{begin}}(): stores the fields before the list. */
static inline {{>c/codec/record.c#put_head}}
{{>c/codec/record.c#put_body}}
{{/leading}}

/**
 * Opens a batch. Encode each {{batch_element}} straight to the writer until one gives TSM_FULL,
 * then call {{stream.end_packet}}().{{?leading}} The value's `{{batch_list}}` must be empty.{{/leading}}
 */
static inline tsm_status {{begin}}(tsm_writer *out{{?takes_header}}, const {{stream.header.type}} *header{{/takes_header}}{{?leading}}, const {{type}} *value{{/leading}})
{
    uint64_t size = 0;
{{#leading}}
    if (value->{{batch_list}}.count > 0 || !{{measure}}(value, &size{{?needs_writer}}, out{{/needs_writer}}) || size > {{stream.most_body}})
        return TSM_INVALID;
{{/leading}}
    {{>frame}}
{{?leading}}
    if (size > {{stream.batch_size_macro}})
        return TSM_FULL;
{{/leading}}
    tsm_limit_batch(out, {{stream.batch_size_macro}});
    out->packet = out->at;
    out->at = {{stream.header.put}}(out->at, &frame);
{{#leading}}
    out->at = {{put}}(out->at, value{{?needs_writer}}, out{{/needs_writer}});
    {{>carry}}
{{/leading}}
    return TSM_OK;
}
{{/begin}}
{{<declare}}

/** Closes the open batch, if there is one, by writing its length. */
static inline void {{end_packet}}(tsm_writer *out)
{
    if (!out->packet)
        return;
    tsm_cursor in = {{make_cursor}}(out->packet, {{header.size_macro}});
    {{header.type}} header;
    if ({{header.decode}}(&in, &header) == TSM_OK) {
        header.{{length_name}} = ({{length_type}})(out->at - out->packet{{^counts_header}} - {{header.size_macro}}{{/counts_header}});
        {{header.put}}(out->packet, &header);
    }
    out->packet = NULL;
    out->end = out->limit;
}

/** The kinds of packet. Each is its index in #{{packet_table}}. */
typedef enum {{kind_type}} {
{{#packets}}
    {{kind}}{{^@last}},{{/@last}} /**< See {{type}}. */
{{/packets}}
} {{kind_type}};

/** How many kinds of packet there are. */
#define {{packet_count_macro}} {{packet_count}}

/** The name, id and direction of each kind of packet. */
extern const tsm_packet_info {{packet_table}}[{{packet_count_macro}}];

/** Any packet. */
typedef struct {{packet_type}} {
    /** Says which member of `as` holds the body. */
    {{kind_type}} kind;
    /** As it was read. */
    {{header.type}} header;
    /** The bodies. */
    union {
{{#packets}}
        {{type}} {{member}}; /**< If the kind is #{{kind}}. */
{{/packets}}
    } as;
} {{packet_type}};

/** A reader at the start of a stream. Its buffer should hold the largest packet. */
tsm_reader {{make_reader}}(void *buffer, size_t capacity);

/**
 * Reads the next packet, and skips those that the schema does not know.
 *
 * The packet's views stay valid until the next call. TSM_MORE asks for tsm_reader_feed(). Any other
 * failure costs one packet, or one byte if a header was wrong, and reading may go on.
 */
tsm_status {{read_packet}}(tsm_reader *reader, {{packet_type}} *packet);
{{/declare}}
{{<define}}

const tsm_packet_info {{packet_table}}[{{packet_count_macro}}] = {
{{#packets}}
    {"{{name}}", {{id_macro}}, TSM_FROM_{{from}}},
{{/packets}}
};

tsm_reader {{make_reader}}(void *buffer, size_t capacity)
{
    const tsm_state state = {{>first_state}};
    return tsm_reader_of(buffer, capacity, state);
}

/* The size of the whole packet. */
static uint64_t tsm_{{prefix}}_read_size(const {{header.type}} *header)
{
    return {{^counts_header}}{{header.size_macro}} + {{/counts_header}}(uint64_t)header->{{length_name}};
}

static bool tsm_{{prefix}}_read_kind(const {{header.type}} *header, {{kind_type}} *kind)
{
    switch ({{>id_of_header}}) {
{{#distinct_packets}}
    case {{id_macro}}:
{{?empty_twin}}
        *kind = tsm_{{prefix}}_read_size(header) == {{header.size_macro}} ? {{empty_twin}} : {{kind}};
{{else}}
        *kind = {{kind}};
{{/empty_twin}}
        return true;
{{/distinct_packets}}
    default:
        return false;
    }
}
{{#magic}}

/* Looks for the magic number in the other byte order, if the first packet could hold it. */
static tsm_status tsm_{{prefix}}_read_order(tsm_reader *reader, tsm_cursor in)
{
    const size_t magic_end = {{header.size_macro}} + {{offset}} + {{bytes}};
    {{header.type}} header;
    {{kind_type}} kind;
    in.state.is_swapped = true;
    if ({{header.decode}}(&in, &header) == TSM_OK && tsm_{{prefix}}_read_kind(&header, &kind) &&
        kind == {{packet_kind}} && tsm_{{prefix}}_read_size(&header) >= magic_end) {
        TSM_TRY(tsm_reader_peek(reader, magic_end, magic_end - {{bytes}}, &in));
        reader->state.is_swapped = {{load}}(in.at, true) == {{constant}};
    }
    reader->knows_byte_order = true;
    return TSM_OK;
}
{{/magic}}

static tsm_status tsm_{{prefix}}_read_body(tsm_cursor *in, {{packet_type}} *packet)
{
    switch (packet->kind) {
{{#packets}}
    case {{kind}}:
        return {{decode}}(in, &packet->as.{{member}});
{{/packets}}
    }
    return TSM_MALFORMED;
}

tsm_status {{read_packet}}(tsm_reader *reader, {{packet_type}} *packet)
{
    for (;;) {
        tsm_cursor in;
        TSM_TRY(tsm_reader_peek(reader, {{header.size_macro}}, 0, &in));
{{?magic}}
        if (!reader->knows_byte_order) {
            TSM_TRY(tsm_{{prefix}}_read_order(reader, in));
            continue;
        }
{{/magic}}
        if ({{header.decode}}(&in, &packet->header) != TSM_OK{{?counts_header}} ||
            tsm_{{prefix}}_read_size(&packet->header) < {{header.size_macro}}{{/counts_header}}) {
            tsm_reader_drop(reader, 1);
            return TSM_MALFORMED;
        }
        const uint64_t size = tsm_{{prefix}}_read_size(&packet->header);
        if (!tsm_{{prefix}}_read_kind(&packet->header, &packet->kind) ||
            !({{packet_table}}[packet->kind].from & reader->from)) {
            tsm_reader_drop(reader, size);
            reader->skipped++;
            continue;
        }
        TSM_TRY(tsm_reader_peek(reader, size, {{header.size_macro}}, &in));
        tsm_reader_drop(reader, size);
        TSM_TRY(tsm_{{prefix}}_read_body(&in, packet));
        reader->state = in.state;
        return TSM_OK;
    }
}
{{/define}}
