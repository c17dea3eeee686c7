#include "schema/model.h"

#include <stdlib.h>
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

typedef int (*Compare)(const void *left, const void *right);

static int compare_names(const void *left, const void *right)
{
    return strcmp((*(const TsInfo *const *)left)->name, (*(const TsInfo *const *)right)->name);
}

static int compare_numbers(const void *left, const void *right)
{
    uint64_t first = (*(const TsEnumValue *const *)left)->value;
    uint64_t second = (*(const TsEnumValue *const *)right)->value;
    return (first > second) - (first < second);
}

static int compare_guids(const void *left, const void *right)
{
    uint64_t first = (*(const TsTerm *const *)left)->guid;
    uint64_t second = (*(const TsTerm *const *)right)->guid;
    return (first > second) - (first < second);
}

static TsList sorted(TsArena *arena, TsList list, Compare compare)
{
    list.items = ts_arena_copy(arena, list.items, list.count * sizeof *list.items);
    qsort(list.items, list.count, sizeof *list.items, compare);
    return list;
}

static const void *search(TsList list, const void *key, Compare compare)
{
    void **found = list.count ? bsearch(&key, list.items, list.count, sizeof key, compare) : NULL;
    return found ? *found : NULL;
}

void ts_schema_sort_terms(TsArena *arena, TsSchema *schema)
{
    schema->sorted_terms = sorted(arena, schema->terms, compare_guids);
}

void ts_type_sort_choices(TsArena *arena, TsType *type)
{
    type->by_name = sorted(arena, type->cases.count ? type->cases : type->values, compare_names);
    type->by_number = sorted(arena, type->values, compare_numbers);
}

const void *ts_type_choice_named(const TsType *type, const char *name)
{
    return search(type->by_name, &(TsInfo){.name = name}, compare_names);
}

const TsEnumValue *ts_type_value_of(const TsType *type, uint64_t number)
{
    return search(type->by_number, &(TsEnumValue){.value = number}, compare_numbers);
}

const TsType *ts_schema_find_type(const TsSchema *schema, const char *name)
{
    TS_EACH(const TsType, type, schema->types)
        if (type->kind != TS_TYPE_CASE && strcmp(type->info.name, name) == 0)
            return type;
    return NULL;
}
