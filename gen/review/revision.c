#include "review/revision.h"

#include "base/file.h"
#include "layout/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    const char *top; /* the work tree, without symbolic links */
    const char *commit;
} Checkout;

typedef struct {
    TsArena *arena;
    Checkout checkout;
    TsDiagnostics *diagnostics;
    bool has_found_any;
} Revision;

enum {
    MOST_LINKS = 40
};

/* Returns what git printed, up to a little past the limit of a schema, or NULL if it failed.
 * The arguments end with NULL. */
static TsText *run_git(TsArena *arena, const char *folder, const char *const *arguments,
                       GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (const char *const *word =
             (const char *[]){"git", "--literal-pathspecs", "-C", folder, NULL};
         *word; word++)
        g_ptr_array_add(words, (char *)*word);
    do
        g_ptr_array_add(words, (char *)*arguments);
    while (*arguments++);

    /* Hooks set these for their own folder, which would hide every other repository. */
    g_auto(GStrv) environment =
        g_environ_unsetenv(g_environ_unsetenv(g_get_environ(), "GIT_DIR"), "GIT_WORK_TREE");
    GPid child;
    int output;
    if (!g_spawn_async_with_pipes(NULL, (char **)words->pdata, environment,
                                  G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                                      G_SPAWN_STDERR_TO_DEV_NULL,
                                  NULL, NULL, &child, NULL, &output, NULL, error))
        return NULL;
    /* Not g_spawn_sync(), whose text would end at the first zero byte of a UTF-16 file. */
    g_autoptr(GString) printed = g_string_new(NULL);
    char piece[1 << 16];
    for (ssize_t size;
         printed->len <= TS_SCHEMA_MOST_BYTES && (size = read(output, piece, sizeof piece)) > 0;)
        g_string_append_len(printed, piece, size);
    close(output);
    int status;
    bool is_cut_short = printed->len > TS_SCHEMA_MOST_BYTES;
    if (waitpid(child, &status, 0) < 0 || (status != 0 && !is_cut_short))
        return NULL;
    TsText *text = TS_NEW(arena, TsText, 1);
    *text = (TsText){NULL, ts_arena_copy(arena, printed->str, printed->len), printed->len};
    return text;
}

static const char *first_line(const TsText *text)
{
    return text ? g_strdelimit((char *)text->text, "\n", '\0') : NULL;
}

/* Resolves the links among the folders that exist today. */
static char *resolve_folders(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *real = realpath(folder, NULL);
    if (!real && strcmp(folder, path) != 0)
        real = resolve_folders(folder);
    return g_canonicalize_filename(name, real);
}

static const char *path_within(const char *top, const char *path)
{
    size_t length = strcmp(top, "/") == 0 ? 0 : strlen(top);
    return strncmp(path, top, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

/* One line of `git ls-tree`. */
typedef struct {
    char mode[7];
    char object[65];
} Entry;

static bool find_entry(const Revision *revision, Checkout checkout, const char *path, Entry *entry)
{
    const TsText *line =
        run_git(revision->arena, checkout.top,
                (const char *[]){"ls-tree", checkout.commit, "--", path, NULL}, NULL);
    return line && sscanf(line->text, "%6s %*s %64s", entry->mode, entry->object) == 2;
}

/* Reads the absolute `path`. Symbolic links and submodules are followed as they were then. */
static TsText *read_path(const Revision *revision, TsArena *arena, Checkout checkout,
                         const char *path, unsigned link_count)
{
    const char *inside = path_within(checkout.top, path);
    if (!inside)
        return g_file_test(path, G_FILE_TEST_EXISTS)
                   ? ts_file_read(arena, path, TS_SCHEMA_MOST_BYTES, revision->diagnostics)
                   : NULL;
    char *known = ts_arena_strdup(revision->arena, inside);
    Entry entry;
    while (!find_entry(revision, checkout, known, &entry)) {
        char *slash = strrchr(known, '/');
        if (!slash)
            return NULL;
        *slash = '\0';
    }
    const char *rest = inside + strlen(known);
    char *place = ts_arena_copy(revision->arena, path, (size_t)(rest - path));
    if (strcmp(entry.mode, "160000") == 0 && *rest)
        return read_path(revision, arena, (Checkout){place, entry.object}, path, link_count);

    TsText *text = run_git(arena, checkout.top,
                           (const char *[]){"cat-file", "blob", entry.object, NULL}, NULL);
    if (strcmp(entry.mode, "120000") != 0)
        return *rest ? NULL : text;
    if (!text || link_count == MOST_LINKS)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(place);
    g_autofree char *target =
        g_canonicalize_filename(ts_arena_printf(revision->arena, "%s%s", text->text, rest), folder);
    return read_path(revision, arena, revision->checkout, target, link_count + 1);
}

static const TsText *read_schema(TsArena *arena, const char *path, void *context)
{
    Revision *revision = context;
    g_autofree char *absolute = resolve_folders(path);
    TsText *text = read_path(revision, arena, revision->checkout, absolute, 0);
    revision->has_found_any |= text != NULL;
    if (!text)
        return NULL;
    if (text->size_bytes > TS_SCHEMA_MOST_BYTES) {
        ts_error(revision->diagnostics, TS_NOWHERE, "'%s' was larger than the limit of %d MiB",
                 path, TS_SCHEMA_MOST_BYTES >> 20);
        return NULL;
    }
    text->path = path;
    if (g_str_has_prefix(text->text, "\xEF\xBB\xBF")) {
        text->text += 3;
        text->size_bytes -= 3;
    }
    return text;
}

static bool find_checkout(Revision *revision, const char *path, const char *name)
{
    TsArena *arena = revision->arena;
    g_autofree char *folder = resolve_folders(path);
    while (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        *MAX(strrchr(folder, '/'), folder + 1) = '\0';
    g_autoptr(GError) error = NULL;
    const char *top = first_line(
        run_git(arena, folder, (const char *[]){"rev-parse", "--show-toplevel", NULL}, &error));
    if (error) {
        ts_failure(revision->diagnostics, "--against needs git: %s", error->message);
        return false;
    }
    if (!top) {
        ts_failure(revision->diagnostics,
                   "'%s' is not in a repository that git will read; 'git status' there says why",
                   path);
        return false;
    }
    const char *wanted = ts_arena_printf(arena, "%s^{commit}", name);
    const char *commit = first_line(
        run_git(arena, top,
                (const char *[]){"rev-parse", "--verify", "--end-of-options", wanted, NULL}, NULL));
    if (!commit)
        ts_failure(revision->diagnostics,
                   "git has no revision '%s'; check its spelling, or fetch it if the clone is "
                   "shallow",
                   name);
    revision->checkout = (Checkout){top, commit};
    return commit;
}

TsSchemaSet *ts_revision_load(const char *path, const char *revision, TsDiagnostics *diagnostics)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    Revision context = {.arena = arena, .diagnostics = diagnostics};
    if (!find_checkout(&context, path, revision))
        return NULL;
    TsSchemaSource source = {read_schema, &context};
    TsSchemaSet *set = ts_layout_load((const char *[]){path, NULL}, &source, diagnostics);
    if (set)
        return set;
    if (context.has_found_any)
        ts_note(diagnostics, TS_NOWHERE, "that is in '%s' and its imports as of '%s'", path,
                revision);
    else
        ts_note(diagnostics, TS_NOWHERE,
                "'%s' lacks it; if the file has moved since, give its old path as --old-path",
                revision);
    return NULL;
}
