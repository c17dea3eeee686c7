#include "capture/program.h"

#include "capture/listener.h"

#include <spawn.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

void ts_program_prepare(TsProgram *program)
{
    /* The last two become failed writes. */
    static const int held[] = {SIGINT, SIGTERM, SIGCHLD, SIGPIPE, SIGXFSZ};
    sigset_t mask;
    sigemptyset(&mask);
    for (size_t i = 0; i < G_N_ELEMENTS(held); i++)
        sigaddset(&mask, held[i]);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        sigaddset(&mask, SIGHUP);
    signal(SIGCHLD, SIG_DFL);
    *program = (TsProgram){.signals = signalfd(-1, &mask, SFD_CLOEXEC | SFD_NONBLOCK)};
    sigprocmask(SIG_BLOCK, &mask, &program->usual_mask);
}

void ts_program_release(TsProgram *program)
{
    ts_program_watch(program);
    close(program->signals);
    sigprocmask(SIG_SETMASK, &program->usual_mask, NULL);
}

bool ts_program_launch(TsProgram *program, char *const *command, const char *address,
                       bool yields_output, TsDiagnostics *diagnostics)
{
    g_auto(GStrv) environment =
        g_environ_setenv(g_get_environ(), TS_ADDRESS_VARIABLE, address, TRUE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &program->usual_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (yields_output)
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);

    pid_t pid = 0;
    int error = posix_spawnp(&pid, command[0], &actions, &attributes, command, environment);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error)
        ts_failure(diagnostics, "cannot run '%s': %s", command[0], g_strerror(error));
    program->name = command[0];
    program->pid = error ? 0 : pid;
    return !error;
}

unsigned ts_program_watch(TsProgram *program)
{
    unsigned request_count = 0;
    struct signalfd_siginfo info;
    while (read(program->signals, &info, sizeof info) == sizeof info) {
        int number = (int)info.ssi_signo;
        if (number != SIGINT && number != SIGTERM && number != SIGHUP)
            continue;
        request_count++;
        program->stop_signal = number;
        /* A terminal's Ctrl-C has reached the program already. */
        if (program->pid > 0 && !(number == SIGINT && info.ssi_code == SI_KERNEL))
            kill(program->pid, number);
    }
    if (program->pid > 0 && waitpid(program->pid, &program->wait_status, WNOHANG) == program->pid)
        program->pid = 0;
    return request_count;
}

void ts_program_end(TsProgram *program)
{
    if (program->pid > 0 && !program->stop_signal) {
        program->stop_signal = SIGTERM;
        kill(program->pid, SIGTERM);
    }
}

void ts_program_report(const TsProgram *program, TsDiagnostics *diagnostics)
{
    int status = program->wait_status;
    if (program->pid > 0)
        ts_warning(diagnostics, TS_NOWHERE, "'%s' is still running, as process %d", program->name,
                   program->pid);
    else if (WIFSIGNALED(status) && WTERMSIG(status) != program->stop_signal)
        ts_error(diagnostics, TS_NOWHERE, "'%s' was ended by a signal: %s", program->name,
                 g_strsignal(WTERMSIG(status)));
    else if (WIFEXITED(status) && WEXITSTATUS(status) != 0 && !program->stop_signal)
        ts_error(diagnostics, TS_NOWHERE, "'%s' failed with exit status %d", program->name,
                 WEXITSTATUS(status));
}
