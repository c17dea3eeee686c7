/** @file
 * What the files behind syntax.h share.
 */
#ifndef TS_INDEX_SYNTAX_READER_H
#define TS_INDEX_SYNTAX_READER_H

#include "index/libclang.h"
#include "index/syntax.h"

struct TsCOrigin {
    CXCursor cursor;
};

struct TsSyntax {
    TsArena *arena;
    TsClang clang;
    CXTranslationUnit unit;
    TsList entities;
    GHashTable *names;
    GHashTable *types;        /**< By Clang's address of the type. */
    GHashTable *declarations; /**< TsCEntity or TsCMember, by Clang's address of the declaration. */
    GArray *children;         /**< A stack of CXCursor, for the nodes that are being read. */
    TsCEntity *function;      /**< Whose body is being read. */
};

const TsCOrigin *ts_syntax_origin(TsSyntax *syntax, CXCursor cursor);

/** Releases the string, and returns a copy in the arena. */
char *ts_syntax_text(TsSyntax *syntax, CXString string);

const TsCType *ts_syntax_type(TsSyntax *syntax, CXType type);

/** The entity that a declaration declares, with its type. */
TsCEntity *ts_syntax_entity(TsSyntax *syntax, CXCursor declaration);

#endif
