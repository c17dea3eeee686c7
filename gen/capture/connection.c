#include "capture/connection.h"

#include "capture/armnn.h"
#include "capture/selection.h"
#include "capture/source.h"
#include "layout/encode.h"

#include <sys/socket.h>
#include <unistd.h>

TsConnection *ts_connection_new(int descriptor, const TsRecordOptions *options,
                                TsDiagnostics *diagnostics)
{
    TsConnection *connection = g_new(TsConnection, 1);
    *connection = (TsConnection){.options = options,
                                 .diagnostics = diagnostics,
                                 .descriptor = descriptor,
                                 .decoder = ts_decoder_new(options->protocol->stream)};
    ts_client_init(&connection->client);
    return connection;
}

void ts_connection_close(TsConnection *connection)
{
    if (connection->descriptor >= 0)
        close(connection->descriptor);
    connection->descriptor = -1;
    connection->owes_echo = false;
}

void ts_connection_free(TsConnection *connection)
{
    ts_connection_close(connection);
    ts_destination_close(connection->destination);
    ts_decoder_free(connection->decoder);
    ts_client_clear(&connection->client);
    g_free(connection);
}

/* `uids` makes it a selection, and is otherwise NULL. */
static void add_packet(const TsConnection *connection, GByteArray *reply, const char *name,
                       const GArray *uids)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    TsDatum value = {0};
    if (uids && uids->len > 0)
        ts_datum_add_number(arena, &value, "period_us", connection->options->period_us);
    for (guint i = 0; uids && i < uids->len; i++)
        ts_datum_add_number(arena, &value, "uids", g_array_index(uids, unsigned, i));
    const TsType *type = ts_schema_find_type(connection->options->protocol->stream, name);
    TsEncoded packet;
    if (type &&
        ts_encode(arena, type, &value, (TsEncodeOptions){.is_swapped = connection->is_swapped},
                  &packet, connection->diagnostics))
        g_byte_array_append(reply, packet.data, (guint)packet.size_bytes);
}

/* In one write, since Arm NN does not wait for the rest of a packet. A failure means that the
 * client has gone or does not read, and what it has sent is still worth having. */
static void send_reply(const TsConnection *connection, const GByteArray *reply)
{
    if (reply->len > 0)
        send(connection->descriptor, reply->data, reply->len, MSG_NOSIGNAL | MSG_DONTWAIT);
}

static void choose_counters(TsConnection *connection, GByteArray *reply)
{
    const TsRecordOptions *options = connection->options;
    g_autoptr(TsDiagnostics) found = ts_diagnostics_new_collector();
    g_autoptr(GArray) uids =
        ts_select_counters(&connection->client, options->protocol, options->counters, found);
    bool is_wrong = ts_diagnostics_count(found, TS_FAILURE) > 0;
    connection->has_wrong_choice = is_wrong && connection->is_first;
    if (connection->is_first || !is_wrong)
        ts_diagnostics_drain(connection->diagnostics, found);
    if (uids->len > 0)
        add_packet(connection, reply, "periodic_counter_selection", uids);
    connection->known_count = connection->client.counters.count;
}

static void answer(TsConnection *connection, const TsPacket *packet, GByteArray *reply)
{
    const TsRecordOptions *options = connection->options;
    bool had_metadata = connection->client.has_metadata;
    ts_client_read(&connection->client, packet);
    bool may_start = options->output && !connection->is_stopping;
    if (!had_metadata && connection->client.has_metadata) {
        connection->is_swapped = packet->is_swapped;
        add_packet(connection, reply, "connection_ack", NULL);
        if (may_start && options->wants_timeline)
            add_packet(connection, reply, "activate_timeline", NULL);
    } else if (ts_armnn_is(packet, TS_ARMNN_COUNTER_DIRECTORY)) {
        bool is_news = connection->client.counters.count > connection->known_count;
        if (may_start && (is_news || !connection->has_directory))
            choose_counters(connection, reply);
        connection->has_directory = true;
    } else if (ts_armnn_is(packet, TS_ARMNN_SELECTION) &&
               ts_member_number(packet->body, "period_us") == 0) {
        connection->owes_echo = false;
    }
}

static bool save_passed(const TsConnection *connection)
{
    size_t size_bytes = 0;
    const uint8_t *passed = ts_decoder_passed(connection->decoder, &size_bytes);
    return ts_destination_write(connection->destination, passed, size_bytes,
                                connection->diagnostics);
}

bool ts_connection_take(TsConnection *connection, const void *data, size_t size_bytes)
{
    g_autoptr(GByteArray) reply = g_byte_array_new();
    ts_decoder_feed(connection->decoder, data, size_bytes);
    for (const TsPacket *packet; (packet = ts_decoder_next(connection->decoder));) {
        connection->packet_count++;
        if (connection->options->protocol->is_armnn)
            answer(connection, packet, reply);
    }
    send_reply(connection, reply);

    connection->is_given_up = connection->destination
                                  ? !save_passed(connection) || connection->has_wrong_choice
                                  : connection->has_directory;
    return !connection->is_given_up;
}

/* Returns whether the stream merely stopped within a packet. If far more than a packet's worth is
 * left, then a length was wrong, and those bytes are kept like any that follow damage. */
static bool settle_tail(TsConnection *connection)
{
    ts_decoder_feed(connection->decoder, "", 0);
    ts_decoder_finish(connection->decoder);
    ts_decoder_next(connection->decoder);
    size_t tail_bytes = 0;
    ts_decoder_passed(connection->decoder, &tail_bytes);
    if (tail_bytes >
        MAX(TS_PIECE_BYTES, connection->options->protocol->stream->stream.packet_size_bytes)) {
        save_passed(connection);
        return false;
    }
    if (tail_bytes > 0 && !connection->is_stopping)
        ts_warning(connection->diagnostics, TS_NOWHERE,
                   "the client left within a packet, whose %zu bytes are not saved", tail_bytes);
    return true;
}

void ts_connection_conclude(TsConnection *connection)
{
    bool may_have_tail = connection->destination && !connection->is_given_up &&
                         !ts_decoder_damage(connection->decoder);
    if (!may_have_tail || !settle_tail(connection))
        ts_damage_report(connection->decoder, &(TsText){.path = "the client's stream"},
                         connection->diagnostics);
    if (connection->options->protocol->is_armnn && !connection->client.has_metadata)
        ts_error(connection->diagnostics, TS_NOWHERE,
                 "the client sent no metadata; if it has a format of its own, name its --schema");
}

void ts_connection_stop(TsConnection *connection)
{
    if (connection->descriptor < 0 || connection->is_stopping)
        return;
    g_autoptr(GByteArray) reply = g_byte_array_new();
    if (connection->client.has_metadata) {
        add_packet(connection, reply, "deactivate_timeline", NULL);
        add_packet(connection, reply, "periodic_counter_selection", NULL);
        connection->owes_echo = true;
    }
    connection->is_stopping = true;
    send_reply(connection, reply);
}
