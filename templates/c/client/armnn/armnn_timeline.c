{{>c/common.c#banner}}
/** @file
 * The hot path: each call checks for room once, stores its messages, and publishes them.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "armnn_timeline.h"

#if !TSM_BARE_METAL
#include <sys/syscall.h>
#include <unistd.h>
#endif

#ifdef __OPTIMIZE_SIZE__
#define TSM_HOT static
#else
#define TSM_HOT static inline __attribute__((always_inline))
#endif

/* In a thread id, marks a device's queue. */
#define TSM_QUEUE_BIT UINT32_C(0x80000000)
#define TSM_LINK_BYTES ARMNN_MESSAGE_RELATIONSHIP_SIZE
#define TSM_MARK_BYTES (ARMNN_MESSAGE_EVENT_SIZE + TSM_LINK_BYTES)
#define TSM_TYPED_ENTITY_BYTES (ARMNN_MESSAGE_ENTITY_SIZE + TSM_LINK_BYTES)
/* What the largest call sends, apart from the characters of its text. */
#define TSM_MOST_FIXED_BYTES \
    (TSM_TYPED_ENTITY_BYTES + ARMNN_MESSAGE_LABEL_SIZE + TSM_LINK_BYTES + TSM_MARK_BYTES)

typedef struct tsm_recorder {
    tsm_lane lane;
    uint64_t next_guid;  /* Each block comes with more GUIDs than its messages can use. */
    uint32_t thread_id;
    uint32_t process_id; /* That the thread id belongs to. */
#if !TSM_BARE_METAL
    tsm_stopwatch watch;
#endif
} tsm_recorder;

static TSM_PER_THREAD tsm_recorder tsm_own;

TSM_HOT uint64_t tsm_now(void)
{
#if !TSM_BARE_METAL
    uint64_t ns;
    if (!TSM_UNLIKELY(!tsm_stopwatch_read(&tsm_own.watch, &ns)))
        return ns;
    const uint32_t rate = tsm_shared_get(&{{client}}.calibration.rate);
    if (rate > 0)
        return tsm_stopwatch_set(&tsm_own.watch, rate);
    tsm_own.watch.rate = 0;
#endif
    return {{client}}.clock();
}

uint64_t armnn_now(void)
{
    if (tsm_shared_get(&{{client}}.is_ready))
        return tsm_now();
#if TSM_BARE_METAL
    return {{client}}.clock ? {{client}}.clock() : 0;
#else
    return tsm_system_clock();
#endif
}

__attribute__((noinline)) static bool tsm_refill_or_drop(size_t message_count)
{
    tsm_client *const client = &{{client}};
    if (!tsm_client_refill(client, &tsm_own.lane, TSM_MESSAGES)) {
        tsm_tally_add(&client->dropped, message_count);
        return false;
    }
    tsm_own.next_guid = tsm_guid_take(&tsm_process_guids, client->pool.block_bytes / ARMNN_MESSAGE_SIZE);
    const uint32_t process_id = tsm_shared_get(&client->process_id);
    if (tsm_own.process_id != process_id) {
        tsm_own.process_id = tsm_own.thread_id = process_id;
#if !TSM_BARE_METAL
        tsm_own.thread_id = (uint32_t)syscall(SYS_gettid);
#endif
    }
    return true;
}

/* Makes room for a call's messages, or counts them as dropped. If it succeeds, tsm_publish() must
 * follow. */
TSM_HOT bool tsm_reserve(size_t size, size_t message_count, uint32_t *guard)
{
    *guard = tsm_guard();
    if (!TSM_UNLIKELY(tsm_lane_room(&tsm_own.lane) < size) || tsm_refill_or_drop(message_count))
        return true;
    tsm_unguard(*guard);
    return false;
}

TSM_HOT void tsm_publish(uint8_t *end, uint32_t guard)
{
    tsm_lane_commit(&tsm_own.lane, end);
    tsm_unguard(guard);
}

/* Whether the server has never heard of the entity, so that messages about it must not be sent. */
TSM_HOT bool tsm_is_unknown(armnn_entity entity, size_t message_count)
{
    if (!TSM_UNLIKELY(entity >= ARMNN_LOST_ENTITY))
        return false;
    if (entity == ARMNN_LOST_ENTITY)
        tsm_tally_add(&{{client}}.dropped, message_count);
    return true;
}

/* A label that is about to be stored. */
typedef struct tsm_text {
    armnn_message_label label;
    size_t size; /* On the wire. */
    bool is_ascii;
} tsm_text;

TSM_HOT tsm_text tsm_text_of(const char *characters)
{
    const size_t most = {{client}}.pool.block_bytes - TSM_MOST_FIXED_BYTES;
    tsm_text text;
    text.label.value = tsm_string_of(characters ? characters : "");
    text.label.guid = armnn_guid_of(text.label.value.data, text.label.value.size);
    if (text.label.value.size > most)
        text.label.value.size = most;
    text.is_ascii = tsm_is_ascii(text.label.value.data, text.label.value.size);
    /* An empty text has a word to itself, and each four characters take another. */
    text.size = ARMNN_MESSAGE_LABEL_SIZE + text.label.value.size / 4 * 4;
    return text;
}

/* The characters end the message, from where an empty text has its one word. */
__attribute__((noinline)) static void tsm_force_ascii(uint8_t *message, const uint8_t *end)
{
    for (uint8_t *at = message + ARMNN_MESSAGE_LABEL_SIZE - 4; at < end; at++)
        if (*at >= 0x80)
            *at = '?';
}

TSM_HOT uint8_t *tsm_put_label(uint8_t *at, const tsm_text *text)
{
    uint8_t *const end = armnn_message_label_put(at, &text->label);
    if (TSM_UNLIKELY(!text->is_ascii))
        tsm_force_ascii(at, end);
    return end;
}

TSM_HOT uint8_t *tsm_put_link(uint8_t *at, armnn_link kind, uint64_t head, uint64_t tail, uint64_t attribute)
{
    const armnn_message_relationship link = {kind, tsm_own.next_guid++, head, tail, attribute};
    return armnn_message_relationship_put(at, &link);
}

TSM_HOT uint8_t *tsm_put_tag(uint8_t *at, armnn_entity entity, uint64_t key, const tsm_text *text)
{
    return tsm_put_link(tsm_put_label(at, text), ARMNN_LINK_LABEL, entity, text->label.guid, key);
}

TSM_HOT uint8_t *tsm_put_entity(uint8_t *at, armnn_entity guid)
{
    const armnn_message_entity entity = {guid};
    return armnn_message_entity_put(at, &entity);
}

TSM_HOT uint8_t *tsm_put_event(uint8_t *at, uint64_t guid, const tsm_armnn_moment *moment)
{
    const tsm_writer stream = armnn_make_writer(NULL, 0);
    const bool is_queued = moment && moment->queue != ARMNN_THIS_THREAD;
    const uint64_t timestamp_ns = moment ? moment->timestamp_ns : tsm_now();
    const armnn_message_event event = {timestamp_ns, is_queued ? moment->queue | TSM_QUEUE_BIT : tsm_own.thread_id, guid};
    return armnn_message_event_put(at, &event, &stream);
}

TSM_HOT uint8_t *tsm_put_mark(uint8_t *at, armnn_entity entity, uint64_t event_class,
                              const tsm_armnn_moment *moment)
{
    const uint64_t event = tsm_own.next_guid++;
    return tsm_put_link(tsm_put_event(at, event, moment), ARMNN_LINK_EXECUTION, entity, event, event_class);
}

/* Introduces an entity. With no entity given it makes one, whose life then starts. */
TSM_HOT armnn_entity tsm_introduce(const armnn_entity *given, uint64_t type, const char *name,
                                   const tsm_armnn_moment *moment)
{
    tsm_text text;
    memset(&text, 0, sizeof text);
    if (name)
        text = tsm_text_of(name);
    const size_t size = TSM_TYPED_ENTITY_BYTES + (name ? text.size + TSM_LINK_BYTES : 0) +
                        (given ? 0 : TSM_MARK_BYTES);
    const size_t message_count = 2u + (name ? 2u : 0u) + (given ? 0u : 2u);
    uint32_t guard;
    if (tsm_is_unknown(type, message_count) || !tsm_reserve(size, message_count, &guard))
        return ARMNN_LOST_ENTITY;
    uint8_t *at = tsm_own.lane.at;
    const armnn_entity entity = given ? *given : tsm_own.next_guid++;
    at = tsm_put_entity(at, entity);
    if (name)
        at = tsm_put_tag(at, entity, ARMNN_LABEL_NAME, &text);
    at = tsm_put_link(at, ARMNN_LINK_LABEL, entity, type, ARMNN_LABEL_TYPE);
    if (!given)
        at = tsm_put_mark(at, entity, ARMNN_EVENT_CLASS_START_OF_LIFE, moment);
    tsm_publish(at, guard);
    return entity;
}

armnn_entity tsm_armnn_begin(uint64_t type, const char *name, const tsm_armnn_moment *moment)
{
    return tsm_introduce(NULL, type, name, moment);
}

void tsm_armnn_declare(armnn_entity entity, uint64_t type, const char *name)
{
    if (!tsm_is_unknown(entity, name ? 4 : 2))
        tsm_introduce(&entity, type, name, NULL);
}

void tsm_armnn_mark(armnn_entity entity, uint64_t event_class, const tsm_armnn_moment *moment)
{
    /* An event gets its class from a link, so even a mark that stands alone needs an entity. */
    const bool is_alone = entity == ARMNN_NO_ENTITY && event_class != ARMNN_EVENT_CLASS_END_OF_LIFE;
    uint32_t guard;
    if ((!is_alone && tsm_is_unknown(entity, 2)) ||
        !tsm_reserve(TSM_MARK_BYTES + (is_alone ? ARMNN_MESSAGE_ENTITY_SIZE : 0), is_alone ? 3 : 2, &guard))
        return;
    uint8_t *at = tsm_own.lane.at;
    if (is_alone) {
        entity = tsm_own.next_guid++;
        at = tsm_put_entity(at, entity);
    }
    tsm_publish(tsm_put_mark(at, entity, event_class, moment), guard);
}

uint64_t tsm_armnn_event(void)
{
    uint32_t guard;
    if (!tsm_reserve(ARMNN_MESSAGE_EVENT_SIZE, 1, &guard))
        return ARMNN_LOST_ENTITY;
    const uint64_t event = tsm_own.next_guid++;
    tsm_publish(tsm_put_event(tsm_own.lane.at, event, NULL), guard);
    return event;
}

void tsm_armnn_tag(armnn_entity entity, uint64_t key, const char *characters)
{
    const tsm_text text = tsm_text_of(characters);
    uint32_t guard;
    if (!tsm_is_unknown(entity, 2) && !tsm_is_unknown(key, 2) &&
        tsm_reserve(text.size + TSM_LINK_BYTES, 2, &guard))
        tsm_publish(tsm_put_tag(tsm_own.lane.at, entity, key, &text), guard);
}

uint64_t tsm_armnn_label(const char *characters)
{
    const tsm_text text = tsm_text_of(characters);
    uint32_t guard;
    if (!tsm_reserve(text.size, 1, &guard))
        return ARMNN_LOST_ENTITY;
    tsm_publish(tsm_put_label(tsm_own.lane.at, &text), guard);
    return text.label.guid;
}

void tsm_armnn_relate(armnn_link kind, uint64_t head, uint64_t tail, uint64_t attribute)
{
    uint32_t guard;
    if (!tsm_is_unknown(head, 1) && !tsm_is_unknown(tail, 1) && !tsm_is_unknown(attribute, 1) &&
        tsm_reserve(TSM_LINK_BYTES, 1, &guard))
        tsm_publish(tsm_put_link(tsm_own.lane.at, kind, head, tail, attribute), guard);
}

bool armnn_send(const armnn_message *message)
{
    const tsm_writer stream = armnn_make_writer(NULL, 0);
    uint64_t size = 0;
    uint32_t guard;
    if (!tsm_shared_get(&{{client}}.is_ready))
        return false;
    if (!armnn_message_measure(message, &size, &stream) || size > {{client}}.pool.block_bytes) {
        tsm_tally_add(&{{client}}.dropped, 1);
        return false;
    }
    if (!tsm_reserve((size_t)size, 1, &guard))
        return false;
    tsm_publish(armnn_message_put(tsm_own.lane.at, message, &stream), guard);
    return true;
}
