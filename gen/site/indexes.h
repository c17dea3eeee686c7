/** @file
 * The pages that list symbols: trees, and alphabetical indexes.
 */
#ifndef TS_SITE_INDEXES_H
#define TS_SITE_INDEXES_H

#include "site/model.h"

/** Adds a node for the index page that Doxygen calls @p name, which is also its title's key. */
TsNavNode *ts_add_index_node(TsSite *site, TsNavNode *parent, const char *name);

/** Plans the page at @p node, which shows the tree below @p root with briefs. */
void ts_plan_tree_page(TsSite *site, const TsNavNode *node, const TsNavNode *root);

/** Plans the alphabetical index of @p classes below @p tab. */
void ts_plan_class_index(TsSite *site, TsNavNode *tab, TsList classes);

/** Plans the indexes of @p members below @p tab: one of all, and one for each kind. */
void ts_plan_member_indexes(TsSite *site, TsNavNode *tab, const char *name, TsList members);

/** Plans a main page, for a project that has none, that leads to each tab. */
void ts_plan_overview(TsSite *site, const TsNavNode *node);

/** Plans the page at @p node, which only leads to its children. */
void ts_plan_links(TsSite *site, const TsNavNode *node);

#endif
