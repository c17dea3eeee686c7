/* Which branches of an #if are read: Doxygen's, and also those that some compiler would take. */
#include "source/condition.h"
#include "source/walk.h"

enum {
    DEEPEST_CONDITION = 256
};

typedef enum {
    BRANCH_SKIPPED,
    BRANCH_TAKEN,
    BRANCH_ALTERNATIVE, /* Documented, but its #defines and #includes have no effect. */
} BranchState;

/* An #if with its #elif and #else branches. */
typedef struct {
    BranchState state;
    bool was_taken;
    bool is_settled;       /* No later branch can be taken by any compiler. */
    const char *otherwise; /* That no uncertain branch so far is taken; NULL if there was none. */
    TsOrigin outer;
    uint32_t first_word, first_aside;
    TsNesting nesting;
} Conditional;

void ts_set_origin(TsWalk *walk, TsOrigin origin)
{
    walk->origin = origin;
    if (!walk->stream)
        return;
    origin.word = walk->stream->words.count;
    g_array_append_val(walk->stream->origins, origin);
}

static Conditional *innermost(const TsUnitReading *reading)
{
    GArray *stack = reading->conditionals;
    return stack->len ? &g_array_index(stack, Conditional, stack->len - 1) : NULL;
}

bool ts_is_skipping(const TsUnitReading *reading)
{
    return reading->ignored_depth > 0 ||
           (innermost(reading) && innermost(reading)->state == BRANCH_SKIPPED);
}

/* Conditions are shown to readers, so they are bracketed only where needed, and kept short. */
static const char *both(TsArena *arena, const char *left, const char *right)
{
    enum {
        LONGEST_BYTES = 1000
    };
    if (!left || !right || strlen(left) > LONGEST_BYTES)
        return left ? left : right;
    bool wraps_left = strstr(left, "||") || strchr(left, '?');
    bool wraps_right = strstr(right, "||") || strchr(right, '?');
    return ts_arena_printf(arena, "%s%s%s && %s%s%s", wraps_left ? "(" : "", left,
                           wraps_left ? ")" : "", wraps_right ? "(" : "", right,
                           wraps_right ? ")" : "");
}

static const char *negation(TsArena *arena, const char *condition)
{
    if (strpbrk(condition, "&|<>=?+-"))
        return ts_arena_printf(arena, "!(%s)", condition);
    return condition[0] == '!' ? condition + 1 : ts_arena_printf(arena, "!%s", condition);
}

/* Gives #ifdef and its fellows the form of an #if. */
static void read_test(const TsTokens *tokens, const TsToken *hash, TsWords *test)
{
    const TsToken *end = ts_directive_end(hash);
    const char *name_end = tokens->text + hash[1].offset + hash[1].length;
    if (name_end[-2] != 'e' || name_end[-1] != 'f') {
        ts_words_add_tokens(test, tokens->text, hash + 2, end);
        return;
    }
    if (name_end[-4] == 'n')
        ts_words_add(test, (TsWord){"!", 1, .kind = TS_TOKEN_PUNCTUATOR, .code = '!'});
    ts_words_add(test, (TsWord){"defined", 7, .kind = TS_TOKEN_IDENTIFIER});
    ts_words_add(test, (TsWord){"(", 1, .kind = TS_TOKEN_PUNCTUATOR, .code = '('});
    ts_words_add_tokens(test, tokens->text, hash + 2, MIN(end, hash + 3));
    test->items[test->count - 1].flags = 0;
    ts_words_add(test, (TsWord){")", 1, .kind = TS_TOKEN_PUNCTUATOR, .code = ')'});
}

bool ts_guards_definition(const TsUnit *unit, uint32_t index)
{
    if (index + 1 >= unit->directive_count)
        return false;
    const TsTokens *tokens = &unit->tokens;
    const TsToken *hash = unit->directives[index].hash;
    const TsToken *define = unit->directives[index + 1].hash + 1;
    if (!ts_token_is(tokens, define, "define") ||
        !(ts_token_is(tokens, hash + 1, "ifndef") || hash[2].code == '!'))
        return false;
    const TsToken *name = ts_directive_end(hash) - 1;
    while (name->kind == TS_TOKEN_COMMENT || name->code == ')')
        name--;
    return name - hash <= 5 && name->length == define[1].length &&
           memcmp(tokens->text + name->offset, tokens->text + define[1].offset, name->length) == 0;
}

/* A header of C may end its `extern "C" {` and go on with C++, all in one branch. */
static void drop_end_of_linkage(TsWords *words, const Conditional *conditional)
{
    if (conditional->nesting.braces == 0 && words->count > conditional->first_word + 1 &&
        words->items[conditional->first_word].code == '}')
        words->items[conditional->first_word].code = ';';
}

static void close_branch(TsWalk *walk, Conditional *conditional)
{
    if (conditional->state == BRANCH_ALTERNATIVE) {
        drop_end_of_linkage(&walk->stream->words, conditional);
        ts_stream_settle_alternative(walk->stream, conditional->first_word,
                                     conditional->first_aside,
                                     conditional->nesting.parentheses > 0);
        walk->nesting = conditional->nesting;
    }
    if (walk->origin.condition != conditional->outer.condition)
        ts_set_origin(walk, conditional->outer);
    walk->origin = conditional->outer;
    conditional->state = BRANCH_SKIPPED;
}

static void open_branch(TsWalk *walk, Conditional *conditional, const TsUnit *unit, uint32_t index)
{
    if (conditional->is_settled)
        return;
    const TsToken *hash = unit->directives[index].hash;
    g_auto(TsWords) test = {0};
    TsValueOfCondition result = {true, false};
    if (!ts_token_is(&unit->tokens, hash + 1, "else")) {
        read_test(&unit->tokens, hash, &test);
        result = ts_condition_evaluate(walk->macros, ts_words_phrase(&test));
        result.is_uncertain &= walk->stream && !ts_guards_definition(unit, index);
    }
    if (!result.value && !result.is_uncertain)
        return;
    bool is_taken = result.value && !conditional->was_taken;
    conditional->state = is_taken ? BRANCH_TAKEN : BRANCH_ALTERNATIVE;
    conditional->was_taken |= is_taken;
    conditional->is_settled = !result.is_uncertain;
    if (!result.is_uncertain && !conditional->otherwise)
        return;

    TsArena *arena = walk->stream->arena;
    const char *own = conditional->otherwise;
    if (result.is_uncertain) {
        g_autoptr(GString) text = g_string_new(NULL);
        ts_phrase_append_written(text, ts_words_phrase(&test));
        const char *kept = ts_arena_strdup(arena, text->str);
        own = both(arena, own, kept);
        conditional->otherwise = both(arena, conditional->otherwise, negation(arena, kept));
    }
    conditional->first_word = walk->stream->words.count;
    conditional->first_aside = walk->stream->asides->len;
    conditional->nesting = walk->nesting;
    TsOrigin origin = conditional->outer;
    origin.condition = both(arena, origin.condition, own);
    origin.is_alternative |= !is_taken;
    ts_set_origin(walk, origin);
}

static bool starts_with(const TsTokens *tokens, const TsToken *token, const char *start)
{
    return token->length >= 2 && memcmp(tokens->text + token->offset, start, 2) == 0;
}

bool ts_follow_conditional(TsWalk *walk, TsUnitReading *reading, uint32_t index)
{
    const TsUnit *unit = reading->unit;
    const TsToken *name = unit->directives[index].hash + 1;
    bool is_end = ts_token_is(&unit->tokens, name, "endif");
    if (starts_with(&unit->tokens, name, "if")) {
        if (reading->conditionals->len == DEEPEST_CONDITION && !reading->includer)
            ts_unit_complain(walk->macros->unit, name->offset,
                             "conditions nest more than 256 deep, so this one is left out");
        if (ts_is_skipping(reading) || reading->conditionals->len == DEEPEST_CONDITION) {
            reading->ignored_depth++;
            return true;
        }
        g_array_append_vals(reading->conditionals, &(Conditional){.outer = walk->origin}, 1);
        open_branch(walk, innermost(reading), unit, index);
    } else if (!is_end && !starts_with(&unit->tokens, name, "el")) {
        return false;
    } else if (reading->ignored_depth > 0) {
        reading->ignored_depth -= is_end;
    } else if (innermost(reading)) {
        close_branch(walk, innermost(reading));
        if (is_end)
            g_array_set_size(reading->conditionals, reading->conditionals->len - 1);
        else
            open_branch(walk, innermost(reading), unit, index);
    }
    return true;
}

void ts_branches_begin(TsUnitReading *reading)
{
    reading->conditionals = g_array_new(false, false, sizeof(Conditional));
}

void ts_branches_end(TsWalk *walk, TsUnitReading *reading)
{
    GArray *stack = reading->conditionals;
    for (; innermost(reading); g_array_set_size(stack, stack->len - 1))
        close_branch(walk, innermost(reading));
    g_array_unref(stack);
}
