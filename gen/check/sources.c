/* The user's own files: the functions of backends, and structs that records are bound to. */
#include "check/checker.h"

#include <string.h>

/* A file is parsed only if it is likely to matter, or if something is found nowhere else. */
typedef struct {
    const char *path;
    char *text;
    bool is_tried;
    TsSyntax *syntax;
} Source;

typedef struct {
    Source *source;
    TsCEntity *entity;
} Definition;

static TsSyntax *syntax_of(TsChecker *checker, Source *source)
{
    if (!source->is_tried)
        source->syntax = ts_parse_source(checker, source->path);
    source->is_tried = true;
    return source->syntax;
}

static bool mentions(const Source *source, const char *word)
{
    return source->text && strstr(source->text, word);
}

static bool is_header(const Source *source)
{
    const char *ending = strrchr(source->path, '.');
    return ending && ending[1] == 'h';
}

static Definition find_in(TsChecker *checker, Source *source, const char *name, bool is_type)
{
    TsSyntax *syntax = syntax_of(checker, source);
    TsCEntity *entity = syntax ? ts_syntax_find(syntax, name) : NULL;
    if (syntax && is_type && (!entity || entity->kind != TS_ENTITY_TYPEDEF) && !strchr(name, ' '))
        entity = ts_syntax_find(syntax, TS_SAY(checker, "struct %s", name));
    /* A type has no size if it is only declared here, or if Clang could not make sense of it. */
    bool is_found = entity && entity->is_defined &&
                    (is_type ? entity->type->size_bytes > 0 || ts_syntax_errors(syntax).count > 0
                             : entity->kind == TS_ENTITY_FUNCTION);
    return is_found ? (Definition){source, entity} : (Definition){0};
}

static Definition find(TsChecker *checker, TsList sources, const char *name, bool is_type)
{
    const char *word = strchr(name, ' ') ? strrchr(name, ' ') + 1 : name;
    Definition found = {0};
    for (int is_likely = true; is_likely >= 0; is_likely--)
        TS_EACH(Source, source, sources)
            if (!found.entity && mentions(source, word) == is_likely)
                found = find_in(checker, source, name, is_type);
    return found;
}

/* Clang drops a definition that contradicts the header, and says so in an error. */
static const TsCError *find_conflict(TsChecker *checker, TsList sources, const char *name)
{
    const char *message = TS_SAY(checker, "conflicting types for '%s'", name);
    TS_EACH(const Source, source, sources) {
        TsList errors = source->syntax ? ts_syntax_errors(source->syntax) : (TsList){0};
        TS_EACH(const TsCError, error, errors)
            if (strcmp(error->message, message) == 0)
                return error;
    }
    return NULL;
}

/* The file that has the backend's other functions, where a new one belongs. */
static TsCPlace place_for_more(TsChecker *checker, TsList sources, TsList prototypes)
{
    TS_EACH(const TsPrototype, prototype, prototypes)
        TS_EACH(Source, source, sources)
            if (mentions(source, prototype->name) &&
                find_in(checker, source, prototype->name, false).entity)
                return (TsCPlace){.path = source->path};
    return (TsCPlace){0};
}

static void check_function(TsChecker *checker, TsList sources, const TsPrototype *prototype,
                           TsCPlace place)
{
    Definition found = find(checker, sources, prototype->name, false);
    TsSyntax *syntax = found.entity ? found.source->syntax : NULL;
    if (syntax && !found.entity->is_static &&
        ts_prototype_fits(syntax, prototype, found.entity->type))
        return;
    const TsCError *conflict = syntax ? NULL : find_conflict(checker, sources, prototype->name);
    const char *text = ts_prototype_text(checker->arena, prototype);
    if (syntax)
        place = ts_syntax_place(syntax, found.entity->origin);
    const char *message =
        syntax && found.entity->is_static
            ? TS_SAY(checker, "'%s' is static, so the generated code cannot call it",
                     prototype->name)
        : syntax || conflict ? TS_SAY(checker, "change '%s' to '%s'", prototype->name, text)
                             : TS_SAY(checker, "add the function '%s'", text);
    ts_mismatch(checker, (TsMismatch){conflict ? conflict->place : place, message,
                                      .origin = prototype->origin,
                                      .expectation = "the backend needs it for this"});
}

static void report_leftovers(TsChecker *checker, const Source *source, const TsBackend *backend)
{
    const char *report = backend->c.report;
    const char *prefix =
        TS_SAY(checker, "%.*sread_", (int)(strlen(report) - strlen("report")), report);
    TS_EACH(const TsCEntity, entity, ts_syntax_entities(source->syntax))
        if (entity->kind == TS_ENTITY_FUNCTION && entity->is_defined && !entity->is_static &&
            g_str_has_prefix(entity->name, prefix) &&
            !ts_syntax_find(checker->syntax, entity->name))
            ts_mismatch(checker,
                        (TsMismatch){ts_syntax_place(source->syntax, entity->origin),
                                     TS_SAY(checker, "'%s' reads no counter; remove or rename it",
                                            entity->name),
                                     .origin = &backend->info,
                                     .expectation = "this backend has no counter of that name",
                                     .severity = TS_WARNING});
}

static void check_backend(TsChecker *checker, TsList sources, const TsSchema *schema,
                          const TsBackend *backend)
{
    TsList prototypes = ts_backend_prototypes(checker->arena, backend);
    TsCPlace place = place_for_more(checker, sources, prototypes);
    bool has_code = false;
    TS_EACH(const Source, source, sources)
        has_code |= !is_header(source);
    /* An import's backend may be in a library, and our own stub serves until the user has one. */
    bool is_elsewhere =
        schema != checker->set->root ||
        g_file_test(ts_file_place(checker, backend->c.stub_file).path, G_FILE_TEST_EXISTS);
    if (!has_code || (!place.path && is_elsewhere))
        return;
    TS_EACH(const TsPrototype, prototype, prototypes)
        check_function(checker, sources, prototype, place);
    TS_EACH(const Source, source, sources)
        if (source->syntax)
            report_leftovers(checker, source, backend);
}

static void report_errors(TsChecker *checker, TsSyntax *syntax, const TsType *record)
{
    TsList errors = ts_syntax_errors(syntax);
    TS_EACH(const TsCError, error, errors)
        ts_mismatch(checker,
                    (TsMismatch){error->place, error->message, .origin = &record->info,
                                 .expectation = "so the struct of this record is not known"});
}

static void check_binding(TsChecker *checker, TsList sources, const TsType *record)
{
    Definition found = find(checker, sources, record->bound_struct, true);
    if (found.entity && found.entity->type->members.count > 0)
        ts_check_bound_struct(checker, found.source->syntax, found.entity, record);
    else if (found.entity && ts_syntax_errors(found.source->syntax).count > 0)
        report_errors(checker, found.source->syntax, record);
    else
        ts_mismatch(checker, (TsMismatch){.severity = sources.count > 0 ? TS_ERROR : TS_WARNING,
                                          .message = TS_SAY(
                                              checker,
                                              "'%s' is not proved, since no source defines it; "
                                              "give 'tracesmith check' the file that does",
                                              record->bound_struct),
                                          .origin = &record->info});
}

void ts_check_sources(TsChecker *checker)
{
    TsList sources = {0};
    for (const char *const *path = checker->options->sources; path && *path; path++) {
        Source *source = TS_NEW(checker->arena, Source, 1);
        source->path = *path;
        g_file_get_contents(*path, &source->text, NULL, NULL);
        ts_list_add(checker->arena, &sources, source);
    }
    TS_EACH(const TsSchema, schema, checker->set->schemas) {
        TS_EACH(const TsBackend, backend, schema->backends)
            if (backend->info.name)
                check_backend(checker, sources, schema, backend);
        TS_EACH(const TsType, type, schema->types)
            if (type->bound_struct)
                check_binding(checker, sources, type);
    }
}
