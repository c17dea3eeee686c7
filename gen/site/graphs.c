/* Chooses what the diagrams of a class or a file show. */
#include "site/diagram.h"

#include "site/names.h"

/* Beyond its nearest level, a tree grows only by whole levels that keep it within this size. */
enum {
    MOST_CLASS_BOXES = 80,
    MOST_FILE_BOXES = 12,
};

typedef struct Graph Graph;

struct Graph {
    TsPage *page;
    void (*add_neighbours)(const Graph *graph, TsBox *box);
    size_t most_boxes;
    bool repeats_boxes; /* what is reached twice is drawn twice, but followed only once */
    GHashTable *seen;
};

static TsBox *new_box(TsPage *page, const char *label, const TsSymbol *symbol)
{
    TsBox *box = TS_NEW(page->arena, TsBox, 1);
    g_autofree char *valid = g_utf8_make_valid(label, -1);
    box->label = ts_arena_strdup(page->arena, valid);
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

static TsList shown_and_sorted(TsPage *page, TsSymbolList symbols)
{
    TsList list = {0};
    for (uint32_t i = 0; i < symbols.count; i++)
        if (symbols.items[i]->url)
            ts_list_add(page->arena, &list, symbols.items[i]);
    ts_sort_symbols(list);
    return list;
}

static void add_derived(const Graph *graph, TsBox *box)
{
    TsList classes = shown_and_sorted(graph->page, box->shown->derived);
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
    for (size_t i = 0; file && i < file->outline->include_count; i++) {
        const TsInclusion *inclusion = &file->includes[i];
        if (inclusion->file && inclusion->file->url)
            add_box(graph, box, inclusion->line->name, inclusion->file);
    }
}

static void add_includers(const Graph *graph, TsBox *box)
{
    TsList files = shown_and_sorted(graph->page, box->shown->file->included_by);
    TS_EACH(TsSymbol, file, files)
        add_box(graph, box, file->name, file);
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
    graph.add_neighbours(&graph, root);
    limit_nearest_level(page, root);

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

static void add_diagram(TsPage *page, TsItems diagrams, const char *kind, const TsSymbol *subject,
                        Graph targets, Graph sources)
{
    const TsConfig *config = page->site->config;
    const char *label = subject->file ? subject->name : ts_full_name(page->site, subject);
    targets.page = sources.page = page;
    TsBox *first = grow_tree(targets, label, subject);
    TsBox *second = grow_tree(sources, label, subject);
    if (first->children.count + second->children.count == 0)
        return;
    TsObject *diagram = ts_add_item(diagrams);
    ts_set_text(diagram, "kind", kind);
    ts_set_text(diagram, "subject", label);
    ts_set_flag(diagram, "is_open",
                !config->html_dynamic_sections && (!subject->file || config->have_dot));
    ts_diagram_draw(diagram, first, second);
}

void ts_set_diagrams(TsPage *page, const TsSymbol *symbol)
{
    const TsConfig *config = page->site->config;
    TsItems diagrams = ts_set_list(page->data, "diagrams");
    if (ts_symbol_is_class(symbol) && config->class_graph)
        add_diagram(page, diagrams, "inheritance", symbol,
                    (Graph){NULL, add_bases, MOST_CLASS_BOXES, true, NULL},
                    (Graph){NULL, add_derived, MOST_CLASS_BOXES, true, NULL});
    if (symbol->file)
        add_diagram(page, diagrams, "includes", symbol,
                    (Graph){NULL, config->include_graph ? add_included : NULL, MOST_FILE_BOXES,
                            false, NULL},
                    (Graph){NULL, config->included_by_graph ? add_includers : NULL, MOST_FILE_BOXES,
                            false, NULL});
}
