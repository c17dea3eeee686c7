/** @file
 * What a walk over a parsed unit finds, still in that unit's own terms.
 *
 * A declaration is known by its raw source location. That tells apart the many that one macro may
 * write, and the instances of a template share it with their pattern.
 */
#ifndef TS_INDEX_FACTS_H
#define TS_INDEX_FACTS_H

#include "index/unit.h"

typedef struct TsDeclared TsDeclared;

/** A declaration in one of the project's files, outside any function. */
struct TsDeclared {
    CXCursor cursor;
    TsSpot spot;
    TsIndexKind kind;
    bool is_definition;
    TsDeclared *first; /**< Of the redeclarations that were met, in the unit's order. */
    TsDeclared *next;
    TsDeclared *last;     /**< Kept in the first. */
    TsDeclared *namesake; /**< The template before it that is spelt the same. */
    const char *name;     /**< Filled in on demand, like the rest. */
    uint64_t linkage;
    bool has_linkage;
};

/** A name in use. */
typedef struct {
    uint32_t offset;
    CXCursor meaning;   /**< A declaration, unless there are candidates. */
    GArray *candidates; /**< Of CXCursor, where the compiler left the choice open; else NULL. */
    int argument_count; /**< Of a call to one of the candidates; negative if not known. */
    bool is_presumed;   /**< The candidates are members that we looked up, not the compiler. */
} TsUse;

/** A base or an override. */
typedef struct {
    TsIndexRelationKind kind;
    uint32_t offset;
    CXCursor subject;
    CXCursor object;
} TsTie;

/** What was found in one file, if it is hosted. */
typedef struct {
    TsList declared;
    GArray *uses;
    GArray *ties;
    TsList included; /**< The nodes that it did include. Kept for all files. */
    /** For any header, each TsDeclared of another file that its declarations depend on. */
    TsList borrowed;
} TsFileFacts;

/** What was found in a unit. */
typedef struct {
    TsFileFacts *files; /**< For each node. */
    TsList declared;
    size_t mark_count;    /**< How many of the unit's marks stand outside all braces. */
    TsTable by_location;  /**< Places in #declared. */
    TsTable by_canonical; /**< The same for the first of each set of redeclarations. */
    TsTable by_name;      /**< The same for the last template of each spelling. */
} TsFacts;

/** Walks the parsed unit. */
TsFacts *ts_facts_collect(TsReading *reading);

/** The declaration that @p cursor is, or is an instance or redeclaration of; else NULL. */
TsDeclared *ts_facts_find(const TsReading *reading, const TsFacts *facts, CXCursor cursor);

/** What @p cursor declares. Returns false if it is nothing that can have a page. */
bool ts_cursor_kind(const TsClang *clang, CXCursor cursor, TsIndexKind *kind);

#endif
