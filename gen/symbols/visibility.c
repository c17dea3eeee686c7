/* Which symbols the site shows. It shows all that Doxygen does, and also documented symbols whose
 * file or namespace merely lacks a comment. */
#include "symbols/table.h"

/* A pattern may match the name with any number of its scopes. */
static bool is_excluded_by_name(const TsConfig *config, const TsSymbol *symbol)
{
    if (config->exclude_symbols.count == 0)
        return false;
    const char *name = symbol->qualified_name;
    g_autofree char *general =
        g_str_has_suffix(symbol->name, ">") ? g_strndup(name, strcspn(name, "<")) : NULL;
    for (name = general ? general : name;; name += strlen("::")) {
        if (ts_patterns_match(config->exclude_symbols, name))
            return true;
        if (!(name = strstr(name, "::")))
            return false;
    }
}

static bool is_private(const TsConfig *config, const TsSymbol *symbol)
{
    return symbol->access == TS_ACCESS_PRIVATE && !config->extract_private &&
           !(config->extract_priv_virtual && (symbol->flags & TS_IS_VIRTUAL) &&
             symbol->is_documented);
}

static bool is_left_out_by_kind(const TsConfig *config, const TsSymbol *symbol)
{
    bool is_in_class = symbol->parent && ts_symbol_is_class(symbol->parent);
    if (symbol->kind == TS_SYMBOL_NAMESPACE)
        return (symbol->flags & TS_IS_UNNAMED) && !config->extract_anon_nspaces;
    if (ts_symbol_is_class(symbol))
        return !config->extract_local_classes &&
               symbol->declaration->input->kind == TS_INPUT_SOURCE;
    if (symbol->flags & TS_IS_FRIEND)
        return config->hide_friend_compounds &&
               (symbol->kind == TS_SYMBOL_FRIEND_CLASS || !symbol->is_documented);
    return (symbol->flags & TS_IS_STATIC) && !is_in_class && !config->extract_static;
}

/* Whether anything but the lack of a comment keeps it out. Its parent has been decided. */
static bool is_allowed(const TsConfig *config, const TsSymbol *symbol)
{
    if (symbol->is_hidden || symbol->is_external)
        return false;
    if (!symbol->declaration)
        return true;
    return (!symbol->parent || ts_node(symbol->parent)->is_shown) && !is_private(config, symbol) &&
           !is_left_out_by_kind(config, symbol) && !is_excluded_by_name(config, symbol);
}

static bool inherits_documentation(const TsSymbol *symbol)
{
    enum {
        FURTHEST = 200
    };
    for (unsigned i = 0; i < FURTHEST && symbol->overrides.count > 0; i++)
        if ((symbol = symbol->overrides.items[0])->is_documented)
            return true;
    return false;
}

static bool is_wanted(const TsConfig *config, const TsSymbol *symbol, const bool *has_text)
{
    if (config->extract_all || has_text[symbol->id])
        return true;
    if (ts_symbol_is_class(symbol) || symbol->kind == TS_SYMBOL_CONCEPT)
        return !config->hide_undoc_classes;
    if (ts_is_member(symbol))
        return symbol->kind == TS_SYMBOL_ENUMERATOR || !config->hide_undoc_members;
    return symbol->kind != TS_SYMBOL_NAMESPACE && symbol->kind != TS_SYMBOL_FILE;
}

static void mark_with_text(const TsSymbols *symbols, const TsSymbol *symbol, bool *has_text)
{
    has_text[symbol->id] = true;
    if (!symbol->declaration)
        return;
    if (symbol->parent)
        has_text[symbol->parent->id] = true;
    else if (ts_is_member(symbol) && symbol->groups.count == 0)
        for (uint32_t i = 0; i < symbol->declaration_count; i++)
            has_text[ts_symbols_file(symbols, symbol->declarations[i]->input)->id] = true;
    TS_EACH(TsSymbol, holder, ts_node(symbol)->holders)
        has_text[holder->id] = true;
}

static bool has_page_to_stand_on(const TsSymbols *symbols, const TsSymbol *symbol)
{
    if (symbol->parent)
        return ts_node(symbol->parent)->is_shown;
    if (!ts_is_member(symbol) ||
        (symbol->related_to && !symbol->is_also_related && ts_node(symbol->related_to)->is_shown))
        return true;
    for (uint32_t i = 0; i < symbol->groups.count; i++)
        if (ts_node(symbol->groups.items[i])->is_shown)
            return true;
    for (uint32_t i = 0; i < symbol->declaration_count; i++)
        if (ts_node(ts_symbols_file(symbols, symbol->declarations[i]->input))->is_shown)
            return true;
    return false;
}

bool ts_has_listing(const TsConfig *config, const TsSymbol *file)
{
    TsInputKind kind = file->file->outline->input->kind;
    return !file->is_hidden &&
           (kind == TS_INPUT_HEADER ? config->source_browser || config->verbatim_headers
                                    : kind == TS_INPUT_SOURCE && config->source_browser);
}

/* Doxygen gives an empty page to a file of prose. We do only to keep links to it alive. */
static bool is_needless_file(const TsConfig *config, const TsSymbol *symbol)
{
    TsInputKind kind = symbol->file->outline->input->kind;
    return kind == TS_INPUT_SCHEMA ||
           (kind != TS_INPUT_HEADER && kind != TS_INPUT_SOURCE && !config->doxyfile[0]);
}

static void show_directories(const TsSymbols *symbols)
{
    for (uint32_t i = 0; i < symbols->all.count; i++) {
        const TsSymbol *symbol = symbols->all.items[i];
        if (symbol->kind == TS_SYMBOL_DIRECTORY)
            ts_node(symbol)->is_shown = false;
        if (symbol->file && (ts_node(symbol)->is_shown || ts_has_listing(symbols->config, symbol)))
            for (const TsSymbol *above = symbol->parent; above; above = above->parent)
                ts_node(above)->is_shown = true;
    }
}

void ts_decide_visibility(TsSymbols *symbols)
{
    const TsConfig *config = symbols->config;
    TsSymbolList all = symbols->all;
    for (uint32_t i = 0; i < all.count; i++)
        ts_node(all.items[i])->is_shown =
            is_allowed(config, all.items[i]) &&
            !(all.items[i]->file && is_needless_file(config, all.items[i]));

    /* Children come after their parents, so going backwards carries text up to the top. */
    g_autofree bool *has_text = g_new0(bool, all.count);
    for (uint32_t i = all.count; i-- > 0;) {
        const TsSymbol *symbol = all.items[i];
        if (ts_node(symbol)->is_shown && (has_text[i] || symbol->is_documented ||
                                          (config->inherit_docs && inherits_documentation(symbol))))
            mark_with_text(symbols, symbol, has_text);
        else if (ts_node(symbol)->is_shown && ts_symbol_is_class(symbol) && symbol->parent &&
                 symbol->parent->kind == TS_SYMBOL_NAMESPACE && !config->hide_undoc_classes)
            has_text[symbol->parent->id] = true; /* Its page needs that of its namespace. */
    }
    for (uint32_t i = 0; i < all.count; i++)
        ts_node(all.items[i])->is_shown &= is_wanted(config, all.items[i], has_text);
    for (uint32_t i = 0; i < all.count; i++) {
        const TsSymbol *symbol = all.items[i];
        if (symbol->declaration && !has_page_to_stand_on(symbols, symbol))
            ts_node(symbol)->is_shown = false;
    }
    show_directories(symbols);
}
