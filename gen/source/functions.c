/* What follows a function's name, and the uses of macros that look like functions. */
#include "source/parser.h"

#include <string.h>

bool ts_names_constructor(const TsParser *parser, const TsBlock *block, TsName name)
{
    if (!name.end || ts_code_at(parser, name.end) != '(')
        return false;
    const TsWord *last = &parser->words[name.last];
    if (name.last == name.start)
        return ts_is_class_block(block->declaration) && ts_word_is(last, block->declaration->name);
    const TsWord *owner = NULL;
    for (uint32_t at = name.start; at < name.last; at = MAX(at + 1, ts_skip_angles(parser, at)))
        if (ts_is_identifier(parser, at))
            owner = &parser->words[at];
    return owner && owner->length == last->length &&
           memcmp(owner->text, last->text, last->length) == 0;
}

static uint32_t skip_trailing_type(const TsParser *parser, uint32_t at)
{
    for (;; at = MAX(ts_skip_angles(parser, at), ts_skip(parser, at))) {
        const TsWord *word = &parser->words[at];
        if (ts_ends_statement(parser, at) || word->code == '{' || word->code == '=' ||
            word->code == TS_KW_REQUIRES || ts_word_is(word, "override") ||
            ts_word_is(word, "final"))
            return at;
    }
}

/* Reads one of `const`, `override`, `= 0`, `-> T` and the like. Stays at `at` if it is none. */
static uint32_t read_trailer_part(const TsParser *parser, uint32_t at, uint32_t *flags)
{
    const TsWord *word = &parser->words[at];
    switch (word->code) {
    case TS_KW_CONST:
        *flags |= TS_IS_CONST;
        return at + 1;
    case TS_KW_NOEXCEPT:
        *flags |= word[1].code == '(' && ts_word_is(word + 2, "false") ? 0 : TS_IS_NOEXCEPT;
        return ts_skip_call(parser, at);
    case TS_KW_THROW:
        return ts_skip_call(parser, at);
    case TS_KW_QUALIFIER:
    case '&':
    case TS_OP_AND:
    case ')':
    case '(':
        return ts_skip(parser, at);
    case '[':
        if (word[1].code != '[')
            return ts_skip(parser, at);
        break;
    case TS_OP_ARROW:
        return skip_trailing_type(parser, at + 1);
    case '=':
        *flags |= word[1].kind == TS_TOKEN_NUMBER   ? TS_IS_PURE | TS_IS_VIRTUAL
                  : ts_word_is(word + 1, "default") ? TS_IS_DEFAULTED
                  : ts_word_is(word + 1, "delete")  ? TS_IS_DELETED
                                                    : 0;
        return ts_ends_statement(parser, at + 1) ? at + 1 : ts_skip_call(parser, at + 1);
    }
    if (ts_word_is(word, "override") || ts_word_is(word, "final")) {
        *flags |= TS_IS_VIRTUAL | (word->text[0] == 'o' ? TS_IS_OVERRIDE : TS_IS_FINAL);
        return at + 1;
    }
    bool is_macro = ts_looks_like_macro(parser, at) ||
                    (word->kind == TS_TOKEN_NUMBER && (word->flags & TS_WORD_EXPANDED)) ||
                    (ts_is_identifier(parser, at) && (word[1].code == ';' || word[1].code == '{'));
    return is_macro ? ts_skip_call(parser, at) : ts_skip_attributes(parser, at, flags);
}

/* Skips `: a(1), b{2}`. The body is the brace that no member's name comes before. */
static uint32_t skip_member_initialisers(const TsParser *parser, uint32_t at)
{
    for (; !ts_ends_statement(parser, at); at = ts_skip(parser, at)) {
        uint8_t before = ts_code_at(parser, at - 1),
                after = ts_code_at(parser, ts_skip(parser, at));
        if (ts_code_at(parser, at) == '{' &&
            (before == ')' || before == '}' ||
             (after != ',' && after != '{' && after != TS_OP_ELLIPSIS)))
            break;
    }
    return at;
}

/* Skips the `int a; int b;` of a definition in the old style. Stays at `at` if there is none. */
static uint32_t skip_old_parameters(const TsParser *parser, TsParameters parameters, uint32_t at)
{
    enum {
        LONGEST_DECLARATION = 256
    };
    uint32_t end = at;
    for (uint32_t i = 0; i < parameters.count && ts_word_is_name(&parser->words[end]); i++) {
        if (parameters.items[i].type.count != 1 || parameters.items[i].name[0])
            return at;
        uint32_t last = end + LONGEST_DECLARATION;
        while (end < last && !ts_ends_statement(parser, end))
            end = ts_skip(parser, end);
        if (ts_code_at(parser, end++) != ';')
            return at;
    }
    return ts_code_at(parser, end) == '{' ? end : at;
}

static uint32_t read_body(TsParser *parser, uint32_t span, uint32_t at)
{
    TsDeclaration *declaration = ts_span(parser, span)->declaration;
    at = skip_old_parameters(parser, declaration->parameters, at);
    at += ts_word_is(&parser->words[at], "try");
    if (ts_code_at(parser, at) == ':')
        at = skip_member_initialisers(parser, at);
    if (ts_code_at(parser, at) != '{')
        return at;
    ts_set_body(parser, span, at);
    if (ts_is_class_block(declaration->scope))
        declaration->flags |= TS_IS_INLINE;
    for (at = ts_skip(parser, at); ts_word_is(&parser->words[at], "catch");)
        at = ts_skip(parser, ts_skip_call(parser, at));
    return at;
}

uint32_t ts_read_function(TsParser *parser, uint32_t span, uint32_t start, uint32_t open)
{
    TsDeclaration *declaration = ts_span(parser, span)->declaration;
    uint32_t trailer = ts_skip(parser, open), end = trailer;
    bool is_wrapped = ts_code_at(parser, open - 1) == '(' && ts_code_at(parser, trailer) == ')';
    for (uint32_t next;
         !is_wrapped && (next = read_trailer_part(parser, end, &declaration->flags)) > end;)
        end = next;
    uint32_t at = end + is_wrapped;
    if (ts_code_at(parser, at) == TS_KW_REQUIRES) {
        at = ts_skip_constraint(parser, at + 1);
        declaration->trailing_constraint = ts_keep(parser, end + 1, at);
        at = read_trailer_part(parser, at, &declaration->flags);
    }
    TsPhrase arguments = declaration->arguments = ts_keep(parser, start, end);
    declaration->trailer = (TsPhrase){arguments.words + (trailer - start), end - trailer};
    declaration->parameters =
        ts_read_parameters(parser, open, parser->partners[open], arguments.words + (open - start));
    if (declaration->name[0] == '~')
        declaration->flags |= TS_IS_DESTRUCTOR;
    if (declaration->flags & (TS_IS_DEFAULTED | TS_IS_DELETED))
        declaration->flags |= TS_IS_DEFINITION;
    ts_span(parser, span)->parameters = open;
    at = read_body(parser, span, at);
    ts_set_end(parser, span, at + (ts_code_at(parser, at) == ';' || ts_code_at(parser, at) == ','));
    return at;
}

static bool mentions(const TsWord *word, const char *part)
{
    return g_strstr_len(word->text, word->length, part) != NULL;
}

/* Frameworks name a test by a string, by its suite and itself, or else by the first argument. */
static void name_test(TsParser *parser, TsDeclaration *declaration, uint32_t macro)
{
    const TsWord *word = &parser->words[macro],
                 *close = &parser->words[parser->partners[macro + 1]];
    const TsWord *first = word + 2, *named = first;
    while (named < close && (named->kind != TS_TOKEN_STRING || named->length < 3))
        named++;
    if (named < close) {
        declaration->name = ts_arena_copy(parser->arena, named->text + 1, named->length - 2);
    } else if (first + 3 == close && first[1].code == ',' && !mentions(word, "CASE") &&
               mentions(word, "TEST")) {
        declaration->name = ts_arena_printf(parser->arena, "%.*s.%.*s", (int)first->length,
                                            first->text, (int)first[2].length, first[2].text);
    } else {
        named = first < close ? first : word;
        declaration->name = ts_arena_copy(parser->arena, named->text, named->length);
    }
}

uint32_t ts_read_macro_use(TsParser *parser, TsStatement *statement, uint32_t at)
{
    uint32_t end = ts_skip_call(parser, at);
    bool has_body = ts_code_at(parser, end) == '{';
    if (end <= at + 2 ||
        (has_body ? !ts_looks_like_macro(parser, at) : ts_code_at(parser, end) != ';'))
        return at;
    statement->flags |= TS_IS_MACRO_USE;
    uint32_t span = ts_declare(parser, statement, TS_DECLARES_FUNCTION, at);
    TsDeclaration *declaration = ts_span(parser, span)->declaration;
    TsPhrase use = declaration->head = ts_keep(parser, at, end);
    ts_set_end(parser, span, ts_skip(parser, end));
    if (!has_body) {
        ts_set_name(parser, declaration, (TsName){at, at, at + 1, at + 1});
        declaration->arguments = (TsPhrase){use.words + 1, use.count - 1};
        declaration->parameters = ts_read_parameters(parser, at + 1, end - 1, use.words + 1);
        return end + 1;
    }
    declaration->type = (TsPhrase){use.words, 1};
    name_test(parser, declaration, at);
    if (mentions(use.words, "SUITE") || mentions(use.words, "NAMESPACE")) {
        /* These braces hold declarations, which belong to the scope around them. */
        TsBlock block = *statement->block;
        block.end = parser->partners[end];
        ts_span(parser, span)->end = end + 1;
        declaration->flags |= TS_IS_DEFINITION;
        ts_read_block(parser, &block, end + 1);
    } else {
        ts_set_body(parser, span, end);
    }
    return ts_skip(parser, end);
}
