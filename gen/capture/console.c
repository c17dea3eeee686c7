#include "capture/console.h"

#include "capture/describe.h"

#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\033[K"
#define CUT_LONG_LINES "\033[?7l"
#define WRAP_LONG_LINES "\033[?7h"

enum {
    REFRESH_US = 100000
};

static void show(const TsConsole *console, const char *part, const TsObject *data, FILE *stream)
{
    g_autofree char *name = g_strconcat("capture/record.txt#", part, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    ts_render(console->templates, name, data, text);
    fputs(text->str, stream);
}

static TsObject *describe(TsArena *arena, const TsConnection *connection)
{
    TsObject *data = ts_object_new(arena);
    const TsDestination *destination = connection->destination;
    g_autofree char *size = g_format_size(destination->size_bytes);
    ts_describe_client(data, &connection->client);
    ts_set_text(data, "path", destination->path);
    ts_set_text(data, "size", ts_arena_strdup(arena, size));
    ts_set_flag(data, "is_cut", connection->is_given_up);
    ts_set_text(data, "packets", ts_describe_count(arena, connection->packet_count));
    return data;
}

void ts_console_show_waiting(const TsConsole *console, const char *address)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    TsObject *data = ts_object_new(arena);
    ts_set_text(data, "address", address);
    show(console, "waiting", data, stderr);
}

/* The cursor stays at the line's start, and a long line is cut, so it can always be erased. */
void ts_console_show_totals(TsConsole *console, const TsConnection *connection, int64_t start_us)
{
    int64_t now_us = g_get_monotonic_time();
    if (now_us - console->shown_us < REFRESH_US || !isatty(STDERR_FILENO))
        return;
    g_autoptr(TsArena) arena = ts_arena_new();
    TsObject *data = describe(arena, connection);
    ts_set_number(data, "seconds", (now_us - start_us) / G_USEC_PER_SEC);
    fputs(ERASE_LINE CUT_LONG_LINES, stderr);
    show(console, "live", data, stderr);
    fputs(WRAP_LONG_LINES "\r", stderr);
    console->shown_us = now_us;
}

void ts_console_hide_totals(TsConsole *console)
{
    if (console->shown_us)
        fputs(ERASE_LINE, stderr);
    console->shown_us = 0;
}

void ts_console_show_saved(const TsConsole *console, const TsConnection *connection)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    show(console, "saved", describe(arena, connection), stderr);
}

void ts_console_list_counters(const TsConsole *console, const TsClient *client)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    TsObject *data = ts_object_new(arena);
    TsItems items = ts_set_list(data, "counters");
    TS_EACH(const TsLiveCounter, counter, client->counters)
        ts_describe_counter(ts_add_item(items), counter);
    show(console, "list", data, stdout);
}
