/* Resolves the links that authors ask for: references by name, and addresses. */
#include "comments/render.h"
#include "comments/scanner.h"
#include "config/paths.h"
#include "template/escape.h"

#include <string.h>

const char *ts_anchor_url(TsArena *arena, const TsSymbol *symbol, const char *id)
{
    const char *url = symbol->url ? symbol->url : "";
    return ts_arena_printf(arena, "%.*s#%s", (int)strcspn(url, "#"), url, id);
}

const TsPiece *ts_place_of(const TsDocRenderer *renderer, const char *text)
{
    /* The search is short, since it starts at the latest piece that was written. */
    enum {
        REACH = 200,
        LINE_REACH = 400
    };
    TsPiece *place = ts_arena_copy(renderer->worker->scratch, renderer->place, sizeof *place);
    size_t end = MIN(renderer->pieces.count, renderer->index + REACH);
    for (size_t i = renderer->index; i < end; i++) {
        const TsPiece *piece = renderer->pieces.items[i];
        const char *found = piece->length ? g_strstr_len(piece->source, LINE_REACH, text) : NULL;
        if (found && !memchr(piece->source, '\n', (size_t)(found - piece->source))) {
            *place = *piece;
            break;
        }
    }
    place->source = text;
    place->length = strlen(text);
    return place;
}

const TsSymbol *ts_code_find(const TsComments *comments, const TsPiece *place, const char *text)
{
    const char *call = strstr(text, "operator()");
    const char *arguments = strchr(call ? call + strlen("operator()") : text, '(');
    g_autofree char *name = g_strndup(text, arguments ? (size_t)(arguments - text) : strlen(text));
    const TsSymbol *scope = place->origin->scope, *symbol = NULL;
    if (arguments && strcmp(arguments, "()") != 0)
        symbol = ts_symbols_find(comments->symbols, scope, name, arguments);
    symbol = symbol ? symbol : ts_symbols_find(comments->symbols, scope, name, NULL);
    symbol = symbol ? symbol : g_hash_table_lookup(comments->described, name);
    bool means_class =
        symbol && (symbol->flags & TS_IS_CONSTRUCTOR) && !arguments && !strpbrk(name, ":#");
    return means_class ? symbol->parent : symbol;
}

/* Of several files with one name, the one nearest the top is the likeliest. */
static const TsSymbol *least_nested_file(const TsComments *comments, const char *name)
{
    const TsList *inputs = g_hash_table_lookup(comments->inputs_by_ending, name);
    const TsInput *best = NULL;
    for (size_t i = 0; inputs && strchr(name, '.') && i < inputs->count; i++) {
        const TsInput *input = inputs->items[i];
        best = !best || strlen(input->path) < strlen(best->path) ? input : best;
    }
    return best ? ts_symbols_file(comments->symbols, best) : NULL;
}

const TsSymbol *ts_reference_find(const TsComments *comments, const TsPiece *place,
                                  const char *name)
{
    static const TsSymbolKind LABELS[] = {TS_SYMBOL_PAGE, TS_SYMBOL_SECTION, TS_SYMBOL_GROUP,
                                          TS_SYMBOL_EXAMPLE};
    const TsSymbol *symbol = NULL;
    if (place->kind == TS_PIECE_NAME || place->kind == TS_PIECE_COPY)
        symbol = ts_code_find(comments, place, name);
    if (!symbol && place->origin->owner) {
        g_autofree char *key = g_strdup_printf("%u#%s", place->origin->owner->id, name);
        symbol = g_hash_table_lookup(comments->anchors, key);
    }
    /* `#index` is not the main page. */
    for (size_t i = place->kind == TS_PIECE_NAME; !symbol && i < G_N_ELEMENTS(LABELS); i++)
        symbol = ts_symbols_find_label(comments->symbols, LABELS[i], name);
    if (!symbol && strpbrk(name, "./"))
        symbol = ts_symbols_find_path(comments->symbols, name);
    symbol = symbol ? symbol : ts_code_find(comments, place, name + (*name == '#'));
    symbol = symbol ? symbol : ts_symbols_find_path(comments->symbols, name);
    symbol = symbol ? symbol : least_nested_file(comments, name);
    const TsSymbol *page =
        symbol && symbol->file
            ? g_hash_table_lookup(comments->file_pages, symbol->file->outline->input->path)
            : NULL;
    return page ? page : symbol;
}

static bool open_link(TsDocRenderer *renderer, const char *start, const char *url,
                      const char *title)
{
    if (!url || renderer->link_depth || !ts_url_is_safe(url))
        return false;
    renderer->link_depth++;
    ts_write_inline(renderer, start);
    ts_escape_xml(renderer->out, url, strlen(url));
    if (*title) {
        g_string_append(renderer->out, "\" title=\"");
        ts_escape_xml(renderer->out, title, strlen(title));
    }
    g_string_append(renderer->out, "\">");
    return true;
}

void ts_close_link(TsDocRenderer *renderer)
{
    renderer->link_depth--;
    g_string_append(renderer->out, "</a>");
}

static const char *url_of(const TsSymbol *symbol)
{
    return symbol->url || !symbol->file ? symbol->url : symbol->file->listing_url;
}

const char *ts_comments_url(const TsComments *comments, const char *name)
{
    g_autofree char *word = g_strstrip(g_strdup(name));
    TsPiece place = {.kind = TS_PIECE_REF, .origin = &(TsOrigin){0}};
    const TsSymbol *symbol = ts_reference_find(comments, &place, word);
    return symbol ? url_of(symbol) : NULL;
}

bool ts_open_symbol_link(TsDocRenderer *renderer, const TsSymbol *symbol)
{
    return open_link(renderer,
                     symbol->is_external ? "<a class=\"elRef\" href=\"" : "<a class=\"el\" href=\"",
                     url_of(symbol), "");
}

static bool is_in_quotation(const char *at)
{
    bool is_open = false;
    for (size_t i = 0; i < TS_SCAN_REACH && !ts_is_line_end(at[i]); i++)
        is_open ^= at[i] == '"';
    return is_open;
}

/* A hash sign also starts directives, colours and tags, which are no references. */
static bool may_be_plain_word(const TsPiece *piece)
{
    static const char *const DIRECTIVES[] = {"define", "undef", "include", "if",     "ifdef",
                                             "ifndef", "else",  "elif",    "endif",  "pragma",
                                             "error",  "line",  "warning", "import", NULL};
    if (piece->kind != TS_PIECE_NAME)
        return false;
    for (const char *const *word = DIRECTIVES; *word; word++)
        if (g_str_has_prefix(piece->word, *word) && !strpbrk(piece->word, "_:"))
            return true;
    return piece->origin->file->kind == TS_INPUT_MARKDOWN || is_in_quotation(piece->source) ||
           !piece->word[strspn(piece->word, "0123456789abcdefABCDEF")];
}

/* A symbol that exists but is not shown is no fault of the comment. */
static const TsSymbol *find_target(TsDocRenderer *renderer, const TsPiece *piece)
{
    if (!renderer->comments)
        return NULL;
    const TsSymbol *symbol = ts_reference_find(renderer->comments, piece, piece->word);
    if (!symbol && !may_be_plain_word(piece))
        ts_warn(renderer->worker, piece, "the reference to '%s' leads nowhere", piece->word);
    return symbol;
}

bool ts_open_reference_link(TsDocRenderer *renderer, const TsPiece *piece)
{
    const TsSymbol *symbol = find_target(renderer, piece);
    return symbol && ts_open_symbol_link(renderer, symbol);
}

void ts_write_reference(TsDocRenderer *renderer, const TsPiece *piece)
{
    const TsSymbol *symbol = find_target(renderer, piece);
    bool is_link = symbol && ts_open_symbol_link(renderer, symbol);
    if (*piece->text) {
        ts_write_inline(renderer, ts_render_title(renderer, piece, piece->text));
    } else if (!symbol && piece->kind == TS_PIECE_NAME) {
        ts_write_literal(renderer, piece->source, piece->length);
    } else {
        g_autoptr(GString) text = g_string_new(symbol && symbol->title && *symbol->title
                                                   ? symbol->title
                                                   : piece->word + (*piece->word == '#'));
        if (!symbol || !symbol->title)
            g_string_replace(text, "#", "::", 0);
        ts_write_literal(renderer, text->str, text->len);
    }
    if (is_link)
        ts_close_link(renderer);
}

static const char *fragment_url(const TsDocRenderer *renderer, const TsSymbol *owner,
                                const char *id)
{
    TsArena *scratch = renderer->worker->scratch;
    g_autofree char *lower = g_utf8_strdown(id, -1);
    const char *const spellings[] = {id, lower};
    for (size_t i = 0; owner && owner->url && i < G_N_ELEMENTS(spellings); i++)
        if (g_hash_table_contains(renderer->comments->anchors,
                                  ts_anchor_key(scratch, owner, spellings[i])))
            return ts_anchor_url(scratch, owner, spellings[i]);
    return NULL;
}

/* The page or input file that @p path names, seen from the current comment's file. */
static const TsSymbol *find_by_path(const TsDocRenderer *renderer, const char *path)
{
    const TsComments *comments = renderer->comments;
    TsArena *scratch = renderer->worker->scratch;
    g_autofree char *folder = *path == '/'
                                  ? g_strdup(comments->config->strip_from_path.items[0])
                                  : g_path_get_dirname(renderer->place->origin->file->path);
    const char *absolute =
        ts_absolute_path(scratch, ts_arena_printf(scratch, "%s/%s", folder, path));
    const TsSymbol *page = g_hash_table_lookup(comments->file_pages, absolute);
    page = page ? page
                : g_hash_table_lookup(comments->file_pages,
                                      ts_arena_printf(scratch, "%s/README.md", absolute));
    const TsInput *input = page ? NULL : ts_inputs_at(comments->inputs, absolute);
    return page ? page : input ? ts_symbols_file(comments->symbols, input) : NULL;
}

static bool is_extra_file(const TsConfig *config, const char *path)
{
    for (size_t i = 0; i < config->html_extra_files.count; i++)
        if (strcmp(ts_path_name(config->html_extra_files.items[i]), path) == 0)
            return true;
    return false;
}

/* Where a relative @p address leads in the site, or NULL. */
static const char *resolve_address(TsDocRenderer *renderer, const char *address, bool *is_dead)
{
    const TsComments *comments = renderer->comments;
    TsArena *scratch = renderer->worker->scratch;
    g_autofree char *decoded = g_uri_unescape_string(address, NULL);
    char *path = ts_arena_strdup(scratch, decoded ? decoded : address),
         *id = path + strcspn(path, "#");
    if (*id)
        *id++ = '\0';
    const TsSymbol *symbol = *path ? find_by_path(renderer, path) : renderer->place->origin->owner;
    const char *url = *id ? fragment_url(renderer, symbol, id) : NULL;
    if (url)
        return url;
    if (!*path || !symbol)
        symbol =
            *path || *id ? ts_reference_find(comments, renderer->place, *path ? path : id) : symbol;
    if (symbol) {
        *is_dead = *path && *id && symbol->kind == TS_SYMBOL_PAGE;
        return url_of(symbol);
    }
    const char *stem = g_str_has_suffix(path, "html") && strchr(path, '.')
                           ? ts_arena_copy(scratch, path, (size_t)(strrchr(path, '.') - path))
                           : NULL;
    url = stem ? g_hash_table_lookup(comments->page_urls, stem) : NULL;
    if (url)
        return *id ? ts_arena_printf(scratch, "%s#%s", url, id) : url;
    /* Pages above the site's folder are another site's. */
    if (is_extra_file(comments->config, path) ||
        (stem && (g_str_has_prefix(path, "../") || *path == '/')))
        return address;
    g_autofree char *folder = g_path_get_dirname(renderer->place->origin->file->path);
    *is_dead =
        !*path || !g_file_test(ts_arena_printf(scratch, "%s/%s", folder, path), G_FILE_TEST_EXISTS);
    return NULL;
}

bool ts_open_address_link(TsDocRenderer *renderer, const char *address, const char *title)
{
    const char *url = address;
    bool is_dead = false;
    if (g_str_has_prefix(address, "www."))
        url = ts_arena_printf(renderer->worker->scratch, "https://%s", address);
    else if (renderer->comments && !ts_url_is_absolute(address))
        url = resolve_address(renderer, address, &is_dead);
    /* Of all addresses, Doxygen checks only those of Markdown files. */
    if (is_dead)
        ts_report_piece(renderer->worker, ts_place_of(renderer, address),
                        !g_str_has_suffix(address, ".md"), "the link to '%s' leads nowhere",
                        address);
    return open_link(renderer, "<a href=\"", url, title);
}
