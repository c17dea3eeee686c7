#include "template/value.h"

TsObject *ts_object_new(TsArena *arena)
{
    TsObject *object = TS_NEW(arena, TsObject, 1);
    object->arena = arena;
    return object;
}

TsValue *ts_object_add(TsObject *object, const char *key, uint32_t key_tag, TsValueKind kind)
{
    TsValue *value = TS_NEW(object->arena, TsValue, 1);
    value->next = object->values;
    value->key = key;
    value->key_tag = key_tag;
    value->kind = kind;
    object->values = value;
    return value;
}

const TsValue *ts_object_find(const TsObject *object, const char *key, uint32_t key_tag)
{
    for (; object; object = object->base)
        for (const TsValue *value = object->values; value; value = value->next)
            if (value->key_tag == key_tag && strcmp(value->key, key) == 0)
                return value;
    return NULL;
}

TsObject *ts_add_item(TsItems items)
{
    TsObject *item = ts_object_new(items.arena);
    if (items.value->list.last)
        items.value->list.last->next = item;
    else
        items.value->list.first = item;
    items.value->list.last = item;
    return item;
}
