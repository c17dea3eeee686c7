/** @file
 * Reading and writing single files, with failures reported.
 */
#ifndef TS_BASE_FILE_H
#define TS_BASE_FILE_H

#include "base/arena.h"
#include "base/diagnostics.h"

/** Reads a file, or standard input for "-", into the arena and drops a UTF-8 byte order mark.
 * Reports why and returns NULL if it cannot be read or is larger than `limit_bytes`. */
TsText *ts_file_read(TsArena *arena, const char *path, size_t limit_bytes,
                     TsDiagnostics *diagnostics);

/** Whether the file exists and holds exactly these bytes. */
bool ts_file_holds(const char *path, const char *data, size_t size_bytes);

/** Replaces a file atomically, unless it already holds these bytes. Makes its folder. */
bool ts_file_replace(const char *path, const char *data, size_t size_bytes,
                     TsDiagnostics *diagnostics);

/** Writes a new file, or fails with `errno` set and leaves none. Never replaces one. */
bool ts_file_create(const char *path, const char *data, size_t size_bytes);

/** As ts_file_create(), in an open folder. The name appears only once the file is whole, which not
 * every file system can do. */
bool ts_file_create_whole(int folder, const char *name, const char *data, size_t size_bytes);

/** Writes all the bytes, or fails with `errno` set. */
bool ts_file_write_all(int descriptor, const char *data, size_t size_bytes);

/** Makes a folder and its parents. */
bool ts_folder_make(const char *path, TsDiagnostics *diagnostics);

#endif
