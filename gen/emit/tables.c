/* GUIDs, counters, encoded constants and backends. */
#include "base/numbers.h"
#include "emit/emitter.h"

#include <inttypes.h>

enum {
    BYTES_PER_ROW = 16
};

static void add_terms(TsObject *view, const TsSchema *schema)
{
    TsList terms = schema->terms;
    ts_set_number(view, "term_count", (int64_t)terms.count);
    TsItems items = ts_set_list(view, "terms");
    TS_EACH(const TsTerm, term, terms) {
        TsObject *item = ts_add_item(items);
        ts_emit_doc(item, &term->info);
        ts_set_text(item, "macro", term->c_macro);
        ts_set_text(item, "guid", ts_arena_printf(view->arena, "0x%016" PRIx64, term->guid));
    }

    items = ts_set_list(view, "sorted_terms");
    TS_EACH(const TsTerm, term, schema->sorted_terms) {
        TsObject *item = ts_add_item(items);
        ts_set_text(item, "macro", term->c_macro);
        ts_set_text(item, "label", term->label ? term->label->c_macro : NULL);
        ts_set_text(item, "text", term->text);
        ts_set_text(item, "name", ts_term_name(term));
    }
}

static void add_groups(TsItems all, TsItems own, TsList groups)
{
    TS_EACH(const TsCounterGroup, group, groups) {
        TsObject *item = ts_add_item(own);
        ts_emit_doc(item, &group->info);
        ts_set_text(item, "c_name", group->c_name);
        ts_set_text(item, "title", group->title);
        ts_set_number(item, "uid", group->uid);
        ts_set_number(item, "count", group->count);
        ts_add_item(all)->base = item;
    }
}

static void set_bytes(TsObject *view, const TsBytes *bytes)
{
    ts_set_text(view, "c_name", bytes->c_name);
    ts_set_text(view, "c_size", bytes->c_size);
    ts_set_number(view, "size", (int64_t)bytes->size_bytes);
    TsItems rows = ts_set_list(view, "rows");
    for (size_t start = 0; start < bytes->size_bytes; start += BYTES_PER_ROW) {
        static const char digits[] = "0123456789abcdef";
        size_t count = MIN(BYTES_PER_ROW, bytes->size_bytes - start);
        char *row = ts_arena_alloc(view->arena, count * strlen("0x00, "));
        char *at = row;
        for (const uint8_t *byte = bytes->data + start; count-- > 0; byte++)
            at = mempcpy(at, (char[]){'0', 'x', digits[*byte >> 4], digits[*byte & 15], ',', ' '},
                         6);
        ts_set_span(ts_add_item(rows), "row", row, (size_t)(at - row) - 1);
    }
}

static void set_optional_bytes(TsObject *view, const char *key, const TsBytes *bytes)
{
    if (bytes->size_bytes > 0)
        set_bytes(ts_set_new_object(view, key), bytes);
    else
        ts_set_object(view, key, NULL);
}

static const char *real_literal(TsArena *arena, double value)
{
    const char *text = ts_real_text(arena, value);
    return ts_arena_printf(arena, "%s%s", text, strpbrk(text, ".e") ? "" : ".0");
}

void ts_emit_counter(TsObject *item, const TsCategory *category, const TsCounter *counter)
{
    ts_emit_doc(item, &counter->info);
    ts_set_text(item, "macro", counter->c_macro);
    ts_set_text(item, "read", counter->c_read);
    ts_set_text(item, "category", category->info.name);
    ts_set_text(item, "title", counter->title);
    ts_set_text(item, "title_doc", ts_emit_doc_text(item->arena, counter->title));
    ts_set_text(item, "description", counter->description);
    ts_set_text(item, "units", counter->units);
    ts_set_text(item, "device", counter->device ? counter->device->c_name : NULL);
    ts_set_text(item, "set", counter->set ? counter->set->c_name : NULL);
    ts_set_text(item, "multiplier", real_literal(item->arena, counter->multiplier));
    ts_set_number(item, "id", counter->id);
    ts_set_number(item, "uid", counter->uid);
    ts_set_number(item, "cores", counter->cores);
    ts_set_flag(item, "has_cores", counter->cores > 1);
    ts_set_flag(item, "is_absolute", counter->is_absolute);
    ts_set_flag(item, "is_step", counter->is_step);
}

static void set_backend(TsObject *view, const TsBackend *backend)
{
    ts_emit_doc(view, &backend->info);
    ts_set_text(view, "name", backend->info.name);
    ts_set_text(view, "table", backend->c_counters);
    ts_set_number(view, "id_count", backend->id_count);
    TsItems counters = ts_set_list(view, "counters");
    size_t count = 0;
    TS_EACH(const TsCategory, category, backend->categories) {
        count += category->counters.count;
        TS_EACH(const TsCounter, counter, category->counters) {
            TsObject *item = ts_add_item(counters);
            ts_emit_counter(item, category, counter);
            TsItems later_cores = ts_set_list(item, "later_cores");
            for (unsigned core = 1; core < counter->cores; core++)
                ts_set_number(ts_add_item(later_cores), "core", core);
        }
    }
    ts_set_number(view, "counter_count", (int64_t)count);
}

static void emit_backend(TsEmitter *emitter, const TsBackendNames *c, TsObject *view)
{
    g_autofree char *guard = g_ascii_strup(c->descriptor, -1);
    ts_set_text(view, "guard", ts_arena_strdup(emitter->arena, guard));
    ts_set_text(view, "register_counters", c->register_counters);
    ts_set_text(view, "activate", c->activate);
    ts_set_text(view, "report", c->report);
    ts_set_text(view, "enable", c->enable);
    ts_set_text(view, "enable_timeline", c->enable_timeline);
    ts_set_text(view, "read_selected", c->read_selected);
    ts_set_text(view, "backend", c->descriptor);
    ts_set_text(view, "header_file", c->header_file);
    ts_set_text(view, "stub_file", c->stub_file);
    ts_emit_file(emitter, c->header_file, "c/backend.h", view);
    ts_emit_file(emitter, c->source_file, "c/backend.c", view);

    ts_set_flag(view, "is_users", false);
    ts_emit_file(
        emitter,
        ts_arena_printf(emitter->arena, "%s%s", emitter->keeps_stubs ? "stubs/" : "", c->stub_file),
        "c/stub.c", view);
    ts_set_flag(view, "is_users", true);
    if (emitter->keeps_stubs)
        ts_emit_file(emitter, c->stub_file, "c/stub.c", view)->is_users = true;
}

void ts_emit_tables(TsEmitter *emitter, const TsSchema *schema, const TsObject *schema_view)
{
    TsObject *view = ts_object_new(emitter->arena);
    view->base = schema_view;
    ts_set_number(view, "hash_bits", schema->guid_hash == TS_HASH_LIBSTDCXX_32 ? 32 : 64);
    ts_set_number(view, "import_count", (int64_t)schema->closure.count - 1);
    add_terms(view, schema);

    TsItems groups = ts_set_list(view, "groups");
    add_groups(groups, ts_set_list(view, "devices"), schema->devices);
    add_groups(groups, ts_set_list(view, "sets"), schema->sets);
    ts_set_number(view, "device_count", (int64_t)schema->devices.count);
    ts_set_number(view, "set_count", (int64_t)schema->sets.count);

    set_optional_bytes(view, "declarations", &schema->declarations);
    set_optional_bytes(view, "counter_directory", &schema->counter_directory);
    TsItems constants = ts_set_list(view, "constants");
    TS_EACH(const TsConstant, constant, schema->constants) {
        TsObject *item = ts_add_item(constants);
        ts_emit_doc(item, &constant->info);
        set_bytes(item, &constant->bytes);
    }

    ts_set_text(view, "own_counters",
                schema->own_counters ? schema->own_counters->c_counters : NULL);
    TsItems backends = ts_set_list(view, "backends");
    TS_EACH(const TsBackend, backend, schema->backends) {
        TsObject *item = ts_add_item(backends);
        item->base = schema_view;
        set_backend(item, backend);
        if (backend->info.name)
            emit_backend(emitter, &backend->c, item);
    }

    ts_emit_file(emitter, schema->c.umbrella_file, "c/schema.h", view);
    ts_emit_file(emitter, schema->c.tables_header_file, "c/tables.h", view);
    ts_emit_file(emitter, schema->c.tables_source_file, "c/tables.c", view);
}
