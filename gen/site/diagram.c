/* Tidy tree layout. Levels follow each other along one axis, and leaves along the other. */
#include "site/diagram.h"

/* In pixels. Labels are in a fixed-width font, so that their widths are known. */
enum {
    CHARACTER_WIDTH = 7,
    BOX_PADDING = 10,
    BOX_HEIGHT = 26, /* as in styles/reference.css */
    SIBLING_GAP = 8,
    LEVEL_GAP = 36,
    MARGIN = 2,
    WIDEST_UPRIGHT = 860,
    LONGEST_LABEL = 56, /* characters */
};

typedef struct {
    bool is_upright;
    GArray *level_depths; /* of int: how far each level reaches along the levels' axis */
    int next_leaf;        /* where the next leaf starts */
} Layout;

typedef struct {
    int left, top, right, bottom;
} Bounds;

static int *along_leaves(const Layout *layout, TsBox *box)
{
    return layout->is_upright ? &box->x : &box->y;
}

static int breadth(const Layout *layout, const TsBox *box)
{
    return layout->is_upright ? box->width : BOX_HEIGHT;
}

static int depth(const Layout *layout, const TsBox *box)
{
    return layout->is_upright ? BOX_HEIGHT : box->width;
}

static void shorten_labels(TsArena *arena, TsBox *box)
{
    long length = g_utf8_strlen(box->label, -1);
    if (length > LONGEST_LABEL) {
        const char *tail = g_utf8_offset_to_pointer(box->label, length - LONGEST_LABEL + 1);
        box->label = ts_arena_printf(arena, "…%s", tail);
    }
    box->width = (int)MIN(length, LONGEST_LABEL) * CHARACTER_WIDTH + 2 * BOX_PADDING;
    TS_EACH(TsBox, child, box->children)
        shorten_labels(arena, child);
}

static void move(TsBox *box, int right, int down)
{
    box->x += right;
    box->y += down;
    TS_EACH(TsBox, child, box->children)
        move(child, right, down);
}

static void shift(const Layout *layout, TsBox *box, int distance)
{
    move(box, layout->is_upright ? distance : 0, layout->is_upright ? 0 : distance);
}

/* Places leaves side by side. A parent is midway above its children, or level with the first of
 * them, so that a long column does not push it out of sight. */
static void spread(Layout *layout, TsBox *box, unsigned level)
{
    if (level == layout->level_depths->len)
        g_array_set_size(layout->level_depths, level + 1);
    int *level_depth = &g_array_index(layout->level_depths, int, level);
    *level_depth = MAX(*level_depth, depth(layout, box));

    int half = breadth(layout, box) / 2;
    int least = layout->next_leaf + half;
    TS_EACH(TsBox, child, box->children)
        spread(layout, child, level + 1);
    int *centre = along_leaves(layout, box);
    *centre = least;
    if (box->children.count > 0) {
        size_t last = layout->is_upright ? box->children.count - 1 : 0;
        *centre = (*along_leaves(layout, box->children.items[0]) +
                   *along_leaves(layout, box->children.items[last])) /
                  2;
    }
    int lack = MAX(least - *centre, 0);
    if (lack > 0)
        shift(layout, box, lack);
    layout->next_leaf = MAX(layout->next_leaf + lack, *centre + half + SIBLING_GAP);
}

/* Boxes of one level are flush on the side that faces the subject. */
static void stack(const Layout *layout, TsBox *box, unsigned level, int start, int direction)
{
    *(layout->is_upright ? &box->y : &box->x) = direction * (start + depth(layout, box) / 2);
    int next = start + g_array_index(layout->level_depths, int, level) + LEVEL_GAP;
    TS_EACH(TsBox, child, box->children)
        stack(layout, child, level + 1, next, direction);
}

/* Leaves the root at the origin. */
static void place_tree(TsBox *root, bool is_upright, int direction)
{
    g_autoptr(GArray) level_depths = g_array_new(FALSE, TRUE, sizeof(int));
    Layout layout = {is_upright, level_depths, 0};
    spread(&layout, root, 0);
    shift(&layout, root, -*along_leaves(&layout, root));
    stack(&layout, root, 0, -depth(&layout, root) / 2, direction);
}

static void measure(const TsBox *box, Bounds *bounds)
{
    bounds->left = MIN(bounds->left, box->x - box->width / 2 - MARGIN);
    bounds->right = MAX(bounds->right, box->x + box->width / 2 + MARGIN);
    bounds->top = MIN(bounds->top, box->y - BOX_HEIGHT / 2 - MARGIN);
    bounds->bottom = MAX(bounds->bottom, box->y + BOX_HEIGHT / 2 + MARGIN);
    TS_EACH(TsBox, child, box->children)
        measure(child, bounds);
}

static Bounds place(TsBox *targets, TsBox *sources, bool is_upright)
{
    Bounds bounds = {0};
    place_tree(targets, is_upright, -1);
    place_tree(sources, is_upright, 1);
    measure(targets, &bounds);
    measure(sources, &bounds);
    return bounds;
}

typedef struct {
    Layout layout;
    TsItems boxes;
    TsItems edges;
} Drawing;

/* An edge has two corners, which lie just before the level of the child. */
static void draw_edge(const Drawing *drawing, TsBox *parent, TsBox *child, int direction)
{
    const Layout *layout = &drawing->layout;
    int parent_side =
        (layout->is_upright ? parent->y : parent->x) + direction * depth(layout, parent) / 2;
    int child_side =
        (layout->is_upright ? child->y : child->x) - direction * depth(layout, child) / 2;
    bool is_to_child = direction < 0;
    TsObject *edge = ts_add_item(drawing->edges);
    ts_set_number(edge, "from_level", is_to_child ? parent_side : child_side);
    ts_set_number(edge, "from_leaf", *along_leaves(layout, is_to_child ? parent : child));
    ts_set_number(edge, "corner", child_side - direction * LEVEL_GAP / 2);
    ts_set_number(edge, "to_leaf", *along_leaves(layout, is_to_child ? child : parent));
    ts_set_number(edge, "to_level", is_to_child ? child_side : parent_side);
    ts_set_text(edge, "style", child->edge);
    ts_set_flag(edge, "has_arrow", is_to_child || child == parent->children.items[0]);
}

static void draw_box(const Drawing *drawing, const TsBox *box, const char *style)
{
    TsObject *item = ts_add_link(drawing->boxes, box->label, box->url);
    ts_set_text(item, "style", style);
    ts_set_number(item, "left", box->x - box->width / 2);
    ts_set_number(item, "top", box->y - BOX_HEIGHT / 2);
    ts_set_number(item, "width", box->width);
    ts_set_number(item, "x", box->x);
    ts_set_number(item, "y", box->y);
}

static void draw_children(const Drawing *drawing, TsBox *parent, int direction)
{
    TS_EACH(TsBox, child, parent->children) {
        draw_edge(drawing, parent, child, direction);
        draw_box(drawing, child, child->is_cut ? "cut" : NULL);
        draw_children(drawing, child, direction);
    }
}

void ts_diagram_draw(TsObject *diagram, TsBox *targets, TsBox *sources)
{
    shorten_labels(diagram->arena, targets);
    shorten_labels(diagram->arena, sources);
    Bounds bounds = place(targets, sources, true);
    bool is_upright = bounds.right - bounds.left <= WIDEST_UPRIGHT;
    if (!is_upright)
        bounds = place(targets, sources, false);
    ts_set_flag(diagram, "is_upright", is_upright);
    move(targets, -bounds.left, -bounds.top);
    move(sources, -bounds.left, -bounds.top);
    ts_set_number(diagram, "width", bounds.right - bounds.left);
    ts_set_number(diagram, "height", bounds.bottom - bounds.top);

    Drawing drawing = {
        {.is_upright = is_upright}, ts_set_list(diagram, "boxes"), ts_set_list(diagram, "edges")};
    draw_box(&drawing, targets, "subject");
    draw_children(&drawing, targets, -1);
    draw_children(&drawing, sources, 1);
}
