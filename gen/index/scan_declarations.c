/* The second pass of a scan: the rough shape of each declaration outside function bodies. */
#include "index/scanner.h"

enum {
    DEEPEST_SCOPE = 256,
    MOST_SPECIFIERS = 16
};

typedef struct {
    uint32_t namespace_word; // the innermost that has a name
    uint32_t class_word;
    uint64_t path;
    unsigned depth;
    bool is_class;
} Scope;

/* One declaration, as far as it has been read. */
typedef struct {
    uint32_t names[MOST_SPECIFIERS]; // positions: types, ornaments, and last what is declared
    unsigned name_count;
    uint32_t start;
    bool has_tag;
    bool has_type; // by a keyword or a class's body
    bool is_typedef;
    bool is_extern;
    bool is_special; // an operator or destructor
    bool body_matters;
} Head;

static void read_scope(TsScanner *scanner, Scope scope, uint32_t start, uint32_t end);

static uint8_t code_at(const TsScanner *scanner, uint32_t at)
{
    return scanner->code[at].code;
}

static bool is_qualified(const TsScanner *scanner, uint32_t at)
{
    return (&scanner->code[at] - 1)->code == TS_OP_SCOPE;
}

static bool is_name(const TsScanner *scanner, uint32_t at)
{
    return scanner->code[at].kind == TS_TOKEN_IDENTIFIER;
}

static bool is_macro_like(const TsScanner *scanner, uint32_t at)
{
    return is_name(scanner, at) && ts_scanner_word(scanner, at)->qualifier == TS_INDEX_NONE &&
           ts_word_is_upper_case(ts_scanner_word(scanner, at));
}

/* Steps over a token, or over a bracket with all that it holds. */
static uint32_t step(const TsScanner *scanner, uint32_t at)
{
    return MAX(scanner->code[at].partner, at) + 1;
}

static uint32_t mark_ornament(TsScanner *scanner, uint32_t at)
{
    bool is_call = code_at(scanner, at + 1) == '(';
    ts_scanner_word(scanner, at)->uses |= is_call ? TS_WORD_ORNAMENT_CALL : TS_WORD_ORNAMENT;
    // A macro outside functions may well declare the name that it is given first.
    if (is_call && is_name(scanner, at + 2) && code_at(scanner, at + 3) != TS_OP_SCOPE)
        ts_scanner_word(scanner, at + 2)->uses |= TS_WORD_NAMED;
    return is_call ? step(scanner, at + 1) : at + 1;
}

/* `shape` is zero for what may be repeated, and otherwise tells overloads apart. */
static void declare(TsScanner *scanner, Scope scope, uint32_t at, uint64_t shape)
{
    TsScanWord *word = ts_scanner_word(scanner, at);
    if (is_qualified(scanner, at))
        return;
    word->uses |= TS_WORD_NAMED;
    if (scope.is_class)
        return;
    word->uses |= TS_WORD_DECLARED | (scanner->code[at].is_conditional ? 0 : TS_WORD_SURE);
    TsScanDeclaration declaration = {.word = scanner->code[at].word,
                                     .scope = scope.namespace_word,
                                     .signature =
                                         shape && !scanner->code[at].is_conditional
                                             ? ts_mix(ts_mix(scope.path, word->hash), shape)
                                             : 0};
    g_array_append_val(scanner->declarations, declaration);
}

/* The tokens from `start` to `end` say what a typedef stands for. */
static void declare_type(TsScanner *scanner, Scope scope, uint32_t at, bool is_definition,
                         uint32_t start, uint32_t end)
{
    guint count = scanner->declarations->len;
    declare(scanner, scope, at, is_definition);
    if (scanner->declarations->len == count || scanner->code[at].is_conditional)
        return;
    TsScanDeclaration *declaration =
        &g_array_index(scanner->declarations, TsScanDeclaration, count);
    declaration->type_name = ts_mix(scope.path, ts_scanner_word(scanner, at)->hash);
    for (; start < end; start++)
        declaration->type_text = (uint32_t)ts_mix(
            declaration->type_text, is_name(scanner, start)
                                        ? ts_digest(ts_scanner_word(scanner, start)->text,
                                                    ts_scanner_word(scanner, start)->length)
                                        : (uint64_t)scanner->text[scanner->code[start].offset]);
}

static uint32_t read_namespace(TsScanner *scanner, Scope scope, uint32_t at, uint32_t end)
{
    if (is_name(scanner, at) && code_at(scanner, at + 1) == '=') {
        declare(scanner, scope, at, 0);
        return at + 1;
    }
    for (bool expects_name = true; at < end && code_at(scanner, at) != '{';) {
        if (code_at(scanner, at) == ';')
            return at;
        if (is_name(scanner, at) && expects_name) {
            ts_scanner_word(scanner, at)->uses |= TS_WORD_OPENED;
            TsScanDeclaration declaration = {.word = scanner->code[at].word,
                                             .scope = scope.namespace_word};
            g_array_append_val(scanner->declarations, declaration);
            scope.namespace_word = declaration.word;
            scope.path = ts_mix(scope.path, ts_scanner_word(scanner, at)->hash);
        }
        expects_name = code_at(scanner, at) == TS_OP_SCOPE;
        at = step(scanner, at);
    }
    if (at < end)
        read_scope(scanner, scope, at + 1, scanner->code[at].partner);
    return step(scanner, at);
}

static uint32_t skip_statement(const TsScanner *scanner, uint32_t at, uint32_t end)
{
    while (at < end && code_at(scanner, at) != ';')
        at = step(scanner, at);
    return at;
}

static uint32_t read_using(TsScanner *scanner, Scope scope, uint32_t at, uint32_t end)
{
    uint32_t stop = skip_statement(scanner, at, end);
    if (code_at(scanner, at) == TS_KW_NAMESPACE && is_name(scanner, stop - 1))
        ts_scanner_word(scanner, stop - 1)->uses |= TS_WORD_LEAKED;
    else if (is_name(scanner, at) && code_at(scanner, at + 1) != TS_OP_SCOPE)
        declare_type(scanner, scope, at, false, at + 1, stop);
    return stop;
}

static void read_enumerators(TsScanner *scanner, Scope scope, uint32_t brace)
{
    for (uint32_t at = brace + 1; at < scanner->code[brace].partner; at = step(scanner, at))
        if (is_name(scanner, at) && (at == brace + 1 || code_at(scanner, at - 1) == ','))
            declare(scanner, scope, at, 1);
}

/* `struct API name final : bases {...}`, or only `struct name`. */
static uint32_t read_tag(TsScanner *scanner, Scope scope, uint32_t key, uint32_t end)
{
    bool is_enum = code_at(scanner, key) == TS_KW_ENUM;
    bool is_scoped = is_enum && (code_at(scanner, key + 1) == TS_KW_CLASS ||
                                 code_at(scanner, key + 1) == TS_KW_STRUCT);
    uint32_t first = key + 1 + is_scoped;
    uint32_t name = 0;
    uint32_t suffix = 0;
    uint32_t at = first;
    while (at < end) {
        if (code_at(scanner, at) == TS_KW_ATTRIBUTE || code_at(scanner, at) == '[' ||
            (is_macro_like(scanner, at) && code_at(scanner, at + 1) == '(' && !name))
            at = step(scanner, at + (code_at(scanner, at) != '['));
        else if (!is_name(scanner, at))
            break;
        else if (name && (strncmp(scanner->text + scanner->code[at].offset, "final", 5) == 0 ||
                          (is_macro_like(scanner, at) && !is_macro_like(scanner, name))))
            suffix = at++;
        else
            at = ts_scanner_skip_angles(scanner, (name = ts_scanner_name_end(scanner, at)) + 1);
    }
    if (code_at(scanner, at) == ':')
        while (at < end && code_at(scanner, at) != '{' && code_at(scanner, at) != ';')
            at = step(scanner, at);
    if (at >= end || code_at(scanner, at) != '{') {
        if (name == first && code_at(scanner, at) == ';')
            declare_type(scanner, scope, name, false, 0, 0);
        return is_name(scanner, first) ? ts_scanner_name_end(scanner, first) + 1 : first;
    }

    if (suffix && is_macro_like(scanner, suffix))
        mark_ornament(scanner, suffix);
    for (uint32_t ornament = first; ornament < name && is_macro_like(scanner, ornament);)
        ornament = mark_ornament(scanner, ornament);
    if (name && code_at(scanner, name + 1) != '<')
        declare_type(scanner, scope, name, true, 0, 0);
    scope.is_class |= !is_enum || is_scoped;
    scope.class_word = name ? scanner->code[name].word : TS_INDEX_NONE;
    if (is_enum)
        read_enumerators(scanner, scope, at);
    else
        read_scope(scanner, scope, at + 1, scanner->code[at].partner);
    return step(scanner, at);
}

/* Of the first `count` names, one is the type unless none is needed. The rest are ornaments. */
static void judge_specifiers(TsScanner *scanner, const Head *head, unsigned count, bool has_type)
{
    unsigned type = count;
    for (unsigned i = 0; i < count && !has_type; i++)
        if (type == count || is_macro_like(scanner, head->names[type]))
            type = i;
    for (unsigned i = 0; i < count; i++) {
        if (i == type)
            ts_scanner_word(scanner, head->names[i])->uses |= TS_WORD_ONLY_TYPE;
        else if (is_macro_like(scanner, head->names[i]))
            mark_ornament(scanner, head->names[i]);
    }
}

/* Returns a hash of the parameters' types, as far as their first names tell them. */
static uint64_t read_parameters(TsScanner *scanner, uint32_t open)
{
    uint64_t shape = 1;
    bool expects_type = true;
    for (uint32_t at = open + 1; at < scanner->code[open].partner;) {
        if (is_name(scanner, at) && expects_type) {
            at = ts_scanner_name_end(scanner, at);
            TsScanWord *word = ts_scanner_word(scanner, at);
            uint32_t next = ts_scanner_skip_angles(scanner, at + 1);
            if (code_at(scanner, next) != '(' && code_at(scanner, next) != '.')
                word->uses |= TS_WORD_ONLY_TYPE;
            shape = ts_mix(shape, word->hash);
            expects_type = false;
            at = next;
            continue;
        }
        uint8_t code = code_at(scanner, at);
        if (code == TS_KW_TYPE || code == '*' || code == '&')
            shape = ts_mix(shape, (uint64_t)scanner->text[scanner->code[at].offset]);
        if (code != TS_KW_CONST && code != TS_KW_QUALIFIER && code != TS_OP_SCOPE)
            expects_type = code == ',';
        at = step(scanner, at);
    }
    return shape;
}

static void add_body(TsScanner *scanner, uint32_t brace)
{
    const TsScanToken *open = &scanner->code[brace];
    const TsScanToken *close = &scanner->code[open->partner];
    TsScanRange body = {open->offset + 1, close->offset};
    if (close > open + 1 && close->directives == open->directives)
        g_array_append_val(scanner->bodies, body);
}

/* Finds the `;` or the body's `{` after a function's parameters. */
static uint32_t skip_trailer(TsScanner *scanner, uint32_t at, uint32_t end)
{
    bool in_initialisers = false;
    bool in_ornaments = true;
    while (at < end && code_at(scanner, at) != ';') {
        uint8_t code = code_at(scanner, at);
        bool follows_name = is_name(scanner, at - 1) || code_at(scanner, at - 1) == '>';
        if (code == '{' && !(in_initialisers && follows_name))
            break;
        in_initialisers |= code == ':';
        in_ornaments &= code != ':' && code != '=' && code != ',' && code != TS_OP_ARROW &&
                        code != TS_KW_REQUIRES;
        at = in_ornaments && is_macro_like(scanner, at) ? mark_ornament(scanner, at)
                                                        : step(scanner, at);
    }
    return at;
}

static uint32_t read_function(TsScanner *scanner, Scope scope, const Head *head, uint32_t open,
                              uint32_t end)
{
    bool has_name = head->name_count && !head->is_special;
    unsigned specifiers = head->name_count - has_name;
    uint32_t name = has_name ? head->names[specifiers] : 0;
    bool is_member = has_name && (scope.is_class || is_qualified(scanner, name));
    bool is_constructor = is_member && scanner->code[name].word == scope.class_word;
    bool is_macro_use = has_name && !is_member && !specifiers && !head->has_type;
    uint64_t shape = is_macro_use ? 0 : read_parameters(scanner, open);
    uint32_t stop = skip_trailer(scanner, step(scanner, open), end);
    bool has_body = stop < end && code_at(scanner, stop) == '{';

    if (is_macro_use && is_macro_like(scanner, name)) {
        mark_ornament(scanner, name);
        ts_scanner_word(scanner, name)->uses |= has_body ? TS_WORD_HEADING : 0;
    }
    if (has_name && !is_macro_use) {
        judge_specifiers(scanner, head, specifiers, head->has_type || is_constructor);
        if (specifiers || head->has_type)
            declare(scanner, scope, name, has_body ? shape : 0);
    }
    if (has_body && !is_macro_use && !head->body_matters)
        add_body(scanner, stop);
    return has_body ? step(scanner, stop) : stop;
}

/* Reads up to the `,` or `;` after a variable or typedef whose name was the last one met. */
static uint32_t read_variable(TsScanner *scanner, Scope scope, Head *head, uint32_t at,
                              uint32_t end)
{
    unsigned count = head->name_count;
    if (count + head->has_type > 2 && count > 1 && is_macro_like(scanner, head->names[count - 1]) &&
        !is_macro_like(scanner, head->names[count - 2]) &&
        (head->has_type || !is_macro_like(scanner, head->names[count - 3])))
        mark_ornament(scanner, head->names[--count]);
    if (count + head->has_type > 1 && count > 0) {
        judge_specifiers(scanner, head, count - 1, head->has_type);
        uint32_t name = head->names[count - 1];
        // `typedef struct a a` agrees with `struct a`, and is seldom in dispute.
        if (head->is_typedef && !head->has_tag)
            declare_type(scanner, scope, name, false, head->start, name);
        else
            declare(scanner, scope, name, !head->is_extern && !head->is_typedef);
    }
    bool has_initialiser = false;
    for (; at < end && code_at(scanner, at) != ';'; at = step(scanner, at)) {
        has_initialiser |= code_at(scanner, at) == '=';
        if (code_at(scanner, at) == ',' && !has_initialiser)
            break;
    }
    head->name_count = 0;
    head->has_type = true;
    return at;
}

/* Whether the upper-case word at `at` is a macro that stands alone or before a declaration. */
static bool stands_alone(const TsScanner *scanner, uint32_t at, uint32_t end)
{
    bool is_call = code_at(scanner, at + 1) == '(';
    uint32_t next = is_call ? step(scanner, at + 1) : at + 1;
    switch (next >= end ? TS_KW_PUBLIC : code_at(scanner, next)) {
    case TS_KW_CLASS:
    case TS_KW_ENUM:
    case TS_KW_EXTERN:
    case TS_KW_NAMESPACE:
    case TS_KW_PRIVATE:
    case TS_KW_PROTECTED:
    case TS_KW_PUBLIC:
    case TS_KW_STATIC:
    case TS_KW_STRUCT:
    case TS_KW_TEMPLATE:
    case TS_KW_TYPEDEF:
    case TS_KW_USING:
    case TS_KW_VIRTUAL:
        return true;
    default:
        return is_call &&
               (is_name(scanner, next) || code_at(scanner, next) == TS_KW_TYPE ||
                code_at(scanner, next) == TS_KW_INLINE ||
                code_at(scanner, next) == TS_KW_EXPLICIT ||
                (code_at(scanner, next) == TS_KW_CONST && scanner->code[next].starts_line));
    }
}

/* Whether the macro at `at` stands for a class's keyword, as in `PACKED(4) Point FINAL { int x; }`.
 */
static bool is_class_key(const TsScanner *scanner, uint32_t at, uint32_t end)
{
    uint32_t name = code_at(scanner, at + 1) == '(' ? step(scanner, at + 1) : end;
    if (name >= end || !is_name(scanner, name) || is_macro_like(scanner, name))
        return false;
    uint32_t brace = name + 1 + is_macro_like(scanner, name + 1);
    return code_at(scanner, brace) == '{' &&
           skip_statement(scanner, brace + 1, scanner->code[brace].partner) <
               scanner->code[brace].partner;
}

static uint32_t read_name(TsScanner *scanner, Scope scope, Head *head, uint32_t at, uint32_t end)
{
    TsScanWord *word = ts_scanner_word(scanner, at);
    if (is_macro_like(scanner, at)) {
        head->body_matters |= g_strstr_len(word->text, word->length, "CONSTE") != NULL;
        bool is_first = !head->name_count && !head->has_type;
        if (is_first && is_class_key(scanner, at, end)) {
            word->uses |= TS_WORD_CLASS_KEY;
            head->has_type = head->has_tag = true;
            return read_tag(scanner, scope, scanner->code[at + 1].partner, end);
        }
        if (is_first && stands_alone(scanner, at, end))
            return mark_ornament(scanner, at);
    }
    uint32_t last = ts_scanner_name_end(scanner, at);
    bool continues =
        at > 1 && is_qualified(scanner, at) && code_at(scanner, at - 2) == '>' && head->name_count;
    head->name_count -= continues || head->name_count == MOST_SPECIFIERS;
    head->names[head->name_count++] = last;
    return ts_scanner_skip_angles(scanner, last + 1);
}

static uint32_t read_parenthesis(TsScanner *scanner, Head *head, uint32_t open)
{
    // In `void (*name)(int)` the name is the first one inside that no `::` follows.
    for (uint32_t at = open + 1; at < scanner->code[open].partner; at++)
        if (is_name(scanner, at) && code_at(scanner, at + 1) != TS_OP_SCOPE &&
            code_at(scanner, at + 1) != '*' && head->name_count < MOST_SPECIFIERS) {
            head->names[head->name_count++] = at;
            break;
        }
    uint32_t next = step(scanner, open);
    if (code_at(scanner, next) != '(')
        return next;
    read_parameters(scanner, next);
    return step(scanner, next);
}

static uint32_t read_declaration(TsScanner *scanner, Scope scope, uint32_t at, uint32_t end)
{
    Head head = {.start = at};
    while (at < end) {
        if (is_name(scanner, at)) {
            at = read_name(scanner, scope, &head, at, end);
            continue;
        }
        switch (code_at(scanner, at)) {
        case TS_KW_NAMESPACE:
            return read_namespace(scanner, scope, at + 1, end);
        case TS_KW_USING:
            return read_using(scanner, scope, at + 1, end);
        case TS_KW_PRIVATE:
        case TS_KW_PROTECTED:
        case TS_KW_PUBLIC:
            return at + 2;
        case TS_KW_STATIC_ASSERT:
            return skip_statement(scanner, at, end);
        case TS_KW_EXTERN:
            head.is_extern = true;
            if (scanner->code[at + 1].kind == TS_TOKEN_STRING && code_at(scanner, at + 2) == '{') {
                read_scope(scanner, scope, at + 3, scanner->code[at + 2].partner);
                return step(scanner, at + 2);
            }
            break;
        case TS_KW_TEMPLATE:
            at = ts_scanner_skip_angles(scanner, at + 1);
            continue;
        case TS_KW_CLASS:
        case TS_KW_ENUM:
        case TS_KW_STRUCT:
        case TS_KW_UNION:
            at = ts_scanner_skip_angles(scanner, read_tag(scanner, scope, at, end));
            head.has_type = head.has_tag = true;
            continue;
        case TS_KW_DECLTYPE:
            head.body_matters = head.has_type = true;
            G_GNUC_FALLTHROUGH;
        case TS_KW_ATTRIBUTE:
            at += code_at(scanner, at + 1) == '(';
            break;
        case TS_KW_TYPE:
            head.body_matters |= scanner->text[scanner->code[at].offset] == 'a'; // auto
            G_GNUC_FALLTHROUGH;
        case TS_KW_CONCEPT:
            head.has_type = true;
            break;
        case TS_KW_CONSTEVAL:
        case TS_KW_CONSTEXPR:
            head.body_matters = true;
            break;
        case TS_KW_TYPEDEF:
            head.is_typedef = true;
            break;
        case TS_KW_OPERATOR:
            for (at += 2; at < end && code_at(scanner, at) != '('; at++)
                head.body_matters |= code_at(scanner, at) == TS_KW_TYPE;
            G_GNUC_FALLTHROUGH;
        case '~':
            head.is_special = true;
            at += code_at(scanner, at) == '~';
            continue;
        case '(':
            if (head.is_special || (head.name_count && code_at(scanner, at + 1) != '*' &&
                                    code_at(scanner, step(scanner, at)) != '('))
                return read_function(scanner, scope, &head, at, end);
            at = read_parenthesis(scanner, &head, at);
            continue;
        case '[':
            if (code_at(scanner, at + 1) == '[')
                break;
            G_GNUC_FALLTHROUGH;
        case '{':
        case ':':
        case '=':
        case ',':
        case ';':
            at = read_variable(scanner, scope, &head, at, end);
            if (code_at(scanner, at) != ',')
                return at + 1;
            break;
        }
        at = step(scanner, at);
    }
    return at;
}

static void read_scope(TsScanner *scanner, Scope scope, uint32_t start, uint32_t end)
{
    if (scope.depth++ < DEEPEST_SCOPE)
        while (start < end)
            start = read_declaration(scanner, scope, start, end);
}

void ts_scanner_read_declarations(TsScanner *scanner)
{
    Scope global = {.namespace_word = TS_INDEX_NONE, .class_word = TS_INDEX_NONE};
    read_scope(scanner, global, 0, scanner->count);
}
