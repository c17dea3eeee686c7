/* The parser of declarations. Private to this stage.
 *
 * It knows no types and cannot fail: it goes by the shape of the words, and skips a statement that
 * has none that it knows. Positions are indexes into the words. A function named read_* or skip_*
 * takes the position of its construct and returns the position after it.
 */
#ifndef TS_SOURCE_PARSER_H
#define TS_SOURCE_PARSER_H

#include "source/stream.h"

#define TS_NO_SPAN UINT32_MAX

/* Where a declaration lies among the words, for attaching comments. */
typedef struct {
    TsDeclaration *declaration;
    uint32_t parent;          /* The span of the block around it, or TS_NO_SPAN. */
    uint32_t first, key, end; /* The key is its name, or the keyword of a type. */
    uint32_t body;            /* The opening brace, or 0. */
    uint32_t parameters;      /* The opening parenthesis, or 0. */
} TsSpan;

typedef struct {
    TsArena *arena;
    const TsConfig *config;
    TsMacros *macros;
    TsStream *stream;
    const TsWord *words; /* Followed by some of the kind TS_TOKEN_END. */
    uint32_t count;
    uint32_t *partners; /* For an opening bracket, its closing one; for other words, themselves. */
    GArray *spans;      /* TsSpan, in the order of their keys. */
    TsWords heads;      /* The heads of the statements that are being read, outermost first. */
    unsigned depth;
} TsParser;

/* A file, or the braces of a namespace or class. */
typedef struct {
    TsDeclaration *declaration;
    uint32_t span;
    uint32_t end;
    TsAccess access;
} TsBlock;

/* What has been read of a statement so far. */
typedef struct {
    TsBlock *block;
    uint32_t first;     /* Its first word, which may be a stray macro. */
    uint32_t start;     /* Its first word that is not. */
    uint32_t head;      /* Where its words begin in TsParser::heads. */
    uint32_t type;      /* Where those after the stray macros begin. */
    uint32_t templates; /* The `<` of its last `template<...>`, or 0. */
    uint32_t template_count;
    uint32_t constraint, constraint_end;
    uint32_t flags;
    bool is_typedef;
    TsDeclaration *defined_type;
} TsStatement;

/* A name such as `::a::B<T>::f<int>`. */
typedef struct {
    uint32_t start;
    uint32_t last;      /* Where its last part starts. */
    uint32_t arguments; /* Where that part's `<...>` starts, or its end. */
    uint32_t end;       /* Zero if there is no name. */
} TsName;

/* scan.c: finding one's way among the words. */

void ts_parser_pair_brackets(TsParser *parser);

static inline uint8_t ts_code_at(const TsParser *parser, uint32_t at)
{
    return parser->words[at].code;
}

static inline bool ts_is_identifier(const TsParser *parser, uint32_t at)
{
    return parser->words[at].kind == TS_TOKEN_IDENTIFIER;
}

/* Skips one word, or one pair of brackets. */
static inline uint32_t ts_skip(const TsParser *parser, uint32_t at)
{
    return MIN(parser->partners[at] + 1, parser->count);
}

/* Skips a word and the parentheses after it, if any. */
static inline uint32_t ts_skip_call(const TsParser *parser, uint32_t at)
{
    return ts_skip(parser, at + (ts_code_at(parser, at + 1) == '('));
}

static inline TsPhrase ts_phrase_at(const TsParser *parser, uint32_t start, uint32_t end)
{
    return (TsPhrase){parser->words + start, end > start ? end - start : 0};
}

/* Whether `at` is `;`, `}` or the end. */
bool ts_ends_statement(const TsParser *parser, uint32_t at);

/* Skips the `<...>` of a template. Stays at `at` if the `<` is a comparison. */
uint32_t ts_skip_angles(const TsParser *parser, uint32_t at);

/* Skips an expression or a type, up to a comma, `;`, a closing bracket or `end`. */
uint32_t ts_skip_item(const TsParser *parser, uint32_t at, uint32_t end);
uint32_t ts_skip_statement(const TsParser *parser, uint32_t at);

/* Skips any attributes, and adds what they say to `flags`. */
uint32_t ts_skip_attributes(const TsParser *parser, uint32_t at, uint32_t *flags);

/* The message of the span's `deprecated` attribute, or NULL. */
const char *ts_find_deprecation(const TsParser *parser, const TsSpan *span);

/* Whether the word is a known macro, or is spelt like one. */
bool ts_looks_like_macro(const TsParser *parser, uint32_t at);

TsName ts_read_name(const TsParser *parser, uint32_t at);

/* The name within a declarator such as `(*name)(int)` at `open`. Its end is zero if there is none.
 * `is_nested` tells such a declarator, even without a name, from a list of parameters. */
TsName ts_read_nested_name(const TsParser *parser, uint32_t open, bool *is_nested);

/* parser.c: statements, and what every declaration has. */

void ts_parse(TsParser *parser);
void ts_read_block(TsParser *parser, TsBlock *block, uint32_t at);
uint32_t ts_read_template_head(TsParser *parser, TsStatement *statement, uint32_t at);
uint32_t ts_skip_constraint(const TsParser *parser, uint32_t at);
void ts_add_to_head(TsParser *parser, uint32_t start, uint32_t end);

/* Adds a declaration whose span has `key`, and returns that span's index. */
uint32_t ts_declare(TsParser *parser, const TsStatement *statement, TsDeclarationKind kind,
                    uint32_t key);
void ts_set_name(TsParser *parser, TsDeclaration *declaration, TsName name);

/* In `template<class T> void A<T>::f()`, the template is A's and not f's own. */
void ts_settle_template(const TsStatement *statement, TsDeclaration *declaration);
void ts_set_body(TsParser *parser, uint32_t span, uint32_t open);
void ts_set_end(TsParser *parser, uint32_t span, uint32_t end);

static inline TsSpan *ts_span(const TsParser *parser, uint32_t index)
{
    return &g_array_index(parser->spans, TsSpan, index);
}

static inline TsPhrase ts_keep(const TsParser *parser, uint32_t start, uint32_t end)
{
    return ts_phrase_copy(parser->arena, ts_phrase_at(parser, start, end));
}

/* types.c */

uint32_t ts_read_namespace(TsParser *parser, TsStatement *statement, uint32_t at);

/* Reads a class or enum if it has a body, and stays at `at` if not. */
uint32_t ts_read_type_definition(TsParser *parser, TsStatement *statement, uint32_t at);

/* Records `class Name`, which may be all there is of a template or an opaque type. */
void ts_declare_bodiless_class(TsParser *parser, const TsStatement *statement, TsName name);

/* declarators.c */

/* Reads a statement that declares functions, variables or typedefs. */
uint32_t ts_read_declarators(TsParser *parser, TsStatement *statement, uint32_t at);

/* functions.c */

/* Whether `name` is that of the class around it, or of the class that qualifies it. */
bool ts_names_constructor(const TsParser *parser, const TsBlock *block, TsName name);

/* Reads all after a function's name. The parameters open at `open`. */
uint32_t ts_read_function(TsParser *parser, uint32_t span, uint32_t start, uint32_t open);

/* Reads `MACRO(...);` or `MACRO(...) {...}`, and stays at `at` if it is neither. */
uint32_t ts_read_macro_use(TsParser *parser, TsStatement *statement, uint32_t at);

/* parameters.c */

/* Splits the list between the brackets at `open` and `close`. `kept` is a lasting copy of the
 * words from `open` on, which the result refers to. */
TsParameters ts_read_parameters(const TsParser *parser, uint32_t open, uint32_t close,
                                const TsWord *kept);

/* attach.c */

/* Puts declarations and comments in order, and finds what each comment is about. */
void ts_assemble_outline(TsParser *parser, TsOutline *outline);

#endif
