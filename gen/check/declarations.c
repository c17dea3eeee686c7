/* The types of struct members, and the prototypes of functions. */
#include "check/checker.h"
#include "layout/layout.h"

#include <string.h>

typedef struct {
    TsChecker *checker;
    const char *file; /* where a missing declaration belongs */
} Scope;

static void expect_function(const Scope *scope, TsPrototype prototype)
{
    TsChecker *checker = scope->checker;
    const TsCEntity *entity =
        prototype.name ? ts_syntax_find(checker->syntax, prototype.name) : NULL;
    bool fits = entity && entity->kind == TS_ENTITY_FUNCTION &&
                ts_prototype_fits(checker->syntax, &prototype, entity->type);
    if (!prototype.name || (fits && entity->is_defined))
        return;
    const char *problem = !entity ? "is missing"
                          : fits  ? "is declared, but never defined"
                                  : TS_SAY(checker, "has the type '%s'",
                                           ts_syntax_written_type(checker->syntax, entity->origin));
    ts_mismatch(checker,
                (TsMismatch){ts_entity_place(checker, entity, scope->file),
                             TS_SAY(checker, "the function '%s' %s", prototype.name, problem),
                             .origin = prototype.origin,
                             .expectation = TS_SAY(checker, "the schema calls for '%s'",
                                                   ts_prototype_text(checker->arena, &prototype))});
}

static const TsCEntity *expect_typedef(const Scope *scope, const char *name, const TsInfo *origin)
{
    TsChecker *checker = scope->checker;
    const TsCEntity *entity = ts_syntax_find(checker->syntax, name);
    if (entity && entity->kind == TS_ENTITY_TYPEDEF && entity->type->size_bytes > 0)
        return entity;
    ts_mismatch(checker,
                (TsMismatch){ts_entity_place(checker, entity, scope->file),
                             TS_SAY(checker, "the type '%s' is not defined", name),
                             .origin = origin, .expectation = "the schema calls for it here"});
    return NULL;
}

/* What holds a member: a struct, or the union within one. */
typedef struct {
    const TsCType *type;
    const TsCOrigin *origin;
} Holder;

static Holder expect_struct(const Scope *scope, const char *name, const TsInfo *origin)
{
    const TsCEntity *entity = expect_typedef(scope, name, origin);
    if (entity && entity->type->is_union)
        ts_mismatch(scope->checker,
                    (TsMismatch){ts_syntax_place(scope->checker->syntax, entity->origin),
                                 TS_SAY(scope->checker, "'%s' is a union", name), .origin = origin,
                                 .expectation = "the schema calls for a struct"});
    return entity ? (Holder){entity->type, entity->origin} : (Holder){0};
}

/* `count` is 0 unless the member is an array. A `spelling` of NULL stands for any union. */
static Holder expect_member(const Scope *scope, Holder holder, const char *name,
                            const char *spelling, uint32_t count, const TsInfo *origin)
{
    TsChecker *checker = scope->checker;
    if (!holder.type)
        return holder;
    const TsCMember *member = ts_syntax_member(holder.type, name);
    const TsCType *type = member && member->width_bits == 0 ? member->type : NULL;
    if (type && count > 0)
        type = type->form == TS_FORM_ARRAY && type->count == count ? type->target : NULL;
    if (type && (spelling ? ts_type_is_spelled(checker->syntax, type, spelling) : type->is_union))
        return (Holder){type, member->origin};

    const char *problem = !member ? "is missing"
                          : member->width_bits > 0
                              ? "is a bit field"
                              : TS_SAY(checker, "has the type '%s'",
                                       ts_syntax_written_type(checker->syntax, member->origin));
    ts_mismatch(
        checker,
        (TsMismatch){ts_syntax_place(checker->syntax, member ? member->origin : holder.origin),
                     TS_SAY(checker, "the member '%s' %s", name, problem), .origin = origin,
                     .expectation = TS_SAY(checker, "the schema calls for '%s%s'",
                                           spelling ? spelling : "union",
                                           count > 0 ? TS_SAY(checker, "[%u]", count) : "")});
    return (Holder){0};
}

static void check_enum(const Scope *scope, const TsType *type)
{
    TsChecker *checker = scope->checker;
    const TsCEntity *entity = expect_typedef(scope, type->c.type, &type->info);
    const char *holder = ts_integer_type(type->width_bytes, false);
    if (entity && !ts_type_is_spelled(checker->syntax, entity->type, holder))
        ts_mismatch(
            checker,
            (TsMismatch){ts_syntax_place(checker->syntax, entity->origin),
                         TS_SAY(checker, "'%s' is '%s'", entity->name,
                                ts_syntax_written_type(checker->syntax, entity->origin)),
                         .origin = &type->info,
                         .expectation = TS_SAY(checker, "the schema calls for '%s'", holder)});
}

static void check_list(const Scope *scope, const TsField *field)
{
    TsChecker *checker = scope->checker;
    const char *element = field->type->c.type;
    Holder list = expect_struct(scope, field->c_list, &field->info);
    expect_member(scope, list, "items", TS_SAY(checker, "const %s *", element), 0, &field->info);
    expect_member(scope, list, "count", "size_t", 0, &field->info);
    expect_function(scope, (TsPrototype){field->c_next,
                                         &field->info,
                                         "tsm_status",
                                         {TS_SAY(checker, "%s *", field->c_list),
                                          TS_SAY(checker, "%s *", element)}});
}

static void check_members(const Scope *scope, const TsType *type)
{
    Holder record = expect_struct(scope, type->c.type, &type->info);
    if (type->kind == TS_TYPE_UNION) {
        expect_member(scope, record, "tag", ts_integer_type(type->width_bytes, false), 0,
                      &type->info);
        Holder cases = expect_member(scope, record, "as", NULL, 0, &type->info);
        TS_EACH(const TsType, option, type->cases)
            expect_member(scope, cases, option->c.member, option->c.type, 0, &option->info);
    }
    TsList fields = ts_type_flat_fields(scope->checker->arena, type);
    TS_EACH(const TsField, field, fields) {
        if (!ts_field_is_member(field))
            continue;
        if (field->c_has)
            expect_member(scope, record, field->c_has, "bool", 0, &field->info);
        if (field->c_list)
            check_list(scope, field);
        expect_member(scope, record, field->c_name,
                      field->c_list ? field->c_list : field->type->c.type,
                      field->multiplicity == TS_FIXED_COUNT ? field->count : 0, &field->info);
    }
}

static void check_functions(const Scope *scope, const TsType *type)
{
    TsChecker *checker = scope->checker;
    const TsStream *stream = &type->schema->stream;
    const TsInfo *info = &type->info;
    const char *value = TS_SAY(checker, "const %s *", type->c.type);
    const char *writer = type->needs_writer ? "const tsm_writer *" : NULL;
    expect_function(scope,
                    (TsPrototype){type->c.measure, info, "bool", {value, "uint64_t *", writer}});
    expect_function(scope,
                    (TsPrototype){type->c.put, info, "uint8_t *", {"uint8_t *", value, writer}});
    expect_function(
        scope, (TsPrototype){
                   type->c.decode, info, "tsm_status", {"tsm_cursor *", value + strlen("const ")}});

    TsPrototype encode = {type->c.encode, info, "tsm_status", {"tsm_writer *"}};
    size_t last = 1;
    if (type->c.encode_takes & TS_TAKES_HEADER)
        encode.parameters[last++] = TS_SAY(checker, "const %s *", stream->header->c.type);
    encode.parameters[last] = type->c.encode_takes & TS_TAKES_VALUE ? value : NULL;
    expect_function(scope, encode);
    encode.name = type->c.begin;
    encode.parameters[last] = type->c.begin_takes & TS_TAKES_VALUE ? value : NULL;
    expect_function(scope, encode);
}

static void check_stream(const Scope *scope, const TsSchema *schema)
{
    const TsStream *stream = &schema->stream;
    const TsInfo *info = &stream->header->info;
    Holder packet = expect_struct(scope, stream->c_packet, info);
    expect_member(scope, packet, "kind", stream->c_kind, 0, info);
    expect_member(scope, packet, "header", stream->header->c.type, 0, info);
    Holder bodies = expect_member(scope, packet, "as", NULL, 0, info);
    TS_EACH(const TsType, type, stream->packets)
        expect_member(scope, bodies, type->c.member, type->c.type, 0, &type->info);
    expect_function(scope,
                    (TsPrototype){schema->c.reader, info, "tsm_reader", {"void *", "size_t"}});
    expect_function(scope, (TsPrototype){stream->c_end_packet, info, "void", {"tsm_writer *"}});
    expect_function(
        scope, (TsPrototype){stream->c_read,
                             info,
                             "tsm_status",
                             {"tsm_reader *", TS_SAY(scope->checker, "%s *", stream->c_packet)}});
}

static void mark_faulty(TsChecker *checker, const TsType *type)
{
    g_hash_table_insert(checker->faulty_halves, (void *)type,
                        GUINT_TO_POINTER(TS_ENCODING | TS_DECODING));
}

static void check_codec(TsChecker *checker, const TsSchema *schema)
{
    Scope scope = {checker, schema->c.codec_header_file};
    const TsInfo *info = &schema->info;
    size_t errors_before = checker->error_count;
    expect_function(&scope,
                    (TsPrototype){schema->c.writer, info, "tsm_writer", {"void *", "size_t"}});
    expect_function(
        &scope, (TsPrototype){schema->c.cursor, info, "tsm_cursor", {"const void *", "size_t"}});
    bool lacks_makers = checker->error_count > errors_before;
    TS_EACH(const TsType, type, schema->types) {
        errors_before = checker->error_count;
        if (type->kind == TS_TYPE_ENUM)
            check_enum(&scope, type);
        if (type->kind > TS_TYPE_STRING)
            check_members(&scope, type);
        if (type->kind >= TS_TYPE_STRING)
            check_functions(&scope, type);
        if (lacks_makers || checker->error_count > errors_before)
            mark_faulty(checker, type);
    }
    errors_before = checker->error_count;
    if (schema->stream.header)
        check_stream(&scope, schema);
    if (checker->error_count > errors_before)
        mark_faulty(checker, schema->stream.header);
}

void ts_check_declarations(TsChecker *checker, const TsSchema *schema)
{
    Scope scope = {checker, schema->c.tables_header_file};
    const TsInfo *info = &schema->info;
    expect_function(&scope,
                    (TsPrototype){schema->c.guid_of, info, "uint64_t", {"const char *", "size_t"}});
    expect_function(&scope, (TsPrototype){schema->c.guid_name, info, "const char *", {"uint64_t"}});
    TS_EACH(const TsBackend, backend, schema->backends) {
        if (!backend->info.name)
            continue;
        scope.file = backend->c.header_file;
        TsList prototypes = ts_backend_prototypes(checker->arena, backend);
        TS_EACH(const TsPrototype, prototype, prototypes)
            expect_function(&scope, *prototype);
        expect_function(&scope, (TsPrototype){backend->c.read_selected,
                                              &backend->info,
                                              "void",
                                              {"tsm_report *", "uint64_t"}});
    }
    if (schema->c.codec_header_file)
        check_codec(checker, schema);
}
