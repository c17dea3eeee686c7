/* What an encoder must refuse: values that do not fit their fields, and too little room. */
#include "check/encoders.h"

static unsigned count_bits(const TsField *list)
{
    return MIN(list->count_field ? list->count_field->width_bits : 64, 32);
}

static unsigned size_bits(const TsTrial *trial)
{
    return 8 * (unsigned)ts_named_type(trial->checker, "size_t")->size_bytes;
}

static bool refuses_number(TsTrial *trial, TsPart *part, uint64_t number)
{
    uint64_t original = part->number;
    part->number = number;
    bool is_refused = ts_encoder_refuses(
        trial, ts_encoder_roomy_run(trial), part,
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
    TsEncoderRun overlong = ts_encoder_roomy_run(trial);
    TsEncoderRun decoded = overlong;
    overlong.long_list = decoded.decoded = field;
    overlong.long_count = UINT64_C(1) << count_bits(field);
    return (count_bits(field) >= size_bits(trial) ||
            ts_encoder_refuses(trial, overlong, item, "has more elements than can be counted")) &&
           (!field->c_next ||
            ts_encoder_refuses(trial, decoded, item, "is a decoded list, which has no items"));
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
    bool is_refused = ts_encoder_refuses(trial, ts_encoder_roomy_run(trial), part,
                                         "is absent, but a later field is not");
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
            bool is_right = is_allowed
                                ? ts_encoder_writes_sample(trial, ts_encoder_roomy_run(trial))
                                : ts_encoder_refuses(
                                      trial, ts_encoder_roomy_run(trial), part,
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
    TsEncoderRun run = {.capacity = capacity};
    TsEncoderOutcome outcome = ts_encoder_run(trial, run);
    if (outcome == TS_WAS_FULL)
        return ts_encoder_leaves_no_trace(trial, run);

    TsMismatch finding = {.message =
                              TS_SAY(checker,
                                     "does not give TSM_FULL for a buffer of %zu bytes; a bounds "
                                     "check is missing or too weak",
                                     capacity),
                          .origin = &trial->type->info,
                          .expectation = ts_size_expectation(checker, trial->sample.bytes->len)};
    const TsSite *site = &checker->machine->site;
    if (checker->machine->fault && site->statement) {
        finding.aside_place = ts_syntax_place(checker->syntax, site->statement->origin);
        finding.aside =
            TS_SAY(checker, "so '%s' %s", site->function->name, checker->machine->fault);
    }
    ts_mismatch_at(checker, ts_function_site(checker, trial->type->c.encode), NULL, finding);
    return false;
}

/* Stands in for a `measure` function, since a value at a limit may take gigabytes. */
typedef struct {
    TsChecker *checker;
    const TsType *type;
    uint64_t size_bytes;
    size_t calls_before; /* these find the type's least size */
    size_t call_count;
} Pretence;

static TsWord pretend_to_measure(void *context, const TsWord *arguments)
{
    Pretence *pretence = context;
    TsCell size = {arguments[1], ts_named_type(pretence->checker, "uint64_t"),
                   pretence->checker->machine->is_big_endian};
    TsWord earlier;
    ts_cell_read(size, &earlier);
    bool is_chosen = pretence->call_count++ == pretence->calls_before;
    ts_cell_set(size,
                earlier.bits + (is_chosen ? pretence->size_bytes : pretence->type->least_bytes));
    return (TsWord){.bits = true};
}

/* Also true if the encoder measures in some other way, so that nothing can be told. */
static bool gives_on_pretence(TsTrial *trial, TsEncoderRun run, Pretence pretence,
                              TsEncoderOutcome expected)
{
    TsChecker *checker = pretence.checker = trial->checker;
    TsCEntity *measure = ts_syntax_find(checker->syntax, pretence.type->c.measure);
    ts_machine_replace(checker->machine, measure, pretend_to_measure, &pretence);
    TsEncoderOutcome outcome = ts_encoder_run(trial, run);
    ts_machine_replace(checker->machine, measure, NULL, NULL);
    return outcome == expected || pretence.call_count <= pretence.calls_before;
}

static bool guards_length(TsTrial *trial, uint64_t size_bytes, TsEncoderOutcome expected)
{
    TsChecker *checker = trial->checker;
    Pretence pretence = {.type = trial->type, .size_bytes = size_bytes};
    const TsStream *stream = &trial->type->schema->stream;
    return gives_on_pretence(trial, (TsEncoderRun){0}, pretence, expected) ||
           ts_trial_fail(
               trial, (TsSite){0}, trial->type->c.encode, &(TsPart){.field = stream->length_field},
               TS_SAY(checker, "%s a body of %" PRIu64 " bytes",
                      expected == TS_WAS_INVALID ? "does not refuse" : "refuses", size_bytes),
               TS_SAY(checker, "this length allows a body of up to %" PRIu64 " bytes",
                      stream->most_body_bytes));
}

/* How many values of that type come before `stop`, which is how often their `measure` is called. */
static size_t count_values(const TsPart *part, const TsType *type, const TsPart *stop,
                           bool *has_stopped)
{
    if ((*has_stopped |= part == stop))
        return 0;
    if (part->type == type)
        return 1;
    size_t count = part->option ? count_values(part->option, type, stop, has_stopped) : 0;
    TS_EACH_SLOT(slot, part)
        for (size_t i = 0; i < slot->count; i++)
            count += count_values(&slot->items[i], type, stop, has_stopped);
    return count;
}

/* Lets an earlier part grow until `offset` cannot say the distance. */
static bool refuses_growth(TsTrial *trial, const TsPart *offset, const TsSlot *slot)
{
    const TsField *field = slot->field;
    const uint64_t beyond = UINT64_C(1) << offset->width_bits;
    TsEncoderRun run = {.uses_blocks = true};
    if (!ts_type_is_number(field->type)) {
        Pretence pretence = {.type = field->type, .size_bytes = beyond};
        pretence.calls_before =
            count_values(trial->sample.value, field->type, slot->items, &(bool){false});
        return gives_on_pretence(trial, run, pretence, TS_WAS_INVALID);
    }
    run.long_list = field;
    run.long_count = slot->count + (beyond - offset->number - 1) / field->type->width_bytes + 1;
    /* Elements that each need a look are not there to be seen, and the run stops at a fault. */
    return run.long_count > ts_bit_mask(MIN(count_bits(field), size_bits(trial))) ||
           ts_encoder_run(trial, run) == TS_WAS_INVALID || trial->checker->machine->fault;
}

static bool can_grow(const TsSlot *slot)
{
    const TsField *field = slot->field;
    if (field->kind != TS_FIELD_VALUE || slot->count == 0)
        return false;
    if (ts_type_is_number(field->type))
        return ts_field_is_list(field) && !field->table;
    return ts_field_is_list(field) || !field->type->is_fixed;
}

/* The last offset in the slot of `pointer` must be refused if the nearest part before its target
 * is too large. In a table, that part is the first element, if there are two. */
static bool guards_offset(TsTrial *trial, const TsSlot *target, const TsField *pointer)
{
    const TsPart *value = trial->sample.value;
    const TsSlot *offsets = pointer && target->count > 0 ? ts_part_slot(value, pointer) : NULL;
    if (!offsets || pointer->width_bits == 64)
        return true;
    const TsPart *offset = &offsets->items[offsets->count - 1];
    const TsSlot *slot = offsets->count > 1 ? target : target - 1;
    while (slot != value->slots && slot->field != target->field->base && !can_grow(slot))
        slot--;
    if (!can_grow(slot))
        return true;
    trial->sample.misfit = offset;
    bool is_refused = refuses_growth(trial, offset, slot);
    trial->sample.misfit = NULL;
    return is_refused ||
           ts_trial_fail(trial, (TsSite){0}, trial->type->c.measure, offset,
                         TS_SAY(trial->checker, "does not refuse a value in which %s is too large",
                                ts_part_name(trial->checker, offset)),
                         "the schema has no bytes for such a value");
}

bool ts_trial_encoder_guards(TsTrial *trial)
{
    TsPart *value = trial->sample.value;
    size_t size = trial->sample.bytes->len;
    if (!ts_encoder_writes_sample(trial, (TsEncoderRun){value->size_bytes, .uses_blocks = true}))
        return false;
    if (trial->type->c.encode &&
        (!ts_encoder_writes_sample(trial, (TsEncoderRun){.capacity = size}) ||
         (size > 0 && !(guards_room(trial, size - 1) && guards_room(trial, 0)))))
        return false;
    uint64_t most = trial->type->schema->stream.most_body_bytes;
    if (trial->sample.header && !trial->type->is_fixed && most <= UINT32_MAX &&
        !(guards_length(trial, most, TS_WAS_FULL) &&
          guards_length(trial, most + 1, TS_WAS_INVALID)))
        return false;
    if (value->type->kind == TS_TYPE_STRING)
        return guards_characters(trial, value);
    if (value->option)
        return guards_tag(trial, value);
    size_t stride = ts_trial_stride(trial, value->slot_count);
    for (size_t i = 0; i < value->slot_count; i += stride) {
        TsSlot *slot = &value->slots[i];
        if (!guards_slot(trial, slot, i + 1 < value->slot_count && slot[1].count > 0) ||
            !guards_offset(trial, slot, slot->field->offset_field) ||
            !guards_offset(trial, slot, slot->field->table))
            return false;
    }
    return true;
}
