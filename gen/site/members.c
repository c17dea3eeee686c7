/* Which members a page lists, and the values that their rows and boxes share. */
#include "site/members.h"

#include "site/names.h"
#include "site/signature.h"

/* Bounds the recursion; no real hierarchy comes near it. */
enum {
    DEEPEST_ANCESTOR = 256
};

typedef struct {
    TsPage *page;
    TsList found;        /* of TsInheritance */
    GHashTable *visited; /* classes */
    GHashTable *hiders;  /* signatures declared on the way from the derived class */
} Ancestry;

TsMemberKind ts_member_kind(const TsSymbol *member)
{
    switch (member->kind) {
    case TS_SYMBOL_MACRO:
        return TS_MEMBER_MACRO;
    case TS_SYMBOL_TYPEDEF:
        return TS_MEMBER_TYPEDEF;
    case TS_SYMBOL_ENUM:
        return TS_MEMBER_ENUM;
    case TS_SYMBOL_FUNCTION:
        return TS_MEMBER_FUNCTION;
    default:
        return TS_MEMBER_VARIABLE;
    }
}

static bool needs_box(const TsSite *site, const TsEntry *entry)
{
    const TsConfig *config = site->config;
    const TsSymbol *symbol = entry->symbol;
    return config->extract_all || config->always_detailed_sec || config->source_browser ||
           !config->brief_member_desc || *ts_site_doc(site, symbol)->details ||
           symbol->kind == TS_SYMBOL_ENUM || symbol->overrides.count > 0 ||
           symbol->overridden_by.count > 0 || symbol->condition ||
           (symbol->references.count > 0 && (ts_site_shows(site, symbol, TS_EXTRA_REFERENCES) ||
                                             ts_site_shows(site, symbol, TS_EXTRA_CALL_GRAPH))) ||
           (symbol->referenced_by.count > 0 &&
            (ts_site_shows(site, symbol, TS_EXTRA_REFERENCED_BY) ||
             ts_site_shows(site, symbol, TS_EXTRA_CALLER_GRAPH))) ||
           (symbol->kind == TS_SYMBOL_FUNCTION &&
            ts_site_shows(site, symbol, TS_EXTRA_INLINE_SOURCE)) ||
           ts_has_long_value(site, symbol, entry->declaration) ||
           g_hash_table_contains(site->back_links, symbol);
}

TsList ts_members_of(TsPage *page, const TsSymbol *compound)
{
    TsList members = {0};
    const TsEntry *entries = compound->entries;
    for (uint32_t i = 0; i < compound->entry_count;) {
        TsMember *member = TS_NEW(page->arena, TsMember, 1);
        member->entry = &entries[i++];
        member->has_box = member->entry->anchor && needs_box(page->site, member->entry);
        for (; i < compound->entry_count && entries[i].symbol->parent == member->entry->symbol; i++)
            member->enumerator_count++;
        ts_list_add(page->arena, &members, member);
    }
    return members;
}

static int compare_members(const void *left, const void *right)
{
    const TsEntry *a = (*(const TsMember *const *)left)->entry;
    const TsEntry *b = (*(const TsMember *const *)right)->entry;
    int order = ts_compare_names(a->symbol->name, b->symbol->name);
    return order ? order : (a > b) - (a < b);
}

void ts_sort_members(TsList members)
{
    if (members.count > 1)
        qsort(members.items, members.count, sizeof *members.items, compare_members);
}

/* What a member shares with those that it hides. */
static char *hiding_key(TsPage *page, const TsEntry *entry)
{
    ts_page_put(page, entry->symbol->name);
    TsParameters parameters = entry->declaration->parameters;
    for (uint32_t i = 0; entry->symbol->kind == TS_SYMBOL_FUNCTION && i < parameters.count; i++)
        ts_phrase_append(g_string_append_c(page->scratch, ','), parameters.items[i].type);
    ts_page_put(page, entry->symbol->flags & TS_IS_CONST ? " const" : "");
    return (char *)ts_page_take(page);
}

static bool is_inherited(const Ancestry *ancestry, const TsSymbol *member)
{
    if (member->access == TS_ACCESS_PRIVATE || member->related_to ||
        member->kind == TS_SYMBOL_FRIEND_CLASS ||
        (member->flags & (TS_IS_CONSTRUCTOR | TS_IS_DESTRUCTOR | TS_IS_FRIEND)))
        return false;
    for (uint32_t i = 0; i < member->overridden_by.count; i++)
        if (g_hash_table_contains(ancestry->visited, member->overridden_by.items[i]->parent))
            return false;
    return true;
}

static void visit_class(Ancestry *ancestry, const TsSymbol *class, TsAccess access, unsigned depth)
{
    TsPage *page = ancestry->page;
    TsInheritance *inheritance = TS_NEW(page->arena, TsInheritance, 1);
    *inheritance = (TsInheritance){class, access, {0}};
    TsList members = ts_members_of(page, class);
    TsList own_keys = {0};
    TS_EACH(TsMember, member, members) {
        char *key = hiding_key(page, member->entry);
        if (g_hash_table_contains(ancestry->hiders, key))
            continue;
        ts_list_add(page->arena, &own_keys, key);
        if (is_inherited(ancestry, member->entry->symbol))
            ts_list_add(page->arena, &inheritance->members, member);
    }
    if (depth > 0)
        ts_list_add(page->arena, &ancestry->found, inheritance);

    TS_EACH(char, key, own_keys)
        g_hash_table_add(ancestry->hiders, key);
    for (uint32_t i = 0; i < class->base_count && depth < DEEPEST_ANCESTOR; i++) {
        const TsBase *base = &class->bases[i];
        if (base->symbol && base->symbol->url && base->clause->access != TS_ACCESS_PRIVATE &&
            g_hash_table_add(ancestry->visited, base->symbol))
            visit_class(ancestry, base->symbol, MAX(access, base->clause->access), depth + 1);
    }
    TS_EACH(char, key, own_keys)
        g_hash_table_remove(ancestry->hiders, key);
}

TsList ts_inherited_members(TsPage *page, const TsSymbol *derived)
{
    if (derived->base_count == 0)
        return (TsList){0};
    g_autoptr(GHashTable) visited = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) hiders = g_hash_table_new(g_str_hash, g_str_equal);
    Ancestry ancestry = {page, {0}, visited, hiders};
    g_hash_table_add(visited, (void *)derived);
    visit_class(&ancestry, derived, TS_ACCESS_PUBLIC, 0);
    return ancestry.found;
}

void ts_set_ids(TsObject *object, const TsEntry *entries, uint32_t count)
{
    ts_set_text(object, "id", count > 0 ? entries->anchor : NULL);
    TsItems aliases = ts_set_list(object, "aliases");
    for (const TsEntry *entry = entries; entry < entries + count; entry++) {
        if (entry > entries && entry->anchor)
            ts_set_text(ts_add_item(aliases), "id", entry->anchor);
        for (size_t i = 0; i < entry->aliases.count; i++)
            ts_set_text(ts_add_item(aliases), "id", entry->aliases.items[i]);
    }
}

void ts_set_doc(TsPage *page, TsObject *object, const TsSymbol *symbol)
{
    const TsDoc *doc = ts_site_doc(page->site, symbol);
    ts_set_markup(object, "brief", doc->brief);
    ts_set_markup(object, "details", doc->details);
}

static void add_label(TsItems labels, const char *word)
{
    ts_set_text(ts_add_item(labels), "label", word);
}

static bool is_abstract(const TsSymbol *symbol)
{
    for (uint32_t i = 0; ts_symbol_is_class(symbol) && i < symbol->children.count; i++)
        if (symbol->children.items[i]->flags & TS_IS_PURE)
            return true;
    return false;
}

void ts_set_labels(TsPage *page, TsObject *object, const TsSymbol *symbol)
{
    static const struct {
        uint32_t flag;
        const char *word;
    } keywords[] = {
        {TS_IS_INLINE, "inline"},     {TS_IS_EXPLICIT, "explicit"}, {TS_IS_STATIC, "static"},
        {TS_IS_EXTERN, "extern"},     {TS_IS_MUTABLE, "mutable"},   {TS_IS_CONSTEXPR, "constexpr"},
        {TS_IS_OVERRIDE, "override"}, {TS_IS_FINAL, "final"},       {TS_IS_VIRTUAL, "virtual"},
        {TS_IS_PURE, "pure virtual"}, {TS_IS_DEFAULTED, "default"}, {TS_IS_DELETED, "delete"},
        {TS_IS_NOEXCEPT, "noexcept"}, {TS_IS_FRIEND, "friend"},
    };
    uint32_t flags = symbol->flags;
    flags &= flags & TS_IS_PURE ? ~(uint32_t)TS_IS_VIRTUAL : flags;
    flags &= page->site->config->inline_info ? flags : ~(uint32_t)TS_IS_INLINE;
    TsItems labels = ts_set_list(object, "labels");
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (flags & keywords[i].flag)
            add_label(labels, keywords[i].word);
    if (symbol->access != TS_ACCESS_PUBLIC)
        add_label(labels, symbol->access == TS_ACCESS_PRIVATE ? "private" : "protected");
    if (is_abstract(symbol))
        add_label(labels, "abstract");
    ts_set_flag(object, "is_deprecated",
                (flags & TS_IS_DEPRECATED) || ts_site_doc(page->site, symbol)->deprecated);
}

void ts_set_provenance(TsPage *page, TsObject *object, const TsSymbol *symbol)
{
    const TsBackLink *back_link = g_hash_table_lookup(page->site->back_links, symbol);
    TsItems origin = ts_set_list(object, "origin");
    if (back_link)
        ts_add_link(origin, back_link->label, back_link->url);
    ts_set_text(object, "condition", symbol->condition);

    TsItems places = ts_set_list(object, "place");
    TsPlace place =
        page->site->config->source_browser ? ts_symbol_place(page, symbol) : (TsPlace){0};
    if (!place.url)
        return;
    TsObject *link = ts_add_link(places, place.file->name, place.url);
    ts_set_number(link, "line", place.line);
    ts_set_text(link, "listing",
                ts_symbol_is_compound(symbol) ? place.file->file->listing_url : NULL);
    ts_set_flag(link, "is_definition", symbol->definition != NULL);
}

const char *ts_section_id(TsPage *page, const TsSymbol *compound, const char *id)
{
    const TsSymbol *section = ts_symbols_find_label(page->site->symbols, TS_SYMBOL_SECTION, id);
    bool is_taken = section && section->home == compound;
    for (uint32_t i = 0; i < compound->entry_count && !is_taken && !strchr(id, '-'); i++)
        is_taken = g_strcmp0(compound->entries[i].anchor, id) == 0;
    return is_taken ? ts_arena_printf(page->arena, "%s-section", id) : id;
}
