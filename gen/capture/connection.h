/** @file
 * One client of a recorder: the handshake, and the packets on their way to the capture.
 */
#ifndef TS_CAPTURE_CONNECTION_H
#define TS_CAPTURE_CONNECTION_H

#include "capture/client.h"
#include "capture/decoder.h"
#include "capture/destination.h"
#include "capture/record.h"

typedef struct {
    const TsRecordOptions *options;
    TsDiagnostics *diagnostics;
    int descriptor;             /**< -1 once it is closed. */
    TsDestination *destination; /**< The recorder's to set, before the first bytes; or NULL. */
    TsDecoder *decoder;
    TsClient client;
    uint64_t packet_count;
    bool is_swapped;
    bool is_stopping;
    bool owes_echo;        /**< It has not yet confirmed the request to stop. */
    bool is_first;         /**< To send. A chosen counter that it lacks is then wrong usage. */
    bool has_wrong_choice; /**< That has happened. */
    bool has_directory;
    bool is_given_up;   /**< ts_connection_take() has returned false. */
    size_t known_count; /**< Its counters when they were last chosen from. */
} TsConnection;

TsConnection *ts_connection_new(int descriptor, const TsRecordOptions *options,
                                TsDiagnostics *diagnostics);
void ts_connection_free(TsConnection *connection);

/** Answers and saves what has arrived. Returns false if the run cannot go on. */
bool ts_connection_take(TsConnection *connection, const void *data, size_t size_bytes);

/** Asks the client to send no more than it has gathered. */
void ts_connection_stop(TsConnection *connection);

void ts_connection_close(TsConnection *connection);

/** Reports what was wrong with the stream. A last packet that arrived in part is left out. */
void ts_connection_conclude(TsConnection *connection);

#endif
