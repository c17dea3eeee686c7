/* Sizes, offsets and runs, and the rules that let a decoder find every part. */
#include "layout/passes.h"

/* In TsType.depth, while the types within are being laid out. */
#define UNDER_WAY UINT_MAX

typedef struct {
    TsLayout *layout;
    TsList ordered;
    unsigned nesting;
} Pass;

/* What has been seen of a record so far. */
typedef struct {
    const TsField *previous;
    const TsField *first_pooled;
    const TsField *first_optional;
    const TsField *last_word; /* a part that nothing may follow */
    int64_t offset_bytes;
} Progress;

static void lay_out(Pass *pass, TsType *type, TsLocation use);

uint64_t ts_string_size(const TsStringFormat *format, uint64_t character_count)
{
    if (format->fixed_bytes > 0)
        return format->fixed_bytes;
    uint64_t size = format->length_bytes + character_count + format->is_terminated;
    return (size + format->pad_bytes - 1) / format->pad_bytes * format->pad_bytes;
}

uint64_t ts_string_capacity(const TsStringFormat *format)
{
    if (format->length_bytes > 0)
        return ts_bit_mask(format->length_bytes * 8) - format->is_terminated;
    return format->fixed_bytes > 0 ? format->fixed_bytes : UINT64_MAX;
}

static void absorb(TsType *outer, const TsType *inner)
{
    outer->is_faulty |= inner->is_faulty;
    outer->has_lists |= inner->has_lists;
    outer->needs_writer |= inner->needs_writer;
}

static uint64_t least_if_present(const TsField *field)
{
    if (field->sized_by)
        return (uint64_t)MAX(1, g_bit_nth_lsf(field->sized_by->allowed, -1));
    uint64_t least = field->type ? field->type->least_bytes : field->count;
    return field->multiplicity == TS_FIXED_COUNT ? least * field->count : least;
}

static bool may_vanish(const TsField *field)
{
    return field->multiplicity >= TS_COUNTED || field->presence != TS_ALWAYS;
}

static void size_field(TsType *type, TsField *field)
{
    uint64_t least = least_if_present(field);
    bool is_fixed = !field->sized_by && (!field->type || field->type->is_fixed);
    field->size_bytes = is_fixed && !may_vanish(field) ? (int64_t)least : -1;
    field->least_offset_bytes = type->least_bytes;
    type->least_bytes += may_vanish(field) ? 0 : least;
    type->is_fixed &= field->size_bytes >= 0 && !ts_field_is_pooled(field);
    type->has_lists |= field->multiplicity >= TS_COUNTED || ts_field_is_pooled(field);
    type->needs_writer |= field->sized_by != NULL;

    type->has_members |= ts_field_is_member(field);
    TS_EACH(TsField, bit_field, field->bit_fields)
        type->has_members |= ts_field_is_member(bit_field);
}

static void place_field(TsField *field, Progress *progress)
{
    bool is_pooled = ts_field_is_pooled(field);
    field->offset_bytes = is_pooled ? -1 : progress->offset_bytes;
    progress->offset_bytes = field->offset_bytes < 0 || field->size_bytes < 0
                                 ? -1
                                 : field->offset_bytes + field->size_bytes;
    field->is_in_run = !is_pooled && field->size_bytes > 0 && field->multiplicity == TS_ONE &&
                       (!field->type || ts_type_is_number(field->type));
    const TsField *previous = progress->previous;
    if (field->is_in_run && previous && previous->is_in_run)
        field->run_offset_bytes = previous->run_offset_bytes + (uint32_t)previous->size_bytes;
}

static const char *element_problem(const TsField *field)
{
    const TsType *type = field->type;
    if (field->kind == TS_FIELD_TABLE && !field->subject)
        return "no field uses this table; add one with at=\"...\"";
    if (field->kind != TS_FIELD_VALUE)
        return NULL;
    if (type->schema && type->schema != field->owner->schema && type->needs_writer)
        return "its type depends on another schema's stream; declare a type here";
    if (!ts_type_is_number(type) && type->schema != field->owner->schema &&
        field->owner->schema->stream.magic)
        return "an imported type cannot follow this schema's magic number; declare the type here";
    if ((field->multiplicity != TS_ONE || field->presence == TS_IF_BYTES_REMAIN) &&
        type->least_bytes == 0)
        return "its type can be empty, so a reader cannot count it; add a field to that type";
    if (type->extent != TS_EXTENT_CLOSED && field->multiplicity != TS_ONE && !field->table)
        return "a reader cannot find the end of each element; locate them with a <table>";
    if (ts_field_is_pooled(field) &&
        (type->extent == TS_EXTENT_OPEN || field->multiplicity == TS_TO_THE_END))
        return "a part behind an offset cannot run to the end of the body; give it a count";
    if (field->offset_field && field->offset_field->offset_bytes < 0)
        return "its offset field has no fixed place; move that above all parts of varying size";
    uint64_t offset =
        field->least_offset_bytes - (field->base ? field->base->least_offset_bytes : 0);
    if (field->offset_field && offset > ts_bit_mask(field->offset_field->width_bits))
        return "its offset never fits in its offset field; widen that";
    if (field->presence == TS_IF_OFFSET && offset == 0)
        return "its offset could be 0, which means absent; put a part that is never empty before "
               "it";
    return NULL;
}

static const char *order_problem(const TsField *field, const Progress *progress)
{
    const TsField *previous = progress->previous;
    bool is_trailing =
        field->presence == TS_IF_BYTES_REMAIN || field->multiplicity == TS_TO_THE_END;
    if (progress->last_word)
        return "a reader cannot find the end of the field before it; move that one last";
    if (progress->first_optional && !is_trailing)
        return "it follows an optional field; make it optional too, or move it up";
    if (field->kind == TS_FIELD_BASE)
        return progress->first_pooled && previous->kind < TS_FIELD_TABLE
                   ? "a reader cannot find this place; put it after the inline fields or a table"
                   : NULL;
    if (progress->first_pooled && !ts_field_is_pooled(field))
        return "inline parts come before those with 'at'; move it up";
    return NULL;
}

static void note_extent(TsType *type, const TsField *field, Progress *progress)
{
    TsWireExtent own = field->type ? field->type->extent : TS_EXTENT_CLOSED;
    if (ts_field_is_pooled(field)) {
        progress->first_pooled = progress->first_pooled ? progress->first_pooled : field;
        type->extent = TS_EXTENT_POOLED;
        return;
    }
    if (field->multiplicity == TS_TO_THE_END)
        own = TS_EXTENT_OPEN;
    if (own != TS_EXTENT_CLOSED)
        progress->last_word = field;
    if (field->presence == TS_IF_BYTES_REMAIN) {
        progress->first_optional = field;
        own = TS_EXTENT_OPEN;
    }
    type->extent = MAX(type->extent, own);
}

static void close_runs(TsType *type)
{
    uint32_t run_size_bytes = 0;
    for (size_t i = type->fields.count; i-- > 0;) {
        TsField *field = type->fields.items[i];
        uint32_t end = field->run_offset_bytes + (uint32_t)field->size_bytes;
        run_size_bytes = field->is_in_run ? MAX(run_size_bytes, end) : 0;
        field->run_size_bytes = run_size_bytes;
        TS_EACH(TsField, bit_field, field->bit_fields) {
            bit_field->offset_bytes = field->offset_bytes;
            bit_field->size_bytes = field->size_bytes;
            bit_field->is_in_run = true;
            bit_field->run_offset_bytes = field->run_offset_bytes;
            bit_field->run_size_bytes = run_size_bytes;
        }
    }
}

static void lay_out_fields(Pass *pass, TsType *type)
{
    Progress progress = {0};
    type->is_fixed = true;
    TS_EACH(TsField, field, type->fields) {
        size_field(type, field);
        place_field(field, &progress);
        const char *problem = element_problem(field);
        if (!problem && !(problem = order_problem(field, &progress)) &&
            type->least_bytes > TS_LAYOUT_MOST_BYTES)
            problem = "the record is above the limit of 1 GiB; shorten its arrays";
        if (problem) {
            ts_error(pass->layout->diagnostics, field->info.location, "cannot place '%s': %s",
                     field->info.name ? field->info.name : "this", problem);
            type->is_faulty = true;
            return;
        }
        note_extent(type, field, &progress);
        progress.previous = field;
    }
    close_runs(type);
}

static void lay_out_union(TsType *type)
{
    type->least_bytes = UINT64_MAX;
    type->has_members = true;
    TS_EACH(const TsType, option, type->cases) {
        type->least_bytes = MIN(type->least_bytes, option->least_bytes);
        type->extent = MAX(type->extent, option->extent);
    }
}

const char *ts_integer_type(unsigned width_bytes, bool is_signed)
{
    static const char *const names[2][4] = {
        {"uint8_t", "uint16_t", "uint32_t", "uint64_t"},
        {"int8_t", "int16_t", "int32_t", "int64_t"},
    };
    return names[is_signed][g_bit_nth_lsf(ts_holder_bytes(width_bytes), -1)];
}

static const char *number_type(const TsType *type)
{
    if (type->kind == TS_TYPE_FLOAT)
        return type->width_bytes == 4 ? "float" : "double";
    return type->kind == TS_TYPE_BOOL ? "bool"
                                      : ts_integer_type(type->width_bytes, type->is_signed);
}

/* Lays out a type that `outer` holds, and returns how deep that makes `outer`. */
static unsigned lay_out_inner(Pass *pass, TsType *outer, TsType *inner, TsLocation use)
{
    if (!inner || inner->kind == TS_TYPE_PACKET)
        return 1;
    lay_out(pass, inner, use);
    absorb(outer, inner);
    return inner->is_faulty || ts_type_is_number(inner) ? 1 : inner->depth + 1;
}

static void lay_out(Pass *pass, TsType *type, TsLocation use)
{
    TsDiagnostics *diagnostics = pass->layout->diagnostics;
    if (type->depth == UNDER_WAY) {
        ts_error(diagnostics, use, "'%s' would hold itself; refer to it by a GUID or an index",
                 type->info.name);
        type->is_faulty = true;
    }
    if (type->depth > 0)
        return;

    type->depth = UNDER_WAY;
    unsigned depth = ++pass->nesting > TS_LAYOUT_DEEPEST_TYPE + 1 ? pass->nesting : 1;
    if (depth == 1) {
        TS_EACH(TsType, option, type->cases) {
            unsigned inner = lay_out_inner(pass, type, option, use);
            depth = MAX(depth, inner);
        }
        TS_EACH(TsField, field, type->fields) {
            unsigned inner = lay_out_inner(pass, type, field->type, field->info.location);
            depth = MAX(depth, inner);
            TS_EACH(TsField, bit_field, field->bit_fields)
                if (!bit_field->is_faulty)
                    lay_out_inner(pass, type, bit_field->type, use);
        }
    }
    pass->nesting--;
    type->depth = depth;
    if (depth > TS_LAYOUT_DEEPEST_TYPE && !ts_type_is_number(type)) {
        ts_error(diagnostics, type->info.location, "types are nested deeper than the limit of %d",
                 TS_LAYOUT_DEEPEST_TYPE);
        type->is_faulty = true;
    }
    if (type->schema)
        ts_list_add(pass->layout->arena, &pass->ordered, type);

    if (ts_type_is_number(type)) {
        type->least_bytes = type->width_bytes;
        type->is_fixed = true;
        type->c.type = number_type(type);
    } else if (type->is_faulty) {
        return;
    } else if (type->kind == TS_TYPE_STRING) {
        type->least_bytes = ts_string_size(type->string, 0);
        type->is_fixed = type->string->fixed_bytes > 0;
    } else if (type->kind == TS_TYPE_UNION) {
        lay_out_union(type);
    } else {
        lay_out_fields(pass, type);
    }
}

void ts_lay_out_types(TsLayout *layout, TsSchema *schema)
{
    Pass pass = {.layout = layout};
    /* Every packet uses the header. */
    if (schema->stream.header)
        lay_out(&pass, schema->stream.header, schema->info.location);
    TS_EACH(TsType, type, schema->types)
        lay_out(&pass, type, type->info.location);
    schema->types = pass.ordered;
}
