{{!A field that is no list, for measure.c, put.c and decode.c. Each defines `locate` and `element`.}}
{{<content}}
{{#pointer}}
{{>^locate}}
{{/pointer}}
{{?count}}
for (size_t i = 0; i < {{count}}; i++) {
    {{>^element}}
}
{{else}}
{{>^element}}
{{/count}}
{{/content}}
{{<if_present}}
{{?has}}
if (value->{{has}}) {
    {{>content}}
}
{{else}}
{{>content}}
{{/has}}
{{/if_present}}
