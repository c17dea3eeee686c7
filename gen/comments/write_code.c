/* Writes blocks of code. No compiler has seen them, so only names that stand alone are linked. */
#include "comments/markup.h"
#include "comments/render.h"
#include "template/escape.h"

#include <string.h>

enum {
    LONGEST_NAME = 256
};

const char *ts_token_colour(const TsToken *token)
{
    if (token->kind == TS_TOKEN_COMMENT)
        return "comment";
    if (token->kind == TS_TOKEN_STRING)
        return "stringliteral";
    if (token->kind == TS_TOKEN_CHARACTER)
        return "charliteral";
    if (token->flags & TS_TOKEN_IN_DIRECTIVE)
        return "preprocessor";
    if (token->kind != TS_TOKEN_KEYWORD)
        return NULL;
    return token->code == TS_KW_TYPE   ? "keywordtype"
           : token->code == TS_KW_FLOW ? "keywordflow"
                                       : "keyword";
}

static bool is_c_family(const char *language)
{
    g_autofree char *lower = g_ascii_strdown(language, -1);
    return g_strv_contains(
        (const char *[]){"", "c", "h", "cc", "cpp", "cxx", "c++", "hh", "hpp", NULL}, lower);
}

static const TsSymbol *named_symbol(const TsDocRenderer *renderer, const TsTokens *tokens,
                                    const TsToken *token)
{
    const TsToken *first = token;
    while (first - tokens->items >= 2 && first[-1].code == TS_OP_SCOPE &&
           first[-2].kind == TS_TOKEN_IDENTIFIER && token->offset - first->offset < LONGEST_NAME)
        first -= 2;
    unsigned before = first > tokens->items ? first[-1].code : TS_CODE_NONE;
    if (!renderer->comments || before == '.' || before == TS_OP_ARROW || before == TS_OP_SCOPE)
        return NULL;
    g_autofree char *name =
        g_strndup(tokens->text + first->offset, token->offset + token->length - first->offset);
    const TsSymbol *symbol =
        ts_symbols_find(renderer->comments->symbols, renderer->place->origin->scope, name, NULL);
    if (symbol && (symbol->flags & TS_IS_CONSTRUCTOR))
        return symbol->parent;
    if (!symbol || first != token)
        return symbol;
    bool is_member = symbol->parent && ts_symbol_is_class(symbol->parent);
    switch (symbol->kind) {
    case TS_SYMBOL_FUNCTION:
        return token[1].code == '(' && !is_member ? symbol : NULL;
    case TS_SYMBOL_NAMESPACE:
        return token[1].code == TS_OP_SCOPE ? symbol : NULL;
    case TS_SYMBOL_VARIABLE:
        return NULL;
    default:
        return symbol;
    }
}

static void write_tokens(TsDocRenderer *renderer, const char *code)
{
    TsTokens tokens = ts_tokens_read(code, strlen(code), false);
    GString *out = renderer->out;
    size_t written = 0;
    for (const TsToken *token = tokens.items; token < tokens.items + tokens.count; token++) {
        const char *colour = ts_token_colour(token);
        const TsSymbol *symbol =
            token->kind == TS_TOKEN_IDENTIFIER ? named_symbol(renderer, &tokens, token) : NULL;
        if (!colour && !symbol)
            continue;
        ts_escape_xml(out, code + written, token->offset - written);
        written = token->offset + token->length;
        bool is_link = symbol && ts_open_symbol_link(renderer, symbol);
        if (is_link && renderer->symbol && renderer->symbol->kind == TS_SYMBOL_EXAMPLE)
            ts_list_add(renderer->worker->arena,
                        &ts_doc_record_find(renderer->comments, renderer->symbol)->named, symbol);
        if (colour)
            g_string_append_printf(out, "<span class=\"%s\">", colour);
        ts_escape_xml(out, code + token->offset, token->length);
        if (colour)
            g_string_append(out, "</span>");
        if (is_link)
            ts_close_link(renderer);
    }
    ts_escape_xml(out, code + written, strlen(code + written));
    ts_tokens_free(&tokens);
}

void ts_write_code(TsDocRenderer *renderer, const char *code, const char *language)
{
    ts_end_paragraph(renderer);
    bool was_inline = renderer->is_inline;
    g_string_append(renderer->out, was_inline ? "<code>" : "<pre class=\"fragment\">");
    renderer->is_inline = true;
    code += strspn(code, "\n");
    if (is_c_family(language))
        write_tokens(renderer, code);
    else
        ts_escape_xml(renderer->out, code, strlen(code));
    renderer->is_inline = was_inline;
    g_string_append(renderer->out, was_inline ? "</code>" : "</pre>\n");
}
