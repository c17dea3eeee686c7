/** @file
 * The server's side: waits for clients or launches one, and saves what each sends.
 */
#ifndef TS_CAPTURE_RECORD_H
#define TS_CAPTURE_RECORD_H

#include "capture/protocol.h"

enum {
    TS_MOST_CLIENTS = 256 /**< In one run. */
};

typedef struct {
    const TsProtocol *protocol;
    const char *output; /**< NULL to list the first client's counters instead. */
    bool replaces_any_file;
    const char *address;
    bool allows_any_user;
    char *const *command;        /**< NULL-terminated; empty to wait for a client. */
    const char *const *counters; /**< As ts_select_counters() takes them. */
    uint32_t period_us;
    bool wants_timeline;
    int64_t duration_us; /**< From the first connection; 0 for no limit. */
} TsRecordOptions;

/** Runs until the program and every client have ended, the time is up, or a signal asks to stop.
 * The process must have no other thread. */
void ts_record(const TsRecordOptions *options, TsDiagnostics *diagnostics);

#endif
