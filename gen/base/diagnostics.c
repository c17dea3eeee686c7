#include "base/diagnostics.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* A longer source line is shown only around the fault. */
enum {
    EXCERPT_CONTEXT_BYTES = 120
};

/* Each message scans its text for the line, so without an end to them time would be quadratic. */
enum {
    MOST_SHOWN_ERRORS = 1000
};

struct TsDiagnostics {
    GMutex lock;
    GString *pending;
    bool collects;
    bool uses_colour;
    size_t counts[TS_FAILURE + 1];
};

static const struct {
    const char *word;
    const char *colour;
} severities[] = {
    [TS_NOTE] = {"note", "\033[1;36m"},
    [TS_WARNING] = {"warning", "\033[1;35m"},
    [TS_ERROR] = {"error", "\033[1;31m"},
    [TS_FAILURE] = {"error", "\033[1;31m"},
};

static bool starts_character(char byte)
{
    return (byte & 0xC0) != 0x80;
}

static const char *location_start(TsLocation location)
{
    return location.text->text + MIN(location.offset, location.text->size_bytes);
}

TsPosition ts_location_position(TsLocation location)
{
    TsPosition position = {1, 1};
    if (!location.text || !location.text->text)
        return position;
    const char *line = location.text->text;
    const char *at = location_start(location);
    for (const char *end; (end = memchr(line, '\n', (size_t)(at - line))); line = end + 1)
        position.line++;
    for (; line < at; line++)
        position.column += starts_character(*line);
    return position;
}

TsDiagnostics *ts_diagnostics_new_collector(void)
{
    TsDiagnostics *diagnostics = g_new0(TsDiagnostics, 1);
    g_mutex_init(&diagnostics->lock);
    diagnostics->pending = g_string_new(NULL);
    diagnostics->collects = true;
    return diagnostics;
}

TsDiagnostics *ts_diagnostics_new(void)
{
    TsDiagnostics *diagnostics = ts_diagnostics_new_collector();
    diagnostics->collects = false;
    diagnostics->uses_colour = isatty(STDERR_FILENO) && !g_getenv("NO_COLOR");
    return diagnostics;
}

void ts_diagnostics_free(TsDiagnostics *diagnostics)
{
    if (!diagnostics)
        return;
    g_string_free(diagnostics->pending, TRUE);
    g_mutex_clear(&diagnostics->lock);
    g_free(diagnostics);
}

/* Control characters in a user's text must not reach the terminal. */
static void append_printable(GString *out, const char *text, size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(out, g_unichar_iscntrl(character) && *at != '\t' ? ' ' : character);
    }
}

static void append_excerpt(GString *out, TsLocation location, unsigned line)
{
    const char *text = location.text->text;
    const char *text_end = text + location.text->size_bytes;
    const char *at = location_start(location);
    const char *start = at;
    const char *end = at;
    while (start > text && start[-1] != '\n' &&
           (at - start < EXCERPT_CONTEXT_BYTES || !starts_character(*start)))
        start--;
    while (end < text_end && *end != '\n' && *end != '\r' &&
           (end - at < EXCERPT_CONTEXT_BYTES || !starts_character(*end)))
        end++;

    g_string_append_printf(out, "%5u | ", line);
    append_printable(out, start, (size_t)(end - start));
    g_string_append(out, "\n      | ");
    for (const char *c = start; c < at; c++)
        if (starts_character(*c))
            g_string_append_c(out, *c == '\t' ? '\t' : ' ');
    g_string_append_c(out, '^');
    for (const char *c = at + 1; c < end && (size_t)(c - at) < location.length; c++)
        if (starts_character(*c))
            g_string_append_c(out, '~');
    g_string_append_c(out, '\n');
}

static void flush(TsDiagnostics *diagnostics)
{
    if (diagnostics->collects)
        return;
    fputs(diagnostics->pending->str, stderr);
    g_string_truncate(diagnostics->pending, 0);
}

/* Counts the message, and says whether it is still to be shown. */
static bool admit(TsDiagnostics *diagnostics, TsSeverity severity)
{
    g_mutex_lock(&diagnostics->lock);
    diagnostics->counts[severity]++;
    size_t errors = diagnostics->counts[TS_ERROR];
    if (severity == TS_ERROR && errors == MOST_SHOWN_ERRORS + 1) {
        g_string_append(diagnostics->pending, "tracesmith: note: further errors are not shown\n");
        flush(diagnostics);
    }
    g_mutex_unlock(&diagnostics->lock);
    return errors <= MOST_SHOWN_ERRORS || severity == TS_FAILURE;
}

void ts_report(TsDiagnostics *diagnostics, TsSeverity severity, TsLocation location,
               const char *format, ...)
{
    if (!admit(diagnostics, severity))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const char *origin = location.text ? location.text->path : "tracesmith";
    bool has_source = location.text && location.text->text;
    TsPosition position = ts_location_position(location);

    g_mutex_lock(&diagnostics->lock);
    GString *out = diagnostics->pending;
    append_printable(out, origin, strlen(origin));
    if (has_source)
        g_string_append_printf(out, ":%u:%u", position.line, position.column);
    g_string_append_printf(out, ": %s%s:%s ",
                           diagnostics->uses_colour ? severities[severity].colour : "",
                           severities[severity].word, diagnostics->uses_colour ? "\033[0m" : "");
    append_printable(out, message, strlen(message));
    g_string_append_c(out, '\n');
    if (has_source)
        append_excerpt(out, location, position.line);
    flush(diagnostics);
    g_mutex_unlock(&diagnostics->lock);
}

const char *ts_diagnostics_text(const TsDiagnostics *collector)
{
    return collector->pending->str;
}

void ts_diagnostics_drain(TsDiagnostics *diagnostics, TsDiagnostics *collector)
{
    g_mutex_lock(&diagnostics->lock);
    g_string_append(diagnostics->pending, collector->pending->str);
    g_string_truncate(collector->pending, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(collector->counts); i++) {
        diagnostics->counts[i] += collector->counts[i];
        collector->counts[i] = 0;
    }
    flush(diagnostics);
    g_mutex_unlock(&diagnostics->lock);
}

void ts_diagnostics_replay(TsDiagnostics *diagnostics, const char *text, size_t warning_count)
{
    g_autoptr(TsDiagnostics) collector = ts_diagnostics_new_collector();
    g_string_append(collector->pending, text);
    collector->counts[TS_WARNING] = warning_count;
    ts_diagnostics_drain(diagnostics, collector);
}

size_t ts_diagnostics_count(const TsDiagnostics *diagnostics, TsSeverity severity)
{
    return diagnostics->counts[severity];
}

size_t ts_diagnostics_fault_count(const TsDiagnostics *diagnostics)
{
    return diagnostics->counts[TS_ERROR] + diagnostics->counts[TS_FAILURE];
}

TsExit ts_diagnostics_exit(const TsDiagnostics *diagnostics)
{
    if (diagnostics->counts[TS_FAILURE] > 0)
        return TS_EXIT_FAILURE;
    return diagnostics->counts[TS_ERROR] > 0 ? TS_EXIT_FAULTS : TS_EXIT_FINE;
}
