/** @file
 * A capture that is read from a file or a pipe, a piece at a time.
 */
#ifndef TS_CAPTURE_SOURCE_H
#define TS_CAPTURE_SOURCE_H

#include "capture/decoder.h"

enum {
    TS_PIECE_BYTES = 1 << 17
};

typedef struct {
    TsText name; /**< For messages. */
    int descriptor;
    TsDiagnostics *diagnostics;
    size_t size_bytes; /**< Of the piece; 0 at the end. */
    char piece[TS_PIECE_BYTES];
} TsCaptureSource;

/** Opens a file, or standard input for "-", and reads the first piece. NULL if that fails. */
TsCaptureSource *ts_capture_open(const char *path, TsDiagnostics *diagnostics);
void ts_capture_close(TsCaptureSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsCaptureSource, ts_capture_close)

/** Reads the next piece. Returns false after reporting a failure. */
bool ts_capture_advance(TsCaptureSource *source);

/** Takes each packet, and NULL whenever more must be read. Returns false to stop. */
typedef bool (*TsPacketVisitor)(const TsPacket *packet, void *context);

/** Decodes from the present piece to the end or the first damage, which it does not report. */
void ts_capture_visit(TsCaptureSource *source, TsDecoder *decoder, TsPacketVisitor visit,
                      void *context);

/** Whether the file is a capture in the format of that TsSchema. A TsRecogniser. */
bool ts_is_capture(TsCaptureSource *file, const void *schema);

/** Reports the decoder's damage, if it has any. */
void ts_damage_report(const TsDecoder *decoder, const TsText *name, TsDiagnostics *diagnostics);

#endif
