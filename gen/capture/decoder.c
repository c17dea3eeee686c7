#include "capture/decoder.h"

#include "capture/walk.h"

#include <inttypes.h>

struct TsDecoder {
    TsArena *arena;
    const TsSchema *schema;
    const TsPlan *plan; /* NULL until the byte order is known */
    TsLoad id_word;
    TsWalker walker;
    GByteArray *buffer; /* what was fed, and then the slack */
    size_t passed_bytes;
    size_t size_bytes;
    bool is_finished;
    uint64_t packet_count;
    uint64_t offset_bytes; /* of the next packet */
    TsPacket packet;
    TsDamage damage;
};

TsDecoder *ts_decoder_new(const TsSchema *schema)
{
    TsArena *arena = ts_arena_new();
    TsDecoder *decoder = TS_NEW(arena, TsDecoder, 1);
    *decoder = (TsDecoder){.arena = arena, .schema = schema, .buffer = g_byte_array_new()};
    g_byte_array_set_size(decoder->buffer, TS_LOAD_SLACK_BYTES);
    decoder->packet.header_bytes = (uint32_t)schema->stream.header->least_bytes;
    TS_EACH(const TsCarried, carried, schema->carried)
        decoder->walker.carried[carried->index] = carried->initial;
    return decoder;
}

void ts_decoder_free(TsDecoder *decoder)
{
    if (!decoder)
        return;
    ts_walker_clear(&decoder->walker);
    g_byte_array_unref(decoder->buffer);
    ts_arena_free(decoder->arena);
}

void ts_decoder_feed(TsDecoder *decoder, const void *data, size_t size_bytes)
{
    static const uint8_t slack[TS_LOAD_SLACK_BYTES];
    size_t passed_bytes = 0;
    ts_decoder_passed(decoder, &passed_bytes);
    g_byte_array_set_size(decoder->buffer, (guint)decoder->size_bytes);
    if (passed_bytes > 0)
        g_byte_array_remove_range(decoder->buffer, 0, (guint)passed_bytes);
    g_byte_array_append(decoder->buffer, data, (guint)size_bytes);
    decoder->passed_bytes = 0;
    decoder->size_bytes = decoder->buffer->len;
    g_byte_array_append(decoder->buffer, slack, sizeof slack);
}

void ts_decoder_finish(TsDecoder *decoder)
{
    decoder->is_finished = true;
}

const TsDamage *ts_decoder_damage(const TsDecoder *decoder)
{
    return decoder->damage.cause ? &decoder->damage : NULL;
}

const uint8_t *ts_decoder_passed(const TsDecoder *decoder, size_t *size_bytes)
{
    *size_bytes = decoder->damage.cause ? decoder->size_bytes : decoder->passed_bytes;
    return decoder->buffer->data;
}

/* `within_bytes` counts from the start of the packet. */
G_GNUC_PRINTF(3, 4)
static const TsPacket *damage(TsDecoder *decoder, size_t within_bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const TsNode *body = decoder->packet.body;
    decoder->damage.offset_bytes = decoder->offset_bytes + within_bytes;
    decoder->damage.cause = ts_arena_printf(
        decoder->arena, "packet %" PRIu64 "%s%s%s: %s", decoder->packet_count, body ? " (" : "",
        body ? body->type->info.name : "", body ? ")" : "", cause);
    return NULL;
}

static uint64_t header_number(const TsField *field, const uint8_t *header, bool is_swapped)
{
    TsLoad load = ts_load_field(field, is_swapped);
    return ts_load(&load, header + field->offset_bytes);
}

/* Plans the stream once its first bytes show the byte order. */
static bool learn_byte_order(TsDecoder *decoder, const uint8_t *data, size_t size_bytes)
{
    const TsStream *stream = &decoder->schema->stream;
    const TsField *magic = stream->magic;
    size_t header_bytes = decoder->packet.header_bytes;
    if (size_bytes < header_bytes && !decoder->is_finished)
        return false;

    bool is_swapped = magic && size_bytes >= header_bytes;
    for (size_t i = 0; is_swapped && i < stream->id_fields.count; i++)
        is_swapped =
            header_number(stream->id_fields.items[i], data, true) == magic->owner->id_parts[i];
    if (is_swapped) {
        bool has_magic =
            size_bytes >= header_bytes + (size_t)(magic->offset_bytes + magic->size_bytes);
        if (!has_magic && !decoder->is_finished)
            return false;
        is_swapped =
            has_magic && header_number(magic, data + header_bytes, true) == magic->constant;
    }
    decoder->packet.is_swapped = is_swapped;
    decoder->plan = ts_plan_stream(decoder->arena, decoder->schema, is_swapped);
    decoder->id_word = ts_load_field(ts_id_word(stream), is_swapped);
    return true;
}

/* Reads the header's nodes. Returns the plan of the body, or NULL for an unknown packet. */
static const TsPlan *read_framing(const TsDecoder *decoder, uint64_t *length)
{
    uint64_t id = 0;
    TS_EACH_NODE(node, decoder->walker.nodes) {
        if (node->field->role == TS_ROLE_ID)
            id = id << node->field->width_bits | node->number;
        else if (node->field->role == TS_ROLE_LENGTH)
            *length = node->number;
    }
    if (decoder->schema->stream.length_counts_header)
        *length -= decoder->packet.header_bytes;

    const TsPlan *stream = decoder->plan;
    const TsPlan *plan = ts_plan_choose(stream, id);
    bool is_shared = plan && plan + 1 < stream->choices + stream->choice_count && plan[1].id == id;
    return is_shared && *length > 0 ? plan + 1 : plan;
}

/* Finds the batch among the body's members, and takes up the sizes that they announce. */
static void read_members(TsDecoder *decoder, const TsPlan *plan)
{
    TS_EACH_NODE(node, decoder->packet.body) {
        const TsField *field = node->field;
        if (field->multiplicity == TS_TO_THE_END && field->type->kind == TS_TYPE_UNION)
            decoder->packet.batch = node;
        else if (field->sets && node->number <= 8 && field->sets->allowed >> node->number & 1)
            decoder->walker.carried[field->sets->index] = (unsigned)node->number;
        else if (field->sets)
            damage(decoder, decoder->packet.header_bytes + (size_t)MAX(0, field->offset_bytes),
                   "'%s' is %" PRIu64 ", which '%s' does not allow", field->info.name, node->number,
                   plan->type->schema->info.name);
    }
}

static void read_body(TsDecoder *decoder, const TsPlan *plan, const uint8_t *body, size_t size)
{
    TsWalker *walker = &decoder->walker;
    size_t index = walker->node_count;
    bool is_sound = ts_walk(walker, plan, body, size);
    decoder->packet.body = &walker->nodes[index];
    read_members(decoder, plan);
    if (!is_sound)
        damage(decoder, decoder->packet.header_bytes + walker->fault_offset_bytes, "%s",
               walker->fault);
}

static const TsPacket *cut_short(TsDecoder *decoder, size_t size_bytes, uint64_t needed_bytes)
{
    return damage(decoder, 0, "the capture is cut short: it ends after %zu of %" PRIu64 " bytes",
                  size_bytes, needed_bytes);
}

const TsPacket *ts_decoder_next(TsDecoder *decoder)
{
    const uint8_t *data = decoder->buffer->data + decoder->passed_bytes;
    size_t size_bytes = decoder->size_bytes - decoder->passed_bytes;
    TsPacket *packet = &decoder->packet;
    TsWalker *walker = &decoder->walker;
    packet->body = packet->batch = NULL;
    if (size_bytes == 0 || decoder->damage.cause ||
        (!decoder->plan && !learn_byte_order(decoder, data, size_bytes)))
        return NULL;
    if (size_bytes < packet->header_bytes)
        return decoder->is_finished ? cut_short(decoder, size_bytes, packet->header_bytes) : NULL;

    walker->node_count = 0;
    if (!ts_walk(walker, decoder->plan, data, packet->header_bytes))
        return damage(decoder, walker->fault_offset_bytes, "in the header, %s", walker->fault);
    uint64_t body_bytes = 0;
    const TsPlan *plan = read_framing(decoder, &body_bytes);
    if ((int64_t)body_bytes < 0)
        return damage(decoder, 0, "its length is less than that of its header");
    if (body_bytes > TS_MOST_PACKET_BYTES)
        return damage(decoder, 0, "its length of %" PRIu64 " bytes is above the limit of %d MiB",
                      body_bytes, TS_MOST_PACKET_BYTES >> 20);
    size_t whole_bytes = packet->header_bytes + (size_t)body_bytes;
    if (size_bytes < whole_bytes && !decoder->is_finished)
        return NULL;

    if (plan)
        read_body(decoder, plan, data + packet->header_bytes,
                  MIN(size_bytes, whole_bytes) - packet->header_bytes);
    if (size_bytes < whole_bytes)
        cut_short(decoder, size_bytes, whole_bytes);
    if (decoder->damage.cause && !(packet->batch && packet->batch->count > 0))
        return NULL;

    packet->index = decoder->packet_count++;
    packet->offset_bytes = decoder->offset_bytes;
    packet->body_bytes = (uint32_t)body_bytes;
    packet->id_word =
        ts_load(&decoder->id_word, data + ts_id_word(&decoder->schema->stream)->offset_bytes);
    packet->header = walker->nodes;
    decoder->offset_bytes += whole_bytes;
    decoder->passed_bytes += MIN(size_bytes, whole_bytes);
    return packet;
}
