{{>c/common.c#runtime_banner}}
/** @file
 * What all generated codecs share: statuses, writers, cursors and the stream reader.
 */
#ifndef TRACESMITH_H
#define TRACESMITH_H

#include "tracesmith_bytes.h"

{{>c/common.c#open_extern}}

#if defined(__OPTIMIZE_SIZE__) && defined(__clang__)
#define TSM_INLINE static __attribute__((noinline, unused))
#else
/** For encoders and decoders. Even under -Os, Clang would copy them into each caller. */
#define TSM_INLINE static inline
#endif

/** The outcome of encoding or decoding. */
typedef enum tsm_status {
    TSM_OK,          /**< Done. */
    TSM_END,         /**< The list has no more elements. */
    TSM_MORE,        /**< The reader has used up its input. */
    TSM_FULL,        /**< The record does not fit. Nothing was written. */
    TSM_INVALID,     /**< A value does not fit its field, or a batch is open. Nothing was written. */
    TSM_TRUNCATED,   /**< The bytes end inside a record. */
    TSM_MALFORMED,   /**< A constant, terminator, length or offset is wrong. */
    TSM_UNKNOWN_TAG, /**< A union has no case with this tag. */
    TSM_TOO_LARGE    /**< A packet that came in pieces is larger than the reader's buffer. */
} tsm_status;

/** Describes a status in a few words. */
const char *tsm_status_text(tsm_status status);

/** Returns from the calling function unless the call gives TSM_OK. */
#define TSM_TRY(call)                         \
    do {                                      \
        const tsm_status tsm_result = (call); \
        if (tsm_result != TSM_OK)             \
            return tsm_result;                \
    } while (0)

/** Text that someone else owns. It is not terminated. */
typedef struct tsm_string {
    const char *data; /**< May be NULL if `size` is 0. */
    size_t size;      /**< In bytes. */
} tsm_string;

/** Initialises a tsm_string with a string literal. */
#define TSM_STRING(literal) {"" literal, sizeof(literal) - 1}

/** Refers to a terminated string. */
static inline tsm_string tsm_string_of(const char *text)
{
    const tsm_string string = {text, strlen(text)};
    return string;
}

/** What earlier packets of a stream have settled. */
typedef struct tsm_state {
    uint8_t carried[{{most_carried}}]; /**< The schema's carried values. */
    bool is_swapped;    /**< The stream being read has the other byte order. */
} tsm_state;

/** Where encoders put their bytes. Each schema has a function that makes one. */
typedef struct tsm_writer {
    uint8_t *at;     /**< The next byte. All before it are whole records. */
    uint8_t *end;    /**< Of the buffer, or of the open batch. */
    uint8_t *start;  /**< Of the buffer. */
    uint8_t *limit;  /**< The end of the buffer. */
    uint8_t *packet; /**< The header of the open batch, or NULL. */
    tsm_state state; /**< What the packets written so far have settled. */
} tsm_writer;

/** Moves a writer to another buffer, or back to the start of its own. The state stays. */
static inline void tsm_writer_restart(tsm_writer *out, void *buffer, size_t capacity)
{
    out->start = out->at = (uint8_t *)buffer;
    out->limit = out->end = capacity > 0 ? out->start + capacity : out->start;
    out->packet = NULL;
}

/** How many bytes have been written. */
static inline size_t tsm_written(const tsm_writer *out)
{
    return (size_t)(out->at - out->start);
}

/** How many more bytes fit. */
static inline size_t tsm_room(const tsm_writer *out)
{
    return (size_t)(out->end - out->at);
}

/** Keeps the writer's next packet from growing past `size` bytes. */
static inline void tsm_limit_batch(tsm_writer *out, size_t size)
{
    if (tsm_room(out) > size)
        out->end = out->at + size;
}

/** Where decoders take their bytes from. Each schema has a function that makes one. */
typedef struct tsm_cursor {
    const uint8_t *at;     /**< The next byte. */
    const uint8_t *end;    /**< Of the record or packet body. */
    const uint8_t *landed; /**< Where the last offset led. */
    size_t budget;         /**< How many more bytes may be read through offsets. */
    tsm_state state;       /**< What earlier packets have settled. */
    uint8_t slack;         /**< How much of the last string's padding may have been trimmed. */
} tsm_cursor;

/** Sets a cursor to `size` bytes. */
static inline void tsm_cursor_start(tsm_cursor *in, const void *data, size_t size, tsm_state state)
{
    in->at = in->landed = (const uint8_t *)data;
    in->end = size > 0 ? in->at + size : in->at;
    /* Parts may be shared, but offsets that overlap must not multiply the work. */
    in->budget = size < SIZE_MAX / 16 ? 8 * size + 64 : SIZE_MAX;
    in->state = state;
    in->slack = 0;
}

/** How many bytes remain. */
static inline size_t tsm_left(const tsm_cursor *in)
{
    return (size_t)(in->end - in->at);
}

/** Returns the next `size` bytes, which must remain, and steps over them. */
static inline const uint8_t *tsm_take(tsm_cursor *in, size_t size)
{
    const uint8_t *at = in->at;
    in->at += size;
    return at;
}

/** Follows an offset, if it stays within the bytes. */
static inline tsm_status tsm_seek(tsm_cursor *in, const uint8_t *base, uint64_t offset)
{
    const size_t spent = (size_t)(in->at - in->landed) + 1;
    if (offset > (size_t)(in->end - base) || spent > in->budget)
        return TSM_MALFORMED;
    in->budget -= spent;
    in->at = in->landed = base + (size_t)offset;
    return TSM_OK;
}

/** Takes a string of `count` characters whose `prefix` bytes of length are known to remain. */
static inline tsm_status tsm_take_string(tsm_cursor *in, tsm_string *value, size_t prefix,
                                         size_t count, size_t terminator, size_t pad)
{
    const size_t left = tsm_left(in);
    if (count > left - prefix)
        return TSM_TRUNCATED;
    size_t size = tsm_round_up(prefix + count + terminator, pad);
    if (size > left) {
        if (size - left != in->slack)
            return TSM_TRUNCATED;
        size = left;
    }
    if (terminator > 0 && prefix + count < size && in->at[prefix + count] != 0)
        return TSM_MALFORMED;
    value->data = (const char *)tsm_take(in, size) + prefix;
    value->size = count;
    return TSM_OK;
}

/** Writes the characters and zeros of a string that the buffer's end may cut short. */
static inline uint8_t *tsm_put_tail(uint8_t *at, const tsm_string *value, size_t size,
                                    const tsm_writer *out)
{
    if (size > (size_t)(out->end - at))
        size = (size_t)(out->end - at);
    memset(at, 0, size);
    tsm_copy(at, value->data, value->size);
    return at + size;
}

/** How far a decoded list has been read. Leave it zero in a list that is to be encoded. */
typedef struct tsm_list_state {
    tsm_cursor in;       /**< At the next element, or at its entry in the table. */
    const uint8_t *base; /**< What the table's offsets count from. */
    size_t left;         /**< How many elements remain, if their number is known. */
} tsm_list_state;

/** The state of a list of `count` elements that starts at the cursor. */
static inline tsm_list_state tsm_list_at(const tsm_cursor *in, size_t count)
{
    tsm_list_state list;
    list.in = *in;
    list.base = NULL;
    list.left = count;
    return list;
}

/** Passes a status on. After a failure the list yields nothing more. */
static inline tsm_status tsm_list_step(tsm_list_state *list, tsm_status status)
{
    if (status != TSM_OK) {
        list->in.at = list->in.end;
        list->left = 0;
    }
    return status;
}

/** Who sends a packet. */
typedef enum tsm_direction {
    TSM_FROM_CLIENT = 1, /**< The profiled program. */
    TSM_FROM_SERVER = 2, /**< The collector. */
    TSM_FROM_BOTH = 3    /**< Either. */
} tsm_direction;

/** One kind of packet. */
typedef struct tsm_packet_info {
    const char *name;   /**< As in the schema. */
    uint32_t id;        /**< The header's id fields joined, the first one highest. */
    tsm_direction from; /**< Who sends it. */
} tsm_packet_info;

/** Cuts a stream that arrives in any pieces into packets. Each schema has a function that makes
 * one. Only a packet that straddles two pieces is copied, into the reader's buffer. */
typedef struct tsm_reader {
    tsm_direction from;    /**< Packets that this side does not send are skipped. Both at first. */
    uint64_t offset;       /**< In the stream, of the packet last returned or refused. */
    uint64_t skipped;      /**< How many unknown packets have been skipped. */
    tsm_state state;       /**< What the packets read so far have settled. */
    bool knows_byte_order; /**< The first packet has been looked at. */
    const uint8_t *piece;  /**< What is left of the input. */
    size_t piece_size;     /**< Its size. */
    uint8_t *buffer;       /**< Gathers a packet that straddles pieces. */
    size_t capacity;       /**< The buffer's size. */
    size_t held;           /**< How many bytes it holds. */
    uint64_t dropping;     /**< How many bytes are still to be thrown away. */
    uint64_t next_offset;  /**< Where the stream stands after those. */
} tsm_reader;

/** Starts a reader. Use the schema's own function, which knows the first state. */
tsm_reader tsm_reader_of(void *buffer, size_t capacity, tsm_state state);

/** Gives the reader its next piece, which must stay valid until reading returns TSM_MORE. */
void tsm_reader_feed(tsm_reader *reader, const void *data, size_t size);

/** Call after the last TSM_MORE. Gives TSM_TRUNCATED if the stream stopped inside a packet. */
tsm_status tsm_reader_finish(const tsm_reader *reader);

/** Sets the cursor to the stream's next `size` bytes less the first `skip`, without using them up. */
tsm_status tsm_reader_peek(tsm_reader *reader, uint64_t size, size_t skip, tsm_cursor *in);

/** Uses up `size` bytes. They stay readable until the next peek. */
void tsm_reader_drop(tsm_reader *reader, uint64_t size);

{{>c/common.c#close_extern}}

#endif
