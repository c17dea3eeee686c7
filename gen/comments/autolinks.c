/* Links the names in running text that can hardly be ordinary words. */
#include "comments/render.h"
#include "comments/scanner.h"

#include <string.h>

enum {
    LONGEST_NAME = 256
};

/* The end of `name`, `a::~b`, `A#b`, `point.x` or `file.h`. */
static const char *name_end(const char *at, const char *end)
{
    while (at < end) {
        if (ts_is_word_byte(*at))
            at++;
        else if (end - at > 2 && at[0] == ':' && at[1] == ':' &&
                 (ts_is_word_byte(at[2]) || at[2] == '~'))
            at += 3;
        else if (end - at > 1 && (*at == '#' || *at == '.') && ts_is_word_byte(at[1]))
            at += 2;
        else
            break;
    }
    return at;
}

/* Whether a word is spelt as only names are: `IO`, `snake_case` or `camelCase`, but not `Word`. */
static bool is_spelt_as_name(const char *word)
{
    while (*++word)
        if (g_ascii_isupper(*word) || *word == '_')
            return true;
    return false;
}

static const TsSymbol *find_word(const TsDocRenderer *renderer, const char *word, bool is_call)
{
    bool is_qualified = strpbrk(word, ":#") != NULL;
    if (!is_qualified && strchr(word, '.')) {
        const TsSymbol *file = ts_symbols_find_path(renderer->comments->symbols, word);
        if (file && file->kind == TS_SYMBOL_FILE)
            return file;
        const TsSymbol *field = ts_code_find(renderer->comments, renderer->place, word);
        return field && field->kind == TS_SYMBOL_VARIABLE ? field : NULL;
    }

    const TsSymbol *symbol = ts_code_find(renderer->comments, renderer->place, word);
    if (!symbol || is_qualified ||
        (ts_symbol_is_compound(symbol) && symbol->kind != TS_SYMBOL_NAMESPACE))
        return symbol;
    if (symbol->kind == TS_SYMBOL_FUNCTION && is_call)
        return symbol;
    /* A variable's name is too often also that of a parameter. */
    bool is_member = symbol->parent && ts_symbol_is_class(symbol->parent);
    if (symbol->kind == TS_SYMBOL_VARIABLE || (symbol->kind == TS_SYMBOL_FUNCTION && is_member))
        return NULL;
    return is_spelt_as_name(word) && strlen(word) > 3 ? symbol : NULL;
}

/* The function that `draw(double) const` or `W::operator[]` means, which moves @p stop. Words that
 * are not the types of its parameters, as in "value(s)", mean none. */
static const TsSymbol *find_signature(const TsDocRenderer *renderer, const char *start,
                                      const char **stop, const char *end)
{
    bool is_operator = *stop - start >= 8 && memcmp(*stop - 8, "operator", 8) == 0;
    if (*stop == end || !(is_operator || (**stop == '(' && ((*stop)[1] != ')' ||
                                                            g_str_has_prefix(*stop, "() const")))))
        return NULL;
    const char *last = ts_scan_name_end(start);
    if (last <= *stop || last > end || last - start >= LONGEST_NAME)
        return NULL;
    const char *text = ts_arena_copy(renderer->worker->scratch, start, (size_t)(last - start));
    const TsSymbol *symbol = ts_code_find(renderer->comments, renderer->place, text);
    const char *arguments = strchr(text + (*stop - start) + is_operator, '(');
    bool means_any = is_operator && (arguments ? !strcmp(arguments, "()") : !!strchr(text, ':'));
    if (!symbol || symbol->kind != TS_SYMBOL_FUNCTION || symbol == renderer->symbol ||
        !(means_any || (arguments && ts_symbol_takes(symbol, arguments))) ||
        ts_patterns_match(renderer->comments->config->autolink_ignore_words, symbol->name))
        return NULL;
    *stop = last;
    return symbol;
}

/* Returns the symbol that the name from @p start to @p *stop means, and takes in any `()`. */
static const TsSymbol *find_at(const TsDocRenderer *renderer, const char *start, const char **stop,
                               const char *end, bool is_name)
{
    const TsSymbol *symbol = find_signature(renderer, start, stop, end);
    if (symbol)
        return symbol;
    char word[LONGEST_NAME];
    size_t length = (size_t)(*stop - start);
    if (length >= sizeof word || length < 2 || g_ascii_isdigit(*start))
        return NULL;
    const char *letter = start;
    while (letter < *stop && g_ascii_islower(*letter))
        letter++;
    memcpy(word, start, length);
    word[length] = '\0';
    bool has_parentheses = end - *stop >= 2 && (*stop)[0] == '(' && (*stop)[1] == ')';
    /* "value(s)" calls nothing. */
    bool is_call = has_parentheses || (*stop < end && **stop == '(' && is_spelt_as_name(word));
    if (letter == *stop && !is_call && !is_name)
        return NULL;
    symbol = is_name ? ts_code_find(renderer->comments, renderer->place, word)
                     : find_word(renderer, word, is_call);
    if (!symbol || symbol == renderer->symbol ||
        ts_patterns_match(renderer->comments->config->autolink_ignore_words, word))
        return NULL;
    *stop += has_parentheses ? 2 : 0;
    return symbol;
}

static void write_name(TsDocRenderer *renderer, const TsSymbol *symbol, const char *start,
                       const char *end)
{
    g_autoptr(GString) name = g_string_new_len(start, end - start);
    if (g_str_has_prefix(name->str, "::"))
        g_string_erase(name, 0, 2);
    g_string_replace(name, "#", "::", 0);
    bool is_link = ts_open_symbol_link(renderer, symbol);
    ts_write_literal(renderer, name->str, name->len);
    if (is_link)
        ts_close_link(renderer);
}

void ts_write_words(TsDocRenderer *renderer, const char *text, size_t length, bool is_name)
{
    const char *end = text + length, *written = text;
    bool links =
        renderer->comments && renderer->comments->config->autolink_support && !renderer->link_depth;
    for (const char *at = text; links && at < end;) {
        const char *stop = *at == '.' || *at == '#' ? at : name_end(at, end);
        if (stop == at) {
            at++;
            continue;
        }
        bool is_part =
            (at > text && (at[-1] == '>' || at[-1] == '.' || (unsigned char)at[-1] > 127)) ||
            (stop < end && (unsigned char)*stop > 127);
        const TsSymbol *symbol =
            is_part ? NULL
                    : find_at(renderer, at, &stop, end, is_name && at == text && stop == end);
        if (symbol) {
            ts_write_literal(renderer, written, (size_t)(at - written));
            write_name(renderer, symbol, at, stop);
            written = stop;
        }
        at = stop;
    }
    ts_write_literal(renderer, written, (size_t)(end - written));
}
