/* Runs a worker for each target, and reports what they found, each finding once. */
#include "base/parallel.h"
#include "check/checker.h"
#include "index/worker.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    WORKER_SECONDS = 600,
    MOST_FINDINGS = 20
};

typedef struct {
    TsMismatch finding;
    TsList targets; /* char */
} Shared;

typedef struct {
    TsArena *arena;
    TsDiagnostics *diagnostics;
    TsList findings;   /* Shared */
    GHashTable *known; /* Shared, by its places */
    GHashTable *texts; /* TsText, by path */
    GPtrArray *files_read;
} Gatherer;

static void work(void *context, GString *reply)
{
    TsChecker *checker = context;
    checker->arena = ts_arena_new();
    checker->faulty_halves = g_hash_table_new(NULL, NULL);
    g_variant_builder_init(&checker->findings, G_VARIANT_TYPE("a" TS_FINDING_FORMAT));
    g_variant_builder_init(&checker->files_read, G_VARIANT_TYPE_BYTESTRING_ARRAY);
    ts_check_target(checker);
    GVariant *both = g_variant_new(TS_REPLY_FORMAT, &checker->findings, &checker->files_read);
    g_string_append_len(reply, g_variant_get_data(both), (gssize)g_variant_get_size(both));
}

static const char *keep_path(TsArena *arena, const char *escaped)
{
    g_autofree char *path = g_strcompress(escaped);
    return ts_arena_strdup(arena, path);
}

static void gather_one(Gatherer *gatherer, GVariant *value, const char *target)
{
    TsArena *arena = gatherer->arena;
    TsMismatch found = {0};
    guint64 origin = 0;
    g_variant_get(value, "(u(&suu&s)(&suu&s)(t&s))", &found.severity, &found.place.path,
                  &found.place.offset, &found.place.length, &found.message, &found.aside_place.path,
                  &found.aside_place.offset, &found.aside_place.length, &found.aside, &origin,
                  &found.expectation);
    char *key = ts_arena_printf(arena, "%s:%u:%" PRIu64 ":%s", found.place.path, found.place.offset,
                                (uint64_t)origin, found.message);
    Shared *shared = g_hash_table_lookup(gatherer->known, key);
    if (!shared) {
        /* A worker is a fork, so the schema has the same address there. */
        found.origin = (const TsInfo *)(uintptr_t)origin;
        found.place.path = keep_path(arena, found.place.path);
        found.aside_place.path = keep_path(arena, found.aside_place.path);
        found.message = ts_arena_strdup(arena, found.message);
        found.aside = ts_arena_strdup(arena, found.aside);
        found.expectation = ts_arena_strdup(arena, found.expectation);
        shared = TS_NEW(arena, Shared, 1);
        shared->finding = found;
        g_hash_table_insert(gatherer->known, key, shared);
        ts_list_add(arena, &gatherer->findings, shared);
    }
    if (shared->targets.count == 0 || shared->targets.items[shared->targets.count - 1] != target)
        ts_list_add(arena, &shared->targets, target);
}

static void gather(Gatherer *gatherer, TsWorker *worker, const char *target)
{
    g_autoptr(GString) reply = NULL;
    target = target ? target : "the host";
    TsWorkerEnd end = ts_worker_finish(worker, &reply);
    if (end != TS_WORKER_DONE) {
        ts_failure(gatherer->diagnostics, "the check for %s %s", target,
                   end == TS_WORKER_HUNG      ? "took too long"
                   : end == TS_WORKER_CRASHED ? "crashed, or ran out of memory"
                                              : "could not run to its end");
        return;
    }
    g_autoptr(GVariant) both = g_variant_new_from_data(G_VARIANT_TYPE(TS_REPLY_FORMAT), reply->str,
                                                       reply->len, TRUE, NULL, NULL);
    g_autoptr(GVariant) findings = NULL;
    g_autofree const char **paths = NULL;
    g_variant_get(both, "(*^a&ay)", &findings, &paths);
    for (const char **path = paths; gatherer->files_read && *path; path++)
        g_ptr_array_add(gatherer->files_read, g_strdup(*path));
    for (size_t i = 0; i < g_variant_n_children(findings); i++) {
        g_autoptr(GVariant) finding = g_variant_get_child_value(findings, i);
        gather_one(gatherer, finding, target);
    }
}

/* Clang's offsets count a byte order mark, so the file is read exactly as it is. */
static TsLocation locate(Gatherer *gatherer, TsCPlace place)
{
    if (!*place.path)
        return TS_NOWHERE;
    TsText *text = g_hash_table_lookup(gatherer->texts, place.path);
    if (!text) {
        text = TS_NEW(gatherer->arena, TsText, 1);
        text->path = place.path;
        g_autofree char *content = NULL;
        if (g_file_get_contents(place.path, &content, &text->size_bytes, NULL))
            text->text = ts_arena_copy(gatherer->arena, content, text->size_bytes);
        g_hash_table_insert(gatherer->texts, (char *)place.path, text);
    }
    return (TsLocation){text, place.offset, place.length};
}

static void report(Gatherer *gatherer, const Shared *shared, bool names_targets)
{
    const TsMismatch *finding = &shared->finding;
    g_autoptr(GString) message = g_string_new(finding->message);
    for (size_t i = 0; names_targets && i < shared->targets.count; i++)
        g_string_append_printf(message, "%s%s%s", i == 0 ? " (for " : ", ",
                               (const char *)shared->targets.items[i],
                               i + 1 == shared->targets.count ? ")" : "");
    bool has_only_origin = finding->origin && !*finding->place.path && !*finding->expectation;
    ts_report(gatherer->diagnostics, finding->severity,
              has_only_origin ? finding->origin->location : locate(gatherer, finding->place), "%s",
              message->str);
    if (*finding->aside)
        ts_note(gatherer->diagnostics, locate(gatherer, finding->aside_place), "%s",
                finding->aside);
    if (finding->origin && !has_only_origin)
        ts_note(gatherer->diagnostics, finding->origin->location, "%s", finding->expectation);
}

static void report_all(Gatherer *gatherer, size_t target_count)
{
    size_t shown[TS_FAILURE + 1] = {0};
    size_t left_out = 0;
    TS_EACH(const Shared, shared, gatherer->findings) {
        if (shown[shared->finding.severity]++ < MOST_FINDINGS)
            report(gatherer, shared, shared->targets.count < target_count);
        else
            left_out++;
    }
    if (left_out > 0)
        ts_note(gatherer->diagnostics, TS_NOWHERE, "%zu more are not shown", left_out);
}

static bool can_read(const char *path, GFileTest kind, TsDiagnostics *diagnostics)
{
    bool is_readable = access(path, R_OK) == 0;
    if (is_readable && g_file_test(path, kind))
        return true;
    ts_failure(diagnostics, "cannot read '%s': %s", path,
               !is_readable                 ? g_strerror(errno)
               : kind == G_FILE_TEST_IS_DIR ? "it is not a folder"
                                            : "it is not a file");
    return false;
}

bool ts_check(const TsSchemaSet *set, const TsCheckOptions *options, TsDiagnostics *diagnostics)
{
    bool can_start = can_read(options->folder, G_FILE_TEST_IS_DIR, diagnostics);
    for (const char *const *source = options->sources; source && *source; source++)
        can_start &= can_read(*source, G_FILE_TEST_IS_REGULAR, diagnostics);
    if (!can_start)
        return false;

    g_autoptr(TsArena) arena = ts_arena_new();
    TsList targets = {0};
    if (!options->skips_host)
        ts_list_add(arena, &targets, NULL);
    for (const char *const *target = options->targets; target && *target; target++)
        if (!g_strv_contains(target + 1, *target))
            ts_list_add(arena, &targets, *target);

    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    Gatherer gatherer = {arena, diagnostics, {0}, known, texts, options->files_read};
    size_t earlier_faults = ts_diagnostics_fault_count(diagnostics);
    TsWorker **workers = TS_NEW(arena, TsWorker *, targets.count);
    for (size_t started = 0, finished = 0; finished < targets.count; finished++) {
        for (; started < MIN(targets.count, finished + ts_job_count()); started++) {
            TsChecker checker = {.set = set, .options = options, .target = targets.items[started]};
            workers[started] = ts_worker_start(work, &checker, WORKER_SECONDS);
        }
        gather(&gatherer, workers[finished], targets.items[finished]);
    }
    report_all(&gatherer, targets.count);
    return earlier_faults == ts_diagnostics_fault_count(diagnostics);
}
