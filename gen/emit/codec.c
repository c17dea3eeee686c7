/* The codec files of one schema: its types, one at a time, and its framing. */
#include "emit/codec.h"

#include "layout/layout.h"

/* Keeps a string's size, with its length and padding, within any size_t. */
enum {
    MOST_CHARACTERS = 0x7FFF0000
};

/* What the header and the source file are written from. */
typedef struct {
    TsCodec *codec;
    TsTemplates *templates;
    const TsObject *shared;
    bool is_header;
} Writer;

static void set_names(TsObject *view, const TsType *type)
{
    ts_set_text(view, "name", type->info.name);
    ts_set_text(view, "member", type->c.member);
    ts_set_text(view, "id_macro", type->c.id);
    ts_set_text(view, "size_macro", type->c.size);
    ts_set_number(view, "size", (int64_t)type->least_bytes);
    ts_set_flag(view, "needs_writer", type->needs_writer);
    ts_set_text(view, "measure", type->c.measure);
    ts_set_text(view, "put", type->c.put);
    ts_set_text(view, "encode", type->c.encode);
    ts_set_text(view, "decode", type->c.decode);
    ts_set_text(view, "type", type->c.type);
}

static void set_enum(const TsCodec *codec, TsObject *view, const TsType *type)
{
    ts_codec_set_access(codec, view, type->width_bytes);
    TsItems values = ts_set_list(view, "values");
    TS_EACH(const TsEnumValue, value, type->values) {
        TsObject *item = ts_add_item(values);
        ts_emit_doc(item, &value->info);
        ts_set_text(item, "macro", value->c_macro);
        ts_set_text(item, "value", ts_emit_literal(view->arena, value->value, false, false));
    }
}

static const char *character_literal(TsArena *arena, unsigned character)
{
    bool is_plain = g_ascii_isprint(character) && character != '\'' && character != '\\';
    return ts_arena_printf(arena, is_plain ? "'%c'" : "%u", character);
}

static void set_string(const TsCodec *codec, TsObject *view, const TsStringFormat *format)
{
    ts_codec_set_string(codec, view, format, "value->");
    ts_set_number(view, "step", format->pad_bytes);
    ts_set_number(view, "zero_bytes",
                  format->pad_bytes > 1 ? format->pad_bytes : format->is_terminated);
    uint64_t most = MIN(ts_string_capacity(format), MOST_CHARACTERS);
    ts_set_text(view, "most_characters",
                ts_emit_literal(view->arena, most, false, most > UINT16_MAX));
    ts_set_flag(view, "is_ascii", strcmp(format->charset, "ascii") == 0);
    TsItems ranges = ts_set_list(view, "ranges");
    /* Only the two named sets allow a zero. */
    for (unsigned first = 1; first < 128 && !format->allows[0]; first++) {
        unsigned last = first;
        if (!format->allows[first])
            continue;
        while (format->allows[last + 1])
            last++;
        TsObject *range = ts_add_item(ranges);
        ts_set_text(range, "first", character_literal(view->arena, first));
        ts_set_text(range, "last", last > first ? character_literal(view->arena, last) : NULL);
        first = last;
    }
}

static void set_trim(const TsCodec *codec, TsObject *view, const TsType *packet)
{
    TsObject *trim = ts_set_new_object(view, "trim");
    TsItems lists = ts_set_list(trim, "tail_lists");
    TsList path = ts_tail_path(view->arena, packet);
    const char *place = NULL;
    TS_EACH(const TsField, field, path) {
        place = place ? ts_arena_printf(view->arena, "%s.%s", place, field->c_name)
                      : ts_arena_printf(view->arena, "value->%s", field->c_name);
        if (ts_field_is_list(field)) {
            ts_set_text(ts_add_item(lists), "list", place);
            place = ts_arena_printf(view->arena, "%s.items[%s.count - 1]", place, place);
        } else if (field->multiplicity == TS_FIXED_COUNT) {
            place = ts_arena_printf(view->arena, "%s[%u]", place, field->count - 1);
        }
        if (field->type->string) {
            ts_codec_set_string(codec, trim, field->type->string, "item->");
            ts_set_flag(trim, "trims_padding",
                        packet->trim_bytes > field->type->string->is_terminated);
        }
    }
    ts_set_text(trim, "tail", place);
    ts_set_number(trim, "trim_bytes", packet->trim_bytes);
}

/* The fields before the list are written as if they were a record of their own. */
static void set_batch(TsCodec *codec, TsObject *view, const TsType *packet)
{
    TsType leading = *packet;
    const TsField *list = leading.fields.items[--leading.fields.count];
    ts_set_text(view, "batch_list", list->c_name);
    ts_set_text(view, "batch_element", list->type->c.type);
    if (!(packet->c.begin_takes & TS_TAKES_VALUE)) {
        ts_set_object(view, "leading", NULL);
        return;
    }
    leading.needs_writer = false;
    TS_EACH(const TsField, field, leading.fields)
        leading.needs_writer |= field->sized_by || (field->type && field->type->needs_writer);
    TsObject *part = ts_set_new_object(view, "leading");
    ts_codec_set_fields(codec, part, &leading);
    ts_set_flag(part, "needs_writer", leading.needs_writer);
    ts_set_text(part, "measure", ts_arena_printf(view->arena, "tsm_%s_measure", packet->c.begin));
    ts_set_text(part, "put", ts_arena_printf(view->arena, "tsm_%s_put", packet->c.begin));
}

static void set_packet(TsCodec *codec, TsObject *view, const TsType *packet)
{
    const TsStream *stream = &codec->schema->stream;
    TsItems parts = ts_set_list(view, "id_parts");
    for (size_t i = 0; i < stream->id_fields.count; i++) {
        TsObject *part = ts_add_item(parts);
        ts_set_text(part, "name", ((const TsField *)stream->id_fields.items[i])->c_name);
        ts_set_text(part, "value", ts_emit_literal(view->arena, packet->id_parts[i], false, false));
    }
    if (packet->trim_bytes > 0)
        set_trim(codec, view, packet);
    if (packet->c.begin)
        set_batch(codec, view, packet);
}

static void set_record(TsCodec *codec, TsObject *view, const TsType *type)
{
    static const char *const nouns[] = {
        [TS_TYPE_UNION] = "union",   [TS_TYPE_RECORD] = "record", [TS_TYPE_CASE] = "case",
        [TS_TYPE_HEADER] = "header", [TS_TYPE_PACKET] = "packet",
    };
    ts_codec_set_fields(codec, view, type);
    ts_set_text(view, "noun", nouns[type->kind]);
    ts_set_text(view, "begin", type->c.begin);
    ts_set_flag(view, "is_fixed", type->is_fixed);
    ts_set_flag(view, "is_inline", !type->has_lists);
    ts_set_flag(view, "is_packet", type->kind == TS_TYPE_PACKET);

    ts_set_flag(view, "takes_header", type->c.encode_takes & TS_TAKES_HEADER);
    ts_set_flag(view, "takes_value", type->c.encode_takes & TS_TAKES_VALUE);
    ts_set_object(view, "trim", NULL);
    ts_set_object(view, "tag", NULL);
    if (type->c.id)
        ts_set_text(view, "id", ts_emit_literal(view->arena, type->id, false, false));
    if (type->kind == TS_TYPE_PACKET)
        set_packet(codec, view, type);
    if (type->kind == TS_TYPE_UNION) {
        ts_codec_set_access(codec, ts_set_new_object(view, "tag"), type->width_bytes);
        TsItems cases = ts_set_list(view, "cases");
        TS_EACH(const TsType, option, type->cases)
            set_names(ts_add_item(cases), option);
    }
}

/* Each type's values are built, shown and dropped in turn, which keeps them in the cache. */
static void write_types(GString *out, const void *context)
{
    const Writer *writer = context;
    const TsTemplate *enums = ts_templates_get(writer->templates, "c/codec/enum.c#declare");
    const TsTemplate *strings = ts_templates_get(writer->templates, "c/codec/string.c#declare");
    const TsTemplate *records =
        ts_templates_get(writer->templates, writer->is_header ? "c/codec/record.c#declare"
                                                              : "c/codec/record.c#define");
    g_autoptr(TsArena) arena = ts_arena_new();
    TS_EACH(const TsType, type, writer->codec->schema->types) {
        if (!writer->is_header && !type->has_lists)
            continue;
        ts_arena_reset(arena);
        TsObject *view = ts_object_new(arena);
        view->base = writer->shared;
        ts_emit_doc(view, &type->info);
        set_names(view, type);
        const TsTemplate *template = records;
        if (type->kind == TS_TYPE_ENUM) {
            set_enum(writer->codec, view, type);
            template = enums;
        } else if (type->kind == TS_TYPE_STRING) {
            set_string(writer->codec, view, type->string);
            template = strings;
        } else {
            set_record(writer->codec, view, type);
        }
        ts_template_render(template, view, out);
    }
}

static void set_packets(TsObject *view, const TsStream *stream)
{
    static const char *const directions[] = {
        [TS_FROM_CLIENT] = "CLIENT", [TS_FROM_SERVER] = "SERVER", [TS_FROM_BOTH] = "BOTH"};
    TsItems packets = ts_set_list(view, "packets");
    TsItems distinct = ts_set_list(view, "distinct_packets");
    TS_EACH(const TsType, packet, stream->packets) {
        TsObject *item = ts_add_item(packets);
        set_names(item, packet);
        ts_set_text(item, "kind", packet->c.kind);
        ts_set_text(item, "from", directions[packet->from]);
        ts_set_text(item, "empty_twin", packet->twin ? packet->twin->c.kind : NULL);
        if (!packet->twin || packet->fields.count > 0)
            ts_add_item(distinct)->base = item;
    }
    ts_set_number(view, "packet_count", (int64_t)stream->packets.count);
}

static void set_stream(const TsCodec *codec, TsObject *view, const TsStream *stream)
{
    set_names(ts_set_new_object(view, "header"), stream->header);
    set_packets(view, stream);
    ts_set_text(view, "packet_type", stream->c_packet);
    ts_set_text(view, "kind_type", stream->c_kind);
    ts_set_text(view, "read_packet", stream->c_read);
    ts_set_text(view, "end_packet", stream->c_end_packet);
    ts_set_text(view, "packet_table", stream->c_packets);
    ts_set_text(view, "packet_count_macro", stream->c_packet_count);
    ts_set_text(view, "batch_size_macro", stream->c_batch_size);
    ts_set_number(view, "batch_size", stream->packet_size_bytes);
    ts_set_text(view, "most_body",
                ts_emit_literal(view->arena, stream->most_body_bytes, false, true));
    ts_set_text(view, "length_name", stream->length_field->c_name);
    ts_set_text(view, "length_type", stream->length_field->type->c.type);
    ts_set_flag(view, "counts_header", stream->length_counts_header);

    unsigned shift = 0;
    TS_EACH(const TsField, field, stream->id_fields)
        shift += field->width_bits;
    TsItems id_fields = ts_set_list(view, "id_fields");
    TS_EACH(const TsField, field, stream->id_fields) {
        TsObject *item = ts_add_item(id_fields);
        ts_set_text(item, "name", field->c_name);
        ts_set_number(item, "shift", shift -= field->width_bits);
    }

    ts_set_object(view, "magic", NULL);
    if (stream->magic) {
        TsObject *magic = ts_set_new_object(view, "magic");
        ts_codec_set_access(codec, magic, stream->magic->type->width_bytes);
        ts_set_number(magic, "offset", stream->magic->offset_bytes);
        ts_set_text(magic, "constant", stream->magic->c_constant);
        ts_set_text(magic, "packet_kind", stream->magic->owner->c.kind);
    }
}

void ts_emit_codec(TsEmitter *emitter, const TsSchema *schema, const TsObject *schema_view)
{
    TsCodec codec;
    ts_codec_init(&codec, emitter->arena, schema);
    TsObject *view = ts_object_new(emitter->arena);
    view->base = schema_view;
    ts_set_text(view, "order", schema->is_big_endian ? "be" : "le");
    ts_set_flag(view, "has_magic", schema->stream.magic);
    TsItems carried_items = ts_set_list(view, "carried");
    TS_EACH(const TsCarried, carried, schema->carried) {
        TsObject *item = ts_add_item(carried_items);
        ts_emit_doc(item, &carried->info);
        ts_set_text(item, "macro", carried->c_macro);
        ts_set_number(item, "index", carried->index);
        ts_set_number(item, "initial", carried->initial);
    }
    ts_set_object(view, "stream", NULL);
    if (schema->stream.header)
        set_stream(&codec, ts_set_new_object(view, "stream"), &schema->stream);

    Writer header = {&codec, emitter->templates, view, true};
    Writer source = {&codec, emitter->templates, view, false};
    ts_set_writer(view, "declarations", write_types, &header);
    ts_set_writer(view, "definitions", write_types, &source);
    ts_emit_file(emitter, schema->c.codec_header_file, "c/codec.h", view);
    ts_emit_file(emitter, schema->c.codec_source_file, "c/codec.c", view);
    g_hash_table_unref(codec.element_views);
}
