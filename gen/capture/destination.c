#include "capture/destination.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_free(const char *path, TsRecogniser is_ours, const void *context)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode) || status.st_size == 0)
        return !S_ISBLK(status.st_mode);
    g_autoptr(TsDiagnostics) ignored = ts_diagnostics_new_collector();
    g_autoptr(TsCaptureSource) source = ts_capture_open(path, ignored);
    return source && is_ours(source, context);
}

bool ts_destination_check(const char *path, const char *kind, TsRecogniser is_ours,
                          const void *context, TsDiagnostics *diagnostics)
{
    if (is_free(path, is_ours, context))
        return true;
    ts_failure(diagnostics, "'%s' exists and is no %s; choose another name, or add --force", path,
               kind);
    return false;
}

static bool fail(const TsDestination *destination, TsDiagnostics *diagnostics)
{
    ts_failure(diagnostics, "cannot write '%s': %s", destination->path, g_strerror(errno));
    return false;
}

static int open_beside(TsDestination *destination)
{
    /* A link stays a link. */
    char *target = g_file_test(destination->path, G_FILE_TEST_IS_SYMLINK)
                       ? realpath(destination->path, NULL)
                       : NULL;
    if (target) {
        g_free(destination->path);
        destination->path = target;
    }
    destination->temporary = g_strconcat(destination->path, ".XXXXXX.part", NULL);
    /* What replaces a private file is private too. */
    int mode = destination->earlier.st_mode ? (int)(destination->earlier.st_mode & 0666) : 0666;
    return g_mkstemp_full(destination->temporary, O_WRONLY | O_CLOEXEC, mode);
}

TsDestination *ts_destination_open(const char *path, TsDiagnostics *diagnostics)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (!ts_folder_make(folder, diagnostics))
        return NULL;
    TsDestination *destination = g_new0(TsDestination, 1);
    destination->path = g_strdup(path);
    if (strcmp(path, "-") == 0)
        destination->descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
    else if (!*path ||
             (stat(path, &destination->earlier) == 0 && !S_ISREG(destination->earlier.st_mode)))
        destination->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else
        destination->descriptor = open_beside(destination);
    if (destination->descriptor >= 0)
        return destination;
    fail(destination, diagnostics);
    ts_destination_close(destination);
    return NULL;
}

void ts_destination_close(TsDestination *destination)
{
    if (!destination)
        return;
    if (destination->descriptor >= 0) {
        close(destination->descriptor);
        if (destination->temporary)
            unlink(destination->temporary);
    }
    g_free(destination->temporary);
    g_free(destination->path);
    g_free(destination);
}

bool ts_destination_write(TsDestination *destination, const uint8_t *data, size_t size_bytes,
                          TsDiagnostics *diagnostics)
{
    for (size_t at = 0; at < size_bytes;) {
        ssize_t count = write(destination->descriptor, data + at, size_bytes - at);
        if (count < 0) {
            fail(destination, diagnostics);
            if (destination->temporary &&
                ftruncate(destination->descriptor, (off_t)destination->size_bytes) != 0)
                fail(destination, diagnostics);
            return false;
        }
        at += (size_t)count;
    }
    destination->size_bytes += size_bytes;
    return true;
}

/* Makes an empty file under the first name that is free, so that no other run takes it. */
static bool claim_name(TsDestination *destination)
{
    g_autofree char *wanted = g_strdup(destination->path);
    const char *slash = strrchr(wanted, '/');
    const char *name = slash ? slash + 1 : wanted;
    const char *dot = strrchr(name + 1, '.');
    int stem_length = (int)(dot ? (size_t)(dot - wanted) : strlen(wanted));
    for (unsigned number = 2; !ts_file_create(destination->path, "", 0); number++) {
        if (errno != EEXIST)
            return false;
        g_free(destination->path);
        destination->path =
            g_strdup_printf("%.*s.%u%s", stem_length, wanted, number, wanted + stem_length);
    }
    return true;
}

static bool holds_earlier_file(const TsDestination *destination)
{
    const struct stat *earlier = &destination->earlier;
    struct stat now;
    return earlier->st_mode && stat(destination->path, &now) == 0 &&
           now.st_ino == earlier->st_ino && now.st_mtim.tv_sec == earlier->st_mtim.tv_sec &&
           now.st_mtim.tv_nsec == earlier->st_mtim.tv_nsec;
}

static bool clear_the_way(TsDestination *destination, TsReplacement replacement)
{
    /* The earlier file goes only once this one is on the disk. */
    if (replacement != TS_REPLACE_NONE && destination->earlier.st_mode &&
        fdatasync(destination->descriptor) != 0)
        return false;
    return replacement == TS_REPLACE_ANY ||
           (replacement == TS_REPLACE_EARLIER && holds_earlier_file(destination)) ||
           claim_name(destination);
}

bool ts_destination_save(TsDestination *destination, TsReplacement replacement,
                         TsDiagnostics *diagnostics)
{
    g_autofree char *temporary = g_steal_pointer(&destination->temporary);
    if (!temporary ||
        (clear_the_way(destination, replacement) && rename(temporary, destination->path) == 0))
        return true;
    fail(destination, diagnostics);
    ts_note(diagnostics, TS_NOWHERE, "the new content is in '%s'", temporary);
    return false;
}
