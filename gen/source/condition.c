#include "source/condition.h"

#include <string.h>

enum {
    DEEPEST_EXPRESSION = 256
};

typedef TsValueOfCondition Value;

typedef struct {
    TsMacros *macros;
    const TsWord *at; /* The words end with a TS_TOKEN_END. */
    unsigned depth;
} Reader;

static Value read_choice(Reader *reader);

/* Compilers use the reserved names. So do many include guards, and tests for Doxygen. */
static bool is_compilers(const TsWord *word)
{
    static const char *const projects_endings[] = {"_H", "_HH", "_HPP", "_HXX"};
    if (ts_word_is(word, "WIN32"))
        return true;
    if (word->length < 3 || word->text[0] != '_' ||
        (word->text[1] != '_' && !g_ascii_isupper(word->text[1])))
        return false;
    g_autofree char *name = g_ascii_strup(word->text, word->length);
    for (size_t end = strlen(name); end > 0 && name[end - 1] == '_'; end--)
        name[end - 1] = '\0';
    for (size_t i = 0; i < G_N_ELEMENTS(projects_endings); i++)
        if (g_str_has_suffix(name, projects_endings[i]))
            return false;
    return !strstr(name, "DOXYGEN") && !strstr(name, "INCLUDED");
}

static bool may_be_defined(const Reader *reader, const TsWord *name)
{
    return is_compilers(name) || ts_macros_is_likely(reader->macros, name);
}

static bool accept(Reader *reader, uint8_t code)
{
    bool is_there = reader->at->kind != TS_TOKEN_END && reader->at->code == code;
    reader->at += is_there;
    return is_there;
}

static Value read_defined(Reader *reader)
{
    bool is_bracketed = accept(reader, '(');
    if (!ts_word_is_name(reader->at))
        return (Value){0};
    const TsWord *name = reader->at++;
    if (is_bracketed)
        accept(reader, ')');
    bool is_defined = ts_macros_find(reader->macros, name);
    return (Value){is_defined, !is_defined && may_be_defined(reader, name)};
}

static Value read_name(Reader *reader, const TsWord *name)
{
    if (ts_word_is(name, "defined"))
        return read_defined(reader);
    for (int depth = accept(reader, '('); depth > 0 && reader->at->kind != TS_TOKEN_END;
         reader->at++)
        depth += (reader->at->code == '(') - (reader->at->code == ')');
    return (Value){ts_word_is(name, "true"), may_be_defined(reader, name)};
}

static int64_t number_value(const TsWord *word)
{
    char digits[72];
    size_t length = 0;
    for (uint32_t i = 0; i < word->length && length + 1 < sizeof digits; i++)
        if (word->text[i] != '\'')
            digits[length++] = word->text[i];
    digits[length] = '\0';
    bool is_binary = length > 2 && digits[0] == '0' && g_ascii_tolower(digits[1]) == 'b';
    return (int64_t)g_ascii_strtoull(digits + (is_binary ? 2 : 0), NULL, is_binary ? 2 : 0);
}

static Value read_operand(Reader *reader)
{
    const TsWord *word = reader->at;
    if (word->kind == TS_TOKEN_END || reader->depth > DEEPEST_EXPRESSION)
        return (Value){0};
    reader->at++;
    if (word->kind == TS_TOKEN_NUMBER)
        return (Value){number_value(word), false};
    if (word->kind == TS_TOKEN_CHARACTER)
        return (Value){word->length == 3 ? word->text[1] : 0, false};
    if (ts_word_is_name(word))
        return read_name(reader, word);
    reader->depth++;
    Value operand = word->code == '(' ? read_choice(reader) : read_operand(reader);
    reader->depth--;
    if (word->code == '(')
        accept(reader, ')');
    else if (word->code == '!')
        operand.value = !operand.value;
    else if (word->code == '~')
        operand.value = ~operand.value;
    else if (word->code == '-')
        operand.value = (int64_t)(0 - (uint64_t)operand.value);
    return operand;
}

static bool is_shift_right(const TsWord *word)
{
    return word->code == '>' && word[1].code == '>';
}

static int precedence(const TsWord *word)
{
    static const uint8_t levels[256] = {
        [TS_OP_OR] = 1,
        [TS_OP_AND] = 2,
        ['|'] = 3,
        ['^'] = 4,
        ['&'] = 5,
        [TS_OP_EQUAL] = 6,
        [TS_OP_NOT_EQUAL] = 6,
        ['<'] = 7,
        ['>'] = 7,
        [TS_OP_LESS_EQUAL] = 7,
        [TS_OP_MORE_EQUAL] = 7,
        [TS_OP_SHIFT_LEFT] = 8,
        ['+'] = 9,
        ['-'] = 9,
        ['*'] = 10,
        ['/'] = 10,
        ['%'] = 10,
    };
    return levels[is_shift_right(word) ? TS_OP_SHIFT_LEFT : word->code];
}

static int64_t calculate(const TsWord *operation, int64_t a, int64_t b)
{
    bool can_divide = b != 0 && !(a == INT64_MIN && b == -1);
    switch (operation->code) {
    case TS_OP_OR:
        return a || b;
    case TS_OP_AND:
        return a && b;
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case TS_OP_EQUAL:
        return a == b;
    case TS_OP_NOT_EQUAL:
        return a != b;
    case '<':
        return a < b;
    case '>':
        return is_shift_right(operation) ? a >> (b & 63) : a > b;
    case TS_OP_LESS_EQUAL:
        return a <= b;
    case TS_OP_MORE_EQUAL:
        return a >= b;
    case TS_OP_SHIFT_LEFT:
        return (int64_t)((uint64_t)a << (b & 63));
    case '+':
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case '-':
        return (int64_t)((uint64_t)a - (uint64_t)b);
    case '*':
        return (int64_t)((uint64_t)a * (uint64_t)b);
    case '/':
        return can_divide ? a / b : 0;
    default:
        return can_divide ? a % b : 0;
    }
}

/* Whether this operand settles the operation, whatever the other one is. */
static bool settles(const TsWord *operation, Value operand)
{
    return !operand.is_uncertain && operation->code == (operand.value ? TS_OP_OR : TS_OP_AND);
}

static Value read_operations(Reader *reader, int weakest)
{
    Value left = read_operand(reader);
    for (int level; (level = precedence(reader->at)) >= weakest;) {
        const TsWord *operation = reader->at;
        reader->at += is_shift_right(operation) ? 2 : 1;
        Value right = read_operations(reader, level + 1);
        left = (Value){calculate(operation, left.value, right.value),
                       (left.is_uncertain || right.is_uncertain) && !settles(operation, left) &&
                           !settles(operation, right)};
    }
    return left;
}

static Value read_choice(Reader *reader)
{
    Value test = read_operations(reader, 1);
    if (reader->depth > DEEPEST_EXPRESSION || !accept(reader, '?'))
        return test;
    reader->depth++;
    Value chosen = read_choice(reader);
    accept(reader, ':');
    Value other = read_choice(reader);
    reader->depth--;
    if (!test.value)
        chosen = other;
    chosen.is_uncertain |= test.is_uncertain;
    return chosen;
}

TsValueOfCondition ts_condition_evaluate(TsMacros *macros, TsPhrase words)
{
    g_auto(TsWords) expanded = {0};
    ts_macros_expand(macros, words, &expanded);
    ts_words_add(&expanded, (TsWord){.text = ""});
    return read_choice(&(Reader){macros, expanded.items, 0});
}
