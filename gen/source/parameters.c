/* The parameters of functions and templates. */
#include "source/parser.h"

/* The position of the parameter's name, or 0: the last name that has a type before it. */
static uint32_t find_name(const TsParser *parser, uint32_t at, uint32_t end, bool is_template)
{
    uint32_t found = 0, flags = 0;
    bool has_type = false;
    while ((at = ts_skip_attributes(parser, at, &flags)) < end && ts_code_at(parser, at) != '[') {
        const TsWord *word = &parser->words[at];
        TsName name = ts_read_name(parser, at);
        bool is_nested;
        if (word->code == '(') {
            name = ts_read_nested_name(parser, at, &is_nested);
            return name.end ? name.last : is_nested ? 0 : found;
        }
        if (name.end) {
            bool is_macro = ts_looks_like_macro(parser, at);
            if (!(found && is_macro && !ts_looks_like_macro(parser, found)))
                found = has_type && name.end == at + 1 ? at : 0;
            has_type = true;
            at = is_macro && name.end == at + 1 ? ts_skip_call(parser, at) : name.end;
            continue;
        }
        if (word->kind == TS_TOKEN_KEYWORD && has_type && at + 1 == end &&
            word->code != TS_KW_TYPE && word->code != TS_KW_CONST &&
            word->code != TS_KW_QUALIFIER && !is_template)
            return at;
        found = 0;
        bool is_key = word->code == TS_KW_CLASS || word->code == TS_KW_TYPENAME;
        has_type |= word->code == TS_KW_TYPE || word->code == TS_KW_DECLTYPE ||
                    (is_template && is_key && word[2].code != TS_OP_SCOPE && word[2].code != '<');
        at = word->code == TS_KW_DECLTYPE ? ts_skip_call(parser, at)
                                          : MAX(at + 1, ts_skip_angles(parser, at));
    }
    return found;
}

static uint32_t skip_to_default(const TsParser *parser, uint32_t at, uint32_t close)
{
    while (at < close && ts_code_at(parser, at) != '=' && ts_code_at(parser, at) != ',')
        at = MAX(ts_skip_angles(parser, at), ts_skip(parser, at));
    return MIN(at, close);
}

static uint32_t skip_parameter(const TsParser *parser, uint32_t at, uint32_t close)
{
    return ts_skip_item(parser, skip_to_default(parser, at, close), close);
}

TsParameters ts_read_parameters(const TsParser *parser, uint32_t open, uint32_t close,
                                const TsWord *kept)
{
    if (close == open + 2 && ts_word_is(&parser->words[open + 1], "void"))
        return (TsParameters){0};
    uint32_t count = 0;
    for (uint32_t at = open + 1; at < close; at = skip_parameter(parser, at, close) + 1)
        count++;
    TsParameter *items = TS_NEW(parser->arena, TsParameter, count), *parameter = items;
    for (uint32_t at = open + 1, end; at < close; at = end + 1, parameter++) {
        uint32_t equals = skip_to_default(parser, at, close);
        end = ts_skip_item(parser, equals, close);
        bool is_ellipsis = equals == at + 1 && ts_code_at(parser, at) == TS_OP_ELLIPSIS;
        uint32_t name =
            is_ellipsis ? at : find_name(parser, at, equals, ts_code_at(parser, open) == '<');
        name = name < equals ? name : 0;
        parameter->type = (TsPhrase){kept + (at - open), (name ? name : equals) - at};
        parameter->name = "";
        if (name) {
            const TsWord *word = &parser->words[name];
            parameter->name = ts_arena_copy(parser->arena, word->text, word->length);
            parameter->suffix = (TsPhrase){kept + (name + 1 - open), equals - name - 1};
        }
        if (equals < end)
            parameter->value = (TsPhrase){kept + (equals + 1 - open), end - equals - 1};
    }
    return (TsParameters){items, count};
}
