/* Finds files, follows imports, and reads the <schema> element itself. */
#include "base/file.h"
#include "base/resources.h"
#include "base/suggest.h"
#include "schema/grammar.h"
#include "schema/reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const char *identity; /* the same for every path to one file */
    const char *path;
    bool is_loading;
    TsReader *reader; /* NULL if it could not be loaded */
} File;

typedef struct {
    TsSchemaSet *set;
    const TsSchemaSource *source;
    TsDiagnostics *diagnostics;
    const TsGrammar *grammar;
    TsNames numbers;
    TsList files;
} Loader;

static TsReader *load(Loader *loader, const char *path, const char *href, TsLocation from);

static const TsText *find_built_in(TsArena *arena, const char *href)
{
    const TsResource *resource = ts_resource_find(ts_arena_printf(arena, "schema/%s", href));
    if (!resource || !g_str_has_prefix(href, "armnn/"))
        return NULL;
    TsText *text = ts_arena_copy(arena, resource, sizeof *resource);
    text->path = resource->path + strlen("schema/");
    return text;
}

/* A path that loops, or leads through a locked folder, is not absent: reading it tells why. */
static bool is_absent(const char *path)
{
    return access(path, F_OK) != 0 && (errno == ENOENT || errno == ENOTDIR);
}

static void report_missing(const Loader *loader, const char *path, const char *href,
                           TsLocation from)
{
    TsSuggestion suggestion = {.word = href};
    ts_suggestion_offer(&suggestion, "armnn/pipe.xml");
    ts_report(loader->diagnostics, from.text ? TS_ERROR : TS_FAILURE, from,
              "there is no schema '%s'%s", path,
              ts_suggestion_text(loader->set->arena, &suggestion,
                                 from.text ? "; a path counts from the importing file" : ""));
}

static void report_cycle(const Loader *loader, const File *repeated, TsLocation from)
{
    g_autoptr(GString) chain = g_string_new(NULL);
    TS_EACH(const File, file, loader->files)
        if (file == repeated || (chain->len > 0 && file->is_loading))
            g_string_append_printf(chain, "%s -> ", file->path);
    ts_error(loader->diagnostics, from,
             "these imports form a cycle: %s%s; move what they share to a schema of its own",
             chain->str, repeated->path);
}

static void add_imported(TsReader *reader, TsReader *other)
{
    TS_EACH(const TsReader, known, reader->imported)
        if (known == other)
            return;
    ts_list_add(reader->arena, &reader->imported, other);
    ts_list_add(reader->arena, &reader->schema->closure, other->schema);
}

static void read_import(Loader *loader, TsReader *reader, const TsElement *element)
{
    const char *href = ts_element_value(element, "href");
    TsReader *other = NULL;
    if (href) {
        g_autofree char *folder = g_path_get_dirname(reader->schema->text->path);
        bool stands_alone = g_path_is_absolute(href) || strcmp(folder, ".") == 0;
        const char *path =
            stands_alone ? href : ts_arena_printf(reader->arena, "%s/%s", folder, href);
        other = load(loader, path, href, ts_attribute_place(element, "href"));
    }
    reader->lacks_an_import |= !other || other->lacks_an_import;
    if (!other)
        return;
    ts_list_add(reader->arena, &reader->schema->imports, other->schema);
    TS_EACH(TsReader, deeper, other->imported)
        add_imported(reader, deeper);
    add_imported(reader, other);
}

static void read_guid_hash(TsReader *reader, const TsElement *root)
{
    TsSchema *schema = reader->schema;
    if (ts_value_is(root, "guid-hash", "libstdc++32"))
        schema->guid_hash = TS_HASH_LIBSTDCXX_32;
    else if (!ts_element_value(root, "guid-hash") && schema->imports.count > 0)
        schema->guid_hash = ((const TsSchema *)schema->imports.items[0])->guid_hash;
}

static void check_name_is_free(const Loader *loader, const TsSchema *schema)
{
    TS_EACH(const TsSchema, other, loader->set->schemas) {
        if (schema->info.name[0] == '?' || strcmp(other->info.name, schema->info.name) != 0)
            continue;
        ts_error(loader->diagnostics, schema->info.location,
                 "two schemas are named '%s', which is their C prefix; rename one",
                 schema->info.name);
        ts_note(loader->diagnostics, other->info.location, "the other is here");
    }
}

static TsReader *read_schema(Loader *loader, const TsText *text, bool is_built_in)
{
    TsArena *arena = loader->set->arena;
    TsElement *root = ts_element_parse(arena, text, loader->diagnostics);
    if (!root || !ts_grammar_check(loader->grammar, root))
        return NULL;

    TsSchema *schema = TS_NEW(arena, TsSchema, 1);
    TsReader *reader = TS_NEW(arena, TsReader, 1);
    *reader = (TsReader){.arena = arena,
                         .diagnostics = loader->diagnostics,
                         .schema = schema,
                         .numbers = &loader->numbers};
    schema->text = root->location.text;
    schema->is_built_in = is_built_in;
    schema->is_big_endian = ts_value_is(root, "byte-order", "big");
    schema->version = ts_element_value(root, "version");
    if (schema->version && !ts_parse_version(schema->version, schema->version_parts))
        ts_fault(reader, root, "version", "'%s' is not a version; write it like 1.0.0",
                 g_steal_pointer(&schema->version));
    schema->info = ts_read_info(reader, root);

    for (const TsElement *child = root->children; child; child = child->next)
        if (ts_element_is(child, "import"))
            read_import(loader, reader, child);
    ts_list_add(arena, &schema->closure, schema);
    check_name_is_free(loader, schema);
    read_guid_hash(reader, root);
    ts_read_vocabulary(reader, root);
    ts_read_types(reader, root);
    ts_list_add(arena, &loader->set->schemas, schema);
    return reader;
}

static TsReader *load(Loader *loader, const char *path, const char *href, TsLocation from)
{
    TsArena *arena = loader->set->arena;
    const TsSchemaSource *source = loader->source;
    const TsText *text = source ? source->read(arena, path, source->context) : NULL;
    bool exists = source ? text != NULL : !is_absent(path);
    if (!exists && !(text = find_built_in(arena, href))) {
        report_missing(loader, path, href, from);
        return NULL;
    }

    g_autofree char *real = exists && !source ? realpath(path, NULL) : NULL;
    g_autofree char *identity =
        exists ? g_canonicalize_filename(real ? real : path, NULL) : g_strdup(text->path);
    TS_EACH(const File, known, loader->files) {
        if (strcmp(known->identity, identity) != 0)
            continue;
        if (known->is_loading)
            report_cycle(loader, known, from);
        return known->reader;
    }
    if (loader->files.count == TS_SCHEMA_MOST_FILES) {
        ts_error(loader->diagnostics, from, "this import is above the limit of %d schemas",
                 TS_SCHEMA_MOST_FILES);
        return NULL;
    }

    File *file = TS_NEW(arena, File, 1);
    *file = (File){ts_arena_strdup(arena, identity), path, true, NULL};
    ts_list_add(arena, &loader->files, file);
    if (!text)
        text = ts_file_read(arena, path, TS_SCHEMA_MOST_BYTES, loader->diagnostics);
    if (!text && from.text)
        ts_note(loader->diagnostics, from, "it is imported here");
    file->reader = text ? read_schema(loader, text, !exists) : NULL;
    file->is_loading = false;
    return file->reader;
}

TsSchemaSet *ts_schemas_load(const char *const *paths, const TsSchemaSource *source,
                             TsDiagnostics *diagnostics)
{
    TsArena *arena = ts_arena_new();
    TsSchemaSet *set = TS_NEW(arena, TsSchemaSet, 1);
    set->arena = arena;
    Loader loader = {.set = set,
                     .source = source,
                     .diagnostics = diagnostics,
                     .grammar = ts_grammar_new(arena, diagnostics)};
    ts_add_number_types(arena, &loader.numbers);

    for (; *paths; paths++) {
        const char *path = ts_arena_strdup(arena, *paths);
        const TsReader *reader = load(&loader, path, path, TS_NOWHERE);
        if (reader && !set->root)
            set->root = reader->schema;
    }

    TS_EACH(File, file, loader.files)
        for (size_t space = 0; file->reader && space < TS_SPACE_COUNT; space++)
            ts_names_clear(&file->reader->spaces[space]);
    ts_names_clear(&loader.numbers);
    return set;
}
