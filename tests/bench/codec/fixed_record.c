/* One 24-byte record into 4096-byte packets: ours, barectf's, and a hand-written floor.
 * With an argument, writes that many records as a CTF stream instead. */
#include "barectf.h"
#include "bench_codec.h"
#include "race.h"

static uint8_t packet[PACKET_BYTES];
static FILE *ctf_stream;

static void run_ours(uint64_t count)
{
    tsm_writer out = bench_make_writer(packet, sizeof packet);
    bench_events_begin(&out);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t n = opaque(i);
        const bench_event_sample sample = {n, (uint32_t)n, ~n};
        while (bench_event_sample_encode(&out, &sample) == TSM_FULL) {
            bench_end_packet(&out);
            consume(packet);
            tsm_writer_restart(&out, packet, sizeof packet);
            bench_events_begin(&out);
        }
    }
}

static void run_floor(uint64_t count)
{
    uint8_t *at = packet + 4;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t time = opaque(i);
        uint32_t tag = 0;
        uint32_t thread = (uint32_t)time;
        uint64_t guid = ~time;
        if (packet + sizeof packet - at < 24) {
            uint32_t header = 1 | (uint32_t)(at - packet - 4) << 16;
            memcpy(packet, &header, 4);
            consume(packet);
            at = packet + 4;
        }
        memcpy(at, &tag, 4);
        memcpy(at + 4, &time, 8);
        memcpy(at + 12, &thread, 4);
        memcpy(at + 16, &guid, 8);
        at += 24;
    }
}

static int is_backend_full(void *context)
{
    (void)context;
    return 0;
}

static void open_packet(void *context)
{
    barectf_default_open_packet(context);
}

static void close_packet(void *context)
{
    barectf_default_close_packet(context);
    consume(packet);
    if (ctf_stream)
        fwrite(packet, sizeof packet, 1, ctf_stream);
}

static void run_barectf(uint64_t count)
{
    struct barectf_default_ctx context;
    struct barectf_platform_callbacks callbacks = {is_backend_full, open_packet, close_packet};
    barectf_init(&context, packet, sizeof packet, callbacks, &context);
    open_packet(&context);
    for (uint64_t i = 0; i < count; i++) {
        uint64_t n = opaque(i);
        barectf_trace_sample(&context, n, (uint32_t)n, ~n);
    }
    close_packet(&context);
}

int main(int argc, char **argv)
{
    static const Runner runners[] = {
        {"ours", run_ours}, {"floor", run_floor}, {"barectf", run_barectf}};
    if (argc == 1) {
        race(runners, 3, 5000000);
        return 0;
    }
    ctf_stream = fopen("stream", "wb");
    run_barectf(strtoull(argv[1], NULL, 10));
    return fclose(ctf_stream);
}
