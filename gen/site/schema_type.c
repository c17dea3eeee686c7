/* The page of a packet, record, union, case or header: diagram, fields and an example's bytes. */
#include "comments/markup.h"
#include "layout/encode.h"
#include "site/schema_diagram.h"
#include "site/schema_pages.h"

#include <inttypes.h>

enum {
    MOST_SHOWN_SPANS = 400,
    MOST_SHOWN_BYTES = 128
};

static const char *const kinds[] = {
    [TS_TYPE_UNION] = "union",   [TS_TYPE_RECORD] = "record", [TS_TYPE_CASE] = "case",
    [TS_TYPE_HEADER] = "header", [TS_TYPE_PACKET] = "packet",
};

void ts_schema_set_summary(const TsSchemaPages *pages, TsObject *view, const TsType *type)
{
    static const char *const senders[] = {NULL, "from_client", "from_server", "from_both"};
    TsArena *arena = view->arena;
    ts_schema_set_info(pages, view, &type->info);
    ts_set_markup(view, "brief",
                  type->info.doc ? ts_markdown_to_xhtml(arena, ts_info_brief(arena, &type->info))
                                 : NULL);
    ts_set_text(view, "kind", kinds[type->kind]);
    ts_set_number(view, "size",
                  (int64_t)(type->least_bytes - MIN(type->trim_bytes, type->least_bytes)));
    ts_set_flag(view, "is_fixed", type->is_fixed);
    ts_set_text(view, "sender", senders[type->from]);
    ts_set_text(view, "tag", type->parent ? ts_arena_printf(arena, "%" PRIu64, type->id) : NULL);
    TsItems parts = ts_set_list(view, "id_parts");
    TsList id_fields = type->kind == TS_TYPE_PACKET ? type->schema->stream.id_fields : (TsList){0};
    for (size_t i = 0; i < id_fields.count; i++) {
        TsObject *part = ts_add_item(parts);
        ts_set_text(part, "field", ((const TsField *)id_fields.items[i])->info.name);
        ts_set_number(part, "number", (int64_t)type->id_parts[i]);
    }
}

/* Adds a sentence, which is the part of the template that `part` names, about `other`. */
static TsObject *add_note(const TsSchemaPages *pages, TsItems notes, const char *part,
                          const TsInfo *other)
{
    TsObject *note = ts_add_item(notes);
    ts_set_text(note, "note", part);
    ts_set_text(note, "other", other ? other->name : NULL);
    ts_set_text(note, "other_url", other ? ts_schema_url(pages, other) : NULL);
    return note;
}

static void add_role_note(const TsSchemaPages *pages, TsItems notes, const TsField *field)
{
    static const char *const parts[] = {
        [TS_ROLE_ID] = "is_id",       [TS_ROLE_LENGTH] = "is_length", [TS_ROLE_CONSTANT] = "always",
        [TS_ROLE_TAG] = "always",     [TS_ROLE_COUNT] = "counts",     [TS_ROLE_OFFSET] = "locates",
        [TS_ROLE_FLAG] = "announces",
    };
    const char *part = field->kind == TS_FIELD_TABLE ? "locates_each" : parts[field->role];
    if (!part)
        return;
    TsObject *note = add_note(pages, notes, part, field->subject ? &field->subject->info : NULL);
    const TsField *base = field->subject ? field->subject->base : NULL;
    ts_set_text(note, "base", base ? base->info.name : NULL);
    ts_set_flag(note, "counts_header", field->owner->schema->stream.length_counts_header);
    ts_set_text(note, "constant",
                field->type->is_signed
                    ? ts_arena_printf(notes.arena, "%" PRId64, (int64_t)field->constant)
                    : ts_arena_printf(notes.arena, field->constant > 9 ? "0x%" PRIX64 : "%" PRIu64,
                                      field->constant));
}

static void add_notes(const TsSchemaPages *pages, TsItems notes, const TsField *field)
{
    add_role_note(pages, notes, field);
    if (field->kind == TS_FIELD_RESERVED || field->kind == TS_FIELD_BASE)
        add_note(pages, notes, field->kind == TS_FIELD_BASE ? "is_base" : "is_reserved", NULL);
    if (field->multiplicity == TS_TO_THE_END)
        add_note(pages, notes, "to_the_end", NULL);
    if (field->table || field->offset_field)
        add_note(pages, notes, "found_by",
                 &(field->table ? field->table : field->offset_field)->info);
    if (field->presence == TS_IF_BYTES_REMAIN)
        add_note(pages, notes, "if_bytes_remain", NULL);
    else if (field->presence != TS_ALWAYS)
        add_note(pages, notes, "if_not_zero",
                 &(field->flag_field ? field->flag_field : field->offset_field)->info);
    if (field->sets)
        add_note(pages, notes, "sets", &field->sets->info);
    if (field->sized_by)
        add_note(pages, notes, "sized_by", &field->sized_by->info);
}

static void add_field(const TsSchemaPages *pages, TsItems rows, const TsField *field)
{
    TsObject *row = ts_add_item(rows);
    const TsType *type = field->type;
    ts_schema_set_info(pages, row, &field->info);
    ts_set_flag(row, "has_offset", field->offset_bytes >= 0);
    ts_set_number(row, "offset", field->offset_bytes);
    ts_set_flag(row, "has_size", field->size_bytes >= 0);
    ts_set_number(row, "size", field->size_bytes);
    ts_set_flag(row, "is_word", field->kind == TS_FIELD_BITS);
    ts_set_flag(row, "in_word", field->word != NULL);
    ts_set_number(row, "low_bit", field->low_bit);
    ts_set_number(row, "high_bit",
                  field->width_bits > 1 ? field->low_bit + field->width_bits - 1 : 0);
    ts_set_text(row, "type", type ? type->info.name : NULL);
    ts_set_text(row, "type_url", type ? ts_schema_url(pages, &type->info) : NULL);
    ts_set_flag(row, "is_array", field->multiplicity != TS_ONE);
    ts_set_number(row, "count", field->multiplicity == TS_FIXED_COUNT ? field->count : 0);
    ts_set_text(row, "counter", field->count_field ? field->count_field->info.name : NULL);
    ts_set_text(row, "units", field->units);
    add_notes(pages, ts_set_list(row, "notes"), field);

    ts_set_text(row, "member_url", NULL);
    if (ts_field_is_member(field)) {
        const char *member =
            ts_arena_printf(rows.arena, "%s.%s", field->owner->c.type, field->c_name);
        ts_set_text(row, "member_url", ts_site_symbol_url(pages->site, member));
        ts_site_add_back_link(pages->site, member, field->info.name,
                              ts_schema_url(pages, &field->info));
        ts_schema_index(pages, &field->info, "field", field->owner->info.name);
    }
    TS_EACH(const TsField, bit_field, field->bit_fields)
        add_field(pages, rows, bit_field);
}

static const char *url_of_field(const TsField *field, void *pages)
{
    return ts_schema_url(pages, &field->info);
}

static void add_span(const TsSchemaPages *pages, TsItems rows, const TsEncoded *encoded,
                     const TsSpan *span)
{
    g_autoptr(GString) hex = g_string_new(NULL);
    for (size_t i = 0; i < MIN(span->size_bytes, MOST_SHOWN_BYTES); i++)
        g_string_append_printf(hex, "%s%02x", i ? " " : "", encoded->data[span->offset_bytes + i]);
    const TsField *field = span->field;
    TsObject *row = ts_add_item(rows);
    ts_set_number(row, "offset", (int64_t)span->offset_bytes);
    ts_set_text(row, "hex", ts_arena_strdup(rows.arena, hex->str));
    ts_set_flag(row, "is_cut", span->size_bytes > MOST_SHOWN_BYTES);
    ts_set_text(row, "path", span->path);
    ts_set_text(row, "url",
                ts_schema_url(pages, field->info.name ? &field->info : &field->owner->info));
    ts_set_text(row, "value", span->value);
    ts_set_flag(row, "is_reserved", field->kind == TS_FIELD_RESERVED);
    ts_set_flag(row, "is_header", field->owner->kind == TS_TYPE_HEADER);
}

static void set_example(const TsSchemaPages *pages, TsObject *view, const TsType *type)
{
    TsItems rows = ts_set_list(view, "spans");
    TsEncoded encoded;
    /* A made-up value can miss a limit of an odd schema; the page then has no example. */
    g_autoptr(TsDiagnostics) unwanted = ts_diagnostics_new_collector();
    if (type->kind == TS_TYPE_HEADER || type->kind == TS_TYPE_UNION ||
        !ts_encode(view->arena, type, ts_example(view->arena, type), (TsEncodeOptions){0}, &encoded,
                   unwanted))
        return;
    for (size_t i = 0; i < MIN(encoded.spans.count, MOST_SHOWN_SPANS); i++)
        add_span(pages, rows, &encoded, encoded.spans.items[i]);
    ts_set_number(view, "example_size", (int64_t)encoded.size_bytes);
    ts_set_flag(view, "is_example_cut", encoded.spans.count > MOST_SHOWN_SPANS);
}

TsObject *ts_schema_type_page(const TsSchemaPages *pages, const TsType *type)
{
    TsObject *view = ts_object_new(pages->arena);
    ts_schema_set_summary(pages, view, type);
    ts_schema_index(pages, &type->info, kinds[type->kind], type->schema->info.name);
    ts_set_flag(view, "is_big_endian", type->schema->is_big_endian);
    ts_set_number(view, "trim", type->trim_bytes);
    ts_set_number(view, "tag_bits", type->width_bytes * 8);

    TsItems users = ts_set_list(view, "users");
    const TsList *holders = g_hash_table_lookup(pages->users, type);
    for (size_t i = 0; holders && i < holders->count; i++)
        add_note(pages, users, NULL, &((const TsType *)holders->items[i])->info);
    if (type->parent)
        add_note(pages, users, NULL, &type->parent->info);

    TsItems cases = ts_set_list(view, "cases");
    TS_EACH(const TsType, option, type->cases)
        ts_schema_set_summary(pages, ts_add_item(cases), option);
    TsItems fields = ts_set_list(view, "fields");
    TS_EACH(const TsField, field, type->fields)
        add_field(pages, fields, field);
    bool is_drawn = type->fields.count > 0 || type->kind == TS_TYPE_PACKET;
    TsDiagramMarks marks = {.url_of = url_of_field, .context = (void *)pages};
    ts_set_markup(view, "diagram",
                  is_drawn
                      ? ts_schema_diagram(pages->arena, ts_site_templates(pages->site), type, marks)
                      : NULL);
    set_example(pages, view, type);
    return view;
}
