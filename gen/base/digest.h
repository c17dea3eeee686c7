/** @file
 * Fast 64-bit hashes, for identities and for telling whether something has changed.
 */
#ifndef TS_BASE_DIGEST_H
#define TS_BASE_DIGEST_H

#include <stdint.h>
#include <string.h>

/** The hash of a pair. The order counts. */
static inline uint64_t ts_mix(uint64_t first, uint64_t second)
{
    __uint128_t product = (__uint128_t)(first ^ 0x9e3779b97f4a7c15U) * 0xd6e8feb86659fd93U;
    uint64_t folded = (uint64_t)product ^ (uint64_t)(product >> 64) ^ second;
    product = (__uint128_t)(folded ^ 0x2545f4914f6cdd1dU) * 0xff51afd7ed558ccdU;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/** The hash of some bytes. */
uint64_t ts_digest(const void *data, size_t size_bytes);

/** The hash of a string. */
static inline uint64_t ts_digest_text(const char *text)
{
    return ts_digest(text, strlen(text));
}

#endif
