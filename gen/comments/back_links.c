/* Adds to rendered documentation what other symbols' documentation says about it. */
#include "comments/render.h"

static void append_part(TsComments *comments, TsDoc *doc, const char *part, const TsObject *data)
{
    if (!doc->details)
        *doc = (TsDoc){.brief = "", .details = "", .brief_text = ""};
    g_autoptr(GString) out = g_string_new(doc->details);
    ts_write_part(&(TsDocRenderer){.templates = comments->templates, .out = out}, part, data);
    ts_doc_set_details(comments->workers->arena, doc, out->str);
}

static TsObject *add_link(TsItems items, const TsSymbol *target)
{
    TsObject *item = ts_add_item(items);
    ts_set_text(item, "url", target->url);
    ts_set_text(item, "name", target->title ? target->title : target->qualified_name);
    return item;
}

void ts_add_list_entries(TsComments *comments)
{
    for (guint i = 0; i < comments->records->len; i++) {
        TsDocRecord *record = comments->records->pdata[i];
        if (!record || !record->entries.count || !record->doc.details)
            continue;
        TsObject *data = ts_object_new(comments->workers->scratch);
        TsItems items = ts_set_list(data, "entries");
        TS_EACH(TsListEntry, entry, record->entries) {
            if (!entry->body || !entry->piece->origin->owner->url)
                continue;
            TsObject *item = add_link(items, entry->piece->origin->owner);
            ts_set_text(item, "id", entry->id);
            ts_set_markup(item, "body", entry->body);
        }
        append_part(comments, &record->doc, "list", data);
    }
}

void ts_add_example_links(TsComments *comments)
{
    TsArena *scratch = comments->workers->scratch;
    TsSymbolList all = ts_symbols_all(comments->symbols);
    g_autofree TsList *examples = g_new0(TsList, all.count);
    for (uint32_t i = 0; i < all.count; i++) {
        const TsDocRecord *record = ts_doc_record_find(comments, all.items[i]);
        for (size_t j = 0; record && j < record->named.count; j++) {
            TsList *users = &examples[((const TsSymbol *)record->named.items[j])->id];
            if (users->count == 0 || users->items[users->count - 1] != all.items[i])
                ts_list_add(scratch, users, all.items[i]);
        }
    }
    for (uint32_t i = 0; i < all.count; i++) {
        const TsSymbol *symbol = all.items[i];
        if (examples[i].count == 0 || symbol->is_external || symbol->kind == TS_SYMBOL_NAMESPACE)
            continue;
        TsObject *data = ts_object_new(scratch);
        TsItems items = ts_set_list(data, "entries");
        TS_EACH(TsSymbol, example, examples[i])
            add_link(items, example);
        append_part(comments, &ts_doc_record_get(comments, symbol)->doc, "examples", data);
    }
}
