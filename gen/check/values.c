/* Moves samples into the generated structs, and reads decoded structs back. */
#include "check/trial.h"

#include <string.h>

static void build_part(TsTrial *trial, const TsPart *part, TsCell cell);

static TsWord new_zeros(TsMachine *machine, const char *name, size_t size_bytes)
{
    TsWord at = {0, ts_block_new(machine->arena, name, size_bytes)};
    ts_block_fill(at, 0, size_bytes);
    at.block->is_read_only = true;
    return at;
}

/* The cell of one of a field's values, unless they are a list. */
static TsCell cell_in_place(const TsField *field, TsCell member, size_t index)
{
    return field->multiplicity == TS_FIXED_COUNT ? ts_cell_element(member, index) : member;
}

static void build_slot(TsTrial *trial, const TsSlot *slot, TsCell record)
{
    const TsField *field = slot->field;
    TsCell member = ts_cell_member(record, field->c_name);
    if (field->c_has)
        ts_cell_set(ts_cell_member(record, field->c_has), slot->count > 0);
    TsCell items = field->c_list ? ts_cell_member(member, "items") : (TsCell){0};
    if (field->c_list && slot->count > 0) {
        ts_cell_write(items, new_zeros(trial->checker->machine, "the list",
                                       slot->count * items.type->target->size_bytes));
        ts_cell_set(ts_cell_member(member, "count"), slot->count);
    }
    for (size_t i = 0; i < slot->count; i++)
        build_part(trial, &slot->items[i],
                   field->c_list ? ts_cell_element(items, i) : cell_in_place(field, member, i));
}

static TsCell option_cell(TsCell cell, const TsType *option)
{
    return ts_cell_member(ts_cell_member(cell, "as"), option->c.member);
}

static void build_part(TsTrial *trial, const TsPart *part, TsCell cell)
{
    if (ts_type_is_number(part->type)) {
        /* A packet's encoder fills in the id and the length, whatever its caller gives. */
        bool is_filled_in = trial->sample.header && part->field->role != TS_ROLE_MEMBER;
        ts_cell_set(cell, is_filled_in ? ~part->number : part->number);
    } else if (part->type->kind == TS_TYPE_STRING && part->number > 0) {
        TsWord text = new_zeros(trial->checker->machine, "the text", part->number);
        ts_block_write(text, part->text, part->number);
        ts_cell_write(ts_cell_member(cell, "data"), text);
        ts_cell_set(ts_cell_member(cell, "size"), part->number);
    } else if (part->option) {
        ts_cell_set(ts_cell_member(cell, "tag"), part->number);
        build_part(trial, part->option, option_cell(cell, part->option->type));
    }
    for (size_t i = 0; i < part->slot_count; i++)
        if (ts_field_is_member(part->slots[i].field))
            build_slot(trial, &part->slots[i], cell);
}

TsCell ts_trial_build(TsTrial *trial, const TsPart *part)
{
    TsMachine *machine = trial->checker->machine;
    const TsCType *type = ts_named_type(trial->checker, part->type->c.type);
    TsCell cell = {new_zeros(machine, "the value", type->size_bytes), type, machine->is_big_endian};
    build_part(trial, part, cell);
    return cell;
}

static void differ(TsTrial *trial, TsDifference difference)
{
    if (!trial->difference.actual && !trial->checker->machine->fault)
        trial->difference = difference;
}

static const char *show(TsTrial *trial, const char *noun, uint64_t number, bool is_signed)
{
    return is_signed       ? TS_SAY(trial->checker, "%s %" PRId64, noun, (int64_t)number)
           : number < 1000 ? TS_SAY(trial->checker, "%s %" PRIu64, noun, number)
                           : TS_SAY(trial->checker, "%s 0x%" PRIx64, noun, number);
}

static bool expect(TsTrial *trial, TsDifference where, const char *noun, uint64_t expected)
{
    if (ts_cell_is(where.cell, expected))
        return true;
    if (trial->difference.actual)
        return false;
    TsWord value;
    bool is_signed = where.cell.type && where.cell.type->is_signed;
    where.actual = ts_cell_read(where.cell, &value) ? show(trial, noun, value.bits, is_signed)
                                                    : TS_SAY(trial->checker, "no %s", noun + 4);
    where.expected = show(trial, noun, expected, is_signed);
    differ(trial, where);
    return false;
}

static bool views_bytes(const TsTrial *trial, TsCell pointer, size_t offset_bytes, size_t size)
{
    TsWord at;
    ts_cell_read(pointer, &at);
    /* A reader may have gathered the packet in its own buffer. */
    if (at.block == trial->wire && trial->wire_offset + at.bits != offset_bytes && size > 0)
        return false;
    return size == 0 ||
           (ts_block_holds(at, size) &&
            memcmp(at.block->bytes + at.bits, trial->sample.bytes->data + offset_bytes, size) == 0);
}

static void expect_view(TsTrial *trial, TsDifference where, size_t offset_bytes, size_t size)
{
    where.actual = "a view of the wrong bytes";
    where.expected = "a view of its own";
    if (!views_bytes(trial, where.cell, offset_bytes, size))
        differ(trial, where);
}

/* Returns the status, and gives the element. */
static uint64_t step(TsTrial *trial, const TsField *field, TsCell list, TsCell *item)
{
    *item = ts_machine_new_cell(trial->checker->machine, ts_cell_member(list, "items").type->target,
                                "the element");
    item->at.block->is_watched = true;
    return TS_CALL(trial->checker, field->c_next, list.at, item->at).bits;
}

static void compare_list(TsTrial *trial, const TsSlot *slot, TsCell list)
{
    TsChecker *checker = trial->checker;
    const TsField *field = slot->field;
    bool is_open_ended = field->multiplicity == TS_TO_THE_END && !field->type->is_fixed;
    if (!expect(trial, (TsDifference){.field = field, .cell = ts_cell_member(list, "count")},
                "the count", is_open_ended ? 0 : slot->count))
        return;
    if (!field->c_next) {
        expect_view(trial, (TsDifference){.field = field, .cell = ts_cell_member(list, "items")},
                    slot->offset_bytes, slot->count);
        return;
    }
    for (size_t i = 0; i <= slot->count; i++) {
        TsCell item;
        uint64_t status = step(trial, field, list, &item);
        const char *expected = i < slot->count ? "TSM_OK" : "TSM_END";
        if (!ts_status_is(checker, status, expected)) {
            differ(trial, (TsDifference){.field = field,
                                         .actual = TS_SAY(checker, "%s for element %zu",
                                                          ts_status_name(checker, status), i),
                                         .expected = expected,
                                         .site = checker->machine->verdict});
            return;
        }
        if (i < slot->count)
            ts_trial_compare(trial, &slot->items[i], item);
    }
}

static void compare_slot(TsTrial *trial, const TsSlot *slot, TsCell record)
{
    const TsField *field = slot->field;
    TsCell member = ts_cell_member(record, field->c_name);
    if (field->c_has &&
        !expect(trial, (TsDifference){.field = field, .cell = ts_cell_member(record, field->c_has)},
                "the presence", slot->count > 0))
        return;
    if (field->c_list)
        compare_list(trial, slot, member);
    for (size_t i = 0; !field->c_list && i < slot->count; i++)
        ts_trial_compare(trial, &slot->items[i], cell_in_place(field, member, i));
}

void ts_trial_compare(TsTrial *trial, TsPart *part, TsCell cell)
{
    TsDifference where = {part, part->field, .cell = cell};
    part->cell = cell;
    if (ts_type_is_number(part->type)) {
        expect(trial, where, "the value", part->number);
    } else if (part->type->kind == TS_TYPE_STRING) {
        where.cell = ts_cell_member(cell, "size");
        expect(trial, where, "the size", part->number);
        where.cell = ts_cell_member(cell, "data");
        expect_view(trial, where, part->offset_bytes + part->type->string->length_bytes,
                    part->number);
    } else if (part->option) {
        where.cell = ts_cell_member(cell, "tag");
        if (expect(trial, where, "the tag", part->number))
            ts_trial_compare(trial, part->option, option_cell(cell, part->option->type));
    }
    for (size_t i = 0; i < part->slot_count; i++)
        if (ts_field_is_member(part->slots[i].field))
            compare_slot(trial, &part->slots[i], cell);
}

/* A view that reaches past the input would make the decoder's caller read there. */
static bool explore_view(TsTrial *trial, TsCell pointer, TsCell size_cell)
{
    TsMachine *machine = trial->checker->machine;
    TsWord at;
    TsWord size;
    ts_cell_read(pointer, &at);
    ts_cell_read(size_cell, &size);
    if (machine->fault || size.bits == 0 || ts_block_holds(at, size.bits))
        return true;
    const TsAccess *store = ts_machine_last_access(machine, size_cell.at, true);
    machine->site = store ? store->site : machine->verdict;
    machine->fault = "gives a view that reaches past the input";
    return false;
}

static bool explore_list(TsTrial *trial, const TsField *field, TsCell list)
{
    if (!field->c_next)
        return explore_view(trial, ts_cell_member(list, "items"), ts_cell_member(list, "count"));
    for (size_t i = 0; i <= trial->wire->size_bytes; i++) {
        TsCell item;
        uint64_t status = step(trial, field, list, &item);
        if (!ts_status_is(trial->checker, status, "TSM_OK"))
            return ts_status_is(trial->checker, status, "TSM_END");
        if (!ts_trial_explore(trial, field->type, item))
            return false;
    }
    return true;
}

static bool explore_field(TsTrial *trial, const TsField *field, TsCell record)
{
    TsCell member = ts_cell_member(record, field->c_name);
    if (field->c_list)
        return explore_list(trial, field, member);
    if (field->c_has && ts_cell_is(ts_cell_member(record, field->c_has), false))
        return true;
    size_t count = field->multiplicity == TS_FIXED_COUNT ? field->count : 1;
    for (size_t i = 0; i < count && !ts_type_is_number(field->type); i++)
        if (!ts_trial_explore(trial, field->type, cell_in_place(field, member, i)))
            return false;
    return true;
}

bool ts_trial_explore(TsTrial *trial, const TsType *type, TsCell cell)
{
    if (type->kind == TS_TYPE_STRING)
        return explore_view(trial, ts_cell_member(cell, "data"), ts_cell_member(cell, "size"));
    TS_EACH(const TsType, option, type->cases)
        if (ts_cell_is(ts_cell_member(cell, "tag"), option->id))
            return ts_trial_explore(trial, option, option_cell(cell, option));
    TS_EACH(const TsField, field, type->fields)
        if (ts_field_is_member(field) && !explore_field(trial, field, cell))
            return false;
    return true;
}

bool ts_trial_has_no_difference(TsTrial *trial, const char *function)
{
    TsChecker *checker = trial->checker;
    TsDifference difference = trial->difference;
    if (!difference.actual)
        return true;
    const TsAccess *store = ts_machine_last_access(checker->machine, difference.cell.at, true);
    const TsPart whole_field = {.field = difference.field, .type = trial->type};
    const TsPart *part = difference.part ? difference.part : &whole_field;
    return ts_trial_fail(
        trial, store ? store->site : difference.site, function, part,
        TS_SAY(checker, "gives %s %s", ts_part_name(checker, part), difference.actual),
        TS_SAY(checker, "by the schema, the tried bytes give it %s", difference.expected));
}
