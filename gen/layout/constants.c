/* Encodes ahead of time: <constant>s, the declarations of terms, and the counter directory. */
#include "layout/encode.h"
#include "layout/passes.h"

static const TsType *find_declarer(const TsSchema *schema, TsDeclares declares)
{
    for (size_t i = schema->closure.count; i-- > 0;)
        TS_EACH(const TsType, type, ((const TsSchema *)schema->closure.items[i])->types)
            if (type->declares == declares)
                return type->is_faulty ? NULL : type;
    return NULL;
}

static const TsType *find_carrier(const TsType *option)
{
    TS_EACH(const TsType, packet, option->schema->stream.packets) {
        const TsField *field = packet->fields.count == 1 ? packet->fields.items[0] : NULL;
        if (field && field->type == option->parent && field->multiplicity == TS_TO_THE_END)
            return packet;
    }
    return NULL;
}

static void check_declarers(TsLayout *layout, TsSchema *schema)
{
    const TsType *found[TS_DECLARES_COUNTERS + 1] = {NULL};
    TS_EACH(TsType, type, schema->types) {
        const char *problem = NULL;
        if (type->declares == TS_DECLARES_NOTHING)
            continue;
        const TsType *partner = found[type->declares == TS_DECLARES_LABEL ? TS_DECLARES_EVENT_CLASS
                                                                          : TS_DECLARES_LABEL];
        if (found[type->declares])
            problem = "another type declares this already; remove one 'declares'";
        else if (type->parent && !find_carrier(type))
            problem = "no packet carries this case; add one whose only field is its union, with "
                      "count=\"rest\"";
        else if (type->parent && partner && partner->parent != type->parent)
            problem = "labels and event classes are declared by cases of one union; move this one";
        if (problem && !type->is_faulty)
            ts_error(layout->diagnostics, type->info.location, "%s", problem);
        type->is_faulty |= problem != NULL;
        found[type->declares] = type;
    }
}

static bool encode(TsLayout *layout, const TsType *type, const TsDatum *value, bool allows_extras,
                   TsBytes *bytes)
{
    TsEncoded encoded;
    if (type->is_faulty ||
        !ts_encode(layout->arena, type, value, (TsEncodeOptions){.allows_extras = allows_extras},
                   &encoded, layout->diagnostics))
        return false;
    bytes->data = encoded.data;
    bytes->size_bytes = encoded.size_bytes;
    return true;
}

static TsDatum *term_message(TsArena *arena, const TsTerm *term, const TsType *option,
                             const char *field_name)
{
    TsDatum *message = TS_NEW(arena, TsDatum, 1);
    *message = (TsDatum){.name = field_name, .location = term->info.location};
    TsDatum *fields = ts_datum_add(arena, message, option->info.name, NULL);
    ts_datum_add_number(arena, fields, "guid", term->guid);
    ts_datum_add(arena, fields, "value", term->text);
    ts_datum_add_number(arena, fields, "name_guid", term->label ? term->label->guid : 0);
    return message;
}

static void flush_batch(TsLayout *layout, const TsType *carrier, TsDatum *batch, GString *packets)
{
    TsBytes packet;
    if (batch->children.count > 0 && encode(layout, carrier, batch, true, &packet))
        g_string_append_len(packets, (const char *)packet.data, (gssize)packet.size_bytes);
    batch->children = (TsList){0};
}

static void encode_declarations(TsLayout *layout, TsSchema *schema)
{
    const TsType *label_case = find_declarer(schema, TS_DECLARES_LABEL);
    const TsType *class_case = find_declarer(schema, TS_DECLARES_EVENT_CLASS);
    if (!label_case)
        return;
    const TsType *carrier = find_carrier(label_case);
    const TsStream *stream = &carrier->schema->stream;
    if (carrier->is_faulty)
        return;
    size_t room = stream->packet_size_bytes - stream->header->least_bytes;
    const char *field_name = ((const TsField *)carrier->fields.items[0])->info.name;

    g_autoptr(GString) packets = g_string_new(NULL);
    TsDatum batch = {.location = schema->info.location};
    size_t used = 0;
    TS_EACH(const TsTerm, term, schema->terms) {
        const TsType *option = term->is_event_class ? class_case : label_case;
        if (!option || option->parent != label_case->parent)
            continue;
        TsDatum *message = term_message(layout->arena, term, option, field_name);
        TsBytes alone;
        if (!encode(layout, option->parent, message, true, &alone))
            continue;
        if (alone.size_bytes > room)
            ts_error(layout->diagnostics, term->info.location,
                     "declaring '%s' takes %zu bytes, and a packet holds %zu; shorten its text",
                     term->info.name, alone.size_bytes, room);
        if (used + alone.size_bytes > room) {
            flush_batch(layout, carrier, &batch, packets);
            used = 0;
        }
        ts_list_add(layout->arena, &batch.children, message);
        used += alone.size_bytes;
    }
    flush_batch(layout, carrier, &batch, packets);
    schema->declarations.data = ts_arena_copy(layout->arena, packets->str, packets->len);
    schema->declarations.size_bytes = packets->len;
}

void ts_lay_out_constants(TsLayout *layout, TsSchema *schema)
{
    check_declarers(layout, schema);
    TS_EACH(TsConstant, constant, schema->constants)
        encode(layout, constant->type, constant->value, false, &constant->bytes);
    TS_EACH(const TsType, type, schema->types)
        if (type->example)
            encode(layout, type, type->example, false, &(TsBytes){0});
    encode_declarations(layout, schema);
    const TsType *directory = find_declarer(schema, TS_DECLARES_COUNTERS);
    if (directory)
        encode(layout, directory, ts_directory_datum(layout->arena, schema), true,
               &schema->counter_directory);
}
