{{>c/common.c#runtime_banner}}
/** @file
 * The sender: answers the server, and moves records from the blocks to the connections.
 */
#include "tracesmith_client.h"

/* Linux puts a write of this size into a Unix socket whole or not at all. So even a server that
 * stalls for good is left with whole packets. */
#define TSM_WRITE_BYTES 32768u
#define TSM_PIECE_BYTES (TSM_BARE_METAL ? 64u : 4096u)
/* A stop waits anew for a server that has taken this much while it waited. */
#define TSM_PROGRESS_BYTES (UINT32_C(16) << 20)

static size_t tsm_clamp(size_t size, size_t least, size_t most)
{
    return size < least ? least : size > most ? most : size;
}

static uint64_t tsm_client_now(const tsm_client *client)
{
    return client->clock ? client->clock() : 0;
}

void tsm_client_warn(const tsm_client *client, const char *subject, const char *text)
{
    if (client->options.log)
        client->options.log(subject, text);
}

static void tsm_take_options(tsm_client *client, const tsm_options *options)
{
    client->options = *options;
    if (options->period_us == 0)
        client->options.period_us = 10000;
    if (options->patience_ms == 0)
        client->options.patience_ms = 3000;
    const char *const name = options->process_name ? options->process_name : "firmware";
    memset(client->name, 0, sizeof client->name);
    for (size_t i = 0; name[i] && i + 1 < sizeof client->name; i++)
        client->name[i] = (char)(tsm_is_ascii(name + i, 1) ? name[i] : '?');
    client->peer = options->transport;
}

const char *tsm_client_prepare(tsm_client *client, const tsm_protocol *protocol,
                               const tsm_options *options)
{
    tsm_take_options(client, options);
    if (client->protocol)
        return NULL;
    client->clock = options->clock;

    tsm_memory memory = {(uint8_t *)options->memory, options->memory_bytes, false};
    const size_t share = memory.left / 16;
    const size_t block_bytes =
        options->block_bytes > 0
            ? tsm_clamp(options->block_bytes, protocol->least_block_bytes, protocol->most_block_bytes)
            : tsm_clamp(share, protocol->least_block_bytes, protocol->block_bytes);
    tsm_needs needs = {0, block_bytes};
    const char *const problem = protocol->prepare ? protocol->prepare(&memory, &needs) : NULL;
    if (problem)
        return problem;

    size_t outbox_bytes = tsm_clamp(share, 0, TSM_WRITE_BYTES);
    outbox_bytes = tsm_clamp(outbox_bytes, needs.outbox_bytes, SIZE_MAX);
    outbox_bytes = tsm_clamp(outbox_bytes, protocol->frame_bytes + block_bytes, SIZE_MAX);
    client->outbox.start = (uint8_t *)tsm_memory_claim(&memory, outbox_bytes);
    client->reader.capacity = tsm_clamp(share / 8, needs.inbox_bytes, SIZE_MAX);
    client->reader.buffer = (uint8_t *)tsm_memory_claim(&memory, client->reader.capacity);
    client->piece = (uint8_t *)tsm_memory_claim(&memory, TSM_PIECE_BYTES);
    if (!tsm_pool_init(&client->pool, &memory, block_bytes))
        return "the memory is too small for the buffers";
    tsm_writer_restart(&client->outbox, client->outbox.start, outbox_bytes);
    client->protocol = protocol;
    return NULL;
}

static tsm_status tsm_copy_packet(tsm_writer *out, const uint8_t *packet, size_t size)
{
    if (size > tsm_room(out))
        return TSM_FULL;
    out->at = (uint8_t *)memcpy(out->at, packet, size) + size;
    return TSM_OK;
}

bool tsm_client_send_encoded(tsm_client *client, tsm_lane *lane, const uint8_t *packets, size_t size)
{
    bool is_queued = TSM_IS_ON(*client);
    while (is_queued && size > 0) {
        size_t packet_size;
        const bool is_whole = client->protocol->weigh(packets, size, &packet_size) > 0;
        tsm_writer out;
        memset(&out, 0, sizeof out);
        tsm_draft draft = tsm_draft_open(lane, out);
        while (tsm_draft_retry(client, lane, &draft,
                               is_whole ? tsm_copy_packet(&draft.out, packets, packet_size) : TSM_INVALID))
            continue;
        is_queued = draft.is_queued;
        packets += packet_size;
        size -= packet_size;
    }
    return is_queued;
}

static void tsm_empty_outbox(tsm_client *client)
{
    client->outbox.at = client->outbox.start;
    client->peer_bytes = client->file_bytes = 0;
    client->holds_records = false;
}

void tsm_client_open(tsm_client *client)
{
    /* Calls that raced with the last stop belong to no stream. */
    const uint8_t *records;
    size_t size;
    tsm_pool_begin_round(&client->pool);
    while ((size = tsm_pool_peek(&client->pool, &records)) > 0)
        tsm_pool_consume(&client->pool, size);
    tsm_tally_clear(&client->dropped);

    tsm_empty_outbox(client);
    client->reader = client->protocol->make_reader(client->reader.buffer, client->reader.capacity);
    client->reader.from = TSM_FROM_SERVER;
    client->is_listening = client->peer.read != NULL;
    client->is_in_round = client->is_closing = false;
    client->due_ns = UINT64_MAX;
    client->protocol->open();
}

static void tsm_disconnect(tsm_transport *transport)
{
    if (transport->close)
        transport->close(transport->context);
    memset(transport, 0, sizeof *transport);
}

static void tsm_lose_peer(tsm_client *client, const char *why)
{
    tsm_disconnect(&client->peer);
    client->is_listening = false;
    tsm_client_warn(client, "the server", why);
}

/* Counts the messages of each packet that the peer has not taken whole. */
static void tsm_count_unsent(tsm_client *client)
{
    size_t size;
    for (size_t at = 0; at < tsm_written(&client->outbox); at += size) {
        const size_t count =
            client->protocol->weigh(client->outbox.start + at, tsm_written(&client->outbox) - at, &size);
        if (at + size > client->peer_bytes)
            tsm_tally_add(&client->dropped, count);
    }
}

bool tsm_client_write(tsm_client *client)
{
    const uint8_t *const data = client->outbox.start;
    const size_t size = tsm_written(&client->outbox);
    if (client->file.write && client->file_bytes < size) {
        if (client->file.write(client->file.context, data + client->file_bytes,
                               size - client->file_bytes) > 0) {
            client->file_bytes = size;
        } else {
            tsm_disconnect(&client->file);
            tsm_client_warn(client, "the file", "cannot be written any further");
        }
    }
    while (client->peer.write && client->peer_bytes < size) {
        const ptrdiff_t taken = client->peer.write(client->peer.context, data + client->peer_bytes,
                                                   size - client->peer_bytes);
        if (taken == 0)
            return false;
        if (taken > 0)
            client->peer_bytes += (size_t)taken;
        else
            tsm_lose_peer(client, "has gone");
    }
    if (client->holds_records && !tsm_client_is_connected(client))
        tsm_count_unsent(client);
    client->sent_bytes += size;
    tsm_empty_outbox(client);
    return true;
}

static bool tsm_answer(tsm_client *client)
{
    if (client->is_closing)
        return true;
    if (client->is_listening && client->reader.piece_size == 0) {
        const ptrdiff_t size = client->peer.read(client->peer.context, client->piece, TSM_PIECE_BYTES);
        tsm_reader_feed(&client->reader, client->piece, size > 0 ? (size_t)size : 0);
        /* A server that has no more to say may still be reading. */
        client->is_listening = size >= 0;
        if (size < 0 && !tsm_shared_get(&client->is_ready))
            tsm_lose_peer(client, "hung up before it answered");
    }
    tsm_status status;
    while ((status = client->protocol->receive(&client->reader)) != TSM_MORE) {
        if (status != TSM_OK)
            tsm_client_warn(client, "a packet from the server", tsm_status_text(status));
        if (!tsm_client_write(client))
            return false;
    }
    return true;
}

static bool tsm_tick(tsm_client *client)
{
    if (client->protocol->tick)
        client->due_ns = client->protocol->tick(tsm_client_now(client));
    return tsm_client_write(client);
}

/* Fills the empty outbox from the blocks. Returns true if the round has more. */
static bool tsm_gather(tsm_client *client)
{
    tsm_writer *const out = &client->outbox;
    if (!client->is_in_round)
        tsm_pool_begin_round(&client->pool);
    client->is_in_round = client->holds_records = true;
    const uint8_t *records;
    size_t size;
    while ((size = tsm_pool_peek(&client->pool, &records)) > 0) {
        const size_t framed = client->protocol->frame_bytes + size;
        if (tsm_written(out) > 0 &&
            (framed > tsm_room(out) || tsm_written(out) + framed > TSM_WRITE_BYTES))
            return true;
        if (tsm_pool_cargo(&client->pool) == TSM_MESSAGES)
            client->protocol->frame(records, size);
        else
            tsm_copy_packet(out, records, size);
        tsm_pool_consume(&client->pool, size);
    }
    return false;
}

bool tsm_client_work(tsm_client *client)
{
    for (bool has_more = true; has_more;) {
        if (!tsm_client_write(client) || !tsm_answer(client) || !tsm_tick(client))
            return false;
        has_more = tsm_shared_get(&client->is_ready) && tsm_gather(client);
    }
    client->is_in_round = !tsm_client_write(client);
    return !client->is_in_round;
}

static bool tsm_drain_until(tsm_client *client, void (*pause)(tsm_client *), uint64_t deadline_ns)
{
    /* A round that is under way may have passed a block before its last record came. */
    for (int rounds = client->is_in_round ? 2 : 1; rounds > 0;) {
        if (tsm_client_work(client))
            rounds--;
        else if (!client->clock || client->clock() > deadline_ns)
            return false;
        else if (pause)
            pause(client);
    }
    return true;
}

static uint64_t tsm_deadline(const tsm_client *client)
{
    return tsm_client_now(client) + client->options.patience_ms * UINT64_C(1000000);
}

bool tsm_client_drain(tsm_client *client, void (*pause)(tsm_client *))
{
    return tsm_drain_until(client, pause, tsm_deadline(client)) && tsm_client_is_connected(client);
}

static void tsm_drain_or_drop(tsm_client *client, void (*pause)(tsm_client *), uint64_t *deadline_ns)
{
    client->sent_bytes = 0;
    while (!tsm_drain_until(client, pause, *deadline_ns)) {
        if (client->sent_bytes >= TSM_PROGRESS_BYTES)
            *deadline_ns = tsm_deadline(client);
        else
            tsm_lose_peer(client, "did not take the rest in time");
        client->sent_bytes = 0;
    }
}

void tsm_client_close(tsm_client *client, void (*pause)(tsm_client *))
{
    uint64_t deadline_ns = tsm_deadline(client);
    client->is_closing = true;
    tsm_shared_set(&client->is_on, 0);
    tsm_drain_or_drop(client, pause, &deadline_ns);
    if (client->protocol->close)
        client->protocol->close();
    tsm_drain_or_drop(client, pause, &deadline_ns);
    tsm_shared_set(&client->is_ready, 0);
    tsm_disconnect(&client->peer);
    tsm_disconnect(&client->file);
}
