/* Bases, overrides and twins: the compiler's where it has them, and else by their spelling. */
#include "base/numbers.h"
#include "symbols/table.h"

/* The relations of the declaration's file from `offset` on. */
static const TsIndexRelation *relations_from(const TsSymbols *symbols,
                                             const TsDeclaration *declaration, uint32_t offset,
                                             const TsIndexRelation **end)
{
    *end = NULL;
    const TsIndexFile *file = ts_indexed(symbols, declaration->input);
    if (file->relation_count == 0)
        return NULL;
    size_t low = TS_FIRST_FROM(file->relations, file->relation_count, offset);
    *end = file->relations + file->relation_count;
    return file->relations + low;
}

TsSymbol *ts_entity_symbol(const TsSymbols *symbols, uint32_t entity)
{
    if (entity == TS_INDEX_NONE)
        return NULL;
    const char *name = symbols->index->entities[entity].outside_name;
    return name ? g_hash_table_lookup(symbols->externals, name) : symbols->entities[entity];
}

bool ts_names_parameter(const TsDeclaration *declaration, const TsWord *word)
{
    enum {
        MOST_PARAMETERS = 256
    };
    for (; declaration; declaration = declaration->scope) {
        const TsParameters lists[] = {declaration->template_parameters, declaration->parameters};
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
            for (uint32_t j = 0; j < MIN(lists[i].count, MOST_PARAMETERS); j++)
                if (ts_word_is(word, lists[i].items[j].name))
                    return true;
    }
    return false;
}

static TsSymbol *find_external_base(TsViewpoint from, TsPhrase name)
{
    uint32_t count = 0;
    while (count < name.count && name.words[count].code != '<')
        count++;
    g_autoptr(GString) text = g_string_new(NULL);
    ts_phrase_append(text, (TsPhrase){name.words, count});
    return ts_find_external(from, text->str + strspn(text->str, ":"));
}

/* For a base such as `Base<T, 1>` the compiler names the general template, as T is still open. */
static bool specialises(const TsSymbol *special, const TsSymbol *general)
{
    return general->declaration->specialisation.count == 0 && special->parent == general->parent &&
           strcmp(special->declaration->name, general->name) == 0;
}

static TsSymbol *find_base(const TsSymbols *symbols, const TsSymbol *derived, uint32_t index)
{
    const TsDeclaration *declaration = derived->declaration;
    TsPhrase name = declaration->bases[index].name;
    TsPhrase before = index > 0 ? declaration->bases[index - 1].name : declaration->head;
    uint32_t start = before.words[index > 0 ? before.count - 1 : 0].offset + 1;
    const TsIndexRelation *end, *relation = relations_from(symbols, declaration, start, &end);
    bool is_known = relation != end && relation->kind == TS_INDEX_DERIVES &&
                    relation->offset <= name.words[name.count - 1].offset;
    TsSymbol *known = is_known ? ts_entity_symbol(symbols, relation->object) : NULL;
    if ((known && !(known->flags & TS_IS_TEMPLATE)) || ts_names_parameter(declaration, name.words))
        return known;
    TsViewpoint from = {symbols, derived->parent, declaration->outlined_in};
    TsSymbol *spelt = ts_find_scope(from, name);
    if (known)
        return spelt && spelt != derived && specialises(spelt, known) ? spelt : known;
    return spelt ? spelt : find_external_base(from, name);
}

/* Returns the class's height, having cut off any base that would make a cycle. */
static unsigned settle_bases(TsSymbols *symbols, TsSymbol *symbol, uint8_t *heights, unsigned depth)
{
    enum {
        IN_PROGRESS = UINT8_MAX
    };
    if (heights[symbol->id] > 0)
        return heights[symbol->id];
    heights[symbol->id] = IN_PROGRESS;
    unsigned height = 1;
    for (uint32_t i = 0; i < symbol->base_count; i++) {
        TsBase *base = (TsBase *)&symbol->bases[i];
        if (!base->symbol)
            continue;
        unsigned above = depth < TS_DEEPEST_HIERARCHY
                             ? settle_bases(symbols, base->symbol, heights, depth + 1)
                             : IN_PROGRESS;
        if (above >= TS_DEEPEST_HIERARCHY)
            base->symbol = NULL;
        else
            height = MAX(height, above + 1);
    }
    return heights[symbol->id] = (uint8_t)height;
}

static void add_override(TsSymbols *symbols, TsSymbol *method, TsSymbol *overridden)
{
    if (!overridden || overridden == method || overridden->kind != TS_SYMBOL_FUNCTION ||
        ts_symbol_list_has(method->overrides, overridden))
        return;
    method->flags |= TS_IS_VIRTUAL;
    ts_symbol_list_add(symbols->arena, &method->overrides, overridden);
    ts_symbol_list_add(symbols->arena, &overridden->overridden_by, method);
}

/* Another function, no friend, with the parameters of `model` and all of the `flags`. */
static TsSymbol *find_overload(const TsBinding *binding, const TsSymbol *model, uint32_t flags)
{
    for (unsigned seen = 0; binding && seen < TS_MOST_OVERLOADS; binding = binding->next, seen++) {
        TsSymbol *symbol = binding->symbol;
        if (symbol->kind == TS_SYMBOL_FUNCTION &&
            (symbol->flags & (flags | TS_IS_FRIEND)) == flags &&
            ts_node(symbol)->signature.loose == ts_node(model)->signature.loose)
            return symbol;
    }
    return NULL;
}

/* A tag file does not let parameters be compared, so the method must say that it overrides. */
static TsSymbol *find_external_virtual(TsViewpoint base, const TsSymbol *method)
{
    TsSymbol *found = ts_find_external(base, method->name);
    return found && (method->flags & (TS_IS_OVERRIDE | TS_IS_FINAL)) &&
                   (found->flags & TS_IS_VIRTUAL) && !ts_node(found)->is_overloaded
               ? found
               : NULL;
}

static void relate_method(TsSymbols *symbols, TsSymbol *method)
{
    uint32_t offset = method->declaration->name_offset;
    const TsIndexRelation *end,
        *relation = relations_from(symbols, method->declaration, offset, &end);
    for (; relation != end && relation->offset == offset; relation++)
        if (relation->kind == TS_INDEX_OVERRIDES && relation->subject == ts_node(method)->entity) {
            const TsSymbol *overridden = ts_entity_symbol(symbols, relation->object);
            if (overridden && overridden->parent != method->parent)
                add_override(symbols, method, (TsSymbol *)overridden);
        }
    if (method->overrides.count > 0)
        return;
    const TsSymbol *owner = method->parent;
    for (uint32_t i = 0; i < owner->base_count; i++) {
        TsViewpoint base = {symbols, owner->bases[i].symbol, NULL};
        if (base.scope && base.scope->is_external)
            add_override(symbols, method, find_external_virtual(base, method));
        else if (base.scope)
            add_override(symbols, method,
                         find_overload(ts_look_inside(base, method->name), method, TS_IS_VIRTUAL));
    }
}

static bool is_partial_specialisation(const TsSymbol *symbol)
{
    return ts_symbol_is_class(symbol) && symbol->declaration &&
           symbol->declaration->specialisation.count > 0 &&
           symbol->declaration->template_parameters.count > 0;
}

static void mark_respecified(const TsSymbols *symbols, const TsSymbol *special)
{
    TsViewpoint from = {symbols, special->parent, special->declaration->outlined_in};
    const TsBinding *general = ts_look_inside(from, special->declaration->name);
    for (uint32_t i = 0; general && i < special->children.count; i++) {
        const TsBinding *member =
            ts_bindings_of(symbols, general->symbol, special->children.items[i]->name, NULL);
        for (; member && !ts_node(member->symbol)->is_respecified; member = member->next)
            ts_node(member->symbol)->is_respecified = true;
    }
}

static void relate_class(TsSymbols *symbols, TsSymbol *symbol)
{
    for (uint32_t i = 0; i < symbol->base_count; i++) {
        TsSymbol *base = symbol->bases[i].symbol;
        if (base &&
            (base->derived.count == 0 || base->derived.items[base->derived.count - 1] != symbol))
            ts_symbol_list_add(symbols->arena, &base->derived, symbol);
    }
    for (uint32_t i = 0; i < symbol->children.count; i++) {
        TsSymbol *member = symbol->children.items[i];
        if (member->kind == TS_SYMBOL_FUNCTION &&
            !(member->flags & (TS_IS_CONSTRUCTOR | TS_IS_DESTRUCTOR | TS_IS_STATIC | TS_IS_FRIEND)))
            relate_method(symbols, member);
    }
}

static TsSymbol *find_befriended(const TsSymbols *symbols, const TsSymbol *friend)
{
    const TsDeclaration *declaration = friend->declaration;
    TsViewpoint from = {symbols, friend->parent, declaration->outlined_in};
    if (declaration->qualifier.count > 0)
        from.scope = ts_find_scope(from, declaration->qualifier);
    while (declaration->qualifier.count == 0 && from.scope && ts_symbol_is_class(from.scope))
        from.scope = from.scope->parent;
    return find_overload(ts_look_inside(from, declaration->name), friend, 0);
}

/* Of several repeats, each is paired with the first, and the first with the last. */
static void pair_typedef(const TsSymbols *symbols, TsSymbol *symbol)
{
    const TsDeclaration *declaration = symbol->declaration;
    const TsBinding *binding = ts_bindings_of(symbols, symbol->parent, symbol->name, NULL);
    if (binding && ts_symbol_is_class(binding->last->symbol) && !binding->last->symbol->definition)
        symbol->twin = binding->last->symbol;
    if (binding && binding->symbol->kind != TS_SYMBOL_TYPEDEF)
        binding = binding->next;
    TsSymbol *first = binding ? binding->symbol : NULL;
    if (!first || first == symbol || first->kind != TS_SYMBOL_TYPEDEF ||
        first->parent != symbol->parent || ts_is_class_block(declaration->scope) ||
        (!symbol->parent && first->declaration->input != declaration->input))
        return;
    symbol->twin = first;
    first->twin = symbol;
}

void ts_find_twins(TsSymbols *symbols)
{
    for (uint32_t i = 0; i < symbols->all.count; i++) {
        TsSymbol *symbol = symbols->all.items[i];
        if (symbol->kind == TS_SYMBOL_FUNCTION && (symbol->flags & TS_IS_FRIEND))
            symbol->twin = find_befriended(symbols, symbol);
        else if (symbol->kind == TS_SYMBOL_TYPEDEF && symbol->declaration)
            pair_typedef(symbols, symbol);
    }
}

void ts_relate_classes(TsSymbols *symbols)
{
    g_autoptr(GPtrArray) derived = g_ptr_array_new();
    for (uint32_t i = 0; i < symbols->all.count; i++) {
        TsSymbol *symbol = symbols->all.items[i];
        if (is_partial_specialisation(symbol))
            mark_respecified(symbols, symbol);
        if (!symbol->declaration || symbol->declaration->base_count == 0)
            continue;
        uint32_t count = symbol->declaration->base_count;
        TsBase *bases = TS_NEW(symbols->arena, TsBase, count);
        for (uint32_t j = 0; j < count; j++) {
            TsSymbol *base = find_base(symbols, symbol, j);
            bases[j] = (TsBase){&symbol->declaration->bases[j],
                                base && ts_symbol_is_class(base) ? base : NULL};
        }
        symbol->bases = bases;
        symbol->base_count = count;
        g_ptr_array_add(derived, symbol);
    }
    /* A method may be virtual only by what it overrides, so bases go first. */
    g_autofree uint8_t *heights = g_new0(uint8_t, symbols->all.count);
    unsigned tallest = 0;
    for (uint32_t i = 0; i < derived->len; i++) {
        unsigned height = settle_bases(symbols, derived->pdata[i], heights, 0);
        tallest = MAX(tallest, height);
    }
    for (unsigned height = 1; height <= tallest; height++)
        for (uint32_t i = 0; i < derived->len; i++)
            if (heights[((TsSymbol *)derived->pdata[i])->id] == height)
                relate_class(symbols, derived->pdata[i]);
}
