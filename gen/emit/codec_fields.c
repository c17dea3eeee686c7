/* Chooses, for each field, the template parts that measure, put and decode it. */
#include "emit/codec.h"
#include "layout/layout.h"

/* What the fields of a record turn out to need. */
typedef struct {
    TsCodec *codec;
    TsItems members;
    TsItems lists;
    TsItems constants;
    TsItems sets;
    TsObject *unread_run; /* the first field of this run, until one of the run is read */
    const char *last_optional;
    bool has_bytes;
    bool measures_value;
    bool measures_with_writer;
    bool counts_from_start;
    bool patches_offsets;
    bool loads;
    bool loads_wide;
    bool has_words;
} Record;

void ts_codec_init(TsCodec *codec, TsArena *arena, const TsSchema *schema)
{
    static const char *const absent[] = {
        "tail", "entry", "pointer", "follows", "widths", "carried", "next",     "fits",
        "list", "count", "has",     "doc",     "offset", "advance", "run_size",
    };
    *codec = (TsCodec){arena, schema, g_hash_table_new(NULL, NULL), ts_object_new(arena)};
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++)
        ts_set_object(codec->field_defaults, absent[i], NULL);
}

static bool is_swappable(const TsCodec *codec, unsigned width_bytes)
{
    return codec->schema->stream.magic && width_bytes > 1;
}

void ts_codec_set_access(const TsCodec *codec, TsObject *view, unsigned width_bytes)
{
    const char *order = width_bytes == 1 ? "" : codec->schema->is_big_endian ? "be" : "le";
    bool swaps = is_swappable(codec, width_bytes);
    ts_set_number(view, "bytes", width_bytes);
    ts_set_text(view, "wire", ts_integer_type(width_bytes, false));
    ts_set_flag(view, "is_swappable", swaps);
    ts_set_text(view, "store",
                ts_arena_printf(view->arena, "tsm_store_%s%u", order, width_bytes * 8));
    ts_set_text(view, "load",
                ts_arena_printf(view->arena, "tsm_load_%s%u%s", order, width_bytes * 8,
                                swaps ? "_unless" : ""));
}

void ts_codec_set_string(const TsCodec *codec, TsObject *view, const TsStringFormat *format,
                         const char *subject)
{
    ts_set_text(view, "subject", subject);
    ts_set_number(view, "length_bytes", format->length_bytes);
    ts_set_flag(view, "is_terminated", format->is_terminated);
    ts_set_number(view, "pad", format->pad_bytes > 1 ? format->pad_bytes : 0);
    if (format->length_bytes > 0)
        ts_codec_set_access(codec, ts_set_new_object(view, "length"), format->length_bytes);
    else
        ts_set_object(view, "length", NULL);
}

/* What all fields of one type have in common. */
static const TsObject *element_view(TsCodec *codec, const TsType *type)
{
    TsObject *view = g_hash_table_lookup(codec->element_views, type);
    if (view)
        return view;
    view = ts_object_new(codec->arena);
    view->base = codec->field_defaults;
    g_hash_table_insert(codec->element_views, (void *)type, view);
    ts_set_flag(view, "is_number", ts_type_is_number(type));
    ts_set_text(view, "type", type->c.type);
    if (ts_type_is_number(type)) {
        ts_set_flag(view, "is_signed", type->is_signed);
        ts_codec_set_access(codec, view, type->width_bytes);
        return view;
    }
    ts_set_number(view, "bytes", (int64_t)type->least_bytes);
    ts_set_flag(view, "needs_writer", type->needs_writer);
    ts_set_text(view, "measure", type->c.measure);
    ts_set_text(view, "put", type->c.put);
    ts_set_text(view, "decode", type->c.decode);
    return view;
}

static void note_load(Record *record, unsigned width_bytes)
{
    record->loads = true;
    record->loads_wide |= width_bytes > 1;
}

/* Whether the C type holds values that the wire cannot. */
static bool is_narrowed(const TsField *field)
{
    return ts_type_is_number(field->type) && field->type->kind != TS_TYPE_BOOL &&
           field->width_bits < 8 * ts_holder_bytes(field->type->width_bytes);
}

static const char *conversion(const TsField *field)
{
    const TsType *type = field->type;
    if (type->kind == TS_TYPE_FLOAT)
        return "as_float";
    if (type->kind == TS_TYPE_BOOL)
        return "as_bool";
    if (type->is_signed && is_narrowed(field))
        return "as_extended";
    return type->is_signed || field->word || field->sized_by ? "as_cast" : "as_is";
}

static void set_conversions(Record *record, TsObject *view, const TsField *field)
{
    const TsType *type = field->type;
    ts_set_number(view, "bits", field->width_bits);
    ts_set_text(view, "raw", field->word ? "in_word" : field->sized_by ? "in_carried" : "in_bytes");
    ts_set_text(view, "as", conversion(field));
    ts_set_text(view, "from",
                type->kind == TS_TYPE_FLOAT       ? "from_float"
                : type->is_signed && !field->word ? "from_signed"
                                                  : "from_unsigned");
    if (ts_field_is_member(field) && is_narrowed(field) && !field->sized_by) {
        ts_set_text(view, "fits", type->is_signed ? "tsm_fits_signed" : "tsm_fits");
        record->measures_value = true;
    }
}

static void set_carrying(Record *record, TsObject *view, const TsField *field)
{
    TsItems widths = ts_set_list(view, "widths");
    for (unsigned width = 1; width <= 8; width++)
        if (field->sets->allowed >> width & 1)
            ts_set_number(ts_add_item(widths), "width", width);
    TsObject *item = ts_add_item(record->sets);
    ts_set_text(item, "name", field->c_name);
    ts_set_text(item, "carried", field->sets->c_macro);
    record->measures_value = true;
}

static void set_constant(Record *record, TsObject *view, const TsField *field)
{
    ts_set_text(view, "from", "from_constant");
    ts_set_text(view, "into", "into_nothing");
    ts_set_text(view, "constant",
                field->role == TS_ROLE_TAG ? field->owner->c.id : field->c_constant);
    if (field->role == TS_ROLE_TAG)
        return;
    TsObject *item = ts_add_item(record->constants);
    item->base = view;
    ts_emit_doc(item, &field->info);
    ts_set_text(item, "value",
                ts_emit_literal(view->arena, field->constant, field->type->is_signed, true));
}

/* A number in a run or in a bit word. */
static void set_number(Record *record, TsObject *view, const TsField *field)
{
    ts_set_text(view, "kind", "number");
    ts_set_text(view, "place", "one");
    ts_set_text(view, "into", ts_field_is_member(field) ? "into_member" : "into_local");
    set_conversions(record, view, field);
    if (field->sets)
        set_carrying(record, view, field);
    if (field->role == TS_ROLE_CONSTANT || field->role == TS_ROLE_TAG) {
        set_constant(record, view, field);
    } else if (field->role == TS_ROLE_COUNT) {
        ts_set_text(view, "from", "from_count");
        ts_set_text(view, "subject", field->subject->c_name);
    } else if (field->role == TS_ROLE_FLAG) {
        ts_set_text(view, "from", "from_flag");
        ts_set_text(view, "subject", field->subject->c_has);
    } else if (field->role == TS_ROLE_OFFSET) {
        /* The offset is stored when its part is reached, which an absent part never is. */
        ts_set_text(view, "from", field->subject->presence == TS_ALWAYS ? NULL : "from_nothing");
    }
}

static void begin_field(Record *record, TsObject *view, const TsField *field)
{
    view->base =
        field->type ? element_view(record->codec, field->type) : record->codec->field_defaults;
    ts_set_text(view, "name", field->c_name);
    if (!ts_field_is_member(field))
        return;
    TsObject *member = ts_add_item(record->members);
    member->base = view;
    ts_emit_doc(member, &field->info);
}

static void set_word(Record *record, TsObject *view, const TsField *word)
{
    ts_set_text(view, "kind", "word");
    ts_set_text(view, "shifter", ts_integer_type(MAX(4, word->type->width_bytes), false));
    TsItems items = ts_set_list(view, "bit_fields");
    TS_EACH(const TsField, field, word->bit_fields) {
        TsObject *item = ts_add_item(items);
        begin_field(record, item, field);
        set_number(record, item, field);
        ts_set_number(item, "shift", field->low_bit);
        ts_set_text(item, "mask",
                    ts_emit_literal(view->arena, ts_bit_mask(field->width_bits), false, true));
        record->has_words = true;
    }
}

static bool is_read(const TsField *field)
{
    return field->kind == TS_FIELD_VALUE || field->bit_fields.count > 0;
}

static void set_run_field(Record *record, TsObject *view, const TsField *field)
{
    if (field->run_offset_bytes == 0) {
        record->unread_run = view;
        ts_set_number(view, "run_size", field->run_size_bytes);
        ts_set_flag(view, "run_is_read", false);
    }
    if (is_read(field)) {
        note_load(record, field->type->width_bytes);
        if (record->unread_run)
            ts_set_flag(g_steal_pointer(&record->unread_run), "run_is_read", true);
    }
    bool is_last = field->run_offset_bytes + field->size_bytes == field->run_size_bytes;
    ts_set_number(view, "advance", is_last ? field->run_size_bytes : 0);
    ts_set_number(view, "offset", field->run_offset_bytes);

    if (field->kind == TS_FIELD_RESERVED) {
        ts_set_text(view, "kind", "reserved");
        ts_set_number(view, "bytes", field->count);
    } else if (field->kind == TS_FIELD_BITS) {
        set_word(record, view, field);
    } else if (ts_field_is_member(field) && !field->sets && !is_narrowed(field) &&
               strcmp(conversion(field), "as_is") == 0) {
        ts_set_text(view, "kind", "plain");
    } else {
        set_number(record, view, field);
    }
}

/* The offset field or table that leads to `field`. */
static TsObject *set_pointer(Record *record, TsObject *view, const char *key, const TsField *field,
                             const TsField *pointer)
{
    TsObject *object = ts_set_new_object(view, key);
    object->base = element_view(record->codec, pointer->type);
    ts_set_text(object, "name", pointer->c_name);
    ts_set_text(object, "base", field->base ? field->base->c_name : "start");
    ts_set_number(object, "offset_bits", pointer->width_bits);
    record->counts_from_start |= !field->base;
    return object;
}

static void set_list(Record *record, TsObject *view, const TsField *field)
{
    const TsType *type = field->type;
    bool is_counted = field->multiplicity == TS_COUNTED;
    ts_set_text(view, "kind", "list");
    ts_set_text(view, "place", "of_list");
    ts_set_text(view, "shape",
                field->table     ? "tabled"
                : type->is_fixed ? (is_counted ? "counted_fixed" : "rest_fixed")
                                 : (is_counted ? "counted_varying" : "rest_varying"));
    ts_set_text(view, "list", field->c_list);
    ts_set_text(view, "next", field->c_next);
    ts_set_text(view, "owner", field->owner->c.type);
    ts_set_number(view, "count_bits",
                  field->count_field ? MIN(32, field->count_field->width_bits) : 32);
    ts_set_flag(view, "is_wide", type->least_bytes > 1);
    ts_set_flag(view, "is_uniform",
                ts_type_is_number(type) && !is_narrowed(field) && !field->table);
    ts_set_flag(view, "is_open_ended", field->multiplicity == TS_TO_THE_END && !type->is_fixed);
    unsigned widest_load = ts_type_is_number(type) ? type->width_bytes : 0;
    if (field->table) {
        TsObject *entry = set_pointer(record, view, "entry", field, field->table);
        ts_set_text(entry, "table", field->table->c_name);
        ts_set_text(entry, "list_name", field->c_name);
        note_load(record, field->table->type->width_bytes);
        widest_load = MAX(widest_load, field->table->type->width_bytes);
    }
    ts_set_flag(view, "next_needs_order", is_swappable(record->codec, widest_load));
    ts_add_item(record->lists)->base = view;
}

static void set_single(Record *record, TsObject *view, const TsField *field)
{
    bool is_array = field->multiplicity == TS_FIXED_COUNT;
    const TsField *condition =
        field->presence == TS_IF_OFFSET ? field->offset_field : field->flag_field;
    ts_set_text(view, "kind", "single");
    ts_set_text(view, "place", is_array ? "of_array" : "one");
    ts_set_number(view, "count", is_array ? field->count : 0);
    ts_set_text(view, "has", field->c_has);
    ts_set_text(view, "condition", condition ? condition->c_name : NULL);
    if (ts_type_is_number(field->type))
        note_load(record, field->sized_by ? 8 : field->type->width_bytes);
    if (field->sized_by)
        ts_set_text(view, "carried", field->sized_by->c_macro);
    if (field->presence == TS_IF_BYTES_REMAIN)
        record->last_optional = field->c_has;
}

static void set_value(Record *record, TsObject *view, const TsField *field)
{
    ts_set_text(view, "follows", record->last_optional);
    if (ts_type_is_number(field->type))
        set_conversions(record, view, field);
    if (ts_field_is_list(field))
        set_list(record, view, field);
    else
        set_single(record, view, field);
    if (field->is_trimmed_tail) {
        const char *suffix = ts_field_is_list(field)                 ? ".items[i]"
                             : field->multiplicity == TS_FIXED_COUNT ? "[i]"
                                                                     : "";
        ts_codec_set_string(record->codec, ts_set_new_object(view, "tail"), field->type->string,
                            ts_arena_printf(view->arena, "value->%s%s.", field->c_name, suffix));
    }
    record->measures_value |= !ts_type_is_number(field->type) || field->size_bytes < 0;
    record->measures_with_writer |= field->sized_by || field->type->needs_writer;
}

static void set_other_field(Record *record, TsObject *view, const TsField *field)
{
    if (field->offset_field) {
        ts_set_number(set_pointer(record, view, "pointer", field, field->offset_field), "offset",
                      field->offset_field->offset_bytes);
        record->patches_offsets = true;
    }
    ts_set_text(view, "counter", field->count_field ? field->count_field->c_name : NULL);
    if (field->kind == TS_FIELD_VALUE) {
        set_value(record, view, field);
        return;
    }
    ts_set_text(view, "kind", field->kind == TS_FIELD_TABLE ? "table" : "base");
    ts_set_text(view, "subject", field->subject ? field->subject->c_name : NULL);
    ts_set_flag(view, "is_base", field->is_base);
}

void ts_codec_set_fields(TsCodec *codec, TsObject *view, const TsType *type)
{
    Record record = {.codec = codec,
                     .members = ts_set_list(view, "members"),
                     .lists = ts_set_list(view, "lists"),
                     .constants = ts_set_list(view, "constants"),
                     .sets = ts_set_list(view, "sets")};
    TsItems fields = ts_set_list(view, "fields");
    TS_EACH(const TsField, field, type->fields) {
        TsObject *item = ts_add_item(fields);
        begin_field(&record, item, field);
        if (field->is_in_run)
            set_run_field(&record, item, field);
        else
            set_other_field(&record, item, field);
        record.has_bytes |= field->kind != TS_FIELD_BASE;
    }
    ts_set_flag(view, "has_bytes", record.has_bytes);
    ts_set_flag(view, "measure_reads_value", record.measures_value);
    ts_set_flag(view, "measure_ignores_writer", type->needs_writer && !record.measures_with_writer);
    ts_set_flag(view, "measure_needs_start", record.counts_from_start);
    ts_set_flag(view, "put_needs_start", record.counts_from_start || record.patches_offsets);
    ts_set_flag(view, "decode_needs_at", record.loads);
    ts_set_flag(view, "decode_needs_bits", record.has_words);
    ts_set_flag(view, "decode_needs_order", record.loads_wide && codec->schema->stream.magic);
}
