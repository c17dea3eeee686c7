/* The preprocessor's way through one file. Private to this stage. */
#ifndef TS_SOURCE_WALK_H
#define TS_SOURCE_WALK_H

#include "source/stream.h"

/* The brackets that are open. */
typedef struct {
    int parentheses;
    int braces;         /* Apart from `extern "C" {`. */
    int code_braces;    /* Those from a function's body or an initialiser on. */
    bool is_after_name; /* The latest outermost parenthesis follows a name that is no macro's. */
} TsNesting;

/* The state that lasts for a whole file. */
typedef struct {
    TsMacros *macros;
    const TsConfig *config;
    TsStream *stream; /* NULL while collecting. */
    TsUnits *units;   /* Only while collecting. */
    uint32_t *header_count;
    unsigned include_depth;
    TsOrigin origin;
    TsNesting nesting;
    uint8_t spacing;         /* Owed to the next word by a comment or an empty macro. */
    GHashTable *definitions; /* Definitions; NULL while collecting. */
} TsWalk;

/* The state for one file, or for one that is included within braces. */
typedef struct TsUnitReading {
    const TsUnit *unit;
    const struct TsUnitReading *includer;
    TsWord place; /* Of the #include, if the unit is no input. */
    GArray *conditionals;
    unsigned ignored_depth; /* Conditionals that opened within a skipped branch. */
} TsUnitReading;

/* branches.c */

/* Says where the words from here on come from. */
void ts_set_origin(TsWalk *walk, TsOrigin origin);

void ts_branches_begin(TsUnitReading *reading);

/* Closes any #if that the file has left open. */
void ts_branches_end(TsWalk *walk, TsUnitReading *reading);

bool ts_is_skipping(const TsUnitReading *reading);

/* Returns false if the directive is not #if, #else, #endif or one of their fellows. */
bool ts_follow_conditional(TsWalk *walk, TsUnitReading *reading, uint32_t index);

/* Whether directive `index` is `#ifndef X` or the like, and the next one is `#define X`. */
bool ts_guards_definition(const TsUnit *unit, uint32_t index);

/* code.c */

/* Adds the tokens before `end`, which hold no directive, to the stream. */
void ts_add_code(TsWalk *walk, const TsUnitReading *reading, const TsToken *token,
                 const TsToken *end);

#endif
