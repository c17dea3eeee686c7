/* Every identifier and file name of the generated C, and the clashes among them. */
#include "base/resources.h"
#include "layout/passes.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    TsLayout *layout;
    TsSchema *schema;
    const TsInfo *reported; /* so that one element gets one message */
} Namer;

/* Keywords of C and C++, and lower-case macros of common headers and compilers. Sorted. */
static const char *const reserved_words[] = {
    "alignas",
    "alignof",
    "and",
    "and_eq",
    "asm",
    "auto",
    "bitand",
    "bitor",
    "bool",
    "break",
    "case",
    "catch",
    "char",
    "class",
    "co_await",
    "co_return",
    "co_yield",
    "compl",
    "complex",
    "concept",
    "const",
    "const_cast",
    "consteval",
    "constexpr",
    "constinit",
    "continue",
    "decltype",
    "default",
    "delete",
    "do",
    "double",
    "dynamic_cast",
    "else",
    "enum",
    "errno",
    "explicit",
    "export",
    "extern",
    "false",
    "float",
    "for",
    "friend",
    "goto",
    "i386",
    "if",
    "imaginary",
    "inline",
    "int",
    "linux",
    "long",
    "mips",
    "mutable",
    "namespace",
    "new",
    "noexcept",
    "noreturn",
    "not",
    "not_eq",
    "nullptr",
    "operator",
    "or",
    "or_eq",
    "private",
    "protected",
    "public",
    "register",
    "reinterpret_cast",
    "requires",
    "restrict",
    "return",
    "short",
    "signed",
    "sizeof",
    "sparc",
    "static",
    "static_assert",
    "static_cast",
    "stderr",
    "stdin",
    "stdout",
    "struct",
    "switch",
    "template",
    "this",
    "thread_local",
    "throw",
    "true",
    "try",
    "typedef",
    "typeid",
    "typename",
    "typeof",
    "typeof_unqual",
    "union",
    "unix",
    "unsigned",
    "using",
    "virtual",
    "void",
    "volatile",
    "while",
    "xor",
    "xor_eq",
};

/* The variables of the generated functions, which a count, offset or table must not hide. */
static const char *const template_locals[] = {
    "at",     "big", "bits", "i",     "in",    "item", "memcpy",
    "memset", "out", "size", "start", "value", NULL,
};

static int compare_word(const void *word, const void *entry)
{
    return strcmp(word, *(const char *const *)entry);
}

static bool is_reserved(const char *word)
{
    return bsearch(word, reserved_words, G_N_ELEMENTS(reserved_words), sizeof *reserved_words,
                   compare_word) ||
           g_str_has_suffix(word, "_t");
}

/* Joins up to three words with underscores, in one letter case. */
static char *spell(TsArena *arena, bool is_upper, const char *first, const char *second,
                   const char *third)
{
    const char *words[] = {first, second, third};
    char *name = ts_arena_alloc(arena, strlen(first) + (second ? strlen(second) : 0) +
                                           (third ? strlen(third) : 0) + 4);
    char *at = name;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (words[i] && i > 0)
            *at++ = '_';
        for (const char *letter = words[i]; letter && *letter; letter++) {
            char flip = is_upper ? 'a' : 'A';
            bool flips = *letter >= flip && *letter <= flip + ('z' - 'a');
            *at++ = (char)(*letter == '-' ? '_' : flips ? *letter ^ ('a' - 'A') : *letter);
        }
    }
    return name;
}

static void report_clash(Namer *namer, const char *name, const TsInfo *origin, const TsInfo *rival)
{
    if (namer->reported == origin)
        return;
    namer->reported = origin;
    ts_error(namer->layout->diagnostics, origin->location,
             "this needs the C name '%s', which is %s; rename %s", name,
             rival ? "taken" : "reserved", rival ? "one of the two" : "it");
    if (rival)
        ts_note(namer->layout->diagnostics, rival->location, "it is taken by this");
}

static const char *take(Namer *namer, TsCKind kind, const TsInfo *origin, const char *first,
                        const char *second, const char *third)
{
    TsLayout *layout = namer->layout;
    TsCName *name = TS_NEW(layout->arena, TsCName, 1);
    bool is_upper = kind == TS_C_MACRO || kind == TS_C_ENUMERATOR;
    *name = (TsCName){spell(layout->arena, is_upper, first, second, third), kind, origin};
    const TsCName *rival = g_hash_table_lookup(layout->c_names, name->name);
    if (rival ||
        (kind == TS_C_TYPE && is_reserved(name->name) && !g_str_has_suffix(name->name, "_t")))
        report_clash(namer, name->name, origin, rival ? rival->origin : NULL);
    else
        g_hash_table_insert(layout->c_names, (char *)name->name, name);
    ts_list_add(layout->arena, &namer->schema->c_names, name);
    return name->name;
}

static bool has_a_prefix(const Namer *namer, const char *word)
{
    TS_EACH(const TsSchema, schema, namer->schema->closure)
        if (word[0] == schema->c.prefix[0] && g_str_has_prefix(word, schema->c.prefix) &&
            word[strlen(schema->c.prefix)] == '_')
            return true;
    return strncmp(word, "tsm_", 4) == 0;
}

/* A name in a struct or function gets a final underscore if it could mean something else. */
static const char *local_name(const Namer *namer, const char *name, bool is_variable)
{
    char *word = spell(namer->layout->arena, false, name, NULL, NULL);
    if (is_reserved(word) || has_a_prefix(namer, word) ||
        (is_variable && g_strv_contains(template_locals, word)))
        word[strlen(word)] = '_';
    return word;
}

static void take_local(Namer *namer, GHashTable *taken, const char *name, const TsInfo *origin)
{
    const TsInfo *rival = g_hash_table_lookup(taken, name);
    if (rival)
        report_clash(namer, name, origin, rival);
    else
        g_hash_table_insert(taken, (char *)name, (void *)origin);
}

static void name_field(Namer *namer, const char *stem, TsField *field, GHashTable *taken)
{
    const TsInfo *info = &field->info;
    TS_EACH(TsField, bit_field, field->bit_fields)
        name_field(namer, stem, bit_field, taken);
    if (!info->name || field->is_faulty || field->role == TS_ROLE_TAG)
        return;
    field->c_name = local_name(namer, info->name, !ts_field_is_member(field));
    take_local(namer, taken, field->c_name, info);
    if (field->presence != TS_ALWAYS) {
        field->c_has = spell(namer->layout->arena, false, "has", info->name, NULL);
        /* A flag is often called has_NAME itself, and is no member. */
        const TsField *flag = field->flag_field;
        if (!flag || !flag->c_name || strcmp(flag->c_name, field->c_has) != 0)
            take_local(namer, taken, field->c_has, info);
    }
    if (field->role == TS_ROLE_CONSTANT)
        field->c_constant = take(namer, TS_C_MACRO, info, stem, info->name, NULL);
    if (ts_field_is_list(field)) {
        field->c_list = take(namer, TS_C_TYPE, info, stem, info->name, NULL);
        if (strcmp(field->type->info.name, "u8") != 0 || field->table)
            field->c_next = take(namer, TS_C_FUNCTION, info, field->c_list, "next", NULL);
    }
}

static bool is_batch(const TsType *packet)
{
    TS_EACH(const TsField, field, packet->fields)
        if (field->presence == TS_IF_BYTES_REMAIN || field->multiplicity == TS_TO_THE_END)
            return field->multiplicity == TS_TO_THE_END && field->type->kind >= TS_TYPE_UNION;
    return false;
}

static void name_type(Namer *namer, TsType *type, GHashTable *taken)
{
    const TsInfo *info = &type->info;
    const char *prefix = namer->schema->c.prefix;
    const char *scope = type->parent ? type->parent->info.name : NULL;
    TsTypeNames *c = &type->c;
    if (type->kind == TS_TYPE_ENUM) {
        c->type = take(namer, TS_C_TYPE, info, prefix, info->name, NULL);
        TS_EACH(TsEnumValue, value, type->values)
            value->c_macro = take(namer, TS_C_MACRO, &value->info, c->type, value->info.name, NULL);
        return;
    }

    bool is_string = type->kind == TS_TYPE_STRING;
    const char *stem = is_string ? spell(namer->layout->arena, false, prefix, info->name, NULL)
                                 : take(namer, TS_C_TYPE, info, prefix, scope, info->name);
    c->type = is_string ? "tsm_string" : stem;
    c->measure = take(namer, TS_C_FUNCTION, info, stem, "measure", NULL);
    c->put = take(namer, TS_C_FUNCTION, info, stem, "put", NULL);
    c->decode = take(namer, TS_C_FUNCTION, info, stem, "decode", NULL);
    if (!is_string && type->kind != TS_TYPE_HEADER)
        c->encode = take(namer, TS_C_FUNCTION, info, stem, "encode", NULL);
    if (type->is_fixed || !is_string)
        c->size = take(namer, TS_C_MACRO, info, stem, "size", NULL);
    if (type->kind == TS_TYPE_CASE || type->kind == TS_TYPE_PACKET) {
        c->id = take(namer, TS_C_MACRO, info, stem, type->parent ? NULL : "id", NULL);
        c->member = local_name(namer, info->name, false);
    }
    if (type->kind == TS_TYPE_PACKET) {
        c->kind = take(namer, TS_C_ENUMERATOR, info, prefix, "packet", info->name);
        c->begin = is_batch(type) ? take(namer, TS_C_FUNCTION, info, stem, "begin", NULL) : NULL;
        if (namer->schema->client.kind == TS_CLIENT_OWN_FORMAT && type->from & TS_FROM_CLIENT)
            c->send = take(namer, TS_C_FUNCTION, info, stem, "send", NULL);
    }
    g_hash_table_remove_all(taken);
    TS_EACH(TsField, field, type->fields)
        name_field(namer, stem, field, taken);
}

static void name_backend(Namer *namer, TsBackend *backend)
{
    const TsInfo *info = &backend->info;
    const char *stem =
        spell(namer->layout->arena, false, namer->schema->c.prefix, info->name, NULL);
    backend->c_counters = take(namer, TS_C_VARIABLE, info, stem, "counters", NULL);
    TS_EACH(const TsCategory, category, backend->categories) {
        TS_EACH(TsCounter, counter, category->counters) {
            const TsInfo *origin = &counter->info;
            counter->c_macro = take(namer, TS_C_MACRO, origin, stem, "counter", origin->name);
            if (info->name)
                counter->c_read = take(namer, TS_C_FUNCTION, origin, stem, "read", origin->name);
        }
    }
    if (!info->name)
        return;
    TsBackendNames *c = &backend->c;
    c->register_counters = take(namer, TS_C_FUNCTION, info, stem, "register", NULL);
    c->activate = take(namer, TS_C_FUNCTION, info, stem, "activate", NULL);
    c->report = take(namer, TS_C_FUNCTION, info, stem, "report", NULL);
    c->enable = take(namer, TS_C_FUNCTION, info, stem, "enable", NULL);
    c->enable_timeline = take(namer, TS_C_FUNCTION, info, stem, "enable_timeline", NULL);
    c->read_selected = take(namer, TS_C_FUNCTION, info, stem, "sample_selected", NULL);
    c->descriptor = take(namer, TS_C_VARIABLE, info, stem, "backend", NULL);
    c->header_file = take(namer, TS_C_FILE, info, stem, "backend.h", NULL);
    c->source_file = take(namer, TS_C_FILE, info, stem, "backend.c", NULL);
    c->stub_file = take(namer, TS_C_FILE, info, stem, "stub.c", NULL);
}

static void name_bytes(Namer *namer, TsBytes *bytes, const TsInfo *origin, const char *name)
{
    bytes->c_name = take(namer, TS_C_VARIABLE, origin, namer->schema->c.prefix, name, NULL);
    bytes->c_size = take(namer, TS_C_MACRO, origin, bytes->c_name, "size", NULL);
}

static void name_vocabulary(Namer *namer)
{
    TsSchema *schema = namer->schema;
    const char *prefix = schema->c.prefix;
    TS_EACH(TsTerm, term, schema->terms)
        term->c_macro = take(namer, TS_C_MACRO, &term->info, prefix,
                             term->is_event_class ? "event_class" : "label", term->info.name);
    TS_EACH(TsCounterGroup, device, schema->devices)
        device->c_name =
            take(namer, TS_C_VARIABLE, &device->info, prefix, "device", device->info.name);
    TS_EACH(TsCounterGroup, set, schema->sets)
        set->c_name = take(namer, TS_C_VARIABLE, &set->info, prefix, "counter_set", set->info.name);
    TS_EACH(TsBackend, backend, schema->backends)
        name_backend(namer, backend);
    if (schema->declarations.size_bytes > 0)
        name_bytes(namer, &schema->declarations, &schema->info, "encoded_declarations");
    if (schema->counter_directory.size_bytes > 0)
        name_bytes(namer, &schema->counter_directory, &schema->info, "encoded_counters");
    TS_EACH(TsConstant, constant, schema->constants)
        name_bytes(namer, &constant->bytes, &constant->info, constant->info.name);
}

static void name_stream(Namer *namer)
{
    TsStream *stream = &namer->schema->stream;
    const TsInfo *info = &namer->schema->info;
    const char *prefix = namer->schema->c.prefix;
    namer->schema->c.reader = take(namer, TS_C_FUNCTION, info, prefix, "make_reader", NULL);
    stream->c_packet = take(namer, TS_C_TYPE, info, prefix, "packet", NULL);
    stream->c_kind = take(namer, TS_C_TYPE, info, prefix, "packet_kind", NULL);
    stream->c_read = take(namer, TS_C_FUNCTION, info, prefix, "read_packet", NULL);
    stream->c_end_packet = take(namer, TS_C_FUNCTION, info, prefix, "end_packet", NULL);
    stream->c_packet_size = take(namer, TS_C_MACRO, info, prefix, "batch_size", NULL);
    stream->c_packets = take(namer, TS_C_VARIABLE, info, prefix, "packets", NULL);
    stream->c_packet_count = take(namer, TS_C_MACRO, info, prefix, "packets_count", NULL);
}

static void name_schema(Namer *namer)
{
    TsSchema *schema = namer->schema;
    const TsInfo *info = &schema->info;
    TsSchemaNames *c = &schema->c;
    c->descriptor = take(namer, TS_C_VARIABLE, info, c->prefix, "schema", NULL);
    c->guid_of = take(namer, TS_C_FUNCTION, info, c->prefix, "guid_of", NULL);
    c->guid_name = take(namer, TS_C_FUNCTION, info, c->prefix, "guid_name", NULL);
    c->umbrella_file = take(namer, TS_C_FILE, info, c->prefix, "schema.h", NULL);
    c->tables_header_file = take(namer, TS_C_FILE, info, c->prefix, "tables.h", NULL);
    c->tables_source_file = take(namer, TS_C_FILE, info, c->prefix, "tables.c", NULL);
    if (schema->types.count == 0)
        return;
    c->writer = take(namer, TS_C_FUNCTION, info, c->prefix, "make_writer", NULL);
    c->cursor = take(namer, TS_C_FUNCTION, info, c->prefix, "make_cursor", NULL);
    c->codec_header_file = take(namer, TS_C_FILE, info, c->prefix, "codec.h", NULL);
    c->codec_source_file = take(namer, TS_C_FILE, info, c->prefix, "codec.c", NULL);
}

/* The client's templates are written for the built-in schema, so an edited copy will not do. */
static bool is_armnn(const TsSchema *schema)
{
    const char *ours = ts_resource_find("schema/armnn/pipe.xml")->text;
    const char *theirs = schema->text->text;
    for (;; ours++, theirs++) {
        /* Editors and Git change line ends and indents. */
        ours += strspn(ours, " \t\r\n");
        theirs += strspn(theirs, " \t\r\n");
        if (*ours != *theirs || !*ours)
            return *ours == *theirs;
    }
}

static TsClientKind client_kind(const TsSchema *schema)
{
    if (schema->stream.header)
        return is_armnn(schema) ? TS_CLIENT_ARMNN : TS_CLIENT_OWN_FORMAT;
    TS_EACH(const TsSchema, other, schema->closure)
        if (other->client.kind == TS_CLIENT_ARMNN)
            return TS_CLIENT_IMPORTER;
    return TS_CLIENT_NONE;
}

static void explain_lack_of_client(const Namer *namer)
{
    TS_EACH(const TsSchema, other, namer->schema->closure) {
        if (other->client.kind != TS_CLIENT_OWN_FORMAT || strcmp(other->info.name, "armnn") != 0)
            continue;
        TsDiagnostics *diagnostics = namer->layout->diagnostics;
        ts_warning(diagnostics, namer->schema->info.location,
                   "'%s' gets no client, since it imports an edited copy of armnn/pipe.xml",
                   namer->schema->info.name);
        ts_note(
            diagnostics, other->info.location,
            "remove this copy to use the built-in one, and declare additions in your own schema");
    }
}

static void name_timeline_calls(Namer *namer)
{
    const char *prefix = namer->schema->c.prefix;
    TS_EACH(TsTerm, term, namer->schema->terms) {
        const TsInfo *info = &term->info;
        if (term->is_implied)
            continue;
        const char *verb = term->is_event_class ? "mark" : "begin";
        term->c_record = take(namer, TS_C_FUNCTION, info, prefix, verb, info->name);
        term->c_record_at = take(namer, TS_C_FUNCTION, info, term->c_record, "at", NULL);
        if (!term->is_event_class)
            term->c_declare = take(namer, TS_C_FUNCTION, info, prefix, "declare", info->name);
    }
}

static void name_counter_calls(Namer *namer, const TsBackend *backend)
{
    TS_EACH(const TsCategory, category, backend->categories)
        TS_EACH(TsCounter, counter, category->counters)
            counter->c_update = take(namer, TS_C_FUNCTION, &counter->info, namer->schema->c.prefix,
                                     counter->is_absolute ? "set" : "add", counter->info.name);
}

static void name_client(Namer *namer)
{
    TsSchema *schema = namer->schema;
    const TsInfo *info = &schema->info;
    const char *prefix = schema->c.prefix;
    TsClientNames *client = &schema->client;
    client->kind = client_kind(schema);
    if (client->kind == TS_CLIENT_NONE) {
        explain_lack_of_client(namer);
        return;
    }
    bool is_importer = client->kind == TS_CLIENT_IMPORTER;
    client->object =
        spell(namer->layout->arena, false, "tsm_client_of", is_importer ? "armnn" : prefix, NULL);
    client->start = take(namer, TS_C_FUNCTION, info, prefix, "client", "start");
    client->stop = take(namer, TS_C_FUNCTION, info, prefix, "client", "stop");
    client->flush = take(namer, TS_C_FUNCTION, info, prefix, "client", "flush");
    client->poll = take(namer, TS_C_FUNCTION, info, prefix, "client", "poll");
    client->header_file = take(namer, TS_C_FILE, info, prefix, "client.h", NULL);
    client->source_file = take(namer, TS_C_FILE, info, prefix, "client.c", NULL);
    if (is_importer) {
        client->join = take(namer, TS_C_FUNCTION, info, prefix, "client", "register");
        name_timeline_calls(namer);
    } else {
        client->listen = take(namer, TS_C_FUNCTION, info, prefix, "client", "listen");
    }
    if (client->kind == TS_CLIENT_OWN_FORMAT)
        client->send_encoded = take(namer, TS_C_FUNCTION, info, prefix, "client", "send_encoded");
    TS_EACH(const TsBackend, backend, schema->backends)
        if (!backend->info.name && client->kind != TS_CLIENT_OWN_FORMAT)
            name_counter_calls(namer, backend);
}

void ts_lay_out_names(TsLayout *layout, TsSchema *schema)
{
    Namer namer = {.layout = layout, .schema = schema};
    schema->c.prefix = spell(layout->arena, false, schema->info.name, NULL, NULL);
    schema->c.macro_prefix = spell(layout->arena, true, schema->info.name, NULL, NULL);
    if (strcmp(schema->c.prefix, "tsm") == 0 || g_str_has_prefix(schema->c.prefix, "tsm_"))
        report_clash(&namer, "tsm_", &schema->info, NULL);
    if (strcmp(schema->c.prefix, "tracesmith") == 0)
        report_clash(&namer, "tracesmith_tables.h", &schema->info, NULL);
    TS_EACH(const TsSchema, other, schema->closure)
        if (other != schema && strcmp(other->info.name, schema->info.name) == 0)
            return;

    name_schema(&namer);
    if (schema->stream.header)
        name_stream(&namer);
    name_client(&namer);
    name_vocabulary(&namer);
    TS_EACH(TsCarried, carried, schema->carried)
        carried->c_macro = take(&namer, TS_C_MACRO, &carried->info, schema->c.prefix, "carried",
                                carried->info.name);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(TsType, type, schema->types)
        if (!type->is_faulty && !(type->parent && type->parent->is_faulty))
            name_type(&namer, type, taken);
}
