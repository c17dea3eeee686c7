/** @file
 * Runs of one type's encoder, for the trials of its output and of its guards.
 */
#ifndef TS_CHECK_ENCODERS_H
#define TS_CHECK_ENCODERS_H

#include "check/trial.h"

typedef enum {
    TS_WAS_WRITTEN,
    TS_WAS_FULL,
    TS_WAS_INVALID,
    TS_WAS_OTHER
} TsEncoderOutcome;

/** One way to run the encoder. */
typedef struct {
    size_t capacity;
    bool uses_blocks;         /**< `measure` and `put` instead of `encode`. */
    const TsField *long_list; /**< A list that claims to have `long_count` elements. */
    uint64_t long_count;
    const TsField *decoded; /**< A list that looks as a decoder leaves it. */
} TsEncoderRun;

/** The plainest run, with room to spare. */
TsEncoderRun ts_encoder_roomy_run(const TsTrial *trial);

/** Encodes the sample. With `uses_blocks`, a sample that has a misfit is only measured. */
TsEncoderOutcome ts_encoder_run(TsTrial *trial, TsEncoderRun run);

/** @name Judgements
 * @{ */
bool ts_encoder_writes_sample(TsTrial *trial, TsEncoderRun run);
/** The last run has written nothing. */
bool ts_encoder_leaves_no_trace(TsTrial *trial, TsEncoderRun run);
/** The sample has been given a value that does not fit: `part` is `flaw`. */
bool ts_encoder_refuses(TsTrial *trial, TsEncoderRun run, const TsPart *part, const char *flaw);
/** @} */

#endif
