/* Chooses what the diagrams of a class, a file or a function show. */
#include "site/diagram.h"

#include "site/names.h"

/* Beyond its nearest level, a tree grows only by whole levels that keep it within this size. */
enum {
    MOST_CLASS_BOXES = 80,
    MOST_OTHER_BOXES = 12,
};

typedef struct Graph Graph;
typedef void (*AddNeighbours)(const Graph *graph, TsBox *box);

struct Graph {
    TsPage *page;
    AddNeighbours add_neighbours;
    size_t most_boxes;
    bool repeats_boxes; /* what is reached twice is drawn twice, but followed only once */
    GHashTable *seen;
    size_t reach; /* how many neighbours of one box are worth a look */
};

static TsBox *new_box(TsPage *page, const char *label, const TsSymbol *symbol)
{
    TsBox *box = TS_NEW(page->arena, TsBox, 1);
    g_autofree char *mended =
        g_utf8_validate(label, -1, NULL) ? NULL : g_utf8_make_valid(label, -1);
    box->label = mended ? ts_arena_strdup(page->arena, mended) : label;
    box->url = symbol ? symbol->url : NULL;
    box->shown = symbol;
    return box;
}

static TsBox *add_box(const Graph *graph, TsBox *parent, const char *label, const TsSymbol *symbol)
{
    bool is_new = !symbol || g_hash_table_add(graph->seen, (void *)symbol);
    TsBox *box = new_box(graph->page, label, symbol);
    box->shown = is_new ? symbol : NULL;
    if (is_new || graph->repeats_boxes)
        ts_list_add(graph->page->arena, &parent->children, box);
    return box;
}

static const char *edge_style(TsAccess access)
{
    return access == TS_ACCESS_PUBLIC    ? NULL
           : access == TS_ACCESS_PRIVATE ? "private"
                                         : "protected";
}

static void add_bases(const Graph *graph, TsBox *box)
{
    TsPage *page = graph->page;
    for (uint32_t i = 0; i < box->shown->base_count; i++) {
        const TsBase *base = &box->shown->bases[i];
        TsPhrase written = base->clause->name;
        bool has_arguments = written.count > 0 && written.words[written.count - 1].code == '>';
        if (base->symbol && !has_arguments)
            g_string_append(page->scratch, ts_full_name(page->site, base->symbol));
        else
            ts_phrase_append(page->scratch, written);
        add_box(graph, box, ts_page_take(page), base->symbol)->edge =
            edge_style(base->clause->access);
    }
}

static TsList shown_and_sorted(const Graph *graph, TsSymbolList symbols)
{
    TsList list = {0};
    for (uint32_t i = 0; i < symbols.count && list.count < graph->reach; i++)
        if (symbols.items[i]->url)
            ts_list_add(graph->page->arena, &list, symbols.items[i]);
    ts_sort_symbols(list);
    return list;
}

static void add_derived(const Graph *graph, TsBox *box)
{
    TsList classes = shown_and_sorted(graph, box->shown->derived);
    TS_EACH(TsSymbol, class, classes) {
        TsBox *child = add_box(graph, box, ts_full_name(graph->page->site, class), class);
        for (uint32_t i = 0; i < class->base_count; i++)
            if (class->bases[i].symbol == box->shown)
                child->edge = edge_style(class->bases[i].clause->access);
    }
}

/* Headers outside the project would only repeat the list above the diagram. */
static void add_included(const Graph *graph, TsBox *box)
{
    const TsFile *file = box->shown->file;
    for (size_t i = 0;
         file && i < file->outline->include_count && box->children.count < graph->reach; i++) {
        const TsInclusion *inclusion = &file->includes[i];
        if (inclusion->file && inclusion->file->url)
            add_box(graph, box, inclusion->line->name, inclusion->file);
    }
}

static void add_includers(const Graph *graph, TsBox *box)
{
    TsList files = shown_and_sorted(graph, box->shown->file->included_by);
    TS_EACH(TsSymbol, file, files)
        add_box(graph, box, file->name, file);
}

static void add_functions(const Graph *graph, TsBox *box, TsSymbolList symbols)
{
    for (uint32_t i = 0; i < symbols.count && box->children.count < graph->reach; i++)
        if (symbols.items[i]->kind == TS_SYMBOL_FUNCTION && symbols.items[i]->url)
            add_box(graph, box, ts_full_name(graph->page->site, symbols.items[i]),
                    symbols.items[i]);
}

static void add_callees(const Graph *graph, TsBox *box)
{
    add_functions(graph, box, box->shown->references);
}

static void add_callers(const Graph *graph, TsBox *box)
{
    add_functions(graph, box, box->shown->referenced_by);
}

static void limit_nearest_level(TsPage *page, TsBox *root)
{
    size_t most = (size_t)MAX(page->site->config->dot_graph_max_nodes, 2);
    if (root->children.count <= most)
        return;
    const char *rest = ts_arena_printf(page->arena, "%zu %s", root->children.count - most + 1,
                                       ts_site_label(page->site, "more"));
    root->children.count = most;
    root->children.items[most - 1] = new_box(page, rest, NULL);
}

static TsBox *grow_tree(Graph graph, const char *label, const TsSymbol *subject)
{
    TsPage *page = graph.page;
    TsBox *root = new_box(page, label, subject);
    root->url = NULL;
    if (!graph.add_neighbours)
        return root;
    g_autoptr(GHashTable) seen = graph.seen = g_hash_table_new(NULL, NULL);
    g_hash_table_add(seen, (void *)subject);
    graph.reach = SIZE_MAX;
    graph.add_neighbours(&graph, root);
    limit_nearest_level(page, root);
    /* So many neighbours overfill a level, even if some of them are drawn already. */
    graph.reach = 2 * graph.most_boxes + 2;

    TsList level = root->children;
    size_t box_count = level.count;
    for (int depth = 1; level.count > 0; depth++) {
        TsList next = {0};
        TS_EACH(TsBox, box, level) {
            if (box->shown)
                graph.add_neighbours(&graph, box);
            TS_EACH(TsBox, child, box->children)
                ts_list_add(page->arena, &next, child);
        }
        box_count += next.count;
        if (box_count > graph.most_boxes || depth == page->site->config->max_dot_graph_depth) {
            TS_EACH(TsBox, box, level) {
                box->is_cut = box->children.count > 0;
                box->children = (TsList){0};
            }
            break;
        }
        level = next;
    }
    return root;
}

/* @p graph says how both trees grow, and the two functions what they grow by. Either may be NULL.
 */
static void add_diagram(TsItems diagrams, const char *kind, const TsSymbol *subject, Graph graph,
                        AddNeighbours add_targets, AddNeighbours add_sources)
{
    if (!add_targets && !add_sources)
        return;
    const TsSite *site = graph.page->site;
    const char *label = subject->file ? subject->name : ts_full_name(site, subject);
    graph.add_neighbours = add_targets;
    TsBox *targets = grow_tree(graph, label, subject);
    graph.add_neighbours = add_sources;
    TsBox *sources = grow_tree(graph, label, subject);
    if (targets->children.count + sources->children.count == 0)
        return;
    TsObject *diagram = ts_add_item(diagrams);
    ts_set_text(diagram, "kind", kind);
    ts_set_text(diagram, "subject", label);
    ts_set_flag(diagram, "is_open",
                !site->config->html_dynamic_sections && (!subject->file || site->config->have_dot));
    ts_diagram_draw(diagram, targets, sources);
}

void ts_set_diagrams(TsPage *page, TsObject *object, const TsSymbol *symbol)
{
    const TsSite *site = page->site;
    TsItems diagrams = ts_set_list(object, "diagrams");
    Graph classes = {.page = page, .most_boxes = MOST_CLASS_BOXES, .repeats_boxes = true};
    Graph others = {.page = page, .most_boxes = MOST_OTHER_BOXES};
    if (symbol->base_count + symbol->derived.count > 0 &&
        ts_site_shows(site, symbol, TS_EXTRA_INHERITANCE_GRAPH))
        add_diagram(diagrams, "inheritance", symbol, classes, add_bases, add_derived);
    else if (symbol->file)
        add_diagram(diagrams, "includes", symbol, others,
                    ts_site_shows(site, symbol, TS_EXTRA_INCLUDE_GRAPH) ? add_included : NULL,
                    ts_site_shows(site, symbol, TS_EXTRA_INCLUDED_BY_GRAPH) ? add_includers : NULL);
    else if (symbol->kind == TS_SYMBOL_FUNCTION)
        add_diagram(diagrams, "calls", symbol, others,
                    ts_site_shows(site, symbol, TS_EXTRA_CALL_GRAPH) ? add_callees : NULL,
                    ts_site_shows(site, symbol, TS_EXTRA_CALLER_GRAPH) ? add_callers : NULL);
}
