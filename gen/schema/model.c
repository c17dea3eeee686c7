#include "schema/model.h"

#include <string.h>

void ts_schema_set_free(TsSchemaSet *set)
{
    if (set)
        ts_arena_free(set->arena);
}

const char *ts_info_brief(TsArena *arena, const TsInfo *info)
{
    if (!info->doc)
        return NULL;
    const char *end = strstr(info->doc, "\n\n");
    size_t length = end ? (size_t)(end - info->doc) : strlen(info->doc);
    return g_strdelimit(ts_arena_copy(arena, info->doc, length), "\n", ' ');
}

TsList ts_type_flat_fields(TsArena *arena, const TsType *type)
{
    TsList fields = {0};
    TS_EACH(const TsField, field, type->fields) {
        if (field->kind != TS_FIELD_BITS)
            ts_list_add(arena, &fields, field);
        TS_EACH(const TsField, bit_field, field->bit_fields)
            ts_list_add(arena, &fields, bit_field);
    }
    return fields;
}

const TsType *ts_schema_find_type(const TsSchema *schema, const char *name)
{
    TS_EACH(const TsType, type, schema->types)
        if (type->kind != TS_TYPE_CASE && strcmp(type->info.name, name) == 0)
            return type;
    return NULL;
}
