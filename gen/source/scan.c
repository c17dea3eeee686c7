#include "source/parser.h"

#include <string.h>

/* How far to look for the `>` of a `<`, so that a file full of comparisons stays quick. */
enum {
    ANGLE_REACH = 1024
};

/* A brace closes all that was opened since its partner. Other strays pair with nothing. */
void ts_parser_pair_brackets(TsParser *parser)
{
    g_autofree uint32_t *open = g_new(uint32_t, parser->count + 1);
    uint32_t depth = 0, braces = 0;
    for (uint32_t i = 0; i < parser->count; i++) {
        uint8_t code = ts_code_at(parser, i);
        parser->partners[i] = i;
        if (code == '(' || code == '[' || code == '{') {
            open[depth++] = i;
            braces += code == '{';
        } else if (code == '}' && braces > 0) {
            while (ts_code_at(parser, open[--depth]) != '{')
                continue;
            parser->partners[open[depth]] = i;
            braces--;
        } else if ((code == ')' || code == ']') && depth > 0 &&
                   ts_code_at(parser, open[depth - 1]) == (code == ')' ? '(' : '[')) {
            parser->partners[open[--depth]] = i;
        }
    }
    while (depth-- > 0)
        if (ts_code_at(parser, open[depth]) == '{')
            parser->partners[open[depth]] = parser->count;
}

bool ts_ends_statement(const TsParser *parser, uint32_t at)
{
    return at >= parser->count || ts_code_at(parser, at) == ';' || ts_code_at(parser, at) == '}';
}

static bool is_closer(const TsParser *parser, uint32_t at)
{
    return ts_ends_statement(parser, at) || ts_code_at(parser, at) == ')' ||
           ts_code_at(parser, at) == ']';
}

static bool may_open_angles(const TsParser *parser, uint32_t at)
{
    return ts_code_at(parser, at) == '<' && at > 0 && ts_word_is_name(&parser->words[at - 1]);
}

/* In an expression a doubtful `<` is a comparison. In a type it opens a list, which then ends at
 * the last `>` if a comparison within it upsets the count. */
static uint32_t skip_angles(const TsParser *parser, uint32_t open, bool is_in_type)
{
    uint32_t after_last = open, depth = 1;
    uint32_t at = open + 1;
    for (unsigned steps = 0; !is_closer(parser, at) && steps < ANGLE_REACH; steps++) {
        uint8_t code = ts_code_at(parser, at);
        if (code == '>' && --depth == 0)
            return at + 1;
        if ((code == '=' && !is_in_type) ||
            (code == '{' && parser->partners[at] > at + 1 && after_last > open))
            break;
        if (code == '>')
            after_last = at + 1;
        depth += may_open_angles(parser, at);
        at = ts_skip(parser, at);
    }
    return is_in_type ? after_last : open;
}

uint32_t ts_skip_angles(const TsParser *parser, uint32_t at)
{
    return ts_code_at(parser, at) == '<' ? skip_angles(parser, at, true) : at;
}

uint32_t ts_skip_item(const TsParser *parser, uint32_t at, uint32_t end)
{
    while (at < end && !is_closer(parser, at) && ts_code_at(parser, at) != ',') {
        uint32_t after = may_open_angles(parser, at) ? skip_angles(parser, at, false) : at;
        at = after > at && after <= end ? after : ts_skip(parser, at);
    }
    return MIN(at, end);
}

uint32_t ts_skip_statement(const TsParser *parser, uint32_t at)
{
    for (; !ts_ends_statement(parser, at); at = ts_skip(parser, at))
        if (ts_code_at(parser, at) == '{')
            return ts_skip(parser, at);
    return at + (ts_code_at(parser, at) == ';');
}

static bool says_deprecated(const TsWord *word)
{
    return ts_word_is(word, "deprecated") || ts_word_is(word, "__deprecated__");
}

uint32_t ts_skip_attributes(const TsParser *parser, uint32_t at, uint32_t *flags)
{
    for (;;) {
        uint32_t end;
        if (ts_code_at(parser, at) == TS_KW_ATTRIBUTE)
            end = ts_skip_call(parser, at);
        else if (ts_code_at(parser, at) == '[' && ts_code_at(parser, at + 1) == '[')
            end = ts_skip(parser, at);
        else
            return at;
        for (; at < end; at++)
            if (says_deprecated(&parser->words[at]))
                *flags |= TS_IS_DEPRECATED;
    }
}

const char *ts_find_deprecation(const TsParser *parser, const TsSpan *span)
{
    /* Attributes lie near the name, and one statement may declare thousands of names. */
    enum {
        REACH = 256
    };
    uint32_t at = MAX(span->first, span->key - MIN(span->key, REACH));
    uint32_t end = MIN(span->body ? span->body : span->end, span->key + REACH);
    while (at < end && !(says_deprecated(&parser->words[at]) && ts_code_at(parser, at + 1) == '('))
        at++;
    g_autoptr(GString) message = g_string_new(NULL);
    for (at += 2; at < end && parser->words[at].text[0] == '"'; at++) {
        const TsWord *word = &parser->words[at];
        for (uint32_t i = 1; i + 1 < word->length; i++) {
            bool is_escape = word->text[i] == '\\';
            char c = word->text[i += is_escape];
            g_string_append_c(message, is_escape && strchr("nrt", c) ? ' ' : c);
        }
    }
    return message->len ? ts_arena_strdup(parser->arena, message->str) : NULL;
}

bool ts_looks_like_macro(const TsParser *parser, uint32_t at)
{
    const TsWord *word = &parser->words[at];
    if (word->kind != TS_TOKEN_IDENTIFIER || word->length < 3)
        return false;
    if (word->text[0] == '_' && word->text[1] == '_')
        return true;
    uint32_t capitals = 0, i = 0;
    for (; i < word->length && !g_ascii_islower(word->text[i]); i++)
        capitals += g_ascii_isupper(word->text[i]);
    return (i == word->length && capitals > 1) || ts_macros_find(parser->macros, word);
}

static uint32_t skip_operator_symbol(const TsParser *parser, uint32_t at)
{
    const TsWord *word = &parser->words[at];
    if (word->code == '(' || word->code == '[')
        return ts_skip(parser, at);
    if (word->kind == TS_TOKEN_PUNCTUATOR)
        return at + 1 +
               (word->code == '>' && (word[1].code == '>' || word[1].code == TS_OP_MORE_EQUAL));
    while (!is_closer(parser, at) && ts_code_at(parser, at) != '(' && ts_code_at(parser, at) != '{')
        at = MAX(ts_skip_angles(parser, at), ts_code_at(parser, at) == TS_KW_DECLTYPE
                                                 ? ts_skip_call(parser, at)
                                                 : ts_skip(parser, at));
    return at;
}

TsName ts_read_name(const TsParser *parser, uint32_t at)
{
    TsName name = {.start = at};
    for (at += ts_code_at(parser, at) == TS_OP_SCOPE;; at++) {
        at += at > name.start && ts_code_at(parser, at) == TS_KW_TEMPLATE;
        uint32_t last = at;
        at += ts_code_at(parser, at) == '~';
        bool is_operator = ts_code_at(parser, at) == TS_KW_OPERATOR;
        if (!is_operator && !ts_is_identifier(parser, at))
            return name;
        name.last = last;
        name.arguments = is_operator ? skip_operator_symbol(parser, at + 1) : at + 1;
        at = name.end = ts_skip_angles(parser, name.arguments);
        if (is_operator || ts_code_at(parser, at) != TS_OP_SCOPE)
            return name;
    }
}

static bool is_pointer_mark(uint8_t code)
{
    return ts_is_pointer_code(code) || code == '^';
}

TsName ts_read_nested_name(const TsParser *parser, uint32_t open, bool *is_nested)
{
    uint32_t after = ts_skip(parser, open);
    bool has_suffix = ts_code_at(parser, after) == '(' ||
                      (ts_code_at(parser, after) == '[' && ts_code_at(parser, after + 1) != '[');
    *is_nested = after > open + 1 && (has_suffix || is_pointer_mark(ts_code_at(parser, open + 1)));
    for (uint32_t at = open + 1; *is_nested && at < after && !is_closer(parser, at);) {
        TsName name = ts_read_name(parser, at);
        uint8_t next = name.end ? ts_code_at(parser, name.end) : 0;
        if (next == ')' || next == '[' || next == '(')
            return name;
        at = ts_code_at(parser, at) == TS_KW_ATTRIBUTE ? ts_skip_call(parser, at)
                                                       : MAX(name.end, at + 1);
    }
    return (TsName){0};
}
