/* The first pass of a scan: directives, and what the neighbours of each word say about it. */
#include "index/scanner.h"

enum {
    MOST_TEMPLATE_TOKENS = 200,
    // More than a constructor takes, so that what is left of a list fits the same overloads.
    KEPT_NUMBERS = 10,
};

typedef struct {
    int brace_depth; // where it opened
    bool tests_language;
} Conditional;

typedef struct {
    TsScanner scanner;
    TsScan *scan;
    TsArena *arena;
    TsTokens tokens;
    TsTable word_numbers;
    GArray *includes;
    GArray *fillers;
    GArray *conditionals;
    GArray *open_brackets;

    uint32_t directive_count;
    int brace_depth;
    unsigned language_tests;
    unsigned skipped_depth; // the conditional whose branch is left out, counting from 1
    bool skips_to_endif;
    unsigned guard_depth; // of the conditional that seems to be the guard
    bool has_guard;
    uint32_t last_test; // the word, and the directive that tested it
    uint32_t last_test_directive;
} Reader;

bool ts_word_is_upper_case(const TsScanWord *word)
{
    bool has_letter = false;
    for (uint32_t i = 0; i < word->length; i++) {
        if (g_ascii_islower(word->text[i]))
            return false;
        has_letter |= g_ascii_isupper(word->text[i]);
    }
    return has_letter && word->length > 2;
}

static TsScanWord *word_at(const Reader *reader, uint32_t number)
{
    return &g_array_index(reader->scanner.words, TsScanWord, number);
}

static uint32_t intern(Reader *reader, TsScanWord word)
{
    uint32_t *number = ts_table_at(&reader->word_numbers, word.hash);
    if (*number == TS_INDEX_NONE) {
        *number = reader->scanner.words->len;
        word.plain = MIN(word.plain, *number);
        g_array_append_val(reader->scanner.words, word);
    }
    word_at(reader, *number)->uses |= word.uses;
    return *number;
}

static uint32_t mention(Reader *reader, const TsToken *token, uint32_t uses)
{
    const char *text = reader->tokens.text + token->offset;
    return intern(reader, (TsScanWord){ts_digest(text, token->length), text, token->length,
                                       TS_INDEX_NONE, TS_INDEX_NONE, uses, 0, 0});
}

static bool is_conditional(const Reader *reader)
{
    return reader->conditionals->len > (reader->guard_depth ? 1U : 0U);
}

static void read_include(Reader *reader, const TsToken *hash, const TsToken *name)
{
    if (name->kind != TS_TOKEN_HEADER_NAME || name->length < 3)
        return;
    const char *text = reader->tokens.text + name->offset;
    TsScanInclude include = {ts_arena_copy(reader->arena, text + 1, name->length - 2),
                             hash->offset,
                             name->offset,
                             *text == '"',
                             is_conditional(reader),
                             reader->brace_depth > 0};
    g_array_append_val(reader->includes, include);
}

static void read_macro(Reader *reader, const TsToken *name, const TsToken *end, bool defines)
{
    uint32_t number = mention(reader, name, TS_WORD_DEFINED | (defines ? TS_WORD_LEFT : 0));
    TsScanWord *word = word_at(reader, number);
    if (!defines && !is_conditional(reader))
        word->uses &= ~(uint32_t)TS_WORD_LEFT;
    word->uses |= is_conditional(reader) ? 0 : TS_WORD_CERTAIN;
    word->uses |=
        reader->tokens.text[name->offset + name->length] == '(' ? 0 : TS_WORD_OBJECT_MACRO;
    word->macro_offset = word->macro_offset ? word->macro_offset : name->offset;
    size_t length = end[-1].offset + end[-1].length - name->offset;
    word->macro_text += (uint32_t)ts_digest(reader->tokens.text + name->offset, length) + defines;
    if (reader->scanner.count == 0 && !reader->guard_depth && reader->last_test == number &&
        reader->last_test_directive + 1 == reader->directive_count) {
        reader->guard_depth = reader->conditionals->len;
        reader->has_guard = true;
    }
}

static void open_conditional(Reader *reader, const TsToken *first, const TsToken *end)
{
    Conditional conditional = {.brace_depth = reader->brace_depth};
    for (const TsToken *token = first; token < end; token++)
        conditional.tests_language |= ts_token_is(&reader->tokens, token, "__cplusplus");
    reader->language_tests += conditional.tests_language;
    g_array_append_val(reader->conditionals, conditional);
    if (!reader->skipped_depth && first < end && ts_token_is(&reader->tokens, first, "0"))
        reader->skipped_depth = reader->conditionals->len;
}

/* Where two branches each open the same brace, only the first is read. */
static void continue_conditional(Reader *reader, bool ends)
{
    guint depth = reader->conditionals->len;
    if (depth == 0)
        return;
    Conditional conditional = g_array_index(reader->conditionals, Conditional, depth - 1);
    if (reader->skipped_depth == depth && (ends || !reader->skips_to_endif)) {
        reader->skipped_depth = 0;
        reader->skips_to_endif = false;
    } else if (!ends && !reader->skipped_depth && conditional.brace_depth != reader->brace_depth) {
        reader->skipped_depth = depth;
        reader->skips_to_endif = true;
    }
    if (ends) {
        reader->guard_depth = reader->guard_depth == depth ? 0 : reader->guard_depth;
        reader->language_tests -= conditional.tests_language;
        g_array_set_size(reader->conditionals, depth - 1);
    }
}

/* After one such pragma, the compiler looks up the place of every warning that it might give. */
static void drop_warning_pragma(Reader *reader, const TsToken *token)
{
    const TsTokens *tokens = &reader->tokens;
    if (token[1].code == '(' && token[2].kind == TS_TOKEN_STRING && token[3].code == ')' &&
        token->line == token[3].line && ts_token_is(tokens, token, "_Pragma") &&
        g_strstr_len(tokens->text + token[2].offset, token[2].length, " diagnostic "))
        g_array_append_vals(reader->fillers, &(TsScanRange){token->offset, token[3].offset + 1}, 1);
}

static const TsToken *read_directive(Reader *reader, const TsToken *hash)
{
    const TsToken *end = ts_directive_end(hash);
    const TsToken *name = hash + 1;
    const TsToken *operand = hash + 2;
    reader->directive_count++;
    if (name == end)
        return end;
    while (operand < end && operand->kind == TS_TOKEN_COMMENT)
        operand++;
    const char *spelling = reader->tokens.text + name->offset;
    bool opens = strncmp(spelling, "if", 2) == 0;
    bool tests = opens || strncmp(spelling, "el", 2) == 0;
    for (const TsToken *token = operand; token < end; token++) {
        if (token->kind != TS_TOKEN_IDENTIFIER)
            continue;
        drop_warning_pragma(reader, token);
        bool is_pasted = token[-1].code == TS_OP_PASTE || token[1].code == TS_OP_PASTE;
        uint32_t word = mention(reader, token,
                                tests       ? TS_WORD_TESTED
                                : is_pasted ? TS_WORD_PASTED
                                            : 0);
        if (opens) {
            reader->last_test = word;
            reader->last_test_directive = reader->directive_count;
        }
    }

    bool defines = ts_token_is(&reader->tokens, name, "define");
    if (opens)
        open_conditional(reader, operand, end);
    else if (tests || ts_token_is(&reader->tokens, name, "endif"))
        continue_conditional(reader, !tests);
    else if (operand == end)
        return end;
    else if (defines || ts_token_is(&reader->tokens, name, "undef"))
        read_macro(reader, operand, end, defines);
    else if (ts_token_is(&reader->tokens, name, "include"))
        read_include(reader, hash, operand);
    else if (ts_token_is(&reader->tokens, operand, "once"))
        reader->scan->is_guarded = true;
    else if (operand + 1 < end && ts_token_is(&reader->tokens, name, "pragma") &&
             ts_token_is(&reader->tokens, operand + 1, "diagnostic"))
        g_array_append_vals(reader->fillers,
                            &(TsScanRange){operand->offset, operand[1].offset + operand[1].length},
                            1);
    return end;
}

/* Older code may have `concept`, `requires` and the like as names. */
static bool is_cpp20(const Reader *reader, const TsToken *token, const TsScanToken *before)
{
    const char *text = reader->tokens.text + token->offset;
    switch (token->code) {
    case TS_KW_CONCEPT:
    case TS_KW_REQUIRES:
        return (before->code == '>' || before->code == ')' || before->code == TS_KW_NOEXCEPT ||
                (before->code == TS_KW_CONST && before[-1].code == ')')) &&
               token[1].code != ';';
    case TS_KW_CONSTEVAL:
    case TS_KW_CONSTINIT:
        return true;
    case TS_KW_TYPE: // `void f(auto x)`, but not a macro in capitals
        before -= before->code == TS_KW_CONST;
        return before->code == '(' && before[-1].kind == TS_TOKEN_IDENTIFIER &&
               (before[-2].kind == TS_TOKEN_IDENTIFIER || before[-2].code == TS_KW_TYPE) &&
               strncmp(text, "auto", 4) == 0 &&
               !ts_word_is_upper_case(word_at(reader, before[-1].word));
    case TS_KW_USING:
        return token[1].code == TS_KW_ENUM;
    case TS_KW_FLOW:
        return strncmp(text, "co_", 3) == 0;
    case TS_OP_OTHER:
        return strncmp(text, "<=>", 3) == 0;
    default:
        return false;
    }
}

static void note_language(Reader *reader, const TsToken *token)
{
    const TsScanToken *before = &reader->scanner.code[reader->scanner.count] - 1;
    bool is_cpp = (token->code == TS_OP_SCOPE && before->kind == TS_TOKEN_IDENTIFIER &&
                   token[1].kind == TS_TOKEN_IDENTIFIER) ||
                  (token->code == TS_KW_TEMPLATE && token[1].code == '<') ||
                  ((token->code == TS_KW_NAMESPACE || token->code == TS_KW_CLASS) &&
                   token[1].kind == TS_TOKEN_IDENTIFIER) ||
                  (token->code == TS_KW_PUBLIC && token[1].code == ':');
    reader->scan->looks_like_cpp |= is_cpp && reader->language_tests == 0;
    reader->scan->needs_cpp20 |= !is_conditional(reader) && is_cpp20(reader, token, before);
}

static void match_bracket(Reader *reader, uint8_t code)
{
    TsScanner *scanner = &reader->scanner;
    GArray *open = reader->open_brackets;
    reader->brace_depth += (code == '{') - (code == '}');
    if (code == '(' || code == '[' || code == '{') {
        g_array_append_val(open, scanner->count);
    } else if ((code == ')' || code == ']' || code == '}') && open->len) {
        scanner->code[g_array_index(open, uint32_t, open->len - 1)].partner = scanner->count;
        g_array_set_size(open, open->len - 1);
    }
}

static uint32_t read_identifier(Reader *reader, const TsToken *token)
{
    const TsScanToken *before = &reader->scanner.code[reader->scanner.count] - 1;
    bool follows_scope = before->code == TS_OP_SCOPE;
    bool is_member =
        before->code == '.' || before->code == TS_OP_ARROW ||
        (follows_scope && (before[-1].code == '>' ||
                           strncmp(reader->tokens.text + before[-1].offset, "std:", 4) == 0));
    uint32_t number = mention(reader, token,
                              is_member       ? TS_WORD_MEMBER
                              : follows_scope ? TS_WORD_QUALIFIED
                                              : TS_WORD_BARE);
    if (!follows_scope || before[-1].kind != TS_TOKEN_IDENTIFIER)
        return number;
    TsScanWord word = *word_at(reader, number);
    TsScanWord *qualifier = word_at(reader, before[-1].word);
    qualifier->uses |= TS_WORD_SCOPE;
    return intern(reader, (TsScanWord){ts_mix(qualifier->hash, word.hash), word.text, word.length,
                                       before[-1].word, number, 0, 0, 0});
}

/* Clang files away each documentation comment. Without its third character it is a plain one. */
static void drop_documentation_mark(Reader *reader, const TsToken *comment)
{
    const char *text = reader->tokens.text + comment->offset;
    uint32_t mark = comment->offset + 2;
    if (comment->length > strlen("/**/") && strchr("*/", text[1]) &&
        (text[2] == text[1] || text[2] == '!'))
        g_array_append_vals(reader->fillers, &(TsScanRange){mark, mark + 1}, 1);
}

static void read_tokens(Reader *reader)
{
    TsScanner *scanner = &reader->scanner;
    for (const TsToken *token = reader->tokens.items; token->kind != TS_TOKEN_END;) {
        if (token->kind == TS_TOKEN_DIRECTIVE) {
            token = read_directive(reader, token);
            continue;
        }
        if (token->kind == TS_TOKEN_COMMENT) {
            drop_documentation_mark(reader, token);
        } else if (!reader->skipped_depth) {
            reader->has_guard &= reader->guard_depth > 0;
            uint32_t word = TS_INDEX_NONE;
            if (token->kind == TS_TOKEN_IDENTIFIER)
                word = read_identifier(reader, token);
            else if (token->code >= TS_OP_SCOPE)
                note_language(reader, token);
            else
                match_bracket(reader, token->code);
            scanner->code[scanner->count] = (TsScanToken){token->offset,
                                                          word,
                                                          scanner->count,
                                                          reader->directive_count,
                                                          token->kind,
                                                          token->code,
                                                          token->flags & TS_TOKEN_STARTS_LINE,
                                                          is_conditional(reader)};
            scanner->count++;
        }
        token++;
    }
    memset(scanner->code + scanner->count, 0, TS_SCANNER_MARGIN * sizeof *scanner->code);
}

uint32_t ts_scanner_skip_angles(const TsScanner *scanner, uint32_t position)
{
    if (scanner->code[position].code != '<')
        return position;
    int depth = 0;
    uint32_t at = position;
    for (int steps = 0; at < scanner->count && steps < MOST_TEMPLATE_TOKENS; steps++, at++) {
        uint8_t code = scanner->code[at].code;
        if (code == ';' || code == '{' || code == '}' || code == ')')
            break;
        depth += (code == '<') - (code == '>');
        if (depth == 0)
            return at + 1;
        at = scanner->code[at].partner;
    }
    return position;
}

uint32_t ts_scanner_name_end(const TsScanner *scanner, uint32_t position)
{
    while (scanner->code[position + 1].code == TS_OP_SCOPE &&
           scanner->code[position + 2].kind == TS_TOKEN_IDENTIFIER)
        position += 2;
    return position;
}

static bool is_one_of(const TsScanToken *token, const char *punctuators)
{
    return token->code && token->code < TS_OP_SCOPE && strchr(punctuators, token->code);
}

static bool is_pointer(const TsScanToken *token)
{
    return token->code == '*' || token->code == '&' || token->code == TS_OP_AND;
}

/* The name lies between `before` and `after`. */
static bool is_declarator(const TsScanToken *before, const TsScanWord *word,
                          const TsScanToken *after)
{
    switch (before->code) {
    case TS_KW_CLASS:
    case TS_KW_ENUM:
    case TS_KW_STRUCT:
    case TS_KW_TYPENAME:
    case TS_KW_UNION:
    case TS_KW_USING:
        return after->kind != TS_TOKEN_IDENTIFIER && after->code != '(';
    default:
        // Not the FINAL of `class Widget FINAL {`.
        return (before->kind == TS_TOKEN_IDENTIFIER || before->code == TS_KW_TYPE) &&
               is_one_of(after, ts_word_is_upper_case(word) ? "=;,)[" : "=;,)[{:");
    }
}

static bool is_type(const TsScanToken *before, const TsScanToken *after)
{
    if (after->kind == TS_TOKEN_IDENTIFIER || after->code == TS_KW_CONST || after->code == '{' ||
        before->code == TS_KW_CONST || before->code == TS_KW_PUBLIC ||
        (before->code == '<' && is_one_of(after, ">,")) ||
        (before->code == ',' && after->code == '>') ||
        (before->code == '=' && before[-2].code == TS_KW_USING))
        return true;
    if (!is_pointer(after))
        return false;
    while (is_pointer(after) || after->code == TS_KW_CONST)
        after++;
    return is_one_of(after, ">),") ||
           (after->kind == TS_TOKEN_IDENTIFIER && is_one_of(before, ";{}"));
}

static void judge_names(TsScanner *scanner)
{
    for (uint32_t first = 0; first < scanner->count; first++) {
        const TsScanToken *before = &scanner->code[first] - 1;
        if (scanner->code[first].kind != TS_TOKEN_IDENTIFIER || before->code == '.' ||
            before->code == TS_OP_ARROW || (before->code == TS_OP_SCOPE && before[-1].code == '>'))
            continue;
        uint32_t last = ts_scanner_name_end(scanner, first);
        uint32_t next = ts_scanner_skip_angles(scanner, last + 1);
        const TsScanToken *after = &scanner->code[next];
        uint32_t uses = next > last + 1 ? TS_WORD_TEMPLATE : 0;
        if (before->code == TS_KW_NAMESPACE)
            uses |= before[-1].code == TS_KW_USING ? TS_WORD_NOMINATED : 0;
        else if (first == last && is_declarator(before, ts_scanner_word(scanner, last), after))
            uses |= TS_WORD_NAMED;
        else if (after->code == '(')
            uses |= TS_WORD_CALLED;
        else
            uses |=
                after->code == TS_OP_SCOPE || is_type(before, after) ? TS_WORD_TYPE : TS_WORD_VALUE;
        ts_scanner_word(scanner, last)->uses |= uses;
        first = last;
    }
}

/* Tests and tables hold much data, and the compiler converts each number with great care. */
static void find_fillers(const TsScanner *scanner, GArray *fillers)
{
    for (const TsScanToken *open = scanner->code; open < scanner->code + scanner->count; open++) {
        if (open->code != '{')
            continue;
        const TsScanToken *token = open + 1;
        uint32_t commas = 0;
        uint32_t start = 0;
        for (; token->kind == TS_TOKEN_NUMBER || is_one_of(token, ",-+"); token++)
            if (token->code == ',' && ++commas == KEPT_NUMBERS)
                start = token->offset;
        if (start && token->code == '}' && token->directives == open->directives)
            g_array_append_vals(fillers, &(TsScanRange){start, token->offset}, 1);
    }
}

static void *keep(TsArena *arena, GArray *array, size_t *count)
{
    *count = array->len;
    void *items = array->len ? ts_arena_copy(arena, array->data,
                                             (size_t)array->len * g_array_get_element_size(array))
                             : NULL;
    g_array_unref(array);
    return items;
}

TsScan ts_scan(TsArena *arena, const char *text, size_t size_bytes, bool is_c)
{
    TsScan scan = {0};
    TsTokens tokens = ts_tokens_read(text, size_bytes, is_c);
    g_autofree TsScanToken *code = g_new(TsScanToken, tokens.count + 2 * TS_SCANNER_MARGIN);
    memset(code, 0, TS_SCANNER_MARGIN * sizeof *code);
    Reader reader = {
        .scanner = {.text = text,
                    .code = code + TS_SCANNER_MARGIN,
                    .words = g_array_sized_new(FALSE, FALSE, sizeof(TsScanWord), 256),
                    .declarations = g_array_new(FALSE, FALSE, sizeof(TsScanDeclaration)),
                    .bodies = g_array_new(FALSE, FALSE, sizeof(TsScanRange))},
        .scan = &scan,
        .arena = arena,
        .last_test = TS_INDEX_NONE,
        .tokens = tokens,
        .includes = g_array_new(FALSE, FALSE, sizeof(TsScanInclude)),
        .conditionals = g_array_new(FALSE, FALSE, sizeof(Conditional)),
        .open_brackets = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .fillers = g_array_new(FALSE, FALSE, sizeof(TsScanRange)),
    };
    read_tokens(&reader);
    scan.is_guarded |= reader.has_guard;
    judge_names(&reader.scanner);
    uint32_t std = ts_table_get(&reader.word_numbers, ts_digest_text("std"));
    scan.nominates_std = std != TS_INDEX_NONE && (word_at(&reader, std)->uses & TS_WORD_NOMINATED);
    find_fillers(&reader.scanner, reader.fillers);
    ts_scanner_read_declarations(&reader.scanner);

    scan.words = keep(arena, reader.scanner.words, &scan.word_count);
    scan.declarations = keep(arena, reader.scanner.declarations, &scan.declaration_count);
    scan.bodies = keep(arena, reader.scanner.bodies, &scan.body_count);
    scan.fillers = keep(arena, reader.fillers, &scan.filler_count);
    scan.includes = keep(arena, reader.includes, &scan.include_count);
    g_array_unref(reader.conditionals);
    g_array_unref(reader.open_brackets);

    ts_table_clear(&reader.word_numbers);
    ts_tokens_free(&tokens);
    return scan;
}
