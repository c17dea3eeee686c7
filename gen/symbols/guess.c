/* Links where the compiler resolved nothing: inactive code, macros' bodies, dependent names.
 * Only a type, function or macro that the name must mean is linked. */
#include "symbols/table.h"

#include "source/words.h"

enum {
    LONGEST_NAME = 255,
    LONGEST_QUALIFIER = 16,
    MOST_TOKENS_BACK = 1000,
    FUNCTIONS = 1 << TS_SYMBOL_FUNCTION,
    VALUES = 1 << TS_SYMBOL_VARIABLE | 1 << TS_SYMBOL_ENUMERATOR,
};

/* Whether `word`, which is copied to `name`, names a symbol of one of the `kinds` anywhere. */
static bool copy_known_name(const TsSymbols *symbols, const TsWord *word, uint32_t kinds,
                            char *name)
{
    if (word->kind != TS_TOKEN_IDENTIFIER || word->length > LONGEST_NAME)
        return false;
    memcpy(name, word->text, word->length);
    name[word->length] = '\0';
    const TsBoundName *bound = g_hash_table_lookup(symbols->names, name);
    return (bound && (bound->kinds & kinds)) || g_hash_table_size(symbols->externals) > 0;
}

static TsViewpoint viewpoint_within(const TsSymbols *symbols, const TsDeclaration *within,
                                    const TsInput *input)
{
    const TsSymbol *scope = ts_symbols_of(symbols, within);
    if (!scope && within)
        scope = ts_symbols_of(symbols, within->scope);
    if (scope && !ts_symbol_is_compound(scope) && scope->kind != TS_SYMBOL_ENUM)
        scope = scope->parent;
    return (TsViewpoint){symbols, scope, input};
}

/* C keeps the tags of structs apart from other names, so a typedef may share its struct's. */
static TsSymbol *only_symbol(const TsBinding *binding, bool is_tag)
{
    TsSymbol *found[2] = {NULL, NULL};
    for (; binding; binding = binding->next) {
        TsSymbol *symbol = binding->symbol;
        bool has_tag = ts_symbol_is_class(symbol) || symbol->kind == TS_SYMBOL_ENUM;
        TsSymbol **slot = &found[has_tag != is_tag];
        if (*slot && *slot != symbol)
            return NULL;
        *slot = symbol;
    }
    return found[0] || is_tag ? found[0] : found[1];
}

/* The `a::b` of `a::b::name`, copied to `words`. It is empty if it is not known. */
static TsPhrase qualifier_of(const TsTokens *tokens, const TsToken *token,
                             const TsDeclaration *within, TsWord *words)
{
    const TsToken *start = token;
    while (start - tokens->items >= 2 && token - start < LONGEST_QUALIFIER &&
           start[-1].code == TS_OP_SCOPE && start[-2].kind == TS_TOKEN_IDENTIFIER)
        start -= 2;
    if (start > tokens->items && start[-1].code == TS_OP_SCOPE)
        return (TsPhrase){0};
    uint32_t count = 0;
    for (; start < token - 1; start++)
        words[count++] = ts_word_of(tokens->text, start);
    return (TsPhrase){words, ts_names_parameter(within, words) ? 0 : count};
}

static TsSymbol *only_external(TsViewpoint from, TsPhrase qualifier, const char *name)
{
    if (g_hash_table_size(from.symbols->externals) == 0)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    ts_phrase_append(text, qualifier);
    g_string_append(g_string_append(text, qualifier.count > 0 ? "::" : ""), name);
    TsSymbol *symbol = ts_find_external(from, text->str);
    return symbol && !ts_node(symbol)->is_overloaded ? symbol : NULL;
}

/* Whether the words around a name show that it is not a local variable of the same spelling. */
static bool is_used_as(const TsSymbol *symbol, const TsToken *token, const TsToken *before)
{
    uint8_t next = token[1].code;
    bool is_being_declared =
        before->code == TS_KW_TYPE || before->code == TS_KW_TYPENAME ||
        (before->kind == TS_TOKEN_IDENTIFIER && token[1].kind == TS_TOKEN_PUNCTUATOR &&
         next != '*' && next != '&' && next != '<' && next != TS_OP_SCOPE &&
         before->line == token->line && !(before->flags & TS_TOKEN_IN_DIRECTIVE));
    if (symbol->kind == TS_SYMBOL_MACRO)
        return !(symbol->flags & TS_IS_FUNCTION_LIKE) || next == '(' ||
               (token->flags & TS_TOKEN_IN_DIRECTIVE);
    if (symbol->kind == TS_SYMBOL_NAMESPACE || next == TS_OP_SCOPE)
        return (next == TS_OP_SCOPE || before->code == TS_KW_NAMESPACE) &&
               (symbol->kind == TS_SYMBOL_NAMESPACE || ts_is_type(symbol));
    if (symbol->kind == TS_SYMBOL_FUNCTION)
        return !(symbol->flags & TS_IS_DELETED) &&
               (next == '(' || (next == '<' && (symbol->flags & TS_IS_TEMPLATE))) &&
               !is_being_declared;
    if (!ts_is_type(symbol))
        return before->code == TS_OP_SCOPE;
    bool is_value = next == '=' || next == '.' || next == TS_OP_ARROW || next == TS_OP_OTHER ||
                    next == TS_OP_EQUAL || before->code == '*' || before->code == '&';
    return !is_being_declared && !is_value;
}

/* As in `int a`, `T *a = 0`, `b, a[2]`, `(*a)(int)` or `using n::a;`. */
static bool looks_declared(const TsToken *name)
{
    const TsToken *before = name - 1;
    uint8_t next = name[1].code;
    if (before->code == '*' && before[-1].code == '(')
        return next == ')' && name[2].code == '(';
    if (before->code == TS_OP_SCOPE)
        return next == ';' && before[-2].code == TS_KW_USING;
    bool is_pointer = before->code == '*' || before->code == '&';
    before -= is_pointer;
    return (before->code == TS_KW_TYPE || before->code == TS_KW_USING || before->code == ',' ||
            before->kind == TS_TOKEN_IDENTIFIER) &&
           (next == '=' || next == '[' || (next == ';' && before->code != ',') ||
            (next == ',' && is_pointer && before->code != ','));
}

static bool is_same_word(const TsTokens *tokens, const TsToken *a, const TsToken *b)
{
    return a->length == b->length &&
           memcmp(tokens->text + a->offset, tokens->text + b->offset, a->length) == 0;
}

/* A `#define` in inactive code is no declaration, so its parameters are read here. */
static bool is_macro_parameter(const TsTokens *tokens, const TsToken *token)
{
    const TsToken *at = token;
    while ((at->flags & TS_TOKEN_IN_DIRECTIVE) && at->kind != TS_TOKEN_DIRECTIVE &&
           at > tokens->items && token - at < MOST_TOKENS_BACK)
        at--;
    if (at->kind != TS_TOKEN_DIRECTIVE || token - at < 4)
        return false;
    TsWord directive = ts_word_of(tokens->text, at + 1);
    if (!ts_word_is(&directive, "define") || at[3].code != '(' ||
        (at[3].flags & TS_TOKEN_AFTER_SPACE))
        return false;
    for (at += 4; at <= token && at->code != ')'; at++)
        if (is_same_word(tokens, at, token))
            return true;
    return false;
}

/* Whether the body around `token` declares that name, by then and within a bounded search. */
static bool is_local(const TsTokens *tokens, const TsToken *token, const TsDeclaration *within)
{
    if (!within || within->kind != TS_DECLARES_FUNCTION || !within->body.end)
        return false;
    for (const TsToken *at = token;
         at > tokens->items + 2 && at->offset > within->body.start && token - at < MOST_TOKENS_BACK;
         at--)
        if (is_same_word(tokens, at, token) && looks_declared(at))
            return true;
    return false;
}

/* As in `a.name` or `T::template name`, where only a type that we do not know has the answer. */
static bool is_open_member(const TsTokens *tokens, const TsToken *name)
{
    bool follows_template = name > tokens->items && name[-1].code == TS_KW_TEMPLATE;
    uint8_t mark = name - follows_template > tokens->items ? name[-1 - follows_template].code : 0;
    return mark == '.' || mark == TS_OP_ARROW || (follows_template && mark == TS_OP_SCOPE);
}

/* In a macro's body, the X of `#define LIST X(a) X(b)` means whatever each user makes it mean. */
static bool varies(const TsSymbols *symbols, const TsSymbol *symbol)
{
    if (symbol->kind != TS_SYMBOL_MACRO || symbol->is_external)
        return false;
    const TsBinding *local = ts_bindings_of(symbols, NULL, symbol->name, ts_any_file(symbols));
    return (symbol->flags & TS_IS_PASSING) ||
           (local && symbol->declaration->input->kind == TS_INPUT_HEADER);
}

TsSymbol *ts_guess_link(const TsSymbols *symbols, const TsOutline *outline, const TsToken *token,
                        const TsDeclaration *within)
{
    const TsTokens *tokens = &outline->tokens;
    TsWord word = ts_word_of(tokens->text, token);
    char name[LONGEST_NAME + 1];

    const TsToken *before = token > tokens->items ? token - 1 : &(TsToken){0};
    if (is_open_member(tokens, token) || before->code == '~' || before->code == TS_OP_PASTE ||
        token[1].code == TS_OP_PASTE || before->kind == TS_TOKEN_DIRECTIVE)
        return NULL;
    uint32_t unlikely = (token[1].code == '(' || token[1].code == '<' ? 0 : FUNCTIONS) |
                        (before->code == TS_OP_SCOPE ? 0 : VALUES);
    if (!copy_known_name(symbols, &word, ~unlikely, name) || ts_names_parameter(within, &word))
        return NULL;
    /* As in the index, a project that adds to `std` does not make it its own. */
    if (token[1].code == TS_OP_SCOPE && strcmp(name, "std") == 0)
        return NULL;
    TsViewpoint from = viewpoint_within(symbols, within, outline->input);
    TsWord words[LONGEST_QUALIFIER];
    TsPhrase qualifier = {0};
    const TsBinding *binding = NULL;
    if (ts_is_class_key(before->code) && token[1].code == ';' &&
        !(within && (within->flags & TS_IS_FRIEND))) {
        binding = ts_bindings_of(symbols, from.scope, name, NULL);
    } else if (before->code != TS_OP_SCOPE) {
        binding = ts_look_outwards(from, name);
    } else {
        qualifier = qualifier_of(tokens, token, within, words);
        if (qualifier.count == 0)
            return NULL;
        TsViewpoint inner = {symbols, ts_find_scope(from, qualifier), from.input};
        binding = inner.scope ? ts_look_inside(inner, name) : NULL;
    }
    TsSymbol *symbol = binding ? only_symbol(binding, ts_is_class_key(before->code))
                               : only_external(from, qualifier, name);
    if (symbol && within && within->kind == TS_DECLARES_MACRO && varies(symbols, symbol))
        return NULL;
    if (!symbol || !is_used_as(symbol, token, before) || is_macro_parameter(tokens, token))
        return NULL;
    bool may_be_hidden = symbol->kind != TS_SYMBOL_MACRO && before->code != TS_OP_SCOPE &&
                         !ts_is_class_key(before->code) && token[1].code != TS_OP_SCOPE;
    return may_be_hidden && is_local(tokens, token, within) ? NULL : symbol;
}

TsSymbol *ts_guess_type(const TsSymbols *symbols, const TsDeclaration *within, const TsWord *word)
{
    char name[LONGEST_NAME + 1];
    if (!copy_known_name(symbols, word, ~(uint32_t)(FUNCTIONS | VALUES), name) ||
        ts_names_parameter(within, word) || !(word->flags & TS_TOKEN_AFTER_SPACE))
        return NULL;
    TsViewpoint from = viewpoint_within(symbols, within, within->outlined_in);
    TsSymbol *symbol = only_symbol(ts_look_outwards(from, name), false);
    return symbol && ts_is_type(symbol) ? symbol : NULL;
}
