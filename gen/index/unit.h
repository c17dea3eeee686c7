/** @file
 * What a worker does with one unit: it hands the files to libclang, judges the errors, and writes
 * an entry for each input that the unit hosts.
 */
#ifndef TS_INDEX_UNIT_H
#define TS_INDEX_UNIT_H

#include "index/libclang.h"
#include "index/verdict.h"

/** Where the compiler finds the stand-ins. */
#define TS_STAND_INS_PATH TS_BUILT_IN_FOLDER "stand_ins.h"

/** Where it finds the headers that are read after all roots. */
#define TS_APPENDIX_PATH TS_BUILT_IN_FOLDER "appendix.h"

/** What the names that we make up have in them. */
#define TS_MADE_UP "__ts_"

/** Where a file that the compiler read comes from. */
typedef enum {
    TS_ORIGIN_OWN, /**< The unit's own text, the command line, or nowhere. */
    TS_ORIGIN_STAND_INS,
    TS_ORIGIN_APPENDIX,
    TS_ORIGIN_LIBRARY, /**< The built-in C++ library. */
    TS_ORIGIN_SYSTEM,
    TS_ORIGIN_PROJECT,
} TsOrigin;

/** A position in a file that the compiler read. Inside a macro, it is where the macro is used. */
typedef struct {
    TsOrigin origin;
    const TsNode *node; /**< For TS_ORIGIN_PROJECT. */
    uint32_t offset;
    const TsNode *includer; /**< For TS_ORIGIN_SYSTEM, the project's file that first led to it. */
} TsSpot;

/** Whether the compiler read a file. */
typedef enum {
    TS_READ_NEVER,
    TS_READ_IN_ROOT,
    TS_READ_IN_APPENDIX,
    TS_READ_IN_VAIN, /**< In the appendix, where it clashed. It needs a unit as a root. */
} TsWhenRead;

/** A unit, and what is found out about it. It lives until the worker ends. */
typedef struct {
    const TsClang *clang;
    TsProject *project;
    const TsUnit *unit;

    TsList files;          /**< The closures of all roots, in order. */
    TsRoot **hosts;        /**< For each node, the root of this unit that hosts it, or NULL. */
    TsWhenRead *when_read; /**< For each node. */
    bool *is_surprising;   /**< For each node, whether it included what the scan did not foresee. */
    GArray **error_offsets; /**< For each node, where its errors are, or NULL. */
    TsVerdict *verdicts;    /**< For each node that is a root. */
    GString *reply;

    CXTranslationUnit parsed;
    const char *stand_ins;
    size_t first_ruin;     /**< The place of the first root that ruins the others, or SIZE_MAX. */
    size_t mark_count;     /**< One follows each root, and then each root's part of the appendix. */
    TsTable system_macros; /**< Filled on first use, when it gets the key zero. */
    TsTable nodes_by_path;
    TsTable includers;   /**< For each of the system's CXFiles, a node's number. */
    TsTable known_files; /**< For each CXFile, a node's number after the count of origins. */
    TsTable searched;    /**< Each name in angle brackets of another library, with its file. */
} TsReading;

/** A TsWork, for a TsReading of which the first three fields are set. */
void ts_unit_index(void *context, GString *reply);

/** Where @p location is. */
TsSpot ts_unit_spot(TsReading *reading, CXSourceLocation location);

/** The start of @p file. The first sight of a system's file adds it to the reply. */
TsSpot ts_unit_file(TsReading *reading, CXFile file);

/** Whether @p root may include @p node. */
static inline bool ts_reaches(const TsRoot *root, const TsNode *node)
{
    return root->reach[node->number / 8] >> node->number % 8 & 1;
}

/** How another root made a difference. */
typedef struct {
    const TsNode *victim;  /**< The file whose meaning it changed, if that is known. */
    const TsNode *culprit; /**< The file that did it, if that is known. */
    const char *why;
    bool is_mutual; /**< Had the victim been read first, it would have been the culprit. */
} TsClash;

/** Finds that @p root clashed. */
void ts_unit_clash(TsReading *reading, const TsRoot *root, TsClash clash);

/** The path by which the compiler knows @p node. */
const char *ts_unit_path(TsArena *arena, const TsNode *node);

/** Builds the unit's text and flags, and parses it. Returns NULL if Clang refuses the flags. */
CXTranslationUnit ts_unit_parse(TsReading *reading);

/** Turns errors into verdicts. */
void ts_unit_judge_errors(TsReading *reading);

/** The length of the identifier that starts @p text. */
size_t ts_identifier_length(const char *text);

#endif
