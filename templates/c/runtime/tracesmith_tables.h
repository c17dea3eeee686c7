{{>c/common.c#runtime_banner}}
/** @file
 * GUIDs, and the shapes of every schema's tables and backends.
 */
#ifndef TRACESMITH_TABLES_H
#define TRACESMITH_TABLES_H

#include "tracesmith_bytes.h"

{{>c/common.c#open_extern}}

/** The lowest static GUID. Dynamic GUIDs lie below it. */
#define TSM_MIN_STATIC_GUID UINT64_C(0x8000000000000000)

/** The static GUID of a text, as a program on 64-bit libstdc++ makes it. */
uint64_t tsm_guid_of_64(const char *text, size_t size);

/** The static GUID of a text, as a program on 32-bit libstdc++ makes it. */
uint64_t tsm_guid_of_32(const char *text, size_t size);

/** Hands out dynamic GUIDs: 0, 1, 2 and so on, and 0 again in place of TSM_MIN_STATIC_GUID. */
typedef struct tsm_guid_generator {
    uint64_t next; /**< Start it at 0. */
} tsm_guid_generator;

/** Takes `count` GUIDs, fewer than 2^31, and returns the first. Safe from any thread. */
uint64_t tsm_guid_take(tsm_guid_generator *generator, uint64_t count);

/** The one generator of the process. */
extern tsm_guid_generator tsm_process_guids;

/** The next dynamic GUID of the process. Safe from any thread. */
uint64_t tsm_next_guid(void);

/** A label or an event class. */
typedef struct tsm_term {
    uint64_t guid;    /**< The hash of `text`. */
    uint64_t label;   /**< The GUID of the label that names an event class; 0 for a label. */
    const char *text; /**< A label's text, or an event class's key. */
    const char *name; /**< A label's text, or that of an event class's label. */
} tsm_term;

/** A schema's own terms. They stand apart from tsm_schema, so that a program which never looks one
 * up does not carry them. */
typedef struct tsm_term_table {
    const tsm_term *items; /**< By rising GUID. */
    size_t count;          /**< How many. */
} tsm_term_table;

/** Looks a GUID up. Returns NULL if the table lacks it. */
const tsm_term *tsm_find_term(const tsm_term_table *table, uint64_t guid);

/** A device, or a counter set. */
typedef struct tsm_counter_group {
    const char *title; /**< Its name on the wire. */
    uint16_t uid;      /**< In the directory of its own schema. */
    uint16_t count;    /**< A device's cores, or how many of a set can be on at once. */
} tsm_counter_group;

/** A counter, on all of its cores. */
typedef struct tsm_counter {
    const char *category;            /**< The counters of a category follow each other. */
    const char *title;               /**< Its name on the wire. */
    const char *description;         /**< Never empty. */
    const char *units;               /**< Or NULL. */
    const tsm_counter_group *device; /**< Or NULL. */
    const tsm_counter_group *set;    /**< Or NULL. */
    double multiplier;               /**< Scales the samples. */
    uint16_t id;                     /**< Local to its table. Core n has `id + n`. */
    uint16_t uid;                    /**< In the directory of its own schema. */
    uint16_t cores;                  /**< At least 1. */
    bool is_absolute;                /**< Else a sample is the change since the last. */
    bool is_step;                    /**< Else samples are joined by straight lines. */
} tsm_counter;

/** The counters of a backend, or those of a schema that are outside any backend. */
typedef struct tsm_counter_table {
    const tsm_counter *items; /**< By rising id. */
    size_t count;             /**< How many. */
    uint16_t id_count;        /**< Their cores added up. */
} tsm_counter_table;

/** What a client needs to know of a schema. */
typedef struct tsm_schema {
    const char *name;                         /**< As in the schema. */
    const char *version;                      /**< MAJOR.MINOR.PATCH. */
    const struct tsm_schema *const *imports;  /**< At any depth, each after its own imports. */
    size_t import_count;                      /**< How many. */
    const uint8_t *declarations;              /**< Whole packets that declare its terms. */
    size_t declarations_size;                 /**< In bytes. */
    const tsm_counter_group *const *devices;  /**< As declared. */
    size_t device_count;                      /**< How many. */
    const tsm_counter_group *const *sets;     /**< As declared. */
    size_t set_count;                         /**< How many. */
    const tsm_counter_table *counters;        /**< Those outside any backend, or NULL. */
} tsm_schema;

/** What a backend writes its samples to. */
typedef struct tsm_report {
    uint64_t now_ns;     /**< The client's clock at this tick. */
    const uint16_t *ids; /**< The local ids that are selected, rising. */
    size_t id_count;     /**< How many. */
    /** Starts the samples of one moment. */
    void (*begin)(struct tsm_report *report, uint64_t timestamp_ns);
    /** Adds a sample to that moment. */
    void (*add)(struct tsm_report *report, uint16_t id, uint32_t value);
} tsm_report;

/** A backend's counters and functions. Its own header describes each function. */
typedef struct tsm_backend {
    const char *name;                  /**< As in the schema. */
    const tsm_counter_table *counters; /**< What it can report. */
    /** Called once, before connecting. */
    void (*register_counters)(uint16_t first_uid);
    /** Called when the selection or the period changes. */
    const char *(*activate)(uint32_t period_us, const uint16_t *ids, size_t id_count);
    /** Called at each tick while any of its counters is selected. */
    void (*report)(tsm_report *report);
    /** Called when profiling starts and stops. */
    bool (*enable)(bool is_on);
    /** Called when the server switches the timeline. */
    void (*enable_timeline)(bool is_on);
} tsm_backend;

{{>c/common.c#close_extern}}

#endif
