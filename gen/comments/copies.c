/* Puts in what `\copydoc`, `\includedoc` and their like stand for. */
#include "comments/render.h"

#include <string.h>

enum {
    MAX_DEPTH = 32,
    /* In bytes of text that take as long. */
    COST_OF_A_PIECE = 16,
    COST_OF_A_COPY = 256
};

typedef struct {
    TsDocRenderer *renderer;
    TsList result;
    const TsPiece *active[MAX_DEPTH];
    size_t depth;
} Gathering;

static void gather(Gathering *gathering, TsList pieces, bool is_brief);

static const TsDocRecord *shown_record(const TsComments *comments, const TsSymbol *symbol)
{
    const TsDocRecord *record = ts_doc_record_find(comments, symbol);
    return record && record->source ? ts_doc_record_find(comments, record->source) : record;
}

/* `\copydoc f` on an override means the `f` that it overrides. */
static const TsSymbol *find_original(const TsComments *comments, const TsPiece *piece)
{
    const TsSymbol *symbol = ts_reference_find(comments, piece, piece->word);
    return symbol && symbol == piece->origin->owner && symbol->overrides.count
               ? symbol->overrides.items[0]
               : symbol;
}

static void copy_documentation(Gathering *gathering, const TsPiece *piece, bool is_brief)
{
    TsDocRenderer *renderer = gathering->renderer;
    const TsSymbol *original = find_original(renderer->comments, piece);
    const TsDocRecord *record = original ? shown_record(renderer->comments, original) : NULL;
    if (!original)
        ts_warn(renderer->worker, piece, "there is no '%s' to copy from", piece->word);
    if (!record)
        return;
    if (is_brief || (!piece->level && !ts_piece_has_label(piece, "details")))
        gather(gathering, record->brief, true);
    if (is_brief || ts_piece_has_label(piece, "brief"))
        return;
    ts_list_add(renderer->worker->scratch, &gathering->result, &TS_PARAGRAPH_BREAK);
    gather(gathering, record->details, false);
    ts_list_add(renderer->worker->scratch, &gathering->result, &TS_PARAGRAPH_BREAK);
}

static void include_documentation(Gathering *gathering, const TsPiece *piece)
{
    TsDocRenderer *renderer = gathering->renderer;
    const char *quoted = ts_quoted_text(renderer, piece);
    if (!quoted)
        return;
    g_autoptr(GString) text = g_string_new(quoted);
    if (!ts_expand_aliases(renderer->comments, piece, text) ||
        !ts_spend(renderer->comments, piece, text->len))
        return;
    TsScanOptions options = ts_scan_options(renderer->comments, false);
    TsList pieces = ts_scan_list(
        renderer->worker, ts_arena_strdup(renderer->worker->scratch, text->str), piece, &options);
    TS_EACH(TsPiece, included, pieces)
        included->line = piece->line;
    gather(gathering, pieces, false);
}

static bool includes_documentation(const TsPiece *piece)
{
    return (piece->kind == TS_PIECE_INCLUDE || piece->kind == TS_PIECE_SNIPPET) &&
           (ts_piece_has_label(piece, "doc") || strstr(piece->option, "doc"));
}

/* A file is scanned anew each time, so its commands are told apart by what they name. */
static bool is_same_request(const TsPiece *left, const TsPiece *right)
{
    return left == right ||
           (left->kind != TS_PIECE_COPY && left->kind == right->kind &&
            strcmp(left->word, right->word) == 0 && strcmp(left->text, right->text) == 0);
}

static bool may_follow(const Gathering *gathering, const TsPiece *piece)
{
    bool is_circular = false;
    for (size_t i = 0; i < gathering->depth; i++)
        is_circular |= is_same_request(gathering->active[i], piece);
    if (!is_circular && gathering->depth < MAX_DEPTH)
        return true;
    ts_warn(gathering->renderer->worker, gathering->active[0],
            is_circular ? "this copies documentation that copies it"
                        : "this copies documentation through too many steps");
    return false;
}

static size_t cost_of(TsList pieces)
{
    size_t size_bytes = 0;
    TS_EACH(TsPiece, piece, pieces)
        size_bytes +=
            piece->length + (piece->kind == TS_PIECE_COPY ? COST_OF_A_COPY : COST_OF_A_PIECE);
    return size_bytes;
}

static void gather(Gathering *gathering, TsList pieces, bool is_brief)
{
    TsDocWorker *worker = gathering->renderer->worker;
    if (gathering->depth > 0 &&
        !ts_spend(gathering->renderer->comments, gathering->active[0], cost_of(pieces)))
        return;
    TS_EACH(TsPiece, piece, pieces) {
        if (piece->kind == TS_PIECE_FAULT) {
            ts_warn(worker, piece, "%s", piece->text);
        } else if (piece->kind != TS_PIECE_COPY && !includes_documentation(piece)) {
            ts_list_add(worker->scratch, &gathering->result, piece);
        } else if (may_follow(gathering, piece)) {
            gathering->active[gathering->depth++] = piece;
            if (piece->kind == TS_PIECE_COPY)
                copy_documentation(gathering, piece, is_brief);
            else
                include_documentation(gathering, piece);
            gathering->depth--;
        }
    }
}

/* Inherited documentation is a copy too. */
static bool may_show(TsComments *comments, const TsSymbol *symbol, TsList pieces)
{
    if (!symbol->declaration || !ts_doc_record_find(comments, symbol)->source)
        return true;
    TsOrigin origin = {.file = symbol->declaration->input};
    return ts_spend(comments, &(TsPiece){.line = symbol->declaration->line, .origin = &origin},
                    cost_of(pieces));
}

/* A brief is shown in many places and so without ids. Those of its HTML start the details. */
static void add_ids_of_brief(Gathering *gathering, TsList brief)
{
    TsArena *scratch = gathering->renderer->worker->scratch;
    TS_EACH(TsPiece, tag, brief) {
        if (tag->kind != TS_PIECE_TAG || !*tag->option)
            continue;
        TsPiece *anchor = ts_arena_copy(scratch, tag, sizeof *tag);
        anchor->kind = TS_PIECE_ANCHOR;
        anchor->word = tag->option;
        ts_list_add(scratch, &gathering->result, anchor);
    }
}

TsList ts_pieces_gather(TsDocRenderer *renderer, const TsSymbol *symbol, bool is_brief)
{
    const TsDocRecord *record = shown_record(renderer->comments, symbol);
    Gathering gathering = {.renderer = renderer};
    TsList pieces = is_brief ? record->brief : record->details;
    if (!is_brief)
        add_ids_of_brief(&gathering, record->brief);
    if (may_show(renderer->comments, symbol, pieces))
        gather(&gathering, pieces, is_brief);
    TsList deprecation = ts_doc_record_find(renderer->comments, symbol)->deprecation;
    if (!is_brief && deprecation.count) {
        ts_list_add(renderer->worker->scratch, &gathering.result, &TS_PARAGRAPH_BREAK);
        gather(&gathering, deprecation, false);
    }
    return gathering.result;
}
