/* The client: its shared files, Arm NN's part, and each schema's own functions. */
#include "emit/emitter.h"

/* A block holds the largest packet, but this much by default, so that threads have enough blocks.
 */
enum {
    LEAST_BLOCK_BYTES = 32,
    USUAL_BLOCK_BYTES = 4096,
    MOST_USUAL_BLOCK_BYTES = 65536 + 64
};

static void emit_folder(TsEmitter *emitter, const char *folder, const char *const *files,
                        const TsObject *view)
{
    for (; *files; files++)
        ts_emit_file(emitter, *files,
                     ts_arena_printf(emitter->arena, "c/client/%s/%s", folder, *files), view);
}

void ts_emit_client_runtime(TsEmitter *emitter, const TsSchemaSet *set)
{
    static const char *const files[] = {
        "tracesmith_connection.h", "tracesmith_connection.c", "tracesmith_memory.h",
        "tracesmith_memory.c",     "tracesmith_buffers.h",    "tracesmith_buffers.c",
        "tracesmith_clock.h",      "tracesmith_clock.c",      "tracesmith_client.h",
        "tracesmith_client.c",     "tracesmith_thread.h",     "tracesmith_thread.c",
        "tracesmith_linux.c",      "tracesmith_bare_metal.c", NULL,
    };
    bool is_needed = false;
    TS_EACH(const TsSchema, schema, set->schemas)
        is_needed |= schema->client.kind != TS_CLIENT_NONE;
    if (is_needed)
        emit_folder(emitter, "runtime", files, ts_object_new(emitter->arena));
}

static void set_own_counters(TsObject *view, const TsSchema *schema)
{
    const TsBackend *own = schema->own_counters;
    TsItems items = ts_set_list(view, "own_counters");
    if (!own)
        return;
    ts_set_text(view, "table", own->c_counters);
    ts_set_number(view, "value_count", own->id_count);
    TS_EACH(const TsCategory, category, own->categories) {
        TS_EACH(const TsCounter, counter, category->counters) {
            TsObject *item = ts_add_item(items);
            ts_emit_counter(item, category, counter);
            ts_set_text(item, "update", counter->c_update);
        }
    }
}

static void emit_armnn(TsEmitter *emitter, const TsSchema *schema, TsObject *view)
{
    static const char *const files[] = {
        "armnn_client.h",    "armnn_client.c",   "armnn_sampler.h",  "armnn_sampler.c",
        "armnn_catalogue.c", "armnn_timeline.h", "armnn_timeline.c", NULL,
    };
    const TsField *id = schema->stream.id_fields.items[schema->stream.id_fields.count - 1];
    ts_set_number(view, "id_bits", id->width_bits);
    set_own_counters(view, schema);
    emit_folder(emitter, "armnn", files, view);
}

static void set_terms(TsObject *view, const TsSchema *schema)
{
    TsItems labels = ts_set_list(view, "labels");
    TsItems event_classes = ts_set_list(view, "event_classes");
    TS_EACH(const TsTerm, term, schema->terms) {
        if (!term->c_record)
            continue;
        TsObject *item = ts_add_item(term->is_event_class ? event_classes : labels);
        ts_set_text(item, "macro", term->c_macro);
        ts_set_text(item, "record", term->c_record);
        ts_set_text(item, "record_at", term->c_record_at);
        ts_set_text(item, "declare", term->c_declare);
    }
}

static void set_member(TsObject *item, const TsSchema *member)
{
    const TsBackend *own = member->own_counters;
    ts_set_text(item, "prefix", member->c.prefix);
    ts_set_text(item, "descriptor", member->c.descriptor);
    ts_set_number(item, "value_count", own ? own->id_count : 0);
    ts_set_number(item, "backend_count", (int64_t)member->backends.count - (own != NULL));
    TsItems backends = ts_set_list(item, "backends");
    TS_EACH(const TsBackend, backend, member->backends) {
        if (backend == own)
            continue;
        TsObject *entry = ts_add_item(backends);
        ts_set_text(entry, "header_file", backend->c.header_file);
        ts_set_text(entry, "backend", backend->c.descriptor);
    }
}

static void emit_importer(TsEmitter *emitter, const TsSchema *schema, TsObject *view)
{
    set_terms(view, schema);
    set_own_counters(view, schema);
    TsItems members = ts_set_list(view, "members");
    TS_EACH(const TsSchema, member, schema->closure)
        if (member->client.kind != TS_CLIENT_ARMNN)
            set_member(ts_add_item(members), member);
    ts_emit_file(emitter, schema->client.header_file, "c/client/importer.h", view);
    ts_emit_file(emitter, schema->client.source_file, "c/client/importer.c", view);
}

static void set_packet(TsObject *item, const TsType *packet)
{
    ts_set_text(item, "type", packet->c.type);
    ts_set_text(item, "encode", packet->c.encode);
    ts_set_text(item, "send", packet->c.send);
    ts_set_flag(item, "has_members", packet->has_members);
    TsItems sets = ts_set_list(item, "sets");
    TsList fields = ts_type_flat_fields(item->arena, packet);
    TS_EACH(const TsField, field, fields)
        if (field->sets)
            ts_set_text(ts_add_item(sets), "macro", field->sets->c_macro);
}

static void set_block_sizes(TsObject *view, const TsStream *stream)
{
    uint64_t least = LEAST_BLOCK_BYTES;
    uint64_t usual = USUAL_BLOCK_BYTES;
    TS_EACH(const TsType, packet, stream->packets) {
        uint64_t most_body = MIN(stream->most_body_bytes, MOST_USUAL_BLOCK_BYTES);
        least = MAX(least, stream->header->least_bytes + packet->least_bytes);
        if (!packet->is_fixed && packet->from & TS_FROM_CLIENT)
            usual = MAX(usual, stream->header->least_bytes + most_body);
    }
    ts_set_number(view, "least_block_bytes", (int64_t)least);
    ts_set_number(view, "block_bytes", (int64_t)MAX(least, usual));
}

static void emit_own_format(TsEmitter *emitter, const TsSchema *schema, TsObject *view)
{
    const TsStream *stream = &schema->stream;
    ts_set_text(view, "send_encoded", schema->client.send_encoded);
    ts_set_text(view, "packet_type", stream->c_packet);
    ts_set_text(view, "read_packet", stream->c_read);
    ts_set_text(view, "header_type", stream->header->c.type);
    ts_set_text(view, "header_size", stream->header->c.size);
    ts_set_text(view, "header_decode", stream->header->c.decode);
    ts_set_text(view, "length_name", stream->length_field->c_name);
    ts_set_flag(view, "counts_header", stream->length_counts_header);
    ts_set_flag(view, "takes_header", stream->has_free_fields);
    ts_set_number(view, "carried_count", (int64_t)schema->carried.count);
    set_block_sizes(view, stream);
    TsItems packets = ts_set_list(view, "packets");
    TS_EACH(const TsType, packet, stream->packets)
        if (packet->c.send)
            set_packet(ts_add_item(packets), packet);
    ts_emit_file(emitter, schema->client.header_file, "c/client/own_format.h", view);
    ts_emit_file(emitter, schema->client.source_file, "c/client/own_format.c", view);
}

void ts_emit_client(TsEmitter *emitter, const TsSchema *schema, const TsObject *schema_view)
{
    const TsClientNames *client = &schema->client;
    TsObject *view = ts_object_new(emitter->arena);
    view->base = schema_view;
    ts_set_text(view, "client", client->object);
    ts_set_text(view, "register", client->join);
    ts_set_text(view, "listen", client->listen);
    ts_set_text(view, "start", client->start);
    ts_set_text(view, "stop", client->stop);
    ts_set_text(view, "flush", client->flush);
    ts_set_text(view, "poll", client->poll);
    if (client->kind == TS_CLIENT_ARMNN)
        emit_armnn(emitter, schema, view);
    else if (client->kind == TS_CLIENT_IMPORTER)
        emit_importer(emitter, schema, view);
    else if (client->kind == TS_CLIENT_OWN_FORMAT)
        emit_own_format(emitter, schema, view);
}
