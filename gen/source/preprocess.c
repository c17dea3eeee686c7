/* Follows directives as Doxygen does.
 *
 * The same walk serves twice: over the directives of each header to collect its macros, with no
 * stream, and then over all of each input.
 */
#include "source/walk.h"

enum {
    DEEPEST_INCLUDE = 200
};

/* The #defines of one name in one file so far. */
typedef struct {
    TsWord name;
    uint32_t count;
    TsDeclaration *latest; /* NULL for an include guard. */
} Definitions;

static void read_unit(TsWalk *walk, const TsUnit *unit, const TsUnitReading *includer,
                      TsWord place);

static bool is_include_guard(const TsWalk *walk, const TsUnit *unit, uint32_t index,
                             const TsMacro *macro)
{
    const TsToken *rest = macro->body;
    rest += rest < macro->end && ts_token_is(&unit->tokens, rest, "1");
    return unit->input->kind == TS_INPUT_HEADER && walk->stream->words.count == 0 &&
           walk->stream->includes->len == 0 && g_hash_table_size(walk->definitions) == 0 &&
           !macro->parameters && (rest == macro->end || rest->kind == TS_TOKEN_COMMENT) &&
           index > 0 && ts_guards_definition(unit, index - 1);
}

static bool has_effect(const TsWalk *walk, const TsDirective *directive)
{
    return !walk->origin.is_alternative && !directive->is_hidden;
}

static void define(TsWalk *walk, const TsUnitReading *reading, uint32_t index, const TsToken *end)
{
    const TsUnit *unit = reading->unit;
    const TsToken *hash = unit->directives[index].hash;
    TsMacro macro = ts_macro_read(unit->tokens.text, hash + 2, end);
    if (has_effect(walk, &unit->directives[index]))
        ts_macros_define(walk->macros, macro);
    if (!walk->stream || reading->includer)
        return;
    Definitions *earlier = g_hash_table_lookup(walk->definitions, &macro.name);
    Definitions now = {macro.name, earlier ? earlier->count + 1 : 1, NULL};
    if (!is_include_guard(walk, unit, index, &macro)) {
        now.latest = ts_stream_add_macro(walk->stream, &macro, hash, walk->origin);
        now.latest->serial = now.count - 1;
    }
    if (!walk->origin.is_alternative)
        g_hash_table_add(walk->definitions, ts_arena_copy(walk->macros->arena, &now, sizeof now));
    for (const TsToken *token = macro.body; token < end; token++)
        if (token->kind == TS_TOKEN_COMMENT &&
            (token + 1 == end || token[1].kind == TS_TOKEN_COMMENT))
            ts_stream_add_comment(walk->stream, unit, token, walk->config);
}

static void undefine(TsWalk *walk, const TsWord *name)
{
    ts_macros_undefine(walk->macros, name);
    const Definitions *own = walk->stream ? g_hash_table_lookup(walk->definitions, name) : NULL;
    if (own && own->latest)
        own->latest->flags |= TS_IS_PASSING;
}

static void collect(const TsWalk *includer, TsSharedMacros *shared, TsUnit *unit)
{
    if (unit->number > 0 || includer->include_depth == DEEPEST_INCLUDE)
        return;
    unit->number = ++*includer->header_count;
    ts_header_set_add(&unit->visible, unit->number);
    ts_units_resolve(includer->units, unit);
    TsMacros macros = ts_macros_begin(shared, unit, includer->units->arena, &unit->visible);
    macros.is_collecting = true;
    TsWalk walk = *includer;
    walk.macros = &macros;
    walk.include_depth++;
    read_unit(&walk, unit, NULL, (TsWord){0});
    ts_macros_clear(&macros);
}

static bool is_being_read(const TsUnitReading *reading, const TsUnit *unit)
{
    for (; reading; reading = reading->includer)
        if (reading->unit == unit)
            return true;
    return false;
}

/* An #include within braces supplies members or enumerators, so its text is read in place. */
static void include_text(TsWalk *walk, const TsUnitReading *reading, const TsUnit *unit,
                         TsWord place)
{
    if (is_being_read(reading, unit) || walk->include_depth == DEEPEST_INCLUDE ||
        unit->tokens.count >= walk->macros->words_left)
        return;
    walk->macros->words_left -= unit->tokens.count + 1;
    TsOrigin outer = walk->origin, inner = outer;
    inner.input = unit->is_input ? unit->input : outer.input;
    ts_set_origin(walk, inner);
    walk->include_depth++;
    read_unit(walk, unit, reading, reading->unit->is_input ? place : reading->place);
    walk->include_depth--;
    ts_set_origin(walk, outer);
}

static void include(TsWalk *walk, const TsUnitReading *reading, const TsDirective *directive)
{
    TsWord name = ts_word_of(reading->unit->tokens.text, directive->hash + 2);
    if (walk->stream && !reading->includer) {
        TsIncludeLine line = {ts_arena_copy(walk->stream->arena, name.text + 1, name.length - 2),
                              name.offset, name.line, name.text[0] == '"'};
        g_array_append_val(walk->stream->includes, line);
    }
    TsUnit *unit = directive->included;
    if (!unit || walk->origin.is_alternative)
        return;
    if (!walk->stream)
        collect(walk, walk->macros->shared, unit);
    if (walk->nesting.braces > 0)
        include_text(walk, reading, unit, name);
    else
        ts_header_set_merge(walk->macros->visible, unit->visible);
}

static void follow_directive(TsWalk *walk, TsUnitReading *reading, uint32_t index,
                             const TsToken *end)
{
    const TsTokens *tokens = &reading->unit->tokens;
    const TsDirective *directive = &reading->unit->directives[index];
    const TsToken *name = directive->hash + 1;
    if (name == end ||
        (walk->config->enable_preprocessing && ts_follow_conditional(walk, reading, index)) ||
        ts_is_skipping(reading) || name + 1 == end)
        return;
    TsWord operand = ts_word_of(tokens->text, name + 1);
    if (operand.kind == TS_TOKEN_HEADER_NAME)
        include(walk, reading, directive);
    else if (!ts_word_is_name(&operand) || !walk->config->enable_preprocessing)
        return;
    else if (ts_token_is(tokens, name, "define"))
        define(walk, reading, index, end);
    else if (ts_token_is(tokens, name, "undef") && has_effect(walk, directive))
        undefine(walk, &operand);
}

static void read_unit(TsWalk *walk, const TsUnit *unit, const TsUnitReading *includer, TsWord place)
{
    TsUnitReading reading = {unit, includer, place, NULL, 0};
    ts_branches_begin(&reading);
    const TsToken *token = unit->tokens.items;
    for (uint32_t i = 0;; i++) {
        bool is_last = i == unit->directive_count;
        const TsToken *hash =
            is_last ? unit->tokens.items + unit->tokens.count : unit->directives[i].hash;
        if (walk->stream && !ts_is_skipping(&reading))
            ts_add_code(walk, &reading, token, hash);
        if (is_last)
            break;
        token = ts_directive_end(hash);
        follow_directive(walk, &reading, i, token);
    }
    ts_branches_end(walk, &reading);
}

void ts_collect_macros(TsUnits *units, TsSharedMacros *shared)
{
    uint32_t header_count = 0;
    TsWalk top = {.config = units->config, .units = units, .header_count = &header_count};
    for (size_t i = 0; i < units->input_count; i++) {
        TsUnit *unit = &units->inputs[i];
        ts_units_resolve(units, unit);
        for (uint32_t j = 0; j < unit->directive_count; j++)
            if (unit->directives[j].included)
                collect(&top, shared, unit->directives[j].included);
    }
    for (const TsUnit *unit = units->inputs; unit < units->inputs + units->input_count; unit++)
        for (uint32_t j = 0; j < unit->directive_count; j++)
            if (unit->directives[j].likely)
                collect(&top, shared, unit->directives[j].likely);
}

void ts_preprocess(TsMacros *macros, TsStream *stream)
{
    g_autoptr(GHashTable) definitions = ts_word_table_new();
    TsWalk walk = {macros, macros->shared->config, stream, .definitions = definitions};
    ts_set_origin(&walk, (TsOrigin){.input = macros->unit->input});
    read_unit(&walk, macros->unit, NULL, (TsWord){0});
}
