/** @file
 * What the tokens of one file suggest before any compiler has read it: enough to find its headers,
 * to guess what is missing, and to tell with which files it can share a unit.
 *
 * These are guesses. A wrong one costs time or a link; it never makes a link.
 */
#ifndef TS_INDEX_SCAN_H
#define TS_INDEX_SCAN_H

#include "base/arena.h"
#include "index/table.h"

/** The ways in which a file uses a word. */
enum {
    TS_WORD_BARE = 1 << 0,       /**< In code, with no qualifier. */
    TS_WORD_MEMBER = 1 << 1,     /**< After `.`, `->` or `std::`: perhaps the system's. */
    TS_WORD_DECLARED = 1 << 2,   /**< Declared in a namespace, the global one included. */
    TS_WORD_NAMED = 1 << 3,      /**< Declared anywhere, as anything but a namespace or macro. */
    TS_WORD_DEFINED = 1 << 4,    /**< In a `#define` or `#undef`. */
    TS_WORD_LEFT = 1 << 5,       /**< Still defined at the end of the file. */
    TS_WORD_CERTAIN = 1 << 6,    /**< Defined or undefined outside any `#if`. */
    TS_WORD_TESTED = 1 << 7,     /**< In the condition of an `#if`. */
    TS_WORD_OPENED = 1 << 8,     /**< A namespace that the file opens. */
    TS_WORD_NOMINATED = 1 << 9,  /**< In a `using namespace`. */
    TS_WORD_LEAKED = 1 << 10,    /**< The same, outside functions, so that it outlasts the file. */
    TS_WORD_SCOPE = 1 << 11,     /**< Before `::`. */
    TS_WORD_TYPE = 1 << 12,      /**< Where a type is likely. */
    TS_WORD_ONLY_TYPE = 1 << 13, /**< Where nothing else can be the type. */
    TS_WORD_TEMPLATE = 1 << 14,  /**< Before `<...>`. */
    TS_WORD_CALLED = 1 << 15,
    TS_WORD_VALUE = 1 << 16,
    TS_WORD_ORNAMENT = 1 << 17,      /**< The `API` of `class API Widget`. */
    TS_WORD_ORNAMENT_CALL = 1 << 18, /**< The `LOCKS` of `void f() LOCKS(m);`. */
    TS_WORD_HEADING = 1 << 19,       /**< The `TEST` of `TEST(adds) {...}`. */
    TS_WORD_QUALIFIED = 1 << 20,     /**< After any other `::`. */
    TS_WORD_PASTED = 1 << 21,        /**< Beside a `##`. */
    TS_WORD_SURE = 1 << 22,          /**< Declared in a namespace, outside any `#if`. */
    TS_WORD_CLASS_KEY = 1 << 23,     /**< The `PACKED` of `PACKED(4) Point {...}`. */
    TS_WORD_OBJECT_MACRO = 1 << 24,  /**< Defined with no parameter list. */
};

/** An identifier, or the last part of a qualified name: `a::b` is another word than `b`. */
typedef struct {
    uint64_t hash;
    const char *text;
    uint32_t length;
    uint32_t qualifier;    /**< The word `a` of `a::b`, which comes earlier; or TS_INDEX_NONE. */
    uint32_t plain;        /**< The word `b` of `a::b`; itself if it has no qualifier. */
    uint32_t uses;         /**< TS_WORD_BARE and its fellows. */
    uint32_t macro_text;   /**< A hash of the lines that define it. */
    uint32_t macro_offset; /**< Where the first of them is. */
} TsScanWord;

/** A declaration in a namespace, or of one. */
typedef struct {
    uint32_t word;
    uint32_t scope; /**< The word of the innermost named namespace, or TS_INDEX_NONE. */
    /** Equal for two definitions that one unit cannot hold. Zero if it may be repeated or skipped.
     */
    uint64_t signature;
    /** For a type, a hash of its qualified name; else zero. */
    uint64_t type_name;
    /** What the type is: a hash of a typedef's text, or zero for a class or enum. */
    uint32_t type_text;
} TsScanDeclaration;

/** An `#include` that spells its file out. */
typedef struct {
    const char *name;
    uint32_t offset;      /**< Of the `#`. */
    uint32_t name_offset; /**< Of the opening quote or bracket. */
    bool is_quoted;
    bool is_conditional;
    bool is_nested; /**< It stands inside braces. */
} TsScanInclude;

/** A stretch of text that the compiler may be spared. */
typedef struct {
    uint32_t start;
    uint32_t end;
} TsScanRange;

/** The result of a scan. */
typedef struct {
    TsScanWord *words;
    size_t word_count;
    TsScanDeclaration *declarations;
    size_t declaration_count;
    TsScanInclude *includes;
    size_t include_count;
    TsScanRange *bodies; /**< Of functions, where they decide nothing that other files can see. */
    size_t body_count;
    TsScanRange *fillers; /**< Tails of long lists, pragmas for warnings, comments' marks. */
    size_t filler_count;

    bool is_guarded;
    bool looks_like_cpp;
    bool needs_cpp20;
    bool nominates_std;
} TsScan;

/** Scans @p text, which is terminated and must outlive the result. */
TsScan ts_scan(TsArena *arena, const char *text, size_t size_bytes, bool is_c);

/** Whether @p word is spelt like a macro. */
bool ts_word_is_upper_case(const TsScanWord *word);

#endif
