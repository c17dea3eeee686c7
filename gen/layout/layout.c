#include "layout/passes.h"

TsSchemaSet *ts_layout_load(const char *const *paths, const TsSchemaSource *source,
                            TsDiagnostics *diagnostics)
{
    size_t earlier_faults = ts_diagnostics_fault_count(diagnostics);
    g_autoptr(TsSchemaSet) set = ts_schemas_load(paths, source, diagnostics);
    g_autoptr(GHashTable) terms_by_guid = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) c_names = g_hash_table_new(g_str_hash, g_str_equal);
    TsLayout layout = {set->arena, diagnostics, terms_by_guid, c_names};
    TS_EACH(TsSchema, schema, set->schemas) {
        ts_lay_out_types(&layout, schema);
        ts_lay_out_stream(&layout, schema);
        ts_lay_out_guids(&layout, schema);
        ts_lay_out_counters(&layout, schema);
        ts_lay_out_constants(&layout, schema);
        ts_lay_out_names(&layout, schema);
    }
    return ts_diagnostics_fault_count(diagnostics) == earlier_faults ? g_steal_pointer(&set) : NULL;
}

TsSchemaSet *ts_layout_load_file(const char *path, TsDiagnostics *diagnostics)
{
    return ts_layout_load((const char *[]){path, NULL}, NULL, diagnostics);
}
