#include "capture/armnn.h"

#include <string.h>

/* A digest of the types whose members are read by position: each member's name, then '#' for a
 * single number, '$' for a single string or '*' for anything else. */
static char *outline(TsArena *arena, const TsType *type)
{
    GString *text = g_string_new(NULL);
    TsList fields = ts_type_flat_fields(arena, type);
    TS_EACH(const TsField, field, fields) {
        if (!ts_field_is_member(field))
            continue;
        bool is_single = field->multiplicity == TS_ONE && field->presence == TS_ALWAYS;
        g_string_append(text, field->info.name);
        g_string_append_c(text, is_single && ts_type_is_number(field->type)        ? '#'
                                : is_single && field->type->kind == TS_TYPE_STRING ? '$'
                                                                                   : '*');
    }
    return g_string_free(text, FALSE);
}

static bool looks_like(TsArena *arena, const TsType *type, const char *expected)
{
    g_autofree char *found = type ? outline(arena, type) : NULL;
    return g_strcmp0(found, expected) == 0;
}

bool ts_armnn_recognise(const TsSchema *schema)
{
    static const char *const messages[] = {
        [TS_MESSAGE_LABEL] = "guid#value$",
        [TS_MESSAGE_ENTITY] = "guid#",
        [TS_MESSAGE_EVENT_CLASS] = "guid#name_guid#",
        [TS_MESSAGE_RELATIONSHIP] = "kind#guid#head#tail#attribute#",
        [TS_MESSAGE_EVENT] = "timestamp#thread_id#guid#",
    };
    const TsType *message = ts_schema_find_type(schema, "message");
    if (strcmp(schema->info.name, "armnn") != 0 || !message || !schema->stream.magic)
        return false;
    g_autoptr(TsArena) arena = ts_arena_new();
    size_t match_count = 0;
    TS_EACH(const TsType, option, message->cases)
        match_count +=
            option->id < G_N_ELEMENTS(messages) && looks_like(arena, option, messages[option->id]);
    return match_count == G_N_ELEMENTS(messages) &&
           looks_like(arena, ts_schema_find_type(schema, "counter_value"), "uid#value#");
}

/* An edited schema may have put another type there, which could not be read by position. */
static const TsNode *list_of(const TsNode *node, const char *type_name)
{
    bool fits = node && node->kind == TS_NODE_LIST &&
                g_strcmp0(node->field->type->info.name, type_name) == 0;
    return fits ? node : NULL;
}

const TsNode *ts_armnn_samples(const TsPacket *packet)
{
    if (!packet->body || packet->body->type->id_parts[0] != TS_ARMNN_COUNTER_FAMILY)
        return NULL;
    return list_of(ts_node_member(packet->body, "values"), "counter_value");
}

const TsNode *ts_armnn_messages(const TsPacket *packet)
{
    return ts_armnn_is(packet, TS_ARMNN_MESSAGES) ? list_of(packet->batch, "message") : NULL;
}
