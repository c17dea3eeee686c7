/** @file
 * The schema by which a capture is read.
 */
#ifndef TS_CAPTURE_PROTOCOL_H
#define TS_CAPTURE_PROTOCOL_H

#include "schema/model.h"

typedef struct {
    TsSchemaSet *set;
    const TsSchema *stream; /**< The schema whose packets these are: the root, or an import. */
    bool is_armnn;          /**< They are Arm NN's, so capture/armnn.h can tell their meaning. */
} TsProtocol;

/** Loads a schema, or Arm NN's if `path` is NULL. Reports why and returns NULL if it cannot. */
TsProtocol *ts_protocol_load(const char *path, TsDiagnostics *diagnostics);
void ts_protocol_free(TsProtocol *protocol);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsProtocol, ts_protocol_free)

/** Reports wrong usage, and returns false, unless the packets are Arm NN's. */
bool ts_protocol_needs_armnn(const TsProtocol *protocol, const char *feature,
                             TsDiagnostics *diagnostics);

#endif
