{{>c/common.c#runtime_banner}}
/** @file
 * Runs a client on Linux: its start and stop, and what `exit`, `fork` and a thread's end mean for it.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "tracesmith_thread.h"

#if !TSM_BARE_METAL

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define TSM_MOST_CLIENTS 16

/* Held to start, stop and poll, but never to record. */
static pthread_mutex_t tsm_lock = PTHREAD_MUTEX_INITIALIZER;
static struct tsm_host tsm_hosts[TSM_MOST_CLIENTS];
static size_t tsm_host_count;
static char tsm_problem[256];

static bool tsm_enter(void)
{
    if (tsm_is_inside)
        return false;
    pthread_mutex_lock(&tsm_lock);
    return tsm_is_inside = true;
}

static void tsm_leave(void)
{
    tsm_is_inside = false;
    pthread_mutex_unlock(&tsm_lock);
}

bool tsm_client_refill(tsm_client *client, tsm_lane *lane, tsm_cargo cargo)
{
    const tsm_refill result = tsm_pool_refill(&client->pool, lane, cargo);
    if (result == TSM_REFILL_NONE)
        return false;
    pthread_setspecific(client->host->keys[cargo], lane);
    if (result == TSM_REFILL_URGENT)
        tsm_ring(client->host);
    return true;
}

static void tsm_end_client(tsm_client *client)
{
    client->start_count = 0;
    if (client->host->has_thread)
        tsm_stop_thread(client->host);
    else
        tsm_client_close(client, tsm_wait_for_peer);
    const unsigned long long dropped = tsm_tally_get(&client->dropped);
    char text[64];
    snprintf(text, sizeof text, "dropped %llu messages", dropped);
    if (dropped > 0)
        tsm_client_warn(client, "the client", text);
}

static void tsm_on_thread_exit(void *lane)
{
    tsm_lane_seal((tsm_lane *)lane);
}

static void tsm_delete_keys(const struct tsm_host *host, size_t count)
{
    while (count-- > 0)
        pthread_key_delete(host->keys[count]);
}

static bool tsm_create_keys(struct tsm_host *host)
{
    for (size_t i = 0; i < TSM_KEY_COUNT; i++) {
        if (pthread_key_create(&host->keys[i], i == TSM_STARTER_KEY ? tsm_on_starter_exit : tsm_on_thread_exit) != 0) {
            tsm_delete_keys(host, i);
            return false;
        }
    }
    return true;
}

static void tsm_on_exit(void)
{
    if (!tsm_enter())
        return;
    for (size_t i = 0; i < tsm_host_count; i++) {
        if (tsm_hosts[i].client->start_count > 0)
            tsm_end_client(tsm_hosts[i].client);
        /* This also runs when a library is unloaded, after which the destructor is gone. */
        tsm_delete_keys(&tsm_hosts[i], TSM_KEY_COUNT);
    }
    tsm_leave();
}

/* The stream and the backlog are the parent's. The child is left with a client that it may start afresh. */
static void tsm_on_fork(void)
{
    pthread_mutex_init(&tsm_lock, NULL);
    for (size_t i = 0; i < tsm_host_count; i++) {
        struct tsm_host *const host = &tsm_hosts[i];
        tsm_client *const client = host->client;
        for (size_t cargo = 0; cargo < TSM_CARGO_COUNT; cargo++) {
            void *const lane = pthread_getspecific(host->keys[cargo]);
            if (lane)
                memset(lane, 0, sizeof(tsm_lane));
        }
        tsm_pool_reset(&client->pool);
        if (client->peer.write && host->socket >= 0)
            close(host->socket);
        if (client->file.write)
            close(host->file);
        memset(&client->peer, 0, sizeof client->peer);
        memset(&client->file, 0, sizeof client->file);
        tsm_forget_thread(host);
        client->is_on = client->is_ready = 0;
        client->start_count = 0;
    }
}

static void tsm_log(const char *subject, const char *text)
{
    fprintf(stderr, "tracesmith: %s: %s\n", subject, text);
}

static const char *tsm_explain(const char *action, const char *name, const char *cause)
{
    snprintf(tsm_problem, sizeof tsm_problem, "cannot %s '%.140s': %s", action, name, cause);
    return tsm_problem;
}

static const char *tsm_add_host(tsm_client *client)
{
    if (tsm_host_count == TSM_MOST_CLIENTS)
        return "too many wire formats have a client in this process";
    struct tsm_host *const host = &tsm_hosts[tsm_host_count];
    host->bell = tsm_new_bell();
    if (host->bell < 0)
        return "the process has no file descriptor left";
    if (!tsm_create_keys(host)) {
        close(host->bell);
        return "the process has no thread-specific key left";
    }
    host->client = client;
    client->host = host;
    if (tsm_host_count++ == 0) {
        atexit(tsm_on_exit);
        pthread_atfork(NULL, NULL, tsm_on_fork);
    }
    return NULL;
}

static const char *tsm_prepare(tsm_client *client, const tsm_protocol *protocol, tsm_options options)
{
    const bool reserves = !client->protocol && !options.memory;
    if (reserves && (options.memory = tsm_memory_reserve(&options.memory_bytes)) == NULL)
        return "there is no memory for the buffers";
    if (!client->protocol && !options.clock && !options.is_polled)
        tsm_calibration_init(&client->calibration);
    options.clock = options.clock ? options.clock : tsm_system_clock;
    options.log = options.log ? options.log : tsm_log;
    options.process_name = options.process_name ? options.process_name : program_invocation_short_name;
    const char *const problem = tsm_client_prepare(client, protocol, &options);
    if (problem)
        client->calibration.is_possible = false;
    if (reserves && problem)
        tsm_memory_unreserve(options.memory, options.memory_bytes);
    else if (reserves)
        client->pool.resident_count = (uint32_t)(TSM_RESIDENT_BYTES / client->pool.stride);
    return problem;
}

static const char *tsm_connect_socket(tsm_client *client, const tsm_protocol *protocol,
                                      const tsm_options *options, tsm_transport *peer)
{
    const char *address = options->address ? options->address : secure_getenv("TRACESMITH_ADDRESS");
    address = address && *address ? address : protocol->address;
    if (!address)
        return "the options give no address, file or transport, and TRACESMITH_ADDRESS is not set";
    client->host->socket = tsm_socket_open(peer, address, options->trusts_any_user);
    if (client->host->socket >= 0)
        return NULL;
    return tsm_explain("connect to", address,
                       errno == EPERM          ? "the server belongs to another user"
                       : errno == ECONNREFUSED ? "no server is listening"
                                               : strerror(errno));
}

/* With no server there is nothing to record, so the socket comes before any memory is taken. The
 * file comes last, so that a start that fails leaves an earlier capture alone. */
static const char *tsm_connect(tsm_client *client, const tsm_protocol *protocol, tsm_options options)
{
    struct tsm_host *const host = client->host;
    const char *no_server = NULL;
    host->socket = -1;
    if (!options.transport.write && (!options.file || options.address || options.also_connects))
        no_server = tsm_connect_socket(client, protocol, &options, &options.transport);
    if (no_server && !options.file)
        return no_server;

    const char *problem = tsm_prepare(client, protocol, options);
    if (!problem && no_server)
        tsm_client_warn(client, "only the file is written", no_server);
    if (!problem && options.file && (host->file = tsm_file_open(&client->file, options.file)) < 0)
        problem = tsm_explain("write", options.file,
                              errno == EWOULDBLOCK ? "another client is writing it" : strerror(errno));
    if (problem) {
        if (host->socket >= 0)
            close(host->socket);
        memset(&client->peer, 0, sizeof client->peer);
    }
    return problem;
}

static const char *tsm_begin_client(tsm_client *client, const tsm_protocol *protocol,
                                    const tsm_options *options)
{
    const char *problem = client->host ? NULL : tsm_add_host(client);
    if (problem || (problem = tsm_connect(client, protocol, *options)) != NULL)
        return problem;
    tsm_shared_set(&client->process_id, (uint32_t)getpid());
    tsm_client_open(client);
    if (options->is_polled)
        tsm_client_work(client);
    else if ((problem = tsm_start_thread(client)) != NULL)
        tsm_end_client(client);
    return problem;
}

const char *tsm_client_start(tsm_client *client, const tsm_protocol *protocol,
                             const tsm_options *options)
{
    tsm_options defaults;
    memset(&defaults, 0, sizeof defaults);
    if (!tsm_enter())
        return "a client cannot be started from a client's callback";
    const char *const problem =
        client->start_count > 0 ? NULL : tsm_begin_client(client, protocol, options ? options : &defaults);
    if (!problem)
        client->start_count++;
    tsm_leave();
    return problem;
}

uint64_t tsm_client_stop(tsm_client *client)
{
    if (!tsm_enter())
        return tsm_tally_get(&client->dropped);
    if (client->start_count > 0 && --client->start_count == 0)
        tsm_end_client(client);
    const uint64_t dropped = tsm_tally_get(&client->dropped);
    tsm_leave();
    return dropped;
}

bool tsm_client_poll(tsm_client *client)
{
    if (!tsm_enter())
        return false;
    const bool is_done =
        client->start_count == 0 || !client->options.is_polled || tsm_client_work(client);
    tsm_leave();
    return is_done;
}

bool tsm_client_flush(tsm_client *client)
{
    if (!tsm_enter())
        return false;
    const bool is_done =
        client->start_count > 0 &&
        (client->options.is_polled ? tsm_client_drain(client, tsm_wait_for_peer) : tsm_flush_thread(client));
    tsm_leave();
    return is_done;
}

#endif
