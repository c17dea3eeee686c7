/** @file
 * What Arm NN's packets mean: which is which, who the client is, and what its counters are.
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

/** One counter of a directory, on all of its cores. */
typedef struct {
    const char *category;
    const char *name;
    const char *description;
    const char *units;  /**< Empty or NULL if it has none. */
    const char *device; /**< Or NULL. */
    const char *set;    /**< Or NULL. */
    unsigned set_limit; /**< How many of the set can be on at once; 0 for any number. */
    unsigned uid;
    unsigned cores;
    bool is_absolute;
    bool is_step;
    double multiplier;
} TsLiveCounter;

/** What a stream has said of its sender. Start with ts_client_init(). */
typedef struct {
    TsArena *arena;
    bool has_metadata;
    bool is_big_endian;
    uint64_t pid;
    const char *process_name;
    const char *software;
    TsList counters;              /**< TsLiveCounter, in the order of their first mention. */
    const TsLiveCounter **by_uid; /**< For each of 65536 uids; NULL before any directory. */
    GHashTable *stand_ins;        /**< TsLiveCounter by uid. */
    uint64_t period_us;           /**< The last that it accepted, or 0. */
    uint64_t event_count;
    uint64_t sample_count;
    uint64_t dropped_count; /**< Messages that it could not send. */
} TsClient;

void ts_client_init(TsClient *client);
void ts_client_clear(TsClient *client);
void ts_client_read(TsClient *client, const TsPacket *packet);

/** NULL if no directory has listed that uid. */
static inline const TsLiveCounter *ts_client_counter(const TsClient *client, uint64_t uid)
{
    return client->by_uid && uid <= UINT16_MAX ? client->by_uid[uid] : NULL;
}

/** The counter of a sample. For a uid that was never listed, it makes one up. */
const TsLiveCounter *ts_client_sampled(TsClient *client, uint16_t uid);

#endif
