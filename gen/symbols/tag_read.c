/* Reads TAGFILES: the symbols of other sites, which ours may link to. */
#include "symbols/table.h"

#include "base/digest.h"
#include "base/file.h"
#include "config/xml.h"

enum {
    LARGEST_TAG_FILE_BYTES = 512 << 20
};

typedef struct {
    TsSymbols *symbols;
    const char *location;
} Reader;

static const char *child_text(const xmlNode *node, const char *name)
{
    for (node = node->children; node; node = node->next)
        if (ts_xml_is(node, name))
            return ts_xml_text(node->children);
    return "";
}

static bool read_kind(const xmlNode *node, TsSymbolKind first, TsSymbolKind last,
                      TsSymbolKind *kind)
{
    for (*kind = first; *kind <= last; ++*kind)
        if (strcmp(ts_xml_attribute(node, "kind"), ts_doxygen_kind(*kind)) == 0)
            return true;
    return false;
}

/* Old tag files leave the extension out. Escaping keeps a file's name from acting as a scheme. */
static const char *url_of(const Reader *reader, const char *file, const char *anchor)
{
    g_autofree char *path = g_uri_escape_string(file + strspn(file, "/"), "/", true);
    g_autofree char *fragment = g_uri_escape_string(anchor, ":", true);
    const char *location = reader->location;
    return ts_arena_printf(reader->symbols->arena, "%s%s%s%s%s%s", location,
                           location[0] && !g_str_has_suffix(location, "/") ? "/" : "", path,
                           strchr(file, '.') ? "" : reader->symbols->config->html_file_extension,
                           anchor[0] ? "#" : "", fragment);
}

static TsSymbol *add(const Reader *reader, TsSymbolKind kind, const char *name, const char *url)
{
    TsSymbols *symbols = reader->symbols;
    TsSymbol *symbol = ts_symbol_new(symbols, kind, ts_arena_strdup(symbols->arena, name), NULL);
    symbol->is_external = symbol->is_documented = true;
    symbol->url = url;
    return symbol;
}

static TsSymbol *add_named(const Reader *reader, TsSymbolKind kind, const char *scope,
                           const char *name, const char *url)
{
    g_autofree char *qualified = g_strconcat(scope, scope[0] ? "::" : "", name, NULL);
    TsSymbol *symbol = g_hash_table_lookup(reader->symbols->externals, qualified);
    if (symbol)
        return symbol;
    symbol = add(reader, kind, qualified, url);
    const char *last = g_strrstr_len(symbol->name, (gssize)strcspn(symbol->name, "<"), "::");
    symbol->name = last ? last + strlen("::") : symbol->name;
    g_hash_table_insert(reader->symbols->externals, (char *)symbol->qualified_name, symbol);
    return symbol;
}

static void read_function(TsSymbol *function, const xmlNode *node)
{
    const char *virtualness = ts_xml_attribute(node, "virtualness");
    if (*virtualness && strcmp(virtualness, "non-virtual") != 0)
        function->flags |= TS_IS_VIRTUAL | (strcmp(virtualness, "pure") == 0 ? TS_IS_PURE : 0);
    uint64_t arguments = ts_digest_text(child_text(node, "arglist"));
    TsNode *known = ts_node(function);
    known->is_overloaded |= known->listed_arguments && known->listed_arguments != arguments;
    known->listed_arguments = arguments;
}

static void read_member(const Reader *reader, const xmlNode *node, TsSymbol *scope)
{
    TsSymbolKind kind;
    const char *name = child_text(node, "name"), *file = child_text(node, "anchorfile");
    if (!read_kind(node, TS_SYMBOL_ENUM, TS_SYMBOL_MACRO, &kind) || !name[0] || !file[0])
        return;
    TsSymbol *member = add_named(reader, kind, scope ? scope->qualified_name : "", name,
                                 url_of(reader, file, child_text(node, "anchor")));
    member->parent = scope;
    if (kind == TS_SYMBOL_FUNCTION)
        read_function(member, node);
    for (node = node->children; node; node = node->next)
        if (ts_xml_is(node, "enumvalue"))
            add_named(
                reader, TS_SYMBOL_ENUMERATOR, member->qualified_name, ts_xml_text(node->children),
                url_of(reader, ts_xml_attribute(node, "file"), ts_xml_attribute(node, "anchor")));
}

static void read_section(const Reader *reader, const xmlNode *node)
{
    const char *id = ts_xml_text(node->children);
    TsSymbol *section =
        add(reader, TS_SYMBOL_SECTION, id, url_of(reader, ts_xml_attribute(node, "file"), id));
    section->title = ts_arena_strdup(reader->symbols->arena, ts_xml_attribute(node, "title"));
    ts_add_label(reader->symbols, section, id);
}

/* A file lists the members of its namespaces too, but on their pages. */
static bool is_on_namespace_page(const xmlNode *member)
{
    const char *file = child_text(member, "anchorfile"), *slash = strrchr(file, '/');
    return g_str_has_prefix(slash ? slash + 1 : file, "namespace");
}

static void read_compound(const Reader *reader, const xmlNode *node)
{
    TsSymbols *symbols = reader->symbols;
    TsSymbolKind kind;
    const char *name = child_text(node, "name"), *file = child_text(node, "filename");
    if (!read_kind(node, TS_SYMBOL_NAMESPACE, TS_SYMBOL_PAGE, &kind) || !name[0] ||
        kind == TS_SYMBOL_DIRECTORY || (!file[0] && kind != TS_SYMBOL_NAMESPACE))
        return;
    /* In cppreference's tag file, `std` has members but no page. */
    const char *url = file[0] ? url_of(reader, file, "") : NULL;
    bool is_scope = kind <= TS_SYMBOL_CONCEPT;
    TsSymbol *symbol =
        is_scope ? add_named(reader, kind, "", name, url) : add(reader, kind, name, url);
    if (kind == TS_SYMBOL_FILE) {
        ts_node(symbol)->path =
            ts_arena_printf(symbols->arena, "%s%s", child_text(node, "path"), name);
        ts_path_endings_add(symbols->paths, symbols->arena, ts_node(symbol)->path, symbol);
    } else if (!is_scope) {
        symbol->title = ts_arena_strdup(symbols->arena, child_text(node, "title"));
        if (strcmp(name, "index") != 0)
            ts_add_label(symbols, symbol, name);
    }
    for (node = node->children; node; node = node->next)
        if (ts_xml_is(node, "docanchor"))
            read_section(reader, node);
        else if (ts_xml_is(node, "member") && (is_scope || !is_on_namespace_page(node)))
            read_member(reader, node, is_scope ? symbol : NULL);
}

static void read_tag_file(TsSymbols *symbols, const char *setting, TsDiagnostics *diagnostics)
{
    g_auto(GStrv) parts = g_strsplit(setting, "=", 2);
    if (!parts[0])
        return;
    Reader reader = {symbols, parts[1] ? g_strstrip(parts[1]) : ""};
    TsText place = {g_strstrip(parts[0]), NULL, 0};
    if (!g_file_test(place.path, G_FILE_TEST_EXISTS)) {
        ts_warning(diagnostics, (TsLocation){&place, 0, 0},
                   "this tag file does not exist, so nothing links to its site");
        return;
    }
    g_autoptr(TsArena) arena = ts_arena_new();
    const TsText *text = ts_file_read(arena, place.path, LARGEST_TAG_FILE_BYTES, diagnostics);
    xmlDoc *document = text ? ts_xml_parse(text, "tag file", "tagfile", diagnostics) : NULL;
    if (!document)
        return;
    for (const xmlNode *node = xmlDocGetRootElement(document)->children; node; node = node->next)
        if (ts_xml_is(node, "compound"))
            read_compound(&reader, node);
    xmlFreeDoc(document);
}

void ts_read_tag_files(TsSymbols *symbols, TsDiagnostics *diagnostics)
{
    for (size_t i = 0; i < symbols->config->tagfiles.count; i++)
        read_tag_file(symbols, symbols->config->tagfiles.items[i], diagnostics);
}
