/** @file
 * What the pages of schemas share.
 */
#ifndef TS_SITE_SCHEMA_PAGES_H
#define TS_SITE_SCHEMA_PAGES_H

#include "schema/model.h"
#include "site/extension.h"

typedef struct {
    TsSite *site;
    TsArena *arena;
    GHashTable *urls;    /**< By TsInfo. */
    GHashTable *c_names; /**< By TsInfo: a TsList of the TsCName that it gives rise to. */
    GHashTable *users;   /**< By TsType: a TsList of the TsType that hold it. */
} TsSchemaPages;

const char *ts_schema_url(const TsSchemaPages *pages, const TsInfo *info);

/** Sets an element's name, url, anchor, doc, brief, since, deprecated and C names. */
void ts_schema_set_info(const TsSchemaPages *pages, TsObject *view, const TsInfo *info);

/** Makes an element searchable. */
void ts_schema_index(const TsSchemaPages *pages, const TsInfo *info, const char *kind,
                     const char *scope);

/** Sets what a row of a summary table says about a type: its info, kind, size, id and sender. */
void ts_schema_set_summary(const TsSchemaPages *pages, TsObject *view, const TsType *type);

/** The values for `site/schema/overview.xhtml`. */
TsObject *ts_schema_overview(const TsSchemaPages *pages, const TsSchema *schema);

/** The values for `site/schema/type.xhtml`. */
TsObject *ts_schema_type_page(const TsSchemaPages *pages, const TsType *type);

#endif
