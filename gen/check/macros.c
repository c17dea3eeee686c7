/* The value of each macro, as the compiler works it out. */
#include "check/checker.h"

typedef struct {
    TsArena *arena;
    TsList macros;
    const char *file;
} Lister;

static void expect(Lister *lister, const char *name, uint64_t value, const TsInfo *origin)
{
    if (!name)
        return;
    TsMacroValue *macro = TS_NEW(lister->arena, TsMacroValue, 1);
    *macro = (TsMacroValue){name, value, origin, lister->file};
    ts_list_add(lister->arena, &lister->macros, macro);
}

static void list_tables(Lister *lister, const TsSchema *schema)
{
    lister->file = schema->c.tables_header_file;
    TS_EACH(const TsTerm, term, schema->terms)
        expect(lister, term->c_macro, term->guid, &term->info);
    TS_EACH(const TsBackend, backend, schema->backends)
        TS_EACH(const TsCategory, category, backend->categories)
            TS_EACH(const TsCounter, counter, category->counters)
                expect(lister, counter->c_macro, counter->id, &counter->info);
    TS_EACH(const TsConstant, constant, schema->constants)
        expect(lister, constant->bytes.c_size, constant->bytes.size_bytes, &constant->info);
    expect(lister, schema->declarations.c_size, schema->declarations.size_bytes, &schema->info);
    expect(lister, schema->counter_directory.c_size, schema->counter_directory.size_bytes,
           &schema->info);
}

static void list_type(Lister *lister, const TsType *type)
{
    expect(lister, type->c.size, type->least_bytes, &type->info);
    expect(lister, type->c.id, type->id, &type->info);
    TS_EACH(const TsEnumValue, value, type->values)
        expect(lister, value->c_macro, value->value, &value->info);
    TsList fields = ts_type_flat_fields(lister->arena, type);
    TS_EACH(const TsField, field, fields)
        if (field->c_constant)
            expect(lister, field->c_constant,
                   ts_extend_bits(field->constant, field->width_bits, field->type), &field->info);
}

static void list_codec(Lister *lister, const TsSchema *schema)
{
    const TsStream *stream = &schema->stream;
    lister->file = schema->c.codec_header_file;
    TS_EACH(const TsCarried, carried, schema->carried)
        expect(lister, carried->c_macro, carried->index, &carried->info);
    TS_EACH(const TsType, type, schema->types)
        list_type(lister, type);
    if (stream->header) {
        expect(lister, stream->c_batch_size, stream->packet_size_bytes, &stream->header->info);
        expect(lister, stream->c_packet_count, stream->packets.count, &stream->header->info);
    }
}

TsList ts_expected_macros(TsArena *arena, const TsSchemaSet *set)
{
    Lister lister = {.arena = arena};
    TS_EACH(const TsSchema, schema, set->schemas) {
        list_tables(&lister, schema);
        if (schema->c.codec_header_file)
            list_codec(&lister, schema);
    }
    return lister.macros;
}

static const char *show(TsChecker *checker, uint64_t number)
{
    bool is_small = number + UINT32_MAX <= 2 * (uint64_t)UINT32_MAX;
    return is_small ? TS_SAY(checker, "%" PRId64, (int64_t)number)
                    : TS_SAY(checker, "0x%016" PRIx64, number);
}

void ts_check_macros(TsChecker *checker, TsList macros)
{
    TS_EACH(const TsMacroValue, macro, macros) {
        const TsCEntity *definition = ts_syntax_find(checker->syntax, macro->name);
        TsCEntity *probe =
            ts_syntax_find(checker->syntax, TS_SAY(checker, "tsm_check_%s", macro->name));
        TsWord value;
        bool has_value = ts_cell_read(ts_machine_global(checker->machine, probe), &value);
        if (has_value && value.bits == macro->value)
            continue;
        ts_mismatch(checker, (TsMismatch){ts_entity_place(checker, definition, macro->file),
                                          TS_SAY(checker, "'%s' is %s", macro->name,
                                                 has_value ? show(checker, value.bits)
                                                 : probe   ? "no number"
                                                           : "not defined"),
                                          .origin = macro->origin,
                                          .expectation = TS_SAY(checker, "the schema makes it %s",
                                                                show(checker, macro->value))});
    }
}
