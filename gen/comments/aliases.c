#include "comments/text.h"

#include <string.h>

/* Makes a use that expands to nothing count against the limit too. */
enum {
    COST_OF_A_USE = 16,
    MAX_ARGUMENTS = 99
};

struct TsAliases {
    GHashTable *bodies; /* by `name` or `name{count}`; `name{` says that it takes arguments */
};

typedef struct {
    const TsAliases *aliases;
    const char *active[TS_MAX_ALIAS_DEPTH]; /* within its own body, a name is the built-in one */
    size_t depth;
    size_t spent_bytes;
    bool failed;
} Expansion;

static void expand(Expansion *expansion, GString *out, const char *text);

TsAliases *ts_aliases_new(TsArena *arena, TsStrings definitions)
{
    if (!definitions.count)
        return NULL;
    TsAliases *aliases = TS_NEW(arena, TsAliases, 1);
    aliases->bodies = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < definitions.count; i++) {
        const char *definition = definitions.items[i], *sign = strchr(definition, '=');
        if (!sign)
            continue;
        g_autoptr(GString) body = g_string_new(NULL);
        ts_text_clean(body, sign + 1, strlen(sign + 1), 1);
        g_string_replace(body, "^^", "\r", 0);
        char *name = g_strstrip(ts_arena_copy(arena, definition, (size_t)(sign - definition)));
        g_hash_table_insert(aliases->bodies, name, ts_arena_strdup(arena, body->str));
        if (strchr(name, '{'))
            g_hash_table_add(aliases->bodies, ts_arena_copy(arena, name, strcspn(name, "{") + 1));
    }
    return aliases;
}

void ts_aliases_free(TsAliases *aliases)
{
    if (aliases)
        g_hash_table_unref(aliases->bodies);
}

static bool spend(Expansion *expansion, size_t size_bytes)
{
    expansion->spent_bytes += size_bytes;
    expansion->failed |= expansion->spent_bytes > TS_MAX_ALIAS_BYTES;
    return !expansion->failed;
}

/* Splits `{a,b}` at its outer commas, and returns its end or NULL. */
static const char *read_arguments(Expansion *expansion, const char *at, GPtrArray *arguments)
{
    g_autoptr(GString) argument = g_string_new(NULL);
    int depth = 0;
    for (at++; *at && spend(expansion, 1); at++) {
        if (depth == 0 && (*at == ',' || *at == '}')) {
            g_ptr_array_add(arguments, g_strdup(argument->str));
            g_string_truncate(argument, 0);
            if (*at == '}')
                return at + 1;
            continue;
        }
        depth += (*at == '{') - (*at == '}');
        at += at[0] == '\\' && at[1] == ',';
        g_string_append_c(argument, *at);
    }
    return NULL;
}

/* Where no definition takes so many arguments, the last one keeps its commas. */
static const char *find_body(const Expansion *expansion, const char *name, GPtrArray *arguments)
{
    guint count = MIN(arguments->len, MAX_ARGUMENTS);
    for (; count > 0; count--) {
        g_autofree char *key = g_strdup_printf("%s{%u}", name, count);
        const char *body = g_hash_table_lookup(expansion->aliases->bodies, key);
        if (!body)
            continue;
        g_ptr_array_add(arguments, NULL);
        char *last = g_strjoinv(",", (char **)arguments->pdata + count - 1);
        g_ptr_array_set_size(arguments, (gint)count - 1);
        g_ptr_array_add(arguments, last);
        return body;
    }
    return NULL;
}

static void expand_nested(Expansion *expansion, GString *out, const char *text, const char *body)
{
    expansion->failed |= expansion->depth == TS_MAX_ALIAS_DEPTH;
    if (!spend(expansion, COST_OF_A_USE + strlen(text)))
        return;
    expansion->active[expansion->depth++] = body;
    expand(expansion, out, text);
    expansion->depth--;
}

static void substitute(Expansion *expansion, GString *out, const char *body, GPtrArray *arguments)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = body; *at && !expansion->failed; at++) {
        char *end = NULL;
        guint64 number =
            *at == '\\' && g_ascii_isdigit(at[1]) ? g_ascii_strtoull(at + 1, &end, 10) : 0;
        if (number >= 1 && number <= arguments->len) {
            expand_nested(expansion, text, arguments->pdata[number - 1], NULL);
            at = end - 1;
        } else {
            g_string_append_c(text, *at);
        }
    }
    expand_nested(expansion, out, text->str, body);
}

/* Expands the use of @p name that ends at @p at, if it is one. Returns its end, or NULL. */
static const char *expand_use(Expansion *expansion, GString *out, const char *name, const char *at)
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *key = *at == '{' ? g_strconcat(name, "{", NULL) : NULL;
    const char *end = key && g_hash_table_contains(expansion->aliases->bodies, key)
                          ? read_arguments(expansion, at, arguments)
                          : NULL;
    const char *body = end ? find_body(expansion, name, arguments) : NULL;
    if (!body) {
        body = g_hash_table_lookup(expansion->aliases->bodies, name);
        end = at;
        g_ptr_array_set_size(arguments, 0);
    }
    for (size_t i = 0; i < expansion->depth; i++)
        if (expansion->active[i] == body)
            return NULL;
    if (body)
        substitute(expansion, out, body, arguments);
    return body ? end : NULL;
}

static void expand(Expansion *expansion, GString *out, const char *text)
{
    bool in_code = false;
    for (const char *at = text; *at && !expansion->failed;) {
        const char *mark = at + strcspn(at, "\\@");
        g_string_append_len(out, at, mark - at);
        if (!*mark)
            return;
        const char *end = mark + 1 + strspn(mark + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
        g_autofree char *name = g_strndup(mark + 1, (size_t)(end - mark - 1));
        in_code = in_code ? !g_str_has_prefix(name, "end")
                          : strcmp(name, "code") == 0 || strcmp(name, "verbatim") == 0;
        bool is_address = *mark == '@' && mark > text && g_ascii_isalnum(mark[-1]);
        bool may_be_alias = *end == '{' || g_hash_table_contains(expansion->aliases->bodies, name);
        at = in_code || is_address || !may_be_alias ? NULL : expand_use(expansion, out, name, end);
        if (!at) {
            at = end + (!*name && (*end == '\\' || *end == '@'));
            g_string_append_len(out, mark, at - mark);
        }
    }
}

size_t ts_aliases_expand(const TsAliases *aliases, GString *text)
{
    if (!aliases || !strpbrk(text->str, "\\@"))
        return 0;
    Expansion expansion = {.aliases = aliases};
    g_autoptr(GString) out = g_string_sized_new(text->len);
    expand(&expansion, out, text->str);
    if (expansion.failed)
        return TS_MAX_ALIAS_BYTES + 1;
    g_string_assign(text, out->str);
    return expansion.spent_bytes;
}
