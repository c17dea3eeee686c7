/** @file
 * What a recorder prints, other than diagnostics.
 */
#ifndef TS_CAPTURE_CONSOLE_H
#define TS_CAPTURE_CONSOLE_H

#include "capture/connection.h"
#include "template/template.h"

typedef struct {
    TsTemplates *templates;
    int64_t shown_us; /**< When the live totals were, or 0 if they are not on the screen. */
} TsConsole;

void ts_console_show_waiting(const TsConsole *console, const char *address);

/** Keeps a line of running totals up to date, if standard error is a terminal. */
void ts_console_show_totals(TsConsole *console, const TsConnection *connection, int64_t start_us);
void ts_console_hide_totals(TsConsole *console);

void ts_console_show_saved(const TsConsole *console, const TsConnection *connection);

/** This alone goes to standard output. */
void ts_console_list_counters(const TsConsole *console, const TsClient *client);

#endif
