/** @file
 * The part of a compile_commands.json that decides what names mean.
 */
#ifndef TS_INDEX_COMMANDS_H
#define TS_INDEX_COMMANDS_H

#include "base/arena.h"
#include "index/table.h"

/** How one source file is compiled. */
typedef struct {
    TsList flags;   /**< Macros, folders and forced includes, with absolute paths. */
    TsList folders; /**< Those of the flags' folders that are not the system's. */
    uint64_t hash;  /**< Of the flags. */
    bool is_cpp20;
} TsCommand;

/** The commands of a project. All zeros is none. */
typedef struct {
    const char *path;
    const char *problem; /**< Why the file cannot be used, or NULL. */
    TsList commands;
    TsTable by_file;
} TsCommands;

/** Reads the file at @p path. One that cannot be used gives no commands. */
TsCommands ts_commands_read(TsArena *arena, const char *path);

/** The command for the file at @p path, or NULL. */
const TsCommand *ts_commands_find(const TsCommands *commands, const char *path);

#endif
