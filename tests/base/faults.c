/* Preloaded, it spoils the calls that change the disk, from the one numbered FAULT_AT on.
 * FAULT is "kill", or "full" for a disk with no room. It makes the file FAULT_MARK when it strikes.
 * The processes that the program starts are left alone. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static pid_t program;
static atomic_long call_count;

__attribute__((constructor)) static void note_program(void)
{
    program = getpid();
}

static bool fails(bool needs_room)
{
    const char *at = getenv("FAULT_AT");
    const char *fault = getenv("FAULT");
    if (!at || !fault || getpid() != program || ++call_count < strtol(at, NULL, 10))
        return false;
    syscall(SYS_mkdirat, AT_FDCWD, getenv("FAULT_MARK"), 0777);
    if (strcmp(fault, "kill") == 0)
        kill(program, SIGKILL);
    errno = ENOSPC;
    return needs_room;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
ssize_t write(int descriptor, const void *data, size_t size)
{
    struct stat status;
    bool is_file =
        descriptor > STDERR_FILENO && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    return is_file && fails(true) ? -1 : syscall(SYS_write, descriptor, data, size);
}

int renameat(int from_folder, const char *from, int to_folder, const char *to)
{
    bool is_new = faccessat(to_folder, to, F_OK, 0) != 0;
    return fails(is_new) ? -1 : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
}

int linkat(int from_folder, const char *from, int to_folder, const char *to, int flags)
{
    return fails(true) ? -1 : (int)syscall(SYS_linkat, from_folder, from, to_folder, to, flags);
}

int rename(const char *from, const char *to)
{
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int unlinkat(int folder, const char *path, int flags)
{
    return fails(false) ? -1 : (int)syscall(SYS_unlinkat, folder, path, flags);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
