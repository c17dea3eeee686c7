/** @file
 * Where a capture or a report goes. It grows beside its path, and takes that place only once it is
 * complete.
 */
#ifndef TS_CAPTURE_DESTINATION_H
#define TS_CAPTURE_DESTINATION_H

#include "capture/source.h"

#include <sys/stat.h>

typedef struct {
    char *path;      /**< After saving, where it is. */
    char *temporary; /**< NULL for standard output, a pipe or a device. */
    int descriptor;
    uint64_t size_bytes;
    struct stat earlier; /**< Of the file that was at the path on opening; all zero if none was. */
} TsDestination;

/** Which file at its path a destination may replace. */
typedef enum {
    TS_REPLACE_NONE,
    TS_REPLACE_EARLIER, /**< Not one that another run has put there meanwhile. */
    TS_REPLACE_ANY,
} TsReplacement;

/** Says whether a file is earlier output of the same kind. */
typedef bool (*TsRecogniser)(TsCaptureSource *file, const void *context);

/** Reports wrong usage, and returns false, if the path holds a file that `is_ours` does not take
 * for a `kind`, such as "report". */
bool ts_destination_check(const char *path, const char *kind, TsRecogniser is_ours,
                          const void *context, TsDiagnostics *diagnostics);

/** Takes "-" for standard output. Reports why and returns NULL if it cannot be written. */
TsDestination *ts_destination_open(const char *path, TsDiagnostics *diagnostics);

/** Removes whatever was not saved. */
void ts_destination_close(TsDestination *destination);

/** If it fails, it reports why, and the file keeps the earlier writes alone. */
bool ts_destination_write(TsDestination *destination, const uint8_t *data, size_t size_bytes,
                          TsDiagnostics *diagnostics);

/** Puts the file in place. If one is there that it may not replace, it takes the first
 * free name after the pattern run.2.bin, run.3.bin. */
bool ts_destination_save(TsDestination *destination, TsReplacement replacement,
                         TsDiagnostics *diagnostics);

#endif
