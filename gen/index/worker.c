#include "index/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 20,
    MEMORY_LIMIT_GIB = 8,
    // A worker that is blocked uses no processor time, but one on a busy machine is not hung.
    WALL_SECONDS_PER_SECOND = 10,
};

struct TsWorker {
    pid_t process; // negative if it could not be started
    int pipe;      // negative once all has been read
    GString *reply;
};

typedef struct {
    TsWork work;
    void (*sequel)(void *context);
    void *context;
    unsigned seconds;
} Job;

static void lower_limit(int resource, rlim_t value)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) == 0 && value < limit.rlim_cur) {
        limit.rlim_cur = value;
        setrlimit(resource, &limit);
    }
}

static void confine(unsigned seconds)
{
    lower_limit(RLIMIT_CORE, 0);
    lower_limit(RLIMIT_CPU, seconds);
    alarm(seconds * WALL_SECONDS_PER_SECOND);
    // The limit on memory comes on top of what is mapped already, which a sanitiser makes vast.
    g_autofree char *sizes = NULL;
    if (g_file_get_contents("/proc/self/statm", &sizes, NULL, NULL))
        lower_limit(RLIMIT_AS, g_ascii_strtoull(sizes, NULL, 10) * (rlim_t)getpagesize() +
                                   ((rlim_t)MEMORY_LIMIT_GIB << 30));
}

static _Noreturn void serve(Job job, int pipe)
{
    // A worker's worker must not hold its reply open, or the reader waits until both are torn down.
    static int own_pipe = -1;
    if (own_pipe >= 0)
        close(own_pipe);
    own_pipe = pipe;
    static const int signals[] = {SIGALRM, SIGXCPU, SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        signal(signals[i], SIG_DFL);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (job.seconds)
        confine(job.seconds);

    GString *reply = g_string_new(NULL);
    job.work(job.context, reply);
    alarm(0);
    // The size marks a whole reply, so that nobody waits while this process is torn down.
    size_t size_bytes = reply->len;
    g_string_append_len(reply, (const char *)&size_bytes, sizeof size_bytes);
    for (size_t sent = 0; sent < reply->len;) {
        ssize_t count = write(pipe, reply->str + sent, reply->len - sent);
        if (count < 0 && errno != EINTR)
            _exit(EXIT_FAILURE);
        sent += (size_t)MAX(count, 0);
    }
    close(pipe);
    // Waiting comes first, which leaves this processor to the reader of the reply.
    ts_workers_reap();
    if (job.sequel)
        job.sequel(job.context);
    _exit(EXIT_SUCCESS);
}

/* Nobody asks how a worker ended if it ended well, and each would count as a process. */
static void reap_successes(void)
{
    for (;;) {
        siginfo_t child = {0};
        if (waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT) != 0 ||
            child.si_code != CLD_EXITED || child.si_status != EXIT_SUCCESS)
            return;
        waitpid(child.si_pid, NULL, 0);
    }
}

static TsWorker *start(Job job)
{
    reap_successes();
    TsWorker *worker = g_new(TsWorker, 1);
    *worker = (TsWorker){.process = -1, .pipe = -1, .reply = g_string_new(NULL)};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return worker;
    fcntl(ends[1], F_SETPIPE_SZ, CHUNK_BYTES);
    worker->process = fork();
    if (worker->process == 0) {
        close(ends[0]);
        serve(job, ends[1]);
    }
    close(ends[1]);
    worker->pipe = ends[0];
    return worker;
}

TsWorker *ts_worker_start(TsWork work, void *context, unsigned seconds)
{
    return start((Job){work, NULL, context, seconds});
}

TsWorker *ts_worker_start_with_sequel(TsWork work, void (*sequel)(void *context), void *context)
{
    return start((Job){work, sequel, context, 0});
}

static void receive(TsWorker *worker)
{
    size_t length = worker->reply->len;
    g_string_set_size(worker->reply, length + CHUNK_BYTES);
    ssize_t count = read(worker->pipe, worker->reply->str + length, CHUNK_BYTES);
    g_string_truncate(worker->reply, length + (size_t)MAX(count, 0));
    if (count == 0 || (count < 0 && errno != EINTR)) {
        close(worker->pipe);
        worker->pipe = -1;
    }
}

size_t ts_workers_wait(TsWorker *const *workers, size_t count, int milliseconds)
{
    g_autofree struct pollfd *pipes = g_new0(struct pollfd, count);
    for (;;) {
        for (size_t i = 0; i < count; i++) {
            if (workers[i]->pipe < 0)
                return i;
            pipes[i] = (struct pollfd){.fd = workers[i]->pipe, .events = POLLIN};
        }
        if (poll(pipes, count, milliseconds) == 0)
            return count;
        for (size_t i = 0; i < count; i++)
            if (pipes[i].revents)
                receive(workers[i]);
    }
}

void ts_workers_reap(void)
{
    while (wait(NULL) > 0)
        continue;
}

static bool strip_size(GString *reply)
{
    size_t size_bytes;
    if (reply->len < sizeof size_bytes)
        return false;
    memcpy(&size_bytes, reply->str + reply->len - sizeof size_bytes, sizeof size_bytes);
    g_string_truncate(reply, reply->len - sizeof size_bytes);
    return size_bytes == reply->len;
}

static TsWorkerEnd cause_of_end(pid_t process)
{
    int status = 0;
    if (process < 0 || TEMP_FAILURE_RETRY(waitpid(process, &status, 0)) < 0)
        return TS_WORKER_LOST;
    if (WIFEXITED(status))
        return TS_WORKER_CRASHED;
    switch (WTERMSIG(status)) {
    case SIGALRM:
    case SIGXCPU:
        return TS_WORKER_HUNG;
    case SIGHUP:
    case SIGINT:
    case SIGKILL:
    case SIGTERM:
        return TS_WORKER_LOST;
    default:
        return TS_WORKER_CRASHED;
    }
}

TsWorkerEnd ts_worker_finish(TsWorker *worker, GString **reply)
{
    ts_workers_wait(&worker, 1, -1);
    TsWorkerEnd end = strip_size(worker->reply) ? TS_WORKER_DONE : cause_of_end(worker->process);
    if (end == TS_WORKER_DONE && reply)
        *reply = worker->reply;
    else
        g_string_free(worker->reply, TRUE);
    g_free(worker);
    return end;
}

void ts_worker_cancel(TsWorker *worker)
{
    if (worker->process > 0)
        kill(worker->process, SIGKILL);
    ts_worker_finish(worker, NULL);
}
