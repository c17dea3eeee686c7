{{>c/common.c#banner}}
/** @file
 * Registers the schema "{{schema_name|comment}}" and its imports with the client.
 */
#include "{{client_header_file}}"

{{#members}}
{{#backends}}
#include "{{header_file}}"
{{/backends}}
{{/members}}
#include "armnn_sampler.h"
{{#members}}
{{?backends}}

static const tsm_backend *const tsm_{{prefix}}_backends[] = {
{{#backends}}
    &{{backend}},
{{/backends}}
};
{{/backends}}
{{?value_count}}

static uint32_t tsm_{{prefix}}_values[{{value_count}}];
{{/value_count}}
{{/members}}

static tsm_armnn_member tsm_members[] = {
{{#members}}
    {&{{descriptor}}, {{?backends}}tsm_{{prefix}}_backends{{else}}NULL{{/backends}}, {{backend_count}}, {{?value_count}}tsm_{{prefix}}_values{{else}}NULL{{/value_count}}, NULL},
{{/members}}
};

bool {{register}}(void)
{
    return tsm_armnn_register(tsm_members, sizeof tsm_members / sizeof *tsm_members);
}

#if !TSM_BARE_METAL
/* The server hears of all counters at once, so a schema cannot wait for its own start. */
__attribute__((constructor)) static void tsm_register_on_load(void)
{
    {{register}}();
}
#endif

const char *{{start}}(const tsm_options *options)
{
    if (!{{register}}())
        return "the client was started before the schema '{{schema_name}}' was registered";
    return armnn_client_start(options);
}
