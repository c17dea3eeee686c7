/* Divides a comment between a symbol's brief and its details. */
#include "comments/render.h"

#include <string.h>

typedef enum {
    IN_SENTENCE,
    IN_BRIEF,
    IN_DETAILS
} Part;

const TsPiece TS_PARAGRAPH_BREAK = {.kind = TS_PIECE_DETAILS};
static const TsPiece SPACE = {.kind = TS_PIECE_LINE};

TsDocRecord *ts_doc_record_find(const TsComments *comments, const TsSymbol *symbol)
{
    return symbol->id < comments->records->len ? comments->records->pdata[symbol->id] : NULL;
}

TsDocRecord *ts_doc_record_get(TsComments *comments, const TsSymbol *symbol)
{
    if (symbol->id >= comments->records->len)
        g_ptr_array_set_size(comments->records, (gint)symbol->id + 1);
    if (!comments->records->pdata[symbol->id])
        comments->records->pdata[symbol->id] = TS_NEW(comments->workers->arena, TsDocRecord, 1);
    return comments->records->pdata[symbol->id];
}

void ts_doc_record_share(TsComments *comments, TsSymbol *symbol, const TsSymbol *source)
{
    const TsDocRecord *record = ts_doc_record_get(comments, source);
    ts_doc_record_get(comments, symbol)->source = record->source ? record->source : source;
    symbol->is_documented = true;
}

void ts_doc_set_details(TsArena *arena, TsDoc *doc, const char *xhtml)
{
    doc->details = ts_arena_strdup(arena, xhtml);
    doc->details_text = ts_plain_text(arena, xhtml);
}

typedef struct {
    TsList pieces;
    size_t piece, offset;
} Cursor;

/* The next visible byte that is no white space, or zero at the end. */
static char next_letter(Cursor *at)
{
    for (; at->piece < at->pieces.count; at->piece++, at->offset = 0) {
        const TsPiece *piece = at->pieces.items[at->piece];
        while (at->offset < piece->length && ts_piece_is_visible(piece))
            if (!g_ascii_isspace(piece->source[at->offset++]))
                return piece->source[at->offset - 1];
    }
    return '\0';
}

static bool have_same_text(TsList a, TsList b)
{
    Cursor left = {.pieces = a}, right = {.pieces = b};
    for (char letter; (letter = next_letter(&left)) == next_letter(&right);)
        if (!letter)
            return true;
    return false;
}

/* A declaration and its definition often carry the same comment. */
static bool is_repeated(const TsDocRecord *record, size_t earlier_count, TsList text)
{
    /* A namespace may be documented in thousands of files; the last few are enough to compare. */
    enum {
        COMPARED = 16
    };
    for (size_t i = earlier_count - MIN(earlier_count, COMPARED); i < earlier_count; i++)
        if (have_same_text(*(TsList *)record->texts.items[i], text))
            return true;

    return false;
}

static Part first_part(const TsSymbol *symbol, const TsPassage *passage)
{
    if (symbol->kind == TS_SYMBOL_PAGE || symbol->kind == TS_SYMBOL_EXAMPLE ||
        symbol->kind == TS_SYMBOL_MEMBER_GROUP)
        return IN_DETAILS;
    for (size_t i = 0; i < passage->count; i++)
        if (passage->pieces[i].kind == TS_PIECE_BRIEF)
            return IN_DETAILS;
    return passage->is_all_brief ? IN_BRIEF : passage->starts_with_brief ? IN_SENTENCE : IN_DETAILS;
}

static Part next_part(Part part, const TsPiece *piece, bool has_brief)
{
    switch (piece->kind) {
    case TS_PIECE_BRIEF:
        return IN_BRIEF;
    case TS_PIECE_SENTENCE_END:
        return part == IN_SENTENCE ? IN_DETAILS : part;
    case TS_PIECE_LINE:
        return piece->level && has_brief ? IN_DETAILS : part;
    case TS_PIECE_TAG:
        return piece->level == TS_TAG_INLINE ? part : IN_DETAILS;
    case TS_PIECE_FORMULA:
        return piece->level ? IN_DETAILS : part;
    case TS_PIECE_ITEM:
    case TS_PIECE_DETAILS:
    case TS_PIECE_OVERLOAD:
        return IN_DETAILS;
    default:
        return piece->kind >= TS_PIECE_IMAGE && piece->kind <= TS_PIECE_XREF ? IN_DETAILS : part;
    }
}

static void append_paragraphs(TsArena *arena, TsList *list, TsList more)
{
    if (list->count)
        ts_list_add(arena, list, &TS_PARAGRAPH_BREAK);
    TS_EACH(TsPiece, piece, more)
        ts_list_add(arena, list, piece);
}

/* Returns whether anything went to the brief. */
static bool divide(TsArena *arena, const TsSymbol *symbol, const TsPassage *passage, TsList *brief,
                   TsList *details)
{
    Part part = first_part(symbol, passage);
    bool has_brief = false, is_empty = symbol->kind != TS_SYMBOL_PAGE;
    for (TsPiece *piece = passage->pieces; piece < passage->pieces + passage->count; piece++) {
        part = next_part(part, piece, has_brief);
        bool is_brief = part != IN_DETAILS && piece->kind != TS_PIECE_ANCHOR;
        if (piece->kind == TS_PIECE_COPY) {
            is_brief = (is_brief || is_empty) && !ts_piece_has_label(piece, "details");
            piece->level = is_brief;
            if (is_brief && ts_piece_has_label(piece, "both")) {
                ts_list_add(arena, details, piece);
                part = IN_DETAILS;
            }
        }
        if (piece->kind == TS_PIECE_BRIEF) {
            ts_list_add(arena, details, &TS_PARAGRAPH_BREAK);
            ts_list_add(arena, brief, &SPACE);
        } else {
            ts_list_add(arena, is_brief ? brief : details, piece);
        }
        has_brief |= is_brief && ts_piece_is_visible(piece);
        is_empty &= !ts_piece_is_visible(piece);
    }
    return has_brief;
}

static void take_in(TsComments *comments, TsSymbol *symbol, TsList *part, TsList text,
                    size_t earlier_count)
{
    TsDocRecord *record = ts_doc_record_get(comments, symbol);
    if (is_repeated(record, earlier_count, text))
        return;
    TS_EACH(TsPiece, piece, text) {
        if (ts_piece_is_visible(piece)) {
            symbol->is_documented = true;
            record->source = NULL;
        }
        ts_labels_note(comments, symbol, piece);
    }
    TsArena *arena = comments->workers->arena;
    ts_list_add(arena, &record->texts, ts_arena_copy(arena, &text, sizeof text));
    append_paragraphs(arena, part, text);
}

void ts_doc_record_add(TsComments *comments, TsSymbol *symbol, const TsPassage *passage)
{
    TsDocRecord *record = ts_doc_record_get(comments, symbol);
    for (size_t i = 0; i < passage->count; i++) {
        TsPieceKind kind = passage->pieces[i].kind;
        if (kind == TS_PIECE_EXTRA)
            ts_doc_note_extra(&record->doc, &passage->pieces[i]);
        if ((kind == TS_PIECE_EXTRA || kind == TS_PIECE_ENTITY) && *passage->pieces[i].text)
            ts_doc_note_header(comments, &record->doc, passage->pieces[i].text);
        record->is_internal |= kind == TS_PIECE_INTERNAL;
        record->has_marked_brief |=
            !record->brief.count && (kind == TS_PIECE_BRIEF || kind == TS_PIECE_ENTITY);
    }
    TsList brief = {0}, details = {0};
    size_t earlier_count = record->texts.count;
    if (divide(comments->workers->arena, symbol, passage, &brief, &details))
        take_in(comments, symbol, record->brief.count ? &record->details : &record->brief, brief,
                earlier_count);
    take_in(comments, symbol, &record->details, details, earlier_count);
}

void ts_doc_record_add_example(TsComments *comments, const TsSymbol *example,
                               const TsPiece *command)
{
    TsArena *arena = comments->workers->arena;
    TsPiece *include = ts_arena_copy(arena, command, sizeof *command);
    include->kind = TS_PIECE_INCLUDE;
    include->command = ts_command_find("include", strlen("include"));
    TsList pieces = {0};
    ts_list_add(arena, &pieces, include);
    append_paragraphs(arena, &ts_doc_record_get(comments, example)->details, pieces);
}

void ts_doc_record_add_deprecation(TsComments *comments, const TsSymbol *symbol,
                                   const TsDeclaration *declaration)
{
    TsDocRecord *record = ts_doc_record_get(comments, symbol);
    if (record->deprecation.count)
        return;
    const TsDocRecord *shown =
        record->source ? ts_doc_record_get(comments, record->source) : record;
    TS_EACH(TsPiece, piece, shown->details)
        if (ts_piece_has_label(piece, "deprecated"))
            return;
    TsArena *arena = comments->workers->arena;
    TsOrigin origin = {declaration->input, symbol, symbol, declaration};
    TsPiece piece = {TS_PIECE_LITERAL,
                     declaration->line,
                     .source = "",
                     .option = "",
                     .word = "",
                     .text = declaration->deprecation,
                     .origin = ts_arena_copy(arena, &origin, sizeof origin)};
    TsScanOptions options = ts_scan_options(comments, false);
    TsList pieces =
        ts_scan_list(&(TsDocWorker){.scratch = arena}, "\\deprecated", &piece, &options);
    TS_EACH(TsPiece, command, pieces)
        if (command->kind == TS_PIECE_XREF)
            ts_list_entry_add(comments, command);
    ts_list_add(arena, &pieces, ts_arena_copy(arena, &piece, sizeof piece));
    record->deprecation = pieces;
}
