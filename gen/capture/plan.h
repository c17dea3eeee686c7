/** @file
 * A schema's layout, restated for one byte order as the steps that a walk takes.
 */
#ifndef TS_CAPTURE_PLAN_H
#define TS_CAPTURE_PLAN_H

#include "schema/model.h"

#include <string.h>

enum {
    TS_LOAD_SLACK_BYTES = 8 /**< A load may touch this much from a number's start. */
};

/** How to take a number out of the eight bytes that begin with its word. */
typedef struct {
    uint64_t mask;
    uint64_t sign; /**< The sign bit, or 0. */
    unsigned shift;
    unsigned width_bytes;
    bool is_big_endian;
} TsLoad;

typedef enum {
    TS_STEP_MEMBER,   /**< A number within a run. */
    TS_STEP_RUN,      /**< Claims `size_bytes` for the numbers that follow. */
    TS_STEP_HELPER,   /**< A count, an offset or a flag, which is kept in `slot`. */
    TS_STEP_CONSTANT, /**< Must have the field's value. */
    TS_STEP_CARRIED,  /**< A number of carried size that is always there. */
    TS_STEP_PLACE,    /**< A table or a base, whose place is kept in `slot`. */
    TS_STEP_FIELD,    /**< Any other member. */
} TsStepKind;

typedef struct TsPlan TsPlan;

typedef struct {
    TsStepKind kind;
    uint32_t offset_bytes; /**< Within the run. */
    const TsField *field;
    TsLoad load; /**< Of the number, a string's length, or a table's entry. */
    uint32_t size_bytes;
    const TsPlan *plan; /**< Of a record or a union. */
    TsLoad entry;       /**< Of an entry in the field's table. */
    /** Where a record's walk keeps this value, and those that it depends on. Slot 0 is the
     * record's start. */
    unsigned slot, count_slot, flag_slot, offset_slot, table_slot, base_slot;
} TsStep;

struct TsPlan {
    const TsType *type;
    uint64_t id; /**< A case's tag or a packet's id. */
    const TsStep *steps;
    size_t step_count;
    unsigned slot_count;
    TsLoad tag;            /**< Of a union. */
    const TsPlan *choices; /**< A union's cases or a stream's packets, sorted by id. */
    size_t choice_count;
};

/** Plans a stream: the steps are its header's, and the choices are its packets. */
const TsPlan *ts_plan_stream(TsArena *arena, const TsSchema *schema, bool is_swapped);

/** The load for a whole unsigned number. */
TsLoad ts_load_whole(unsigned width_bytes, bool is_big_endian);

/** The load for a field that is a number, a bit field, a bit word or a table. */
TsLoad ts_load_field(const TsField *field, bool is_swapped);

static inline uint64_t ts_load(const TsLoad *load, const uint8_t *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    word = load->is_big_endian ? GUINT64_FROM_BE(word) : GUINT64_FROM_LE(word);
    return ((word >> load->shift & load->mask) ^ load->sign) - load->sign;
}

/** The first choice with that id, or NULL. */
static inline const TsPlan *ts_plan_choose(const TsPlan *plan, uint64_t id)
{
    const TsPlan *choices = plan->choices;
    size_t low = 0;
    if (id < plan->choice_count && choices[id].id == id && (id == 0 || choices[id - 1].id != id))
        return &choices[id];
    for (size_t high = plan->choice_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (choices[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < plan->choice_count && choices[low].id == id ? &choices[low] : NULL;
}

#endif
