/** @file
 * Located errors and warnings in the compilers' format, and the exit status that they add up to.
 * Reporting is thread-safe.
 */
#ifndef TS_BASE_DIAGNOSTICS_H
#define TS_BASE_DIAGNOSTICS_H

#include <glib.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** A named text that messages can point into. */
typedef struct {
    const char *path; /**< As the user would write it. */
    const char *text; /**< UTF-8, terminated; NULL if only the path is known. */
    size_t size_bytes;
} TsText;

/** A range of a text. All zeros is "nowhere". */
typedef struct {
    const TsText *text;
    uint32_t offset;
    uint32_t length;
} TsLocation;

/** A line and a column in characters, both from 1. */
typedef struct {
    unsigned line;
    unsigned column;
} TsPosition;

#define TS_NOWHERE ((TsLocation){NULL, 0, 0})

/** Scans the text, so it suits messages and not loops. */
TsPosition ts_location_position(TsLocation location);

typedef enum {
    TS_NOTE, /**< Belongs to the message before it. */
    TS_WARNING,
    TS_ERROR,   /**< The input has a fault. */
    TS_FAILURE, /**< Wrong usage or failed I/O. */
} TsSeverity;

typedef enum {
    TS_EXIT_FINE = 0,
    TS_EXIT_FAULTS = 1,
    TS_EXIT_FAILURE = 2,
} TsExit;

typedef struct TsDiagnostics TsDiagnostics;

/** Prints each message to standard error at once, in colour on a terminal. */
TsDiagnostics *ts_diagnostics_new(void);

/** Keeps the messages, for a test, or for a task whose messages are shown in order later. */
TsDiagnostics *ts_diagnostics_new_collector(void);

void ts_diagnostics_free(TsDiagnostics *diagnostics);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsDiagnostics, ts_diagnostics_free)

void ts_report(TsDiagnostics *diagnostics, TsSeverity severity, TsLocation location,
               const char *format, ...) G_GNUC_PRINTF(4, 5);

#define ts_note(diagnostics, ...) ts_report((diagnostics), TS_NOTE, __VA_ARGS__)
#define ts_warning(diagnostics, ...) ts_report((diagnostics), TS_WARNING, __VA_ARGS__)
#define ts_error(diagnostics, ...) ts_report((diagnostics), TS_ERROR, __VA_ARGS__)
#define ts_failure(diagnostics, ...) ts_report((diagnostics), TS_FAILURE, TS_NOWHERE, __VA_ARGS__)

/** Everything that a collector has kept, as it would have been printed. */
const char *ts_diagnostics_text(const TsDiagnostics *collector);

/** Moves a collector's messages and counts to `diagnostics`. */
void ts_diagnostics_drain(TsDiagnostics *diagnostics, TsDiagnostics *collector);

/** Repeats the text of a collector that held no error. */
void ts_diagnostics_replay(TsDiagnostics *diagnostics, const char *text, size_t warning_count);

size_t ts_diagnostics_count(const TsDiagnostics *diagnostics, TsSeverity severity);

/** Errors and failures together. */
size_t ts_diagnostics_fault_count(const TsDiagnostics *diagnostics);
TsExit ts_diagnostics_exit(const TsDiagnostics *diagnostics);

#endif
