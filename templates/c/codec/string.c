{{!The bytes of a string of value->size characters.}}
{{<wire_size}}{{?pad}}tsm_round_up({{/pad}}{{?length_bytes}}{{length_bytes}} + {{/length_bytes}}{{>characters}}{{?is_terminated}} + 1{{/is_terminated}}{{?pad}}, {{pad}}){{/pad}}{{/wire_size}}
{{<characters}}{{subject}}size{{/characters}}
{{<store_length}}
{{#length}}
{{store}}(at, ({{wire}})({{>characters}}{{?is_terminated}} + 1{{/is_terminated}}));
{{/length}}
{{/store_length}}
{{<declare}}
{{?size_macro}}

/** The size of the string "{{name|comment}}" on the wire. */
#define {{size_macro}} {{size}}
{{/size_macro}}

/** Checks a text against the string "{{name|comment}}", and adds its size. */
static inline bool {{measure}}(const tsm_string *value, uint64_t *size)
{
    if (value->size > {{most_characters}})
        return false;
{{?is_ascii}}
    if (!tsm_is_ascii(value->data, value->size))
        return false;
{{/is_ascii}}
{{?ranges}}
    for (size_t i = 0; i < value->size; i++) {
        const unsigned char c = (unsigned char)value->data[i];
        if (!({{#ranges}}{{?last}}(c >= {{first|raw}} && c <= {{last|raw}}){{else}}c == {{first|raw}}{{/last}}{{^@last}} || {{/@last}}{{/ranges}}))
            return false;
    }
{{/ranges}}
{{^length}}
    if (tsm_count_to_zero(value->data, value->size) < value->size)
        return false;
{{/length}}
    *size += {{?size_macro}}{{size_macro}}{{else}}{{>wire_size}}{{/size_macro}};
    return true;
}

/** Stores a text that has been measured. */
static inline uint8_t *{{put}}(uint8_t *at, const tsm_string *value)
{
{{?size_macro}}
    const size_t size = {{size_macro}};
    memset(at, 0, size);
{{else}}
    const size_t size = {{>wire_size}};
{{?zero_bytes}}
    memset(at + size - {{zero_bytes}}, 0, {{zero_bytes}});
{{/zero_bytes}}
    {{>store_length}}
{{/size_macro}}
    tsm_copy(at{{?length_bytes}} + {{length_bytes}}{{/length_bytes}}, value->data, value->size);
    return at + size;
}

{{?doc}}
{{>c/common.c#doc}}
{{else}}
/** Decodes the string "{{name|comment}}". */
{{/doc}}
static inline tsm_status {{decode}}(tsm_cursor *in, tsm_string *value)
{
{{?size_macro}}
    if (tsm_left(in) < {{size_macro}})
        return TSM_TRUNCATED;
    value->data = (const char *)tsm_take(in, {{size_macro}});
    value->size = tsm_count_to_zero(value->data, {{size_macro}});
    return TSM_OK;
{{else}}
{{#length}}
    if (tsm_left(in) < {{length_bytes}})
        return TSM_TRUNCATED;
    const size_t length = {{>c/codec/number.c#peek}};
{{?is_terminated}}
    if (length == 0)
        return TSM_MALFORMED;
{{/is_terminated}}
    return tsm_take_string(in, value, {{length_bytes}}, {{?is_terminated}}length - 1, 1{{else}}length, 0{{/is_terminated}}, {{step}});
{{else}}
    const size_t count = tsm_count_to_zero(in->at, tsm_left(in));
    if (count == tsm_left(in))
        return TSM_TRUNCATED;
    return tsm_take_string(in, value, 0, count, 1, {{step}});
{{/length}}
{{/size_macro}}
}
{{/declare}}
