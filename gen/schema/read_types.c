/* Reads enums, carried values, records, unions, packets and constants. */
#include "schema/reader.h"

#include <inttypes.h>

TsType *ts_add_type(TsReader *reader, TsTypeKind kind, TsInfo info)
{
    TsType *type = TS_NEW(reader->arena, TsType, 1);
    *type = (TsType){.info = info, .kind = kind, .schema = reader->schema};
    ts_list_add(reader->arena, &reader->schema->types, type);
    return type;
}

/* Reads an enum's value or a case's tag, which by default follows the last and must be unique. */
static uint64_t read_code(TsReader *reader, const TsElement *element, const char *attribute,
                          const TsType *type, const uint64_t *last, GHashTable *taken)
{
    uint64_t most = ts_bit_mask(type->width_bytes * 8);
    uint64_t *code = TS_NEW(reader->arena, uint64_t, 1);
    size_t errors = ts_diagnostics_count(reader->diagnostics, TS_ERROR);
    if (last && *last == most && !ts_element_value(element, attribute))
        ts_fault(reader, element, "name", "no %s follows %" PRIu64 "; give one, or widen the type",
                 attribute, most);
    *code = ts_read_number(reader, element, attribute, 0, most, last ? (*last + 1) & most : 0);
    const TsElement *earlier = g_hash_table_lookup(taken, code);
    if (earlier && errors == ts_diagnostics_count(reader->diagnostics, TS_ERROR)) {
        ts_fault(reader, element, attribute, "the %s %" PRIu64 " is taken; choose another",
                 attribute, *code);
        ts_note(reader->diagnostics, ts_attribute_place(earlier, "name"), "it is taken here");
    }
    g_hash_table_insert(taken, code, (void *)element);
    return *code;
}

static void read_enum(TsReader *reader, TsType *type, const TsElement *element)
{
    type->width_bytes = ts_read_width_bytes(reader, element, "type", 8);
    g_auto(TsNames) names = {0};
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    const uint64_t *last = NULL;
    for (const TsElement *child = element->children; child; child = child->next) {
        if (!ts_element_is(child, "value"))
            continue;
        TsEnumValue *value = TS_NEW(reader->arena, TsEnumValue, 1);
        value->info = ts_read_info(reader, child);
        value->value = read_code(reader, child, "value", type, last, taken);
        last = &value->value;
        ts_names_add(reader, &names, &value->info, "value");
    }
    type->values = names.entries;
    ts_type_sort_choices(reader->arena, type);
}

static void read_carried(TsReader *reader, const TsElement *element)
{
    TsCarried *carried = TS_NEW(reader->arena, TsCarried, 1);
    carried->info = ts_read_info(reader, element);
    carried->initial = (unsigned)ts_read_number(reader, element, "initial", 1, 8, 0);
    const char *list = ts_element_value(element, "one-of");
    g_auto(GStrv) words = g_strsplit_set(list ? list : "", " ,", -1);
    for (char **word = words; *word; word++) {
        uint64_t width;
        if (ts_parse_integer(*word, 8, false, &width) && width >= 1 && width <= 8)
            carried->allowed |= 1U << width;
        else if (**word)
            ts_fault(reader, element, "one-of", "'%s' is not a width; use 1 to 8", *word);
    }
    if (list && carried->initial > 0 && !(carried->allowed >> carried->initial & 1))
        ts_fault(reader, element, "initial", "%u is not among 'one-of'; add it there",
                 carried->initial);
    carried->index = (unsigned)reader->schema->carried.count;
    if (carried->index == TS_MOST_CARRIED)
        ts_fault(reader, element, "name", "this is above the limit of %d carried values",
                 TS_MOST_CARRIED);
    if (ts_reader_declare(reader, TS_SPACE_CARRIED, &carried->info))
        ts_list_add(reader->arena, &reader->schema->carried, carried);
}

static TsDatum *read_datum(TsReader *reader, const TsElement *element)
{
    TsDatum *datum = TS_NEW(reader->arena, TsDatum, 1);
    datum->name = ts_element_value(element, "field");
    datum->text = ts_element_value(element, "value");
    datum->location = ts_attribute_place(element, datum->text ? "value" : "field");
    for (const TsElement *child = element->children; child; child = child->next)
        if (ts_element_is(child, "set") && !child->is_faulty)
            ts_list_add(reader->arena, &datum->children, read_datum(reader, child));
    return datum;
}

static void read_body(TsReader *reader, TsType *type, const TsElement *element)
{
    ts_read_fields(reader, type, element);
    type->bound_struct = ts_element_value(element, "c-struct");
    if (ts_element_value(element, "declares"))
        type->declares = ts_value_is(element, "declares", "label")      ? TS_DECLARES_LABEL
                         : ts_value_is(element, "declares", "counters") ? TS_DECLARES_COUNTERS
                                                                        : TS_DECLARES_EVENT_CLASS;
    for (const TsElement *child = element->children; child; child = child->next) {
        if (!ts_element_is(child, "example"))
            continue;
        if (type->example)
            ts_error(reader->diagnostics, child->location, "one example is shown; remove this one");
        type->example = read_datum(reader, child);
    }
}

static void read_cases(TsReader *reader, TsType *type, const TsElement *element)
{
    type->width_bytes = ts_read_width_bytes(reader, element, "tag", 8);
    g_auto(TsNames) names = {0};
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    const uint64_t *last = NULL;
    for (const TsElement *child = element->children; child; child = child->next) {
        if (!ts_element_is(child, "case"))
            continue;
        TsType *option = ts_add_type(reader, TS_TYPE_CASE, ts_read_info(reader, child));
        option->parent = type;
        option->id = read_code(reader, child, "tag", type, last, taken);
        last = &option->id;
        option->is_faulty = !ts_names_add(reader, &names, &option->info, "case");

        TsField *tag = TS_NEW(reader->arena, TsField, 1);
        *tag = (TsField){.info = {.name = "tag", .location = ts_attribute_place(child, "tag")},
                         .role = TS_ROLE_TAG,
                         .owner = option,
                         .type = ts_unsigned_type(reader, type->width_bytes * 8),
                         .constant = option->id,
                         .width_bits = type->width_bytes * 8};
        ts_list_add(reader->arena, &option->fields, tag);
        read_body(reader, option, child);
    }
    type->cases = names.entries;
    ts_type_sort_choices(reader->arena, type);
    if (!last)
        ts_fault(reader, element, "name", "a union needs a <case>");
    type->is_faulty |= type->cases.count == 0;
}

static void read_packet(TsReader *reader, TsType *packet, const TsElement *element)
{
    packet->from = ts_value_is(element, "from", "server") ? TS_FROM_SERVER
                   : ts_value_is(element, "from", "both") ? TS_FROM_BOTH
                                                          : TS_FROM_CLIENT;
    packet->trim_bytes = (unsigned)ts_read_number(reader, element, "trim", 0, TS_WIDEST_PADDING, 0);
    ts_read_packet_id(reader, packet, element);
    read_body(reader, packet, element);
    ts_list_add(reader->arena, &reader->schema->stream.packets, packet);
}

static void read_constant(TsReader *reader, const TsElement *element)
{
    TsConstant *constant = TS_NEW(reader->arena, TsConstant, 1);
    constant->info = ts_read_info(reader, element);
    constant->type = ts_resolve_type(reader, ts_element_attribute(element, "type"));
    constant->value = read_datum(reader, element);
    if (constant->type && constant->type->kind < TS_TYPE_UNION)
        ts_fault(reader, element, "type", "a constant is a packet, a record or a union");
    else if (ts_reader_declare(reader, TS_SPACE_CONSTANT, &constant->info) && constant->type)
        ts_list_add(reader->arena, &reader->schema->constants, constant);
}

typedef void (*ReadType)(TsReader *reader, TsType *type, const TsElement *element);

/* Enums and strings are read first, because a field's checks need their widths. */
static const struct {
    const char *tag;
    TsTypeKind kind;
    ReadType at_once;
    ReadType afterwards;
} type_elements[] = {
    {"enum", TS_TYPE_ENUM, read_enum, NULL},       {"string", TS_TYPE_STRING, ts_read_string, NULL},
    {"record", TS_TYPE_RECORD, NULL, read_body},   {"union", TS_TYPE_UNION, NULL, read_cases},
    {"packet", TS_TYPE_PACKET, NULL, read_packet},
};

typedef struct {
    TsType *type;
    const TsElement *element;
    ReadType read;
} Postponed;

static void declare_type(TsReader *reader, const TsElement *element, TsList *postponed)
{
    for (size_t i = 0; i < G_N_ELEMENTS(type_elements); i++) {
        if (!ts_element_is(element, type_elements[i].tag))
            continue;
        TsType *type = ts_add_type(reader, type_elements[i].kind, ts_read_info(reader, element));
        bool is_built_in = ts_names_find(reader->numbers, type->info.name);
        if (is_built_in)
            ts_fault(reader, element, "name", "'%s' is a built-in type; choose another name",
                     type->info.name);
        type->is_faulty = is_built_in || !ts_reader_declare(reader, TS_SPACE_TYPE, &type->info) ||
                          element->is_faulty;
        if (type_elements[i].at_once) {
            type_elements[i].at_once(reader, type, element);
        } else {
            Postponed later = {type, element, type_elements[i].afterwards};
            ts_list_add(reader->arena, postponed,
                        ts_arena_copy(reader->arena, &later, sizeof later));
        }
    }
}

void ts_read_types(TsReader *reader, const TsElement *root)
{
    TsList postponed = {0};
    const TsElement *header = NULL;
    bool has_packets = false;
    for (const TsElement *element = root->children; element; element = element->next) {
        declare_type(reader, element, &postponed);
        has_packets |= ts_element_is(element, "packet");
        if (ts_element_is(element, "carried"))
            read_carried(reader, element);
        else if (ts_element_is(element, "header") && header)
            ts_error(reader->diagnostics, element->location,
                     "a schema has one header; remove this one");
        else if (ts_element_is(element, "header"))
            header = element;
    }
    if (has_packets)
        ts_read_framing(reader, header);
    else if (header)
        ts_error(
            reader->diagnostics, header->location,
            "a header belongs in the schema that has the packets; add a <packet> or remove it");
    TS_EACH(const Postponed, later, postponed)
        later->read(reader, later->type, later->element);
    for (const TsElement *element = root->children; element; element = element->next)
        if (ts_element_is(element, "constant"))
            read_constant(reader, element);
}
