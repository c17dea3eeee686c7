/* The symbols of files and directories, and which file includes which. */
#include "base/numbers.h"
#include "symbols/table.h"

/* A path that ends so many others is ambiguous, and is not searched. */
enum {
    MOST_NAMESAKES = 256
};

static const char *without_last_part(TsArena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    return ts_arena_copy(arena, path, slash ? (size_t)(slash - path) : 0);
}

static TsSymbol *add_below(TsSymbols *symbols, GHashTable *directories, TsSymbolKind kind,
                           const char *shown, const char *path)
{
    const char *slash = strrchr(shown, '/');
    TsSymbol *parent = NULL;
    if (slash) {
        g_autofree char *above = g_strndup(shown, (size_t)(slash - shown));
        parent = g_hash_table_lookup(directories, above);
        if (!parent)
            parent = add_below(symbols, directories, TS_SYMBOL_DIRECTORY,
                               ts_arena_strdup(symbols->arena, above),
                               without_last_part(symbols->arena, path));
    }
    TsSymbol *symbol = ts_symbol_new(symbols, kind, slash ? slash + 1 : shown, parent);
    symbol->qualified_name = shown;
    ts_node(symbol)->path = path;
    ts_path_endings_add(symbols->paths, symbols->arena, path, symbol);
    if (kind == TS_SYMBOL_DIRECTORY)
        g_hash_table_insert(directories, (char *)shown, symbol);
    return symbol;
}

void ts_add_files(TsSymbols *symbols)
{
    static const TsIndexFile not_indexed = {0};
    g_autoptr(GHashTable) directories = g_hash_table_new(g_str_hash, g_str_equal);
    symbols->indexed_files = TS_NEW(symbols->arena, TsSymbol *, symbols->outlines->count);
    for (size_t i = 0, indexed_count = 0; i < symbols->outlines->count; i++) {
        const TsOutline *outline = &symbols->outlines->files[i];
        TsSymbol *symbol = add_below(symbols, directories, TS_SYMBOL_FILE,
                                     outline->input->shown_path, outline->input->path);
        symbol->file = TS_NEW(symbols->arena, TsFile, 1);
        symbol->file->outline = outline;
        symbols->inputs[i].symbol = symbol;
        symbols->inputs[i].indexed = &not_indexed;
        TsInputKind kind = outline->input->kind;
        if (symbols->index && (kind == TS_INPUT_HEADER || kind == TS_INPUT_SOURCE)) {
            symbols->inputs[i].indexed = &symbols->index->files[indexed_count];
            symbols->indexed_files[indexed_count++] = symbol;
        }
        symbols->inputs[i].declared =
            TS_NEW(symbols->arena, TsSymbol *, outline->declaration_count);
    }
}

static bool ends_in(const char *path, const char *ending)
{
    size_t length = strlen(path), ending_length = strlen(ending);
    return g_str_has_suffix(path, ending) &&
           (length == ending_length || ending[0] == '/' || path[length - ending_length - 1] == '/');
}

static TsSymbol *find_path(const TsSymbols *symbols, const char *path, bool is_external)
{
    while (g_str_has_prefix(path, "./") || g_str_has_prefix(path, "../"))
        path = strchr(path, '/') + 1;
    const TsList *namesakes = g_hash_table_lookup(symbols->paths, path);
    if (!namesakes || namesakes->count > MOST_NAMESAKES)
        return NULL;
    TsSymbol *found = NULL;
    unsigned count = 0;
    TS_EACH(TsSymbol, symbol, *namesakes) {
        if (symbol->is_external != is_external)
            continue;
        if (strchr(path, '/') && strcmp(symbol->qualified_name, path) == 0)
            return symbol;
        found = symbol;
        count++;
    }
    return count == 1 ? found : NULL;
}

TsSymbol *ts_symbols_find_path(const TsSymbols *symbols, const char *path)
{
    g_autofree char *trimmed = g_strndup(path, strlen(path) - g_str_has_suffix(path, "/"));
    TsSymbol *found = find_path(symbols, trimmed, false);
    return found ? found : find_path(symbols, trimmed, true);
}

TsSymbol *ts_included_file(const TsSymbols *symbols, const TsOutline *outline, uint32_t hash,
                           const char *name)
{
    if (!symbols->index) {
        TsSymbol *found = ts_symbols_find_path(symbols, name);
        return found && found->kind == TS_SYMBOL_FILE ? found : NULL;
    }
    const TsIndexFile *indexed = ts_indexed(symbols, outline->input);
    size_t at = TS_FIRST_FROM(indexed->includes, indexed->include_count, hash);
    if (at < indexed->include_count && indexed->includes[at].offset == hash)
        return symbols->indexed_files[indexed->includes[at].file];
    return find_path(symbols, name, true);
}

/* How the project's other folders spell a header is how its users can. */
static void learn_spelling(const TsSymbol *includer, TsSymbol *header, const char *spelling)
{
    const char *known = header->file->include_name;
    if ((includer->parent != header->parent || strchr(spelling, '/')) &&
        ends_in(ts_node(header)->path, spelling) && spelling[0] != '/' &&
        (!known || strlen(spelling) > strlen(known)))
        header->file->include_name = spelling;
}

static const char *include_name(const TsConfig *config, const TsSymbol *file)
{
    const char *path = ts_node(file)->path;
    const char *name = ts_path_within(config->strip_from_inc_path, path);
    if (name)
        return name;
    const char *root = g_strrstr(path, "/include/");
    if (root && strlen(root + strlen("/include/")) <= strlen(file->qualified_name))
        return root + strlen("/include/");
    return file->file->include_name ? file->file->include_name : file->qualified_name;
}

void ts_resolve_includes(TsSymbols *symbols)
{
    for (size_t i = 0; i < symbols->outlines->count; i++) {
        TsSymbol *file = symbols->inputs[i].symbol;
        const TsOutline *outline = file->file->outline;
        TsInclusion *includes = TS_NEW(symbols->arena, TsInclusion, outline->include_count);
        file->file->includes = includes;
        for (size_t j = 0; j < outline->include_count; j++) {
            const TsIncludeLine *line = &outline->includes[j];
            uint32_t hash = ts_tokens_find(&outline->tokens, line->offset)[-2].offset;
            TsSymbol *header = ts_included_file(symbols, outline, hash, line->name);
            includes[j] = (TsInclusion){line, header};
            if (!header || !header->file)
                continue;
            TsSymbolList *includers = &header->file->included_by;
            if (includers->count == 0 || includers->items[includers->count - 1] != file)
                ts_symbol_list_add(symbols->arena, includers, file);
            learn_spelling(file, header, line->name);
        }
    }
    for (size_t i = 0; i < symbols->outlines->count; i++) {
        TsSymbol *file = symbols->inputs[i].symbol;
        file->file->include_name = include_name(symbols->config, file);
    }
}
