/** @file
 * Runs the generated functions of one type on a sample, and compares the outcome with the layout.
 */
#ifndef TS_CHECK_TRIAL_H
#define TS_CHECK_TRIAL_H

#include "check/sample.h"

enum {
    TS_SPARE_BYTES = 16 /**< After a value, where no function should reach. */
};

/** The first way in which a decoded value differs from the sample. */
typedef struct {
    TsPart *part;         /**< NULL if there is none, or if the field has no part. */
    const TsField *field; /**< NULL if there is none, or for the whole value. */
    TsCell cell;          /**< What is wrong. */
    const char *actual;   /**< NULL if nothing differs. */
    const char *expected;
    TsSite site; /**< If it is known better than by the cell. */
} TsDifference;

typedef struct {
    TsChecker *checker;
    const TsType *type;
    TsSample sample;
    TsBlock *wire;      /**< Of the last run. */
    size_t wire_offset; /**< Of its first byte, in the sample. */
    TsCell stream;      /**< The last run's writer or cursor. */
    TsDifference difference;
} TsTrial;

void ts_trial_init(TsTrial *trial, TsChecker *checker);
void ts_trial_clear(TsTrial *trial);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsTrial, ts_trial_clear)

/** Makes a sample of the trial's type that can be encoded and is as rich as may be. Its recipe
 * then has the shape to use. Returns false if there is none. */
bool ts_trial_find_sample(TsTrial *trial, TsRecipe recipe);

/** Starts a run, with an unset buffer and the writer or cursor that `maker` gives for it. */
void ts_trial_start(TsTrial *trial, const char *maker, const char *buffer_name, size_t size_bytes);

/** The offset in the wire block that a pointer of the stream has, or SIZE_MAX. */
size_t ts_trial_position(const TsTrial *trial, const char *member);

/** The halves of the trial's type, or of a type within, that are known to be faulty. */
unsigned ts_trial_faulty_halves(const TsTrial *trial);

/** A C value that holds the part. */
TsCell ts_trial_build(TsTrial *trial, const TsPart *part);

/** Compares a decoded value with the part, stepping through its lists. Sets `difference`. */
void ts_trial_compare(TsTrial *trial, TsPart *part, TsCell cell);

/** Steps through all lists of a decoded value. Returns whether all of it could be read. */
bool ts_trial_explore(TsTrial *trial, const TsType *type, TsCell cell);

/** The first byte of the wire that is not the sample's, or SIZE_MAX. */
size_t ts_trial_first_wrong_byte(const TsTrial *trial);

/** Gives the arguments of an `encode` or `begin` function, and returns their number. */
size_t ts_trial_encoder_arguments(TsTrial *trial, const TsCell *value, TsWord *arguments);

/** A number that the code compares a member with. */
typedef struct {
    const TsField *field;
    uint64_t number;
} TsSpecialValue;

/** Matches the machine's contrasts with the sample's members. A match is added to `suspects`, and
 * listed as a TsSpecialValue if an earlier sample had put it there. */
TsList ts_trial_special_values(TsTrial *trial, GHashTable *suspects);

/** @name Judgements
 * Each reports what is wrong, and returns whether nothing is.
 * @{ */
/** Reports the machine's fault at the field that its statement names. */
bool ts_trial_has_no_fault(TsTrial *trial, const char *circumstance);
bool ts_trial_has_no_difference(TsTrial *trial, const char *function);
/** Each number's bytes are loaded, or stored, all and alone. */
bool ts_trial_has_exact_accesses(TsTrial *trial, bool is_store);
/** The writer or cursor that `maker` gives starts with each carried value's initial one. */
bool ts_trial_has_initial_state(TsTrial *trial, const TsSchema *schema, const char *maker);
/** The fields that set a carried width have done so. */
bool ts_trial_has_carried(TsTrial *trial, const char *function);
bool ts_trial_encodes(TsTrial *trial);
/** Too little room, and values that do not fit. */
bool ts_trial_encoder_guards(TsTrial *trial);
bool ts_trial_decodes(TsTrial *trial);
/** Input that is cut short or damaged. */
bool ts_trial_decoder_guards(TsTrial *trial);
/** @} */

/** Reports at the site, or else at the function, and returns false. */
bool ts_trial_fail(TsTrial *trial, TsSite site, const char *function, const TsPart *part,
                   const char *message, const char *expectation);

/** How far apart to try `count` places that each cost a run, so that large types stay quick. */
size_t ts_trial_stride(const TsTrial *trial, size_t count);

#endif
