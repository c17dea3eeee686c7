/** @file
 * Adds the schemas among a site's inputs to it: their pages, and the API that they generate.
 */
#ifndef TS_SITE_SCHEMA_SITE_H
#define TS_SITE_SCHEMA_SITE_H

#include "schema/model.h"
#include "site/extension.h"

/** Zero it, pass it to ts_schema_site_extension(), and clear it after the build. */
typedef struct {
    /** If not NULL, takes the schema's name and version when that is the only input. */
    TsConfig *unnamed_project;
    TsSchemaSet *set; /**< Loaded during the build. */
} TsSchemaSite;

TsSiteExtension ts_schema_site_extension(TsSchemaSite *schemas);
void ts_schema_site_clear(TsSchemaSite *schemas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsSchemaSite, ts_schema_site_clear)

#endif
