{{!The statements of a measure function, one part for each kind of field.}}
{{<fields}}
{{#fields}}
{{?run_size}}
*size += {{run_size}};
{{/run_size}}
{{>*kind}}
{{/fields}}
{{/fields}}
{{<range}}
{{?fits}}
if (!{{fits}}({{>c/codec/number.c#element}}, {{bits}}))
    return false;
{{/fits}}
{{/range}}
{{<plain}}
{{/plain}}
{{<number}}
{{>range}}
{{?widths}}
if ({{>c/codec/number.c#is_no_width}})
    return false;
{{/widths}}
{{/number}}
{{<word}}
{{#bit_fields}}
{{>number}}
{{/bit_fields}}
{{/word}}
{{<reserved}}
{{/reserved}}
{{<locate}}
if (!tsm_fits(*size - {{base}}, {{offset_bits}}))
    return false;
{{/locate}}
{{<element}}
{{?carried}}
if (!tsm_fits(value->{{name}}, 8u * out->state.carried[{{carried}}]))
    return false;
*size += out->state.carried[{{carried}}];
{{else}}
{{?is_number}}
{{>range}}
*size += {{bytes}};
{{else}}
if (!{{measure}}(&{{>c/codec/number.c#element}}, size{{?needs_writer}}, out{{/needs_writer}}))
    return false;
{{/is_number}}
{{/carried}}
{{/element}}
{{<single}}
{{?follows}}
if (value->{{has}} && !value->{{follows}})
    return false;
{{/follows}}
{{>c/codec/single.c#if_present}}
{{/single}}
{{<list}}
if (!tsm_fits(value->{{name}}.count, {{count_bits}}){{?next}} || value->{{name}}.wire.in.at{{/next}})
    return false;
{{?follows}}
if (value->{{name}}.count > 0 && !value->{{follows}})
    return false;
{{/follows}}
{{#pointer}}
{{>locate}}
{{/pointer}}
{{?is_uniform}}
*size += (uint64_t)value->{{name}}.count * {{bytes}};
{{else}}
for (size_t i = 0; i < value->{{name}}.count; i++) {
    {{#entry}}
    {{>locate}}
    {{/entry}}
    {{>element}}
}
{{/is_uniform}}
{{/list}}
{{<base}}
{{?is_base}}
const uint64_t {{name}} = *size;
{{/is_base}}
{{/base}}
{{<table}}
{{#pointer}}
{{>locate}}
{{/pointer}}
{{>base}}
*size += (uint64_t)value->{{subject}}.count * {{bytes}};
{{/table}}
