/* The names of pages, which are Doxygen's. */
#include "symbols/dialect.h"

enum {
    LONG_NAME_BYTES = 128,
    KEPT_BYTES = 96
};

/* The files of one name. */
typedef struct {
    const TsSymbol *first;
    size_t folder_bytes; /* Of the folder that they all lie in. */
} Twins;

typedef struct {
    TsSymbols *symbols;
    const TsConfig *config;
    GHashTable *taken;   /* A page's name -> how many have wanted it. */
    GHashTable *twins;   /* A file's name -> Twins */
    size_t shared_bytes; /* Of the leading part of directories' paths that is not hashed. */
} Namer;

typedef enum {
    ESCAPE_ALL = 0,
    KEEP_UNDERSCORES = 1, /* For the id of a page. */
    AS_IN_1_8 = 2,
} Escaping;

const char *ts_doxygen_kind(TsSymbolKind kind)
{
    static const char *const words[] = {
        [TS_SYMBOL_NAMESPACE] = "namespace", [TS_SYMBOL_CLASS] = "class",
        [TS_SYMBOL_STRUCT] = "struct",       [TS_SYMBOL_UNION] = "union",
        [TS_SYMBOL_CONCEPT] = "concept",     [TS_SYMBOL_FILE] = "file",
        [TS_SYMBOL_DIRECTORY] = "dir",       [TS_SYMBOL_GROUP] = "group",
        [TS_SYMBOL_PAGE] = "page",           [TS_SYMBOL_EXAMPLE] = "page",
        [TS_SYMBOL_ENUM] = "enumeration",    [TS_SYMBOL_ENUMERATOR] = "enumvalue",
        [TS_SYMBOL_FUNCTION] = "function",   [TS_SYMBOL_VARIABLE] = "variable",
        [TS_SYMBOL_TYPEDEF] = "typedef",     [TS_SYMBOL_MACRO] = "define",
        [TS_SYMBOL_FRIEND_CLASS] = "friend",
    };
    return words[kind];
}

const char *ts_stripped_path(const TsConfig *config, const char *path)
{
    const char *rest = ts_path_within(config->strip_from_path, path);
    return rest ? rest : path;
}

static void append_escaped(GString *out, const TsConfig *config, const char *text,
                           Escaping escaping)
{
    static const char first_marks[] = ":/<>*&|.!";
    static const char later_marks[] = ", {}?^%()+=$\\@][#\"~';`";
    /* Releases that wrote capitals had only the first four letters. */
    const char *digits =
        escaping & AS_IN_1_8 ? G_CSET_DIGITS "ABCDefghijkl" : G_CSET_DIGITS G_CSET_a_2_z;
    for (const char *at = text; *at; at++) {
        const char *mark;
        if (g_ascii_isupper(*at) && !config->case_sense_names)
            g_string_append_c(g_string_append_c(out, '_'), g_ascii_tolower(*at));
        else if (g_ascii_isalnum(*at) || *at == '-' ||
                 ((unsigned char)*at > 127 && config->allow_unicode_names))
            g_string_append_c(out, *at);
        else if (*at == '_')
            g_string_append(out, escaping & KEEP_UNDERSCORES ? "_" : "__");
        else if ((mark = strchr(first_marks, *at)))
            g_string_append_c(g_string_append_c(out, '_'), digits[mark - first_marks + 1]);
        else if ((mark = strchr(later_marks, *at)))
            g_string_append_c(g_string_append(out, "_0"), digits[mark - later_marks]);
        else
            g_string_append_printf(out, "_x%02X", (unsigned char)*at);
    }
}

static const char *escaped(const Namer *namer, const char *text, Escaping escaping)
{
    g_autoptr(GString) name = g_string_new(NULL);
    append_escaped(name, namer->config, text, escaping);
    if (name->len >= LONG_NAME_BYTES) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, name->str, -1);
        size_t kept = KEPT_BYTES;
        while ((name->str[kept] & 0xC0) == 0x80)
            kept--;
        g_string_append(g_string_truncate(name, kept), digest);
    }
    return ts_arena_strdup(namer->symbols->arena, name->str);
}

TsStrings ts_markdown_ids(TsSymbols *symbols, const TsSymbol *file)
{
    const char *path = ts_node(file)->path, *stripped = ts_stripped_path(symbols->config, path);
    /* Doxygen would spell out a path outside STRIP_FROM_PATH, and so reveal it. */
    g_autofree char *stem = g_strdup(stripped == path ? file->qualified_name : stripped);
    char *dot = strrchr(stem, '.');
    if (dot && !strchr(dot, '/'))
        *dot = '\0';
    g_autoptr(GString) newest = g_string_new("md_");
    append_escaped(newest, symbols->config, stem, ESCAPE_ALL);
    TsStrings ids = {0};
    ts_strings_add(symbols->arena, &ids, ts_arena_strdup(symbols->arena, newest->str));
    ts_strings_add(symbols->arena, &ids,
                   ts_arena_printf(symbols->arena, "md_%s", g_strdelimit(stem, "/ ", '_')));
    g_strcanon(stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
    ts_strings_add(symbols->arena, &ids, ts_arena_printf(symbols->arena, "md_%s", stem));
    return ids;
}

static char *twin_key(const Namer *namer, const TsSymbol *file)
{
    return namer->config->case_sense_names ? g_strdup(file->name) : g_ascii_strdown(file->name, -1);
}

static Twins *twins_of(const Namer *namer, const TsSymbol *file)
{
    g_autofree char *key = twin_key(namer, file);
    return g_hash_table_lookup(namer->twins, key);
}

static void find_twins(Namer *namer)
{
    TsSymbols *symbols = namer->symbols;
    for (size_t i = 0; i < symbols->outlines->count; i++) {
        const TsSymbol *file = ts_symbols_file(symbols, symbols->reading_order[i]->input);
        Twins *twins = twins_of(namer, file);
        if (!twins) {
            twins = ts_arena_copy(symbols->arena, &(Twins){file, SIZE_MAX}, sizeof *twins);
            g_hash_table_insert(namer->twins, twin_key(namer, file), twins);
        }
        twins->folder_bytes =
            MIN(twins->folder_bytes,
                ts_shared_folder_length(ts_node(file)->path, ts_node(twins->first)->path));
    }
}

/* Doxygen has a directory for each folder above an input, but for STRIP_FROM_PATH and its parents.
 */
static size_t first_directory_start(const TsConfig *config, const char *path)
{
    size_t start = 1;
    for (size_t i = 0; i < config->strip_from_path.count; i++)
        start = MAX(start, ts_shared_folder_length(path, config->strip_from_path.items[i]));
    return start;
}

static void find_shared_folder(Namer *namer)
{
    const char *first = NULL;
    namer->shared_bytes = SIZE_MAX;
    for (size_t i = 0; i < namer->symbols->outlines->count; i++) {
        const char *path = ts_node(namer->symbols->inputs[i].symbol)->path;
        size_t start = first_directory_start(namer->config, path);
        if (!strchr(path + start, '/'))
            continue;
        first = first ? first : path;
        namer->shared_bytes =
            MIN(ts_shared_folder_length(path, first), MIN(start, namer->shared_bytes));
    }
}

/* The text that is escaped to give a compound's page its name. */
static void append_identity(const Namer *namer, GString *text, const TsSymbol *symbol)
{
    if (symbol->kind == TS_SYMBOL_FILE) {
        g_string_append(text, ts_node(symbol)->path + twins_of(namer, symbol)->folder_bytes);
    } else if (symbol->declaration) {
        g_string_append(text, ts_doxygen_kind(symbol->kind));
        ts_append_legacy_name(text, symbol);
    } else {
        g_string_append(text, symbol->kind == TS_SYMBOL_GROUP ? "group_" : "");
        g_string_append(text, symbol->name);
        g_string_append(text, symbol->kind == TS_SYMBOL_EXAMPLE ? "-example" : "");
    }
}

static const char *directory_name(const Namer *namer, const char *folder)
{
    g_autofree char *path = g_strconcat(folder, "/", NULL);
    g_autofree char *digest = g_compute_checksum_for_string(
        G_CHECKSUM_MD5, path + MIN(namer->shared_bytes, strlen(path)), -1);
    return ts_arena_printf(namer->symbols->arena, "dir_%s", digest);
}

/* `beside` is the page whose subfolder this one shares, or NULL to stay at the top. */
static const char *url_of(const Namer *namer, const char *name, const char *beside)
{
    const TsConfig *config = namer->config;
    if (!config->create_subdirs || !beside)
        return ts_arena_printf(namer->symbols->arena, "%s%s", name, config->html_file_extension);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, beside, -1);
    unsigned last = (unsigned)g_ascii_strtoull(digest + 30, NULL, 16);
    return ts_arena_printf(namer->symbols->arena, "d%c/d%02x/%s%s", digest[29],
                           last & ((1U << CLAMP(config->create_subdirs_level, 0, 8)) - 1), name,
                           config->html_file_extension);
}

/* Namesakes that Doxygen would run together get a number. */
static const char *claim(const Namer *namer, const char *name)
{
    unsigned count = GPOINTER_TO_UINT(g_hash_table_lookup(namer->taken, name)) + 1;
    g_hash_table_insert(namer->taken, (char *)name, GUINT_TO_POINTER(count));
    return count == 1 ? name
                      : claim(namer, ts_arena_printf(namer->symbols->arena, "%s-%u", name, count));
}

static Escaping escaping_of(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_PAGE || symbol->kind == TS_SYMBOL_EXAMPLE ? KEEP_UNDERSCORES
                                                                               : ESCAPE_ALL;
}

static void name_page(const Namer *namer, TsSymbol *symbol)
{
    g_autoptr(GString) identity = g_string_new(NULL);
    bool is_directory = symbol->kind == TS_SYMBOL_DIRECTORY;
    append_identity(namer, identity, symbol);
    const char *wanted = is_directory ? directory_name(namer, ts_node(symbol)->path)
                                      : escaped(namer, identity->str, escaping_of(symbol));
    const char *page = ts_node(symbol)->page = claim(namer, wanted);
    if (symbol->file && ts_has_listing(namer->config, symbol)) {
        const char *listing = ts_arena_printf(namer->symbols->arena, "%s_source", page);
        symbol->file->listing_url = url_of(namer, claim(namer, listing), page);
    }
    if (!ts_node(symbol)->is_shown)
        return;
    symbol->home = symbol;
    symbol->url = url_of(namer, page, is_directory || strcmp(page, "index") == 0 ? NULL : page);
    if (ts_symbol_is_class(symbol)) {
        const char *list =
            claim(namer, escaped(namer, g_string_append(identity, "-members")->str, ESCAPE_ALL));
        symbol->members_url = url_of(namer, list, list);
    }
}

static void add_former_name(const Namer *namer, TsSymbol *symbol, const char *name)
{
    if (!g_hash_table_contains(namer->taken, name))
        ts_strings_add(
            namer->symbols->arena, &symbol->former_urls,
            url_of(namer, claim(namer, name), symbol->kind == TS_SYMBOL_DIRECTORY ? NULL : name));
}

/* Doxygen repeats a class's page in each scope that names it with `using`. */
static void add_imported_names(const Namer *namer, TsSymbol *symbol)
{
    TS_EACH(const TsDeclaration, using, ts_node(symbol)->importers) {
        g_autoptr(GString) identity = g_string_new(ts_doxygen_kind(symbol->kind));
        const TsSymbol *scope = ts_symbols_of(namer->symbols, using->scope);
        if (!namer->config->doxyfile[0] || (scope && !ts_node(scope)->is_shown))
            continue;
        if (scope) {
            ts_append_legacy_name(identity, scope);
            g_string_append(identity, "::");
        }
        add_former_name(namer, symbol,
                        escaped(namer, g_string_append(identity, using->name)->str, ESCAPE_ALL));
    }
}

/* Outside STRIP_FROM_PATH, Doxygen has pages for folders above those that we show. */
static void add_outer_directories(const Namer *namer, TsSymbol *top)
{
    g_autofree char *path = g_strdup(ts_node(top)->path);
    size_t start = first_directory_start(namer->config, path);
    for (char *slash; (slash = strrchr(path, '/')) && slash > path + start;) {
        *slash = '\0';
        add_former_name(namer, top, directory_name(namer, path));
    }
}

/* Where letter case is ignored, Doxygen spells each of `aB.h` and `ab.h` as the first. */
static void add_twins_spelling(const Namer *namer, TsSymbol *file)
{
    const Twins *twins = twins_of(namer, file);
    const char *path = ts_node(file)->path + twins->folder_bytes;
    if (strcmp(twins->first->name, file->name) == 0)
        return;
    g_autofree char *identity = g_strdup_printf("%.*s%s", (int)(strlen(path) - strlen(file->name)),
                                                path, twins->first->name);
    add_former_name(namer, file, escaped(namer, identity, ESCAPE_ALL));
}

static void add_former_names(const Namer *namer, TsSymbol *symbol)
{
    if (symbol->kind == TS_SYMBOL_DIRECTORY && !symbol->parent && namer->config->doxyfile[0])
        add_outer_directories(namer, symbol);
    if (symbol->file)
        add_twins_spelling(namer, symbol);
    add_imported_names(namer, symbol);
    TsStrings ids = ts_node(symbol)->other_ids;
    for (size_t i = 0; i < ids.count; i++)
        add_former_name(namer, symbol, escaped(namer, ids.items[i], KEEP_UNDERSCORES));
    if (symbol->kind == TS_SYMBOL_DIRECTORY || !strstr(ts_node(symbol)->page, "_0") ||
        (symbol->flags & TS_IS_UNNAMED))
        return;
    g_autoptr(GString) identity = g_string_new(NULL);
    append_identity(namer, identity, symbol);
    add_former_name(namer, symbol, escaped(namer, identity->str, escaping_of(symbol) | AS_IN_1_8));
}

/* Of namesakes, the one that users can include keeps Doxygen's name. */
static bool has_first_claim(const TsSymbol *symbol)
{
    return !ts_symbol_is_class(symbol) || (symbol->declaration->input->kind == TS_INPUT_HEADER &&
                                           !(symbol->flags & TS_IS_ALTERNATIVE));
}

void ts_name_pages(TsSymbols *symbols)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) twins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Namer namer = {symbols, symbols->config, taken, twins, 0};
    find_twins(&namer);
    find_shared_folder(&namer);
    for (int is_first = 1; is_first >= 0; is_first--)
        for (uint32_t i = 0; i < symbols->all.count; i++) {
            TsSymbol *symbol = symbols->all.items[i];
            if (ts_symbol_is_compound(symbol) && (ts_node(symbol)->is_shown || symbol->file) &&
                has_first_claim(symbol) == is_first)
                name_page(&namer, symbol);
        }
    for (uint32_t i = 0; i < symbols->all.count; i++)
        if (symbols->all.items[i]->home)
            add_former_names(&namer, symbols->all.items[i]);
}
