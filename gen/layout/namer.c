#include "layout/namer.h"

#include <stdlib.h>
#include <string.h>

/* Keywords of C and C++, and lower-case macros of common headers and compilers. Sorted. */
static const char *const reserved_words[] = {
    "alignas",
    "alignof",
    "and",
    "and_eq",
    "asm",
    "auto",
    "bitand",
    "bitor",
    "bool",
    "break",
    "case",
    "catch",
    "char",
    "class",
    "co_await",
    "co_return",
    "co_yield",
    "compl",
    "complex",
    "concept",
    "const",
    "const_cast",
    "consteval",
    "constexpr",
    "constinit",
    "continue",
    "decltype",
    "default",
    "delete",
    "do",
    "double",
    "dynamic_cast",
    "else",
    "enum",
    "errno",
    "explicit",
    "export",
    "extern",
    "false",
    "float",
    "for",
    "friend",
    "goto",
    "i386",
    "if",
    "imaginary",
    "inline",
    "int",
    "linux",
    "long",
    "mips",
    "mutable",
    "namespace",
    "new",
    "noexcept",
    "noreturn",
    "not",
    "not_eq",
    "nullptr",
    "operator",
    "or",
    "or_eq",
    "private",
    "protected",
    "public",
    "register",
    "reinterpret_cast",
    "requires",
    "restrict",
    "return",
    "short",
    "signed",
    "sizeof",
    "sparc",
    "static",
    "static_assert",
    "static_cast",
    "stderr",
    "stdin",
    "stdout",
    "struct",
    "switch",
    "template",
    "this",
    "thread_local",
    "throw",
    "true",
    "try",
    "typedef",
    "typeid",
    "typename",
    "typeof",
    "typeof_unqual",
    "union",
    "unix",
    "unsigned",
    "using",
    "virtual",
    "void",
    "volatile",
    "while",
    "xor",
    "xor_eq",
};

/* The variables of the generated functions, which a count, offset or table must not hide.
 * tests/codec/test_names.py tries every word of the templates, so a missing one is found. */
static const char *const template_locals[] = {
    "at",  "bits", "i",     "in",      "item",  "memcpy", "memset",
    "out", "size", "start", "swapped", "value", NULL,
};

static int compare_word(const void *word, const void *entry)
{
    return strcmp(word, *(const char *const *)entry);
}

static bool is_reserved(const char *word)
{
    return bsearch(word, reserved_words, G_N_ELEMENTS(reserved_words), sizeof *reserved_words,
                   compare_word) ||
           g_str_has_suffix(word, "_t");
}

char *ts_join_words(TsArena *arena, bool is_upper, const char *first, const char *second,
                    const char *third)
{
    const char *words[] = {first, second, third};
    char *name = ts_arena_alloc(arena, strlen(first) + (second ? strlen(second) : 0) +
                                           (third ? strlen(third) : 0) + 4);
    char *at = name;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (words[i] && i > 0)
            *at++ = '_';
        for (const char *letter = words[i]; letter && *letter; letter++) {
            char flip = is_upper ? 'a' : 'A';
            bool flips = *letter >= flip && *letter <= flip + ('z' - 'a');
            *at++ = (char)(*letter == '-' ? '_' : flips ? *letter ^ ('a' - 'A') : *letter);
        }
    }
    return name;
}

void ts_report_clash(TsNamer *namer, const char *name, const TsInfo *origin, const TsInfo *rival)
{
    if (namer->reported == origin)
        return;
    namer->reported = origin;
    ts_error(namer->layout->diagnostics, origin->location,
             "this needs the C name '%s', which is %s; rename %s", name,
             rival ? "taken" : "reserved", rival ? "one of the two" : "it");
    if (rival)
        ts_note(namer->layout->diagnostics, rival->location, "it is taken by this");
}

const char *ts_take_name(TsNamer *namer, TsCKind kind, const TsInfo *origin, const char *first,
                         const char *second, const char *third)
{
    TsLayout *layout = namer->layout;
    TsCName *name = TS_NEW(layout->arena, TsCName, 1);
    bool is_upper = kind == TS_C_MACRO || kind == TS_C_ENUMERATOR;
    *name =
        (TsCName){ts_join_words(layout->arena, is_upper, first, second, third), kind, origin, 0};
    const TsCName *rival = g_hash_table_lookup(layout->c_names, name->name);
    if (rival ||
        (kind == TS_C_TYPE && is_reserved(name->name) && !g_str_has_suffix(name->name, "_t")))
        ts_report_clash(namer, name->name, origin, rival ? rival->origin : NULL);
    else
        g_hash_table_insert(layout->c_names, (char *)name->name, name);
    ts_list_add(layout->arena, &namer->schema->c_names, name);
    return name->name;
}

const char *ts_take_function(TsNamer *namer, const TsInfo *origin, const char *stem,
                             const char *verb, TsTakes takes)
{
    const char *name = ts_take_name(namer, TS_C_FUNCTION, origin, stem, verb, NULL);
    TsList names = namer->schema->c_names;
    ((TsCName *)names.items[names.count - 1])->takes = takes;
    return name;
}

static bool has_a_prefix(const TsNamer *namer, const char *word)
{
    TS_EACH(const TsSchema, schema, namer->schema->closure)
        if (word[0] == schema->c.prefix[0] && g_str_has_prefix(word, schema->c.prefix) &&
            word[strlen(schema->c.prefix)] == '_')
            return true;
    return strncmp(word, "tsm_", 4) == 0;
}

const char *ts_local_name(const TsNamer *namer, const char *name, bool is_variable)
{
    char *word = ts_join_words(namer->layout->arena, false, name, NULL, NULL);
    if (is_reserved(word) || has_a_prefix(namer, word) ||
        (is_variable && g_strv_contains(template_locals, word)))
        word[strlen(word)] = '_';
    return word;
}
