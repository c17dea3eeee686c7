#include "capture/protocol.h"

#include "capture/armnn.h"
#include "layout/layout.h"

/* Hides the disk, so that a stray armnn/pipe.xml there does not become the default. */
static const TsText *read_nothing(G_GNUC_UNUSED TsArena *arena, G_GNUC_UNUSED const char *path,
                                  G_GNUC_UNUSED void *context)
{
    return NULL;
}

static const TsSchema *find_stream(const TsSchema *root, TsDiagnostics *diagnostics)
{
    if (root->stream.header)
        return root;
    const TsSchema *found = NULL;
    TS_EACH(const TsSchema, schema, root->closure) {
        if (schema->stream.header && found) {
            ts_failure(diagnostics,
                       "'%s' imports the packets of both '%s' and '%s'; name one of them",
                       root->info.name, found->info.name, schema->info.name);
            return NULL;
        }
        found = schema->stream.header ? schema : found;
    }
    if (!found)
        ts_failure(diagnostics, "'%s' has no packets; declare some, or import armnn/pipe.xml",
                   root->info.name);
    return found;
}

TsProtocol *ts_protocol_load(const char *path, TsDiagnostics *diagnostics)
{
    g_autoptr(TsSchemaSet) set =
        path ? ts_layout_load_file(path, diagnostics)
             : ts_layout_load((const char *[]){"armnn/pipe.xml", NULL},
                              &(TsSchemaSource){.read = read_nothing}, diagnostics);
    const TsSchema *stream = set ? find_stream(set->root, diagnostics) : NULL;
    if (!stream)
        return NULL;
    TsProtocol *protocol = TS_NEW(set->arena, TsProtocol, 1);
    protocol->stream = stream;
    protocol->is_armnn = ts_armnn_recognise(stream);
    protocol->set = g_steal_pointer(&set);
    return protocol;
}

void ts_protocol_free(TsProtocol *protocol)
{
    ts_schema_set_free(protocol ? protocol->set : NULL);
}

bool ts_protocol_needs_armnn(const TsProtocol *protocol, const char *feature,
                             TsDiagnostics *diagnostics)
{
    if (!protocol->is_armnn)
        ts_failure(diagnostics, "%s needs Arm NN's packets, and '%s' has a format of its own",
                   feature, protocol->stream->info.name);
    return protocol->is_armnn;
}
