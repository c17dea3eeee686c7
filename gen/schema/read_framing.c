/* Reads the packet header, and each packet's id. */
#include "schema/reader.h"

#include <inttypes.h>
#include <string.h>

enum {
    WIDEST_ID_BITS = 32,
    WIDEST_LENGTH_BITS = 32
};

static void add_default_field(TsReader *reader, TsType *header, const char *name, TsRole role)
{
    TsField *field = TS_NEW(reader->arena, TsField, 1);
    *field = (TsField){.info = {.name = name, .location = header->info.location},
                       .role = role,
                       .owner = header,
                       .type = ts_unsigned_type(reader, 16),
                       .width_bits = 16};
    ts_list_add(reader->arena, &header->fields, field);
}

static void use_default_header(TsReader *reader, TsType *header)
{
    TS_EACH(const TsReader, other, reader->imported)
        if (other->schema->stream.header)
            ts_error(reader->diagnostics, header->info.location,
                     "this schema's packets form a stream of their own, apart from that of '%s'; "
                     "give it a <header>",
                     other->schema->info.name);
    add_default_field(reader, header, "id", TS_ROLE_ID);
    add_default_field(reader, header, "length", TS_ROLE_LENGTH);
}

static void find_roles(TsReader *reader, TsStream *stream)
{
    TsType *header = stream->header;
    TsList fields = ts_type_flat_fields(reader->arena, header);
    unsigned id_bits = 0;
    size_t length_count = 0;
    TS_EACH(TsField, field, fields) {
        header->is_faulty |= field->is_faulty;
        stream->has_free_fields |= ts_field_is_free(field);
        if (field->role == TS_ROLE_ID) {
            ts_list_add(reader->arena, &stream->id_fields, field);
            id_bits += field->width_bits;
        } else if (field->role == TS_ROLE_LENGTH) {
            stream->length_field = field;
            length_count++;
        }
    }

    const char *problem = NULL;
    if (id_bits == 0 || length_count != 1)
        problem = "a header needs a field with role=\"id\", and one with role=\"body-length\" or "
                  "role=\"packet-length\"";
    else if (id_bits > WIDEST_ID_BITS || stream->id_fields.count > TS_MOST_ID_PARTS)
        problem = "a packet's id takes at most 4 fields and 32 bits; narrow them";
    else if (stream->length_field->width_bits > WIDEST_LENGTH_BITS)
        problem = "a packet's length takes at most 32 bits; narrow it";
    if (problem && !header->is_faulty)
        ts_error(reader->diagnostics, header->info.location, "%s", problem);
    header->is_faulty |= problem != NULL;
}

void ts_read_framing(TsReader *reader, const TsElement *element)
{
    TsStream *stream = &reader->schema->stream;
    TsType *header = stream->header = TS_NEW(reader->arena, TsType, 1);
    header->kind = TS_TYPE_HEADER;
    header->schema = reader->schema;
    header->info.location = reader->schema->info.location;
    if (element) {
        header->info = ts_read_info(reader, element);
        ts_read_fields(reader, header, element);
        stream->packet_size_bytes =
            (uint32_t)ts_read_number(reader, element, "packet-size", 1, INT32_MAX, 0);
    } else {
        use_default_header(reader, header);
    }
    header->info.name = "header";
    ts_list_add(reader->arena, &reader->schema->types, header);
    find_roles(reader, stream);
}

static bool read_id_parts(TsReader *reader, TsType *packet, const TsElement *element, char **words)
{
    TsList id_fields = reader->schema->stream.id_fields;
    if (g_strv_length(words) != id_fields.count) {
        ts_fault(reader, element, "id",
                 "the header has %zu id field%s; give one number each, separated by commas",
                 id_fields.count, id_fields.count == 1 ? "" : "s");
        return false;
    }
    for (size_t i = 0; i < id_fields.count; i++) {
        const TsField *field = id_fields.items[i];
        if (!ts_parse_integer(g_strstrip(words[i]), field->width_bits, false,
                              &packet->id_parts[i])) {
            ts_fault(reader, element, "id", "'%s' takes a number from 0 to %" PRIu64 ", not '%s'",
                     field->info.name, ts_bit_mask(field->width_bits), words[i]);
            return false;
        }
        packet->id = packet->id << field->width_bits | packet->id_parts[i];
    }
    return true;
}

void ts_read_packet_id(TsReader *reader, TsType *packet, const TsElement *element)
{
    const char *id = ts_element_value(element, "id");
    g_auto(GStrv) words = id ? g_strsplit(id, ",", -1) : NULL;
    packet->is_faulty |= !words || reader->schema->stream.header->is_faulty ||
                         !read_id_parts(reader, packet, element, words);
}
