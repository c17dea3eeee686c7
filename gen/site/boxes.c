/* The boxes that document members in full, in chapters by kind. */
#include "site/diagram.h"
#include "site/listing.h"
#include "site/members.h"
#include "site/names.h"
#include "site/signature.h"

static TsPartKind chapter_of(const TsSymbol *compound, const TsSymbol *member)
{
    bool is_outsider = member->related_to || (member->flags & TS_IS_FRIEND) ||
                       member->kind == TS_SYMBOL_FRIEND_CLASS || member->kind == TS_SYMBOL_MACRO;
    if (ts_symbol_is_class(compound) && is_outsider)
        return TS_CHAPTER_RELATED;
    static const TsPartKind chapters[] = {
        [TS_MEMBER_MACRO] = TS_CHAPTER_MACROS,       [TS_MEMBER_TYPEDEF] = TS_CHAPTER_TYPEDEFS,
        [TS_MEMBER_ENUM] = TS_CHAPTER_ENUMS,         [TS_MEMBER_FUNCTION] = TS_CHAPTER_FUNCTIONS,
        [TS_MEMBER_VARIABLE] = TS_CHAPTER_VARIABLES,
    };
    return member->flags & (TS_IS_CONSTRUCTOR | TS_IS_DESTRUCTOR)
               ? TS_CHAPTER_CONSTRUCTORS
               : chapters[ts_member_kind(member)];
}

static void set_enumerators(TsPage *page, TsObject *box, const TsMember *member)
{
    TsItems rows = ts_set_list(box, "enumerators");
    for (uint32_t i = 1; i <= member->enumerator_count; i++) {
        const TsEntry *entry = &member->entry[i];
        TsObject *row = ts_add_item(rows);
        ts_set_text(row, "label", entry->symbol->name);
        ts_set_ids(row, entry, 1);
        ts_set_short_value(page, row, entry->symbol);
        ts_set_doc(page, row, entry->symbol);
    }
}

/* Lists other classes' versions of a virtual function, by the names of the classes. */
static void set_versions(TsPage *page, TsObject *box, const char *key, TsSymbolList versions)
{
    TsItems links = ts_set_list(box, key);
    for (uint32_t i = 0; i < versions.count; i++) {
        const TsSymbol *version = versions.items[i];
        if (version->url && version->parent)
            ts_add_link(links, ts_full_name(page->site, version->parent), version->url);
    }
}

/* Overloads would read alike, so the first stands for them all. What has no documentation, such as
 * a private field, can still be linked to its source. */
static void set_references(TsPage *page, TsObject *box, const char *key, const TsSymbol *member,
                           TsSymbolList others)
{
    const TsConfig *config = page->site->config;
    TsItems links = ts_set_list(box, key);
    for (uint32_t i = 0; i < others.count; i++) {
        const TsSymbol *other = others.items[i];
        bool is_overload = i > 0 && other->parent && other->parent == others.items[i - 1]->parent &&
                           strcmp(other->name, others.items[i - 1]->name) == 0;
        const char *source = config->references_link_source && config->source_browser
                                 ? ts_symbol_place(page, other).url
                                 : NULL;
        if (is_overload || (!source && !other->url))
            continue;
        const char *name =
            other->parent == member->parent ? other->name : ts_full_name(page->site, other);
        TsObject *link = ts_add_link(links, name, source ? source : other->url);
        ts_set_flag(link, "is_callable", ts_is_callable(other));
    }
}

static void set_relations(TsPage *page, TsObject *box, const TsSymbol *member)
{
    bool shows_uses = ts_site_shows(page->site, member, TS_EXTRA_REFERENCES);
    bool shows_users = ts_site_shows(page->site, member, TS_EXTRA_REFERENCED_BY);
    set_versions(page, box, "overrides", member->overrides);
    set_versions(page, box, "overridden_by", member->overridden_by);
    ts_set_flag(box, "is_pure", member->flags & TS_IS_PURE);
    ts_set_flag(box, "implements",
                member->overrides.count > 0 && (member->overrides.items[0]->flags & TS_IS_PURE));
    set_references(page, box, "references", member,
                   shows_uses ? member->references : (TsSymbolList){0});
    set_references(page, box, "referenced_by", member,
                   shows_users ? member->referenced_by : (TsSymbolList){0});
}

static TsObject *add_box(TsPage *page, TsItems boxes, const TsMember *member)
{
    const TsConfig *config = page->site->config;
    const TsSymbol *symbol = member->entry->symbol;
    const TsDeclaration *declaration = member->entry->declaration;
    TsObject *box = ts_add_item(boxes);
    ts_set_provenance(page, box, symbol);
    ts_set_labels(page, box, symbol);
    set_relations(page, box, symbol);
    ts_set_diagrams(page, box, symbol);
    set_enumerators(page, box, member);
    ts_set_doc(page, box, symbol);
    if (!config->repeat_brief && config->brief_member_desc && symbol->kind != TS_SYMBOL_ENUMERATOR)
        ts_set_markup(box, "brief", NULL);
    bool shows_body = symbol->kind == TS_SYMBOL_FUNCTION &&
                      ts_site_shows(page->site, symbol, TS_EXTRA_INLINE_SOURCE);
    /* Outside a class, the bodies come from too many files, or the listing has the same lines. */
    ts_set_body_listing(page, box, "code", shows_body ? symbol->definition : NULL,
                        ts_symbol_is_class(symbol->home));
    bool has_value = ts_has_long_value(page->site, symbol, declaration);
    ts_set_markup(box, "value", has_value ? ts_linked_value(page, declaration) : NULL);
    ts_set_markup(box, "prototype", ts_linked_prototype(page, symbol, declaration));
    ts_set_flag(box, "is_callable", ts_is_callable(symbol));
    ts_set_text(box, "label", symbol->name);
    ts_set_ids(box, member->entry, 1);
    return box;
}

static unsigned count_up(GHashTable *counts, const char *name)
{
    unsigned *count = g_hash_table_lookup(counts, name);
    if (!count)
        g_hash_table_insert(counts, (char *)name, count = g_new0(unsigned, 1));
    return ++*count;
}

/* Overloads are told apart as [1/3], [2/3] and so on. */
static void add_boxes(TsPage *page, TsItems boxes, TsList members)
{
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    TsObject **added = TS_NEW(page->arena, TsObject *, members.count);
    for (size_t i = 0; i < members.count; i++) {
        const TsMember *member = members.items[i];
        added[i] = add_box(page, boxes, member);
        ts_set_number(added[i], "overload", count_up(counts, member->entry->symbol->name));
    }
    for (size_t i = 0; i < members.count; i++) {
        const TsSymbol *symbol = ((const TsMember *)members.items[i])->entry->symbol;
        unsigned total = *(unsigned *)g_hash_table_lookup(counts, symbol->name);
        ts_set_number(added[i], "overloads", total > 1 && ts_is_callable(symbol) ? total : 0);
    }
}

void ts_add_chapter(TsPage *page, TsItems parts, const TsSymbol *compound, TsList members,
                    TsPartKind kind)
{
    TsList boxed = {0};
    TS_EACH(TsMember, member, members)
        if (member->has_box && chapter_of(compound, member->entry->symbol) == kind)
            ts_list_add(page->arena, &boxed, member);
    if (boxed.count == 0)
        return;
    if (page->site->config->sort_member_docs && kind != TS_CHAPTER_CONSTRUCTORS)
        ts_sort_members(boxed);
    const TsPart *part = &page->site->layouts[compound->kind].parts[kind];
    const char *key = ts_arena_printf(page->arena, "%s%s",
                                      ts_symbol_is_class(compound) ? "class-" : "", part->id);
    TsObject *chapter = ts_add_item(parts);
    ts_set_text(chapter, "part", "chapter");
    ts_set_text(chapter, "id", ts_section_id(page, compound, part->id));
    ts_set_text(chapter, "title", ts_part_title(page->site, part, key));
    add_boxes(page, ts_set_list(chapter, "boxes"), boxed);
}
