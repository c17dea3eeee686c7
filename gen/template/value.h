/** @file
 * The data that templates show: objects, lists, text, numbers and flags in an arena.
 *
 * Texts are not copied, so they must outlive the rendering. Setting a key again hides its earlier
 * value. NULL text is a known name with no value: false in a section, and empty.
 */
#ifndef TS_TEMPLATE_VALUE_H
#define TS_TEMPLATE_VALUE_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct TsObject TsObject;

/** A digest that stands for a name. Names come from our own code, never from the input. */
typedef uint64_t TsKey;

/** Appends finished output, for content that is too large or too hot to build as values. */
typedef void (*TsWriter)(GString *out, const void *context);

typedef enum {
    TS_VALUE_FLAG,
    TS_VALUE_NUMBER,
    TS_VALUE_TEXT,   /**< Escaped when written. */
    TS_VALUE_MARKUP, /**< Already in the output's language. */
    TS_VALUE_OBJECT,
    TS_VALUE_LIST,
    TS_VALUE_WRITER,
} TsValueKind;

/** One named value of an object. */
typedef struct TsValue {
    struct TsValue *next;
    TsKey key;
    TsValueKind kind;
    union {
        int64_t number;
        struct {
            const char *data;
            size_t size_bytes;
        } text;
        struct {
            TsObject *first;
            TsObject *last;
        } list;
        const TsObject *object;
        struct {
            TsWriter write;
            const void *context;
        } writer;
    };
} TsValue;

struct TsObject {
    TsArena *arena;
    TsValue *values;
    uint64_t key_bits;    /**< A bit for each key, so that most misses cost one test. */
    const TsObject *base; /**< Looked in for names that this object lacks. May be set freely. */
    TsObject *next;       /**< The next item of the same list. */
};

TsObject *ts_object_new(TsArena *arena);

/** FNV-1a, written so that the compiler works it out for a literal. */
static inline __attribute__((always_inline)) TsKey ts_key(const char *name)
{
    size_t length = strlen(name);
    TsKey key = UINT64_C(0xCBF29CE484222325);
#pragma GCC unroll 24
    for (size_t i = 0; i < length; i++)
        key = (key ^ (unsigned char)name[i]) * UINT64_C(0x100000001B3);
    return key;
}

TsValue *ts_object_add(TsObject *object, TsKey key, TsValueKind kind);

static inline uint64_t ts_key_bit(TsKey key)
{
    return UINT64_C(1) << key % 64;
}

/** Looks in the object and its bases. Returns NULL if none has the key. */
static inline const TsValue *ts_object_find(const TsObject *object, TsKey key)
{
    for (; object; object = object->base) {
        if (!(object->key_bits & ts_key_bit(key)))
            continue;
        for (const TsValue *value = object->values; value; value = value->next)
            if (value->key == key)
                return value;
    }
    return NULL;
}

static inline void ts_set_flag(TsObject *object, const char *key, bool flag)
{
    ts_object_add(object, ts_key(key), TS_VALUE_FLAG)->number = flag;
}

/** Zero is false in a section. */
static inline void ts_set_number(TsObject *object, const char *key, int64_t number)
{
    ts_object_add(object, ts_key(key), TS_VALUE_NUMBER)->number = number;
}

static inline void ts_set_bytes(TsObject *object, const char *key, TsValueKind kind,
                                const char *data, size_t size_bytes)
{
    TsValue *value = ts_object_add(object, ts_key(key), kind);
    value->text.data = data;
    value->text.size_bytes = size_bytes;
}

static inline void ts_set_text(TsObject *object, const char *key, const char *text)
{
    ts_set_bytes(object, key, TS_VALUE_TEXT, text, text ? strlen(text) : 0);
}

/** Sets text that needs no terminator. */
static inline void ts_set_span(TsObject *object, const char *key, const char *data,
                               size_t size_bytes)
{
    ts_set_bytes(object, key, TS_VALUE_TEXT, data, size_bytes);
}

/** Sets output that was already rendered or escaped. */
static inline void ts_set_markup(TsObject *object, const char *key, const char *markup)
{
    ts_set_bytes(object, key, TS_VALUE_MARKUP, markup, markup ? strlen(markup) : 0);
}

/** Refers to another object, which may be shared, or NULL. */
static inline void ts_set_object(TsObject *object, const char *key, const TsObject *other)
{
    ts_object_add(object, ts_key(key), TS_VALUE_OBJECT)->object = other;
}

/** Sets and returns a new, empty object. */
static inline TsObject *ts_set_new_object(TsObject *object, const char *key)
{
    TsObject *child = ts_object_new(object->arena);
    ts_set_object(object, key, child);
    return child;
}

static inline void ts_set_writer(TsObject *object, const char *key, TsWriter write,
                                 const void *context)
{
    TsValue *value = ts_object_add(object, ts_key(key), TS_VALUE_WRITER);
    value->writer.write = write;
    value->writer.context = context;
}

/** A list of objects, as returned by ts_set_list(). */
typedef struct {
    TsArena *arena;
    TsValue *value;
} TsItems;

/** Sets and returns an empty list. */
static inline TsItems ts_set_list(TsObject *object, const char *key)
{
    return (TsItems){object->arena, ts_object_add(object, ts_key(key), TS_VALUE_LIST)};
}

/** Appends and returns an empty object. To list a shared object, make it the item's `base`. */
TsObject *ts_add_item(TsItems items);

#endif
