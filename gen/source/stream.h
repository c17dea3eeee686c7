/* What the preprocessor hands to the parser. Private to this stage. */
#ifndef TS_SOURCE_STREAM_H
#define TS_SOURCE_STREAM_H

#include "source/macros.h"

/* Where the words from `word` on come from. */
typedef struct {
    uint32_t word;
    const TsInput *input;
    const char *condition;
    bool is_alternative;
} TsOrigin;

/* A documentation comment or a #define, which stands before the word at `word`. */
typedef struct {
    uint32_t word;
    TsDeclaration *macro; /* NULL for a comment. */
    TsComment comment;
} TsAside;

/* One file after preprocessing. A thread uses the same stream for file after file. */
typedef struct {
    TsArena *arena;
    TsWords words;
    GArray *origins;  /* TsOrigin */
    GArray *asides;   /* TsAside */
    GArray *includes; /* TsIncludeLine */
} TsStream;

/* Adds the comment `token` of `unit` if it is documentation. */
void ts_stream_add_comment(TsStream *stream, const TsUnit *unit, const TsToken *token,
                           const TsConfig *config);

/* Adds the declaration of a macro that stands at `origin`. */
TsDeclaration *ts_stream_add_macro(TsStream *stream, const TsMacro *macro, const TsToken *hash,
                                   TsOrigin origin);

/* Keeps the words from `first` on only if they can stand beside another branch's: whole
 * declarations or enumerators. The macros among the asides from `first_aside` on stay in any case.
 */
void ts_stream_settle_alternative(TsStream *stream, uint32_t first, uint32_t first_aside,
                                  bool is_in_parentheses);

/* Collects the macros of every header that the inputs include. */
void ts_collect_macros(TsUnits *units, TsSharedMacros *shared);

/* Fills the empty `stream` from the unit of `macros`. */
void ts_preprocess(TsMacros *macros, TsStream *stream);

#endif
