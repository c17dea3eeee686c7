/* A growing run of words. Private to this stage. */
#ifndef TS_SOURCE_WORDS_H
#define TS_SOURCE_WORDS_H

#include "base/arena.h"
#include "source/phrase.h"

/* All zeros is empty. The owner frees the items. */
typedef struct {
    TsWord *items;
    uint32_t count;
    uint32_t capacity;
} TsWords;

static inline void ts_words_add(TsWords *words, TsWord word)
{
    if (G_UNLIKELY(words->count == words->capacity)) {
        words->capacity = MAX(16, words->capacity * 2);
        words->items = g_renew(TsWord, words->items, words->capacity);
    }
    words->items[words->count++] = word;
}

static inline void ts_words_add_all(TsWords *words, TsPhrase phrase)
{
    for (uint32_t i = 0; i < phrase.count; i++)
        ts_words_add(words, phrase.words[i]);
}

static inline void ts_words_clear(TsWords *words)
{
    g_free(words->items);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsWords, ts_words_clear)

static inline TsWord ts_word_of(const char *text, const TsToken *token)
{
    return (TsWord){text + token->offset,
                    token->length,
                    token->offset,
                    token->line,
                    token->kind,
                    token->code,
                    token->flags & (TS_TOKEN_AFTER_SPACE | TS_TOKEN_STARTS_LINE)};
}

/* Adds the tokens before `end`, without comments. */
static inline void ts_words_add_tokens(TsWords *words, const char *text, const TsToken *token,
                                       const TsToken *end)
{
    for (; token < end; token++)
        if (token->kind != TS_TOKEN_COMMENT)
            ts_words_add(words, ts_word_of(text, token));
}

static inline TsPhrase ts_words_phrase(const TsWords *words)
{
    return (TsPhrase){words->items, words->count};
}

static inline TsPhrase ts_phrase_copy(TsArena *arena, TsPhrase phrase)
{
    if (phrase.count == 0)
        return (TsPhrase){0};
    return (TsPhrase){ts_arena_copy(arena, phrase.words, phrase.count * sizeof(TsWord)),
                      phrase.count};
}

static inline bool ts_word_is_name(const TsWord *word)
{
    return word->kind == TS_TOKEN_IDENTIFIER || word->kind == TS_TOKEN_KEYWORD;
}

#endif
