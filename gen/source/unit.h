/* The files that the preprocessor reads, and how an #include finds one. Private to this stage. */
#ifndef TS_SOURCE_UNIT_H
#define TS_SOURCE_UNIT_H

#include "source/outline.h"

/* A set of headers, by their numbers. */
typedef struct {
    uint64_t *bits;
    uint32_t word_count;
} TsHeaderSet;

typedef struct TsUnit TsUnit;

typedef struct {
    const TsToken *hash;
    bool is_hidden; /* By a `\cond`, where Doxygen gives #define and #undef no effect. */
    /* Set by ts_units_resolve(), for an #include. */
    TsUnit *included; /* What was found, or NULL. */
    TsUnit *likely;   /* Failing that, the one input whose path ends in the name, or NULL. */
} TsDirective;

/* An input, or a header outside the inputs that one of them includes. */
struct TsUnit {
    const TsInput *input;
    bool is_input;
    bool is_resolved;
    TsTokens tokens;
    TsDirective *directives;
    uint32_t directive_count;
    uint32_t number;     /* From 1 once its macros are being collected; else 0. */
    TsHeaderSet visible; /* Itself and all that it includes. */
    const char *problem; /* The first limit that it ran into, or NULL. */
    uint32_t problem_offset;
};

typedef struct {
    TsArena *arena;
    const TsConfig *config;
    TsStrings folders; /* INCLUDE_PATH, made absolute. */
    TsUnit *inputs;
    size_t input_count;
    TsList outside;        /* TsUnit */
    TsStrings tried;       /* The paths, other than inputs', where a header was looked for. */
    GHashTable *by_path;   /* Holds NULL for a path that is known not to exist. */
    GHashTable *by_ending; /* Each ending of an input's path -> TsList of TsUnit */
} TsUnits;

/* Splits every C and C++ input into tokens, on all cores. */
void ts_units_init(TsUnits *units, TsArena *arena, const TsInputs *inputs, const TsConfig *config);
void ts_units_clear(TsUnits *units);

/* Finds what each #include of the unit means, reading headers as needed. Not thread-safe. */
void ts_units_resolve(TsUnits *units, TsUnit *unit);

/* Adds the headers that `unit` reaches by way of an #include that is only likely. */
void ts_unit_add_likely_headers(const TsUnit *unit, TsHeaderSet *headers);

/* Notes that a limit was reached. Only the thread that outlines the unit may call this. */
void ts_unit_complain(TsUnit *unit, uint32_t offset, const char *problem);

bool ts_header_set_has(TsHeaderSet set, uint32_t number);
void ts_header_set_add(TsHeaderSet *set, uint32_t number);
void ts_header_set_merge(TsHeaderSet *set, TsHeaderSet other);

#endif
