#include "libarmnn.h"

#include "libarmnn_symbols.h"

using namespace armnn::profiling;

static SendCounterPacket sender()
{
    static BufferManager buffers(4, REAL_CAPACITY);
    return {nullptr, &buffers};
}

static size_t take_packet(uint8_t *out)
{
    auto packet = sender().buffers->GetReadableBuffer();
    const auto *bytes = reinterpret_cast<const PacketBuffer *>(packet.get());
    size_t size = bytes->GetSize();
    memcpy(out, bytes->GetReadableData(), size);
    sender().buffers->MarkRead(packet);
    return size;
}

size_t real_message(const armnn_message *message, uint8_t *out)
{
    const auto &as = message->as;
    unsigned size = 0;
    if (message->tag == ARMNN_MESSAGE_LABEL)
        WriteTimelineLabelBinaryPacket(as.label.guid, {as.label.value.data, as.label.value.size},
                                       out, REAL_CAPACITY, size);
    else if (message->tag == ARMNN_MESSAGE_ENTITY)
        WriteTimelineEntityBinary(as.entity.guid, out, REAL_CAPACITY, size);
    else if (message->tag == ARMNN_MESSAGE_EVENT_CLASS)
        WriteTimelineEventClassBinary(as.event_class.guid, as.event_class.name_guid, out,
                                      REAL_CAPACITY, size);
    else if (message->tag == ARMNN_MESSAGE_RELATIONSHIP)
        WriteTimelineRelationshipBinary(
            static_cast<ProfilingRelationshipType>(as.relationship.kind), as.relationship.guid,
            as.relationship.head, as.relationship.tail, as.relationship.attribute, out,
            REAL_CAPACITY, size);
    else
        WriteTimelineEventBinary(as.event.timestamp, static_cast<int>(as.event.thread_id),
                                 as.event.guid, out, REAL_CAPACITY, size);
    return size;
}

size_t real_message_directory(uint8_t *out)
{
    unsigned size = 0;
    WriteTimelineMessageDirectoryPackage(out, REAL_CAPACITY, size);
    return size;
}

size_t real_metadata(uint8_t *out)
{
    sender().SendStreamMetaDataPacket();
    return take_packet(out);
}

size_t real_selection(const armnn_periodic_counter_selection *selection, uint8_t *out)
{
    const uint16_t *uids = selection->uids.items;
    sender().SendPeriodicCounterSelectionPacket(selection->period_us,
                                                {uids, uids + selection->uids.count});
    return take_packet(out);
}

size_t real_capture(const armnn_periodic_counter_capture *capture, uint8_t *out)
{
    std::vector<CounterValue> values(capture->values.count);
    for (size_t i = 0; i < values.size(); i++)
        values[i] = {capture->values.items[i].uid, capture->values.items[i].value};
    sender().SendPeriodicCounterCapturePacket(capture->timestamp, values);
    return take_packet(out);
}

uint64_t real_static_guid(tsm_string text)
{
    return ProfilingService::GetStaticId({text.data, text.size});
}
