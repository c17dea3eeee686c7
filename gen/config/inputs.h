/** @file
 * Finds and reads the files that a site is made from.
 */
#ifndef TS_CONFIG_INPUTS_H
#define TS_CONFIG_INPUTS_H

#include "config/config.h"

/** What an input file holds. */
typedef enum {
    TS_INPUT_HEADER,   /**< C or C++ that is meant to be included. */
    TS_INPUT_SOURCE,   /**< A C or C++ translation unit. */
    TS_INPUT_DOX,      /**< Only comments, in C syntax (`.dox`, `.txt`, `.doc`). */
    TS_INPUT_MARKDOWN, /**< One page of Markdown. */
    TS_INPUT_SCHEMA,   /**< A Tracesmith schema. */
} TsInputKind;

/** One input file. */
typedef struct {
    TsInputKind kind;
    const char *path;       /**< Absolute, without `.` or `..`. Never shown in a page. */
    const char *given_path; /**< For messages: relative to the working directory if below it. */
    const char *shown_path; /**< For pages: after STRIP_FROM_PATH, and never absolute. */
    const char *name;       /**< The last part of the path. */
    bool is_c;              /**< C rather than C++, as far as its extension tells (`.c`). */
    size_t order;           /**< Its place in Doxygen's reading order, which follows INPUT. */
    const char *text;       /**< After ts_input_load(): UTF-8, no BOM, LF line ends, terminated. */
    size_t length;          /**< The bytes in #text. */
    bool differs_from_disk; /**< #text is not the file's bytes, so a compiler must be given it. */
} TsInput;

/** The input files, sorted by path, each once. */
typedef struct {
    TsInput *files;
    size_t count;
} TsInputs;

/** Lists the files that INPUT, FILE_PATTERNS, RECURSIVE and the EXCLUDE keys select. */
TsInputs ts_inputs_find(TsArena *arena, const TsConfig *config, TsDiagnostics *diagnostics);

/** The input at the absolute @p path, or NULL. */
const TsInput *ts_inputs_at(const TsInputs *inputs, const char *path);

/**
 * The absolute paths of the files at or in @p paths whose names match one of @p patterns.
 * @p folders is set to those that were listed.
 */
TsStrings ts_files_find(TsArena *arena, TsStrings paths, TsStrings patterns, bool recursive,
                        TsStrings *folders);

/**
 * Fills in the text of @p input, through its filter and from its encoding. Threads may load
 * different files at once, each with its own @p arena.
 * @return false after a message; the text is then empty.
 */
bool ts_input_load(TsInput *input, TsArena *arena, const TsConfig *config,
                   TsDiagnostics *diagnostics);

#endif
