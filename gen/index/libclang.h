/** @file
 * libclang, loaded only when it is needed, so that other commands and warm runs do not pay for it.
 * Parse in a worker (index/worker.h): deep input can kill the process, and a hang cannot be
 * stopped.
 */
#ifndef TS_INDEX_LIBCLANG_H
#define TS_INDEX_LIBCLANG_H

#include <clang-c/Index.h>
#include <glib.h>
#include <stdbool.h>

/** The functions that we call, without their `clang_`, one to a line. */
#define TS_LIBCLANG_FUNCTIONS(X)      \
    X(createIndex)                    \
    X(Cursor_Evaluate)                \
    X(Cursor_getArgument)             \
    X(Cursor_getNumArguments)         \
    X(Cursor_getOffsetOfField)        \
    X(Cursor_getStorageClass)         \
    X(Cursor_getVarDeclInitializer)   \
    X(Cursor_hasVarDeclGlobalStorage) \
    X(Cursor_isVariadic)              \
    X(CXXMethod_isConst)              \
    X(CXXMethod_isDefaulted)          \
    X(disposeOverriddenCursors)       \
    X(disposeString)                  \
    X(disposeTokens)                  \
    X(EvalResult_dispose)             \
    X(EvalResult_getAsDouble)         \
    X(EvalResult_getAsLongLong)       \
    X(EvalResult_getKind)             \
    X(getArgType)                     \
    X(getArrayElementType)            \
    X(getArraySize)                   \
    X(getCanonicalCursor)             \
    X(getCanonicalType)               \
    X(getChildDiagnostics)            \
    X(getCString)                     \
    X(getCursorBinaryOperatorKind)    \
    X(getCursorDefinition)            \
    X(getCursorExtent)                \
    X(getCursorLinkage)               \
    X(getCursorLocation)              \
    X(getCursorReferenced)            \
    X(getCursorResultType)            \
    X(getCursorSemanticParent)        \
    X(getCursorSpelling)              \
    X(getCursorType)                  \
    X(getCursorUnaryOperatorKind)     \
    X(getCursorUSR)                   \
    X(getDiagnosticInSet)             \
    X(getDiagnosticLocation)          \
    X(getDiagnosticSetFromTU)         \
    X(getDiagnosticSeverity)          \
    X(getDiagnosticSpelling)          \
    X(getEnumConstantDeclValue)       \
    X(getEnumDeclIntegerType)         \
    X(getExpansionLocation)           \
    X(getFieldDeclBitWidth)           \
    X(getFileLocation)                \
    X(getFileName)                    \
    X(getIncludedFile)                \
    X(getInclusions)                  \
    X(getNumArgTypes)                 \
    X(getNumDiagnosticsInSet)         \
    X(getNumOverloadedDecls)          \
    X(getOverloadedDecl)              \
    X(getOverriddenCursors)           \
    X(getPointeeType)                 \
    X(getRange)                       \
    X(getRangeEnd)                    \
    X(getRangeStart)                  \
    X(getResultType)                  \
    X(getSpecializedCursorTemplate)   \
    X(getTemplateCursorKind)          \
    X(getTokenLocation)               \
    X(getTokenSpelling)               \
    X(getTranslationUnitCursor)       \
    X(getTypeDeclaration)             \
    X(getTypedefDeclUnderlyingType)   \
    X(getTypeSpelling)                \
    X(getUnqualifiedType)             \
    X(isConstQualifiedType)           \
    X(isCursorDefinition)             \
    X(isDeclaration)                  \
    X(isExpression)                   \
    X(isInvalidDeclaration)           \
    X(parseTranslationUnit2)          \
    X(tokenize)                       \
    X(Type_getSizeOf)                 \
    X(Type_getTemplateArgumentAsType) \
    X(Type_visitFields)               \
    X(visitChildren)

/** The loaded functions: `clang->getCursorType(cursor)` calls `clang_getCursorType`. */
typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name
#define TS_LIBCLANG_POINTER(name) __typeof__(clang_##name) *name;
    TS_LIBCLANG_FUNCTIONS(TS_LIBCLANG_POINTER)
#undef TS_LIBCLANG_POINTER
} TsClang;

/** Loads the library for good. Returns NULL, or else a message that the caller frees. */
char *ts_clang_load(TsClang *clang);

/** What to parse. The flags need not name the resource folder. */
typedef struct {
    const char *path;
    const char *const *flags;
    size_t flag_count;
    struct CXUnsavedFile *files; /**< Read in place of the disk. They need not exist there. */
    size_t file_count;
    unsigned options; /**< `CXTranslationUnit_...` bits. */
} TsClangInput;

/** Parses in a worker, whose end releases the unit. Returns NULL if Clang refuses the flags. */
CXTranslationUnit ts_clang_parse(const TsClang *clang, const TsClangInput *input);

/** Releases @p string and returns a copy, never NULL, that the caller frees. */
char *ts_clang_take(const TsClang *clang, CXString string);

#endif
