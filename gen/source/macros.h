/* Which macros a file sees, and what they expand to. Private to this stage.
 *
 * Each header is read once, by itself, and its macros go into one shared table. A file sees its
 * own macros, PREDEFINED, and the shared ones of the headers that it includes. So no header is read
 * again for each file, and files can be outlined in any order.
 */
#ifndef TS_SOURCE_MACROS_H
#define TS_SOURCE_MACROS_H

#include "source/unit.h"
#include "source/words.h"

typedef struct TsMacro {
    TsWord name;
    const char *text;          /* What the tokens refer to. */
    const TsToken *parameters; /* The opening parenthesis, or NULL. */
    const TsToken *body;
    const TsToken *end;
    const TsUnit *owner; /* NULL for PREDEFINED. */
    bool is_undefined;
    bool is_fixed;        /* Defined with `:=`, so it survives #undef. */
    struct TsMacro *next; /* A later one of the same name in the shared table. */
} TsMacro;

/* Tells most names from those of macros, at less cost than a look-up. */
typedef struct {
    uint64_t bits[512];
} TsNameFilter;

/* The macros of all headers. Read-only once they have been collected. */
typedef struct {
    const TsConfig *config;
    GHashTable *by_name;
    TsNameFilter filter;
    GArray *predefined_tokens; /* TsTokens */
} TsSharedMacros;

/* The macros that one file sees at some point. */
typedef struct {
    TsSharedMacros *shared;
    TsUnit *unit;
    TsArena *arena;
    GHashTable *own;
    TsNameFilter filter;
    TsHeaderSet *visible;
    bool is_collecting; /* Definitions also go into the shared table. */
    size_t words_left;  /* What expansion may still produce in this file. */
    TsHeaderSet likely; /* Filled when first needed. */
} TsMacros;

void ts_shared_macros_init(TsSharedMacros *shared, TsArena *arena, const TsConfig *config);
void ts_shared_macros_clear(TsSharedMacros *shared);

/* Prepares for reading `unit` from its start. */
TsMacros ts_macros_begin(TsSharedMacros *shared, TsUnit *unit, TsArena *arena,
                         TsHeaderSet *visible);
void ts_macros_clear(TsMacros *macros);

/* A table keyed by the spelling of a TsWord. */
GHashTable *ts_word_table_new(void);

/* Reads a definition from its name to `end`. */
TsMacro ts_macro_read(const char *text, const TsToken *name, const TsToken *end);

/* As in Doxygen, the first definition stands until it is undefined. */
void ts_macros_define(TsMacros *macros, TsMacro macro);
void ts_macros_undefine(TsMacros *macros, const TsWord *name);

const TsMacro *ts_macros_find(const TsMacros *macros, const TsWord *name);

/* Whether a header that was not found, but that a build would probably find, defines `name`. */
bool ts_macros_is_likely(TsMacros *macros, const TsWord *name);

/* Whether `name` is a macro that the settings ask to expand. Bodies and initialisers stay as
 * written, so in such code, and without MACRO_EXPANSION, only one that opens or closes a scope is.
 */
bool ts_macros_expands(const TsMacros *macros, const TsWord *name, bool is_in_code);

/* Appends `words` with all macros expanded, but for the operands of `defined`.
 * Past a limit it complains, appends nothing and returns false. */
bool ts_macros_expand(TsMacros *macros, TsPhrase words, TsWords *out);

#endif
