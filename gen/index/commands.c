#include "index/commands.h"

#include "base/file.h"

#include <cJSON.h>
#include <stdlib.h>

enum {
    LARGEST_DATABASE_BYTES = 1 << 30
};

/* Anything else, such as a plugin or an output file, is the build's business and is dropped. */
static const struct {
    const char *name;
    bool takes_path;
    bool is_project_folder;
} kept_flags[] = {
    {"-D", false, false},      {"-U", false, false},      {"-I", true, true},
    {"-iquote", true, true},   {"-isystem", true, false}, {"-idirafter", true, false},
    {"-include", true, false}, {"-imacros", true, false},
};

static uint64_t file_identity(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return ts_digest_text(real ? real : path);
}

static void add_flag(TsArena *arena, TsCommand *command, const char *flag)
{
    ts_list_add(arena, &command->flags, flag);
    command->hash = ts_mix(command->hash, ts_digest_text(flag));
}

/* Returns how many further arguments the flag took. */
static int read_flag(TsArena *arena, TsCommand *command, char **argument, const char *folder)
{
    const char *standard = g_str_has_prefix(*argument, "-std=") ? strstr(*argument, "++") : NULL;
    command->is_cpp20 |= standard && standard[2] == '2';
    for (size_t i = 0; i < G_N_ELEMENTS(kept_flags); i++) {
        if (!g_str_has_prefix(*argument, kept_flags[i].name))
            continue;
        const char *joined = *argument + strlen(kept_flags[i].name);
        const char *value = *joined ? joined : argument[1];
        if (!value || *value == '-')
            return 0;
        g_autofree char *path = g_canonicalize_filename(value, folder);
        value = ts_arena_strdup(arena, kept_flags[i].takes_path ? path : value);
        // A forced include that the build has yet to write is left out like any missing header.
        if (!kept_flags[i].takes_path || g_file_test(value, G_FILE_TEST_EXISTS)) {
            add_flag(arena, command, kept_flags[i].name);
            add_flag(arena, command, value);
        }
        if (kept_flags[i].is_project_folder)
            ts_list_add(arena, &command->folders, value);
        return *joined == 0;
    }
    return 0;
}

static char **read_arguments(const cJSON *entry)
{
    char **arguments = NULL;
    const char *line = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "command"));
    if (line && g_shell_parse_argv(line, NULL, &arguments, NULL))
        return arguments;
    GPtrArray *list = g_ptr_array_new();
    const cJSON *argument;
    cJSON_ArrayForEach(argument, cJSON_GetObjectItem(entry, "arguments"))
    {
        if (cJSON_IsString(argument))
            g_ptr_array_add(list, g_strdup(argument->valuestring));
    }
    g_ptr_array_add(list, NULL);
    return (char **)g_ptr_array_free(list, FALSE);
}

static void read_entry(TsArena *arena, TsCommands *commands, const cJSON *entry)
{
    const char *file = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "file"));
    const char *directory = cJSON_GetStringValue(cJSON_GetObjectItem(entry, "directory"));
    if (!file || !directory)
        return;
    g_autofree char *home = g_path_get_dirname(commands->path);
    g_autofree char *folder = g_canonicalize_filename(directory, home);
    g_autofree char *path = g_canonicalize_filename(file, folder);
    uint32_t *number = ts_table_at(&commands->by_file, file_identity(path));
    if (*number != TS_INDEX_NONE)
        return;
    *number = (uint32_t)commands->commands.count;
    TsCommand *command = TS_NEW(arena, TsCommand, 1);
    ts_list_add(arena, &commands->commands, command);
    g_auto(GStrv) arguments = read_arguments(entry);
    for (char **argument = arguments; *argument; argument++)
        argument += read_flag(arena, command, argument, folder);
}

TsCommands ts_commands_read(TsArena *arena, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    TsCommands commands = {.path = ts_arena_strdup(arena, absolute)};
    g_autoptr(TsDiagnostics) unheard = ts_diagnostics_new_collector();
    const TsText *text = ts_file_read(arena, path, LARGEST_DATABASE_BYTES, unheard);
    cJSON *entries = text ? cJSON_ParseWithLength(text->text, text->size_bytes) : NULL;
    const cJSON *entry;
    if (cJSON_IsArray(entries))
        cJSON_ArrayForEach(entry, entries) read_entry(arena, &commands, entry);
    else
        commands.problem = ts_arena_printf(
            arena, "%s is not a readable JSON list of commands; include paths are inferred instead",
            path);
    cJSON_Delete(entries);
    return commands;
}

const TsCommand *ts_commands_find(const TsCommands *commands, const char *path)
{
    uint32_t number = commands->commands.count
                          ? ts_table_get(&commands->by_file, file_identity(path))
                          : TS_INDEX_NONE;
    return number == TS_INDEX_NONE ? NULL : commands->commands.items[number];
}
