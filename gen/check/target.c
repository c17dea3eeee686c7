/* Parses the C for one target, and runs the checks in order. */
#include "base/resources.h"
#include "check/checker.h"
#include "template/template.h"

#include <string.h>

#define BUILT_IN_FOLDER "/tracesmith-check"

static void add_flags(TsArena *arena, TsList *list, const char *const *flags)
{
    for (; *flags; flags++)
        ts_list_add(arena, list, *flags);
}

static bool has_sysroot(const TsCheckOptions *options)
{
    for (const char *const *flag = options->flags; flag && *flag; flag++)
        if (g_str_has_prefix(*flag, "--sysroot") || g_str_has_prefix(*flag, "-isysroot"))
            return true;
    return false;
}

/* A flag such as -mcpu=cortex-m4 is meant for the targets, and -std=c99 for C. */
static bool suits(const TsChecker *checker, const char *flag, bool is_cpp)
{
    const char *const *targets = checker->options->targets;
    if (g_str_has_prefix(flag, "-std="))
        return (strstr(flag, "++") != NULL) == is_cpp;
    return checker->target || !targets || !*targets ||
           !(g_str_has_prefix(flag, "-m") || g_str_has_prefix(flag, "--sysroot="));
}

static TsSyntax *parse(TsChecker *checker, TsSyntaxInput *input, bool is_cpp)
{
    TsArena *arena = checker->arena;
    add_flags(arena, &input->flags, (const char *[]){"-I", checker->options->folder, NULL});
    if (checker->target)
        ts_list_add(arena, &input->flags, TS_SAY(checker, "--target=%s", checker->target));
    if (checker->target && !has_sysroot(checker->options))
        add_flags(arena, &input->flags,
                  (const char *[]){"-ffreestanding", "-nostdlibinc", "-idirafter", BUILT_IN_FOLDER,
                                   NULL});
    for (const char *const *flag = checker->options->flags; flag && *flag; flag++)
        if (suits(checker, *flag, is_cpp))
            ts_list_add(arena, &input->flags, *flag);
    add_flags(arena, &input->flags,
              (const char *[]){"-w", "-fno-spell-checking", "-x", is_cpp ? "c++" : "c", NULL});

    TsText *string_header = TS_NEW(arena, TsText, 1);
    *string_header = *ts_resource_find("templates/check/string.h");
    string_header->path = BUILT_IN_FOLDER "/string.h";
    ts_list_add(arena, &input->texts, string_header);

    const char *problem = NULL;
    TsSyntax *syntax = ts_syntax_parse(arena, input, &problem);
    if (!syntax)
        ts_mismatch(checker,
                    (TsMismatch){.severity = TS_FAILURE,
                                 .message = TS_SAY(checker, "cannot check %s: %s",
                                                   checker->target ? checker->target : "the host",
                                                   problem)});
    TsList paths = syntax ? ts_syntax_files(syntax) : (TsList){0};
    TS_EACH(const char, path, paths)
        if (!g_str_has_prefix(path, BUILT_IN_FOLDER "/"))
            g_variant_builder_add(&checker->files_read, "^ay", path);
    return syntax;
}

TsSyntax *ts_parse_source(TsChecker *checker, const char *path)
{
    static const char *const cpp_endings[] = {".C",  ".cc",  ".cpp", ".cxx", ".c++",
                                              ".hh", ".hpp", ".hxx", NULL};
    const char *ending = strrchr(path, '.');
    return parse(checker, &(TsSyntaxInput){.path = path},
                 ending && g_strv_contains(cpp_endings, ending));
}

static bool exists(TsChecker *checker, const char *name)
{
    return g_file_test(ts_file_place(checker, name).path, G_FILE_TEST_IS_REGULAR);
}

static void expect_file(TsChecker *checker, const char *name, const TsInfo *origin)
{
    if (!exists(checker, name))
        ts_mismatch(checker,
                    (TsMismatch){.message = TS_SAY(checker, "'%s' is missing; run 'tracesmith gen'",
                                                   ts_file_place(checker, name).path),
                                 .origin = origin,
                                 .expectation = "it is generated for this"});
}

static void include(TsChecker *checker, TsItems files, const char *name, const TsInfo *origin)
{
    expect_file(checker, name, origin);
    ts_set_text(ts_add_item(files), "name", name);
}

static void include_schema(TsChecker *checker, TsItems files, const TsSchema *schema)
{
    include(checker, files, schema->c.tables_source_file, &schema->info);
    if (schema->c.codec_source_file)
        include(checker, files, schema->c.codec_source_file, &schema->info);
    TS_EACH(const TsBackend, backend, schema->backends) {
        if (!backend->info.name)
            continue;
        include(checker, files, backend->c.source_file, &backend->info);
        const char *moved = TS_SAY(checker, "stubs/%s", backend->c.stub_file);
        include(checker, files, exists(checker, moved) ? moved : backend->c.stub_file,
                &backend->info);
    }
    include(checker, files, schema->c.umbrella_file, &schema->info);
    if (schema->client.source_file)
        expect_file(checker, schema->client.source_file, &schema->info);
}

static TsSyntax *parse_generated(TsChecker *checker, TsList macros)
{
    TsObject *view = ts_object_new(checker->arena);
    TsItems files = ts_set_list(view, "files");
    include(checker, files, "tracesmith.c", NULL);
    include(checker, files, "tracesmith_tables.c", NULL);
    TS_EACH(const TsSchema, schema, checker->set->schemas)
        include_schema(checker, files, schema);
    if (checker->error_count > 0)
        return NULL;
    TsItems items = ts_set_list(view, "macros");
    TS_EACH(const TsMacroValue, macro, macros)
        ts_set_text(ts_add_item(items), "name", macro->name);

    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new();
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GString) text = g_string_new(NULL);
    ts_render(templates, "check/unit.c", view, text);
    TsText unit = {BUILT_IN_FOLDER "/unit.c", text->str, text->len};
    TsSyntaxInput input = {.path = unit.path, .wants_macros = true};
    ts_list_add(checker->arena, &input.texts, &unit);
    add_flags(checker->arena, &input.flags,
              (const char *[]){"-ffreestanding", "-I", BUILT_IN_FOLDER, NULL});
    return parse(checker, &input, false);
}

/* The schema element behind the last declaration that starts before this place. */
static const TsInfo *origin_near(TsChecker *checker, GHashTable *origins, TsCPlace place)
{
    const TsInfo *origin = NULL;
    uint32_t nearest = 0;
    TS_EACH(const TsCEntity, entity, ts_syntax_entities(checker->syntax)) {
        const TsInfo *info = g_hash_table_lookup(origins, entity->name);
        TsCPlace start = info ? ts_syntax_place(checker->syntax, entity->origin) : (TsCPlace){0};
        if (info && start.offset >= nearest && start.offset <= place.offset &&
            strcmp(start.path, place.path) == 0) {
            nearest = start.offset;
            origin = info;
        }
    }
    return origin;
}

/* Flags that only another compiler knows are left out. */
static bool is_harmless(const char *message)
{
    return g_str_has_prefix(message, "unknown argument") ||
           g_str_has_prefix(message, "unsupported option '--") ||
           g_str_has_prefix(message, "too many errors");
}

/* Returns whether Clang understood all of the C. */
static bool report_compiler_errors(TsChecker *checker, TsList errors)
{
    g_autoptr(GHashTable) origins = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(const TsSchema, schema, checker->set->schemas)
        for (size_t i = 0; errors.count > 0 && i < schema->c_names.count; i++) {
            const TsCName *name = schema->c_names.items[i];
            g_hash_table_insert(origins, (char *)name->name, (void *)name->origin);
        }
    bool is_understood = true;
    TS_EACH(const TsCError, error, errors) {
        if (!*error->place.path && is_harmless(error->message))
            continue;
        is_understood = false;
        ts_mismatch(checker, (TsMismatch){.severity = *error->place.path ? TS_ERROR : TS_FAILURE,
                                          .place = error->place,
                                          .message = error->message,
                                          .origin = origin_near(checker, origins, error->place),
                                          .expectation = "the code there is generated for this"});
    }
    return is_understood;
}

static void report_undefined_helpers(TsChecker *checker)
{
    TS_EACH(const TsCEntity, entity, ts_syntax_entities(checker->syntax)) {
        if (entity->kind > TS_ENTITY_GLOBAL || entity->is_defined ||
            !g_str_has_prefix(entity->name, "tsm_"))
            continue;
        TsCPlace place = ts_syntax_place(checker->syntax, entity->origin);
        if (g_str_has_suffix(place.path, "/tracesmith.h") ||
            g_str_has_suffix(place.path, "/tracesmith_tables.h"))
            ts_mismatch(checker,
                        (TsMismatch){place, TS_SAY(checker, "'%s' is never defined", entity->name),
                                     .origin = &checker->set->root->info,
                                     .expectation = "this schema's code needs it"});
    }
}

void ts_check_target(TsChecker *checker)
{
    TsList macros = ts_expected_macros(checker->arena, checker->set);
    if (!(checker->syntax = parse_generated(checker, macros)))
        return;
    checker->machine = ts_machine_new(checker->arena, checker->syntax);
    checker->machine->is_big_endian = ts_syntax_find(checker->syntax, "tsm_check_is_big_endian");

    TsList errors = ts_syntax_errors(checker->syntax);
    bool lacks_a_file = false;
    TS_EACH(const TsCError, error, errors)
        lacks_a_file |= g_str_has_suffix(error->message, "file not found");
    if (!lacks_a_file) {
        ts_check_macros(checker, macros);
        TS_EACH(const TsSchema, schema, checker->set->schemas)
            ts_check_declarations(checker, schema);
    }
    if (!report_compiler_errors(checker, errors))
        return;
    report_undefined_helpers(checker);
    TS_EACH(const TsSchema, schema, checker->set->schemas) {
        ts_check_tables(checker, schema);
        ts_check_client(checker, schema);
        ts_check_codecs(checker, schema);
        if (schema->stream.header)
            ts_check_framing(checker, schema);
    }
    ts_check_sources(checker);
}
