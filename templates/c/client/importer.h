{{>c/common.c#banner}}
/** @file
 * Profiles a program with the schema "{{schema_name|comment}}". armnn_timeline.h has the calls that all
 * schemas share, such as armnn_end().
 */
#ifndef TSM_{{macro_prefix}}_CLIENT_H
#define TSM_{{macro_prefix}}_CLIENT_H

#include "armnn_timeline.h"
#include "{{tables_header_file}}"

{{>c/common.c#open_extern}}

/**
 * Adds this schema and its imports to the process's one client. On Linux that happens when the
 * program is loaded. On bare metal, call it for each other schema before starting one.
 * @return False if the client has been started without them, and it is too late.
 */
bool {{register}}(void);

/**
 * Connects, and waits for the server's answer. Profiling is off until then. If another schema has
 * started the client, this only counts the start.
{{>c/client/common.h#start_doc}}
 */
const char *{{start}}(const tsm_options *options);
{{>c/client/common.h#controls}}
{{#labels}}

/** Opens a span of the type #{{macro}}, for armnn_end() to close. The name may be NULL. */
static inline armnn_entity {{record}}(const char *name)
{
    return armnn_begin({{macro}}, name);
}

/** Like {{record}}(), at a given time and on a device's queue. */
static inline armnn_entity {{record_at}}(const char *name, uint64_t timestamp_ns, uint32_t queue)
{
    return armnn_begin_at({{macro}}, name, timestamp_ns, queue);
}

/** Introduces an entity of the type #{{macro}}. See armnn_declare(). */
static inline void {{declare}}(armnn_entity entity, const char *name)
{
    armnn_declare(entity, {{macro}}, name);
}
{{/labels}}
{{#event_classes}}

/** Marks this moment with #{{macro}}. The entity may be #ARMNN_NO_ENTITY. */
static inline void {{record}}(armnn_entity entity)
{
    armnn_mark(entity, {{macro}});
}

/** Like {{record}}(), at a given time and on a device's queue. */
static inline void {{record_at}}(armnn_entity entity, uint64_t timestamp_ns, uint32_t queue)
{
    armnn_mark_at(entity, {{macro}}, timestamp_ns, queue);
}
{{/event_classes}}
{{>c/client/counters.h}}

{{>c/common.c#close_extern}}

#endif
