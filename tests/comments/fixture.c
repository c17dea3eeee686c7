#include "fixture.h"

TsArena *arena;
TsDiagnostics *diagnostics;
static TsInputs inputs;
static TsOutlines *outlines;
TsSymbols *symbols;
TsComments *comments;

void set_up(void)
{
    arena = ts_arena_new();
    diagnostics = ts_diagnostics_new_collector();
}

static void free_project(void)
{
    g_clear_pointer(&comments, ts_comments_free);
    g_clear_pointer(&symbols, ts_symbols_free);
    g_clear_pointer(&outlines, ts_outlines_free);
}

void tear_down(void)
{
    free_project();
    ts_diagnostics_free(diagnostics);
    ts_arena_free(arena);
}

void build(const char *settings, const char *source)
{
    free_project();
    ts_test_write("a.h", source);
    ts_test_write("Doxyfile",
                  ts_arena_printf(arena, "EXTRACT_ALL = YES\nRECURSIVE = YES\n%s\n", settings));
    const TsConfig *config = ts_config_read(arena, "Doxyfile", diagnostics);
    inputs = ts_inputs_find(arena, config, diagnostics);
    for (size_t i = 0; i < inputs.count; i++)
        ts_input_load(&inputs.files[i], arena, config, diagnostics);
    outlines = ts_outlines_read(&inputs, config, diagnostics);
    symbols = ts_symbols_new(outlines, NULL, config, diagnostics);
    comments = ts_comments_scan(outlines, &inputs, config, diagnostics);
    ts_comments_attach(comments, symbols);
    ts_symbols_publish(symbols);
    ts_comments_render(comments);
}

const char *messages(void)
{
    return ts_diagnostics_text(diagnostics);
}
