#include "source/unit.h"

#include "base/parallel.h"
#include "config/paths.h"

#include <string.h>

/* The next `\cond` or `\endcond` in a documentation comment, by its word `cond`; or NULL. */
static const char *find_cond(const TsTokens *tokens, const char *at, bool *is_end)
{
    for (; (at = strstr(at, "cond")); at++) {
        *is_end = at - tokens->text > 3 && memcmp(at - 3, "end", 3) == 0;
        const char *word = at - 3 * (ptrdiff_t)*is_end;
        if (word == tokens->text || !strchr("@\\", word[-1]) || g_ascii_isalnum(at[4]))
            continue;
        const TsToken *token = ts_tokens_find(tokens, (uint32_t)(at - tokens->text));
        if (token->kind == TS_TOKEN_COMMENT && strchr("*/!", tokens->text[token->offset + 2]))
            return at;
    }
    return NULL;
}

static void mark_hidden_directives(TsUnit *unit, const TsConfig *config)
{
    enum {
        LONGEST_CONDITION = 1000
    };
    const char *text = unit->tokens.text, *at = text;
    unsigned depth = 0, hidden_from = 0;
    for (TsDirective *next = unit->directives, *end = next + unit->directive_count; next < end;) {
        bool is_end;
        at = find_cond(&unit->tokens, at, &is_end);
        for (; next < end && (!at || text + next->hash->offset < at); next++)
            next->is_hidden = hidden_from > 0;
        if (!at)
            return;
        at += strlen("cond");
        if (is_end) {
            hidden_from = hidden_from == depth ? 0 : hidden_from;
            depth -= depth > 0;
        } else if (hidden_from) {
            depth++;
        } else {
            depth++;
            g_autofree char *condition = g_strndup(at, LONGEST_CONDITION);
            condition[strcspn(condition, "*\n")] = '\0';
            hidden_from = ts_condition_holds(condition, config->enabled_sections) ? 0 : depth;
        }
    }
}

static void split(TsUnit *unit, const TsConfig *config)
{
    const TsInput *input = unit->input;
    if (input->kind == TS_INPUT_MARKDOWN || input->kind == TS_INPUT_SCHEMA || !input->text)
        return;
    unit->tokens = input->kind == TS_INPUT_DOX
                       ? ts_tokens_read_comments(input->text, input->length)
                       : ts_tokens_read(input->text, input->length, input->is_c);
    GArray *directives = g_array_new(false, false, sizeof(TsDirective));
    for (const TsToken *token = unit->tokens.items; token->kind != TS_TOKEN_END; token++)
        if (token->kind == TS_TOKEN_DIRECTIVE)
            g_array_append_vals(directives, &(TsDirective){.hash = token}, 1);
    unit->directive_count = directives->len;
    unit->directives = (TsDirective *)g_array_free(directives, false);
    if (config->doxyfile[0] && unit->directive_count > 0)
        mark_hidden_directives(unit, config);
}

static void split_turn(size_t index, unsigned thread G_GNUC_UNUSED, void *context)
{
    const TsUnits *units = context;
    split(&units->inputs[index], units->config);
}

void ts_units_init(TsUnits *units, TsArena *arena, const TsInputs *inputs, const TsConfig *config)
{
    *units = (TsUnits){
        .arena = arena,
        .config = config,
        .inputs = TS_NEW(arena, TsUnit, inputs->count),
        .input_count = inputs->count,
        .by_path = g_hash_table_new(g_str_hash, g_str_equal),
        .by_ending = g_hash_table_new(g_str_hash, g_str_equal),
    };
    for (size_t i = 0; i < config->include_path.count; i++)
        ts_strings_add(arena, &units->folders,
                       ts_absolute_path(arena, config->include_path.items[i]));
    for (size_t i = 0; i < inputs->count; i++) {
        const TsInput *input = &inputs->files[i];
        units->inputs[i] = (TsUnit){.input = input, .is_input = true};
        g_hash_table_insert(units->by_path, (char *)input->path, &units->inputs[i]);
        ts_path_endings_add(units->by_ending, arena, input->path, &units->inputs[i]);
    }
    ts_parallel_for(inputs->count, split_turn, units);
}

static void unit_clear(TsUnit *unit)
{
    ts_tokens_free(&unit->tokens);
    g_free(unit->directives);
    g_free(unit->visible.bits);
}

void ts_units_clear(TsUnits *units)
{
    for (size_t i = 0; i < units->input_count; i++)
        unit_clear(&units->inputs[i]);
    TS_EACH(TsUnit, unit, units->outside)
        unit_clear(unit);
    g_hash_table_unref(units->by_path);
    g_hash_table_unref(units->by_ending);
}

/* A header that cannot be read counts as missing, which is never a fault. */
static TsUnit *read_outside(TsUnits *units, const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    const char *name = strrchr(path, '/') + 1;
    TsInput *input = TS_NEW(units->arena, TsInput, 1);
    *input = (TsInput){TS_INPUT_HEADER, path, path, name, name, .is_c = false};
    g_autoptr(TsDiagnostics) ignored = ts_diagnostics_new_collector();
    if (!ts_input_load(input, units->arena, units->config, ignored))
        return NULL;
    TsUnit *unit = TS_NEW(units->arena, TsUnit, 1);
    unit->input = input;
    split(unit, units->config);
    ts_list_add(units->arena, &units->outside, unit);
    return unit;
}

static TsUnit *find_in(TsUnits *units, const char *folder, const char *name)
{
    g_autofree char *joined = g_strconcat(folder, "/", name, NULL);
    g_autofree char *path = g_canonicalize_filename(joined, NULL);
    void *unit;
    if (!g_hash_table_lookup_extended(units->by_path, path, NULL, &unit)) {
        char *kept = ts_arena_strdup(units->arena, path);
        ts_strings_add(units->arena, &units->tried, kept);
        unit = read_outside(units, kept);
        g_hash_table_insert(units->by_path, kept, unit);
    }
    return unit;
}

static TsUnit *find_by_ending(const TsUnits *units, const char *name)
{
    const TsList *found = g_hash_table_lookup(units->by_ending, name);
    return found && found->count == 1 ? found->items[0] : NULL;
}

static TsUnit *find(TsUnits *units, const char *folder, const char *name, bool is_quoted)
{
    TsUnit *unit = is_quoted ? find_in(units, folder, name) : NULL;
    for (size_t i = 0; !unit && i < units->folders.count; i++)
        unit = find_in(units, units->folders.items[i], name);
    return unit;
}

void ts_units_resolve(TsUnits *units, TsUnit *unit)
{
    if (unit->is_resolved || !units->config->search_includes)
        return;
    unit->is_resolved = true;
    g_autofree char *folder = g_path_get_dirname(unit->input->path);
    for (uint32_t i = 0; i < unit->directive_count; i++) {
        const TsToken *hash = unit->directives[i].hash;
        if (hash[1].kind == TS_TOKEN_END || hash[2].kind != TS_TOKEN_HEADER_NAME)
            continue;
        const char *written = unit->tokens.text + hash[2].offset;
        g_autofree char *name = g_strndup(written + 1, hash[2].length - 2);
        TsUnit *found = find(units, folder, name, written[0] == '"');
        /* With a Doxyfile we include only what Doxygen finds: its macros decide the anchors. */
        TsUnit **place = found || !units->config->doxyfile[0] ? &unit->directives[i].included
                                                              : &unit->directives[i].likely;
        found = found ? found : find_by_ending(units, name);
        *place = found && found->tokens.items ? found : NULL;
    }
}

static void visit(GPtrArray *queue, TsHeaderSet *visited, TsUnit *header)
{
    if (!header || ts_header_set_has(*visited, header->number))
        return;
    ts_header_set_add(visited, header->number);
    g_ptr_array_add(queue, header);
}

void ts_unit_add_likely_headers(const TsUnit *unit, TsHeaderSet *headers)
{
    TsHeaderSet found = {0};
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    g_ptr_array_add(queue, (TsUnit *)unit);
    for (guint i = 0; i < queue->len; i++) {
        const TsUnit *includer = queue->pdata[i];
        for (uint32_t j = 0; j < includer->directive_count; j++)
            visit(queue, &found, includer->directives[j].included);
    }
    guint found_count = queue->len;
    for (guint i = 0; i < queue->len; i++) {
        const TsUnit *includer = queue->pdata[i];
        if (i >= found_count)
            ts_header_set_add(headers, includer->number);
        for (uint32_t j = 0; j < includer->directive_count; j++) {
            visit(queue, &found, includer->directives[j].included);
            visit(queue, &found, includer->directives[j].likely);
        }
    }
    g_free(found.bits);
}

void ts_unit_complain(TsUnit *unit, uint32_t offset, const char *problem)
{
    if (unit->problem)
        return;
    unit->problem = problem;
    unit->problem_offset = offset;
}

bool ts_header_set_has(TsHeaderSet set, uint32_t number)
{
    return number / 64 < set.word_count && (set.bits[number / 64] >> number % 64 & 1);
}

static void reserve(TsHeaderSet *set, uint32_t word_count)
{
    if (word_count <= set->word_count)
        return;
    set->bits = g_renew(uint64_t, set->bits, word_count);
    memset(set->bits + set->word_count, 0, (word_count - set->word_count) * sizeof *set->bits);
    set->word_count = word_count;
}

void ts_header_set_add(TsHeaderSet *set, uint32_t number)
{
    reserve(set, number / 64 + 1);
    set->bits[number / 64] |= UINT64_C(1) << number % 64;
}

void ts_header_set_merge(TsHeaderSet *set, TsHeaderSet other)
{
    reserve(set, other.word_count);
    for (uint32_t i = 0; i < other.word_count; i++)
        set->bits[i] |= other.bits[i];
}
