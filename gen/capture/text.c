/* One line for each packet and message, with names in place of GUIDs, enums and counter uids. */
#include "capture/armnn.h"
#include "capture/client.h"
#include "capture/format.h"
#include "capture/glossary.h"
#include "capture/print.h"
#include "template/escape.h"

enum {
    OFFSET_COLUMNS = 8
};

typedef struct {
    GString *out;
    TsDecoding *decoding;
    TsGlossary *glossary;
    TsClient client;
    bool names_counters; /* in this packet */
} Printer;

static void print_value(Printer *printer, const TsNode *node);

static void print_quoted(GString *out, const char *text, size_t size_bytes)
{
    ts_print(out, "\"");
    const char *plain = text;
    for (const char *at = text; at < text + size_bytes; at++) {
        if (*at == '"' || *at == '\\') {
            ts_escape_line(out, plain, (size_t)(at - plain));
            ts_print(out, "\\");
            plain = at;
        }
    }
    ts_escape_line(out, plain, (size_t)(text + size_bytes - plain));
    ts_print(out, "\"");
}

static void print_guid(Printer *printer, const TsNode *node)
{
    /* 0 also means "none", so whatever is named there must not stand for it. */
    bool is_none = node->number == 0 && strcmp(node->field->info.name, "attribute") == 0;
    const TsGloss *gloss = is_none ? NULL : ts_glossary_find(printer->glossary, node->number);
    if (gloss)
        (gloss->is_word ? ts_escape_none : print_quoted)(printer->out, gloss->text,
                                                         gloss->size_bytes);
    if (gloss && !gloss->is_entity)
        return;
    if (node->number >> 32) {
        ts_print(printer->out, gloss ? "#" : "");
        ts_print_hex(printer->out, node->number, 16);
    } else {
        ts_print(printer->out, "#");
        ts_print_unsigned(printer->out, node->number);
    }
}

static bool print_counter(Printer *printer, const TsNode *node)
{
    const TsLiveCounter *counter = g_str_has_prefix(node->field->info.name, "uid")
                                       ? ts_client_counter(&printer->client, node->number)
                                       : NULL;
    if (!counter)
        return false;
    size_t length = strlen(counter->name);
    bool is_word = ts_is_word(counter->name, length);
    (is_word ? ts_escape_none : print_quoted)(printer->out, counter->name, length);
    if (counter->cores > 1) {
        ts_print(printer->out, ":");
        ts_print_unsigned(printer->out, node->number - counter->uid);
    }
    return true;
}

static void print_number(Printer *printer, const TsNode *node)
{
    TS_EACH(const TsEnumValue, value, node->field->type->values) {
        if (value->value == node->number) {
            ts_print(printer->out, value->info.name);
            return;
        }
    }
    if (node->field->type->kind == TS_TYPE_GUID)
        print_guid(printer, node);
    else if (!printer->names_counters || !print_counter(printer, node))
        ts_print_number(printer->out, node);
}

static void print_member(Printer *printer, const TsNode *member)
{
    ts_print(printer->out, member->field->info.name);
    ts_print(printer->out, "=");
    print_value(printer, member);
}

static void print_group(Printer *printer, const TsNode *group)
{
    bool is_list = group->kind == TS_NODE_LIST;
    if (!is_list && group->type->kind == TS_TYPE_CASE)
        ts_print(printer->out, group->type->info.name);
    ts_print(printer->out, is_list ? "[" : "{");
    TS_EACH_NODE(node, group) {
        if (node > group + 1)
            ts_print(printer->out, " ");
        (is_list ? print_value : print_member)(printer, node);
        /* With names in place of numbers, one line can be far longer than its packet. */
        ts_decoding_spill(printer->decoding);
    }
    ts_print(printer->out, is_list ? "]" : "}");
}

static void print_value(Printer *printer, const TsNode *node)
{
    if (node->kind == TS_NODE_NUMBER)
        print_number(printer, node);
    else if (node->kind == TS_NODE_TEXT)
        print_quoted(printer->out, node->text, node->count);
    else if (node->kind == TS_NODE_ABSENT)
        ts_print(printer->out, "none");
    else if (node->kind == TS_NODE_RECORD && ts_record_is_version(node))
        ts_print_version(printer->out, node);
    else
        print_group(printer, ts_node_unwrap(node));
}

static void print_offset(GString *out, uint64_t offset_bytes)
{
    size_t blanks = OFFSET_COLUMNS - 1;
    for (uint64_t rest = offset_bytes; rest >= 10 && blanks > 0; rest /= 10)
        blanks--;
    ts_escape_none(out, "        ", blanks);
    ts_print_unsigned(out, offset_bytes);
}

static void print_packet(Printer *printer, const TsPacket *packet)
{
    GString *out = printer->out;
    print_offset(out, packet->offset_bytes);
    ts_print(out, " ");
    ts_print(out, packet->body ? packet->body->type->info.name : "(unknown)");
    TS_EACH_NODE(member, packet->header) {
        if (member->field->role == TS_ROLE_MEMBER || !packet->body) {
            ts_print(out, " ");
            print_member(printer, member);
        }
    }
    if (packet->body) {
        TS_EACH_NODE(member, packet->body) {
            if (member != packet->batch) {
                ts_print(out, " ");
                print_member(printer, member);
            }
        }
    }
    ts_print(out, "\n");
}

static void print_message(Printer *printer, const TsPacket *packet, const TsNode *message)
{
    GString *out = printer->out;
    print_offset(out, packet->offset_bytes + packet->header_bytes + message->offset_bytes);
    ts_print(out, "   ");
    ts_print(out, message->type->info.name);
    /* A declaration shows the GUID that it explains. */
    bool shows_guid = message->type->declares != TS_DECLARES_NOTHING;
    TS_EACH_NODE(member, message) {
        ts_print(out, " ");
        if (shows_guid && member->kind == TS_NODE_NUMBER &&
            member->field->type->kind == TS_TYPE_GUID) {
            ts_print(out, member->field->info.name);
            ts_print(out, "=");
            ts_print_number(out, member);
            shows_guid = false;
        } else {
            print_member(printer, member);
        }
    }
    ts_print(out, "\n");
}

static void begin(TsDecoding *decoding)
{
    Printer *printer = decoding->state = g_new0(Printer, 1);
    printer->decoding = decoding;
    printer->out = decoding->out;
    printer->glossary = ts_glossary_new(decoding->protocol);
    ts_client_init(&printer->client);
}

static void add_packet(TsDecoding *decoding, const TsPacket *packet)
{
    Printer *printer = decoding->state;
    bool is_directory = ts_armnn_is(packet, TS_ARMNN_COUNTER_DIRECTORY);
    if (decoding->protocol->is_armnn && is_directory)
        ts_client_read(&printer->client, packet);
    printer->names_counters = printer->client.by_uid && !is_directory && !packet->batch;
    print_packet(printer, packet);
    if (!packet->batch)
        return;
    bool is_armnn = decoding->protocol->is_armnn && ts_armnn_messages(packet);
    TS_EACH_NODE(message, packet->batch) {
        print_message(printer, packet, message);
        ts_glossary_read(printer->glossary, message, is_armnn);
        ts_decoding_spill(decoding);
    }
}

static void end(TsDecoding *decoding)
{
    g_autofree Printer *printer = decoding->state;
    ts_glossary_free(printer->glossary);
    ts_client_clear(&printer->client);
}

const TsFormat ts_text_format = {.name = "text", .begin = begin, .add = add_packet, .end = end};
