/* Makes up a value of a type, for pages that show its bytes. */
#include "layout/encode.h"
#include "layout/passes.h"

#include <inttypes.h>
#include <string.h>

/* Past this many values, lists stay empty, so that deep nesting cannot multiply the example. */
enum {
    ENOUGH_VALUES = 120,
    MOST_VALUES = 1 << 16
};

typedef struct {
    TsArena *arena;
    const TsField *tail; /* the string that this packet trims, or NULL */
    unsigned trim_bytes;
    uint64_t serial;
} Maker;

static void fill(Maker *maker, const TsType *type, TsDatum *value, size_t variant);

static const char *make_string(const Maker *maker, const TsField *field)
{
    const TsStringFormat *format = field->type->string;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = field->info.name; *at; at++) {
        char letter = format->allows[(unsigned char)*at] ? *at : g_ascii_toupper(*at);
        if (format->allows[(unsigned char)letter])
            g_string_append_c(text, letter);
    }
    if (format->fixed_bytes > 0)
        g_string_truncate(text, format->fixed_bytes);
    const bool *filler = memchr(format->allows + '!', true, 128 - '!');
    while (field == maker->tail && filler &&
           ts_string_size(format, text->len) - format->length_bytes - text->len < maker->trim_bytes)
        g_string_append_c(text, (char)(filler - format->allows));
    return ts_arena_strdup(maker->arena, text->str);
}

static const char *make_number(Maker *maker, const TsField *field, size_t variant)
{
    const TsType *type = field->type;
    if (type->kind == TS_TYPE_FLOAT)
        return "1.5";
    uint64_t number = maker->serial;
    if (field->sets)
        number = field->sets->initial;
    else if (type->values.count > 0)
        number = ((const TsEnumValue *)type->values.items[variant % type->values.count])->value;
    else if (type->kind == TS_TYPE_BOOL)
        number = 1;
    else
        number &= ts_bit_mask(MIN(field->width_bits, 8) - type->is_signed);
    return ts_arena_printf(maker->arena, "%" PRIu64, number);
}

static size_t element_count(const Maker *maker, const TsField *field)
{
    if (!ts_field_is_list(field))
        return field->multiplicity == TS_FIXED_COUNT ? field->count : 1;
    if (maker->serial > ENOUGH_VALUES)
        return 0;
    size_t count = field->type->kind == TS_TYPE_UNION ? MIN(field->type->cases.count, 8)
                   : field->type->is_fixed            ? 2
                                                      : 1;
    return field->count_field ? MIN(count, ts_bit_mask(field->count_field->width_bits)) : count;
}

static void fill(Maker *maker, const TsType *type, TsDatum *value, size_t variant)
{
    if (type->kind == TS_TYPE_UNION) {
        const TsType *option = type->cases.items[variant % type->cases.count];
        fill(maker, option, ts_datum_add(maker->arena, value, option->info.name, NULL), variant);
        return;
    }
    TsList fields = ts_type_flat_fields(maker->arena, type);
    TS_EACH(const TsField, field, fields) {
        if (!ts_field_is_free(field))
            continue;
        size_t count = element_count(maker, field);
        for (size_t i = 0; i < count && maker->serial < MOST_VALUES; i++) {
            TsDatum *child = ts_datum_add(maker->arena, value, field->info.name, NULL);
            maker->serial++;
            if (field->type->kind == TS_TYPE_STRING)
                child->text = make_string(maker, field);
            else if (ts_type_is_number(field->type))
                child->text = make_number(maker, field, variant + i);
            else
                fill(maker, field->type, child, variant + i);
        }
    }
}

const TsDatum *ts_example(TsArena *arena, const TsType *type)
{
    if (type->example)
        return type->example;
    TS_EACH(const TsConstant, constant, type->schema->constants)
        if (constant->type == type)
            return constant->value;
    TsDatum *value = TS_NEW(arena, TsDatum, 1);
    value->location = type->info.location;
    fill(&(Maker){arena, ts_tail_field(arena, type), .trim_bytes = type->trim_bytes}, type, value,
         0);
    return value;
}
