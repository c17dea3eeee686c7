#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    CHUNK_BYTES = 1 << 16
};

/* Reads until the end, or until just past the limit. Pipes do not tell their size. */
static bool read_all(int descriptor, GString *content, size_t limit_bytes)
{
    char chunk[CHUNK_BYTES];
    ssize_t count = 0;
    while (content->len <= limit_bytes && (count = read(descriptor, chunk, sizeof chunk)) > 0)
        g_string_append_len(content, chunk, count);
    return count >= 0;
}

TsText *ts_file_read(TsArena *arena, const char *path, size_t limit_bytes,
                     TsDiagnostics *diagnostics)
{
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(GString) content = g_string_new(NULL);
    bool is_read = descriptor >= 0 && read_all(descriptor, content, limit_bytes);
    if (!is_read)
        ts_failure(diagnostics, "cannot read '%s': %s", path, g_strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    if (!is_read)
        return NULL;

    TsText *text = TS_NEW(arena, TsText, 1);
    text->path = ts_arena_strdup(arena, path);
    if (content->len > limit_bytes) {
        ts_error(diagnostics, ((TsLocation){text, 0, 0}), "the file is above the limit of %zu MiB",
                 limit_bytes >> 20);
        return NULL;
    }
    size_t mark_bytes = g_str_has_prefix(content->str, "\xEF\xBB\xBF") ? 3 : 0;
    text->size_bytes = content->len - mark_bytes;
    text->text = ts_arena_copy(arena, content->str + mark_bytes, text->size_bytes);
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

bool ts_file_create(const char *path, const char *data, size_t size_bytes)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    size_t at = 0;
    for (ssize_t count; at < size_bytes; at += (size_t)count)
        if ((count = write(descriptor, data + at, size_bytes - at)) <= 0)
            break;
    if (close(descriptor) == 0 && at == size_bytes)
        return true;
    int cause = errno;
    unlink(path);
    errno = cause;
    return false;
}
