/* Notes the anchors, headings, subpages and list entries of a comment, so that links find them. */
#include "comments/render.h"

#include <string.h>

bool ts_list_is_wanted(const TsConfig *config, const char *name)
{
    return strcmp(name, "todo") == 0   ? config->generate_todolist
           : strcmp(name, "test") == 0 ? config->generate_testlist
           : strcmp(name, "bug") == 0
               ? config->generate_buglist
               : strcmp(name, "deprecated") != 0 || config->generate_deprecatedlist;
}

char *ts_anchor_key(TsArena *arena, const TsSymbol *owner, const char *id)
{
    return ts_arena_printf(arena, "%u#%s", owner->id, id);
}

static bool claim_anchor(TsComments *comments, const TsSymbol *owner, const char *id)
{
    char *key = ts_anchor_key(comments->workers->arena, owner, id);
    return !g_hash_table_contains(comments->anchors, key) &&
           g_hash_table_insert(comments->anchors, key, NULL);
}

/* The id that GitHub gives a heading, which links between Markdown files rely on. */
static const char *claim_slug(TsComments *comments, const TsSymbol *owner, const char *title)
{
    g_autoptr(GString) slug = g_string_new(NULL);
    for (const char *at = title; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalnum(c) || c == '_' || c == '-' || c == ' ')
            g_string_append_unichar(slug, c == ' ' ? '-' : g_unichar_tolower(c));
    }
    TsArena *arena = comments->workers->arena;
    const char *id = ts_arena_strdup(arena, slug->len ? slug->str : "section");
    /* The first heading of a name counts the others, so that many equal ones cost no more. */
    char *counter = ts_anchor_key(arena, owner, id);
    unsigned repeat = GPOINTER_TO_UINT(g_hash_table_lookup(comments->slug_repeats, counter));
    while (!claim_anchor(comments, owner, id))
        id = ts_arena_printf(arena, "%s-%u", slug->str, ++repeat);
    g_hash_table_insert(comments->slug_repeats, counter, GUINT_TO_POINTER(repeat));
    return id;
}

static void register_label(TsComments *comments, TsSymbol *owner, const char *id, const char *title)
{
    g_hash_table_insert(comments->anchors, ts_anchor_key(comments->workers->arena, owner, id),
                        ts_symbols_add(comments->symbols, TS_SYMBOL_SECTION, id, title, owner));
}

/* Pages may share a label, which then means each one's own; one page cannot have it twice. */
static void add_label(TsComments *comments, TsSymbol *owner, TsPiece *piece, const char *title)
{
    char *key = ts_anchor_key(comments->workers->arena, owner, piece->word);
    if (g_hash_table_lookup(comments->anchors, key)) {
        ts_warn(comments->workers, piece, "the label '%s' is already used above", piece->word);
        piece->option = claim_slug(comments, owner, piece->word);
        piece->word = "";
        return;
    }
    /* An id that was only made from a title gives way to one that the author wrote. */
    TsPiece *heading = g_hash_table_lookup(comments->slug_headings, key);
    if (heading && heading != piece)
        heading->option = claim_slug(comments, owner, piece->word);
    register_label(comments, owner, piece->word, title);
}

static void add_anchor(TsComments *comments, TsSymbol *owner, TsPiece *piece)
{
    const char *id =
        piece->kind == TS_PIECE_TAG ? ts_tag_id(comments->workers->arena, piece) : piece->word;
    if (*id && piece->kind == TS_PIECE_ANCHOR) {
        add_label(comments, owner, piece, id);
    } else if (*id && claim_anchor(comments, owner, id)) {
        piece->option = id;
        /* Of all elements, references can name only an anchor and a table's caption. */
        if (strcmp(piece->word, "a") == 0 || strcmp(piece->word, "caption") == 0)
            register_label(comments, owner, id, id);
        else
            ts_symbols_reserve_id(comments->symbols, owner, id);
    }
}

/* An anchor within a title becomes the heading's second id. */
static const char *anchor_in_title(TsComments *comments, TsSymbol *owner, const TsPiece *heading)
{
    TsScanOptions options = ts_scan_options(comments, false);
    options.is_title = true;
    TsList pieces = ts_scan_list(comments->workers, heading->text, heading, &options);
    TS_EACH(TsPiece, piece, pieces) {
        if (piece->kind != TS_PIECE_ANCHOR && piece->kind != TS_PIECE_TAG)
            continue;
        add_anchor(comments, owner, piece);
        const char *id = piece->kind == TS_PIECE_ANCHOR ? piece->word : piece->option;
        if (*id)
            return ts_arena_strdup(comments->workers->arena, id);
    }
    return "";
}

static void add_heading(TsComments *comments, TsSymbol *owner, TsPiece *piece)
{
    const TsConfig *config = comments->config;
    const char *title = ts_title_text(comments, piece);
    piece->option = anchor_in_title(comments, owner, piece);
    if (!*piece->word) {
        bool is_github = strcmp(config->markdown_id_style, "GITHUB") == 0;
        /* Members share a page, where the same title may well come twice. */
        if (ts_symbol_is_compound(owner) && !*piece->option) {
            piece->option = claim_slug(comments, owner, title);
            g_hash_table_insert(comments->slug_headings,
                                ts_anchor_key(comments->workers->arena, owner, piece->option),
                                piece);
        }
        if (is_github && *piece->option)
            piece->word = g_steal_pointer(&piece->option);
        else if (is_github || piece->level <= (unsigned)config->toc_include_headings)
            piece->word = ts_arena_printf(comments->workers->arena, "autotoc_md%u",
                                          comments->heading_count++);
        piece->option = piece->option ? piece->option : "";
    }
    if (*piece->word)
        add_label(comments, owner, piece, *title ? title : piece->word);
}

static const char *list_title(const TsComments *comments, const TsPiece *piece)
{
    TsObject *data = ts_object_new(comments->workers->scratch);
    ts_set_text(data, "title", piece->option);
    ts_set_text(data, "class", piece->command->label);
    g_autoptr(GString) out = g_string_new(NULL);
    ts_write_part(&(TsDocRenderer){.templates = comments->templates, .out = out}, "list_title",
                  data);
    return ts_plain_text(comments->workers->scratch, out->str);
}

void ts_list_entry_add(TsComments *comments, const TsPiece *piece)
{
    if (!ts_list_is_wanted(comments->config, piece->word))
        return;
    TsArena *arena = comments->workers->arena;
    TsSymbol *page = ts_symbols_find_label(comments->symbols, TS_SYMBOL_PAGE, piece->word);
    if (!page || page->is_external) {
        page = ts_symbols_add(comments->symbols, TS_SYMBOL_PAGE, piece->word,
                              *piece->text ? piece->text : list_title(comments, piece), NULL);
        page->is_documented = true;
    }
    TsDocRecord *record = ts_doc_record_get(comments, page);
    TsListEntry *entry = TS_NEW(arena, TsListEntry, 1);
    *entry = (TsListEntry){
        piece, page, ts_arena_printf(arena, "_%s%06zu", piece->word, record->entries.count + 1),
        NULL};
    ts_list_add(arena, &record->entries, entry);
    g_hash_table_insert(comments->list_entries, (TsPiece *)piece, entry);
}

void ts_labels_note(TsComments *comments, TsSymbol *symbol, TsPiece *piece)
{
    if (piece->kind == TS_PIECE_HEADING) {
        add_heading(comments, symbol, piece);
    } else if (piece->kind == TS_PIECE_ANCHOR || piece->kind == TS_PIECE_TAG) {
        add_anchor(comments, symbol, piece);
    } else if (piece->kind == TS_PIECE_XREF) {
        ts_list_entry_add(comments, piece);
    } else if (piece->kind == TS_PIECE_SUBPAGE && symbol->kind == TS_SYMBOL_PAGE) {
        TsSymbol *page = ts_symbols_find_label(comments->symbols, TS_SYMBOL_PAGE, piece->word);
        if (page && !page->is_external)
            ts_symbols_add_subpage(comments->symbols, symbol, page);
    }
}
