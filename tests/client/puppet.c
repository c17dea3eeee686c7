/* A profiled program that does what standard input says, and answers each line with a line. */
#include "armnn_sampler.h"
#include "armnn_schema.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static armnn_entity span = ARMNN_NO_ENTITY;
static armnn_entity network = ARMNN_NO_ENTITY;

static void declare_network(bool is_on, void *name)
{
    if (is_on)
        armnn_declare(network, ARMNN_LABEL_NETWORK, name);
}

static void start(char *words)
{
    tsm_options options = {.patience_ms = 20000};
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " ")) {
        const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : "";
        options.address = strstr(word, "address=") == word ? value : options.address;
        options.file = strstr(word, "file=") == word ? value : options.file;
        options.process_name = strstr(word, "name=") == word ? value : options.process_name;
        options.also_connects |= strcmp(word, "both") == 0;
        options.trusts_any_user |= strcmp(word, "trusting") == 0;
        options.is_polled |= strcmp(word, "polled") == 0;
        options.patience_ms = strcmp(word, "hasty") == 0 ? 20 : options.patience_ms;
        options.memory_bytes = strcmp(word, "tiny") == 0 ? 2000 : options.memory_bytes;
    }
    const char *problem = armnn_client_start(&options);
    printf("%s", problem ? problem : "started");
}

static void *end_on_queue(void *unused)
{
    armnn_end_at(span, 2000, 7);
    return unused;
}

static void *record_and_stay(void *recorded)
{
    armnn_end(armnn_begin(ARMNN_LABEL_LAYER, "sleeper"));
    pthread_barrier_wait(recorded);
    for (;;)
        pause();
}

static void *record_and_end(void *unused)
{
    armnn_event();
    return unused;
}

static void run_thread(void *(*work)(void *))
{
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
}

static void leave_thread_running(void)
{
    static pthread_barrier_t recorded;
    pthread_t thread;
    pthread_barrier_init(&recorded, NULL, 2);
    pthread_create(&thread, NULL, record_and_stay, &recorded);
    pthread_barrier_wait(&recorded);
}

/* The child records before and after it starts a client of its own. */
static void fork_child(char *options)
{
    const pid_t child = fork();
    if (child == 0) {
        armnn_end(armnn_begin(ARMNN_LABEL_LAYER, "too early"));
        start(options);
        armnn_end(armnn_begin(ARMNN_LABEL_LAYER, "child"));
        exit(0);
    }
    waitpid(child, NULL, 0);
}

/* Prints how far our timestamps ever lie outside the clock's readings, and any step back. */
static void compare_clocks(void)
{
    int64_t ahead = 0, behind = 0, back = 0, last = 0;
    for (int i = 0; i < 400000; i++) {
        const int64_t before = (int64_t)tsm_system_clock();
        const int64_t ours = (int64_t)armnn_now();
        const int64_t after = (int64_t)tsm_system_clock();
        ahead = ours - after > ahead ? ours - after : ahead;
        behind = before - ours > behind ? before - ours : behind;
        back = last - ours > back ? last - ours : back;
        last = ours;
    }
    printf("%" PRId64 " %" PRId64 " %" PRId64, ahead, behind, back);
}

/* Pushes the local ids from 0 up, for the first backend of the first schema that has one. */
static void push(size_t count)
{
    static armnn_sample samples[2000];
    for (size_t i = 0; i < count; i++)
        samples[i] = (armnn_sample){(uint16_t)i, (uint32_t)(100 + i)};
    printf("%d", armnn_push_samples(tsm_armnn_members.next->backends[0], 77, samples, count));
}

static bool record(const char *command, char *rest)
{
    if (strcmp(command, "begin") == 0) {
        span = armnn_begin(ARMNN_LABEL_LAYER, rest);
    } else if (strcmp(command, "begin-on-queue") == 0) {
        span = armnn_begin_at(ARMNN_LABEL_WORKLOAD_EXECUTION, NULL, 1000, 7);
        armnn_runs(span, network);
    } else if (strcmp(command, "end") == 0) {
        armnn_end(span);
    } else if (strcmp(command, "end-on-queue") == 0) {
        run_thread(end_on_queue);
    } else if (strcmp(command, "tag") == 0) {
        armnn_tag(span, armnn_label("note"), rest);
    } else if (strcmp(command, "mark") == 0) {
        armnn_mark(ARMNN_NO_ENTITY, ARMNN_EVENT_CLASS_START_OF_LIFE);
    } else if (strcmp(command, "load") == 0) {
        network = tsm_next_guid();
        armnn_client_listen(declare_network, strdup(rest));
        armnn_add_network_loads(1);
    } else if (strcmp(command, "push") == 0) {
        push(strtoul(rest, NULL, 10));
    } else if (strcmp(command, "close-stderr") == 0) {
        close(STDERR_FILENO);
    } else if (strcmp(command, "leave") == 0) {
        pthread_exit(NULL);
    } else if (strcmp(command, "complain") == 0) {
        fputs(rest, stderr);
    } else if (strcmp(command, "sleeper") == 0) {
        leave_thread_running();
    } else if (strcmp(command, "threads") == 0) {
        for (long i = strtol(rest, NULL, 10); i > 0; i--)
            run_thread(record_and_end);
    } else {
        return false;
    }
    return true;
}

int main(void)
{
    static char line[16384];
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\n")] = '\0';
        char *rest = line + strcspn(line, " ");
        if (*rest)
            *rest++ = '\0';
        if (strcmp(line, "start") == 0)
            start(rest);
        else if (strcmp(line, "stop") == 0)
            printf("%" PRIu64, armnn_client_stop());
        else if (strcmp(line, "flush") == 0)
            printf("%d", armnn_client_flush());
        else if (strcmp(line, "poll") == 0)
            printf("%d", armnn_client_poll());
        else if (strcmp(line, "is-on") == 0)
            printf("%d", armnn_timeline_is_on());
        else if (strcmp(line, "fork") == 0)
            fork_child(rest);
        else if (strcmp(line, "clocks") == 0)
            compare_clocks();
        else if (!record(line, rest))
            return 2;
        putchar('\n');
        fflush(stdout);
    }
    return 0;
}
