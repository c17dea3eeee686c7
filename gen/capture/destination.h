/** @file
 * Where a capture goes. It grows beside its path, and takes that place only once it is complete.
 */
#ifndef TS_CAPTURE_DESTINATION_H
#define TS_CAPTURE_DESTINATION_H

#include "capture/protocol.h"

typedef struct {
    char *path;      /**< After saving, where the capture is. */
    char *temporary; /**< NULL for standard output, a pipe or a device. */
    int descriptor;
    uint64_t size_bytes;
} TsDestination;

/** Whether the path holds nothing, or nothing but an earlier capture of this protocol. */
bool ts_destination_is_free(const char *path, const TsProtocol *protocol);

/** Takes "-" for standard output. Reports why and returns NULL if it cannot be written. */
TsDestination *ts_destination_open(const char *path, TsDiagnostics *diagnostics);

/** Removes whatever was not saved. */
void ts_destination_close(TsDestination *destination);

/** If it fails, it reports why, and the file keeps the earlier writes alone. */
bool ts_destination_write(TsDestination *destination, const uint8_t *data, size_t size_bytes,
                          TsDiagnostics *diagnostics);

/** Puts the capture in place. Unless it `may_replace` a file that is there, it takes the first
 * free name after the pattern run.2.bin, run.3.bin. */
bool ts_destination_save(TsDestination *destination, bool may_replace, TsDiagnostics *diagnostics);

#endif
