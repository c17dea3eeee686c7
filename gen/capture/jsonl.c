/* One JSON object for each packet, and one for each message of a batch. */
#include "capture/format.h"
#include "capture/print.h"
#include "template/escape.h"

/* The keys that an object has of its own. A member with such a name gets an underscore in front,
 * with which no name in a schema begins. */
static const char *const no_keys[] = {NULL};
static const char *const case_keys[] = {"type", NULL};
static const char *const message_keys[] = {"packet", "offset", "type", NULL};
static const char *const packet_keys[] = {"packet", "offset", "type", "header", "length", NULL};
static const char *const batch_keys[] = {"packet", "offset", "type", "header",
                                         "length", "count",  NULL};

static void print_value(GString *out, const TsNode *node);

static void print_member(GString *out, const TsNode *member, const char *const *taken)
{
    const char *name = member->field->info.name;
    for (; *taken; taken++)
        if (**taken == *name && strcmp(*taken, name) == 0)
            ts_print(out, "_");
    ts_print(out, name);
    ts_print(out, "\":");
    print_value(out, member);
}

static void print_type(GString *out, const TsNode *record)
{
    ts_print(out, "\"type\":\"");
    ts_print(out, record->type->info.name);
    ts_print(out, "\"");
}

static void print_record(GString *out, const TsNode *record)
{
    bool is_case = record->type->kind == TS_TYPE_CASE;
    ts_print(out, "{");
    if (is_case)
        print_type(out, record);
    TS_EACH_NODE(member, record) {
        ts_print(out, is_case || member > record + 1 ? ",\"" : "\"");
        print_member(out, member, is_case ? case_keys : no_keys);
    }
    ts_print(out, "}");
}

static void print_list(GString *out, const TsNode *list)
{
    ts_print(out, "[");
    TS_EACH_NODE(element, list) {
        if (element > list + 1)
            ts_print(out, ",");
        print_value(out, element);
    }
    ts_print(out, "]");
}

static void print_value(GString *out, const TsNode *node)
{
    node = ts_node_unwrap(node);
    if (node->kind == TS_NODE_ABSENT) {
        ts_print(out, "null");
    } else if (node->kind == TS_NODE_LIST) {
        print_list(out, node);
    } else if (node->kind == TS_NODE_RECORD && !ts_record_is_version(node)) {
        print_record(out, node);
    } else if (node->kind == TS_NODE_NUMBER && !ts_number_is_worded(node)) {
        ts_print_number(out, node);
    } else {
        ts_print(out, "\"");
        if (node->kind == TS_NODE_TEXT)
            ts_escape_json(out, node->text, node->count);
        else if (node->kind == TS_NODE_RECORD)
            ts_print_version(out, node);
        else
            ts_print_number(out, node);
        ts_print(out, "\"");
    }
}

static void begin_line(GString *out, const TsPacket *packet, uint64_t offset_bytes,
                       const TsNode *record)
{
    ts_print(out, "{\"packet\":");
    ts_print_unsigned(out, packet->index);
    ts_print(out, ",\"offset\":");
    ts_print_unsigned(out, offset_bytes);
    ts_print(out, ",");
    if (record)
        print_type(out, record);
    else
        ts_print(out, "\"type\":null");
}

static void print_framing(GString *out, const TsPacket *packet)
{
    ts_print(out, ",\"header\":\"");
    ts_print_hex(out, packet->id_word,
                 2 * ts_id_word(&packet->header->type->schema->stream)->type->width_bytes);
    ts_print(out, "\",\"length\":");
    ts_print_unsigned(out, packet->body_bytes);
    TS_EACH_NODE(member, packet->header) {
        if (member->field->role == TS_ROLE_MEMBER) {
            ts_print(out, ",\"header.");
            print_member(out, member, no_keys);
        }
    }
}

/* `batch`, which may be NULL, is shown as a count. */
static void end_line(GString *out, const TsNode *record, const TsNode *batch,
                     const char *const *taken)
{
    TS_EACH_NODE(member, record) {
        ts_print(out, ",\"");
        if (member == batch) {
            ts_print(out, "count\":");
            ts_print_unsigned(out, batch->count);
        } else {
            print_member(out, member, taken);
        }
    }
    ts_print(out, "}\n");
}

static void add_packet(TsDecoding *decoding, const TsPacket *packet)
{
    GString *out = decoding->out;
    begin_line(out, packet, packet->offset_bytes, packet->body);
    print_framing(out, packet);
    if (packet->body)
        end_line(out, packet->body, packet->batch, packet->batch ? batch_keys : packet_keys);
    else
        ts_print(out, "}\n");
    if (!packet->batch)
        return;
    TS_EACH_NODE(message, packet->batch) {
        begin_line(out, packet, packet->offset_bytes + packet->header_bytes + message->offset_bytes,
                   message);
        end_line(out, message, NULL, message_keys);
        ts_decoding_spill(decoding);
    }
}

const TsFormat ts_jsonl_format = {.name = "jsonl", .add = add_packet};
