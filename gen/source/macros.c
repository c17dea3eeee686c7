#include "source/macros.h"

#include <string.h>

/* What macros and #includes within braces may add to a file, beyond 16 times its size. */
enum {
    MOST_ADDED_WORDS = 4 << 20
};

static guint word_hash(gconstpointer key)
{
    const TsWord *word = key;
    uint64_t hash = word->length, chunk;
    uint32_t at = 0;
    for (; at + sizeof chunk <= word->length; at += sizeof chunk) {
        memcpy(&chunk, word->text + at, sizeof chunk);
        hash = (hash ^ chunk) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    for (; at < word->length; at++)
        hash = hash * 33 + (unsigned char)word->text[at];
    return (guint)hash;
}

static gboolean word_equal(gconstpointer left, gconstpointer right)
{
    const TsWord *a = left, *b = right;
    return a->length == b->length && memcmp(a->text, b->text, a->length) == 0;
}

static uint32_t filter_bit(const TsWord *name)
{
    const unsigned char *text = (const unsigned char *)name->text;
    uint32_t sample = text[0] | text[name->length / 2] << 8 | text[MAX(name->length, 1) - 1] << 16 |
                      name->length << 24;
    return sample * UINT32_C(0x9E3779B1) >> 17;
}

static void filter_add(TsNameFilter *filter, const TsWord *name)
{
    uint32_t bit = filter_bit(name);
    filter->bits[bit / 64] |= UINT64_C(1) << bit % 64;
}

static bool filter_has(const TsNameFilter *filter, uint32_t bit)
{
    return filter->bits[bit / 64] >> bit % 64 & 1;
}

GHashTable *ts_word_table_new(void)
{
    return g_hash_table_new(word_hash, word_equal);
}

TsMacro ts_macro_read(const char *text, const TsToken *name, const TsToken *end)
{
    TsMacro macro = {.name = ts_word_of(text, name), .text = text, .body = name + 1, .end = end};
    if (macro.body < end && macro.body->code == '(' &&
        !(macro.body->flags & TS_TOKEN_AFTER_SPACE)) {
        macro.parameters = macro.body;
        while (macro.body < end && macro.body[-1].code != ')')
            macro.body++;
    }
    return macro;
}

static void share(TsSharedMacros *shared, TsMacro *macro)
{
    TsMacro *last = g_hash_table_lookup(shared->by_name, &macro->name);
    if (!last) {
        g_hash_table_add(shared->by_name, macro);
        filter_add(&shared->filter, &macro->name);
        return;
    }
    /* The chain's head stays first, so that PREDEFINED always wins. */
    macro->next = last->next;
    last->next = macro;
}

/* `A` means `A=1`; otherwise the first `=` or `:=` stands where a #define has a space. */
static void predefine(TsSharedMacros *shared, TsArena *arena, const char *setting)
{
    char *text = ts_arena_printf(arena, "%s%s", setting, strchr(setting, '=') ? "" : "=1");
    char *equals = strchr(text, '=');
    bool is_fixed = equals > text && equals[-1] == ':';
    equals[0] = equals[-is_fixed] = ' ';
    TsTokens tokens = ts_tokens_read(text, strlen(text), false);
    g_array_append_val(shared->predefined_tokens, tokens);
    if (tokens.count == 0)
        return;
    TsMacro *macro = TS_NEW(arena, TsMacro, 1);
    *macro = ts_macro_read(text, tokens.items, tokens.items + tokens.count);
    macro->is_fixed = is_fixed;
    share(shared, macro);
}

void ts_shared_macros_init(TsSharedMacros *shared, TsArena *arena, const TsConfig *config)
{
    *shared = (TsSharedMacros){config, ts_word_table_new(),
                               .predefined_tokens = g_array_new(false, false, sizeof(TsTokens))};
    g_array_set_clear_func(shared->predefined_tokens, (GDestroyNotify)ts_tokens_free);
    for (size_t i = 0; i < config->predefined.count; i++)
        predefine(shared, arena, config->predefined.items[i]);
}

void ts_shared_macros_clear(TsSharedMacros *shared)
{
    g_hash_table_unref(shared->by_name);
    g_array_unref(shared->predefined_tokens);
}

TsMacros ts_macros_begin(TsSharedMacros *shared, TsUnit *unit, TsArena *arena, TsHeaderSet *visible)
{
    return (TsMacros){shared,
                      unit,
                      arena,
                      ts_word_table_new(),
                      .visible = visible,
                      .words_left = MOST_ADDED_WORDS + 16 * unit->tokens.count};
}

void ts_macros_clear(TsMacros *macros)
{
    g_hash_table_unref(macros->own);
    g_free(macros->likely.bits);
}

const TsMacro *ts_macros_find(const TsMacros *macros, const TsWord *name)
{
    uint32_t bit = filter_bit(name);
    bool may_be_shared = filter_has(&macros->shared->filter, bit);
    if (!may_be_shared && !filter_has(&macros->filter, bit))
        return NULL;
    const TsMacro *macro = g_hash_table_lookup(macros->own, name);
    if (macro || !may_be_shared)
        return macro && !macro->is_undefined ? macro : NULL;
    for (macro = g_hash_table_lookup(macros->shared->by_name, name); macro; macro = macro->next)
        if (!macro->owner || (macro->owner != macros->unit && !macro->is_undefined &&
                              ts_header_set_has(*macros->visible, macro->owner->number)))
            return macro;
    return NULL;
}

bool ts_macros_is_likely(TsMacros *macros, const TsWord *name)
{
    const TsMacro *macro = g_hash_table_lookup(macros->shared->by_name, name);
    if (!macro || macros->is_collecting || g_hash_table_contains(macros->own, name))
        return false;
    if (!macros->likely.bits) {
        ts_header_set_add(&macros->likely, 0); /* No header has this number. */
        ts_unit_add_likely_headers(macros->unit, &macros->likely);
    }
    for (; macro; macro = macro->next)
        if (macro->owner && macro->owner != macros->unit && !macro->is_undefined &&
            ts_header_set_has(macros->likely, macro->owner->number))
            return true;
    return false;
}

void ts_macros_define(TsMacros *macros, TsMacro macro)
{
    if (ts_macros_find(macros, &macro.name))
        return;
    macro.owner = macros->unit;
    TsMacro *kept = ts_arena_copy(macros->arena, &macro, sizeof macro);
    g_hash_table_add(macros->own, kept);
    filter_add(&macros->filter, &kept->name);
    if (macros->is_collecting)
        share(macros->shared, kept);
}

void ts_macros_undefine(TsMacros *macros, const TsWord *name)
{
    const TsMacro *found = ts_macros_find(macros, name);
    if (!found || found->is_fixed)
        return;
    TsMacro *own = g_hash_table_lookup(macros->own, name);
    if (!own) {
        own = TS_NEW(macros->arena, TsMacro, 1);
        own->name = *name;
        g_hash_table_add(macros->own, own);
    }
    own->is_undefined = true;
}

/* Such a macro opens or closes a scope, so the outline would be wrong without it. */
static bool shapes_scopes(const TsMacro *macro)
{
    int depth = 0;
    for (const TsToken *token = macro->body; token < macro->end; token++) {
        if (token->code == TS_KW_NAMESPACE && depth == 0)
            return true;
        depth += (token->code == '{') - (token->code == '}');
    }
    return depth != 0;
}

bool ts_macros_expands(const TsMacros *macros, const TsWord *name, bool is_in_code)
{
    const TsConfig *config = macros->shared->config;
    const TsMacro *macro = ts_macros_find(macros, name);
    if (!macro || ((is_in_code || !config->macro_expansion) && !shapes_scopes(macro)))
        return false;
    if (!config->macro_expansion || !config->expand_only_predef || !macro->owner)
        return true;
    for (size_t i = 0; i < config->expand_as_defined.count; i++)
        if (ts_word_is(name, config->expand_as_defined.items[i]))
            return true;
    return false;
}
