#include "symbols/fixture.h"

static TsIndexer *start_indexing(const Project *project)
{
    TsIndexSource *sources = TS_NEW(project->arena, TsIndexSource, project->inputs.count);
    for (size_t i = 0; i < project->inputs.count; i++) {
        const TsInput *input = &project->inputs.files[i];
        sources[i] = (TsIndexSource){input->path, input->text, input->length};
    }
    return ts_index_start(sources, project->inputs.count,
                          &(TsIndexOptions){.bodies = true, .name_outsiders = true});
}

Table table_read(const char *settings, bool uses_compiler)
{
    Table table = {project_read(settings), NULL, NULL};
    const TsIndex *index = NULL;
    if (uses_compiler) {
        table.indexer = start_indexing(&table.project);
        index = ts_index_finish(table.indexer, table.project.diagnostics);
        ck_assert_ptr_nonnull(index);
    }
    table.symbols = ts_symbols_new(table.project.outlines, index, table.project.config,
                                   table.project.diagnostics);
    return table;
}

Table table_publish(const char *settings, bool uses_compiler)
{
    g_autofree char *all = g_strconcat("EXTRACT_ALL = YES\n", settings, NULL);
    Table table = table_read(all, uses_compiler);
    ts_symbols_publish(table.symbols);
    return table;
}

void table_clear(Table *table)
{
    ts_symbols_free(table->symbols);
    if (table->indexer)
        ts_index_free(table->indexer);
    project_clear(&table->project);
}

TsSymbol *table_find(const Table *table, const char *name)
{
    TsSymbol *symbol = ts_symbols_find(table->symbols, NULL, name, NULL);
    if (!symbol)
        symbol = ts_symbols_find_path(table->symbols, name);
    ck_assert_msg(symbol, "there is no symbol %s", name);
    return symbol;
}

const char *table_addresses(const Table *table)
{
    g_autoptr(GString) text = g_string_new("\n");
    TsSymbolList all = ts_symbols_all(table->symbols);
    for (uint32_t i = 0; i < all.count; i++) {
        const TsSymbol *page = all.items[i];
        if (page->home != page)
            continue;
        g_string_append_printf(text, "%s\n", page->url);
        for (size_t j = 0; j < page->former_urls.count; j++)
            g_string_append_printf(text, "%s\n", page->former_urls.items[j]);
        for (const TsEntry *entry = page->entries; entry < page->entries + page->entry_count;
             entry++) {
            if (entry->anchor)
                g_string_append_printf(text, "%s#%s\n", page->url, entry->anchor);
            for (size_t j = 0; j < entry->aliases.count; j++)
                g_string_append_printf(text, "%s#%s\n", page->url, entry->aliases.items[j]);
        }
    }
    return ts_arena_strdup(table->project.arena, text->str);
}
