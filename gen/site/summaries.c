/* The summary tables at the top of a compound's page. */
#include "site/members.h"
#include "site/names.h"
#include "site/signature.h"

enum {
    MOST_LISTED_ENUMERATORS = 16
};

/* A titled run of members. It stands within a section if they all belong there. */
typedef struct {
    const TsSymbol *symbol;
    TsList members;
    TsPartKind section; /* TS_SUMMARY_MIXED if they differ */
} MemberGroup;

struct TsSummaries {
    TsPage *page;
    const TsSymbol *compound;
    TsList compounds[TS_PART_COUNT];
    TsList members[TS_PART_COUNT];   /* those in no member group */
    TsList groups;                   /* of MemberGroup */
    TsList inherited[TS_PART_COUNT]; /* of TsInheritance, with only that section's members */
    bool is_own[TS_PART_COUNT];      /* it has more than inherited members */
    TsItems only_inherited;
};

static TsPartKind compound_section(const TsSymbol *symbol)
{
    switch (symbol->kind) {
    case TS_SYMBOL_DIRECTORY:
        return TS_SUMMARY_DIRECTORIES;
    case TS_SYMBOL_FILE:
        return TS_SUMMARY_FILES;
    case TS_SYMBOL_NAMESPACE:
        return TS_SUMMARY_NAMESPACES;
    case TS_SYMBOL_CONCEPT:
        return TS_SUMMARY_CONCEPTS;
    default:
        return ts_symbol_is_class(symbol) ? TS_SUMMARY_CLASSES : TS_SUMMARY_GROUPS;
    }
}

static TsPartKind member_section(const TsSymbol *compound, const TsSymbol *member, TsAccess access)
{
    TsPartKind kind = TS_SUMMARY_MACROS + ts_member_kind(member);
    if (!ts_symbol_is_class(compound))
        return kind;
    if (member->kind == TS_SYMBOL_FRIEND_CLASS || (member->flags & TS_IS_FRIEND))
        return TS_SUMMARY_FRIENDS;
    if (member->related_to || kind == TS_SUMMARY_MACROS)
        return TS_SUMMARY_RELATED;
    bool is_static = member->flags & TS_IS_STATIC;
    TsPartKind section = kind == TS_SUMMARY_FUNCTIONS
                             ? (is_static ? TS_SUMMARY_STATIC_METHODS : TS_SUMMARY_METHODS)
                         : kind == TS_SUMMARY_VARIABLES
                             ? (is_static ? TS_SUMMARY_STATIC_ATTRIBUTES : TS_SUMMARY_ATTRIBUTES)
                             : TS_SUMMARY_MEMBER_TYPES;
    return section + MAX(access, member->access) * TS_SUMMARIES_PER_ACCESS;
}

static void distribute_compounds(TsSummaries *summaries)
{
    TsSymbolList compounds = summaries->compound->compounds;
    for (uint32_t i = 0; i < compounds.count; i++) {
        TsPartKind section = compound_section(compounds.items[i]);
        ts_list_add(summaries->page->arena, &summaries->compounds[section], compounds.items[i]);
        summaries->is_own[section] = true;
    }
}

static void distribute_members(TsSummaries *summaries, TsList members)
{
    TsArena *arena = summaries->page->arena;
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    TS_EACH(TsMember, member, members) {
        TsSymbol *titled = member->entry->symbol->member_group;
        TsPartKind section =
            member_section(summaries->compound, member->entry->symbol, TS_ACCESS_PUBLIC);
        MemberGroup *group = titled ? g_hash_table_lookup(groups, titled) : NULL;
        if (titled && !group) {
            group = TS_NEW(arena, MemberGroup, 1);
            *group = (MemberGroup){titled, {0}, section};
            g_hash_table_insert(groups, titled, group);
            ts_list_add(arena, &summaries->groups, group);
        }
        if (group && group->section != section)
            group->section = TS_SUMMARY_MIXED;
        ts_list_add(arena, group ? &group->members : &summaries->members[section], member);
        summaries->is_own[section] |= !group;
    }
    TS_EACH(MemberGroup, group, summaries->groups)
        summaries->is_own[group->section] = true;
}

static void distribute_inherited(TsSummaries *summaries, TsList inheritances)
{
    TsArena *arena = summaries->page->arena;
    TS_EACH(TsInheritance, inheritance, inheritances) {
        TsInheritance *parts[TS_PART_COUNT] = {0};
        TS_EACH(TsMember, member, inheritance->members) {
            TsPartKind section =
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

static void add_compound_row(const TsSummaries *summaries, TsItems rows, const TsSymbol *symbol)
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

static bool is_only_place(const TsMember *member)
{
    return member->entry->anchor && !member->has_box;
}

static void add_member_row(TsPage *page, TsItems rows, const TsMember *member, bool is_own)
{
    const TsEntry *entry = member->entry;
    const TsSymbol *symbol = entry->symbol;
    TsObject *row = add_row(page, rows, symbol, symbol->name, entry_url(page, entry, is_own));
    ts_set_ids(row, entry, is_own && !member->has_box ? 1 + member->enumerator_count : 0);
    if (is_own && is_only_place(member))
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

static bool has_ids(const TsDoc *doc)
{
    return strstr(doc->details, " id=\"");
}

/* Text with ids stands only on the page that documents the members, to which links lead. */
static void add_group(const TsSummaries *summaries, TsItems groups, const MemberGroup *group)
{
    TsObject *item = ts_add_item(groups);
    const TsDoc *doc = ts_site_doc(summaries->page->site, group->symbol);
    const TsMember *first = group->members.items[0];
    ts_set_text(item, "label", group->symbol->title);
    ts_set_markup(item, "brief", doc->brief);
    ts_set_markup(item, "details", first->entry->anchor || !has_ids(doc) ? doc->details : NULL);
    set_member_rows(summaries->page, item, group->members, true);
}

static void set_groups(const TsSummaries *summaries, TsObject *object, TsPartKind section)
{
    TsItems groups = ts_set_list(object, "groups");
    TS_EACH(MemberGroup, group, summaries->groups)
        if (group->section == section)
            add_group(summaries, groups, group);
}

static void set_section(const TsSummaries *summaries, TsObject *object, TsPartKind section,
                        const TsPart *part)
{
    TsPage *page = summaries->page;
    TsItems compounds = ts_set_list(object, "compounds");
    if (section < TS_SUMMARY_MACROS) {
        if (section != TS_SUMMARY_GROUPS || page->site->config->sort_group_names)
            ts_sort_symbols(summaries->compounds[section]);
        TS_EACH(TsSymbol, symbol, summaries->compounds[section])
            add_compound_row(summaries, compounds, symbol);
    }
    set_member_rows(page, object, summaries->members[section], true);
    set_groups(summaries, object, section);
    TsItems tables = ts_set_list(object, "inherited");
    TS_EACH(TsInheritance, from, summaries->inherited[section])
        set_member_rows(page,
                        ts_add_link(tables, ts_full_name(page->site, from->base), from->base->url),
                        from->members, false);

    ts_page_put(page, "summary-");
    ts_page_put(page, part->id);
    const char *title = ts_part_title(page->site, part, ts_page_take(page));
    ts_set_text(object, "title", title);
    if (summaries->is_own[section]) {
        const char *id = ts_section_id(page, summaries->compound, part->id);
        ts_set_text(object, "id", id);
        ts_add_link(page->jumps, title, ts_page_anchor_url(page, id));
    }
}

TsSummaries *ts_summaries_new(TsPage *page, const TsSymbol *compound, TsList members,
                              TsList inheritances)
{
    TsSummaries *summaries = TS_NEW(page->arena, TsSummaries, 1);
    summaries->page = page;
    summaries->compound = compound;
    summaries->only_inherited = ts_set_list(page->data, "only_inherited");
    distribute_compounds(summaries);
    distribute_members(summaries, members);
    distribute_inherited(summaries, inheritances);
    return summaries;
}

static bool is_only_place_of_any(TsList members)
{
    TS_EACH(TsMember, member, members)
        if (is_only_place(member))
            return true;
    return false;
}

static bool holds_targets(const TsSummaries *summaries, TsPartKind section)
{
    TS_EACH(MemberGroup, group, summaries->groups)
        if (group->section == section &&
            (is_only_place_of_any(group->members) ||
             has_ids(ts_site_doc(summaries->page->site, group->symbol))))
            return true;
    return is_only_place_of_any(summaries->members[section]);
}

void ts_add_summary(const TsSummaries *summaries, TsItems parts, TsPartKind section)
{
    const TsPart *part = &summaries->page->site->layouts[summaries->compound->kind].parts[section];
    bool is_own = summaries->is_own[section];
    if ((!is_own && summaries->inherited[section].count == 0) ||
        (part->is_hidden && !holds_targets(summaries, section)))
        return;
    TsObject *object = ts_add_item(is_own ? parts : summaries->only_inherited);
    ts_set_text(object, "part", section == TS_SUMMARY_MIXED ? part->id : "summary");
    if (section == TS_SUMMARY_MIXED)
        set_groups(summaries, object, section);
    else
        set_section(summaries, object, section, part);
}
