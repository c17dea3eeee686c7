/* Lays pieces out as Markdown. Lists are indented afresh, and a section such as `\note` becomes an
 * item of a list whose bullet is `+`, so that the Markdown parser finds what it holds. */
#include "comments/render.h"

#include <string.h>

enum {
    MAX_LEVELS = 32,
    /* The parser takes quadratic time over the links of a paragraph, so one with more is split. */
    MAX_LINKS = 1000
};

/* An open list item or section. */
typedef struct {
    unsigned column;     /* of its marker, as written */
    unsigned indent;     /* of its content, as we write it */
    unsigned html_depth; /* the HTML containers that were open around it */
    bool is_section;
    bool is_parblock;
} Level;

typedef struct {
    GString *out;
    Level levels[MAX_LEVELS];
    size_t depth;
    unsigned html_depth;
    unsigned column;  /* of the current line */
    bool starts_line; /* nothing of the current line has been written */
    bool after_blank;
    unsigned link_count; /* in the current paragraph */
    bool may_be_table;   /* its cells are parsed one by one */
    bool needs_break;    /* the next content starts a paragraph, whatever the text says */
} Flow;

static Level *top(Flow *flow)
{
    return flow->depth ? &flow->levels[flow->depth - 1] : NULL;
}

/* Levels below this hold a `\parblock` or an open HTML container, and indentation cannot end them.
 */
static size_t floor_depth(const Flow *flow)
{
    size_t depth = flow->depth;
    while (depth && !flow->levels[depth - 1].is_parblock &&
           flow->levels[depth - 1].html_depth >= flow->html_depth)
        depth--;
    return depth;
}

/* Ends the levels that something in @p column is not inside. */
static void close_levels(Flow *flow, unsigned column, bool ends_sections)
{
    for (size_t i = floor_depth(flow); i < flow->depth; i++) {
        const Level *level = &flow->levels[i];
        /* A comment's first line is often one column off, so a section needs two. */
        if (level->is_section ? ends_sections || (flow->after_blank && column < level->column + 2)
                              : column <= level->column)
            flow->depth = i;
    }
}

static void new_line(Flow *flow, bool is_new_paragraph)
{
    if (flow->out->len)
        g_string_append(flow->out, is_new_paragraph ? "\n\n" : "\n");
    for (unsigned i = flow->depth ? top(flow)->indent : 0; i > 0; i--)
        g_string_append_c(flow->out, ' ');
    flow->starts_line = flow->after_blank = flow->needs_break = false;
    flow->link_count = is_new_paragraph ? 0 : flow->link_count;
    flow->may_be_table &= !is_new_paragraph;
}

static void start_content(Flow *flow)
{
    if (flow->after_blank)
        close_levels(flow, flow->column, false);
    if (flow->starts_line || flow->needs_break)
        new_line(flow, flow->after_blank || flow->needs_break);
}

static void open_level(Flow *flow, const TsPiece *piece, bool is_section)
{
    close_levels(flow, piece->column, is_section);
    flow->depth = MIN(flow->depth, MAX_LEVELS - 1);
    new_line(flow, true);
    const char *marker = is_section ? "+" : piece->text;
    unsigned indent = (flow->depth ? top(flow)->indent : 0) + (unsigned)strlen(marker) + 1;
    flow->levels[flow->depth++] =
        (Level){piece->column, indent, flow->html_depth, is_section, false};
    g_string_append(flow->out, marker);
    g_string_append_c(flow->out, ' ');
}

static void write_mark(Flow *flow, size_t index)
{
    char mark[24], *at = mark + sizeof mark;
    *--at = TS_MARK_END;
    for (; index || *at == TS_MARK_END; index /= 10)
        *--at = (char)('0' + index % 10);
    *--at = TS_MARK_START;
    g_string_append_len(flow->out, at, mark + sizeof mark - at);
}

static void write_text(Flow *flow, const TsPiece *piece)
{
    const char *text = piece->source, *end = text + piece->length;
    bool is_first = flow->starts_line || flow->needs_break || !flow->out->len;
    while (is_first && text < end && *text == ' ')
        text++;
    if (text == end)
        return;
    /* The scanner has taken the underlined headings; any other rule must not make one. */
    if (is_first && text + strspn(text, "-= ") >= end && strchr("\r\n", *end))
        flow->needs_break = true;
    start_content(flow);
    flow->may_be_table |= memchr(text, '|', (size_t)(end - text)) != NULL;
    for (const char *link = text;
         !flow->may_be_table && (link = memchr(link, '[', (size_t)(end - link))) != NULL; link++) {
        if (++flow->link_count <= MAX_LINKS)
            continue;
        g_string_append_len(flow->out, text, link - text);
        new_line(flow, true);
        text = link;
    }
    g_string_append_len(flow->out, text, end - text);
}

/* A cell, an item or the end of a container also ends the lists and sections within it. */
static void follow_tag(Flow *flow, const TsPiece *tag)
{
    bool closes = tag->source[1] == '/';
    bool ends_content = tag->level == TS_TAG_PART || (tag->level == TS_TAG_CONTAINER && closes);
    while (ends_content && flow->html_depth && flow->depth &&
           top(flow)->html_depth >= flow->html_depth) {
        flow->depth--;
        flow->needs_break = true;
    }
    flow->needs_break |= flow->starts_line && tag->level == TS_TAG_CONTAINER && !flow->html_depth;
    start_content(flow);
    if (tag->level == TS_TAG_CONTAINER && closes)
        flow->html_depth -= flow->html_depth > 0;
    else if (tag->level == TS_TAG_CONTAINER)
        flow->html_depth++;
}

static void set_parblock(Flow *flow, bool opens)
{
    for (size_t i = flow->depth; i-- > 0;) {
        Level *level = &flow->levels[i];
        if (level->is_section && level->is_parblock != opens) {
            level->is_parblock = opens;
            flow->depth = opens ? flow->depth : i;
            flow->needs_break = !opens;
            return;
        }
    }
}

/* Returns whether a mark stands for @p piece. */
static bool lay_out(Flow *flow, const TsPiece *piece)
{
    switch (piece->kind) {
    case TS_PIECE_LINE:
        flow->starts_line = true;
        flow->after_blank |= piece->level;
        flow->column = piece->column;
        return false;
    case TS_PIECE_MARKDOWN:
        write_text(flow, piece);
        return false;
    case TS_PIECE_ITEM:
        open_level(flow, piece, false);
        return false;
    case TS_PIECE_SECTION:
    case TS_PIECE_PARAM:
    case TS_PIECE_XREF:
        open_level(flow, piece, true);
        return true;
    case TS_PIECE_PARBLOCK:
    case TS_PIECE_ENDPARBLOCK:
        set_parblock(flow, piece->kind == TS_PIECE_PARBLOCK);
        return false;
    case TS_PIECE_DETAILS:
    case TS_PIECE_HEADING:
        flow->depth = 0;
        flow->needs_break = true;
        if (piece->kind == TS_PIECE_HEADING)
            start_content(flow);
        flow->needs_break = true;
        return piece->kind == TS_PIECE_HEADING;
    case TS_PIECE_TAG:
        follow_tag(flow, piece);
        return true;
    default:
        if (!ts_piece_is_visible(piece))
            return false;
        /* On a line of its own, a block is no further row of a table or line of a quotation. */
        flow->needs_break |=
            flow->starts_line && piece->kind >= TS_PIECE_IMAGE && piece->kind != TS_PIECE_WALK;
        start_content(flow);
        return true;
    }
}

void ts_flow_write(GString *markdown, TsList pieces)
{
    Flow flow = {.out = markdown};
    for (size_t i = 0; i < pieces.count; i++)
        if (lay_out(&flow, pieces.items[i]))
            write_mark(&flow, i);
}
