/** @file
 * What a stream of Arm NN's packets tells of its sender: who that is, and what its counters are.
 */
#ifndef TS_CAPTURE_CLIENT_H
#define TS_CAPTURE_CLIENT_H

#include "capture/packet.h"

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
