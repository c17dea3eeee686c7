{{>c/common.c#runtime_banner}}
/** @file
 * The part of a client that knows no wire format: it moves records from the threads' blocks to
 * the connections. Programs use it through their schema's own functions.
 */
#ifndef TRACESMITH_CLIENT_H
#define TRACESMITH_CLIENT_H

#include "tracesmith.h"
#include "tracesmith_buffers.h"
#include "tracesmith_clock.h"
#include "tracesmith_connection.h"

{{>c/common.c#open_extern}}

/** What a protocol asks of the client's memory. */
typedef struct tsm_needs {
    size_t outbox_bytes; /**< The most that it writes at one time. */
    size_t inbox_bytes;  /**< The largest packet that it must be able to receive. */
} tsm_needs;

/** What a wire format adds to the client. Its functions write to an empty outbox. Those from
 * `prepare` onwards may be NULL. */
typedef struct tsm_protocol {
    const char *address;      /**< Where its servers usually listen, or NULL. */
    size_t least_block_bytes; /**< Below this, blocks are of no use. */
    size_t block_bytes;       /**< The default, where memory is plentiful. */
    size_t most_block_bytes;  /**< Above this, neither. */
    size_t frame_bytes;       /**< What `frame` adds. */
    /** Starts a reader of the server's stream. */
    tsm_reader (*make_reader)(void *buffer, size_t capacity);
    /** Acts on the reader's next packet. Returns TSM_MORE if there is none. */
    tsm_status (*receive)(tsm_reader *reader);
    /** Sets the size of the first packet, and returns how many messages it holds. Bytes that are
     * no packet hold none. */
    size_t (*weigh)(const uint8_t *packets, size_t size, size_t *packet_size);
    /** Called when connected. Sooner or later it sets `is_ready` and `is_on`. */
    void (*open)(void);
    /** Called by the first start. Returns NULL, or why it cannot go on. */
    const char *(*prepare)(tsm_memory *memory, tsm_needs *needs);
    /** Makes a packet of a block's messages. */
    void (*frame)(const uint8_t *records, size_t size);
    /** Does what is due, and returns when there will be more. */
    uint64_t (*tick)(uint64_t now_ns);
    /** Called before the last packets are sent. */
    void (*close)(void);
} tsm_protocol;

/** One stream, with its buffers and connections. Members that are not shared belong to the
 * sender: the client's thread, or whoever polls. */
typedef struct tsm_client {
    uint32_t is_on;               /**< Shared: calls are recorded. */
    uint32_t is_ready;            /**< Shared: the handshake is over. */
    const tsm_protocol *protocol; /**< NULL until the first start. */
    uint64_t (*clock)(void);      /**< Or NULL, on bare metal. */
    struct tsm_host *host;        /**< What Linux adds. */
#if !TSM_BARE_METAL
    tsm_calibration calibration; /**< Of the system's clock. */
#endif
    tsm_options options;  /**< With the defaults filled in. */
    char name[61];        /**< Of the process, in ASCII. */
    uint32_t process_id;  /**< Shared. 1 on bare metal. */
    unsigned start_count; /**< Starts less stops. */
    bool is_in_round;     /**< A round of the blocks has begun and is not yet sent. */
    bool is_closing;      /**< The last packets are being sent. */
    uint64_t due_ns;      /**< When the protocol next has work. */

    tsm_transport peer; /**< The socket or the user's link. All zero if there is none. */
    tsm_transport file; /**< Likewise. */
    bool is_listening;  /**< The peer may send more. */
    tsm_writer outbox;  /**< Whole packets on their way out. */
    size_t peer_bytes;  /**< How much of it the peer has taken. */
    size_t file_bytes;  /**< How much of it the file has. */
    size_t sent_bytes;  /**< Of earlier outboxes, since a stop last looked. */
    bool holds_records; /**< Its packets came from blocks, so their loss is counted. */
    tsm_reader reader;  /**< Of the server's stream. */
    uint8_t *piece;     /**< What was last read from the peer. */

    tsm_pool pool;     /**< The blocks. */
    tsm_tally dropped; /**< Shared: how many messages have been lost since the start. */
} tsm_client;

/** Whether calls are recorded: the one load and branch that they cost when not. A function would
 * lose the hint before it reached the branch. */
#define TSM_IS_ON(client) TSM_UNLIKELY(tsm_shared_get(&(client).is_on))

/** Gives the lane an empty block, unless none is free. Takes no lock and never waits. */
bool tsm_client_refill(tsm_client *client, tsm_lane *lane, tsm_cargo cargo);

/** A packet that is being encoded into a lane. */
typedef struct tsm_draft {
    tsm_writer out; /**< Over the rest of the lane's block. */
    uint32_t guard; /**< From tsm_guard(). */
    bool is_queued; /**< The packet will be sent. */
} tsm_draft;

/** Opens a draft. Encode into its writer for as long as tsm_draft_retry() says. */
static inline tsm_draft tsm_draft_open(const tsm_lane *lane, tsm_writer out)
{
    tsm_draft draft = {out, tsm_guard(), false};
    tsm_writer_restart(&draft.out, lane->at, tsm_lane_room(lane));
    return draft;
}

/** Publishes the draft, counts it as dropped, or moves it to an empty block and returns true. */
static inline bool tsm_draft_retry(tsm_client *client, tsm_lane *lane, tsm_draft *draft,
                                   tsm_status status)
{
    draft->is_queued = status == TSM_OK;
    if (draft->is_queued) {
        tsm_lane_commit(lane, draft->out.at);
    } else if (status == TSM_FULL && tsm_lane_room(lane) < client->pool.block_bytes &&
               tsm_client_refill(client, lane, TSM_PACKETS)) {
        tsm_writer_restart(&draft->out, lane->at, tsm_lane_room(lane));
        return true;
    } else {
        tsm_tally_add(&client->dropped, 1);
    }
    tsm_unguard(draft->guard);
    return false;
}

/** @name For each schema's own functions, which describe them
 * @{ */
/** Connects, or only counts the start if the client runs already. */
const char *tsm_client_start(tsm_client *client, const tsm_protocol *protocol,
                             const tsm_options *options);
/** Undoes one start, and returns how many messages were dropped. */
uint64_t tsm_client_stop(tsm_client *client);
/** Does the sender's work, if no thread does. */
bool tsm_client_poll(tsm_client *client);
/** Waits until what has been recorded is sent. */
bool tsm_client_flush(tsm_client *client);
/** Sends whole packets, up to the first that has to be dropped. */
bool tsm_client_send_encoded(tsm_client *client, tsm_lane *lane, const uint8_t *packets, size_t size);
/** @} */

/** @name For protocols and platforms
 * @{ */
/** Takes the options, and on the first start shares the memory out. Returns NULL, or a reason. */
const char *tsm_client_prepare(tsm_client *client, const tsm_protocol *protocol,
                               const tsm_options *options);
/** Begins a stream on the connections. */
void tsm_client_open(tsm_client *client);
/** Answers the server and sends a round of the blocks. Returns false if the peer is busy. */
bool tsm_client_work(tsm_client *client);
/** Empties the outbox. Returns false if the peer is busy. */
bool tsm_client_write(tsm_client *client);
/** Works until all is sent, calling `pause` while the peer is busy. Returns false if it gives up. */
bool tsm_client_drain(tsm_client *client, void (*pause)(tsm_client *client));
/** Sends the last packets, and closes the connections. */
void tsm_client_close(tsm_client *client, void (*pause)(tsm_client *client));
/** Passes a warning to the log. */
void tsm_client_warn(const tsm_client *client, const char *subject, const char *text);
/** @} */

/** Whether any connection is left. */
static inline bool tsm_client_is_connected(const tsm_client *client)
{
    return client->peer.write || client->file.write;
}

{{>c/common.c#close_extern}}

#endif
