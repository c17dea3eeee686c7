/* A project's LAYOUT_FILE: the order and titles of the tabs, tabs of its own, and the parts of each
 * kind of page. Tabs that the file does not mention follow those that it does. */
#include "base/file.h"
#include "config/xml.h"
#include "site/indexes.h"

enum {
    LARGEST_FILE_BYTES = 4 << 20
};

/* Doxygen reads a file of this name without being told to. */
static const char USUAL_NAME[] = "DoxygenLayout.xml";

typedef struct {
    TsSite *site;
    TsLocation file;
    GHashTable *unplaced; /* the nodes of our own tabs and indexes, by TsNavNode::index_name */
    bool has_topics;      /* a later release wrote the file, so `modules` are those of C++ */
    unsigned group_count;
} Reader;

static const char *index_name(const Reader *reader, const char *type)
{
    static const char *const names[][2] = {
        {"mainpage", "index"},           {"namespaces", "namespaces-tab"},
        {"namespacelist", "namespaces"}, {"concepts", "concepts-tab"},
        {"classes", "annotated-tab"},    {"classlist", "annotated"},
        {"classindex", "classes"},       {"classmembers", "functions"},
        {"files", "files-tab"},          {"filelist", "files"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strcmp(type, names[i][0]) == 0)
            return names[i][1];
    return strcmp(type, "modules") == 0 && !reader->has_topics ? "topics" : type;
}

static void list_indexes(Reader *reader, const TsNavNode *parent)
{
    TS_EACH(TsNavNode, node, parent->children) {
        if (node->index_name) {
            g_hash_table_insert(reader->unplaced, (char *)node->index_name, node);
            list_indexes(reader, node);
        }
    }
}

/* NULL, after a warning, if the address is no page. */
static const char *url_of(const Reader *reader, const xmlNode *element, const char *address)
{
    const char *url =
        ts_url_is_safe(address) && *address ? ts_arena_strdup(reader->site->arena, address) : NULL;
    if (g_str_has_prefix(address, "@ref ") || g_str_has_prefix(address, "\\ref "))
        url = ts_comments_url(reader->site->comments, address + strlen("@ref "));
    if (!url)
        ts_warning(reader->site->diagnostics, reader->file,
                   "the tab that ends on line %ld is left out, as '%s' leads to no page",
                   xmlGetLineNo(element), address);
    return url;
}

static TsNavNode *new_tab(Reader *reader, const xmlNode *element, TsNavNode *parent, bool is_group)
{
    TsSite *site = reader->site;
    const char *address = ts_xml_attribute(element, "url");
    bool needs_page = is_group && (!*address || strcmp(address, "[none]") == 0);
    const char *url = needs_page ? ts_site_new_url(site, ts_arena_printf(site->arena, "usergroup%u",
                                                                         reader->group_count++))
                                 : url_of(reader, element, address);
    if (!url)
        return NULL;
    TsNavNode *node = TS_NEW(site->arena, TsNavNode, 1);
    *node = (TsNavNode){.label = url, .url = url, .parent = parent, .depth = parent->depth + 1};
    if (needs_page)
        ts_plan_links(site, node);
    return node;
}

/* NULL if the site has no such index, or the file has placed it already. */
static TsNavNode *take_index(Reader *reader, const char *type)
{
    TsNavNode *node = g_hash_table_lookup(reader->unplaced, index_name(reader, type));
    if (node)
        g_hash_table_remove(reader->unplaced, node->index_name);
    return node;
}

static void arrange(Reader *reader, const xmlNode *list, TsNavNode *parent);

static TsNavNode *read_tab(Reader *reader, const xmlNode *element, TsNavNode *parent)
{
    const char *type = ts_xml_attribute(element, "type");
    bool is_hidden = ts_layout_hides(reader->site->config, element);
    TsNavNode *node = take_index(reader, type);
    if (!is_hidden && g_str_has_prefix(type, "user"))
        node = new_tab(reader, element, parent, strcmp(type, "usergroup") == 0);
    if (!node)
        return NULL;
    const char *title = ts_xml_attribute(element, "title");
    const char *intro = ts_xml_attribute(element, "intro");
    node->label = *title ? ts_arena_strdup(reader->site->arena, title) : node->label;
    node->intro = *intro ? ts_arena_strdup(reader->site->arena, intro) : node->intro;
    node->tab = parent->tab ? parent->tab : node;
    /* The children of any other node are symbols or kinds, which its page shows. */
    if (!node->index_name || g_str_has_suffix(node->index_name, "-tab"))
        arrange(reader, element, node);
    return is_hidden ? NULL : node;
}

static void arrange(Reader *reader, const xmlNode *list, TsNavNode *parent)
{
    TsList children = {0};
    for (const xmlNode *element = list->children; element; element = element->next) {
        TsNavNode *node = ts_xml_is(element, "tab") ? read_tab(reader, element, parent) : NULL;
        if (node)
            ts_list_add(reader->site->arena, &children, node);
    }
    TS_EACH(TsNavNode, node, parent->children)
        if (!node->tab)
            ts_list_add(reader->site->arena, &children, node);
    parent->children = children;
}

static void read_tabs(Reader *reader, const xmlNode *list)
{
    for (const xmlNode *element = list->children; element; element = element->next)
        reader->has_topics |=
            ts_xml_is(element, "tab") && strcmp(ts_xml_attribute(element, "type"), "topics") == 0;
    arrange(reader, list, &reader->site->root);
}

static void read_page_layout(TsSite *site, const xmlNode *page)
{
    static const char *const elements[TS_SYMBOL_PAGE] = {
        [TS_SYMBOL_NAMESPACE] = "namespace", [TS_SYMBOL_CLASS] = "class",
        [TS_SYMBOL_STRUCT] = "class",        [TS_SYMBOL_UNION] = "class",
        [TS_SYMBOL_CONCEPT] = "concept",     [TS_SYMBOL_FILE] = "file",
        [TS_SYMBOL_DIRECTORY] = "directory", [TS_SYMBOL_GROUP] = "group",
    };
    /* From version 2 of the format on, a part must be hidden in so many words. */
    bool hides_omitted = g_ascii_strtod(ts_xml_attribute(page->parent, "version"), NULL) < 2;
    for (size_t kind = 0; kind < G_N_ELEMENTS(elements); kind++)
        if (ts_xml_is(page, elements[kind]))
            site->layouts[kind] =
                ts_page_layout_read(site->arena, site->config, page, hides_omitted);
}

static void read_layout(TsSite *site, const TsText *text)
{
    xmlDoc *document = ts_xml_parse(text, "layout file", "doxygenlayout", site->diagnostics);
    if (!document)
        return;
    TsText name = {.path = text->path};
    g_autoptr(GHashTable) unplaced = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {.site = site, .file = {&name, 0, 0}, .unplaced = unplaced};
    list_indexes(&reader, &site->root);
    for (const xmlNode *part = xmlDocGetRootElement(document)->children; part; part = part->next) {
        if (ts_xml_is(part, "navindex"))
            read_tabs(&reader, part);
        else if (part->type == XML_ELEMENT_NODE)
            read_page_layout(site, part);
    }
    xmlFreeDoc(document);
}

void ts_plan_layout_file(TsSite *site)
{
    const TsConfig *config = site->config;
    if (!*config->doxyfile)
        return;
    const char *path = *config->layout_file ? config->layout_file : USUAL_NAME;
    ts_site_watch(site, path);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        const TsText *text = ts_file_read(site->arena, path, LARGEST_FILE_BYTES, site->diagnostics);
        if (text)
            read_layout(site, text);
    } else if (*config->layout_file) {
        ts_warning(site->diagnostics, TS_NOWHERE, "LAYOUT_FILE names '%s', which is not a file",
                   path);
    }
}
