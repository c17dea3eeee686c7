#include "layout/encode.h"

#include "base/suggest.h"
#include "layout/layout.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef struct {
    TsArena *arena;
    TsDiagnostics *diagnostics;
    TsEncodeOptions options;
    GString *bytes;
    TsList spans;
    bool is_in_header; /* where a value that is not given is zero */
    size_t record_count;
    bool has_failed;
} Encoder;

/* A record being written. The arrays have one entry for each of its fields. */
typedef struct {
    const TsType *type;
    const TsDatum *value;
    GHashTable *given; /* the value's children, as a TsList for each name */
    const char *path;
    size_t start;
    size_t *places;
    size_t *first_spans;
    uint64_t body_bytes; /* for a header */
    const TsType *packet;
} Record;

static void put_type(Encoder *encoder, const TsType *type, const TsDatum *value, const char *path);

#define FAIL(encoder, location, ...)                               \
    do {                                                           \
        ts_error((encoder)->diagnostics, (location), __VA_ARGS__); \
        (encoder)->has_failed = true;                              \
    } while (0)

static bool has_room(Encoder *encoder, const TsDatum *value)
{
    if (encoder->bytes->len <= TS_ENCODE_MOST_BYTES &&
        encoder->record_count + encoder->spans.count <= TS_ENCODE_MOST_PARTS)
        return true;
    if (!encoder->has_failed)
        FAIL(encoder, value->location, "this value is above the limit of %d MiB or %d parts",
             TS_ENCODE_MOST_BYTES >> 20, TS_ENCODE_MOST_PARTS);
    return false;
}

TsDatum *ts_datum_add(TsArena *arena, TsDatum *parent, const char *name, const char *text)
{
    TsDatum *child = TS_NEW(arena, TsDatum, 1);
    *child = (TsDatum){.name = name, .text = text, .location = parent->location};
    ts_list_add(arena, &parent->children, child);
    return child;
}

TsDatum *ts_datum_add_number(TsArena *arena, TsDatum *parent, const char *name, uint64_t number)
{
    return ts_datum_add(arena, parent, name, ts_arena_printf(arena, "%" PRIu64, number));
}

static GHashTable *group_by_name(TsArena *arena, TsList values)
{
    GHashTable *groups = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(const TsDatum, value, values) {
        TsList *group = g_hash_table_lookup(groups, value->name);
        if (!group)
            g_hash_table_insert(groups, (char *)value->name, group = TS_NEW(arena, TsList, 1));
        ts_list_add(arena, group, value);
    }
    return groups;
}

static TsList values_of(const Record *record, const TsField *field)
{
    const TsList *values = g_hash_table_lookup(record->given, field->info.name);
    return values ? *values : (TsList){0};
}

/* The end of a message about a word that names none of the `things`, which start with a TsInfo. */
static const char *suggest(Encoder *encoder, const char *word, TsList things, const char *otherwise)
{
    TsSuggestion suggestion = {.word = word};
    if (ts_is_worth_suggesting(encoder->diagnostics))
        TS_EACH(const TsInfo, thing, things)
            ts_suggestion_offer(&suggestion, thing->name);
    return ts_suggestion_text(encoder->arena, &suggestion, otherwise);
}

static size_t index_of(const Record *record, const TsField *field)
{
    size_t index = 0;
    while (record->type->fields.items[index] != field)
        index++;
    return index;
}

static void store(Encoder *encoder, const TsSchema *schema, size_t at, size_t width,
                  uint64_t number)
{
    bool is_big = schema->is_big_endian != (encoder->options.is_swapped && schema->stream.magic);
    for (size_t i = 0; i < width; i++)
        encoder->bytes->str[at + (is_big ? width - 1 - i : i)] = (char)(number >> (8 * i));
}

/* Appends zeros, and returns their span. */
static TsSpan *grow(Encoder *encoder, const TsField *field, const char *path, size_t size_bytes)
{
    TsSpan *span = TS_NEW(encoder->arena, TsSpan, 1);
    *span = (TsSpan){field, path, "", encoder->bytes->len, size_bytes};
    ts_list_add(encoder->arena, &encoder->spans, span);
    g_string_set_size(encoder->bytes, span->offset_bytes + size_bytes);
    memset(encoder->bytes->str + span->offset_bytes, 0, size_bytes);
    return span;
}

static const char *show_number(TsArena *arena, const TsField *field, uint64_t number)
{
    const TsEnumValue *value = ts_type_value_of(field->type, number);
    if (value)
        return ts_arena_printf(arena, "%" PRIu64 " (%s)", number, value->info.name);
    if (field->type->kind == TS_TYPE_GUID)
        return ts_arena_printf(arena, "0x%016" PRIx64, number);
    if (field->type->kind == TS_TYPE_BOOL)
        return number ? "true" : "false";
    if (field->type->is_signed)
        return ts_arena_printf(arena, "%" PRId64, (int64_t)number);
    bool is_hex = field->is_hex || field->role == TS_ROLE_CONSTANT;
    return ts_arena_printf(arena, is_hex ? "0x%" PRIx64 : "%" PRIu64, number);
}

static bool parse_float(const char *text, unsigned width_bits, uint64_t *number)
{
    union {
        double real;
        uint64_t bits;
    } wide;
    if (!ts_parse_real(text, &wide.real))
        return false;
    union {
        float real;
        uint32_t bits;
    } narrow = {(float)wide.real};
    *number = width_bits == 32 ? narrow.bits : wide.bits;
    return width_bits == 64 || isfinite(narrow.real);
}

static uint64_t parse_number(Encoder *encoder, const TsField *field, const TsDatum *datum)
{
    const TsType *type = field->type;
    const char *text = g_strstrip(ts_arena_strdup(encoder->arena, datum->text ? datum->text : ""));
    unsigned width_bits = field->sized_by ? field->sized_by->initial * 8 : field->width_bits;
    const TsEnumValue *value = ts_type_choice_named(type, text);
    if (value)
        return value->value;
    if (type->kind == TS_TYPE_BOOL && (strcmp(text, "true") == 0 || strcmp(text, "false") == 0))
        return text[0] == 't';
    uint64_t number = 0;
    if (type->kind == TS_TYPE_FLOAT
            ? !parse_float(text, width_bits, &number)
            : !ts_parse_integer(text, type->kind == TS_TYPE_BOOL ? 1 : width_bits, type->is_signed,
                                &number))
        FAIL(encoder, datum->location, "'%s' does not fit '%s', which is %s in %u bits%s", text,
             field->info.name, type->info.name, width_bits,
             suggest(encoder, text, type->values, ""));
    return number;
}

static uint64_t header_number(const Record *record, const TsField *field)
{
    const TsStream *stream = &record->type->schema->stream;
    if (field->role == TS_ROLE_LENGTH)
        return record->body_bytes + (stream->length_counts_header ? record->type->least_bytes : 0);
    size_t part = 0;
    while (stream->id_fields.items[part] != field)
        part++;
    return record->packet->id_parts[part];
}

/* The value of a field that the schema works out. Offsets are filled in later. */
static uint64_t derived_number(Encoder *encoder, const Record *record, const TsField *field)
{
    if (field->role == TS_ROLE_ID || field->role == TS_ROLE_LENGTH)
        return header_number(record, field);
    if (field->role != TS_ROLE_COUNT && field->role != TS_ROLE_FLAG)
        return field->constant;
    size_t count = values_of(record, field->subject).count;
    if (field->role == TS_ROLE_FLAG)
        return count > 0;
    if (count > ts_bit_mask(field->width_bits))
        FAIL(encoder, record->value->location, "%zu values of '%s' are more than '%s' can count",
             count, field->subject->info.name, field->info.name);
    return count;
}

/* The values of a member, or none if their number is wrong. */
static TsList member_values(Encoder *encoder, const Record *record, const TsField *field)
{
    TsList values = values_of(record, field);
    size_t expected = field->multiplicity == TS_FIXED_COUNT ? field->count : 1;
    if (values.count == 0 && encoder->is_in_header) {
        TsDatum zeros = {.location = record->value->location};
        while (zeros.children.count < expected)
            ts_datum_add(encoder->arena, &zeros, field->info.name,
                         field->type->kind == TS_TYPE_STRING ? "" : "0");
        return zeros.children;
    }
    if (ts_field_is_list(field) || values.count == expected ||
        (values.count == 0 && field->presence != TS_ALWAYS))
        return values;
    FAIL(encoder, record->value->location, "'%s' needs %zu <set field=\"%s\">, and has %zu",
         record->type->info.name, expected, field->info.name, values.count);
    return (TsList){0};
}

static void put_word(Encoder *encoder, const Record *record, const TsField *word)
{
    TsSpan *span = grow(encoder, word, record->path, word->type->width_bytes);
    uint64_t bits = 0;
    TS_EACH(const TsField, field, word->bit_fields) {
        uint64_t number = 0;
        if (ts_field_is_free(field)) {
            TsList values = member_values(encoder, record, field);
            number = values.count > 0 ? parse_number(encoder, field, values.items[0]) : 0;
        } else {
            number = derived_number(encoder, record, field);
        }
        bits |= (number & ts_bit_mask(field->width_bits)) << field->low_bit;
        span->value =
            ts_arena_printf(encoder->arena, "%s%s%s = %s", span->value, *span->value ? ", " : "",
                            field->info.name, show_number(encoder->arena, field, number));
    }
    store(encoder, record->type->schema, span->offset_bytes, span->size_bytes, bits);
}

static TsSpan *put_number(Encoder *encoder, const TsField *field, const char *path, uint64_t number)
{
    TsSpan *span = grow(encoder, field, path,
                        field->sized_by ? field->sized_by->initial : field->type->width_bytes);
    span->value = show_number(encoder->arena, field, number);
    store(encoder, field->owner->schema, span->offset_bytes, span->size_bytes, number);
    return span;
}

static void put_string(Encoder *encoder, const TsField *field, const TsDatum *value,
                       const char *path)
{
    const TsStringFormat *format = field->type->string;
    const char *text = value->text ? value->text : "";
    size_t length = strlen(text);
    size_t bad = 0;
    while (bad < length && format->allows[(unsigned char)text[bad]])
        bad++;
    if (bad < length)
        FAIL(encoder, value->location,
             "'%s' on the wire takes only the characters %s; remove '%.*s' from \"%s\"",
             field->info.name, format->charset, g_utf8_skip[(unsigned char)text[bad]], text + bad,
             text);
    uint64_t most = ts_string_capacity(format);
    if (length > most) {
        FAIL(encoder, value->location, "'%s' holds at most %" PRIu64 " bytes; shorten the text",
             field->info.name, most);
        return;
    }
    TsSpan *span = grow(encoder, field, path, ts_string_size(format, length));
    span->value = ts_arena_printf(encoder->arena, "\"%s\"", text);
    store(encoder, field->type->schema, span->offset_bytes, format->length_bytes,
          length + format->is_terminated);
    memcpy(encoder->bytes->str + span->offset_bytes + format->length_bytes, text, length);
}

static void put_element(Encoder *encoder, const TsField *field, const TsDatum *value,
                        const char *path)
{
    if (field->type->kind == TS_TYPE_STRING) {
        put_string(encoder, field, value, path);
    } else if (!ts_type_is_number(field->type)) {
        put_type(encoder, field->type, value, path);
    } else {
        uint64_t number = parse_number(encoder, field, value);
        TsSpan *span = put_number(encoder, field, path, number);
        if (field->type->kind == TS_TYPE_FLOAT)
            span->value = value->text;
        if (field->sets && (number > 8 || !(field->sets->allowed >> number & 1)))
            FAIL(encoder, value->location, "%" PRIu64 " is not among the 'one-of' of '%s'", number,
                 field->sets->info.name);
    }
}

/* Makes entry `entry` of `pointer`, an offset field or a table, point at the end of the bytes. */
static void point_here(Encoder *encoder, const Record *record, const TsField *field,
                       const TsField *pointer, size_t entry)
{
    TsSpan *span = encoder->spans.items[record->first_spans[index_of(record, pointer)] + entry];
    size_t base = field->base ? record->places[index_of(record, field->base)] : record->start;
    uint64_t offset = encoder->bytes->len - base;
    if (offset > ts_bit_mask(pointer->width_bits))
        FAIL(encoder, record->value->location, "the offset of '%s' does not fit in '%s'",
             field->info.name, pointer->info.name);
    span->value = show_number(encoder->arena, pointer, offset);
    store(encoder, record->type->schema, span->offset_bytes, span->size_bytes, offset);
}

/* Returns whether it wrote a value. */
static bool put_values(Encoder *encoder, const Record *record, const TsField *field,
                       const char *path)
{
    bool is_table = field->kind == TS_FIELD_TABLE;
    TsList values = member_values(encoder, record, is_table ? field->subject : field);
    if (field->offset_field && (values.count > 0 || field->multiplicity == TS_COUNTED))
        point_here(encoder, record, field, field->offset_field, 0);
    for (size_t i = 0; i < values.count && has_room(encoder, record->value); i++) {
        const char *item = field->multiplicity == TS_ONE
                               ? path
                               : ts_arena_printf(encoder->arena, "%s[%zu]", path, i);
        if (field->table)
            point_here(encoder, record, field, field->table, i);
        if (is_table)
            put_number(encoder, field, item, 0);
        else
            put_element(encoder, field, values.items[i], item);
    }
    return values.count > 0;
}

static const char *join(Encoder *encoder, const char *path, const char *name)
{
    return *path ? ts_arena_printf(encoder->arena, "%s.%s", path, name) : name;
}

static void add_settable(Encoder *encoder, const TsType *type, TsList *settable, GHashTable *names)
{
    TsList fields = ts_type_flat_fields(encoder->arena, type);
    TS_EACH(const TsField, field, fields) {
        if (!ts_field_is_free(field))
            continue;
        ts_list_add(encoder->arena, settable, field);
        g_hash_table_add(names, (char *)field->info.name);
    }
}

static void report_extras(Encoder *encoder, const TsType *type, const TsDatum *value)
{
    TsList settable = {0};
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    add_settable(encoder, type, &settable, names);
    if (type->kind == TS_TYPE_PACKET)
        add_settable(encoder, type->schema->stream.header, &settable, names);
    TS_EACH(const TsDatum, child, value->children)
        if (!g_hash_table_contains(names, child->name))
            FAIL(encoder, child->location, "'%s' has no field '%s' to set%s", type->info.name,
                 child->name, suggest(encoder, child->name, settable, "; remove it"));
}

static void put_record(Encoder *encoder, Record record)
{
    const TsType *type = record.type;
    if (!encoder->options.allows_extras && !record.packet)
        report_extras(encoder, type, record.value);
    g_autoptr(GHashTable) given = record.given =
        group_by_name(encoder->arena, record.value->children);
    encoder->record_count++;
    record.start = encoder->bytes->len;
    record.places = TS_NEW(encoder->arena, size_t, type->fields.count);
    record.first_spans = TS_NEW(encoder->arena, size_t, type->fields.count);
    const TsField *absent = NULL;
    for (size_t i = 0; i < type->fields.count && has_room(encoder, record.value); i++) {
        const TsField *field = type->fields.items[i];
        record.places[i] = encoder->bytes->len;
        record.first_spans[i] = encoder->spans.count;
        if (field->kind == TS_FIELD_RESERVED)
            grow(encoder, field, record.path, field->count);
        else if (field->kind == TS_FIELD_BITS)
            put_word(encoder, &record, field);
        else if (field->kind == TS_FIELD_BASE)
            continue;
        else if (field->role != TS_ROLE_MEMBER)
            put_number(encoder, field, join(encoder, record.path, field->info.name),
                       derived_number(encoder, &record, field));
        else if (!put_values(encoder, &record, field, join(encoder, record.path, field->info.name)))
            absent = field->presence == TS_IF_BYTES_REMAIN ? field : absent;
        else if (absent)
            FAIL(encoder, record.value->location, "'%s' can be set only if '%s' is",
                 field->info.name, absent->info.name);
    }
}

static void put_type(Encoder *encoder, const TsType *type, const TsDatum *value, const char *path)
{
    if (type->kind != TS_TYPE_UNION) {
        put_record(encoder, (Record){.type = type, .value = value, .path = path});
        return;
    }
    const TsDatum *choice = value->children.count == 1 ? value->children.items[0] : NULL;
    const TsType *option = choice ? ts_type_choice_named(type, choice->name) : NULL;
    if (option) {
        put_type(encoder, option, choice, join(encoder, path, choice->name));
        return;
    }
    FAIL(encoder, (choice ? choice : value)->location, "'%s' needs one <set> that names a case%s",
         type->info.name, choice ? suggest(encoder, choice->name, type->cases, "") : "");
}

static void trim(Encoder *encoder, const TsType *packet, const TsDatum *value)
{
    TsSpan *last = encoder->spans.count ? encoder->spans.items[encoder->spans.count - 1] : NULL;
    const TsStringFormat *format =
        last && last->field->is_trimmed_tail ? last->field->type->string : NULL;
    size_t quotes = 2;
    if (!format || last->size_bytes - format->length_bytes - (strlen(last->value) - quotes) <
                       packet->trim_bytes) {
        FAIL(encoder, value->location,
             "'%s' is trimmed, so it must end in %u bytes of terminator and padding; change the "
             "length of its last string",
             packet->info.name, packet->trim_bytes);
        return;
    }
    last->size_bytes -= packet->trim_bytes;
    g_string_truncate(encoder->bytes, encoder->bytes->len - packet->trim_bytes);
}

/* The body is written first, since the header needs its length. */
static void put_packet(Encoder *encoder, const TsType *packet, const TsDatum *value)
{
    const TsStream *stream = &packet->schema->stream;
    put_type(encoder, packet, value, "");
    if (packet->trim_bytes > 0 && !encoder->has_failed)
        trim(encoder, packet, value);
    if (encoder->bytes->len > stream->most_body_bytes)
        FAIL(encoder, value->location,
             "'%s' takes %zu bytes, more than the header's length can say", packet->info.name,
             encoder->bytes->len);

    g_autoptr(GString) body = g_string_new_len(encoder->bytes->str, (gssize)encoder->bytes->len);
    TsList body_spans = encoder->spans;
    encoder->spans = (TsList){0};
    g_string_truncate(encoder->bytes, 0);
    g_autoptr(GHashTable) in_body = g_hash_table_new(g_str_hash, g_str_equal);
    add_settable(encoder, packet, &(TsList){0}, in_body);
    TsDatum header_value = {.location = value->location};
    TS_EACH(const TsDatum, child, value->children)
        if (!g_hash_table_contains(in_body, child->name))
            ts_list_add(encoder->arena, &header_value.children, child);
    encoder->is_in_header = true;
    put_record(encoder, (Record){.type = stream->header,
                                 .value = &header_value,
                                 .path = "header",
                                 .body_bytes = body->len,
                                 .packet = packet});
    TS_EACH(TsSpan, span, body_spans) {
        span->offset_bytes += encoder->bytes->len;
        ts_list_add(encoder->arena, &encoder->spans, span);
    }
    g_string_append_len(encoder->bytes, body->str, (gssize)body->len);
}

bool ts_encode(TsArena *arena, const TsType *type, const TsDatum *value, TsEncodeOptions options,
               TsEncoded *encoded, TsDiagnostics *diagnostics)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    Encoder encoder = {
        .arena = arena, .diagnostics = diagnostics, .options = options, .bytes = bytes};
    if (type->kind == TS_TYPE_PACKET)
        put_packet(&encoder, type, value);
    else
        put_type(&encoder, type, value, "");
    *encoded = (TsEncoded){ts_arena_copy(arena, bytes->str, bytes->len), bytes->len, encoder.spans};
    return !encoder.has_failed;
}
