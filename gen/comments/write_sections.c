/* Writes labelled paragraphs: notes and the like, tables of parameters, and entries of lists. */
#include "comments/render.h"

#include <string.h>

static bool share_heading(const TsPiece *first, const TsPiece *next)
{
    return ts_piece_has_label(next, first->command->label) &&
           (next->kind == TS_PIECE_XREF ? strcmp(first->word, next->word) == 0 : !*next->text);
}

static const char *parameter_name(TsDocRenderer *renderer, const TsPiece *piece)
{
    g_autoptr(GString) out = g_string_new(NULL);
    TsDocRenderer inner = *renderer;
    inner.out = out;
    inner.is_inline = true;
    inner.place = piece;
    const char *name = piece->word + (*piece->word == '#');
    if (ts_piece_has_label(piece, "params") || ts_piece_has_label(piece, "tparams"))
        ts_write_literal(&inner, name, strlen(name));
    else
        ts_write_words(&inner, name, strlen(name), true);
    return ts_arena_strdup(renderer->worker->scratch, out->str);
}

/* Gives the body to its list, and returns the URL of its entry there, or NULL. */
static const char *enter_in_list(TsDocRenderer *renderer, const TsSection *section)
{
    const TsPiece *piece = section->piece;
    TsListEntry *entry = g_hash_table_lookup(renderer->comments->list_entries, piece);
    if (entry && piece->origin->owner == renderer->symbol) {
        g_autoptr(GString) body = g_string_new(NULL);
        ts_tidy(body, section->body, NULL);
        entry->body = ts_arena_strdup(renderer->worker->arena, body->str);
    }
    return entry && entry->list->url && piece->origin->owner->url
               ? ts_anchor_url(renderer->worker->scratch, entry->list, entry->id)
               : NULL;
}

/* Without one here, the template has a title for each command but `\par`. */
static void set_title(const TsDocRenderer *renderer, TsObject *data, const TsPiece *piece)
{
    const char *own =
        ts_piece_has_label(piece, "user") ? ts_render_title(renderer, piece, piece->text) : NULL;
    if (own)
        ts_set_markup(data, "title", own);
    else
        ts_set_text(data, "title", piece->kind == TS_PIECE_XREF ? piece->option : NULL);
    ts_set_flag(data, "has_title", !own || *own);
}

static void write_run(TsDocRenderer *renderer, TsSection *const *sections, size_t count)
{
    const TsPiece *first = sections[0]->piece;
    /* With its list turned off a paragraph is dropped, but readers must still see a deprecation. */
    if (first->kind == TS_PIECE_XREF && !ts_piece_has_label(first, "deprecated") &&
        !ts_list_is_wanted(renderer->comments->config, first->word))
        return;
    TsObject *data = ts_object_new(renderer->worker->scratch);
    TsItems entries = ts_set_list(data, "entries");
    const char *list_url = NULL;
    bool has_directions = false;
    for (size_t i = 0; i < count; i++) {
        const TsPiece *piece = sections[i]->piece;
        TsObject *entry = ts_add_item(entries);
        ts_set_markup(entry, "body", sections[i]->body);
        if (piece->kind == TS_PIECE_XREF)
            list_url = enter_in_list(renderer, sections[i]);
        if (piece->kind != TS_PIECE_PARAM)
            continue;
        ts_set_markup(entry, "name", parameter_name(renderer, piece));
        ts_set_text(entry, "direction", piece->option);
        has_directions |= *piece->option != '\0';
    }
    set_title(renderer, data, first);
    ts_set_text(data, "list_url", list_url);
    ts_set_text(data, "class", first->command->label);
    ts_set_flag(data, "is_listed", first->kind == TS_PIECE_XREF);
    ts_set_flag(data, "has_directions", has_directions);
    ts_write_part(renderer, first->kind == TS_PIECE_PARAM ? "parameters" : "section", data);
}

void ts_take_section(TsDocRenderer *renderer, TsList *list, const TsPiece *piece, size_t start)
{
    TsArena *scratch = renderer->worker->scratch;
    TsSection section = {piece, g_strstrip(ts_arena_strdup(scratch, renderer->out->str + start))};
    ts_list_add(scratch, list, ts_arena_copy(scratch, &section, sizeof section));
    g_string_truncate(renderer->out, start);
}

void ts_write_sections(TsDocRenderer *renderer, TsList list)
{
    TsSection *const *sections = (TsSection *const *)list.items;
    for (size_t start = 0, end = 0; start < list.count; start = end) {
        while (end == start ||
               (end < list.count && share_heading(sections[start]->piece, sections[end]->piece)))
            end++;
        write_run(renderer, sections + start, end - start);
    }
}
