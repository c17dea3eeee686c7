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

/* To Make, what follows either character is a command; to CMake, another path. */
bool ts_path_suits_builds(const char *path, TsDiagnostics *diagnostics)
{
    const char *found = strpbrk(path, ";\n\r");
    if (found)
        ts_failure(diagnostics, "build systems cannot take the %s in '%s'; rename it",
                   *found == ';' ? "semicolon" : "line break", path);
    return !found;
}

typedef struct {
    GString *rule;
    GString *empty_rules;
    GHashTable *seen;
    TsDiagnostics *diagnostics;
} Writer;

static void append_path(GString *rule, const char *path)
{
    for (; *path; path++) {
        /* Backslashes are doubled only before a character that gets one. */
        const char *next = path + strspn(path, "\\");
        if (*path == '$')
            g_string_append_c(rule, '$');
        else if (*next && strchr(" \t#:", *next))
            g_string_append_c(rule, '\\');
        g_string_append_c(rule, *path);
    }
}

static void add_target(const Writer *writer, const char *path)
{
    if (ts_path_suits_builds(path, writer->diagnostics))
        append_path(g_string_append(writer->rule, writer->rule->len > 0 ? " \\\n" : ""), path);
}

static void add_input(const Writer *writer, const char *path)
{
    if (!path || !g_hash_table_add(writer->seen, (char *)path) ||
        !ts_path_suits_builds(path, writer->diagnostics))
        return;
    append_path(g_string_append(writer->rule, " \\\n  "), path);
    /* An empty rule lets Make carry on when the file is gone, unless it would read as a pattern or
     * an assignment. */
    if (strpbrk(path, "%=|"))
        return;
    append_path(g_string_append_c(writer->empty_rules, '\n'), path);
    g_string_append(writer->empty_rules, ":\n");
}

static bool write_rule(const TsDepfile *depfile, const TsSchemaSet *set, TsDiagnostics *diagnostics)
{
    g_autoptr(GString) rule = g_string_new(NULL);
    g_autoptr(GString) empty_rules = g_string_new("\n");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const Writer writer = {rule, empty_rules, seen, diagnostics};
    if (depfile->stamp)
        add_target(&writer, depfile->stamp);
    for (unsigned i = 0; !depfile->stamp && i < depfile->outputs->len; i++)
        add_target(&writer, depfile->outputs->pdata[i]);
    g_string_append_c(rule, ':');

    /* The program comes first, where Make would take a name with '=' for an assignment. */
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    add_input(&writer, program);
    TS_EACH(const TsSchema, schema, set->schemas)
        add_input(&writer, schema->is_built_in ? NULL : schema->text->path);
    for (unsigned i = 0; i < depfile->inputs->len; i++)
        add_input(&writer, depfile->inputs->pdata[i]);
    g_string_append(rule, empty_rules->str);
    return ts_diagnostics_exit(diagnostics) == TS_EXIT_FINE &&
           ts_file_replace(depfile->path, rule->str, rule->len, diagnostics);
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
