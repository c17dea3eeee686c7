/* A small project in the test's folder, read as far as its outlines. */
#ifndef TS_TESTS_SOURCE_PROJECT_H
#define TS_TESTS_SOURCE_PROJECT_H

#include "source/outline.h"
#include "support/support.h"

typedef struct {
    TsArena *arena;
    TsDiagnostics *diagnostics;
    TsConfig *config;
    TsInputs inputs;
    TsOutlines *outlines;
} Project;

/* Reads all that the test has written. `settings` is the Doxyfile, or NULL to have none. */
Project project_read(const char *settings);
void project_clear(Project *project);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Project, project_clear)

/* Writes `code` to `name`, and describes what it declares as `kind scope::name ...; ...`. */
char *outline_of(const char *name, const char *code, const char *settings);

void add_token_tests(TCase *tests);
void add_declaration_tests(TCase *tests);
void add_preprocessor_tests(TCase *tests);
void add_robustness_tests(TCase *tests);

#endif
