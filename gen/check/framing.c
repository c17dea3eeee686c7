/* Trials of the packet reader and of batches. */
#include "check/trial.h"

enum {
    THOROUGH_PACKETS = 8,
    LARGEST_BATCH_BYTES = 1 << 20
};

typedef struct {
    size_t piece_bytes;
    size_t capacity;
    TsDirection from;
} Feed;

/* Feeds the sample to a new reader until it has a verdict, or there is no more. */
static uint64_t run_reader(TsTrial *trial, Feed feed, TsCell *packet)
{
    TsChecker *checker = trial->checker;
    TsMachine *machine = checker->machine;
    const TsSchema *schema = trial->type->schema;
    const GByteArray *bytes = trial->sample.bytes;
    ts_trial_start(trial, schema->c.reader, "the reader's buffer", feed.capacity);
    TsWord reader = trial->stream.at;
    if (feed.from != TS_FROM_BOTH)
        ts_cell_set(ts_cell_member(trial->stream, "from"), feed.from);
    if (schema->stream.magic && schema->stream.magic->owner != trial->type)
        ts_cell_set(ts_cell_member(trial->stream, "knows_byte_order"), true);
    *packet =
        ts_machine_new_cell(machine, ts_named_type(checker, schema->stream.c_packet), "the packet");
    packet->at.block->is_watched = true;
    uint64_t status = 0;
    size_t fed = 0;
    do {
        size_t size = MIN(feed.piece_bytes, bytes->len - fed);
        TsWord piece = {0, ts_block_new(machine->arena, "the piece", size)};
        ts_block_write(piece, bytes->data + fed, size);
        piece.block->is_read_only = piece.block->is_unaligned = true;
        fed += size;
        TS_CALL(checker, "tsm_reader_feed", reader, piece, {.bits = size});
        status = TS_CALL(checker, schema->stream.c_read, reader, packet->at).bits;
    } while (fed < bytes->len && ts_status_is(checker, status, "TSM_MORE"));
    return status;
}

static bool has_status(TsTrial *trial, const char *function, uint64_t status, const char *expected,
                       const char *circumstance)
{
    TsChecker *checker = trial->checker;
    if (ts_status_is(checker, status, expected))
        return true;
    return ts_trial_has_no_fault(trial, TS_SAY(checker, ", %s", circumstance)) &&
           ts_trial_fail(
               trial, (TsSite){0}, function, NULL,
               TS_SAY(checker, "gives %s %s", ts_status_name(checker, status), circumstance),
               TS_SAY(checker, "for this packet, that calls for %s", expected));
}

static bool reads_packet(TsTrial *trial, size_t piece_bytes, size_t index)
{
    TsChecker *checker = trial->checker;
    const char *function = trial->type->schema->stream.c_read;
    TsCell packet;
    uint64_t status =
        run_reader(trial, (Feed){piece_bytes, trial->sample.bytes->len, TS_FROM_BOTH}, &packet);
    if (!has_status(trial, function, status, "TSM_OK", "when it is fed a whole packet"))
        return false;
    TsCell kind = ts_cell_member(packet, "kind");
    if (!ts_cell_is(kind, index)) {
        const TsAccess *store = ts_machine_last_access(checker->machine, kind.at, true);
        return ts_trial_fail(
            trial, store ? store->site : (TsSite){0}, function, NULL,
            TS_SAY(checker, "takes '%s' for another packet", trial->type->info.name),
            TS_SAY(checker, "the schema calls for %s", trial->type->c.kind));
    }
    ts_trial_compare(trial, trial->sample.header, ts_cell_member(packet, "header"));
    ts_trial_compare(trial, trial->sample.value,
                     ts_cell_member(ts_cell_member(packet, "as"), trial->type->c.member));
    return ts_trial_has_no_fault(trial, "") && ts_trial_has_no_difference(trial, function) &&
           ts_trial_has_carried(trial, function) &&
           has_status(trial, function, TS_CALL(checker, function, trial->stream.at, packet.at).bits,
                      "TSM_MORE", "after the last packet") &&
           has_status(trial, "tsm_reader_finish",
                      TS_CALL(checker, "tsm_reader_finish", trial->stream.at).bits, "TSM_OK",
                      "after the last packet");
}

/* Replaces the sample's id with one that no packet has. Returns false if it finds none. */
static bool make_id_unknown(TsTrial *trial)
{
    const TsStream *stream = &trial->type->schema->stream;
    size_t last = stream->id_fields.count - 1;
    const TsPart *part = ts_part_slot(trial->sample.header, stream->id_fields.items[last])->items;
    for (unsigned bit = 0; bit < part->width_bits; bit++) {
        bool is_known = false;
        TS_EACH(const TsType, packet, stream->packets)
            is_known |= packet->id == (trial->type->id ^ UINT64_C(1) << bit);
        if (!is_known) {
            ts_part_store(part, part->number ^ UINT64_C(1) << bit, trial->sample.bytes->data);
            return true;
        }
    }
    return false;
}

/* A wrong header costs one byte, so that the reader can find its way back into step. */
static bool skips_wrong_header(TsTrial *trial, const TsPart *part, uint64_t number)
{
    TsChecker *checker = trial->checker;
    const char *function = trial->type->schema->stream.c_read;
    size_t size = trial->sample.bytes->len;
    TsCell packet;
    ts_part_store(part, number, trial->sample.bytes->data);
    uint64_t status = run_reader(trial, (Feed){size, size, TS_FROM_BOTH}, &packet);
    ts_part_store(part, part->number, trial->sample.bytes->data);
    if (!has_status(trial, function, status, "TSM_MALFORMED",
                    TS_SAY(checker, "when a header's %s is wrong", ts_part_name(checker, part))))
        return false;
    TS_CALL(
        checker, "tsm_reader_peek", trial->stream.at, {0}, {0},
        ts_machine_new_cell(checker->machine, ts_named_type(checker, "tsm_cursor"), "a cursor").at);
    return ts_cell_is(ts_cell_member(trial->stream, "offset"), 1) ||
           ts_trial_fail(trial, (TsSite){0}, function, part,
                         "does not step on by one byte after a wrong header",
                         "a header is wrong if this is");
}

static bool header_guards(TsTrial *trial)
{
    const TsPart *header = trial->sample.header;
    TS_EACH_SLOT(slot, header) {
        TsRole role = slot->field->role;
        if (role == TS_ROLE_CONSTANT &&
            !skips_wrong_header(trial, slot->items, slot->items->number ^ 1))
            return false;
        if (role == TS_ROLE_LENGTH && trial->type->schema->stream.length_counts_header &&
            !skips_wrong_header(trial, slot->items, header->size_bytes - 1))
            return false;
    }
    return true;
}

static bool reader_guards(TsTrial *trial)
{
    const TsType *type = trial->type;
    const TsStream *stream = &type->schema->stream;
    size_t size = trial->sample.bytes->len;
    TsCell packet;
    if (size > 1 && !has_status(trial, stream->c_read,
                                run_reader(trial, (Feed){1, size - 1, type->from}, &packet),
                                "TSM_TOO_LARGE", "when a packet is larger than its buffer"))
        return false;
    if (type->from != TS_FROM_BOTH &&
        !has_status(trial, stream->c_read,
                    run_reader(trial, (Feed){size, size, TS_FROM_BOTH - type->from}, &packet),
                    "TSM_MORE", "when a packet comes from the wrong side"))
        return false;
    if (stream->magic && stream->magic->owner == type)
        return true;
    if (!header_guards(trial))
        return false;
    return !make_id_unknown(trial) ||
           has_status(trial, stream->c_read,
                      run_reader(trial, (Feed){size, size, TS_FROM_BOTH}, &packet), "TSM_MORE",
                      "when a packet's id is unknown");
}

static bool check_reader(TsTrial *trial, size_t index)
{
    const TsField *magic = trial->type->schema->stream.magic;
    bool has_magic = magic && magic->owner == trial->type;
    for (int is_swapped = has_magic; is_swapped >= 0; is_swapped--) {
        if (!ts_trial_find_sample(trial, (TsRecipe){.round = 1, .is_swapped = is_swapped}))
            return true;
        size_t size = trial->sample.bytes->len;
        if (!reads_packet(trial, size, index) || ((index < THOROUGH_PACKETS || has_magic) &&
                                                  !reads_packet(trial, 1 + size / 256, index)))
            return false;
    }
    return index >= THOROUGH_PACKETS || reader_guards(trial);
}

static bool write_batch(TsTrial *trial, size_t capacity)
{
    TsChecker *checker = trial->checker;
    const TsType *type = trial->type;
    TsPart *value = trial->sample.value;
    TsSlot *list = &value->slots[value->slot_count - 1];
    ts_trial_start(trial, type->schema->c.writer, "the buffer", capacity);
    size_t count = list->count;
    list->count = 0;
    TsCell prefix = ts_trial_build(trial, value);
    list->count = count;
    TsWord arguments[3];
    size_t argument_count = ts_trial_encoder_arguments(
        trial, type->c.begin_takes & TS_TAKES_VALUE ? &prefix : NULL, arguments);
    if (!has_status(trial, type->c.begin,
                    ts_call(checker, type->c.begin, arguments, argument_count).bits, "TSM_OK",
                    "when it opens a batch"))
        return false;
    size_t limit = MIN(capacity, type->schema->stream.packet_size_bytes);
    if (ts_trial_position(trial, "end") != limit)
        return ts_trial_fail(trial, (TsSite){0}, type->c.begin, NULL,
                             TS_SAY(checker, "lets a batch grow to %zd bytes",
                                    (ssize_t)ts_trial_position(trial, "end")),
                             TS_SAY(checker, "a batch of this packet stops at %zu", limit));
    TsCell whole = ts_trial_build(trial, value);
    argument_count = ts_trial_encoder_arguments(trial, &whole, arguments);
    if (!has_status(trial, type->c.encode,
                    ts_call(checker, type->c.encode, arguments, argument_count).bits, "TSM_INVALID",
                    "while a batch is open"))
        return false;
    const TsType *element = list->field->type;
    for (size_t i = 0; i < count; i++)
        ts_call(checker, element->c.encode,
                (TsWord[]){trial->stream.at, ts_trial_build(trial, &list->items[i]).at},
                element->has_members ? 2 : 1);
    /* The second time, no batch is open. */
    for (int i = 0; i < 2; i++)
        TS_CALL(checker, type->schema->stream.c_end_packet, trial->stream.at);
    return ts_trial_has_no_fault(trial, "");
}

static bool check_batch(TsTrial *trial)
{
    const TsStream *stream = &trial->type->schema->stream;
    if (!ts_trial_find_sample(trial, (TsRecipe){0}) ||
        trial->sample.bytes->len > MIN(stream->packet_size_bytes, LARGEST_BATCH_BYTES))
        return true;
    size_t most_bytes = ts_bit_mask(8 * ts_named_type(trial->checker, "size_t")->size_bytes - 1);
    size_t capacity = MIN(MIN(stream->packet_size_bytes, LARGEST_BATCH_BYTES) + 1, most_bytes);
    if (!write_batch(trial, MAX(capacity, trial->sample.bytes->len)))
        return false;
    size_t wrong_byte = ts_trial_first_wrong_byte(trial);
    if (wrong_byte == SIZE_MAX && ts_trial_position(trial, "end") == trial->wire->size_bytes)
        return true;
    const TsPart *leaf = ts_sample_leaf_at(&trial->sample, wrong_byte);
    return ts_trial_fail(trial, (TsSite){0}, stream->c_end_packet, leaf,
                         leaf ? TS_SAY(trial->checker, "leaves %s of a batch wrong",
                                       ts_part_name(trial->checker, leaf))
                              : "does not give the rest of the buffer back",
                         "a closed batch is the same as a packet that was encoded at once");
}

void ts_check_framing(TsChecker *checker, const TsSchema *schema)
{
    g_auto(TsTrial) trial;
    ts_trial_init(&trial, checker);
    checker->machine->subject = NULL;
    unsigned faulty_halves = 0;
    for (size_t i = 0; i < schema->stream.packets.count; i++) {
        trial.type = schema->stream.packets.items[i];
        unsigned halves = faulty_halves | ts_trial_faulty_halves(&trial);
        if (!(halves & TS_DECODING) && !check_reader(&trial, i))
            faulty_halves |= TS_DECODING;
        if (halves == 0 && trial.type->c.begin && !check_batch(&trial))
            faulty_halves |= TS_ENCODING;
    }
}
