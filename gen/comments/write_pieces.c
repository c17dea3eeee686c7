/* Writes the pieces that are not Markdown. */
#include "comments/render.h"
#include "comments/tex.h"
#include "template/escape.h"

#include <string.h>

enum {
    LOWEST_HEADING = 6
};

/* An id belongs to the page of the symbol whose comment defines it, not to copies. */
static bool defines_ids(const TsDocRenderer *renderer, const TsPiece *piece)
{
    return !renderer->is_inline && renderer->symbol && piece->origin->owner == renderer->symbol;
}

static void write_id(TsDocRenderer *renderer, const TsPiece *piece, const char *id)
{
    if (!*id || !defines_ids(renderer, piece))
        return;
    g_string_append(renderer->out, " id=\"");
    ts_escape_xml(renderer->out, id, strlen(id));
    g_string_append_c(renderer->out, '"');
}

void ts_write_anchor(TsDocRenderer *renderer, const TsPiece *piece, const char *id)
{
    if (!*id || !defines_ids(renderer, piece))
        return;
    g_string_append(renderer->out, "<span");
    write_id(renderer, piece, id);
    g_string_append(renderer->out, "></span>");
}

/* The page's own title is the only first-level heading. */
static void write_heading(TsDocRenderer *renderer, const TsPiece *piece)
{
    unsigned top = renderer->symbol && ts_symbol_is_compound(renderer->symbol) ? 2 : 3;
    unsigned level = MIN(top + piece->level - renderer->top_level, LOWEST_HEADING);
    const char *title = ts_render_title(renderer, piece, piece->text);
    ts_end_paragraph(renderer);
    if (renderer->is_inline) {
        g_string_append(renderer->out, title);
        return;
    }
    g_string_append_printf(renderer->out, "<h%u", level);
    write_id(renderer, piece, piece->word);
    g_string_append_c(renderer->out, '>');
    ts_write_anchor(renderer, piece, piece->option);
    g_string_append_printf(renderer->out, "%s</h%u>\n", title, level);
}

static void write_contents(TsDocRenderer *renderer, const TsPiece *command)
{
    TsArena *scratch = renderer->worker->scratch;
    const char *limit = strpbrk(command->option, "123456");
    TsObject *data = ts_object_new(scratch);
    TsItems entries = ts_set_list(data, "entries");
    TS_EACH(TsPiece, piece, renderer->pieces) {
        const char *id = piece->kind != TS_PIECE_HEADING ? ""
                         : *piece->word                  ? piece->word
                                                         : piece->option;
        unsigned level = piece->level - renderer->top_level + 1;
        if (!*id || !defines_ids(renderer, piece) || (limit && level > (unsigned)(*limit - '0')))
            continue;
        TsObject *entry = ts_add_item(entries);
        ts_set_number(entry, "level", level);
        ts_set_text(entry, "url", ts_anchor_url(scratch, renderer->symbol, id));
        ts_set_text(entry, "title",
                    ts_plain_text(scratch, ts_render_title(renderer, piece, piece->text)));
    }
    if (!entries.value->list.first)
        return;
    ts_end_paragraph(renderer);
    ts_write_part(renderer, "contents", data);
}

static void write_formula(TsDocRenderer *renderer, const TsPiece *piece)
{
    ts_write_inline(renderer, "");
    if (ts_tex_to_mathml(renderer->out, piece->text, piece->level && !renderer->is_inline))
        return;
    ts_write_inline(renderer, "<code class=\"formula\">");
    ts_write_literal(renderer, piece->text, strlen(piece->text));
    ts_write_inline(renderer, "</code>");
}

static void write_figure(TsDocRenderer *renderer, const TsPiece *piece)
{
    TsArena *scratch = renderer->worker->scratch;
    const char *caption = ts_render_title(renderer, piece, piece->text);
    const char *style = ts_size_style(scratch, ts_attribute(scratch, piece->option, "width"),
                                      ts_attribute(scratch, piece->option, "height"));
    const char *text = *caption ? ts_plain_text(scratch, caption) : piece->word;
    if (strstr(piece->option, "inline") || renderer->is_inline) {
        ts_write_picture(renderer, piece->word, text, style);
        return;
    }
    ts_end_paragraph(renderer);
    g_autoptr(GString) picture = g_string_new(NULL);
    TsDocRenderer inner = *renderer;
    inner.out = picture;
    inner.wants_paragraph = false;
    ts_write_picture(&inner, piece->word, text, style);
    TsObject *data = ts_object_new(scratch);
    ts_set_markup(data, "picture", picture->str);
    ts_set_markup(data, "caption", caption);
    ts_write_part(renderer, "figure", data);
}

static void write_url(TsDocRenderer *renderer, const char *url)
{
    bool is_link = ts_open_address_link(renderer, url, "");
    ts_write_literal(renderer, url, strlen(url));
    if (is_link)
        ts_close_link(renderer);
}

static void write_style(TsDocRenderer *renderer, const TsPiece *piece)
{
    bool opens = piece->kind == TS_PIECE_STYLE;
    renderer->inline_depth += opens ? 1U : -1U;
    ts_write_inline(renderer, opens ? "<" : "</");
    g_string_append(renderer->out, piece->command->label);
    g_string_append_c(renderer->out, '>');
}

static void start_link(TsDocRenderer *renderer, size_t index)
{
    const TsPiece *piece = renderer->pieces.items[index];
    ts_end_loose_link(renderer);
    renderer->in_loose_link = ts_open_reference_link(renderer, piece);
    renderer->needs_tidying |= renderer->inline_depth > 0;
    const TsPiece *next = ts_next_visible(renderer->pieces, index);
    if (next && next->kind == TS_PIECE_ENDLINK)
        ts_write_literal(renderer, piece->word, strlen(piece->word));
}

const TsPiece *ts_next_visible(TsList pieces, size_t index)
{
    while (++index < pieces.count)
        if (ts_piece_is_visible(pieces.items[index]))
            return pieces.items[index];
    return NULL;
}

void ts_write_html(TsDocRenderer *renderer, const char *html)
{
    ts_end_paragraph(renderer);
    renderer->needs_tidying = true;
    size_t start = renderer->out->len;
    g_string_append(renderer->out, html);
    if (!defines_ids(renderer, renderer->place))
        ts_blank_ids(renderer->out->str + start);
}

static void write_tag(TsDocRenderer *renderer, const TsPiece *tag)
{
    size_t start = renderer->out->len;
    ts_write_tag(renderer, tag);
    if (!defines_ids(renderer, tag) || !*tag->option)
        ts_blank_ids(renderer->out->str + start);
}

static const char *code_language(const TsPiece *piece)
{
    bool is_in_page = piece->origin->file && piece->origin->file->kind == TS_INPUT_MARKDOWN;
    return piece->kind == TS_PIECE_VERBATIM || (is_in_page && !*piece->option) ? "text"
                                                                               : piece->option;
}

static void write_block(TsDocRenderer *renderer, const TsPiece *piece, size_t index)
{
    switch (piece->kind) {
    case TS_PIECE_IMAGE:
        write_figure(renderer, piece);
        break;
    case TS_PIECE_CODE:
    case TS_PIECE_VERBATIM:
        ts_write_code(renderer, piece->text, code_language(piece));
        break;
    case TS_PIECE_HTML:
        ts_write_html(renderer, piece->text);
        break;
    case TS_PIECE_INCLUDE:
    case TS_PIECE_SNIPPET:
    case TS_PIECE_DONTINCLUDE:
    case TS_PIECE_WALK:
        ts_write_quotation(renderer, index);
        break;
    case TS_PIECE_TOC:
        if (!renderer->has_contents)
            write_contents(renderer, piece);
        renderer->has_contents = true;
        break;
    case TS_PIECE_HEADING:
        write_heading(renderer, piece);
        break;
    case TS_PIECE_OVERLOAD:
        ts_end_paragraph(renderer);
        ts_write_part(renderer, "overload", ts_object_new(renderer->worker->scratch));
        break;
    default:
        break; /* a section is written by its list */
    }
}

void ts_write_piece(TsDocRenderer *renderer, size_t index)
{
    const TsPiece *piece = renderer->place = renderer->pieces.items[index];
    renderer->index = index;
    switch (piece->kind) {
    case TS_PIECE_LITERAL:
        ts_write_literal(renderer, piece->text, strlen(piece->text));
        break;
    case TS_PIECE_WORDS:
        ts_write_words(renderer, piece->source, piece->length, false);
        break;
    case TS_PIECE_CODE_SPAN:
        ts_write_inline(renderer, "<code>");
        ts_write_words(renderer, piece->text, strlen(piece->text), false);
        ts_write_inline(renderer, "</code>");
        break;
    case TS_PIECE_STYLE:
    case TS_PIECE_STYLE_END:
        write_style(renderer, piece);
        break;
    case TS_PIECE_URL:
        write_url(renderer, piece->text);
        break;
    case TS_PIECE_NAME:
    case TS_PIECE_REF:
    case TS_PIECE_SUBPAGE:
        ts_write_reference(renderer, piece);
        break;
    case TS_PIECE_BREAK:
        ts_write_inline(renderer, "<br/>");
        break;
    case TS_PIECE_ANCHOR:
        ts_write_anchor(renderer, piece, piece->word);
        break;
    case TS_PIECE_FORMULA:
        write_formula(renderer, piece);
        break;
    case TS_PIECE_LINK:
        start_link(renderer, index);
        break;
    case TS_PIECE_ENDLINK:
        renderer->needs_tidying |= renderer->inline_depth > 0;
        ts_end_loose_link(renderer);
        break;
    case TS_PIECE_TAG:
        write_tag(renderer, piece);
        break;
    default:
        write_block(renderer, piece, index);
    }
}
