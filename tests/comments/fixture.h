/* The project under test, read from files as far as each symbol's XHTML. */
#ifndef TS_TESTS_COMMENTS_FIXTURE_H
#define TS_TESTS_COMMENTS_FIXTURE_H

#include "comments/comments.h"
#include "support/support.h"

extern TsArena *arena;
extern TsDiagnostics *diagnostics;
extern TsSymbols *symbols;
extern TsComments *comments;

void set_up(void);
void tear_down(void);

/* Reads the working directory, with the source as `a.h`. */
void build(const char *settings, const char *source);

const char *messages(void);

void add_warning_tests(TCase *tests);

#endif
