/* Reads the parts of a record, and ties counts, offsets and flags to what they describe. */
#include "base/suggest.h"
#include "schema/reader.h"

#include <string.h>

enum {
    MOST_FIXED_ELEMENTS = 1 << 20,
    MOST_FIELDS = 4096
};

typedef struct {
    TsReader *reader;
    TsType *type;
    TsNames fields; /* those read so far */
    size_t part_count;
    const TsElement *element;
    TsField *field;
} Context;

#define FAULT(context, attribute, ...)                                           \
    do {                                                                         \
        ts_fault((context)->reader, (context)->element, attribute, __VA_ARGS__); \
        (context)->field->is_faulty = true;                                      \
    } while (0)

static const char *attribute(const Context *context, const char *name)
{
    return ts_element_value(context->element, name);
}

static bool is_single(const TsField *field)
{
    return field->kind == TS_FIELD_VALUE && field->multiplicity == TS_ONE &&
           field->presence == TS_ALWAYS && !ts_field_is_pooled(field) && !field->sized_by;
}

static bool is_unsigned(const TsType *type)
{
    return type->kind == TS_TYPE_INTEGER && !type->is_signed;
}

static TsField *find_earlier(Context *context, const char *name)
{
    const char *wanted = attribute(context, name);
    TsField *found = ts_names_find(&context->fields, wanted);
    if (found) {
        context->field->is_faulty |= found->is_faulty;
        return found->is_faulty ? NULL : found;
    }
    TsSuggestion suggestion = {.word = wanted};
    if (ts_is_worth_suggesting(context->reader->diagnostics))
        TS_EACH(const TsInfo, field, context->fields.entries)
            ts_suggestion_offer(&suggestion, field->name);
    if (strcmp(name, "count") == 0)
        ts_suggestion_offer(&suggestion, "rest");
    FAULT(context, name, "no earlier field is named '%s'%s", wanted,
          ts_suggestion_text(context->reader->arena, &suggestion, "; declare it above this one"));
    return NULL;
}

/* Makes an earlier field this one's count, offset or flag. Encoders then work its value out. */
static TsField *claim(Context *context, const char *name, TsField *helper, TsRole role)
{
    if (!helper)
        return NULL;
    bool is_flag = role == TS_ROLE_FLAG && helper->type && helper->type->kind == TS_TYPE_BOOL;
    if (!is_single(helper) || (!is_unsigned(helper->type) && !is_flag))
        FAULT(context, name, "'%s' must be a single unsigned integer that is always present",
              helper->info.name);
    else if (helper->role != TS_ROLE_MEMBER || helper->sets)
        FAULT(context, name, "'%s' has another job already; add a field for this one",
              helper->info.name);
    else if (role == TS_ROLE_OFFSET && helper->word)
        FAULT(context, name, "an offset cannot be a bit field; move '%s' out of <bits>",
              helper->info.name);
    else {
        helper->role = role;
        helper->subject = context->field;
        return helper;
    }
    return NULL;
}

static void read_count(Context *context)
{
    TsField *field = context->field;
    const char *count = attribute(context, "count");
    if (!count)
        return;
    if (strcmp(count, "rest") == 0) {
        field->multiplicity = TS_TO_THE_END;
    } else if (!g_ascii_isalpha(count[0])) {
        field->multiplicity = TS_FIXED_COUNT;
        field->count = (uint32_t)ts_read_number(context->reader, context->element, "count", 1,
                                                MOST_FIXED_ELEMENTS, 1);
    } else {
        field->multiplicity = TS_COUNTED;
        field->count_field = claim(context, "count", find_earlier(context, "count"), TS_ROLE_COUNT);
    }
    if (field->kind == TS_FIELD_TABLE && field->multiplicity != TS_COUNTED)
        FAULT(context, "count", "a table's count is an earlier field; name one");
}

static void use_table(Context *context, TsField *table)
{
    TsField *field = context->field;
    if (field->kind == TS_FIELD_TABLE || table->subject) {
        FAULT(context, "at", "a table locates the elements of one field; add another table");
    } else if (attribute(context, "count")) {
        FAULT(context, "count", "the table '%s' has the count; remove this one", table->info.name);
    } else {
        field->multiplicity = TS_TABLED;
        field->table = field->base = table;
        field->count_field = table->count_field;
        field->count_field->subject = field;
    }
    table->subject = field;
}

static void read_place(Context *context)
{
    TsField *field = context->field;
    if (attribute(context, "at")) {
        TsField *pointer = find_earlier(context, "at");
        if (pointer && pointer->kind == TS_FIELD_TABLE)
            use_table(context, pointer);
        else
            field->offset_field = claim(context, "at", pointer, TS_ROLE_OFFSET);
    }
    if (attribute(context, "base")) {
        field->base =
            ts_value_is(context->element, "base", "start") ? NULL : find_earlier(context, "base");
        if (!attribute(context, "at"))
            FAULT(context, "base", "a base is for an offset; add 'at', or remove it");
        else if (field->base && field->base->kind < TS_FIELD_TABLE)
            FAULT(context, "base", "'%s' must be a <table>, a <base> or 'start'",
                  field->base->info.name);
    }
    if (field->base)
        field->base->is_base = true;
}

static void read_presence(Context *context)
{
    TsField *field = context->field;
    bool is_optional = ts_value_is(context->element, "optional", "true");
    if (!is_optional && !attribute(context, "if"))
        return;
    if (ts_field_is_list(field)) {
        FAULT(context, is_optional ? "optional" : "if",
              "a list is never absent, only empty; remove this, or wrap the list in a record");
    } else if (is_optional && attribute(context, "if")) {
        FAULT(context, "optional", "'if' says already when it is present; remove 'optional'");
    } else if (is_optional) {
        field->presence = field->offset_field ? TS_IF_OFFSET : TS_IF_BYTES_REMAIN;
    } else {
        field->presence = TS_IF_FLAG;
        field->flag_field = claim(context, "if", find_earlier(context, "if"), TS_ROLE_FLAG);
    }
}

static TsCarried *read_carried_use(Context *context, const char *name)
{
    const TsAttribute *reference = ts_element_attribute(context->element, name);
    TsCarried *carried = ts_reader_resolve(context->reader, TS_SPACE_CARRIED, reference);
    if (!carried)
        return NULL;
    if (carried->info.location.text != reference->location.text)
        FAULT(context, name, "'%s' belongs to another schema's stream; declare one here",
              reference->value);
    else if (!is_unsigned(context->field->type))
        FAULT(context, name, "'%s' needs an unsigned integer type", name);
    return carried;
}

static void read_carrying(Context *context)
{
    TsField *field = context->field;
    field->sized_by = read_carried_use(context, "size");
    if (field->sized_by && field->sized_by->allowed >> field->type->width_bytes > 1)
        FAULT(context, "size", "'%s' can be wider than %s; widen the type",
              field->sized_by->info.name, field->type->info.name);
    else if (field->sized_by && field->multiplicity != TS_ONE)
        FAULT(context, "size", "an array's elements cannot have a carried size; use a record");
    field->sets = read_carried_use(context, "sets");
    if (field->sets &&
        (context->type->kind != TS_TYPE_PACKET || !is_single(field) || attribute(context, "value")))
        FAULT(context, "sets",
              "only a packet's own single, variable field can set a carried value");
}

static void read_constant(Context *context)
{
    TsField *field = context->field;
    const char *value = attribute(context, "value");
    if (!value)
        return;
    field->role = TS_ROLE_CONSTANT;
    if (field->type->kind != TS_TYPE_INTEGER || !is_single(field))
        FAULT(context, "value", "a constant is a single integer that is always present");
    else if (!ts_parse_integer(value, field->width_bits, field->type->is_signed, &field->constant))
        FAULT(context, "value", "'%s' is not a number that fits in %u %s bits", value,
              field->width_bits, field->type->is_signed ? "signed" : "unsigned");
}

static void read_magic(Context *context)
{
    TsField *field = context->field;
    TsStream *stream = &context->reader->schema->stream;
    if (field->role != TS_ROLE_CONSTANT || field->word || context->type->kind != TS_TYPE_PACKET ||
        field->type->is_signed)
        FAULT(context, "role",
              "a byte order is told by a whole unsigned field of a packet, with a "
              "constant 'value'");
    else if (GUINT64_SWAP_LE_BE(field->constant) >> (64 - field->width_bits) == field->constant)
        FAULT(context, "value", "this reads the same in both byte orders; choose another value");
    else if (stream->magic)
        FAULT(context, "role", "'%s' tells the byte order already; remove this role",
              stream->magic->info.name);
    else
        (stream->magic = field)->tells_byte_order = true;
}

static void read_role(Context *context)
{
    TsField *field = context->field;
    const char *role = attribute(context, "role");
    if (!role || field->is_faulty)
        return;
    if (strcmp(role, "byte-order") == 0)
        read_magic(context);
    else if (context->type->kind != TS_TYPE_HEADER)
        FAULT(context, "role", "the role '%s' belongs in the <header>", role);
    else if (!is_unsigned(field->type) || !is_single(field) || field->role != TS_ROLE_MEMBER)
        FAULT(context, "role", "the role '%s' needs a single unsigned integer that is no constant",
              role);
    else
        field->role = strcmp(role, "id") == 0 ? TS_ROLE_ID : TS_ROLE_LENGTH;
    if (strcmp(role, "packet-length") == 0 && !field->is_faulty)
        context->reader->schema->stream.length_counts_header = true;
}

static bool has_room(Context *context, const TsElement *element)
{
    if (context->part_count++ == MOST_FIELDS)
        ts_error(context->reader->diagnostics, element->location,
                 "this is above the limit of %d fields; split the record", MOST_FIELDS);
    context->type->is_faulty |= context->part_count > MOST_FIELDS;
    return context->part_count <= MOST_FIELDS;
}

static void begin_field(Context *context, const TsElement *element, TsFieldKind kind)
{
    TsReader *reader = context->reader;
    TsField *field = context->field = TS_NEW(reader->arena, TsField, 1);
    context->element = element;
    field->info = ts_read_info(reader, element);
    field->kind = kind;
    field->owner = context->type;
    field->is_faulty = element->is_faulty;
    if (kind == TS_FIELD_BITS || kind == TS_FIELD_RESERVED)
        field->info.name = NULL;

    const TsAttribute *type = ts_element_attribute(element, "type");
    field->type = ts_resolve_type(reader, type);
    if (field->type && field->type->kind == TS_TYPE_PACKET)
        FAULT(context, "type", "a packet cannot be a field; make '%s' a <record>", type->value);
    field->is_faulty |= type && !field->type;
    if (field->type && ts_type_is_number(field->type))
        field->width_bits = field->type->width_bytes * 8;
}

static void read_meaning(Context *context)
{
    context->field->units = attribute(context, "units");
    context->field->is_hex = ts_value_is(context->element, "format", "hex");
    read_constant(context);
    read_role(context);
}

static void end_field(Context *context)
{
    TsField *field = context->field;
    if (field->info.name)
        field->is_faulty |= !ts_names_add(context->reader, &context->fields, &field->info, "field");
    context->type->is_faulty |= field->is_faulty;
}

static void read_bit_range(Context *context, const TsField *word, uint64_t *used)
{
    TsField *field = context->field;
    g_auto(GStrv) ends = g_strsplit(attribute(context, "bits"), "-", 2);
    uint64_t first = 0;
    uint64_t second = 0;
    if (!ends[0] || !ts_parse_integer(g_strstrip(ends[0]), 8, false, &first) ||
        !ts_parse_integer(g_strstrip(ends[ends[1] ? 1 : 0]), 8, false, &second) ||
        MAX(first, second) >= word->width_bits) {
        FAULT(context, "bits", "write one bit or a range like %u-0, within the word's %u bits",
              word->width_bits - 1, word->width_bits);
        return;
    }
    field->low_bit = (unsigned)MIN(first, second);
    field->width_bits = (unsigned)MAX(first, second) - field->low_bit + 1;
    uint64_t mask = ts_bit_mask(field->width_bits) << field->low_bit;
    TS_EACH(const TsField, other, word->bit_fields) {
        if (!(mask & *used) || other->is_faulty ||
            !(mask & ts_bit_mask(other->width_bits) << other->low_bit))
            continue;
        FAULT(context, "bits", "these bits overlap '%s', which has %u-%u; move one of them",
              other->info.name, other->low_bit + other->width_bits - 1, other->low_bit);
        ts_note(context->reader->diagnostics, other->info.location, "'%s' is here",
                other->info.name);
    }
    *used |= mask;
}

static void fit_bit_type(Context *context)
{
    TsField *field = context->field;
    unsigned bits = field->width_bits;
    if (!field->type)
        field->type = ts_unsigned_type(context->reader, MAX(8, 1U << g_bit_storage(bits - 1)));
    const TsType *type = field->type;
    if (!ts_type_is_number(type) || type->kind == TS_TYPE_FLOAT || type->kind == TS_TYPE_GUID)
        FAULT(context, "type", "a bit field is an integer, a bool or an enum");
    else if (bits > type->width_bytes * 8)
        FAULT(context, "type", "%u bits do not fit in %s; widen the type", bits, type->info.name);
    TsList values = type->by_number;
    const TsEnumValue *largest = values.count > 0 ? values.items[values.count - 1] : NULL;
    if (largest && largest->value > ts_bit_mask(bits) && !field->is_faulty)
        FAULT(context, "bits", "the value '%s' does not fit in %u bits; widen the field",
              largest->info.name, bits);
}

static void read_bit_fields(Context *context, TsField *word, const TsElement *element)
{
    uint64_t used = 0;
    for (const TsElement *child = element->children; child; child = child->next) {
        if (!ts_element_is(child, "field") || !has_room(context, child))
            continue;
        begin_field(context, child, TS_FIELD_VALUE);
        TsField *field = context->field;
        field->word = word;
        field->is_faulty |= word->is_faulty;
        if (!field->is_faulty)
            read_bit_range(context, word, &used);
        if (!field->is_faulty)
            fit_bit_type(context);
        if (!field->is_faulty)
            read_meaning(context);
        end_field(context);
        ts_list_add(context->reader->arena, &word->bit_fields, field);
    }
}

static void read_part(Context *context, const TsElement *element, TsFieldKind kind)
{
    begin_field(context, element, kind);
    TsField *field = context->field;
    if (kind == TS_FIELD_RESERVED)
        field->count =
            (uint32_t)ts_read_number(context->reader, element, "bytes", 1, MOST_FIXED_ELEMENTS, 1);
    /* Most fields have only a name and a type. */
    if (element->attribute_count > 2 && (kind == TS_FIELD_VALUE || kind == TS_FIELD_TABLE)) {
        read_count(context);
        read_place(context);
        read_presence(context);
        if (field->type) {
            read_carrying(context);
            read_meaning(context);
        }
    }
    if (kind == TS_FIELD_BASE && strcmp(field->info.name, "start") == 0)
        FAULT(context, "name", "'start' means the start of the record; choose another name");
    end_field(context);
    ts_list_add(context->reader->arena, &context->type->fields, field);
    if (kind == TS_FIELD_BITS)
        read_bit_fields(context, field, element);
}

void ts_read_fields(TsReader *reader, TsType *type, const TsElement *element)
{
    static const char *const tags[] = {
        [TS_FIELD_VALUE] = "field", [TS_FIELD_BITS] = "bits", [TS_FIELD_RESERVED] = "reserved",
        [TS_FIELD_TABLE] = "table", [TS_FIELD_BASE] = "base",
    };
    Context context = {.reader = reader, .type = type};
    for (const TsElement *child = element->children; child; child = child->next)
        for (size_t kind = 0; kind < G_N_ELEMENTS(tags); kind++)
            if (ts_element_is(child, tags[kind]) && has_room(&context, child))
                read_part(&context, child, (TsFieldKind)kind);
    ts_names_clear(&context.fields);
}
