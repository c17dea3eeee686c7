// Each timeline message into 4096-byte packets: ours, and the real library's.
#include "armnn_codec.h"
#include "libarmnn_symbols.h"
#include "race.h"

using namespace armnn::profiling;

static uint8_t packet[PACKET_BYTES];
static std::string text;

template <tsm_status (*encode)(tsm_writer *, uint64_t)> static void ours(uint64_t count)
{
    tsm_writer out = armnn_make_writer(packet, sizeof packet);
    armnn_timeline_messages_begin(&out);
    for (uint64_t i = 0; i < count; i++) {
        while (encode(&out, opaque(i)) == TSM_FULL) {
            armnn_end_packet(&out);
            consume(packet);
            tsm_writer_restart(&out, packet, sizeof packet);
            armnn_timeline_messages_begin(&out);
        }
    }
}

template <int (*write)(uint64_t, uint8_t *, unsigned, unsigned &)> static void real(uint64_t count)
{
    unsigned used = ARMNN_HEADER_SIZE;
    for (uint64_t i = 0; i < count; i++) {
        unsigned written = 0;
        while (write(opaque(i), packet + used, PACKET_BYTES - used, written) != 0) {
            consume(packet);
            used = ARMNN_HEADER_SIZE;
        }
        used += written;
    }
}

#define MESSAGE(name, real_call, ...)                                                     \
    static inline tsm_status our_##name(tsm_writer *out, uint64_t n)                      \
    {                                                                                     \
        const armnn_message_##name message = {__VA_ARGS__};                               \
        return armnn_message_##name##_encode(out, &message);                              \
    }                                                                                     \
    static inline int real_##name(uint64_t n, uint8_t *at, unsigned room, unsigned &size) \
    {                                                                                     \
        return real_call;                                                                 \
    }

MESSAGE(label, WriteTimelineLabelBinaryPacket(n, text, at, room, size), n,
        {text.data(), text.size()})
MESSAGE(entity, WriteTimelineEntityBinary(n, at, room, size), n)
MESSAGE(event_class, WriteTimelineEventClassBinary(n, ~n, at, room, size), n, ~n)
MESSAGE(relationship,
        WriteTimelineRelationshipBinary(ProfilingRelationshipType(n & 3), n, ~n, n + 1, n + 2, at,
                                        room, size),
        uint32_t(n & 3), n, ~n, n + 1, n + 2)
MESSAGE(event, WriteTimelineEventBinary(n, int(n), ~n, at, room, size), n, uint32_t(n), ~n)

#define BOTH(name)                       \
    {"ours_" #name, ours<our_##name>},   \
    {                                    \
        "real_" #name, real<real_##name> \
    }

int main()
{
    text = "workload_execution";
    consume(&text);
    const Runner runners[] = {BOTH(label), BOTH(entity), BOTH(event_class), BOTH(relationship),
                              BOTH(event)};
    race(runners, sizeof runners / sizeof *runners, 1000000);
}
