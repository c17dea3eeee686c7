/** @file
 * What a worker does with one unit: it hands the files to libclang, judges the errors, and writes
 * an entry for each input that the unit hosts.
 */
#ifndef TS_INDEX_UNIT_H
#define TS_INDEX_UNIT_H

#include "index/batch.h"
#include "index/libclang.h"
#include "index/records.h"

/** Where the compiler finds the stand-ins. */
#define TS_STAND_INS_PATH TS_BUILT_IN_FOLDER "stand_ins.h"

/** Where a file that the compiler read comes from. */
typedef enum {
    TS_ORIGIN_OWN, /**< The unit's own text, the command line, or nowhere. */
    TS_ORIGIN_STAND_INS,
    TS_ORIGIN_LIBRARY, /**< The built-in C++ library. */
    TS_ORIGIN_SYSTEM,
    TS_ORIGIN_PROJECT,
} TsOrigin;

/** A position in a file that the compiler read. Inside a macro, it is where the macro is used. */
typedef struct {
    TsOrigin origin;
    const TsNode *node; /**< For TS_ORIGIN_PROJECT. */
    uint32_t offset;
} TsSpot;

/** A unit, and what is found out about it. It lives until the worker ends. */
typedef struct {
    const TsClang *clang;
    TsProject *project;
    TsBatcher *batcher;
    const TsUnit *unit;

    TsList files;        /**< The closures of all roots, in order. */
    TsRoot **hosts;      /**< For each node, the root of this unit that hosts it, or NULL. */
    bool *was_read;      /**< For each node. */
    bool *is_surprising; /**< For each node, whether it included what the scan did not foresee. */
    uint32_t *verdicts;  /**< For each node that is a root. */
    GString *reply;

    CXTranslationUnit parsed;
    const char *stand_ins;
    TsTable withdrawn; /**< Spellings that get no stand-in after all. */
    TsTable nodes_by_path;
    TsTable known_files; /**< For each CXFile, a node's number after the count of origins. */
} TsReading;

/** A TsWork, for a TsReading of which the first four fields are set. */
void ts_unit_index(void *context, GString *reply);

/** Where @p location is. */
TsSpot ts_unit_spot(TsReading *reading, CXSourceLocation location);

/** The start of @p file. The first sight of a system's file adds it to the reply. */
TsSpot ts_unit_file(TsReading *reading, CXFile file);

/** Adds @p verdict to each root that may include @p node. */
void ts_unit_blame(TsReading *reading, const TsNode *node, uint32_t verdict);

/** Builds the unit's text and flags, and parses it. Returns NULL if Clang refuses the flags. */
CXTranslationUnit ts_unit_parse(TsReading *reading);

/** Turns errors into verdicts. Returns true if it withdrew stand-ins, which voids this parse. */
bool ts_unit_judge_errors(TsReading *reading);

/** The length of the identifier that starts @p text. */
size_t ts_identifier_length(const char *text);

#endif
