/* The identifiers and file names of the generated codecs and tables. */
#include "layout/namer.h"

#include <string.h>

static void take_local(TsNamer *namer, GHashTable *taken, const char *name, const TsInfo *origin)
{
    const TsInfo *rival = g_hash_table_lookup(taken, name);
    if (rival)
        ts_report_clash(namer, name, origin, rival);
    else
        g_hash_table_insert(taken, (char *)name, (void *)origin);
}

static void name_field(TsNamer *namer, const char *stem, TsField *field, GHashTable *taken)
{
    const TsInfo *info = &field->info;
    TS_EACH(TsField, bit_field, field->bit_fields)
        name_field(namer, stem, bit_field, taken);
    if (!info->name || field->is_faulty || field->role == TS_ROLE_TAG)
        return;
    field->c_name = ts_local_name(namer, info->name, !ts_field_is_member(field));
    take_local(namer, taken, field->c_name, info);
    if (field->presence != TS_ALWAYS) {
        field->c_has = ts_join_words(namer->layout->arena, false, "has", info->name, NULL);
        /* A flag is often called has_NAME itself, and is no member. */
        const TsField *flag = field->flag_field;
        if (!flag || !flag->c_name || strcmp(flag->c_name, field->c_has) != 0)
            take_local(namer, taken, field->c_has, info);
    }
    if (field->role == TS_ROLE_CONSTANT)
        field->c_constant = ts_take_name(namer, TS_C_MACRO, info, stem, info->name, NULL);
    if (ts_field_is_list(field)) {
        field->c_list = ts_take_name(namer, TS_C_TYPE, info, stem, info->name, NULL);
        if (strcmp(field->type->info.name, "u8") != 0 || field->table)
            field->c_next = ts_take_name(namer, TS_C_FUNCTION, info, field->c_list, "next", NULL);
    }
}

static bool is_batch(const TsType *packet)
{
    TS_EACH(const TsField, field, packet->fields)
        if (field->presence == TS_IF_BYTES_REMAIN || field->multiplicity == TS_TO_THE_END)
            return field->multiplicity == TS_TO_THE_END && field->type->kind >= TS_TYPE_UNION;
    return false;
}

static void name_functions(TsNamer *namer, TsType *type, const char *stem)
{
    const TsInfo *info = &type->info;
    TsTypeNames *c = &type->c;
    bool is_packet = type->kind == TS_TYPE_PACKET;
    TsTakes writer = type->needs_writer ? TS_TAKES_WRITER : 0;
    TsTakes header = is_packet && type->schema->stream.has_free_fields ? TS_TAKES_HEADER : 0;
    c->encode_takes = header | (type->has_members ? TS_TAKES_VALUE : 0);
    c->begin_takes = header | (type->fields.count > 1 ? TS_TAKES_VALUE : 0);

    c->measure = ts_take_function(namer, info, stem, "measure", writer);
    c->put = ts_take_function(namer, info, stem, "put", writer);
    c->decode = ts_take_function(namer, info, stem, "decode", 0);
    if (type->kind != TS_TYPE_STRING && type->kind != TS_TYPE_HEADER)
        c->encode = ts_take_function(namer, info, stem, "encode", c->encode_takes);
    if (is_packet && is_batch(type))
        c->begin = ts_take_function(namer, info, stem, "begin", c->begin_takes);
    if (is_packet && type->schema->client.kind == TS_CLIENT_OWN_FORMAT &&
        type->from & TS_FROM_CLIENT)
        c->send = ts_take_function(namer, info, stem, "send", c->encode_takes);
}

static void name_enum(TsNamer *namer, TsType *type)
{
    const char *stem = type->c.type =
        ts_take_name(namer, TS_C_TYPE, &type->info, namer->schema->c.prefix, type->info.name, NULL);
    TS_EACH(TsEnumValue, value, type->values)
        value->c_macro =
            ts_take_name(namer, TS_C_MACRO, &value->info, stem, value->info.name, NULL);
}

static void name_type(TsNamer *namer, TsType *type, GHashTable *taken)
{
    const TsInfo *info = &type->info;
    const char *prefix = namer->schema->c.prefix;
    const char *scope = type->parent ? type->parent->info.name : NULL;
    TsTypeNames *c = &type->c;
    bool is_string = type->kind == TS_TYPE_STRING;
    const char *stem = is_string
                           ? ts_join_words(namer->layout->arena, false, prefix, info->name, NULL)
                           : ts_take_name(namer, TS_C_TYPE, info, prefix, scope, info->name);
    c->type = is_string ? "tsm_string" : stem;
    name_functions(namer, type, stem);
    if (type->is_fixed || !is_string)
        c->size = ts_take_name(namer, TS_C_MACRO, info, stem, "size", NULL);
    if (type->kind == TS_TYPE_CASE || type->kind == TS_TYPE_PACKET) {
        c->id = ts_take_name(namer, TS_C_MACRO, info, stem, type->parent ? NULL : "id", NULL);
        c->member = ts_local_name(namer, info->name, false);
    }
    if (type->kind == TS_TYPE_PACKET)
        c->kind = ts_take_name(namer, TS_C_ENUMERATOR, info, prefix, "packet", info->name);
    g_hash_table_remove_all(taken);
    TS_EACH(TsField, field, type->fields)
        name_field(namer, stem, field, taken);
}

static void name_backend(TsNamer *namer, TsBackend *backend)
{
    const TsInfo *info = &backend->info;
    const char *stem =
        ts_join_words(namer->layout->arena, false, namer->schema->c.prefix, info->name, NULL);
    backend->c_counters = ts_take_name(namer, TS_C_VARIABLE, info, stem, "counters", NULL);
    TS_EACH(const TsCategory, category, backend->categories) {
        TS_EACH(TsCounter, counter, category->counters) {
            const TsInfo *origin = &counter->info;
            counter->c_macro =
                ts_take_name(namer, TS_C_MACRO, origin, stem, "counter", origin->name);
            if (info->name)
                counter->c_read =
                    ts_take_name(namer, TS_C_FUNCTION, origin, stem, "read", origin->name);
        }
    }
    if (!info->name)
        return;
    TsBackendNames *c = &backend->c;
    c->register_counters = ts_take_name(namer, TS_C_FUNCTION, info, stem, "register", NULL);
    c->activate = ts_take_name(namer, TS_C_FUNCTION, info, stem, "activate", NULL);
    c->report = ts_take_name(namer, TS_C_FUNCTION, info, stem, "report", NULL);
    c->enable = ts_take_name(namer, TS_C_FUNCTION, info, stem, "enable", NULL);
    c->enable_timeline = ts_take_name(namer, TS_C_FUNCTION, info, stem, "enable_timeline", NULL);
    c->read_selected = ts_take_name(namer, TS_C_FUNCTION, info, stem, "sample_selected", NULL);
    c->descriptor = ts_take_name(namer, TS_C_VARIABLE, info, stem, "backend", NULL);
    c->header_file = ts_take_name(namer, TS_C_FILE, info, stem, "backend.h", NULL);
    c->source_file = ts_take_name(namer, TS_C_FILE, info, stem, "backend.c", NULL);
    c->stub_file = ts_take_name(namer, TS_C_FILE, info, stem, "stub.c", NULL);
}

static void name_bytes(TsNamer *namer, TsBytes *bytes, const TsInfo *origin, const char *name)
{
    bytes->c_name = ts_take_name(namer, TS_C_VARIABLE, origin, namer->schema->c.prefix, name, NULL);
    bytes->c_size = ts_take_name(namer, TS_C_MACRO, origin, bytes->c_name, "size", NULL);
}

static void name_vocabulary(TsNamer *namer)
{
    TsSchema *schema = namer->schema;
    const char *prefix = schema->c.prefix;
    TS_EACH(TsTerm, term, schema->terms)
        term->c_macro =
            ts_take_name(namer, TS_C_MACRO, &term->info, prefix,
                         term->is_event_class ? "event_class" : "label", term->info.name);
    TS_EACH(TsCounterGroup, device, schema->devices)
        device->c_name =
            ts_take_name(namer, TS_C_VARIABLE, &device->info, prefix, "device", device->info.name);
    TS_EACH(TsCounterGroup, set, schema->sets)
        set->c_name =
            ts_take_name(namer, TS_C_VARIABLE, &set->info, prefix, "counter_set", set->info.name);
    TS_EACH(TsBackend, backend, schema->backends)
        name_backend(namer, backend);
    if (schema->declarations.size_bytes > 0)
        name_bytes(namer, &schema->declarations, &schema->info, "encoded_declarations");
    if (schema->counter_directory.size_bytes > 0)
        name_bytes(namer, &schema->counter_directory, &schema->info, "encoded_counters");
    TS_EACH(TsConstant, constant, schema->constants)
        name_bytes(namer, &constant->bytes, &constant->info, constant->info.name);
}

static void name_stream(TsNamer *namer)
{
    TsStream *stream = &namer->schema->stream;
    const TsInfo *info = &namer->schema->info;
    const char *prefix = namer->schema->c.prefix;
    namer->schema->c.reader = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "make_reader", NULL);
    stream->c_packet = ts_take_name(namer, TS_C_TYPE, info, prefix, "packet", NULL);
    stream->c_kind = ts_take_name(namer, TS_C_TYPE, info, prefix, "packet_kind", NULL);
    stream->c_read = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "read_packet", NULL);
    stream->c_end_packet = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "end_packet", NULL);
    stream->c_batch_size = ts_take_name(namer, TS_C_MACRO, info, prefix, "batch_size", NULL);
    stream->c_packets = ts_take_name(namer, TS_C_VARIABLE, info, prefix, "packets", NULL);
    stream->c_packet_count = ts_take_name(namer, TS_C_MACRO, info, prefix, "packets_count", NULL);
}

static void name_schema(TsNamer *namer)
{
    TsSchema *schema = namer->schema;
    const TsInfo *info = &schema->info;
    TsSchemaNames *c = &schema->c;
    c->descriptor = ts_take_name(namer, TS_C_VARIABLE, info, c->prefix, "schema", NULL);
    c->terms = ts_take_name(namer, TS_C_VARIABLE, info, c->prefix, "term_table", NULL);
    c->guid_of = ts_take_name(namer, TS_C_FUNCTION, info, c->prefix, "guid_of", NULL);
    c->guid_name = ts_take_name(namer, TS_C_FUNCTION, info, c->prefix, "guid_name", NULL);
    c->umbrella_file = ts_take_name(namer, TS_C_FILE, info, c->prefix, "schema.h", NULL);
    c->tables_header_file = ts_take_name(namer, TS_C_FILE, info, c->prefix, "tables.h", NULL);
    c->tables_source_file = ts_take_name(namer, TS_C_FILE, info, c->prefix, "tables.c", NULL);
    if (schema->types.count == 0)
        return;
    c->writer = ts_take_name(namer, TS_C_FUNCTION, info, c->prefix, "make_writer", NULL);
    c->cursor = ts_take_name(namer, TS_C_FUNCTION, info, c->prefix, "make_cursor", NULL);
    c->codec_header_file = ts_take_name(namer, TS_C_FILE, info, c->prefix, "codec.h", NULL);
    c->codec_source_file = ts_take_name(namer, TS_C_FILE, info, c->prefix, "codec.c", NULL);
}

void ts_lay_out_names(TsLayout *layout, TsSchema *schema)
{
    TsNamer namer = {.layout = layout, .schema = schema};
    schema->c.prefix = ts_join_words(layout->arena, false, schema->info.name, NULL, NULL);
    schema->c.macro_prefix = ts_join_words(layout->arena, true, schema->info.name, NULL, NULL);
    if (strcmp(schema->c.prefix, "tsm") == 0 || g_str_has_prefix(schema->c.prefix, "tsm_"))
        ts_report_clash(&namer, "tsm_", &schema->info, NULL);
    if (strcmp(schema->c.prefix, "tracesmith") == 0)
        ts_report_clash(&namer, "tracesmith_tables.h", &schema->info, NULL);
    TS_EACH(const TsSchema, other, schema->closure)
        if (other != schema && strcmp(other->info.name, schema->info.name) == 0)
            return;

    name_schema(&namer);
    if (schema->stream.header)
        name_stream(&namer);
    ts_name_client(&namer);
    name_vocabulary(&namer);
    TS_EACH(TsCarried, carried, schema->carried)
        carried->c_macro = ts_take_name(&namer, TS_C_MACRO, &carried->info, schema->c.prefix,
                                        "carried", carried->info.name);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(TsType, type, schema->types) {
        if (type->is_faulty || (type->parent && type->parent->is_faulty))
            continue;
        if (type->kind == TS_TYPE_ENUM)
            name_enum(&namer, type);
        else
            name_type(&namer, type, taken);
    }
}
