{{!The functions that run a client, which every schema offers under its own prefix.}}
{{<start_doc}}
 * @param options Or NULL for the defaults.
 * @return NULL, or why profiling stays off. The program can carry on either way.
{{/start_doc}}
{{<controls}}

/**
 * Undoes one start. The last one sends what every thread has recorded, and disconnects; so does
 * `exit`.
 * @return How many messages were dropped, because the buffers were full or the server was gone.
 */
static inline uint64_t {{stop}}(void)
{
    return tsm_client_stop(&{{client}});
}

/**
 * Waits until all that has been recorded is sent, but no longer than tsm_options::patience_ms.
 * @return Whether it was.
 */
static inline bool {{flush}}(void)
{
    return tsm_client_flush(&{{client}});
}

/**
 * Answers the server and sends what has been recorded, without waiting. Call it often if the
 * client has no thread of its own.
 * @return False if the transport was busy, so that some is left for the next call.
 */
static inline bool {{poll}}(void)
{
    return tsm_client_poll(&{{client}});
}
{{/controls}}
