{{<bytes}}

const uint8_t {{c_name}}[{{?size}}{{c_size}}{{else}}1{{/size}}] = {
{{#rows}}
    {{row}}
{{else}}
    0
{{/rows}}
};
{{/bytes}}
{{>c/common.c#banner}}
/** @file
 * The tables of the schema "{{schema_name|comment}}".
 */
#include "{{tables_header_file}}"
{{?terms}}

static const tsm_term tsm_{{prefix}}_terms[] = {
{{#sorted_terms}}
    {{{macro}}, {{?label}}{{label}}{{else}}0{{/label}}, "{{text}}", "{{name}}"},
{{/sorted_terms}}
};
{{/terms}}

const tsm_term_table {{term_table}} = {{{?terms}}tsm_{{prefix}}_terms{{else}}NULL{{/terms}}, {{term_count}}};
{{#groups}}

const tsm_counter_group {{c_name}} = {"{{title}}", {{uid}}, {{count}}};
{{/groups}}
{{?devices}}

static const tsm_counter_group *const tsm_{{prefix}}_devices[] = {
{{#devices}}
    &{{c_name}},
{{/devices}}
};
{{/devices}}
{{?sets}}

static const tsm_counter_group *const tsm_{{prefix}}_sets[] = {
{{#sets}}
    &{{c_name}},
{{/sets}}
};
{{/sets}}
{{#backends}}
{{?counters}}

static const tsm_counter tsm_{{table}}[] = {
{{#counters}}
    {"{{category}}", "{{title}}", "{{description}}", {{?units}}"{{units}}"{{else}}NULL{{/units}},
     {{?device}}&{{device}}{{else}}NULL{{/device}}, {{?set}}&{{set}}{{else}}NULL{{/set}}, {{multiplier}}, {{macro}}, {{uid}}, {{cores}}, {{is_absolute}}, {{is_step}}},
{{/counters}}
};
{{/counters}}

const tsm_counter_table {{table}} = {{{?counters}}tsm_{{table}}{{else}}NULL{{/counters}}, {{counter_count}}, {{id_count}}};
{{/backends}}
{{#declarations}}
{{>bytes}}
{{/declarations}}
{{#counter_directory}}
{{>bytes}}
{{/counter_directory}}
{{#constants}}
{{>bytes}}
{{/constants}}
{{?all_imports}}

static const tsm_schema *const tsm_{{prefix}}_imports[] = {
{{#all_imports}}
    &{{descriptor}},
{{/all_imports}}
};
{{/all_imports}}

const tsm_schema {{descriptor}} = {
    "{{schema_name}}",
    "{{version}}",
    {{?all_imports}}tsm_{{prefix}}_imports{{else}}NULL{{/all_imports}}, {{import_count}},
    {{#declarations}}{{c_name}}, {{c_size}}{{else}}NULL, 0{{/declarations}},
    {{?devices}}tsm_{{prefix}}_devices{{else}}NULL{{/devices}}, {{device_count}},
    {{?sets}}tsm_{{prefix}}_sets{{else}}NULL{{/sets}}, {{set_count}},
    {{?own_counters}}&{{own_counters}}{{else}}NULL{{/own_counters}},
};

uint64_t {{guid_of}}(const char *text, size_t size)
{
    return tsm_guid_of_{{hash_bits}}(text, size);
}

const char *{{guid_name}}(uint64_t guid)
{
    const tsm_term *term = tsm_find_term(&{{term_table}}, guid);
{{#all_imports}}
    if (!term)
        term = tsm_find_term(&{{term_table}}, guid);
{{/all_imports}}
    return term ? term->name : NULL;
}
