/* The pages of symbols: classes, namespaces, files, directories, groups, pages and examples. */
#include "config/paths.h"
#include "site/diagram.h"
#include "site/listing.h"
#include "site/members.h"
#include "site/names.h"
#include "site/signature.h"

static const char *title_of(TsPage *page, const TsSymbol *symbol, const char *name)
{
    if (symbol->kind >= TS_SYMBOL_GROUP)
        return name;
    bool is_template = ts_symbol_is_class(symbol) && (symbol->flags & TS_IS_TEMPLATE);
    const char *key = ts_arena_printf(page->arena, "%s%s-reference", ts_kind_word(symbol),
                                      is_template ? "-template" : "");
    return ts_arena_printf(page->arena, "%s %s", name, ts_site_label(page->site, key));
}

static void start_symbol_page(TsPage *page, const TsSymbol *symbol)
{
    const TsSite *site = page->site;
    ts_page_start(page, symbol->url, site->nodes[symbol->id],
                  title_of(page, symbol, ts_full_name(site, symbol)));
    if (ts_is_path(symbol))
        ts_set_text(page->data, "heading", title_of(page, symbol, symbol->name));
    ts_set_labels(page, page->data, symbol);
    ts_set_doc(page, page->data, symbol);

    TsItems groups = ts_set_list(page->data, "in_groups");
    for (uint32_t i = 0; i < symbol->groups.count && symbol->kind != TS_SYMBOL_GROUP; i++)
        if (symbol->groups.items[i]->url)
            ts_add_link(groups, ts_short_name(symbol->groups.items[i]),
                        symbol->groups.items[i]->url);
}

static const char *file_url(const TsSymbol *file)
{
    return file->file && file->file->listing_url ? file->file->listing_url : file->url;
}

/* The line that a user of a class writes. */
static void set_header(TsPage *page, const TsSymbol *symbol)
{
    const TsConfig *config = page->site->config;
    TsItems header = ts_set_list(page->data, "header");
    if (symbol->kind == TS_SYMBOL_NAMESPACE || !symbol->declaration || !config->show_headerfile)
        return;
    const TsDoc *doc = ts_site_doc(page->site, symbol);
    const TsInput *input = symbol->declaration->outlined_in;
    if (!doc->header && input->kind != TS_INPUT_HEADER)
        return;
    const TsSymbol *file = doc->header ? doc->header : ts_symbols_file(page->site->symbols, input);
    const char *name =
        doc->header_name && *doc->header_name ? doc->header_name : file->file->include_name;
    ts_set_flag(ts_add_link(header, name, file_url(file)), "is_quoted", doc->is_header_quoted);
}

static void set_includes(TsPage *page, const TsFile *file)
{
    TsItems lines = ts_set_list(page->data, "includes");
    ts_set_text(page->data, "listing", file ? file->listing_url : NULL);
    if (!file || !page->site->config->show_include_files)
        return;
    for (size_t i = 0; i < file->outline->include_count; i++) {
        const TsInclusion *inclusion = &file->includes[i];
        TsObject *line = ts_add_link(lines, inclusion->line->name,
                                     inclusion->file ? file_url(inclusion->file) : NULL);
        ts_set_flag(line, "is_quoted", inclusion->line->is_quoted);
    }
}

static void add_declaring_file(TsPage *page, TsList *files, const TsDeclaration *declaration)
{
    TsSymbol *file = declaration ? ts_symbols_file(page->site->symbols, declaration->input) : NULL;
    TS_EACH(TsSymbol, known, *files)
        if (known == file)
            return;
    if (file)
        ts_list_add(page->arena, files, file);
}

static void set_used_files(TsPage *page, const TsSymbol *symbol)
{
    TsItems items = ts_set_list(page->data, "used_files");
    if (!ts_symbol_is_class(symbol) || !page->site->config->show_used_files)
        return;
    TsList files = {0};
    add_declaring_file(page, &files, symbol->declaration);
    for (uint32_t i = 0; i < symbol->entry_count; i++)
        if (symbol->entries[i].symbol->parent == symbol)
            add_declaring_file(page, &files, symbol->entries[i].symbol->definition);
    ts_set_flag(page->data, "has_several_files", files.count > 1);
    TS_EACH(TsSymbol, file, files) {
        const char *path = ts_full_name(page->site, file);
        TsObject *item = ts_add_link(items, file->name, file_url(file));
        ts_set_span(item, "folder", path, (size_t)(ts_path_name(path) - path));
    }
}

static bool starts_with_description(const TsPageLayout *layout)
{
    const TsPartKind *kind = layout->order;
    while (*kind != TS_PART_DESCRIPTION &&
           (!ts_is_summary(*kind) || layout->parts[*kind].is_hidden))
        kind++;
    return *kind == TS_PART_DESCRIPTION;
}

static void set_description(TsPage *page, const TsSymbol *symbol)
{
    const TsConfig *config = page->site->config;
    const TsDoc *doc = ts_site_doc(page->site, symbol);
    const TsDeclaration *declaration = symbol->declaration;
    const char *template = ts_linked_template(page, declaration);
    bool is_concept = symbol->kind == TS_SYMBOL_CONCEPT;
    ts_set_markup(page->data, "template", template);
    ts_set_markup(page->data, "rule", is_concept ? ts_linked_value(page, declaration) : NULL);
    ts_set_text(page->data, "kind", ts_kind_word(symbol));
    ts_set_text(page->data, "name", symbol->name);
    ts_set_provenance(page, page->data, symbol);
    ts_set_flag(page->data, "has_more", *doc->details);

    const TsPageLayout *layout = &page->site->layouts[symbol->kind];
    bool hides_lead = layout->parts[TS_PART_LEAD].is_hidden;
    bool has_place = config->source_browser && ts_symbol_place(page, symbol).url;
    bool has_section = *doc->details || template || has_place || symbol->condition ||
                       (*doc->brief && (config->always_detailed_sec || hides_lead)) ||
                       g_hash_table_contains(page->site->back_links, symbol);
    bool is_first = has_section && starts_with_description(layout);
    ts_set_flag(page->data, "repeats_brief", config->repeat_brief || hides_lead);
    ts_set_flag(page->data, "has_description", has_section);
    ts_set_flag(page->data, "has_lead", *doc->brief && !(is_first && config->repeat_brief));
    ts_set_text(page->data, "details_title",
                ts_part_title(page->site, &layout->parts[TS_PART_DESCRIPTION], "details"));
    ts_set_text(page->data, "details_id", ts_section_id(page, symbol, "details"));
}

static void write_member_list_page(TsPage *page, const TsSymbol *class, TsList members,
                                   TsList inheritances)
{
    const TsSite *site = page->site;
    const char *name = ts_full_name(site, class);
    ts_page_start(page, class->members_url, site->nodes[class->id],
                  ts_arena_printf(page->arena, "%s %s", name, ts_site_label(site, "member-list")));
    ts_add_link(ts_set_list(page->data, "class"), name, class->url);

    TS_EACH(TsInheritance, inheritance, inheritances)
        TS_EACH(TsMember, member, inheritance->members)
            ts_list_add(page->arena, &members, member);
    TsList symbols = {0};
    TS_EACH(TsMember, member, members) {
        bool lists_values = !(member->entry->symbol->flags & TS_IS_SCOPED);
        for (uint32_t i = 0; i <= (lists_values ? member->enumerator_count : 0); i++)
            ts_list_add(page->arena, &symbols, member->entry[i].symbol);
    }
    ts_sort_symbols(symbols);

    TsItems rows = ts_set_list(page->data, "rows");
    TS_EACH(TsSymbol, symbol, symbols) {
        const TsSymbol *owner = symbol->kind == TS_SYMBOL_ENUMERATOR ? symbol->parent : symbol;
        owner = owner->parent && ts_symbol_is_class(owner->parent) ? owner->parent : class;
        TsObject *row = ts_add_link(rows, symbol->name, symbol->url);
        ts_set_text(row, "arguments", ts_plain_arguments(page, symbol));
        ts_set_text(row, "owner", ts_full_name(site, owner));
        ts_set_labels(page, row, symbol);
    }
    ts_page_finish(page, "site/member-list.xhtml");
}

/* Links lead into the description and the boxes, so no layout can hide those. */
static void set_parts(TsPage *page, const TsSymbol *symbol, TsList members, TsList inheritances)
{
    const TsPageLayout *layout = &page->site->layouts[symbol->kind];
    const TsSummaries *summaries = ts_summaries_new(page, symbol, members, inheritances);
    TsItems parts = ts_set_list(page->data, "parts");
    for (size_t i = 0; i < TS_PART_COUNT; i++) {
        TsPartKind kind = layout->order[i];
        const TsPart *part = &layout->parts[kind];
        if (ts_is_summary(kind))
            ts_add_summary(summaries, parts, kind);
        else if (ts_is_chapter(kind))
            ts_add_chapter(page, parts, symbol, members, kind);
        else if (part->is_hidden && kind != TS_PART_DESCRIPTION && kind != TS_PART_INLINED)
            continue;
        else if (kind != TS_PART_MEMBER_LIST)
            ts_set_text(ts_add_item(parts), "part", part->id);
        else if (symbol->members_url)
            ts_add_link(page->jumps, ts_site_label(page->site, "all-members"), symbol->members_url);
    }
}

static void write_compound_page(TsPage *page, const void *subject)
{
    const TsSymbol *symbol = subject;
    start_symbol_page(page, symbol);
    set_header(page, symbol);
    set_includes(page, symbol->file);
    ts_set_diagrams(page, page->data, symbol);
    set_description(page, symbol);
    TsList members = ts_members_of(page, symbol);
    TsList inheritances = ts_inherited_members(page, symbol);
    ts_set_inlined_classes(page, symbol);
    set_used_files(page, symbol);
    set_parts(page, symbol, members, inheritances);
    ts_page_finish(page, "site/compound.xhtml");
    if (symbol->members_url)
        write_member_list_page(page, symbol, members, inheritances);
}

static void write_prose_page(TsPage *page, const void *subject)
{
    const TsSymbol *symbol = subject;
    start_symbol_page(page, symbol);
    bool is_main = symbol->kind == TS_SYMBOL_PAGE && strcmp(symbol->name, "index") == 0;
    if (is_main && (!symbol->title || !*symbol->title)) {
        ts_set_text(page->data, "title", ts_site_label(page->site, "index"));
        ts_set_text(page->data, "heading", page->site->config->project_name);
    }
    ts_page_finish(page, "site/prose.xhtml");
}

static void plan_page(TsSite *site, const char *url, TsPageWriter write, const TsSymbol *symbol)
{
    if (url && ts_site_claim(site, url))
        ts_site_add_task(site, write, symbol);
}

void ts_plan_symbol_pages(TsSite *site)
{
    TsSymbolList all = ts_symbols_all(site->symbols);
    for (uint32_t i = 0; i < all.count; i++) {
        const TsSymbol *symbol = all.items[i];
        if (symbol->is_external || !ts_symbol_is_compound(symbol))
            continue;
        bool is_prose = symbol->kind == TS_SYMBOL_PAGE || symbol->kind == TS_SYMBOL_EXAMPLE;
        plan_page(site, symbol->url, is_prose ? write_prose_page : write_compound_page, symbol);
        if (symbol->members_url)
            ts_site_claim(site, symbol->members_url);
        if (symbol->file)
            plan_page(site, symbol->file->listing_url, ts_write_listing_page, symbol);
    }
}

static void plan_redirect(TsSite *site, const char *url, const TsSymbol *symbol, const char *target)
{
    if (target && ts_site_claim(site, url))
        ts_site_add_redirect(site, url, ts_short_name(symbol), target);
}

static const char *listing_beside(const TsSite *site, const char *url)
{
    const char *extension = site->config->html_file_extension;
    return ts_arena_printf(site->arena, "%.*s_source%s", (int)(strlen(url) - strlen(extension)),
                           url, extension);
}

void ts_plan_redirects(TsSite *site)
{
    TsList compounds = ts_site_select(site, ts_symbol_is_compound);
    TS_EACH(TsSymbol, symbol, compounds) {
        const TsFile *file = symbol->file;
        for (size_t i = 0; i < symbol->former_urls.count; i++) {
            const char *former = symbol->former_urls.items[i];
            plan_redirect(site, former, symbol, symbol->url);
            plan_redirect(site, listing_beside(site, former), symbol,
                          file ? file->listing_url : NULL);
        }
        /* Older releases also list a file of comments. */
        if (file && file->outline->input->kind == TS_INPUT_DOX && site->config->source_browser)
            plan_redirect(site, listing_beside(site, symbol->url), symbol, symbol->url);
    }
}
