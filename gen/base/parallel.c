#include "base/parallel.h"

#include <glib.h>
#include <libxml/parser.h>
#include <stdatomic.h>

enum {
    MOST_JOBS = 256
};

typedef struct {
    size_t count;
    TsTurn turn;
    void *context;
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

static void *take_turns(void *data)
{
    Loop *loop = data;
    unsigned thread = atomic_fetch_add(&loop->next_thread, 1);
    for (size_t index; (index = atomic_fetch_add(&loop->next_index, 1)) < loop->count;)
        loop->turn(index, thread, loop->context);
    return NULL;
}

/* Both libraries set themselves up on first use. Two threads can deadlock in libxml2's set-up, and
 * one that waits for GLib's has its errno changed, and takes a good number for a bad one. */
static void prepare_libraries(void)
{
    xmlInitParser();
    g_ascii_strtoull("0", NULL, 10);
}

void ts_parallel_for(size_t count, TsTurn turn, void *context)
{
    prepare_libraries();
    Loop loop = {.count = count, .turn = turn, .context = context};
    GThread *threads[MOST_JOBS];
    size_t jobs = ts_job_count();
    size_t started = 0;
    for (; started + 1 < MIN(jobs, count); started++)
        threads[started] = g_thread_new("tracesmith", take_turns, &loop);
    take_turns(&loop);
    while (started > 0)
        g_thread_join(threads[--started]);
}
