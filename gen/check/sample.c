#include "check/sample.h"

#include "base/digest.h"
#include "layout/layout.h"

#include <string.h>

/* Past this many parts or levels, lists get no more than they must, so that nesting cannot multiply
 * the work. The types down there have had trials of their own. */
enum {
    ENOUGH_PARTS = 300,
    ENOUGH_LEVELS = 4
};

static void make_value(TsSample *sample, TsPart *part);

static uint64_t random_bits(TsSample *sample)
{
    return ts_mix(sample->recipe.round, sample->draw_count++);
}

/* The next larger number with as many ones. */
static uint64_t next_code(uint64_t code)
{
    uint64_t carried = code + (code & -code);
    return carried | (code ^ carried) >> 2 >> __builtin_ctzll(code);
}

static uint64_t fill_bits(TsSample *sample, unsigned width_bits)
{
    sample->bit_count += width_bits;
    uint64_t bits = sample->recipe.fill == TS_FILL_ONES     ? UINT64_MAX
                    : sample->recipe.fill == TS_FILL_RANDOM ? random_bits(sample)
                                                            : 0;
    for (unsigned i = 0; sample->recipe.fill == TS_FILL_CODED && i < width_bits; i++) {
        bits |= (sample->code >> sample->recipe.round & 1) << i;
        sample->code = next_code(sample->code);
    }
    return bits & ts_bit_mask(width_bits);
}

static unsigned allowed_width(const TsCarried *carried, unsigned index)
{
    int width = g_bit_nth_lsf(carried->allowed, -1);
    for (index %= (unsigned)__builtin_popcount(carried->allowed); index > 0; index--)
        width = g_bit_nth_lsf(carried->allowed, width);
    return (unsigned)width;
}

unsigned ts_sample_carried_width(const TsSample *sample, const TsCarried *carried)
{
    unsigned choice = sample->recipe.carried;
    return choice == 0 ? carried->initial : allowed_width(carried, choice + carried->index);
}

size_t ts_part_wire_bit(const TsPart *part, unsigned bit)
{
    bit += part->field && part->field->word ? part->field->low_bit : 0;
    size_t size = part->type->string ? part->type->string->length_bytes : part->size_bytes;
    return 8 * (part->offset_bytes + (part->is_big_endian ? size - 1 - bit / 8 : bit / 8)) +
           bit % 8;
}

void ts_part_store(const TsPart *part, uint64_t number, uint8_t *bytes)
{
    for (unsigned bit = 0; bit < part->width_bits;) {
        size_t place = ts_part_wire_bit(part, bit);
        unsigned count = MIN(8 - place % 8, part->width_bits - bit);
        unsigned mask = ((1U << count) - 1) << place % 8;
        bytes[place / 8] =
            (uint8_t)((bytes[place / 8] & ~mask) | (number >> bit << place % 8 & mask));
        bit += count;
    }
}

static void set_number(TsSample *sample, TsPart *part, uint64_t number)
{
    part->number = ts_extend_bits(number, part->width_bits, part->type);
    bool means_true = part->type->kind == TS_TYPE_BOOL || part->field->role == TS_ROLE_FLAG;
    if (sample->recipe.is_noisy && means_true && part->field->role != TS_ROLE_CONSTANT)
        number <<= part->width_bits - 1;
    ts_part_store(part, number, sample->bytes->data);
}

/* For counts, offsets and lengths, which a value can outgrow. */
static void set_derived(TsSample *sample, TsPart *part, uint64_t number)
{
    if (number > ts_bit_mask(part->width_bits) && !sample->misfit)
        sample->misfit = part;
    set_number(sample, part, number);
}

static bool is_big_endian(const TsSample *sample, const TsSchema *schema)
{
    return schema->is_big_endian != (sample->recipe.is_swapped && schema->stream.magic);
}

static bool add_leaf(TsSample *sample, TsPart *part, size_t size_bytes, uint8_t filler)
{
    part->offset_bytes = sample->bytes->len;
    sample->is_too_large |= sample->bytes->len + size_bytes > TS_SAMPLE_MOST_BYTES;
    if (sample->is_too_large)
        return false;
    part->size_bytes = size_bytes;
    g_byte_array_set_size(sample->bytes, (unsigned)(part->offset_bytes + size_bytes));
    memset(sample->bytes->data + part->offset_bytes, filler, size_bytes);
    ts_list_add(sample->arena, &sample->leaves, part);
    return true;
}

static bool can_be_trimmed(const TsStringFormat *format, size_t size, unsigned trim_bytes)
{
    return ts_string_size(format, size) >= format->length_bytes + size + trim_bytes;
}

static size_t choose_string_size(TsSample *sample, const TsPart *part)
{
    const TsStringFormat *format = part->type->string;
    if (!part->field)
        return sample->recipe.characters;
    size_t size = sample->recipe.characters;
    size += size > 1 ? random_bits(sample) % 4 : 0;
    size = MIN(size, ts_string_capacity(format));
    bool must_fit = part->field->is_trimmed_tail && !sample->recipe.focus;
    for (size_t step = 0;
         must_fit && step < format->pad_bytes && size + step <= ts_string_capacity(format); step++)
        if (can_be_trimmed(format, size + step, sample->value->type->trim_bytes))
            return size + step;
    return size;
}

static void make_string(TsSample *sample, TsPart *part)
{
    const TsStringFormat *format = part->type->string;
    size_t size = part->number = choose_string_size(sample, part);
    part->text = ts_arena_alloc(sample->arena, size);
    for (size_t i = 0; i < size; i++) {
        uint8_t character = (uint8_t)random_bits(sample);
        while (!format->allows[character] || (character == 0 && format->length_bytes == 0))
            character++;
        part->text[i] = character;
    }
    part->is_big_endian = is_big_endian(sample, part->type->schema);
    part->width_bits = 8 * format->length_bytes;
    if (!add_leaf(sample, part, ts_string_size(format, size), 0))
        return;
    if (size > ts_string_capacity(format)) {
        sample->misfit = part;
        return;
    }
    ts_part_store(part, size + format->is_terminated, sample->bytes->data);
    memcpy(sample->bytes->data + part->offset_bytes + format->length_bytes, part->text, size);
}

TsSlot *ts_part_slot(const TsPart *record, const TsField *field)
{
    TsSlot *slot = record->slots;
    while (slot->field != field)
        slot++;
    return slot;
}

static uint64_t choose_number(TsSample *sample, const TsPart *part)
{
    const TsField *field = part->field;
    if (field->kind == TS_FIELD_TABLE || field->role == TS_ROLE_OFFSET)
        return 0;
    if (field->role == TS_ROLE_CONSTANT || field->role == TS_ROLE_TAG)
        return field->constant;
    if (field->role == TS_ROLE_FLAG)
        return ts_part_slot(part->parent, field->subject)->count > 0;
    if (field->role == TS_ROLE_COUNT)
        return ts_part_slot(part->parent, field->subject)->count;
    if (field->sets)
        return allowed_width(field->sets, sample->recipe.round);
    uint64_t bits = fill_bits(sample, part->type->kind == TS_TYPE_BOOL ? 1 : part->width_bits);
    return field == sample->recipe.chosen ? sample->recipe.chosen_number : bits;
}

static void make_number(TsSample *sample, TsPart *part)
{
    const TsField *field = part->field;
    part->is_big_endian = is_big_endian(sample, field->owner->schema);
    part->width_bits = field->width_bits;
    if (field->word) {
        const TsPart *word = sample->leaves.items[sample->leaves.count - 1];
        part->offset_bytes = word->offset_bytes;
        part->size_bytes = word->size_bytes;
    } else {
        unsigned size = field->sized_by ? ts_sample_carried_width(sample, field->sized_by)
                                        : part->type->width_bytes;
        part->width_bits = 8 * size;
        if (!add_leaf(sample, part, size, sample->recipe.is_noisy ? 0xFF : 0))
            return;
    }
    if (field->kind == TS_FIELD_BITS)
        return;
    uint64_t number = choose_number(sample, part);
    set_number(sample, part, field->sized_by ? number & ts_bit_mask(field->width_bits) : number);
}

static bool has_enough(const TsSample *sample, const TsPart *record)
{
    unsigned levels = 0;
    for (; record->parent; record = record->parent)
        levels += record->field != NULL;
    return sample->part_count > ENOUGH_PARTS || levels >= ENOUGH_LEVELS;
}

static size_t choose_count(TsSample *sample, const TsPart *record, const TsField *field)
{
    const TsRecipe *recipe = &sample->recipe;
    if (field->kind == TS_FIELD_BASE || field->kind == TS_FIELD_TABLE)
        return 0;
    size_t wanted = field == recipe->focus ? recipe->focus_elements : recipe->elements;
    if (field != recipe->focus && has_enough(sample, record))
        wanted = wanted > 0 && sample->value->type->trim_bytes > 0;
    if (ts_field_is_list(field))
        return MIN(wanted, ts_bit_mask(field->count_field ? field->count_field->width_bits : 32));
    if (field->presence != TS_ALWAYS && wanted == 0)
        return 0;
    return field->kind == TS_FIELD_VALUE && field->multiplicity == TS_FIXED_COUNT ? field->count
                                                                                  : 1;
}

static void make_slots(TsSample *sample, TsPart *record)
{
    TsList fields = record->type->fields;
    record->slot_count = fields.count;
    TS_EACH(const TsField, field, fields)
        record->slot_count += field->bit_fields.count;
    TsSlot *slot = record->slots = TS_NEW(sample->arena, TsSlot, record->slot_count);
    TS_EACH(const TsField, field, fields) {
        *slot++ = (TsSlot){.field = field, .count = choose_count(sample, record, field)};
        TS_EACH(const TsField, bit_field, field->bit_fields)
            *slot++ = (TsSlot){.field = bit_field, .count = 1};
    }
    bool has_later_bytes = false;
    while (slot-- != record->slots) {
        const TsField *field = slot->field;
        if (field->kind == TS_FIELD_TABLE)
            slot->count = ts_part_slot(record, field->subject)->count;
        if (field->presence == TS_IF_BYTES_REMAIN && has_later_bytes)
            slot->count = field->multiplicity == TS_FIXED_COUNT ? field->count : 1;
        has_later_bytes |= slot->count > 0;
    }
}

/* Makes entry `index` of an offset field or a table lead to the end of the bytes. */
static void point_here(TsSample *sample, const TsPart *record, const TsField *field,
                       const TsField *pointer, size_t index)
{
    size_t base =
        field->base ? ts_part_slot(record, field->base)->offset_bytes : record->offset_bytes;
    set_derived(sample, &ts_part_slot(record, pointer)->items[index], sample->bytes->len - base);
}

static void make_slot(TsSample *sample, TsPart *record, TsSlot *slot)
{
    const TsField *field = slot->field;
    slot->offset_bytes = sample->bytes->len;
    sample->part_count += slot->count;
    if ((sample->is_too_large |= sample->part_count > TS_SAMPLE_MOST_PARTS))
        return;
    slot->items = TS_NEW(sample->arena, TsPart, slot->count);
    if (field->offset_field && (slot->count > 0 || field->presence == TS_ALWAYS))
        point_here(sample, record, field, field->offset_field, 0);
    for (size_t i = 0; i < slot->count && !sample->is_too_large; i++) {
        TsPart *part = &slot->items[i];
        part->field = field;
        part->type = field->type;
        part->parent = record;
        if (field->table && field->kind == TS_FIELD_VALUE)
            point_here(sample, record, field, field->table, i);
        if (field->kind == TS_FIELD_RESERVED)
            add_leaf(sample, part, field->count, sample->recipe.is_noisy ? 0xFF : 0);
        else
            make_value(sample, part);
    }
}

static void make_union(TsSample *sample, TsPart *part)
{
    TsList cases = part->type->cases;
    const TsType *option = sample->recipe.option;
    /* Coded rounds must agree on the shape, so this does not draw on what is random. */
    if (!option || option->parent != part->type)
        option = cases.items[sample->part_count % cases.count];
    part->number = option->id;
    part->option = TS_NEW(sample->arena, TsPart, 1);
    *part->option = (TsPart){.type = option, .parent = part};
    make_value(sample, part->option);
}

static void make_value(TsSample *sample, TsPart *part)
{
    if (ts_type_is_number(part->type)) {
        make_number(sample, part);
        return;
    }
    if (part->type->kind == TS_TYPE_STRING) {
        make_string(sample, part);
        return;
    }
    part->offset_bytes = sample->bytes->len;
    if (part->type->kind == TS_TYPE_UNION)
        make_union(sample, part);
    else
        make_slots(sample, part);
    for (size_t i = 0; i < part->slot_count; i++)
        make_slot(sample, part, &part->slots[i]);
    part->size_bytes = sample->bytes->len - part->offset_bytes;
}

static void trim(TsSample *sample, unsigned trim_bytes)
{
    TsPart *tail = sample->value;
    while (tail->slot_count > 0 && tail->slots[tail->slot_count - 1].count > 0) {
        const TsSlot *last = &tail->slots[tail->slot_count - 1];
        tail = &last->items[last->count - 1];
    }
    if (!tail->type->string || !can_be_trimmed(tail->type->string, tail->number, trim_bytes)) {
        sample->misfit = sample->value;
        return;
    }
    for (; tail; tail = tail->parent)
        tail->size_bytes -= trim_bytes;
    g_byte_array_set_size(sample->bytes, sample->bytes->len - trim_bytes);
}

static void finish_packet(TsSample *sample, const TsType *packet)
{
    const TsStream *stream = &packet->schema->stream;
    if (packet->trim_bytes > 0)
        trim(sample, packet->trim_bytes);
    for (size_t i = 0; i < stream->id_fields.count; i++)
        set_number(sample, ts_part_slot(sample->header, stream->id_fields.items[i])->items,
                   packet->id_parts[i]);
    set_derived(sample, ts_part_slot(sample->header, stream->length_field)->items,
                stream->length_counts_header ? sample->bytes->len : sample->value->size_bytes);
}

void ts_sample_make(TsSample *sample, const TsType *type, TsRecipe recipe)
{
    ts_arena_reset(sample->arena);
    *sample = (TsSample){.arena = sample->arena,
                         .recipe = recipe,
                         .bytes = g_byte_array_set_size(sample->bytes, 0),

                         .code = ts_bit_mask(MAX(recipe.code_bits / 2, 1))};
    sample->value = TS_NEW(sample->arena, TsPart, 1);
    sample->value->type = type;
    if (type->kind == TS_TYPE_PACKET) {
        sample->header = TS_NEW(sample->arena, TsPart, 1);
        sample->header->type = type->schema->stream.header;
        make_value(sample, sample->header);
    }
    make_value(sample, sample->value);
    if (sample->header && !sample->is_too_large)
        finish_packet(sample, type);
}

TsPart *ts_sample_leaf_at(const TsSample *sample, size_t offset_bytes)
{
    size_t low = 0;
    for (size_t high = sample->leaves.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        TsPart *leaf = sample->leaves.items[middle];
        if (offset_bytes < leaf->offset_bytes)
            high = middle;
        else if (offset_bytes >= leaf->offset_bytes + leaf->size_bytes)
            low = middle + 1;
        else
            return leaf;
    }
    return NULL;
}
