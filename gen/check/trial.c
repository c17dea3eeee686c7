/* What trials of encoders, decoders and framing share. */
#include "check/trial.h"

#include <string.h>

enum {
    PARTS_PER_SERIES = 1 << 19
};

void ts_trial_init(TsTrial *trial, TsChecker *checker)
{
    *trial = (TsTrial){checker,
                       .sample = {.arena = ts_arena_new(), .bytes = g_byte_array_sized_new(1024)}};
}

void ts_trial_clear(TsTrial *trial)
{
    ts_arena_free(trial->sample.arena);
    g_byte_array_unref(trial->sample.bytes);
}

bool ts_trial_find_sample(TsTrial *trial, TsRecipe recipe)
{
    static const unsigned shapes[][2] = {{2, 5}, {1, 1}, {1, 0}, {0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        recipe.elements = shapes[i][0];
        recipe.characters = shapes[i][1];
        ts_sample_make(&trial->sample, trial->type, recipe);
        if (!trial->sample.misfit && !trial->sample.is_too_large)
            return true;
    }
    return false;
}

static TsCell carried_cell(const TsTrial *trial, const TsCarried *carried)
{
    return ts_cell_element(ts_cell_member(ts_cell_member(trial->stream, "state"), "carried"),
                           carried->index);
}

void ts_trial_start(TsTrial *trial, const char *maker, const char *buffer_name, size_t size_bytes)
{
    TsChecker *checker = trial->checker;
    TsMachine *machine = checker->machine;
    ts_machine_reset(machine);
    trial->difference = (TsDifference){0};
    trial->wire_offset = 0;
    trial->wire = ts_block_new(machine->arena, buffer_name, size_bytes);
    trial->wire->is_watched = trial->wire->is_unaligned = true;
    trial->stream =
        (TsCell){TS_CALL(checker, maker, {0, trial->wire}, {.bits = size_bytes}),
                 ts_syntax_find(checker->syntax, maker)->type->target, machine->is_big_endian};
    if (trial->sample.recipe.carried > 0)
        TS_EACH(const TsCarried, carried, trial->type->schema->carried)
            ts_cell_set(carried_cell(trial, carried),
                        ts_sample_carried_width(&trial->sample, carried));
}

size_t ts_trial_position(const TsTrial *trial, const char *member)
{
    TsWord at;
    ts_cell_read(ts_cell_member(trial->stream, member), &at);
    return at.block == trial->wire ? at.bits : SIZE_MAX;
}

static unsigned halves_of(const TsTrial *trial, const TsType *type)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(trial->checker->faulty_halves, type));
}

unsigned ts_trial_faulty_halves(const TsTrial *trial)
{
    const TsType *type = trial->type;
    unsigned halves = halves_of(trial, type);
    if (type->kind == TS_TYPE_PACKET)
        halves |= halves_of(trial, type->schema->stream.header);
    TS_EACH(const TsType, option, type->cases)
        halves |= halves_of(trial, option);
    TS_EACH(const TsField, field, type->fields) {
        halves |= halves_of(trial, field->type);
        TS_EACH(const TsField, bit_field, field->bit_fields)
            halves |= halves_of(trial, bit_field->type);
    }
    return halves;
}

size_t ts_trial_stride(const TsTrial *trial, size_t count)
{
    return 1 +
           count * (trial->sample.part_count + trial->sample.bytes->len / 16) / PARTS_PER_SERIES;
}

bool ts_trial_fail(TsTrial *trial, TsSite site, const char *function, const TsPart *part,
                   const char *message, const char *expectation)
{
    if (!site.function)
        site = ts_function_site(trial->checker, function);
    ts_mismatch_at(trial->checker, site, part ? part->field : NULL,
                   (TsMismatch){.message = message,
                                .origin = part ? ts_part_origin(part) : &trial->type->info,
                                .expectation = expectation});
    return false;
}

bool ts_trial_has_no_fault(TsTrial *trial, const char *circumstance)
{
    TsChecker *checker = trial->checker;
    if (!checker->machine->fault)
        return true;
    const TsField *field = ts_field_in(checker, trial->type, checker->machine->site.statement);
    const TsPart *value = trial->sample.value;
    const TsSlot *slot = field ? ts_part_slot(value, field) : NULL;
    const TsPart *part = slot && slot->count == 1 ? slot->items : NULL;
    const char *expectation = part ? ts_part_named_expectation(checker, part)
                                   : TS_SAY(checker, "by the schema, %s '%s' takes %zu bytes",
                                            trial->type->is_fixed ? "each" : "the tried",
                                            trial->type->info.name, value->size_bytes);
    return !ts_mismatch_fault(checker, field ? &field->info : &trial->type->info, circumstance,
                              expectation);
}

/* The elements of lists of bytes may be copied together. */
static bool is_lone_number(const TsPart *part)
{
    return part && part->type && ts_type_is_number(part->type) &&
           (part->field->multiplicity == TS_ONE || part->size_bytes > 1);
}

static bool fail_access(TsTrial *trial, const TsAccess *access, const TsPart *part)
{
    TsChecker *checker = trial->checker;
    return ts_trial_fail(
        trial, access->site, NULL, part,
        TS_SAY(checker, "%s %s for %s", access->is_store ? "stores" : "loads",
               ts_part_span_text(checker, part, trial->wire_offset + access->at.bits,
                                 access->size_bytes),
               ts_part_name(checker, part)),
        ts_part_expectation(checker, part));
}

static bool has_no_wide_access(TsTrial *trial, bool is_store, uint8_t *is_touched)
{
    const GArray *accesses = trial->checker->machine->accesses;
    for (unsigned i = 0; i < accesses->len; i++) {
        const TsAccess *access = &g_array_index(accesses, TsAccess, i);
        if (access->at.block != trial->wire || access->is_store != is_store)
            continue;
        memset(is_touched + access->at.bits, true, access->size_bytes);
        size_t start = trial->wire_offset + access->at.bits;
        const TsPart *first = ts_sample_leaf_at(&trial->sample, start);
        if (first && start + access->size_bytes <= first->offset_bytes + first->size_bytes)
            continue;
        const TsPart *last = ts_sample_leaf_at(&trial->sample, start + access->size_bytes - 1);
        bool is_gap = first && !first->type;
        if (is_lone_number(first) || is_gap || is_lone_number(last))
            return fail_access(trial, access, is_lone_number(first) || is_gap ? first : last);
    }
    return true;
}

bool ts_trial_has_exact_accesses(TsTrial *trial, bool is_store)
{
    TsMachine *machine = trial->checker->machine;
    uint8_t *is_touched = ts_arena_alloc(machine->arena, trial->wire->size_bytes);
    if (!has_no_wide_access(trial, is_store, is_touched))
        return false;
    TS_EACH(const TsPart, leaf, trial->sample.leaves) {
        if (!is_lone_number(leaf) || leaf->offset_bytes < trial->wire_offset)
            continue;
        size_t start = leaf->offset_bytes - trial->wire_offset;
        const uint8_t *touched = memchr(is_touched + start, true, leaf->size_bytes);
        if (touched && memchr(is_touched + start, false, leaf->size_bytes)) {
            TsWord at = {(uint64_t)(touched - is_touched), trial->wire};
            return fail_access(trial, ts_machine_last_access(machine, at, is_store), leaf);
        }
    }
    return true;
}

bool ts_trial_has_initial_state(TsTrial *trial, const TsSchema *schema, const char *maker)
{
    TsChecker *checker = trial->checker;
    TS_EACH(const TsCarried, carried, schema->carried) {
        ts_trial_start(trial, maker, "the buffer", 0);
        if (ts_cell_is(carried_cell(trial, carried), carried->initial))
            continue;
        ts_mismatch_at(
            checker, ts_function_site(checker, maker), NULL,
            (TsMismatch){.message = TS_SAY(checker, "starts '%s' wrongly", carried->info.name),
                         .origin = &carried->info,
                         .expectation = TS_SAY(checker, "it is %u at first", carried->initial)});
        return false;
    }
    return true;
}

bool ts_trial_has_carried(TsTrial *trial, const char *function)
{
    const TsPart *value = trial->sample.value;
    TS_EACH_SLOT(slot, value) {
        const TsCarried *carried = slot->field->sets;
        if (carried && !ts_cell_is(carried_cell(trial, carried), slot->items->number))
            return ts_trial_fail(
                trial, (TsSite){0}, function, slot->items,
                TS_SAY(trial->checker, "does not carry '%s' forward", carried->info.name),
                "the schema has this field set it for later packets");
    }
    return true;
}
