/* Trials of `decode`, and of the functions that step through its lists. */
#include "check/decoders.h"

#include <string.h>

enum {

    SEARCH_RADIUS_BYTES = 256,
};

uint64_t ts_decoder_run(TsTrial *trial, const uint8_t *bytes, size_t size_bytes, TsCell *value)
{
    TsChecker *checker = trial->checker;
    const TsType *type = trial->type;
    const TsPart *body = trial->sample.value;
    ts_trial_start(trial, type->schema->c.cursor, "the input", size_bytes);
    trial->wire_offset = body->offset_bytes;
    TsWord start = {0, trial->wire};
    ts_block_fill(start, 0x5A, size_bytes);
    ts_block_write(start, bytes + body->offset_bytes, MIN(size_bytes, body->size_bytes));
    trial->wire->is_read_only = true;
    if (trial->sample.recipe.is_swapped)
        ts_cell_set(ts_cell_member(ts_cell_member(trial->stream, "state"), "is_swapped"), true);
    *value =
        ts_machine_new_cell(checker->machine, ts_named_type(checker, type->c.type), "the value");
    value->at.block->is_watched = true;
    return TS_CALL(checker, type->c.decode, trial->stream.at, value->at).bits;
}

static size_t roomy_size(const TsTrial *trial)
{
    bool ends_by_itself = trial->type->extent != TS_EXTENT_OPEN && trial->type->trim_bytes == 0;
    return trial->sample.value->size_bytes + (ends_by_itself ? TS_SPARE_BYTES : 0);
}

/* What the decoder makes of one number in these bytes, which need not be the sample's. */
static bool read_back(TsTrial *trial, TsPart *part, const uint8_t *bytes, uint64_t *number)
{
    TsCell value;
    part->cell = (TsCell){0};
    if (ts_status_is(trial->checker, ts_decoder_run(trial, bytes, roomy_size(trial), &value),
                     "TSM_OK"))
        ts_trial_compare(trial, trial->sample.value, value);
    TsWord word;
    bool is_set = ts_cell_read(part->cell, &word);
    *number = word.bits;
    return is_set;
}

/* Flips the bits around a number one by one, to see which of them reach it. */
static void find_bits(TsTrial *trial, TsPart *part, size_t *wire_bits)
{
    const GByteArray *sample = trial->sample.bytes;
    g_autofree uint8_t *bytes = g_memdup2(sample->data, sample->len);
    memset(wire_bits, 0xFF, 64 * sizeof *wire_bits);
    uint64_t before;
    read_back(trial, part, bytes, &before);
    size_t radius = SEARCH_RADIUS_BYTES / ts_trial_stride(trial, 16 * SEARCH_RADIUS_BYTES);
    size_t first = part->offset_bytes - MIN(radius, part->offset_bytes - trial->wire_offset);
    size_t end = MIN(sample->len, part->offset_bytes + part->size_bytes + radius);
    for (size_t bit = 8 * first; bit < 8 * end; bit++) {
        uint64_t after;
        bytes[bit / 8] ^= 1U << bit % 8;
        if (read_back(trial, part, bytes, &after) && after != before)
            wire_bits[__builtin_ctzll(after ^ before)] = bit;
        bytes[bit / 8] ^= 1U << bit % 8;
    }
    read_back(trial, part, bytes, &before);
}

static bool report_misplaced(TsTrial *trial, TsPart *part)
{
    TsChecker *checker = trial->checker;
    if (!part || !ts_type_is_number(part->type) || part->type->kind == TS_TYPE_BOOL)
        return false;
    size_t wire_bits[64];
    find_bits(trial, part, wire_bits);
    TsPart seen = *part;
    while (seen.width_bits < 64 && wire_bits[seen.width_bits] != SIZE_MAX)
        seen.width_bits++;
    bool is_misplaced = seen.width_bits != part->width_bits;
    for (unsigned bit = 0; bit < part->width_bits; bit++)
        is_misplaced |= wire_bits[bit] != ts_part_wire_bit(part, bit);
    const TsAccess *store = ts_machine_last_access(checker->machine, part->cell.at, true);
    if (!is_misplaced || !store)
        return false;

    TsMismatch finding = {.message =
                              TS_SAY(checker, "loads %s from %s", ts_part_name(checker, part),
                                     ts_part_placement_text(checker, &seen, wire_bits)),
                          .origin = ts_part_origin(part),
                          .expectation = ts_part_expectation(checker, part)};
    /* The last load before the member was set. */
    const TsAccess *load = store;
    while (load != (const TsAccess *)checker->machine->accesses->data && load->is_store)
        load--;
    bool is_apart = load->site.statement != store->site.statement;
    if (!load->is_store && (is_apart || load->site.helper)) {
        const TsCNode *statement = is_apart ? load->site.statement : load->site.helper_statement;
        finding.aside_place = ts_syntax_place(checker->syntax, statement->origin);
        finding.aside = "the bytes are loaded here";
    }
    ts_mismatch_at(checker, store->site, NULL, finding);
    return true;
}

static const TsPart *last_loaded_leaf(const TsTrial *trial)
{
    const GArray *accesses = trial->checker->machine->accesses;
    for (unsigned i = accesses->len; i-- > 0;) {
        const TsAccess *access = &g_array_index(accesses, TsAccess, i);
        if (access->at.block == trial->wire)
            return ts_sample_leaf_at(&trial->sample, trial->wire_offset + access->at.bits);
    }
    return NULL;
}

static bool report_refusal(TsTrial *trial, uint64_t status)
{
    TsChecker *checker = trial->checker;
    const TsPart *leaf =
        ts_status_is(checker, status, "TSM_TRUNCATED") ? NULL : last_loaded_leaf(trial);
    const TsMachine *machine = checker->machine;
    return ts_trial_fail(trial, machine->verdict.helper ? machine->verdict : machine->decision,
                         trial->type->c.decode, leaf,
                         TS_SAY(checker, "gives %s for %zu bytes that are right",
                                ts_status_name(checker, status), trial->wire->size_bytes),
                         leaf ? ts_part_named_expectation(checker, leaf)
                              : ts_size_expectation(checker, trial->sample.value->size_bytes));
}

bool ts_decoder_reads_sample(TsTrial *trial, size_t size_bytes)
{
    TsChecker *checker = trial->checker;
    const TsType *type = trial->type;
    TsCell value;
    uint64_t status = ts_decoder_run(trial, trial->sample.bytes->data, size_bytes, &value);
    size_t end = ts_trial_position(trial, "at");
    bool is_accepted = ts_status_is(checker, status, "TSM_OK");
    if (is_accepted)
        ts_trial_compare(trial, trial->sample.value, value);
    if (!ts_trial_has_no_fault(trial, ""))
        return false;
    if (!is_accepted)
        return report_refusal(trial, status);
    if (trial->difference.actual)
        return !report_misplaced(trial, trial->difference.part) &&
               ts_trial_has_no_difference(trial, type->c.decode);
    size_t size = trial->sample.value->size_bytes;
    if (type->extent == TS_EXTENT_CLOSED && end != size)
        return ts_trial_fail(trial, (TsSite){0}, type->c.decode, NULL,
                             TS_SAY(checker, "advances by %zd bytes", (ssize_t)end),
                             ts_size_expectation(checker, size));
    return ts_trial_has_exact_accesses(trial, false) && ts_trial_has_carried(trial, type->c.decode);
}

bool ts_trial_decodes(TsTrial *trial)
{
    return ts_decoder_reads_sample(trial, roomy_size(trial));
}
