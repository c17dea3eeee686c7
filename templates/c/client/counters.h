{{!Updates the counters that belong to no backend.}}
{{#own_counters}}

/** {{?is_absolute}}Sets the level of{{else}}Adds to{{/is_absolute}} the counter "{{title_doc|comment}}". Safe from any thread. */
static inline void {{update}}({{?has_cores}}unsigned core, {{/has_cores}}uint32_t {{>amount}})
{
{{?has_cores}}
    if (core < {{cores}})
        tsm_armnn_update(&{{table}}, {{macro}} + core, {{>amount}}, {{is_absolute}});
{{else}}
    tsm_armnn_update(&{{table}}, {{macro}}, {{>amount}}, {{is_absolute}});
{{/has_cores}}
}
{{/own_counters}}
{{<amount}}{{?is_absolute}}level{{else}}amount{{/is_absolute}}{{/amount}}
