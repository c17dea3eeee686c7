#include "index/commands.h"

#include "base/file.h"

#include <cJSON.h>
#include <stdlib.h>

enum {
    LARGEST_DATABASE_BYTES = 1 << 30
};

typedef enum {
    MACRO,
    PROJECT_FOLDER,
    SYSTEM_FOLDER,
    FORCED_INCLUDE,
} Operand;

/* Anything else, such as a plugin or an output file, is the build's business and is dropped. */
static const struct {
    const char *name;
    Operand operand;
} kept_flags[] = {
    {"-D", MACRO},
    {"-U", MACRO},
    {"-I", PROJECT_FOLDER},
    {"-iquote", PROJECT_FOLDER},
    {"-isystem", SYSTEM_FOLDER},
    {"-idirafter", SYSTEM_FOLDER},
    {"-include", FORCED_INCLUDE},
    {"-imacros", FORCED_INCLUDE},
};

static uint64_t file_identity(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return ts_digest_text(real ? real : path);
}

static void add_flag(TsArena *arena, TsCommand *command, const char *name, Operand operand,
                     const char *value)
{
    if (operand == FORCED_INCLUDE) {
        ts_list_add(arena, &command->forced_includes, value);
        // One that the build has yet to write is left out like any missing header.
        if (!g_file_test(value, G_FILE_TEST_EXISTS))
            return;
    } else if (operand != MACRO) {
        ts_list_add(arena, &command->folders, value);
    }
    if (operand == PROJECT_FOLDER)
        ts_list_add(arena, &command->project_folders, value);
    ts_list_add(arena, &command->flags, name);
    ts_list_add(arena, &command->flags, value);
    command->hash = ts_mix(ts_mix(command->hash, ts_digest_text(name)), ts_digest_text(value));
}

/* Returns how many further arguments the flag took. */
static int read_flag(TsArena *arena, TsCommand *command, const char *const *argument,
                     const char *folder)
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
        Operand operand = kept_flags[i].operand;
        g_autofree char *path = operand == MACRO ? NULL : g_canonicalize_filename(value, folder);
        add_flag(arena, command, kept_flags[i].name, operand,
                 ts_arena_strdup(arena, path ? path : value));
        return *joined == 0;
    }
    return 0;
}

void ts_command_add(TsArena *arena, TsCommand *command, const char *const *arguments,
                    const char *folder)
{
    for (; arguments && *arguments; arguments++)
        arguments += read_flag(arena, command, arguments, folder);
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
    ts_command_add(arena, command, (const char *const *)arguments, folder);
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
