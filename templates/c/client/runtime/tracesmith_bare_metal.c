{{>c/common.c#runtime_banner}}
/** @file
 * Runs a client with no operating system: the program polls it, from one task at a time.
 */
#include "tracesmith_client.h"

#if TSM_BARE_METAL

bool tsm_client_refill(tsm_client *client, tsm_lane *lane, tsm_cargo cargo)
{
    return tsm_pool_refill(&client->pool, lane, cargo) != TSM_REFILL_NONE;
}

const char *tsm_client_start(tsm_client *client, const tsm_protocol *protocol,
                             const tsm_options *options)
{
    if (client->start_count > 0) {
        client->start_count++;
        return NULL;
    }
    if (!options || !options->transport.write || !(options->memory || client->protocol))
        return "on bare metal, the options must give a transport and memory";
    const char *const problem = tsm_client_prepare(client, protocol, options);
    if (problem)
        return problem;
    client->process_id = 1;
    client->start_count = 1;
    tsm_client_open(client);
    tsm_client_work(client);
    return NULL;
}

uint64_t tsm_client_stop(tsm_client *client)
{
    if (client->start_count > 0 && --client->start_count == 0)
        tsm_client_close(client, NULL);
    return tsm_tally_get(&client->dropped);
}

bool tsm_client_poll(tsm_client *client)
{
    return client->start_count == 0 || tsm_client_work(client);
}

bool tsm_client_flush(tsm_client *client)
{
    return client->start_count > 0 && tsm_client_drain(client, NULL);
}

#endif
