#include "capture/source.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

TsCaptureSource *ts_capture_open(const char *path, TsDiagnostics *diagnostics)
{
    bool is_standard = strcmp(path, "-") == 0;
    g_autoptr(TsCaptureSource) source = g_new(TsCaptureSource, 1);
    source->name = (TsText){.path = is_standard ? "standard input" : path};
    source->diagnostics = diagnostics;
    source->descriptor = is_standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    return ts_capture_advance(source) ? g_steal_pointer(&source) : NULL;
}

void ts_capture_close(TsCaptureSource *source)
{
    if (source && source->descriptor >= 0)
        close(source->descriptor);
    g_free(source);
}

bool ts_capture_advance(TsCaptureSource *source)
{
    ssize_t count =
        source->descriptor < 0 ? -1 : read(source->descriptor, source->piece, sizeof source->piece);
    if (count < 0)
        ts_failure(source->diagnostics, "cannot read '%s': %s", source->name.path,
                   g_strerror(errno));
    source->size_bytes = (size_t)MAX(0, count);
    return count >= 0;
}

void ts_capture_visit(TsCaptureSource *source, TsDecoder *decoder, TsPacketVisitor visit,
                      void *context)
{
    do {
        if (source->size_bytes > 0)
            ts_decoder_feed(decoder, source->piece, source->size_bytes);
        else
            ts_decoder_finish(decoder);
        const TsPacket *packet = NULL;
        do {
            packet = ts_decoder_next(decoder);
            if (!visit(packet, context))
                return;
        } while (packet);
    } while (source->size_bytes > 0 && !ts_decoder_damage(decoder) && ts_capture_advance(source));
}

/* A capture opens with its magic if it has one, and otherwise holds only known packets. */
static bool check_packet(const TsPacket *packet, void *context)
{
    bool *fits = context;
    if (!packet)
        return true;
    const TsField *magic = packet->header->type->schema->stream.magic;
    *fits = packet->body && (!magic || packet->body->type == magic->owner);
    return *fits && !magic;
}

bool ts_is_capture(TsCaptureSource *file, const void *schema)
{
    g_autoptr(TsDecoder) decoder = ts_decoder_new(schema);
    bool has_fitting_packets = false;
    ts_capture_visit(file, decoder, check_packet, &has_fitting_packets);
    return has_fitting_packets && !ts_decoder_damage(decoder);
}

void ts_damage_report(const TsDecoder *decoder, const TsText *name, TsDiagnostics *diagnostics)
{
    const TsDamage *damage = ts_decoder_damage(decoder);
    if (damage)
        ts_error(diagnostics, ((TsLocation){name, 0, 0}), "at byte offset %" PRIu64 ", %s",
                 damage->offset_bytes, damage->cause);
}
