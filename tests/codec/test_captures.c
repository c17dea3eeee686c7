/* The generated codecs on streams that the real Arm NN wrote. */
#include "armnn_codec.h"
#include "armnn_tables.h"
#include "layout/layout.h"
#include "support/support.h"

#include <cJSON.h>
#include <inttypes.h>

#define CAPTURES TS_SOURCE_DIR "/tests/captures/"

enum {
    MOST_ITEMS = 4096 / 2
};

static const char *const captures[] = {
    "file_minimal.client",    "file_minimal.server",    "file_multilayer.client",
    "file_multilayer.server", "socket_exchange.client", "socket_exchange.server",
};

/* Turns each decoded packet into the lines of the expected decode, and encodes it again. */
typedef struct {
    TsArena *arena;
    const tsm_reader *reader;
    int packet_index;
    cJSON *lines;
    tsm_writer out;
} Replay;

/* Decodes a list into an array, which makes it ready for an encoder. */
#define UNPACK(list, Type, next)                                          \
    do {                                                                  \
        void *items = TS_NEW(replay->arena, Type, MOST_ITEMS);            \
        size_t count = 0;                                                 \
        tsm_status status;                                                \
        while ((status = next(&(list), (Type *)items + count)) == TSM_OK) \
            count++;                                                      \
        ck_assert_int_eq(status, TSM_END);                                \
        (list) = (__typeof__(list)){.items = items, .count = count};      \
    } while (0)

#define ENCODE(call) ck_assert_int_eq(call, TSM_OK)

static void add_number(cJSON *object, const char *key, uint64_t number)
{
    cJSON_AddNumberToObject(object, key, (double)number);
}

static void add_text(cJSON *object, const char *key, tsm_string text)
{
    g_autofree char *terminated = g_strndup(text.data, text.size);
    cJSON_AddStringToObject(object, key, terminated);
}

static void add_hex(cJSON *object, const char *key, int digits, uint64_t number)
{
    g_autofree char *text = g_strdup_printf("0x%0*" PRIx64, digits, number);
    cJSON_AddStringToObject(object, key, text);
}

static void add_version(cJSON *object, armnn_version version)
{
    g_autofree char *text =
        g_strdup_printf("%u.%u.%u", version.major, version.minor, version.patch);
    cJSON_AddStringToObject(object, "version", text);
}

static cJSON *add_item(cJSON *array)
{
    cJSON *item = cJSON_CreateObject();
    cJSON_AddItemToArray(array, item);
    return item;
}

static cJSON *add_line(Replay *replay, uint64_t offset, const char *type)
{
    cJSON *line = add_item(replay->lines);
    add_number(line, "packet", (uint64_t)replay->packet_index);
    add_number(line, "offset", offset);
    cJSON_AddStringToObject(line, "type", type);
    return line;
}

static void replay_metadata(Replay *replay, cJSON *line, armnn_stream_metadata *value)
{
    add_hex(line, "magic", 8, ARMNN_STREAM_METADATA_MAGIC);
    add_version(line, value->version);
    add_number(line, "max_data_length", value->max_data_length);
    add_number(line, "pid", value->pid);
    add_text(line, "info", value->info);
    add_text(line, "hw_version", value->hw_version);
    add_text(line, "sw_version", value->sw_version);
    add_text(line, "process_name", value->process_name);
    UNPACK(value->packet_versions.entries, armnn_packet_version, armnn_version_table_entries_next);
    cJSON *entries = cJSON_AddArrayToObject(line, "packet_versions");
    for (size_t i = 0; i < value->packet_versions.entries.count; i++) {
        const armnn_packet_version *entry = &value->packet_versions.entries.items[i];
        cJSON *item = add_item(entries);
        add_number(item, "family", entry->family);
        add_number(item, "id", entry->id);
        add_version(item, entry->version);
    }
    ENCODE(armnn_stream_metadata_encode(&replay->out, value));
}

static void add_category(Replay *replay, cJSON *object, armnn_category *category)
{
    add_text(object, "name", category->name);
    UNPACK(category->counters, armnn_counter, armnn_category_counters_next);
    cJSON *counters = cJSON_AddArrayToObject(object, "counters");
    for (size_t i = 0; i < category->counters.count; i++) {
        const armnn_counter *counter = &category->counters.items[i];
        cJSON *item = add_item(counters);
        add_number(item, "uid", counter->uid);
        add_number(item, "max_uid", counter->max_uid);
        add_number(item, "device", counter->device);
        add_number(item, "counter_set", counter->counter_set);
        add_number(item, "class", counter->class_);
        add_number(item, "interpolation", counter->interpolation);
        cJSON_AddNumberToObject(item, "multiplier", counter->multiplier);
        add_text(item, "name", counter->name);
        add_text(item, "description", counter->description);
        if (counter->has_units)
            add_text(item, "units", counter->units);
        else
            cJSON_AddNullToObject(item, "units");
    }
}

static void add_group(cJSON *array, uint16_t uid, const char *key, uint16_t count, tsm_string name)
{
    cJSON *item = add_item(array);
    add_number(item, "uid", uid);
    add_number(item, key, count);
    add_text(item, "name", name);
}

static void replay_counters(Replay *replay, cJSON *line, armnn_counter_directory *value)
{
    UNPACK(value->devices, armnn_device, armnn_counter_directory_devices_next);
    UNPACK(value->counter_sets, armnn_counter_set, armnn_counter_directory_counter_sets_next);
    UNPACK(value->categories, armnn_category, armnn_counter_directory_categories_next);
    cJSON *array = cJSON_AddArrayToObject(line, "devices");
    for (size_t i = 0; i < value->devices.count; i++) {
        const armnn_device *device = &value->devices.items[i];
        add_group(array, device->uid, "cores", device->cores, device->name);
    }
    array = cJSON_AddArrayToObject(line, "counter_sets");
    for (size_t i = 0; i < value->counter_sets.count; i++) {
        const armnn_counter_set *set = &value->counter_sets.items[i];
        add_group(array, set->uid, "count", set->count, set->name);
    }
    array = cJSON_AddArrayToObject(line, "categories");
    for (size_t i = 0; i < value->categories.count; i++)
        add_category(replay, add_item(array), (armnn_category *)&value->categories.items[i]);
    ENCODE(armnn_counter_directory_encode(&replay->out, value));
}

static void add_uids(cJSON *line, const uint16_t *uids, size_t count)
{
    cJSON *array = cJSON_AddArrayToObject(line, "uids");
    for (size_t i = 0; i < count; i++)
        cJSON_AddItemToArray(array, cJSON_CreateNumber(uids[i]));
}

static void replay_selection(Replay *replay, cJSON *line, armnn_periodic_counter_selection *value)
{
    if (value->has_period_us)
        add_number(line, "period_us", value->period_us);
    else
        cJSON_AddNullToObject(line, "period_us");
    UNPACK(value->uids, uint16_t, armnn_periodic_counter_selection_uids_next);
    add_uids(line, value->uids.items, value->uids.count);
    ENCODE(armnn_periodic_counter_selection_encode(&replay->out, value));
}

static void replay_job(Replay *replay, cJSON *line, armnn_per_job_counter_selection *value)
{
    add_hex(line, "object_id", 16, value->object_id);
    UNPACK(value->uids, uint16_t, armnn_per_job_counter_selection_uids_next);
    add_uids(line, value->uids.items, value->uids.count);
    ENCODE(armnn_per_job_counter_selection_encode(&replay->out, value));
}

static void replay_capture(Replay *replay, cJSON *line, armnn_periodic_counter_capture *value)
{
    add_number(line, "timestamp", value->timestamp);
    UNPACK(value->values, armnn_counter_value, armnn_periodic_counter_capture_values_next);
    cJSON *array = cJSON_AddArrayToObject(line, "values");
    for (size_t i = 0; i < value->values.count; i++) {
        cJSON *item = add_item(array);
        add_number(item, "uid", value->values.items[i].uid);
        add_number(item, "value", value->values.items[i].value);
    }
    ENCODE(armnn_periodic_counter_capture_encode(&replay->out, value));
}

static void replay_declarations(Replay *replay, cJSON *line, armnn_timeline_directory *value)
{
    add_number(line, "stream_version", value->stream_version);
    add_number(line, "pointer_bytes", value->pointer_bytes);
    add_number(line, "thread_id_bytes", value->thread_id_bytes);
    UNPACK(value->declarations, armnn_declaration, armnn_timeline_directory_declarations_next);
    cJSON *array = cJSON_AddArrayToObject(line, "declarations");
    for (size_t i = 0; i < value->declarations.count; i++) {
        const armnn_declaration *declaration = &value->declarations.items[i];
        cJSON *item = add_item(array);
        add_number(item, "id", declaration->id);
        add_text(item, "name", declaration->name);
        add_text(item, "ui_name", declaration->ui_name);
        add_text(item, "arg_types", declaration->arg_types);
        add_text(item, "arg_names", declaration->arg_names);
    }
    ENCODE(armnn_timeline_directory_encode(&replay->out, value));
}

static void add_message(Replay *replay, const armnn_message *message)
{
    static const char *const names[] = {"label", "entity", "event_class", "relationship", "event"};
    cJSON *line = add_line(replay, tsm_written(&replay->out), names[message->tag]);
    if (message->tag == ARMNN_MESSAGE_LABEL) {
        add_hex(line, "guid", 16, message->as.label.guid);
        add_text(line, "value", message->as.label.value);
    } else if (message->tag == ARMNN_MESSAGE_ENTITY) {
        add_hex(line, "guid", 16, message->as.entity.guid);
    } else if (message->tag == ARMNN_MESSAGE_EVENT_CLASS) {
        add_hex(line, "guid", 16, message->as.event_class.guid);
        add_hex(line, "name_guid", 16, message->as.event_class.name_guid);
    } else if (message->tag == ARMNN_MESSAGE_RELATIONSHIP) {
        add_number(line, "kind", message->as.relationship.kind);
        add_hex(line, "guid", 16, message->as.relationship.guid);
        add_hex(line, "head", 16, message->as.relationship.head);
        add_hex(line, "tail", 16, message->as.relationship.tail);
        add_hex(line, "attribute", 16, message->as.relationship.attribute);
    } else {
        add_number(line, "timestamp", message->as.event.timestamp);
        add_number(line, "thread_id", message->as.event.thread_id);
        add_hex(line, "guid", 16, message->as.event.guid);
    }
}

static void replay_messages(Replay *replay, cJSON *line, armnn_timeline_messages *value)
{
    UNPACK(value->messages, armnn_message, armnn_timeline_messages_messages_next);
    add_number(line, "count", value->messages.count);
    ENCODE(armnn_timeline_messages_begin(&replay->out));
    for (size_t i = 0; i < value->messages.count; i++) {
        add_message(replay, &value->messages.items[i]);
        ENCODE(armnn_message_encode(&replay->out, &value->messages.items[i]));
    }
    armnn_end_packet(&replay->out);
}

static void replay_packet(Replay *replay, armnn_packet *packet)
{
    static tsm_status (*const without_body[ARMNN_PACKETS_COUNT])(tsm_writer *) = {
        [ARMNN_PACKET_CONNECTION_ACK] = armnn_connection_ack_encode,
        [ARMNN_PACKET_REQUEST_COUNTER_DIRECTORY] = armnn_request_counter_directory_encode,
        [ARMNN_PACKET_ACTIVATE_TIMELINE] = armnn_activate_timeline_encode,
        [ARMNN_PACKET_DEACTIVATE_TIMELINE] = armnn_deactivate_timeline_encode,
        [ARMNN_PACKET_EMPTY] = armnn_empty_encode,
    };
    cJSON *line = add_line(replay, replay->reader->offset, armnn_packets[packet->kind].name);
    add_hex(line, "header", 8,
            (uint32_t)packet->header.family << 26 | (uint32_t)packet->header.id << 16);
    add_number(line, "length", packet->header.length);
    switch (packet->kind) {
    case ARMNN_PACKET_STREAM_METADATA:
        replay_metadata(replay, line, &packet->as.stream_metadata);
        break;
    case ARMNN_PACKET_COUNTER_DIRECTORY:
        replay_counters(replay, line, &packet->as.counter_directory);
        break;
    case ARMNN_PACKET_PERIODIC_COUNTER_SELECTION:
        replay_selection(replay, line, &packet->as.periodic_counter_selection);
        break;
    case ARMNN_PACKET_PER_JOB_COUNTER_SELECTION:
        replay_job(replay, line, &packet->as.per_job_counter_selection);
        break;
    case ARMNN_PACKET_PERIODIC_COUNTER_CAPTURE:
        replay_capture(replay, line, &packet->as.periodic_counter_capture);
        break;
    case ARMNN_PACKET_TIMELINE_DIRECTORY:
        replay_declarations(replay, line, &packet->as.timeline_directory);
        break;
    case ARMNN_PACKET_TIMELINE_MESSAGES:
        replay_messages(replay, line, &packet->as.timeline_messages);
        break;
    default:
        ENCODE(without_body[packet->kind](&replay->out));
    }
    replay->packet_index++;
}

static char *read_capture(const char *name, const char *extension, gsize *size)
{
    g_autofree char *path = g_strconcat(CAPTURES, name, extension, NULL);
    char *data;
    ck_assert(g_file_get_contents(path, &data, size, NULL));
    return data;
}

static void expect_lines(const cJSON *line, const char *name)
{
    g_autofree char *text = read_capture(name, ".jsonl", NULL);
    char *rest = NULL;
    for (char *wanted = strtok_r(text, "\n", &rest); wanted; wanted = strtok_r(NULL, "\n", &rest)) {
        cJSON *expected = cJSON_Parse(wanted);
        ck_assert_msg(cJSON_Compare(line, expected, true), "not as in %.900s", wanted);
        cJSON_Delete(expected);
        line = line->next;
    }
    ck_assert_ptr_null(line);
}

START_TEST(decodes_as_expected_and_encodes_back)
{
    gsize size;
    g_autofree char *data = read_capture(captures[_i / 2], ".bin", &size);
    size_t piece_size = _i % 2 ? 1 : size;
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autofree uint8_t *again = g_malloc(size);
    uint8_t buffer[ARMNN_BATCH_SIZE];
    tsm_reader reader = armnn_make_reader(buffer, sizeof buffer);
    Replay replay = {arena, &reader, 0, cJSON_CreateArray(), armnn_make_writer(again, size)};
    for (size_t at = 0; at < size; at += piece_size) {
        tsm_reader_feed(&reader, data + at, piece_size);
        armnn_packet packet;
        tsm_status status;
        while ((status = armnn_read_packet(&reader, &packet)) == TSM_OK)
            replay_packet(&replay, &packet);
        ck_assert_int_eq(status, TSM_MORE);
    }
    ck_assert_int_eq(tsm_reader_finish(&reader), TSM_OK);
    expect_lines(replay.lines->child, captures[_i / 2]);
    ck_assert_uint_eq(tsm_written(&replay.out), size);
    ck_assert(memcmp(again, data, size) == 0);
    cJSON_Delete(replay.lines);
}

START_TEST(every_truncation_stops_cleanly_or_says_so)
{
    gsize size;
    g_autofree char *data = read_capture(captures[_i], ".bin", &size);
    size_t boundary = 0;
    size_t next_boundary = 0;
    for (size_t cut = 0; cut <= size; cut++) {
        if (cut == next_boundary) {
            boundary = cut;
            next_boundary = cut < size ? cut + 8 + tsm_load_le32((uint8_t *)data + cut + 4) : 0;
        }
        g_autofree char *head = g_memdup2(data, cut);
        uint8_t buffer[ARMNN_BATCH_SIZE];
        tsm_reader reader = armnn_make_reader(buffer, sizeof buffer);
        tsm_reader_feed(&reader, head, cut);
        armnn_packet packet;
        tsm_status status;
        do
            status = armnn_read_packet(&reader, &packet);
        while (status == TSM_OK);
        if (status != TSM_MORE || reader.offset != boundary ||
            tsm_reader_finish(&reader) != (cut == boundary ? TSM_OK : TSM_TRUNCATED))
            ck_abort_msg("wrong outcome when cut at %zu", cut);
    }
}

START_TEST(constants_are_what_the_library_sent)
{
    gsize size;
    g_autofree char *data = read_capture("file_minimal.client", ".bin", &size);
    ck_assert_uint_eq(ARMNN_ENCODED_DECLARATIONS_SIZE, 8 + 452);
    ck_assert(memmem(data, size, armnn_encoded_declarations, sizeof armnn_encoded_declarations));
    ck_assert(memmem(data, size, armnn_encoded_counters, sizeof armnn_encoded_counters));
}

START_TEST(guid_vectors_match)
{
    g_autofree char *text = read_capture("guids", ".tsv", NULL);
    g_auto(GStrv) rows = g_strsplit(text, "\n", -1);
    size_t count = 0;
    for (char **row = rows + 1; *row && **row; row++, count++) {
        g_auto(GStrv) cells = g_strsplit(*row, "\t", 3);
        uint64_t guid = g_ascii_strtoull(cells[0], NULL, 16);
        ck_assert_uint_eq(armnn_guid_of(cells[2], strlen(cells[2])), guid);
        ck_assert_uint_eq(ts_static_guid(TS_HASH_LIBSTDCXX_64, cells[2], strlen(cells[2])), guid);
        ck_assert_uint_eq(tsm_guid_of_32(cells[2], strlen(cells[2])),
                          ts_static_guid(TS_HASH_LIBSTDCXX_32, cells[2], strlen(cells[2])));
        if (count < armnn_term_table.count)
            ck_assert_str_eq(tsm_find_term(&armnn_term_table, guid)->text, cells[2]);
    }
    ck_assert_uint_eq(count, 200);
}

void ts_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, decodes_as_expected_and_encodes_back, 0, 2 * G_N_ELEMENTS(captures));
    tcase_add_loop_test(tests, every_truncation_stops_cleanly_or_says_so, 0,
                        G_N_ELEMENTS(captures));
    tcase_add_test(tests, constants_are_what_the_library_sent);
    tcase_add_test(tests, guid_vectors_match);
}
