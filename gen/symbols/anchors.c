/* Doxygen's anchors: the MD5 of a member's definition, name and arguments, spelt its way. */
#include "symbols/dialect.h"

#include "source/words.h"

/* One way to spell one member. */
typedef struct {
    const TsSymbols *symbols;
    const TsSymbol *symbol;
    const TsDeclaration *typed;  /* Gives the type and the scope. */
    const TsDeclaration *argued; /* Gives the arguments and the template. */
    TsDialect dialect;
    bool shows_scope;
    GString *text;
} Spelling;

static void append_unnamed(const Spelling *spelling, const TsDeclaration *declaration)
{
    g_string_append_c(spelling->text, '@');
    if (spelling->dialect < TS_DOXYGEN_1_13) {
        size_t number = ts_input_number(spelling->symbols, declaration->outlined_in);
        g_string_append_printf(spelling->text, "%u",
                               spelling->symbols->inputs[number].unnamed_before +
                                   declaration->serial);
        return;
    }
    const TsInput *input = declaration->outlined_in;
    g_autofree char *key = g_strdup_printf(
        "%s:%u", ts_stripped_path(spelling->symbols->config, input->path), declaration->serial);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, (const guchar *)key, -1);
    guint8 digest[16];
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    for (size_t i = 0; i < sizeof digest; i++)
        g_string_append_printf(spelling->text, "%03o", digest[i]);
}

static void append_name(const Spelling *spelling, const TsDeclaration *declaration)
{
    GString *text = spelling->text;
    if (declaration->flags & TS_IS_MACRO_USE) {
        g_string_append_len(text, declaration->head.words->text, declaration->head.words->length);
    } else if (declaration->kind == TS_DECLARES_NAMESPACE && (declaration->flags & TS_IS_UNNAMED)) {
        g_string_append_printf(text, "anonymous_namespace{%s}", declaration->input->name);
    } else if (declaration->flags & TS_IS_UNNAMED) {
        append_unnamed(spelling, declaration);
    } else {
        size_t start = text->len;
        g_string_append(text, declaration->name);
        if (g_str_has_prefix(declaration->name, "operator "))
            ts_space_arguments(text, start, spelling->dialect);
        ts_append_spaced(text, declaration->specialisation, spelling->dialect);
    }
}

static void append_qualifier(const Spelling *spelling, const TsDeclaration *declaration)
{
    ts_append_spaced(spelling->text, declaration->qualifier, spelling->dialect);
    if (declaration->qualifier.count > 0)
        g_string_append(spelling->text, "::");
}

typedef enum {
    SCOPE_WITH_PARAMETERS, /* `Box< T, N >::` */
    SCOPE_PLAIN,
    SCOPE_OF_UNNAMED_TYPE, /* Keeps unnamed scopes in every dialect. */
} ScopeStyle;

static void append_scope(const Spelling *spelling, const TsSymbol *scope, ScopeStyle style)
{
    if (!scope)
        return;
    append_scope(spelling, scope->parent, style);
    const TsDeclaration *declaration = scope->declaration;
    if (ts_symbol_is_class(scope) && (scope->flags & TS_IS_UNNAMED) &&
        spelling->dialect < TS_DOXYGEN_1_18 && style != SCOPE_OF_UNNAMED_TYPE)
        return;
    if (ts_node(scope)->is_abroad)
        append_qualifier(spelling, declaration);
    append_name(spelling, declaration);
    TsParameters parameters = declaration->template_parameters;
    if (style == SCOPE_WITH_PARAMETERS && declaration->specialisation.count == 0 &&
        parameters.count > 0) {
        for (uint32_t i = 0; i < parameters.count; i++) {
            g_string_append(spelling->text, i == 0 ? "< " : ", ");
            g_string_append(spelling->text, parameters.items[i].name);
            if (!parameters.items[i].name[0])
                ts_append_spaced(spelling->text, parameters.items[i].type, spelling->dialect);
        }
        g_string_append(spelling->text, " >");
    }
    g_string_append(spelling->text, "::");
}

/* A definition outside its class has the scope that was written: its blocks and its qualifier. */
static void append_scoped_name(const Spelling *spelling, ScopeStyle style)
{
    const TsDeclaration *declaration = spelling->typed;
    const TsSymbol *scope = ts_symbols_of(spelling->symbols, declaration->scope);
    if (declaration->kind == TS_DECLARES_ENUMERATOR)
        scope = scope->parent;
    if (spelling->shows_scope && !(declaration->flags & TS_IS_FRIEND))
        append_scope(spelling, scope, style);
    if (spelling->shows_scope || (declaration->flags & TS_IS_FRIEND))
        append_qualifier(spelling, declaration);
    append_name(spelling, declaration);
}

static bool is_mark(const TsWord *word)
{
    return word->code == '*' || word->code == '&' || word->code == TS_OP_AND;
}

static bool is_dropped(const Spelling *spelling, const TsWord *word)
{
    switch (word->code) {
    case TS_KW_INLINE:
        return word->text[0] != '_';
    case TS_KW_EXPLICIT:
    case TS_KW_EXTERN:
    case TS_KW_MUTABLE:
        return true;
    case TS_KW_THREAD_LOCAL:
        return spelling->dialect >= TS_DOXYGEN_1_18 && word->text[0] == 't';
    default:
        return false;
    }
}

/* Doxygen holds the latest word back in case it is the name, so these get in front of it. */
static bool jumps_ahead(const Spelling *spelling, const TsWord *word)
{
    return word->code == TS_KW_STATIC || word->code == TS_KW_VIRTUAL ||
           word->code == TS_KW_FRIEND ||
           (word->code == TS_KW_CONSTEXPR && spelling->dialect < TS_DOXYGEN_1_13);
}

/* The words of a head as Doxygen collects them. */
static void collect_head(const Spelling *spelling, TsPhrase head, TsWords *words)
{
    bool is_held = false;
    for (uint32_t i = 0; i < head.count; i++) {
        TsWord word = head.words[i];
        if (is_dropped(spelling, &word))
            continue;
        if (word.kind == TS_TOKEN_STRING && word.text[0] == '"' && word.length == 3)
            word = (TsWord){word.text + 1, 1, .kind = TS_TOKEN_IDENTIFIER, .flags = word.flags};
        ts_words_add(words, word);
        if (!jumps_ahead(spelling, &word)) {
            is_held = ts_word_is_name(&word);
        } else if (is_held) {
            words->items[words->count - 1] = words->items[words->count - 2];
            words->items[words->count - 2] = word;
        }
    }
}

/* Outside `<...>`, a run of `*` and `&` touches what precedes it and is followed by a space. */
static void append_written_type(const Spelling *spelling, TsPhrase type)
{
    GString *text = spelling->text;
    int depth = 0;
    for (uint32_t i = 0; i < type.count; i++) {
        const TsWord *word = &type.words[i];
        bool is_spaced = word->flags & TS_TOKEN_AFTER_SPACE;
        if (i == 0)
            is_spaced = false;
        else if (word->code == '>' && word[-1].code == '>')
            is_spaced = true;
        else if (depth == 0 && is_mark(word) && !is_mark(word - 1))
            is_spaced = (spelling->typed->flags & TS_IS_LATER_NAME) && word[-1].code != '(';
        else if (depth == 0 && (word->code == '<' || word->code == '(' || word[-1].code == '('))
            is_spaced = false;
        else if (depth == 0 && ts_word_is_name(word) && word[-1].code != TS_OP_SCOPE)
            is_spaced = true;
        if (is_spaced)
            g_string_append_c(text, ' ');
        depth += (word->code == '<') - (word->code == '>');
        if (word->text[0] == '{' && word->length > 1) {
            const TsDeclaration *unnamed = spelling->typed->defined_type;
            append_scope(spelling, ts_symbols_of(spelling->symbols, unnamed->scope),
                         SCOPE_OF_UNNAMED_TYPE);
            append_unnamed(spelling, unnamed);
        } else {
            g_string_append_len(text, word->text, word->length);
        }
    }
}

/* Leaves out `skipped` if the type starts with it. */
static void append_head(const Spelling *spelling, uint8_t skipped)
{
    g_auto(TsWords) words = {0};
    collect_head(spelling, spelling->typed->head, &words);
    uint32_t first = words.count > 0 && words.items[0].code == skipped;
    if (words.count > first)
        append_written_type(spelling, (TsPhrase){words.items + first, words.count - first});
}

static void append_arguments(const Spelling *spelling, TsPhrase arguments, TsPhrase trailer)
{
    GString *text = spelling->text;
    size_t start = text->len;
    for (uint32_t i = 0; i < arguments.count; i++) {
        const TsWord *word = &arguments.words[i];
        bool is_in_trailer = trailer.count > 0 && word >= trailer.words;
        if (is_in_trailer && (word->code == TS_KW_THROW || word->code == '[')) {
            uint8_t closer = word->code == '[' ? ']' : ')';
            while (i + 1 < arguments.count &&
                   (arguments.words[i].code != closer || arguments.words[i + 1].code == closer))
                i++;
            continue;
        }
        if (i > 0 && ((word->flags & TS_TOKEN_AFTER_SPACE) ||
                      (is_in_trailer && word[-1].code == TS_OP_ARROW)))
            g_string_append_c(text, ' ');
        g_string_append_len(text, word->text, word->length);
    }
    ts_space_arguments(text, start, spelling->dialect);
}

static void spell_function(const Spelling *spelling)
{
    GString *text = spelling->text;
    const TsDeclaration *typed = spelling->typed, *argued = spelling->argued;
    if (argued->flags & TS_IS_TEMPLATE)
        g_string_append_printf(text, "%u:", argued->template_parameters.count);
    size_t start = text->len;
    if (!(typed->flags & TS_IS_MACRO_USE))
        append_head(spelling, TS_KW_FRIEND);
    if (typed->qualifier.count > 0 && !(typed->flags & TS_IS_FRIEND))
        ts_space_arguments(text, start, spelling->dialect);
    else if (spelling->dialect >= TS_DOXYGEN_1_9_4)
        ts_space_result(text, start, spelling->dialect);
    if (text->len > start)
        g_string_append_c(text, ' ');
    append_scoped_name(spelling, SCOPE_WITH_PARAMETERS);
    append_name(spelling, argued);
    if (argued->flags & TS_IS_MACRO_USE)
        append_arguments(spelling, (TsPhrase){argued->head.words + 1, argued->head.count - 1},
                         (TsPhrase){0});
    else
        append_arguments(spelling,
                         argued->arguments.count ? argued->arguments : argued->initialiser,
                         argued->trailer);
    if (argued->constraint.count > 0 && spelling->dialect >= TS_DOXYGEN_1_9_4) {
        g_string_append_c(text, ' ');
        ts_phrase_append_written(text, argued->constraint);
    }
}

static bool is_function_pointer(const TsDeclaration *declaration)
{
    TsPhrase suffix = declaration->arguments;
    return suffix.count > 1 && suffix.words[0].code == ')' && suffix.words[1].code == '(';
}

/* A stray macro before `typedef struct` gets caught between two copies of the keyword. */
static void append_variable_head(const Spelling *spelling)
{
    TsPhrase head = spelling->typed->head;
    for (uint32_t i = 1; i + 1 < head.count; i++) {
        uint8_t next = head.words[i + 1].code;
        if (head.words[i].code != TS_KW_TYPEDEF ||
            (next != TS_KW_STRUCT && next != TS_KW_UNION && next != TS_KW_ENUM))
            continue;
        g_string_append(spelling->text, "typedef typedef");
        append_written_type(spelling, (TsPhrase){head.words, i});
        g_string_append_c(spelling->text, ' ');
        append_written_type(spelling, (TsPhrase){head.words + i + 1, head.count - i - 1});
        return;
    }
    append_head(spelling, TS_KW_STATIC);
}

static void spell_variable(const Spelling *spelling)
{
    GString *text = spelling->text;
    const TsDeclaration *declaration = spelling->typed;
    TsPhrase suffix = declaration->arguments;
    if (declaration->flags & TS_IS_TEMPLATE && declaration->qualifier.count == 0)
        g_string_append_printf(text, "%u:", declaration->template_parameters.count);
    size_t start = text->len;
    append_variable_head(spelling);
    bool is_pointer = is_function_pointer(declaration);
    if (suffix.count > 0 && suffix.words[0].code == ')')
        ts_space_arguments(text, start, spelling->dialect);
    if (is_pointer && spelling->dialect >= TS_DOXYGEN_1_18) {
        g_string_append_c(text, ')');
        suffix = (TsPhrase){suffix.words + 1, suffix.count - 1};
    }
    g_string_append_c(text, ' ');
    append_scoped_name(spelling, SCOPE_WITH_PARAMETERS);
    size_t suffix_start = text->len;
    append_arguments(spelling, suffix, (TsPhrase){0});
    if (is_pointer && spelling->dialect < TS_DOXYGEN_1_18)
        g_string_insert_c(text, (gssize)suffix_start + 1, ' ');
    append_name(spelling, declaration);
    append_arguments(spelling, suffix, (TsPhrase){0});
}

static void spell_alias(const Spelling *spelling)
{
    const TsDeclaration *declaration = spelling->typed;
    if (declaration->flags & TS_IS_TEMPLATE)
        g_string_append_printf(spelling->text, "%u:", declaration->template_parameters.count);
    g_string_append(spelling->text, "using ");
    append_scoped_name(spelling, SCOPE_WITH_PARAMETERS);
    bool says_typedef = spelling->dialect < TS_DOXYGEN_1_13 && spelling->shows_scope &&
                        declaration->scope && declaration->scope->kind == TS_DECLARES_NAMESPACE;
    g_string_append(spelling->text, says_typedef ? " = typedef " : " =  ");
    append_written_type(spelling, declaration->type);
    append_name(spelling, declaration);
}

static void spell_macro(const Spelling *spelling)
{
    const TsDeclaration *declaration = spelling->typed;
    g_string_append(spelling->text, "#define ");
    g_string_append(spelling->text, declaration->name);
    g_string_append(spelling->text, declaration->name);
    ts_append_spaced(spelling->text, declaration->arguments, spelling->dialect);
    if (declaration->serial > 0 && spelling->dialect >= TS_DOXYGEN_1_18)
        g_string_append_printf(spelling->text, ":%u", declaration->serial);
}

static void spell_enum(const Spelling *spelling)
{
    const TsDeclaration *declaration = spelling->typed;
    append_scoped_name(spelling, SCOPE_PLAIN);
    if (declaration->type.count > 0) {
        g_string_append(spelling->text, " : ");
        ts_phrase_append_written(spelling->text, declaration->type);
    }
    append_name(spelling, declaration);
}

static void spell_enumerator(const Spelling *spelling)
{
    if (!(spelling->symbol->parent->flags & TS_IS_SCOPED)) {
        g_string_append(spelling->text, "@ ");
        append_scoped_name(spelling, SCOPE_WITH_PARAMETERS);
    }
    append_name(spelling, spelling->typed);
}

static void spell_friend_class(const Spelling *spelling)
{
    append_head(spelling, TS_CODE_NONE);
    g_string_append_c(spelling->text, ' ');
    append_scoped_name(spelling, SCOPE_PLAIN);
    append_qualifier(spelling, spelling->typed);
    append_name(spelling, spelling->typed);
}

static void spell(const Spelling *spelling)
{
    const TsDeclaration *declaration = spelling->typed;
    bool has_value_list = declaration->kind == TS_DECLARES_VARIABLE &&
                          declaration->arguments.count > 0 &&
                          declaration->arguments.words->code == '(';
    g_string_truncate(spelling->text, 0);
    if (declaration->kind == TS_DECLARES_FUNCTION || has_value_list)
        spell_function(spelling);
    else if (declaration->kind == TS_DECLARES_MACRO)
        spell_macro(spelling);
    else if (declaration->kind == TS_DECLARES_ENUM)
        spell_enum(spelling);
    else if (declaration->kind == TS_DECLARES_ENUMERATOR)
        spell_enumerator(spelling);
    else if (declaration->kind == TS_DECLARES_FRIEND_CLASS)
        spell_friend_class(spelling);
    else if (declaration->flags & TS_IS_ALIAS)
        spell_alias(spelling);
    else
        spell_variable(spelling);
}

/* The anchors found so far for one member on one page. */
typedef struct {
    TsArena *arena;
    const char *prefix;
    TsStrings *anchors;
    GChecksum *checksum;
} Anchors;

static void hash_into(GString *anchor, const Spelling *spelling, GChecksum *checksum)
{
    spell(spelling);
    g_checksum_reset(checksum);
    g_checksum_update(checksum, (const guchar *)spelling->text->str, (gssize)spelling->text->len);
    g_string_append(anchor, g_checksum_get_string(checksum));
}

static void add_anchor(const Anchors *found, const Spelling *spelling)
{
    g_autoptr(GString) anchor = g_string_new(found->prefix);
    if (spelling->symbol->kind == TS_SYMBOL_ENUMERATOR) {
        Spelling outer = *spelling;
        outer.symbol = spelling->symbol->parent;
        outer.typed = outer.argued = outer.symbol->declaration;
        g_string_append_c(anchor, 'a');
        hash_into(anchor, &outer, found->checksum);
    }
    g_string_append_c(anchor, 'a');
    hash_into(anchor, spelling, found->checksum);
    for (size_t i = 0; i < found->anchors->count; i++)
        if (strcmp(found->anchors->items[i], anchor->str) == 0)
            return;
    ts_strings_add(found->arena, found->anchors,
                   ts_arena_copy(found->arena, anchor->str, anchor->len));
}

/* Most members read the same in every dialect, and need only one hash. */
static bool dialects_may_differ(const Spelling *spelling)
{
    const TsDeclaration *typed = spelling->typed;
    if (typed->serial > 0 || typed->defined_type || spelling->argued->constraint.count > 0 ||
        (typed->flags & (TS_IS_UNNAMED | TS_IS_ALIAS | TS_IS_CONSTEXPR)) ||
        is_function_pointer(typed) || (typed->scope && (typed->scope->flags & TS_IS_UNNAMED)) ||
        strstr(spelling->text->str, "> >"))
        return true;
    for (uint32_t i = 0; i < typed->head.count; i++) {
        const TsWord *word = &typed->head.words[i];
        if (word->code == TS_KW_THREAD_LOCAL ||
            (typed->kind == TS_DECLARES_FUNCTION && (is_mark(word) || word->code == '<')))
            return true;
    }
    return false;
}

static void add_dialects(const Anchors *found, Spelling spelling, const TsDeclaration *typed,
                         const TsDeclaration *argued)
{
    spelling.typed = typed;
    spelling.argued = argued;
    spelling.dialect = TS_DOXYGEN_1_18;
    add_anchor(found, &spelling);
    if (!dialects_may_differ(&spelling))
        return;
    while (spelling.dialect-- > TS_DOXYGEN_1_8)
        add_anchor(found, &spelling);
}

void ts_legacy_anchors(const TsSymbols *symbols, const TsSymbol *symbol, const TsSymbol *page,
                       const char *prefix, TsArena *arena, TsStrings *anchors)
{
    enum {
        MOST_DECLARATIONS = 8
    };
    g_autoptr(GString) text = g_string_sized_new(256);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    Anchors found = {arena, prefix, anchors, checksum};
    Spelling spelling = {symbols, symbol, .shows_scope = !symbols->config->hide_scope_names,
                         .text = text};
    const TsDeclaration *main = symbol->declaration, *definition = symbol->definition;
    if (definition && definition != main && definition->qualifier.count > 0 && !page->file)
        add_dialects(&found, spelling, definition, main);
    unsigned count = 0;
    for (uint32_t i = 0; i < symbol->declaration_count && count < MOST_DECLARATIONS; i++) {
        const TsDeclaration *declaration = symbol->declarations[i];
        if ((page->file && page->file->outline->input != declaration->input) ||
            (declaration != main && declaration->qualifier.count > 0 && ts_symbol_is_class(page)))
            continue;
        add_dialects(&found, spelling, declaration, declaration);
        /* Doxygen keeps one member for a function in a namespace, and fills it in from both. */
        if (declaration != main && symbol->parent && symbol->kind == TS_SYMBOL_FUNCTION) {
            add_dialects(&found, spelling, declaration, main);
            add_dialects(&found, spelling, main, declaration);
        }
        count++;
    }
    if ((symbol->flags & TS_IS_MACRO_USE) && symbol->parent && !spelling.shows_scope) {
        spelling.shows_scope = true;
        add_dialects(&found, spelling, main, main);
    }
}

/* An unnamed struct is called after the path to its variable: `S::[struct].outer.inner`. */
static void append_holder_path(GString *text, const TsSymbol *type)
{
    if (type->parent && ts_symbol_is_class(type->parent) && (type->parent->flags & TS_IS_UNNAMED))
        append_holder_path(text, type->parent);
    const TsList *holders = &ts_node(type)->holders;
    const TsSymbol *holder = holders->count > 0 ? holders->items[0] : NULL;
    if (holder && !(holder->flags & TS_IS_UNNAMED)) {
        g_string_append_printf(text, ".%s", holder->name);
        return;
    }
    unsigned number = 0;
    for (uint32_t i = 0; type->parent && type->parent->children.items[i] != type; i++) {
        const TsSymbol *sibling = type->parent->children.items[i];
        number += sibling->kind == TS_SYMBOL_VARIABLE && (sibling->flags & TS_IS_UNNAMED);
    }
    g_string_append_printf(text, ".__unnamed%u__", number);
}

void ts_append_legacy_name(GString *text, const TsSymbol *symbol)
{
    Spelling spelling = {.dialect = TS_DOXYGEN_1_18, .text = text};
    bool is_unnamed = ts_symbol_is_class(symbol) && (symbol->flags & TS_IS_UNNAMED);
    const TsSymbol *scope = symbol->parent;
    while (scope && ts_symbol_is_class(scope) && (scope->flags & TS_IS_UNNAMED))
        scope = scope->parent;
    if (scope) {
        ts_append_legacy_name(text, scope);
        g_string_append(text, "::");
    }
    if (is_unnamed) {
        g_string_append_printf(text, "[%s]", ts_doxygen_kind(symbol->kind));
        append_holder_path(text, symbol);
        return;
    }
    if (ts_node(symbol)->is_abroad)
        append_qualifier(&spelling, symbol->declaration);
    append_name(&spelling, symbol->declaration);
}
