/* The rules for fields. Where they lie is judged in placement.c. */
#include "review/placement.h"
#include "review/rules.h"
#include "review/uses.h"

#include <inttypes.h>
#include <string.h>

static const char *describe_type(TsComparison *comparison, const TsField *field)
{
    const TsType *type = field->type;
    const char *name = type->info.name;
    if (field->sized_by)
        return ts_arena_printf(comparison->arena, "%s sized by %s", name,
                               field->sized_by->info.name);
    if (field->word || type->kind == TS_TYPE_ENUM)
        return ts_arena_printf(comparison->arena, "%s in %u bit%s", name, field->width_bits,
                               field->width_bits == 1 ? "" : "s");
    return name;
}

static const char *describe_count(TsComparison *comparison, const TsField *field)
{
    static const char *const words[] = {[TS_ONE] = "a single value",
                                        [TS_COUNTED] = "a counted list",
                                        [TS_TO_THE_END] = "a list to the end of the body",
                                        [TS_TABLED] = "a list behind a table"};
    if (field->multiplicity != TS_FIXED_COUNT)
        return words[field->multiplicity];
    return ts_arena_printf(comparison->arena, "an array of %" PRIu32, field->count);
}

static const char *describe_place(TsComparison *comparison, const TsPart *part)
{
    const TsField *field = part->node->field;
    if (ts_field_is_pooled(field))
        return "behind an offset";
    const char *place =
        part->offset_bytes >= 0
            ? ts_arena_printf(comparison->arena, "byte %" PRId64, part->offset_bytes)
            : ts_arena_printf(comparison->arena, "position %zu", part->rank + 1);
    if (!field->word)
        return place;
    if (field->width_bits == 1)
        return ts_arena_printf(comparison->arena, "bit %u of the %s at %s", field->low_bit,
                               field->word->type->info.name, place);
    return ts_arena_printf(comparison->arena, "bits %u-%u of the %s at %s",
                           field->low_bit + field->width_bits - 1, field->low_bit,
                           field->word->type->info.name, place);
}

static const char *describe_base(TsComparison *comparison, const TsField *field)
{
    const TsField *base = field->base;
    if (!base)
        return "the start";
    if (base->offset_bytes < 0)
        return ts_arena_printf(comparison->arena, "'%s'", base->info.name);
    return ts_arena_printf(comparison->arena, "'%s' (byte %" PRId64 ")", base->info.name,
                           base->offset_bytes);
}

static const char *describe_role(TsComparison *comparison, const TsField *field)
{
    static const char *const roles[] = {
        [TS_ROLE_MEMBER] = "a plain value",   [TS_ROLE_ID] = "the packet's id",
        [TS_ROLE_CONSTANT] = "a plain value", [TS_ROLE_COUNT] = "the count",
        [TS_ROLE_OFFSET] = "the offset",      [TS_ROLE_FLAG] = "the flag"};
    if (field->role == TS_ROLE_LENGTH)
        return field->owner->schema->stream.length_counts_header ? "the packet's length"
                                                                 : "the body's length";
    if (field->tells_byte_order)
        return "the byte-order mark";
    if (field->sets)
        return ts_arena_printf(comparison->arena, "what sets '%s'", field->sets->info.name);
    if (field->kind == TS_FIELD_TABLE || !field->subject)
        return roles[field->role];
    return ts_arena_printf(comparison->arena, "%s of '%s'", roles[field->role],
                           field->subject->info.name);
}

static const char *describe_constant(TsComparison *comparison, const TsField *field)
{
    if (field->role != TS_ROLE_CONSTANT)
        return "any value";
    if (field->type->is_signed)
        return ts_arena_printf(comparison->arena, "%" PRId64, (int64_t)field->constant);
    return field->constant < 10 ? ts_decimal(comparison, field->constant)
                                : ts_arena_printf(comparison->arena, "0x%" PRIX64, field->constant);
}

/* Enums and GUIDs are unsigned integers to a compiler, and every string is one view. */
static bool have_one_c_type(const TsComparison *comparison, const TsType *old, const TsType *new)
{
    if (!ts_type_is_number(old) || !ts_type_is_number(new))
        return ts_are_partners(comparison, old, new) || (old->string && new->string);
    return g_bit_storage(old->width_bytes * 8 - 1) == g_bit_storage(new->width_bytes * 8 - 1) &&
           old->is_signed == new->is_signed &&
           (old->kind == TS_TYPE_BOOL) == (new->kind == TS_TYPE_BOOL) &&
           (old->kind == TS_TYPE_FLOAT) == (new->kind == TS_TYPE_FLOAT);
}

static bool is_same_type(const TsComparison *comparison, const TsType *old, const TsType *new)
{
    if (old->schema || new->schema)
        return ts_are_partners(comparison, old, new);
    return strcmp(old->info.name, new->info.name) == 0;
}

static unsigned source_effect(const TsField *old)
{
    return ts_field_is_member(old) ? TS_BREAKS_SOURCE : 0;
}

static void compare_type(TsComparison *comparison, const TsPart *part, bool has_new_count)
{
    const TsField *old = part->node->field;
    const TsField *new = part->partner->node->field;
    bool is_same = is_same_type(comparison, old->type, new->type);
    bool is_sized_alike = ts_are_partners(comparison, old->sized_by, new->sized_by);
    if (is_same && is_sized_alike && old->width_bits == new->width_bits &&
        (has_new_count || !part->effects || part->has_moved))
        return;

    unsigned effects = TS_EXTENDS | part->effects;
    if (!is_sized_alike || ts_type_is_number(old->type) != ts_type_is_number(new->type))
        effects |= TS_BREAKS_WIRE;
    else if (!is_same && old->type->schema && new->type->schema)
        effects |= ts_try_types(comparison, old->type, new->type);
    /* A decoded list of bytes is read through `items`, and any other through its function. */
    bool is_read_otherwise =
        ts_field_is_list(old) && ts_field_is_list(new) && !old->c_next != !new->c_next;
    if (is_read_otherwise || !have_one_c_type(comparison, old->type, new->type))
        effects |= source_effect(old);
    ts_found_change(comparison, part->node, "field-type-changed", effects,
                    describe_type(comparison, old), describe_type(comparison, new))
        ->detail = part->shifts_others ? "shifts" : NULL;
}

static bool ends_the_body(const TsNode *node)
{
    TsList fields = node->field->owner->fields;
    return fields.items[fields.count - 1] == node->field && !node->parent->is_opened &&
           !ts_field_is_pooled(node->field) && ts_uses_of(node->parent)->sequel == TS_SEQUEL_NONE;
}

/* What its own count does to the reader of `part`, and what its surplus does to either. */
static unsigned count_effects(const TsPart *part)
{
    const TsNode *node = part->node;
    uint32_t count = ts_fixed_count(node->field);
    uint32_t written_count = ts_fixed_count(node->partner->field);
    if (part->surplus)
        return part->surplus->effects;
    bool copes = node->field->multiplicity == TS_TO_THE_END ? ends_the_body(node->partner)
                                                            : count > 0 && count <= written_count;
    return copes ? 0 : ts_reader_of(node);
}

static bool compare_count(TsComparison *comparison, const TsPart *part)
{
    const TsField *old = part->node->field;
    const TsField *new = part->partner->node->field;
    if (old->multiplicity == new->multiplicity && old->count == new->count)
        return false;
    unsigned effects = TS_EXTENDS | count_effects(part) | count_effects(part->partner);
    if (!ts_field_is_list(old) || !ts_field_is_list(new) || !old->c_next != !new->c_next)
        effects |= source_effect(old);
    const TsPart *surplus = part->surplus ? part->surplus : part->partner->surplus;
    ts_found_change(comparison, part->node, "field-count-changed", effects,
                    describe_count(comparison, old), describe_count(comparison, new))
        ->detail = surplus && surplus->shifts_others ? "shifts" : NULL;
    return true;
}

/* Whether the reader of `read` copes with how the other version says that the field is there. */
static bool reads_presence(const TsField *read, const TsField *written)
{
    if (read->presence == TS_IF_FLAG)
        return false;
    return written->presence == TS_ALWAYS ||
           (read->multiplicity == TS_TO_THE_END && written->presence != TS_IF_OFFSET);
}

static void compare_presence(TsComparison *comparison, const TsPart *part)
{
    static const char *const words[] = {[TS_ALWAYS] = "always present",
                                        [TS_IF_BYTES_REMAIN] = "present if bytes remain",
                                        [TS_IF_FLAG] = "present if flagged",
                                        [TS_IF_OFFSET] = "present if its offset is not 0"};
    const TsField *old = part->node->field;
    const TsField *new = part->partner->node->field;
    if (old->presence == new->presence)
        return;
    unsigned effects = (reads_presence(old, new) ? 0 : TS_BREAKS_OLD_READER) |
                       (reads_presence(new, old) ? 0 : TS_BREAKS_NEW_READER) |
                       (new->presence == TS_ALWAYS ? TS_BREAKS_SOURCE : 0);
    ts_found_change(comparison, part->node, "field-presence-changed", effects, words[old->presence],
                    words[new->presence]);
}

static void compare_constant(TsComparison *comparison, const TsPart *part)
{
    const TsField *old = part->node->field;
    const TsField *new = part->partner->node->field;
    unsigned effects = (old->role == TS_ROLE_CONSTANT ? TS_BREAKS_OLD_READER : 0) |
                       (new->role == TS_ROLE_CONSTANT ? TS_BREAKS_NEW_READER : 0);
    if (effects && (effects != TS_BREAKS_WIRE || old->constant != new->constant))
        ts_found_change(comparison, part->node, "field-constant-changed",
                        effects | source_effect(old), describe_constant(comparison, old),
                        describe_constant(comparison, new));
}

static TsRole job_of(const TsField *field)
{
    return field->role == TS_ROLE_CONSTANT ? TS_ROLE_MEMBER : field->role;
}

static void compare_role(TsComparison *comparison, const TsPart *part)
{
    const TsField *old = part->node->field;
    const TsField *new = part->partner->node->field;
    unsigned effects = 0;
    if (job_of(old) != job_of(new) || !ts_are_partners(comparison, old->sets, new->sets))
        effects = TS_BREAKS_WIRE | (ts_field_is_member(new) ? 0 : source_effect(old));
    else if (old->role == TS_ROLE_LENGTH && old->owner->schema->stream.length_counts_header !=
                                                new->owner->schema->stream.length_counts_header)
        effects = TS_BREAKS_WIRE;
    else if (old->subject && part->node->subject->partner != part->partner->node->subject)
        effects = old->kind == TS_FIELD_TABLE ? 0 : TS_BREAKS_WIRE;
    else if (old->tells_byte_order != new->tells_byte_order)
        effects = old->tells_byte_order ? TS_BREAKS_NEW_READER : TS_BREAKS_OLD_READER;
    if (effects)
        ts_found_change(comparison, part->node, "field-role-changed", effects,
                        describe_role(comparison, old), describe_role(comparison, new));
}

static void compare_place(TsComparison *comparison, const TsPart *part)
{
    const TsField *old = part->node->field;
    const TsField *new = part->partner->node->field;
    if (part->has_moved)
        ts_found_change(comparison, part->node, "field-moved", TS_BREAKS_WIRE,
                        describe_place(comparison, part),
                        describe_place(comparison, part->partner));
    else if (ts_field_is_pooled(old) && !ts_parts_share_base(part, part->partner))
        ts_found_change(comparison, part->node, "offset-base-changed", TS_BREAKS_WIRE,
                        describe_base(comparison, old), describe_base(comparison, new));
}

static void compare_notes(TsComparison *comparison, TsNode *node, TsNode *partner)
{
    const TsField *old = node->field;
    const TsField *new = partner->field;
    /* A field's units are not sent, so stating them or not changes only what is written down. */
    ts_compare_texts(comparison, node, "units-changed",
                     old->units && new->units ? TS_CHANGES_MEANING : 0, old->units, new->units);
    if (old->is_hex != new->is_hex)
        ts_found(comparison, node, "format-changed", 0);
}

static void compare_pair(TsComparison *comparison, const TsPart *part)
{
    TsNode *node = part->node;
    const TsField *old = node->field;
    const TsField *new = node->partner->field;
    ts_compare_info(comparison, node);
    if (node->fate &&
        (node->parent->partner != node->partner->parent || strcmp(old->c_name, new->c_name) != 0))
        node->fate->effects |= source_effect(old);
    compare_type(comparison, part, compare_count(comparison, part));
    compare_presence(comparison, part);
    compare_constant(comparison, part);
    compare_role(comparison, part);
    compare_place(comparison, part);
    compare_notes(comparison, node, node->partner);
}

/* The field on whose behalf a count, offset, flag or table came or went. */
static TsPart *principal_of(TsPart *part)
{
    const TsNode *subject = part->node->subject;
    return subject && !subject->partner ? principal_of(subject->part) : part;
}

static void report_strays(TsComparison *comparison, TsList parts)
{
    TS_EACH(TsPart, part, parts) {
        TsPart *principal = part->partner ? part : principal_of(part);
        principal->effects |= part->effects;
        principal->shifts_others |= part->shifts_others;
    }
    TS_EACH(TsPart, part, parts) {
        if (part->partner || principal_of(part) != part)
            continue;
        ts_report_unpaired(comparison, part->node);
        TsFinding *finding = part->node->fate;
        finding->effects |= part->effects;
        if (ts_sets_needed_width(comparison, part->node->field, TS_FROM_BOTH))
            finding->effects |= TS_BREAKS_WIRE;
        finding->detail = part->shifts_others ? "shifts" : part->is_on_zeros ? "reserved" : NULL;
    }
}

static bool is_plain_number(const TsField *field)
{
    return field->kind == TS_FIELD_VALUE && field->role == TS_ROLE_MEMBER && field->is_in_run &&
           !field->type->schema && !field->sets;
}

/* Most records of a large schema are plain numbers that nobody touched, and need no placing. */
static bool has_same_plain_numbers(const TsType *old, const TsType *new)
{
    if (old->fields.count != new->fields.count)
        return false;
    for (size_t i = 0; i < old->fields.count; i++) {
        const TsField *before = old->fields.items[i];
        const TsField *after = new->fields.items[i];
        if (!is_plain_number(before) || !is_plain_number(after) ||
            strcmp(before->info.name, after->info.name) != 0 ||
            strcmp(before->type->info.name, after->type->info.name) != 0)
            return false;
    }
    return true;
}

void ts_compare_fields(TsComparison *comparison, TsNode *old, TsNode *new)
{
    if (has_same_plain_numbers(old->type, new->type)) {
        ts_compare_each(comparison, old->children, new->children, compare_notes);
        return;
    }
    TsPlacement placement = ts_place_fields(comparison, old);
    TS_EACH(const TsPart, part, placement.old)
        if (part->partner)
            compare_pair(comparison, part);
    report_strays(comparison, placement.old);
    report_strays(comparison, placement.new);
    if (placement.size_effects)
        ts_found_change(comparison, old, "size-changed", placement.size_effects,
                        ts_decimal(comparison, old->type->least_bytes),
                        ts_decimal(comparison, new->type->least_bytes));
}
