/* The summary tables at the top of a compound's page. */
#include "site/members.h"
#include "site/names.h"
#include "site/signature.h"

enum {
    MOST_LISTED_ENUMERATORS = 16,
    SECTIONS_PER_ACCESS = 5,
};

/* In the order of the page. Each is a section's id and the key of its title. */
typedef enum {
    GROUPS,
    DIRECTORIES,
    FILES,
    NAMESPACES,
    CLASSES,
    CONCEPTS,
    MACROS, /* this and the next four follow TsMemberKind */
    TYPEDEFS,
    ENUMS,
    FUNCTIONS,
    VARIABLES,
    MEMBER_TYPES,
    METHODS,
    STATIC_METHODS,
    ATTRIBUTES,
    STATIC_ATTRIBUTES,
    FRIENDS = MEMBER_TYPES + 3 * SECTIONS_PER_ACCESS,
    RELATED,
    SECTION_COUNT,
} Section;

// clang-format off
static const char *const section_ids[SECTION_COUNT] = {
    "groups", "subdirs", "files", "namespaces", "nested-classes", "concepts",
    "define-members", "typedef-members", "enum-members", "func-members", "var-members",
    "pub-types", "pub-methods", "pub-static-methods", "pub-attribs", "pub-static-attribs",
    "pro-types", "pro-methods", "pro-static-methods", "pro-attribs", "pro-static-attribs",
    "pri-types", "pri-methods", "pri-static-methods", "pri-attribs", "pri-static-attribs",
    "friends", "related",
};
// clang-format on

/* A titled run of members. It stands within a section if they all belong there. */
typedef struct {
    const TsSymbol *symbol;
    TsList members;
    Section section; /* SECTION_COUNT if they differ */
} MemberGroup;

typedef struct {
    TsPage *page;
    const TsSymbol *compound;
    TsList compounds[MACROS];
    TsList members[SECTION_COUNT];   /* those in no member group */
    TsList groups;                   /* of MemberGroup */
    TsList inherited[SECTION_COUNT]; /* of TsInheritance, with only that section's members */
    bool is_own[SECTION_COUNT];      /* it has more than inherited members */
} Summaries;

static Section compound_section(const TsSymbol *symbol)
{
    switch (symbol->kind) {
    case TS_SYMBOL_DIRECTORY:
        return DIRECTORIES;
    case TS_SYMBOL_FILE:
        return FILES;
    case TS_SYMBOL_NAMESPACE:
        return NAMESPACES;
    case TS_SYMBOL_CONCEPT:
        return CONCEPTS;
    default:
        return ts_symbol_is_class(symbol) ? CLASSES : GROUPS;
    }
}

static Section member_section(const TsSymbol *compound, const TsSymbol *member, TsAccess access)
{
    Section kind = MACROS + ts_member_kind(member);
    if (!ts_symbol_is_class(compound))
        return kind;
    if (member->kind == TS_SYMBOL_FRIEND_CLASS || (member->flags & TS_IS_FRIEND))
        return FRIENDS;
    if (member->related_to || kind == MACROS)
        return RELATED;
    bool is_static = member->flags & TS_IS_STATIC;
    Section section = kind == FUNCTIONS   ? (is_static ? STATIC_METHODS : METHODS)
                      : kind == VARIABLES ? (is_static ? STATIC_ATTRIBUTES : ATTRIBUTES)
                                          : MEMBER_TYPES;
    return section + MAX(access, member->access) * SECTIONS_PER_ACCESS;
}

static void distribute_compounds(Summaries *summaries)
{
    TsSymbolList compounds = summaries->compound->compounds;
    for (uint32_t i = 0; i < compounds.count; i++) {
        Section section = compound_section(compounds.items[i]);
        ts_list_add(summaries->page->arena, &summaries->compounds[section], compounds.items[i]);
        summaries->is_own[section] = true;
    }
}

static void distribute_members(Summaries *summaries, TsList members)
{
    TsArena *arena = summaries->page->arena;
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    TS_EACH(TsMember, member, members) {
        TsSymbol *titled = member->entry->symbol->member_group;
        Section section =
            member_section(summaries->compound, member->entry->symbol, TS_ACCESS_PUBLIC);
        MemberGroup *group = titled ? g_hash_table_lookup(groups, titled) : NULL;
        if (titled && !group) {
            group = TS_NEW(arena, MemberGroup, 1);
            *group = (MemberGroup){titled, {0}, section};
            g_hash_table_insert(groups, titled, group);
            ts_list_add(arena, &summaries->groups, group);
        }
        if (group && group->section != section)
            group->section = SECTION_COUNT;
        ts_list_add(arena, group ? &group->members : &summaries->members[section], member);
        summaries->is_own[section] |= !group;
    }
    TS_EACH(MemberGroup, group, summaries->groups)
        if (group->section != SECTION_COUNT)
            summaries->is_own[group->section] = true;
}

static void distribute_inherited(Summaries *summaries, TsList inheritances)
{
    TsArena *arena = summaries->page->arena;
    TS_EACH(TsInheritance, inheritance, inheritances) {
        TsInheritance *parts[SECTION_COUNT] = {0};
        TS_EACH(TsMember, member, inheritance->members) {
            Section section =
                member_section(inheritance->base, member->entry->symbol, inheritance->access);
            if (!parts[section]) {
                parts[section] = TS_NEW(arena, TsInheritance, 1);
                parts[section]->base = inheritance->base;
                ts_list_add(arena, &summaries->inherited[section], parts[section]);
            }
            ts_list_add(arena, &parts[section]->members, member);
        }
    }
}

static TsObject *add_row(TsPage *page, TsItems rows, const TsSymbol *symbol, const char *name,
                         const char *url)
{
    TsObject *row = ts_add_link(rows, name, url);
    bool shows_brief = page->site->config->brief_member_desc;
    ts_set_markup(row, "brief", shows_brief ? ts_site_doc(page->site, symbol)->brief : NULL);
    return row;
}

static void add_compound_row(const Summaries *summaries, TsItems rows, const TsSymbol *symbol)
{
    TsPage *page = summaries->page;
    bool is_inside = symbol->parent == summaries->compound;
    const char *name = is_inside ? ts_short_name(symbol) : ts_full_name(page->site, symbol);
    TsObject *row = add_row(page, rows, symbol, name, symbol->url);
    ts_set_text(row, "kind", ts_kind_word(symbol));
}

/* A link to this page needs only the anchor. */
static const char *entry_url(TsPage *page, const TsEntry *entry, bool is_own)
{
    return is_own && entry->anchor ? ts_page_anchor_url(page, entry->anchor) : entry->symbol->url;
}

/* An inherited member is repeated for every heir, so only its name is a link. */
static void set_plain_signature(TsPage *page, TsObject *row, const TsSymbol *symbol)
{
    const char *type = NULL, *rest = NULL;
    ts_plain_signature(page, symbol, &type, &rest);
    ts_set_text(row, "type", type);
    ts_set_text(row, "rest", rest);
}

static void add_member_row(TsPage *page, TsItems rows, const TsMember *member, bool is_own)
{
    const TsEntry *entry = member->entry;
    const TsSymbol *symbol = entry->symbol;
    bool is_only_place = is_own && entry->anchor && !member->has_box;
    TsObject *row = add_row(page, rows, symbol, symbol->name, entry_url(page, entry, is_own));
    bool has_ids = is_own && !member->has_box;
    ts_set_ids(row, entry, has_ids ? 1 + member->enumerator_count : 0);
    if (is_only_place)
        ts_set_markup(row, "brief", ts_site_doc(page->site, symbol)->brief);
    ts_set_markup(row, "template", ts_linked_template(page, entry->declaration));
    if (is_own)
        ts_set_summary_signature(page, row, symbol, entry->declaration);
    else
        set_plain_signature(page, row, symbol);

    TsItems values = ts_set_list(row, "values");
    for (uint32_t i = 1; i <= MIN(member->enumerator_count, MOST_LISTED_ENUMERATORS); i++)
        ts_add_link(values, entry[i].symbol->name, entry_url(page, &entry[i], is_own));
    ts_set_flag(row, "has_more_values", member->enumerator_count > MOST_LISTED_ENUMERATORS);
}

static void set_member_rows(TsPage *page, TsObject *table, TsList members, bool is_own)
{
    if (page->site->config->sort_brief_docs)
        ts_sort_members(members);
    TsItems rows = ts_set_list(table, "rows");
    TS_EACH(TsMember, member, members)
        add_member_row(page, rows, member, is_own);
}

/* Text with ids stands only on the page that documents the members, to which links lead. */
static void add_group(const Summaries *summaries, TsItems groups, const MemberGroup *group)
{
    TsObject *item = ts_add_item(groups);
    const TsDoc *doc = ts_site_doc(summaries->page->site, group->symbol);
    const TsMember *first = group->members.items[0];
    ts_set_text(item, "label", group->symbol->title);
    ts_set_markup(item, "brief", doc->brief);
    ts_set_markup(item, "details",
                  first->entry->anchor || !strstr(doc->details, " id=\"") ? doc->details : NULL);
    set_member_rows(summaries->page, item, group->members, true);
}

static void set_section(const Summaries *summaries, TsObject *object, Section section)
{
    TsPage *page = summaries->page;
    TsItems compounds = ts_set_list(object, "compounds");
    if (section < MACROS) {
        if (section != GROUPS || page->site->config->sort_group_names)
            ts_sort_symbols(summaries->compounds[section]);
        TS_EACH(TsSymbol, symbol, summaries->compounds[section])
            add_compound_row(summaries, compounds, symbol);
    }
    set_member_rows(page, object, summaries->members[section], true);
    TsItems groups = ts_set_list(object, "groups");
    TS_EACH(MemberGroup, group, summaries->groups)
        if (group->section == section)
            add_group(summaries, groups, group);
    TsItems tables = ts_set_list(object, "inherited");
    TS_EACH(TsInheritance, part, summaries->inherited[section])
        set_member_rows(page,
                        ts_add_link(tables, ts_full_name(page->site, part->base), part->base->url),
                        part->members, false);

    ts_page_put(page, "summary-");
    ts_page_put(page, section_ids[section]);
    const char *title = ts_site_label(page->site, ts_page_take(page));
    ts_set_text(object, "title", title);
    if (summaries->is_own[section]) {
        const char *id = ts_section_id(page, summaries->compound, section_ids[section]);
        ts_set_text(object, "id", id);
        ts_add_link(page->jumps, title, ts_page_anchor_url(page, id));
    }
}

void ts_set_summaries(TsPage *page, const TsSymbol *compound, TsList members, TsList inheritances)
{
    Summaries summaries = {.page = page, .compound = compound};
    distribute_compounds(&summaries);
    distribute_members(&summaries, members);
    distribute_inherited(&summaries, inheritances);

    TsItems sections = ts_set_list(page->data, "summaries");
    TsItems additional = ts_set_list(page->data, "only_inherited");
    for (Section section = 0; section < SECTION_COUNT; section++)
        if (summaries.is_own[section] || summaries.inherited[section].count > 0)
            set_section(&summaries, ts_add_item(summaries.is_own[section] ? sections : additional),
                        section);
    TsItems mixed = ts_set_list(page->data, "mixed_groups");
    TS_EACH(MemberGroup, group, summaries.groups)
        if (group->section == SECTION_COUNT)
            add_group(&summaries, mixed, group);
}
