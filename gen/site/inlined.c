/* INLINE_GROUPED_CLASSES and INLINE_SIMPLE_STRUCTS show a class on the page that holds it. Doxygen
 * moves its anchors there, so they are there too; the class also keeps its own page. */
#include "config/paths.h"
#include "site/members.h"
#include "site/names.h"
#include "site/signature.h"

static bool is_simple(const TsSymbol *class)
{
    for (uint32_t i = 0; i < class->entry_count; i++) {
        const TsSymbol *member = class->entries[i].symbol;
        if (member->kind != TS_SYMBOL_VARIABLE || member->access != TS_ACCESS_PUBLIC)
            return false;
    }
    return class->base_count == 0 && class->derived.count == 0;
}

bool ts_is_inlined(const TsConfig *config, const TsSymbol *host, const TsSymbol *class)
{
    if (!ts_symbol_is_class(class))
        return false;
    bool is_grouped = host->kind == TS_SYMBOL_GROUP;
    bool is_home =
        is_grouped || (class->groups.count == 0 && class->parent == (host->file ? NULL : host));
    return (is_grouped && config->inline_grouped_classes) ||
           (is_home && config->inline_simple_structs && is_simple(class));
}

static void add_alias(TsItems aliases, GHashTable *taken, const char *id)
{
    if (g_hash_table_add(taken, (char *)id))
        ts_set_text(ts_add_item(aliases), "id", id);
}

static void add_class(TsPage *page, TsItems classes, GHashTable *taken, const TsSymbol *class)
{
    TsObject *box = ts_add_link(classes, ts_full_name(page->site, class), class->url);
    ts_set_text(box, "kind", ts_kind_word(class));
    ts_set_doc(page, box, class);
    const char *name = ts_path_name(class->url);
    add_alias(ts_set_list(box, "aliases"), taken,
              ts_arena_copy(page->arena, name, strcspn(name, ".")));

    TsItems rows = ts_set_list(box, "fields");
    for (uint32_t i = 0; i < class->entry_count; i++) {
        const TsEntry *entry = &class->entries[i];
        TsObject *row = ts_add_link(rows, entry->symbol->name, entry->symbol->url);
        ts_set_summary_signature(page, row, entry->symbol, entry->declaration);
        ts_set_doc(page, row, entry->symbol);
        TsItems aliases = ts_set_list(row, "aliases");
        for (size_t j = 0; j < entry->aliases.count; j++)
            add_alias(aliases, taken, entry->aliases.items[j]);
    }
}

/* What a class would show in place goes along to the page that shows the class. */
static void add_classes(TsPage *page, TsItems classes, GHashTable *taken, const TsSymbol *host)
{
    for (uint32_t i = 0; i < host->compounds.count; i++) {
        const TsSymbol *class = host->compounds.items[i];
        if (ts_is_inlined(page->site->config, host, class)) {
            add_class(page, classes, taken, class);
            add_classes(page, classes, taken, class);
        }
    }
}

void ts_set_inlined_classes(TsPage *page, const TsSymbol *host)
{
    const TsConfig *config = page->site->config;
    TsItems classes = ts_set_list(page->data, "inlined");
    if (!config->inline_grouped_classes && !config->inline_simple_structs)
        return;
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < host->entry_count; i++) {
        if (host->entries[i].anchor)
            g_hash_table_add(taken, (char *)host->entries[i].anchor);
        for (size_t j = 0; j < host->entries[i].aliases.count; j++)
            g_hash_table_add(taken, (char *)host->entries[i].aliases.items[j]);
    }
    add_classes(page, classes, taken, host);
    const TsPart *part = &page->site->layouts[host->kind].parts[TS_PART_INLINED];
    ts_set_text(page->data, "inlined_title", ts_part_title(page->site, part, "inlined-classes"));
}
