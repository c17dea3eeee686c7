{{>c/common.c#runtime_banner}}
/** @file
 * The client's own thread on Linux: what it does, how it sleeps, and how others wait for it.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include "tracesmith_thread.h"

#if !TSM_BARE_METAL

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <unistd.h>

/* The longest that a record waits in a block, and so about what a crash loses. */
#define TSM_ROUND_NS 20000000u
#define TSM_IDLE_NS 500000000u
/* How soon a busy link that has no descriptor is tried again. */
#define TSM_RETRY_NS 1000000u

TSM_PER_THREAD bool tsm_is_inside;
static uint32_t tsm_has_lost_starter; /* Shared: a thread that started a client has ended. */
static uint32_t tsm_thread_count;     /* Shared: the clients' threads that are at work. */

int tsm_new_bell(void)
{
    return tsm_above_standard(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK));
}

void tsm_ring(const struct tsm_host *host)
{
    const int saved = errno;
    eventfd_write(host->bell, 1);
    errno = saved;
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

void tsm_wait_for_peer(tsm_client *client)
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

void tsm_on_starter_exit(void *unused)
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

const char *tsm_start_thread(tsm_client *client)
{
    struct tsm_host *const host = client->host;
    tsm_shared_set(&host->is_settled, 0);
    tsm_shared_set(&host->must_stop, 0);
    pthread_setspecific(host->keys[TSM_STARTER_KEY], host);
    /* The program's signals are not for this thread, and a closed pipe must not end the process. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    host->has_thread = pthread_create(&host->thread, NULL, tsm_run, client) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!host->has_thread)
        return "the client's thread cannot be started";
    /* A server that is merely slow may still answer later. */
    if (tsm_await(&host->is_settled, 1, client->options.patience_ms) &&
        tsm_shared_get(&host->is_cut_off))
        return "the connection was lost at once";
    return NULL;
}

bool tsm_flush_thread(tsm_client *client)
{
    struct tsm_host *const host = client->host;
    const uint32_t flush = host->flushes_asked + 1;
    tsm_shared_set(&host->flushes_asked, flush);
    tsm_ring(host);
    return tsm_await(&host->flushes_done, flush, client->options.patience_ms) &&
           !tsm_shared_get(&host->is_cut_off);
}

void tsm_stop_thread(struct tsm_host *host)
{
    tsm_shared_set(&host->must_stop, 1);
    tsm_ring(host);
    pthread_join(host->thread, NULL);
    host->has_thread = false;
}

void tsm_forget_thread(struct tsm_host *host)
{
    tsm_thread_count = 0;
    host->has_thread = false;
    close(host->bell);
    host->bell = tsm_new_bell();
}

#endif
