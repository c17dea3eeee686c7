/* Trials of `encode`, `measure` and `put`. */
#include "check/trial.h"

#include <string.h>

enum {
    SPARE_BYTES = 16
};

typedef enum {
    WRITTEN,
    FULL,
    INVALID,
    OTHER
} Outcome;

/* One way to run the encoder. */
typedef struct {
    size_t capacity;
    bool uses_blocks;        /* `measure` and `put` instead of `encode` */
    const TsField *overlong; /* a list that is given more elements than it can count */
    const TsField *decoded;  /* a list that looks as a decoder leaves it */
} Run;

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

static Outcome run_blocks(TsTrial *trial, TsCell value)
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
        return INVALID;
    if (trial->sample.misfit)
        return WRITTEN;
    TsWord end = ts_call(checker, type->c.put,
                         (TsWord[]){{0, trial->wire}, value.at, trial->stream.at}, count);
    TsWord measured;
    ts_cell_read(size, &measured);
    measured.bits -= earlier_bytes;
    if (!checker->machine->fault && measured.bits != trial->sample.value->size_bytes) {
        checker->machine->site =
            (TsSite){.function = ts_syntax_find(checker->syntax, type->c.measure)};
        checker->machine->fault = TS_SAY(checker, "counts %" PRIu64 " bytes", measured.bits);
    }
    /* The end of a trimmed packet is known by its measure alone. */
    end.bits = type->trim_bytes > 0 ? measured.bits : end.bits;
    ts_cell_write(ts_cell_member(trial->stream, "at"), end);
    return WRITTEN;
}

static unsigned count_bits(const TsField *list)
{
    return MIN(list->count_field ? list->count_field->width_bits : 64, 32);
}

static Outcome run_encoder(TsTrial *trial, Run run)
{
    TsChecker *checker = trial->checker;
    const TsType *type = trial->type;
    ts_trial_start(trial, type->schema->c.writer, "the buffer", run.capacity);
    TsCell value = ts_trial_build(trial, trial->sample.value);
    if (run.overlong)
        ts_cell_set(ts_cell_member(ts_cell_member(value, run.overlong->c_name), "count"),
                    UINT64_C(1) << count_bits(run.overlong));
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
    return ts_status_is(checker, status, "TSM_OK")        ? WRITTEN
           : ts_status_is(checker, status, "TSM_FULL")    ? FULL
           : ts_status_is(checker, status, "TSM_INVALID") ? INVALID
                                                          : OTHER;
}

static Run roomy_run(const TsTrial *trial)
{
    return (Run){trial->sample.bytes->len + SPARE_BYTES, .uses_blocks = !trial->type->c.encode};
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
static bool report_misplaced(TsTrial *trial, TsPart *part, Run run)
{
    TsChecker *checker = trial->checker;
    if (!part->type || !ts_type_is_number(part->type) || part->field->kind != TS_FIELD_VALUE ||
        part->field->role != TS_ROLE_MEMBER || part->field->sets ||
        part->type->kind == TS_TYPE_BOOL)
        return false;
    uint64_t number = part->number;
    part->number = 0;
    run_encoder(trial, run);
    g_autofree uint8_t *before = g_memdup2(trial->wire->bytes, trial->wire->size_bytes);
    TsSite site = last_store(trial, part->offset_bytes);
    size_t wire_bits[64];
    bool is_misplaced = false;
    for (unsigned bit = 0; bit < part->width_bits; bit++) {
        bool is_sign = part->type->is_signed && bit + 1 == part->width_bits;
        part->number = (is_sign ? UINT64_MAX : 1) << bit;
        wire_bits[bit] =
            run_encoder(trial, run) == WRITTEN ? first_changed_bit(trial, before) : SIZE_MAX;
        if (wire_bits[bit] != SIZE_MAX)
            site = last_store(trial, wire_bits[bit] / 8);
        is_misplaced |= wire_bits[bit] != ts_part_wire_bit(part, bit);
    }
    part->number = number;
    return is_misplaced &&
           !ts_trial_fail(
               trial, site, trial->type->c.put, part,
               TS_SAY(checker, "stores %s in %s", ts_part_name(checker, part),
                      ts_part_placement_text(checker, part, wire_bits)),
               TS_SAY(checker, "the schema has it in %s", ts_part_layout_text(checker, part)));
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

static bool report_wrong_byte(TsTrial *trial, size_t offset_bytes, Run run)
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

static const char *function_of(const TsTrial *trial, Run run)
{
    return run.uses_blocks ? trial->type->c.put : trial->type->c.encode;
}

static bool report_refusal(TsTrial *trial, Run run, Outcome outcome)
{
    TsChecker *checker = trial->checker;
    /* `encode` only passes on what `measure` has decided. */
    if (outcome == INVALID && !run.uses_blocks &&
        run_encoder(trial, (Run){run.capacity, .uses_blocks = true}) != INVALID)
        run_encoder(trial, run);
    TsSite site = checker->machine->decision;
    const TsField *field = ts_field_in(checker, trial->type, site.statement);
    return ts_trial_fail(
        trial, site, function_of(trial, run), field ? &(TsPart){.field = field} : NULL,
        outcome == FULL ? TS_SAY(checker, "finds no room for %u bytes in a buffer of %zu",
                                 trial->sample.bytes->len, run.capacity)
                        : "refuses a value that fits",
        TS_SAY(checker, "the schema allows the tried value, which takes %u bytes",
               trial->sample.bytes->len));
}

static bool writes_sample(TsTrial *trial, Run run)
{
    TsChecker *checker = trial->checker;
    Outcome outcome = run_encoder(trial, run);
    if (!ts_trial_has_no_fault(trial, ""))
        return false;
    if (outcome != WRITTEN)
        return report_refusal(trial, run, outcome);
    size_t wrong_byte = ts_trial_first_wrong_byte(trial);
    if (!ts_trial_has_exact_accesses(trial, true))
        return false;
    /* A wrong length in the header mostly comes from a wrong measure. */
    if (wrong_byte < trial->sample.value->offset_bytes &&
        !(writes_sample(trial, (Run){run.capacity, .uses_blocks = true}) &&
          run_encoder(trial, run) == WRITTEN))
        return false;
    if (wrong_byte != SIZE_MAX)
        return report_wrong_byte(trial, wrong_byte, run);
    size_t size = trial->sample.bytes->len - trial->wire_offset;
    if (ts_trial_position(trial, "at") != size)
        return ts_trial_fail(
            trial, (TsSite){0}, function_of(trial, run), NULL,
            TS_SAY(checker, "advances by %zd bytes", (ssize_t)ts_trial_position(trial, "at")),
            TS_SAY(checker, "by the schema, the tried value takes %zu bytes", size));
    return run.uses_blocks || ts_trial_has_carried(trial, trial->type->c.encode);
}

static bool leaves_no_trace(TsTrial *trial, Run run)
{
    const TsWord start = {0, trial->wire};
    const uint8_t *set = memchr(trial->wire->is_set, true, trial->wire->size_bytes);
    if (!set && ts_trial_position(trial, "at") == start.bits)
        return true;
    return ts_trial_fail(trial,
                         set ? last_store(trial, (size_t)(set - trial->wire->is_set)) : (TsSite){0},
                         function_of(trial, run), NULL, "writes before it refuses a value",
                         "an encoder writes all of this or nothing");
}

/* The sample has been given a value that does not fit: `part` is `flaw`. */
static bool refuses(TsTrial *trial, Run run, const TsPart *part, const char *flaw)
{
    TsChecker *checker = trial->checker;
    const TsPart *misfit = trial->sample.misfit;
    trial->sample.misfit = part;
    Outcome outcome = run_encoder(trial, run);
    trial->sample.misfit = misfit;
    if (outcome == INVALID && !checker->machine->fault)
        return leaves_no_trace(trial, run);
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
        return writes_sample(trial, roomy_run(trial));
    return refuses(trial, roomy_run(trial), misfit,
                   misfit->type->kind == TS_TYPE_PACKET ? "cannot be trimmed" : "is too large");
}

static bool refuses_number(TsTrial *trial, TsPart *part, uint64_t number)
{
    uint64_t original = part->number;
    part->number = number;
    bool is_refused = refuses(
        trial, roomy_run(trial), part,
        TS_SAY(trial->checker, part->type->is_signed ? "is %" PRId64 : "is %" PRIu64, number));
    part->number = original;
    return is_refused;
}

static bool guards_number(TsTrial *trial, TsPart *part)
{
    const TsCarried *carried = part->field->sets;
    for (unsigned width = 0; carried && width <= MIN(9, ts_bit_mask(part->width_bits)); width++)
        if (!(carried->allowed >> width & 1) && !refuses_number(trial, part, width))
            return false;
    const TsCType *holder = ts_named_type(trial->checker, part->type->c.type);
    if (!holder || holder->form != TS_FORM_INTEGER || part->width_bits >= 8 * holder->size_bytes)
        return true;
    uint64_t beyond = UINT64_C(1) << (part->width_bits - part->type->is_signed);
    return refuses_number(trial, part, beyond) &&
           refuses_number(trial, part,
                          part->type->is_signed ? ~beyond
                                                : UINT64_C(1) << (8 * holder->size_bytes - 1));
}

static bool guards_list(TsTrial *trial, const TsPart *item)
{
    const TsField *field = item->field;
    Run overlong = roomy_run(trial);
    Run decoded = overlong;
    overlong.overlong = decoded.decoded = field;
    return (count_bits(field) >= 8 * ts_named_type(trial->checker, "size_t")->size_bytes ||
            refuses(trial, overlong, item, "has more elements than can be counted")) &&
           (!field->c_next ||
            refuses(trial, decoded, item, "is a decoded list, which has no items"));
}

static bool guards_slot(TsTrial *trial, TsSlot *slot, bool has_later_bytes)
{
    const TsField *field = slot->field;
    if (!ts_field_is_member(field) || slot->count == 0)
        return true;
    TsPart *part = &slot->items[slot->count - 1];
    if (ts_type_is_number(part->type) && !guards_number(trial, part))
        return false;
    if (field->c_list && !guards_list(trial, part))
        return false;
    if (field->presence != TS_IF_BYTES_REMAIN || !has_later_bytes)
        return true;
    size_t count = slot->count;
    slot->count = 0;
    bool is_refused = refuses(trial, roomy_run(trial), part, "is absent, but a later field is not");
    slot->count = count;
    return is_refused;
}

/* Every character in one place, and one that is not allowed in every place. */
static bool guards_characters(TsTrial *trial, TsPart *part)
{
    const TsStringFormat *format = part->type->string;
    for (unsigned character = 0; character <= UINT8_MAX && part->number > 0; character++) {
        bool is_allowed = format->allows[character] && (character > 0 || format->length_bytes > 0);
        bool is_first_of_kind = character == 0 || format->allows[character - 1];
        size_t places = !is_allowed && is_first_of_kind ? part->number : 1;
        for (size_t i = 0; i < places; i++) {
            uint8_t *on_wire = trial->sample.bytes->data + format->length_bytes + i;
            uint8_t original = part->text[i];
            *on_wire = part->text[i] = (uint8_t)character;
            bool is_right =
                is_allowed ? writes_sample(trial, roomy_run(trial))
                           : refuses(trial, roomy_run(trial), part,
                                     TS_SAY(trial->checker, "holds the byte 0x%02x", character));
            *on_wire = part->text[i] = original;
            if (!is_right)
                return false;
        }
    }
    return true;
}

static bool guards_tag(TsTrial *trial, TsPart *part)
{
    uint64_t unknown = 0;
    TS_EACH(const TsType, option, part->type->cases)
        unknown = MAX(unknown, option->id + 1);
    return unknown == 0 || unknown > ts_bit_mask(8 * part->type->width_bytes) ||
           refuses_number(trial, part, unknown);
}

static bool guards_room(TsTrial *trial, size_t capacity)
{
    TsChecker *checker = trial->checker;
    Run run = {.capacity = capacity};
    Outcome outcome = run_encoder(trial, run);
    if (outcome == FULL)
        return leaves_no_trace(trial, run);
    const char *expectation =
        TS_SAY(checker, "by the schema, the tried value takes %u bytes", trial->sample.bytes->len);
    TsMismatch finding = {.message =
                              TS_SAY(checker,
                                     "does not give TSM_FULL for a buffer of %zu bytes; a bounds "
                                     "check is missing or too weak",
                                     capacity),
                          .origin = &trial->type->info,
                          .expectation = expectation};
    const TsSite *site = &checker->machine->site;
    if (checker->machine->fault && site->statement) {
        finding.aside_place = ts_syntax_place(checker->syntax, site->statement->origin);
        finding.aside =
            TS_SAY(checker, "so '%s' %s", site->function->name, checker->machine->fault);
    }
    ts_mismatch_at(checker,
                   (TsSite){.function = ts_syntax_find(checker->syntax, trial->type->c.encode)},
                   NULL, finding);
    return false;
}

typedef struct {
    TsChecker *checker;
    uint64_t size_bytes;
    bool was_asked;
} Pretence;

static TsWord pretend_to_measure(void *context, const TsWord *arguments)
{
    Pretence *pretence = context;
    TsCell size = {arguments[1], ts_named_type(pretence->checker, "uint64_t"),
                   pretence->checker->machine->is_big_endian};
    ts_cell_set(size, pretence->size_bytes);
    pretence->was_asked = true;
    return (TsWord){.bits = true};
}

/* A body at the limit of the header's length may take gigabytes, so its measure is made up. */
static bool guards_length(TsTrial *trial, uint64_t size_bytes, Outcome expected)
{
    TsChecker *checker = trial->checker;
    TsCEntity *measure = ts_syntax_find(checker->syntax, trial->type->c.measure);
    Pretence pretence = {checker, size_bytes, false};
    ts_machine_replace(checker->machine, measure, pretend_to_measure, &pretence);
    Outcome outcome = run_encoder(trial, (Run){0});
    ts_machine_replace(checker->machine, measure, NULL, NULL);
    const TsStream *stream = &trial->type->schema->stream;
    return !pretence.was_asked || outcome == expected ||
           ts_trial_fail(trial, (TsSite){0}, trial->type->c.encode,
                         &(TsPart){.field = stream->length_field},
                         TS_SAY(checker, "%s a body of %" PRIu64 " bytes",
                                expected == INVALID ? "does not refuse" : "refuses", size_bytes),
                         TS_SAY(checker, "this length allows a body of up to %" PRIu64 " bytes",
                                stream->most_body_bytes));
}

bool ts_trial_encoder_guards(TsTrial *trial)
{
    TsPart *value = trial->sample.value;
    size_t size = trial->sample.bytes->len;
    if (!writes_sample(trial, (Run){value->size_bytes, .uses_blocks = true}))
        return false;
    if (trial->type->c.encode &&
        (!writes_sample(trial, (Run){.capacity = size}) ||
         (size > 0 && !(guards_room(trial, size - 1) && guards_room(trial, 0)))))
        return false;
    uint64_t most = trial->type->schema->stream.most_body_bytes;
    if (trial->sample.header && !trial->type->is_fixed && most <= UINT32_MAX &&
        !(guards_length(trial, most, FULL) && guards_length(trial, most + 1, INVALID)))
        return false;
    if (value->type->kind == TS_TYPE_STRING)
        return guards_characters(trial, value);
    if (value->option)
        return guards_tag(trial, value);
    size_t stride = ts_trial_stride(trial, value->slot_count);
    for (size_t i = 0; i < value->slot_count; i += stride)
        if (!guards_slot(trial, &value->slots[i],
                         i + 1 < value->slot_count && value->slots[i + 1].count > 0))
            return false;
    return true;
}
