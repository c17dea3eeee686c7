/* Which client a schema gets, and its identifiers and files. */
#include "base/resources.h"
#include "layout/namer.h"

#include <string.h>

/* The client's templates are written for the built-in schema, so an edited copy will not do. */
static bool is_armnn(const TsSchema *schema)
{
    const char *ours = ts_resource_find("schema/armnn/pipe.xml")->text;
    const char *theirs = schema->text->text;
    for (;; ours++, theirs++) {
        /* Editors and Git change line ends and indents. */
        ours += strspn(ours, " \t\r\n");
        theirs += strspn(theirs, " \t\r\n");
        if (*ours != *theirs || !*ours)
            return *ours == *theirs;
    }
}

static TsClientKind client_kind(const TsSchema *schema)
{
    if (schema->stream.header)
        return is_armnn(schema) ? TS_CLIENT_ARMNN : TS_CLIENT_OWN_FORMAT;
    TS_EACH(const TsSchema, other, schema->closure)
        if (other->client.kind == TS_CLIENT_ARMNN)
            return TS_CLIENT_IMPORTER;
    return TS_CLIENT_NONE;
}

static void explain_lack_of_client(const TsNamer *namer)
{
    TS_EACH(const TsSchema, other, namer->schema->closure) {
        if (other->client.kind != TS_CLIENT_OWN_FORMAT || strcmp(other->info.name, "armnn") != 0)
            continue;
        TsDiagnostics *diagnostics = namer->layout->diagnostics;
        ts_warning(diagnostics, namer->schema->info.location,
                   "'%s' gets no client, since it imports an edited copy of armnn/pipe.xml",
                   namer->schema->info.name);
        ts_note(
            diagnostics, other->info.location,
            "remove this copy to use the built-in one, and declare additions in your own schema");
    }
}

static void name_timeline_calls(TsNamer *namer)
{
    const char *prefix = namer->schema->c.prefix;
    TS_EACH(TsTerm, term, namer->schema->terms) {
        const TsInfo *info = &term->info;
        if (term->is_implied)
            continue;
        const char *verb = term->is_event_class ? "mark" : "begin";
        term->c_record = ts_take_name(namer, TS_C_FUNCTION, info, prefix, verb, info->name);
        term->c_record_at = ts_take_name(namer, TS_C_FUNCTION, info, term->c_record, "at", NULL);
        if (!term->is_event_class)
            term->c_declare =
                ts_take_name(namer, TS_C_FUNCTION, info, prefix, "declare", info->name);
    }
}

static void name_counter_calls(TsNamer *namer, const TsBackend *backend)
{
    TS_EACH(const TsCategory, category, backend->categories)
        TS_EACH(TsCounter, counter, category->counters)
            counter->c_update =
                ts_take_name(namer, TS_C_FUNCTION, &counter->info, namer->schema->c.prefix,
                             counter->is_absolute ? "set" : "add", counter->info.name);
}

void ts_name_client(TsNamer *namer)
{
    TsSchema *schema = namer->schema;
    const TsInfo *info = &schema->info;
    const char *prefix = schema->c.prefix;
    TsClientNames *client = &schema->client;
    client->kind = client_kind(schema);
    if (client->kind == TS_CLIENT_NONE) {
        explain_lack_of_client(namer);
        return;
    }
    bool is_importer = client->kind == TS_CLIENT_IMPORTER;
    client->object = ts_join_words(namer->layout->arena, false, "tsm_client_of",
                                   is_importer ? "armnn" : prefix, NULL);
    client->start = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "client", "start");
    client->stop = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "client", "stop");
    client->flush = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "client", "flush");
    client->poll = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "client", "poll");
    client->header_file = ts_take_name(namer, TS_C_FILE, info, prefix, "client.h", NULL);
    client->source_file = ts_take_name(namer, TS_C_FILE, info, prefix, "client.c", NULL);
    if (is_importer) {
        client->join = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "client", "register");
        name_timeline_calls(namer);
    } else {
        client->listen = ts_take_name(namer, TS_C_FUNCTION, info, prefix, "client", "listen");
    }
    if (client->kind == TS_CLIENT_OWN_FORMAT)
        client->send_encoded =
            ts_take_name(namer, TS_C_FUNCTION, info, prefix, "client", "send_encoded");
    if (schema->own_counters && client->kind != TS_CLIENT_OWN_FORMAT)
        name_counter_calls(namer, schema->own_counters);
}
