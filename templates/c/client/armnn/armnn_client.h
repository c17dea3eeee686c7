{{>c/common.c#banner}}
/** @file
 * The client of Arm NN's protocol. A process has one, which every schema that imports Arm NN's
 * shares.
 */
#ifndef TSM_ARMNN_CLIENT_H
#define TSM_ARMNN_CLIENT_H

#include "armnn_codec.h"
#include "armnn_tables.h"
#include "tracesmith_client.h"

{{>c/common.c#open_extern}}

/** The client. It is on while the timeline is. */
extern tsm_client {{client}};

/**
 * Connects, and waits for the server's answer. Profiling is off until then.
{{>c/client/common.h#start_doc}}
 */
const char *{{start}}(const tsm_options *options);
{{>c/client/common.h#controls}}

/**
 * Has the client call a function whenever the timeline is switched, as it calls each backend.
 *
 * The server may switch it on at any time, and has then missed what went before. So this is the
 * place to declare long-lived entities again. Call it before starting.
 */
void {{listen}}(void (*on_timeline)(bool is_on, void *context), void *context);

/** One value of one of a backend's counters. */
typedef struct armnn_sample {
    uint16_t id;    /**< The counter's local id, plus the core. */
    uint32_t value; /**< As its read function would give it. */
} armnn_sample;

/**
 * Sends one moment's samples without waiting for a tick, whether or not they are selected. Like a
 * timeline call, it is safe from any thread and never waits.
 * @return False if the server has not answered yet, or if any sample was dropped.
 */
bool armnn_push_samples(const tsm_backend *backend, uint64_t timestamp_ns, const armnn_sample *samples,
                        size_t count);

/** Adds to, or sets, a counter that belongs to no backend. Each has a typed function for this. */
void tsm_armnn_update(const tsm_counter_table *table, unsigned id, uint32_t value, bool is_absolute);
{{>c/client/counters.h}}

{{>c/common.c#close_extern}}

#endif
