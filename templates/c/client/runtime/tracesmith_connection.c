{{>c/common.c#runtime_banner}}
/** @file
 * The socket and the file, as transports.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
#include "tracesmith_connection.h"

#if !TSM_BARE_METAL

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static int tsm_descriptor_of(void *context)
{
    return (int)(intptr_t)context;
}

/* Closes a descriptor, leaves `errno` alone, and returns -1. */
static int tsm_abandon(int descriptor)
{
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return -1;
}

int tsm_above_standard(int descriptor)
{
    if (descriptor < 0 || descriptor > STDERR_FILENO)
        return descriptor;
    const int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    tsm_abandon(descriptor);
    return moved;
}

static ptrdiff_t tsm_socket_result(ssize_t size)
{
    if (size > 0)
        return size;
    return size < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : TSM_GONE;
}

static ptrdiff_t tsm_socket_write(void *context, const uint8_t *data, size_t size)
{
    return tsm_socket_result(send(tsm_descriptor_of(context), data, size, MSG_NOSIGNAL));
}

static ptrdiff_t tsm_socket_read(void *context, uint8_t *data, size_t capacity)
{
    return tsm_socket_result(recv(tsm_descriptor_of(context), data, capacity, 0));
}

static void tsm_socket_close(void *context)
{
    /* With commands left unread, the server would see a reset in place of the stream's end. */
    uint8_t unread[256];
    shutdown(tsm_descriptor_of(context), SHUT_RDWR);
    while (tsm_socket_read(context, unread, sizeof unread) > 0)
        continue;
    close(tsm_descriptor_of(context));
}

/* An abstract socket has no permissions, so anyone could be listening. */
static bool tsm_socket_is_trusted(int descriptor)
{
    struct ucred server;
    socklen_t size = sizeof server;
    if (getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &server, &size) != 0)
        return false;
    errno = EPERM;
    return server.uid == 0 || server.uid == geteuid();
}

int tsm_socket_open(tsm_transport *transport, const char *address, bool trusts_any_user)
{
    struct sockaddr_un name;
    memset(&name, 0, sizeof name);
    name.sun_family = AF_UNIX;
    if (strlen(address) >= sizeof name.sun_path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    /* The zeros after an abstract name are part of it, as Arm NN passes the whole struct. */
    memcpy(name.sun_path + (strchr(address, '/') ? 0 : 1), address, strlen(address));

    const int descriptor = tsm_above_standard(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (descriptor < 0)
        return -1;
    if (connect(descriptor, (const struct sockaddr *)&name, sizeof name) != 0 ||
        !(trusts_any_user || tsm_socket_is_trusted(descriptor)))
        return tsm_abandon(descriptor);
    const tsm_transport opened = {tsm_socket_write, tsm_socket_read, tsm_socket_close,
                                  (void *)(intptr_t)descriptor};
    *transport = opened;
    return descriptor;
}

/* A closed pipe or a limit on the size of files must not end a program that polls. */
static ssize_t tsm_write_quietly(int descriptor, const uint8_t *data, size_t size)
{
    const struct timespec no_wait = {0, 0};
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    const ssize_t written = write(descriptor, data, size);
    const int cause = errno;
    /* A pipe may take some of the bytes and still raise its signal. */
    if (written != (ssize_t)size)
        sigtimedwait(&fatal, NULL, &no_wait);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return written;
}

/* Writes all or nothing, so that even on a full disk the file ends with a whole packet. */
static ptrdiff_t tsm_file_write(void *context, const uint8_t *data, size_t size)
{
    const int descriptor = tsm_descriptor_of(context);
    size_t done = 0;
    while (done < size) {
        const ssize_t written = tsm_write_quietly(descriptor, data + done, size - done);
        if (written > 0) {
            done += (size_t)written;
        } else if (written == 0 || errno != EINTR) {
            const int cut = ftruncate(descriptor, lseek(descriptor, 0, SEEK_CUR) - (off_t)done);
            (void)cut; /* A pipe cannot be cut. */
            return TSM_GONE;
        }
    }
    return (ptrdiff_t)size;
}

static void tsm_file_close(void *context)
{
    /* A child that is being spawned still has a copy, which would keep the lock. */
    flock(tsm_descriptor_of(context), LOCK_UN);
    close(tsm_descriptor_of(context));
}

/* Two writers would tear each other's streams, so the file is emptied only once it is ours. */
static bool tsm_file_claim(int descriptor)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return true;
    /* A file system that has no locks is still written to. */
    const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    /* Once a file has been cut, ext4 makes closing it wait for the disk. */
    return !is_taken && (lseek(descriptor, 0, SEEK_END) == 0 ||
                         (ftruncate(descriptor, 0) == 0 && lseek(descriptor, 0, SEEK_SET) == 0));
}

int tsm_file_open(tsm_transport *transport, const char *path)
{
    const int descriptor = tsm_above_standard(open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    if (descriptor < 0)
        return -1;
    if (!tsm_file_claim(descriptor))
        return tsm_abandon(descriptor);
    const tsm_transport opened = {tsm_file_write, NULL, tsm_file_close,
                                  (void *)(intptr_t)descriptor};
    *transport = opened;
    return descriptor;
}

#endif
