/* Finds the files that comments name, and writes the pictures and quotations from them. A comment
 * can only reach files within the project. */
#include "comments/render.h"
#include "comments/scanner.h"
#include "config/paths.h"

#include <stdlib.h>
#include <string.h>

/* In bytes of text that take as long to render. */
enum {
    COST_OF_A_LOOKUP = 1024,
    BYTES_SEARCHED_PER_BYTE = 64
};

static bool lies_in(const char *real_path, TsStrings places)
{
    for (size_t i = 0; i < places.count; i++) {
        g_autofree char *place = realpath(places.items[i], NULL);
        if (place && place[1] && g_str_has_prefix(real_path, place) &&
            strchr("/", real_path[strlen(place)]))
            return true;
    }
    return false;
}

static bool is_project_file(const TsConfig *config, const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return real && g_file_test(real, G_FILE_TEST_IS_REGULAR) &&
           (lies_in(real, config->example_path) || lies_in(real, config->image_path) ||
            lies_in(real, config->strip_from_path) || lies_in(real, config->input));
}

static void note_use(TsDocWorker *worker, const char *path, const char *name)
{
    TsDocFile file = {ts_arena_strdup(worker->arena, path),
                      name ? ts_arena_strdup(worker->arena, name) : NULL};
    ts_list_add(worker->arena, &worker->files, ts_arena_copy(worker->arena, &file, sizeof file));
}

static void list_files(TsComments *comments, TsDocWorker *worker, TsFileIndex *index,
                       bool is_picture)
{
    const TsConfig *config = comments->config;
    TsArena *arena = comments->index_arena;
    TsStrings folders;
    TsStrings paths =
        is_picture ? ts_files_find(arena, config->image_path, (TsStrings){(const char *[]){"*"}, 1},
                                   config->recursive, &folders)
                   : ts_files_find(arena, config->example_path, config->example_patterns,
                                   config->example_recursive, &folders);
    for (size_t i = 0; i < folders.count; i++)
        note_use(worker, folders.items[i], NULL);
    for (size_t i = 0; !is_picture && i < comments->inputs->count; i++)
        ts_strings_add(arena, &paths, comments->inputs->files[i].path);
    for (size_t i = 0; i < paths.count; i++)
        ts_path_endings_add(index->by_ending, arena, paths.items[i], paths.items[i]);
    index->is_filled = true;
}

/* The first listed file whose path ends in @p name. */
static const char *find_listed(const TsDocRenderer *renderer, const char *name, bool is_picture)
{
    TsComments *comments = renderer->comments;
    TsFileIndex *index = is_picture ? &comments->images : &comments->examples;
    g_mutex_lock(&comments->lock);
    if (!index->is_filled)
        list_files(comments, renderer->worker, index, is_picture);
    g_mutex_unlock(&comments->lock);
    const TsList *paths =
        g_hash_table_lookup(index->by_ending, name + (g_str_has_prefix(name, "./") ? 2 : 0));
    return paths ? paths->items[0] : NULL;
}

static const char *find_in(const TsDocRenderer *renderer, const char *folder, const char *name)
{
    g_autofree char *joined = g_build_filename(g_path_is_absolute(name) ? "" : folder, name, NULL);
    const char *path = ts_absolute_path(renderer->worker->scratch, joined);
    note_use(renderer->worker, path, NULL);
    return is_project_file(renderer->comments->config, path) ? path : NULL;
}

static const char *locate(TsDocRenderer *renderer, const char *name, bool is_picture)
{
    if (!ts_spend(renderer->comments, renderer->place, COST_OF_A_LOOKUP))
        return NULL;
    const TsConfig *config = renderer->comments->config;
    TsStrings folders = is_picture ? config->image_path : config->example_path;
    g_autofree char *own_folder = g_path_get_dirname(renderer->place->origin->file->path);
    const char *path = is_picture ? find_in(renderer, own_folder, name) : NULL;
    for (size_t i = 0; !path && i < folders.count; i++)
        path = find_in(renderer, folders.items[i], name);
    path = path ? path : find_listed(renderer, name, is_picture);
    path = path ? path : find_in(renderer, own_folder, name);
    return path ? path : find_in(renderer, ".", name);
}

static bool is_picture_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    g_autofree char *extension = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(
        (const char *[]){"png", "jpg", "jpeg", "gif", "svg", "webp", "avif", "bmp", "ico", NULL},
        extension);
}

/* A picture keeps its name if IMAGE_PATH gives that name to it. Others get a folder each, as two
 * may share a name. */
static const char *publish_picture(TsDocRenderer *renderer, const char *path)
{
    const char *name = ts_path_name(path);
    if (g_strcmp0(find_listed(renderer, name, true), path) != 0) {
        size_t shared =
            ts_shared_folder_length(path, renderer->comments->config->strip_from_path.items[0]);
        g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, path + shared, -1);
        name = ts_arena_printf(renderer->worker->scratch, "images/%.8s-%s", sum, name);
    }
    note_use(renderer->worker, path, name);
    return name;
}

void ts_write_picture(TsDocRenderer *renderer, const char *name, const char *text,
                      const char *style)
{
    bool is_remote = ts_url_is_absolute(name);
    g_autofree char *decoded = g_uri_unescape_string(name, NULL);
    const char *path =
        renderer->comments && !is_remote ? locate(renderer, decoded ? decoded : name, true) : NULL;
    if (path && is_picture_name(path)) {
        TsObject *data = ts_object_new(renderer->worker->scratch);
        ts_set_text(data, "url", publish_picture(renderer, path));
        ts_set_text(data, "text", text);
        ts_set_text(data, "style", style);
        ts_write_inline(renderer, ts_part_markup(renderer, "picture", data));
        return;
    }
    if (!is_remote)
        ts_warn(renderer->worker, ts_place_of(renderer, name),
                "cannot find the picture '%s'; is its folder in IMAGE_PATH?", name);
    bool is_link = is_remote && ts_open_address_link(renderer, name, "");
    text = *text || !is_link ? text : name;
    ts_write_literal(renderer, text, strlen(text));
    if (is_link)
        ts_close_link(renderer);
}

static const char *load_quoted_file(TsComments *comments, const char *path)
{
    TsConfig unfiltered = *comments->config;
    unfiltered.input_filter = "";
    unfiltered.filter_patterns = (TsStrings){0};
    TsInput file = {.path = path, .given_path = path};
    g_autoptr(TsArena) scratch = ts_arena_new();
    g_autoptr(TsDiagnostics) faults = ts_diagnostics_new_collector();
    if (!ts_input_load(&file, scratch, &unfiltered, faults))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    ts_text_clean(text, file.text, file.length, unfiltered.tab_size);
    char *kept = ts_arena_copy(comments->index_arena, text->str, text->len);
    g_hash_table_insert(comments->quoted, ts_arena_strdup(comments->index_arena, path), kept);
    return kept;
}

/* Each file is read once, as one often holds many snippets. */
static const char *read_quoted_file(TsDocRenderer *renderer, const TsPiece *piece)
{
    TsComments *comments = renderer->comments;
    renderer->place = piece;
    const char *path = strcmp(piece->word, "this") == 0 ? piece->origin->file->path
                                                        : locate(renderer, piece->word, false);
    if (!path) {
        ts_warn(renderer->worker, piece,
                "cannot find the file '%s'; is its folder in EXAMPLE_PATH?", piece->word);
        return NULL;
    }
    note_use(renderer->worker, path, NULL);
    g_mutex_lock(&comments->lock);
    const char *text = g_hash_table_lookup(comments->quoted, path);
    text = text ? text : load_quoted_file(comments, path);
    g_mutex_unlock(&comments->lock);
    if (!text)
        ts_warn(renderer->worker, piece, "cannot read the file '%s'", piece->word);
    return text;
}

static bool may_search(TsDocRenderer *renderer, const TsPiece *piece, const char *text)
{
    return text && !renderer->comments->is_refused &&
           ts_spend(renderer->comments, piece, strlen(text) / BYTES_SEARCHED_PER_BYTE);
}

static const char *line_start(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

static const char *line_after(const char *at)
{
    at += strcspn(at, "\n");
    return at + (*at == '\n');
}

const char *ts_quoted_text(TsDocRenderer *renderer, const TsPiece *piece)
{
    TsArena *scratch = renderer->worker->scratch;
    const char *text = read_quoted_file(renderer, piece);
    if (!may_search(renderer, piece, text))
        return NULL;
    if (piece->kind != TS_PIECE_SNIPPET)
        return text;
    const char *mark = ts_arena_printf(scratch, "[%s]", piece->text), *first = strstr(text, mark);
    const char *second = first ? strstr(line_after(first), mark) : NULL;
    if (second)
        return ts_block_copy(scratch, line_after(first), line_start(text, second));
    ts_warn(renderer->worker, piece, "'%s' does not hold the mark '%s' twice", piece->word, mark);
    return NULL;
}

/* The lines such as `//! [setup]` that mark snippets mean nothing to a reader. */
static const char *without_marks(TsArena *arena, const char *code)
{
    char *kept = ts_arena_alloc(arena, strlen(code) + 1), *to = kept;
    for (const char *line = code, *next; *line; line = next) {
        next = line_after(line);
        const char *at = line + strspn(line, " ");
        if (g_str_has_prefix(at, "//!") || g_str_has_prefix(at, "///")) {
            at += strlen("//!") + strspn(at + strlen("//!"), " ");
            const char *close = *at == '[' ? memchr(at, ']', (size_t)(next - at)) : NULL;
            if (close && ts_is_blank(close + 1, (size_t)(next - close - 1)))
                continue;
        }
        to = mempcpy(to, line, (size_t)(next - line));
    }
    return kept;
}

static const char *language_of(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? dot + 1 : strcmp(name, "this") == 0 ? "c" : "text";
}

/* `\skip`, `\skipline`, `\until` and `\line`. */
static void walk_lines(TsDocRenderer *renderer, const TsPiece *piece)
{
    TsFileWalk *walk = &renderer->walk;
    if (!may_search(renderer, piece, walk->next))
        return;
    const char *start = walk->next, *match = strstr(start, piece->text);
    if (match && ts_piece_has_label(piece, "line")) {
        start = line_start(start, start + strspn(start, " \n"));
        walk->next = line_after(start);
        if (match < walk->next)
            g_string_append_len(walk->quoted, start, walk->next - start);
    } else if (match && ts_piece_has_label(piece, "skip")) {
        walk->next = line_start(start, match);
    } else if (match) {
        start = ts_piece_has_label(piece, "until") ? start : line_start(start, match);
        walk->next = line_after(match);
        g_string_append_len(walk->quoted, start, walk->next - start);
    } else {
        ts_warn(renderer->worker, piece, "no further line of '%s' holds '%s'", walk->name,
                piece->text);
    }
}

void ts_write_quotation(TsDocRenderer *renderer, size_t index)
{
    const TsPiece *piece = renderer->pieces.items[index];
    TsFileWalk *walk = &renderer->walk;
    if (piece->kind == TS_PIECE_WALK) {
        walk_lines(renderer, piece);
        const TsPiece *next = ts_next_visible(renderer->pieces, index);
        if (walk->quoted->len && (!next || next->kind != TS_PIECE_WALK) &&
            ts_spend(renderer->comments, piece, walk->quoted->len)) {
            ts_write_code(renderer, g_strchomp(walk->quoted->str), language_of(walk->name));
            g_string_truncate(walk->quoted, 0);
        }
        return;
    }
    const char *text = ts_quoted_text(renderer, piece);
    if (piece->kind != TS_PIECE_SNIPPET) {
        walk->next = text;
        walk->name = piece->word;
    }
    if (!text || piece->kind == TS_PIECE_DONTINCLUDE ||
        !ts_spend(renderer->comments, piece, strlen(text)))
        return;
    if (ts_piece_has_label(piece, "html"))
        ts_write_html(renderer, text);
    else if (ts_piece_has_label(piece, "code"))
        ts_write_code(renderer, without_marks(renderer->worker->scratch, text),
                      language_of(piece->word));
    else
        ts_write_code(renderer, text, "text");
}
