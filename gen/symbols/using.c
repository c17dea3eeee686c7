/* What `using` brings into a scope: names to look up, and members to list. */
#include "symbols/table.h"

/* A `using namespace` holds in its file and in all that include it. */
static void open_for_includers(TsSymbols *symbols, TsSymbol *scope, TsSymbol *target,
                               TsSymbol *file)
{
    g_autoptr(GPtrArray) pending = g_ptr_array_new();
    for (g_ptr_array_add(pending, file); pending->len > 0;) {
        const TsFile *next = ((TsSymbol *)g_ptr_array_steal_index(pending, pending->len - 1))->file;
        if (ts_open(symbols, scope, (TsOpening){target, next->outline->input}))
            for (uint32_t i = 0; i < next->included_by.count; i++)
                g_ptr_array_add(pending, next->included_by.items[i]);
    }
}

static void bind_name(TsSymbols *symbols, const TsDeclaration *using, const TsSymbol *target,
                      const TsInput *only_in)
{
    const TsSymbol *scope = ts_symbols_of(symbols, using->scope);
    const TsBinding *binding = ts_bindings_of(symbols, target, using->name, NULL);
    const TsBinding *own = ts_bindings_of(symbols, scope, using->name, only_in);
    if (binding && own && own->last->symbol == binding->last->symbol)
        return; /* An earlier `using` has bound them all. */
    for (; binding; binding = binding->next) {
        if (binding->symbol->parent != target)
            continue;
        ts_bind(symbols, scope, using->name, only_in, binding->symbol);
        if (ts_symbol_is_class(binding->symbol))
            ts_list_add(symbols->arena, &ts_node(binding->symbol)->importers, using);
    }
}

void ts_add_using(TsSymbols *symbols, const TsDeclaration *declaration)
{
    TsSymbol *scope = ts_symbols_of(symbols, declaration->scope);
    TsViewpoint from = {symbols, scope, declaration->outlined_in};
    const TsInput *only_in = from.input->kind == TS_INPUT_SOURCE ? from.input : NULL;
    bool is_name = declaration->kind == TS_DECLARES_USING_NAME;
    TsSymbol *target = ts_find_scope(from, is_name ? declaration->qualifier : declaration->type);
    if (!target || (declaration->scope && !scope))
        return;
    if (!is_name && !declaration->name[0]) {
        open_for_includers(symbols, scope, target, ts_symbols_file(symbols, from.input));
    } else if (!is_name) {
        ts_bind(symbols, scope, declaration->name, only_in, target);
    } else if (target != scope) {
        bind_name(symbols, declaration, target, only_in);
    }
}

/* The `<...>` of a base, as the qualifier or the class's typedef of that name spells it. */
static TsPhrase arguments_of_qualifier(const TsSymbols *symbols, const TsSymbol *owner,
                                       TsPhrase name)
{
    g_autofree char *first = g_strndup(name.words->text, name.words->length);
    const TsBinding *alias = ts_bindings_of(symbols, owner, first, NULL);
    if (name.count == 1 && alias && alias->symbol->kind == TS_SYMBOL_TYPEDEF)
        name = alias->symbol->declaration->type;
    for (uint32_t i = 0; i < name.count; i++)
        if (name.words[i].code == '<')
            return (TsPhrase){name.words + i, name.count - i};
    return (TsPhrase){0};
}

static void add_imports(TsSymbols *symbols, const TsSymbol *owner, const TsBinding *binding,
                        TsPhrase arguments)
{
    TsList *imports = &ts_node(owner)->imports;
    if (binding && imports->count > 0 &&
        ((const TsImport *)imports->items[imports->count - 1])->member == binding->last->symbol)
        return; /* It repeats the `using` before it. */
    for (; binding; binding = binding->next) {
        TsSymbol *member = binding->symbol;
        TsImport import = {member->kind == TS_SYMBOL_ENUMERATOR ? member->parent : member,
                           arguments};
        if (ts_is_member(member))
            ts_list_add(symbols->arena, imports,
                        ts_arena_copy(symbols->arena, &import, sizeof import));
    }
}

/* `using Base::f;` makes f a member of the derived class too, and likewise for a namespace.
 * `lenders` maps each class that inherits constructors to their base. */
static void import_members(TsSymbols *symbols, const TsDeclaration *using, GHashTable *lenders)
{
    TsSymbol *owner = ts_symbols_of(symbols, using->scope);
    if (!owner || (!ts_symbol_is_class(owner) && using->input->kind != TS_INPUT_HEADER))
        return;
    TsViewpoint from = {symbols, owner, using->outlined_in};
    if (!(from.scope = ts_find_scope(from, using->qualifier)) || from.scope == owner)
        return;
    bool names_constructors =
        ts_symbol_is_class(owner) &&
        ts_word_is(&using->qualifier.words[using->qualifier.count - 1], using->name);
    /* Constructors keep the access that they have in the base. */
    if (names_constructors)
        g_hash_table_insert(lenders, owner, (TsSymbol *)from.scope);
    else if (using->access == TS_ACCESS_PRIVATE)
        return;
    add_imports(symbols, owner,
                ts_look_inside(from, names_constructors ? from.scope->name : using->name),
                arguments_of_qualifier(symbols, owner, using->qualifier));
}

/* A class also gets the constructors that its base has inherited in turn. */
static void import_further_constructors(TsSymbols *symbols, const TsSymbol *owner,
                                        GHashTable *lenders)
{
    const TsSymbol *base = g_hash_table_lookup(lenders, owner);
    for (unsigned steps = 0; steps < TS_DEEPEST_HIERARCHY; steps++) {
        if (!(base = g_hash_table_lookup(lenders, base)) || base == owner)
            return;
        add_imports(symbols, owner, ts_bindings_of(symbols, base, base->name, NULL), (TsPhrase){0});
    }
}

void ts_import_members(TsSymbols *symbols)
{
    g_autoptr(GHashTable) lenders = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; i < symbols->outlines->count; i++) {
        const TsOutline *outline = &symbols->outlines->files[i];
        for (size_t j = 0; j < outline->declaration_count; j++)
            if (!symbols->inputs[i].declared[j] &&
                outline->declarations[j]->kind == TS_DECLARES_USING_NAME)
                import_members(symbols, outline->declarations[j], lenders);
    }
    GHashTableIter heirs;
    g_hash_table_iter_init(&heirs, lenders);
    for (void *heir; g_hash_table_iter_next(&heirs, &heir, NULL);)
        import_further_constructors(symbols, heir, lenders);
}
