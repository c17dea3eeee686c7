/* With a count, writes that many timeline events to standard output.
 * Without, reads "capture" and adds up every field of every message. */
#include "armnn_codec.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* The file is mapped as babeltrace2 maps its own. */
enum {
    WINDOW_BYTES = 8 << 20
};

static uint8_t packet[ARMNN_BATCH_SIZE];

static void write_events(uint64_t count)
{
    for (uint64_t n = 0; n < count;) {
        tsm_writer out = armnn_make_writer(packet, sizeof packet);
        armnn_timeline_messages_begin(&out);
        while (n < count && armnn_message_event_encode(
                                &out, &(armnn_message_event){n, (uint32_t)n, ~n}) == TSM_OK)
            n++;
        armnn_end_packet(&out);
        fwrite(packet, tsm_written(&out), 1, stdout);
    }
}

static uint64_t sum_of(const armnn_message *message)
{
    const armnn_message_relationship *link = &message->as.relationship;
    switch (message->tag) {
    case ARMNN_MESSAGE_LABEL:
        return message->as.label.guid + message->as.label.value.size;
    case ARMNN_MESSAGE_ENTITY:
        return message->as.entity.guid;
    case ARMNN_MESSAGE_EVENT_CLASS:
        return message->as.event_class.guid + message->as.event_class.name_guid;
    case ARMNN_MESSAGE_RELATIONSHIP:
        return link->kind + link->guid + link->head + link->tail + link->attribute;
    default:
        return message->as.event.timestamp + message->as.event.thread_id + message->as.event.guid;
    }
}

static uint64_t sum_of_piece(tsm_reader *reader, const void *piece, size_t size)
{
    uint64_t sum = 0;
    tsm_reader_feed(reader, piece, size);
    armnn_packet read;
    while (armnn_read_packet(reader, &read) == TSM_OK) {
        armnn_timeline_messages_messages messages = read.as.timeline_messages.messages;
        armnn_message message;
        while (armnn_timeline_messages_messages_next(&messages, &message) == TSM_OK)
            sum += sum_of(&message);
    }
    return sum;
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        write_events(strtoull(argv[1], NULL, 10));
        return 0;
    }
    int file = open("capture", O_RDONLY);
    if (file < 0)
        return 1;
    tsm_reader reader = armnn_make_reader(packet, sizeof packet);
    uint64_t sum = 0;
    for (off_t at = 0, end = lseek(file, 0, SEEK_END); at < end; at += WINDOW_BYTES) {
        size_t size = end - at < WINDOW_BYTES ? (size_t)(end - at) : WINDOW_BYTES;
        void *piece = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, at);
        if (piece == MAP_FAILED)
            return 1;
        sum += sum_of_piece(&reader, piece, size);
        munmap(piece, size);
    }
    printf("%" PRIu64 "\n", sum);
    return tsm_reader_finish(&reader);
}
