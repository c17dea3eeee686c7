/* Small projects for the index's tests, written into the test's own folder. */
#ifndef TS_TESTS_INDEX_FIXTURE_H
#define TS_TESTS_INDEX_FIXTURE_H

#include "describe.h"
#include "support/support.h"

/* Pairs of a path and its text. */
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Writes `files` and describes their index. Those below vendor/ are in the tree, but no inputs. */
char *index_with(const char *const *files, TsIndexOptions options, TsIndex *effort);

/* The same, with bodies and nothing else set. */
char *index_of(const char *const *files);

void add_meaning_tests(TCase *tests);
void add_repair_tests(TCase *tests);
void add_batch_tests(TCase *tests);
void add_cache_tests(TCase *tests);
void add_scan_tests(TCase *tests);

#endif
