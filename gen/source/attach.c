/* The last step for a file: one list of declarations, and comments with their targets. */
#include "source/parser.h"

#include <stdlib.h>
#include <string.h>

/* How many declarations back the other branch of an #if is looked for. */
enum {
    TWIN_REACH = 4
};

static bool is_in_body(const TsParser *parser, const TsSpan *span, uint32_t word)
{
    return span->body && span->body < word && word <= parser->partners[span->body];
}

/* The parameter that a comment before `word` trails or precedes. */
static const char *parameter_at(const TsParser *parser, const TsSpan *span, uint32_t word,
                                bool is_trailing)
{
    if (!span->parameters || word <= span->parameters || word > parser->partners[span->parameters])
        return NULL;
    TsParameters parameters = span->declaration->parameters;
    const TsWord *beside = span->declaration->arguments.words;
    while (beside->code != '(')
        beside++;
    beside += word - is_trailing - span->parameters;
    uint32_t index = 0;
    for (uint32_t end = parameters.count; index + 1 < end;) {
        uint32_t middle = index + (end - index) / 2;
        *(parameters.items[middle].type.words <= beside ? &index : &end) = middle;
    }
    return parameters.count > 0 && parameters.items[index].name[0] ? parameters.items[index].name
                                                                   : NULL;
}

/* The macro that stands between the comment and any code, in the comment's direction. */
static const TsDeclaration *macro_beside(const GArray *asides, uint32_t index)
{
    const TsAside *all = (const TsAside *)asides->data;
    uint32_t step = all[index].comment.trailing ? UINT32_MAX : 1;
    enum {
        REACH = 64
    };
    for (uint32_t i = index + step, seen = 0;
         i < asides->len && all[i].word == all[index].word && seen < REACH; i += step, seen++)
        if (all[i].macro)
            return all[i].macro;
    return NULL;
}

/* `next` is the first span whose key comes after the comment. */
static void attach(const TsParser *parser, TsComment *comment, uint32_t word, uint32_t next)
{
    const TsSpan *before = NULL, *around = NULL;
    for (uint32_t i = next - 1; i != TS_NO_SPAN && !around; i = ts_span(parser, i)->parent) {
        if (is_in_body(parser, ts_span(parser, i), word))
            around = ts_span(parser, i);
        else
            before = ts_span(parser, i);
    }
    if (around && around->declaration->kind == TS_DECLARES_FUNCTION) {
        comment->scope = around->declaration->scope;
        comment->in_body = !comment->target;
        comment->target = comment->target ? comment->target : around->declaration;
        return;
    }
    comment->scope = around ? around->declaration : NULL;
    if (comment->target)
        return;
    if (before && (comment->parameter = parameter_at(parser, before, word, comment->trailing))) {
        comment->target = before->declaration;
    } else if (comment->trailing) {
        const TsSpan *trailed = before ? before : around;
        if (trailed && word <= (before ? before->end + 1 : around->body + 1))
            comment->target = trailed->declaration;
    } else if (before && around && before->declaration->kind == TS_DECLARES_ENUMERATOR &&
               word == parser->partners[around->body]) {
        comment->target = before->declaration;
    } else if (next < parser->spans->len && ts_span(parser, next)->first <= word) {
        /* The comment before `namespace a::b` is about b. */
        while (next + 1 < parser->spans->len && ts_span(parser, next)->body &&
               ts_span(parser, next + 1)->body == ts_span(parser, next)->body)
            next++;
        comment->target = ts_span(parser, next)->declaration;
    }
}

static int compare_unnamed(const void *left, const void *right)
{
    const TsDeclaration *a = *(TsDeclaration *const *)left, *b = *(TsDeclaration *const *)right;
    int64_t a_scope = a->scope ? (int64_t)a->scope->index : -1;
    int64_t b_scope = b->scope ? (int64_t)b->scope->index : -1;
    if ((a->flags ^ b->flags) & TS_IS_ALTERNATIVE)
        return a->flags & TS_IS_ALTERNATIVE ? 1 : -1;
    if (a_scope != b_scope)
        return a_scope < b_scope ? -1 : 1;
    return a->index < b->index ? -1 : 1;
}

/* Doxygen numbers the unnamed things of a scope before those of the scopes within it. */
static void number_unnamed(TsDeclaration **declarations, size_t count)
{
    g_autoptr(GPtrArray) unnamed = g_ptr_array_new();
    for (size_t i = 0; i < count; i++)
        if ((declarations[i]->flags & TS_IS_UNNAMED) &&
            declarations[i]->kind != TS_DECLARES_NAMESPACE)
            g_ptr_array_add(unnamed, declarations[i]);
    g_ptr_array_sort(unnamed, compare_unnamed);
    for (uint32_t i = 0; i < unnamed->len; i++)
        ((TsDeclaration *)unnamed->pdata[i])->serial = i;
}

static void find_twin(TsDeclaration **declarations, uint32_t index)
{
    TsDeclaration *declaration = declarations[index];
    for (uint32_t back = 1; back <= MIN(index, TWIN_REACH) && !declaration->twin; back++) {
        const TsDeclaration *other = declarations[index - back];
        if (other->condition && other->condition != declaration->condition &&
            other->scope == declaration->scope && strcmp(other->name, declaration->name) == 0)
            declaration->twin = other->twin ? other->twin : other;
    }
}

void ts_assemble_outline(TsParser *parser, TsOutline *outline)
{
    GArray *asides = parser->stream->asides;
    size_t macro_count = 0;
    for (uint32_t i = 0; i < asides->len; i++)
        macro_count += g_array_index(asides, TsAside, i).macro != NULL;
    TsDeclaration **declarations =
        TS_NEW(parser->arena, TsDeclaration *, parser->spans->len + macro_count);
    TsComment *comments = TS_NEW(parser->arena, TsComment, asides->len - macro_count);

    for (uint32_t span = 0, index = 0; span < parser->spans->len || index < asides->len;) {
        uint32_t position = span + index;
        const TsAside *aside = index < asides->len ? &g_array_index(asides, TsAside, index) : NULL;
        TsDeclaration *declaration;
        if (!aside || (span < parser->spans->len && ts_span(parser, span)->key < aside->word)) {
            declaration = ts_span(parser, span)->declaration;
            if (declaration->flags & TS_IS_DEPRECATED)
                declaration->deprecation = ts_find_deprecation(parser, ts_span(parser, span));
            span++;
        } else if (aside->macro) {
            declaration = aside->macro;
            index++;
        } else {
            TsComment *comment = &comments[outline->comment_count++];
            *comment = aside->comment;
            comment->position = position;
            comment->target = macro_beside(asides, index++);
            attach(parser, comment, aside->word, span);
            continue;
        }
        declaration->position = position;
        declaration->outlined_in = outline->input;
        declaration->index = (uint32_t)outline->declaration_count++;
        declarations[declaration->index] = declaration;
        if (declaration->condition || declaration->kind == TS_DECLARES_MACRO)
            find_twin(declarations, declaration->index);
    }
    number_unnamed(declarations, outline->declaration_count);
    outline->declarations = (const TsDeclaration *const *)declarations;
    outline->comments = comments;
}
