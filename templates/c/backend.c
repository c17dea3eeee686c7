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
        switch (id) {
{{#counters}}
        case {{macro}}:
{{#later_cores}}
        case {{macro}} + {{core}}:
{{/later_cores}}
            report->add(report, id, {{read}}({{?has_cores}}(unsigned)(id - {{macro}}){{/has_cores}}));
            break;
{{/counters}}
        default:
            break;
        }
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
