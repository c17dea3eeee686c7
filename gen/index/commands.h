/** @file
 * The part of a compile_commands.json that decides what names mean.
 */
#ifndef TS_INDEX_COMMANDS_H
#define TS_INDEX_COMMANDS_H

#include "base/arena.h"
#include "index/table.h"

/** How one source file is compiled. */
typedef struct {
    TsList flags;           /**< Macros, folders and forced includes, with absolute paths. */
    TsList folders;         /**< Where it looks for headers. They need not exist. */
    TsList project_folders; /**< Those that are not marked as the system's. */
    TsList forced_includes; /**< They need not exist, and are among the flags only if they do. */
    uint64_t hash;          /**< Of the flags. */
    bool is_cpp20;
} TsCommand;

/** The commands of a project. All zeros is none. */
typedef struct {
    const char *path;
    const char *problem; /**< Why the file cannot be used, or NULL. */
    TsList commands;
    TsTable by_file;
} TsCommands;

/** Adds to @p command what matters among @p arguments, whose paths start at @p folder. */
void ts_command_add(TsArena *arena, TsCommand *command, const char *const *arguments,
                    const char *folder);

/** Reads the file at @p path. One that cannot be used gives no commands. */
TsCommands ts_commands_read(TsArena *arena, const char *path);

/** The command for the file at @p path, or NULL. */
const TsCommand *ts_commands_find(const TsCommands *commands, const char *path);

#endif
