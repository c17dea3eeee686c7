/* The tabs, and the tree below each of them. */
#include "site/indexes.h"
#include "site/names.h"

/* A symbol that waits for its node. Trees are built from a queue, as their depth is the input's. */
typedef struct {
    const TsSymbol *symbol;
    TsNavNode *parent;
} Pending;

static bool is_page(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_PAGE;
}

static bool is_group(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_GROUP;
}

static bool is_namespace(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_NAMESPACE;
}

static bool is_concept(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_CONCEPT;
}

static bool is_example(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_EXAMPLE;
}

static bool is_member(const TsSymbol *symbol)
{
    return symbol->kind >= TS_SYMBOL_ENUM && symbol->kind <= TS_SYMBOL_FRIEND_CLASS;
}

static bool is_listed(const TsSymbol *symbol)
{
    return !symbol->is_external && (symbol->url || (symbol->file && symbol->file->listing_url));
}

static TsList filter(TsSite *site, TsSymbolList symbols, bool (*is_wanted)(const TsSymbol *))
{
    TsList list = {0};
    for (uint32_t i = 0; i < symbols.count; i++)
        if (is_listed(symbols.items[i]) && is_wanted(symbols.items[i]))
            ts_list_add(site->arena, &list, symbols.items[i]);
    return list;
}

static TsNavNode *add_symbol_node(TsSite *site, TsNavNode *parent, const TsSymbol *symbol,
                                  const char *label)
{
    TsNavNode *node = ts_site_add_node(site, parent, label,
                                       symbol->url ? symbol->url : symbol->file->listing_url);
    node->symbol = symbol;
    return node;
}

/* Directories stand before files; all else is by name. */
static int compare_nodes(const void *left_item, const void *right_item)
{
    const TsNavNode *left = *(const TsNavNode *const *)left_item;
    const TsNavNode *right = *(const TsNavNode *const *)right_item;
    int order = (left->symbol->kind == TS_SYMBOL_FILE) - (right->symbol->kind == TS_SYMBOL_FILE);
    order = order ? order : ts_compare_names(left->label, right->label);
    return order ? order : strcmp(left->url, right->url);
}

static void sort_tree(TsNavNode *node)
{
    if (node->children.count > 1)
        qsort(node->children.items, node->children.count, sizeof(void *), compare_nodes);
    TS_EACH(TsNavNode, child, node->children)
        sort_tree(child);
}

/* The node of a symbol in the tree at `root`, below nodes for the scopes or folders around it. */
static TsNavNode *nest(TsSite *site, GHashTable *nodes, TsNavNode *root, const TsSymbol *symbol)
{
    TsNavNode *node = g_hash_table_lookup(nodes, symbol);
    if (node)
        return node;
    const TsSymbol *outer = symbol->parent;
    while (outer && !is_listed(outer))
        outer = outer->parent;
    const char *label =
        outer == symbol->parent || ts_is_path(symbol) ? symbol->name : symbol->qualified_name;
    node = add_symbol_node(site, outer ? nest(site, nodes, root, outer) : root, symbol, label);
    g_hash_table_insert(nodes, (void *)symbol, node);
    return node;
}

/* Plans a list of symbols within their scopes or folders. */
static void plan_nested_list(TsSite *site, TsNavNode *list, TsList symbols)
{
    g_autoptr(GHashTable) nodes = g_hash_table_new(NULL, NULL);
    TS_EACH(TsSymbol, symbol, symbols)
        site->nodes[symbol->id] = nest(site, nodes, list, symbol);
    sort_tree(list);
    ts_plan_tree_page(site, list, list);
}

/* A tab whose first child, the list `name`, shares its page. */
static TsNavNode *plan_tab(TsSite *site, const char *name, TsList symbols)
{
    const char *tab_name = ts_arena_printf(site->arena, "%s-tab", name);
    TsNavNode *tab = ts_site_add_node(site, NULL, ts_site_label(site, tab_name), NULL);
    tab->index_name = tab_name;
    TsNavNode *list = ts_add_index_node(site, tab, name);
    tab->url = list->url;
    plan_nested_list(site, list, symbols);
    return tab;
}

static TsList subpages(TsSite *site, const TsSymbol *page)
{
    return filter(site, page->children, is_page);
}

static TsList subgroups(TsSite *site, const TsSymbol *group)
{
    TsList groups = filter(site, group->contents, is_group);
    if (site->config->sort_group_names)
        ts_sort_symbols(groups);
    return groups;
}

static TsList subclasses(TsSite *site, const TsSymbol *class)
{
    return filter(site, class->derived, ts_symbol_is_class);
}

static void enqueue(GArray *queue, TsList symbols, TsNavNode *parent)
{
    TS_EACH(TsSymbol, symbol, symbols)
        g_array_append_val(queue, ((Pending){symbol, parent}));
}

/* A symbol that is reached twice is listed twice, but what is below it only once. */
static void grow(TsSite *site, TsNavNode *root, TsList tops,
                 TsList (*below)(TsSite *, const TsSymbol *))
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(Pending));
    enqueue(queue, tops, root);
    for (unsigned i = 0; i < queue->len; i++) {
        Pending next = g_array_index(queue, Pending, i);
        TsNavNode *node =
            add_symbol_node(site, next.parent, next.symbol, ts_full_name(site, next.symbol));
        if (!site->nodes[next.symbol->id])
            site->nodes[next.symbol->id] = node;
        if (g_hash_table_add(seen, (void *)next.symbol))
            enqueue(queue, below(site, next.symbol), node);
    }
}

static bool is_top_page(const TsSymbol *symbol)
{
    return is_page(symbol) && !(symbol->parent && is_page(symbol->parent) && symbol->parent->url) &&
           strcmp(symbol->name, "index") != 0;
}

static bool is_top_group(const TsSymbol *symbol)
{
    for (uint32_t i = 0; i < symbol->groups.count; i++)
        if (symbol->groups.items[i]->url)
            return false;
    return is_group(symbol);
}

static bool is_top_base(const TsSymbol *symbol)
{
    for (uint32_t i = 0; i < symbol->base_count; i++) {
        const TsSymbol *base = symbol->bases[i].symbol;
        if (base && base != symbol && is_listed(base))
            return false;
    }
    return ts_symbol_is_class(symbol) && (symbol->derived.count > 0 || symbol->base_count > 0);
}

static TsNavNode *plan_prose_tab(TsSite *site, const char *name, TsList tops,
                                 TsList (*below)(TsSite *, const TsSymbol *))
{
    if (tops.count == 0)
        return NULL;
    TsNavNode *tab = ts_add_index_node(site, NULL, name);
    grow(site, tab, tops, below);
    ts_plan_tree_page(site, tab, tab);
    return tab;
}

static void plan_groups(TsSite *site)
{
    TsList tops = ts_site_select(site, is_top_group);
    if (site->config->sort_group_names)
        ts_sort_symbols(tops);
    const TsNavNode *tab = plan_prose_tab(site, "topics", tops, subgroups);
    if (tab)
        ts_site_add_redirect(site, ts_site_new_url(site, "modules"), tab->label, tab->url);
}

/* The hierarchy repeats every class, so it is a page and no part of the navigation tree. */
static void plan_hierarchy(TsSite *site, TsNavNode *tab)
{
    TsList tops = ts_site_select(site, is_top_base);
    if (tops.count == 0)
        return;
    TsNavNode *root = TS_NEW(site->arena, TsNavNode, 1);
    grow(site, root, tops, subclasses);
    sort_tree(root);
    ts_plan_tree_page(site, ts_add_index_node(site, tab, "hierarchy"), root);
}

static void plan_code_tabs(TsSite *site)
{
    TsList members = ts_site_select(site, is_member);
    TsList in_classes = {0}, in_namespaces = {0}, in_files = {0};
    TS_EACH(TsSymbol, member, members) {
        const TsSymbol *owner = ts_member_owner(site, member);
        ts_list_add(site->arena,
                    owner->file           ? &in_files
                    : is_namespace(owner) ? &in_namespaces
                                          : &in_classes,
                    member);
    }

    TsSymbolList all = ts_symbols_all(site->symbols);
    TsList namespaces = filter(site, all, is_namespace);
    if (namespaces.count > 0 && site->config->show_namespaces)
        ts_plan_member_indexes(site, plan_tab(site, "namespaces", namespaces), "namespacemembers",
                               in_namespaces);
    TsList concepts = filter(site, all, is_concept);
    if (concepts.count > 0)
        plan_tab(site, "concepts", concepts);
    TsList classes = filter(site, all, ts_symbol_is_class);
    if (classes.count > 0) {
        TsNavNode *tab = plan_tab(site, "annotated", classes);
        if (site->config->alphabetical_index)
            ts_plan_class_index(site, tab, classes);
        plan_hierarchy(site, tab);
        ts_plan_member_indexes(site, tab, "functions", in_classes);
    }
    TsList paths = filter(site, all, ts_is_path);
    if (paths.count > 0 && site->config->show_files)
        ts_plan_member_indexes(site, plan_tab(site, "files", paths), "globals", in_files);
}

void ts_plan_main_page(TsSite *site)
{
    site->nodes = TS_NEW(site->arena, TsNavNode *, ts_symbols_all(site->symbols).count);
    const char *url = ts_arena_printf(site->arena, "index%s", site->config->html_file_extension);
    TsNavNode *tab = ts_site_add_node(site, NULL, ts_site_label(site, "index"), url);
    tab->index_name = "index";
    const TsSymbol *page = ts_symbols_find_label(site->symbols, TS_SYMBOL_PAGE, "index");
    if (page && is_listed(page)) {
        site->nodes[page->id] = tab;
        grow(site, tab, subpages(site, page), subpages);
    } else {
        ts_site_claim(site, url);
        site->vacant_main_page = tab;
    }
}

void ts_plan_navigation(TsSite *site)
{
    if (site->vacant_main_page)
        ts_plan_overview(site, site->vacant_main_page);
    plan_prose_tab(site, "pages", ts_site_select(site, is_top_page), subpages);
    plan_groups(site);
    plan_code_tabs(site);
    TsList examples = ts_site_select(site, is_example);
    ts_sort_symbols(examples);
    plan_prose_tab(site, "examples", examples, subpages);
}
