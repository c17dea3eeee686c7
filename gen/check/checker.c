/* Findings, and calls into the generated C. */
#include "check/checker.h"

#include <string.h>

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* Texts of the C may hold any bytes, and a GVariant's strings only UTF-8. */
static char *tidy(const char *sentence)
{
    GString *text = g_string_new(or_empty(sentence));
    g_string_replace(text, " 1 bytes", " 1 byte", 0);
    g_autofree char *singular = g_string_free(text, FALSE);
    return g_utf8_make_valid(singular, -1);
}

void ts_mismatch(TsChecker *checker, TsMismatch finding)
{
    TsSeverity severity = finding.severity == TS_NOTE ? TS_ERROR : finding.severity;
    checker->error_count += severity >= TS_ERROR;

    g_autofree char *message = tidy(finding.message);
    g_autofree char *aside = tidy(finding.aside);
    g_autofree char *expectation = tidy(finding.expectation);
    g_autofree char *path = g_strescape(or_empty(finding.place.path), NULL);
    g_autofree char *aside_path = g_strescape(or_empty(finding.aside_place.path), NULL);
    g_variant_builder_add(&checker->findings, TS_FINDING_FORMAT, severity, path,
                          finding.place.offset, finding.place.length, message, aside_path,
                          finding.aside_place.offset, finding.aside_place.length, aside,
                          (guint64)(uintptr_t)finding.origin, expectation);
}

/* Looks through one statement, but not into those that it holds. */
static const TsCNode *find_member(const TsCNode *node, const char *name)
{
    if (!node || !name)
        return NULL;
    if (node->kind == TS_NODE_MEMBER && strcmp(node->member->name, name) == 0)
        return node;
    bool has_statements = node->kind == TS_NODE_BLOCK || node->kind == TS_NODE_LOOP;
    bool has_condition = node->kind == TS_NODE_IF || node->kind == TS_NODE_SWITCH;
    const TsCNode *found = NULL;
    for (unsigned i = 0; !found && !has_statements && i < (has_condition ? 1 : node->count); i++)
        found = find_member(node->operands[i], name);
    return found;
}

const TsField *ts_field_in(TsChecker *checker, const TsType *type, const TsCNode *statement)
{
    TsList fields = ts_type_flat_fields(checker->arena, type);
    TS_EACH(const TsField, field, fields)
        if (ts_field_is_member(field) && find_member(statement, field->c_name))
            return field;
    return NULL;
}

void ts_mismatch_at(TsChecker *checker, TsSite site, const TsField *field, TsMismatch finding)
{
    if (site.function) {
        const TsCNode *member = field ? find_member(site.statement, field->c_name) : NULL;
        const TsCNode *node = member ? member : site.statement;
        finding.place =
            ts_syntax_place(checker->syntax, node ? node->origin : site.function->origin);
        finding.message = TS_SAY(checker, "'%s' %s", site.function->name, finding.message);
    }
    if (site.helper && site.helper_statement && !finding.aside) {
        finding.aside_place = ts_syntax_place(checker->syntax, site.helper_statement->origin);
        finding.aside = TS_SAY(checker, "it does so through '%s'", site.helper->name);
    }
    ts_mismatch(checker, finding);
}

bool ts_mismatch_fault(TsChecker *checker, const TsInfo *origin, const char *circumstance,
                       const char *expectation)
{
    const TsMachine *machine = checker->machine;
    if (machine->fault)
        ts_mismatch_at(
            checker, machine->site, NULL,
            (TsMismatch){.message = TS_SAY(checker, "%s%s", machine->fault, circumstance),
                         .origin = origin,
                         .expectation = expectation});
    return machine->fault;
}

TsCPlace ts_file_place(TsChecker *checker, const char *name)
{
    g_autofree char *path = g_build_filename(checker->options->folder, name, NULL);
    return (TsCPlace){.path = ts_arena_strdup(checker->arena, path)};
}

TsCPlace ts_entity_place(TsChecker *checker, const TsCEntity *entity, const char *file)
{
    return entity ? ts_syntax_place(checker->syntax, entity->origin) : ts_file_place(checker, file);
}

TsSite ts_function_site(TsChecker *checker, const char *name)
{
    return (TsSite){.function = ts_syntax_find(checker->syntax, name)};
}

TsWord ts_call(TsChecker *checker, const char *name, const TsWord *arguments, size_t count)
{
    TsMachine *machine = checker->machine;
    TsCEntity *function = ts_syntax_find(checker->syntax, name);
    if (function && function->kind == TS_ENTITY_FUNCTION &&
        function->type->parameters.count == count)
        return ts_machine_call(machine, function, arguments);
    if (!machine->fault) {
        machine->site = (TsSite){0};
        machine->fault =
            TS_SAY(checker, "there is no function '%s' of %zu parameters", name, count);
    }
    return (TsWord){0};
}

const TsCType *ts_named_type(TsChecker *checker, const char *name)
{
    const TsCEntity *entity = ts_syntax_find(checker->syntax, name);
    return entity && entity->kind == TS_ENTITY_TYPEDEF ? entity->type : NULL;
}

bool ts_status_is(TsChecker *checker, uint64_t status, const char *name)
{
    const TsCEntity *entity = ts_syntax_find(checker->syntax, name);
    return !checker->machine->fault && entity && entity->value == status;
}

const char *ts_status_name(TsChecker *checker, uint64_t status)
{
    const TsCType *type = ts_named_type(checker, "tsm_status");
    bool is_inside = false;
    TS_EACH(const TsCEntity, entity, ts_syntax_entities(checker->syntax)) {
        is_inside |= strcmp(entity->name, "TSM_OK") == 0;
        if (type && is_inside && entity->kind == TS_ENTITY_ENUMERATOR && entity->value == status)
            return entity->name;
    }
    return TS_SAY(checker, "the status %" PRIu64, status);
}
