// Records events with Arm NN's ISendTimelinePacket, in file-only mode, to the file that is named.
#include "bursts.h"

#include <armnn/IRuntime.hpp>
#include <armnn/Optional.hpp>
#include <armnn/profiling/ISendTimelinePacket.hpp>

#include <filesystem>
#include <unistd.h>

using Options = armnn::IRuntime::CreationOptions::ExternalProfilingOptions;

// What the library exports without headers.
namespace armnn::profiling
{

struct IReportStructure;
uint64_t GetTimestamp();

struct ProfilingService {
    explicit ProfilingService(Optional<IReportStructure &> reporter);
    int ConfigureProfilingService(const Options &options, bool reset);
    void WaitForProfilingServiceActivation(unsigned timeout_ms);
    std::unique_ptr<ISendTimelinePacket> GetSendTimelinePacket() const;
    static ProfilingDynamicGuid GetNextGuid();
    alignas(64) char opaque[16384];
};

} // namespace armnn::profiling

using namespace armnn::profiling;

static const char *path;
static std::unique_ptr<ISendTimelinePacket> writer;

// At its cheapest: the thread id is looked up once, and only full buffers are committed.
static void record(long count)
{
    static const int thread = gettid();
    for (long i = 0; i < count; i++)
        writer->SendTimelineEventBinaryPacket(GetTimestamp(), thread,
                                              ProfilingService::GetNextGuid());
}

// It throws once its buffers are full, so all but the open one must have reached the file.
static void catch_up(long total)
{
    do
        rest(total);
    while (std::filesystem::file_size(path) + 4096 < std::uintmax_t(total / 170) * 4088);
}

int main(int argc, char **argv)
{
    Options options;
    options.m_EnableProfiling = options.m_FileOnly = true;
    options.m_OutgoingCaptureFile = path = argv[argc - 1];
    auto *service = new ProfilingService(armnn::EmptyOptional());
    service->ConfigureProfilingService(options, true);
    service->WaitForProfilingServiceActivation(3000);
    writer = service->GetSendTimelinePacket();
    time_bursts(record, catch_up);
    writer->Commit();
    options.m_EnableProfiling = false;
    service->ConfigureProfilingService(options, true);
    return 0;
}
