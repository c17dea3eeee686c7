/** @file
 * Runs C functions from their syntax tree, as the target would, and stops at anything that C
 * leaves undefined.
 */
#ifndef TS_CHECK_MACHINE_H
#define TS_CHECK_MACHINE_H

#include "check/memory.h"

#include <setjmp.h>

/** Where the machine is. Helpers are the functions in the files that all schemas share, and those
 * whose owner is not the machine's subject. */
typedef struct {
    const TsCEntity *function; /**< The innermost that is no helper. */
    const TsCNode *statement;  /**< In that function. */
    const TsCEntity *helper;   /**< The innermost, or NULL. */
    const TsCNode *helper_statement;
} TsSite;

/** A load from a watched block, or a store to one. */
typedef struct {
    TsWord at;
    size_t size_bytes;
    bool is_store;
    TsSite site;
} TsAccess;

/** One operand of a comparison, or the value of a `switch`, and what it was held against. */
typedef struct {
    const TsCNode *node; /**< That gave `other`. */
    uint64_t value;
    uint64_t other;
} TsContrast;

/** Stands in for a function of the user's. */
typedef TsWord (*TsStandIn)(void *context, const TsWord *arguments);

typedef struct {
    TsSyntax *syntax;
    bool is_big_endian;
    TsArena *lasting;
    TsArena *arena;    /**< For the blocks of one run. */
    GArray *accesses;  /**< TsAccess, of this run. */
    GArray *contrasts; /**< TsContrast, of all runs while this is not NULL. */
    const void *subject;
    TsSite site;
    TsSite verdict;    /**< The last `return` of a constant. */
    TsSite decision;   /**< The last `if` or `switch` outside helpers. */
    const char *fault; /**< Why this run has stopped, or NULL. `site` says where. */

    TsWord *locals; /**< Of the running function. */
    TsWord result;
    uint64_t steps_left;
    unsigned depth;
    jmp_buf *escape;
} TsMachine;

TsMachine *ts_machine_new(TsArena *arena, TsSyntax *syntax);

/** Starts a run: forgets all blocks but globals, the accesses and the fault. */
void ts_machine_reset(TsMachine *machine);

/** Calls a function with as many arguments as it takes. After a fault it does nothing. */
TsWord ts_machine_call(TsMachine *machine, TsCEntity *function, const TsWord *arguments);

/** An unset object that lasts for this run. */
TsCell ts_machine_new_cell(TsMachine *machine, const TsCType *type, const char *name);

/** The cell of a global variable, with its initial value. */
TsCell ts_machine_global(TsMachine *machine, TsCEntity *variable);

/** Says which subject a function, if there is one, belongs to. */
void ts_machine_set_owner(TsMachine *machine, TsCEntity *function, const void *owner);

/** Makes calls of `function` go to `stand_in`, unless that is NULL. Returns a pointer to it. */
TsWord ts_machine_replace(TsMachine *machine, TsCEntity *function, TsStandIn stand_in,
                          void *context);

/** The last access of that kind to one byte, or NULL. */
const TsAccess *ts_machine_last_access(const TsMachine *machine, TsWord at, bool is_store);

/** @name For the machine's own files
 * @{ */
G_NORETURN void ts_machine_stop(TsMachine *machine, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Stops unless the access is allowed, and logs it. */
void ts_machine_touch(TsMachine *machine, TsWord at, uint64_t size_bytes, bool is_store);

TsWord ts_machine_convert(TsMachine *machine, TsWord value, const TsCType *from, const TsCType *to);

/** Applies an operator to operands of the given types. Arithmetic is done in the left one's. */
TsWord ts_machine_operate(TsMachine *machine, TsCOperation operation, TsWord left,
                          const TsCType *left_type, TsWord right, const TsCType *right_type);

/** What stands in for a function of the C library or the compiler, given the machine; or NULL. */
TsStandIn ts_machine_built_in(const char *name);
/** @} */

#endif
