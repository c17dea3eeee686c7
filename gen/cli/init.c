#include "base/file.h"
#include "base/resources.h"
#include "cli/cli.h"
#include "template/template.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define PROJECT_FOLDER "templates/init/project/"

/* Where a built-in file goes, or NULL if it is no part of the project. */
static char *destination(const char *folder, const TsResource *resource)
{
    if (!g_str_has_prefix(resource->path, PROJECT_FOLDER))
        return NULL;
    return g_build_filename(folder, resource->path + strlen(PROJECT_FOLDER), NULL);
}

static bool has_room(const char *folder, TsDiagnostics *diagnostics)
{
    for (size_t i = 0; i < ts_resource_count; i++) {
        g_autofree char *path = destination(folder, &ts_resource_table[i]);
        struct stat status;
        if (path && lstat(path, &status) == 0)
            ts_failure(diagnostics, "'%s' exists, so nothing was written; choose another folder",
                       path);
    }
    return ts_diagnostics_exit(diagnostics) == TS_EXIT_FINE;
}

static bool copy_project(const char *folder, TsDiagnostics *diagnostics)
{
    for (size_t i = 0; i < ts_resource_count; i++) {
        const TsResource *resource = &ts_resource_table[i];
        g_autofree char *path = destination(folder, resource);
        g_autofree char *parent = path ? g_path_get_dirname(path) : NULL;
        if (path && !ts_folder_make(parent, diagnostics))
            return false;
        if (path && !ts_file_create(path, resource->text, resource->size_bytes)) {
            ts_failure(diagnostics, "cannot write '%s': %s", path, g_strerror(errno));
            return false;
        }
    }
    return true;
}

/* CMake finds our package by itself if this program is on the PATH. Else it needs this prefix. */
static char *prefix_for_cmake(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *on_path = g_find_program_in_path("tracesmith");
    if (!program || g_strcmp0(program, on_path) == 0)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *prefix =
        g_str_has_suffix(folder, "/bin") ? g_path_get_dirname(folder) : g_strdup(folder);
    return g_shell_quote(prefix);
}

static void print_next_steps(const char *folder, TsDiagnostics *diagnostics)
{
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autofree char *quoted = strcmp(folder, ".") == 0 ? NULL : g_shell_quote(folder);
    g_autofree char *prefix = prefix_for_cmake();
    TsObject *data = ts_object_new(arena);
    ts_set_text(data, "folder", quoted);
    ts_set_text(data, "prefix", prefix);
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GString) text = g_string_new(NULL);
    ts_render(templates, "init/next_steps.txt", data, text);
    fputs(text->str, stdout);
}

TsExit ts_command_init(TsInvocation *invocation)
{
    if (!ts_parse_options(invocation, (GOptionEntry[]){{0}}, 0, 1))
        return TS_EXIT_FAILURE;
    const char *folder = invocation->argument_count > 0 ? invocation->arguments[0] : ".";
    TsDiagnostics *diagnostics = invocation->diagnostics;
    if (has_room(folder, diagnostics) && copy_project(folder, diagnostics))
        print_next_steps(folder, diagnostics);
    return TS_EXIT_FINE;
}
