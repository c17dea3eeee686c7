#include "base/output.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define LIST_NAME ".tracesmith-files"
/* Staged files have this name and a number. Without one, it marks a folder that may hold some.
 * They have no folder of their own, as removing a folder can wait for the disk. */
#define STAGING_NAME ".tracesmith-staging"

typedef struct {
    unsigned number;
    bool is_new;
    char name[];
} Staged;

struct TsOutput {
    char *folder;
    int descriptor; /* of the folder; it holds the lock */
    TsDiagnostics *diagnostics;
    TsReplaceable is_replaceable;
    void *replaceable_context;
    GHashTable *earlier; /* the names in the list when the folder was opened */
    int new_list;        /* open until the commit if the folder was empty, else negative */

    GMutex lock;         /* guards the rest */
    GHashTable *current; /* the names written */
    GPtrArray *spared;   /* names that have become the user's */
    GPtrArray *staged;
    GPtrArray *shown; /* names that needed no staging */
    int mark_errno;   /* why the folder could not be marked */
    size_t changed_count;
    bool has_failed;
};

static bool stays_inside(const char *name)
{
    for (const char *part = name;; part++) {
        size_t length = strcspn(part, "/");
        if (length <= 2 && strspn(part, ".") == length)
            return false;
        if (!*(part += length))
            return !strpbrk(name, "\r\n") && !g_str_has_prefix(name, ".tracesmith-");
    }
}

GPtrArray *ts_output_listed(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_build_filename(folder, LIST_NAME, NULL);
    g_autofree char *list = NULL;
    if (!g_file_get_contents(path, &list, NULL, NULL))
        return names;
    char *rest = NULL;
    for (char *name = strtok_r(list, "\r\n", &rest); name; name = strtok_r(NULL, "\r\n", &rest))
        if (stays_inside(name))
            g_ptr_array_add(names, g_strdup(name));
    return names;
}

static void clear_staging(const TsOutput *output)
{
    if (faccessat(output->descriptor, STAGING_NAME, F_OK, AT_SYMLINK_NOFOLLOW) != 0)
        return;
    g_autoptr(GDir) folder = g_dir_open(output->folder, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (g_str_has_prefix(name, STAGING_NAME "-"))
            unlinkat(output->descriptor, name, 0);
    unlinkat(output->descriptor, STAGING_NAME, 0);
}

static int start_list_if_empty(const TsOutput *output)
{
    g_autoptr(GDir) folder = g_dir_open(output->folder, 0, NULL);
    int flags = O_WRONLY | O_APPEND | O_CREAT | O_EXCL | O_CLOEXEC;
    return folder && !g_dir_read_name(folder) ? openat(output->descriptor, LIST_NAME, flags, 0666)
                                              : -1;
}

TsOutput *ts_output_open(const char *folder, TsDiagnostics *diagnostics)
{
    if (!ts_folder_make(folder, diagnostics))
        return NULL;
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        ts_failure(diagnostics, "cannot open the folder '%s': %s", folder, g_strerror(errno));
        return NULL;
    }
    /* Some network file systems cannot lock folders; a single run is still safe there. */
    (void)flock(descriptor, LOCK_EX);

    TsOutput *output = g_new0(TsOutput, 1);
    output->folder = g_strdup(folder);
    output->descriptor = descriptor;
    output->diagnostics = diagnostics;
    output->earlier = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    output->current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    output->spared = g_ptr_array_new_with_free_func(g_free);
    output->staged = g_ptr_array_new_with_free_func(g_free);
    output->shown = g_ptr_array_new_with_free_func(g_free);
    output->new_list = start_list_if_empty(output);
    g_mutex_init(&output->lock);
    clear_staging(output);
    g_autoptr(GPtrArray) names = ts_output_listed(folder);
    for (unsigned i = 0; i < names->len; i++)
        g_hash_table_add(output->earlier, g_steal_pointer(&names->pdata[i]));
    return output;
}

/* Removes a file, then the folders that it leaves empty. */
static void remove_file(const TsOutput *output, const char *name)
{
    g_autofree char *relative = g_strdup(name);
    unlinkat(output->descriptor, relative, 0);
    for (char *slash; (slash = strrchr(relative, '/'));) {
        *slash = '\0';
        unlinkat(output->descriptor, relative, AT_REMOVEDIR);
    }
}

static void take_back_first_output(const TsOutput *output)
{
    for (unsigned i = 0; i < output->shown->len; i++)
        remove_file(output, output->shown->pdata[i]);
    close(output->new_list);
    remove_file(output, LIST_NAME);
}

void ts_output_close(TsOutput *output)
{
    if (!output)
        return;
    if (output->new_list >= 0)
        take_back_first_output(output);
    clear_staging(output);
    (void)flock(output->descriptor, LOCK_UN);
    close(output->descriptor);
    g_mutex_clear(&output->lock);
    g_ptr_array_unref(output->shown);
    g_ptr_array_unref(output->staged);
    g_ptr_array_unref(output->spared);
    g_hash_table_unref(output->current);
    g_hash_table_unref(output->earlier);
    g_free(output->folder);
    g_free(output);
}

void ts_output_allow_replacing(TsOutput *output, TsReplaceable is_replaceable, void *context)
{
    output->is_replaceable = is_replaceable;
    output->replaceable_context = context;
}

/* Only the first failure is told: a full disk would otherwise repeat it for every page. */
static void fail(TsOutput *output, const char *name, const char *cause)
{
    g_autofree char *path = g_build_filename(output->folder, name, NULL);
    g_mutex_lock(&output->lock);
    if (!output->has_failed)
        ts_failure(output->diagnostics, "cannot write '%s': %s", path, cause);
    output->has_failed = true;
    g_mutex_unlock(&output->lock);
}

static bool claim(TsOutput *output, const char *name)
{
    g_mutex_lock(&output->lock);
    bool is_new = g_hash_table_add(output->current, g_strdup(name));
    g_mutex_unlock(&output->lock);
    return is_new;
}

static const Staged *stage(TsOutput *output, const char *name, bool is_new, const char *data,
                           size_t size_bytes)
{
    size_t name_bytes = strlen(name) + 1;
    Staged *file = g_malloc(sizeof *file + name_bytes);
    memcpy(file->name, name, name_bytes);
    file->is_new = is_new;

    g_mutex_lock(&output->lock);
    file->number = output->staged->len;
    g_ptr_array_add(output->staged, file);
    g_autofree char *mark =
        file->number == 0 ? g_build_filename(output->folder, STAGING_NAME, NULL) : NULL;
    if (mark && !ts_file_create(mark, "", 0))
        output->mark_errno = errno;
    int cause = output->mark_errno;
    g_mutex_unlock(&output->lock);

    g_autofree char *path = g_strdup_printf("%s/" STAGING_NAME "-%u", output->folder, file->number);
    if (cause || !ts_file_create(path, data, size_bytes))
        fail(output, name, g_strerror(cause ? cause : errno));
    return file;
}

/* An empty folder has no earlier output to keep, so its files need not wait to be renamed in turn.
 */
static bool show_at_once(TsOutput *output, const char *name, const char *data, size_t size_bytes)
{
    g_autofree char *line = g_strconcat(name, "\n", NULL);
    if (output->new_list < 0 || strchr(name, '/') ||
        !ts_file_write_all(output->new_list, line, strlen(line)) ||
        !ts_file_create_whole(output->descriptor, name, data, size_bytes))
        return false;
    g_mutex_lock(&output->lock);
    g_ptr_array_add(output->shown, g_strdup(name));
    g_mutex_unlock(&output->lock);
    return true;
}

static bool may_replace(const TsOutput *output, const char *name, const char *path)
{
    return g_hash_table_contains(output->earlier, name) ||
           (output->is_replaceable && output->is_replaceable(path, output->replaceable_context));
}

static bool is_in_writable_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return access(folder, W_OK) == 0;
}

void ts_output_write(TsOutput *output, const char *name, const char *data, size_t size_bytes)
{
    g_autofree char *path = g_build_filename(output->folder, name, NULL);
    struct stat status;
    bool exists = fstatat(output->descriptor, name, &status, AT_SYMLINK_NOFOLLOW) == 0;
    if (!exists && errno != ENOENT)
        fail(output, name, g_strerror(errno));
    else if (!stays_inside(name))
        fail(output, name, "the name leads out of the output folder");
    else if (!claim(output, name))
        fail(output, name, "two outputs have this name");
    else if (exists && ts_file_holds(path, data, size_bytes))
        return;
    else if (exists && (S_ISDIR(status.st_mode) || !may_replace(output, name, path)))
        fail(output, name,
             "it exists and Tracesmith did not write it; move it or choose another "
             "output folder");
    else if (exists && strchr(name, '/') && !is_in_writable_folder(path))
        fail(output, name, g_strerror(EACCES));
    else if (exists || !show_at_once(output, name, data, size_bytes))
        stage(output, name, !exists, data, size_bytes);
}

bool ts_output_spare(TsOutput *output, const char *name, const char *original)
{
    struct stat here;
    struct stat there;
    if (fstatat(output->descriptor, name, &here, 0) != 0 || stat(original, &there) != 0 ||
        here.st_dev != there.st_dev || here.st_ino != there.st_ino)
        return false;
    g_mutex_lock(&output->lock);
    g_ptr_array_add(output->spared, g_strdup(name));
    g_mutex_unlock(&output->lock);
    return true;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static GString *list_of(GHashTable *names)
{
    unsigned count;
    g_autofree char **sorted = (char **)g_hash_table_get_keys_as_array(names, &count);
    qsort(sorted, count, sizeof *sorted, compare_names);
    GString *list = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++)
        g_string_append_c(g_string_append(list, sorted[i]), '\n');
    return list;
}

/* Does nothing after a failure, or for NULL. */
static void publish(TsOutput *output, const Staged *file)
{
    if (!file || output->has_failed)
        return;
    char waiting[sizeof STAGING_NAME "-4294967295"];
    g_snprintf(waiting, sizeof waiting, STAGING_NAME "-%u", file->number);
    const char *slash = strrchr(file->name, '/');
    g_autofree char *folder =
        slash ? g_strdup_printf("%s/%.*s", output->folder, (int)(slash - file->name), file->name)
              : NULL;
    if ((folder && g_mkdir_with_parents(folder, 0777) != 0) ||
        renameat(output->descriptor, waiting, output->descriptor, file->name) != 0)
        fail(output, file->name, g_strerror(errno));
}

/* Only a new name needs room on the disk. So those go first, and can be taken back. */
static void publish_changes(TsOutput *output, size_t count)
{
    Staged *const *files = (Staged *const *)output->staged->pdata;
    for (size_t i = 0; i < count; i++)
        publish(output, files[i]->is_new ? files[i] : NULL);
    for (size_t i = 0; output->has_failed && i < count; i++)
        if (files[i]->is_new)
            remove_file(output, files[i]->name);
    for (size_t i = 0; i < count; i++)
        publish(output, files[i]->is_new ? NULL : files[i]);
}

static void remove_stale_files(const TsOutput *output)
{
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, output->earlier);
    for (void *name; g_hash_table_iter_next(&iterator, &name, NULL);)
        if (!g_hash_table_contains(output->current, name))
            remove_file(output, name);
}

/* New names are listed before their files appear, and stale ones until theirs are gone. So a kill
 * leaves no file of ours looking like the user's. */
bool ts_output_commit(TsOutput *output)
{
    if (output->has_failed)
        return false;
    size_t staged_count = output->staged->len;
    output->changed_count = staged_count + output->shown->len;
    for (unsigned i = 0; i < output->spared->len; i++)
        g_hash_table_remove(output->earlier, output->spared->pdata[i]);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, output->current);
    for (void *name; g_hash_table_iter_next(&iterator, &name, NULL);)
        g_hash_table_add(output->earlier, g_strdup(name));

    g_autofree char *path = g_build_filename(output->folder, LIST_NAME, NULL);
    g_autoptr(GString) during = list_of(output->earlier);
    const Staged *first_list = ts_file_holds(path, during->str, during->len)
                                   ? NULL
                                   : stage(output, LIST_NAME, false, during->str, during->len);
    const Staged *last_list = NULL;
    if (g_hash_table_size(output->current) < g_hash_table_size(output->earlier)) {
        g_autoptr(GString) after = list_of(output->current);
        last_list = stage(output, LIST_NAME, false, after->str, after->len);
    }
    publish(output, first_list);
    if (!output->has_failed)
        publish_changes(output, staged_count);
    if (!output->has_failed)
        remove_stale_files(output);
    publish(output, last_list);
    if (output->has_failed)
        return false;
    unlinkat(output->descriptor, STAGING_NAME, 0);
    if (output->new_list >= 0)
        close(output->new_list);
    output->new_list = -1;
    return true;
}

size_t ts_output_changed_count(const TsOutput *output)
{
    return output->changed_count;
}
