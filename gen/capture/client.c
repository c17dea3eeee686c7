#include "capture/client.h"

#include "capture/armnn.h"

#include <math.h>
#include <string.h>

#define DROP_LABEL_PREFIX "dropped "
#define DROP_LABEL_SUFFIX " messages"

void ts_client_init(TsClient *client)
{
    *client = (TsClient){.arena = ts_arena_new(), .stand_ins = g_hash_table_new(NULL, NULL)};
}

void ts_client_clear(TsClient *client)
{
    g_hash_table_unref(client->stand_ins);
    ts_arena_free(client->arena);
}

const TsLiveCounter *ts_client_sampled(TsClient *client, uint16_t uid)
{
    const TsLiveCounter *known = ts_client_counter(client, uid);
    if (known || (known = g_hash_table_lookup(client->stand_ins, GUINT_TO_POINTER(uid))))
        return known;
    TsLiveCounter *counter = TS_NEW(client->arena, TsLiveCounter, 1);
    *counter = (TsLiveCounter){.category = "Unlisted",
                               .name = ts_arena_printf(client->arena, "uid %u", uid),
                               .uid = uid,
                               .cores = 1,
                               .multiplier = 1};
    g_hash_table_insert(client->stand_ins, GUINT_TO_POINTER(uid), counter);
    return counter;
}

static const char *text_of(TsClient *client, const TsNode *record, const char *name)
{
    const TsNode *node = ts_node_member(record, name);
    if (node->kind != TS_NODE_TEXT)
        return "";
    return ts_arena_copy(client->arena, node->text, ts_name_bytes(node));
}

static void read_metadata(TsClient *client, const TsPacket *packet)
{
    client->has_metadata = true;
    client->is_big_endian = packet->body->type->schema->is_big_endian != packet->is_swapped;
    client->pid = ts_member_number(packet->body, "pid");
    client->process_name = text_of(client, packet->body, "process_name");
    client->software = text_of(client, packet->body, "sw_version");
}

/* The devices or counter sets of a directory, as their records by uid. */
static GHashTable *index_groups(const TsNode *directory, const char *name)
{
    GHashTable *groups = g_hash_table_new(NULL, NULL);
    const TsNode *list = ts_node_member(directory, name);
    TS_EACH_NODE(group, list)
        g_hash_table_insert(groups, GUINT_TO_POINTER(ts_member_number(group, "uid")),
                            (void *)group);
    return groups;
}

static void read_counter(TsClient *client, const TsNode *record, TsLiveCounter *counter)
{
    const TsNode *multiplier = ts_node_member(record, "multiplier");
    bool is_real =
        multiplier->kind == TS_NODE_NUMBER && multiplier->field->type->kind == TS_TYPE_FLOAT;
    counter->name = text_of(client, record, "name");
    counter->description = text_of(client, record, "description");
    counter->units = text_of(client, record, "units");
    counter->is_absolute = ts_member_number(record, "class") != 0;
    counter->is_step = ts_member_number(record, "interpolation") != 0;
    counter->multiplier = is_real ? ts_node_real(multiplier) : 1;
    /* Scaled samples must stay numbers that JSON can hold. */
    if (!isfinite(counter->multiplier * (double)UINT64_MAX))
        counter->multiplier = 1;

    unsigned last_uid = (uint16_t)ts_member_number(record, "max_uid");
    do
        client->by_uid[counter->uid + counter->cores++] = counter;
    while (counter->uid + counter->cores <= last_uid &&
           !client->by_uid[counter->uid + counter->cores]);
    ts_list_add(client->arena, &client->counters, counter);
}

/* A uid keeps its first meaning, so that repeated directories take no memory. */
static void read_directory(TsClient *client, const TsNode *directory)
{
    if (!client->by_uid)
        client->by_uid = TS_NEW(client->arena, const TsLiveCounter *, UINT16_MAX + 1);
    g_autoptr(GHashTable) devices = index_groups(directory, "devices");
    g_autoptr(GHashTable) sets = index_groups(directory, "counter_sets");
    const TsNode *categories = ts_node_member(directory, "categories");
    TS_EACH_NODE(category, categories) {
        const TsNode *records = ts_node_member(category, "counters");
        const char *category_name = NULL;
        TS_EACH_NODE(record, records) {
            uint16_t uid = (uint16_t)ts_member_number(record, "uid");
            if (client->by_uid[uid])
                continue;
            const TsNode *device =
                g_hash_table_lookup(devices, GUINT_TO_POINTER(ts_member_number(record, "device")));
            const TsNode *set = g_hash_table_lookup(
                sets, GUINT_TO_POINTER(ts_member_number(record, "counter_set")));
            category_name = category_name ? category_name : text_of(client, category, "name");
            TsLiveCounter *counter = TS_NEW(client->arena, TsLiveCounter, 1);
            *counter =
                (TsLiveCounter){.category = category_name,
                                .uid = uid,
                                .device = device ? text_of(client, device, "name") : NULL,
                                .set = set ? text_of(client, set, "name") : NULL,
                                .set_limit = set ? (unsigned)ts_member_number(set, "count") : 0};
            read_counter(client, record, counter);
        }
    }
}

/* Generated clients tell their running total of drops in a label. */
static void read_drops(TsClient *client, const TsNode *label)
{
    size_t at = strlen(DROP_LABEL_PREFIX);
    if (label->count <= at || memcmp(label->text, DROP_LABEL_PREFIX, at) != 0)
        return;
    uint64_t count = 0;
    for (; at < label->count && g_ascii_isdigit(label->text[at]); at++)
        count = count * 10 + (uint64_t)g_ascii_digit_value(label->text[at]);
    if (label->count - at == strlen(DROP_LABEL_SUFFIX) &&
        memcmp(label->text + at, DROP_LABEL_SUFFIX, label->count - at) == 0)
        client->dropped_count = MAX(client->dropped_count, count);
}

void ts_client_read(TsClient *client, const TsPacket *packet)
{
    const TsNode *samples = ts_armnn_samples(packet);
    const TsNode *messages = ts_armnn_messages(packet);
    if (samples) {
        client->sample_count += samples->count;
    } else if (messages) {
        TS_EACH_NODE(message, messages) {
            client->event_count += message->type->id == TS_MESSAGE_EVENT;
            if (message->type->id == TS_MESSAGE_LABEL)
                read_drops(client, ts_armnn_label(message).text);
        }
    } else if (ts_armnn_is(packet, TS_ARMNN_METADATA) && !client->has_metadata) {
        read_metadata(client, packet);
    } else if (ts_armnn_is(packet, TS_ARMNN_COUNTER_DIRECTORY)) {
        read_directory(client, packet->body);
    } else if (ts_armnn_is(packet, TS_ARMNN_SELECTION) &&
               ts_member_number(packet->body, "period_us")) {
        client->period_us = ts_member_number(packet->body, "period_us");
    }
}
