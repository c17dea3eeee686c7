{{>c/common.c#banner}}
/** @file
 * Ties the functions of the backend "{{name|comment}}" to its counters.
 */
#include "{{header_file}}"

void {{read_selected}}(tsm_report *report, uint64_t timestamp_ns)
{
    report->begin(report, timestamp_ns);
{{?counters}}
    for (size_t i = 0; i < report->id_count; i++) {
        const uint16_t id = report->ids[i];
{{#counters}}
{{?has_cores}}
        {{^@first}}else {{/@first}}if (id < {{macro}} + {{cores}})
            report->add(report, id, {{read}}((unsigned)(id - {{macro}})));
{{else}}
        {{^@first}}else {{/@first}}if (id == {{macro}})
            report->add(report, id, {{read}}());
{{/has_cores}}
{{/counters}}
    }
{{/counters}}
}

const tsm_backend {{backend}} = {
    "{{name}}",
    &{{table}},
    {{register_counters}},
    {{activate}},
    {{report}},
    {{enable}},
    {{enable_timeline}},
};
