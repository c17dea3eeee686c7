/** @file
 * Turns a site's symbols and documentation into files.
 */
#ifndef TS_SITE_PUBLISH_H
#define TS_SITE_PUBLISH_H

#include "site/model.h"
#include "site/progress.h"
#include "site/site.h"

/**
 * Plans every file, writes those that differ and removes our stale ones. The folder stays locked
 * until the site is released.
 * @param site The site, with its comments rendered.
 * @param options Its folder and extension.
 * @param progress Told of the pages as they are written.
 * @param[out] files The path of each of the site's files.
 */
bool ts_site_publish(TsSite *site, const TsSiteOptions *options, TsProgress *progress,
                     TsList *files);

#endif
