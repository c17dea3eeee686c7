/* Macro expansion. */
#include "source/macros.h"

#include <string.h>

enum {
    DEEPEST_EXPANSION = 200,
    NOT_A_PARAMETER = -1
};

#define SPACING (TS_TOKEN_AFTER_SPACE | TS_TOKEN_STARTS_LINE)

/* The macros being expanded, innermost first. None of them is expanded again. */
typedef struct Active {
    const TsMacro *macro; /* NULL while an argument is expanded. */
    const struct Active *outer;
    unsigned depth;
} Active;

typedef struct {
    const TsMacro *macro;
    TsWord name;
    TsPhrase arguments; /* Between the parentheses. */
    const Active *active;
} Call;

static bool expand(TsMacros *macros, TsPhrase words, const Active *active, TsWords *out);

static bool is_active(const Active *active, const TsMacro *macro)
{
    for (; active; active = active->outer)
        if (active->macro == macro)
            return true;
    return false;
}

static int parameter_number(const TsMacro *macro, const TsWord *word, bool *takes_rest)
{
    if (!macro->parameters || !ts_word_is_name(word))
        return NOT_A_PARAMETER;
    int number = 0;
    for (const TsToken *token = macro->parameters + 1; token < macro->body; token++) {
        number += token->code == ',';
        *takes_rest = token->code == TS_OP_ELLIPSIS || token[1].code == TS_OP_ELLIPSIS;
        if (token->code == TS_OP_ELLIPSIS
                ? ts_word_is(word, "__VA_ARGS__")
                : token->length == word->length &&
                      memcmp(macro->text + token->offset, word->text, word->length) == 0)
            return number;
    }
    return NOT_A_PARAMETER;
}

static bool find_argument(const Call *call, const TsWord *word, TsPhrase *argument)
{
    bool takes_rest = false;
    int number = parameter_number(call->macro, word, &takes_rest);
    if (number == NOT_A_PARAMETER)
        return false;
    *argument = (TsPhrase){0};
    int depth = 0;
    for (uint32_t i = 0; i < call->arguments.count && number >= 0; i++) {
        const TsWord *at = &call->arguments.words[i];
        depth += (at->code == '(') - (at->code == ')');
        if (at->code == ',' && depth == 0 && !(number == 0 && takes_rest))
            number--;
        else if (number == 0 && argument->count++ == 0)
            argument->words = at;
    }
    return true;
}

static void stringise(TsMacros *macros, TsPhrase argument, TsWord *word)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ts_phrase_append_written(text, argument);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    word->text = ts_arena_printf(macros->arena, "\"%s\"", text->str);
    word->length = (uint32_t)text->len + 2;
    word->kind = TS_TOKEN_STRING;
    word->code = TS_CODE_NONE;
}

/* Joins the word at `right` to the one before it, if together they make one token. */
static void paste(TsMacros *macros, TsWords *words, uint32_t right)
{
    TsWord *left = &words->items[right - 1];
    char *text = ts_arena_printf(macros->arena, "%.*s%.*s", (int)left->length, left->text,
                                 (int)left[1].length, left[1].text);
    TsTokens tokens = ts_tokens_read(text, left->length + left[1].length, false);
    if (tokens.count == 1 && tokens.items->kind != TS_TOKEN_COMMENT) {
        left->text = text;
        left->length += left[1].length;
        left->kind = tokens.items->kind == TS_TOKEN_DIRECTIVE ? left->kind : tokens.items->kind;
        left->code = tokens.items->code;
        left->flags |= TS_WORD_EXPANDED;
        memmove(left + 1, left + 2, (--words->count - right) * sizeof *left);
    }
    ts_tokens_free(&tokens);
}

static void respace(TsWords *words, uint32_t index, uint8_t flags)
{
    if (index < words->count)
        words->items[index].flags = (words->items[index].flags & ~SPACING) | (flags & SPACING);
}

/* Charges for the text too, as pasting and quoting can double it at every level, and for the
 * search among the parameters and arguments. */
static bool spend(TsMacros *macros, const Call *call, const TsWords *words, uint32_t from)
{
    const TsMacro *macro = call->macro;
    size_t searched = macro->parameters ? (size_t)(macro->body - macro->parameters) : 0;
    size_t cost = 1 + (searched + call->arguments.count) / 64;
    for (uint32_t i = from; i < words->count; i++)
        cost += 1 + words->items[i].length / 16;
    macros->words_left -= MIN(cost, macros->words_left);
    return macros->words_left > 0;
}

/* Appends the macro's body with the arguments put in. */
static bool substitute(TsMacros *macros, const Call *call, TsWords *out)
{
    const TsMacro *macro = call->macro;
    Active inner = {NULL, call->active, call->active->depth + 1};
    bool has_left_operand = false;
    for (const TsToken *token = macro->body; token < macro->end; token++) {
        if (token->kind == TS_TOKEN_COMMENT || token->code == TS_OP_PASTE)
            continue;
        bool is_pasted = token > macro->body && token[-1].code == TS_OP_PASTE;
        TsWord word = ts_word_of(macro->text, token);
        word.offset = call->name.offset;
        word.line = call->name.line;
        word.flags = (word.flags & TS_TOKEN_AFTER_SPACE) | TS_WORD_EXPANDED;
        TsWord next = ts_word_of(macro->text, token + 1);
        uint32_t start = out->count;
        TsPhrase argument;
        if (token->code == '#' && token + 1 < macro->end && find_argument(call, &next, &argument)) {
            stringise(macros, argument, &word);
            ts_words_add(out, word);
            token++;
        } else if (!find_argument(call, &word, &argument)) {
            ts_words_add(out, word);
        } else if (is_pasted || next.code == TS_OP_PASTE) {
            ts_words_add_all(out, argument);
            /* GNU C drops the comma of `, ## __VA_ARGS__` when nothing follows. */
            if (is_pasted && argument.count == 0 && start > 0 && out->items[start - 1].code == ',')
                start = --out->count;
        } else if (!expand(macros, argument, &inner, out)) {
            return false;
        }
        if (!spend(macros, call, out, start))
            return false;
        respace(out, start, word.flags);
        bool is_empty = out->count == start;
        if (is_pasted && has_left_operand && !is_empty && start > 0)
            paste(macros, out, start);
        has_left_operand = !is_empty || (is_pasted && has_left_operand);
    }
    return true;
}

/* The index of the parenthesis that closes the one at `open`, or 0. */
static uint32_t call_end(TsMacros *macros, TsPhrase words, uint32_t open)
{
    if (open >= words.count || words.words[open].code != '(')
        return 0;
    int depth = 0;
    for (uint32_t i = open; i < words.count && macros->words_left > 0; i++) {
        macros->words_left--;
        depth += (words.words[i].code == '(') - (words.words[i].code == ')');
        if (depth == 0)
            return i;
    }
    return 0;
}

static bool follows_defined(const TsWords *out)
{
    uint32_t count = out->count;
    count -= count > 1 && out->items[count - 1].code == '(';
    return count > 0 && ts_word_is(&out->items[count - 1], "defined");
}

static bool expand_call(TsMacros *macros, const Call *call, TsWords *out)
{
    g_auto(TsWords) body = {0};
    uint32_t start = out->count;
    Active inner = {call->macro, call->active, call->active->depth + 1};
    if (!substitute(macros, call, &body) || !expand(macros, ts_words_phrase(&body), &inner, out))
        return false;
    respace(out, start, call->name.flags);
    return true;
}

static bool expand(TsMacros *macros, TsPhrase words, const Active *active, TsWords *out)
{
    if (active->depth > DEEPEST_EXPANSION)
        return false;
    uint8_t spacing = 0; /* Of a macro that expanded to nothing. */
    for (uint32_t i = 0; i < words.count;) {
        Call call = {NULL, words.words[i++], {0}, active};
        call.name.flags |= spacing;
        uint32_t start = out->count;
        for (bool is_first = true;; is_first = false) {
            bool may_expand = ts_word_is_name(&call.name) && !follows_defined(out);
            call.macro = may_expand ? ts_macros_find(macros, &call.name) : NULL;
            uint32_t end = call.macro && call.macro->parameters ? call_end(macros, words, i) : 0;
            if (!call.macro || is_active(active, call.macro) ||
                (!end && (call.macro->parameters || !is_first))) {
                ts_words_add(out, call.name);
                break;
            }
            if (end) {
                call.arguments = (TsPhrase){words.words + i + 1, end - i - 1};
                i = end + 1;
            }
            if (!expand_call(macros, &call, out))
                return false;
            if (out->count == start)
                break;
            /* The result may end in the name of a macro whose arguments come next. */
            call.name = out->items[--out->count];
        }
        spacing = out->count == start ? call.name.flags & SPACING : 0;
    }
    return true;
}

bool ts_macros_expand(TsMacros *macros, TsPhrase words, TsWords *out)
{
    uint32_t start = out->count;
    if (expand(macros, words, &(Active){0}, out))
        return true;
    out->count = start;
    ts_unit_complain(macros->unit, words.words[0].offset,
                     "this macro expands too far, so it is left as it is written");
    return false;
}
