/** @file
 * Splits a stream, given in arbitrary pieces, into decoded packets. It keeps one packet at a time.
 */
#ifndef TS_CAPTURE_DECODER_H
#define TS_CAPTURE_DECODER_H

#include "capture/packet.h"

enum {
    TS_MOST_PACKET_BYTES = 16 << 20
};

typedef struct TsDecoder TsDecoder;

/** The first fault of a stream. Nothing after it is decoded. */
typedef struct {
    uint64_t offset_bytes;
    const char *cause;
} TsDamage;

/** `schema` must have packets. */
TsDecoder *ts_decoder_new(const TsSchema *schema);
void ts_decoder_free(TsDecoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsDecoder, ts_decoder_free)

void ts_decoder_feed(TsDecoder *decoder, const void *data, size_t size_bytes);

/** Says that no more bytes will come. */
void ts_decoder_finish(TsDecoder *decoder);

/** The next packet, or NULL if it needs more bytes, or the stream has ended or is damaged.
 * A damaged batch is still returned, with the messages that precede the damage. */
const TsPacket *ts_decoder_next(TsDecoder *decoder);

/** NULL while all is well. */
const TsDamage *ts_decoder_damage(const TsDecoder *decoder);

/** The bytes of the packets returned since the last feed; after damage, all other bytes too. */
const uint8_t *ts_decoder_passed(const TsDecoder *decoder, size_t *size_bytes);

#endif
