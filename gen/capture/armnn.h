/** @file
 * What Arm NN's packets mean: which is which, and where their values are.
 *
 * Only here are members read by position, which ts_armnn_recognise() makes safe.
 */
#ifndef TS_CAPTURE_ARMNN_H
#define TS_CAPTURE_ARMNN_H

#include "capture/packet.h"

/** Packet ids: the family, then ten bits of id. */
enum {
    TS_ARMNN_METADATA = 0,
    TS_ARMNN_COUNTER_DIRECTORY = 2,
    TS_ARMNN_SELECTION = 4,
    TS_ARMNN_MESSAGES = 1 << 10 | 1,
    TS_ARMNN_COUNTER_FAMILY = 3,
};

/** The tags of timeline messages. Their members are in the order that armnn/pipe.xml gives. */
enum {
    TS_MESSAGE_LABEL,
    TS_MESSAGE_ENTITY,
    TS_MESSAGE_EVENT_CLASS,
    TS_MESSAGE_RELATIONSHIP,
    TS_MESSAGE_EVENT,
};

typedef enum {
    TS_LINK_RETENTION,
    TS_LINK_EXECUTION,
    TS_LINK_DATA,
    TS_LINK_LABEL,
} TsLinkKind;

typedef struct {
    uint64_t kind;
    uint64_t head;
    uint64_t tail;
    uint64_t attribute;
} TsArmnnLink;

typedef struct {
    uint64_t guid;
    const TsNode *text;
} TsArmnnLabel;

typedef struct {
    uint64_t guid;
    uint64_t name; /**< A label. */
} TsArmnnEventClass;

typedef struct {
    uint64_t timestamp_ns;
    uint64_t thread;
    uint64_t guid;
} TsArmnnEvent;

typedef struct {
    uint16_t uid;
    uint64_t value; /**< Before scaling. */
} TsArmnnSample;

static inline TsArmnnLabel ts_armnn_label(const TsNode *message)
{
    return (TsArmnnLabel){message[1].number, &message[2]};
}

static inline TsArmnnEventClass ts_armnn_event_class(const TsNode *message)
{
    return (TsArmnnEventClass){message[1].number, message[2].number};
}

static inline TsArmnnEvent ts_armnn_event(const TsNode *message)
{
    return (TsArmnnEvent){message[1].number, message[2].number, message[3].number};
}

static inline TsArmnnSample ts_armnn_sample(const TsNode *record)
{
    return (TsArmnnSample){(uint16_t)record[1].number, record[2].number};
}

static inline TsArmnnLink ts_armnn_link(const TsNode *message)
{
    return (TsArmnnLink){message[1].number, message[3].number, message[4].number,
                         message[5].number};
}

/** Whether the schema declares Arm NN's packets. It may add others. */
bool ts_armnn_recognise(const TsSchema *schema);

/** Whether the packet has that id and is not the filler that shares the metadata's. */
static inline bool ts_armnn_is(const TsPacket *packet, uint64_t id)
{
    return packet->body && packet->body->type->id == id && packet->body->inner_count > 0;
}

/** The list of (uid, value) records of a periodic or per-job capture, or else NULL. */
const TsNode *ts_armnn_samples(const TsPacket *packet);

/** The list of messages of a timeline packet, or else NULL. */
const TsNode *ts_armnn_messages(const TsPacket *packet);

#endif
