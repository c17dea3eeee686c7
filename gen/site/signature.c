#include "site/signature.h"

#include "site/names.h"

/* An initialiser of more bytes, or on several lines, gets a block of its own. */
enum {
    LONGEST_INLINE_VALUE = 100
};

/* Builds one declaration in the page's scratch text. */
typedef struct {
    TsPage *page;
    const TsDeclaration *declaration;
    bool is_markup;
    bool is_prototype; /* each parameter has a line, and its name stands out */
} Signature;

/* For punctuation and keywords, which need no escape. */
static inline void put(const Signature *signature, const char *text)
{
    ts_page_put(signature->page, text);
}

static inline void put_text(const Signature *signature, const char *text)
{
    TsEscape escape = signature->is_markup ? ts_escape_xml : ts_escape_none;
    escape(signature->page->scratch, text, strlen(text));
}

static inline void put_tag(const Signature *signature, const char *tag)
{
    if (signature->is_markup)
        put(signature, tag);
}

static void put_word(const Signature *signature, const TsWord *word)
{
    GString *out = signature->page->scratch;
    if (!signature->is_markup) {
        ts_escape_none(out, word->text, word->length);
        return;
    }
    const TsSymbol *target =
        word->kind == TS_TOKEN_IDENTIFIER
            ? ts_symbols_link(signature->page->site->symbols, signature->declaration, word)
            : NULL;
    target = target && target->kind != TS_SYMBOL_NAMESPACE ? target : NULL;
    if (target) {
        put_tag(signature, "<a href=\"");
        put_text(signature, ts_page_link(signature->page, target->url));
        put_tag(signature, "\">");
    }
    ts_escape_xml_content(out, word->text, word->length);
    if (target)
        put_tag(signature, "</a>");
}

static void put_phrase(const Signature *signature, TsPhrase phrase)
{
    for (uint32_t i = 0; i < phrase.count; i++) {
        if (i > 0 && ts_phrase_space_before(phrase, i))
            g_string_append_c(signature->page->scratch, ' ');
        put_word(signature, &phrase.words[i]);
    }
}

static void put_prefixed(const Signature *signature, const char *prefix, TsPhrase phrase)
{
    if (phrase.count > 0)
        put(signature, prefix);
    put_phrase(signature, phrase);
}

/* A type and the space before a name, which `char *name` and `void (*name)(int)` lack. */
static void put_type(const Signature *signature, TsPhrase type)
{
    put_phrase(signature, type);
    uint8_t last = type.count > 0 ? type.words[type.count - 1].code : '*';
    if (last != '*' && last != '&' && last != TS_OP_AND && last != '(')
        put(signature, " ");
}

static void put_parameter(const Signature *signature, const TsParameter *parameter)
{
    if (*parameter->name)
        put_type(signature, parameter->type);
    else
        put_phrase(signature, parameter->type);
    bool stands_out = signature->is_prototype && *parameter->name;
    if (stands_out)
        put_tag(signature, "<em>");
    put_text(signature, parameter->name);
    if (stands_out)
        put_tag(signature, "</em>");
    put_phrase(signature, parameter->suffix);
    put_prefixed(signature, " = ", parameter->value);
}

static void put_parameters(const Signature *signature, TsParameters parameters, const char *gap)
{
    for (uint32_t i = 0; i < parameters.count; i++) {
        put(signature, i > 0 ? gap : "");
        put_parameter(signature, &parameters.items[i]);
    }
}

static void put_template(const Signature *signature)
{
    put_text(signature, "template <");
    put_parameters(signature, signature->declaration->template_parameters, ", ");
    put_text(signature, ">");
    put_prefixed(signature, " requires ", signature->declaration->constraint);
}

const char *ts_linked_template(TsPage *page, const TsDeclaration *declaration)
{
    if (!declaration || !(declaration->flags & TS_IS_TEMPLATE))
        return NULL;
    put_template(&(Signature){page, declaration, true, false});
    return ts_page_take(page);
}

bool ts_is_callable(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_FUNCTION ? !(symbol->flags & TS_IS_MACRO_USE)
                                              : (symbol->flags & TS_IS_FUNCTION_LIKE) != 0;
}

static uint32_t value_lines(const TsDeclaration *declaration)
{
    TsPhrase value = declaration->initialiser;
    return value.count > 0 ? value.words[value.count - 1].line - value.words[0].line + 1 : 0;
}

static bool shows_value(const TsSite *site, const TsSymbol *symbol,
                        const TsDeclaration *declaration)
{
    uint32_t lines = value_lines(declaration);
    return lines > 0 && !symbol->hides_initialiser && symbol->kind != TS_SYMBOL_FUNCTION &&
           (symbol->shows_initialiser || lines <= (uint32_t)site->config->max_initializer_lines);
}

static bool is_value_short(const TsDeclaration *declaration)
{
    size_t bytes = 0;
    for (uint32_t i = 0; i < declaration->initialiser.count && bytes <= LONGEST_INLINE_VALUE; i++)
        bytes += declaration->initialiser.words[i].length;
    return bytes <= LONGEST_INLINE_VALUE && value_lines(declaration) == 1;
}

bool ts_has_long_value(const TsSite *site, const TsSymbol *symbol, const TsDeclaration *declaration)
{
    return shows_value(site, symbol, declaration) && !is_value_short(declaration);
}

/* Breaks the line where the author did, with the author's indentation. */
static void put_line_break(const Signature *signature, const TsWord *word)
{
    const char *text = signature->declaration->input->text;
    uint32_t start = word->offset;
    while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t'))
        start--;
    put(signature, "\n");
    g_string_append_len(signature->page->scratch, text + start, word->offset - start);
}

/* An expression keeps its author's spacing, which tells `a * b` from `T *b`. */
static void put_value(const Signature *signature)
{
    TsPhrase value = signature->declaration->initialiser;
    for (const TsWord *word = value.words; word < value.words + value.count; word++) {
        if (word > value.words && word->line > word[-1].line)
            put_line_break(signature, word);
        else if (word > value.words && (word->flags & TS_TOKEN_AFTER_SPACE))
            put(signature, " ");
        put_word(signature, word);
    }
}

const char *ts_linked_value(TsPage *page, const TsDeclaration *declaration)
{
    put_value(&(Signature){page, declaration, true, false});
    return ts_page_take(page);
}

static void put_short_value(const Signature *signature, const TsSymbol *symbol)
{
    const TsDeclaration *declaration = signature->declaration;
    if (!shows_value(signature->page->site, symbol, declaration) || !is_value_short(declaration))
        return;
    bool is_braced = symbol->kind != TS_SYMBOL_MACRO && declaration->initialiser.words->code == '{';
    put(signature, is_braced ? "" : " ");
    put_value(signature);
}

void ts_set_short_value(TsPage *page, TsObject *object, const TsSymbol *symbol)
{
    put_short_value(&(Signature){page, symbol->declaration, true, false}, symbol);
    ts_set_markup(object, "value", ts_page_take(page));
}

static bool type_precedes_name(const TsSymbol *symbol)
{
    return symbol->kind != TS_SYMBOL_ENUM && !(symbol->flags & TS_IS_ALIAS);
}

/* The keyword that a declaration's type lacks, or nothing. */
static const char *keyword_of(const TsSymbol *symbol)
{
    if (symbol->kind == TS_SYMBOL_ENUM)
        return symbol->flags & TS_IS_SCOPED ? "enum class" : "enum";
    if (symbol->kind == TS_SYMBOL_TYPEDEF)
        return symbol->flags & TS_IS_ALIAS ? "using" : "typedef";
    if (symbol->kind == TS_SYMBOL_FRIEND_CLASS)
        return "friend";
    return symbol->kind == TS_SYMBOL_MACRO ? "#define" : "";
}

static void put_before_name(const Signature *signature, const TsSymbol *symbol)
{
    const char *keyword = keyword_of(symbol);
    put(signature, keyword);
    put(signature, *keyword ? " " : "");
    if (type_precedes_name(symbol))
        put_type(signature, signature->declaration->type);
}

/* Parameters are put together from their parts, so that all of them are spaced alike. */
static void put_arguments(const Signature *signature, const TsSymbol *symbol)
{
    const TsDeclaration *declaration = signature->declaration;
    if (symbol->kind != TS_SYMBOL_FUNCTION || declaration->parameters.count == 0) {
        put_phrase(signature, declaration->arguments);
        return;
    }
    bool is_broken = signature->is_prototype && declaration->parameters.count > 1;
    put(signature, is_broken ? "(\n    " : "(");
    put_parameters(signature, declaration->parameters, is_broken ? ",\n    " : ", ");
    put(signature, ")");
    TsPhrase trailer = declaration->trailer;
    put_prefixed(signature, trailer.count > 0 && trailer.words->code == ')' ? "" : " ", trailer);
}

static void put_after_name(const Signature *signature, const TsSymbol *symbol)
{
    const TsDeclaration *declaration = signature->declaration;
    put_arguments(signature, symbol);
    put_prefixed(signature, " requires ", declaration->trailing_constraint);
    if (!type_precedes_name(symbol))
        put_prefixed(signature, symbol->kind == TS_SYMBOL_ENUM ? " : " : " = ", declaration->type);
    put_prefixed(signature, " : ", declaration->bit_width);
    put_short_value(signature, symbol);
}

void ts_set_summary_signature(TsPage *page, TsObject *row, const TsSymbol *symbol,
                              const TsDeclaration *declaration)
{
    Signature signature = {page, declaration, true, false};
    put_before_name(&signature, symbol);
    ts_set_markup(row, "type", ts_page_take(page));
    put_after_name(&signature, symbol);
    ts_set_markup(row, "rest", ts_page_take(page));
}

const char *ts_linked_prototype(TsPage *page, const TsSymbol *symbol,
                                const TsDeclaration *declaration)
{
    Signature signature = {page, declaration, true, true};
    if (declaration->flags & TS_IS_TEMPLATE) {
        put_template(&signature);
        put(&signature, "\n");
    }
    put_before_name(&signature, symbol);
    put_tag(&signature, "<b>");
    /* A friend is no member of the class that names it. */
    bool is_friend = symbol->kind == TS_SYMBOL_FRIEND_CLASS || (symbol->flags & TS_IS_FRIEND);
    if (is_friend && declaration->qualifier.count > 0) {
        put_phrase(&signature, declaration->qualifier);
        put(&signature, "::");
    }
    put_text(&signature, is_friend ? symbol->name : ts_full_name(page->site, symbol));
    put_tag(&signature, "</b>");
    put_after_name(&signature, symbol);
    return ts_page_take(page);
}

void ts_plain_signature(TsPage *page, const TsSymbol *symbol, const char **before_name,
                        const char **after_name)
{
    if (ts_symbol_is_compound(symbol) || !symbol->declaration)
        return;
    Signature signature = {page, symbol->declaration, false, false};
    put_before_name(&signature, symbol);
    *before_name = ts_page_take(page);
    put_after_name(&signature, symbol);
    *after_name = ts_page_take(page);
}

const char *ts_plain_arguments(TsPage *page, const TsSymbol *symbol)
{
    if (!ts_is_callable(symbol) || !symbol->declaration)
        return NULL;
    put_arguments(&(Signature){page, symbol->declaration, false, false}, symbol);
    return ts_page_take(page);
}
