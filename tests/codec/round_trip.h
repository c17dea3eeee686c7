/* The fixed half of the program that test_random_schemas.py writes for a schema named "fuzzy". */
#include "fuzzy_codec.h"

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect((condition), #condition, __LINE__)
#define EACH(count) for (size_t i = 0; i < (count); i++)

typedef struct {
    const char *bytes;
    const char *swapped_bytes; /* NULL if the schema has no magic */
    size_t size;
    tsm_status (*encode)(tsm_writer *out);
    void (*compare)(const fuzzy_packet *packet);
} Sample;

static void expect(bool holds, const char *condition, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
}

static void same_string(const tsm_string *got, const tsm_string *wanted)
{
    EXPECT(got->size == wanted->size && memcmp(got->data, wanted->data, got->size) == 0);
}

/* Each buffer is a block of its own, so that the sanitizer sees one byte too many. */
static void encode_into_every_size(const Sample *sample, tsm_state *state)
{
    for (size_t capacity = 0; capacity <= sample->size; capacity++) {
        uint8_t *buffer = memset(malloc(capacity), 0xEE, capacity);
        tsm_writer out = fuzzy_make_writer(buffer, capacity);
        out.state = *state;
        bool fits = capacity == sample->size;
        EXPECT(sample->encode(&out) == (fits ? TSM_OK : TSM_FULL));
        EXPECT(tsm_written(&out) == (fits ? capacity : 0));
        EACH(capacity)
        EXPECT(buffer[i] == (fits ? (uint8_t)sample->bytes[i] : 0xEE));
        *state = out.state;
        free(buffer);
    }
}

static void read_in_pieces(const Sample *samples, size_t count, size_t piece_size, bool is_swapped)
{
    size_t size = 0;
    size_t largest = 0;
    char *stream = NULL;
    for (const Sample *sample = samples; sample < samples + count; size += sample++->size) {
        stream = realloc(stream, size + sample->size);
        memcpy(stream + size, is_swapped ? sample->swapped_bytes : sample->bytes, sample->size);
        largest = sample->size > largest ? sample->size : largest;
    }
    void *buffer = malloc(largest);
    tsm_reader reader = fuzzy_make_reader(buffer, largest);
    size_t seen = 0;
    for (size_t at = 0; at < size; at += piece_size) {
        size_t part = size - at < piece_size ? size - at : piece_size;
        void *piece = memcpy(malloc(part), stream + at, part);
        tsm_reader_feed(&reader, piece, part);
        fuzzy_packet packet;
        tsm_status status;
        while ((status = fuzzy_read_packet(&reader, &packet)) == TSM_OK)
            samples[seen++].compare(&packet);
        EXPECT(status == TSM_MORE);
        free(piece);
    }
    EXPECT(seen == count && tsm_reader_finish(&reader) == TSM_OK);
    free(buffer);
    free(stream);
}

/* Whatever a damaged packet decodes to, the reader must stay within it and come to an end. */
static void read_with_each_byte_damaged(const Sample *sample)
{
    for (size_t at = 0; at < sample->size; at++) {
        uint8_t *copy = memcpy(malloc(sample->size), sample->bytes, sample->size);
        copy[at] = at % 2 ? 0xFF : (uint8_t)(copy[at] - 1);
        tsm_reader reader = fuzzy_make_reader(NULL, 0);
        tsm_reader_feed(&reader, copy, sample->size);
        fuzzy_packet packet;
        for (size_t turns = 0; fuzzy_read_packet(&reader, &packet) != TSM_MORE; turns++)
            EXPECT(turns <= sample->size);
        free(copy);
    }
}

static void run_samples(const Sample *samples, size_t count)
{
    tsm_state state = fuzzy_make_writer(NULL, 0).state;
    for (size_t i = 0; i < count; i++) {
        encode_into_every_size(&samples[i], &state);
        read_with_each_byte_damaged(&samples[i]);
    }
    const size_t piece_sizes[] = {1, 7, 100, SIZE_MAX / 2};
    for (size_t i = 0; i < sizeof piece_sizes / sizeof *piece_sizes; i++) {
        read_in_pieces(samples, count, piece_sizes[i], false);
        if (samples->swapped_bytes)
            read_in_pieces(samples, count, piece_sizes[i], true);
    }
}
