/** @file
 * The files to index and the headers that they reach, as a graph. It lives in the process that
 * directs the workers, and is released by that process's end.
 *
 * A *root* is a file that is handed to the compiler: a source file, or a header that no source
 * reaches. Every input has one root as its *host*, and is indexed as that root sees it. So its
 * result does not depend on which other roots shared the unit.
 */
#ifndef TS_INDEX_PROJECT_H
#define TS_INDEX_PROJECT_H

#include "index/commands.h"
#include "index/scan.h"

/** The folder, on no disk, in which the compiler finds the built-in files of `templates/`. */
#define TS_BUILT_IN_FOLDER "/.tracesmith/"

typedef struct TsNode TsNode;

/** One file: an input, a header of the project that is none, or a built-in header. */
struct TsNode {
    uint32_t number; /**< Its place in TsProject::nodes. Inputs come first, in their order. */
    const char *path;
    const char *text;
    size_t size_bytes;
    uint64_t path_hash;
    uint64_t hash; /**< Of all that it contributes to a unit: text, includes, stand-ins. */
    TsScan scan;
    uint32_t *names;   /**< For each word of the scan, its place in TsProject::names. */
    TsNode **included; /**< For each include of the scan; NULL if the system's or missing. */
    TsList closure;    /**< Itself and all that it may include, in the compiler's order. */
    const TsCommand *command;
    TsNode *host;

    bool is_header;      /**< By its name, or because a file is sure to include it. */
    bool may_be_skipped; /**< Its host includes it only under an `#if`. */
    bool is_read_once;   /**< It lacks a guard, but nothing suggests that it is meant to. */
    bool misses_header;
    bool uses_other_library;   /**< It includes a system header that no standard names. */
    bool needs_system_library; /**< The built-in C++ library is known not to do. */
    bool is_faulty;            /**< The compiler does not survive it, and sees it as empty. */
};

/** What the compiler is told that an undeclared name is. */
typedef enum {
    TS_STAND_IN_NONE,
    TS_STAND_IN_NAMESPACE,
    TS_STAND_IN_TYPE,
    TS_STAND_IN_TEMPLATE,
    TS_STAND_IN_FUNCTION,
    TS_STAND_IN_VALUE,
    TS_STAND_IN_ORNAMENT,
    TS_STAND_IN_ORNAMENT_CALL,
    TS_STAND_IN_HEADING,
    TS_STAND_IN_CLASS_KEY,
} TsStandIn;

/** A word, across all files. */
typedef struct {
    TsScanWord word; /**< Its qualifier and plain word are places in TsProject::names. */
    uint32_t file_count;
    TsStandIn stand_in;
    bool is_announced; /**< It is, or is the plain name of, a class that is only declared. */
} TsName;

/** The graph. */
typedef struct {
    TsArena *arena;
    const TsIndexOptions *options;
    TsList nodes;
    size_t input_count;
    GArray *names;        /**< Of TsName. */
    TsTable name_numbers; /**< For each word's hash, its place in #names. */
    TsCommands commands;
    TsCommand settings;  /**< The folders that the options name for all files. */
    TsList dependencies; /**< The paths, other than inputs, that were read or looked for. */
    TsTable dependency_hashes;
    const char *search;    /**< As in TsIndex. */
    TsList system_folders; /**< Where the compiler looks for headers by itself. */
    TsList inferred_roots; /**< For includes that only the compiler can spell out. */
    TsTable system_words;  /**< Names that are likely the system's, such as `FILE` or `boost`. */
    bool has_cpp;
    bool needs_cpp20;
} TsProject;

/** Scans the inputs, and finds and scans their headers. */
TsProject *ts_project_read(const TsIndexSource *sources, size_t count,
                           const TsIndexOptions *options);

/** Scans a further file, whose path and text must outlive the project. */
TsNode *ts_project_add(TsProject *project, const char *path, const char *text, size_t size_bytes);

/** Notes that the result may change with the file at @p path, or when one appears there. */
void ts_project_depend(TsProject *project, const char *path);

/** Gives each of @p files a host among them, and returns those hosts. */
TsList ts_project_choose_hosts(TsProject *project, TsList files);

/** Whether @p root is compiled as C++. */
bool ts_project_is_cpp(const TsProject *project, const TsNode *root);

/** Sets the flag of each file that @p root may include, in an array with one for each node. */
void ts_closure_mark(const TsNode *root, bool *flags, bool value);

/** Whether @p node was given to be indexed. */
static inline bool ts_is_input(const TsProject *project, const TsNode *node)
{
    return node->number < project->input_count;
}

/** The name of the word at @p word of @p node, without its qualifier. */
static inline uint32_t ts_plain_name(const TsNode *node, size_t word)
{
    return node->names[node->scan.words[word].plain];
}

/** The name at @p number. */
static inline TsName *ts_name_at(const TsProject *project, uint32_t number)
{
    return &g_array_index(project->names, TsName, number);
}

#endif
