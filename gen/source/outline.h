/** @file
 * What each file declares, as its author wrote it. No compiler is involved, so missing headers
 * and unknown macros lose nothing.
 */
#ifndef TS_SOURCE_OUTLINE_H
#define TS_SOURCE_OUTLINE_H

#include "config/inputs.h"
#include "source/phrase.h"

/** What a declaration declares. */
typedef enum {
    TS_DECLARES_NAMESPACE,
    TS_DECLARES_CLASS, /**< Without a body, only a template or a documented opaque type. */
    TS_DECLARES_STRUCT,
    TS_DECLARES_UNION,
    TS_DECLARES_CONCEPT,
    TS_DECLARES_ENUM,
    TS_DECLARES_ENUMERATOR,
    TS_DECLARES_FUNCTION,
    TS_DECLARES_VARIABLE,
    TS_DECLARES_TYPEDEF, /**< Also `using A = B`, which is flagged TS_IS_ALIAS. */
    TS_DECLARES_MACRO,
    TS_DECLARES_FRIEND_CLASS,
    TS_DECLARES_USING_NAME,      /**< `using a::b`, with the qualifier `a` and the name `b`. */
    TS_DECLARES_USING_NAMESPACE, /**< Its type is the namespace. An alias of one has a name. */
} TsDeclarationKind;

/** Who may use a member or a base. */
typedef enum {
    TS_ACCESS_PUBLIC,
    TS_ACCESS_PROTECTED,
    TS_ACCESS_PRIVATE
} TsAccess;

/** Bits of TsDeclaration::flags. */
enum {
    TS_IS_DEFINITION = 1 << 0, /**< It has a body, or is the variable, typedef or macro itself. */
    TS_IS_STATIC = 1 << 1,
    TS_IS_EXTERN = 1 << 2,
    TS_IS_INLINE = 1 << 3, /**< By the keyword, or by a body inside its class. */
    TS_IS_VIRTUAL = 1 << 4,
    TS_IS_PURE = 1 << 5,
    TS_IS_OVERRIDE = 1 << 6,
    TS_IS_FINAL = 1 << 7,
    TS_IS_EXPLICIT = 1 << 8,
    TS_IS_CONSTEXPR = 1 << 9,
    TS_IS_CONST = 1 << 10, /**< A member function that does not change its object. */
    TS_IS_NOEXCEPT = 1 << 11,
    TS_IS_DEFAULTED = 1 << 12,
    TS_IS_DELETED = 1 << 13,
    TS_IS_MUTABLE = 1 << 14,
    TS_IS_FRIEND = 1 << 15,
    TS_IS_CONSTRUCTOR = 1 << 16,
    TS_IS_DESTRUCTOR = 1 << 17,
    TS_IS_TEMPLATE = 1 << 18, /**< It has a `template<...>` of its own, perhaps an empty one. */
    TS_IS_ALIAS = 1 << 19,
    TS_IS_SCOPED = 1 << 20,        /**< An `enum class`. */
    TS_IS_UNNAMED = 1 << 21,       /**< No name was written, not even by a typedef. */
    TS_IS_FUNCTION_LIKE = 1 << 22, /**< A macro with a parameter list. */
    /**
     * A use of a macro that looks like a function. With a body, as in `TEST_CASE(adds) {...}`, its
     * type is the macro and its name is the test's. Its head is the whole use.
     */
    TS_IS_MACRO_USE = 1 << 23,
    TS_IS_ALTERNATIVE = 1 << 24, /**< It lies in a branch that only some compilers take. */
    TS_IS_DEPRECATED = 1 << 25,  /**< By an attribute. */
    TS_IS_LATER_NAME = 1 << 26,  /**< Its name follows a comma or a body: the `b` of `int a, b`. */
    TS_IS_PASSING = 1 << 27,     /**< A macro that its own file undefines again. */
};

/** A parameter of a function, macro or template. It reads: type, name, suffix, `=`, value. */
typedef struct {
    TsPhrase type;    /**< Everything before the name. */
    const char *name; /**< Empty if there is none; `...` for the variable part of a list. */
    TsPhrase suffix;  /**< `[4]`, or the `)(int)` of a function pointer. */
    TsPhrase value;   /**< The default. */
} TsParameter;

/** A list of parameters. `(void)` has none. */
typedef struct {
    const TsParameter *items;
    uint32_t count;
} TsParameters;

/** A base class, as written. */
typedef struct {
    TsPhrase name;
    TsAccess access;
    bool is_virtual;
} TsBaseClause;

/** A stretch of a file. An absent one is all zero. */
typedef struct {
    uint32_t start, end;            /**< Byte offsets; the end is exclusive. */
    uint32_t first_line, last_line; /**< From 1, inclusive. */
} TsExtent;

typedef struct TsDeclaration TsDeclaration;

/** One declaration or definition. It reads: template, type, name, arguments, initialiser. */
struct TsDeclaration {
    TsDeclarationKind kind;
    TsAccess access;
    uint32_t flags;             /**< TS_IS_DEFINITION and its fellows. */
    uint32_t index;             /**< Its place in TsOutline::declarations. */
    uint32_t position;          /**< Orders the declarations and comments of one outline. */
    const TsInput *outlined_in; /**< The file whose outline holds it. */
    /** The file that offsets and lines refer to: another one after an `#include` in braces. */
    const TsInput *input;
    const TsDeclaration *scope; /**< The namespace, class or enum block around it, or NULL. */

    const char *name;        /**< Such as `f`, `~W` or `operator<<`; empty if unnamed. */
    uint32_t name_offset;    /**< Of the name's first token, or of an unnamed type's keyword. */
    uint32_t line;           /**< Of the name. */
    TsPhrase qualifier;      /**< The `A<T>::B` of `A<T>::B::f`. */
    TsPhrase specialisation; /**< The `<T *>` of `Box<T *>`. */

    /**
     * What precedes the name, without attributes, `typedef`, `inline`, `explicit`, `extern`,
     * `mutable` and `friend`. For an alias, what it stands for; for an enum, its base.
     */
    TsPhrase type;
    TsPhrase arguments;      /**< All after the name: `(int a) const = 0`, `[4]`, `)(int)`. */
    TsParameters parameters; /**< The parameters within #arguments. */
    TsPhrase trailer;        /**< The part of a function's #arguments after its parameters. */
    TsPhrase initialiser;    /**< With its `=` or braces; a macro's body; a concept's rule. */
    TsPhrase bit_width;      /**< Without the colon. */
    TsParameters template_parameters;
    TsPhrase constraint;          /**< What follows a `requires` after #template_parameters. */
    TsPhrase trailing_constraint; /**< The same after #arguments. */
    const TsBaseClause *bases;
    uint32_t base_count;
    const TsDeclaration *defined_type; /**< The class or enum whose body is part of #type. */
    /**
     * The declaration whose comment serves this one too if it has none: the struct within a
     * typedef, or the same name in an earlier branch of an `#if`. Usually NULL.
     */
    const TsDeclaration *twin;

    TsExtent extent;         /**< All of it. */
    TsExtent body;           /**< From brace to brace. */
    const char *condition;   /**< Such as `defined(_WIN32)`, where the compiler decides; or NULL. */
    const char *deprecation; /**< The message of its `deprecated` attribute, or NULL. */

    TsPhrase head;        /**< All before the name, with any stray macros: anchors hash it. */
    uint32_t stray_count; /**< How many words of #head are such macros. */
    uint32_t serial; /**< Doxygen's number for an unnamed type, or for a macro's redefinition. */
};

/** Whether @p scope, which may be NULL, is the block of a class or an enum. */
static inline bool ts_is_class_block(const TsDeclaration *scope)
{
    return scope && scope->kind != TS_DECLARES_NAMESPACE;
}

/** A documentation comment. A run of `///` or `//!` lines is one comment. */
typedef struct {
    const TsInput *input; /**< The file that #extent refers to. */
    TsExtent extent;      /**< With its markers. */
    uint32_t position;    /**< Comparable with TsDeclaration::position. */
    /** What it precedes, trails or lies in; NULL if nothing. Its commands may say otherwise. */
    const TsDeclaration *target;
    const TsDeclaration *scope; /**< The namespace, class or enum block around it, or NULL. */
    bool trailing;              /**< Its marker ends in `<`. */
    bool in_body;               /**< It lies in the body of #target. */
    const char *parameter;      /**< The parameter of #target that it stands beside, or NULL. */
} TsComment;

/** An `#include` outside any inactive branch. */
typedef struct {
    const char *name; /**< Without its quotes or brackets. */
    uint32_t offset;  /**< Of the TS_TOKEN_HEADER_NAME. */
    uint32_t line;
    bool is_quoted;
} TsIncludeLine;

/** One file's outline. Everything is in source order, and nothing lies in an inactive branch. */
typedef struct {
    const TsInput *input;
    TsTokens tokens; /**< All of them, for listings. None for Markdown or a schema. */
    const TsDeclaration *const *declarations; /**< Nested ones and macros too. */
    size_t declaration_count;
    const TsComment *comments;
    size_t comment_count;
    const TsIncludeLine *includes;
    size_t include_count;
} TsOutline;

/** The outlines of a project. */
typedef struct {
    TsOutline *files; /**< One for each input, in the same order. */
    size_t count;
    TsStrings dependencies; /**< Where headers, other than inputs, were read or looked for. */
    struct TsOutlineMemory *memory; /**< Private. */
} TsOutlines;

/** Outlines the loaded @p inputs on every core. They must outlive the result. */
TsOutlines *ts_outlines_read(const TsInputs *inputs, const TsConfig *config,
                             TsDiagnostics *diagnostics);

/** Releases @p outlines and all that they hold. */
void ts_outlines_free(TsOutlines *outlines);

#endif
