/* What the manual promises of the generated API, on the two example schemas. */
#include "armnn_codec.h"
#include "npu_driver_backend.h"
#include "rover_codec.h"
#include "support/support.h"

static tsm_status read_one(const void *data, size_t size, armnn_packet *packet)
{
    tsm_reader reader = armnn_make_reader(NULL, 0);
    tsm_reader_feed(&reader, data, size);
    return armnn_read_packet(&reader, packet);
}

START_TEST(names_are_found_by_guid)
{
    ck_assert_uint_eq(NPU_LABEL_DMA, npu_guid_of("dma_transfer", 12));
    ck_assert_uint_eq(NPU_EVENT_CLASS_STALL, npu_guid_of("npu/event-class/stall", 21));
    ck_assert_str_eq(npu_guid_name(NPU_LABEL_DMA), "dma_transfer");
    ck_assert_str_eq(npu_guid_name(NPU_EVENT_CLASS_STALL), "stall");
    ck_assert_str_eq(npu_guid_name(ARMNN_LABEL_BACKEND_ID), "backendId");
    ck_assert_ptr_null(armnn_guid_name(NPU_LABEL_DMA));
}

static void *take_guids(void *generator)
{
    for (int i = 0; i < 100000; i++)
        tsm_guid_take(generator, 1);
    return NULL;
}

START_TEST(dynamic_guids_count_up_and_stay_dynamic)
{
    for (uint64_t i = 0; i < 100; i++)
        ck_assert_uint_eq(tsm_next_guid(), i);

    tsm_guid_generator generator = {0};
    GThread *threads[3];
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        threads[i] = g_thread_new(NULL, take_guids, &generator);
    for (size_t i = 0; i < G_N_ELEMENTS(threads); i++)
        g_thread_join(threads[i]);
    ck_assert_uint_eq(tsm_guid_take(&generator, 1), 300000);

    generator.next = TSM_MIN_STATIC_GUID - 1;
    ck_assert_uint_eq(tsm_guid_take(&generator, 1), TSM_MIN_STATIC_GUID - 1);
    ck_assert_uint_eq(tsm_guid_take(&generator, 1), 0);
}

START_TEST(directory_lists_backend_counters_after_the_built_in_ones)
{
    armnn_packet packet;
    ck_assert_int_eq(read_one(npu_encoded_counters, sizeof npu_encoded_counters, &packet), TSM_OK);
    armnn_category category;
    armnn_counter counter;
    for (int i = 0; i < 2; i++)
        ck_assert_int_eq(armnn_counter_directory_categories_next(
                             &packet.as.counter_directory.categories, &category),
                         TSM_OK);
    ck_assert_int_eq(armnn_category_counters_next(&category.counters, &counter), TSM_OK);
    ck_assert(counter.uid == 5 && counter.max_uid == 8 && counter.has_units);
    ck_assert_int_eq(armnn_category_counters_next(&category.counters, &counter), TSM_OK);
    ck_assert(counter.uid == 9 && counter.class_ == ARMNN_COUNTER_CLASS_ABSOLUTE);
    ck_assert_uint_eq(npu_driver_backend.counters->items[1].id, NPU_DRIVER_COUNTER_QUEUED);
    ck_assert_uint_eq(NPU_DRIVER_COUNTER_QUEUED, 4);
}

START_TEST(batch_stops_at_the_packet_size)
{
    static uint8_t buffer[3 * ARMNN_BATCH_SIZE];
    tsm_writer out = armnn_make_writer(buffer, sizeof buffer);
    for (int batch = 0; batch < 2; batch++) {
        ck_assert_int_eq(armnn_timeline_messages_begin(&out), TSM_OK);
        size_t count = 0;
        while (armnn_message_entity_encode(&out, &(armnn_message_entity){count}) == TSM_OK)
            count++;
        ck_assert_int_eq(armnn_timeline_messages_begin(&out), TSM_INVALID);
        ck_assert_int_eq(armnn_connection_ack_encode(&out), TSM_INVALID);
        armnn_end_packet(&out);
        ck_assert_uint_eq(count, 4088 / 12);
    }
    ck_assert_uint_eq(tsm_written(&out), 2 * (8 + 4080));
    ck_assert_uint_eq(tsm_load_le32(buffer + 8 + 4080 + 4), 4080);
}

START_TEST(odd_widths_are_packed_big_endian)
{
    uint8_t buffer[64];
    tsm_writer out = rover_make_writer(buffer, sizeof buffer);
    rover_header header = {.sequence = 3};
    ck_assert_int_eq(
        rover_motion_log_begin(&out, &header, &(rover_motion_log){.start = 0x01020304}), TSM_OK);
    ck_assert_int_eq(rover_motion_encode(&out, &(rover_motion){1, -1, 0, 1023}), TSM_OK);
    rover_end_packet(&out);
    ck_assert_uint_eq(tsm_written(&out), 13);
    ck_assert_mem_eq(buffer, "\xA5\x10\x0C\x0D\x01\x02\x03\x04\x03\xFF\xC0\x03\xFF", 13);
}

START_TEST(value_that_does_not_fit_writes_nothing)
{
    uint8_t buffer[2048] = {0};
    tsm_writer out = rover_make_writer(buffer, sizeof buffer);
    const rover_header header = {0};
    const rover_motion readings[204] = {{0}};
    const tsm_status refusals[] = {
        rover_motion_encode(&out, &(rover_motion){.x = 1024}),
        rover_motion_encode(&out, &(rover_motion){.y = -1025}),
        rover_motion_encode(&out, &(rover_motion){.delay = 128}),
        rover_status_encode(&out, &header, &(rover_status){.name = TSM_STRING("lower")}),
        rover_status_encode(&out, &header, &(rover_status){.name = TSM_STRING("TOOLONG")}),
        rover_stop_encode(&out, &(rover_header){.sequence = 512}),
        rover_step_encode(&out, &(rover_step){.tag = 9}),
        rover_motion_log_encode(&out, &header,
                                &(rover_motion_log){.readings = {.items = readings, .count = 204}}),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++)
        ck_assert_msg(refusals[i] == TSM_INVALID, "case %zu", i);
    ck_assert(tsm_written(&out) == 0 && buffer[0] == 0);

    out = armnn_make_writer(buffer, sizeof buffer);
    ck_assert_int_eq(armnn_message_event_encode(&out, &(armnn_message_event){0, 1ULL << 32, 0}),
                     TSM_INVALID);
    armnn_periodic_counter_selection no_period = {.uids = {.items = &(uint16_t){1}, .count = 1}};
    ck_assert_int_eq(armnn_periodic_counter_selection_encode(&out, &no_period), TSM_INVALID);
    armnn_declaration loses_text = {.arg_names = TSM_STRING("abc")};
    armnn_timeline_directory directory = {4, 8, 4, {.items = &loses_text, .count = 1}};
    ck_assert_int_eq(armnn_timeline_directory_encode(&out, &directory), TSM_INVALID);
}

START_TEST(whole_timeline_directory_is_read_too)
{
    uint8_t whole[ARMNN_MESSAGE_DIRECTORY_SIZE + 4] = {0};
    memcpy(whole, armnn_message_directory, ARMNN_MESSAGE_DIRECTORY_SIZE);
    armnn_packet packet;
    for (uint32_t length = 442; length <= 447; length++) {
        tsm_store_le32(whole + 4, length);
        ck_assert_int_eq(read_one(whole, 8 + length, &packet),
                         length == 443 || length == 447 ? TSM_OK : TSM_TRUNCATED);
    }
}

START_TEST(reader_goes_on_after_what_it_cannot_use)
{
    /* Noise, an unknown packet, a route too large for the buffer, a status, and a stop. */
    static const char stream[] = "\x00"
                                 "\xA5\xF8\x00\x06??"
                                 "\xA5\x80\x00\x0E\x01\x03\x07message"
                                 "\xA5\x08\x00\x04"
                                 "\xA5\x88\x00\x04";
    uint8_t buffer[8];
    tsm_reader reader = rover_make_reader(buffer, sizeof buffer);
    reader.from = TSM_FROM_SERVER;
    g_autoptr(GString) log = g_string_new(NULL);
    for (size_t at = 0; at < sizeof stream - 1; at++) {
        tsm_reader_feed(&reader, stream + at, 1);
        rover_packet packet;
        for (tsm_status status; (status = rover_read_packet(&reader, &packet)) != TSM_MORE;)
            g_string_append_printf(log, "%d: %s; ", (int)reader.offset,
                                   status ? tsm_status_text(status)
                                          : rover_packets[packet.kind].name);
    }
    ck_assert_str_eq(log->str, "0: a constant, terminator, length or offset is wrong; "
                               "7: a packet is larger than the reader's buffer; 25: stop; ");
    ck_assert_uint_eq(reader.skipped, 2);
}

START_TEST(overlapping_offsets_cannot_multiply_the_work)
{
    /* Every category is the same one, and every counter of it is the same one. */
    enum {
        COUNT = 20000,
        CATEGORY = 24 + 4 * COUNT,
        COUNTER = CATEGORY + 12 + 4 * COUNT
    };
    g_autofree uint8_t *body = g_malloc0(COUNTER + 40);
    tsm_store_le32(body + 16, (uint32_t)COUNT << 16);
    tsm_store_le32(body + 20, 24);
    tsm_store_le32(body + CATEGORY, (uint32_t)COUNT << 16);
    tsm_store_le32(body + CATEGORY + 4, 12);
    tsm_store_le32(body + CATEGORY + 8, COUNTER + 32 - CATEGORY);
    tsm_store_le32(body + COUNTER + 20, 32);
    tsm_store_le32(body + COUNTER + 24, 32);
    tsm_store_le32(body + COUNTER + 32, 1);
    for (size_t i = 0; i < COUNT; i++) {
        tsm_store_le32(body + 24 + 4 * i, 4 * COUNT);
        tsm_store_le32(body + CATEGORY + 12 + 4 * i, 4 * COUNT);
    }
    armnn_counter_directory directory;
    tsm_cursor in = armnn_make_cursor(body, COUNTER + 40);
    ck_assert_int_eq(armnn_counter_directory_decode(&in, &directory), TSM_MALFORMED);

    tsm_store_le32(body + 16, 1 << 16);
    in = armnn_make_cursor(body, COUNTER + 40);
    ck_assert_int_eq(armnn_counter_directory_decode(&in, &directory), TSM_OK);
}

void ts_add_tests(TCase *tests)
{
    tcase_add_test(tests, names_are_found_by_guid);
    tcase_add_test(tests, dynamic_guids_count_up_and_stay_dynamic);
    tcase_add_test(tests, directory_lists_backend_counters_after_the_built_in_ones);
    tcase_add_test(tests, batch_stops_at_the_packet_size);
    tcase_add_test(tests, odd_widths_are_packed_big_endian);
    tcase_add_test(tests, value_that_does_not_fit_writes_nothing);
    tcase_add_test(tests, whole_timeline_directory_is_read_too);
    tcase_add_test(tests, reader_goes_on_after_what_it_cannot_use);
    tcase_add_test(tests, overlapping_offsets_cannot_multiply_the_work);
}
