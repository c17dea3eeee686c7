/** @file
 * The ways in which a capture can be shown. Each is one file, and sees the packets one by one.
 */
#ifndef TS_CAPTURE_FORMAT_H
#define TS_CAPTURE_FORMAT_H

#include "capture/packet.h"
#include "capture/protocol.h"
#include "template/template.h"

#include <stdio.h>

/** One run of a format. */
typedef struct {
    const TsProtocol *protocol;
    TsTemplates *templates;
    TsDiagnostics *diagnostics;
    GString *out; /**< What is yet to be written. */
    FILE *stream;
    void *state; /**< The format's own. */
} TsDecoding;

typedef struct {
    const char *name;
    bool needs_armnn;
    void (*begin)(TsDecoding *decoding); /**< May be NULL. */
    void (*add)(TsDecoding *decoding, const TsPacket *packet);
    void (*end)(TsDecoding *decoding); /**< May be NULL. Also called after damage. */
} TsFormat;

extern const TsFormat ts_text_format;
extern const TsFormat ts_jsonl_format;
extern const TsFormat ts_summary_format;
extern const TsFormat ts_profile_format;
extern const TsFormat ts_trace_format;

/** Writes `out` if enough has gathered. */
void ts_decoding_spill(TsDecoding *decoding);

/** Shows the capture at `path`, or on standard input for "-". Damage is reported last. */
void ts_decode(const char *path, const TsProtocol *protocol, const TsFormat *format, FILE *stream,
               TsDiagnostics *diagnostics);

#endif
