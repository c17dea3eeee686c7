/** @file
 * What the checks of one target share. All of it lives in that target's worker.
 */
#ifndef TS_CHECK_CHECKER_H
#define TS_CHECK_CHECKER_H

#include "check/check.h"
#include "check/machine.h"

#include <inttypes.h>

/** One mismatch: what the C does, and what the schema says instead. */
typedef struct {
    TsCPlace place;
    const char *message;
    const TsInfo *origin; /**< Or NULL. */
    const char *expectation;
    TsCPlace aside_place;
    const char *aside;   /**< A second place in the C that takes part, or NULL. */
    TsSeverity severity; /**< An error if left out. */
} TsMismatch;

/** How findings travel from a worker, as a GVariant: severity, then message, aside and origin. */
#define TS_FINDING_FORMAT "(u(suus)(suus)(ts))"
#define TS_REPLY_FORMAT "(a" TS_FINDING_FORMAT "aay)"

/** The halves of a type's code. Once one has a fault, whatever builds on it is left alone. */
typedef enum {
    TS_ENCODING = 1,
    TS_DECODING = 2,
} TsHalf;

typedef struct {
    TsArena *arena;
    const TsSchemaSet *set;
    const TsCheckOptions *options;
    const char *target; /**< NULL for the host. */
    TsSyntax *syntax;   /**< Of the generated C. */
    TsMachine *machine;
    GVariantBuilder findings;
    GVariantBuilder files_read;
    size_t error_count;
    GHashTable *faulty_halves; /**< TsHalf bits by TsType. */
} TsChecker;

#define TS_SAY(checker, ...) ts_arena_printf((checker)->arena, __VA_ARGS__)

void ts_mismatch(TsChecker *checker, TsMismatch finding);

/** Reports what the function at `site` does, pointing at the member `field` if it names it. */
void ts_mismatch_at(TsChecker *checker, TsSite site, const TsField *field, TsMismatch finding);

/** Reports the machine's fault, if it has one. `circumstance` starts with a comma, or is empty. */
bool ts_mismatch_fault(TsChecker *checker, const TsInfo *origin, const char *circumstance,
                       const char *expectation);

/** The member of `type` that a statement names, or NULL. */
const TsField *ts_field_in(TsChecker *checker, const TsType *type, const TsCNode *statement);

/** The start of a generated file. */
TsCPlace ts_file_place(TsChecker *checker, const char *name);

/** Where a declaration is or, if `entity` is NULL, the file that it belongs in. */
TsCPlace ts_entity_place(TsChecker *checker, const TsCEntity *entity, const char *file);

/** A generated function as a whole. */
TsSite ts_function_site(TsChecker *checker, const char *name);

/** Calls a generated function. One that is missing, or takes other arguments, is a fault. */
TsWord ts_call(TsChecker *checker, const char *name, const TsWord *arguments, size_t count);

#define TS_CALL(checker, name, ...)                     \
    ts_call((checker), (name), (TsWord[]){__VA_ARGS__}, \
            sizeof((TsWord[]){__VA_ARGS__}) / sizeof(TsWord))

/** The type that a typedef of the generated C names, or NULL. */
const TsCType *ts_named_type(TsChecker *checker, const char *name);

/** The name of a `tsm_status`. */
const char *ts_status_name(TsChecker *checker, uint64_t status);
bool ts_status_is(TsChecker *checker, uint64_t status, const char *name);

/** Whether `type` is what `spelling` names in that file: a keyword or a typedef, perhaps written
 * as `const NAME *` or `NAME *`. */
bool ts_type_is_spelled(TsSyntax *syntax, const TsCType *type, const char *spelling);

/** A function that the layout calls for. */
typedef struct {
    const char *name;
    const TsInfo *origin;
    const char *result;
    const char *parameters[5]; /**< Ends with NULL. */
} TsPrototype;

bool ts_prototype_fits(TsSyntax *syntax, const TsPrototype *prototype, const TsCType *type);
const char *ts_prototype_text(TsArena *arena, const TsPrototype *prototype);

/** The functions that the user defines for a backend, as TsPrototype. */
TsList ts_backend_prototypes(TsArena *arena, const TsBackend *backend);

/** A macro that the layout calls for. */
typedef struct {
    const char *name;
    uint64_t value;
    const TsInfo *origin;
    const char *file;
} TsMacroValue;

/** Every macro of every schema, as TsMacroValue. */
TsList ts_expected_macros(TsArena *arena, const TsSchemaSet *set);

/** Parses one of the user's files for the checker's target. Reports why and returns NULL. */
TsSyntax *ts_parse_source(TsChecker *checker, const char *path);

/** Runs every check for one target. */
void ts_check_target(TsChecker *checker);

/** @name The checks
 * @{ */
void ts_check_macros(TsChecker *checker, TsList macros);
void ts_check_declarations(TsChecker *checker, const TsSchema *schema);
void ts_check_tables(TsChecker *checker, const TsSchema *schema);
void ts_check_sampling(TsChecker *checker, const TsBackend *backend);
void ts_check_codecs(TsChecker *checker, const TsSchema *schema);
void ts_check_framing(TsChecker *checker, const TsSchema *schema);
void ts_check_client(TsChecker *checker, const TsSchema *schema);
void ts_check_sources(TsChecker *checker);
void ts_check_bound_struct(TsChecker *checker, TsSyntax *syntax, const TsCEntity *entity,
                           const TsType *record);
/** @} */

#endif
