/* The links of each file, and from them which member refers to which. */
#include "symbols/table.h"

#include "base/parallel.h"
#include "source/words.h"

#include <stdlib.h>

typedef struct {
    TsSymbol *user;
    TsSymbol *used;
} Use;

typedef struct {
    TsSymbols *symbols;
    GArray **uses; /* Use, for each thread; NULL if no page shows references. */
} Linker;

/* One pass over a file's tokens, in step with its declarations and the index's references. */
typedef struct {
    const TsSymbols *symbols;
    const TsOutline *outline;
    const TsIndexReference *reference, *references_end;
    size_t next_declaration;
    GPtrArray *open; /* The declarations around the current token, outermost first. */
    bool links_bodies;
} Pass;

static const TsDeclaration *innermost(const Pass *pass)
{
    return pass->open->len > 0 ? pass->open->pdata[pass->open->len - 1] : NULL;
}

static void close_before(Pass *pass, uint32_t offset)
{
    while (innermost(pass) && innermost(pass)->extent.end <= offset)
        pass->open->len--;
}

/* The `b` of `int a, b` shares its start with `a`, and takes over only at its own name. */
static uint32_t start_of(const TsDeclaration *declaration)
{
    return declaration->flags & TS_IS_LATER_NAME ? declaration->name_offset
                                                 : declaration->extent.start;
}

static const TsDeclaration *advance_to(Pass *pass, uint32_t offset)
{
    for (; pass->next_declaration < pass->outline->declaration_count; pass->next_declaration++) {
        const TsDeclaration *declaration = pass->outline->declarations[pass->next_declaration];
        if (declaration->input != pass->outline->input)
            continue;
        if (start_of(declaration) > offset)
            break;
        close_before(pass, start_of(declaration));
        g_ptr_array_add(pass->open, (TsDeclaration *)declaration);
    }
    close_before(pass, offset);
    return innermost(pass);
}

/* The declaration whose name `token` is. `namespace a::b` opens several at once. */
static const TsDeclaration *declared_at(const Pass *pass, const TsToken *token)
{
    const TsDeclaration *declaration = innermost(pass);
    while (declaration && declaration->name_offset > token->offset &&
           declaration->kind == TS_DECLARES_NAMESPACE)
        declaration = declaration->scope;
    if (!declaration || declaration->name_offset != token->offset ||
        declaration->kind == TS_DECLARES_FRIEND_CLASS)
        return NULL;
    bool is_named_here = declaration->name[0] == pass->outline->tokens.text[token->offset];
    return is_named_here && !(declaration->flags & TS_IS_MACRO_USE) ? declaration : NULL;
}

/* A test is declared where its name stands among the macro's arguments. */
static bool names_test(const Pass *pass, const TsDeclaration *within, const TsToken *token)
{
    if (!within ||
        (within->flags & (TS_IS_MACRO_USE | TS_IS_DEFINITION)) !=
            (TS_IS_MACRO_USE | TS_IS_DEFINITION) ||
        token->offset > within->head.words[within->head.count - 1].offset)
        return false;
    uint32_t quotes = token->kind == TS_TOKEN_STRING && token->length > 2;
    const char *dot = quotes ? NULL : strchr(within->name, '.');
    const char *name = dot ? dot + 1 : within->name;
    return strlen(name) == token->length - 2 * quotes &&
           memcmp(name, pass->outline->tokens.text + token->offset + quotes, strlen(name)) == 0;
}

static TsSymbol *included_at(const Pass *pass, const TsToken *token)
{
    TsWord written = ts_word_of(pass->outline->tokens.text, token);
    g_autofree char *name = g_strndup(written.text + 1, written.length - 2);
    return ts_included_file(pass->symbols, pass->outline, token[-2].offset, name);
}

/* The compiler knows a class that is only declared where it is used, but not its definition. */
static bool may_be_defined_elsewhere(const TsSymbols *symbols, uint32_t entity)
{
    if (entity == TS_INDEX_NONE)
        return false;
    const TsIndexEntity *known = &symbols->index->entities[entity];
    return !known->outside_name && known->kind <= TS_INDEX_ENUM;
}

static TsLink link_at(Pass *pass, const TsToken *token, const TsDeclaration *within)
{
    TsLink link = {token->offset, token->length, NULL, false};
    if (token->kind == TS_TOKEN_HEADER_NAME)
        return (TsLink){token->offset + 1, token->length - 2, included_at(pass, token), false};
    const TsDeclaration *declared =
        names_test(pass, within, token) ? within : declared_at(pass, token);
    while (pass->reference != pass->references_end && pass->reference->offset < token->offset)
        pass->reference++;
    bool is_referenced =
        pass->reference != pass->references_end && pass->reference->offset == token->offset;
    TsSymbol *meant =
        is_referenced ? ts_entity_symbol(pass->symbols, pass->reference->entity) : NULL;
    /* `int NAME(a);` only looks like a function if a macro makes the name. */
    bool is_made_by_macro = meant && meant->url && (meant->flags & TS_IS_FUNCTION_LIKE) &&
                            declared && declared->kind == TS_DECLARES_FUNCTION;
    if (declared && !is_made_by_macro && (link.symbol = ts_symbols_of(pass->symbols, declared))) {
        link.declares = true;
        if (token->code == '~')
            link.length = token[1].offset + token[1].length - token->offset;
        return link;
    }
    if (meant && pass->reference->role == TS_INDEX_PRESUME && ts_node(meant)->is_respecified)
        return link;
    if (is_referenced) {
        link.length = pass->reference->length;
        link.symbol = meant;
        link.declares = link.symbol && pass->reference->role == TS_INDEX_DEFINE;
        /* `Widget(1)` still names the class when that constructor is not shown. */
        if (link.symbol && !link.symbol->url && (link.symbol->flags & TS_IS_CONSTRUCTOR))
            link = (TsLink){link.offset, link.length, link.symbol->parent, false};
        if (link.symbol || !may_be_defined_elsewhere(pass->symbols, pass->reference->entity))
            return link;
    }
    bool is_in_body = within && within->kind == TS_DECLARES_FUNCTION && within->body.end &&
                      token->offset > within->body.start;
    if (token->kind == TS_TOKEN_IDENTIFIER && (pass->links_bodies || !is_in_body))
        link.symbol = ts_guess_link(pass->symbols, pass->outline, token, within);
    return link;
}

/* Whether the code of `within`, rather than its signature, holds `offset`. */
static bool is_in_code(const TsDeclaration *within, uint32_t offset)
{
    if (within->kind == TS_DECLARES_FUNCTION) {
        TsPhrase signature = within->flags & TS_IS_MACRO_USE ? within->head : within->arguments;
        return within->body.end && offset > signature.words[signature.count - 1].offset;
    }
    return within->kind == TS_DECLARES_VARIABLE && offset > within->name_offset;
}

/* A method's private state is worth naming, though it has no page. */
static bool is_own_field(Use use)
{
    const TsSymbol *owner = use.used->parent;
    return use.used->kind == TS_SYMBOL_VARIABLE && !use.used->is_hidden && owner &&
           owner == use.user->parent && ts_symbol_is_class(owner);
}

static void note_use(const Pass *pass, GArray *uses, const TsDeclaration *within, TsLink link)
{
    TsSymbolKind kind = link.symbol->kind;
    if (!uses || !within || link.declares || !is_in_code(within, link.offset) ||
        (kind != TS_SYMBOL_FUNCTION && kind != TS_SYMBOL_VARIABLE && kind != TS_SYMBOL_ENUMERATOR &&
         kind != TS_SYMBOL_MACRO))
        return;
    Use use = {ts_symbols_of(pass->symbols, within), link.symbol};
    if (use.user && use.user->url && use.user != use.used && (use.used->url || is_own_field(use)))
        g_array_append_val(uses, use);
}

static bool may_name_symbol(const TsToken *token)
{
    if (token->kind == TS_TOKEN_PUNCTUATOR)
        return token->code == '~';
    return token->kind != TS_TOKEN_NUMBER;
}

static void file_turn(size_t index, unsigned thread, void *context)
{
    const Linker *linker = context;
    const TsSymbols *symbols = linker->symbols;
    TsFile *file = symbols->inputs[index].symbol->file;
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    g_autoptr(GArray) links = g_array_new(false, false, sizeof(TsLink));
    GArray *uses = linker->uses ? linker->uses[thread] : NULL;
    Pass pass = {symbols, file->outline, .open = open,
                 .links_bodies = file->listing_url || uses || symbols->config->inline_sources};
    const TsIndexFile *indexed = symbols->inputs[index].indexed;
    if (indexed->reference_count > 0) {
        pass.reference = indexed->references;
        pass.references_end = pass.reference + indexed->reference_count;
    }
    uint32_t linked_end = 0;
    for (size_t i = 0; i < file->outline->tokens.count; i++) {
        const TsToken *token = &file->outline->tokens.items[i];
        bool is_referenced =
            pass.reference != pass.references_end && pass.reference->offset <= token->offset;
        if (token->offset < linked_end || token->kind == TS_TOKEN_COMMENT ||
            !(is_referenced || may_name_symbol(token)))
            continue;
        const TsDeclaration *within = advance_to(&pass, token->offset);
        TsLink link = link_at(&pass, token, within);
        if (link.symbol || token->code == '~')
            linked_end = link.offset + link.length;
        if (!link.symbol)
            continue;
        if (link.symbol->url)
            g_array_append_val(links, link);
        note_use(&pass, uses, within, link);
    }
    file->links =
        ts_arena_copy(symbols->thread_arenas[thread], links->data, links->len * sizeof(TsLink));
    file->link_count = links->len;
}

/* A symbol with its name in small letters, which is quicker to compare. */
typedef struct {
    const char *key;
    TsSymbol *symbol;
} Sorted;

static int compare_names(const void *left, const void *right)
{
    const Sorted *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : (a->symbol->id > b->symbol->id) - (a->symbol->id < b->symbol->id);
}

static GArray *sort_by_name(TsArena *scratch, TsSymbolList all, const bool *is_wanted)
{
    GArray *sorted = g_array_new(false, false, sizeof(Sorted));
    for (uint32_t i = 0; i < all.count; i++) {
        if (!is_wanted[i])
            continue;
        char *key = ts_arena_strdup(scratch, all.items[i]->name);
        for (char *at = key; *at; at++)
            *at = g_ascii_isupper(*at) ? (char)(*at - 'A' + 'a') : *at;
        g_array_append_vals(sorted, &(Sorted){key, all.items[i]}, 1);
    }
    g_array_sort(sorted, compare_names);
    return sorted;
}

static void add_once(TsArena *arena, TsSymbolList *list, TsSymbol *symbol)
{
    if (list->count == 0 || list->items[list->count - 1] != symbol)
        ts_symbol_list_add(arena, list, symbol);
}

/* Going through the symbols by name fills each list in that order, with no sorting of its own. */
static void list_references(const Linker *linker)
{
    TsSymbols *symbols = linker->symbols;
    g_autoptr(TsArena) scratch = ts_arena_new();
    TsSymbolList *users = TS_NEW(scratch, TsSymbolList, symbols->all.count);
    bool *takes_part = TS_NEW(scratch, bool, symbols->all.count);
    for (unsigned i = 0; i < symbols->thread_count; i++)
        for (uint32_t j = 0; j < linker->uses[i]->len; j++) {
            Use use = g_array_index(linker->uses[i], Use, j);
            add_once(scratch, &users[use.used->id], use.user);
            takes_part[use.user->id] = takes_part[use.used->id] = true;
        }
    g_autoptr(GArray) sorted = sort_by_name(scratch, symbols->all, takes_part);
    for (uint32_t i = 0; i < sorted->len; i++) {
        TsSymbol *used = g_array_index(sorted, Sorted, i).symbol;
        for (uint32_t j = 0; j < users[used->id].count; j++)
            add_once(symbols->arena, &users[used->id].items[j]->references, used);
    }
    for (uint32_t i = 0; i < sorted->len; i++) {
        TsSymbol *user = g_array_index(sorted, Sorted, i).symbol;
        for (uint32_t j = 0; j < user->references.count; j++)
            ts_symbol_list_add(symbols->arena, &user->references.items[j]->referenced_by, user);
    }
}

void ts_resolve_links(TsSymbols *symbols)
{
    Linker linker = {symbols, NULL};
    if (ts_config_shows_references(symbols->config))
        linker.uses = TS_NEW(symbols->arena, GArray *, symbols->thread_count);
    for (unsigned i = 0; linker.uses && i < symbols->thread_count; i++)
        linker.uses[i] = g_array_new(false, false, sizeof(Use));
    ts_parallel_for(symbols->outlines->count, file_turn, &linker);
    if (!linker.uses)
        return;
    list_references(&linker);
    for (unsigned i = 0; i < symbols->thread_count; i++)
        g_array_unref(linker.uses[i]);
}

static int compare_link(const void *offset, const void *link)
{
    uint32_t a = *(const uint32_t *)offset, b = ((const TsLink *)link)->offset;
    return (a > b) - (a < b);
}

TsSymbol *ts_symbols_link(const TsSymbols *symbols, const TsDeclaration *declaration,
                          const TsWord *word)
{
    if (word->kind != TS_TOKEN_IDENTIFIER)
        return NULL;
    const TsInput *input = declaration->input;
    if (word->offset >= input->length || word->text != input->text + word->offset) {
        TsSymbol *guessed = ts_guess_type(symbols, declaration, word);
        return guessed && guessed->url ? guessed : NULL;
    }
    const TsFile *file = ts_symbols_file(symbols, input)->file;
    const TsLink *link =
        bsearch(&word->offset, file->links, file->link_count, sizeof *link, compare_link);
    return link ? link->symbol : NULL;
}
