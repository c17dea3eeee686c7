#include "cli/depfile.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>

TsDepfile ts_depfile_make(void)
{
    return (TsDepfile){.outputs = g_ptr_array_new_with_free_func(g_free),
                       .inputs = g_ptr_array_new_with_free_func(g_free)};
}

void ts_depfile_clear(TsDepfile *depfile)
{
    g_free(depfile->path);
    g_free(depfile->stamp);
    g_ptr_array_unref(depfile->outputs);
    g_ptr_array_unref(depfile->inputs);
}

static void append_path(GString *rule, const char *path)
{
    for (; *path; path++) {
        if (strchr(" \t#:$", *path))
            g_string_append_c(rule, *path == '$' ? '$' : '\\');
        g_string_append_c(rule, *path);
    }
}

/* Each input also gets an empty rule, so that Make carries on when one has been removed. */
static void add_input(GString *rule, GString *empty_rules, GHashTable *seen, const char *path)
{
    if (!path || !g_hash_table_add(seen, (char *)path))
        return;
    append_path(g_string_append(rule, " \\\n  "), path);
    append_path(g_string_append_c(empty_rules, '\n'), path);
    g_string_append(empty_rules, ":\n");
}

static bool write_rule(const TsDepfile *depfile, const TsSchemaSet *set, TsDiagnostics *diagnostics)
{
    g_autoptr(GString) rule = g_string_new(NULL);
    if (depfile->stamp)
        append_path(rule, depfile->stamp);
    for (unsigned i = 0; !depfile->stamp && i < depfile->outputs->len; i++)
        append_path(g_string_append(rule, i > 0 ? " \\\n" : ""), depfile->outputs->pdata[i]);
    g_string_append_c(rule, ':');

    g_autoptr(GString) empty_rules = g_string_new("\n");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    TS_EACH(const TsSchema, schema, set->schemas)
        add_input(rule, empty_rules, seen, schema->is_built_in ? NULL : schema->text->path);
    for (unsigned i = 0; i < depfile->inputs->len; i++)
        add_input(rule, empty_rules, seen, depfile->inputs->pdata[i]);
    add_input(rule, empty_rules, seen, program);
    g_string_append(rule, empty_rules->str);
    return ts_file_replace(depfile->path, rule->str, rule->len, diagnostics);
}

static void touch(const char *path, TsDiagnostics *diagnostics)
{
    if (utimensat(AT_FDCWD, path, NULL, 0) == 0)
        return;
    if (errno == ENOENT)
        ts_file_replace(path, "", 0, diagnostics);
    else
        ts_failure(diagnostics, "cannot touch '%s': %s", path, g_strerror(errno));
}

void ts_depfile_write(const TsDepfile *depfile, const TsSchemaSet *set, TsDiagnostics *diagnostics)
{
    if ((!depfile->path || write_rule(depfile, set, diagnostics)) && depfile->stamp)
        touch(depfile->stamp, diagnostics);
}
