/**
 * @file
 * What the compiler says about a set of C and C++ files: which declarations are the same thing,
 * and which thing each name means.
 *
 * Everything is keyed by position, as a byte offset into the text that the caller handed in.
 * The answer is the same whether it came from libclang or from the cache.
 */
#ifndef TS_INDEX_INDEX_H
#define TS_INDEX_INDEX_H

#include "base/diagnostics.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** No entity or no file. As a reference's entity: a local, a parameter or a nameless outsider. */
#define TS_INDEX_NONE UINT32_MAX

/** One input file. Its position in the caller's array is its file number. */
typedef struct {
    const char *path; /**< Absolute. */
    const char *text; /**< Terminated. libclang reads it in place of the file on disk. */
    size_t size;
} TsIndexSource;

/** Told how many of the files that need indexing are done. */
typedef void (*TsIndexProgress)(size_t done, size_t total, void *context);

/** How to index. Zero is a good value for every field; lists end with NULL. */
typedef struct {
    const char *cache_folder;          /**< Created if need be. NULL keeps nothing. */
    const char *tree;                  /**< Searched for included headers that are not inputs. */
    const char *const *include_paths;  /**< Searched before the inferred include roots. */
    const char *const *defines;        /**< `A`, `B=2` or `C(x)=x`, as after `-D`. */
    const char *const *compiler_flags; /**< Passed to Clang as they are. */
    const char *compile_commands;      /**< A compile_commands.json. NULL looks in the tree. */
    bool bodies;                       /**< Also index what is inside function bodies. */
    bool name_outsiders;               /**< Make entities of names declared outside the inputs. */
    bool unit_per_file;                /**< Do not batch: the slow way to the same answer. */
    bool system_library;      /**< Use the real C++ library throughout: slower, to the same end. */
    unsigned unit_seconds;    /**< Time after which a unit counts as hung. */
    TsIndexProgress progress; /**< Called from within ts_index_finish(). */
    void *progress_context;
} TsIndexOptions;

/** What sort of thing an entity is. Templates have the kind of what they declare. */
typedef enum {
    TS_INDEX_NAMESPACE,
    TS_INDEX_CLASS,
    TS_INDEX_STRUCT,
    TS_INDEX_UNION,
    TS_INDEX_ENUM,
    TS_INDEX_ENUMERATOR,
    TS_INDEX_TYPEDEF, /**< Also `using` aliases and namespace aliases. */
    TS_INDEX_CONCEPT,
    TS_INDEX_FUNCTION, /**< Also methods, constructors, destructors and operators. */
    TS_INDEX_VARIABLE,
    TS_INDEX_FIELD,
    TS_INDEX_MACRO,
} TsIndexKind;

/**
 * Where a name is declared: at its own token, past any qualifier. That is `operator` for an
 * operator, `~` for a destructor, and the `struct`, `union` or `enum` keyword of an unnamed type.
 */
typedef struct {
    uint32_t file;
    uint32_t offset;
} TsIndexPlace;

/** One thing that can be named, however often it is declared. */
typedef struct {
    TsIndexKind kind;
    /** Its definition, or else its first declaration. An outsider's file is TS_INDEX_NONE. */
    TsIndexPlace place;
    /** An outsider's qualified name, such as `std::vector`; NULL for all others. */
    const char *outside_name;
} TsIndexEntity;

/** The compiler's account of a declaration that a macro wrote, which the tokens do not show. */
typedef struct {
    const char *name;
    const char *type;      /**< Of a variable, a result or what a typedef names; else empty. */
    const char *arguments; /**< `(int a) const` for a function; else empty. */
    uint32_t parent;       /**< The enclosing entity, or TS_INDEX_NONE. */
} TsIndexExpansion;

/** A declaration outside function bodies. Redeclarations share their entity. */
typedef struct {
    /** As in TsIndexPlace. A name that a macro made is at the macro's use, maybe with others. */
    uint32_t offset;
    uint32_t entity;
    bool is_definition;
    const TsIndexExpansion *expansion; /**< NULL unless a macro wrote the declaration. */
} TsIndexDeclaration;

/** Why a name stands where it does. */
typedef enum {
    TS_INDEX_PRESUME, /**< It is a member of a dependent type, as the general template has it. */
    TS_INDEX_USE,     /**< It is called, read, written or used as a type, scope or macro. */
    TS_INDEX_DECLARE, /**< It is being declared. */
    TS_INDEX_DEFINE,  /**< It is being defined. */
} TsIndexRole;

/**
 * A name that the compiler resolved. An identifier with no reference is one that it did not:
 * in inactive code, a macro's body, a dependent expression or code too broken to read.
 */
typedef struct {
    uint32_t offset;
    uint32_t entity; /**< TS_INDEX_NONE when it is known to mean nothing that has a page. */
    uint16_t length; /**< Covers `~Name`, but only the keyword of `operator+`. */
    uint8_t role;    /**< A TsIndexRole. */
} TsIndexReference;

/** How two entities are related. */
typedef enum {
    TS_INDEX_DERIVES,   /**< A class and a direct base, with typedefs seen through. */
    TS_INDEX_OVERRIDES, /**< A method and the nearest one that it overrides, per base. */
} TsIndexRelationKind;

/** A base or an override. An instance of a template counts as the template. */
typedef struct {
    TsIndexRelationKind kind;
    uint32_t subject;
    uint32_t object;
    uint32_t offset; /**< The start of the base specifier, or the method's name. */
} TsIndexRelation;

/** An `#include`, active or not, that names an input file. */
typedef struct {
    uint32_t offset; /**< Of the `#`. */
    uint32_t file;
} TsIndexInclude;

/** What is known of one input. Each array is sorted by offset; references do not overlap. */
typedef struct {
    const TsIndexDeclaration *declarations;
    size_t declaration_count;
    const TsIndexReference *references;
    size_t reference_count;
    const TsIndexRelation *relations;
    size_t relation_count;
    const TsIndexInclude *includes;
    size_t include_count;
} TsIndexFile;

/** The finished index. */
typedef struct TsIndex {
    const TsIndexFile *files; /**< One for each source, in the caller's order. */
    size_t file_count;
    const TsIndexEntity *entities;
    size_t entity_count;
    /** Files, not inputs, on whose text or absence the answer depends. Ends with NULL. */
    const char *const *dependencies;
    /** What was sought in the tree and what was found, for ts_index_search_holds(). */
    const char *search;
    size_t indexed_count; /**< Files that libclang had to read; the cache had the others. */
    size_t unit_count;    /**< Translation units that this took. */
} TsIndex;

/** Indexing that is under way. */
typedef struct TsIndexer TsIndexer;

/**
 * Starts indexing in other processes and returns at once.
 *
 * This forks, so no other thread may be at work during the call. The sources and the options'
 * strings must outlive the indexer.
 */
TsIndexer *ts_index_start(const TsIndexSource *sources, size_t count,
                          const TsIndexOptions *options);

/**
 * Waits for the index, which the indexer owns.
 *
 * A file on which libclang crashes or hangs has only its includes, and gets a warning.
 * @return NULL, after an error, if libclang is needed and cannot be run.
 */
const TsIndex *ts_index_finish(TsIndexer *indexer, TsDiagnostics *diagnostics);

/** Whether the tree still has just the headers that an earlier run's TsIndex::search found. */
bool ts_index_search_holds(const char *search);

/** Stops any workers and releases the indexer with its index. */
void ts_index_free(TsIndexer *indexer);

#endif
