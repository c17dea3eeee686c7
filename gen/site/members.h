/** @file
 * The members on a compound's page: their summary rows, their boxes, and those that it inherits.
 */
#ifndef TS_SITE_MEMBERS_H
#define TS_SITE_MEMBERS_H

#include "site/model.h"

/** A member as one page lists it. */
typedef struct {
    const TsEntry *entry;      /**< An enum's is followed by those of its values. */
    uint32_t enumerator_count; /**< How many follow it. */
    bool has_box;              /**< This page documents it in a box, which then has its ids. */
} TsMember;

/** The members that a class has from one of its ancestors. */
typedef struct {
    const TsSymbol *base;
    TsAccess access; /**< The strictest of the inheritances that lead there. */
    TsList members;  /**< Of TsMember. */
} TsInheritance;

/** The kinds that summaries and chapters tell apart. */
typedef enum {
    TS_MEMBER_MACRO,
    TS_MEMBER_TYPEDEF,
    TS_MEMBER_ENUM,
    TS_MEMBER_FUNCTION,
    TS_MEMBER_VARIABLE, /**< Also an enumerator that is listed without its enum. */
} TsMemberKind;

/** The kind of @p member. */
TsMemberKind ts_member_kind(const TsSymbol *member);

/** A list of TsMember for the entries of @p compound. */
TsList ts_members_of(TsPage *page, const TsSymbol *compound);

/** Sorts a list of TsMember by name; overloads keep their order. */
void ts_sort_members(TsList members);

/** A list of TsInheritance, without constructors, friends and what is overridden or hidden. */
TsList ts_inherited_members(TsPage *page, const TsSymbol *derived);

/** Sets `id` and `aliases` to the ids of @p count @p entries, which may be none. */
void ts_set_ids(TsObject *object, const TsEntry *entries, uint32_t count);

/** Sets `brief` and `details` to the documentation of @p symbol. */
void ts_set_doc(TsPage *page, TsObject *object, const TsSymbol *symbol);

/** Sets `labels` to the badges of @p symbol, such as `inline` and `virtual`. */
void ts_set_labels(TsPage *page, TsObject *object, const TsSymbol *symbol);

/** Sets `place` to where @p symbol is defined, and `origin` to what it was generated from. */
void ts_set_provenance(TsPage *page, TsObject *object, const TsSymbol *symbol);

/** All that a compound holds or inherits, sorted into its tables. */
typedef struct TsSummaries TsSummaries;

/** Also starts the page's `only_inherited`, for the tables that have no member of its own. */
TsSummaries *ts_summaries_new(TsPage *page, const TsSymbol *compound, TsList members,
                              TsList inheritances);

/** Adds the table @p section and its jump link, unless it is empty or hidden. */
void ts_add_summary(const TsSummaries *summaries, TsItems parts, TsPartKind section);

/** Adds the chapter of this @p kind, if any of @p members has its box there. */
void ts_add_chapter(TsPage *page, TsItems parts, const TsSymbol *compound, TsList members,
                    TsPartKind kind);

/** Whether the settings put the documentation of @p class, which @p host holds, on its page. */
bool ts_is_inlined(const TsConfig *config, const TsSymbol *host, const TsSymbol *class);

/** Sets `inlined` to the boxes of those classes. */
void ts_set_inlined_classes(TsPage *page, const TsSymbol *host);

/** The id for a section of the page of @p compound: @p id, unless its author has used that. */
const char *ts_section_id(TsPage *page, const TsSymbol *compound, const char *id);

#endif
