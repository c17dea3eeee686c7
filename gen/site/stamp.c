#include "site/stamp.h"

#include "base/digest.h"
#include "base/file.h"
#include "index/index.h"

#include <stdio.h>
#include <sys/stat.h>

/* A file system that keeps only whole seconds may round a date down by this much. */
enum {
    COARSEST_DATE_SECONDS = 2
};

/* In a stamp this is followed by the messages, the search, and then each state and path. Each text
 * is terminated. */
typedef struct {
    uint64_t checksum; /* of all that follows it, and of the settings and inputs */
    uint64_t warning_count;
    uint64_t file_count;
} Header;

static uint64_t read_state(const char *path, struct timespec *changed)
{
    struct stat status;
    if (stat(path, &status) != 0)
        status = (struct stat){0};
    int64_t facts[] = {status.st_size,         (int64_t)status.st_ino, status.st_mtim.tv_sec,
                       status.st_mtim.tv_nsec, status.st_ctim.tv_sec,  status.st_ctim.tv_nsec};
    *changed = status.st_ctim;
    return ts_digest(facts, sizeof facts);
}

/* A hash that changes whenever the file or folder does, or appears or disappears. */
static uint64_t file_state(const char *path)
{
    return read_state(path, &(struct timespec){0});
}

TsStamp ts_stamp_begin(TsArena *arena, const char *cache_folder, const char *folder,
                       const TsConfig *config, const TsInputs *inputs)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    uint64_t program = ts_mix(ts_digest_text(TS_VERSION), file_state("/proc/self/exe"));
    TsStamp stamp = {
        .path = ts_arena_printf(arena, "%s/%016" G_GINT64_MODIFIER "x.stamp", cache_folder,
                                ts_digest_text(absolute)),
        .settings = ts_mix(program, ts_digest_text(config->digest)),
    };
    for (size_t i = 0; i < inputs->count; i++)
        stamp.inputs = ts_mix(stamp.inputs, ts_digest_text(inputs->files[i].path));
    clock_gettime(CLOCK_REALTIME_COARSE, &stamp.started);
    return stamp;
}

/* Without a stamp the next run is only slower, so a failure is not reported. */
static void save(const TsStamp *stamp, const GString *content)
{
    g_autofree char *folder = g_path_get_dirname(stamp->path);
    g_mkdir_with_parents(folder, 0777);
    remove(stamp->path);
    ts_file_create(stamp->path, content->str, content->len);
}

static uint64_t checksum(const TsStamp *stamp, const char *content, size_t size_bytes)
{
    size_t skipped = offsetof(Header, warning_count);
    return ts_mix(ts_mix(stamp->settings, stamp->inputs),
                  ts_digest(content + skipped, size_bytes - skipped));
}

size_t ts_stamp_check(const TsStamp *stamp, TsDiagnostics *diagnostics)
{
    size_t size_bytes;
    g_autofree char *content = NULL;
    Header header;
    if (!g_file_get_contents(stamp->path, &content, &size_bytes, NULL) ||
        size_bytes <= sizeof header)
        return 0;
    memcpy(&header, content, sizeof header);
    if (header.checksum != checksum(stamp, content, size_bytes))
        return 0;
    const char *messages = content + sizeof header;
    const char *search = strchr(messages, '\0') + 1;
    uint64_t state;
    for (const char *at = strchr(search, '\0') + 1; at + sizeof state < content + size_bytes;) {
        memcpy(&state, at, sizeof state);
        at += sizeof state;
        if (state != file_state(at))
            return 0;
        at = strchr(at, '\0') + 1;
    }
    if (!ts_index_search_holds(search))
        return 0;
    ts_diagnostics_replay(diagnostics, messages, header.warning_count);
    return header.file_count;
}

static void append_file(GString *content, uint64_t state, const char *path)
{
    g_string_append_len(content, (const char *)&state, sizeof state);
    g_string_append_c(g_string_append(content, path), '\0');
}

static bool is_before(struct timespec change, struct timespec start)
{
    if (change.tv_nsec == 0)
        change.tv_sec += COARSEST_DATE_SECONDS;
    return change.tv_sec != start.tv_sec ? change.tv_sec < start.tv_sec
                                         : change.tv_nsec < start.tv_nsec;
}

void ts_stamp_write(const TsStamp *stamp, TsList read, TsList files, const TsDiagnostics *messages)
{
    Header header = {0, ts_diagnostics_count(messages, TS_WARNING), files.count};
    g_autoptr(GString) content = g_string_new_len((const char *)&header, sizeof header);
    g_string_append_c(g_string_append(content, ts_diagnostics_text(messages)), '\0');
    g_string_append_c(g_string_append(content, stamp->search), '\0');
    TS_EACH(char, path, read) {
        struct timespec changed;
        append_file(content, read_state(path, &changed), path);
        if (!is_before(changed, stamp->started))
            return;
    }
    TS_EACH(char, path, files)
        append_file(content, file_state(path), path);
    header.checksum = checksum(stamp, content->str, content->len);
    memcpy(content->str, &header, sizeof header);
    save(stamp, content);
}
