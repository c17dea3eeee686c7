// What Debian's libarmnn exports without headers, for C++.
#ifndef TS_TESTS_LIBARMNN_SYMBOLS_H
#define TS_TESTS_LIBARMNN_SYMBOLS_H

#include <armnn/Types.hpp>
#include <armnn/profiling/ISendTimelinePacket.hpp>

#include <memory>
#include <string>
#include <vector>

namespace armnn::profiling
{

#define OUT unsigned char *buffer, unsigned capacity, unsigned &written
int WriteTimelineEventBinary(uint64_t timestamp, int thread, uint64_t guid, OUT);
int WriteTimelineEntityBinary(uint64_t guid, OUT);
int WriteTimelineEventClassBinary(uint64_t guid, uint64_t name, OUT);
int WriteTimelineRelationshipBinary(ProfilingRelationshipType kind, uint64_t guid, uint64_t head,
                                    uint64_t tail, uint64_t attribute, OUT);
int WriteTimelineLabelBinaryPacket(uint64_t guid, const std::string &text, OUT);
int WriteTimelineMessageDirectoryPackage(OUT);
#undef OUT

struct ProfilingService {
    static ProfilingStaticGuid GetStaticId(const std::string &text);
};

struct CounterValue {
    uint16_t uid;
    uint32_t value;
};

struct IPacketBuffer {
    virtual ~IPacketBuffer() = default;
};

struct PacketBuffer {
    const unsigned char *GetReadableData() const;
    unsigned GetSize() const;
};

struct BufferManager {
    BufferManager(unsigned count, unsigned size);
    std::unique_ptr<IPacketBuffer> GetReadableBuffer();
    void MarkRead(std::unique_ptr<IPacketBuffer> &buffer);
    alignas(64) char opaque[1024];
};

struct SendCounterPacket {
    void SendStreamMetaDataPacket();
    void SendPeriodicCounterSelectionPacket(uint32_t period, const std::vector<uint16_t> &uids);
    void SendPeriodicCounterCapturePacket(uint64_t time, const std::vector<CounterValue> &values);
    void *methods;
    BufferManager *buffers;
};

} // namespace armnn::profiling

#endif
