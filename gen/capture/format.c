#include "capture/format.h"

#include "capture/source.h"

enum {
    SPILL_BYTES = 1 << 16
};

typedef struct {
    TsDecoding decoding;
    const TsFormat *format;
} Run;

static void write_out(TsDecoding *decoding)
{
    fwrite(decoding->out->str, 1, decoding->out->len, decoding->stream);
    fflush(decoding->stream);
    g_string_truncate(decoding->out, 0);
}

void ts_decoding_spill(TsDecoding *decoding)
{
    if (decoding->out->len >= SPILL_BYTES)
        write_out(decoding);
}

static bool show_packet(const TsPacket *packet, void *context)
{
    Run *run = context;
    if (!packet) {
        /* The reader of a live pipe should not wait for the next piece. */
        write_out(&run->decoding);
        return !ferror(run->decoding.stream);
    }
    run->format->add(&run->decoding, packet);
    ts_decoding_spill(&run->decoding);
    return true;
}

void ts_decode(const char *path, const TsProtocol *protocol, const TsFormat *format, FILE *stream,
               TsDiagnostics *diagnostics)
{
    g_autofree char *feature = g_strdup_printf("the format '%s'", format->name);
    if (format->needs_armnn && !ts_protocol_needs_armnn(protocol, feature, diagnostics))
        return;
    g_autoptr(TsCaptureSource) source = ts_capture_open(path, diagnostics);
    if (!source)
        return;
    g_autoptr(TsDecoder) decoder = ts_decoder_new(protocol->stream);
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GString) out = g_string_sized_new(2 * SPILL_BYTES);
    Run run = {{protocol, templates, diagnostics, out, stream, NULL}, format};
    if (format->begin)
        format->begin(&run.decoding);
    ts_capture_visit(source, decoder, show_packet, &run);
    if (format->end)
        format->end(&run.decoding);
    write_out(&run.decoding);
    ts_damage_report(decoder, &source->name, diagnostics);
}
