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
#define STAGING_NAME ".tracesmith-staging"

struct TsOutput {
    char *folder;
    char *staging;
    int lock_descriptor;
    TsDiagnostics *diagnostics;
    TsReplaceable is_replaceable;
    void *replaceable_context;
    GHashTable *earlier; /* the names in the list when the folder was opened */

    GMutex lock;         /* guards the rest */
    GHashTable *current; /* the names written or kept */
    GPtrArray *staged;   /* names; each file waits in the staging folder under its index */
    bool has_failed;
};

static bool stays_inside(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++)
        if (!**part || strcmp(*part, ".") == 0 || strcmp(*part, "..") == 0)
            return false;
    return *name && !strchr(name, '\n') && !g_str_has_prefix(name, ".tracesmith-");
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

static void read_list(TsOutput *output)
{
    g_autoptr(GPtrArray) names = ts_output_listed(output->folder);
    for (unsigned i = 0; i < names->len; i++)
        g_hash_table_add(output->earlier, g_steal_pointer(&names->pdata[i]));
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static bool write_list(TsOutput *output, GHashTable *names)
{
    unsigned count;
    g_autofree char **sorted = (char **)g_hash_table_get_keys_as_array(names, &count);
    qsort(sorted, count, sizeof *sorted, compare_names);
    g_autoptr(GString) list = g_string_new(NULL);
    for (unsigned i = 0; i < count; i++)
        g_string_append_c(g_string_append(list, sorted[i]), '\n');
    g_autofree char *path = g_build_filename(output->folder, LIST_NAME, NULL);
    return ts_file_replace(path, list->str, list->len, output->diagnostics);
}

static void clear_staging(const TsOutput *output)
{
    g_autoptr(GDir) folder = g_dir_open(output->staging, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(output->staging, name, NULL);
        unlink(path);
    }
    rmdir(output->staging);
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
    output->staging = g_build_filename(folder, STAGING_NAME, NULL);
    output->lock_descriptor = descriptor;
    output->diagnostics = diagnostics;
    output->earlier = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    output->current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    output->staged = g_ptr_array_new_with_free_func(g_free);
    g_mutex_init(&output->lock);
    clear_staging(output);
    read_list(output);
    return output;
}

void ts_output_close(TsOutput *output)
{
    if (!output)
        return;
    clear_staging(output);
    (void)flock(output->lock_descriptor, LOCK_UN);
    close(output->lock_descriptor);
    g_mutex_clear(&output->lock);
    g_ptr_array_unref(output->staged);
    g_hash_table_unref(output->current);
    g_hash_table_unref(output->earlier);
    g_free(output->staging);
    g_free(output->folder);
    g_free(output);
}

void ts_output_allow_replacing(TsOutput *output, TsReplaceable is_replaceable, void *context)
{
    output->is_replaceable = is_replaceable;
    output->replaceable_context = context;
}

/* Only the first failure is told: a full disk would otherwise repeat it for every page. */
static void fail(TsOutput *output, const char *path, const char *cause)
{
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

static char *staged_path(const TsOutput *output, unsigned index)
{
    return g_strdup_printf("%s/%u", output->staging, index);
}

static void stage(TsOutput *output, const char *name, const char *path, const char *data,
                  size_t size_bytes)
{
    g_mutex_lock(&output->lock);
    unsigned index = output->staged->len;
    g_ptr_array_add(output->staged, g_strdup(name));
    int cause = index == 0 && mkdir(output->staging, 0777) != 0 ? errno : 0;
    g_mutex_unlock(&output->lock);

    g_autofree char *waiting = staged_path(output, index);
    if (cause || !ts_file_create(waiting, data, size_bytes))
        fail(output, path, g_strerror(cause ? cause : errno));
}

static bool may_replace(const TsOutput *output, const char *name, const char *path)
{
    return g_hash_table_contains(output->earlier, name) ||
           (output->is_replaceable && output->is_replaceable(path, output->replaceable_context));
}

void ts_output_write(TsOutput *output, const char *name, const char *data, size_t size_bytes)
{
    g_autofree char *path = g_build_filename(output->folder, name, NULL);
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    if (!exists && errno != ENOENT)
        fail(output, path, g_strerror(errno));
    else if (!stays_inside(name))
        fail(output, path, "the name leads out of the output folder");
    else if (!claim(output, name))
        fail(output, path, "two outputs have this name");
    else if (exists && ts_file_holds(path, data, size_bytes))
        return;
    else if (exists && (S_ISDIR(status.st_mode) || !may_replace(output, name, path)))
        fail(output, path,
             "it exists and Tracesmith did not write it; move it or choose another "
             "output folder");
    else
        stage(output, name, path, data, size_bytes);
}

bool ts_output_keep(TsOutput *output, const char *name)
{
    g_autofree char *path = g_build_filename(output->folder, name, NULL);
    if (!g_hash_table_contains(output->earlier, name) || access(path, F_OK) != 0)
        return false;
    claim(output, name);
    return true;
}

static void publish(TsOutput *output, unsigned index)
{
    const char *name = output->staged->pdata[index];
    g_autofree char *waiting = staged_path(output, index);
    g_autofree char *path = g_build_filename(output->folder, name, NULL);
    g_autofree char *folder = strchr(name, '/') ? g_path_get_dirname(path) : NULL;
    if ((folder && g_mkdir_with_parents(folder, 0777) != 0) || rename(waiting, path) != 0)
        fail(output, path, g_strerror(errno));
}

/* Removes a file, then the folders that it leaves empty. */
static void remove_stale(const TsOutput *output, const char *name)
{
    g_autofree char *relative = g_strdup(name);
    unlinkat(output->lock_descriptor, relative, 0);
    for (char *slash; (slash = strrchr(relative, '/'));) {
        *slash = '\0';
        unlinkat(output->lock_descriptor, relative, AT_REMOVEDIR);
    }
}

bool ts_output_commit(TsOutput *output)
{
    /* New names are listed before their files appear, so that a kill leaves no file of ours
     * looking like the user's. */
    for (unsigned i = 0; i < output->staged->len; i++)
        g_hash_table_add(output->earlier, g_strdup(output->staged->pdata[i]));
    if (output->has_failed || !write_list(output, output->earlier))
        return false;
    for (unsigned i = 0; i < output->staged->len && !output->has_failed; i++)
        publish(output, i);
    if (output->has_failed)
        return false;

    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, output->earlier);
    for (void *name; g_hash_table_iter_next(&iterator, &name, NULL);)
        if (!g_hash_table_contains(output->current, name))
            remove_stale(output, name);
    return write_list(output, output->current);
}

size_t ts_output_changed_count(const TsOutput *output)
{
    return output->staged->len;
}
