#include "source/outline.h"

#include "base/parallel.h"
#include "source/parser.h"

struct TsOutlineMemory {
    TsArena *arena;
    TsUnits units;
    TsSharedMacros macros;
    TsStream *streams; /* One for each thread. */
    unsigned stream_count;
};

static void outline_turn(size_t index, unsigned thread, void *context)
{
    TsOutlines *outlines = context;
    struct TsOutlineMemory *memory = outlines->memory;
    TsUnit *unit = &memory->units.inputs[index];
    TsOutline *outline = &outlines->files[index];
    *outline = (TsOutline){unit->input, unit->tokens, .declaration_count = 0};
    if (!unit->tokens.items)
        return;

    TsStream *stream = &memory->streams[thread];
    stream->words.count = 0;
    g_array_set_size(stream->origins, 0);
    g_array_set_size(stream->asides, 0);
    g_array_set_size(stream->includes, 0);
    TsHeaderSet visible = {0};
    TsMacros macros = ts_macros_begin(&memory->macros, unit, stream->arena, &visible);
    ts_preprocess(&macros, stream);
    outline->include_count = stream->includes->len;
    outline->includes = ts_arena_copy(stream->arena, stream->includes->data,
                                      outline->include_count * sizeof(TsIncludeLine));

    g_autoptr(GArray) spans = g_array_new(false, false, sizeof(TsSpan));
    TsParser parser = {stream->arena, memory->macros.config, &macros, stream, .spans = spans};
    ts_parse(&parser);
    ts_assemble_outline(&parser, outline);
    g_free(parser.partners);
    ts_words_clear(&parser.heads);
    ts_macros_clear(&macros);
    g_free(visible.bits);
}

static void report_problems(const TsUnits *units, TsDiagnostics *diagnostics)
{
    for (size_t i = 0; i < units->input_count; i++) {
        const TsUnit *unit = &units->inputs[i];
        TsText text = {unit->input->given_path, unit->input->text, unit->input->length};
        if (unit->problem)
            ts_warning(diagnostics,
                       (TsLocation){&text, MIN(unit->problem_offset, text.size_bytes), 0}, "%s",
                       unit->problem);
    }
}

TsOutlines *ts_outlines_read(const TsInputs *inputs, const TsConfig *config,
                             TsDiagnostics *diagnostics)
{
    TsArena *arena = ts_arena_new();
    TsOutlines *outlines = TS_NEW(arena, TsOutlines, 1);
    struct TsOutlineMemory *memory = outlines->memory = TS_NEW(arena, struct TsOutlineMemory, 1);
    outlines->files = TS_NEW(arena, TsOutline, inputs->count);
    outlines->count = inputs->count;
    memory->arena = arena;
    memory->stream_count = ts_job_count();
    memory->streams = TS_NEW(arena, TsStream, memory->stream_count);
    for (unsigned i = 0; i < memory->stream_count; i++)
        memory->streams[i] = (TsStream){
            .arena = ts_arena_new(),
            .origins = g_array_new(false, false, sizeof(TsOrigin)),
            .asides = g_array_new(false, false, sizeof(TsAside)),
            .includes = g_array_new(false, false, sizeof(TsIncludeLine)),
        };

    ts_units_init(&memory->units, arena, inputs, config);
    ts_shared_macros_init(&memory->macros, arena, config);
    ts_collect_macros(&memory->units, &memory->macros);
    ts_parallel_for(inputs->count, outline_turn, outlines);
    report_problems(&memory->units, diagnostics);
    outlines->dependencies = memory->units.tried;
    return outlines;
}

void ts_outlines_free(TsOutlines *outlines)
{
    if (!outlines)
        return;
    struct TsOutlineMemory *memory = outlines->memory;
    for (unsigned i = 0; i < memory->stream_count; i++) {
        TsStream *stream = &memory->streams[i];
        ts_arena_free(stream->arena);
        ts_words_clear(&stream->words);
        g_array_unref(stream->origins);
        g_array_unref(stream->asides);
        g_array_unref(stream->includes);
    }
    ts_shared_macros_clear(&memory->macros);
    ts_units_clear(&memory->units);
    ts_arena_free(memory->arena);
}
