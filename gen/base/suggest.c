#include "base/suggest.h"

#include <string.h>

enum {
    LONGEST_WORD = 64
};

static char fold(char letter)
{
    return letter == '-' ? '_' : g_ascii_tolower(letter);
}

/* Counts insertions, deletions, changes and swaps of neighbours. Case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned char cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1U;
                best = MIN(best, cost[i - 1][j - 1] + (size_t)(fold(a[i - 1]) != fold(b[j - 1])));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

void ts_suggestion_offer(TsSuggestion *suggestion, const char *candidate)
{
    size_t word_length = strlen(suggestion->word);
    size_t length = strlen(candidate);
    size_t tolerance = (word_length + 2) / 3;
    if (MAX(word_length, length) > LONGEST_WORD ||
        MAX(word_length, length) - MIN(word_length, length) > tolerance)
        return;
    size_t distance = edit_distance(suggestion->word, word_length, candidate, length);
    if (distance <= tolerance && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *ts_suggestion_text(TsArena *arena, const TsSuggestion *suggestion,
                               const char *otherwise)
{
    return suggestion->best ? ts_arena_printf(arena, "; did you mean '%s'?", suggestion->best)
                            : otherwise;
}
