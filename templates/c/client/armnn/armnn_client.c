{{>c/common.c#banner}}
/** @file
 * The handshake, the server's commands, and the report of drops.
 */
#include "armnn_client.h"

#include "armnn_sampler.h"

#define TSM_METADATA_REPEAT_NS 1000000000u
#define TSM_DROP_REPORT_NS 100000000u
/* The fixed part, the strings with the longest process name, and the version table. */
#define TSM_MOST_METADATA_BYTES 256u
#define TSM_TIMELINE_BODY_BYTES (ARMNN_BATCH_SIZE - ARMNN_HEADER_SIZE)

tsm_client {{client}};

static struct {
    size_t most_packet_bytes;
    uint64_t metadata_due_ns;
    bool awaits_answer;
    bool is_timeline_on;
    uint64_t reported_drops;
    uint64_t drop_report_due_ns;
    void (*on_timeline)(bool is_on, void *context);
    void *context;
} tsm_session;

void {{listen}}(void (*on_timeline)(bool is_on, void *context), void *context)
{
    tsm_session.on_timeline = on_timeline;
    tsm_session.context = context;
}

static void tsm_send_encoded(const uint8_t *packets, size_t size)
{
    tsm_copy({{client}}.outbox.at, packets, size);
    {{client}}.outbox.at += size;
}

static void tsm_send_metadata(void)
{
    /* Family and id, in Arm NN's order. */
    static const armnn_packet_version packets[] = {
        {0, 0, {1, 0, 0}}, {0, 1, {1, 0, 0}}, {0, 2, {1, 0, 0}}, {0, 3, {1, 0, 0}}, {0, 4, {1, 0, 0}},
        {0, 5, {1, 0, 0}}, {0, 6, {1, 0, 0}}, {0, 7, {1, 0, 0}}, {3, 0, {1, 0, 0}}, {3, 8, {1, 0, 0}},
        {3, 9, {1, 0, 0}}, {1, 0, {1, 0, 0}}, {1, 1, {1, 0, 0}},
    };
    armnn_stream_metadata metadata;
    memset(&metadata, 0, sizeof metadata);
    metadata.version.major = 1;
    metadata.max_data_length = (uint32_t)tsm_session.most_packet_bytes;
    metadata.pid = {{client}}.process_id;
    /* These name the release whose stream this is. */
    metadata.info = tsm_string_of("ArmNN");
    metadata.sw_version = tsm_string_of("Armnn 22.0");
    metadata.process_name = tsm_string_of({{client}}.name);
    metadata.packet_versions.entries.items = packets;
    metadata.packet_versions.entries.count = sizeof packets / sizeof *packets;
    armnn_stream_metadata_encode(&{{client}}.outbox, &metadata);
}

static void tsm_acknowledged(void)
{
    tsm_session.awaits_answer = false;
    tsm_armnn_send_directory();
    tsm_shared_set(&{{client}}.is_ready, 1);
    tsm_armnn_enable_backends(true);
}

static void tsm_switch_timeline(bool is_on)
{
    if (tsm_session.is_timeline_on == is_on)
        return;
    tsm_session.is_timeline_on = is_on;
    if (is_on) {
        tsm_send_encoded(armnn_message_directory, ARMNN_MESSAGE_DIRECTORY_SIZE);
        for (const tsm_armnn_member *member = &tsm_armnn_members; member; member = member->next)
            tsm_send_encoded(member->schema->declarations, member->schema->declarations_size);
    }
    tsm_shared_set(&{{client}}.is_on, is_on);
    for (const tsm_armnn_member *member = &tsm_armnn_members; member; member = member->next)
        for (size_t i = 0; i < member->backend_count; i++)
            member->backends[i]->enable_timeline(is_on);
    if (tsm_session.on_timeline)
        tsm_session.on_timeline(is_on, tsm_session.context);
}

/* Like Arm NN, takes a body that is too short for an empty one, and ignores an odd last byte. */
static void tsm_select(tsm_cursor body)
{
    armnn_periodic_counter_selection selection;
    body.end -= tsm_left(&body) < sizeof selection.period_us ? tsm_left(&body) : tsm_left(&body) % 2;
    if (armnn_periodic_counter_selection_decode(&body, &selection) == TSM_OK)
        tsm_armnn_select(&selection);
}

static void tsm_obey(uint32_t id, tsm_cursor body)
{
    if (!tsm_shared_get(&{{client}}.is_ready)) {
        if (id == ARMNN_CONNECTION_ACK_ID)
            tsm_acknowledged();
    } else if (id == ARMNN_REQUEST_COUNTER_DIRECTORY_ID) {
        tsm_armnn_send_directory();
        tsm_send_encoded(armnn_message_directory, ARMNN_MESSAGE_DIRECTORY_SIZE);
    } else if (id == ARMNN_PERIODIC_COUNTER_SELECTION_ID) {
        tsm_select(body);
    } else if (id == ARMNN_ACTIVATE_TIMELINE_ID || id == ARMNN_DEACTIVATE_TIMELINE_ID) {
        tsm_switch_timeline(id == ARMNN_ACTIVATE_TIMELINE_ID);
    }
}

/* Returns the packet's id, and sets the size of its body. */
static uint32_t tsm_read_header(tsm_cursor in, uint32_t *length)
{
    armnn_header header = {0, 0, 0};
    armnn_header_decode(&in, &header);
    *length = header.length;
    return (uint32_t)header.family << {{id_bits}} | header.id;
}

/* Only one command has a body that matters, so firmware need not link every decoder. */
static tsm_status tsm_receive(tsm_reader *reader)
{
    tsm_cursor in;
    uint32_t length;
    TSM_TRY(tsm_reader_peek(reader, ARMNN_HEADER_SIZE, 0, &in));
    const uint32_t id = tsm_read_header(in, &length);
    const uint64_t size = ARMNN_HEADER_SIZE + (uint64_t)length;
    if (id == ARMNN_PERIODIC_COUNTER_SELECTION_ID)
        TSM_TRY(tsm_reader_peek(reader, size, ARMNN_HEADER_SIZE, &in));
    tsm_reader_drop(reader, size);
    tsm_obey(id, in);
    return TSM_OK;
}

static void tsm_frame(const uint8_t *messages, size_t size)
{
    const armnn_header header = {ARMNN_TIMELINE_MESSAGES_ID >> {{id_bits}},
                                 ARMNN_TIMELINE_MESSAGES_ID % (1u << {{id_bits}}), (uint32_t)size};
    {{client}}.outbox.at = armnn_header_put({{client}}.outbox.at, &header);
    tsm_send_encoded(messages, size);
}

static size_t tsm_weigh(const uint8_t *packets, size_t size, size_t *packet_size)
{
    uint32_t length;
    const uint32_t id = tsm_read_header(armnn_make_cursor(packets, size), &length);
    *packet_size = ARMNN_HEADER_SIZE + (size_t)length;
    if (id == ARMNN_PERIODIC_COUNTER_CAPTURE_ID)
        return (length - ARMNN_PERIODIC_COUNTER_CAPTURE_SIZE) / ARMNN_COUNTER_VALUE_SIZE;
    tsm_cursor in = armnn_make_cursor(packets + ARMNN_HEADER_SIZE, length);
    armnn_message message;
    size_t count = 0;
    while (armnn_message_decode(&in, &message) == TSM_OK)
        count++;
    return count;
}

/* Divides by ten and returns the remainder, in steps that need no 64-bit division routine. */
static char tsm_take_digit(uint64_t *number)
{
    uint32_t rest = 0;
    for (int step = 0; step < 4; step++) {
        rest = rest << 16 | (uint32_t)(*number >> 48);
        *number = *number << 16 | rest / 10;
        rest %= 10;
    }
    return (char)('0' + rest);
}

/* A packet of a new kind would make gator hang up, so the running total goes in a label. */
static void tsm_report_drops(uint64_t now_ns)
{
    const uint64_t dropped = tsm_tally_get(&{{client}}.dropped);
    if (dropped == tsm_session.reported_drops ||
        (now_ns < tsm_session.drop_report_due_ns && !{{client}}.is_closing))
        return;
    static const char before[] = "dropped ", after[] = " messages";
    char text[sizeof before + 20 + sizeof after];
    char *at = (char *)memcpy(text + sizeof text - sizeof after, after, sizeof after);
    for (uint64_t rest = dropped; rest > 0;)
        *--at = tsm_take_digit(&rest);
    armnn_message_label label;
    label.value = tsm_string_of((char *)memcpy(at - strlen(before), before, sizeof before - 1));
    label.guid = armnn_guid_of(label.value.data, label.value.size);

    uint8_t message[ARMNN_MESSAGE_LABEL_SIZE + sizeof text];
    tsm_frame(message, (size_t)(armnn_message_label_put(message, &label) - message));
    tsm_session.reported_drops = dropped;
    tsm_session.drop_report_due_ns = now_ns + TSM_DROP_REPORT_NS;
}

/* With nobody to answer, does what a server would: accepts, and asks for everything. */
static void tsm_stand_in(void)
{
    tsm_acknowledged();
    tsm_switch_timeline(true);
    tsm_armnn_select(NULL);
}

static uint64_t tsm_tick(uint64_t now_ns)
{
    const tsm_client *const client = &{{client}};
    if (!tsm_client_is_connected(client)) {
        tsm_armnn_deselect();
        return UINT64_MAX;
    }
    if (tsm_session.awaits_answer && !client->is_closing) {
        if (now_ns >= tsm_session.metadata_due_ns) {
            tsm_send_metadata();
            tsm_session.metadata_due_ns = now_ns + TSM_METADATA_REPEAT_NS;
        }
        if (client->peer.read)
            return tsm_session.metadata_due_ns;
        tsm_stand_in();
        return now_ns;
    }
    tsm_report_drops(now_ns);
    return client->is_closing ? UINT64_MAX : tsm_armnn_sample(now_ns, false);
}

static const char *tsm_prepare(tsm_memory *memory, tsm_needs *needs)
{
    if (!{{client}}.clock)
        return "on bare metal, the options must give a clock";
    tsm_armnn_sizes sizes;
    const char *const problem = tsm_armnn_lay_out(memory, &sizes);
    if (problem)
        return problem;
    size_t *const most = &tsm_session.most_packet_bytes;
    *most = sizes.directory_bytes > ARMNN_BATCH_SIZE ? sizes.directory_bytes : ARMNN_BATCH_SIZE;
    *most = sizes.selection_bytes > *most ? sizes.selection_bytes : *most;

    /* The most at one time is all that the stand-in sends, or else a tick's samples. */
    needs->outbox_bytes = TSM_MOST_METADATA_BYTES + sizes.directory_bytes +
                          ARMNN_MESSAGE_DIRECTORY_SIZE + sizes.selection_bytes;
    for (const tsm_armnn_member *member = &tsm_armnn_members; member; member = member->next)
        needs->outbox_bytes += member->schema->declarations_size;
    if (needs->outbox_bytes < TSM_MOST_METADATA_BYTES + sizes.sample_bytes)
        needs->outbox_bytes = TSM_MOST_METADATA_BYTES + sizes.sample_bytes;
    /* A server may also ask for uids that do not exist. */
    needs->inbox_bytes = 2 * sizes.selection_bytes + 64;
    return NULL;
}

static void tsm_open(void)
{
    tsm_armnn_register_backends();
    tsm_session.awaits_answer = true;
    tsm_session.is_timeline_on = false;
    tsm_session.reported_drops = tsm_session.drop_report_due_ns = 0;
    /* The metadata comes first, even if the server speaks out of turn. */
    tsm_send_metadata();
    tsm_session.metadata_due_ns = {{client}}.clock() + TSM_METADATA_REPEAT_NS;
    /* Without a thread a start cannot wait for a busy link, and nothing would be recorded meanwhile. */
    if (!{{client}}.peer.read && (TSM_BARE_METAL || {{client}}.options.is_polled))
        tsm_stand_in();
}

static void tsm_close(void)
{
    if (!tsm_shared_get(&{{client}}.is_ready))
        return;
    tsm_armnn_sample({{client}}.clock(), true);
    tsm_armnn_deselect();
    tsm_switch_timeline(false);
    tsm_armnn_enable_backends(false);
}

static const tsm_protocol tsm_protocol_of_armnn = {
    "gatord_namespace",
    256, TSM_TIMELINE_BODY_BYTES, TSM_TIMELINE_BODY_BYTES, /* the least, usual and largest block */
    ARMNN_HEADER_SIZE,
    armnn_make_reader,
    tsm_receive,
    tsm_weigh,
    tsm_open,
    tsm_prepare,
    tsm_frame,
    tsm_tick,
    tsm_close,
};

const char *{{start}}(const tsm_options *options)
{
    return tsm_client_start(&{{client}}, &tsm_protocol_of_armnn, options);
}
