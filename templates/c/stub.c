/** @file
 * The backend "{{name|comment}}" of the schema "{{schema_name|comment}}". {{header_file}} describes each function.
 *
{{?is_users}}
 * This file is yours. Tracesmith wrote it once, and never changes it.
{{else}}
 * This copy is generated anew on each run. `tracesmith gen --stubs DIR` writes one that is yours.
{{/is_users}}
 */
#include "{{header_file}}"

void {{register_counters}}(uint16_t first_uid)
{
    /* Find and set up the hardware here. */
    (void)first_uid;
}

const char *{{activate}}(uint32_t period_us, const uint16_t *ids, size_t id_count)
{
    /* Start the listed counters and stop the others, or return why that cannot be done. */
    (void)period_us;
    (void)ids;
    (void)id_count;
    return NULL;
}

void {{report}}(tsm_report *report)
{
    /* Samples that the hardware has buffered can go to report->begin and report->add instead. */
    {{read_selected}}(report, report->now_ns);
}

bool {{enable}}(bool is_on)
{
    (void)is_on;
    return true;
}

void {{enable_timeline}}(bool is_on)
{
    (void)is_on;
}
{{#counters}}

uint32_t {{read}}({{?has_cores}}unsigned core{{else}}void{{/has_cores}})
{
    /* Return {{?is_absolute}}the level of "{{title|comment}}" now{{else}}how much "{{title|comment}}" has grown since the last call{{/is_absolute}}. */
{{?has_cores}}
    (void)core;
{{/has_cores}}
    return 0;
}
{{/counters}}
