{{!The statements of a put function, one part for each kind of field.}}
{{<fields}}
{{#fields}}
{{>*kind}}
{{?advance}}
at += {{advance}};
{{/advance}}
{{/fields}}
{{/fields}}
{{<plain}}
{{store}}(at{{?offset}} + {{offset}}{{/offset}}, value->{{name}});
{{/plain}}
{{<number}}
{{?from}}
{{store}}(at{{?offset}} + {{offset}}{{/offset}}, {{>c/codec/number.c#source}});
{{/from}}
{{/number}}
{{<bit_field}}{{?is_signed}}(({{shifter}}){{>c/codec/number.c#source}} & {{mask}}){{else}}({{shifter}}){{>c/codec/number.c#source}}{{/is_signed}}{{?shift}} << {{shift}}{{/shift}}{{/bit_field}}
{{<word}}
{{store}}(at{{?offset}} + {{offset}}{{/offset}}, ({{wire}})(
{{#bit_fields}}
    {{>bit_field}}{{?@last}}));{{else}} |{{/@last}}
{{else}}
    0));
{{/bit_fields}}
{{/word}}
{{<reserved}}
memset(at{{?offset}} + {{offset}}{{/offset}}, 0, {{bytes}});
{{/reserved}}
{{<locate}}
{{store}}(start{{?offset}} + {{offset}}{{/offset}}, ({{wire}})(at - {{base}}));
{{/locate}}
{{<element}}
{{?carried}}
tsm_store_{{order}}(at, value->{{name}}, out->state.carried[{{carried}}]);
at += out->state.carried[{{carried}}];
{{else}}
{{?is_number}}
{{store}}(at, {{>c/codec/number.c#source}});
at += {{bytes}};
{{else}}
{{#tail}}
{{>c/codec/string.c#store_length}}
at = tsm_put_tail(at + {{length_bytes}}, &{{>c/codec/number.c#element}},
                  {{>c/codec/string.c#wire_size}} - {{length_bytes}}, out);
{{else}}
at = {{put}}(at, &{{>c/codec/number.c#element}}{{?needs_writer}}, out{{/needs_writer}});
{{/tail}}
{{/is_number}}
{{/carried}}
{{/element}}
{{<single}}
{{>c/codec/single.c#if_present}}
{{/single}}
{{<list}}
{{#pointer}}
{{>locate}}
{{/pointer}}
{{?next}}
for (size_t i = 0; i < value->{{name}}.count; i++) {
    {{#entry}}
    {{store}}({{table}} + {{bytes}} * i, ({{wire}})(at - {{base}}));
    {{/entry}}
    {{>element}}
}
{{else}}
tsm_copy(at, value->{{name}}.items, value->{{name}}.count);
at += value->{{name}}.count;
{{/next}}
{{/list}}
{{<base}}
{{?is_base}}
const uint8_t *const {{name}} = at;
{{/is_base}}
{{/base}}
{{<table}}
{{#pointer}}
{{>locate}}
{{/pointer}}
uint8_t *const {{name}} = at;
at += {{bytes}} * value->{{subject}}.count;
{{/table}}
