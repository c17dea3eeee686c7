/* What a decoder must refuse: input that is cut short or damaged. */
#include "check/decoders.h"

enum {
    EVERY_CUT_BYTES = 64
};

static bool accepts(TsTrial *trial, const uint8_t *bytes, size_t size_bytes)
{
    TsCell value;
    uint64_t status = ts_decoder_run(trial, bytes, size_bytes, &value);
    return ts_status_is(trial->checker, status, "TSM_OK") &&
           ts_trial_explore(trial, trial->type, value);
}

/* Whether an open type may end here: between the elements of a list, or before an optional part. */
static bool may_end_at(const TsPart *part, size_t offset_bytes)
{
    if (part->option)
        return may_end_at(part->option, offset_bytes);
    TS_EACH_SLOT(slot, part)
        for (size_t i = 0; i < slot->count; i++) {
            const TsPart *item = &slot->items[i];
            if (item->offset_bytes == offset_bytes &&
                (slot->field->multiplicity == TS_TO_THE_END ||
                 (slot->field->presence == TS_IF_BYTES_REMAIN && i == 0)))
                return true;
            if (item->type && item->type->extent == TS_EXTENT_OPEN &&
                may_end_at(item, offset_bytes))
                return true;
        }
    return false;
}

static bool guards_cut(TsTrial *trial, size_t size_bytes)
{
    TsChecker *checker = trial->checker;
    const TsPart *value = trial->sample.value;
    size_t cut = value->offset_bytes + size_bytes;
    bool is_accepted = accepts(trial, trial->sample.bytes->data, size_bytes);
    if (!checker->machine->fault && (!is_accepted || may_end_at(value, cut)))
        return true;
    const TsPart *leaf = ts_sample_leaf_at(&trial->sample, cut);
    const TsMachine *machine = checker->machine;
    return ts_trial_fail(trial, machine->fault ? machine->site : (TsSite){0}, trial->type->c.decode,
                         leaf,
                         TS_SAY(checker, "%s; a bounds check is missing or too weak",
                                machine->fault ? machine->fault
                                               : TS_SAY(checker, "accepts %zu of %zu bytes",
                                                        size_bytes, value->size_bytes)),
                         ts_part_named_expectation(checker, leaf));
}

static bool guards_ends(TsTrial *trial, const TsPart *part)
{
    size_t start = part->offset_bytes - trial->sample.value->offset_bytes;
    return part->size_bytes == 0 ||
           (guards_cut(trial, start + part->size_bytes - 1) && guards_cut(trial, start));
}

static bool guards_cuts(TsTrial *trial)
{
    const TsPart *value = trial->sample.value;
    if (value->size_bytes <= EVERY_CUT_BYTES) {
        for (size_t size = value->size_bytes; size-- > 0;)
            if (!guards_cut(trial, size))
                return false;
        return true;
    }
    /* The types within have had their own cuts. */
    size_t stride = ts_trial_stride(trial, 4 * value->slot_count);
    for (size_t i = 0; i < value->slot_count; i += stride) {
        const TsSlot *slot = &value->slots[i];
        if (slot->count > 0 && !(guards_ends(trial, &slot->items[slot->count - 1]) &&
                                 (slot->count == 1 || guards_ends(trial, slot->items))))
            return false;
    }
    return guards_ends(trial, value);
}

/* Decodes the sample with another number in `part`. It must never read astray. */
static bool survives(TsTrial *trial, const TsPart *part, uint64_t number, bool must_refuse)
{
    TsChecker *checker = trial->checker;
    const GByteArray *sample = trial->sample.bytes;
    g_autofree uint8_t *bytes = g_memdup2(sample->data, sample->len);
    number &= ts_bit_mask(part->width_bits);
    ts_part_store(part, number, bytes);
    bool is_accepted = accepts(trial, bytes, trial->sample.value->size_bytes);
    const TsMachine *machine = checker->machine;
    if (!machine->fault && !(is_accepted && must_refuse))
        return true;
    const char *subject = TS_SAY(checker, "%s%s", part->type->string ? "the length of " : "",
                                 ts_part_name(checker, part));
    return ts_trial_fail(
        trial, machine->fault ? machine->site : (TsSite){0}, trial->type->c.decode, part,
        machine->fault ? TS_SAY(checker, "%s, if %s is %" PRIu64 "; a bounds check is missing",
                                machine->fault, subject, number)
                       : TS_SAY(checker, "accepts %" PRIu64 " for %s", number, subject),
        TS_SAY(checker, "the schema has it in %s, and allows no such value there",
               ts_part_layout_text(checker, part)));
}

/* Any number is a fine flag, and the offset of a part whose flag is off leads nowhere. */
static bool is_followed(const TsPart *part)
{
    const TsField *field = part->field;
    if (!field || field->role == TS_ROLE_FLAG)
        return !field;
    return field->role != TS_ROLE_OFFSET || field->subject->presence != TS_IF_FLAG ||
           ts_part_slot(part->parent, field->subject)->count > 0;
}

/* Counts, offsets and lengths: a little too much, far too much, and what wraps a product. */
static bool guards_extent(TsTrial *trial, const TsPart *part)
{
    uint64_t top_bit = UINT64_C(1) << (part->width_bits - 1);
    const uint64_t numbers[] = {0,
                                part->number + 1,
                                part->number + 2,
                                trial->sample.value->size_bytes + 1,
                                top_bit | 1,
                                (UINT64_C(1) << 32) | part->number,
                                UINT64_MAX};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        uint64_t number = numbers[i] & ts_bit_mask(part->width_bits);
        if (!survives(trial, part, number,
                      is_followed(part) && number > trial->sample.value->size_bytes + 1))
            return false;
    }
    return true;
}

static bool guards_number(TsTrial *trial, const TsPart *part)
{
    const TsField *field = part->field;
    if (field->role == TS_ROLE_CONSTANT || field->role == TS_ROLE_TAG) {
        for (unsigned bit = 0; bit < part->width_bits; bit++)
            if (!survives(trial, part, part->number ^ UINT64_C(1) << bit, true))
                return false;
        return true;
    }
    for (unsigned width = 0; field->sets && width <= MIN(9, ts_bit_mask(part->width_bits)); width++)
        if (!survives(trial, part, width, !(field->sets->allowed >> width & 1)))
            return false;
    bool tells_extent = field->kind == TS_FIELD_TABLE || field->role >= TS_ROLE_COUNT;
    return !tells_extent || guards_extent(trial, part);
}

static bool guards_string(TsTrial *trial, const TsPart *part)
{
    const TsStringFormat *format = part->type->string;
    if (format->length_bytes == 0)
        return true;
    if (!guards_extent(trial, part))
        return false;
    if (!format->is_terminated)
        return true;
    if (!survives(trial, part, 0, true))
        return false;
    g_autofree uint8_t *bytes = g_memdup2(trial->sample.bytes->data, trial->sample.bytes->len);
    bytes[format->length_bytes + part->number] = 1;
    return !accepts(trial, bytes, part->size_bytes) ||
           ts_trial_fail(trial, (TsSite){0}, part->type->c.decode, part,
                         "accepts a string without its terminator", "the schema calls for one");
}

static bool guards_tag(TsTrial *trial, const TsPart *part)
{
    const TsPart *tag = part->option->slots->items;
    for (unsigned bit = 0; bit < tag->width_bits; bit++) {
        uint64_t number = tag->number ^ UINT64_C(1) << bit;
        bool is_known = false;
        TS_EACH(const TsType, option, part->type->cases)
            is_known |= option->id == number;
        if (!survives(trial, tag, number, !is_known))
            return false;
    }
    return true;
}

bool ts_trial_decoder_guards(TsTrial *trial)
{
    const TsPart *value = trial->sample.value;
    if (!ts_decoder_reads_sample(trial, value->size_bytes) || !guards_cuts(trial))
        return false;
    if (value->type->kind == TS_TYPE_STRING)
        return guards_string(trial, value);
    if (value->option)
        return guards_tag(trial, value);
    size_t stride = ts_trial_stride(trial, value->slot_count);
    for (size_t i = 0; i < value->slot_count; i += stride) {
        const TsSlot *slot = &value->slots[i];
        const TsPart *last = slot->count > 0 ? &slot->items[slot->count - 1] : NULL;
        if (last && last->type && ts_type_is_number(last->type) && !guards_number(trial, last))
            return false;
    }
    return true;
}
