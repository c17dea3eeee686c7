#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16
};

/* Returns the terminated bytes, or NULL with `errno` set, to EFBIG if they pass the limit. */
static char *read_all(TsArena *arena, int descriptor, size_t limit_bytes, size_t *size_bytes)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return NULL;
    /* Pipes do not tell their size, and a file may grow. */
    size_t expected_bytes = S_ISREG(status.st_mode) ? (size_t)status.st_size : 0;
    char *bytes = NULL;
    for (*size_bytes = 0; expected_bytes <= limit_bytes && *size_bytes <= limit_bytes;) {
        char *larger = ts_arena_alloc(arena, expected_bytes + 1);
        bytes = bytes ? memcpy(larger, bytes, *size_bytes) : larger;
        while (*size_bytes <= expected_bytes) {
            ssize_t count = read(descriptor, bytes + *size_bytes, expected_bytes + 1 - *size_bytes);
            if (count <= 0)
                return count == 0 ? bytes : NULL;
            *size_bytes += (size_t)count;
        }
        expected_bytes = MIN(*size_bytes * 2, limit_bytes);
    }
    errno = EFBIG;
    return NULL;
}

TsText *ts_file_read(TsArena *arena, const char *path, size_t limit_bytes,
                     TsDiagnostics *diagnostics)
{
    TsText *text = TS_NEW(arena, TsText, 1);
    text->path = ts_arena_strdup(arena, path);
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    text->text =
        descriptor < 0 ? NULL : read_all(arena, descriptor, limit_bytes, &text->size_bytes);
    if (!text->text && errno == EFBIG)
        ts_error(diagnostics, ((TsLocation){text, 0, 0}), "the file is above the limit of %zu MiB",
                 limit_bytes >> 20);
    else if (!text->text)
        ts_failure(diagnostics, "cannot read '%s': %s", path, g_strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    if (!text->text)
        return NULL;

    static const char mark[] = "\xEF\xBB\xBF";
    if (strncmp(text->text, mark, strlen(mark)) == 0) {
        text->text += strlen(mark);
        text->size_bytes -= strlen(mark);
    }
    return text;
}

bool ts_file_holds(const char *path, const char *data, size_t size_bytes)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    struct stat status;
    bool is_same = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                   (size_t)status.st_size == size_bytes;
    for (size_t at = 0; is_same && at < size_bytes;) {
        char chunk[CHUNK_BYTES];
        ssize_t count = read(descriptor, chunk, MIN(sizeof chunk, size_bytes - at));
        is_same = count > 0 && memcmp(chunk, data + at, (size_t)count) == 0;
        at += (size_t)count;
    }
    close(descriptor);
    return is_same;
}

bool ts_folder_make(const char *path, TsDiagnostics *diagnostics)
{
    if (g_mkdir_with_parents(path, 0777) == 0)
        return true;
    ts_failure(diagnostics, "cannot make the folder '%s': %s", path, g_strerror(errno));
    return false;
}

bool ts_file_replace(const char *path, const char *data, size_t size_bytes,
                     TsDiagnostics *diagnostics)
{
    if (ts_file_holds(path, data, size_bytes))
        return true;
    g_autofree char *folder = g_path_get_dirname(path);
    if (!ts_folder_make(folder, diagnostics))
        return false;
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(
            path, data, (gssize)size_bytes,
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, &error))
        ts_failure(diagnostics, "cannot write '%s': %s", path, error->message);
    return !error;
}

bool ts_file_write_all(int descriptor, const char *data, size_t size_bytes)
{
    size_t at = 0;
    for (ssize_t count; at < size_bytes; at += (size_t)count)
        if ((count = write(descriptor, data + at, size_bytes - at)) <= 0)
            break;
    return at == size_bytes;
}

bool ts_file_create(const char *path, const char *data, size_t size_bytes)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    bool is_written = ts_file_write_all(descriptor, data, size_bytes);
    if (close(descriptor) == 0 && is_written)
        return true;
    int cause = errno;
    unlink(path);
    errno = cause;
    return false;
}

bool ts_file_create_whole(int folder, const char *name, const char *data, size_t size_bytes)
{
    int descriptor = openat(folder, ".", O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    char unnamed[sizeof "/proc/self/fd/2147483647"];
    g_snprintf(unnamed, sizeof unnamed, "/proc/self/fd/%d", descriptor);
    bool is_made = ts_file_write_all(descriptor, data, size_bytes) &&
                   linkat(AT_FDCWD, unnamed, folder, name, AT_SYMLINK_FOLLOW) == 0;
    close(descriptor);
    return is_made;
}
