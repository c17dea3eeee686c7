#include "base/digest.h"

uint64_t ts_digest(const void *data, size_t size_bytes)
{
    const char *bytes = data;
    uint64_t hash = size_bytes;
    for (; size_bytes >= 16; size_bytes -= 16, bytes += 16) {
        uint64_t words[2];
        memcpy(words, bytes, sizeof words);
        hash = ts_mix(hash ^ words[0], words[1]);
    }
    uint64_t rest[2] = {0, 0};
    for (size_t i = 0; i < size_bytes; i++)
        rest[i / 8] |= (uint64_t)(unsigned char)bytes[i] << (i % 8 * 8);
    return ts_mix(hash ^ rest[0], rest[1]);
}
