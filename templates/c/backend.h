{{>c/common.c#banner}}
/** @file
 * The functions that the backend "{{name|comment}}" must define. {{stub_file}} is a start.
 */
#ifndef TSM_{{guard}}_H
#define TSM_{{guard}}_H

#include "{{tables_header_file}}"

{{>c/common.c#open_extern}}

/**
 * Called once, before connecting. The counters are registered already.
 * @param first_uid The uid that local id 0 has on the wire.
 */
void {{register_counters}}(uint16_t first_uid);

/**
 * Called when the selection or the period changes.
 * @param period_us The time between reports. 0 means stop.
 * @param ids The local ids of all counters and cores that are now selected.
 * @param id_count How many. 0 means stop.
 * @return NULL, or the reason for a refusal.
 */
const char *{{activate}}(uint32_t period_us, const uint16_t *ids, size_t id_count);

/** Called at each tick while any counter is selected, to write samples to the report. */
void {{report}}(tsm_report *report);

/** Called when profiling starts and stops. Returns false if the backend cannot follow. */
bool {{enable}}(bool is_on);

/** Called when the server switches the timeline on or off. */
void {{enable_timeline}}(bool is_on);
{{#counters}}

/**
 * Samples "{{title_doc|comment}}"{{?has_cores}} on one of its {{cores}} cores{{/has_cores}}.
 * @return {{?is_absolute}}Its level now{{else}}How much it has grown since the last call{{/is_absolute}}.
 */
uint32_t {{read}}({{?has_cores}}unsigned core{{else}}void{{/has_cores}});
{{/counters}}

/** Reports one moment, by calling the read function of each selected counter. Generated. */
void {{read_selected}}(tsm_report *report, uint64_t timestamp_ns);

{{>c/common.c#doc}}
extern const tsm_backend {{backend}};

{{>c/common.c#close_extern}}

#endif
