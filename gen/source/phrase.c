#include "source/phrase.h"

static bool is_text(const TsWord *word)
{
    return word->kind != TS_TOKEN_PUNCTUATOR;
}

static bool ends_operand(const TsWord *word)
{
    return is_text(word) || word->code == '>' || word->code == ')';
}

/* Tells the `*` of `char *` from that of `2 * N`, by what stands beyond it. */
static bool is_declarator_mark(TsPhrase phrase, uint32_t index)
{
    if (!ts_is_pointer_code(phrase.words[index].code))
        return false;
    if (index + 1 == phrase.count)
        return true;
    const TsWord *next = &phrase.words[index + 1];
    return ts_is_pointer_code(next->code) || next->code == ',' || next->code == '>' ||
           next->code == ')' || next->code == TS_KW_CONST || next->code == TS_KW_QUALIFIER ||
           (index > 0 && next[-2].kind == TS_TOKEN_KEYWORD);
}

/* Tells the brackets of `A < B >` from a comparison, which has a number or no partner. */
static bool is_template_bracket(TsPhrase phrase, uint32_t index)
{
    enum {
        REACH = 256
    };
    uint8_t code = phrase.words[index].code;
    if (code != '<' && code != '>')
        return false;
    uint8_t partner = code == '<' ? '>' : '<';
    uint32_t step = code == '<' ? 1 : UINT32_MAX;
    int depth = 0;
    for (uint32_t i = index + step, seen = 0; i < phrase.count && seen < REACH; i += step, seen++) {
        uint8_t other = phrase.words[i].code;
        if (other == partner && depth == 0)
            return true;
        depth += (other == '(') - (other == ')');
        if (depth == (code == '<' ? -1 : 1))
            break;
    }
    return false;
}

bool ts_phrase_space_before(TsPhrase phrase, uint32_t index)
{
    if (index == 0)
        return false;
    const TsWord *word = &phrase.words[index];
    const TsWord *previous = word - 1;
    bool written = word->flags & TS_TOKEN_AFTER_SPACE;
    if (is_text(previous) && is_text(word))
        return written || previous->kind != TS_TOKEN_STRING;
    if (word->code == ',' || word->code == ';' || word->code == ')' || word->code == ']' ||
        previous->code == '(' || previous->code == '[' || previous->code == TS_OP_SCOPE)
        return false;
    if (previous->code == ',' || previous->code == '=' || word->code == '=')
        return true;
    if (is_declarator_mark(phrase, index))
        return ends_operand(previous);
    if (is_declarator_mark(phrase, index - 1))
        return false;
    return written && !is_template_bracket(phrase, index) &&
           !(previous->code == '<' && is_template_bracket(phrase, index - 1));
}

void ts_phrase_append(GString *text, TsPhrase phrase)
{
    for (uint32_t i = 0; i < phrase.count; i++) {
        if (ts_phrase_space_before(phrase, i))
            g_string_append_c(text, ' ');
        g_string_append_len(text, phrase.words[i].text, phrase.words[i].length);
    }
}

void ts_phrase_append_written(GString *text, TsPhrase phrase)
{
    for (uint32_t i = 0; i < phrase.count; i++) {
        if (i > 0 && (phrase.words[i].flags & TS_TOKEN_AFTER_SPACE))
            g_string_append_c(text, ' ');
        g_string_append_len(text, phrase.words[i].text, phrase.words[i].length);
    }
}
