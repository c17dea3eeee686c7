/** @file
 * The socket on which a recorder waits for clients.
 */
#ifndef TS_CAPTURE_LISTENER_H
#define TS_CAPTURE_LISTENER_H

#include "base/diagnostics.h"

#define TS_ADDRESS_VARIABLE "TRACESMITH_ADDRESS"
#define TS_ARMNN_ADDRESS "gatord_namespace"

typedef struct {
    int descriptor;
    char *address; /**< A name, or a path that holds in any working folder if it can be had. */
} TsListener;

/** Listens on a name in the abstract namespace, or on a path if the address has a slash.
 * Reports why and returns NULL if it cannot. */
TsListener *ts_listener_open(const char *address, TsDiagnostics *diagnostics);

/** Also removes the socket's file. */
void ts_listener_close(TsListener *listener);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsListener, ts_listener_close)

/** The next waiting connection, or -1. Unless `allows_any_user`, those of users other than ours
 * and root are closed with a warning. */
int ts_listener_accept(const TsListener *listener, bool allows_any_user,
                       TsDiagnostics *diagnostics);

#endif
