/* A small project in the test's folder, read as far as its symbols. */
#ifndef TS_TESTS_SYMBOLS_FIXTURE_H
#define TS_TESTS_SYMBOLS_FIXTURE_H

#include "index/index.h"
#include "source/project.h"
#include "symbols/symbols.h"

typedef struct {
    Project project;
    TsIndexer *indexer;
    TsSymbols *symbols;
} Table;

/* The table is not published yet, so that a test can stand in for comments. */
Table table_read(const char *settings, bool uses_compiler);

/* Published, with EXTRACT_ALL. */
Table table_publish(const char *settings, bool uses_compiler);
void table_clear(Table *table);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Table, table_clear)

/* Fails the test if there is no such symbol. */
TsSymbol *table_find(const Table *table, const char *name);

/* Every page and every `page#id`, each on a line. */
const char *table_addresses(const Table *table);

void add_name_tests(TCase *tests);
void add_anchor_tests(TCase *tests);
void add_table_tests(TCase *tests);
void add_link_tests(TCase *tests);
void add_tag_file_tests(TCase *tests);

#endif
