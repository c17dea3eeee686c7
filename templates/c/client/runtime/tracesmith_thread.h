{{>c/common.c#runtime_banner}}
/** @file
 * What Linux adds to a client, and the thread that does its work. Only the generated client uses this.
 */
#ifndef TRACESMITH_THREAD_H
#define TRACESMITH_THREAD_H

#include "tracesmith_client.h"

#if !TSM_BARE_METAL

#include <pthread.h>

{{>c/common.c#open_extern}}

/** There is a key for the lane of each cargo, and then this one for the thread that started the client. */
#define TSM_STARTER_KEY TSM_CARGO_COUNT
/** How many keys that makes. */
#define TSM_KEY_COUNT (TSM_CARGO_COUNT + 1)

/** Like the blocks, it lasts as long as the process: a thread may be in a call during a stop. */
struct tsm_host {
    tsm_client *client;                /**< Whose it is. */
    pthread_key_t keys[TSM_KEY_COUNT]; /**< Their destructors tell of a thread's end. */
    int bell;                          /**< Wakes the thread. */
    int socket;                        /**< Behind the peer, or -1 if that is the user's link. */
    int file;                          /**< Behind the file, if there is one. */
    pthread_t thread;                  /**< The client's own. */
    bool has_thread;                   /**< It has been started, and not yet joined. */
    uint32_t is_settled;               /**< Shared: the handshake is over, or has failed. */
    uint32_t is_cut_off;               /**< Shared: no connection is left. */
    uint32_t must_stop;                /**< Shared: the thread is to send the rest, and end. */
    uint32_t flushes_asked;            /**< Shared: the number of the last flush. */
    uint32_t flushes_done;             /**< Shared: that of the last one whose records are sent. */
};

/** Set where the client calls the program, which must not then wait for the client. */
extern TSM_PER_THREAD bool tsm_is_inside;

/** Returns a descriptor for tsm_host::bell, or -1. */
int tsm_new_bell(void);

/** Wakes the thread. Never waits, and leaves `errno` alone. */
void tsm_ring(const struct tsm_host *host);

/** Sleeps until a busy peer may take more. */
void tsm_wait_for_peer(tsm_client *client);

/** The destructor of #TSM_STARTER_KEY. */
void tsm_on_starter_exit(void *unused);

/** Starts the thread, and waits for the handshake. Returns NULL, or why the client must be ended. */
const char *tsm_start_thread(tsm_client *client);

/** Waits until the thread has sent all that has been recorded, and returns whether it has. */
bool tsm_flush_thread(tsm_client *client);

/** Has the thread close the stream, and waits for its end. */
void tsm_stop_thread(struct tsm_host *host);

/** For the child of a `fork`, in which the thread does not exist. */
void tsm_forget_thread(struct tsm_host *host);

{{>c/common.c#close_extern}}

#endif

#endif
