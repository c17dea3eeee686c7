#include "source/stream.h"

#include <string.h>

static bool is_documentation(const char *text, uint32_t length, const TsConfig *config)
{
    if (length < 3)
        return false;
    if (text[2] == '@' || text[2] == '\\')
        return text[3] == '{' || text[3] == '}';
    if (text[2] != text[1])
        return text[2] == '!';
    if (text[1] == '/')
        return text[3] != '/';
    return text[3] != '/' && (text[3] != '*' || config->javadoc_banner);
}

static uint32_t column_of(const char *text, uint32_t offset)
{
    const char *line_end = memrchr(text, '\n', offset);
    return line_end ? offset - (uint32_t)(line_end + 1 - text) : offset;
}

static uint32_t last_line_of(const char *text, const TsToken *token)
{
    uint32_t line = token->line;
    const char *end = text + token->offset + token->length;
    for (const char *at = text + token->offset; (at = memchr(at, '\n', (size_t)(end - at))); at++)
        line++;
    return line;
}

/* A plain line goes on with a trailing comment only if it is indented as far. */
static bool continues(const TsComment *run, const TsUnit *unit, const TsToken *token)
{
    const char *text = unit->tokens.text;
    const char *line = text + token->offset;
    if (run->input != unit->input || token == unit->tokens.items ||
        run->extent.end != token[-1].offset + token[-1].length ||
        token->line != run->extent.last_line + 1 || line[1] != '/' || line[2] == '@' ||
        text[run->extent.start + 1] != '/' || text[run->extent.start + 2] == '@')
        return false;
    if (line[3] == '<')
        return run->trailing;
    return !run->trailing || column_of(text, token->offset) >= column_of(text, run->extent.start);
}

void ts_stream_add_comment(TsStream *stream, const TsUnit *unit, const TsToken *token,
                           const TsConfig *config)
{
    const char *text = unit->tokens.text;
    if (!is_documentation(text + token->offset, token->length, config))
        return;
    TsExtent extent = {token->offset, token->offset + token->length, token->line,
                       last_line_of(text, token)};
    GArray *asides = stream->asides;
    TsComment *run = asides->len ? &g_array_index(asides, TsAside, asides->len - 1).comment : NULL;
    if (run && continues(run, unit, token)) {
        run->extent.end = extent.end;
        run->extent.last_line = extent.last_line;
        return;
    }
    TsAside aside = {.word = stream->words.count};
    aside.comment = (TsComment){unit->input, extent, .trailing = text[token->offset + 3] == '<'};
    g_array_append_val(asides, aside);
}

static TsPhrase keep_tokens(TsArena *arena, const char *text, const TsToken *token,
                            const TsToken *end)
{
    TsWord *words = TS_NEW(arena, TsWord, (size_t)(end - token));
    uint32_t count = 0;
    for (; token < end; token++)
        if (token->kind != TS_TOKEN_COMMENT)
            words[count++] = ts_word_of(text, token);
    return (TsPhrase){words, count};
}

static TsParameters macro_parameters(TsArena *arena, TsPhrase list)
{
    TsParameter *items = TS_NEW(arena, TsParameter, list.count);
    uint32_t count = 0;
    for (uint32_t i = 1; i + 1 < list.count; i++) {
        const TsWord *word = &list.words[i];
        if (word->code == ',')
            continue;
        items[count].name = ts_arena_copy(arena, word->text, word->length);
        if (word[1].code == TS_OP_ELLIPSIS)
            items[count].suffix = (TsPhrase){&list.words[++i], 1};
        count++;
    }
    return (TsParameters){items, count};
}

TsDeclaration *ts_stream_add_macro(TsStream *stream, const TsMacro *macro, const TsToken *hash,
                                   TsOrigin origin)
{
    TsArena *arena = stream->arena;
    const TsToken *last = macro->end - 1;
    while (last->kind == TS_TOKEN_COMMENT)
        last--;
    TsDeclaration *declaration = TS_NEW(arena, TsDeclaration, 1);
    *declaration = (TsDeclaration){
        .kind = TS_DECLARES_MACRO,
        .flags = TS_IS_DEFINITION | (origin.is_alternative ? TS_IS_ALTERNATIVE : 0),
        .input = origin.input,
        .name = ts_arena_copy(arena, macro->name.text, macro->name.length),
        .name_offset = macro->name.offset,
        .line = macro->name.line,
        .initialiser = keep_tokens(arena, macro->text, macro->body, macro->end),
        .extent = {hash->offset, last->offset + last->length, hash->line, last->line},
        .condition = origin.condition,
    };
    if (macro->parameters) {
        declaration->flags |= TS_IS_FUNCTION_LIKE;
        declaration->arguments = keep_tokens(arena, macro->text, macro->parameters, macro->body);
        declaration->parameters = macro_parameters(arena, declaration->arguments);
    }
    g_array_append_vals(stream->asides, &(TsAside){stream->words.count, declaration, {0}}, 1);
    return declaration;
}

static bool stands_alone(const TsWords *words, uint32_t first)
{
    uint8_t before = first > 0 ? words->items[first - 1].code : ';';
    uint8_t last = words->items[words->count - 1].code;
    /* A macro without a semicolon may end the line before. */
    bool is_after_macro = first > 0 && words->items[first - 1].kind == TS_TOKEN_IDENTIFIER &&
                          !g_ascii_islower(words->items[first - 1].text[0]) && last == ';';
    if (last == ',' ? before != ',' && before != '{'
                    : (last != ';' && last != '}') ||
                          !(is_after_macro || (before && strchr(";{}:", before))))
        return false;
    int depth = 0;
    for (uint32_t i = first; i < words->count && depth >= 0; i++) {
        uint8_t code = words->items[i].code;
        depth += (code == '{' || code == '(') - (code == '}' || code == ')');
    }
    return depth == 0;
}

static bool is_beside_macro(const TsAside *asides, uint32_t index, uint32_t count)
{
    uint32_t other = asides[index].comment.trailing ? index - 1 : index + 1;
    return other < count && asides[other].macro && asides[other].word == asides[index].word;
}

static int occurrences(const TsComment *comment, const char *part)
{
    int count = 0;
    const char *end = comment->input->text + comment->extent.end;
    for (const char *at = comment->input->text + comment->extent.start;
         (at = memmem(at, (size_t)(end - at), part, strlen(part))); at++)
        count++;
    return count;
}

/* A group or a `\cond` that another branch left open would swallow the code after the #endif. */
static bool comments_are_balanced(const GArray *asides, uint32_t first)
{
    int groups = 0, conditions = 0;
    for (uint32_t i = first; i < asides->len; i++) {
        const TsComment *comment = &g_array_index(asides, TsAside, i).comment;
        if (!comment->input)
            continue;
        groups += occurrences(comment, "@{") + occurrences(comment, "\\{") -
                  occurrences(comment, "@}") - occurrences(comment, "\\}");
        conditions += occurrences(comment, "@cond") + occurrences(comment, "\\cond") -
                      occurrences(comment, "endcond");
    }
    return groups == 0 && conditions == 0;
}

void ts_stream_settle_alternative(TsStream *stream, uint32_t first, uint32_t first_aside,
                                  bool is_in_parentheses)
{
    bool keeps_comments = comments_are_balanced(stream->asides, first_aside);
    if (stream->words.count > first && !is_in_parentheses && keeps_comments &&
        stands_alone(&stream->words, first))
        return;
    stream->words.count = first;
    for (uint32_t i = stream->origins->len; i-- > 0;) {
        TsOrigin *origin = &g_array_index(stream->origins, TsOrigin, i);
        if (origin->word <= first)
            break;
        origin->word = first;
    }
    uint32_t count = stream->asides->len - first_aside;
    if (count == 0)
        return;
    g_autofree TsAside *asides =
        g_memdup2(&g_array_index(stream->asides, TsAside, first_aside), count * sizeof(TsAside));
    g_array_set_size(stream->asides, first_aside);
    for (uint32_t i = 0; i < count; i++) {
        TsAside aside = asides[i];
        aside.word = first;
        if (aside.macro || (keeps_comments && is_beside_macro(asides, i, count)))
            g_array_append_val(stream->asides, aside);
    }
}
