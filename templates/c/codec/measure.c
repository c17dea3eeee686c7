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
if ({{#widths}}value->{{name}} != {{width}}{{^@last}} && {{/@last}}{{/widths}})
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
{{<reach}}
if (!tsm_fits(*size - {{base}}, {{offset_bits}}))
    return false;
{{/reach}}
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
{{<content}}
{{#pointer}}
{{>reach}}
{{/pointer}}
{{?count}}
for (size_t i = 0; i < {{count}}; i++) {
    {{>element}}
}
{{else}}
{{>element}}
{{/count}}
{{/content}}
{{<part}}
{{?follows}}
if (value->{{has}} && !value->{{follows}})
    return false;
{{/follows}}
{{?has}}
if (value->{{has}}) {
    {{>content}}
}
{{else}}
{{>content}}
{{/has}}
{{/part}}
{{<list}}
if (!tsm_fits(value->{{name}}.count, {{count_bits}}){{?next}} || value->{{name}}.wire.in.at{{/next}})
    return false;
{{?follows}}
if (value->{{name}}.count > 0 && !value->{{follows}})
    return false;
{{/follows}}
{{#pointer}}
{{>reach}}
{{/pointer}}
{{?is_uniform}}
*size += (uint64_t)value->{{name}}.count * {{bytes}};
{{else}}
for (size_t i = 0; i < value->{{name}}.count; i++) {
    {{#entry}}
    {{>reach}}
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
{{>reach}}
{{/pointer}}
{{>base}}
*size += (uint64_t)value->{{subject}}.count * {{bytes}};
{{/table}}
