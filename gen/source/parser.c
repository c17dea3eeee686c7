#include "source/parser.h"

#include <string.h>

enum {
    DEEPEST_BLOCK = 200,
    PADDING_WORDS = 8,
    MACROS_TO_LOOK_PAST = 8
};

void ts_add_to_head(TsParser *parser, uint32_t start, uint32_t end)
{
    ts_words_add_all(&parser->heads, ts_phrase_at(parser, start, end));
}

static const TsOrigin *origin_at(const TsParser *parser, uint32_t at)
{
    const TsOrigin *origins = (const TsOrigin *)parser->stream->origins->data;
    uint32_t low = 0;
    for (uint32_t high = parser->stream->origins->len; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(origins[middle].word <= at ? &low : &high) = middle;
    }
    return &origins[low];
}

/* An extent lies within one file, even if an #include cuts through the declaration. */
static TsExtent extent_of(const TsParser *parser, const TsSpan *span, uint32_t start, uint32_t end)
{
    uint32_t last = MIN(MAX(end, start + 1), parser->count) - 1;
    const TsInput *input = span->declaration->input;
    const TsWord *from =
        &parser->words[origin_at(parser, start)->input == input ? start : span->key];
    const TsWord *to = &parser->words[origin_at(parser, last)->input == input ? last : span->key];
    if (to->offset < from->offset)
        to = from;
    return (TsExtent){from->offset, to->offset + (to->flags & TS_WORD_EXPANDED ? 1 : to->length),
                      from->line, to->line};
}

uint32_t ts_declare(TsParser *parser, const TsStatement *statement, TsDeclarationKind kind,
                    uint32_t key)
{
    const TsOrigin *origin = origin_at(parser, key);
    TsDeclaration *declaration = TS_NEW(parser->arena, TsDeclaration, 1);
    declaration->kind = kind;
    declaration->access = statement->block->access;
    declaration->flags = statement->flags | (origin->is_alternative ? TS_IS_ALTERNATIVE : 0);
    declaration->input = origin->input;
    declaration->scope = statement->block->declaration;
    declaration->name = "";
    declaration->name_offset = parser->words[key].offset;
    declaration->line = parser->words[key].line;
    declaration->condition = origin->condition;
    declaration->constraint = ts_keep(parser, statement->constraint, statement->constraint_end);
    if (statement->templates) {
        uint32_t end = ts_skip_angles(parser, statement->templates);
        TsPhrase list = ts_keep(parser, statement->templates, end);
        declaration->flags |= TS_IS_TEMPLATE;
        declaration->template_parameters =
            ts_read_parameters(parser, statement->templates, end - 1, list.words);
    }
    TsSpan span = {declaration, statement->block->span, statement->first, key, key + 1, 0, 0};
    declaration->extent = extent_of(parser, &span, statement->start, key + 1);
    g_array_append_val(parser->spans, span);
    return parser->spans->len - 1;
}

static const char *spell(TsArena *arena, TsPhrase name)
{
    if (name.count == 1)
        return ts_arena_copy(arena, name.words->text, name.words->length);
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < name.count; i++) {
        const TsWord *word = &name.words[i];
        bool is_type = ts_word_is_name(name.words + 1) || name.words[1].code == TS_OP_SCOPE;
        if (name.words->code == TS_KW_OPERATOR && is_type && word->code != '[' &&
            ts_phrase_space_before(name, i))
            g_string_append_c(text, ' ');
        g_string_append_len(text, word->text, word->length);
    }
    return ts_arena_strdup(arena, text->str);
}

void ts_set_name(TsParser *parser, TsDeclaration *declaration, TsName name)
{
    declaration->name = spell(parser->arena, ts_phrase_at(parser, name.last, name.arguments));
    declaration->name_offset = parser->words[name.last].offset;
    declaration->line = parser->words[name.last].line;
    if (name.last > name.start)
        declaration->qualifier = ts_keep(parser, name.start, name.last - 1);
    declaration->specialisation = ts_keep(parser, name.arguments, name.end);
}

void ts_settle_template(const TsStatement *statement, TsDeclaration *declaration)
{
    uint32_t count = 0;
    int depth = 0;
    for (uint32_t i = 0; i < declaration->qualifier.count; i++) {
        uint8_t code = declaration->qualifier.words[i].code;
        count += code == '<' && depth == 0;
        depth += (code == '<') - (code == '>');
    }
    if (count >= statement->template_count && !(declaration->flags & TS_IS_FRIEND))
        declaration->flags &= ~(uint32_t)TS_IS_TEMPLATE;
}

void ts_set_body(TsParser *parser, uint32_t span, uint32_t open)
{
    TsSpan *found = ts_span(parser, span);
    found->body = open;
    found->declaration->flags |= TS_IS_DEFINITION;
    found->declaration->body = extent_of(parser, found, open, ts_skip(parser, open));
}

void ts_set_end(TsParser *parser, uint32_t span, uint32_t end)
{
    TsSpan *found = ts_span(parser, span);
    TsExtent *extent = &found->declaration->extent;
    TsExtent rest = extent_of(parser, found, found->key, end);
    found->end = end;
    extent->end = MAX(extent->end, rest.end);
    extent->last_line = MAX(extent->last_line, rest.last_line);
}

uint32_t ts_skip_constraint(const TsParser *parser, uint32_t at)
{
    for (;; at++) {
        at += ts_code_at(parser, at) == '!';
        if (ts_code_at(parser, at) == TS_KW_REQUIRES)
            at = ts_skip_call(parser, at);
        if (ts_ends_statement(parser, at))
            return at;
        uint32_t name_end = ts_read_name(parser, at).end;
        at = name_end ? name_end : ts_skip(parser, at);
        if (ts_code_at(parser, at) != TS_OP_AND && ts_code_at(parser, at) != TS_OP_OR)
            return at;
    }
}

uint32_t ts_read_template_head(TsParser *parser, TsStatement *statement, uint32_t at)
{
    uint32_t end = ts_skip_angles(parser, at + 1);
    if (end == at + 1)
        return end;
    statement->templates = at + 1;
    statement->template_count++;
    if (ts_code_at(parser, end) != TS_KW_REQUIRES)
        return end;
    statement->constraint = end + 1;
    return statement->constraint_end = ts_skip_constraint(parser, end + 1);
}

static uint32_t read_using_namespace(TsParser *parser, TsStatement *statement, uint32_t at)
{
    uint32_t end = ts_skip_item(parser, at, parser->count);
    uint32_t span = ts_declare(parser, statement, TS_DECLARES_USING_NAMESPACE, at - 1);
    ts_span(parser, span)->declaration->type = ts_keep(parser, at, end);
    return ts_skip_statement(parser, end);
}

/* Reads `name = ...;`, which follows `using`, `concept` or `namespace`. */
static uint32_t read_equation(TsParser *parser, TsStatement *statement, TsDeclarationKind kind,
                              uint32_t at)
{
    uint32_t equals = at, end;
    while (!ts_ends_statement(parser, equals) && ts_code_at(parser, equals) != '=')
        equals = ts_skip(parser, equals);
    for (end = equals; !ts_ends_statement(parser, end);)
        end = ts_skip(parser, end);
    if (end == equals || !ts_is_identifier(parser, at))
        return end;
    ts_skip_attributes(parser, at + 1, &statement->flags);
    statement->flags |= TS_IS_DEFINITION | (kind == TS_DECLARES_TYPEDEF ? TS_IS_ALIAS : 0);
    uint32_t span = ts_declare(parser, statement, kind, at);
    TsDeclaration *declaration = ts_span(parser, span)->declaration;
    ts_set_name(parser, declaration, (TsName){at, at, at + 1, at + 1});
    if (kind == TS_DECLARES_CONCEPT)
        declaration->initialiser = ts_keep(parser, equals, end);
    else
        declaration->type = ts_keep(parser, equals + 1, end);
    end = ts_skip_statement(parser, end);
    ts_set_end(parser, span, end);
    return end;
}

static uint32_t read_using(TsParser *parser, TsStatement *statement, uint32_t at)
{
    if (ts_code_at(parser, at) == TS_KW_NAMESPACE)
        return read_using_namespace(parser, statement, at + 1);
    TsName name = ts_read_name(parser, at + (ts_code_at(parser, at) == TS_KW_TYPENAME));
    if (!name.end || name.last == name.start)
        return read_equation(parser, statement, TS_DECLARES_TYPEDEF, at);
    uint32_t span = ts_declare(parser, statement, TS_DECLARES_USING_NAME, name.last);
    ts_set_name(parser, ts_span(parser, span)->declaration, name);
    uint32_t end = ts_skip_statement(parser, name.end);
    ts_set_end(parser, span, end);
    return end;
}

/* Reads `public:`, and Qt's `public slots:` and `signals:`. Stays at `at` if it is none. */
static uint32_t read_access(const TsParser *parser, TsBlock *block, uint32_t at)
{
    uint8_t code = ts_code_at(parser, at);
    bool is_keyword = code == TS_KW_PUBLIC || code == TS_KW_PROTECTED || code == TS_KW_PRIVATE;
    uint32_t colon = at + 1 + (is_keyword && ts_is_identifier(parser, at + 1));
    if (ts_code_at(parser, colon) != ':' || parser->words[colon + 1].kind == TS_TOKEN_NUMBER ||
        !(is_keyword || ts_is_identifier(parser, at)))
        return at;
    block->access = code == TS_KW_PRIVATE     ? TS_ACCESS_PRIVATE
                    : code == TS_KW_PROTECTED ? TS_ACCESS_PROTECTED
                                              : TS_ACCESS_PUBLIC;
    return colon + 1;
}

static bool opens_statement(const TsParser *parser, uint32_t at)
{
    switch (ts_code_at(parser, at)) {
    case TS_KW_NAMESPACE:
    case TS_KW_USING:
    case TS_KW_TEMPLATE:
    case TS_KW_PUBLIC:
    case TS_KW_PROTECTED:
    case TS_KW_PRIVATE:
    case TS_KW_STATIC_ASSERT:
    case '}':
        return true;
    default:
        return at >= parser->count;
    }
}

/* Whether the words at `at` go on with a declaration whose type has been given. */
static bool lacks_type(const TsParser *parser, uint32_t at)
{
    uint8_t code = ts_code_at(parser, at);
    if (code == '*' || code == '&' || code == '(' || code == '<' || code == ':' || code == '=')
        return true;
    TsName name = ts_read_name(parser, at);
    if (!name.end || ts_looks_like_macro(parser, name.start))
        return false;
    code = ts_code_at(parser, name.end);
    return (code == '(' && ts_code_at(parser, name.end + 1) != '*') || code == ';' || code == '=' ||
           code == '[' || code == ',';
}

/* Whether the macro from `at` to `end` stands by itself, though it has no semicolon. */
static bool is_stray(const TsParser *parser, const TsBlock *block, uint32_t at, uint32_t end)
{
    const TsWord *next = &parser->words[end];
    if (opens_statement(parser, end) || (next->code == ';' && end == at + 1))
        return true;
    if (!(next->flags & TS_TOKEN_STARTS_LINE) || next->code == '{' || next->code == ';')
        return false;
    if (next->line > next[-1].line + 1 ||
        ts_names_constructor(parser, block, ts_read_name(parser, end)))
        return true;
    for (int i = 0; end == at + 1 + (uint32_t)i && i < MACROS_TO_LOOK_PAST &&
                    ts_looks_like_macro(parser, end) && ts_code_at(parser, end + 1) != '(';
         i++)
        end++;
    return !lacks_type(parser, end);
}

static uint32_t read_linkage_block(TsParser *parser, TsBlock *block, uint32_t open)
{
    TsBlock inner = *block;
    inner.end = parser->partners[open];
    ts_read_block(parser, &inner, open + 1);
    return ts_skip(parser, open);
}

/* A macro that is not expanded may open a namespace, as in `BEGIN_LIBRARY {`. One that names a
 * variable has a semicolon after its braces, and one that heads a function has statements, or
 * stands in a source of C. */
static bool opens_unknown_scope(const TsParser *parser, const TsBlock *block, uint32_t at)
{
    uint32_t open = at + 1;
    if (ts_code_at(parser, open) != '{' || ts_is_class_block(block->declaration) ||
        origin_at(parser, at)->input->is_c || !ts_looks_like_macro(parser, at) ||
        ts_code_at(parser, ts_skip(parser, open)) == ';')
        return false;
    for (at = open + 1; at < parser->partners[open]; at = ts_skip(parser, at))
        if (ts_code_at(parser, at) == TS_KW_FLOW && ts_code_at(parser, at - 1) != '=')
            return false;
    return true;
}

static uint32_t read_rest(TsParser *parser, TsStatement *statement, uint32_t at)
{
    const TsWord *word = &parser->words[at];
    uint32_t end = read_access(parser, statement->block, at);
    if (end > at || ts_ends_statement(parser, at))
        return end;
    if (word->code == TS_KW_INLINE && word[1].code == TS_KW_NAMESPACE) {
        statement->flags |= TS_IS_INLINE;
        return ts_read_namespace(parser, statement, at + 2);
    }
    if (opens_unknown_scope(parser, statement->block, at))
        return read_linkage_block(parser, statement->block, at + 1);
    switch (word->code) {
    case TS_KW_NAMESPACE:
        return word[1].kind == TS_TOKEN_IDENTIFIER && word[2].code == '='
                   ? read_equation(parser, statement, TS_DECLARES_USING_NAMESPACE, at + 1)
                   : ts_read_namespace(parser, statement, at + 1);
    case TS_KW_USING:
        return read_using(parser, statement, at + 1);
    case TS_KW_CONCEPT:
        return read_equation(parser, statement, TS_DECLARES_CONCEPT, at + 1);
    case TS_KW_EXTERN:
        if (word[1].kind == TS_TOKEN_STRING && word[2].code == '{')
            return read_linkage_block(parser, statement->block, at + 2);
        break;
    case '{':
        if (at > 0 && word[-1].code == TS_KW_EXPORT)
            return read_linkage_block(parser, statement->block, at);
        break;
    }
    return ts_read_declarators(parser, statement, at);
}

static uint32_t read_statement(TsParser *parser, TsStatement *statement, uint32_t at)
{
    for (;;) {
        at = ts_skip_attributes(parser, at, &statement->flags);
        if (ts_code_at(parser, at) == TS_KW_EXPORT) {
            at++;
        } else if (ts_code_at(parser, at) == TS_KW_TEMPLATE && ts_code_at(parser, at + 1) == '<') {
            at = ts_read_template_head(parser, statement, at);
        } else if (ts_is_identifier(parser, at) &&
                   !ts_names_constructor(parser, statement->block, ts_read_name(parser, at))) {
            uint32_t end = ts_read_macro_use(parser, statement, at);
            if (end > at)
                return end;
            end = ts_skip_call(parser, at);
            if (!is_stray(parser, statement->block, at, end) ||
                (end == at + 1 && !ts_looks_like_macro(parser, at)))
                break;
            /* Doxygen takes a bare one for part of the next type. */
            if (end == at + 1 && !g_str_has_prefix(parser->words[at].text, "Q_"))
                ts_add_to_head(parser, at, end);
            statement->type = parser->heads.count;
            if (statement->start == at)
                statement->start = end;
            at = end;
        } else {
            break;
        }
    }
    return read_rest(parser, statement, at);
}

void ts_read_block(TsParser *parser, TsBlock *block, uint32_t at)
{
    if (parser->depth == DEEPEST_BLOCK) {
        ts_unit_complain(
            parser->macros->unit, parser->words[at - 1].offset,
            "scopes nest more than 200 deep, so the contents of this one are left out");
        return;
    }
    parser->depth++;
    uint32_t head = parser->heads.count;
    while (at < block->end) {
        TsStatement statement = {block, at, at, head, head, .flags = 0};
        uint32_t end = read_statement(parser, &statement, at);
        at = MAX(at + 1, end);
        parser->heads.count = head;
    }
    parser->depth--;
}

void ts_parse(TsParser *parser)
{
    TsWords *words = &parser->stream->words;
    parser->count = words->count;
    parser->partners = g_new(uint32_t, parser->count + PADDING_WORDS);
    for (uint32_t i = 0; i < PADDING_WORDS; i++) {
        parser->partners[words->count] = parser->count;
        ts_words_add(words, (TsWord){.text = "", .flags = TS_TOKEN_STARTS_LINE});
    }
    parser->words = words->items;
    ts_parser_pair_brackets(parser);
    ts_read_block(parser, &(TsBlock){NULL, TS_NO_SPAN, parser->count, TS_ACCESS_PUBLIC}, 0);
}
