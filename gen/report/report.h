/** @file
 * One self-contained XHTML page about a capture or about Arm NN's profiler JSON.
 */
#ifndef TS_REPORT_REPORT_H
#define TS_REPORT_REPORT_H

#include "capture/protocol.h"

typedef struct {
    const char *input;  /**< "-" for standard input. */
    const char *output; /**< "-" for standard output. */
    const TsProtocol *protocol;
    bool replaces_any_file; /**< Otherwise only an earlier report is replaced. */
} TsReportOptions;

/** A damaged capture gets a page of what precedes the damage, and an error. */
void ts_write_report(const TsReportOptions *options, TsDiagnostics *diagnostics);

#endif
