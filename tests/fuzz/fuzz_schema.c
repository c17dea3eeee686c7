/* Whatever loads must also generate, and give examples and diagrams. */
#include "emit/emit.h"
#include "fuzz.h"
#include "layout/encode.h"
#include "layout/layout.h"
#include "site/schema_diagram.h"

#include <stdio.h>
#include <stdlib.h>

static const TsText *read_input(G_GNUC_UNUSED TsArena *arena, const char *path, void *input)
{
    return strcmp(path, ((const TsText *)input)->path) == 0 ? input : NULL;
}

void fuzz(TsArena *arena, const TsText *input, TsDiagnostics *diagnostics)
{
    TsSchemaSource source = {read_input, (void *)input};
    g_autoptr(TsSchemaSet) set =
        ts_layout_load((const char *[]){input->path, NULL}, &source, diagnostics);
    if (!set)
        return;
    g_ptr_array_unref(ts_emit(set, true, diagnostics));
    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    TS_EACH(const TsType, type, set->root->types) {
        if (type->kind != TS_TYPE_RECORD && type->kind != TS_TYPE_PACKET)
            continue;
        ts_encode(arena, type, ts_example(arena, type), (TsEncodeOptions){0}, &(TsEncoded){0},
                  diagnostics);
        fuzz_expect_xml(ts_schema_diagram(arena, templates, type, (TsDiagramMarks){0}));
    }
    if (ts_diagnostics_exit(diagnostics) == TS_EXIT_FAILURE) {
        fputs(ts_diagnostics_text(diagnostics), stderr);
        abort();
    }
}
