/* Turns declarations into symbols: one symbol for all the declarations of one thing.
 *
 * The compiler says which declarations belong together. Where it does not, their spelling decides.
 */
#include "base/numbers.h"
#include "base/parallel.h"
#include "symbols/table.h"

#define INHERITED_FLAGS (~(uint32_t)(TS_IS_ALTERNATIVE | TS_IS_LATER_NAME | TS_IS_TEMPLATE))

/* A qualified name can only be placed once all that it may refer to is there. */
typedef enum {
    ROUND_UNQUALIFIED,
    ROUND_QUALIFIED_TYPES,
    ROUND_REST,
} Round;

/* How surely a declaration belongs to an existing symbol. */
typedef enum {
    MATCH_NONE,
    MATCH_BY_COUNT,
    MATCH_LOOSELY,
    MATCH_EXACTLY,
    MATCH_BY_COMPILER,
} Match;

typedef struct {
    TsSymbols *symbols;
    const TsDeclaration *declaration;
    TsSymbolKind kind;
    const char *name;
    TsSymbol *scope;
    const TsInput *only_in;
    uint32_t entity;
    TsSignature signature;
} Arrival;

static TsSymbolKind kind_of(const TsDeclaration *declaration)
{
    static const TsSymbolKind kinds[] = {
        [TS_DECLARES_NAMESPACE] = TS_SYMBOL_NAMESPACE,
        [TS_DECLARES_CLASS] = TS_SYMBOL_CLASS,
        [TS_DECLARES_STRUCT] = TS_SYMBOL_STRUCT,
        [TS_DECLARES_UNION] = TS_SYMBOL_UNION,
        [TS_DECLARES_CONCEPT] = TS_SYMBOL_CONCEPT,
        [TS_DECLARES_ENUM] = TS_SYMBOL_ENUM,
        [TS_DECLARES_ENUMERATOR] = TS_SYMBOL_ENUMERATOR,
        [TS_DECLARES_FUNCTION] = TS_SYMBOL_FUNCTION,
        [TS_DECLARES_VARIABLE] = TS_SYMBOL_VARIABLE,
        [TS_DECLARES_TYPEDEF] = TS_SYMBOL_TYPEDEF,
        [TS_DECLARES_MACRO] = TS_SYMBOL_MACRO,
        [TS_DECLARES_FRIEND_CLASS] = TS_SYMBOL_FRIEND_CLASS,
    };
    return kinds[declaration->kind];
}

static uint32_t entity_at(const TsIndexFile *file, uint32_t offset, const char *name)
{
    size_t low = TS_FIRST_FROM(file->declarations, file->declaration_count, offset);
    for (; low < file->declaration_count && file->declarations[low].offset == offset; low++) {
        const TsIndexExpansion *expansion = file->declarations[low].expansion;
        if (!expansion || strcmp(expansion->name, name) == 0)
            return file->declarations[low].entity;
    }
    return TS_INDEX_NONE;
}

static uint32_t entity_of(const TsSymbols *symbols, const TsDeclaration *declaration)
{
    if (declaration->flags & TS_IS_MACRO_USE)
        return TS_INDEX_NONE;
    return entity_at(ts_indexed(symbols, declaration->input), declaration->name_offset,
                     declaration->name);
}

/* A type that a typedef names is two entities to the compiler, and so is one that it hides. */
static void claim_entities(const Arrival *arrival, TsSymbol *symbol)
{
    TsSymbols *symbols = arrival->symbols;
    const TsDeclaration *declaration = arrival->declaration;
    if (!symbols->index || arrival->kind == TS_SYMBOL_FRIEND_CLASS)
        return;
    if (arrival->entity != TS_INDEX_NONE) {
        TsSymbol **owner = &symbols->entities[arrival->entity];
        if (!*owner || ((*owner)->flags & TS_IS_FRIEND) ||
            (declaration->input != declaration->outlined_in && !(*owner)->parent))
            *owner = symbol;
        if (ts_node(symbol)->entity == TS_INDEX_NONE)
            ts_node(symbol)->entity = arrival->entity;
    }
    if (!ts_is_type(symbol) || declaration->name_offset < declaration->body.end)
        return;
    const TsIndexFile *file = ts_indexed(symbols, declaration->input);
    for (uint32_t i = 0; declaration->body.end && i < MIN(declaration->head.count, 2); i++) {
        uint32_t entity = entity_at(file, declaration->head.words[i].offset, "");
        if (entity != TS_INDEX_NONE && !symbols->entities[entity])
            symbols->entities[entity] = symbol;
    }
}

static const char *shown_name(TsArena *arena, const TsDeclaration *declaration)
{
    static const char *const unnamed[] = {
        [TS_DECLARES_NAMESPACE] = "(unnamed namespace)", [TS_DECLARES_CLASS] = "(unnamed class)",
        [TS_DECLARES_STRUCT] = "(unnamed struct)",       [TS_DECLARES_UNION] = "(unnamed union)",
        [TS_DECLARES_ENUM] = "(unnamed enum)",           [TS_DECLARES_VARIABLE] = "(unnamed)",
    };
    if (declaration->flags & TS_IS_UNNAMED)
        return unnamed[declaration->kind];
    if (declaration->specialisation.count == 0)
        return declaration->name;
    g_autoptr(GString) name = g_string_new(declaration->name);
    ts_phrase_append(name, declaration->specialisation);
    return ts_arena_strdup(arena, name->str);
}

static bool is_in_class(const TsDeclaration *declaration)
{
    return ts_is_class_block(declaration->scope);
}

/* No other file can name these, so namesakes in other files are other things. */
static bool is_local(const TsDeclaration *declaration)
{
    if (declaration->kind == TS_DECLARES_NAMESPACE)
        return declaration->flags & TS_IS_UNNAMED;
    if (declaration->outlined_in->kind != TS_INPUT_SOURCE || is_in_class(declaration) ||
        declaration->qualifier.count > 0)
        return false;
    return (declaration->kind != TS_DECLARES_FUNCTION &&
            declaration->kind != TS_DECLARES_VARIABLE) ||
           (declaration->flags & TS_IS_STATIC);
}

static Match match_function(const Arrival *arrival, const TsSymbol *symbol)
{
    const TsDeclaration *declaration = arrival->declaration, *first = symbol->declarations[0];
    const TsNode *node = ts_node(symbol);
    bool is_qualified = declaration->qualifier.count > 0;
    bool differ_to_compiler = arrival->entity != TS_INDEX_NONE && node->entity != TS_INDEX_NONE;
    if (!is_qualified &&
        (declaration->template_parameters.count != first->template_parameters.count ||
         ((declaration->flags ^ first->flags) & TS_IS_TEMPLATE)))
        return MATCH_NONE;
    /* A file that declares a function twice without defining it means two. */
    bool seem_two = differ_to_compiler || (declaration->outlined_in == first->outlined_in &&
                                           !(declaration->flags & TS_IS_DEFINITION));
    if (!is_qualified && seem_two && ts_head_digest(declaration) != ts_head_digest(first))
        return MATCH_NONE;
    if (arrival->signature.exact == node->signature.exact)
        return MATCH_EXACTLY;
    if (declaration->input->is_c || first->input->is_c ||
        (arrival->signature.loose == node->signature.loose &&
         (is_qualified || !differ_to_compiler)))
        return MATCH_LOOSELY;
    return is_qualified && !symbol->definition &&
                   declaration->parameters.count == first->parameters.count &&
                   !((declaration->flags ^ first->flags) & TS_IS_CONST)
               ? MATCH_BY_COUNT
               : MATCH_NONE;
}

static Match match(const Arrival *arrival, const TsSymbol *symbol)
{
    const TsDeclaration *declaration = arrival->declaration;
    if (symbol->kind != arrival->kind || symbol->parent != arrival->scope ||
        (symbol->flags & TS_IS_FRIEND))
        return MATCH_NONE;
    if (arrival->kind == TS_SYMBOL_NAMESPACE)
        return MATCH_EXACTLY;
    const TsDeclaration *first = symbol->declarations[0];
    if ((arrival->kind != TS_SYMBOL_FUNCTION && arrival->kind != TS_SYMBOL_VARIABLE) ||
        is_in_class(declaration))
        return MATCH_NONE;
    /* Each port may define a header's function, but two programs' `main` are two functions. */
    if ((declaration->flags & TS_IS_DEFINITION) && declaration->qualifier.count == 0 &&
        symbol->definition &&
        (symbol->declaration_count == 1 || symbol->declaration->input->kind != TS_INPUT_HEADER))
        return MATCH_NONE;
    if (arrival->entity != TS_INDEX_NONE && arrival->entity == ts_node(symbol)->entity)
        return MATCH_BY_COMPILER;
    if (!is_in_class(first) && ((declaration->flags | first->flags) & TS_IS_STATIC) &&
        declaration->outlined_in != first->outlined_in)
        return MATCH_NONE;
    if (declaration->condition && first->condition &&
        strcmp(declaration->condition, first->condition) != 0 &&
        declaration->outlined_in == first->outlined_in)
        return MATCH_NONE;
    return arrival->kind == TS_SYMBOL_VARIABLE ? MATCH_EXACTLY : match_function(arrival, symbol);
}

static TsSymbol *find_existing(const Arrival *arrival)
{
    TsSymbol *best =
        arrival->entity == TS_INDEX_NONE ? NULL : arrival->symbols->entities[arrival->entity];
    if (best && !arrival->only_in && !is_local(best->declarations[0]) &&
        strcmp(best->name, arrival->name) == 0 && match(arrival, best) == MATCH_BY_COMPILER)
        return best;
    best = NULL;
    Match best_match = MATCH_NONE;
    const TsInput *files[] = {arrival->declaration->outlined_in, NULL};
    for (size_t i = 0; i < (arrival->only_in ? 1 : 2) && !best; i++) {
        const TsBinding *binding =
            ts_bindings_of(arrival->symbols, arrival->scope, arrival->name, files[i]);
        for (unsigned seen = 0;
             binding && best_match < MATCH_BY_COMPILER && seen < TS_MOST_OVERLOADS;
             binding = binding->next, seen++) {
            Match found = match(arrival, binding->symbol);
            if (found > best_match || (found && found == best_match && best->definition &&
                                       !binding->symbol->definition)) {
                best = binding->symbol;
                best_match = found;
            }
        }
    }
    return best;
}

static void qualify(TsArena *arena, TsSymbol *symbol)
{
    const TsSymbol *scope = symbol->parent;
    if (scope && scope->kind == TS_SYMBOL_ENUM && !(scope->flags & TS_IS_SCOPED))
        scope = scope->parent;
    symbol->qualified_name = symbol->name;
    if (scope) {
        size_t length = strlen(scope->qualified_name);
        char *name = ts_arena_alloc(arena, length + strlen(symbol->name) + sizeof "::");
        stpcpy(stpcpy(stpcpy(name, scope->qualified_name), "::"), symbol->name);
        symbol->qualified_name = name;
    }
    for (uint32_t i = 0; i < symbol->children.count; i++)
        qualify(arena, symbol->children.items[i]);
}

static TsSymbol *create(const Arrival *arrival)
{
    TsSymbols *symbols = arrival->symbols;
    const TsDeclaration *declaration = arrival->declaration;
    TsSymbol *scope = arrival->scope;
    TsSymbol *symbol = ts_symbol_new(symbols, arrival->kind, arrival->name, scope);
    symbol->access = declaration->flags & TS_IS_FRIEND ? TS_ACCESS_PUBLIC : declaration->access;
    ts_node(symbol)->signature = arrival->signature;
    qualify(symbols->arena, symbol);
    if ((declaration->flags & TS_IS_MACRO_USE) || arrival->kind == TS_SYMBOL_FRIEND_CLASS)
        return symbol;

    /* A member that is specialised outside its class is as accessible as the general one. */
    bool is_outside = declaration->qualifier.count > 0 && scope && ts_symbol_is_class(scope);
    const TsBinding *general =
        is_outside ? ts_bindings_of(symbols, scope, declaration->name, NULL) : NULL;
    if (general)
        symbol->access = general->symbol->access;
    ts_bind(symbols, scope, arrival->name, arrival->only_in, symbol);
    if (arrival->kind == TS_SYMBOL_ENUMERATOR && !(scope->flags & TS_IS_SCOPED))
        ts_bind(symbols, scope->parent, arrival->name,
                is_local(declaration->scope) ? declaration->outlined_in : NULL, symbol);
    if (arrival->kind == TS_SYMBOL_NAMESPACE &&
        (declaration->flags & (TS_IS_INLINE | TS_IS_UNNAMED)))
        ts_open(symbols, scope,
                (TsOpening){symbol,
                            declaration->input->kind == TS_INPUT_SOURCE ? arrival->only_in : NULL});
    return symbol;
}

static int preference(const TsDeclaration *declaration)
{
    bool is_definition =
        declaration->kind != TS_DECLARES_NAMESPACE && (declaration->flags & TS_IS_DEFINITION);
    bool only_borrows = declaration->input->kind == TS_INPUT_SOURCE && !is_definition &&
                        (declaration->flags & TS_IS_EXTERN);
    if (declaration->input->kind == TS_INPUT_DOX || only_borrows)
        return 0;
    return 8 * is_in_class(declaration) + 4 * !(declaration->flags & TS_IS_ALTERNATIVE) +
           2 * (declaration->input->kind == TS_INPUT_HEADER) + !is_definition;
}

static void join(TsSymbols *symbols, TsSymbol *symbol, const TsDeclaration *declaration)
{
    TsList *list = &ts_node(symbol)->declarations;
    ts_list_add(symbols->arena, list, declaration);
    symbol->declarations = (const TsDeclaration **)list->items;
    symbol->declaration_count = (uint32_t)list->count;
    symbol->flags |= declaration->flags & (list->count == 1 ? ~(uint32_t)0 : INHERITED_FLAGS);
    if (list->count == 1 || !declaration->condition)
        symbol->condition = declaration->condition;
    if (!(declaration->flags & TS_IS_ALTERNATIVE))
        symbol->flags &= ~(uint32_t)TS_IS_ALTERNATIVE;
    if (!symbol->declaration || preference(declaration) > preference(symbol->declaration))
        symbol->declaration = declaration;
    if ((declaration->flags & TS_IS_DEFINITION) && symbol->kind != TS_SYMBOL_NAMESPACE &&
        (!symbol->definition || (symbol->definition->flags & TS_IS_ALTERNATIVE)))
        symbol->definition = declaration;
    symbols->inputs[ts_input_number(symbols, declaration->outlined_in)]
        .declared[declaration->index] = symbol;
}

/* An unnamed struct is known by its first variable. Without one, its members are its scope's. */
static void hold_unnamed_type(TsSymbols *symbols, TsSymbol *variable,
                              const TsDeclaration *declaration)
{
    TsSymbol *type = ts_symbols_of(symbols, declaration->defined_type);
    if (!type || !(type->flags & TS_IS_UNNAMED) || !ts_symbol_is_class(type))
        return;
    ts_list_add(symbols->arena, &ts_node(type)->holders, variable);
    if (declaration->flags & TS_IS_UNNAMED) {
        ts_open(symbols, variable->parent, (TsOpening){type, NULL});
        if (variable->parent)
            ts_node(type)->unnamed_number = ts_node(variable->parent)->unnamed_fields++;
    } else if (ts_node(type)->holders.count == 1) {
        type->name = ts_arena_printf(symbols->arena, "(type of %s)", variable->name);
        qualify(symbols->arena, type);
    }
}

static bool place(Arrival *arrival)
{
    const TsDeclaration *declaration = arrival->declaration;
    TsSymbols *symbols = arrival->symbols;
    arrival->scope = ts_symbols_of(symbols, declaration->scope);
    if (declaration->qualifier.count == 0 || (declaration->flags & TS_IS_FRIEND))
        return arrival->scope || !declaration->scope;
    const TsSymbol *known =
        arrival->entity == TS_INDEX_NONE ? NULL : symbols->entities[arrival->entity];
    if (known && known->kind == arrival->kind && !(known->flags & TS_IS_FRIEND))
        arrival->scope = known->parent;
    else
        arrival->scope =
            ts_find_scope((TsViewpoint){symbols, arrival->scope, declaration->outlined_in},
                          declaration->qualifier);
    return arrival->scope && !arrival->scope->is_external;
}

/* `struct std::hash<T> {...}` adds to a namespace that the project need not have opened. */
static bool place_abroad(Arrival *arrival)
{
    const TsDeclaration *declaration = arrival->declaration;
    if (arrival->scope || arrival->kind > TS_SYMBOL_UNION || declaration->qualifier.count == 0)
        return false;
    g_autoptr(GString) name = g_string_new(NULL);
    ts_phrase_append(name, declaration->qualifier);
    arrival->name = ts_arena_printf(arrival->symbols->arena, "%s::%s", name->str, arrival->name);
    arrival->scope = ts_symbols_of(arrival->symbols, declaration->scope);
    return arrival->scope || !declaration->scope;
}

static bool is_bodiless_class(const TsDeclaration *declaration)
{
    return declaration->kind <= TS_DECLARES_UNION && !(declaration->flags & TS_IS_DEFINITION);
}

/* In C, a typedef may have taken the name already. */
static bool is_known_class(const Arrival *arrival)
{
    TsViewpoint from = {arrival->symbols, arrival->scope, arrival->declaration->outlined_in};
    const TsBinding *binding = ts_look_inside(from, arrival->name);
    while (binding && binding->symbol->kind == TS_SYMBOL_TYPEDEF &&
           !(arrival->declaration->flags & TS_IS_TEMPLATE))
        binding = binding->next;
    return binding;
}

static void add_declaration(TsSymbols *symbols, const TsDeclaration *declaration,
                            TsIdentity identity, Round round)
{
    Arrival arrival = {symbols, declaration, kind_of(declaration), .entity = identity.entity,
                       .signature = identity.signature};
    arrival.name = shown_name(symbols->arena, declaration);
    bool is_abroad = !place(&arrival);
    if (is_abroad && !(round == ROUND_REST && place_abroad(&arrival)))
        return;
    arrival.only_in = is_local(declaration) ? declaration->outlined_in : NULL;
    if (is_bodiless_class(declaration) && (is_abroad || is_known_class(&arrival)))
        return;
    bool may_repeat =
        arrival.kind == TS_SYMBOL_NAMESPACE ||
        ((arrival.kind == TS_SYMBOL_FUNCTION || arrival.kind == TS_SYMBOL_VARIABLE) &&
         !is_in_class(declaration) && !(declaration->flags & (TS_IS_MACRO_USE | TS_IS_UNNAMED)));
    TsSymbol *symbol = may_repeat ? find_existing(&arrival) : NULL;
    if (!symbol)
        symbol = create(&arrival);
    ts_node(symbol)->is_abroad = is_abroad;
    join(symbols, symbol, declaration);
    claim_entities(&arrival, symbol);
    if (arrival.kind == TS_SYMBOL_VARIABLE)
        hold_unnamed_type(symbols, symbol, declaration);
}

static bool is_using(const TsDeclaration *declaration)
{
    return declaration->kind == TS_DECLARES_USING_NAME ||
           declaration->kind == TS_DECLARES_USING_NAMESPACE;
}

static bool is_due(const TsDeclaration *declaration, Round round)
{
    if (is_bodiless_class(declaration))
        return round == ROUND_REST;
    if (declaration->qualifier.count == 0 || (declaration->flags & TS_IS_FRIEND))
        return true;
    return round >= (declaration->kind <= TS_DECLARES_ENUM ? ROUND_QUALIFIED_TYPES : ROUND_REST);
}

static void run_round(TsSymbols *symbols, Round round)
{
    for (size_t i = 0; i < symbols->outlines->count; i++) {
        const TsOutline *outline = symbols->reading_order[i];
        const TsInputSymbols *input = &symbols->inputs[ts_input_number(symbols, outline->input)];
        for (size_t j = 0; j < outline->declaration_count; j++) {
            const TsDeclaration *declaration = outline->declarations[j];
            if (input->declared[j])
                continue;
            if (!is_using(declaration) && is_due(declaration, round))
                add_declaration(symbols, declaration, input->identities[j], round);
            else if (is_using(declaration) && round == ROUND_QUALIFIED_TYPES &&
                     !is_in_class(declaration))
                ts_add_using(symbols, declaration);
        }
    }
}

/* All that can be learnt of a file's declarations without the table, and so on any thread. */
static void identify_turn(size_t index, unsigned thread, void *context)
{
    const TsSymbols *symbols = context;
    const TsOutline *outline = &symbols->outlines->files[index];
    TsInputSymbols *input = &symbols->inputs[index];
    input->identities =
        TS_NEW(symbols->thread_arenas[thread], TsIdentity, outline->declaration_count);
    for (size_t i = 0; i < outline->declaration_count; i++) {
        const TsDeclaration *declaration = outline->declarations[i];
        input->identities[i].entity = entity_of(symbols, declaration);
        if (declaration->kind == TS_DECLARES_FUNCTION)
            input->identities[i].signature = ts_signature_of(declaration);
        input->unnamed_count +=
            (declaration->flags & (TS_IS_UNNAMED | TS_IS_ALTERNATIVE)) == TS_IS_UNNAMED &&
            declaration->kind != TS_DECLARES_NAMESPACE;
    }
}

void ts_add_declarations(TsSymbols *symbols)
{
    ts_parallel_for(symbols->outlines->count, identify_turn, symbols);
    for (Round round = ROUND_UNQUALIFIED; round <= ROUND_REST; round++)
        run_round(symbols, round);
    uint32_t unnamed_count = 0;
    for (size_t i = 0; i < symbols->outlines->count; i++) {
        TsInputSymbols *input =
            &symbols->inputs[ts_input_number(symbols, symbols->reading_order[i]->input)];
        input->unnamed_before = unnamed_count;
        unnamed_count += input->unnamed_count;
    }
}
