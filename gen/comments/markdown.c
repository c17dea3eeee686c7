/* Walks the tree that cmark-gfm makes, writing its nodes and the pieces marked in their text. */
#include "comments/render.h"

#include <cmark-gfm-core-extensions.h>
#include <string.h>

/* Deeper output goes through the tidier, which holds the limit. */
enum {
    UNCHECKED_DEPTH = 64
};

/* What is kept between the start and the end of a list, an item or a link. */
typedef struct {
    TsList sections;      /* of a list */
    size_t start;         /* of an item's content in the output */
    const char *restored; /* of a link that was none after all: its end */
} Pending;

typedef struct {
    TsDocRenderer *renderer;
    unsigned column; /* of the next table cell */
} Walk;

/* Reads the mark at @p *at, and returns the index of its piece; past the end if it is no mark. */
static size_t read_mark(const TsDocRenderer *renderer, const char **at)
{
    const char *end = *at + 1;
    size_t index = 0;
    for (; g_ascii_isdigit(*end); end++)
        index = index * 10 + (size_t)(*end - '0');
    *at = end + (*end == TS_MARK_END);
    return *end == TS_MARK_END ? index : renderer->pieces.count;
}

static const TsPiece *leading_piece(const TsDocRenderer *renderer, const char *text)
{
    size_t index = text && *text == TS_MARK_START ? read_mark(renderer, &text) : SIZE_MAX;
    return index < renderer->pieces.count ? renderer->pieces.items[index] : NULL;
}

/* Where the parser has found code or an address, pieces are what was written. */
static const char *restore(TsDocRenderer *renderer, const char *text, bool is_code)
{
    g_autoptr(GString) out = g_string_new(NULL);
    for (const char *mark; (mark = strchr(text, TS_MARK_START)) != NULL;) {
        g_string_append_len(out, text, mark - text);
        text = mark;
        size_t index = read_mark(renderer, &text);
        const TsPiece *piece =
            index < renderer->pieces.count ? renderer->pieces.items[index] : NULL;
        if (piece && !is_code &&
            (piece->kind == TS_PIECE_URL ||
             (piece->kind == TS_PIECE_LITERAL && *piece->source != '%')))
            g_string_append(out, piece->text);
        else if (piece)
            g_string_append_len(out, piece->source, (gssize)piece->length);
    }
    return ts_arena_printf(renderer->worker->scratch, "%s%s", out->str, text);
}

/* The `*`, `&`, `~` and `<` of a signature were only hidden from the parser, not from links. */
static const char *restore_punctuation(TsDocRenderer *renderer, const char *text)
{
    char *restored = ts_arena_strdup(renderer->worker->scratch, text), *to = restored;
    for (const char *mark; (mark = strchr(text, TS_MARK_START)) != NULL;) {
        to = mempcpy(to, text, (size_t)(mark - text));
        const TsPiece *piece = leading_piece(renderer, text = mark);
        read_mark(renderer, &text);
        bool is_punctuation =
            piece && piece->kind == TS_PIECE_LITERAL && piece->length <= (size_t)(text - mark) &&
            strspn(piece->source, "*&~<") >= piece->length && strlen(piece->text) == piece->length;
        to = is_punctuation ? mempcpy(to, piece->source, piece->length)
                            : mempcpy(to, mark, (size_t)(text - mark));
    }
    memcpy(to, text, strlen(text) + 1);
    return restored;
}

void ts_write_marked_text(TsDocRenderer *renderer, const char *text)
{
    if (strchr(text, '(') || strstr(text, "::"))
        text = restore_punctuation(renderer, text);
    for (const char *mark; (mark = strchr(text, TS_MARK_START)) != NULL;) {
        ts_write_words(renderer, text, (size_t)(mark - text), false);
        text = mark;
        size_t index = read_mark(renderer, &text);
        if (index < renderer->pieces.count)
            ts_write_piece(renderer, index);
    }
    ts_write_words(renderer, text, strlen(text), false);
}

static Pending *pending(TsDocRenderer *renderer, cmark_node *node)
{
    if (!cmark_node_get_user_data(node))
        cmark_node_set_user_data(node, TS_NEW(renderer->worker->scratch, Pending, 1));
    return cmark_node_get_user_data(node);
}

/* Attributes may follow @p name. */
static void write_block_tag(TsDocRenderer *renderer, const char *name, bool enters)
{
    ts_end_paragraph(renderer);
    renderer->wants_paragraph = false;
    if (renderer->is_inline)
        g_string_append_c(renderer->out, ' ');
    else if (enters)
        g_string_append_printf(renderer->out, "<%s>", name);
    else
        g_string_append_printf(renderer->out, "</%.*s>\n", (int)strcspn(name, " "), name);
}

static void write_inline_tag(TsDocRenderer *renderer, const char *open, const char *close,
                             bool enters)
{
    if (enters)
        ts_write_inline(renderer, open);
    else
        g_string_append(renderer->out, close);
    renderer->needs_tidying |= renderer->in_loose_link;
    renderer->inline_depth += enters ? 1U : -1U;
}

const TsPiece *ts_leading_section(const TsDocRenderer *renderer, const char *text)
{
    const TsPiece *piece = leading_piece(renderer, text);
    return piece && piece->kind >= TS_PIECE_SECTION && piece->kind <= TS_PIECE_XREF ? piece : NULL;
}

static const TsPiece *section_of(const TsDocRenderer *renderer, cmark_node *item)
{
    cmark_node *text = cmark_node_first_child(cmark_node_first_child(item));
    return cmark_node_get_type(text) == CMARK_NODE_TEXT
               ? ts_leading_section(renderer, cmark_node_get_literal(text))
               : NULL;
}

static void write_list(TsDocRenderer *renderer, cmark_node *list, bool enters)
{
    if (section_of(renderer, cmark_node_first_child(list))) {
        if (!enters)
            ts_write_sections(renderer, pending(renderer, list)->sections);
    } else if (cmark_node_get_list_type(list) != CMARK_ORDERED_LIST) {
        write_block_tag(renderer, "ul", enters);
    } else if (cmark_node_get_list_start(list) == 1) {
        write_block_tag(renderer, "ol", enters);
    } else {
        write_block_tag(renderer,
                        ts_arena_printf(renderer->worker->scratch, "ol start=\"%d\"",
                                        cmark_node_get_list_start(list)),
                        enters);
    }
}

static void write_item(TsDocRenderer *renderer, cmark_node *item, bool enters)
{
    TsArena *scratch = renderer->worker->scratch;
    cmark_node *list = cmark_node_parent(item);
    const TsPiece *first = section_of(renderer, cmark_node_first_child(list));
    if (first && enters) {
        pending(renderer, item)->start = renderer->out->len;
    } else if (first) {
        const TsPiece *piece = section_of(renderer, item);
        ts_take_section(renderer, &pending(renderer, list)->sections, piece ? piece : first,
                        pending(renderer, item)->start);
    } else {
        write_block_tag(renderer, "li", enters);
    }
    if (enters && strcmp(cmark_node_get_type_string(item), "tasklist") == 0) {
        TsObject *data = ts_object_new(scratch);
        ts_set_flag(data, "is_done", cmark_gfm_extensions_get_tasklist_item_checked(item));
        ts_write_part(renderer, "task", data);
    }
}

/* The only paragraph of an item needs no element of its own. */
static bool is_bare(cmark_node *paragraph)
{
    if (cmark_node_get_type(cmark_node_parent(paragraph)) != CMARK_NODE_ITEM ||
        cmark_node_previous(paragraph))
        return false;
    for (cmark_node *next = paragraph; (next = cmark_node_next(next)) != NULL;)
        if (cmark_node_get_type(next) == CMARK_NODE_PARAGRAPH)
            return false;
    return true;
}

static void write_paragraph(TsDocRenderer *renderer, cmark_node *paragraph, bool enters)
{
    ts_end_paragraph(renderer);
    if (renderer->is_inline && !enters)
        g_string_append_c(renderer->out, ' ');
    renderer->wants_paragraph = enters && !is_bare(paragraph);
}

static void write_table_part(Walk *walk, cmark_node *node, bool enters)
{
    TsDocRenderer *renderer = walk->renderer;
    const char *type = cmark_node_get_type_string(node);
    if (strcmp(type, "table") == 0) {
        write_block_tag(renderer, "table class=\"markdownTable\"", enters);
    } else if (strcmp(type, "table_cell") != 0) {
        bool is_head = cmark_gfm_extensions_get_table_row_is_header(node);
        cmark_node *neighbour = enters ? cmark_node_previous(node) : cmark_node_next(node);
        bool is_at_edge =
            is_head || !neighbour || cmark_gfm_extensions_get_table_row_is_header(neighbour);
        if (is_at_edge && enters)
            write_block_tag(renderer, is_head ? "thead" : "tbody", true);
        write_block_tag(renderer, "tr", enters);
        if (is_at_edge && !enters)
            write_block_tag(renderer, is_head ? "thead" : "tbody", false);
        walk->column = 0;
    } else {
        cmark_node *row = cmark_node_parent(node), *table = cmark_node_parent(row);
        unsigned column = enters ? walk->column++ : 0;
        char alignment = column < cmark_gfm_extensions_get_table_columns(table)
                             ? (char)cmark_gfm_extensions_get_table_alignments(table)[column]
                             : '\0';
        const char *style = alignment == 'c'   ? " style=\"text-align:center\""
                            : alignment == 'r' ? " style=\"text-align:right\""
                                               : "";
        write_block_tag(
            renderer,
            ts_arena_printf(renderer->worker->scratch, "%s%s",
                            cmark_gfm_extensions_get_table_row_is_header(row) ? "th" : "td", style),
            enters);
    }
}

static void enter_link(TsDocRenderer *renderer, cmark_node *link)
{
    const TsPiece *piece = leading_piece(renderer, cmark_node_get_url(link));
    const char *address = restore(renderer, cmark_node_get_url(link), false);
    Pending *state = pending(renderer, link);
    renderer->place = piece ? piece : renderer->place;
    state->restored = "";
    /* In a comment, `table[i](x)` is a call. */
    if (renderer->comments && renderer->place->origin->file->kind != TS_INPUT_MARKDOWN && !piece &&
        !strpbrk(address, "./:#")) {
        ts_write_inline(renderer, "[");
        state->restored = ts_arena_printf(renderer->worker->scratch, "](%s)", address);
    } else if (piece && (piece->kind == TS_PIECE_REF || piece->kind == TS_PIECE_SUBPAGE)
                   ? ts_open_reference_link(renderer, piece)
                   : ts_open_address_link(renderer, address,
                                          restore(renderer, cmark_node_get_title(link), false))) {
        state->restored = NULL;
    }
    renderer->inline_depth++;
}

static void leave_link(TsDocRenderer *renderer, cmark_node *link)
{
    const char *restored = pending(renderer, link)->restored;
    if (restored)
        ts_write_literal(renderer, restored, strlen(restored));
    else
        ts_close_link(renderer);
    renderer->inline_depth--;
}

static void write_image(TsDocRenderer *renderer, cmark_node *image)
{
    g_autoptr(GString) text = g_string_new(NULL);
    cmark_iter *iterator = cmark_iter_new(image);
    while (cmark_iter_next(iterator) != CMARK_EVENT_DONE)
        if (cmark_node_get_literal(cmark_iter_get_node(iterator)))
            g_string_append(text, cmark_node_get_literal(cmark_iter_get_node(iterator)));
    cmark_iter_free(iterator);
    const TsPiece *piece = leading_piece(renderer, cmark_node_get_url(image));
    ts_write_picture(renderer,
                     piece && piece->kind == TS_PIECE_REF
                         ? piece->word
                         : restore(renderer, cmark_node_get_url(image), false),
                     restore(renderer, text->str, false), NULL);
}

static void write_leaf(TsDocRenderer *renderer, cmark_node *node)
{
    const char *literal = cmark_node_get_literal(node);
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_SOFTBREAK:
        g_string_append_c(renderer->out, '\n');
        break;
    case CMARK_NODE_LINEBREAK:
        ts_write_inline(renderer, "<br/>\n");
        break;
    case CMARK_NODE_THEMATIC_BREAK:
        g_string_append(renderer->out, renderer->is_inline ? " " : "<hr/>\n");
        break;
    case CMARK_NODE_CODE_BLOCK:
        ts_write_code(renderer, restore(renderer, literal, true),
                      *cmark_node_get_fence_info(node) ? cmark_node_get_fence_info(node) : "text");
        break;
    case CMARK_NODE_CODE:
        literal = restore(renderer, literal, true);
        ts_write_inline(renderer, "<code>");
        ts_write_literal(renderer, literal, strlen(literal));
        ts_write_inline(renderer, "</code>");
        break;
    default:
        ts_write_marked_text(renderer, literal);
    }
}

/* Returns false for a node that has no end of its own. */
static bool write_node(Walk *walk, cmark_node *node, bool enters)
{
    TsDocRenderer *renderer = walk->renderer;
    switch (cmark_node_get_type(node)) {
    case CMARK_NODE_DOCUMENT:
        break;
    case CMARK_NODE_PARAGRAPH:
        write_paragraph(renderer, node, enters);
        break;
    case CMARK_NODE_LIST:
        write_list(renderer, node, enters);
        break;
    case CMARK_NODE_ITEM:
        write_item(renderer, node, enters);
        break;
    case CMARK_NODE_BLOCK_QUOTE:
        write_block_tag(renderer, "blockquote", enters);
        break;
    case CMARK_NODE_HEADING:
        write_block_tag(renderer, "h4", enters);
        break;
    case CMARK_NODE_EMPH:
        write_inline_tag(renderer, "<em>", "</em>", enters);
        break;
    case CMARK_NODE_STRONG:
        write_inline_tag(renderer, "<strong>", "</strong>", enters);
        break;
    case CMARK_NODE_LINK:
        (enters ? enter_link : leave_link)(renderer, node);
        break;
    case CMARK_NODE_IMAGE:
        write_image(renderer, node);
        return false;
    default:
        if (!g_str_has_prefix(cmark_node_get_type_string(node), "table")) {
            write_leaf(renderer, node);
            return false;
        }
        write_table_part(walk, node, enters);
    }
    return true;
}

static gpointer register_extensions(gpointer unused)
{
    cmark_gfm_core_extensions_ensure_registered();
    return unused;
}

void ts_write_markdown(TsDocRenderer *renderer, const char *markdown, size_t length)
{
    static GOnce once = G_ONCE_INIT;
    g_once(&once, register_extensions, NULL);
    cmark_parser *parser = cmark_parser_new(CMARK_OPT_DEFAULT);
    if (memchr(markdown, '|', length))
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
    if (strstr(markdown, "- ["))
        cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("tasklist"));
    cmark_parser_feed(parser, markdown, length);
    cmark_node *document = cmark_parser_finish(parser);
    cmark_iter *iterator = cmark_iter_new(document);
    Walk walk = {renderer, 0};
    unsigned depth = 0;
    for (cmark_event_type event; (event = cmark_iter_next(iterator)) != CMARK_EVENT_DONE;) {
        cmark_node *node = cmark_iter_get_node(iterator);
        if (write_node(&walk, node, event == CMARK_EVENT_ENTER))
            depth += event == CMARK_EVENT_ENTER ? 1U : -1U;
        else if (cmark_node_get_type(node) == CMARK_NODE_IMAGE)
            cmark_iter_reset(iterator, node, CMARK_EVENT_EXIT);
        renderer->needs_tidying |= depth > UNCHECKED_DEPTH;
    }
    cmark_iter_free(iterator);
    cmark_node_free(document);
    cmark_parser_free(parser);
}
