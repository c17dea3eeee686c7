#include "base/parallel.h"

#include <glib.h>
#include <libxml/parser.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>

enum {
    MOST_JOBS = 256
};

typedef struct {
    size_t count;
    TsTurn turn;
    void *context;
    cpu_set_t processors;
    atomic_size_t next_index;
    atomic_uint next_thread;
} Loop;

unsigned ts_job_count(void)
{
    const char *setting = g_getenv("TRACESMITH_JOBS");
    guint64 count;
    if (setting && g_ascii_string_to_unsigned(setting, 10, 1, MOST_JOBS, &count, NULL))
        return (unsigned)count;
    return MIN(g_get_num_processors(), MOST_JOBS);
}

static void take_turns(Loop *loop)
{
    unsigned thread = atomic_fetch_add(&loop->next_thread, 1);
    for (size_t index; (index = atomic_fetch_add(&loop->next_index, 1)) < loop->count;)
        loop->turn(index, thread, loop->context);
}

static void *join_loop(void *data)
{
    Loop *loop = data;
    sched_setaffinity(0, sizeof loop->processors, &loop->processors);
    take_turns(loop);
    return NULL;
}

/* Both libraries set themselves up on first use. Two threads can deadlock in libxml2's set-up, and
 * one that waits for GLib's has its errno changed, and takes a good number for a bad one. */
static void prepare_libraries(void)
{
    xmlInitParser();
    g_ascii_strtoull("0", NULL, 10);
}

/* A new thread may wait behind its busy maker for milliseconds while other processors idle. So it
 * is sent to another one, and is then free to move again. */
static bool start_elsewhere(pthread_t *thread, Loop *loop)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    cpu_set_t others = loop->processors;
    CPU_CLR(sched_getcpu(), &others);
    if (CPU_COUNT(&others) > 0)
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    bool is_started = pthread_create(thread, &attributes, join_loop, loop) == 0;
    pthread_attr_destroy(&attributes);
    return is_started;
}

void ts_parallel_for(size_t count, TsTurn turn, void *context)
{
    prepare_libraries();
    Loop loop = {.count = count, .turn = turn, .context = context};
    sched_getaffinity(0, sizeof loop.processors, &loop.processors);
    pthread_t threads[MOST_JOBS];
    size_t jobs = ts_job_count();
    size_t started = 0;
    while (started + 1 < MIN(jobs, count) && start_elsewhere(&threads[started], &loop))
        started++;
    take_turns(&loop);
    while (started > 0)
        pthread_join(threads[--started], NULL);
}
