{{!The statements of a decode function, one part for each kind of field.}}
{{<fields}}
{{#fields}}
{{?run_size}}
if (tsm_left(in) < {{run_size}})
    return TSM_TRUNCATED;
{{?run_is_read}}at = {{/run_is_read}}tsm_take(in, {{run_size}});
{{/run_size}}
{{>*kind}}
{{/fields}}
{{/fields}}
{{<plain}}
value->{{name}} = {{load}}(at{{?offset}} + {{offset}}{{/offset}}{{?is_swappable}}, swapped{{/is_swappable}});
{{/plain}}
{{<into_member}}
value->{{name}} = {{>c/codec/number.c#loaded}};
{{?widths}}
if ({{>c/codec/number.c#is_no_width}})
    return TSM_MALFORMED;
{{/widths}}
{{/into_member}}
{{<into_local}}
const {{type}} {{name}} = {{>c/codec/number.c#loaded}};
{{/into_local}}
{{<into_nothing}}
if ({{>c/codec/number.c#loaded}} != {{constant}})
    return TSM_MALFORMED;
{{/into_nothing}}
{{<number}}
{{>*into}}
{{/number}}
{{<word}}
{{?bit_fields}}
bits = {{>c/codec/number.c#in_bytes}};
{{/bit_fields}}
{{#bit_fields}}
{{>*into}}
{{/bit_fields}}
{{/word}}
{{<reserved}}
{{/reserved}}
{{<locate}}
TSM_TRY(tsm_seek(in, {{base}}, {{name}}));
{{/locate}}
{{<width}}{{?carried}}in->state.carried[{{carried}}]{{else}}{{bytes}}{{/carried}}{{/width}}
{{<take_number}}
if (tsm_left(in) < {{>width}})
    return TSM_TRUNCATED;
at = tsm_take(in, {{>width}});
{{/take_number}}
{{<element}}
{{?is_number}}
{{>take_number}}
{{>c/codec/number.c#element}} = {{>c/codec/number.c#loaded}};
{{else}}
TSM_TRY({{decode}}(in, &{{>c/codec/number.c#element}}));
{{/is_number}}
{{/element}}
{{<single}}
{{?has}}
value->{{has}} = {{?condition}}{{condition}} != 0{{else}}tsm_left(in) > 0{{/condition}};
if (value->{{has}}) {
    {{>c/codec/single.c#content}}
} else {
    memset(&value->{{name}}, 0, sizeof value->{{name}});
}
{{else}}
{{>c/codec/single.c#content}}
{{/has}}
{{/single}}
{{!Lists: each sets the count, and leaves the cursor after the last element.}}
{{<start_list}}
{{?next}}
value->{{name}}.items = NULL;
value->{{name}}.wire = tsm_list_at(in, value->{{name}}.count);
{{else}}
value->{{name}}.items = in->at;
{{/next}}
{{/start_list}}
{{<counted_fixed}}
if ({{counter}} > tsm_left(in) / {{bytes}})
    return TSM_TRUNCATED;
value->{{name}}.count = (size_t){{counter}};
{{>start_list}}
tsm_take(in, value->{{name}}.count * {{bytes}});
{{/counted_fixed}}
{{<counted_varying}}
if ({{counter}} > tsm_left(in))
    return TSM_TRUNCATED;
value->{{name}}.count = (size_t){{counter}};
{{>start_list}}
for (size_t i = 0; i < value->{{name}}.count; i++) {
    {{type}} item;
    TSM_TRY({{decode}}(in, &item));
}
{{/counted_varying}}
{{<rest_fixed}}
{{?is_wide}}
if (tsm_left(in) % {{bytes}} != 0)
    return TSM_TRUNCATED;
{{/is_wide}}
value->{{name}}.count = tsm_left(in){{?is_wide}} / {{bytes}}{{/is_wide}};
{{>start_list}}
in->at = in->end;
{{/rest_fixed}}
{{<rest_varying}}
value->{{name}}.count = 0;
{{>start_list}}
in->at = in->end;
{{/rest_varying}}
{{<tabled}}
value->{{name}}.count = (size_t){{counter}};
{{>start_list}}
{{#entry}}
value->{{list_name}}.wire.in.at = {{table}};
value->{{list_name}}.wire.base = {{base}};
for (size_t i = 0; i < value->{{list_name}}.count; i++) {
    at = {{table}} + {{bytes}} * i;
    TSM_TRY(tsm_seek(in, {{base}}, {{>c/codec/number.c#in_bytes}}));
{{/entry}}
{{?is_number}}
    if (tsm_left(in) < {{bytes}})
        return TSM_TRUNCATED;
{{else}}
    {{type}} item;
    TSM_TRY({{decode}}(in, &item));
{{/is_number}}
}
{{/tabled}}
{{<list}}
{{#pointer}}
{{>locate}}
{{/pointer}}
{{>*shape}}
{{/list}}
{{<base}}
{{?is_base}}
const uint8_t *const {{name}} = in->at;
{{/is_base}}
{{/base}}
{{<table}}
{{#pointer}}
{{>locate}}
{{/pointer}}
if ({{counter}} > tsm_left(in) / {{bytes}})
    return TSM_TRUNCATED;
const uint8_t *const {{name}} = tsm_take(in, (size_t){{counter}} * {{bytes}});
{{/table}}
{{!The function that steps through a decoded list.}}
{{<next}}

/** Decodes the list's next element, or gives TSM_END. Step through a copy to keep the list. */
static inline tsm_status {{next}}({{list}} *list, {{type}} *item)
{
    tsm_cursor *const in = &list->wire.in;
{{?next_needs_order}}
    const bool swapped = in->state.is_swapped;
{{/next_needs_order}}
{{?is_open_ended}}
    if (tsm_left(in) == 0)
        return TSM_END;
{{else}}
    if (list->wire.left == 0)
        return TSM_END;
    list->wire.left--;
{{/is_open_ended}}
{{#entry}}
    const uint8_t *at = tsm_take(in, {{bytes}});
    at = list->wire.base + (size_t){{>c/codec/number.c#in_bytes}};
{{/entry}}
{{?is_number}}
{{^entry}}
    const uint8_t *const at = tsm_take(in, {{bytes}});
{{/entry}}
    *item = {{>c/codec/number.c#loaded}};
    return TSM_OK;
{{else}}
{{?entry}}
    tsm_cursor element = *in;
    element.at = element.landed = at;
    element.budget = SIZE_MAX;
    return tsm_list_step(&list->wire, {{decode}}(&element, item));
{{else}}
    return tsm_list_step(&list->wire, {{decode}}(in, item));
{{/entry}}
{{/is_number}}
}
{{/next}}
