{{>c/common.c#runtime_banner}}
/** @file
 * Runs a client on Linux: its thread, its connections, and what `exit` and `fork` mean for it.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "tracesmith_client.h"

#if !TSM_BARE_METAL

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* The longest that a record waits in a block, and so about what a crash loses. */
#define TSM_ROUND_NS 20000000u
#define TSM_IDLE_NS 500000000u
/* How soon a busy link that has no descriptor is tried again. */
#define TSM_RETRY_NS 1000000u
#define TSM_MOST_CLIENTS 16
/* There is a key for the lane of each cargo, and then one for the thread that started the client. */
#define TSM_STARTER_KEY TSM_CARGO_COUNT
#define TSM_KEY_COUNT (TSM_CARGO_COUNT + 1)

/* Like the blocks, it lasts as long as the process: a thread may be in a call during a stop. */
struct tsm_host {
    tsm_client *client;
    pthread_key_t keys[TSM_KEY_COUNT]; /* Their destructors tell of a thread's end. */
    int bell;                          /* Wakes the thread. */
    int socket;
    int file;
    pthread_t thread;
    uint32_t has_thread;    /* Shared. */
    uint32_t is_settled;    /* Shared: the handshake is over, or has failed. */
    uint32_t is_cut_off;    /* Shared: no connection is left. */
    uint32_t must_stop;     /* Shared. */
    uint32_t flushes_asked; /* Shared. */
    uint32_t flushes_done;  /* Shared. */
};

/* Held to start, stop and poll, but never to record. */
static pthread_mutex_t tsm_lock = PTHREAD_MUTEX_INITIALIZER;
static struct tsm_host tsm_hosts[TSM_MOST_CLIENTS];
static size_t tsm_host_count;
/* Set where the client calls the program, which must not then wait for the client. */
static TSM_PER_THREAD bool tsm_is_inside;
static char tsm_problem[256];
static uint32_t tsm_has_lost_starter; /* Shared: a thread that started a client has ended. */
static uint32_t tsm_thread_count;     /* Shared: the clients' threads that are at work. */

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

static int tsm_new_bell(void)
{
    return tsm_above_standard(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
}

static void tsm_ring(const struct tsm_host *host)
{
    const int saved = errno;
    eventfd_write(host->bell, 1);
    errno = saved;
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

/* Sleeps until the bell rings, the socket is ready for `events`, or the time is up. */
static void tsm_sleep(const tsm_client *client, short events, uint64_t ns)
{
    const struct tsm_host *const host = client->host;
    const struct timespec timeout = {0, (long)ns};
    struct pollfd sources[] = {
        {host->bell, POLLIN, 0},
        {events ? host->socket : -1, events, 0},
    };
    eventfd_t rings;
    if (ppoll(sources, 2, &timeout, NULL) > 0 && sources[0].revents)
        eventfd_read(host->bell, &rings);
}

static void tsm_wait_for_peer(tsm_client *client)
{
    tsm_sleep(client, POLLOUT, client->host->socket < 0 ? TSM_RETRY_NS : TSM_ROUND_NS);
}

static void tsm_wait_for_work(const tsm_client *client)
{
    const bool must_look = client->is_listening && client->host->socket < 0;
    const uint64_t most_ns = must_look || TSM_IS_ON(*client) ? TSM_ROUND_NS : TSM_IDLE_NS;
    const uint64_t now_ns = client->clock();
    const uint64_t left_ns = client->due_ns > now_ns ? client->due_ns - now_ns : 0;
    tsm_sleep(client, client->is_listening ? POLLIN : 0, left_ns < most_ns ? left_ns : most_ns);
}

static void tsm_on_starter_exit(void *unused)
{
    (void)unused;
    tsm_shared_set(&tsm_has_lost_starter, 1);
}

/* If main() calls pthread_exit(), the process ends with its last thread. Ours must not keep it
 * alive, the more so as they take no signal. */
static bool tsm_is_deserted(void)
{
    if (!tsm_shared_get(&tsm_has_lost_starter))
        return false;
    const uint32_t ours = tsm_shared_get(&tsm_thread_count);
    FILE *const file = fopen("/proc/self/status", "re");
    if (!file)
        return false;
    char line[128], state = 0;
    unsigned count = 0;
    while (fgets(line, sizeof line, file) && sscanf(line, "Threads: %u", &count) != 1)
        sscanf(line, "State: %c", &state);
    fclose(file);
    /* The main thread stays in the count, as a zombie. */
    return state == 'Z' && count == 1 + ours && ours == tsm_shared_get(&tsm_thread_count);
}

static void *tsm_run(void *argument)
{
    tsm_client *const client = (tsm_client *)argument;
    struct tsm_host *const host = client->host;
    uint32_t flushes = 0;
    uint64_t census_due_ns = 0;
    tsm_is_inside = true;
    __atomic_add_fetch(&tsm_thread_count, 1, __ATOMIC_RELEASE);
    while (!tsm_shared_get(&host->must_stop)) {
        if (tsm_system_clock() >= census_due_ns) {
            if (tsm_is_deserted())
                break;
            census_due_ns = tsm_system_clock() + TSM_IDLE_NS;
        }
        if (!client->is_in_round)
            flushes = tsm_shared_get(&host->flushes_asked);
        const bool was_in_round = client->is_in_round;
        const bool is_done = tsm_client_work(client);
        const bool is_cut_off = !tsm_client_is_connected(client);
        tsm_shared_set(&host->is_cut_off, is_cut_off);
        tsm_shared_set(&host->is_settled, is_cut_off || tsm_shared_get(&client->is_ready));
        tsm_calibrate(&client->calibration);
        if (!is_done) {
            tsm_wait_for_peer(client);
            continue;
        }
        tsm_shared_set(&host->flushes_done, flushes);
        /* While the peer was busy, the bell may have rung for blocks of the next round. */
        if (!was_in_round)
            tsm_wait_for_work(client);
    }
    tsm_client_close(client, tsm_wait_for_peer);
    __atomic_sub_fetch(&tsm_thread_count, 1, __ATOMIC_RELEASE);
    return NULL;
}

/* Waits until the client's thread has brought a shared count up to `wanted`. */
static bool tsm_await(const uint32_t *count, uint32_t wanted, uint32_t patience_ms)
{
    const struct timespec nap = {0, 50000};
    const uint64_t deadline_ns = tsm_system_clock() + patience_ms * UINT64_C(1000000);
    while (tsm_shared_get(count) - wanted > UINT32_MAX / 2) {
        if (tsm_system_clock() > deadline_ns)
            return false;
        nanosleep(&nap, NULL);
    }
    return true;
}

static void tsm_end_client(tsm_client *client)
{
    struct tsm_host *const host = client->host;
    client->start_count = 0;
    if (tsm_shared_get(&host->has_thread)) {
        tsm_shared_set(&host->must_stop, 1);
        tsm_ring(host);
        pthread_join(host->thread, NULL);
        tsm_shared_set(&host->has_thread, 0);
    } else {
        tsm_client_close(client, tsm_wait_for_peer);
    }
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
    tsm_thread_count = 0;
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
        close(host->bell);
        host->bell = tsm_new_bell();
        client->is_on = client->is_ready = host->has_thread = 0;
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

static const char *tsm_start_thread(tsm_client *client)
{
    struct tsm_host *const host = client->host;
    tsm_shared_set(&host->is_settled, 0);
    tsm_shared_set(&host->must_stop, 0);
    pthread_setspecific(host->keys[TSM_STARTER_KEY], host);
    /* The program's signals are not for this thread, and a closed pipe must not end the process. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const bool has_thread = pthread_create(&host->thread, NULL, tsm_run, client) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!has_thread)
        return "the client's thread cannot be started";
    tsm_shared_set(&host->has_thread, 1);
    /* A server that is merely slow may still answer later. */
    if (tsm_await(&host->is_settled, 1, client->options.patience_ms) &&
        tsm_shared_get(&host->is_cut_off))
        return "the connection was lost at once";
    return NULL;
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
    struct tsm_host *const host = client->host;
    bool is_done = false;
    if (client->start_count > 0 && client->options.is_polled) {
        is_done = tsm_client_drain(client, tsm_wait_for_peer);
    } else if (client->start_count > 0) {
        const uint32_t flush = host->flushes_asked + 1;
        tsm_shared_set(&host->flushes_asked, flush);
        tsm_ring(host);
        is_done = tsm_await(&host->flushes_done, flush, client->options.patience_ms) &&
                  !tsm_shared_get(&host->is_cut_off);
    }
    tsm_leave();
    return is_done;
}

#endif
