/* How Doxygen spells a member's definition, name and arguments. */
#include "symbols/dialect.h"

#include "source/words.h"

/* Doxygen looks for a qualifier at the top first, and is content with a namesake there. */
static bool has_global_namesake(const TsSymbols *symbols, TsPhrase qualifier)
{
    const TsSymbol *found = qualifier.count > 0 ? ts_global_named(symbols, qualifier.words) : NULL;
    return found && ts_symbol_is_class(found);
}

/* A definition outside its class has the scope that was written: its blocks and its qualifier. */
static void append_scoped_name(const TsSpelling *spelling, TsScopeStyle style)
{
    const TsDeclaration *declaration =
        spelling->has_class_scope ? spelling->symbol->declaration : spelling->typed;
    const TsSymbol *scope = ts_symbols_of(spelling->symbols, declaration->scope);
    if (declaration->kind == TS_DECLARES_ENUMERATOR)
        scope = scope->parent;
    if (spelling->shows_scope && !(declaration->flags & TS_IS_FRIEND) &&
        !has_global_namesake(spelling->symbols, declaration->qualifier))
        ts_spell_scope(spelling, scope, style);
    if (spelling->shows_scope || (declaration->flags & TS_IS_FRIEND))
        ts_spell_qualifier(spelling, declaration);
    ts_spell_name(spelling, declaration);
}

static bool is_mark(const TsWord *word)
{
    return ts_is_pointer_code(word->code);
}

/* Doxygen lets a header see the macros of whichever file first included it. */
static bool is_empty_macro(const TsSymbols *symbols, const TsWord *word)
{
    const TsSymbol *found =
        symbols->config->macro_expansion ? ts_global_named(symbols, word) : NULL;
    return found && found->kind == TS_SYMBOL_MACRO && found->declaration->initialiser.count == 0 &&
           !(found->flags & TS_IS_FUNCTION_LIKE);
}

bool ts_has_strays(const TsSymbols *symbols, const TsDeclaration *declaration)
{
    for (uint32_t i = 0; i < declaration->head.count; i++)
        if (is_empty_macro(symbols, &declaration->head.words[i]))
            return true;
    return declaration->stray_count > 0;
}

static bool is_dropped(const TsSpelling *spelling, const TsWord *word)
{
    /* Doxygen takes `inline ::T` for one qualified name. */
    TsPhrase head = spelling->typed->head;
    bool starts_name = word + 1 < head.words + head.count && word[1].code == TS_OP_SCOPE;
    switch (word->code) {
    case TS_CODE_NONE:
        return spelling->skips_strays && is_empty_macro(spelling->symbols, word);
    case TS_KW_INLINE:
        return word->text[0] != '_' && !starts_name;
    case TS_KW_EXTERN:
        return !starts_name;
    case TS_KW_EXPLICIT:
    case TS_KW_MUTABLE:
        return true;
    case TS_KW_TYPENAME:
        return !starts_name || !(word->flags & TS_TOKEN_STARTS_LINE);
    case TS_KW_THREAD_LOCAL:
        return spelling->dialect >= TS_DOXYGEN_1_18 && word->text[0] == 't';
    default:
        return false;
    }
}

/* Doxygen holds the latest word back in case it is the name, so these get in front of it. */
static bool jumps_ahead(const TsSpelling *spelling, const TsWord *word)
{
    return word->code == TS_KW_STATIC || word->code == TS_KW_VIRTUAL ||
           (word->code == TS_KW_TYPEDEF && spelling->typed->defined_type) ||
           (word->code == TS_KW_CONSTEXPR && spelling->dialect < TS_DOXYGEN_1_13);
}

/* How `word` changes the depth of `<...>`. Within parentheses these are comparisons. */
static int angle_step(const TsWord *word, int *parentheses)
{
    *parentheses += (word->code == '(') - (word->code == ')');
    return *parentheses > 0 ? 0 : (word->code == '<') - (word->code == '>');
}

/* Doxygen passes over `MACRO(...)` if it has a line to itself. Stays at `at` for anything else. */
static uint32_t skip_macro_line(const TsDeclaration *declaration, uint32_t at)
{
    TsPhrase head = declaration->head;
    const TsWord *name = &head.words[at];
    if (!(name->flags & TS_TOKEN_STARTS_LINE) || name->kind != TS_TOKEN_IDENTIFIER ||
        at + 1 == head.count || name[1].code != '(' ||
        strspn(name->text, G_CSET_A_2_Z G_CSET_DIGITS "_") < name->length)
        return at;
    uint32_t end = at + 2;
    for (int depth = 1; end < head.count && depth > 0; end++)
        depth += (head.words[end].code == '(') - (head.words[end].code == ')');
    uint32_t next_line = end < head.count ? head.words[end].line : declaration->line;
    return next_line > name->line && head.words[end - 1].line == name->line ? end : at;
}

/* The words of a head as Doxygen collects them. */
static void collect_head(const TsSpelling *spelling, TsWords *words)
{
    TsPhrase head = spelling->typed->head;
    bool is_held = false;
    uint8_t spacing = 0;
    int depth = 0, parentheses = 0;
    for (uint32_t i = spelling->skips_strays ? spelling->typed->stray_count : 0; i < head.count;
         i++) {
        uint32_t after_macro = skip_macro_line(spelling->typed, i);
        if (after_macro > i) {
            i = after_macro - 1;
            continue;
        }
        TsWord word = head.words[i];
        depth += angle_step(&word, &parentheses);
        if (depth <= 0 && is_dropped(spelling, &head.words[i]))
            continue;
        /* The C of `extern "C"` is kept only after a macro. */
        if (word.kind == TS_TOKEN_STRING && word.text[0] == '"' && words->count == 0)
            continue;
        /* An empty list of template arguments leaves only a space. */
        if (depth == 0 && word.code == '>' && i > 0 && head.words[i - 1].code == '<' &&
            words->count > 0) {
            words->count--;
            spacing = TS_TOKEN_AFTER_SPACE;
            continue;
        }
        word.flags |= spacing;
        spacing = 0;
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

/* Whether the `::` at `index` leads from template arguments to a name that has none. */
static bool names_member_of_template(TsPhrase type, uint32_t index)
{
    if (index == 0 || type.words[index].code != TS_OP_SCOPE || type.words[index - 1].code != '>')
        return false;
    while (index < type.count && type.words[index].code == TS_OP_SCOPE)
        index += 2;
    return index >= type.count || type.words[index].code != '<';
}

static void remove_spaces(GString *text, size_t start)
{
    size_t kept = start;
    for (size_t i = start; i < text->len; i++)
        if (text->str[i] != ' ')
            text->str[kept++] = text->str[i];
    g_string_truncate(text, kept);
}

static bool is_at_margin(const TsWord *word)
{
    return (word->flags & (TS_TOKEN_STARTS_LINE | TS_WORD_EXPANDED)) == TS_TOKEN_STARTS_LINE &&
           word->offset > 0 && word->text[-1] == '\n';
}

/* Outside `<...>`, a run of `*` and `&` touches what precedes it and is followed by a space. */
static bool is_spaced_in_type(const TsSpelling *spelling, const TsWord *word, bool is_in_angles)
{
    uint8_t before = word[-1].code;
    bool is_written = word->flags & TS_TOKEN_AFTER_SPACE;
    if (word->code == '>' && before == '>')
        return true;
    if (is_in_angles || before == '<')
        return is_written && !is_at_margin(word);
    if (word->code == TS_OP_SCOPE && (before == TS_KW_VIRTUAL || before == TS_KW_EXTERN))
        return false;
    if (is_mark(word) && !is_mark(word - 1))
        return (spelling->typed->flags & TS_IS_LATER_NAME) && before != '(';
    if (word->code == '<' || word->code == '(' || before == '(' || before == TS_OP_SCOPE ||
        before == TS_KW_TYPENAME)
        return false;
    return is_written || ts_word_is_name(word);
}

static void append_written_type(const TsSpelling *spelling, TsPhrase type)
{
    GString *text = spelling->text;
    size_t name_start = text->len;
    int depth = 0, parentheses = 0;
    for (uint32_t i = 0; i < type.count; i++) {
        const TsWord *word = &type.words[i];
        bool is_spaced = i > 0 && is_spaced_in_type(spelling, word, depth != 0);
        if (is_spaced)
            g_string_append_c(text, ' ');
        if (depth == 0 && is_spaced)
            name_start = text->len;
        if (depth == 0 && spelling->dialect >= TS_DOXYGEN_1_13 && names_member_of_template(type, i))
            remove_spaces(text, name_start);
        depth += angle_step(word, &parentheses);
        /* A type that the statement defines is given with its scope. */
        const TsDeclaration *defined = spelling->typed->defined_type;
        bool is_unnamed = word->text[0] == '{' && word->length > 1;
        if (is_unnamed || (defined && i > 0 && ts_is_class_key(word[-1].code)))
            ts_spell_scope(spelling, ts_symbols_of(spelling->symbols, defined->scope),
                           TS_SCOPE_OF_DEFINED_TYPE);
        if (is_unnamed)
            ts_spell_unnamed(spelling, defined);
        else
            g_string_append_len(text, word->text, word->length);
    }
}

/* Leaves out `skipped` if the type starts with it. */
static void append_head(const TsSpelling *spelling, uint8_t skipped)
{
    g_auto(TsWords) words = {0};
    collect_head(spelling, &words);
    uint32_t first = words.count > 0 && words.items[0].code == skipped;
    if (words.count > first)
        append_written_type(spelling, (TsPhrase){words.items + first, words.count - first});
}

static void append_arguments(const TsSpelling *spelling, TsPhrase arguments, TsPhrase trailer)
{
    GString *text = spelling->text;
    size_t start = text->len;
    int parentheses = 0;
    for (uint32_t i = 0; i < arguments.count; i++) {
        const TsWord *word = &arguments.words[i];
        bool is_in_trailer = trailer.count > 0 && word >= trailer.words;
        if ((is_in_trailer && word->code == TS_KW_THROW) ||
            (word->code == '[' && i + 1 < arguments.count && word[1].code == '[')) {
            uint8_t closer = word->code == '[' ? ']' : ')';
            while (i + 1 < arguments.count &&
                   (arguments.words[i].code != closer || arguments.words[i + 1].code == closer))
                i++;
            continue;
        }
        if (i > 0 && ((word->flags & TS_TOKEN_AFTER_SPACE) ||
                      (is_in_trailer && parentheses == 0 && word[-1].code == TS_OP_ARROW) ||
                      (word == trailer.words && is_mark(word))))
            g_string_append_c(text, ' ');
        parentheses += (word->code == '(') - (word->code == ')');
        g_string_append_len(text, word->text, word->length);
    }
    ts_space_arguments(text, start, spelling->dialect);
}

/* Whether it is, or for a function returns, a pointer to a function. */
static bool is_function_pointer(const TsDeclaration *declaration)
{
    TsPhrase suffix =
        declaration->kind == TS_DECLARES_FUNCTION ? declaration->trailer : declaration->arguments;
    return suffix.count > 1 && suffix.words[0].code == ')' && suffix.words[1].code == '(';
}

/* Doxygen 1.18 writes `void (*f(int a))(int)` as `void(*)(int) f(int a)`. */
static void spell_pointer_getter(const TsSpelling *spelling)
{
    const TsDeclaration *argued = spelling->argued;
    TsPhrase own = {argued->arguments.words, argued->arguments.count - argued->trailer.count};
    size_t start = spelling->text->len;
    append_head(spelling, TS_KW_FRIEND);
    ts_phrase_append_written(spelling->text, argued->trailer);
    ts_space_arguments(spelling->text, start, spelling->dialect);
    g_string_append_c(spelling->text, ' ');
    append_scoped_name(spelling, TS_SCOPE_WITH_PARAMETERS);
    append_arguments(spelling, own, (TsPhrase){0});
    ts_spell_name(spelling, argued);
    append_arguments(spelling, own, (TsPhrase){0});
}

static bool is_constrained(const TsDeclaration *declaration)
{
    return declaration->constraint.count > 0 || declaration->trailing_constraint.count > 0;
}

static void spell_function(const TsSpelling *spelling)
{
    GString *text = spelling->text;
    const TsDeclaration *typed = spelling->typed, *argued = spelling->argued;
    if (is_function_pointer(argued) && spelling->dialect >= TS_DOXYGEN_1_18) {
        spell_pointer_getter(spelling);
        return;
    }
    size_t start = text->len;
    if (!(typed->flags & TS_IS_MACRO_USE))
        append_head(spelling, TS_KW_FRIEND);
    if (typed->qualifier.count > 0 && !(typed->flags & TS_IS_FRIEND))
        ts_space_arguments(text, start, spelling->dialect);
    else if (spelling->dialect >= TS_DOXYGEN_1_9_4)
        ts_space_result(text, start, spelling->dialect);
    if (text->len > start)
        g_string_append_c(text, ' ');
    append_scoped_name(spelling, TS_SCOPE_WITH_PARAMETERS);
    if (argued->flags & TS_IS_FRIEND)
        ts_spell_qualifier(spelling, argued);
    ts_spell_name(spelling, argued);
    if (argued->flags & TS_IS_MACRO_USE)
        append_arguments(spelling, (TsPhrase){argued->head.words + 1, argued->head.count - 1},
                         (TsPhrase){0});
    else
        append_arguments(spelling, argued->arguments, argued->trailer);
    if (is_constrained(argued) && spelling->dialect >= TS_DOXYGEN_1_9_4) {
        g_string_append_c(text, ' ');
        ts_phrase_append_written(text, argued->constraint);
        if (argued->constraint.count > 0 && argued->trailing_constraint.count > 0)
            g_string_append(text, " && ");
        ts_phrase_append_written(text, argued->trailing_constraint);
    }
}

/* A stray macro before `typedef struct` gets caught between two copies of the keyword. */
static void append_variable_head(const TsSpelling *spelling)
{
    TsPhrase head = spelling->typed->head;
    for (uint32_t i = 1;
         i + 1 < head.count && !spelling->skips_strays && !spelling->typed->defined_type; i++) {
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

static void spell_variable(const TsSpelling *spelling)
{
    GString *text = spelling->text;
    const TsDeclaration *declaration = spelling->typed;
    TsPhrase suffix = declaration->arguments;

    size_t start = text->len;
    append_variable_head(spelling);
    bool is_pointer = is_function_pointer(declaration);
    if ((suffix.count > 0 && suffix.words[0].code == ')') || spelling->is_repeated ||
        declaration->qualifier.count > 0)
        ts_space_arguments(text, start, spelling->dialect);
    if (is_pointer && spelling->dialect >= TS_DOXYGEN_1_18) {
        g_string_append_c(text, ')');
        suffix = (TsPhrase){suffix.words + 1, suffix.count - 1};
    }
    g_string_append_c(text, ' ');
    append_scoped_name(spelling, TS_SCOPE_WITH_PARAMETERS);
    size_t suffix_start = text->len;
    append_arguments(spelling, suffix, (TsPhrase){0});
    if (is_pointer && spelling->dialect < TS_DOXYGEN_1_18)
        g_string_insert_c(text, (gssize)suffix_start + 1, ' ');
    ts_spell_name(spelling, declaration);
    append_arguments(spelling, suffix, (TsPhrase){0});
}

/* Doxygen 1.18 keeps an alias's own white space, less the indentation that its lines share.
 * Returns false if macros or comments make the text differ from the file's. */
static bool append_verbatim(GString *text, const TsDeclaration *alias, size_t tab_size)
{
    TsPhrase type = alias->type;
    const char *source = alias->input->text;
    for (uint32_t i = 0; i < type.count; i++)
        if (type.words[i].offset >= alias->input->length ||
            type.words[i].text != source + type.words[i].offset ||
            (i > 0 && type.words[i].offset < type.words[i - 1].offset))
            return false;
    const char *start = type.words->text,
               *end = type.words[type.count - 1].text + type.words[type.count - 1].length;
    while (g_ascii_isspace(start[-1]))
        start--;
    g_autoptr(GString) written = g_string_new_len(start, end - start);
    if (strstr(written->str, "/*") || strstr(written->str, "//"))
        return false;
    g_autofree char *tab = g_strnfill(tab_size, ' ');
    g_string_replace(written, "\t", tab, 0);
    g_auto(GStrv) lines = g_strsplit(written->str, "\n", 0);
    size_t indent = SIZE_MAX;
    for (char **line = lines; *line; line++)
        if ((*line)[strspn(*line, " ")])
            indent = MIN(indent, strspn(*line, " "));
    g_string_append(text, g_strchug(lines[0]));
    for (char **line = lines + 1; *line; line++)
        g_string_append(g_string_append_c(text, '\n'), *line + MIN(indent, strlen(*line)));
    return true;
}

static void append_aliased_type(const TsSpelling *spelling)
{
    TsPhrase type = spelling->typed->type;
    bool is_newest = spelling->dialect >= TS_DOXYGEN_1_18;
    if (type.count == 0 ||
        (is_newest && append_verbatim(spelling->text, spelling->typed,
                                      (size_t)spelling->symbols->config->tab_size)))
        return;
    for (const TsWord *word = type.words; word < type.words + type.count; word++) {
        if (word > type.words && ((word->flags & TS_TOKEN_AFTER_SPACE) ||
                                  (!is_newest && word->code == '>' && word[-1].code == '>')))
            g_string_append_c(spelling->text, ' ');
        g_string_append_len(spelling->text, word->text, word->length);
    }
}

static void spell_alias(const TsSpelling *spelling)
{
    const TsDeclaration *declaration = spelling->typed;

    g_string_append(spelling->text, spelling->is_repeated ? "typedef " : "using ");
    if (spelling->is_repeated) {
        ts_append_spaced(spelling->text, declaration->type, spelling->dialect);
        g_string_append_c(spelling->text, ' ');
    }
    append_scoped_name(spelling, TS_SCOPE_WITH_PARAMETERS);
    bool says_typedef = spelling->dialect < TS_DOXYGEN_1_13 && spelling->shows_scope &&
                        declaration->scope && declaration->scope->kind == TS_DECLARES_NAMESPACE;
    g_string_append(spelling->text, says_typedef ? " = typedef " : " =  ");
    append_aliased_type(spelling);
    ts_spell_name(spelling, declaration);
}

static void spell_macro(const TsSpelling *spelling)
{
    const TsDeclaration *declaration = spelling->typed;
    g_string_append(spelling->text, "#define ");
    g_string_append(spelling->text, declaration->name);
    g_string_append(spelling->text, declaration->name);
    size_t start = spelling->text->len;
    ts_phrase_append_written(spelling->text, declaration->arguments);
    ts_space_result(spelling->text, start, spelling->dialect);
    if (declaration->serial > 0 && spelling->dialect >= TS_DOXYGEN_1_18)
        g_string_append_printf(spelling->text, ":%u", declaration->serial);
}

static void spell_enum(const TsSpelling *spelling)
{
    const TsDeclaration *declaration = spelling->typed;
    append_scoped_name(spelling, TS_SCOPE_PLAIN);
    if (declaration->type.count > 0) {
        g_string_append(spelling->text, " : ");
        ts_phrase_append_written(spelling->text, declaration->type);
    }
    ts_spell_name(spelling, declaration);
}

static void spell_enumerator(const TsSpelling *spelling)
{
    if (!(spelling->symbol->parent->flags & TS_IS_SCOPED)) {
        g_string_append(spelling->text, "@ ");
        append_scoped_name(spelling, TS_SCOPE_WITH_PARAMETERS);
    }
    ts_spell_name(spelling, spelling->typed);
}

static void spell_friend_class(const TsSpelling *spelling)
{
    append_head(spelling, TS_CODE_NONE);
    g_string_append_c(spelling->text, ' ');
    append_scoped_name(spelling, TS_SCOPE_PLAIN);
    ts_spell_qualifier(spelling, spelling->typed);
    ts_spell_name(spelling, spelling->typed);
}

void ts_spell(const TsSpelling *spelling)
{
    const TsDeclaration *declaration = spelling->typed;
    g_string_truncate(spelling->text, 0);
    if ((spelling->argued->flags & TS_IS_TEMPLATE) && spelling->base_arguments.count == 0)
        g_string_append_printf(spelling->text, "%u:", spelling->argued->template_parameters.count);
    if (declaration->kind == TS_DECLARES_FUNCTION || spelling->as_function)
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
    if (spelling->base_arguments.count > 0)
        ts_fill_in_base_arguments(spelling);
}

TsDialect ts_newest_other_dialect(const TsSpelling *spelling)
{
    const TsDeclaration *typed = spelling->typed;
    if (typed->serial > 0 || typed->defined_type || is_constrained(spelling->argued) ||
        (typed->flags & (TS_IS_UNNAMED | TS_IS_ALIAS | TS_IS_CONSTEXPR)) ||
        is_function_pointer(typed) || (typed->scope && (typed->scope->flags & TS_IS_UNNAMED)))
        return TS_DOXYGEN_1_13;
    bool differs_in_spacing = strstr(spelling->text->str, "> >");
    for (uint32_t i = 0; i < typed->head.count; i++) {
        const TsWord *word = &typed->head.words[i];
        if (word->code == TS_KW_THREAD_LOCAL || names_member_of_template(typed->head, i))
            return TS_DOXYGEN_1_13;
        differs_in_spacing |=
            typed->kind == TS_DECLARES_FUNCTION && (is_mark(word) || word->code == '<');
    }
    return differs_in_spacing ? TS_DOXYGEN_1_9_1 : TS_NO_DIALECT;
}
