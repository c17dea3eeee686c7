/* Renders whole texts, and keeps track of the paragraph that is open. */
#include "comments/render.h"

#include "comments/markup.h"
#include "template/escape.h"

#include <string.h>

void ts_write_inline(TsDocRenderer *renderer, const char *markup)
{
    if (renderer->wants_paragraph && !renderer->in_paragraph && !renderer->is_inline) {
        g_string_append(renderer->out, "<p>");
        renderer->in_paragraph = true;
    }
    if (*markup)
        ts_escape_none(renderer->out, markup, strlen(markup));
}

void ts_write_literal(TsDocRenderer *renderer, const char *text, size_t length)
{
    if (renderer->wants_paragraph && !renderer->in_paragraph && !ts_is_blank(text, length))
        ts_write_inline(renderer, "");
    ts_escape_xml(renderer->out, text, length);
}

void ts_end_loose_link(TsDocRenderer *renderer)
{
    if (renderer->in_loose_link)
        ts_close_link(renderer);
    renderer->in_loose_link = false;
}

void ts_end_paragraph(TsDocRenderer *renderer)
{
    ts_end_loose_link(renderer);
    renderer->needs_tidying |= renderer->inline_depth > 0;
    if (renderer->in_paragraph)
        g_string_append(renderer->out, "</p>\n");
    renderer->in_paragraph = false;
}

void ts_write_part(const TsDocRenderer *renderer, const char *part, const TsObject *data)
{
    g_autofree char *name = g_strconcat("comments/blocks.xhtml#", part, NULL);
    ts_render(renderer->templates, name, data, renderer->out);
}

const char *ts_part_markup(const TsDocRenderer *renderer, const char *part, const TsObject *data)
{
    size_t start = renderer->out->len;
    ts_write_part(renderer, part, data);
    const char *markup = ts_arena_strdup(renderer->worker->scratch, renderer->out->str + start);
    g_string_truncate(renderer->out, start);
    return markup;
}

const char *ts_render_pieces(const TsDocRenderer *settings, TsList pieces)
{
    if (pieces.count == 0)
        return "";
    g_autoptr(GString) markdown = g_string_sized_new(256);
    ts_flow_write(markdown, pieces);
    if (!markdown->len)
        return "";
    g_autoptr(GString) out = g_string_sized_new(2 * markdown->len);
    g_autoptr(GString) quoted = g_string_new(NULL);
    TsDocRenderer renderer = {.comments = settings->comments,
                              .worker = settings->worker,
                              .templates = settings->templates,
                              .symbol = settings->symbol,
                              .is_inline = settings->is_inline,
                              .link_depth = settings->link_depth,
                              .pieces = pieces,
                              .out = out,
                              .top_level = G_MAXUINT,
                              .walk.quoted = quoted};
    TS_EACH(TsPiece, piece, pieces) {
        if (piece->kind == TS_PIECE_HEADING)
            renderer.top_level = MIN(renderer.top_level, piece->level);
        if (!renderer.place && ts_piece_is_visible(piece) && piece->origin)
            renderer.place = piece;
    }
    if (!renderer.place)
        return "";
    if (!ts_write_plain_blocks(&renderer, markdown->str))
        ts_write_markdown(&renderer, markdown->str, strlen(markdown->str));
    if (renderer.needs_tidying) {
        g_autofree char *html = g_strdup(out->str);
        if (!ts_tidy(g_string_truncate(out, 0), html, NULL))
            ts_warn(
                renderer.worker, renderer.place,
                "the rest of this text is left out, as its elements are nested more than %d deep",
                TS_MAX_ELEMENT_DEPTH);
    }
    return g_strstrip(ts_arena_copy(renderer.worker->scratch, out->str, out->len));
}

TsList ts_scan_list(TsDocWorker *worker, const char *text, const TsPiece *place,
                    const TsScanOptions *options)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(TsPiece));
    ts_pieces_scan(pieces, worker->scratch, text, place->line, place->origin, options);
    TsList list = {0};
    for (guint i = 0; i < pieces->len; i++)
        ts_list_add(
            worker->scratch, &list,
            ts_arena_copy(worker->scratch, &g_array_index(pieces, TsPiece, i), sizeof(TsPiece)));
    return list;
}

static const char *render_title(TsDocRenderer settings, const TsPiece *piece, const char *text,
                                TsScanOptions options)
{
    /* An empty piece comes first, so that a title such as "1. Start" is no list. */
    TsPiece start = {.kind = TS_PIECE_LITERAL,
                     .source = "",
                     .text = "",
                     .line = piece->line,
                     .origin = piece->origin};
    TsList pieces = {0};
    if (!g_ascii_isalpha(*text))
        ts_list_add(settings.worker->scratch, &pieces, &start);
    options.is_title = settings.is_inline = true;
    TsList scanned = ts_scan_list(settings.worker, text, piece, &options);
    TS_EACH(TsPiece, part, scanned)
        if (part->kind != TS_PIECE_LINE)
            ts_list_add(settings.worker->scratch, &pieces, part);
    return ts_render_pieces(&settings, pieces);
}

const char *ts_render_title(const TsDocRenderer *outer, const TsPiece *piece, const char *text)
{
    TsScanOptions options = {.markdown = true};
    if (outer->comments)
        options = ts_scan_options(outer->comments, piece->command != NULL);
    return render_title(*outer, piece, text, options);
}

const char *ts_title_text(TsComments *comments, const TsPiece *piece)
{
    /* Nothing can be linked yet, so this is rendered outside the project and without warnings. */
    TsOrigin nowhere = {0};
    TsPiece title = {.origin = &nowhere};
    TsDocRenderer settings = {.worker = comments->workers, .templates = comments->templates};
    return ts_plain_text(comments->workers->arena,
                         render_title(settings, &title, piece->text,
                                      ts_scan_options(comments, piece->command != NULL)));
}

const char *ts_markdown_to_xhtml(TsArena *arena, const char *markdown)
{
    g_autoptr(TsArena) scratch = ts_arena_new();
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new();
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *valid = g_utf8_make_valid(markdown, -1);
    ts_text_clean(text, valid, strlen(valid), 4);
    TsDocWorker worker = {.arena = scratch, .scratch = scratch};
    TsOrigin nowhere = {0};
    TsPiece place = {.origin = &nowhere};
    TsDocRenderer settings = {.worker = &worker, .templates = templates};
    TsList pieces = ts_scan_list(&worker, text->str, &place, &(TsScanOptions){.markdown = true});
    return ts_arena_strdup(arena, ts_render_pieces(&settings, pieces));
}
