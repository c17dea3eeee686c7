/** @file
 * What a path says: where a file is, and which language it is in.
 */
#ifndef TS_CONFIG_PATHS_H
#define TS_CONFIG_PATHS_H

#include "config/inputs.h"

/** @p path from the root, without `.` or `..`. Symbolic links stay. */
char *ts_absolute_path(TsArena *arena, const char *path);

/** The same, ending in a slash. */
char *ts_folder_path(TsArena *arena, const char *path);

/** The last part of @p path. */
const char *ts_path_name(const char *path);

/** The length of the leading folders that two absolute paths share, with the last slash. */
size_t ts_shared_folder_length(const char *a, const char *b);

/** What is left of @p path after the longest of @p folders that it lies in; NULL if none. */
const char *ts_path_within(TsStrings folders, const char *path);

/** Whether one of the wildcard @p patterns matches the absolute @p path, or its last part. */
bool ts_path_matches(TsStrings patterns, const char *path);

/**
 * Files @p item in @p table, which maps text to a TsList, under each ending of @p path: `c`, `b/c`
 * and `a/b/c`. The path is not copied.
 */
void ts_path_endings_add(GHashTable *table, TsArena *arena, const char *path, const void *item);

/** A language that files are written in. */
typedef struct {
    bool is_readable;       /**< False for Python, Java and the like. */
    const char *extensions; /**< Each with its dot, and followed by a space. */
    TsInputKind kind;       /**< The kind of input that it makes. */
} TsLanguage;

/** The language of @p path by its extension and the @p mapping of those; NULL if unknown. */
const TsLanguage *ts_path_language(const char *path, TsStrings mapping);

/** What follows the `=` in the first of the `pattern=value` @p rules that @p path matches. */
const char *ts_path_rule(TsStrings rules, const char *path, const char *otherwise);

#endif
