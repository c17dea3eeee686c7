/** @file
 * The bytes that pass from a worker to the director, to the cache, and to the caller: a run of
 * records in this machine's own layout. The chief kind is the entry, which is one file's result.
 */
#ifndef TS_INDEX_RECORDS_H
#define TS_INDEX_RECORDS_H

#include "index/table.h"

/** What a record holds. Its key is a file's number unless said otherwise. */
typedef enum {
    TS_RECORD_ENTRY,      /**< A TsEntry. In the cache, the key is a hash of all that decided it. */
    TS_RECORD_INCLUDES,   /**< An array of TsIndexInclude. */
    TS_RECORD_VERDICT,    /**< A TsVerdict. The key is its root's place in the unit. */
    TS_RECORD_DEPENDENCY, /**< Terminated paths of files that are not inputs. */
    TS_RECORD_SEARCH,     /**< TsIndex::search. */
    TS_RECORD_WARNING,    /**< A terminated message, with no key. */
    TS_RECORD_FAILURE,    /**< The same, for one that ends the run. */
    TS_RECORD_EFFORT,     /**< A TsEffort. */
} TsRecordKind;

/** The head of a record. Its data follows, padded to eight bytes. */
typedef struct {
    uint64_t key;
    uint64_t checksum; /**< Set only in the cache. */
    uint32_t kind;
    uint32_t size_bytes;
} TsRecord;

/** Appends a record. */
void ts_record_add(GString *out, TsRecordKind kind, uint64_t key, const void *data,
                   size_t size_bytes);

/** Appends a record that holds a terminated text, unless that is NULL or empty. */
void ts_record_add_text(GString *out, TsRecordKind kind, const char *text);

/** The record after @p record, or the first for NULL. Returns NULL if no whole one is left. */
TsRecord *ts_record_next(const GString *records, const TsRecord *record);

/** What follows the head of @p record. */
static inline void *ts_record_data(const TsRecord *record)
{
    return (void *)(record + 1);
}

/** How much a run had to do, as in TsIndex. */
typedef struct {
    size_t indexed_count;
    size_t unit_count;
} TsEffort;

/** A declaration, named so that every unit agrees. */
typedef struct {
    uint64_t place;        /**< A hash of its file, offset and name. Zero for an outsider. */
    uint64_t linkage;      /**< A hash of its USR if other units can declare it too; else zero. */
    uint32_t outside_name; /**< In the entry's strings. */
    uint32_t kind;
} TsTarget;

/** A declaration in an entry. */
typedef struct {
    /** The place of the declaration that all redeclarations in sight share. */
    uint64_t anchor;
    uint32_t offset;
    uint32_t target;
    uint32_t parent;    /**< A target, for one that a macro wrote. */
    uint32_t expansion; /**< Its name, type and arguments in the strings; zero if not such a one. */
    uint64_t is_definition;
} TsEntryDeclaration;

/** What became of a file. */
typedef enum {
    TS_ENTRY_INDEXED,
    TS_ENTRY_CRASHED,
    TS_ENTRY_HUNG,
    TS_ENTRY_LOST,
} TsEntryState;

/** What libclang did to a file in a @p state of failure, as in "libclang crashed on". */
const char *ts_fault_words(TsEntryState state);

/** The head of an entry. Five arrays follow, in the order of their counts. */
typedef struct {
    uint32_t target_count;
    uint32_t declaration_count;
    uint32_t reference_count;
    uint32_t relation_count;
    uint32_t string_bytes;
    uint16_t state;
    /** Its root included a file that the scan did not foresee, so any header may matter. */
    uint16_t depends_on_all;
} TsEntry;

/** The arrays of an entry. In its references and relations, targets stand for entities. */
typedef struct {
    TsEntry head;
    TsTarget *targets;
    TsEntryDeclaration *declarations;
    TsIndexReference *references;
    TsIndexRelation *relations;
    char *strings;
} TsEntryParts;

/** Appends @p parts as a record. */
void ts_entry_add(GString *out, uint64_t key, const TsEntryParts *parts);

/** Finds the arrays of the entry in @p record. */
TsEntryParts ts_entry_parts(const TsRecord *record);

/** Whether the arrays of the entry in @p record fit it, and refer only to each other. */
bool ts_entry_is_sound(const TsRecord *record);

#endif
