/* Finds what a command such as `\class` or `\fn` says that its comment is about. */
#include "comments/project.h"
#include "comments/scanner.h"
#include "config/paths.h"

#include <string.h>

/* The qualified name that ends at @p end, without template arguments. */
static char *name_before(const char *start, const char *end)
{
    GString *name = g_string_new(NULL);
    while (end > start && end[-1] == ' ')
        end--;
    for (int depth = 0; end > start; end--) {
        char c = end[-1];
        if (c == '>' && (depth || !name->len || name->str[name->len - 1] == ':'))
            depth++;
        else if (depth)
            depth -= c == '<';
        else if (ts_is_word_byte(c) || c == ':' || c == '~')
            g_string_append_c(name, c);
        else
            break;
    }
    return g_strreverse(g_string_free(name, FALSE));
}

/* The first of @p marks outside template arguments, or the end. */
static const char *find_outside_templates(const char *at, const char *marks)
{
    for (int depth = 0; *at && (depth > 0 || !strchr(marks, *at)); at++)
        depth += (*at == '<') - (*at == '>');
    return at;
}

/* Takes the name and parameters from a declaration such as `char *A<T>::f(int n) const`. */
static char *declared_name(const char *text, const char **arguments)
{
    const char *keyword = strstr(text, "operator");
    if (keyword && !ts_is_word_byte(keyword[strlen("operator")])) {
        const char *symbol = keyword + strlen("operator");
        g_autofree char *head = name_before(text, symbol);
        symbol += strspn(symbol, " ");
        const char *end = *symbol ? symbol + 1 + strcspn(symbol + 1, "(") : symbol;
        *arguments = *end ? end : NULL;
        return g_strchomp(g_strdup_printf("%s%s%.*s", head, ts_is_word_byte(*symbol) ? " " : "",
                                          (int)(end - symbol), symbol));
    }
    const char *end = find_outside_templates(text, "([=;");
    if (*end == '(' && end[1 + strspn(end + 1, " ")] == '*')
        return name_before(text, end + strcspn(end, ")"));
    *arguments = *end == '(' ? end : NULL;
    return name_before(text, end);
}

static bool is_named(const TsSymbol *symbol, const char *name)
{
    const char *last = g_strrstr(name, "::");
    return symbol && strcmp(symbol->name, last ? last + 2 : name) == 0;
}

/* A class that is only described, such as the interface that a template asks for, gets a page. Its
 * id is chosen so that the page has the name that Doxygen gives such a class. */
static TsSymbol *describe_class(TsComments *comments, const TsPiece *piece, const char *name)
{
    char *title = ts_arena_strdup(comments->workers->arena, name);
    g_autoptr(GString) id = g_string_new(title);
    g_string_replace(id, "_", "__", 0);
    g_string_prepend(id, piece->command->name);
    TsSymbol *page = ts_symbols_find_label(comments->symbols, TS_SYMBOL_PAGE, id->str);
    if (!page || page->is_external)
        page = ts_symbols_add(comments->symbols, TS_SYMBOL_PAGE, id->str, title, NULL);
    g_hash_table_insert(comments->described, title, page);
    if (strchr(title, ':'))
        g_hash_table_insert(comments->described, strrchr(title, ':') + 1, page);
    return page;
}

static TsSymbol *find_code(TsComments *comments, const TsPassage *passage, const TsPiece *piece)
{
    const TsComment *comment = passage->comment;
    TsSymbol *next = comment ? ts_symbols_of(comments->symbols, comment->target) : NULL;
    const char *arguments = NULL;
    g_autofree char *name =
        declared_name(piece->kind == TS_PIECE_ENTITY ? piece->word : piece->text, &arguments);
    bool wants_class = ts_piece_has_label(piece, "class");
    bool fits_next = is_named(next, name) && (!wants_class || ts_symbol_is_compound(next));
    if (!*name || (fits_next && (piece->kind == TS_PIECE_ENTITY || !arguments)))
        return next;
    const TsSymbol *scope = piece->origin->scope;
    TsSymbol *found = ts_symbols_find(comments->symbols, scope, name, arguments);
    if (!found && !fits_next)
        found = ts_symbols_find(comments->symbols, scope, name, NULL);
    if (found && wants_class && (found->flags & TS_IS_CONSTRUCTOR))
        found = found->parent;
    if (found && !found->is_external)
        return found;
    return fits_next ? next : wants_class ? describe_class(comments, piece, name) : NULL;
}

static TsSymbol *find_file(TsComments *comments, const TsPassage *passage, const TsPiece *piece)
{
    TsSymbol *own = ts_symbols_file(comments->symbols, passage->file);
    if (ts_piece_has_label(piece, "dir")) {
        g_autofree char *path =
            g_strndup(piece->word, strlen(piece->word) - g_str_has_suffix(piece->word, "/"));
        return *path ? ts_symbols_find_path(comments->symbols, path) : own ? own->parent : NULL;
    }
    if (!*piece->word || g_ascii_strcasecmp(ts_path_name(piece->word), passage->file->name) == 0)
        return own;
    TsSymbol *named = ts_symbols_find_path(comments->symbols, piece->word);
    if (!named)
        ts_warn(comments->workers, piece, "no one input file is called '%s'; this one is '%s'",
                piece->word, passage->file->name);
    return named ? named : own;
}

static TsSymbol *find(TsComments *comments, const TsPassage *passage, const TsPiece *piece)
{
    switch (piece->kind) {
    case TS_PIECE_GROUP:
        return ts_symbols_find_label(comments->symbols, TS_SYMBOL_GROUP, piece->word);
    case TS_PIECE_PAGE:
        return ts_symbols_find_label(comments->symbols, TS_SYMBOL_PAGE, piece->word);
    case TS_PIECE_MAINPAGE:
        return ts_symbols_find_label(comments->symbols, TS_SYMBOL_PAGE, "index");
    case TS_PIECE_EXAMPLE:
        return ts_symbols_find_label(comments->symbols, TS_SYMBOL_EXAMPLE, piece->word);
    case TS_PIECE_FILE:
        return find_file(comments, passage, piece);
    default:
        return find_code(comments, passage, piece);
    }
}

TsSymbol *ts_subject_find(TsComments *comments, const TsPassage *passage, const TsPiece *piece)
{
    TsSymbol *subject = find(comments, passage, piece);
    if (!subject)
        ts_warn(comments->workers, piece,
                "this comment is left out, as '\\%s %s' names nothing in the input",
                piece->command->name, *piece->word ? piece->word : piece->text);
    return subject;
}
