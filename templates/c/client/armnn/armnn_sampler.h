{{>c/common.c#banner}}
/** @file
 * The counters of all registered schemas: their directory, selection and samples. Only the
 * generated client uses this.
 */
#ifndef TSM_ARMNN_SAMPLER_H
#define TSM_ARMNN_SAMPLER_H

#include "armnn_client.h"

{{>c/common.c#open_extern}}

/** A schema that is registered with the client. */
typedef struct tsm_armnn_member {
    const tsm_schema *schema;           /**< Its tables. */
    const tsm_backend *const *backends; /**< As declared. */
    size_t backend_count;               /**< How many. */
    uint32_t *values;                   /**< Shared: of its counters outside any backend. */
    struct tsm_armnn_member *next;      /**< In the order of their uids. */
} tsm_armnn_member;

/** The first member, which is Arm NN's own schema. */
extern tsm_armnn_member tsm_armnn_members;

/** Appends the members whose schemas are new. Returns false if the client is laid out already. */
bool tsm_armnn_register(tsm_armnn_member *members, size_t count);

/** The sizes of whole packets. */
typedef struct tsm_armnn_sizes {
    size_t directory_bytes; /**< The counter directory. */
    size_t selection_bytes; /**< A selection of everything. */
    size_t sample_bytes;    /**< One moment's samples of everything. */
} tsm_armnn_sizes;

/** The counters of one backend, or those of one schema that are outside any. */
typedef struct tsm_armnn_source {
    const tsm_counter_table *table; /**< Its counters. */
    const tsm_backend *backend;     /**< Or NULL. */
    uint32_t *values;               /**< Shared: if there is no backend. */
    uint16_t first_uid;             /**< Of local id 0. */
    uint16_t *selected;             /**< Local ids, rising. */
    size_t selected_count;          /**< How many. */
} tsm_armnn_source;

/** The members' counters, numbered for the wire. */
typedef struct tsm_armnn_catalogue {
    armnn_counter_directory directory; /**< Ready to encode. */
    tsm_armnn_source *sources;         /**< By rising uid. */
    size_t source_count;               /**< How many. */
    size_t uid_count;                  /**< Their ids added up. */
} tsm_armnn_catalogue;

/** Numbers everything that the members declare. Returns NULL, or why that cannot be done. */
const char *tsm_armnn_make_catalogue(tsm_armnn_catalogue *catalogue, tsm_memory *memory);

/** Makes the catalogue, and room for a selection. Returns NULL, or why that cannot be done. */
const char *tsm_armnn_lay_out(tsm_memory *memory, tsm_armnn_sizes *sizes);

/** Tells each backend its uids, unless an earlier start has. */
void tsm_armnn_register_backends(void);

/** Writes the counter directory to the outbox. */
void tsm_armnn_send_directory(void);

/** Tells each backend that profiling has started or stopped. */
void tsm_armnn_enable_backends(bool is_on);

/** Follows a selection, and writes its echo to the outbox. NULL selects everything. */
void tsm_armnn_select(armnn_periodic_counter_selection *selection);

/** Stops sampling, with no echo. */
void tsm_armnn_deselect(void);

/** Writes samples to the outbox if they are due, or if it `is_last`. Returns when more will be. */
uint64_t tsm_armnn_sample(uint64_t now_ns, bool is_last);

{{>c/common.c#close_extern}}

#endif
