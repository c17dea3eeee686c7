#include "review/placement.h"

#include "review/uses.h"

typedef struct {
    TsLine old;
    TsLine new;
    bool may_grow;
    unsigned size_effects;
} Placer;

/* What one version has between two pairs that are in order. */
typedef struct Gap {
    const TsLine *line;
    TsList parts;
    const struct Gap *other;
    int64_t drift_bits; /* to add to a place here for the same one in the other version */
    bool has_varying_part;
    bool is_last;
} Gap;

static bool is_pooled(const TsPart *part)
{
    return ts_field_is_pooled(part->node->field);
}

static bool is_surplus(const TsPart *part)
{
    return part != part->node->part;
}

static bool accepts_zeros(const TsField *field)
{
    if (field->sets || (field->role == TS_ROLE_CONSTANT && field->constant != 0))
        return false;
    TsList inner = field->word || !field->type    ? (TsList){0}
                   : field->kind == TS_FIELD_BITS ? field->bit_fields
                                                  : field->type->fields;
    TS_EACH(const TsField, part, inner)
        if (!accepts_zeros(part))
            return false;
    return true;
}

/* A new reader knows that old data has zeros there. An old one takes them for a value. */
static bool copes_with_zeros(const TsPart *part)
{
    const TsField *field = part->node->field;
    return accepts_zeros(field) && !(ts_field_is_member(field) && part->node->is_old);
}

static void note_zero_helper(const TsNode *helper)
{
    const TsNode *subject = helper->subject;
    bool is_offset = helper->field->role == TS_ROLE_OFFSET;
    subject->part->is_at_zero |= is_offset;
    subject->part->is_switched_off |= !is_offset || subject->field->presence == TS_IF_OFFSET;
    if (subject->field->table)
        subject->base->part->is_switched_off = true;
}

static void judge_fixed_stray(const Gap *gap, TsPart *part)
{
    part->is_on_zeros = !gap->other->has_varying_part &&
                        ts_line_reserves(gap->other->line, part->start_bit + gap->drift_bits,
                                         part->end_bit + gap->drift_bits, NULL);
    if (part->is_on_zeros && part->node->subject)
        note_zero_helper(part->node);
    if (!part->is_on_zeros || !copes_with_zeros(part))
        part->effects |= ts_reader_of(part->node);
}

/* Whether the part is one that may be missing, and the other version's bytes end before it. */
static bool is_cut_off(const Gap *gap, const TsPart *part)
{
    const TsField *field = part->node->field;
    const TsLine *other = gap->other->line;
    return (field->presence == TS_IF_BYTES_REMAIN || field->multiplicity == TS_TO_THE_END) &&
           !is_surplus(part) && gap->is_last && !other->last_pooled &&
           ts_uses_of(other->record)->sequel == TS_SEQUEL_NONE && !gap->other->has_varying_part &&
           other->end_bit <= part->start_bit + gap->drift_bits;
}

static void judge_varying_stray(const Placer *placer, const Gap *gap, TsPart *part)
{
    if (!is_cut_off(gap, part) && !part->is_switched_off)
        part->effects |= ts_reader_of(part->node);
    if (!gap->is_last || !placer->may_grow)
        part->effects |= ts_reader_of(gap->other->line->record);
    part->shifts_others |= !gap->is_last;
}

static void judge_gap(const Placer *placer, const Gap *gap)
{
    TS_EACH(TsPart, part, gap->parts) {
        if (part->partner && part->node->is_old && !part->is_idle && !is_pooled(part->partner))
            part->has_moved |= !ts_part_is_in_place(gap->line, part) || part->offset_bytes < 0 ||
                               part->offset_bytes != part->partner->offset_bytes ||
                               ts_part_bits(part) != ts_part_bits(part->partner);
        else if (!part->partner && ts_part_bits(part) > 0)
            judge_fixed_stray(gap, part);
        else if (!part->partner)
            judge_varying_stray(placer, gap, part);
    }
}

/* Gives the effects of a shift to the parts that lengthen the gap. Returns false if none does. */
static bool blame_gap(const Gap *gap, unsigned effects)
{
    bool is_explained = false;
    TS_EACH(const TsPart, part, gap->parts)
        is_explained |= ts_part_bits(part) > 0 && !part->is_on_zeros;
    TS_EACH(TsPart, part, gap->parts) {
        if (ts_part_bits(part) == 0 || !is_explained)
            continue;
        part->is_on_zeros = false;
        if (part->partner) {
            (part->node->is_old ? part : part->partner)->has_moved = true;
        } else {
            part->effects |= effects;
            part->shifts_others |= !gap->is_last;
        }
    }
    return is_explained;
}

/* Whether a reader that steps over that many bits too many is still within the version's bytes. */
static bool has_spare_bits(const TsLine *line, int64_t size_bits)
{
    return size_bits <= 8 * (line->least_pooled_bytes + ts_uses_of(line->record)->spare_bytes);
}

/* Finds out why a pair, or the end, is not where it was. `previous` is the last pair before it. */
static void judge_shift(Placer *placer, TsPart *old, TsPart *previous, const Gap *old_gap)
{
    int64_t shift = old->partner->start_bit - old->start_bit;
    int64_t pushed = previous ? previous->partner->end_bit - previous->end_bit : 0;
    int64_t carried = previous && !ts_part_is_in_place(&placer->old, previous)
                          ? previous->partner->start_bit - previous->start_bit
                          : 0;
    bool is_free_end = !old->node && placer->may_grow;
    if (ts_part_bits(old) != ts_part_bits(old->partner))
        old->effects |= TS_BREAKS_WIRE;
    if (shift == pushed && previous && ts_part_bits(previous) != ts_part_bits(previous->partner)) {
        bool has_grown = ts_part_bits(previous->partner) > ts_part_bits(previous);
        unsigned wider_reader = has_grown ? TS_BREAKS_NEW_READER : TS_BREAKS_OLD_READER;
        previous->effects |= is_free_end ? wider_reader : TS_BREAKS_WIRE;
        previous->shifts_others |= old->node != NULL;
    }
    if (shift == pushed || shift == carried || shift == 0)
        return;

    const Gap *longer = shift > pushed ? old_gap->other : old_gap;
    unsigned effects = is_free_end ? ts_reader_of(longer->line->record) : TS_BREAKS_WIRE;
    if (blame_gap(longer, effects))
        return;
    if (old->node)
        old->has_moved = true;
    else if (is_free_end && pushed == 0 && !longer->has_varying_part &&
             has_spare_bits(longer->other->line, ABS(shift)))
        placer->size_effects |= TS_EXTENDS;
    else
        placer->size_effects |= effects;
}

/* Returns the next part that is in order, and leaves those before it in the gap. */
static TsPart *take_gap(Gap *gap, const TsPart *previous)
{
    TsPart **first = (TsPart **)gap->line->inline_parts.items + (previous ? previous->rank + 1 : 0);
    TsPart **next = first;
    for (gap->has_varying_part = false; !(*next)->is_in_order; next++)
        gap->has_varying_part |= ts_part_bits(*next) == 0;
    gap->parts = (TsList){(void **)first, (size_t)(next - first)};
    gap->is_last = !(*next)->node;
    return *next;
}

static void judge_inline_parts(Placer *placer)
{
    Gap old_gap = {.line = &placer->old};
    Gap new_gap = {.line = &placer->new, .other = &old_gap};
    old_gap.other = &new_gap;
    for (TsPart *previous = NULL; !old_gap.is_last;) {
        TsPart *old = take_gap(&old_gap, previous);
        take_gap(&new_gap, previous ? previous->partner : NULL);
        bool has_drifted = previous && !ts_part_is_in_place(&placer->old, previous);
        old_gap.drift_bits = has_drifted ? previous->partner->end_bit - previous->end_bit : 0;
        new_gap.drift_bits = -old_gap.drift_bits;
        judge_gap(placer, &old_gap);
        judge_gap(placer, &new_gap);
        if (!ts_part_is_in_place(&placer->old, old))
            judge_shift(placer, old, previous, &old_gap);
        previous = old;
    }
}

/* An offset of 0 leads to the start of the record, where the other version may write zeros. */
static bool finds_zeros(const TsPart *part, const TsLine *other, int64_t zero_bits)
{
    const TsField *field = part->node->field;
    const TsStringFormat *string = field->multiplicity == TS_ONE ? field->type->string : NULL;
    int64_t size_bits = 8 * ts_least_pooled_bytes(field);
    if (!part->is_at_zero || field->base || size_bits == 0 || other->record->kind == TS_NODE_CASE)
        return false;
    if (!string)
        return field->type->is_fixed && size_bits <= zero_bits;
    return !(string->length_bytes > 0 && string->is_terminated) &&
           8 * MAX(string->length_bytes, 1) <= zero_bits &&
           has_spare_bits(other, size_bits - other->end_bit);
}

static void judge_pool(const Placer *placer, const TsLine *line, const TsLine *other)
{
    int64_t zero_bits = line->last_pooled ? ts_line_leading_zeros(other) : 0;
    TS_EACH(TsPart, part, line->parts) {
        if (part->partner || !is_pooled(part))
            continue;
        if (!part->is_switched_off &&
            !(finds_zeros(part, other, zero_bits) && copes_with_zeros(part)))
            part->effects |= ts_reader_of(part->node);
        if (!placer->may_grow)
            part->effects |= ts_reader_of(other->record);
    }
}

static void judge_numbers(const Placer *placer, TsPart *old)
{
    const TsField *before = old->node->field;
    const TsField *after = old->partner->node->field;
    if (!ts_type_is_number(before->type) || !ts_type_is_number(after->type))
        return;
    /* A carried size, and not the type, says how many bytes there are. */
    if (before->sized_by && after->sized_by)
        return;
    if (!ts_part_reads_number(old, &placer->new))
        old->effects |= TS_BREAKS_OLD_READER;
    if (!ts_part_reads_number(old->partner, &placer->old))
        old->effects |= TS_BREAKS_NEW_READER;
}

static void judge_lines(Placer *placer)
{
    judge_inline_parts(placer);
    judge_pool(placer, &placer->old, &placer->new);
    judge_pool(placer, &placer->new, &placer->old);
    TS_EACH(TsPart, part, placer->old.parts) {
        if (!part->partner)
            continue;
        part->has_moved |= is_pooled(part) != is_pooled(part->partner);
        judge_numbers(placer, part);
    }
}

TsPlacement ts_place_fields(const TsComparison *comparison, const TsNode *old)
{
    const TsSchema *schema = old->type->schema;
    Placer placer = {.may_grow = ts_may_grow(old)};
    ts_lay_lines(comparison, old, schema->is_big_endian, &placer.old, &placer.new);
    judge_lines(&placer);
    if (schema->stream.magic) {
        ts_lay_lines(comparison, old, !schema->is_big_endian, &placer.old, &placer.new);
        judge_lines(&placer);
    }
    return (TsPlacement){placer.old.parts, placer.new.parts, placer.size_effects};
}
