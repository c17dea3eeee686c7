/* Each pass builds on the one before: how a symbol is named, then files, then how a symbol is
 * mentioned, then all of the symbol, then all that a compound holds. */
#include "site/fingerprints.h"

#include "base/digest.h"
#include "base/parallel.h"
#include "site/members.h"

enum {
    SYMBOLS_PER_TURN = 64
};

typedef struct {
    uint64_t label;    /* its names and its URL: all that a link shows */
    uint64_t file;     /* of a file: its text and its links */
    uint64_t mention;  /* all that a list on another page shows */
    uint64_t own;      /* all that its own row or box shows */
    uint64_t contents; /* of a compound: itself and what it holds */
} Hashes;

struct TsFingerprints {
    Hashes *of;           /* by symbol id */
    uint64_t inheritance; /* the whole graph, of which a diagram may show any part */
    uint64_t inclusion;
};

typedef struct {
    const TsSite *site;
    void (*hash)(const TsSite *site, const TsSymbol *symbol, Hashes *hashes);
} Pass;

static const Hashes *hashes_of(const TsSite *site, const TsSymbol *symbol)
{
    static const Hashes none;
    return symbol ? &site->fingerprints->of[symbol->id] : &none;
}

static const Hashes *hashes_of_input(const TsSite *site, const TsInput *input)
{
    return hashes_of(site, ts_symbols_file(site->symbols, input));
}

static uint64_t mix_text(uint64_t hash, const char *text)
{
    return ts_mix(hash, text ? ts_digest_text(text) : 0);
}

static uint64_t mix_mentions(uint64_t hash, const TsSite *site, TsSymbolList symbols)
{
    for (uint32_t i = 0; i < symbols.count; i++)
        hash = ts_mix(hash, hashes_of(site, symbols.items[i])->mention);
    return ts_mix(hash, symbols.count);
}

/* A word of the file's own text is covered, with its link, by the file's hash. */
static uint64_t mix_phrase(uint64_t hash, const TsSite *site, const TsDeclaration *declaration,
                           TsPhrase phrase)
{
    for (uint32_t i = 0; i < phrase.count; i++) {
        const TsWord *word = &phrase.words[i];
        hash = ts_mix(hash, (uint64_t)word->offset << 8 | word->flags);
        if (word->offset < declaration->input->length &&
            word->text == declaration->input->text + word->offset)
            continue;
        hash = ts_mix(hash, ts_digest(word->text, word->length));
        hash =
            ts_mix(hash, hashes_of(site, ts_symbols_link(site->symbols, declaration, word))->label);
    }
    return ts_mix(hash, phrase.count);
}

/* A function's parameters are cut from its arguments, so those cover them. */
static uint64_t mix_declaration(uint64_t hash, const TsSite *site, const TsDeclaration *declaration)
{
    if (!declaration)
        return ts_mix(hash, 0);
    hash = ts_mix(hash, hashes_of_input(site, declaration->input)->file);
    hash = ts_mix(hash, hashes_of_input(site, declaration->outlined_in)->file);
    uint32_t facts[] = {declaration->flags,           declaration->name_offset,
                        declaration->body.start,      declaration->body.end,
                        declaration->extent.start,    declaration->extent.end,
                        declaration->parameters.count};
    hash = ts_mix(hash, ts_digest(facts, sizeof facts));
    TsPhrase phrases[] = {declaration->type, declaration->arguments, declaration->initialiser,
                          declaration->bit_width, declaration->constraint};
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++)
        hash = mix_phrase(hash, site, declaration, phrases[i]);
    for (uint32_t i = 0; i < declaration->template_parameters.count; i++) {
        const TsParameter *parameter = &declaration->template_parameters.items[i];
        hash = mix_phrase(mix_text(hash, parameter->name), site, declaration, parameter->type);
        hash = mix_phrase(hash, site, declaration, parameter->suffix);
        hash = mix_phrase(hash, site, declaration, parameter->value);
    }
    return hash;
}

static void hash_label(G_GNUC_UNUSED const TsSite *site, const TsSymbol *symbol, Hashes *hashes)
{
    uint64_t hash = mix_text(mix_text(symbol->kind, symbol->name), symbol->qualified_name);
    hash = mix_text(mix_text(hash, symbol->title), symbol->url);
    hashes->label = mix_text(hash, symbol->file ? symbol->file->listing_url : NULL);
}

static uint64_t file_hash(const TsSite *site, const TsSymbol *symbol)
{
    const TsFile *file = symbol->file;
    const TsInput *input = file->outline->input;
    uint64_t hash = ts_mix(hashes_of(site, symbol)->label, ts_digest(input->text, input->length));
    for (size_t i = 0; i < file->link_count; i++) {
        const TsLink *link = &file->links[i];
        uint64_t place =
            (uint64_t)link->offset << 32 | (uint64_t)link->length << 1 | link->declares;
        hash = ts_mix(hash ^ place, hashes_of(site, link->symbol)->label);
    }
    return mix_text(ts_mix(hash, input->is_c), file->include_name);
}

static void hash_mention(const TsSite *site, const TsSymbol *symbol, Hashes *hashes)
{
    uint64_t hash = ts_mix(hashes->label, hashes_of(site, symbol->parent)->label);
    hash = ts_mix(hash, (uint64_t)symbol->flags << 8 | symbol->access);
    const TsDeclaration *place = symbol->definition ? symbol->definition : symbol->declaration;
    if (place && symbol->kind != TS_SYMBOL_NAMESPACE)
        hash = ts_mix(ts_mix(hash, hashes_of_input(site, place->input)->label), place->line);
    hashes->mention = mix_text(hash, ts_site_doc(site, symbol)->brief);
    hashes->file = symbol->file ? file_hash(site, symbol) : 0;
}

static uint64_t mix_doc(uint64_t hash, const TsDoc *doc)
{
    hash = mix_text(mix_text(hash, doc->brief), doc->details);
    return ts_mix(mix_text(mix_text(hash, doc->brief_text), doc->details_text), doc->deprecated);
}

static void hash_own(const TsSite *site, const TsSymbol *symbol, Hashes *hashes)
{
    if (!symbol->url || symbol->is_external)
        return;
    uint64_t hash = mix_doc(hashes->mention, ts_site_doc(site, symbol));
    hash = mix_declaration(hash, site, symbol->declaration);
    if (symbol->definition != symbol->declaration)
        hash = mix_declaration(hash, site, symbol->definition);
    hash = mix_text(mix_text(hash, symbol->condition), symbol->members_url);
    hash = ts_mix(hash, symbol->hides_initialiser + 2 * symbol->shows_initialiser);
    hash = ts_mix(hash, hashes_of(site, symbol->related_to)->label);
    hash = ts_mix(hash, hashes_of(site, symbol->home)->label);
    if (symbol->member_group)
        hash = mix_doc(ts_mix(hash, hashes_of(site, symbol->member_group)->label),
                       ts_site_doc(site, symbol->member_group));
    TsSymbolList lists[] = {symbol->groups, symbol->overrides, symbol->overridden_by,
                            symbol->references, symbol->referenced_by};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        hash = mix_mentions(hash, site, lists[i]);
    const TsBackLink *origin = g_hash_table_lookup(site->back_links, symbol);
    hashes->own = origin ? mix_text(mix_text(hash, origin->label), origin->url) : hash;
}

static uint64_t mix_entry(uint64_t hash, const TsSite *site, const TsEntry *entry)
{
    hash = mix_text(ts_mix(hash, hashes_of(site, entry->symbol)->own), entry->anchor);
    for (size_t i = 0; i < entry->aliases.count; i++)
        hash = mix_text(hash, entry->aliases.items[i]);
    return entry->declaration == entry->symbol->declaration
               ? hash
               : mix_declaration(hash, site, entry->declaration);
}

static void hash_contents(const TsSite *site, const TsSymbol *symbol, Hashes *hashes)
{
    if (!symbol->url || !ts_symbol_is_compound(symbol))
        return;
    uint64_t hash = mix_mentions(hashes->own, site, symbol->compounds);
    /* Member groups of one title differ only in which members share them. */
    g_autoptr(GHashTable) first_members = NULL;
    for (uint32_t i = 0; i < symbol->entry_count; i++) {
        hash = mix_entry(hash, site, &symbol->entries[i]);
        TsSymbol *member = symbol->entries[i].symbol;
        if (!member->member_group)
            continue;
        first_members = first_members ? first_members : g_hash_table_new(NULL, NULL);
        if (!g_hash_table_contains(first_members, member->member_group))
            g_hash_table_insert(first_members, member->member_group, member);
        hash = ts_mix(
            hash, hashes_of(site, g_hash_table_lookup(first_members, member->member_group))->label);
    }
    /* A hidden member can still make its class abstract. */
    for (uint32_t i = 0; ts_symbol_is_class(symbol) && i < symbol->children.count; i++)
        hash = ts_mix(hash, symbol->children.items[i]->flags);
    hashes->contents = hash;
}

static void take_turn(size_t turn, G_GNUC_UNUSED unsigned thread, void *context)
{
    const Pass *pass = context;
    TsSymbolList all = ts_symbols_all(pass->site->symbols);
    for (size_t i = turn * SYMBOLS_PER_TURN; i < MIN((turn + 1) * SYMBOLS_PER_TURN, all.count); i++)
        pass->hash(pass->site, all.items[i], &pass->site->fingerprints->of[i]);
}

static void hash_graphs(const TsSite *site, const TsSymbol *symbol)
{
    struct TsFingerprints *graphs = site->fingerprints;
    for (uint32_t i = 0; i < symbol->base_count; i++) {
        const TsBase *base = &symbol->bases[i];
        uint64_t edge =
            ts_mix(hashes_of(site, symbol)->label, hashes_of(site, base->symbol)->label);
        for (uint32_t j = 0; j < base->clause->name.count; j++) {
            const TsWord *word = &base->clause->name.words[j];
            edge = ts_mix(edge ^ word->flags, ts_digest(word->text, word->length));
        }
        graphs->inheritance = ts_mix(graphs->inheritance, ts_mix(edge, base->clause->access));
    }
    for (size_t i = 0; symbol->file && i < symbol->file->outline->include_count; i++) {
        const TsInclusion *inclusion = &symbol->file->includes[i];
        uint64_t edge =
            ts_mix(hashes_of(site, symbol)->label, hashes_of(site, inclusion->file)->label);
        edge = mix_text(ts_mix(edge, inclusion->line->is_quoted), inclusion->line->name);
        graphs->inclusion = ts_mix(graphs->inclusion, edge);
    }
}

void ts_fingerprints_take(TsSite *site)
{
    TsSymbolList all = ts_symbols_all(site->symbols);
    site->fingerprints = TS_NEW(site->arena, struct TsFingerprints, 1);
    site->fingerprints->of = TS_NEW(site->arena, Hashes, all.count);
    Pass passes[] = {
        {site, hash_label}, {site, hash_mention}, {site, hash_own}, {site, hash_contents}};
    for (size_t i = 0; i < G_N_ELEMENTS(passes); i++)
        ts_parallel_for(all.count / SYMBOLS_PER_TURN + 1, take_turn, &passes[i]);
    for (uint32_t i = 0; i < all.count; i++)
        hash_graphs(site, all.items[i]);
}

uint64_t ts_symbol_fingerprint(const TsSite *site, const TsSymbol *symbol)
{
    return hashes_of(site, symbol)->own;
}

static uint64_t mix_breadcrumb(uint64_t hash, const TsSite *site, const TsSymbol *symbol)
{
    for (const TsNavNode *node = site->nodes[symbol->id]; node; node = node->parent)
        hash = mix_text(mix_text(hash, node->label), node->url);
    return hash;
}

static uint64_t mix_ancestors(uint64_t hash, TsPage *page, const TsSymbol *class)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    TsList classes = {0};
    ts_list_add(page->arena, &classes, class);
    for (size_t i = 0; i < classes.count; i++) {
        const TsSymbol *next = classes.items[i];
        hash = ts_mix(hash, hashes_of(page->site, next)->contents);
        for (uint32_t j = 0; j < next->base_count; j++)
            if (next->bases[j].symbol && g_hash_table_add(seen, next->bases[j].symbol))
                ts_list_add(page->arena, &classes, next->bases[j].symbol);
    }
    return hash;
}

uint64_t ts_compound_fingerprint(TsPage *page, const void *subject)
{
    const TsSite *site = page->site;
    const TsSymbol *symbol = subject;
    uint64_t hash = mix_breadcrumb(hashes_of(site, symbol)->contents, site, symbol);
    for (uint32_t i = 0; i < symbol->compounds.count; i++)
        if (ts_is_inlined(site->config, symbol, symbol->compounds.items[i]))
            hash = ts_mix(hash, hashes_of(site, symbol->compounds.items[i])->contents);
    if (symbol->file)
        return ts_mix(hash, site->fingerprints->inclusion);
    if (symbol->base_count > 0)
        hash = mix_ancestors(hash, page, symbol);
    bool has_diagram = symbol->base_count > 0 || symbol->derived.count > 0;
    return has_diagram ? ts_mix(hash, site->fingerprints->inheritance) : hash;
}

uint64_t ts_listing_fingerprint(TsPage *page, const void *subject)
{
    return mix_breadcrumb(hashes_of(page->site, subject)->file, page->site, subject);
}
