#include "site/indexes.h"

#include "site/names.h"
#include "site/signature.h"

enum {
    MOST_ON_ONE_PAGE = 200, /* as in Doxygen, a longer index has a page for each initial */
    MOST_OPEN_ROWS = 120,   /* a tree starts with as many levels open as fit in this */
    MOST_IN_OVERVIEW = 8,
};

typedef struct {
    const TsNavNode *node;
    const TsNavNode *root;
} TreePage;

/* A symbol with the key that places it in an alphabetical index. */
typedef struct {
    const TsSymbol *symbol;
    const char *name;
    char initial;
} Term;

/* The terms that share an initial. */
typedef struct {
    char initial;
    const char *url; /* of the page that holds them */
    Term **terms;
    size_t count;
} Letter;

typedef struct {
    const TsNavNode *node;
    TsList letters;
    bool is_of_classes;
} Index;

typedef struct {
    const Index *index;
    const char *url;
} IndexPage;

TsNavNode *ts_add_index_node(TsSite *site, TsNavNode *parent, const char *name)
{
    TsNavNode *node =
        ts_site_add_node(site, parent, ts_site_label(site, name), ts_site_new_url(site, name));
    node->index_name = name;
    node->intro = ts_site_label(site, ts_arena_printf(site->arena, "%s-intro", name));
    return node;
}

static void add_node_links(TsItems links, TsList nodes, const TsNavNode *current)
{
    TS_EACH(TsNavNode, node, nodes)
        ts_set_flag(ts_add_link(links, node->label, node->url), "is_current", node == current);
}

/* Sets the rows of links to a tab's other indexes, and to the kinds of a member index. */
static void start_index_page(TsPage *page, const char *url, const TsNavNode *node)
{
    const TsNavNode *index = node->depth > 2 ? node->parent : node;
    ts_page_start(page, url, node, index->label);
    ts_set_text(page->data, "intro", index->intro);
    TsItems siblings = ts_set_list(page->data, "siblings");
    if (index->depth == 2 && index->parent->children.count > 1)
        add_node_links(siblings, index->parent->children, index);
    TsItems kinds = ts_set_list(page->data, "kinds");
    if (index != node)
        add_node_links(kinds, index->children, node);
}

static unsigned open_depth(TsPage *page, const TsNavNode *root)
{
    TsList level = root->children;
    size_t rows = level.count;
    for (unsigned depth = root->depth;; depth++) {
        TsList next = {0};
        TS_EACH(TsNavNode, node, level)
            TS_EACH(TsNavNode, child, node->children)
                ts_list_add(page->arena, &next, child);
        /* A few closed rows alone would say nothing, however many they hide. */
        if (next.count == 0 || (rows + next.count > MOST_OPEN_ROWS && rows > MOST_IN_OVERVIEW))
            return depth;
        rows += next.count;
        level = next;
    }
}

static void set_branches(TsPage *page, TsObject *object, const TsNavNode *parent, unsigned open)
{
    TsItems branches = ts_set_list(object, "branches");
    TS_EACH(TsNavNode, node, parent->children) {
        TsObject *branch = ts_add_link(branches, node->label, node->url);
        const TsSymbol *symbol = node->symbol;
        bool is_code = symbol->kind <= TS_SYMBOL_CONCEPT;
        ts_set_text(branch, "kind", is_code ? ts_kind_word(symbol) : NULL);
        ts_set_span(branch, "initial", ts_kind_word(symbol), 1);
        ts_set_markup(branch, "brief", ts_site_doc(page->site, symbol)->brief);
        ts_set_flag(branch, "is_open", node->depth <= open);
        set_branches(page, branch, node, open);
    }
}

static void write_tree_page(TsPage *page, const void *subject)
{
    const TreePage *tree = subject;
    start_index_page(page, tree->node->url, tree->node);
    bool is_nested = false;
    TS_EACH(TsNavNode, node, tree->root->children)
        is_nested |= node->children.count > 0;
    ts_set_flag(page->data, "is_nested", is_nested);
    set_branches(page, page->data, tree->root, open_depth(page, tree->root));
    ts_page_finish(page, "site/indexes.xhtml#tree");
}

void ts_plan_tree_page(TsSite *site, const TsNavNode *node, const TsNavNode *root)
{
    TreePage *tree = TS_NEW(site->arena, TreePage, 1);
    *tree = (TreePage){node, root};
    ts_site_add_task(site, write_tree_page, tree);
}

static int compare_terms(const void *left_item, const void *right_item)
{
    const Term *left = *(const Term *const *)left_item;
    const Term *right = *(const Term *const *)right_item;
    int order = left->initial - right->initial;
    order = order ? order : ts_compare_names(left->name, right->name);
    return order ? order : (left > right) - (left < right);
}

static TsList sorted_terms(TsSite *site, TsList symbols)
{
    TsList terms = {0};
    Term *term = TS_NEW(site->arena, Term, symbols.count);
    TS_EACH(TsSymbol, symbol, symbols) {
        const char *name = ts_index_name(site, symbol);
        bool is_plain = g_ascii_isalnum(*name) || *name == '~';
        *term = (Term){symbol, name, is_plain ? g_ascii_tolower(*name) : '_'};
        if (!(symbol->flags & (TS_IS_UNNAMED | TS_IS_MACRO_USE)))
            ts_list_add(site->arena, &terms, term++);
    }
    if (terms.count > 1)
        qsort(terms.items, terms.count, sizeof *terms.items, compare_terms);
    return terms;
}

/* Members of one name share a row, which lists where each of them is. */
static void set_terms(TsPage *page, TsObject *section, const Letter *letter, bool is_of_classes)
{
    TsItems rows = ts_set_list(section, "terms");
    TsItems places = {0};
    for (size_t i = 0; i < letter->count; i++) {
        const TsSymbol *symbol = letter->terms[i]->symbol;
        const TsSymbol *previous = i > 0 ? letter->terms[i - 1]->symbol : NULL;
        if (is_of_classes) {
            ts_set_text(ts_add_link(rows, symbol->name, symbol->url), "scope",
                        symbol->parent ? symbol->parent->qualified_name : NULL);
            continue;
        }
        const TsSymbol *owner = ts_member_owner(page->site, symbol);
        if (!previous || strcmp(previous->name, symbol->name) != 0) {
            TsObject *row = ts_add_link(rows, symbol->name, NULL);
            ts_set_flag(row, "is_callable", ts_is_callable(symbol));
            places = ts_set_list(row, "places");
        } else if (ts_member_owner(page->site, previous) == owner) {
            continue;
        }
        ts_add_link(places, owner->file ? owner->name : ts_full_name(page->site, owner),
                    symbol->url);
    }
}

static void write_index_page(TsPage *page, const void *subject)
{
    const IndexPage *part = subject;
    const Index *index = part->index;
    start_index_page(page, part->url, index->node);
    TsItems letters = ts_set_list(page->data, "letters");
    TsItems sections = ts_set_list(page->data, "sections");
    TS_EACH(Letter, letter, index->letters) {
        const char *label = ts_arena_printf(page->arena, "%c", g_ascii_toupper(letter->initial));
        ts_set_span(ts_add_link(letters, label, letter->url), "initial", &letter->initial, 1);
        if (letter->url != part->url)
            continue;
        TsObject *section = ts_add_link(sections, label, NULL);
        ts_set_span(section, "initial", &letter->initial, 1);
        set_terms(page, section, letter, index->is_of_classes);
    }
    ts_set_flag(page->data, "is_of_classes", index->is_of_classes);
    ts_page_finish(page, "site/indexes.xhtml#alphabet");
}

static void plan_index(TsSite *site, Index settings, const char *file_name, TsList terms)
{
    Index *index = TS_NEW(site->arena, Index, 1);
    *index = settings;
    bool is_split = !index->is_of_classes && terms.count > MOST_ON_ONE_PAGE;
    Letter *letter = NULL;
    for (size_t i = 0; i < terms.count; letter->count++, i++) {
        char initial = ((const Term *)terms.items[i])->initial;
        if (letter && letter->initial == initial)
            continue;
        letter = TS_NEW(site->arena, Letter, 1);
        *letter = (Letter){initial, index->node->url, (Term **)terms.items + i, 0};
        ts_list_add(site->arena, &index->letters, letter);
        if (i > 0 && !is_split)
            continue;
        if (i > 0)
            letter->url =
                ts_site_new_url(site, ts_arena_printf(site->arena, "%s_%c", file_name, initial));
        IndexPage *part = TS_NEW(site->arena, IndexPage, 1);
        *part = (IndexPage){index, letter->url};
        ts_site_add_task(site, write_index_page, part);
    }
}

void ts_plan_class_index(TsSite *site, TsNavNode *tab, TsList classes)
{
    TsList terms = sorted_terms(site, classes);
    if (terms.count > 0)
        plan_index(site, (Index){ts_add_index_node(site, tab, "classes"), {0}, true}, "classes",
                   terms);
}

static const char *kind_suffix(const TsSymbol *member)
{
    if (member->kind == TS_SYMBOL_FRIEND_CLASS || (member->flags & TS_IS_FRIEND))
        return "rela";
    switch (member->kind) {
    case TS_SYMBOL_FUNCTION:
        return "func";
    case TS_SYMBOL_TYPEDEF:
        return "type";
    case TS_SYMBOL_ENUM:
        return "enum";
    case TS_SYMBOL_ENUMERATOR:
        return "eval";
    case TS_SYMBOL_MACRO:
        return "defs";
    default:
        return "vars";
    }
}

void ts_plan_member_indexes(TsSite *site, TsNavNode *tab, const char *name, TsList members)
{
    static const char *const suffixes[] = {"func", "vars", "type", "enum", "eval", "rela", "defs"};
    TsList terms = sorted_terms(site, members);
    if (terms.count == 0)
        return;
    TsNavNode *parent = ts_add_index_node(site, tab, name);
    TsNavNode *all = ts_site_add_node(site, parent, ts_site_label(site, "index-all"), parent->url);
    plan_index(site, (Index){all, {0}, false}, name, terms);
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        TsList chosen = {0};
        TS_EACH(Term, term, terms)
            if (strcmp(kind_suffix(term->symbol), suffixes[i]) == 0)
                ts_list_add(site->arena, &chosen, term);
        if (chosen.count == 0)
            continue;
        const char *file_name = ts_arena_printf(site->arena, "%s_%s", name, suffixes[i]);
        const char *label =
            ts_site_label(site, ts_arena_printf(site->arena, "index-%s", suffixes[i]));
        TsNavNode *node = ts_site_add_node(site, parent, label, ts_site_new_url(site, file_name));
        plan_index(site, (Index){node, {0}, false}, file_name, chosen);
    }
}

/* The first level below a tab that offers a choice. */
static TsList highlights(const TsNavNode *tab)
{
    const TsNavNode *node = tab;
    while (node->children.count > 0) {
        const TsNavNode *first = node->children.items[0];
        if (first->children.count == 0 ||
            (node->children.count > 1 && strcmp(first->url, node->url) != 0))
            break;
        node = first;
    }
    return node->children;
}

static void write_overview(TsPage *page, const void *subject)
{
    const TsNavNode *node = subject;
    const TsSite *site = page->site;
    ts_page_start(page, node->url, node, node->label);
    if (*site->config->project_name)
        ts_set_text(page->data, "heading", site->config->project_name);
    TsItems cards = ts_set_list(page->data, "cards");
    TS_EACH(TsNavNode, tab, site->root.children) {
        if (tab == node)
            continue;
        TsObject *card = ts_add_link(cards, tab->label, tab->url);
        TsList nodes = highlights(tab);
        size_t shown = MIN(nodes.count, MOST_IN_OVERVIEW);
        ts_set_number(card, "more", (int64_t)(nodes.count - shown));
        add_node_links(ts_set_list(card, "links"), (TsList){nodes.items, shown}, NULL);
    }
    ts_page_finish(page, "site/indexes.xhtml#overview");
}

void ts_plan_overview(TsSite *site, const TsNavNode *node)
{
    ts_site_add_task(site, write_overview, node);
}

static void write_links(TsPage *page, const void *subject)
{
    const TsNavNode *node = subject;
    ts_page_start(page, node->url, node, node->label);
    add_node_links(ts_set_list(page->data, "links"), node->children, NULL);
    ts_page_finish(page, "site/indexes.xhtml#links");
}

void ts_plan_links(TsSite *site, const TsNavNode *node)
{
    ts_site_add_task(site, write_links, node);
}
