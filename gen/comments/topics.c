/* Makes the groups, pages and examples before any comment is attached, since a comment may name
 * one that a later file defines. */
#include "comments/project.h"
#include "comments/render.h"
#include "config/paths.h"

#include <string.h>

static const char MAIN_PAGE[] = "index";

static TsSymbol *declare(TsComments *comments, TsSymbolKind kind, const char *id,
                         const TsPiece *title, bool retitles)
{
    const char *text = ts_title_text(comments, title);
    TsSymbol *symbol = ts_symbols_find_label(comments->symbols, kind, id);
    if (!symbol || symbol->is_external)
        symbol = ts_symbols_add(comments->symbols, kind, id, *text ? text : id, NULL);
    else if (*text && (retitles || strcmp(symbol->title, id) == 0))
        symbol->title = text;
    symbol->is_documented = true;
    return symbol;
}

static TsSymbol *declare_main_page(TsComments *comments, const TsPiece *title)
{
    TsSymbol *page = declare(comments, TS_SYMBOL_PAGE, MAIN_PAGE, title, false);
    if (strcmp(page->title, MAIN_PAGE) == 0 || strcmp(page->title, "notitle") == 0)
        page->title = comments->config->project_name;
    return page;
}

void ts_topics_declare(TsComments *comments, TsList passages)
{
    TS_EACH(TsPassage, passage, passages) {
        for (const TsPiece *piece = passage->pieces; piece < passage->pieces + passage->count;
             piece++) {
            TsSymbol *topic = NULL;
            if (piece->kind == TS_PIECE_MAINPAGE)
                topic = declare_main_page(comments, piece);
            else if (piece->kind == TS_PIECE_GROUP && *piece->word)
                topic = declare(comments, TS_SYMBOL_GROUP, piece->word, piece,
                                ts_piece_has_label(piece, "define"));
            else if (piece->kind == TS_PIECE_PAGE && *piece->word)
                topic = declare(comments, TS_SYMBOL_PAGE, piece->word, piece, true);
            else if (piece->kind == TS_PIECE_EXAMPLE && *piece->word)
                declare(comments, TS_SYMBOL_EXAMPLE, piece->word, piece, false);
            if (topic && !passage->comment &&
                !g_hash_table_contains(comments->file_pages, passage->file->path))
                g_hash_table_insert(comments->file_pages, (char *)passage->file->path, topic);
        }
    }
}

static bool is_main_file(TsComments *comments, const TsInput *file)
{
    const char *wanted = comments->config->use_mdfile_as_mainpage;
    if (!*wanted || ts_symbols_find_label(comments->symbols, TS_SYMBOL_PAGE, MAIN_PAGE))
        return false;
    return g_file_test(wanted, G_FILE_TEST_EXISTS)
               ? strcmp(ts_absolute_path(comments->workers->scratch, wanted), file->path) == 0
               : strcmp(wanted, file->name) == 0;
}

void ts_topics_declare_markdown(TsComments *comments, TsPassage *passage)
{
    TsPiece *first = passage->pieces, *end = first + passage->count;
    for (; first < end && !ts_piece_is_visible(first); first++)
        if (first->kind >= TS_PIECE_GROUP && first->kind <= TS_PIECE_DECLARATION)
            return;
    const TsInput *file = passage->file;
    TsPiece title = {.word = "", .text = ""};
    if (first < end && first->kind == TS_PIECE_HEADING && !first->command) {
        title = *first;
        first->kind = TS_PIECE_DETAILS;
    }
    TsSymbol *page;
    if (is_main_file(comments, file) || strcmp(title.word, "mainpage") == 0 ||
        strcmp(title.word, MAIN_PAGE) == 0) {
        page = declare_main_page(comments, &title);
    } else if (*title.word) {
        page = declare(comments, TS_SYMBOL_PAGE, title.word, &title, true);
    } else {
        const char *dot = strrchr(file->name, '.');
        g_autofree char *stem =
            g_strndup(file->name, dot ? (size_t)(dot - file->name) : strlen(file->name));
        page = ts_symbols_add_markdown_page(comments->symbols,
                                            ts_symbols_file(comments->symbols, file),
                                            *title.text ? ts_title_text(comments, &title) : stem);
    }
    page->is_documented = true;
    g_hash_table_insert(comments->file_pages, (char *)file->path, page);
    TsSymbol *folder = ts_symbols_file(comments->symbols, file)->parent;
    if (folder && comments->config->implicit_dir_docs && strcmp(page->name, MAIN_PAGE) != 0 &&
        g_ascii_strcasecmp(file->name, "README.md") == 0)
        ts_doc_record_share(comments, folder, page);
}
