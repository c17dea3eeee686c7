/* Statements of the form `specifiers type name, name;`.
 *
 * Without knowing which names are types, the declared name is the last one before the point where a
 * declarator must go on: a bracket, `=`, `,` or `;`. All before it is the head.
 */
#include "source/parser.h"

#include <string.h>

enum {
    LONGEST_SHARED_HEAD = 256, /* In words. Each name of a list gets a copy. */
    MOST_MACROS_IN_A_ROW = 32, /* That are looked past. */
};

typedef struct {
    TsParser *parser;
    TsStatement *statement;
    TsName name;       /* The latest name, which is not in the head yet. */
    bool has_type;     /* The head holds something that may be a type. */
    bool is_type_sure; /* And that is not just a macro. */
    uint32_t base_end; /* Where the part of the head that all names share ends, or 0. */
} Scan;

static uint32_t flag_of(uint8_t code)
{
    static const uint32_t flags[256] = {
        [TS_KW_STATIC] = TS_IS_STATIC,     [TS_KW_EXTERN] = TS_IS_EXTERN,
        [TS_KW_INLINE] = TS_IS_INLINE,     [TS_KW_VIRTUAL] = TS_IS_VIRTUAL,
        [TS_KW_EXPLICIT] = TS_IS_EXPLICIT, [TS_KW_CONSTEXPR] = TS_IS_CONSTEXPR,
        [TS_KW_MUTABLE] = TS_IS_MUTABLE,   [TS_KW_FRIEND] = TS_IS_FRIEND,
    };
    return flags[code];
}

static bool is_specifier(uint8_t code)
{
    return flag_of(code) || code == TS_KW_TYPEDEF || code == TS_KW_CONST ||
           code == TS_KW_QUALIFIER || code == TS_KW_TYPENAME || code == TS_KW_THREAD_LOCAL ||
           code == TS_KW_CONSTEVAL || code == TS_KW_CONSTINIT;
}

/* Something else follows the latest name, so that name was part of the type. */
static void push_name(Scan *scan)
{
    if (!scan->name.end)
        return;
    ts_add_to_head(scan->parser, scan->name.start, scan->name.end);
    scan->has_type = true;
    scan->is_type_sure |= scan->name.end > scan->name.start + 1 ||
                          !ts_looks_like_macro(scan->parser, scan->name.start);
    scan->name = (TsName){0};
}

static uint32_t push(Scan *scan, uint32_t start, uint32_t end, bool is_type)
{
    push_name(scan);
    ts_add_to_head(scan->parser, start, end);
    scan->has_type |= is_type;
    scan->is_type_sure |= is_type;
    return end;
}

static bool is_after_parameters(const TsWord *word)
{
    return ts_word_is(word, "override") || ts_word_is(word, "final");
}

/* Whether the latest name and its parentheses are a macro in the head, as in `API(int) f()`. */
static bool is_macro_in_head(const Scan *scan)
{
    const TsParser *parser = scan->parser;
    if (scan->name.end != scan->name.start + 1 ||
        ts_names_constructor(parser, scan->statement->block, scan->name) ||
        (scan->has_type && !ts_looks_like_macro(parser, scan->name.start)))
        return false;
    uint32_t at = ts_skip(parser, scan->name.end);
    for (int seen = 0; ts_looks_like_macro(parser, at) || ts_code_at(parser, at) == TS_KW_CONST ||
                       ts_code_at(parser, at) == TS_KW_ATTRIBUTE;
         at = ts_skip_call(parser, at))
        if (!scan->has_type || ++seen > MOST_MACROS_IN_A_ROW)
            return true;
    const TsWord *word = &parser->words[at];
    return (word->kind == TS_TOKEN_IDENTIFIER && !is_after_parameters(word)) ||
           is_specifier(word->code) || ts_is_class_key(word->code) || word->code == TS_KW_TYPE ||
           word->code == '*' || word->code == '~' || word->code == TS_KW_OPERATOR ||
           word->code == TS_OP_SCOPE || word->code == TS_KW_TEMPLATE ||
           word->code == TS_KW_DECLTYPE || (word->code == '&' && ts_is_identifier(parser, at + 1));
}

/* Skips the macros of `int x ALIGNED(8);`. Stays at `at` if these are not of that kind. */
static uint32_t skip_trailing_macros(const Scan *scan, uint32_t at)
{
    const TsParser *parser = scan->parser;
    bool follows_body = scan->statement->defined_type && !scan->statement->is_typedef &&
                        ts_code_at(parser, at - 1) == '}';
    if (follows_body ? !ts_macros_find(parser->macros, &parser->words[at])
                     : !scan->name.end || !scan->is_type_sure ||
                           ts_looks_like_macro(parser, scan->name.last))
        return at;
    uint32_t end = at, flags = 0;
    for (int seen = 0; seen < MOST_MACROS_IN_A_ROW && ts_looks_like_macro(parser, end); seen++)
        end = ts_skip_attributes(parser, ts_skip_call(parser, end), &flags);
    uint8_t code = ts_code_at(parser, end);
    return code == ';' || code == ',' || code == '=' ? end : at;
}

/* In C, `class` and `new` are names like any other. */
static bool is_keyword_as_name(const Scan *scan, uint32_t at)
{
    const TsWord *word = &scan->parser->words[at];
    uint8_t next = word[1].code;
    return word->kind == TS_TOKEN_KEYWORD && word->code != TS_KW_TYPE &&
           word->code != TS_KW_CONST && word->code != TS_KW_QUALIFIER &&
           (scan->has_type || scan->name.end) &&
           (next == ';' || (word->code != TS_KW_OPERATOR && (next == ',' || next == '=')));
}

static uint32_t read_class_key(Scan *scan, uint32_t at)
{
    push_name(scan);
    uint32_t end = ts_read_type_definition(scan->parser, scan->statement, at);
    if (end == at)
        return push(scan, at, at + 1, false);
    scan->has_type = scan->is_type_sure = true;
    scan->statement->flags |= TS_IS_LATER_NAME;
    return end;
}

static uint32_t read_head_name(Scan *scan, uint32_t at)
{
    TsParser *parser = scan->parser;
    uint32_t end = at > 0 ? skip_trailing_macros(scan, at) : at;
    if (end > at)
        return end;
    TsName name = ts_read_name(parser, at);
    if (!name.end)
        return ts_code_at(parser, at) == TS_OP_SCOPE ? push(scan, at, at + 1, true) : at;
    push_name(scan);
    scan->name = name;
    if (ts_code_at(parser, name.end) != '(' || !is_macro_in_head(scan))
        return name.end;
    scan->name = (TsName){0};
    scan->has_type = true;
    return push(scan, at, ts_skip(parser, name.end), false);
}

/* Reads one part of the head. Stays at `at` when the head is over. */
static uint32_t read_head_part(Scan *scan, uint32_t at)
{
    TsParser *parser = scan->parser;
    TsStatement *statement = scan->statement;
    const TsWord *word = &parser->words[at];
    uint32_t end = ts_skip_attributes(parser, at, &statement->flags);
    if (end > at)
        return end;
    if (is_keyword_as_name(scan, at)) {
        push_name(scan);
        scan->name = (TsName){at, at, at + 1, at + 1};
        return at + 1;
    }
    if (is_specifier(word->code)) {
        statement->flags |= flag_of(word->code);
        statement->is_typedef |= word->code == TS_KW_TYPEDEF;
        push(scan, at, at + 1, false);
        if (word->code == TS_KW_EXTERN && word[1].kind == TS_TOKEN_STRING)
            return push(scan, at + 1, at + 2, false);
        return word->code == TS_KW_EXPLICIT ? ts_skip_call(parser, at) : at + 1;
    }
    if (ts_is_pointer_code(word->code)) {
        push_name(scan);
        scan->base_end = scan->base_end ? scan->base_end : parser->heads.count;
        return push(scan, at, at + 1, true);
    }
    if (word->code == TS_KW_TYPE || word->code == TS_KW_DECLTYPE)
        return push(scan, at, word->code == TS_KW_TYPE ? at + 1 : ts_skip_call(parser, at), true);
    if (word->code == TS_KW_TEMPLATE && word[1].code == '<')
        return ts_read_template_head(parser, statement, at);
    if (word->code == TS_KW_TEMPLATE && !ts_is_class_key(word[1].code) &&
        !(statement->flags & TS_IS_EXTERN))
        return push(scan, at, at + 1, false);
    return ts_is_class_key(word->code) ? read_class_key(scan, at) : read_head_name(scan, at);
}

static bool is_shown_in_type(const TsWord *word, uint32_t index)
{
    return !(flag_of(word->code) & ~(TS_IS_STATIC | TS_IS_VIRTUAL | TS_IS_CONSTEXPR)) &&
           word->code != TS_KW_TYPEDEF &&
           !(index > 0 && word[-1].code == TS_KW_EXTERN && word->kind == TS_TOKEN_STRING);
}

static void keep_head(TsParser *parser, const TsStatement *statement, TsDeclaration *declaration)
{
    uint32_t length = parser->heads.count - statement->head;
    TsPhrase head = ts_phrase_copy(
        parser->arena, (TsPhrase){length ? parser->heads.items + statement->head : NULL, length});
    uint32_t first = statement->type - statement->head, count = 0;
    while (first < head.count && !is_shown_in_type(&head.words[first], first))
        first++;
    for (uint32_t i = first; i < head.count; i++)
        count += is_shown_in_type(&head.words[i], i);
    declaration->head = head;
    declaration->stray_count = statement->type - statement->head;
    declaration->type = (TsPhrase){count ? head.words + first : NULL, count};
    if (count == head.count - first)
        return;
    TsWord *words = TS_NEW(parser->arena, TsWord, count);
    declaration->type.words = words;
    for (uint32_t i = first; i < head.count; i++)
        if (is_shown_in_type(&head.words[i], i))
            *words++ = head.words[i];
}

static uint32_t declare(Scan *scan, TsDeclarationKind kind, uint32_t key)
{
    uint32_t span = ts_declare(scan->parser, scan->statement, kind, key);
    TsDeclaration *declaration = ts_span(scan->parser, span)->declaration;
    if (scan->name.end)
        ts_set_name(scan->parser, declaration, scan->name);
    ts_settle_template(scan->statement, declaration);
    keep_head(scan->parser, scan->statement, declaration);
    declaration->defined_type = scan->statement->defined_type;
    if (kind == TS_DECLARES_TYPEDEF)
        declaration->twin = declaration->defined_type;
    return span;
}

/* Reads the `[4]` or `)(int) const` after the name of a variable or a typedef. */
static uint32_t read_suffix(TsParser *parser, uint32_t span, uint32_t start)
{
    uint32_t end = start, open = 0;
    for (;; end = ts_skip(parser, end)) {
        uint8_t code = ts_code_at(parser, end);
        if (code == '(' && !open)
            open = end;
        if (code != '(' && code != ')' && !(code == '[' && ts_code_at(parser, end + 1) != '[') &&
            !(open && (code == TS_KW_CONST || code == TS_KW_NOEXCEPT)))
            break;
    }
    while (end > start && ts_is_identifier(parser, end))
        end = ts_skip_call(parser, end);
    TsDeclaration *declaration = ts_span(parser, span)->declaration;
    declaration->arguments = ts_keep(parser, start, end);
    if (open) {
        ts_span(parser, span)->parameters = open;
        declaration->parameters = ts_read_parameters(parser, open, parser->partners[open],
                                                     declaration->arguments.words + (open - start));
    }
    return end;
}

static uint32_t read_variable(Scan *scan, uint32_t at)
{
    TsParser *parser = scan->parser;
    const TsStatement *statement = scan->statement;
    const TsDeclaration *type = statement->defined_type;
    if (type && type->name_offset == parser->words[scan->name.last].offset &&
        statement->is_typedef && ts_word_is(&parser->words[scan->name.last], type->name))
        return ts_skip_item(parser, at, parser->count);
    uint32_t span = declare(
        scan, statement->is_typedef ? TS_DECLARES_TYPEDEF : TS_DECLARES_VARIABLE, scan->name.last);
    TsDeclaration *declaration = ts_span(parser, span)->declaration;
    at = read_suffix(parser, span, at);
    while (ts_is_identifier(parser, at = ts_skip_attributes(parser, at, &declaration->flags)))
        at = ts_skip_call(parser, at);
    uint32_t end = ts_skip_item(parser, at, parser->count);
    if (ts_code_at(parser, at) == ':') {
        uint32_t width = ++at;
        while (at < end && ts_code_at(parser, at) != '=' && ts_code_at(parser, at) != '{')
            at = ts_skip(parser, at);
        declaration->bit_width = ts_keep(parser, width, at);
    }
    declaration->initialiser = ts_keep(parser, at, end);
    bool is_in_class = ts_is_class_block(declaration->scope);
    if (end > at || !(declaration->flags & (is_in_class ? TS_IS_STATIC : TS_IS_EXTERN)))
        declaration->flags |= TS_IS_DEFINITION;
    ts_set_end(parser, span, end + (ts_code_at(parser, end) != '}'));
    return end;
}

/* `Foo object("name");` has a value where a function has a type. */
static bool starts_with_value(const TsParser *parser, uint32_t open)
{
    const TsWord *word = &parser->words[open + 1];
    return word->kind == TS_TOKEN_NUMBER || word->kind == TS_TOKEN_STRING ||
           word->kind == TS_TOKEN_CHARACTER || word->code == '-' || word->code == '{' ||
           word->code == '&' ||
           (word->kind == TS_TOKEN_IDENTIFIER &&
            (word[1].code == '.' || word[1].code == TS_OP_ARROW)) ||
           (word->code == TS_KW_OTHER && !ts_word_is(word, "this"));
}

static uint32_t read_function(Scan *scan, uint32_t start, uint32_t open)
{
    if (ts_names_constructor(scan->parser, scan->statement->block, scan->name))
        scan->statement->flags |= TS_IS_CONSTRUCTOR;
    return ts_read_function(scan->parser, declare(scan, TS_DECLARES_FUNCTION, scan->name.last),
                            start, open);
}

static uint32_t read_parenthesised(Scan *scan, uint32_t open)
{
    TsParser *parser = scan->parser;
    bool is_nested, is_typedef = scan->statement->is_typedef;
    TsName inner = ts_read_nested_name(parser, open, &is_nested);
    if (!is_nested && !scan->name.end) {
        inner = ts_read_name(parser, open + 1);
        is_nested = true;
    }
    if (!is_nested)
        return is_typedef || (scan->has_type && starts_with_value(parser, open))
                   ? read_variable(scan, open)
                   : read_function(scan, open, open);
    if (!inner.end)
        return open;
    push_name(scan);
    scan->base_end = scan->base_end ? scan->base_end : parser->heads.count;
    scan->name = inner;
    uint32_t after = ts_skip(parser, open);
    if (inner.start == open + 1 && inner.end + 1 == after)
        return ts_code_at(parser, after) == '(' && !is_typedef ? read_function(scan, after, after)
                                                               : read_variable(scan, after);
    ts_add_to_head(parser, open, inner.start);
    return ts_code_at(parser, inner.end) == '(' && !is_typedef
               ? read_function(scan, inner.end, inner.end)
               : read_variable(scan, inner.end);
}

/* Old headers write `int f PROTO((int a));` for compilers without prototypes. */
static bool has_wrapped_parameters(const Scan *scan)
{
    const TsWord *macro = &scan->parser->words[scan->name.end];
    return macro->kind == TS_TOKEN_IDENTIFIER && macro[1].code == '(' && macro[2].code == '(' &&
           !g_strstr_len(macro->text, macro->length, "ATTR") && !scan->statement->is_typedef;
}

static uint32_t read_declarator(Scan *scan, uint32_t at)
{
    TsParser *parser = scan->parser;
    TsStatement *statement = scan->statement;
    for (uint32_t end; (end = read_head_part(scan, at)) > at; at = end)
        if (scan->name.end && scan->has_type && has_wrapped_parameters(scan))
            return read_function(scan, scan->name.end + 2, scan->name.end + 2);
    uint8_t code = ts_code_at(parser, at);
    if (code == '(')
        return read_parenthesised(scan, at);
    if (scan->name.end && code == ';' && (statement->flags & TS_IS_FRIEND)) {
        ts_set_end(parser, declare(scan, TS_DECLARES_FRIEND_CLASS, scan->name.last), at + 1);
        return at;
    }
    if (scan->name.end && code == ';' && statement->templates && !scan->is_type_sure &&
        ts_is_class_key(ts_code_at(parser, scan->name.start - 1))) {
        ts_declare_bodiless_class(parser, statement, scan->name);
        return at;
    }
    if (scan->name.end && scan->has_type && code && strchr("[=,;{:", code))
        return read_variable(scan, at);
    const TsDeclaration *type = statement->defined_type;
    if (!scan->name.end && code == ';' && type && (type->flags & TS_IS_UNNAMED) &&
        type->kind != TS_DECLARES_ENUM) {
        statement->flags |= TS_IS_UNNAMED | TS_IS_DEFINITION;
        ts_set_end(parser, declare(scan, TS_DECLARES_VARIABLE, at), at + 1);
    }
    return code == ':' ? ts_skip_item(parser, at, parser->count) : at;
}

uint32_t ts_read_declarators(TsParser *parser, TsStatement *statement, uint32_t at)
{
    Scan scan = {parser, statement, .has_type = false};
    for (;;) {
        uint32_t spans = parser->spans->len;
        at = read_declarator(&scan, at);
        const TsDeclaration *last = parser->spans->len > spans
                                        ? ts_span(parser, parser->spans->len - 1)->declaration
                                        : NULL;
        if (last && last->kind == TS_DECLARES_FUNCTION &&
            last->scope == statement->block->declaration && ts_code_at(parser, at) != ',')
            return at + (ts_code_at(parser, at) == ';');
        if (ts_code_at(parser, at) != ',')
            return ts_skip_statement(parser, at);
        statement->first = ++at;
        statement->flags |= TS_IS_LATER_NAME;
        scan.name = (TsName){0};
        if (scan.base_end)
            parser->heads.count = scan.base_end;
        parser->heads.count = MIN(parser->heads.count, statement->head + LONGEST_SHARED_HEAD);
        statement->type = MIN(statement->type, parser->heads.count);
    }
}
