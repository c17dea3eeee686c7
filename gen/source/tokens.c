#include "source/tokens.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const char *spelling;
    uint8_t length;
    uint8_t code;
    bool only_cpp;
} Keyword;

#define BOTH(spelling, code) {spelling, sizeof(spelling) - 1, TS_KW_##code, false}
#define CPP(spelling, code) {spelling, sizeof(spelling) - 1, TS_KW_##code, true}
#define KEYWORDS(...) ((const Keyword[]){__VA_ARGS__, {NULL, 0, 0, false}})

static const Keyword *const keywords_by_initial[256] = {
    ['_'] = KEYWORDS(
        BOTH("_Alignas", ATTRIBUTE), BOTH("_Alignof", OTHER), BOTH("_Atomic", QUALIFIER),
        BOTH("_Bool", TYPE), BOTH("_Complex", TYPE), BOTH("_Generic", OTHER),
        BOTH("_Noreturn", QUALIFIER), BOTH("_Pragma", ATTRIBUTE),
        BOTH("_Static_assert", STATIC_ASSERT), BOTH("_Thread_local", THREAD_LOCAL),
        BOTH("__asm", ATTRIBUTE), BOTH("__asm__", ATTRIBUTE), BOTH("__attribute", ATTRIBUTE),
        BOTH("__attribute__", ATTRIBUTE), BOTH("__declspec", ATTRIBUTE),
        BOTH("__extension__", ATTRIBUTE), BOTH("__forceinline", INLINE), BOTH("__inline", INLINE),
        BOTH("__inline__", INLINE), BOTH("__int128", TYPE), BOTH("__int64", TYPE),
        BOTH("__pragma", ATTRIBUTE), BOTH("__restrict", QUALIFIER), BOTH("__restrict__", QUALIFIER),
        BOTH("__thread", THREAD_LOCAL), BOTH("__typeof", DECLTYPE), BOTH("__typeof__", DECLTYPE)),
    ['a'] = KEYWORDS(BOTH("alignas", ATTRIBUTE), BOTH("alignof", OTHER), BOTH("asm", ATTRIBUTE),
                     BOTH("auto", TYPE)),
    ['b'] = KEYWORDS(BOTH("bool", TYPE), BOTH("break", FLOW)),
    ['c'] = KEYWORDS(
        BOTH("case", FLOW), CPP("catch", FLOW), BOTH("char", TYPE), CPP("char16_t", TYPE),
        CPP("char32_t", TYPE), CPP("char8_t", TYPE), CPP("class", CLASS), CPP("co_await", FLOW),
        CPP("co_return", FLOW), CPP("co_yield", FLOW), CPP("concept", CONCEPT),
        BOTH("const", CONST), CPP("const_cast", OTHER), CPP("consteval", CONSTEVAL),
        BOTH("constexpr", CONSTEXPR), CPP("constinit", CONSTINIT), BOTH("continue", FLOW)),
    ['d'] = KEYWORDS(CPP("decltype", DECLTYPE), BOTH("default", FLOW), CPP("delete", OTHER),
                     BOTH("do", FLOW), BOTH("double", TYPE), CPP("dynamic_cast", OTHER)),
    ['e'] = KEYWORDS(BOTH("else", FLOW), BOTH("enum", ENUM), CPP("explicit", EXPLICIT),
                     CPP("export", EXPORT), BOTH("extern", EXTERN)),
    ['f'] = KEYWORDS(BOTH("false", OTHER), BOTH("float", TYPE), BOTH("for", FLOW),
                     CPP("friend", FRIEND)),
    ['g'] = KEYWORDS(BOTH("goto", FLOW)),
    ['i'] = KEYWORDS(BOTH("if", FLOW), BOTH("inline", INLINE), BOTH("int", TYPE)),
    ['l'] = KEYWORDS(BOTH("long", TYPE)),
    ['m'] = KEYWORDS(CPP("mutable", MUTABLE)),
    ['n'] = KEYWORDS(CPP("namespace", NAMESPACE), CPP("new", OTHER), CPP("noexcept", NOEXCEPT),
                     BOTH("nullptr", OTHER)),
    ['o'] = KEYWORDS(CPP("operator", OPERATOR)),
    ['p'] = KEYWORDS(CPP("private", PRIVATE), CPP("protected", PROTECTED), CPP("public", PUBLIC)),
    ['r'] = KEYWORDS(BOTH("register", QUALIFIER), CPP("reinterpret_cast", OTHER),
                     CPP("requires", REQUIRES), BOTH("restrict", QUALIFIER), BOTH("return", FLOW)),
    ['s'] = KEYWORDS(BOTH("short", TYPE), BOTH("signed", TYPE), BOTH("sizeof", OTHER),
                     BOTH("static", STATIC), BOTH("static_assert", STATIC_ASSERT),
                     CPP("static_cast", OTHER), BOTH("struct", STRUCT), BOTH("switch", FLOW)),
    ['t'] = KEYWORDS(CPP("template", TEMPLATE), CPP("this", OTHER),
                     BOTH("thread_local", THREAD_LOCAL), CPP("throw", THROW), BOTH("true", OTHER),
                     CPP("try", FLOW), BOTH("typedef", TYPEDEF), CPP("typeid", OTHER),
                     CPP("typename", TYPENAME), BOTH("typeof", DECLTYPE)),
    ['u'] = KEYWORDS(BOTH("union", UNION), BOTH("unsigned", TYPE), CPP("using", USING)),
    ['v'] = KEYWORDS(CPP("virtual", VIRTUAL), BOTH("void", TYPE), BOTH("volatile", QUALIFIER)),
    ['w'] = KEYWORDS(CPP("wchar_t", TYPE), BOTH("while", FLOW)),
};

enum {
    LONGEST_RAW_DELIMITER = 16
};

typedef struct {
    const char *at;
    const char *end;
    uint32_t line;
} Cursor;

static inline bool is_name_byte(char byte)
{
    static const bool in_names[256] = {['a' ... 'z'] = true, ['A' ... 'Z'] = true,
                                       ['0' ... '9'] = true, ['_'] = true,
                                       ['$'] = true,         [0x80 ... 0xFF] = true};
    return in_names[(unsigned char)byte];
}

static uint8_t keyword_code(const char *name, size_t length, bool is_c)
{
    const Keyword *keyword = keywords_by_initial[(unsigned char)name[0]];
    for (; keyword && keyword->spelling; keyword++)
        if (keyword->length == length && keyword->spelling[1] == name[1] &&
            memcmp(keyword->spelling, name, length) == 0)
            return is_c && keyword->only_cpp ? TS_CODE_NONE : keyword->code;
    return TS_CODE_NONE;
}

static void advance_to(Cursor *cursor, const char *stop)
{
    for (const char *at = cursor->at; (at = memchr(at, '\n', (size_t)(stop - at))); at++)
        cursor->line++;
    cursor->at = stop;
}

/* Compilers let blanks stand between the backslash and the line end. */
static size_t splice_length(const char *at)
{
    if (*at != '\\')
        return 0;
    size_t length = 1 + strspn(at + 1, " \t\r");
    return at[length] == '\n' ? length + 1 : 0;
}

static void skip_line_comment(Cursor *cursor)
{
    for (;;) {
        const char *stop = memchr(cursor->at, '\n', (size_t)(cursor->end - cursor->at));
        cursor->at = stop ? stop : cursor->end;
        if (!stop || stop[-1] != '\\')
            return;
        cursor->at++;
        cursor->line++;
    }
}

static void skip_past(Cursor *cursor, size_t opening_length, const char *closer, size_t length)
{
    const char *from = cursor->at + opening_length;
    const char *found = memmem(from, (size_t)(cursor->end - from), closer, length);
    advance_to(cursor, found ? found + length : cursor->end);
}

static void skip_quoted(Cursor *cursor)
{
    char quote = *cursor->at++;
    while (cursor->at < cursor->end && *cursor->at != quote && *cursor->at != '\n') {
        if (*cursor->at == '\\' && cursor->at + 1 < cursor->end)
            cursor->line += *++cursor->at == '\n';
        cursor->at++;
    }
    cursor->at += *cursor->at == quote;
}

static void skip_raw_string(Cursor *cursor)
{
    char closer[LONGEST_RAW_DELIMITER + 2] = ")";
    size_t length = 0;
    while (length < LONGEST_RAW_DELIMITER && !strchr("()\\ \t\n", cursor->at[1 + length]))
        length++;
    if (cursor->at[1 + length] != '(') {
        skip_quoted(cursor);
        return;
    }
    memcpy(closer + 1, cursor->at + 1, length);
    closer[length + 1] = '"';
    skip_past(cursor, length + 2, closer, length + 2);
}

static bool is_encoding_prefix(const char *name, size_t length)
{
    return length == 0 || (length == 1 && strchr("LuU", name[0])) ||
           (length == 2 && name[0] == 'u' && name[1] == '8');
}

/* Reads a name, or the literal whose prefix it turns out to be. */
static void read_name(Cursor *cursor, TsToken *token, bool is_c)
{
    const char *name = cursor->at;
    const char *at = name;
    while (is_name_byte(*at))
        at++;
    cursor->at = at;
    size_t length = (size_t)(at - name);
    if (*at == '"' && at[-1] == 'R' && is_encoding_prefix(name, length - 1)) {
        token->kind = TS_TOKEN_STRING;
        skip_raw_string(cursor);
    } else if ((*at == '"' || *at == '\'') && is_encoding_prefix(name, length)) {
        token->kind = *at == '"' ? TS_TOKEN_STRING : TS_TOKEN_CHARACTER;
        skip_quoted(cursor);
    } else {
        token->code = keyword_code(name, length, is_c);
        token->kind = token->code ? TS_TOKEN_KEYWORD : TS_TOKEN_IDENTIFIER;
    }
}

static void skip_number(Cursor *cursor)
{
    const char *at = cursor->at + 1;
    while (is_name_byte(*at) || *at == '.' || (*at == '\'' && is_name_byte(at[1])) ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    cursor->at = at;
}

static uint8_t read_punctuator(Cursor *cursor)
{
    static const struct {
        char spelling[4];
        uint8_t code;
    } operators[] = {
        {"::", TS_OP_SCOPE},      {"->*", TS_OP_OTHER},     {"->", TS_OP_ARROW},
        {"==", TS_OP_EQUAL},      {"&&", TS_OP_AND},        {"||", TS_OP_OR},
        {"!=", TS_OP_NOT_EQUAL},  {"<=>", TS_OP_OTHER},     {"<<=", TS_OP_OTHER},
        {"<<", TS_OP_SHIFT_LEFT}, {"<=", TS_OP_LESS_EQUAL}, {">=", TS_OP_MORE_EQUAL},
        {"++", TS_OP_OTHER},      {"--", TS_OP_OTHER},      {"...", TS_OP_ELLIPSIS},
        {"##", TS_OP_PASTE},
    };
    const char *at = cursor->at++;
    switch (at[0]) {
    case '(':
    case ')':
    case '{':
    case '}':
    case '[':
    case ']':
    case ',':
    case ';':
    case '\0':
        return (uint8_t)at[0];
    }
    if (!g_ascii_ispunct(at[1]))
        return (uint8_t)at[0];
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        const char *spelling = operators[i].spelling;
        if (spelling[0] == at[0] && spelling[1] == at[1] &&
            (!spelling[2] || spelling[2] == at[2])) {
            cursor->at += spelling[2] ? 2 : 1;
            return operators[i].code;
        }
    }
    if (at[1] != '=' || !strchr("+-*/%&|^", at[0]))
        return (uint8_t)at[0];
    cursor->at++;
    return TS_OP_OTHER;
}

static void read_token(Cursor *cursor, TsToken *token, bool is_c)
{
    const char *at = cursor->at;
    if (g_ascii_isdigit(at[0]) || (at[0] == '.' && g_ascii_isdigit(at[1]))) {
        token->kind = TS_TOKEN_NUMBER;
        skip_number(cursor);
    } else if (is_name_byte(at[0])) {
        read_name(cursor, token, is_c);
    } else if (at[0] == '"' || at[0] == '\'') {
        token->kind = at[0] == '"' ? TS_TOKEN_STRING : TS_TOKEN_CHARACTER;
        skip_quoted(cursor);
    } else if (at[0] == '/' && at[1] == '/') {
        token->kind = TS_TOKEN_COMMENT;
        skip_line_comment(cursor);
    } else if (at[0] == '/' && at[1] == '*') {
        token->kind = TS_TOKEN_COMMENT;
        skip_past(cursor, 2, "*/", 2);
    } else {
        token->kind = TS_TOKEN_PUNCTUATOR;
        token->code = read_punctuator(cursor);
    }
}

static bool read_header_name(Cursor *cursor, const TsTokens *tokens)
{
    const TsToken *next = tokens->items + tokens->count;
    if (tokens->count < 2 || next[-2].kind != TS_TOKEN_DIRECTIVE ||
        (*cursor->at != '<' && *cursor->at != '"'))
        return false;
    if (!ts_token_is(tokens, next - 1, "include") &&
        !ts_token_is(tokens, next - 1, "include_next") && !ts_token_is(tokens, next - 1, "import"))
        return false;
    size_t length = 1 + strcspn(cursor->at + 1, *cursor->at == '<' ? ">\n" : "\"\n");
    if (cursor->at[length] != '>' && cursor->at[length] != '"')
        return false;
    cursor->at += length + 1;
    return true;
}

/* Returns the flags of the next token. */
static uint8_t skip_space(Cursor *cursor, uint8_t flags)
{
    for (;; flags |= TS_TOKEN_AFTER_SPACE) {
        char byte = *cursor->at;
        size_t length;
        if ((unsigned char)byte > ' ' && byte != '\\')
            return flags;
        if (byte == '\n') {
            flags = TS_TOKEN_STARTS_LINE;
            cursor->line++;
            cursor->at++;
        } else if (byte == ' ' || (byte >= '\t' && byte <= '\r')) {
            while (*++cursor->at == ' ')
                continue;
        } else if ((length = splice_length(cursor->at))) {
            cursor->line++;
            cursor->at += length;
        } else {
            return flags;
        }
    }
}

TsTokens ts_tokens_read(const char *text, size_t length, bool is_c)
{
    size_t capacity = length / 5 + 16;
    TsTokens tokens = {text, g_new(TsToken, capacity), 0};
    Cursor cursor = {text, text + length, 1};
    uint8_t flags = TS_TOKEN_STARTS_LINE;
    bool line_has_code = false;
    for (;; tokens.count++) {
        if (tokens.count == capacity)
            tokens.items = g_renew(TsToken, tokens.items, capacity *= 2);
        flags = skip_space(&cursor, flags);
        TsToken *token = &tokens.items[tokens.count];
        *token = (TsToken){.offset = (uint32_t)(cursor.at - text), .line = cursor.line};
        if (cursor.at == cursor.end)
            break;
        line_has_code &= !(flags & TS_TOKEN_STARTS_LINE);
        if ((flags & TS_TOKEN_IN_DIRECTIVE) && read_header_name(&cursor, &tokens))
            token->kind = TS_TOKEN_HEADER_NAME;
        else
            read_token(&cursor, token, is_c);
        if (token->code == '#' && !line_has_code) {
            token->kind = TS_TOKEN_DIRECTIVE;
            flags |= TS_TOKEN_IN_DIRECTIVE;
        }
        line_has_code |= token->kind != TS_TOKEN_COMMENT;
        token->length = (uint32_t)(cursor.at - text) - token->offset;
        token->flags = flags;
        flags &= TS_TOKEN_IN_DIRECTIVE;
    }
    tokens.items = g_renew(TsToken, tokens.items, tokens.count + 1);
    return tokens;
}

/* An inner comment counts only if it is set off by spaces, unlike the wildcard in a path. */
static void skip_nested_comment(Cursor *cursor)
{
    const char *at = cursor->at + 2;
    for (unsigned depth = 1; depth > 0 && at < cursor->end;) {
        bool opens = at[0] == '/' && at[1] == '*' && g_ascii_isspace(at[-1]) &&
                     (g_ascii_isspace(at[2]) || at[2] == '*' || at[2] == '!');
        bool closes = at[0] == '*' && at[1] == '/';
        depth += opens - closes;
        at += opens || closes ? 2 : 1;
    }
    advance_to(cursor, at);
}

/* The head is `inline namespace a::b {` or less. At its start, `before` is all zeros. */
static bool continues_namespace_head(const TsToken *before, const TsToken *token)
{
    if (before->kind == TS_TOKEN_IDENTIFIER)
        return token->code == TS_OP_SCOPE || token->code == '{';
    if (before->code == TS_KW_NAMESPACE)
        return token->kind == TS_TOKEN_IDENTIFIER || token->code == '{';
    if (before->code == TS_OP_SCOPE)
        return token->kind == TS_TOKEN_IDENTIFIER;
    return token->code == TS_KW_NAMESPACE || (token->code == TS_KW_INLINE && !before->code);
}

/* The end of a `}` or `namespace a::b {`. Prose has neither, and gives its start. */
static const char *namespace_mark_end(Cursor cursor)
{
    const char *start = cursor.at;
    if (!g_str_has_prefix(start, "inline") && !g_str_has_prefix(start, "namespace"))
        return start + (*start == '}');
    for (TsToken before = {0}; cursor.at < cursor.end; skip_space(&cursor, 0)) {
        TsToken token = {0};
        read_token(&cursor, &token, false);
        if (token.kind == TS_TOKEN_COMMENT)
            continue;
        if (!continues_namespace_head(&before, &token))
            break;
        if (token.code == '{')
            return cursor.at;
        before = token;
    }
    return start;
}

TsTokens ts_tokens_read_comments(const char *text, size_t length)
{
    GArray *items = g_array_new(true, false, sizeof(TsToken));
    Cursor cursor = {text, text + length, 1};
    bool may_be_code = false;
    const char *code_end = text;
    for (uint8_t flags = skip_space(&cursor, TS_TOKEN_STARTS_LINE); cursor.at < cursor.end;
         flags = skip_space(&cursor, 0)) {
        const char *at = cursor.at;
        may_be_code |= flags & TS_TOKEN_STARTS_LINE;
        if (may_be_code && at >= code_end)
            code_end = namespace_mark_end(cursor);
        bool is_code = may_be_code = at < code_end;
        TsToken token = {(uint32_t)(at - text), 0, cursor.line, TS_TOKEN_COMMENT, 0, flags};
        if (at[0] == '/' && at[1] == '*') {
            skip_nested_comment(&cursor);
        } else if (is_code || (at[0] == '/' && at[1] == '/')) {
            read_token(&cursor, &token, false);
        } else {
            cursor.at++;
            continue;
        }
        token.length = (uint32_t)(cursor.at - at);
        g_array_append_val(items, token);
    }
    size_t count = items->len;
    g_array_append_vals(items, &(TsToken){.offset = (uint32_t)length, .line = cursor.line}, 1);
    return (TsTokens){text, (TsToken *)g_array_free(items, false), count};
}

void ts_tokens_free(TsTokens *tokens)
{
    g_free(tokens->items);
    *tokens = (TsTokens){0};
}

bool ts_token_is(const TsTokens *tokens, const TsToken *token, const char *spelling)
{
    return token->length == strlen(spelling) &&
           memcmp(tokens->text + token->offset, spelling, token->length) == 0;
}

const TsToken *ts_directive_end(const TsToken *hash)
{
    const TsToken *token = hash + 1;
    while ((token->flags & (TS_TOKEN_IN_DIRECTIVE | TS_TOKEN_STARTS_LINE)) == TS_TOKEN_IN_DIRECTIVE)
        token++;
    return token;
}

const TsToken *ts_tokens_find(const TsTokens *tokens, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = tokens->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tokens->items[middle].offset + tokens->items[middle].length <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return &tokens->items[low];
}
