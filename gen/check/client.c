/* The client's calls that a schema gives: each is there, and names its own label or event class. */
#include "check/checker.h"

static bool holds_number(const TsCNode *node, uint64_t number)
{
    bool is_found = node && node->kind == TS_NODE_NUMBER && node->number == number;
    for (unsigned i = 0; node && !is_found && i < node->count; i++)
        is_found = holds_number(node->operands[i], number);
    return is_found;
}

static TsCEntity *expect_call(TsChecker *checker, const TsSchema *schema, const char *name,
                              const TsInfo *origin)
{
    TsCEntity *function = name ? ts_syntax_find(checker->syntax, name) : NULL;
    if (name && !function)
        ts_mismatch(checker,
                    (TsMismatch){ts_file_place(checker, schema->client.header_file),
                                 TS_SAY(checker, "the function '%s' is missing", name),
                                 .origin = origin, .expectation = "the schema calls for it here"});
    return function;
}

static void check_term(TsChecker *checker, const TsTerm *term, const char *name)
{
    TsCEntity *function = expect_call(checker, term->schema, name, &term->info);
    if (function && !holds_number(ts_syntax_code(checker->syntax, function), term->guid))
        ts_mismatch_at(
            checker, (TsSite){.function = function}, NULL,
            (TsMismatch){.message = TS_SAY(checker, "does not use %s", term->c_macro),
                         .origin = &term->info,
                         .expectation = TS_SAY(checker, "its GUID is 0x%016" PRIx64, term->guid)});
}

void ts_check_client(TsChecker *checker, const TsSchema *schema)
{
    const TsClientNames *c = &schema->client;
    const char *const calls[] = {c->join, c->listen, c->start, c->stop, c->flush, c->poll};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        expect_call(checker, schema, calls[i], &schema->info);
    TS_EACH(const TsTerm, term, schema->terms) {
        check_term(checker, term, term->c_record);
        check_term(checker, term, term->c_record_at);
        check_term(checker, term, term->c_declare);
    }
    TS_EACH(const TsBackend, backend, schema->backends)
        TS_EACH(const TsCategory, category, backend->categories)
            TS_EACH(const TsCounter, counter, category->counters)
                expect_call(checker, schema, counter->c_update, &counter->info);
    TS_EACH(const TsType, packet, schema->stream.packets)
        expect_call(checker, schema, packet->c.send, &packet->info);
}
