{{>c/common.c#runtime_banner}}
/** @file
 * Where a client sends its stream, and the options that it starts with.
 */
#ifndef TRACESMITH_CONNECTION_H
#define TRACESMITH_CONNECTION_H

#include "tracesmith_platform.h"

{{>c/common.c#open_extern}}

/** What a transport's `write` or `read` returns once the other end is gone. */
#define TSM_GONE (-1)

/** Carries bytes. Its functions must not wait, and the client calls one at a time. */
typedef struct tsm_transport {
    /** Takes some of the bytes, and returns how many: 0 if it is busy, or TSM_GONE. */
    ptrdiff_t (*write)(void *context, const uint8_t *data, size_t size);
    /** Fetches bytes from the server, and returns how many: 0 if none wait, or TSM_GONE.
     * NULL on a one-way link, where the client answers its own handshake. */
    ptrdiff_t (*read)(void *context, uint8_t *data, size_t capacity);
    /** Called last. May be NULL. */
    void (*close)(void *context);
    /** Passed to each function. */
    void *context;
} tsm_transport;

/** How a client starts. Zero is the default of every member. */
typedef struct tsm_options {
    /** The server's socket: an abstract name, or a path if it has a slash. By default the
     * environment's TRACESMITH_ADDRESS, and else the protocol's usual address. */
    const char *address;
    /** Writes the stream to this file, which is replaced. No socket is then used, unless there is
     * an `address` or `also_connects` is set. */
    const char *file;
    /** With a `file`, also connects to the server if there is one. */
    bool also_connects;
    /** Accepts a server of any user, and not only of this user or root. */
    bool trusts_any_user;
    /** Starts no thread: the program calls the client's `poll` function. Always so on bare metal. */
    bool is_polled;
    /** Your own link, in place of the socket. */
    tsm_transport transport;

    /** The time between counter samples when no server chooses it. By default 10,000. */
    uint32_t period_us;
    /** How long starting, flushing and stopping wait for the server. By default 3,000. */
    uint32_t patience_ms;
    /** The name that the server shows. By default that of the process. */
    const char *process_name;
    /** Takes warnings, such as a backend's refusal. By default they go to standard error. */
    void (*log)(const char *subject, const char *text);

    /** Holds all buffers, for the rest of the program's life. By default it is reserved, and
     * taken from the system as a backlog needs it. This member and those below are read by the
     * first start only. */
    void *memory;
    /** The size of `memory`, or how much to reserve. By default an eighth of what the process may
     * have, between 16 and 512 MiB. */
    size_t memory_bytes;
    /** How much of it a thread takes at a time, and so the most that one call can send. */
    size_t block_bytes;
    /** Returns nanoseconds that never decrease. By default CLOCK_MONOTONIC_RAW. */
    uint64_t (*clock)(void);
} tsm_options;

#if !TSM_BARE_METAL

/** Moves a new descriptor out of the place of a standard stream that the program has closed, where
 * it would get whatever the program prints. Passes -1 on. */
int tsm_above_standard(int descriptor);

/** Connects to a Unix-domain socket. Returns its descriptor, or -1 with `errno` set. EPERM means
 * that the server belongs to another user. */
int tsm_socket_open(tsm_transport *transport, const char *address, bool trusts_any_user);

/** Creates or empties a file. Returns its descriptor, or -1 with `errno` set. EWOULDBLOCK means
 * that another client is writing it. */
int tsm_file_open(tsm_transport *transport, const char *path);

#endif

{{>c/common.c#close_extern}}

#endif
