/* The rules for the stream: its header, how packets are told and sent, and carried values. */
#include "layout/layout.h"
#include "review/rules.h"

#include <inttypes.h>
#include <string.h>

static const char *describe_id(TsComparison *comparison, const TsType *packet)
{
    const char *text = ts_decimal(comparison, packet->id_parts[0]);
    for (size_t i = 1; i < packet->schema->stream.id_fields.count; i++)
        text = ts_arena_printf(comparison->arena, "%s,%" PRIu64, text, packet->id_parts[i]);
    return text;
}

bool ts_sets_needed_width(const TsComparison *comparison, const TsField *field, unsigned senders)
{
    return field->sets && ts_node_of(comparison, field->sets)->senders & senders;
}

/* An old reader that skips such a packet from these senders misses the width. */
static unsigned skipping_effect(const TsComparison *comparison, const TsType *packet,
                                unsigned senders)
{
    TS_EACH(const TsField, field, packet->fields)
        if (ts_sets_needed_width(comparison, field, senders))
            return TS_BREAKS_OLD_READER;
    return TS_EXTENDS;
}

void ts_compare_framing(TsComparison *comparison, const TsNode *node)
{
    static const char *const senders[] = {
        [TS_FROM_CLIENT] = "client", [TS_FROM_SERVER] = "server", [TS_FROM_BOTH] = "both"};
    const TsType *old = node->type;
    const TsType *new = node->partner->type;
    if (strcmp(ts_key_packet_id(comparison, node), ts_key_packet_id(comparison, node->partner)) !=
        0)
        ts_found_change(comparison, node, "packet-id-changed", TS_BREAKS_WIRE,
                        describe_id(comparison, old), describe_id(comparison, new));
    ts_compare_texts(comparison, node, "direction-changed",
                     (old->from & ~new->from ? TS_BREAKS_NEW_READER : 0) |
                         skipping_effect(comparison, new, new->from & ~old->from),
                     senders[old->from], senders[new->from]);
    ts_compare_numbers(comparison, node, "trim-changed",
                       (new->trim_bytes > 0 ? TS_BREAKS_OLD_READER : 0) |
                           (old->trim_bytes > 0 ? TS_BREAKS_NEW_READER : 0),
                       old->trim_bytes, new->trim_bytes);
}

static uint64_t largest_batch(const TsType *packet)
{
    const TsStream *stream = &packet->schema->stream;
    const TsField *list = packet->fields.items[packet->fields.count - 1];
    uint64_t start = stream->header->least_bytes + packet->least_bytes;
    uint64_t size = stream->packet_size_bytes;
    if (list->offset_bytes < 0 || !list->type->is_fixed || start > size)
        return size;
    return size - (size - start) % list->type->least_bytes;
}

/* A reader whose buffer takes its own version's batches refuses a larger one. */
static unsigned batch_effect(const TsNode *header)
{
    TS_EACH(const TsNode, node, header->parent->children)
        if (node->kind == TS_NODE_PACKET && node->partner && node->partner->type->c.begin &&
            largest_batch(node->partner->type) > header->type->schema->stream.packet_size_bytes)
            return ts_reader_of(header);
    return TS_EXTENDS;
}

static void compare_header(TsComparison *comparison, TsNode *old, TsNode *new)
{
    ts_compare_fields(comparison, old, new);
    ts_compare_numbers(
        comparison, old, "packet-size-changed", batch_effect(old) | batch_effect(new),
        old->type->schema->stream.packet_size_bytes, new->type->schema->stream.packet_size_bytes);
}

static const char *describe_widths(TsComparison *comparison, unsigned allowed)
{
    const char *text = NULL;
    for (unsigned width = 1; allowed >> width; width++)
        if (allowed >> width & 1)
            text = text ? ts_arena_printf(comparison->arena, "%s or %u", text, width)
                        : ts_decimal(comparison, width);
    return text;
}

static void compare_carried(TsComparison *comparison, TsNode *node, TsNode *partner)
{
    const TsCarried *old = node->carried;
    const TsCarried *new = partner->carried;
    ts_compare_numbers(comparison, node, "carried-initial-changed", TS_BREAKS_WIRE, old->initial,
                       new->initial);
    ts_compare_texts(comparison, node, "carried-widths-changed",
                     (new->allowed & ~old->allowed ? TS_BREAKS_OLD_READER : 0) |
                         (old->allowed & ~new->allowed ? TS_BREAKS_NEW_READER : 0),
                     describe_widths(comparison, old->allowed),
                     describe_widths(comparison, new->allowed));
}

static const char *key_widths(TsComparison *comparison, const TsNode *node)
{
    return ts_key_within_parent(
        comparison, node,
        ts_decimal(comparison, node->carried->allowed * 16 + node->carried->initial));
}

static unsigned senders_of_users(const TsNode *carried)
{
    unsigned senders = 0;
    TS_EACH(const TsNode, node, carried->parent->children)
        if (node->kind == TS_NODE_PACKET && node->partner &&
            ts_type_uses_carried(node->type, carried->carried))
            senders |= node->type->from;
    return senders;
}

void ts_match_carried(TsComparison *comparison)
{
    TsList old = comparison->old.nodes[TS_NODE_CARRIED];
    TsList new = comparison->new.nodes[TS_NODE_CARRIED];
    ts_match_names(comparison, old, new);
    ts_match(comparison, old, new, key_widths);
    TS_EACH(TsNode, node, old)
        if (node->partner)
            node->senders = node->partner->senders = senders_of_users(node);
}

void ts_compare_stream(TsComparison *comparison)
{
    const TsList *old = comparison->old.nodes;
    const TsList *new = comparison->new.nodes;
    ts_compare_each(comparison, old[TS_NODE_HEADER], new[TS_NODE_HEADER], compare_header);
    ts_compare_each(comparison, old[TS_NODE_CARRIED], new[TS_NODE_CARRIED], compare_carried);
    /* An old reader skips a new packet and loses nothing that it had; a new reader does. */
    TS_EACH(const TsNode, packet, old[TS_NODE_PACKET])
        if (!packet->partner && packet->fate)
            packet->fate->effects |= TS_BREAKS_NEW_READER;
    TS_EACH(const TsNode, packet, new[TS_NODE_PACKET])
        if (!packet->partner && packet->fate)
            packet->fate->effects |= skipping_effect(comparison, packet->type, TS_FROM_BOTH);
}
