/* The front page of a schema: its vocabulary, and a summary of its wire format. */
#include "base/numbers.h"
#include "site/schema_pages.h"

#include <inttypes.h>

static TsObject *add_row(const TsSchemaPages *pages, TsItems rows, const TsInfo *info,
                         const char *kind, const TsSchema *schema)
{
    TsObject *row = ts_add_item(rows);
    ts_schema_set_info(pages, row, info);
    if (info->name)
        ts_schema_index(pages, info, kind, schema->info.name);
    return row;
}

static void set_link(const TsSchemaPages *pages, TsObject *view, const char *key,
                     const TsInfo *info)
{
    TsObject *link = info ? ts_object_new(view->arena) : NULL;
    ts_set_object(view, key, link);
    if (link) {
        ts_set_text(link, "name", info->name);
        ts_set_text(link, "url", ts_schema_url(pages, info));
    }
}

static void add_terms(const TsSchemaPages *pages, TsObject *view, const TsSchema *schema)
{
    TsItems labels = ts_set_list(view, "labels");
    TsItems classes = ts_set_list(view, "event_classes");
    TS_EACH(const TsTerm, term, schema->terms) {
        TsObject *row = term->is_event_class ? add_row(pages, classes, &term->info, "event", schema)
                                             : add_row(pages, labels, &term->info, "label", schema);
        ts_set_text(row, "text", term->text);
        ts_set_text(row, "guid", ts_arena_printf(pages->arena, "0x%016" PRIx64, term->guid));
        set_link(pages, row, "label", term->label ? &term->label->info : NULL);
    }
}

static void set_counter(const TsSchemaPages *pages, TsObject *row, const TsCounter *counter)
{
    ts_set_text(row, "title", counter->title);
    ts_set_text(row, "description", counter->description);
    ts_set_text(row, "units", counter->units);
    ts_set_text(row, "multiplier",
                counter->multiplier == 1 ? NULL : ts_real_text(pages->arena, counter->multiplier));
    ts_set_number(row, "uid", counter->uid);
    ts_set_number(row, "last_uid", counter->cores > 1 ? counter->uid + counter->cores - 1 : 0);
    ts_set_number(row, "cores", counter->cores);
    ts_set_flag(row, "is_absolute", counter->is_absolute);
    ts_set_flag(row, "is_step", counter->is_step);
    set_link(pages, row, "device", counter->device ? &counter->device->info : NULL);
    set_link(pages, row, "set", counter->set ? &counter->set->info : NULL);
}

static void add_groups(const TsSchemaPages *pages, TsItems rows, const TsSchema *schema,
                       TsList groups, const char *kind)
{
    TS_EACH(const TsCounterGroup, group, groups) {
        TsObject *row = add_row(pages, rows, &group->info, kind, schema);
        ts_set_text(row, "title", group->title);
        ts_set_number(row, "uid", group->uid);
        ts_set_number(row, "count", group->count);
    }
}

static void add_counters(const TsSchemaPages *pages, TsObject *view, const TsSchema *schema)
{
    TsItems backends = ts_set_list(view, "backends");
    TS_EACH(const TsBackend, backend, schema->backends) {
        TsObject *item = add_row(pages, backends, &backend->info, "backend", schema);
        TsItems categories = ts_set_list(item, "categories");
        TS_EACH(const TsCategory, category, backend->categories) {
            TsItems counters = ts_set_list(
                add_row(pages, categories, &category->info, "category", schema), "counters");
            TS_EACH(const TsCounter, counter, category->counters)
                set_counter(pages, add_row(pages, counters, &counter->info, "counter", schema),
                            counter);
        }
    }
    add_groups(pages, ts_set_list(view, "devices"), schema, schema->devices, "device");
    add_groups(pages, ts_set_list(view, "sets"), schema, schema->sets, "set");
}

static void set_enum(const TsSchemaPages *pages, TsObject *row, const TsType *type)
{
    ts_set_number(row, "bits", type->width_bytes * 8);
    TsItems values = ts_set_list(row, "values");
    TS_EACH(const TsEnumValue, value, type->values)
        ts_set_text(add_row(pages, values, &value->info, "value", type->schema), "value",
                    ts_arena_printf(pages->arena, "%" PRIu64, value->value));
}

static void set_string(TsObject *row, const TsStringFormat *format)
{
    ts_set_number(row, "length_bits", format->length_bytes * 8);
    ts_set_flag(row, "is_terminated", format->is_terminated);
    ts_set_number(row, "pad", format->pad_bytes > 1 ? format->pad_bytes : 0);
    ts_set_number(row, "fixed", format->fixed_bytes);
    ts_set_text(row, "charset", format->charset);
}

static void add_types(const TsSchemaPages *pages, TsObject *view, const TsSchema *schema)
{
    TsItems packets = ts_set_list(view, "packets");
    TsItems records = ts_set_list(view, "records");
    TsItems enums = ts_set_list(view, "enums");
    TsItems strings = ts_set_list(view, "strings");
    TS_EACH(const TsType, packet, schema->stream.packets)
        ts_schema_set_summary(pages, ts_add_item(packets), packet);
    TS_EACH(const TsType, type, schema->types) {
        if (type->kind == TS_TYPE_ENUM)
            set_enum(pages, add_row(pages, enums, &type->info, "enum", schema), type);
        else if (type->kind == TS_TYPE_STRING)
            set_string(add_row(pages, strings, &type->info, "string", schema), type->string);
        else if (type->kind == TS_TYPE_RECORD || type->kind == TS_TYPE_UNION)
            ts_schema_set_summary(pages, ts_add_item(records), type);
    }
}

static void add_stream(const TsSchemaPages *pages, TsObject *view, const TsSchema *schema)
{
    const TsStream *stream = &schema->stream;
    set_link(pages, view, "header", stream->header ? &stream->header->info : NULL);
    set_link(pages, view, "magic", stream->magic ? &stream->magic->info : NULL);
    ts_set_number(view, "batch_size", stream->packet_size_bytes);
    TsItems rows = ts_set_list(view, "carried");
    TS_EACH(const TsCarried, carried, schema->carried) {
        TsObject *row = add_row(pages, rows, &carried->info, "carried", schema);
        ts_set_number(row, "initial", carried->initial);
        TsItems widths = ts_set_list(row, "widths");
        for (unsigned width = 1; width <= 8; width++)
            if (carried->allowed >> width & 1)
                ts_set_number(ts_add_item(widths), "width", width);
    }
    rows = ts_set_list(view, "constants");
    TS_EACH(const TsConstant, constant, schema->constants) {
        TsObject *row = add_row(pages, rows, &constant->info, "constant", schema);
        set_link(pages, row, "type", &constant->type->info);
        ts_set_number(row, "size", (int64_t)constant->bytes.size_bytes);
    }
}

TsObject *ts_schema_overview(const TsSchemaPages *pages, const TsSchema *schema)
{
    TsObject *view = ts_object_new(pages->arena);
    ts_schema_set_info(pages, view, &schema->info);
    ts_schema_index(pages, &schema->info, "schema", NULL);
    ts_set_text(view, "version", schema->version);
    ts_set_flag(view, "has_types", schema->types.count > 0);
    ts_set_flag(view, "is_big_endian", schema->is_big_endian);
    ts_set_number(view, "hash_bits", schema->guid_hash == TS_HASH_LIBSTDCXX_32 ? 32 : 64);
    TsItems imports = ts_set_list(view, "imports");
    TS_EACH(const TsSchema, other, schema->imports)
        set_link(pages, ts_add_item(imports), "import", &other->info);
    add_terms(pages, view, schema);
    add_counters(pages, view, schema);
    add_types(pages, view, schema);
    add_stream(pages, view, schema);
    return view;
}
