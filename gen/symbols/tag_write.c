/* Writes the tag file by which other sites, Doxygen's or ours, link to this one. */
#include "symbols/dialect.h"

#include "template/template.h"

static const char *const access_words[] = {NULL, "protected", "private"};

static void set_string(TsObject *object, const char *key, GString *text)
{
    ts_set_text(object, key, ts_arena_strdup(object->arena, text->str));
    g_string_free(text, true);
}

static void set_phrase(TsObject *object, const char *key, TsPhrase phrase)
{
    GString *text = g_string_new(NULL);
    ts_append_spaced(text, phrase, TS_DOXYGEN_1_18);
    set_string(object, key, text);
}

static void set_name(TsObject *object, const TsSymbol *symbol)
{
    if (!symbol->declaration) {
        ts_set_text(object, "name",
                    symbol->kind == TS_SYMBOL_DIRECTORY || symbol->is_external
                        ? symbol->qualified_name
                        : symbol->name);
        return;
    }
    GString *name = g_string_new(NULL);
    ts_append_legacy_name(name, symbol);
    set_string(object, "name", name);
}

static void add_sections(TsItems items, const TsSymbol *symbol)
{
    TS_EACH(TsSymbol, section, ts_node(symbol)->sections) {
        TsObject *item = ts_add_item(items);
        ts_set_text(item, "id", section->name);
        ts_set_text(item, "title", section->title);
        ts_set_text(item, "file", symbol->home->url);
    }
}

static void describe_member(TsObject *item, const TsEntry *entry)
{
    const TsSymbol *symbol = entry->symbol;
    ts_set_text(
        item, "kind",
        ts_doxygen_kind(symbol->flags & TS_IS_FRIEND ? TS_SYMBOL_FRIEND_CLASS : symbol->kind));
    ts_set_text(item, "name", symbol->name);
    ts_set_text(item, "file", symbol->home->url);
    ts_set_text(item, "anchor", ts_node(symbol)->legacy_anchor);
    ts_set_text(item, "protection", access_words[symbol->access]);
    ts_set_text(item, "virtualness",
                symbol->flags & TS_IS_PURE      ? "pure"
                : symbol->flags & TS_IS_VIRTUAL ? "virtual"
                                                : NULL);
    ts_set_flag(item, "static", symbol->flags & TS_IS_STATIC);
    ts_set_flag(item, "macro", symbol->kind == TS_SYMBOL_MACRO);
    ts_set_flag(item, "typed", symbol->kind != TS_SYMBOL_ENUMERATOR);
    set_phrase(item, "type", entry->declaration->type);
    set_phrase(item, "arguments", entry->declaration->arguments);
}

/* The values of a scoped enum stand within it, and those of a plain one beside it. */
static void add_members(TsObject *object, const TsSymbol *compound, TsItems sections)
{
    TsItems members = ts_set_list(object, "members"), values = {0};
    for (uint32_t i = 0; i < compound->entry_count; i++) {
        const TsEntry *entry = &compound->entries[i];
        const TsSymbol *symbol = entry->symbol;
        if (symbol->flags & TS_IS_MACRO_USE)
            continue;
        bool is_scoped_value =
            symbol->kind == TS_SYMBOL_ENUMERATOR && (symbol->parent->flags & TS_IS_SCOPED);
        TsObject *item = ts_add_item(is_scoped_value ? values : members);
        describe_member(item, entry);
        if (!is_scoped_value)
            values = ts_set_list(item, "values");
        if (symbol->home == compound)
            add_sections(sections, symbol);
    }
}

static void add_class_details(TsObject *object, const TsSymbol *symbol)
{
    TsItems parameters = ts_set_list(object, "template_parameters");
    TsParameters written =
        symbol->declaration ? symbol->declaration->template_parameters : (TsParameters){0};
    for (uint32_t i = 0; i < written.count && ts_symbol_is_class(symbol); i++) {
        TsObject *item = ts_add_item(parameters);
        set_phrase(item, "type", written.items[i].type);
        ts_set_text(item, "name", written.items[i].name);
    }
    TsItems bases = ts_set_list(object, "bases");
    for (uint32_t i = 0; i < symbol->base_count; i++) {
        const TsBase *base = &symbol->bases[i];
        if (!base->symbol || !base->symbol->url)
            continue;
        TsObject *item = ts_add_item(bases);
        set_name(item, base->symbol);
        ts_set_text(item, "protection", access_words[base->clause->access]);
        ts_set_flag(item, "virtual", base->clause->is_virtual);
    }
}

static void add_includes(TsObject *object, const TsSymbol *symbol)
{
    TsItems includes = ts_set_list(object, "includes");
    for (size_t i = 0; symbol->file && i < symbol->file->outline->include_count; i++) {
        const TsInclusion *inclusion = &symbol->file->includes[i];
        if (!inclusion->file || !inclusion->file->home)
            continue;
        TsObject *item = ts_add_item(includes);
        ts_set_text(item, "id", ts_node(inclusion->file)->page);
        ts_set_text(item, "name", inclusion->file->name);
        ts_set_text(item, "written", inclusion->line->name);
        ts_set_flag(item, "quoted", inclusion->line->is_quoted);
    }
}

static void add_compounds(TsObject *object, const TsSymbol *symbol)
{
    TsItems compounds = ts_set_list(object, "compounds");
    for (uint32_t i = 0; i < symbol->compounds.count; i++) {
        const TsSymbol *inner = symbol->compounds.items[i];
        TsObject *item = ts_add_item(compounds);
        set_name(item, inner);
        ts_set_text(item, "kind", ts_symbol_is_class(inner) ? ts_doxygen_kind(inner->kind) : NULL);
        ts_set_text(item, "element",
                    ts_symbol_is_class(inner)        ? "class"
                    : inner->kind == TS_SYMBOL_GROUP ? "subgroup"
                    : symbol->kind == TS_SYMBOL_PAGE ? "subpage"
                                                     : ts_doxygen_kind(inner->kind));
    }
}

static void describe_compound(TsObject *object, const TsSymbol *symbol)
{
    set_name(object, symbol);
    ts_set_text(object, "kind", ts_doxygen_kind(symbol->kind));
    ts_set_text(object, "title", symbol->title);
    ts_set_text(object, "file", symbol->url);
    bool is_directory = symbol->kind == TS_SYMBOL_DIRECTORY;
    const TsSymbol *folder = is_directory ? symbol : symbol->parent;
    ts_set_flag(object, "has_path", is_directory || symbol->file);
    ts_set_text(object, "folder", folder ? folder->qualified_name : NULL);
    add_class_details(object, symbol);
    add_includes(object, symbol);
    add_compounds(object, symbol);
    TsItems sections = ts_set_list(object, "sections");
    add_sections(sections, symbol);
    add_members(object, symbol, sections);
}

/* One compound at a time, so that the values of all need not exist at once. */
typedef struct {
    const TsSymbols *symbols;
    const TsTemplate *compound;
} Writer;

static void write_compounds(GString *out, const void *context)
{
    const Writer *writer = context;
    g_autoptr(TsArena) arena = ts_arena_new();
    for (uint32_t i = 0; i < writer->symbols->pages.count; i++) {
        TsObject *object = ts_object_new(arena);
        describe_compound(object, writer->symbols->pages.items[i]);
        ts_template_render(writer->compound, object, out);
        ts_arena_reset(arena);
    }
}

GString *ts_symbols_tag_file(const TsSymbols *symbols)
{
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new();
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(TsArena) arena = ts_arena_new();
    Writer writer = {symbols, ts_templates_get(templates, "symbols/tags.xml#compound")};
    TsObject *object = ts_object_new(arena);
    ts_set_writer(object, "compounds", write_compounds, &writer);
    GString *text = g_string_new(NULL);
    ts_render(templates, "symbols/tags.xml", object, text);
    return text;
}
