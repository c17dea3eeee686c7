/* The generated decoders, on a stream in pieces, stepping through every list and string. */
#include "armnn_codec.h"
#include "fuzz.h"
#include "rover_codec.h"

#define FOR_EACH(Type, item, next, list) \
    for (Type item; next(&(list), &(item)) == TSM_OK;) // NOLINT

static void touch(tsm_string text)
{
    g_free(g_memdup2(text.data, text.size));
}

static void visit_counters(armnn_counter_directory *directory)
{
    FOR_EACH(armnn_device, device, armnn_counter_directory_devices_next, directory->devices)
        touch(device.name);
    FOR_EACH(armnn_counter_set, set, armnn_counter_directory_counter_sets_next,
             directory->counter_sets)
        touch(set.name);
    FOR_EACH(armnn_category, category, armnn_counter_directory_categories_next,
             directory->categories)
        FOR_EACH(armnn_counter, counter, armnn_category_counters_next, category.counters) {
            touch(counter.description);
            touch(counter.units);
        }
}

static tsm_status read_armnn(tsm_reader *reader)
{
    armnn_packet packet;
    TSM_TRY(armnn_read_packet(reader, &packet));
    if (packet.kind == ARMNN_PACKET_STREAM_METADATA) {
        touch(packet.as.stream_metadata.process_name);
        FOR_EACH(armnn_packet_version, entry, armnn_version_table_entries_next,
                 packet.as.stream_metadata.packet_versions.entries)
            continue;
    } else if (packet.kind == ARMNN_PACKET_COUNTER_DIRECTORY) {
        visit_counters(&packet.as.counter_directory);
    } else if (packet.kind == ARMNN_PACKET_PERIODIC_COUNTER_CAPTURE) {
        FOR_EACH(armnn_counter_value, value, armnn_periodic_counter_capture_values_next,
                 packet.as.periodic_counter_capture.values)
            continue;
    } else if (packet.kind == ARMNN_PACKET_TIMELINE_DIRECTORY) {
        FOR_EACH(armnn_declaration, declaration, armnn_timeline_directory_declarations_next,
                 packet.as.timeline_directory.declarations)
            touch(declaration.arg_names);
    } else if (packet.kind == ARMNN_PACKET_TIMELINE_MESSAGES) {
        FOR_EACH(armnn_message, message, armnn_timeline_messages_messages_next,
                 packet.as.timeline_messages.messages)
            if (message.tag == ARMNN_MESSAGE_LABEL)
                touch(message.as.label.value);
    }
    return TSM_OK;
}

static tsm_status read_rover(tsm_reader *reader)
{
    rover_packet packet;
    TSM_TRY(rover_read_packet(reader, &packet));
    if (packet.kind == ROVER_PACKET_STATUS)
        touch(packet.as.status.name);
    if (packet.kind == ROVER_PACKET_MOTION_LOG)
        FOR_EACH(rover_motion, motion, rover_motion_log_readings_next,
                 packet.as.motion_log.readings)
            continue;
    if (packet.kind == ROVER_PACKET_ROUTE)
        FOR_EACH(rover_step, step, rover_route_steps_next, packet.as.route.steps)
            if (step.tag == ROVER_STEP_SAY)
                touch(step.as.say.text);
    return TSM_OK;
}

static void read_in_pieces(tsm_reader reader, tsm_status (*read)(tsm_reader *), const TsText *input)
{
    size_t piece_size = input->size_bytes % 2 ? input->size_bytes : input->size_bytes % 61 + 1;
    for (size_t at = 0; at < input->size_bytes; at += piece_size) {
        size_t size = MIN(piece_size, input->size_bytes - at);
        g_autofree char *piece = g_memdup2(input->text + at, size);
        tsm_reader_feed(&reader, piece, size);
        while (read(&reader) != TSM_MORE)
            continue;
    }
}

void fuzz(G_GNUC_UNUSED TsArena *arena, const TsText *input,
          G_GNUC_UNUSED TsDiagnostics *diagnostics)
{
    enum {
        CAPACITY = 1500
    };
    g_autofree void *buffer = g_malloc(CAPACITY);
    read_in_pieces(armnn_make_reader(buffer, CAPACITY), read_armnn, input);
    read_in_pieces(rover_make_reader(buffer, CAPACITY), read_rover, input);
}
