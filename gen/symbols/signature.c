/* Comparing the parameters of functions by their spelling. */
#include "symbols/table.h"

#include "source/words.h"

static uint64_t mix(uint64_t digest, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        digest = (digest ^ (unsigned char)text[i]) * UINT64_C(0x100000001b3);
    return (digest ^ 0xff) * UINT64_C(0x100000001b3);
}

static bool is_noise(const TsWord *word)
{
    return ts_is_class_key(word->code) || word->code == TS_KW_TYPENAME || word->code == TS_KW_CONST;
}

/* `const` counts wherever it stands before the last `*` or `&`, and not after it. */
static void add_type(TsSignature *signature, TsPhrase type)
{
    uint32_t consts = 0;
    for (uint32_t i = 0; i < type.count; i++) {
        const TsWord *word = &type.words[i];
        consts += word->code == TS_KW_CONST;
        if (is_noise(word))
            continue;
        bool is_mark = ts_is_pointer_code(word->code);
        uint64_t salt = is_mark && consts > 0;
        consts *= !is_mark;
        signature->exact = mix(signature->exact + salt, word->text, word->length);
        if (word->code != TS_OP_SCOPE && !(i + 1 < type.count && word[1].code == TS_OP_SCOPE))
            signature->loose = mix(signature->loose + salt, word->text, word->length);
    }
}

static void add_mark(TsSignature *signature, uint64_t mark)
{
    signature->exact = mix(signature->exact + mark, "", 0);
    signature->loose = mix(signature->loose + mark, "", 0);
}

TsSignature ts_signature_of(const TsDeclaration *declaration)
{
    TsSignature signature = {1, 1};
    for (uint32_t i = 0; i < declaration->parameters.count; i++) {
        add_type(&signature, declaration->parameters.items[i].type);
        add_type(&signature, declaration->parameters.items[i].suffix);
        add_mark(&signature, ',');
    }
    add_type(&signature, declaration->specialisation);
    add_mark(&signature, declaration->flags & TS_IS_CONST);
    for (uint32_t i = 0; i < MIN(declaration->trailer.count, 2); i++) {
        uint8_t code = declaration->trailer.words[i].code;
        if (code == '&' || code == TS_OP_AND)
            add_mark(&signature, code);
    }
    return signature;
}

static TsWords words_of(const char *text)
{
    TsTokens tokens = ts_tokens_read(text, strlen(text), false);
    TsWords words = {0};
    ts_words_add_tokens(&words, text, tokens.items, tokens.items + tokens.count);
    ts_tokens_free(&tokens);
    return words;
}

GString *ts_respell(const char *text)
{
    g_auto(TsWords) words = words_of(text);
    GString *out = g_string_new(NULL);
    ts_phrase_append(out, ts_words_phrase(&words));
    return out;
}

/* A reader may or may not write the parameter's name. */
static bool fits(const TsParameter *parameter, TsPhrase written)
{
    TsSignature own = {1, 1};
    add_type(&own, parameter->type);
    for (uint32_t dropped = 0; dropped <= MIN(written.count, 1); dropped++) {
        TsSignature other = {1, 1};
        add_type(&other, (TsPhrase){written.words, written.count - dropped});
        if (other.loose == own.loose)
            return dropped == 0 || written.words[written.count - 1].kind == TS_TOKEN_IDENTIFIER ||
                   parameter->type.count == 0;
    }
    return false;
}

bool ts_symbol_takes(const TsSymbol *function, const char *arguments)
{
    const TsDeclaration *declaration = function->declaration;
    return declaration &&
           ts_arguments_fit(declaration, arguments) > 2 * (int)declaration->parameters.count;
}

uint64_t ts_head_digest(const TsDeclaration *declaration)
{
    TsSignature digest = {1, 1};
    for (uint32_t i = 0; i < declaration->template_parameters.count; i++) {
        add_type(&digest, declaration->template_parameters.items[i].type);
        add_mark(&digest, ',');
    }
    add_type(&digest, declaration->constraint);
    add_type(&digest, declaration->trailing_constraint);
    if (declaration->template_parameters.count > 0) {
        /* Only what may hold a condition counts: one side often has a macro or a keyword more. */
        TsPhrase result = declaration->type;
        while (result.count > 0 && result.words->code != '<' &&
               result.words->code != TS_KW_DECLTYPE)
            result = (TsPhrase){result.words + 1, result.count - 1};
        add_type(&digest, result);
        add_type(&digest, declaration->trailer);
    }
    return digest.loose;
}

int ts_arguments_fit(const TsDeclaration *declaration, const char *arguments)
{
    g_auto(TsWords) words = words_of(arguments);

    uint32_t count = 0, fitting = 0, start = 1, at = 0;
    for (int depth = 0; at < words.count && (depth > 0 || at == 0); at++) {
        uint8_t code = words.items[at].code;
        depth += (code == '(' || code == '<') - (code == ')' || code == '>');
        if (at <= start || !(depth == 0 || (depth == 1 && code == ',')))
            continue;
        TsPhrase written = {words.items + start, at - start};
        start = at + 1;
        if (written.count == 1 && ts_word_is(written.words, "void"))
            continue;
        fitting += count < declaration->parameters.count &&
                   fits(&declaration->parameters.items[count], written);
        count++;
    }
    if (count != declaration->parameters.count)
        return 0;
    bool is_const = at < words.count && words.items[at].code == TS_KW_CONST;
    return 1 + 2 * (int)fitting + (is_const == !!(declaration->flags & TS_IS_CONST));
}
