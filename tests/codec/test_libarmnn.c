/* The generated encoders beside the writers of the real library, on seeded random values. */
#include "armnn_tables.h"
#include "libarmnn.h"
#include "support/support.h"

enum {
    ROUNDS = 5000,
    MOST_ITEMS = 40
};

static uint64_t random_word(GRand *random)
{
    uint64_t high = g_rand_int(random);
    return high << 32 | g_rand_int(random);
}

/* One text in ten holds a byte that is not ASCII. */
static tsm_string random_text(GRand *random, char *text)
{
    size_t size = (size_t)g_rand_int_range(random, 0, 2 * MOST_ITEMS);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)g_rand_int_range(random, 0, 128);
    if (size > 0 && g_rand_int_range(random, 0, 10) == 0)
        text[g_rand_int_range(random, 0, (int)size)] = (char)0xC3;
    return (tsm_string){text, size};
}

static void expect_same(const tsm_writer *out, const uint8_t *real, size_t real_size)
{
    ck_assert_uint_eq(tsm_written(out), real_size);
    ck_assert_mem_eq(out->start, real, real_size);
}

static armnn_message random_message(GRand *random, uint32_t tag, char *text)
{
    uint64_t words[4];
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = random_word(random);
    armnn_message message = {.tag = tag};
    if (tag == ARMNN_MESSAGE_LABEL)
        message.as.label = (armnn_message_label){words[0], random_text(random, text)};
    else if (tag == ARMNN_MESSAGE_ENTITY)
        message.as.entity.guid = words[0];
    else if (tag == ARMNN_MESSAGE_EVENT_CLASS)
        message.as.event_class = (armnn_message_event_class){words[0], words[1]};
    else if (tag == ARMNN_MESSAGE_RELATIONSHIP)
        message.as.relationship = (armnn_message_relationship){g_rand_int(random) % 4, words[0],
                                                               words[1], words[2], words[3]};
    else
        message.as.event = (armnn_message_event){words[0], (uint32_t)words[1], words[2]};
    return message;
}

START_TEST(messages_match)
{
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)_i);
    for (int round = 0; round < ROUNDS; round++) {
        char text[2 * MOST_ITEMS];
        uint8_t ours[REAL_CAPACITY];
        uint8_t real[REAL_CAPACITY];
        armnn_message message = random_message(random, (uint32_t)_i, text);
        tsm_writer out = armnn_make_writer(ours, sizeof ours);
        size_t real_size = real_message(&message, real);
        ck_assert_int_eq(armnn_message_encode(&out, &message), real_size ? TSM_OK : TSM_INVALID);
        expect_same(&out, real, real_size);
    }
}

START_TEST(counter_packets_match)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < ROUNDS; round++) {
        uint16_t uids[MOST_ITEMS];
        armnn_counter_value values[MOST_ITEMS];
        size_t count = (size_t)g_rand_int_range(random, 0, MOST_ITEMS);
        for (size_t i = 0; i < count; i++) {
            uids[i] = (uint16_t)g_rand_int(random);
            values[i] = (armnn_counter_value){uids[i], g_rand_int(random)};
        }
        uint8_t ours[REAL_CAPACITY];
        uint8_t real[REAL_CAPACITY];

        armnn_periodic_counter_selection selection = {
            true, g_rand_int(random), {.items = uids, .count = count}};
        tsm_writer out = armnn_make_writer(ours, sizeof ours);
        ck_assert_int_eq(armnn_periodic_counter_selection_encode(&out, &selection), TSM_OK);
        expect_same(&out, real, real_selection(&selection, real));

        armnn_periodic_counter_capture capture = {random_word(random),
                                                  {.items = values, .count = count}};
        out = armnn_make_writer(ours, sizeof ours);
        ck_assert_int_eq(armnn_periodic_counter_capture_encode(&out, &capture), TSM_OK);
        expect_same(&out, real, real_capture(&capture, real));
    }
}

START_TEST(constant_directory_and_hash_match)
{
    uint8_t real[REAL_CAPACITY];
    ck_assert_uint_eq(real_message_directory(real), ARMNN_MESSAGE_DIRECTORY_SIZE);
    ck_assert_mem_eq(real, armnn_message_directory, ARMNN_MESSAGE_DIRECTORY_SIZE);

    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < ROUNDS; round++) {
        char bytes[2 * MOST_ITEMS];
        tsm_string text = random_text(random, bytes);
        ck_assert_uint_eq(armnn_guid_of(text.data, text.size), real_static_guid(text));
    }
}

START_TEST(packet_table_lists_what_the_library_announces)
{
    uint8_t real[REAL_CAPACITY];
    tsm_reader reader = armnn_make_reader(NULL, 0);
    tsm_reader_feed(&reader, real, real_metadata(real));
    armnn_packet packet;
    ck_assert_int_eq(armnn_read_packet(&reader, &packet), TSM_OK);
    armnn_version_table_entries *entries = &packet.as.stream_metadata.packet_versions.entries;
    ck_assert_uint_eq(entries->count, ARMNN_PACKET_EMPTY);
    armnn_packet_version entry;
    for (size_t i = 0; armnn_version_table_entries_next(entries, &entry) == TSM_OK; i++)
        ck_assert_uint_eq(armnn_packets[i].id, (uint32_t)entry.family << 10 | entry.id);
}

void ts_add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, messages_match, ARMNN_MESSAGE_LABEL, ARMNN_MESSAGE_EVENT + 1);
    tcase_add_test(tests, counter_packets_match);
    tcase_add_test(tests, constant_directory_and_hash_match);
    tcase_add_test(tests, packet_table_lists_what_the_library_announces);
}
