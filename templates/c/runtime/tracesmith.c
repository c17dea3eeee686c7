{{>c/common.c#runtime_banner}}
/** @file
 * The stream reader, and the texts of statuses.
 */
#include "tracesmith.h"

const char *tsm_status_text(tsm_status status)
{
    switch (status) {
    case TSM_OK:
        return "done";
    case TSM_END:
        return "the list has ended";
    case TSM_MORE:
        return "more input is needed";
    case TSM_FULL:
        return "the buffer is full";
    case TSM_INVALID:
        return "a value does not fit its field, or a batch is open";
    case TSM_TRUNCATED:
        return "the bytes end inside a record";
    case TSM_MALFORMED:
        return "a constant, terminator, length or offset is wrong";
    case TSM_UNKNOWN_TAG:
        return "a tag is not known";
    case TSM_TOO_LARGE:
        return "a packet is larger than the reader's buffer";
    }
    return "no such status";
}

tsm_reader tsm_reader_of(void *buffer, size_t capacity, tsm_state state)
{
    tsm_reader reader;
    memset(&reader, 0, sizeof reader);
    reader.from = TSM_FROM_BOTH;
    reader.state = state;
    reader.buffer = (uint8_t *)buffer;
    reader.capacity = capacity;
    return reader;
}

void tsm_reader_feed(tsm_reader *reader, const void *data, size_t size)
{
    reader->piece = (const uint8_t *)data;
    reader->piece_size = size;
}

tsm_status tsm_reader_finish(const tsm_reader *reader)
{
    return reader->held > 0 || reader->dropping > 0 ? TSM_TRUNCATED : TSM_OK;
}

void tsm_reader_drop(tsm_reader *reader, uint64_t size)
{
    reader->dropping = size;
    reader->next_offset += size;
}

/* Takes up to `wanted` bytes off the piece, and returns how many it had. */
static size_t tsm_use_piece(tsm_reader *reader, uint64_t wanted)
{
    const size_t size = wanted < reader->piece_size ? (size_t)wanted : reader->piece_size;
    if (size > 0)
        reader->piece += size;
    reader->piece_size -= size;
    return size;
}

static void tsm_finish_dropping(tsm_reader *reader)
{
    if (reader->held > 0 && reader->dropping > 0) {
        const size_t size =
            reader->dropping < reader->held ? (size_t)reader->dropping : reader->held;
        reader->held -= size;
        reader->dropping -= size;
        memmove(reader->buffer, reader->buffer + size, reader->held);
    }
    reader->dropping -= tsm_use_piece(reader, reader->dropping);
}

tsm_status tsm_reader_peek(tsm_reader *reader, uint64_t size, size_t skip, tsm_cursor *in)
{
    tsm_finish_dropping(reader);
    if (reader->dropping > 0)
        return TSM_MORE;
    reader->offset = reader->next_offset;

    const uint8_t *data = reader->piece;
    if (reader->held > 0 || reader->piece_size < size) {
        if (reader->held == 0 && reader->piece_size == 0)
            return TSM_MORE;
        if (size > reader->capacity) {
            tsm_reader_drop(reader, size);
            return TSM_TOO_LARGE;
        }
        if (reader->held < size) {
            const size_t added = tsm_use_piece(reader, size - reader->held);
            if (added > 0)
                memcpy(reader->buffer + reader->held, data, added);
            reader->held += added;
        }
        if (reader->held < size)
            return TSM_MORE;
        data = reader->buffer;
    }
    tsm_cursor_start(in, data + skip, (size_t)size - skip, reader->state);
    return TSM_OK;
}
