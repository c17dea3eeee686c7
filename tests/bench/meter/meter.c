/* meter FILE COMMAND...: runs the command, and writes to the file its status, its wall and CPU
 * seconds, and the peak bytes of its largest process.
 *
 * Linux counts the memory of whatever starts a program toward that program's peak, so the starter
 * has to be far smaller than Python. */
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double seconds(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

int main(int argc, char **argv)
{
    /* Workers that outlive the command become ours, so that they are counted too. */
    if (argc < 3 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0)
        return 2;
    const double start = now_seconds();
    const pid_t command = fork();
    if (command == 0) {
        execvp(argv[2], argv + 2);
        perror(argv[2]);
        _exit(127);
    }
    int status;
    if (command < 0 || waitpid(command, &status, 0) < 0)
        return 2;
    const double wall = now_seconds() - start;
    while (wait(NULL) > 0)
        continue;

    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    FILE *figures = fopen(argv[1], "w");
    if (!figures)
        return 2;
    fprintf(figures, "%d %.9f %.6f %ld\n",
            WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), wall,
            seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss * 1024);
    return fclose(figures) != 0;
}
