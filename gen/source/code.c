/* The code between directives: which macros in it are expanded, and the words that result. */
#include "source/walk.h"

/* The token after the bracketed lists that follow a macro's name. */
static const TsToken *end_of_call(TsMacros *macros, const TsToken *name, const TsToken *end)
{
    const TsToken *after = name + 1;
    int depth = 0;
    for (const TsToken *token = after; token < end && (depth > 0 || token->code == '('); token++) {
        if (macros->words_left == 0)
            break;
        macros->words_left--;
        depth += (token->code == '(') - (token->code == ')');
        if (depth == 0)
            after = token + 1;
    }
    return after;
}

/* `PREDEFINED = API` makes `class 1 Widget` of `class API Widget`. Such a number, the last of
 * `words`, is told from a value by what stands around it. */
static bool stands_in_head(const TsWords *words, const TsToken *next)
{
    while (next->kind == TS_TOKEN_COMMENT)
        next++;
    if (next->code == '*' || next->code == '&')
        return words->count > 1 && ts_word_is_name(&words->items[words->count - 2]);
    return next->kind == TS_TOKEN_IDENTIFIER || next->kind == TS_TOKEN_KEYWORD ||
           next->code == '~' || next->code == TS_OP_SCOPE || next->code == '[';
}

/* Returns the token after the macro's use, or NULL if it stays as written. */
static const TsToken *add_expansion(TsWalk *walk, const TsUnit *unit, const TsToken *name,
                                    const TsToken *end)
{
    g_auto(TsWords) call = {0};
    TsWords *words = &walk->stream->words;
    uint32_t first = words->count;
    const TsToken *after = end_of_call(walk->macros, name, end);
    ts_words_add_tokens(&call, unit->tokens.text, name, after);
    if (!ts_macros_expand(walk->macros, ts_words_phrase(&call), words))
        return NULL;
    if (words->count == first + 1 && words->items[first].kind == TS_TOKEN_NUMBER &&
        walk->nesting.parentheses == 0 && stands_in_head(words, after))
        words->count = first;
    return after;
}

static void follow_bracket(TsNesting *nesting, uint8_t code, const TsWord *before)
{
    if (code == '(' && nesting->parentheses++ == 0) {
        nesting->is_after_name = before->kind == TS_TOKEN_IDENTIFIER && before->text[0] != '_' &&
                                 g_ascii_islower(before->text[before->length - 1]);
    } else if (code == ')') {
        nesting->parentheses--;
    } else if (code == '{') {
        nesting->braces += before->kind != TS_TOKEN_STRING;
        nesting->code_braces += nesting->code_braces > 0 || before->code == '=' ||
                                (before->code == ')' && nesting->is_after_name);
    } else if (code == '}') {
        nesting->braces -= nesting->braces > 0;
        nesting->code_braces -= nesting->code_braces > 0;
    }
}

/* A Doxyfile says what to expand. Without one, a macro is also expanded if it writes whole
 * declarations or enumerators, which would be lost otherwise. Tests keep their macros' form. */
static const TsToken *add_macro_use(TsWalk *walk, const TsUnit *unit, const TsToken *name,
                                    const TsToken *end)
{
    TsWord word = ts_word_of(unit->tokens.text, name);
    TsWords *words = &walk->stream->words;
    bool is_in_code = walk->nesting.code_braces > 0;
    if (ts_macros_expands(walk->macros, &word, is_in_code))
        return add_expansion(walk, unit, name, end);
    uint32_t first = words->count;
    uint8_t before = first > 0 ? words->items[first - 1].code : ';';
    if (walk->config->doxyfile[0] || is_in_code || walk->nesting.parentheses > 0 || !before ||
        !strchr(";{}:,", before) || !ts_macros_find(walk->macros, &word) ||
        g_strstr_len(word.text, word.length, "TEST"))
        return NULL;
    const TsToken *after = add_expansion(walk, unit, name, end);
    uint8_t last = words->count > first ? words->items[words->count - 1].code : 0;
    if (after && (after->code == ';' || last == ';' || last == '}' || last == ','))
        return after;
    words->count = first;
    return NULL;
}

void ts_add_code(TsWalk *walk, const TsUnitReading *reading, const TsToken *token,
                 const TsToken *end)
{
    const TsUnit *unit = reading->unit;
    TsWords *words = &walk->stream->words;
    bool expands = walk->config->macro_expansion || !walk->config->doxyfile[0];
    while (token < end) {
        TsWord word = ts_word_of(unit->tokens.text, token);
        uint32_t first = words->count;
        const TsToken *after = NULL;
        if (word.kind == TS_TOKEN_COMMENT)
            ts_stream_add_comment(walk->stream, unit, token, walk->config);
        else if (!expands || !ts_word_is_name(&word) ||
                 !(after = add_macro_use(walk, unit, token, end)))
            ts_words_add(words, word);
        for (token++; after && token < after; token++)
            if (token->kind == TS_TOKEN_COMMENT)
                ts_stream_add_comment(walk->stream, unit, token, walk->config);

        walk->spacing |= word.flags;
        for (; first < words->count; first++) {
            TsWord *added = &words->items[first];
            added->flags |= walk->spacing;
            walk->spacing = 0;
            if (added->kind == TS_TOKEN_PUNCTUATOR)
                follow_bracket(&walk->nesting, added->code, first > 0 ? added - 1 : added);
            if (!unit->is_input) {
                added->offset = reading->place.offset;
                added->line = reading->place.line;
                added->flags |= TS_WORD_EXPANDED;
            }
        }
    }
}
