/* The rules for a header and its packets: lengths, shared ids, the magic and trimmed tails. */
#include "layout/passes.h"

#include <inttypes.h>

enum {
    USUAL_PACKET_SIZE = 4096
};

static TsField *last_field(const TsType *type)
{
    return type->fields.count > 0 ? type->fields.items[type->fields.count - 1] : NULL;
}

TsList ts_tail_path(TsArena *arena, const TsType *packet)
{
    TsList path = {0};
    const TsField *field = packet->trim_bytes > 0 ? last_field(packet) : NULL;
    for (; field && field->kind == TS_FIELD_VALUE; field = last_field(field->type)) {
        if (field->presence != TS_ALWAYS || field->multiplicity == TS_TO_THE_END ||
            field->owner->schema != packet->schema)
            break;
        ts_list_add(arena, &path, field);
        if (field->type->kind == TS_TYPE_STRING)
            return path;
    }
    return (TsList){0};
}

TsField *ts_tail_field(TsArena *arena, const TsType *packet)
{
    TsList path = ts_tail_path(arena, packet);
    return path.count > 0 ? path.items[path.count - 1] : NULL;
}

static void mark_tail(TsLayout *layout, TsType *packet)
{
    TsField *tail = ts_tail_field(layout->arena, packet);
    const TsStringFormat *format = tail ? tail->type->string : NULL;
    if (!format || format->length_bytes == 0 || tail->type->schema != packet->schema ||
        packet->trim_bytes > format->pad_bytes - 1 + format->is_terminated) {
        ts_error(
            layout->diagnostics, packet->info.location,
            "'trim' drops terminator and padding, so the packet must always end in one of this "
            "schema's strings that has a length and room for %u such bytes",
            packet->trim_bytes);
        packet->is_faulty = true;
        return;
    }
    tail->is_trimmed_tail = true;
    tail->owner->needs_writer = true;
}

static void spread_need_for_writer(TsSchema *schema)
{
    TS_EACH(TsType, type, schema->types) {
        TS_EACH(const TsField, field, type->fields)
            type->needs_writer |= field->type && field->type->needs_writer;
        TS_EACH(const TsType, option, type->cases)
            type->needs_writer |= option->needs_writer;
    }
}

static bool uses_carried(const TsType *type, const TsCarried *carried, GHashTable *seen)
{
    if (!type || !type->needs_writer || !g_hash_table_add(seen, (void *)type))
        return false;
    TS_EACH(const TsField, field, type->fields)
        if (field->sized_by == carried || uses_carried(field->type, carried, seen))
            return true;
    TS_EACH(const TsType, option, type->cases)
        if (uses_carried(option, carried, seen))
            return true;
    return false;
}

bool ts_type_uses_carried(const TsType *type, const TsCarried *carried)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    return uses_carried(type, carried, seen);
}

static void check_packet(TsLayout *layout, const TsStream *stream, TsType *packet)
{
    if (packet->trim_bytes > 0)
        mark_tail(layout, packet);
    if (packet->least_bytes > stream->most_body_bytes + packet->trim_bytes) {
        ts_error(layout->diagnostics, packet->info.location,
                 "'%s' takes at least %" PRIu64 " bytes, but the header's length can say %" PRIu64
                 "; widen that field",
                 packet->info.name, packet->least_bytes, stream->most_body_bytes);
        packet->is_faulty = true;
    }
    TS_EACH(const TsField, field, packet->fields) {
        if (field->sets && ts_type_uses_carried(packet, field->sets))
            ts_error(layout->diagnostics, field->info.location,
                     "'%s' takes effect after this packet, which also uses it; split the packet",
                     field->sets->info.name);
        if (field->tells_byte_order && field->offset_bytes < 0)
            ts_error(layout->diagnostics, field->info.location,
                     "a reader must find this before it knows the byte order; move it above all "
                     "parts of varying size");
    }
}

static void check_ids(TsLayout *layout, const TsStream *stream)
{
    /* An id may be shared by one packet that is always empty and one that never is. */
    g_autoptr(GHashTable) when_empty = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) otherwise = g_hash_table_new(g_int64_hash, g_int64_equal);
    TS_EACH(TsType, packet, stream->packets) {
        if (packet->is_faulty)
            continue;
        const TsType *rival = NULL;
        if (packet->least_bytes <= packet->trim_bytes &&
            !(rival = g_hash_table_lookup(when_empty, &packet->id)))
            g_hash_table_insert(when_empty, &packet->id, packet);
        if (!rival && packet->fields.count > 0 &&
            !(rival = g_hash_table_lookup(otherwise, &packet->id)))
            g_hash_table_insert(otherwise, &packet->id, packet);
        GHashTable *others = packet->fields.count > 0 ? when_empty : otherwise;
        TsType *twin = g_hash_table_lookup(others, &packet->id);
        if (twin && twin != packet) {
            packet->twin = twin;
            twin->twin = packet;
        }
        if (rival) {
            ts_error(layout->diagnostics, packet->info.location,
                     "'%s' has the id of '%s'; choose another", packet->info.name,
                     rival->info.name);
            ts_note(layout->diagnostics, rival->info.location, "'%s' is here", rival->info.name);
        }
    }
}

static bool check_header(TsLayout *layout, TsStream *stream)
{
    TsType *header = stream->header;
    uint64_t most_length = ts_bit_mask(stream->length_field->width_bits);
    uint64_t counted_bytes = stream->length_counts_header ? header->least_bytes : 0;
    stream->most_body_bytes = most_length - MIN(counted_bytes, most_length);
    if (stream->packet_size_bytes == 0)
        stream->packet_size_bytes = (uint32_t)CLAMP(USUAL_PACKET_SIZE, header->least_bytes,
                                                    header->least_bytes + stream->most_body_bytes);

    const char *problem = NULL;
    if (!header->is_fixed)
        problem = "a header has a fixed size; move what varies into the packets";
    else if (counted_bytes > most_length)
        problem = "the length field cannot even count the header; widen it";
    else if (stream->packet_size_bytes < header->least_bytes ||
             stream->packet_size_bytes > header->least_bytes + stream->most_body_bytes)
        problem =
            "'packet-size' must hold the header, and be no more than its length field can say";
    if (problem)
        ts_error(layout->diagnostics, header->info.location, "%s", problem);
    header->is_faulty = problem != NULL;
    return !problem;
}

void ts_lay_out_stream(TsLayout *layout, TsSchema *schema)
{
    TsStream *stream = &schema->stream;
    if (!stream->header)
        return;
    bool is_framed = !stream->header->is_faulty && check_header(layout, stream);
    TS_EACH(TsType, packet, stream->packets) {
        packet->is_faulty |= !is_framed;
        if (!packet->is_faulty)
            check_packet(layout, stream, packet);
    }
    check_ids(layout, stream);
    spread_need_for_writer(schema);
}
