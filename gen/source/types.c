/* Namespaces, classes and enums: the declarations whose braces hold others. */
#include "source/parser.h"

#include "base/numbers.h"

enum {
    LONGEST_NAMESPACE_PATH = 32
};

/* The parts of `class API Name final : Base {`. */
typedef struct {
    TsName name;
    uint32_t colon; /* Or 0. */
    uint32_t open;  /* Zero if there is no body. */
    uint32_t flags;
} Heading;

uint32_t ts_read_namespace(TsParser *parser, TsStatement *statement, uint32_t at)
{
    at = ts_skip_attributes(parser, at, &statement->flags);
    uint32_t open = at;
    while (!ts_ends_statement(parser, open) && ts_code_at(parser, open) != '{')
        open = ts_skip(parser, open);
    if (ts_code_at(parser, open) != '{')
        return open;
    if (ts_looks_like_macro(parser, at) && ts_is_identifier(parser, at + 1) &&
        !ts_looks_like_macro(parser, at + 1))
        at++;

    TsBlock block = *statement->block;
    statement->block = &block;
    for (unsigned length = 1;; at += 2, length++) {
        if (ts_code_at(parser, at) == TS_KW_INLINE) {
            statement->flags |= TS_IS_INLINE;
            at++;
        }
        bool is_named = ts_is_identifier(parser, at);
        statement->flags |= is_named ? 0 : TS_IS_UNNAMED;
        uint32_t span = ts_declare(parser, statement, TS_DECLARES_NAMESPACE, at - !is_named);
        block = (TsBlock){ts_span(parser, span)->declaration, span, parser->partners[open], 0};
        if (is_named)
            ts_set_name(parser, block.declaration, (TsName){at, at, at + 1, at + 1});
        ts_set_body(parser, span, open);
        ts_set_end(parser, span, ts_skip(parser, open));
        statement->flags = 0;
        if (!is_named || ts_code_at(parser, at + 1) != TS_OP_SCOPE ||
            length == LONGEST_NAMESPACE_PATH)
            break;
    }
    statement->block = NULL;
    ts_read_block(parser, &block, open + 1);
    return ts_skip(parser, open);
}

/* Of two words in a heading, the name is the one that is less like a macro, else the later. */
static int likeness_to_macro(const TsParser *parser, TsName name)
{
    if (name.end > name.start + 1)
        return 0;
    return ts_looks_like_macro(parser, name.start) +
           (ts_macros_find(parser->macros, &parser->words[name.start]) != NULL);
}

static Heading read_heading(const TsParser *parser, uint32_t at)
{
    Heading heading = {0};
    for (TsName name;; at = name.end) {
        at = ts_skip_attributes(parser, at, &heading.flags);
        name = ts_read_name(parser, at);
        if (!name.end)
            break;
        bool is_plain = heading.name.end && likeness_to_macro(parser, heading.name) == 0;
        if (ts_code_at(parser, name.end) == '(') {
            if (is_plain || !ts_looks_like_macro(parser, at))
                return (Heading){0};
            name.end = ts_skip(parser, name.end);
        } else if (heading.name.end && ts_word_is(&parser->words[at], "final")) {
            heading.flags |= TS_IS_FINAL;
        } else if (!heading.name.end ||
                   likeness_to_macro(parser, name) <= likeness_to_macro(parser, heading.name)) {
            heading.name = name;
        }
    }
    if (ts_code_at(parser, at) == ':')
        for (heading.colon = at; !ts_ends_statement(parser, at) && ts_code_at(parser, at) != '{';)
            at = MAX(ts_skip_angles(parser, at), ts_skip(parser, at));
    heading.open = ts_code_at(parser, at) == '{' ? at : 0;
    return heading;
}

static void read_bases(TsParser *parser, TsDeclaration *declaration, Heading heading)
{
    g_autoptr(GArray) bases = g_array_new(false, false, sizeof(TsBaseClause));
    for (uint32_t at = heading.colon + 1; at < heading.open; at++) {
        TsBaseClause base = {.access = declaration->kind == TS_DECLARES_CLASS ? TS_ACCESS_PRIVATE
                                                                              : TS_ACCESS_PUBLIC};
        for (;; at++) {
            uint8_t code = ts_code_at(parser, at);
            if (code == TS_KW_VIRTUAL)
                base.is_virtual = true;
            else if (code == TS_KW_PUBLIC)
                base.access = TS_ACCESS_PUBLIC;
            else if (code == TS_KW_PROTECTED)
                base.access = TS_ACCESS_PROTECTED;
            else if (code == TS_KW_PRIVATE)
                base.access = TS_ACCESS_PRIVATE;
            else
                break;
        }
        uint32_t end = ts_skip_item(parser, MAX(at, ts_read_name(parser, at).end), heading.open);
        base.name = ts_keep(parser, at, end);
        if (base.name.count > 0)
            g_array_append_val(bases, base);
        at = MAX(at, end);
    }
    declaration->bases =
        ts_arena_copy(parser->arena, bases->data, bases->len * sizeof(TsBaseClause));
    declaration->base_count = bases->len;
}

static void read_enumerators(TsParser *parser, TsBlock *block, uint32_t at)
{
    while (at < block->end) {
        TsStatement statement = {block, at, .flags = TS_IS_DEFINITION};
        while (ts_is_identifier(parser, at) && ts_code_at(parser, at + 1) == '(')
            at = ts_skip_call(parser, at);
        uint32_t end = ts_skip_item(parser, at, block->end);
        if (at < end && ts_word_is_name(&parser->words[at])) {
            statement.start = at;
            uint32_t equals = ts_skip_attributes(parser, at + 1, &statement.flags);
            while (equals < end && ts_code_at(parser, equals) != '=')
                equals = ts_skip(parser, equals);
            uint32_t span = ts_declare(parser, &statement, TS_DECLARES_ENUMERATOR, at);
            TsDeclaration *declaration = ts_span(parser, span)->declaration;
            ts_set_name(parser, declaration, (TsName){at, at, at + 1, at + 1});
            declaration->initialiser = ts_keep(parser, equals, end);
            ts_set_end(parser, span, end + (ts_code_at(parser, end) == ','));
        }
        at = end + 1;
    }
}

/* The first plain name that a typedef gives to the body before `at`, or 0. */
static uint32_t find_typedef_name(const TsParser *parser, uint32_t at)
{
    for (; !ts_ends_statement(parser, at); at++) {
        uint32_t end = ts_skip_item(parser, at, parser->count), name = 0, flags = 0;
        for (; (at = ts_skip_attributes(parser, at, &flags)) < end && ts_is_identifier(parser, at);
             at = ts_skip_call(parser, at))
            if (!name || ts_looks_like_macro(parser, name))
                name = ts_code_at(parser, at + 1) == '(' ? name : at;
        if (name && at >= end)
            return name;
        if (ts_code_at(parser, at = end) != ',')
            break;
    }
    return 0;
}

/* Later names in the statement have the type `struct Name`, or `struct {...}`. */
static void add_type_to_head(TsParser *parser, uint32_t keyword, TsName name)
{
    ts_add_to_head(parser, keyword, keyword + 1);
    ts_add_to_head(parser, name.start, name.end);
    if (name.end)
        return;
    TsWord body = parser->words[keyword];
    ts_words_add(&parser->heads, (TsWord){"{...}", 5, body.offset, body.line, TS_TOKEN_STRING, 0,
                                          TS_TOKEN_AFTER_SPACE | TS_WORD_EXPANDED});
}

static TsDeclarationKind kind_of(uint8_t keyword)
{
    return keyword == TS_KW_ENUM    ? TS_DECLARES_ENUM
           : keyword == TS_KW_CLASS ? TS_DECLARES_CLASS
           : keyword == TS_KW_UNION ? TS_DECLARES_UNION
                                    : TS_DECLARES_STRUCT;
}

void ts_declare_bodiless_class(TsParser *parser, const TsStatement *statement, TsName name)
{
    uint32_t keyword = name.start - 1;
    uint32_t span = ts_declare(parser, statement, kind_of(ts_code_at(parser, keyword)), keyword);
    ts_set_name(parser, ts_span(parser, span)->declaration, name);
    ts_set_end(parser, span, name.end + 1);
}

/* Whether `\struct name`, just before the statement, documents the `struct name` at `at`. */
static bool is_documented_opaque(const TsParser *parser, const TsStatement *statement, uint32_t at)
{
    const GArray *asides = parser->stream->asides;
    size_t after = ts_first_from(asides->data, asides->len, sizeof(TsAside),
                                 offsetof(TsAside, word), statement->start + 1);
    const TsAside *aside = after > 0 ? &g_array_index(asides, TsAside, after - 1) : NULL;
    const TsWord *key = &parser->words[at], *name = key + 1;
    if (!aside || aside->macro || aside->word < statement->first ||
        at != statement->start + statement->is_typedef || name->kind != TS_TOKEN_IDENTIFIER)
        return false;
    TsExtent extent = aside->comment.extent;
    const char *found = aside->comment.input->text + extent.start;
    const char *end = aside->comment.input->text + extent.end;
    g_autofree char *command =
        g_strdup_printf("%.*s %.*s", (int)key->length, key->text, (int)name->length, name->text);
    while ((found = g_strstr_len(found + 1, end - found - 1, command)))
        if (strchr("@\\", found[-1]) && g_ascii_isspace(found[strlen(command)]))
            return true;
    return false;
}

uint32_t ts_read_type_definition(TsParser *parser, TsStatement *statement, uint32_t at)
{
    uint8_t code = ts_code_at(parser, at), next = ts_code_at(parser, at + 1);
    bool is_scoped = code == TS_KW_ENUM && (next == TS_KW_CLASS || next == TS_KW_STRUCT);
    Heading heading = read_heading(parser, at + 1 + is_scoped);
    if (!heading.open && code != TS_KW_ENUM && !statement->templates &&
        is_documented_opaque(parser, statement, at))
        ts_declare_bodiless_class(parser, statement, (TsName){at + 1, at + 1, at + 2, at + 2});
    if (!heading.open)
        return at;
    TsDeclarationKind kind = kind_of(code);
    uint32_t end = ts_skip(parser, heading.open);
    if (statement->is_typedef && (!heading.name.end || parser->config->typedef_hides_struct)) {
        uint32_t name = find_typedef_name(parser, end);
        if (name)
            heading.name = (TsName){name, name, name + 1, name + 1};
    }

    TsStatement own = *statement;
    own.flags =
        heading.flags | (is_scoped ? TS_IS_SCOPED : 0) | (heading.name.end ? 0 : TS_IS_UNNAMED);
    uint32_t span = ts_declare(parser, &own, kind, at);
    TsDeclaration *declaration = ts_span(parser, span)->declaration;
    if (heading.name.end)
        ts_set_name(parser, declaration, heading.name);
    ts_settle_template(statement, declaration);
    declaration->head = ts_keep(parser, at, heading.open);
    ts_set_body(parser, span, heading.open);
    ts_set_end(parser, span, end + (ts_code_at(parser, end) == ';'));

    TsBlock block = {declaration, span, parser->partners[heading.open],
                     kind == TS_DECLARES_CLASS ? TS_ACCESS_PRIVATE : TS_ACCESS_PUBLIC};
    if (kind == TS_DECLARES_ENUM) {
        block.access = declaration->access;
        if (heading.colon)
            declaration->type = ts_keep(parser, heading.colon + 1, heading.open);
        read_enumerators(parser, &block, heading.open + 1);
    } else {
        if (heading.colon)
            read_bases(parser, declaration, heading);
        ts_read_block(parser, &block, heading.open + 1);
    }
    add_type_to_head(parser, at, heading.name);
    statement->defined_type = declaration;
    statement->templates = statement->constraint = statement->constraint_end = 0;
    return end;
}
