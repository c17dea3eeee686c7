/* Members that Doxygen spells with words from another declaration: imports and friends. */
#include "symbols/dialect.h"

#include "source/words.h"

static bool is_type_parameter(const TsParameter *parameter)
{
    return parameter->type.count > 0 && (parameter->type.words->code == TS_KW_CLASS ||
                                         parameter->type.words->code == TS_KW_TYPENAME);
}

/* The argument at `index` of a `<...>`; empty if the list is shorter. */
static TsPhrase argument_at(TsPhrase list, uint32_t index)
{
    TsPhrase argument = {0};
    int depth = 0;
    for (uint32_t i = 1, number = 0; i + 1 < list.count && number <= index; i++) {
        uint8_t code = list.words[i].code;
        depth += (code == '<' || code == '(') - (code == '>' || code == ')');
        if (code == ',' && depth == 0)
            number++;
        else if (number == index && argument.count++ == 0)
            argument.words = &list.words[i];
    }
    return argument;
}

static TsPhrase argument_for(const TsSpelling *spelling, const TsWord *name)
{
    TsParameters parameters = ts_owner(spelling->symbol)->declaration->template_parameters;
    for (uint32_t i = 0; i < MIN(parameters.count, spelling->base_arguments.count); i++)
        if (ts_word_is(name, parameters.items[i].name) && is_type_parameter(&parameters.items[i]))
            return argument_at(spelling->base_arguments, i);
    return (TsPhrase){0};
}

void ts_fill_in_base_arguments(const TsSpelling *spelling)
{
    g_autofree char *general = g_strdup(spelling->text->str);
    GString *text = g_string_truncate(spelling->text, 0);
    for (const char *at = general; *at;) {
        size_t length = strspn(at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        TsWord word = {.text = at, .length = (uint32_t)MAX(length, 1)};
        TsPhrase argument = argument_for(spelling, &word);
        if (argument.count > 0)
            ts_append_spaced(text, argument, spelling->dialect);
        else
            g_string_append_len(text, at, word.length);
        at += word.length;
    }
}

static void add_parameter(TsWords *words, const TsParameter *own, const TsParameter *other)
{
    const TsParameter *named = own->name[0] ? own : other;
    uint32_t length = named->type.count + (named->name[0] != '\0') + named->suffix.count;
    ts_words_add_all(words, (TsPhrase){named->type.words, length});
    TsPhrase value = own->value.count > 0 ? own->value : other->value;
    if (value.count > 0)
        ts_words_add_all(words, (TsPhrase){value.words - 1, value.count + 1});
}

TsDeclaration ts_completed_friend(TsArena *arena, const TsDeclaration *friend,
                                  const TsDeclaration *function)
{
    TsDeclaration completed = *friend;
    if (friend->parameters.count == 0 || friend->parameters.count != function->parameters.count)
        return completed;
    g_auto(TsWords) words = {0};
    for (uint32_t i = 0; i < friend->parameters.count; i++) {
        const TsParameter *own = &friend->parameters.items[i];
        ts_words_add(&words, own->type.words[-1]);
        add_parameter(&words, own, &function->parameters.items[i]);
    }
    ts_words_add_all(&words, (TsPhrase){friend->trailer.words - 1, friend->trailer.count + 1});
    completed.arguments = ts_phrase_copy(arena, ts_words_phrase(&words));
    completed.trailer.words = completed.arguments.words + words.count - friend->trailer.count;
    return completed;
}
