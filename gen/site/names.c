#include "site/names.h"

enum {
    LINE_ID_DIGITS = 5
};

const char *ts_kind_word(const TsSymbol *symbol)
{
    static const char *const words[] = {
        [TS_SYMBOL_NAMESPACE] = "namespace", [TS_SYMBOL_CLASS] = "class",
        [TS_SYMBOL_STRUCT] = "struct",       [TS_SYMBOL_UNION] = "union",
        [TS_SYMBOL_CONCEPT] = "concept",     [TS_SYMBOL_FILE] = "file",
        [TS_SYMBOL_DIRECTORY] = "directory", [TS_SYMBOL_GROUP] = "group",
        [TS_SYMBOL_PAGE] = "page",           [TS_SYMBOL_EXAMPLE] = "example",
        [TS_SYMBOL_ENUM] = "enum",           [TS_SYMBOL_ENUMERATOR] = "enumerator",
        [TS_SYMBOL_FUNCTION] = "function",   [TS_SYMBOL_VARIABLE] = "variable",
        [TS_SYMBOL_TYPEDEF] = "typedef",     [TS_SYMBOL_MACRO] = "macro",
        [TS_SYMBOL_FRIEND_CLASS] = "friend", [TS_SYMBOL_MEMBER_GROUP] = "section",
        [TS_SYMBOL_SECTION] = "section",
    };
    return words[symbol->kind];
}

bool ts_is_path(const TsSymbol *symbol)
{
    return symbol->kind == TS_SYMBOL_FILE || symbol->kind == TS_SYMBOL_DIRECTORY;
}

const char *ts_short_name(const TsSymbol *symbol)
{
    return symbol->title && *symbol->title ? symbol->title : symbol->name;
}

const char *ts_full_name(const TsSite *site, const TsSymbol *symbol)
{
    bool is_qualified =
        ts_is_path(symbol) ? site->config->full_path_names
                           : !site->config->hide_scope_names || symbol->kind == TS_SYMBOL_NAMESPACE;
    return is_qualified && !symbol->title ? symbol->qualified_name : ts_short_name(symbol);
}

const char *ts_index_name(const TsSite *site, const TsSymbol *symbol)
{
    for (size_t i = 0; i < site->config->ignore_prefix.count; i++) {
        const char *prefix = site->config->ignore_prefix.items[i];
        if (g_str_has_prefix(symbol->name, prefix) && symbol->name[strlen(prefix)])
            return symbol->name + strlen(prefix);
    }
    return symbol->name;
}

const TsSymbol *ts_member_owner(const TsSite *site, const TsSymbol *member)
{
    const TsSymbol *owner = member->parent;
    if (owner && owner->kind == TS_SYMBOL_ENUM)
        owner = owner->parent;
    return owner ? owner : ts_symbols_file(site->symbols, member->declaration->outlined_in);
}

int ts_compare_names(const char *left, const char *right)
{
    int order = strcasecmp(left, right);
    return order ? order : strcmp(left, right);
}

static int compare_symbols(const void *left_item, const void *right_item)
{
    const TsSymbol *left = *(const TsSymbol *const *)left_item;
    const TsSymbol *right = *(const TsSymbol *const *)right_item;
    int order = ts_compare_names(ts_short_name(left), ts_short_name(right));
    return order ? order : (left->id > right->id) - (left->id < right->id);
}

void ts_sort_symbols(TsList symbols)
{
    if (symbols.count > 1)
        qsort(symbols.items, symbols.count, sizeof *symbols.items, compare_symbols);
}

void ts_append_number(GString *out, uint32_t number, int least_digits)
{
    char digits[16];
    char *end = digits + sizeof digits;
    char *at = end;
    for (; number > 0 || end - at < least_digits; number /= 10)
        *--at = (char)('0' + number % 10);
    ts_escape_none(out, at, (size_t)(end - at));
}

void ts_append_line_id(GString *out, uint32_t line)
{
    ts_append_number(g_string_append_c(out, 'l'), line, LINE_ID_DIGITS);
}

TsPlace ts_symbol_place(TsPage *page, const TsSymbol *symbol)
{
    const TsDeclaration *where = symbol->definition ? symbol->definition : symbol->declaration;
    /* A namespace is opened in many places, and none of them defines it. */
    if (!where || symbol->kind == TS_SYMBOL_NAMESPACE)
        return (TsPlace){0};
    TsPlace place = {ts_symbols_file(page->site->symbols, where->input), where->line, NULL};
    if (place.file && place.file->file->listing_url) {
        ts_page_put(page, place.file->file->listing_url);
        ts_page_put(page, "#");
        ts_append_line_id(page->scratch, place.line);
        place.url = ts_page_take(page);
    }
    return place;
}
