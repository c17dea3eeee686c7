/** @file
 * The parts of a compound's page, which a project's layout file may order, name and hide.
 */
#ifndef TS_SITE_PARTS_H
#define TS_SITE_PARTS_H

#include "config/config.h"

#include <libxml/tree.h>
#include <stdbool.h>

enum {
    TS_SUMMARIES_PER_ACCESS = 5 /**< Public, protected and private members each have so many. */
};

/** In their usual order. */
typedef enum {
    TS_PART_LEAD,
    TS_PART_INCLUDES,
    TS_PART_DIAGRAMS,
    TS_PART_SOURCE_LINK,

    TS_SUMMARY_GROUPS,
    TS_SUMMARY_DIRECTORIES,
    TS_SUMMARY_FILES,
    TS_SUMMARY_NAMESPACES,
    TS_SUMMARY_CLASSES,
    TS_SUMMARY_CONCEPTS,
    TS_SUMMARY_MACROS, /**< This and the next four follow TsMemberKind. */
    TS_SUMMARY_TYPEDEFS,
    TS_SUMMARY_ENUMS,
    TS_SUMMARY_FUNCTIONS,
    TS_SUMMARY_VARIABLES,
    TS_SUMMARY_MEMBER_TYPES, /**< This and the next four are repeated for each TsAccess. */
    TS_SUMMARY_METHODS,
    TS_SUMMARY_STATIC_METHODS,
    TS_SUMMARY_ATTRIBUTES,
    TS_SUMMARY_STATIC_ATTRIBUTES,
    TS_SUMMARY_FRIENDS = TS_SUMMARY_MEMBER_TYPES + 3 * TS_SUMMARIES_PER_ACCESS,
    TS_SUMMARY_RELATED,
    TS_SUMMARY_MIXED, /**< The member groups that belong in no one summary. */

    TS_PART_ONLY_INHERITED,
    TS_PART_DESCRIPTION,
    TS_PART_INLINED,

    TS_CHAPTER_MACROS,
    TS_CHAPTER_TYPEDEFS,
    TS_CHAPTER_ENUMS,
    TS_CHAPTER_CONSTRUCTORS,
    TS_CHAPTER_FUNCTIONS,
    TS_CHAPTER_RELATED,
    TS_CHAPTER_VARIABLES,

    TS_PART_MEMBER_LIST,
    TS_PART_USED_FILES,
    TS_PART_COUNT,
} TsPartKind;

/** One part of one kind of page. */
typedef struct {
    const char *id;    /**< A summary's or chapter's anchor, or else a part of `compound.xhtml`. */
    const char *title; /**< The project's own, or NULL. */
    bool is_hidden;    /**< Only a wish: what links lead into is shown all the same. */
} TsPart;

/** One kind of page. */
typedef struct {
    TsPart parts[TS_PART_COUNT];
    TsPartKind order[TS_PART_COUNT];
} TsPageLayout;

/** Whether @p kind is a table of compounds or members. */
static inline bool ts_is_summary(TsPartKind kind)
{
    return kind >= TS_SUMMARY_GROUPS && kind <= TS_SUMMARY_MIXED;
}

/** Whether @p kind is a run of member boxes. */
static inline bool ts_is_chapter(TsPartKind kind)
{
    return kind >= TS_CHAPTER_MACROS && kind <= TS_CHAPTER_VARIABLES;
}

/** Every part, in the usual order. */
TsPageLayout ts_page_layout_usual(void);

/** As the element @p page of a layout file says. A part that it omits follows all its usual
 * forerunners. */
TsPageLayout ts_page_layout_read(TsArena *arena, const TsConfig *config, const xmlNode *page,
                                 bool hides_omitted);

/** Whether the @p element of a layout file is not visible, by its own word or by a key. */
bool ts_layout_hides(const TsConfig *config, const xmlNode *element);

#endif
