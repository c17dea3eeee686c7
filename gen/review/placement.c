#include "review/placement.h"

/* One version of the record. */
typedef struct {
    TsList parts;
    TsList line; /* the inline parts in wire order, then the end */
    int64_t bit;
    unsigned varying_count;
    const TsPart *last_pooled;
    unsigned reader; /* the effect of breaking this version's reader */
} Side;

typedef struct {
    TsArena *arena;
    Side old;
    Side new;
    bool is_big_endian;
    bool may_grow; /* readers ignore whatever follows the record's last part */
    unsigned size_effects;
} Placer;

/* What one version has between two pairs that are in order. */
typedef struct Gap {
    Side *side;
    TsList parts;
    const struct Gap *other;
    int64_t drift_bits; /* to add to a place here for the same one in the other version */
    bool is_last;
} Gap;

static bool is_single_number(const TsField *field)
{
    return ts_type_is_number(field->type) && field->multiplicity == TS_ONE;
}

static int64_t size_bits(const TsPart *part)
{
    return part->end_bit - part->start_bit;
}

/* A pair takes no room if the size of either varies, or if it is their types that differ in size:
 * that is judged elsewhere. */
static int64_t fixed_bits(const TsNode *node)
{
    const TsField *field = node->field;
    const TsField *other = node->partner ? node->partner->field : field;
    bool is_up_to_types = !ts_type_is_number(field->type) && !ts_type_is_number(other->type) &&
                          field->type->least_bytes != other->type->least_bytes;
    return field->size_bytes < 0 || other->size_bytes < 0 || is_up_to_types ? 0
                                                                            : field->size_bytes * 8;
}

static TsPart *add_part(Placer *placer, Side *side, TsNode *node, int64_t owner_offset_bytes)
{
    if (!node->part)
        node->part = TS_NEW(placer->arena, TsPart, 1);
    TsPart *part = node->part;
    int64_t offset_bytes = node->field->offset_bytes;
    part->node = node;
    part->start_bit = part->end_bit = side->bit;
    part->offset_bytes =
        offset_bytes < 0 || owner_offset_bytes < 0 ? -1 : owner_offset_bytes + offset_bytes;
    part->varying_before = side->varying_count;
    part->pooled_before = side->last_pooled;
    part->is_in_order = false;
    if (!node->is_implied && !node->is_opened)
        ts_list_add(placer->arena, &side->parts, part);
    return part;
}

static void add_to_line(Placer *placer, Side *side, TsPart *part)
{
    ts_list_add(placer->arena, &side->line, part);
    TsPart **line = (TsPart **)side->line.items;
    size_t at = side->line.count - 1;
    for (; at > 0 && line[at - 1]->start_bit > part->start_bit; at--)
        line[at] = line[at - 1];
    line[at] = part;
}

static void lay_fields(Placer *placer, Side *side, const TsNode *owner, const TsType *type,
                       int64_t offset_bytes)
{
    TsNode **next = (TsNode **)owner->children.items;
    TS_EACH(const TsField, field, type->fields) {
        TS_EACH(const TsField, bit_field, field->bit_fields) {
            TsPart *part = add_part(placer, side, *next++, offset_bytes);
            unsigned high_gap = field->width_bits - bit_field->low_bit - bit_field->width_bits;
            part->start_bit += placer->is_big_endian ? high_gap : bit_field->low_bit;
            part->end_bit = part->start_bit + bit_field->width_bits;
            add_to_line(placer, side, part);
        }
        if (!field->info.name)
            side->bit += field->size_bytes * 8;
        if (!field->info.name || field->role == TS_ROLE_TAG)
            continue;
        TsPart *part = add_part(placer, side, *next++, offset_bytes);
        if (part->node->is_opened) {
            lay_fields(placer, side, part->node, field->type, part->offset_bytes);
        } else if (ts_field_is_pooled(field)) {
            side->last_pooled = part;
        } else if (field->kind != TS_FIELD_BASE) {
            side->bit = part->end_bit += fixed_bits(part->node);
            side->varying_count += size_bits(part) == 0;
            add_to_line(placer, side, part);
        }
    }
}

static TsPart *lay_side(Placer *placer, Side *side, const TsNode *node)
{
    *side = (Side){.reader = node->is_old ? TS_BREAKS_OLD_READER : TS_BREAKS_NEW_READER};
    lay_fields(placer, side, node, node->type, 0);
    TsPart *end = TS_NEW(placer->arena, TsPart, 1);
    end->start_bit = end->end_bit = side->bit;
    end->is_in_order = true;
    add_to_line(placer, side, end);
    for (size_t i = 0; i < side->line.count; i++)
        ((TsPart *)side->line.items[i])->rank = i;
    return end;
}

static bool is_pooled(const TsPart *part)
{
    return ts_field_is_pooled(part->node->field);
}

/* Marks the longest run of pairs that both lines have in the same order. */
static void find_order(Placer *placer)
{
    TsList line = placer->old.line;
    TsPart **tails = TS_NEW(placer->arena, TsPart *, 2 * line.count);
    TsPart **before = tails + line.count;
    size_t longest = 0;
    TS_EACH(TsPart, part, line) {
        if (!part->node || !part->partner || is_pooled(part->partner))
            continue;
        size_t length = longest;
        while (length > 0 && tails[length - 1]->partner->rank > part->partner->rank)
            length--;
        before[part->rank] = length > 0 ? tails[length - 1] : NULL;
        tails[length] = part;
        longest = MAX(longest, length + 1);
    }
    for (TsPart *part = longest > 0 ? tails[longest - 1] : NULL; part; part = before[part->rank])
        part->is_in_order = part->partner->is_in_order = true;
}

/* A number is where its least significant bit is. */
static bool is_in_place(const Placer *placer, const TsPart *old)
{
    const TsPart *new = old->partner;
    if (placer->is_big_endian && old->node && is_single_number(old->node->field) &&
        is_single_number(new->node->field))
        return old->end_bit == new->end_bit;
    return old->start_bit == new->start_bit;
}

static bool has_stray_varying_part(const Gap *gap)
{
    TS_EACH(const TsPart, part, gap->parts)
        if (size_bits(part) == 0)
            return true;
    return false;
}

/* Whether the version writes zeros to these bits, leaving `except` aside. */
static bool is_reserved(const Side *side, int64_t start_bit, int64_t end_bit, const TsPart *except)
{
    TS_EACH(const TsPart, part, side->line)
        if (part != except && part->start_bit < end_bit && part->end_bit > start_bit)
            return false;
    return start_bit >= 0 && end_bit <= side->bit;
}

TsPart *ts_sibling_part(const TsPart *sibling, const TsField *field)
{
    TS_EACH(const TsNode, node, sibling->node->parent->children)
        if (node->field == field)
            return node->part;
    return NULL;
}

/* Whether the other version writes zeros where this one looks for the part's count or flag. */
static bool is_switched_off(const TsPart *part)
{
    const TsField *field = part->node->field;
    const TsField *control = field->presence == TS_IF_OFFSET ? field->offset_field
                             : field->flag_field             ? field->flag_field
                                                             : field->count_field;
    return control && ts_sibling_part(part, control)->is_on_zeros;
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

static void judge_fixed_stray(const Gap *gap, TsPart *part)
{
    const TsField *field = part->node->field;
    part->is_on_zeros = !has_stray_varying_part(gap->other) &&
                        is_reserved(gap->other->side, part->start_bit + gap->drift_bits,
                                    part->end_bit + gap->drift_bits, NULL);
    /* A new reader knows that old data has zeros there. An old one takes them for a value. */
    bool takes_zeros = accepts_zeros(field) && !(ts_field_is_member(field) && part->node->is_old);
    if (!part->is_on_zeros || !takes_zeros)
        part->effects |= gap->side->reader;
}

static void judge_varying_stray(const Placer *placer, const Gap *gap, TsPart *part)
{
    const TsField *field = part->node->field;
    const Side *other = gap->other->side;
    bool is_beyond_other = gap->is_last && placer->may_grow;
    bool may_be_cut_off =
        field->presence == TS_IF_BYTES_REMAIN || field->multiplicity == TS_TO_THE_END;
    bool is_cut_off = may_be_cut_off && is_beyond_other && !other->last_pooled &&
                      !has_stray_varying_part(gap->other) &&
                      other->bit <= part->start_bit + gap->drift_bits;
    if (!is_cut_off && !is_switched_off(part))
        part->effects |= gap->side->reader;
    if (!is_beyond_other)
        part->effects |= other->reader;
    part->shifts_others |= !gap->is_last;
}

static void judge_gap(const Placer *placer, const Gap *gap)
{
    TS_EACH(TsPart, part, gap->parts) {
        if (part->partner && part->node->is_old && !is_pooled(part->partner))
            part->has_moved |= !is_in_place(placer, part) || part->offset_bytes < 0 ||
                               part->offset_bytes != part->partner->offset_bytes ||
                               size_bits(part) != size_bits(part->partner);
        else if (!part->partner && size_bits(part) > 0)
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
        is_explained |= size_bits(part) > 0 && !part->is_on_zeros;
    TS_EACH(TsPart, part, gap->parts) {
        if (size_bits(part) == 0 || !is_explained)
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

static uint64_t largest_written(const TsField *field)
{
    if (field->type->is_signed)
        return UINT64_MAX;
    if (field->role == TS_ROLE_CONSTANT)
        return field->constant;
    if (field->role == TS_ROLE_FLAG || field->type->kind == TS_TYPE_BOOL)
        return 1;
    if (field->role != TS_ROLE_ID)
        return ts_bit_mask(field->width_bits);
    const TsStream *stream = &field->owner->schema->stream;
    size_t index = 0;
    while (stream->id_fields.items[index] != field)
        index++;
    uint64_t largest = 0;
    TS_EACH(const TsType, packet, stream->packets)
        largest = MAX(largest, packet->id_parts[index]);
    return largest;
}

/* Whether a number that is in its place in both versions always reads as it was written. */
static bool reads_number(const Placer *placer, const TsPart *reader, const Side *writing_side)
{
    const TsPart *writer = reader->partner;
    const TsField *read = reader->node->field;
    const TsField *written = writer->node->field;
    bool is_as_wide = read->width_bits == written->width_bits;
    if (read->type->kind == TS_TYPE_FLOAT || written->type->kind == TS_TYPE_FLOAT)
        return is_as_wide && read->type->kind == written->type->kind;
    if (written->type->is_signed)
        return is_as_wide && read->type->is_signed;
    if (!is_as_wide &&
        (size_bits(reader) == 0 || !is_single_number(read) || !is_in_place(placer, reader)))
        return false;
    if (read->width_bits > written->width_bits &&
        !is_reserved(writing_side, reader->start_bit, reader->end_bit, writer))
        return false;
    bool is_truth_value = read->type->kind == TS_TYPE_BOOL;
    return largest_written(written) <=
           (is_truth_value ? 1 : ts_bit_mask(read->width_bits - read->type->is_signed));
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
    if (!reads_number(placer, old, &placer->new))
        old->effects |= TS_BREAKS_OLD_READER;
    if (!reads_number(placer, old->partner, &placer->old))
        old->effects |= TS_BREAKS_NEW_READER;
}

/* Finds out why a pair, or the end, is not where it was. `previous` is the last pair before it. */
static void judge_shift(Placer *placer, TsPart *old, TsPart *previous, const Gap *old_gap)
{
    int64_t shift = old->partner->start_bit - old->start_bit;
    int64_t pushed = previous ? previous->partner->end_bit - previous->end_bit : 0;
    int64_t carried = previous && !is_in_place(placer, previous)
                          ? previous->partner->start_bit - previous->start_bit
                          : 0;
    if (size_bits(old) != size_bits(old->partner))
        old->effects |= TS_BREAKS_WIRE;
    if (shift == pushed && previous && size_bits(previous) != size_bits(previous->partner)) {
        previous->effects |= TS_BREAKS_WIRE;
        previous->shifts_others |= old->node != NULL;
    }
    if (shift == pushed || shift == carried || shift == 0)
        return;

    const Gap *longer = shift > pushed ? old_gap->other : old_gap;
    unsigned effects = !old->node && placer->may_grow ? longer->side->reader : TS_BREAKS_WIRE;
    if (blame_gap(longer, effects))
        return;
    if (old->node)
        old->has_moved = true;
    else
        placer->size_effects |= effects;
}

/* Returns the next part that is in order, and leaves those before it in the gap. */
static TsPart *take_gap(Gap *gap, const TsPart *previous)
{
    void **first = gap->side->line.items + (previous ? previous->rank + 1 : 0);
    gap->parts = (TsList){first, 0};
    while (!((const TsPart *)first[gap->parts.count])->is_in_order)
        gap->parts.count++;
    TsPart *next = first[gap->parts.count];
    gap->is_last = !next->node;
    return next;
}

static void judge_line(Placer *placer)
{
    Gap old_gap = {.side = &placer->old};
    Gap new_gap = {.side = &placer->new, .other = &old_gap};
    old_gap.other = &new_gap;
    for (TsPart *previous = NULL; !old_gap.is_last;) {
        TsPart *old = take_gap(&old_gap, previous);
        take_gap(&new_gap, previous ? previous->partner : NULL);
        bool has_drifted = previous && !is_in_place(placer, previous);
        old_gap.drift_bits = has_drifted ? previous->partner->end_bit - previous->end_bit : 0;
        new_gap.drift_bits = -old_gap.drift_bits;
        judge_gap(placer, &old_gap);
        judge_gap(placer, &new_gap);
        if (!is_in_place(placer, old))
            judge_shift(placer, old, previous, &old_gap);
        previous = old;
    }
}

static void judge_pool(const Placer *placer, const Side *side, const Side *other)
{
    TS_EACH(TsPart, part, side->parts) {
        if (part->partner || !is_pooled(part))
            continue;
        if (!is_switched_off(part))
            part->effects |= side->reader;
        if (!placer->may_grow)
            part->effects |= other->reader;
    }
}

static void place_in_one_byte_order(Placer *placer, const TsNode *old, const TsNode *new)
{
    TsPart *old_end = lay_side(placer, &placer->old, old);
    old_end->partner = lay_side(placer, &placer->new, new);
    TS_EACH(TsPart, part, placer->old.parts)
        if (part->node->partner)
            (part->partner = part->node->partner->part)->partner = part;
    find_order(placer);
    judge_line(placer);
    judge_pool(placer, &placer->old, &placer->new);
    judge_pool(placer, &placer->new, &placer->old);
    TS_EACH(TsPart, part, placer->old.parts) {
        if (!part->partner)
            continue;
        part->has_moved |= is_pooled(part) != is_pooled(part->partner);
        judge_numbers(placer, part);
    }
}

static bool may_grow(const TsNode *old)
{
    old = old->kind == TS_NODE_CASE ? old->parent : old;
    const TsNode *new = old->partner;
    if (old->kind != TS_NODE_TYPE)
        return old->kind == TS_NODE_PACKET && old->type->trim_bytes + new->type->trim_bytes == 0;
    /* A record that no field uses is the user's to frame: back to back, if it can be. */
    bool has_own_frame =
        old->type->extent != TS_EXTENT_CLOSED || new->type->extent != TS_EXTENT_CLOSED;
    return !old->is_followed && !new->is_followed &&
           ((old->is_used && new->is_used) || has_own_frame);
}

TsPlacement ts_place_fields(TsComparison *comparison, TsNode *old, TsNode *new)
{
    const TsSchema *schema = old->type->schema;
    Placer placer = {.arena = comparison->arena,
                     .is_big_endian = schema->is_big_endian,
                     .may_grow = may_grow(old)};
    place_in_one_byte_order(&placer, old, new);
    if (schema->stream.magic) {
        placer.is_big_endian = !placer.is_big_endian;
        place_in_one_byte_order(&placer, old, new);
    }
    return (TsPlacement){placer.old.parts, placer.new.parts, placer.size_effects};
}

/* Encoders leave no gaps, so a pooled part or a base starts where the part before it ends. */
static bool start_together(const TsPart *one, const TsPart *other)
{
    const TsPart *before = one->pooled_before;
    if (before || other->pooled_before)
        return before && other->pooled_before &&
               (before == other->pooled_before || before->partner == other->pooled_before);
    if (one->offset_bytes >= 0 && other->offset_bytes >= 0)
        return one->offset_bytes == other->offset_bytes;
    return one->start_bit == other->start_bit && one->varying_before == other->varying_before;
}

bool ts_parts_share_base(const TsPart *old, const TsPart *new)
{
    static const TsPart start = {0};
    const TsField *old_field = old->node->field->base;
    const TsField *new_field = new->node->field->base;
    const TsPart *before = old_field ? ts_sibling_part(old, old_field) : &start;
    const TsPart *after = new_field ? ts_sibling_part(new, new_field) : &start;
    if (before->partner == after)
        return true;
    /* A reader finds a table where the other version has put it. */
    return start_together(before, after) &&
           (!before->partner || start_together(before->partner, after)) &&
           (!after->partner || start_together(before, after->partner));
}
