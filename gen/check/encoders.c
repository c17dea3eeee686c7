/* Trials of `encode`, `measure` and `put`. */
#include "check/encoders.h"

#include <string.h>

size_t ts_trial_encoder_arguments(TsTrial *trial, const TsCell *value, TsWord *arguments)
{
    size_t count = 0;
    arguments[count++] = trial->stream.at;
    if (trial->sample.header && trial->type->schema->stream.has_free_fields)
        arguments[count++] = ts_trial_build(trial, trial->sample.header).at;
    if (value)
        arguments[count++] = value->at;
    return count;
}

static TsEncoderOutcome run_blocks(TsTrial *trial, TsCell value)
{
    TsChecker *checker = trial->checker;
    const TsType *type = trial->type;
    const uint64_t earlier_bytes = 1000;
    TsCell size =
        ts_machine_new_cell(checker->machine, ts_named_type(checker, "uint64_t"), "the size");
    ts_cell_set(size, earlier_bytes);
    size_t count = type->needs_writer ? 3 : 2;
    if (!ts_call(checker, type->c.measure, (TsWord[]){value.at, size.at, trial->stream.at}, count)
             .bits)
        return TS_WAS_INVALID;
    if (trial->sample.misfit)
        return TS_WAS_WRITTEN;
    TsWord end = ts_call(checker, type->c.put,
                         (TsWord[]){{0, trial->wire}, value.at, trial->stream.at}, count);
    TsWord measured;
    ts_cell_read(size, &measured);
    measured.bits -= earlier_bytes;
    if (!checker->machine->fault && measured.bits != trial->sample.value->size_bytes) {
        checker->machine->site = ts_function_site(checker, type->c.measure);
        checker->machine->fault = TS_SAY(checker, "counts %" PRIu64 " bytes", measured.bits);
    }
    /* The end of a trimmed packet is known by its measure alone. */
    end.bits = type->trim_bytes > 0 ? measured.bits : end.bits;
    ts_cell_write(ts_cell_member(trial->stream, "at"), end);
    return TS_WAS_WRITTEN;
}

TsEncoderOutcome ts_encoder_run(TsTrial *trial, TsEncoderRun run)
{
    TsChecker *checker = trial->checker;
    const TsType *type = trial->type;
    ts_trial_start(trial, type->schema->c.writer, "the buffer", run.capacity);
    TsCell value = ts_trial_build(trial, trial->sample.value);
    if (run.long_list)
        ts_cell_set(ts_cell_member(ts_cell_member(value, run.long_list->c_name), "count"),
                    run.long_count);
    if (run.decoded) {
        TsCell state = ts_cell_member(ts_cell_member(value, run.decoded->c_name), "wire");
        ts_cell_write(ts_cell_member(ts_cell_member(state, "in"), "at"), (TsWord){0, trial->wire});
    }
    if (run.uses_blocks) {
        trial->wire_offset = trial->sample.value->offset_bytes;
        return run_blocks(trial, value);
    }
    TsWord arguments[3];
    size_t count = ts_trial_encoder_arguments(trial, type->has_members ? &value : NULL, arguments);
    uint64_t status = ts_call(checker, type->c.encode, arguments, count).bits;
    return ts_status_is(checker, status, "TSM_OK")        ? TS_WAS_WRITTEN
           : ts_status_is(checker, status, "TSM_FULL")    ? TS_WAS_FULL
           : ts_status_is(checker, status, "TSM_INVALID") ? TS_WAS_INVALID
                                                          : TS_WAS_OTHER;
}

TsEncoderRun ts_encoder_roomy_run(const TsTrial *trial)
{
    return (TsEncoderRun){trial->sample.bytes->len + TS_SPARE_BYTES,
                          .uses_blocks = !trial->type->c.encode};
}

size_t ts_trial_first_wrong_byte(const TsTrial *trial)
{
    const GByteArray *bytes = trial->sample.bytes;
    for (size_t i = 0; trial->wire_offset + i < bytes->len; i++)
        if (!trial->wire->is_set[i] || trial->wire->bytes[i] != bytes->data[trial->wire_offset + i])
            return trial->wire_offset + i;
    return SIZE_MAX;
}

static TsSite last_store(const TsTrial *trial, size_t offset_bytes)
{
    const TsAccess *access = ts_machine_last_access(
        trial->checker->machine, (TsWord){offset_bytes - trial->wire_offset, trial->wire}, true);
    return access ? access->site : (TsSite){0};
}

static size_t first_changed_bit(const TsTrial *trial, const uint8_t *before)
{
    for (size_t i = 0; i < trial->wire->size_bytes; i++)
        if (trial->wire->bytes[i] != before[i])
            return 8 * (trial->wire_offset + i) +
                   (size_t)g_bit_nth_lsf(trial->wire->bytes[i] ^ before[i], -1);
    return SIZE_MAX;
}

/* Sets a member's bits one by one, with all else zero, to see where each goes.
 * Returns whether they went elsewhere than the layout says. */
static bool report_misplaced(TsTrial *trial, TsPart *part, TsEncoderRun run)
{
    TsChecker *checker = trial->checker;
    if (!part->type || !ts_type_is_number(part->type) || !ts_field_is_free(part->field) ||
        part->field->sets || part->type->kind == TS_TYPE_BOOL)
        return false;
    uint64_t number = part->number;
    part->number = 0;
    ts_encoder_run(trial, run);
    g_autofree uint8_t *before = g_memdup2(trial->wire->bytes, trial->wire->size_bytes);
    TsSite site = last_store(trial, part->offset_bytes);
    size_t wire_bits[64];
    bool is_misplaced = false;
    for (unsigned bit = 0; bit < part->width_bits; bit++) {
        bool is_sign = part->type->is_signed && bit + 1 == part->width_bits;
        part->number = (is_sign ? UINT64_MAX : 1) << bit;
        wire_bits[bit] = ts_encoder_run(trial, run) == TS_WAS_WRITTEN
                             ? first_changed_bit(trial, before)
                             : SIZE_MAX;
        if (wire_bits[bit] != SIZE_MAX)
            site = last_store(trial, wire_bits[bit] / 8);
        is_misplaced |= wire_bits[bit] != ts_part_wire_bit(part, bit);
    }
    part->number = number;
    return is_misplaced &&
           !ts_trial_fail(trial, site, trial->type->c.put, part,
                          TS_SAY(checker, "stores %s in %s", ts_part_name(checker, part),
                                 ts_part_placement_text(checker, part, wire_bits)),
                          ts_part_expectation(checker, part));
}

static const char *hex_text(TsChecker *checker, const uint8_t *bytes, const uint8_t *is_set,
                            size_t count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < MIN(count, 16); i++)
        g_string_append_printf(text, !is_set || is_set[i] ? " %02x" : " --", bytes[i]);
    return TS_SAY(checker, "%s%s", text->str + 1, count > 16 ? " ..." : "");
}

/* The bit field that holds a wrong bit of this byte, or else the leaf. */
static TsPart *narrow_down(const TsTrial *trial, TsPart *leaf, size_t offset_bytes)
{
    unsigned wrong = trial->wire->bytes[offset_bytes - trial->wire_offset] ^
                     trial->sample.bytes->data[offset_bytes];
    for (size_t i = 0; leaf->field && i < leaf->field->bit_fields.count; i++) {
        TsPart *part = ts_part_slot(leaf->parent, leaf->field->bit_fields.items[i])->items;
        for (unsigned bit = 0; bit < part->width_bits; bit++) {
            size_t place = ts_part_wire_bit(part, bit);
            if (place / 8 == offset_bytes && wrong >> place % 8 & 1)
                return part;
        }
    }
    return leaf;
}

static bool report_wrong_byte(TsTrial *trial, size_t offset_bytes, TsEncoderRun run)
{
    TsChecker *checker = trial->checker;
    TsPart *leaf = ts_sample_leaf_at(&trial->sample, offset_bytes);
    TsPart *part = narrow_down(trial, leaf, offset_bytes);
    size_t start = leaf->offset_bytes - trial->wire_offset;
    TsSite site = last_store(trial, offset_bytes);
    const char *message = TS_SAY(checker, "stores %s where %s belongs",
                                 hex_text(checker, trial->wire->bytes + start,
                                          trial->wire->is_set + start, leaf->size_bytes),
                                 ts_part_name(checker, part));
    const char *expectation = TS_SAY(
        checker, "the schema has it in %s, so the tried value gives %s",
        ts_part_layout_text(checker, part),
        hex_text(checker, trial->sample.bytes->data + leaf->offset_bytes, NULL, leaf->size_bytes));

    if (report_misplaced(trial, part, run))
        return false;
    for (size_t i = 0; leaf->field && i < leaf->field->bit_fields.count; i++)
        if (report_misplaced(
                trial, ts_part_slot(leaf->parent, leaf->field->bit_fields.items[i])->items, run))
            return false;
    return ts_trial_fail(trial, site, trial->type->c.put, part, message, expectation);
}

static const char *function_of(const TsTrial *trial, TsEncoderRun run)
{
    return run.uses_blocks ? trial->type->c.put : trial->type->c.encode;
}

static bool report_refusal(TsTrial *trial, TsEncoderRun run, TsEncoderOutcome outcome)
{
    TsChecker *checker = trial->checker;
    /* `encode` only passes on what `measure` has decided. */
    if (outcome == TS_WAS_INVALID && !run.uses_blocks &&
        ts_encoder_run(trial, (TsEncoderRun){run.capacity, .uses_blocks = true}) != TS_WAS_INVALID)
        ts_encoder_run(trial, run);
    TsSite site = checker->machine->decision;
    const TsField *field = ts_field_in(checker, trial->type, site.statement);
    return ts_trial_fail(
        trial, site, function_of(trial, run), field ? &(TsPart){.field = field} : NULL,
        outcome == TS_WAS_FULL ? TS_SAY(checker, "finds no room for %u bytes in a buffer of %zu",
                                        trial->sample.bytes->len, run.capacity)
                               : "refuses a value that fits",
        TS_SAY(checker, "the schema allows the tried value, which takes %u bytes",
               trial->sample.bytes->len));
}

bool ts_encoder_writes_sample(TsTrial *trial, TsEncoderRun run)
{
    TsChecker *checker = trial->checker;
    TsEncoderOutcome outcome = ts_encoder_run(trial, run);
    if (!ts_trial_has_no_fault(trial, ""))
        return false;
    if (outcome != TS_WAS_WRITTEN)
        return report_refusal(trial, run, outcome);
    size_t wrong_byte = ts_trial_first_wrong_byte(trial);
    if (!ts_trial_has_exact_accesses(trial, true))
        return false;
    /* A wrong length in the header mostly comes from a wrong measure. */
    if (wrong_byte < trial->sample.value->offset_bytes &&
        !(ts_encoder_writes_sample(trial, (TsEncoderRun){run.capacity, .uses_blocks = true}) &&
          ts_encoder_run(trial, run) == TS_WAS_WRITTEN))
        return false;
    if (wrong_byte != SIZE_MAX)
        return report_wrong_byte(trial, wrong_byte, run);
    size_t size = trial->sample.bytes->len - trial->wire_offset;
    if (ts_trial_position(trial, "at") != size)
        return ts_trial_fail(
            trial, (TsSite){0}, function_of(trial, run), NULL,
            TS_SAY(checker, "advances by %zd bytes", (ssize_t)ts_trial_position(trial, "at")),
            ts_size_expectation(checker, size));
    return run.uses_blocks || ts_trial_has_carried(trial, trial->type->c.encode);
}

bool ts_encoder_leaves_no_trace(TsTrial *trial, TsEncoderRun run)
{

    const uint8_t *set = memchr(trial->wire->is_set, true, trial->wire->size_bytes);
    if (!set && ts_trial_position(trial, "at") == 0)
        return true;
    return ts_trial_fail(trial,
                         set ? last_store(trial, (size_t)(set - trial->wire->is_set)) : (TsSite){0},
                         function_of(trial, run), NULL, "writes before it refuses a value",
                         "an encoder writes all of this or nothing");
}

bool ts_encoder_refuses(TsTrial *trial, TsEncoderRun run, const TsPart *part, const char *flaw)
{
    TsChecker *checker = trial->checker;
    const TsPart *misfit = trial->sample.misfit;
    trial->sample.misfit = part;
    TsEncoderOutcome outcome = ts_encoder_run(trial, run);
    trial->sample.misfit = misfit;
    if (outcome == TS_WAS_INVALID && !checker->machine->fault)
        return ts_encoder_leaves_no_trace(trial, run);
    bool is_in_header = part->parent && part->parent == trial->sample.header;
    return ts_trial_fail(trial, (TsSite){0},
                         is_in_header ? trial->type->c.encode : trial->type->c.measure, part,
                         TS_SAY(checker, "does not refuse a value in which %s %s",
                                ts_part_name(checker, part), flaw),
                         "the schema has no bytes for such a value");
}

bool ts_trial_encodes(TsTrial *trial)
{
    const TsPart *misfit = trial->sample.misfit;
    if (!misfit)
        return ts_encoder_writes_sample(trial, ts_encoder_roomy_run(trial));
    return ts_encoder_refuses(trial, ts_encoder_roomy_run(trial), misfit,
                              misfit->type->kind == TS_TYPE_PACKET ? "cannot be trimmed"
                                                                   : "is too large");
}
