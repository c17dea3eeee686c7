#include "review/line.h"

#include "review/uses.h"

static bool is_single_number(const TsField *field)
{
    return ts_type_is_number(field->type) && field->multiplicity == TS_ONE;
}

/* A pair takes no room if the size of either varies, or if it is their types that differ in size:
 * that is judged where the types are compared. */
static int64_t element_bits(const TsNode *node)
{
    const TsField *field = node->field;
    const TsField *other = node->partner ? node->partner->field : field;
    bool is_up_to_types = !ts_type_is_number(field->type) && !ts_type_is_number(other->type) &&
                          field->type->least_bytes != other->type->least_bytes;
    if (field->size_bytes < 0 || other->size_bytes < 0 || is_up_to_types)
        return 0;
    return field->size_bytes / ts_fixed_count(field) * 8;
}

/* What the field's type has taken of the reserved bytes that follow it in the other version. */
static int64_t traded_bits(const TsComparison *comparison, const TsNode *node)
{
    if (!node->partner || !node->field->type->schema || !node->partner->field->type->schema)
        return 0;
    const TsNode *type = ts_node_of(comparison, node->field->type);
    const TsNode *other = ts_node_of(comparison, node->partner->field->type);
    int64_t bytes = (int64_t)other->uses.reserved_bytes - type->uses.reserved_bytes;
    return bytes > 0 && ts_trades_with_reserved(type, other) ? bytes * 8 : 0;
}

static void start_part(const TsLine *line, TsPart *part, TsNode *node, int64_t owner_offset_bytes)
{
    int64_t offset_bytes = node->field->offset_bytes;
    part->node = node;
    part->start_bit = part->end_bit = line->end_bit;
    part->offset_bytes =
        offset_bytes < 0 || owner_offset_bytes < 0 ? -1 : owner_offset_bytes + offset_bytes;
    part->varying_before = line->varying_count;
    part->pooled_before = line->last_pooled;
    part->is_in_order = part->is_switched_off = part->is_at_zero = false;
}

/* A part keeps what was found in one byte order when it is laid out again in the other. */
static TsPart *add_part(TsArena *arena, TsLine *line, TsNode *node, int64_t owner_offset_bytes)
{
    if (!node->part)
        node->part = TS_NEW(arena, TsPart, 1);
    start_part(line, node->part, node, owner_offset_bytes);
    if (!node->is_implied && !node->is_opened)
        ts_list_add(arena, &line->parts, node->part);
    return node->part;
}

static void insert_in_wire_order(TsArena *arena, TsLine *line, TsPart *part)
{
    ts_list_add(arena, &line->inline_parts, part);
    TsPart **parts = (TsPart **)line->inline_parts.items;
    size_t at = line->inline_parts.count - 1;
    for (; at > 0 && parts[at - 1]->start_bit > part->start_bit; at--)
        parts[at] = parts[at - 1];
    parts[at] = part;
}

static void append_part(TsArena *arena, TsLine *line, TsPart *part, int64_t size_bits)
{
    part->start_bit = line->end_bit;
    part->end_bit = line->end_bit += size_bits;
    line->varying_count += size_bits == 0;
    insert_in_wire_order(arena, line, part);
}

/* Elements that only one version has are judged as a field of their own would be. */
static void append_elements(TsArena *arena, TsLine *line, TsPart *part)
{
    const TsNode *node = part->node;
    int64_t bits = element_bits(node);
    uint32_t count = ts_fixed_count(node->field);
    uint32_t other_count = node->partner ? ts_fixed_count(node->partner->field) : 0;
    uint32_t shared_count = other_count > 0 ? MIN(count, other_count) : count;
    append_part(arena, line, part, bits * shared_count);
    if (shared_count == count)
        return;
    if (!part->surplus)
        part->surplus = TS_NEW(arena, TsPart, 1);
    start_part(line, part->surplus, part->node, -1);
    append_part(arena, line, part->surplus, bits * (count - shared_count));
}

static void lay_fields(const TsComparison *comparison, TsLine *line, const TsNode *owner,
                       const TsType *type, int64_t offset_bytes)
{
    TsArena *arena = comparison->arena;
    TsNode **next = (TsNode **)owner->children.items;
    TS_EACH(const TsField, field, type->fields) {
        TS_EACH(const TsField, bit_field, field->bit_fields) {
            TsPart *part = add_part(arena, line, *next++, offset_bytes);
            unsigned high_gap = field->width_bits - bit_field->low_bit - bit_field->width_bits;
            part->start_bit += line->is_big_endian ? high_gap : bit_field->low_bit;
            part->end_bit = part->start_bit + bit_field->width_bits;
            insert_in_wire_order(arena, line, part);
        }
        if (!field->info.name)
            line->end_bit += field->size_bytes * 8;
        if (!field->info.name || field->role == TS_ROLE_TAG)
            continue;
        TsPart *part = add_part(arena, line, *next++, offset_bytes);
        if (part->node->is_opened) {
            lay_fields(comparison, line, part->node, field->type, part->offset_bytes);
        } else if (ts_field_is_pooled(field)) {
            line->last_pooled = part;
            line->least_pooled_bytes += ts_least_pooled_bytes(field);
        } else if (field->kind != TS_FIELD_BASE) {
            append_elements(arena, line, part);
            line->end_bit += traded_bits(comparison, part->node);
        }
    }
}

/* Returns the part that stands for the end. */
static TsPart *lay_line(const TsComparison *comparison, const TsNode *record, bool is_big_endian,
                        TsLine *line)
{
    *line = (TsLine){.record = record, .is_big_endian = is_big_endian};
    lay_fields(comparison, line, record, record->type, 0);
    if (ts_trades_with_reserved(record, record->partner))
        line->end_bit += (int64_t)record->uses.reserved_bytes * 8;
    TsPart *end = TS_NEW(comparison->arena, TsPart, 1);
    end->start_bit = end->end_bit = line->end_bit;
    end->is_in_order = true;
    insert_in_wire_order(comparison->arena, line, end);
    for (size_t i = 0; i < line->inline_parts.count; i++)
        ((TsPart *)line->inline_parts.items[i])->rank = i;
    return end;
}

static bool is_blank(const TsField *field)
{
    if (field->role == TS_ROLE_CONSTANT || field->kind != TS_FIELD_VALUE)
        return field->kind == TS_FIELD_RESERVED ||
               (field->role == TS_ROLE_CONSTANT && field->constant == 0);
    TS_EACH(const TsField, inner, field->type->fields)
        if (!is_blank(inner))
            return false;
    return field->type->kind == TS_TYPE_RECORD;
}

static bool is_blank_on_reserved(const TsPart *part, const TsLine *other)
{
    return ts_part_bits(part) > 0 && is_blank(part->node->field) &&
           ts_line_reserves(other, part->start_bit, part->end_bit, part->partner);
}

static void pair_part(TsPart *part, const TsLine *old, const TsLine *new)
{
    TsPart *other = part->partner = part->node->partner->part;
    other->partner = part;
    part->is_idle = part->start_bit != other->start_bit &&
                    part->varying_before == other->varying_before &&
                    is_blank_on_reserved(part, new) && is_blank_on_reserved(other, old);
}

/* Marks the longest run of pairs that both lines have in the same order. */
static void find_order(TsArena *arena, TsList parts)
{
    TsPart **tails = TS_NEW(arena, TsPart *, 2 * parts.count);
    TsPart **before = tails + parts.count;
    size_t longest = 0;
    TS_EACH(TsPart, part, parts) {
        if (!part->node || !part->partner || part->is_idle ||
            ts_field_is_pooled(part->partner->node->field))
            continue;
        size_t length = 0;
        for (size_t end = longest; length < end;) {
            size_t middle = (length + end) / 2;
            if (tails[middle]->partner->rank < part->partner->rank)
                length = middle + 1;
            else
                end = middle;
        }
        before[part->rank] = length > 0 ? tails[length - 1] : NULL;
        tails[length] = part;
        longest = MAX(longest, length + 1);
    }
    for (TsPart *part = longest > 0 ? tails[longest - 1] : NULL; part; part = before[part->rank])
        part->is_in_order = part->partner->is_in_order = true;
}

void ts_lay_lines(const TsComparison *comparison, const TsNode *record, bool is_big_endian,
                  TsLine *old, TsLine *new)
{
    TsPart *old_end = lay_line(comparison, record, is_big_endian, old);
    old_end->partner = lay_line(comparison, record->partner, is_big_endian, new);
    TS_EACH(TsPart, part, old->parts)
        if (part->node->partner)
            pair_part(part, old, new);
    find_order(comparison->arena, old->inline_parts);
}

bool ts_line_reserves(const TsLine *line, int64_t start_bit, int64_t end_bit, const TsPart *except)
{
    if (start_bit < 0 || end_bit > line->end_bit)
        return false;
    const TsPart **parts = (const TsPart **)line->inline_parts.items;
    size_t first = 0;
    for (size_t end = line->inline_parts.count - 1; first < end;) {
        size_t middle = (first + end) / 2;
        if (parts[middle]->end_bit <= start_bit)
            first = middle + 1;
        else
            end = middle;
    }
    return parts[first + (parts[first] == except)]->start_bit >= end_bit;
}

static uint64_t largest_id_part(const TsField *field)
{
    const TsStream *stream = &field->owner->schema->stream;
    size_t index = 0;
    while (stream->id_fields.items[index] != field)
        index++;
    uint64_t largest = 0;
    TS_EACH(const TsType, packet, stream->packets)
        largest = MAX(largest, packet->id_parts[index]);
    return largest;
}

/* As an unsigned number of 64 bits. */
static uint64_t largest_written(const TsField *field)
{
    if (field->role == TS_ROLE_CONSTANT)
        return field->constant;
    if (field->role == TS_ROLE_ID)
        return largest_id_part(field);
    if (field->role == TS_ROLE_FLAG || field->type->kind == TS_TYPE_BOOL)
        return 1;
    if (field->sets)
        return g_bit_storage(field->sets->allowed) - 1;
    uint64_t largest = field->type->is_signed ? UINT64_MAX : ts_bit_mask(field->width_bits);
    if (field->subject && field->owner->kind == TS_TYPE_PACKET)
        return MIN(largest, field->owner->schema->stream.most_body_bytes);
    return largest;
}

int64_t ts_line_leading_zeros(const TsLine *line)
{
    TS_EACH(const TsPart, part, line->inline_parts) {
        if (ts_part_bits(part) == 0 || !is_single_number(part->node->field))
            return part->start_bit;
        uint64_t largest = largest_written(part->node->field);
        if (largest > 0 && !line->is_big_endian)
            return part->start_bit;
        if (largest > 0)
            return MAX(part->start_bit, part->end_bit - (64 - __builtin_clzll(largest)));
    }
    return line->end_bit;
}

bool ts_part_is_in_place(const TsLine *line, const TsPart *part)
{
    const TsPart *other = part->partner;
    if (line->is_big_endian && part->node && is_single_number(part->node->field) &&
        is_single_number(other->node->field))
        return part->end_bit == other->end_bit;
    return part->start_bit == other->start_bit;
}

bool ts_part_reads_number(const TsPart *reader, const TsLine *writing)
{
    const TsPart *writer = reader->partner;
    const TsField *read = reader->node->field;
    const TsField *written = writer->node->field;
    bool is_as_wide = read->width_bits == written->width_bits;
    if (read->type->kind == TS_TYPE_FLOAT || written->type->kind == TS_TYPE_FLOAT)
        return is_as_wide && read->type->kind == written->type->kind;
    if (written->type->is_signed && read->type->is_signed && is_as_wide)
        return true;
    if (!is_as_wide && (ts_part_bits(reader) == 0 || !is_single_number(read) ||
                        !is_single_number(written) || !ts_part_is_in_place(writing, reader)))
        return false;
    if (read->width_bits > written->width_bits &&
        !ts_line_reserves(writing, reader->start_bit, reader->end_bit, writer))
        return false;
    uint64_t largest = largest_written(written);
    if (written->type->is_signed && largest > INT64_MAX)
        return false;
    bool is_truth_value = read->type->kind == TS_TYPE_BOOL;
    return largest <= (is_truth_value ? 1 : ts_bit_mask(read->width_bits - read->type->is_signed));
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
    const TsPart *before = old->node->base ? old->node->base->part : &start;
    const TsPart *after = new->node->base ? new->node->base->part : &start;
    if (before->partner == after)
        return true;
    /* A reader finds a table where the other version has put it. */
    return start_together(before, after) &&
           (!before->partner || start_together(before->partner, after)) &&
           (!after->partner || start_together(before, after->partner));
}
