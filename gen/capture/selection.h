/** @file
 * Chooses among a client's counters by name.
 */
#ifndef TS_CAPTURE_SELECTION_H
#define TS_CAPTURE_SELECTION_H

#include "capture/client.h"
#include "capture/protocol.h"

/** Returns the sorted uids, as `unsigned`, that the NULL-terminated `choices` ask for.
 *
 * A choice is NAME, CATEGORY or CATEGORY/NAME, with `*` and `?` as wildcards and `:CORE` at the
 * end, or several of those with commas between. A NAME is the title on the wire or the name in the
 * schema. If `choices` is NULL it takes every counter, as far as their sets allow.
 * Reports each choice that matches nothing as wrong usage. */
GArray *ts_select_counters(const TsClient *client, const TsProtocol *protocol,
                           const char *const *choices, TsDiagnostics *diagnostics);

#endif
