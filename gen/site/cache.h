/** @file
 * Where sites keep what speeds up their next run, and how long they keep it.
 */
#ifndef TS_SITE_CACHE_H
#define TS_SITE_CACHE_H

#include "config/config.h"

/** One project has one folder, whatever its other settings and wherever its site goes. */
const char *ts_site_cache_folder(TsArena *arena, const TsConfig *config);

/** Removes the oldest files of all projects' folders, until those left are few and recent. */
void ts_site_cache_prune(void);

#endif
