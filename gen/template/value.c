#include "template/value.h"

TsObject *ts_object_new(TsArena *arena)
{
    TsObject *object = TS_NEW(arena, TsObject, 1);
    object->arena = arena;
    return object;
}

TsValue *ts_object_add(TsObject *object, TsKey key, TsValueKind kind)
{
    TsValue *value = TS_NEW(object->arena, TsValue, 1);
    value->next = object->values;
    value->key = key;
    value->kind = kind;
    object->values = value;
    object->key_bits |= ts_key_bit(key);
    return value;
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
