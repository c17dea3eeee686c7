/** @file
 * "Did you mean" for a word that is not known.
 */
#ifndef TS_BASE_SUGGEST_H
#define TS_BASE_SUGGEST_H

#include "base/arena.h"

/** Set `word`, zero the rest, and offer each known word. */
typedef struct {
    const char *word;
    const char *best; /**< The first of the closest candidates, or NULL if none is close. */
    size_t distance;
} TsSuggestion;

void ts_suggestion_offer(TsSuggestion *suggestion, const char *candidate);

/** The end of a message: "; did you mean 'x'?", or `otherwise` if nothing was close. */
const char *ts_suggestion_text(TsArena *arena, const TsSuggestion *suggestion,
                               const char *otherwise);

#endif
