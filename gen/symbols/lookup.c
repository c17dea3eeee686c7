/* Finding what a name means from a scope. */
#include "symbols/table.h"

/* Bases, typedefs and `using` can form any graph, so a search has a budget of steps. */
enum {
    STEP_BUDGET = 256,
    MOST_TYPEDEFS = 16
};

static guint binding_hash(gconstpointer key)
{
    const TsBinding *binding = key;
    return g_direct_hash(binding->name) + 31 * g_direct_hash(binding->scope) +
           17 * g_direct_hash(binding->only_in);
}

static gboolean binding_equal(gconstpointer left, gconstpointer right)
{
    const TsBinding *a = left, *b = right;
    return a->scope == b->scope && a->only_in == b->only_in && a->name == b->name;
}

GHashTable *ts_bindings_new(void)
{
    return g_hash_table_new(binding_hash, binding_equal);
}

static uint64_t bit_of(const TsSymbol *scope)
{
    return UINT64_C(1) << (scope ? 1 + scope->id % 63 : 0);
}

static void add_binding(TsSymbols *symbols, TsBoundName *name, TsBinding key)
{
    key.name = name;
    bool is_new = !(name->scopes & bit_of(key.scope));
    name->scopes |= bit_of(key.scope);
    name->kinds |= 1U << key.symbol->kind;
    TsBinding *first = is_new ? NULL : g_hash_table_lookup(symbols->bindings, &key);
    if (first && first->last->symbol == key.symbol)
        return;
    TsBinding *binding = ts_arena_copy(symbols->arena, &key, sizeof key);
    if (first)
        first->last = first->last->next = binding;
    else
        g_hash_table_add(symbols->bindings, binding->last = binding);
}

void ts_bind(TsSymbols *symbols, const TsSymbol *scope, const char *name, const TsInput *only_in,
             TsSymbol *symbol)
{
    TsBoundName *bound = g_hash_table_lookup(symbols->names, name);
    if (!bound)
        g_hash_table_insert(symbols->names, (char *)name,
                            bound = TS_NEW(symbols->arena, TsBoundName, 1));
    add_binding(symbols, bound, (TsBinding){scope, .only_in = only_in, .symbol = symbol});
    if (only_in)
        add_binding(symbols, bound,
                    (TsBinding){scope, .only_in = ts_any_file(symbols), .symbol = symbol});
}

static const TsBinding *bindings_of(const TsSymbols *symbols, const TsSymbol *scope,
                                    const TsBoundName *name, const TsInput *only_in)
{
    if (!name || !(name->scopes & bit_of(scope)))
        return NULL;
    return g_hash_table_lookup(symbols->bindings,
                               &(TsBinding){scope, name, only_in, NULL, NULL, NULL});
}

const TsBinding *ts_bindings_of(const TsSymbols *symbols, const TsSymbol *scope, const char *name,
                                const TsInput *only_in)
{
    return bindings_of(symbols, scope, g_hash_table_lookup(symbols->names, name), only_in);
}

const TsSymbol *ts_global_named(const TsSymbols *symbols, const TsWord *word)
{
    if (word->kind != TS_TOKEN_IDENTIFIER)
        return NULL;
    g_autofree char *name = g_strndup(word->text, word->length);
    const TsBinding *binding = ts_bindings_of(symbols, NULL, name, NULL);
    while (binding && (binding->symbol->flags & TS_IS_ALTERNATIVE))
        binding = binding->next;
    return binding && !binding->symbol->parent ? binding->symbol : NULL;
}

bool ts_open(TsSymbols *symbols, TsSymbol *scope, TsOpening opening)
{
    const TsBinding *known = bindings_of(symbols, scope, &symbols->opening, opening.only_in);
    for (unsigned steps = 0; known; known = known->next, steps++)
        if (known->symbol == opening.target || steps == STEP_BUDGET)
            return false;
    add_binding(symbols, &symbols->opening,
                (TsBinding){scope, .only_in = opening.only_in, .symbol = opening.target});
    return true;
}

static const TsBinding *look_inside(TsViewpoint from, const TsBoundName *name, unsigned *steps)
{
    if (!name || ++*steps > STEP_BUDGET)
        return NULL;
    const TsSymbol *scope = from.scope;
    bool is_class = scope && scope->kind != TS_SYMBOL_NAMESPACE;
    const TsInput *files[] = {from.input, NULL};
    size_t first_file = is_class || !from.input;
    const TsBinding *found = NULL;
    for (size_t i = first_file; i < 2 && !found; i++)
        found = bindings_of(from.symbols, scope, name, files[i]);
    for (size_t i = first_file; i < 2 && !found; i++) {
        const TsBinding *opening =
            bindings_of(from.symbols, scope, &from.symbols->opening, files[i]);
        for (; opening && !found && *steps <= STEP_BUDGET; opening = opening->next)
            found =
                look_inside((TsViewpoint){from.symbols, opening->symbol, from.input}, name, steps);
    }
    for (uint32_t i = 0; is_class && i < scope->base_count && !found; i++)
        if (scope->bases[i].symbol)
            found = look_inside((TsViewpoint){from.symbols, scope->bases[i].symbol, from.input},
                                name, steps);
    return found;
}

const TsBinding *ts_look_inside(TsViewpoint from, const char *name)
{
    return look_inside(from, g_hash_table_lookup(from.symbols->names, name), &(unsigned){0});
}

static bool is_constructor(const TsBinding *binding)
{
    return binding->symbol->flags & TS_IS_CONSTRUCTOR;
}

const TsBinding *ts_look_outwards(TsViewpoint from, const char *name)
{
    const TsBoundName *bound = g_hash_table_lookup(from.symbols->names, name);
    for (;; from.scope = from.scope->parent) {
        const TsBinding *found = look_inside(from, bound, &(unsigned){0});
        if ((found && !is_constructor(found)) || !from.scope)
            return found;
    }
}

static TsSymbol *find_scope(TsViewpoint from, TsPhrase name, unsigned *steps);

static TsSymbol *as_scope(const TsSymbols *symbols, const TsBinding *binding, unsigned *steps)
{
    const TsSymbol *other = NULL;
    for (; binding; binding = binding->next) {
        TsSymbol *symbol = binding->symbol;
        if (symbol->kind <= TS_SYMBOL_UNION || symbol->kind == TS_SYMBOL_ENUM)
            return symbol;
        if (!other && (symbol->kind == TS_SYMBOL_TYPEDEF || symbol->kind == TS_SYMBOL_VARIABLE))
            other = symbol;
    }
    if (!other || ++*steps > MOST_TYPEDEFS)
        return NULL;
    const TsDeclaration *declaration = other->declaration;
    if (declaration->defined_type)
        return ts_symbols_of(symbols, declaration->defined_type);
    return find_scope((TsViewpoint){symbols, other->parent, declaration->outlined_in},
                      declaration->type, steps);
}

static uint32_t skip_arguments(TsPhrase name, uint32_t at)
{
    for (int depth = 0; at < name.count && (depth > 0 || name.words[at].code == '<');) {
        depth += (name.words[at].code == '<') - (name.words[at].code == '>');
        at++;
    }
    return at;
}

static TsSymbol *find_scope(TsViewpoint from, TsPhrase name, unsigned *steps)
{
    g_autoptr(GString) part = g_string_new(NULL);
    TsSymbol *found = NULL;
    bool is_qualified = false;
    for (uint32_t at = 0; at < name.count;) {
        const TsWord *word = &name.words[at++];
        if (word->code == TS_OP_SCOPE) {
            from.scope = found;
            is_qualified = true;
        }
        if (word->kind != TS_TOKEN_IDENTIFIER)
            continue;
        uint32_t end = skip_arguments(name, at);
        const TsBinding *binding = NULL;
        /* A specialisation is bound with its arguments, and the general template without. */
        for (uint32_t count = end - at + 1; !binding && count > 0; count = count > 1) {
            ts_phrase_append(g_string_truncate(part, 0), (TsPhrase){word, count});
            binding =
                is_qualified ? ts_look_inside(from, part->str) : ts_look_outwards(from, part->str);
        }
        found = as_scope(from.symbols, binding, steps);
        if (!found)
            return NULL;
        at = end;
    }
    return found;
}

TsSymbol *ts_find_scope(TsViewpoint from, TsPhrase name)
{
    return find_scope(from, name, &(unsigned){0});
}

TsSymbol *ts_find_external(TsViewpoint from, const char *name)
{
    GHashTable *externals = from.symbols->externals;
    if (g_hash_table_size(externals) == 0)
        return NULL;
    for (const TsSymbol *scope = from.scope; scope; scope = scope->parent) {
        g_autofree char *qualified = g_strconcat(scope->qualified_name, "::", name, NULL);
        TsSymbol *found = g_hash_table_lookup(externals, qualified);
        if (found)
            return found;
    }
    return g_hash_table_lookup(externals, name);
}

/* Splits at `::`, `#` and `.`, but not within template arguments or an operator's name. */
static GPtrArray *split_name(const char *name)
{
    GPtrArray *parts = g_ptr_array_new_with_free_func(g_free);
    for (const char *at = name; *at;) {
        size_t length = g_str_has_prefix(at, "operator") && !g_ascii_isalnum(at[8]) && at[8] != '_'
                            ? strlen(at)
                            : 0;
        for (int depth = 0; at[length] && (depth > 0 || !strchr(":#.", at[length])); length++)
            depth += (at[length] == '<') - (at[length] == '>');
        if (length > 0)
            g_ptr_array_add(parts, g_strndup(at, length));
        at += length + (at[length] != '\0');
    }
    return parts;
}

static const TsBinding *look_up_part(TsViewpoint from, const char *part)
{
    const TsBinding *found = ts_look_inside(from, part);
    if (found || !strpbrk(part, "< "))
        return found;
    bool is_operator = g_str_has_prefix(part, "operator");
    g_autoptr(GString) respelt = ts_respell(part);
    if ((found = ts_look_inside(from, respelt->str)))
        return found;
    g_autoptr(GString) plain =
        g_string_new_len(part, is_operator ? -1 : (gssize)strcspn(part, "< "));
    g_string_replace(plain, " ", "", 0);
    return plain->len > 0 ? ts_look_inside(from, plain->str) : NULL;
}

/* A function that a comment relates to a class is found as if it were a member. */
static const TsBinding *look_up_related(TsViewpoint from, const char *part)
{
    const TsBinding *binding = ts_look_outwards(from, part);
    for (unsigned steps = 0; binding && steps < STEP_BUDGET; binding = binding->next, steps++)
        if (binding->symbol->related_to == from.scope)
            return binding;
    return NULL;
}

static const TsBinding *look_up_parts(TsViewpoint from, const GPtrArray *parts)
{
    const TsBinding *binding = look_up_part(from, parts->pdata[0]);
    for (uint32_t i = 1; i < parts->len && binding; i++) {
        from.scope = as_scope(from.symbols, binding, &(unsigned){0});
        if (!from.scope)
            return NULL;
        binding = look_up_part(from, parts->pdata[i]);
        binding = binding ? binding : look_up_related(from, parts->pdata[i]);
    }
    return binding;
}

static bool is_available(const TsSymbols *symbols, const TsSymbol *symbol)
{
    return symbol->url || !symbols->is_published;
}

static int fit_of(const TsSymbol *symbol, const char *arguments)
{
    return arguments && symbol->kind == TS_SYMBOL_FUNCTION
               ? ts_arguments_fit(symbol->declaration, arguments)
               : 0;
}

static int suitability(const TsSymbols *symbols, const TsSymbol *symbol, const char *arguments)
{
    bool is_callable = symbol->kind == TS_SYMBOL_FUNCTION || (symbol->flags & TS_IS_FUNCTION_LIKE);
    int fit = (arguments ? is_callable : ts_symbol_is_compound(symbol)) + fit_of(symbol, arguments);
    return (is_available(symbols, symbol) << 20) + 4 * fit +
           2 * !(symbol->flags & TS_IS_ALTERNATIVE) + symbol->is_documented;
}

/* A name further out wins only by being shown, or if more of the written types are its own. */
static int rank(const TsSymbols *symbols, const TsSymbol *symbol, const char *arguments)
{
    return (is_available(symbols, symbol) << 20) + MAX(fit_of(symbol, arguments) - 1, 0) / 2;
}

static TsSymbol *choose(const TsSymbols *symbols, const TsBinding *binding, const char *arguments)
{
    TsSymbol *best = NULL;
    int best_score = -1;
    for (unsigned steps = 0; binding && steps < 4 * STEP_BUDGET; binding = binding->next, steps++) {
        int score = suitability(symbols, binding->symbol, arguments);
        if (score > best_score) {
            best = binding->symbol;
            best_score = score;
        }
    }
    return best;
}

static TsViewpoint viewpoint_of(const TsSymbols *symbols, const TsSymbol *symbol)
{
    TsViewpoint from = {symbols, NULL, NULL};
    if (symbol && symbol->file)
        from.input = symbol->file->outline->input;
    if (!symbol || !symbol->declaration)
        return from;
    from.input = (symbol->definition ? symbol->definition : symbol->declaration)->outlined_in;
    bool is_scope = ts_symbol_is_compound(symbol) || symbol->kind == TS_SYMBOL_ENUM;
    from.scope = is_scope ? symbol : symbol->parent ? symbol->parent : symbol->related_to;
    return from;
}

static TsSymbol *find_outwards(TsViewpoint from, const GPtrArray *parts, const char *arguments)
{
    TsSymbol *best = NULL;
    for (;; from.scope = from.scope->parent) {
        const TsBinding *binding = look_up_parts(from, parts);
        if (binding && !(is_constructor(binding) && parts->len == 1 && !arguments)) {
            TsSymbol *found = choose(from.symbols, binding, arguments);
            if (!best || rank(from.symbols, found, arguments) > rank(from.symbols, best, arguments))
                best = found;
            if (!arguments && is_available(from.symbols, found))
                return found;
        }
        if (!from.scope)
            return best;
    }
}

TsSymbol *ts_symbols_find(const TsSymbols *symbols, const TsSymbol *scope, const char *name,
                          const char *arguments)
{
    TsViewpoint from = viewpoint_of(symbols, scope);
    bool is_plain = !strpbrk(name, ":#.< ");
    if (is_plain && !g_hash_table_contains(symbols->names, name))
        return ts_find_external(from, name);
    g_autoptr(GPtrArray) parts = split_name(name);
    if (parts->len == 0)
        return NULL;
    TsSymbol *found = NULL;
    /* Readers write `::name` to ask for a link as often as to mean the top. */
    if (g_str_has_prefix(name, "::"))
        found = find_outwards((TsViewpoint){symbols, NULL, from.input}, parts, arguments);
    if (!found)
        found = find_outwards(from, parts, arguments);
    if (!found)
        found = find_outwards((TsViewpoint){symbols, from.scope, ts_any_file(symbols)}, parts,
                              arguments);
    if (found)
        return found;
    g_ptr_array_add(parts, NULL);
    g_autofree char *joined = g_strjoinv("::", (char **)parts->pdata);
    found = ts_find_external(from, joined);
    /* Without a page for `vector<bool>`, that of `vector` will do. */
    if (found || !g_str_has_suffix(joined, ">"))
        return found;
    joined[strcspn(joined, "<")] = '\0';
    return ts_find_external(from, joined);
}
