#include "capture/record.h"

#include "capture/connection.h"
#include "capture/console.h"
#include "capture/listener.h"
#include "capture/program.h"
#include "capture/source.h"

#include <poll.h>
#include <unistd.h>

enum {
    TICK_MS = 100,
    GRACE_US = 3000000, /* for a program to end by itself, and again for clients to fall silent */
    SILENCE_US = 300000,
};

typedef enum {
    RECORDING,
    AWAITING_EXIT, /* the program was asked to end, and may send its last packets meanwhile */
    DRAINING,      /* the clients were asked to stop */
    DONE,
} Phase;

typedef struct {
    const TsRecordOptions *options;
    TsDiagnostics *diagnostics;
    TsConsole console;
    TsListener *listener;
    TsProgram program;
    TsDestination *first_destination; /* until a client takes it */
    GPtrArray *connections;           /* all, to be freed */
    GPtrArray *senders;               /* those that have sent something, in that order */
    bool takes_one_client;
    Phase phase;
    int64_t phase_start_us;
    int64_t first_bytes_us;
    int64_t last_bytes_us;
    char piece[TS_PIECE_BYTES];
} Recorder;

static void enter(Recorder *recorder, Phase phase)
{
    recorder->phase = MAX(recorder->phase, phase);
    recorder->phase_start_us = recorder->last_bytes_us = g_get_monotonic_time();
    for (guint i = 0; phase >= DRAINING && i < recorder->connections->len; i++)
        ts_connection_stop(recorder->connections->pdata[i]);
}

static void accept_clients(Recorder *recorder)
{
    const TsRecordOptions *options = recorder->options;
    int descriptor = -1;
    while ((descriptor = ts_listener_accept(recorder->listener, options->allows_any_user,
                                            recorder->diagnostics)) >= 0) {
        if (recorder->connections->len < TS_MOST_CLIENTS) {
            g_ptr_array_add(recorder->connections,
                            ts_connection_new(descriptor, options, recorder->diagnostics));
        } else {
            ts_warning(recorder->diagnostics, TS_NOWHERE, "refused a client above the limit of %d",
                       TS_MOST_CLIENTS);
            close(descriptor);
        }
    }
}

/* Streams cannot be mixed, so each client gets a capture of its own. */
static bool admit(Recorder *recorder, TsConnection *connection)
{
    connection->is_first = recorder->senders->len == 0;
    if (connection->is_first) {
        connection->destination = g_steal_pointer(&recorder->first_destination);
        recorder->first_bytes_us = g_get_monotonic_time();
    } else if (recorder->takes_one_client) {
        ts_warning(recorder->diagnostics, TS_NOWHERE,
                   "refused a second client; give -o a file's name to record several");
        return false;
    } else if (!(connection->destination =
                     ts_destination_open(recorder->options->output, recorder->diagnostics))) {
        return false;
    }
    g_ptr_array_add(recorder->senders, connection);
    return true;
}

static void receive(Recorder *recorder, TsConnection *connection)
{
    ssize_t count = read(connection->descriptor, recorder->piece, sizeof recorder->piece);
    bool is_new = !g_ptr_array_find(recorder->senders, connection, NULL);
    if (count <= 0 && is_new) {
        g_ptr_array_remove(recorder->connections, connection);
    } else if (count <= 0 || (is_new && !admit(recorder, connection))) {
        ts_connection_close(connection);
    } else if (!ts_connection_take(connection, recorder->piece, (size_t)count)) {
        ts_program_end(&recorder->program);
        ts_connection_stop(connection);
        ts_connection_close(connection);
        enter(recorder, AWAITING_EXIT);
    }
    recorder->last_bytes_us = g_get_monotonic_time();
}

static size_t open_count(const Recorder *recorder)
{
    size_t count = 0;
    for (guint i = 0; i < recorder->connections->len; i++)
        count += ((TsConnection *)recorder->connections->pdata[i])->descriptor >= 0;
    return count;
}

/* A client that has not answered may just be slow, with more to come. */
static bool have_clients_finished(const Recorder *recorder, int64_t now_us)
{
    for (guint i = 0; i < recorder->connections->len; i++)
        if (((TsConnection *)recorder->connections->pdata[i])->owes_echo)
            return false;
    return now_us - recorder->last_bytes_us > SILENCE_US;
}

static void wait_and_serve(Recorder *recorder)
{
    enum {
        OWN_COUNT = 2
    };
    struct pollfd polled[OWN_COUNT + TS_MOST_CLIENTS] = {
        {.fd = recorder->program.signals, .events = POLLIN},
        {.fd = recorder->listener->descriptor, .events = POLLIN}};
    TsConnection *connections[TS_MOST_CLIENTS];
    guint count = recorder->connections->len;
    for (guint i = 0; i < count; i++) {
        connections[i] = recorder->connections->pdata[i];
        polled[OWN_COUNT + i] = (struct pollfd){.fd = connections[i]->descriptor, .events = POLLIN};
    }
    poll(polled, OWN_COUNT + count, TICK_MS);

    for (unsigned requests = polled[0].revents ? ts_program_watch(&recorder->program) : 0;
         requests > 0; requests--)
        enter(recorder, recorder->phase == RECORDING ? AWAITING_EXIT : recorder->phase + 1);
    /* Also after the program's end, as it may have connected at the last moment. */
    if (polled[0].revents || polled[1].revents)
        accept_clients(recorder);
    for (guint i = 0; i < count; i++)
        if (polled[OWN_COUNT + i].revents)
            receive(recorder, connections[i]);
}

static void advance(Recorder *recorder, int64_t now_us)
{
    const TsRecordOptions *options = recorder->options;
    bool is_overdue = now_us - recorder->phase_start_us > GRACE_US;
    bool has_begun = recorder->senders->len > 0;
    if (recorder->program.pid == 0 && open_count(recorder) == 0 &&
        (has_begun || options->command[0] || recorder->phase > RECORDING)) {
        enter(recorder, DONE);
    } else if (recorder->phase == RECORDING && has_begun && options->duration_us > 0 &&
               now_us - recorder->first_bytes_us >= options->duration_us) {
        ts_program_end(&recorder->program);
        enter(recorder, AWAITING_EXIT);
    } else if (recorder->phase == AWAITING_EXIT && (recorder->program.pid == 0 || is_overdue)) {
        enter(recorder, DRAINING);
    } else if (recorder->phase == DRAINING &&
               (is_overdue || have_clients_finished(recorder, now_us))) {
        enter(recorder, DONE);
    }
}

static void serve_until_done(Recorder *recorder)
{
    const GPtrArray *senders = recorder->senders;
    while (recorder->phase < DONE) {
        wait_and_serve(recorder);
        advance(recorder, g_get_monotonic_time());
        if (recorder->options->output && senders->len > 0)
            ts_console_show_totals(&recorder->console, senders->pdata[senders->len - 1],
                                   recorder->first_bytes_us);
    }
    ts_console_hide_totals(&recorder->console);
}

static void save(const Recorder *recorder, const TsConnection *connection)
{
    TsDestination *destination = connection->destination;
    if (connection->has_wrong_choice || destination->size_bytes == 0)
        return;
    /* A run that failed is often worth a look, but is not worth an earlier capture. */
    bool may_replace =
        connection->is_first && ts_diagnostics_exit(recorder->diagnostics) == TS_EXIT_FINE;
    if (ts_destination_save(destination, may_replace ? TS_REPLACE_EARLIER : TS_REPLACE_NONE,
                            recorder->diagnostics))
        ts_console_show_saved(&recorder->console, connection);
}

static void list_counters(const Recorder *recorder, const TsConnection *connection)
{
    if (connection->has_directory)
        ts_console_list_counters(&recorder->console, &connection->client);
    else
        ts_error(recorder->diagnostics, TS_NOWHERE, "the client sent no counter directory");
}

static void conclude(Recorder *recorder)
{
    const TsRecordOptions *options = recorder->options;
    GPtrArray *senders = recorder->senders;
    ts_program_report(&recorder->program, recorder->diagnostics);
    for (guint i = 0; i < senders->len; i++)
        ts_connection_conclude(senders->pdata[i]);
    if (senders->len == 0 || ((TsConnection *)senders->pdata[0])->packet_count == 0)
        ts_error(recorder->diagnostics, TS_NOWHERE, "no client sent a packet to '%s'%s",
                 options->address,
                 options->command[0] ? "; does the program switch profiling on?" : "");
    for (guint i = 0; i < senders->len; i++)
        (options->output ? save : list_counters)(recorder, senders->pdata[i]);
}

static bool start(Recorder *recorder)
{
    const TsRecordOptions *options = recorder->options;
    const TsDestination *destination = recorder->first_destination;
    if (destination && isatty(destination->descriptor)) {
        ts_failure(
            recorder->diagnostics,
            "a capture is not for a terminal; name a file, or pipe it to 'tracesmith decode -'");
        return false;
    }
    recorder->takes_one_client = !destination || !destination->temporary;
    if (!(recorder->listener = ts_listener_open(options->address, recorder->diagnostics)))
        return false;
    if (options->command[0])
        return ts_program_launch(&recorder->program, options->command, recorder->listener->address,
                                 !destination || g_str_equal(options->output, "-"),
                                 recorder->diagnostics);
    ts_console_show_waiting(&recorder->console, options->address);
    return true;
}

void ts_record(const TsRecordOptions *options, TsDiagnostics *diagnostics)
{
    TsDestination *destination = NULL;
    if (options->output && !options->replaces_any_file &&
        !ts_destination_check(options->output, "capture", ts_is_capture, options->protocol->stream,
                              diagnostics))
        return;
    if (options->output && !(destination = ts_destination_open(options->output, diagnostics)))
        return;

    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GPtrArray) connections =
        g_ptr_array_new_with_free_func((GDestroyNotify)ts_connection_free);
    g_autoptr(GPtrArray) senders = g_ptr_array_new();
    g_autofree Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){.options = options,
                           .diagnostics = diagnostics,
                           .console = {.templates = templates},
                           .first_destination = destination,
                           .connections = connections,
                           .senders = senders};
    ts_program_prepare(&recorder->program);
    if (start(recorder)) {
        serve_until_done(recorder);
        conclude(recorder);
    }
    ts_listener_close(recorder->listener);
    ts_destination_close(recorder->first_destination);
    g_ptr_array_set_size(connections, 0);
    ts_program_release(&recorder->program);
}
