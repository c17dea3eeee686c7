{{!Expressions for one number. The scope has its field, whose base describes its type.}}
{{!Where the field's element is in the struct.}}
{{<one}}value->{{name}}{{/one}}
{{<of_array}}value->{{name}}[i]{{/of_array}}
{{<of_list}}value->{{name}}.items[i]{{/of_list}}
{{<element}}{{>*place}}{{/element}}
{{!What an encoder writes, as an unsigned number.}}
{{<from_unsigned}}{{>*place}}{{/from_unsigned}}
{{<from_signed}}({{wire}}){{>*place}}{{/from_signed}}
{{<from_float}}tsm_f{{bits}}_to_bits({{>*place}}){{/from_float}}
{{<from_constant}}({{wire}}){{constant}}{{/from_constant}}
{{<from_count}}({{wire}})value->{{subject}}.count{{/from_count}}
{{<from_flag}}value->{{subject}}{{/from_flag}}
{{<from_nothing}}0{{/from_nothing}}
{{<source}}{{>*from}}{{/source}}
{{!What a decoder reads, as an unsigned number.}}
{{<in_bytes}}{{load}}(at{{?offset}} + {{offset}}{{/offset}}{{?is_swappable}}, swapped{{/is_swappable}}){{/in_bytes}}
{{<in_word}}({{?shift}}(bits >> {{shift}}){{else}}bits{{/shift}} & {{mask}}){{/in_word}}
{{<in_carried}}tsm_load_{{order}}{{?has_magic}}_unless{{/has_magic}}(at, in->state.carried[{{carried}}]{{?has_magic}}, swapped{{/has_magic}}){{/in_carried}}
{{<peek}}{{load}}(in->at{{?is_swappable}}, in->state.is_swapped{{/is_swappable}}){{/peek}}
{{!The same, in the field's own type.}}
{{<as_is}}{{>*raw}}{{/as_is}}
{{<as_cast}}({{type}}){{>*raw}}{{/as_cast}}
{{<as_extended}}({{type}})tsm_extend({{>*raw}}, {{bits}}){{/as_extended}}
{{<as_bool}}{{>*raw}} != 0{{/as_bool}}
{{<as_float}}tsm_f{{bits}}_from_bits({{>*raw}}){{/as_float}}
{{<loaded}}{{>*as}}{{/loaded}}
{{!Whether a field that sets a carried width holds none of those that are allowed.}}
{{<is_no_width}}{{#widths}}value->{{name}} != {{width}}{{^@last}} && {{/@last}}{{/widths}}{{/is_no_width}}
