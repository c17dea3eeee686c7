/** @file
 * Loading a very large shared library.
 */
#ifndef TS_INDEX_LOADER_H
#define TS_INDEX_LOADER_H

/** As `dlopen`, but another processor takes the page faults of relocation. Loads only once. */
void *ts_library_load(const char *path);

#endif
