#include "fuzz.h"
#include "template/template.h"

void fuzz(TsArena *arena, const TsText *input, TsDiagnostics *diagnostics)
{
    TsObject *data = ts_object_new(arena);
    ts_set_span(data, "name", input->text, MIN(input->size_bytes, 24));
    ts_set_text(data, "doc", NULL);
    ts_set_number(ts_set_new_object(data, "stream"), "size", INT64_MIN);
    ts_set_text(ts_add_item(ts_set_list(data, "fields")), "kind", "plain");

    g_autoptr(TsTemplates) templates = ts_templates_new(diagnostics);
    g_autoptr(GString) out = g_string_new(NULL);
    ts_templates_add(templates, input);
    ts_render(templates, input->path, data, out);
}
