/** @file
 * Pieces of a declaration, kept as tokens so that they can be shown, linked and hashed.
 */
#ifndef TS_SOURCE_PHRASE_H
#define TS_SOURCE_PHRASE_H

#include <glib.h>
#include <string.h>

#include "source/tokens.h"

/** Further bits of TsWord::flags. */
enum {
    TS_WORD_EXPANDED = 8, /**< It comes from a macro's body; its place is that of the macro. */
};

/** A token after preprocessing. */
typedef struct {
    const char *text; /**< Not terminated. */
    uint32_t length;  /**< In bytes. */
    uint32_t offset;  /**< In the text of its file. */
    uint32_t line;    /**< From 1. */
    uint8_t kind;     /**< A TsTokenKind. */
    uint8_t code;     /**< As TsToken::code. */
    uint8_t flags;    /**< As TsToken::flags, and TS_WORD_EXPANDED. */
} TsWord;

/** A run of words, without comments. An absent part of a declaration has none. */
typedef struct {
    const TsWord *words; /**< The words. */
    uint32_t count;      /**< How many there are. */
} TsPhrase;

/** Whether @p word is spelt @p spelling. */
static inline bool ts_word_is(const TsWord *word, const char *spelling)
{
    return word->length == strlen(spelling) && memcmp(word->text, spelling, word->length) == 0;
}

/** Whether @p code is that of `*`, `&` or `&&`. */
static inline bool ts_is_pointer_code(uint8_t code)
{
    return code == '*' || code == '&' || code == TS_OP_AND;
}

/** Whether @p code is that of `class`, `struct`, `union` or `enum`. */
static inline bool ts_is_class_key(uint8_t code)
{
    return code == TS_KW_CLASS || code == TS_KW_STRUCT || code == TS_KW_UNION || code == TS_KW_ENUM;
}

/**
 * Whether a space is shown before the word at @p index. A type reads the same however its author
 * spaced it: `const std::map<int, char *> &`.
 */
bool ts_phrase_space_before(TsPhrase phrase, uint32_t index);

/** Appends @p phrase as plain text on one line, spaced by ts_phrase_space_before(). */
void ts_phrase_append(GString *text, TsPhrase phrase);

/** Appends @p phrase with one space wherever its author left any. */
void ts_phrase_append_written(GString *text, TsPhrase phrase);

#endif
