/* The file is a run of terminated strings: the digest, then the fields below, then the paths. */
#include "site/stamp.h"

#include <sys/stat.h>

enum {
    FIELD_MESSAGES,
    FIELD_WARNING_COUNT,
    FIELD_FILE_COUNT,
    FIELD_FIRST_PATH,
};

/* A file system that keeps only whole seconds may round a date down by this much. */
enum {
    COARSEST_DATE_SECONDS = 2
};

static void digest_text(GChecksum *digest, const char *text)
{
    g_checksum_update(digest, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* A missing file counts too: it may appear. Returns when the file last changed. */
static struct timespec digest_file(GChecksum *digest, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        status = (struct stat){0};
    int64_t facts[] = {status.st_size,         (int64_t)status.st_ino, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec,  status.st_ctim.tv_nsec};
    g_checksum_update(digest, (const guchar *)facts, sizeof facts);
    return status.st_ctim;
}

TsStamp ts_stamp_begin(TsArena *arena, const char *cache_folder, const char *folder,
                       const TsConfig *config, const TsInputs *inputs)
{
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_MD5);
    digest_text(key, TS_VERSION);
    digest_file(key, "/proc/self/exe");
    digest_text(key, config->digest);
    for (size_t i = 0; i < inputs->count; i++)
        digest_text(key, inputs->files[i].path);

    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_MD5, absolute, -1);
    TsStamp stamp = {.path = ts_arena_printf(arena, "%s/%s.stamp", cache_folder, name),
                     .key = ts_arena_strdup(arena, g_checksum_get_string(key))};
    clock_gettime(CLOCK_REALTIME_COARSE, &stamp.started);
    return stamp;
}

size_t ts_stamp_check(const TsStamp *stamp, TsDiagnostics *diagnostics)
{
    g_autofree char *content = NULL;
    size_t size_bytes;
    if (!g_file_get_contents(stamp->path, &content, &size_bytes, NULL))
        return 0;
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    digest_text(digest, stamp->key);
    const char *fields[FIELD_FIRST_PATH];
    size_t count = 0;
    for (size_t at = strlen(content) + 1; at < size_bytes; at += strlen(content + at) + 1) {
        digest_text(digest, content + at);
        if (count < FIELD_FIRST_PATH)
            fields[count++] = content + at;
        else
            digest_file(digest, content + at);
    }
    if (count < FIELD_FIRST_PATH || strcmp(content, g_checksum_get_string(digest)) != 0)
        return 0;
    ts_diagnostics_replay(diagnostics, fields[FIELD_MESSAGES],
                          g_ascii_strtoull(fields[FIELD_WARNING_COUNT], NULL, 10));
    return g_ascii_strtoull(fields[FIELD_FILE_COUNT], NULL, 10);
}

static void add_field(GString *fields, GChecksum *digest, const char *text)
{
    g_string_append_len(fields, text, (gssize)strlen(text) + 1);
    digest_text(digest, text);
}

static void add_count(GString *fields, GChecksum *digest, size_t count)
{
    g_autofree char *text = g_strdup_printf("%zu", count);
    add_field(fields, digest, text);
}

static bool is_before(struct timespec change, struct timespec start)
{
    if (change.tv_nsec == 0)
        change.tv_sec += COARSEST_DATE_SECONDS;
    return change.tv_sec != start.tv_sec ? change.tv_sec < start.tv_sec
                                         : change.tv_nsec < start.tv_nsec;
}

void ts_stamp_write(const TsStamp *stamp, TsList read, TsList written,
                    const TsDiagnostics *messages)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    g_autoptr(GString) fields = g_string_new(NULL);
    digest_text(digest, stamp->key);
    add_field(fields, digest, ts_diagnostics_text(messages));
    add_count(fields, digest, ts_diagnostics_count(messages, TS_WARNING));
    add_count(fields, digest, written.count);
    TS_EACH(char, path, read) {
        add_field(fields, digest, path);
        if (!is_before(digest_file(digest, path), stamp->started))
            return;
    }
    TS_EACH(char, path, written) {
        add_field(fields, digest, path);
        digest_file(digest, path);
    }
    const char *sum = g_checksum_get_string(digest);
    g_string_prepend_len(fields, sum, (gssize)strlen(sum) + 1);

    /* Without a stamp the next run is only slower, so a failure is not reported. */
    g_autofree char *folder = g_path_get_dirname(stamp->path);
    g_mkdir_with_parents(folder, 0777);
    g_file_set_contents_full(stamp->path, fields->str, (gssize)fields->len,
                             G_FILE_SET_CONTENTS_NONE, 0666, NULL);
}
