{{>c/common.c#banner}}
/** @file
 * Sends the packets of the schema "{{schema_name|comment}}" from any thread, without waiting.
 *
 * A `send` function encodes its packet into the calling thread's buffer. It returns false if the
 * client is not running, or if the packet was dropped: it was invalid, or no buffer was free.
 */
#ifndef TSM_{{macro_prefix}}_CLIENT_H
#define TSM_{{macro_prefix}}_CLIENT_H

#include "{{codec_header_file}}"
#include "tracesmith_client.h"

{{>c/common.c#open_extern}}

/** The one client of this format in the process. */
extern tsm_client {{client}};

/** The calling thread's place in its buffers. */
extern TSM_PER_THREAD tsm_lane {{client}}_lane;
{{?carried_count}}

/** Shared: the carried values, as the packets sent so far have set them. Threads are not kept in
 * order, so after sending a packet that changes one, flush before another thread sends. */
extern uint32_t {{client}}_carried[{{carried_count}}];
{{/carried_count}}

/** Has the client call a function with each packet from the server. Call this before starting. */
void {{listen}}(void (*receive)(const {{packet_type}} *packet, void *context), void *context);

/**
 * Connects, and starts recording. There is no handshake.
{{>c/client/common.h#start_doc}}
 */
const char *{{start}}(const tsm_options *options);
{{>c/client/common.h#controls}}

/** Sends whole packets that are encoded already, such as a batch or a constant of the schema. */
static inline bool {{send_encoded}}(const void *packets, size_t size)
{
    return tsm_client_send_encoded(&{{client}}, &{{client}}_lane, (const uint8_t *)packets, size);
}

/** Opens a draft in the calling thread's buffer. */
static inline tsm_draft {{client}}_draft(void)
{
{{?carried_count}}
    tsm_writer out = {{make_writer}}(NULL, 0);
    for (size_t i = 0; i < {{carried_count}}; i++)
        out.state.carried[i] = (uint8_t)tsm_shared_get(&{{client}}_carried[i]);
    return tsm_draft_open(&{{client}}_lane, out);
{{else}}
    return tsm_draft_open(&{{client}}_lane, {{make_writer}}(NULL, 0));
{{/carried_count}}
}
{{#packets}}

/** Sends a {{type}}. */
static inline bool {{send}}({{?takes_header}}const {{header_type}} *header{{?has_members}}, {{/has_members}}{{/takes_header}}{{?has_members}}const {{type}} *value{{else}}{{^takes_header}}void{{/takes_header}}{{/has_members}})
{
    if (!TSM_IS_ON({{client}}))
        return false;
    tsm_draft draft = {{client}}_draft();
    while (tsm_draft_retry(&{{client}}, &{{client}}_lane, &draft,
                           {{encode}}(&draft.out{{?takes_header}}, header{{/takes_header}}{{?has_members}}, value{{/has_members}})))
        continue;
{{#sets}}
    if (draft.is_queued)
        tsm_shared_set(&{{client}}_carried[{{macro}}], draft.out.state.carried[{{macro}}]);
{{/sets}}
    return draft.is_queued;
}
{{/packets}}

{{>c/common.c#close_extern}}

#endif
