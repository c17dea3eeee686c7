/** @file
 * The program that a recorder launches, and the signals that concern the two of them.
 */
#ifndef TS_CAPTURE_PROGRAM_H
#define TS_CAPTURE_PROGRAM_H

#include "base/diagnostics.h"

#include <signal.h>
#include <sys/types.h>

typedef struct {
    int signals; /**< Readable when ts_program_watch() has something to do. */
    sigset_t usual_mask;
    const char *name;
    pid_t pid; /**< 0 unless it is running. */
    int wait_status;
    int stop_signal; /**< With which it was asked to end, or 0. */
} TsProgram;

/** Holds back the signals that would end this process. No program runs yet. */
void ts_program_prepare(TsProgram *program);

/** Lets signals through again. */
void ts_program_release(TsProgram *program);

/** Starts the command with the address in its environment. If `yields_output`, its standard
 * output goes to standard error. Reports why if it cannot. */
bool ts_program_launch(TsProgram *program, char *const *command, const char *address,
                       bool yields_output, TsDiagnostics *diagnostics);

/** Notices the program's end, and passes on requests to stop. Returns how many of those came. */
unsigned ts_program_watch(TsProgram *program);

/** Asks the program to end, unless it has been asked. */
void ts_program_end(TsProgram *program);

/** Reports an end that was neither a success nor asked for, or that it is still running. */
void ts_program_report(const TsProgram *program, TsDiagnostics *diagnostics);

#endif
