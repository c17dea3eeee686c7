/** @file
 * Splits C and C++ text into tokens, keeping comments and directives.
 */
#ifndef TS_SOURCE_TOKENS_H
#define TS_SOURCE_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** What a token is. */
typedef enum {
    TS_TOKEN_END,         /**< The empty token after the last one. */
    TS_TOKEN_IDENTIFIER,  /**< A name that is no keyword of C or C++. */
    TS_TOKEN_KEYWORD,     /**< A keyword of either language. */
    TS_TOKEN_NUMBER,      /**< With its suffix. */
    TS_TOKEN_STRING,      /**< With its prefix; raw strings too. */
    TS_TOKEN_CHARACTER,   /**< With its prefix. */
    TS_TOKEN_PUNCTUATOR,  /**< `>>` is two tokens, as it may close two templates. */
    TS_TOKEN_COMMENT,     /**< With its markers, without a final line end. */
    TS_TOKEN_DIRECTIVE,   /**< The `#` that opens a directive. The next token names it. */
    TS_TOKEN_HEADER_NAME, /**< `<a.h>` or `"a.h"` in an `#include`. */
} TsTokenKind;

/** Bits of TsToken::flags. */
enum {
    TS_TOKEN_AFTER_SPACE = 1,  /**< White space comes before it. */
    TS_TOKEN_STARTS_LINE = 2,  /**< Only white space comes before it on its line. */
    TS_TOKEN_IN_DIRECTIVE = 4, /**< It is part of a directive, the `#` included. */
};

/**
 * Which punctuator or keyword a token is. A punctuator of one character is that character.
 * Spellings that mean the same, such as `__inline__` and `inline`, share a code.
 */
typedef enum {
    TS_CODE_NONE = 0,
    TS_OP_SCOPE = 128, /**< `::` */
    TS_OP_ARROW,       /**< `->` */
    TS_OP_ELLIPSIS,    /**< `...` */
    TS_OP_PASTE,       /**< `##` */
    TS_OP_AND,         /**< `&&` */
    TS_OP_OR,          /**< `||` */
    TS_OP_EQUAL,       /**< `==` */
    TS_OP_NOT_EQUAL,   /**< `!=` */
    TS_OP_LESS_EQUAL,  /**< `<=` */
    TS_OP_MORE_EQUAL,  /**< `>=` */
    TS_OP_SHIFT_LEFT,  /**< `<<` */
    TS_OP_OTHER,       /**< `++`, `+=`, `<=>` and the like. */
    TS_KW_TYPE,        /**< A built-in type or part of one: `int`, `unsigned`, `auto`. */
    TS_KW_FLOW,        /**< `if`, `for`, `return`, `try` and the like. */
    TS_KW_OTHER,       /**< `this`, `sizeof`, `true` and the like. */
    TS_KW_ATTRIBUTE,   /**< `__attribute__`, `__declspec`, `alignas`, `asm`, `_Pragma`. */
    TS_KW_QUALIFIER,   /**< `volatile`, `restrict`, `register`, `_Atomic`, `_Noreturn`. */
    TS_KW_DECLTYPE,    /**< Also `typeof`. */
    TS_KW_CLASS,
    TS_KW_CONCEPT,
    TS_KW_CONST,
    TS_KW_CONSTEVAL,
    TS_KW_CONSTEXPR,
    TS_KW_CONSTINIT,
    TS_KW_ENUM,
    TS_KW_EXPLICIT,
    TS_KW_EXPORT,
    TS_KW_EXTERN,
    TS_KW_FRIEND,
    TS_KW_INLINE,
    TS_KW_MUTABLE,
    TS_KW_NAMESPACE,
    TS_KW_NOEXCEPT,
    TS_KW_OPERATOR,
    TS_KW_PRIVATE,
    TS_KW_PROTECTED,
    TS_KW_PUBLIC,
    TS_KW_REQUIRES,
    TS_KW_STATIC,
    TS_KW_STATIC_ASSERT,
    TS_KW_STRUCT,
    TS_KW_TEMPLATE,
    TS_KW_THREAD_LOCAL,
    TS_KW_THROW,
    TS_KW_TYPEDEF,
    TS_KW_TYPENAME,
    TS_KW_UNION,
    TS_KW_USING,
    TS_KW_VIRTUAL,
} TsTokenCode;

/** One token. Its text stays in the file's buffer. */
typedef struct {
    uint32_t offset; /**< In bytes from the start of the text. */
    uint32_t length; /**< In bytes. */
    uint32_t line;   /**< Where it starts, from 1. */
    uint8_t kind;    /**< A TsTokenKind. */
    uint8_t code;    /**< A TsTokenCode, or a punctuator's only character. */
    uint8_t flags;   /**< TS_TOKEN_AFTER_SPACE and its fellows. */
} TsToken;

/** The tokens of one text, in order. */
typedef struct {
    const char *text; /**< What was split. */
    TsToken *items;   /**< Followed by one TS_TOKEN_END. */
    size_t count;     /**< Without that last one. */
} TsTokens;

/**
 * Splits @p text, which has a zero byte at @p length and is shorter than 4 GiB. Any text can be
 * split: a stray byte is a punctuator, and a literal that is not closed ends with its line.
 * @param text The text, which must outlive the tokens.
 * @param length Its length in bytes.
 * @param is_c Whether the words that only C++ reserves are identifiers.
 */
TsTokens ts_tokens_read(const char *text, size_t length, bool is_c);

/**
 * Finds only the comments of a text that no compiler reads, such as a `.dox` file, and the
 * namespaces that give their references a scope. Block comments may nest there, to quote C.
 */
TsTokens ts_tokens_read_comments(const char *text, size_t length);

/** Releases the items of @p tokens. */
void ts_tokens_free(TsTokens *tokens);

/** Whether @p token, one of @p tokens, is spelt @p spelling. */
bool ts_token_is(const TsTokens *tokens, const TsToken *token, const char *spelling);

/** The first token after the directive that the TS_TOKEN_DIRECTIVE @p hash opens. */
const TsToken *ts_directive_end(const TsToken *hash);

/** The first of @p tokens that ends after @p offset; the TS_TOKEN_END if none does. */
const TsToken *ts_tokens_find(const TsTokens *tokens, uint32_t offset);

#endif
