{{>c/common.c#banner}}
/** @file
 * Ties the wire format of the schema "{{schema_name|comment}}" to the client.
 */
#include "{{client_header_file}}"

tsm_client {{client}};
TSM_PER_THREAD tsm_lane {{client}}_lane;
{{?carried_count}}
uint32_t {{client}}_carried[{{carried_count}}];
{{/carried_count}}

static void (*{{client}}_listener)(const {{packet_type}} *packet, void *context);
static void *{{client}}_context;

void {{listen}}(void (*receive)(const {{packet_type}} *packet, void *context), void *context)
{
    {{client}}_listener = receive;
    {{client}}_context = context;
}

static tsm_status {{client}}_receive(tsm_reader *reader)
{
    {{packet_type}} packet;
    TSM_TRY({{read_packet}}(reader, &packet));
    if ({{client}}_listener)
        {{client}}_listener(&packet, {{client}}_context);
    return TSM_OK;
}

static size_t {{client}}_weigh(const uint8_t *packets, size_t size, size_t *packet_size)
{
    tsm_cursor in = {{make_cursor}}(packets, size);
    {{header_type}} header;
    *packet_size = size;
    if ({{header_decode}}(&in, &header) != TSM_OK)
        return 0;
    const uint64_t whole = {{^counts_header}}{{header_size}} + {{/counts_header}}(uint64_t)header.{{length_name}};
    if (whole < {{header_size}} || whole > size)
        return 0;
    *packet_size = (size_t)whole;
    return 1;
}

static void {{client}}_open(void)
{
{{?carried_count}}
    const tsm_writer first = {{make_writer}}(NULL, 0);
    for (size_t i = 0; i < {{carried_count}}; i++)
        tsm_shared_set(&{{client}}_carried[i], first.state.carried[i]);
{{/carried_count}}
    tsm_shared_set(&{{client}}.is_ready, 1);
    tsm_shared_set(&{{client}}.is_on, 1);
}

static const tsm_protocol {{client}}_protocol = {
    NULL, /* no usual address */
    {{least_block_bytes}}u, {{block_bytes}}u, 0x40000000u, /* the least, usual and largest block */
    0, /* blocks hold whole packets */
    {{make_reader}},
    {{client}}_receive,
    {{client}}_weigh,
    {{client}}_open,
    NULL, NULL, NULL, NULL,
};

const char *{{start}}(const tsm_options *options)
{
    return tsm_client_start(&{{client}}, &{{client}}_protocol, options);
}
