/** @file
 * Runs of one type's decoder, for the trials of its results and of its guards.
 */
#ifndef TS_CHECK_DECODERS_H
#define TS_CHECK_DECODERS_H

#include "check/trial.h"

/** Decodes the first `size_bytes` of the sample's body, which may have been damaged in `bytes`.
 * Past the sample's end come bytes that no decoder should look at. Returns the status. */
uint64_t ts_decoder_run(TsTrial *trial, const uint8_t *bytes, size_t size_bytes, TsCell *value);

/** A judgement: an input of that size gives the sample's value. */
bool ts_decoder_reads_sample(TsTrial *trial, size_t size_bytes);

#endif
