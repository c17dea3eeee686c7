/* An index as lines of text, which tests search and compare. */
#ifndef TS_TESTS_INDEX_DESCRIBE_H
#define TS_TESTS_INDEX_DESCRIBE_H

#include "index/index.h"

/* Indexes the files at `paths`, and describes them in lines such as
 * `a.c:3:5 add uses a.h:1:5`. Messages come first. The caller frees the text.
 * `effort`, unless NULL, gets the index's counts. */
char *describe_index(const char *const *paths, const TsIndexOptions *options, TsIndex *effort);

#endif
