/* What `using` and INLINE_INHERITED_MEMB bring into a scope: names, and members to list. */
#include "base/digest.h"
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

static TsPhrase template_arguments(TsPhrase name)
{
    for (uint32_t i = 0; i < name.count; i++)
        if (name.words[i].code == '<')
            return (TsPhrase){name.words + i, name.count - i};
    return (TsPhrase){0};
}

/* The `<...>` of a base, as the qualifier or the class's typedef of that name spells it. */
static TsPhrase arguments_of_qualifier(const TsSymbols *symbols, const TsSymbol *owner,
                                       TsPhrase name)
{
    g_autofree char *first = g_strndup(name.words->text, name.words->length);
    const TsBinding *alias = ts_bindings_of(symbols, owner, first, NULL);
    if (name.count == 1 && alias && alias->symbol->kind == TS_SYMBOL_TYPEDEF)
        name = alias->symbol->declaration->type;
    return template_arguments(name);
}

static void add_import(TsSymbols *symbols, const TsSymbol *owner, TsImport import)
{
    ts_list_add(symbols->arena, &ts_node(owner)->imports,
                ts_arena_copy(symbols->arena, &import, sizeof import));
}

static void add_imports(TsSymbols *symbols, const TsSymbol *owner, const TsBinding *binding,
                        TsPhrase arguments)
{
    const TsList *imports = &ts_node(owner)->imports;
    if (binding && imports->count > 0 &&
        ((const TsImport *)imports->items[imports->count - 1])->member == binding->last->symbol)
        return; /* It repeats the `using` before it. */
    for (; binding; binding = binding->next) {
        TsSymbol *member = binding->symbol;
        TsImport import = {member->kind == TS_SYMBOL_ENUMERATOR ? member->parent : member,
                           arguments};
        if (ts_is_member(member))
            add_import(symbols, owner, import);
    }
}

/* Within a class, a base goes by its bare name, whatever namespace it is in. */
static const TsSymbol *base_named(const TsSymbol *class, TsPhrase name)
{
    for (uint32_t i = 0; name.count == 1 && i < class->base_count; i++)
        if (class->bases[i].symbol && ts_word_is(name.words, class->bases[i].symbol->name))
            return class->bases[i].symbol;
    return NULL;
}

/* `using Base::f;` makes f a member of the derived class too, and likewise for a namespace.
 * `lenders` maps each class that inherits constructors to their base. */
static void import_members(TsSymbols *symbols, const TsDeclaration *using, GHashTable *lenders)
{
    TsSymbol *owner = ts_symbols_of(symbols, using->scope);
    if (!owner || (!ts_symbol_is_class(owner) && using->input->kind != TS_INPUT_HEADER))
        return;
    TsViewpoint from = {symbols, owner, using->outlined_in};
    const TsSymbol *base = base_named(owner, using->qualifier);
    if (!(from.scope = base ? base : ts_find_scope(from, using->qualifier)) || from.scope == owner)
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

/* Whether no nearer member has had this name and these parameters. */
static bool is_first_of_its_kind(GHashTable *seen, const TsSymbol *member)
{
    uint64_t key = ts_mix(ts_digest_text(member->name), ts_node(member)->signature.loose);
    return g_hash_table_add(seen, GSIZE_TO_POINTER(key)) || (member->flags & TS_IS_UNNAMED);
}

/* `seen` holds the classes that have been visited, and the keys of their members. */
static void inline_members(TsSymbols *symbols, const TsSymbol *heir, const TsSymbol *class,
                           TsPhrase arguments, GHashTable *seen)
{
    if (!g_hash_table_add(seen, (TsSymbol *)class))
        return;
    for (uint32_t i = 0; i < class->children.count; i++) {
        TsSymbol *member = class->children.items[i];
        if (ts_is_member(member) && is_first_of_its_kind(seen, member) && class != heir &&
            member->access != TS_ACCESS_PRIVATE &&
            !(member->flags & (TS_IS_CONSTRUCTOR | TS_IS_DESTRUCTOR | TS_IS_FRIEND)))
            add_import(symbols, heir, (TsImport){member, arguments});
    }
    for (uint32_t i = 0; i < class->base_count; i++) {
        TsBase base = class->bases[i];
        if (base.symbol && base.clause->access != TS_ACCESS_PRIVATE)
            inline_members(symbols, heir, base.symbol, template_arguments(base.clause->name), seen);
    }
}

static void inline_inherited_members(TsSymbols *symbols)
{
    for (uint32_t i = 0; i < symbols->all.count; i++) {
        const TsSymbol *class = symbols->all.items[i];
        if (class->base_count == 0)
            continue;
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        inline_members(symbols, class, class, (TsPhrase){0}, seen);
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
    if (symbols->config->inline_inherited_memb)
        inline_inherited_members(symbols);
}
