/** @file
 * The elements of one version as a tree, and the pairing of each with its other version.
 */
#ifndef TS_REVIEW_NODES_H
#define TS_REVIEW_NODES_H

#include "review/review.h"

/** Which struct of the model a node stands for. */
typedef enum {
    TS_NODE_SCHEMA,
    TS_NODE_LABEL,
    TS_NODE_EVENT_CLASS,
    TS_NODE_DEVICE,
    TS_NODE_COUNTER_SET,
    TS_NODE_BACKEND,
    TS_NODE_CATEGORY,
    TS_NODE_COUNTER,
    TS_NODE_CARRIED,
    TS_NODE_CONSTANT,
    TS_NODE_HEADER,
    TS_NODE_PACKET,
    TS_NODE_TYPE, /**< An enum, a string, a record or a union. */
    TS_NODE_CASE,
    TS_NODE_FIELD,
    TS_NODE_VALUE,
} TsNodeKind;

/** What comes after a type in a packet. */
typedef enum {
    TS_SEQUEL_NONE,
    TS_SEQUEL_IGNORED, /**< Reserved bytes, or parts that are found through their offsets. */
    TS_SEQUEL_READ,    /**< Something that a reader looks for right there. */
} TsSequel;

/** The worst that holds wherever a type is used. */
typedef struct {
    bool is_used;
    TsSequel sequel;
    uint32_t reserved_bytes; /**< Directly after it. */
    int64_t spare_bytes;     /**< Of the pooled parts after it, less what the packet trims. */
} TsUses;

/** One element in one version. */
typedef struct TsNode {
    TsNodeKind kind;
    uint32_t index; /**< Among its parent's children. */
    union {
        const TsInfo *info;
        const TsSchema *schema;
        const TsTerm *term;
        const TsCounterGroup *group;
        const TsBackend *backend;
        const TsCategory *category;
        const TsCounter *counter;
        const TsCarried *carried;
        const TsConstant *constant;
        const TsType *type;
        const TsField *field;
        const TsEnumValue *value;
    };
    struct TsNode *parent;
    struct TsNode *partner; /**< The same element in the other version, or NULL. */
    TsList children;        /**< TsNode. Bit fields stand in place of their word. */
    bool is_old;
    bool is_root;
    bool is_implied; /**< The author did not write it, so it comes and goes unreported. */
    bool is_opened;  /**< A record field whose own fields are compared in its place. */
    TsFinding *fate; /**< Says that it was added, removed or renamed. */
    TsList c_names;  /**< The identifiers that the old version's C has for it, as text. */
    union {
        struct TsNode *in_category; /**< Of a counter. */
        unsigned senders;           /**< Of a carried value: of the kept packets that use it. */
        TsUses uses;                /**< Of a type: see uses.h. */
        struct {
            struct TsNode *subject; /**< Of a count, offset, flag or table. */
            struct TsNode *base;    /**< What a field's offsets count from; NULL for the start. */
            struct TsPart *part;    /**< Of a field: see line.h. */
        };
    };
} TsNode;

/** One version. */
typedef struct {
    TsNode *root;
    TsList nodes[TS_NODE_CASE]; /**< TsNode by kind, from all imports too. */
} TsTree;

/** A comparison that is under way. */
typedef struct {
    TsArena *arena;
    TsTree old;
    TsTree new;
    GHashTable *nodes;  /**< By their element. */
    GHashTable *trials; /**< The effects of reading one type as another, by both. */
    TsList findings;
    bool is_trial; /**< Two unrelated types are being compared, and only the effects count. */
} TsComparison;

/** Makes the nodes of a schema and its imports. */
TsTree ts_tree_new(TsComparison *comparison, const TsSchema *schema, bool is_old);

/** Gives `parent` a node for each field, case or value of `type`, which ts_node_of() ignores. */
void ts_node_add_members(TsComparison *comparison, TsNode *parent, const TsType *type);

/** The node of a struct that starts with a TsInfo. NULL for NULL, for built-in numbers, and for
 * fields that are not ids and have no C name of their own. */
TsNode *ts_node_of(const TsComparison *comparison, const void *element);

/** Whether two elements are one in two versions, or both NULL. */
bool ts_are_partners(const TsComparison *comparison, const void *old, const void *new);

/** The effect of breaking the reader of the version that has `node`. */
static inline unsigned ts_reader_of(const TsNode *node)
{
    return node->is_old ? TS_BREAKS_OLD_READER : TS_BREAKS_NEW_READER;
}

/** How many elements a field has if it is present; 0 for a list. */
static inline uint32_t ts_fixed_count(const TsField *field)
{
    return field->multiplicity == TS_ONE ? 1 : field->count;
}

/** The node of the schema that declares `node`. */
const TsNode *ts_node_schema(const TsNode *node);

/** The old node of the type or case in which, or to which, a finding happened. Or NULL. */
const TsNode *ts_finding_holder(const TsFinding *finding);

/** The name by which findings and waivers know an element. */
const char *ts_node_path(TsArena *arena, const TsNode *node);

/** What the schema language calls the element. */
const char *ts_node_noun(const TsNode *node);

/** Makes two nodes partners. */
void ts_link(TsNode *old, TsNode *new);

/** Something that a node shares with its other version, or NULL. */
typedef const char *(*TsKeyOf)(TsComparison *comparison, const TsNode *node);

/** Pairs the nodes that have no partner yet and alone, on each side, have the same key. */
void ts_match(TsComparison *comparison, TsList old, TsList new, TsKeyOf key_of);

/** Pairs nodes of one name whose parents are partners. */
void ts_match_names(TsComparison *comparison, TsList old, TsList new);

/** A key: the name, wherever it is declared. */
const char *ts_key_name(TsComparison *comparison, const TsNode *node);

/** A key: the documentation, within one schema. */
const char *ts_key_doc(TsComparison *comparison, const TsNode *node);

/** Makes a key that only elements of one kind, in two versions of one schema, can share. */
const char *ts_key_within_schema(TsComparison *comparison, const TsNode *node, const char *key);

/** Makes a key that only the children of two partners can share. */
const char *ts_key_within_parent(TsComparison *comparison, const TsNode *node, const char *key);

#endif
