/** @file
 * One C file as Clang understands it for one target, in plain structs: types with their sizes and
 * offsets, declarations, and function bodies with every implicit conversion written out.
 *
 * Use it in a worker (index/worker.h), whose end releases everything.
 */
#ifndef TS_INDEX_SYNTAX_H
#define TS_INDEX_SYNTAX_H

#include "base/arena.h"
#include "base/diagnostics.h"

typedef struct TsSyntax TsSyntax;
typedef struct TsCType TsCType;
typedef struct TsCNode TsCNode;

/** Where something was written. ts_syntax_place() looks it up. */
typedef struct TsCOrigin TsCOrigin;

typedef struct {
    const char *path; /**< Empty if it is in no file. */
    uint32_t offset;
    uint32_t length;
} TsCPlace;

typedef enum {
    TS_FORM_OTHER,
    TS_FORM_BOOL,
    TS_FORM_INTEGER, /**< Enumerations too. */
    TS_FORM_FLOAT,
    TS_FORM_POINTER,
    TS_FORM_ARRAY,
    TS_FORM_RECORD,
    TS_FORM_FUNCTION,
} TsCForm;

typedef struct {
    const char *name; /**< Empty for an anonymous struct, union or bit field. */
    const TsCType *type;
    uint64_t offset_bits;
    unsigned width_bits; /**< Of a bit field; else 0. */
    const TsCOrigin *origin;
} TsCMember;

/** A type without typedefs and qualifiers. Equal types are the same object. */
struct TsCType {
    TsCForm form;
    const char *keyword; /**< "void", "bool", "char", "unsigned", "float", "double", or NULL. */
    uint64_t size_bytes; /**< 0 if it is incomplete or invalid. */
    bool is_signed;
    bool is_union;
    bool points_to_const;
    const TsCType *target; /**< What it points to, holds or returns. */
    uint64_t count;        /**< Of an array. */
    TsList members;        /**< TsCMember */
    TsList parameters;     /**< TsCType */
    GHashTable *member_index;
};

typedef enum {
    TS_ENTITY_FUNCTION,
    TS_ENTITY_GLOBAL,
    TS_ENTITY_LOCAL,
    TS_ENTITY_TYPEDEF,
    TS_ENTITY_TAG, /**< Named with its keyword, as in "struct point". */
    TS_ENTITY_ENUMERATOR,
    TS_ENTITY_MACRO,
} TsCEntityKind;

/** Something that has a name. Redeclarations share one, whose origin is the definition. */
typedef struct {
    TsCEntityKind kind;
    const char *name;
    const TsCType *type;
    const TsCOrigin *origin;
    bool is_defined;
    bool is_static;
    uint64_t value;      /**< Of an enumerator. */
    unsigned slot;       /**< A local's number in its function; parameters come first. */
    bool is_addressed;   /**< `&` is applied to this local. */
    const TsCNode *code; /**< See ts_syntax_code(). */
    TsList locals;       /**< TsCEntity by slot, once a function's code has been asked for. */
    void *annotation;    /**< The caller's. */
} TsCEntity;

/** The operands of each kind are in brackets. Those marked `?` may be NULL. */
typedef enum {
    TS_NODE_UNKNOWN, /**< A construct that this tree cannot express. */
    TS_NODE_NUMBER,  /**< `number`; the bits of a float. */
    TS_NODE_STRING,  /**< `text`, as long as the type says. */
    TS_NODE_NAME,    /**< `entity` */
    TS_NODE_MEMBER,  /**< `member` of [a record, or a pointer to one] */
    TS_NODE_DEREFERENCE,
    TS_NODE_ADDRESS,
    TS_NODE_CONVERT,
    TS_NODE_UNARY,       /**< `operation` */
    TS_NODE_BINARY,      /**< `operation` */
    TS_NODE_ASSIGN,      /**< [place, value], with the `operation` of `+=` and the like */
    TS_NODE_POSTFIX,     /**< The same, but its value is the old one. */
    TS_NODE_CHOICE,      /**< [condition, value, value] */
    TS_NODE_CALL,        /**< [function, argument...] */
    TS_NODE_INITIALISER, /**< [item...]; everything else is zero. */
    TS_NODE_ITEM,        /**< [value], for the `type` at the byte offset `number` */
    TS_NODE_BLOCK,       /**< [statement...] */
    TS_NODE_DECLARE,     /**< `entity` [value?] */
    TS_NODE_IF,          /**< [condition, statement, statement?] */
    TS_NODE_LOOP,        /**< [start?, condition?, step?, body]; `number` is 1 for do-while. */
    TS_NODE_SWITCH,      /**< [value, statement or label...] */
    TS_NODE_CASE,        /**< `number` */
    TS_NODE_DEFAULT,
    TS_NODE_BREAK,
    TS_NODE_CONTINUE,
    TS_NODE_RETURN, /**< [value?] */
} TsCNodeKind;

typedef enum {
    TS_OPERATION_NONE,
    TS_OPERATION_ADD,
    TS_OPERATION_SUBTRACT,
    TS_OPERATION_MULTIPLY,
    TS_OPERATION_DIVIDE,
    TS_OPERATION_REMAINDER,
    TS_OPERATION_SHIFT_LEFT,
    TS_OPERATION_SHIFT_RIGHT,
    TS_OPERATION_BIT_AND,
    TS_OPERATION_BIT_OR,
    TS_OPERATION_BIT_XOR,
    TS_OPERATION_LESS,
    TS_OPERATION_GREATER,
    TS_OPERATION_AT_MOST,
    TS_OPERATION_AT_LEAST,
    TS_OPERATION_EQUAL,
    TS_OPERATION_UNEQUAL,
    TS_OPERATION_AND,
    TS_OPERATION_OR,
    TS_OPERATION_COMMA,
    TS_OPERATION_NEGATE,
    TS_OPERATION_COMPLEMENT,
    TS_OPERATION_NOT,
} TsCOperation;

/** An expression or a statement. */
struct TsCNode {
    TsCNodeKind kind : 8;
    TsCOperation operation : 8;
    unsigned count;
    const TsCType *type;     /**< Of an expression. */
    const TsCOrigin *origin; /**< Of a statement, an item or a member. */
    union {
        uint64_t number;
        const char *text;
        TsCEntity *entity;
        const TsCMember *member;
    };
    TsCNode *operands[];
};

typedef struct {
    TsCPlace place;
    const char *message;
} TsCError;

typedef struct {
    const char *path;
    TsList flags; /**< char */
    TsList texts; /**< TsText, read in place of the disk. */
    bool wants_macros;
} TsSyntaxInput;

/** Parses a file. Returns NULL and sets `problem` if Clang cannot even start. */
TsSyntax *ts_syntax_parse(TsArena *arena, const TsSyntaxInput *input, const char **problem);

/** Clang's errors, as TsCError. */
TsList ts_syntax_errors(TsSyntax *syntax);

/** The path of each file that was read, as char. */
TsList ts_syntax_files(TsSyntax *syntax);

/** What is declared at file scope, as TsCEntity in order. Only ts_syntax_find() sets the type. */
TsList ts_syntax_entities(const TsSyntax *syntax);

/** What has this name at file scope, or NULL. */
TsCEntity *ts_syntax_find(TsSyntax *syntax, const char *name);

/** A function's body or a global's initial value; NULL if it has none. */
const TsCNode *ts_syntax_code(TsSyntax *syntax, TsCEntity *entity);

/** The member of that name, or NULL. */
const TsCMember *ts_syntax_member(const TsCType *record, const char *name);

TsCPlace ts_syntax_place(TsSyntax *syntax, const TsCOrigin *origin);

/** The type of a declaration as it was written. */
const char *ts_syntax_written_type(TsSyntax *syntax, const TsCOrigin *origin);

#endif
