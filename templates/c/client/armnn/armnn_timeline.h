{{>c/common.c#banner}}
/** @file
 * Records entities, spans, labels, links and events.
 *
 * Any thread may make these calls, and so may an interrupt handler on a Cortex-M; a signal handler
 * may not. They take no lock, allocate nothing and never wait. While the timeline is off, each is
 * one load and a branch. A call's messages are sent together, or dropped together and counted.
 *
 * Texts are copied. The wire has ASCII only, so any other byte becomes `?`, and a text that cannot
 * fit in one packet is cut short.
 */
#ifndef TSM_ARMNN_TIMELINE_H
#define TSM_ARMNN_TIMELINE_H

#include "armnn_client.h"

{{>c/common.c#open_extern}}

/** A span or any other thing on the timeline: its GUID. It may be passed between threads. */
typedef uint64_t armnn_entity;

/** Stands for a span that began while the timeline was off. Calls about it do nothing. */
#define ARMNN_NO_ENTITY UINT64_MAX

/** Stands for a span whose beginning was dropped. Calls about it count as dropped too. */
#define ARMNN_LOST_ENTITY (UINT64_MAX - 1)

/** As a queue: the calling thread. The ids of other queues are below 2^31. */
#define ARMNN_THIS_THREAD UINT32_MAX

/** When and where something happened, if that is not now and on this thread. */
typedef struct tsm_armnn_moment {
    uint64_t timestamp_ns; /**< On the clock of armnn_now(). */
    uint32_t queue;        /**< Or #ARMNN_THIS_THREAD. */
} tsm_armnn_moment;

/** @name What the calls below do while the timeline is on
 * @{ */
/** See armnn_begin(). */
armnn_entity tsm_armnn_begin(uint64_t type, const char *name, const tsm_armnn_moment *moment);
/** See armnn_mark(). */
void tsm_armnn_mark(armnn_entity entity, uint64_t event_class, const tsm_armnn_moment *moment);
/** See armnn_event(). */
uint64_t tsm_armnn_event(void);
/** See armnn_declare(). */
void tsm_armnn_declare(armnn_entity entity, uint64_t type, const char *name);
/** See armnn_tag(). */
void tsm_armnn_tag(armnn_entity entity, uint64_t key, const char *text);
/** See armnn_label(). */
uint64_t tsm_armnn_label(const char *text);
/** See armnn_relate(). */
void tsm_armnn_relate(armnn_link kind, uint64_t head, uint64_t tail, uint64_t attribute);
/** @} */

/** Whether calls are recorded. Ask before working out a costly name. */
static inline bool armnn_timeline_is_on(void)
{
    return TSM_IS_ON({{client}});
}

/** The time in nanoseconds, on the clock that the running client stamps events with. */
uint64_t armnn_now(void);

/**
 * Opens a span, now and on this thread.
 * @param type A label of a schema, such as #ARMNN_LABEL_INFERENCE.
 * @param name Or NULL.
 */
static inline armnn_entity armnn_begin(uint64_t type, const char *name)
{
    return TSM_IS_ON({{client}}) ? tsm_armnn_begin(type, name, NULL) : ARMNN_NO_ENTITY;
}

/** Opens a span at a given time, on a device's queue or #ARMNN_THIS_THREAD. */
static inline armnn_entity armnn_begin_at(uint64_t type, const char *name, uint64_t timestamp_ns,
                                          uint32_t queue)
{
    if (!TSM_IS_ON({{client}}))
        return ARMNN_NO_ENTITY;
    const tsm_armnn_moment moment = {timestamp_ns, queue};
    return tsm_armnn_begin(type, name, &moment);
}

/** Marks this moment in an entity's life. With #ARMNN_NO_ENTITY, the mark stands alone. */
static inline void armnn_mark(armnn_entity entity, uint64_t event_class)
{
    if (TSM_IS_ON({{client}}))
        tsm_armnn_mark(entity, event_class, NULL);
}

/** Marks a given time, on a device's queue or #ARMNN_THIS_THREAD. */
static inline void armnn_mark_at(armnn_entity entity, uint64_t event_class, uint64_t timestamp_ns,
                                 uint32_t queue)
{
    if (!TSM_IS_ON({{client}}))
        return;
    const tsm_armnn_moment moment = {timestamp_ns, queue};
    tsm_armnn_mark(entity, event_class, &moment);
}

/** Closes a span now. Any thread may do so. */
static inline void armnn_end(armnn_entity span)
{
    armnn_mark(span, ARMNN_EVENT_CLASS_END_OF_LIFE);
}

/** Closes a span at a given time, on a device's queue or #ARMNN_THIS_THREAD. */
static inline void armnn_end_at(armnn_entity span, uint64_t timestamp_ns, uint32_t queue)
{
    armnn_mark_at(span, ARMNN_EVENT_CLASS_END_OF_LIFE, timestamp_ns, queue);
}

/**
 * Introduces a thing that lasts, such as a network. See armnn_client_listen() for doing so again.
 * @param entity From tsm_next_guid(), which works whether the timeline is on or not.
 * @param type A label of a schema, such as #ARMNN_LABEL_LAYER.
 * @param name Or NULL.
 */
static inline void armnn_declare(armnn_entity entity, uint64_t type, const char *name)
{
    if (TSM_IS_ON({{client}}))
        tsm_armnn_declare(entity, type, name);
}

/** Describes an entity with a text. The key is a label of a schema, such as
 * #ARMNN_LABEL_BACKEND_ID. */
static inline void armnn_tag(armnn_entity entity, uint64_t key, const char *text)
{
    if (TSM_IS_ON({{client}}))
        tsm_armnn_tag(entity, key, text);
}

/** Links two GUIDs. The attribute is a label or an event class, or 0. */
static inline void armnn_relate(armnn_link kind, uint64_t head, uint64_t tail, uint64_t attribute)
{
    if (TSM_IS_ON({{client}}))
        tsm_armnn_relate(kind, head, tail, attribute);
}

/** Makes one entity the child of another. */
static inline void armnn_adopt(armnn_entity parent, armnn_entity child)
{
    armnn_relate(ARMNN_LINK_RETENTION, parent, child, ARMNN_LABEL_CHILD);
}

/** Says that a span is one run of an entity. A span with no name then goes by that entity's. */
static inline void armnn_runs(armnn_entity span, armnn_entity subject)
{
    armnn_relate(ARMNN_LINK_RETENTION, subject, span, ARMNN_LABEL_EXECUTION_OF);
}

/** Declares a label that no schema has, and returns its GUID; or #ARMNN_NO_ENTITY while off. */
static inline uint64_t armnn_label(const char *text)
{
    return TSM_IS_ON({{client}}) ? tsm_armnn_label(text) : ARMNN_NO_ENTITY;
}

/** Records this moment and thread, and nothing else. Returns the event's GUID, for armnn_relate(). */
static inline uint64_t armnn_event(void)
{
    return TSM_IS_ON({{client}}) ? tsm_armnn_event() : ARMNN_NO_ENTITY;
}

/** Sends any message as it is, even while the timeline is off. Returns false if the server has not
 * answered yet, or if the message was dropped. */
bool armnn_send(const armnn_message *message);

{{>c/common.c#close_extern}}

#endif
