/* Follows directives as Doxygen does, and also reads the branches that some compiler would take.
 *
 * The same walk serves twice: over the directives of each header to collect its macros, with no
 * stream, and then over all of each input.
 */
#include "source/condition.h"
#include "source/stream.h"

#include <string.h>

enum {
    DEEPEST_INCLUDE = 200,
    DEEPEST_CONDITION = 256,
};

/* The brackets that are open. */
typedef struct {
    int parentheses;
    int braces;         /* Apart from `extern "C" {`. */
    int code_braces;    /* Those from a function's body or an initialiser on. */
    bool is_after_name; /* The latest outermost parenthesis follows a name that is no macro's. */
} Nesting;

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
    Nesting nesting;
} Conditional;

/* The #defines of one name in one file so far. */
typedef struct {
    TsWord name;
    uint32_t count;
    TsDeclaration *latest; /* NULL for an include guard. */
} Definitions;

/* The state that lasts for a whole file. */
typedef struct {
    TsMacros *macros;
    const TsConfig *config;
    TsStream *stream; /* NULL while collecting. */
    TsUnits *units;   /* Only while collecting. */
    uint32_t *header_count;
    unsigned include_depth;
    TsOrigin origin;
    Nesting nesting;
    uint8_t spacing;         /* Owed to the next word by a comment or an empty macro. */
    GHashTable *definitions; /* Definitions; NULL while collecting. */
} Walk;

/* The state for one file, or for one that is included within braces. */
typedef struct Reading {
    const TsUnit *unit;
    const struct Reading *includer;
    TsWord place; /* Of the #include, if the unit is no input. */
    GArray *conditionals;
    unsigned ignored_depth; /* Conditionals that opened within a skipped branch. */
} Reading;

static void read_unit(Walk *walk, const TsUnit *unit, const Reading *includer, TsWord place);

static void set_origin(Walk *walk, TsOrigin origin)
{
    walk->origin = origin;
    if (!walk->stream)
        return;
    origin.word = walk->stream->words.count;
    g_array_append_val(walk->stream->origins, origin);
}

static Conditional *innermost(const Reading *reading)
{
    GArray *stack = reading->conditionals;
    return stack->len ? &g_array_index(stack, Conditional, stack->len - 1) : NULL;
}

static bool is_skipping(const Reading *reading)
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

/* Whether directive `index` is `#ifndef X` or the like, and the next one is `#define X`. */
static bool guards_definition(const TsUnit *unit, uint32_t index)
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

static void close_branch(Walk *walk, Conditional *conditional)
{
    if (conditional->state == BRANCH_ALTERNATIVE) {
        ts_stream_settle_alternative(walk->stream, conditional->first_word,
                                     conditional->first_aside,
                                     conditional->nesting.parentheses > 0);
        walk->nesting = conditional->nesting;
    }
    if (walk->origin.condition != conditional->outer.condition)
        set_origin(walk, conditional->outer);
    walk->origin = conditional->outer;
    conditional->state = BRANCH_SKIPPED;
}

static void open_branch(Walk *walk, Conditional *conditional, const TsUnit *unit, uint32_t index)
{
    if (conditional->is_settled)
        return;
    const TsToken *hash = unit->directives[index].hash;
    g_auto(TsWords) test = {0};
    TsValueOfCondition result = {true, false};
    if (!ts_token_is(&unit->tokens, hash + 1, "else")) {
        read_test(&unit->tokens, hash, &test);
        result = ts_condition_evaluate(walk->macros, ts_words_phrase(&test));
        result.is_uncertain &= walk->stream && !guards_definition(unit, index);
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
    set_origin(walk, origin);
}

static bool starts_with(const TsTokens *tokens, const TsToken *token, const char *start)
{
    return token->length >= 2 && memcmp(tokens->text + token->offset, start, 2) == 0;
}

/* Returns false if the directive is not #if, #else, #endif or one of their fellows. */
static bool follow_conditional(Walk *walk, Reading *reading, uint32_t index)
{
    const TsUnit *unit = reading->unit;
    const TsToken *name = unit->directives[index].hash + 1;
    bool is_end = ts_token_is(&unit->tokens, name, "endif");
    if (starts_with(&unit->tokens, name, "if")) {
        if (reading->conditionals->len == DEEPEST_CONDITION && !reading->includer)
            ts_unit_complain(walk->macros->unit, name->offset,
                             "conditions nest more than 256 deep, so this one is left out");
        if (is_skipping(reading) || reading->conditionals->len == DEEPEST_CONDITION) {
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

static bool is_include_guard(const Walk *walk, const TsUnit *unit, uint32_t index,
                             const TsMacro *macro)
{
    const TsToken *rest = macro->body;
    rest += rest < macro->end && ts_token_is(&unit->tokens, rest, "1");
    return unit->input->kind == TS_INPUT_HEADER && walk->stream->words.count == 0 &&
           walk->stream->includes->len == 0 && g_hash_table_size(walk->definitions) == 0 &&
           !macro->parameters && (rest == macro->end || rest->kind == TS_TOKEN_COMMENT) &&
           index > 0 && guards_definition(unit, index - 1);
}

static bool has_effect(const Walk *walk, const TsDirective *directive)
{
    return !walk->origin.is_alternative && !directive->is_hidden;
}

static void define(Walk *walk, const Reading *reading, uint32_t index, const TsToken *end)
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

static void undefine(Walk *walk, const TsWord *name)
{
    ts_macros_undefine(walk->macros, name);
    const Definitions *own = walk->stream ? g_hash_table_lookup(walk->definitions, name) : NULL;
    if (own && own->latest)
        own->latest->flags |= TS_IS_PASSING;
}

static void collect(const Walk *includer, TsSharedMacros *shared, TsUnit *unit)
{
    if (unit->number > 0 || includer->include_depth == DEEPEST_INCLUDE)
        return;
    unit->number = ++*includer->header_count;
    ts_header_set_add(&unit->visible, unit->number);
    ts_units_resolve(includer->units, unit);
    TsMacros macros = ts_macros_begin(shared, unit, includer->units->arena, &unit->visible);
    macros.is_collecting = true;
    Walk walk = *includer;
    walk.macros = &macros;
    walk.include_depth++;
    read_unit(&walk, unit, NULL, (TsWord){0});
    ts_macros_clear(&macros);
}

static bool is_being_read(const Reading *reading, const TsUnit *unit)
{
    for (; reading; reading = reading->includer)
        if (reading->unit == unit)
            return true;
    return false;
}

/* An #include within braces supplies members or enumerators, so its text is read in place. */
static void include_text(Walk *walk, const Reading *reading, const TsUnit *unit, TsWord place)
{
    if (is_being_read(reading, unit) || walk->include_depth == DEEPEST_INCLUDE ||
        unit->tokens.count >= walk->macros->words_left)
        return;
    walk->macros->words_left -= unit->tokens.count + 1;
    TsOrigin outer = walk->origin, inner = outer;
    inner.input = unit->is_input ? unit->input : outer.input;
    set_origin(walk, inner);
    walk->include_depth++;
    read_unit(walk, unit, reading, reading->unit->is_input ? place : reading->place);
    walk->include_depth--;
    set_origin(walk, outer);
}

static void include(Walk *walk, const Reading *reading, const TsDirective *directive)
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

static void follow_directive(Walk *walk, Reading *reading, uint32_t index, const TsToken *end)
{
    const TsTokens *tokens = &reading->unit->tokens;
    const TsDirective *directive = &reading->unit->directives[index];
    const TsToken *name = directive->hash + 1;
    if (name == end ||
        (walk->config->enable_preprocessing && follow_conditional(walk, reading, index)) ||
        is_skipping(reading) || name + 1 == end)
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

/* The token after the bracketed lists that follow a macro's name. */
static const TsToken *end_of_call(TsMacros *macros, const TsToken *name, const TsToken *end)
{
    const TsToken *after = name + 1;
    int depth = 0;
    for (const TsToken *token = after; token < end && (depth > 0 || token->code == '('); token++) {
        if (macros->words_left == 0)
            break;
        macros->words_left--;
        depth += (token->code == '(') - (token->code == ')');
        if (depth == 0)
            after = token + 1;
    }
    return after;
}

/* `PREDEFINED = API` makes `class 1 Widget` of `class API Widget`. Such a number, the last of
 * `words`, is told from a value by what stands around it. */
static bool stands_in_head(const TsWords *words, const TsToken *next)
{
    while (next->kind == TS_TOKEN_COMMENT)
        next++;
    if (next->code == '*' || next->code == '&')
        return words->count > 1 && ts_word_is_name(&words->items[words->count - 2]);
    return next->kind == TS_TOKEN_IDENTIFIER || next->kind == TS_TOKEN_KEYWORD ||
           next->code == '~' || next->code == TS_OP_SCOPE || next->code == '[';
}

/* Returns the token after the macro's use, or NULL if it stays as written. */
static const TsToken *add_expansion(Walk *walk, const TsUnit *unit, const TsToken *name,
                                    const TsToken *end)
{
    g_auto(TsWords) call = {0};
    TsWords *words = &walk->stream->words;
    uint32_t first = words->count;
    const TsToken *after = end_of_call(walk->macros, name, end);
    ts_words_add_tokens(&call, unit->tokens.text, name, after);
    if (!ts_macros_expand(walk->macros, ts_words_phrase(&call), words))
        return NULL;
    if (words->count == first + 1 && words->items[first].kind == TS_TOKEN_NUMBER &&
        walk->nesting.parentheses == 0 && stands_in_head(words, after))
        words->count = first;
    return after;
}

static void follow_bracket(Nesting *nesting, uint8_t code, const TsWord *before)
{
    if (code == '(' && nesting->parentheses++ == 0) {
        nesting->is_after_name = before->kind == TS_TOKEN_IDENTIFIER && before->text[0] != '_' &&
                                 g_ascii_islower(before->text[before->length - 1]);
    } else if (code == ')') {
        nesting->parentheses--;
    } else if (code == '{') {
        nesting->braces += before->kind != TS_TOKEN_STRING;
        nesting->code_braces += nesting->code_braces > 0 || before->code == '=' ||
                                (before->code == ')' && nesting->is_after_name);
    } else if (code == '}') {
        nesting->braces -= nesting->braces > 0;
        nesting->code_braces -= nesting->code_braces > 0;
    }
}

/* A Doxyfile says what to expand. Without one, a macro is also expanded if it writes whole
 * declarations or enumerators, which would be lost otherwise. Tests keep their macros' form. */
static const TsToken *add_macro_use(Walk *walk, const TsUnit *unit, const TsToken *name,
                                    const TsToken *end)
{
    TsWord word = ts_word_of(unit->tokens.text, name);
    TsWords *words = &walk->stream->words;
    bool is_in_code = walk->nesting.code_braces > 0;
    if (ts_macros_expands(walk->macros, &word, is_in_code))
        return add_expansion(walk, unit, name, end);
    uint32_t first = words->count;
    uint8_t before = first > 0 ? words->items[first - 1].code : ';';
    if (walk->config->doxyfile[0] || is_in_code || walk->nesting.parentheses > 0 || !before ||
        !strchr(";{}:,", before) || !ts_macros_find(walk->macros, &word) ||
        g_strstr_len(word.text, word.length, "TEST"))
        return NULL;
    const TsToken *after = add_expansion(walk, unit, name, end);
    uint8_t last = words->count > first ? words->items[words->count - 1].code : 0;
    if (after && (after->code == ';' || last == ';' || last == '}' || last == ','))
        return after;
    words->count = first;
    return NULL;
}

static void add_code(Walk *walk, const Reading *reading, const TsToken *token, const TsToken *end)
{
    const TsUnit *unit = reading->unit;
    TsWords *words = &walk->stream->words;
    bool expands = walk->config->macro_expansion || !walk->config->doxyfile[0];
    while (token < end) {
        TsWord word = ts_word_of(unit->tokens.text, token);
        uint32_t first = words->count;
        const TsToken *after = NULL;
        if (word.kind == TS_TOKEN_COMMENT)
            ts_stream_add_comment(walk->stream, unit, token, walk->config);
        else if (!expands || !ts_word_is_name(&word) ||
                 !(after = add_macro_use(walk, unit, token, end)))
            ts_words_add(words, word);
        for (token++; after && token < after; token++)
            if (token->kind == TS_TOKEN_COMMENT)
                ts_stream_add_comment(walk->stream, unit, token, walk->config);

        walk->spacing |= word.flags;
        for (; first < words->count; first++) {
            TsWord *added = &words->items[first];
            added->flags |= walk->spacing;
            walk->spacing = 0;
            if (added->kind == TS_TOKEN_PUNCTUATOR)
                follow_bracket(&walk->nesting, added->code, first > 0 ? added - 1 : added);
            if (!unit->is_input) {
                added->offset = reading->place.offset;
                added->line = reading->place.line;
                added->flags |= TS_WORD_EXPANDED;
            }
        }
    }
}

static void read_unit(Walk *walk, const TsUnit *unit, const Reading *includer, TsWord place)
{
    g_autoptr(GArray) conditionals = g_array_new(false, false, sizeof(Conditional));
    Reading reading = {unit, includer, place, conditionals, 0};
    const TsToken *token = unit->tokens.items;
    for (uint32_t i = 0;; i++) {
        bool is_last = i == unit->directive_count;
        const TsToken *hash =
            is_last ? unit->tokens.items + unit->tokens.count : unit->directives[i].hash;
        if (walk->stream && !is_skipping(&reading))
            add_code(walk, &reading, token, hash);
        if (is_last)
            break;
        token = ts_directive_end(hash);
        follow_directive(walk, &reading, i, token);
    }
    for (; innermost(&reading); g_array_set_size(conditionals, conditionals->len - 1))
        close_branch(walk, innermost(&reading));
}

void ts_collect_macros(TsUnits *units, TsSharedMacros *shared)
{
    uint32_t header_count = 0;
    Walk top = {.config = units->config, .units = units, .header_count = &header_count};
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
    Walk walk = {macros, macros->shared->config, stream, .definitions = definitions};
    set_origin(&walk, (TsOrigin){.input = macros->unit->input});
    read_unit(&walk, macros->unit, NULL, (TsWord){0});
}
