/* Runs the two passes. */
#include "base/parallel.h"
#include "comments/render.h"
#include "config/paths.h"

#include <string.h>

enum {
    MAX_INHERITANCE_STEPS = 1000,
    SYMBOLS_PER_TURN = 16
};

static const TsDoc NO_DOC = {.brief = "", .details = "", .brief_text = "", .details_text = ""};

/* The pages that every site may have, for comments that link to them by address. */
static const char *const FIXED_PAGES[] = {"index",      "annotated", "classes",   "hierarchy",
                                          "namespaces", "files",     "pages",     "examples",
                                          "modules",    "topics",    "functions", "globals"};

/* The nearest documented function that @p symbol overrides. */
static const TsSymbol *documented_base(const TsSymbol *symbol, unsigned *steps)
{
    for (uint32_t i = 0; i < symbol->overrides.count && ++*steps < MAX_INHERITANCE_STEPS; i++) {
        const TsSymbol *base = symbol->overrides.items[i];
        if (base->is_documented || (base = documented_base(base, steps)) != NULL)
            return base;
    }
    return NULL;
}

/* One comment stands before both a type without a name and the variable that has it. */
static const TsSymbol *documented_twin(const TsComments *comments, const TsSymbol *symbol)
{
    const TsDeclaration *twin = symbol->declaration->twin,
                        *type = symbol->declaration->defined_type;
    if (!twin && type && (type->flags & TS_IS_UNNAMED))
        twin = type;
    const TsSymbol *source = ts_symbols_of(comments->symbols, twin);
    return source && source->is_documented ? source : NULL;
}

/* The comment of `typedef struct a a_t` serves the struct under TYPEDEF_HIDES_STRUCT. */
static void share_typedef(TsComments *comments, const TsSymbol *symbol)
{
    TsPhrase type = symbol->declaration->type;
    if (comments->config->typedef_hides_struct && type.count == 2 &&
        (ts_word_is(type.words, "struct") || ts_word_is(type.words, "union"))) {
        g_autofree char *name = g_strndup(type.words[1].text, type.words[1].length);
        TsSymbol *named = ts_symbols_find(comments->symbols, symbol, name, NULL);
        if (named && named->declaration && ts_symbol_is_class(named) && !named->is_documented)
            ts_doc_record_share(comments, named, symbol);
    }
}

static void inherit(TsComments *comments)
{
    TsSymbolList all = ts_symbols_all(comments->symbols);
    for (uint32_t i = 0; i < all.count; i++) {
        TsSymbol *symbol = all.items[i];
        if (symbol->is_documented && symbol->declaration && symbol->kind == TS_SYMBOL_TYPEDEF)
            share_typedef(comments, symbol);
        if (symbol->is_documented || !symbol->declaration)
            continue;
        const TsSymbol *source = documented_twin(comments, symbol);
        for (uint32_t j = 0; source && j < source->groups.count; j++)
            ts_symbols_add_to_group(comments->symbols, source->groups.items[j], symbol);
        if (!source && symbol->twin && symbol->twin->is_documented)
            source = symbol->twin;
        unsigned steps = 0;
        if (!source && comments->config->inherit_docs)
            source = documented_base(symbol, &steps);
        if (source && !source->is_external)
            ts_doc_record_share(comments, symbol, source);
    }
}

/* Whether a brief reads "Name is ...", of a class within @p namespace. */
static bool describes_a_class(const TsSymbol *namespace, TsList brief)
{
    const TsPiece *first = NULL;
    TS_EACH(TsPiece, piece, brief)
        first = !first && ts_piece_is_visible(piece) ? piece : first;
    for (uint32_t i = 0; first && i < namespace->children.count; i++) {
        const TsSymbol *child = namespace->children.items[i];
        if (ts_symbol_is_class(child) && g_str_has_prefix(first->source, child->name) &&
            g_str_has_prefix(first->source + strlen(child->name), " is "))
            return true;
    }
    return false;
}

/* What heads a file, such as its licence, often stands before a namespace without summing it up. */
static void demote_stray_briefs(TsComments *comments)
{
    TsSymbolList all = ts_symbols_all(comments->symbols);
    for (uint32_t i = 0; i < all.count; i++) {
        const TsSymbol *symbol = all.items[i];
        TsDocRecord *record = ts_doc_record_find(comments, symbol);
        if (symbol->kind != TS_SYMBOL_NAMESPACE || !record || record->has_marked_brief ||
            !(record->follows_licence ||
              (symbol->declaration_count > 1 && describes_a_class(symbol, record->brief))))
            continue;
        TS_EACH(TsPiece, piece, record->details)
            ts_list_add(comments->workers->arena, &record->brief, piece);
        record->details = record->brief;
        record->brief = (TsList){0};
    }
}

static void add_deprecations(TsComments *comments)
{
    TsSymbolList all = ts_symbols_all(comments->symbols);
    for (uint32_t i = 0; i < all.count; i++)
        for (uint32_t j = 0; j < all.items[i]->declaration_count; j++)
            if (all.items[i]->declarations[j]->deprecation)
                ts_doc_record_add_deprecation(comments, all.items[i],
                                              all.items[i]->declarations[j]);
}

static GHashTable *new_table(TsComments *comments, bool is_by_name)
{
    GHashTable *table =
        g_hash_table_new(is_by_name ? g_str_hash : NULL, is_by_name ? g_str_equal : NULL);
    g_ptr_array_add(comments->tables, table);
    return table;
}

static void make_tables(TsComments *comments)
{
    comments->tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    comments->file_pages = new_table(comments, true);
    comments->anchors = new_table(comments, true);
    comments->slug_repeats = new_table(comments, true);
    comments->slug_headings = new_table(comments, true);
    comments->described = new_table(comments, true);
    comments->list_entries = new_table(comments, false);
    comments->page_urls = new_table(comments, true);
    comments->quoted = new_table(comments, true);
    comments->examples.by_ending = new_table(comments, true);
    comments->images.by_ending = new_table(comments, true);
    comments->inputs_by_ending = new_table(comments, true);
    for (size_t i = 0; i < comments->inputs->count; i++) {
        const TsInput *input = &comments->inputs->files[i];
        ts_path_endings_add(comments->inputs_by_ending, comments->index_arena, input->path, input);
    }
}

TsComments *ts_comments_scan(const TsOutlines *outlines, const TsInputs *inputs,
                             const TsConfig *config, TsDiagnostics *diagnostics)
{
    TsComments *comments = g_new(TsComments, 1);
    *comments = (TsComments){.inputs = inputs,
                             .config = config,
                             .diagnostics = diagnostics,
                             .templates = ts_templates_new(diagnostics),
                             .workers = g_new0(TsDocWorker, ts_job_count()),
                             .worker_count = ts_job_count(),
                             .records = g_ptr_array_new(),
                             .budget_bytes = ts_budget_for(inputs),
                             .index_arena = ts_arena_new(),
                             .files = g_array_new(FALSE, FALSE, sizeof(TsDocFile))};
    make_tables(comments);
    g_mutex_init(&comments->lock);
    for (unsigned i = 0; i < comments->worker_count; i++)
        comments->workers[i] = (TsDocWorker){.arena = ts_arena_new(), .scratch = ts_arena_new()};
    comments->aliases = ts_aliases_new(comments->index_arena, config->aliases);
    comments->passages = ts_passages_scan(comments, outlines);
    ts_templates_prepare(comments->templates, "comments/");
    return comments;
}

void ts_comments_attach(TsComments *comments, TsSymbols *symbols)
{
    comments->symbols = symbols;
    ts_structure_read(comments, comments->passages);
    demote_stray_briefs(comments);
    inherit(comments);
    add_deprecations(comments);
}

static void render_symbol(TsComments *comments, TsDocWorker *worker, const TsSymbol *symbol)
{
    TsDocRecord *record = ts_doc_record_find(comments, symbol);
    if (comments->is_refused || symbol->is_external ||
        (!symbol->url && symbol->kind != TS_SYMBOL_MEMBER_GROUP))
        return;
    ts_check_symbol(comments, worker, symbol);
    if (!record)
        return;
    TsDocRenderer settings = {.comments = comments,
                              .worker = worker,
                              .templates = comments->templates,
                              .symbol = symbol,
                              .is_inline = true};
    TsDoc *doc = &record->doc;
    doc->brief = ts_arena_strdup(
        worker->arena, ts_render_pieces(&settings, ts_pieces_gather(&settings, symbol, true)));
    doc->brief_text = ts_plain_text(worker->arena, doc->brief);
    settings.is_inline = false;
    TsList details = ts_pieces_gather(&settings, symbol, false);
    ts_doc_set_details(worker->arena, doc, ts_render_pieces(&settings, details));
    TS_EACH(TsPiece, piece, details)
        doc->deprecated |= ts_piece_has_label(piece, "deprecated");
    ts_arena_reset(worker->scratch);
}

static void render_symbols(size_t turn, unsigned thread, void *context)
{
    TsComments *comments = context;
    TsSymbolList all = ts_symbols_all(comments->symbols);
    for (size_t i = turn * SYMBOLS_PER_TURN; i < MIN((turn + 1) * SYMBOLS_PER_TURN, all.count); i++)
        render_symbol(comments, &comments->workers[thread], all.items[i]);
}

static void list_pages(TsComments *comments)
{
    TsArena *arena = comments->workers->arena;
    const char *extension = comments->config->html_file_extension;
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED_PAGES); i++)
        g_hash_table_insert(comments->page_urls, (char *)FIXED_PAGES[i],
                            ts_arena_printf(arena, "%s%s", FIXED_PAGES[i], extension));
    TsSymbolList all = ts_symbols_all(comments->symbols);
    for (uint32_t i = 0; i < all.count; i++) {
        const TsSymbol *symbol = all.items[i];
        const char *const urls[] = {ts_symbol_is_compound(symbol) ? symbol->url : NULL,
                                    symbol->file ? symbol->file->listing_url : NULL};
        for (size_t j = 0; j < G_N_ELEMENTS(urls); j++)
            if (urls[j] && g_str_has_suffix(urls[j], extension))
                g_hash_table_insert(
                    comments->page_urls,
                    ts_arena_copy(arena, urls[j], strlen(urls[j]) - strlen(extension)),
                    (char *)urls[j]);
    }
}

static int compare_files(gconstpointer a, gconstpointer b)
{
    const TsDocFile *left = a, *right = b;
    int order = strcmp(left->path, right->path);
    return order ? order : g_strcmp0(left->name, right->name);
}

static void merge_files(TsComments *comments)
{
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(TsDocFile));
    for (unsigned i = 0; i < comments->worker_count; i++)
        TS_EACH(TsDocFile, file, comments->workers[i].files)
            g_array_append_val(all, *file);
    g_array_sort(all, compare_files);
    const TsDocFile *files = (const TsDocFile *)all->data;
    for (guint i = 0; i < all->len; i++)
        if (i == 0 || compare_files(&files[i - 1], &files[i]) != 0)
            g_array_append_val(comments->files, files[i]);
}

bool ts_comments_render(TsComments *comments)
{
    list_pages(comments);
    ts_parallel_for(ts_symbols_all(comments->symbols).count / SYMBOLS_PER_TURN + 1, render_symbols,
                    comments);
    if (comments->is_refused)
        return false;
    ts_add_list_entries(comments);
    ts_add_example_links(comments);
    merge_files(comments);
    ts_warnings_report(comments);
    return true;
}

const TsDoc *ts_comments_doc(const TsComments *comments, const TsSymbol *symbol)
{
    const TsDocRecord *record = ts_doc_record_find(comments, symbol);
    return record && record->doc.details ? &record->doc : &NO_DOC;
}

const TsDocFile *ts_comments_files(const TsComments *comments, size_t *count)
{
    *count = comments->files->len;
    return (const TsDocFile *)comments->files->data;
}

void ts_comments_free(TsComments *comments)
{
    if (!comments)
        return;
    g_ptr_array_unref(comments->tables);
    ts_aliases_free(comments->aliases);
    for (unsigned i = 0; i < comments->worker_count; i++) {
        ts_arena_free(comments->workers[i].arena);
        ts_arena_free(comments->workers[i].scratch);
    }
    g_free(comments->workers);
    ts_arena_free(comments->index_arena);
    ts_templates_free(comments->templates);
    g_ptr_array_unref(comments->records);
    g_array_unref(comments->files);
    g_mutex_clear(&comments->lock);
    g_free(comments);
}
