/* A recursive descent over TeX. Each function is named for what it reads, and appends exactly one
 * MathML element unless it says otherwise. */
#include "comments/tex.h"

#include <string.h>

#include "comments/tex_words.h"
#include "template/escape.h"

enum {
    MAX_DEPTH = 48
};

typedef struct {
    const char *at;
    GString *out;
    char face; /* b bold, r roman, i italic, d double-struck, c calligraphic; 0 for the default */
    int depth;
    bool failed;
} Tex;

static void row(Tex *tex);
static bool atom(Tex *tex, bool single);

static void put(Tex *tex, const char *markup)
{
    g_string_append(tex->out, markup);
}

static void skip_space(Tex *tex)
{
    while (g_ascii_isspace(*tex->at))
        tex->at++;
}

static bool is_next(Tex *tex, const char *text)
{
    skip_space(tex);
    size_t length = strlen(text);
    return strncmp(tex->at, text, length) == 0 &&
           !(g_ascii_isalpha(text[length - 1]) && g_ascii_isalpha(tex->at[length]));
}

static bool accept(Tex *tex, const char *text)
{
    if (!is_next(tex, text))
        return false;
    tex->at += strlen(text);
    return true;
}

static void expect(Tex *tex, const char *text)
{
    tex->failed |= !accept(tex, text);
}

static void leaf(Tex *tex, const char *element, const char *attributes, const char *text,
                 size_t length)
{
    g_string_append_printf(tex->out, "<%s%s>", element, attributes);
    ts_escape_xml(tex->out, text, length);
    g_string_append_printf(tex->out, "</%s>", element);
}

/* Unicode keeps some of each mathematical alphabet among its older letter-like symbols. */
static gunichar styled_letter(char letter, char face)
{
    static const struct {
        char face;
        gunichar capital_a, small_a;
        const char *exceptions, *replacements;
    } ALPHABETS[] = {
        {'b', 0x1D400, 0x1D41A, "", ""},
        {'d', 0x1D538, 0x1D552, "CHNPQRZ", "ℂℍℕℙℚℝℤ"},
        {'c', 0x1D49C, 0x1D4B6, "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(ALPHABETS); i++) {
        if (ALPHABETS[i].face != face)
            continue;
        const char *exception = strchr(ALPHABETS[i].exceptions, letter);
        if (exception)
            return g_utf8_get_char(g_utf8_offset_to_pointer(ALPHABETS[i].replacements,
                                                            exception - ALPHABETS[i].exceptions));
        return g_ascii_isupper(letter) ? ALPHABETS[i].capital_a + (gunichar)(letter - 'A')
                                       : ALPHABETS[i].small_a + (gunichar)(letter - 'a');
    }
    return (gunichar)letter;
}

static void letter(Tex *tex)
{
    char utf8[8];
    int length = g_unichar_to_utf8(styled_letter(*tex->at++, tex->face), utf8);
    leaf(tex, "mi", tex->face == 'r' ? " mathvariant=\"normal\"" : "", utf8, (size_t)length);
}

static void number(Tex *tex, bool single)
{
    const char *start = tex->at++;
    while (!single &&
           (g_ascii_isdigit(*tex->at) || (*tex->at == '.' && g_ascii_isdigit(tex->at[1]))))
        tex->at++;
    leaf(tex, "mn", "", start, (size_t)(tex->at - start));
}

static void punctuation(Tex *tex)
{
    const char *start = tex->at;
    tex->at = g_utf8_next_char(start);
    if (*start == '-')
        put(tex, "<mo>−</mo>");
    else if (*start == '\'')
        put(tex, "<mo>′</mo>");
    else if (*start == '~')
        put(tex, "<mspace width=\"0.33em\"></mspace>");
    else if (g_unichar_isalpha(g_utf8_get_char(start)))
        leaf(tex, "mi", "", start, (size_t)(tex->at - start));
    else
        leaf(tex, "mo", " stretchy=\"false\"", start, (size_t)(tex->at - start));
}

static void argument(Tex *tex)
{
    atom(tex, true);
}

/* Reads `{...}` as it stands; the result is not terminated. */
static const char *raw_argument(Tex *tex, size_t *length)
{
    expect(tex, "{");
    const char *start = tex->at;
    *length = strcspn(start, "{}$\\");
    tex->at += *length;
    expect(tex, "}");
    return start;
}

static void prose(Tex *tex)
{
    size_t length;
    const char *text = raw_argument(tex, &length);
    leaf(tex, "mtext", " style=\"white-space:pre\"", text, length);
}

static TsTexWord control_word(Tex *tex)
{
    const char *name = ++tex->at;
    while (g_ascii_isalpha(*tex->at))
        tex->at++;
    if (tex->at == name && g_ascii_isspace(*name))
        return (TsTexWord){TS_TEX_SPACE, "0.33em", 6};
    if (tex->at == name && g_ascii_ispunct(*name))
        tex->at++;
    if (tex->at == name)
        return (TsTexWord){TS_TEX_UNKNOWN, "", 0};
    return ts_tex_word(name, (size_t)(tex->at - name));
}

/* What follows \left or \right. A full stop appends nothing. */
static void delimiter(Tex *tex)
{
    if (accept(tex, "."))
        return;
    if (*tex->at == '\\') {
        TsTexWord word = control_word(tex);
        tex->failed |= word.role != TS_TEX_OPERATOR;
        g_string_append_printf(tex->out, "<mo>%.*s</mo>", word.length, word.value);
    } else if (g_ascii_ispunct(*tex->at)) {
        leaf(tex, "mo", "", tex->at++, 1);
    } else {
        tex->failed = true;
    }
}

static void fenced(Tex *tex)
{
    put(tex, "<mrow>");
    delimiter(tex);
    row(tex);
    expect(tex, "\\right");
    delimiter(tex);
    put(tex, "</mrow>");
}

static void table(Tex *tex)
{
    put(tex, "<mtable>");
    do {
        put(tex, "<mtr>");
        do {
            put(tex, "<mtd>");
            row(tex);
            put(tex, "</mtd>");
        } while (!tex->failed && accept(tex, "&"));
        put(tex, "</mtr>");
    } while (!tex->failed && accept(tex, "\\\\") && !is_next(tex, "\\end"));
    put(tex, "</mtable>");
}

static void environment(Tex *tex)
{
    static const struct {
        const char *name, *open, *close;
    } ENVIRONMENTS[] = {
        {"pmatrix", "(", ")"}, {"bmatrix", "[", "]"}, {"Bmatrix", "{", "}"}, {"vmatrix", "|", "|"},
        {"Vmatrix", "‖", "‖"}, {"cases", "{", ""},    {"matrix", "", ""},    {"array", "", ""},
        {"align", "", ""},     {"eqnarray", "", ""},  {"equation", "", ""},  {"split", "", ""},
        {"gather", "", ""},
    };
    size_t length;
    const char *name = raw_argument(tex, &length);
    for (size_t i = 0; i < G_N_ELEMENTS(ENVIRONMENTS); i++) {
        if (strncmp(name, ENVIRONMENTS[i].name, strlen(ENVIRONMENTS[i].name)) != 0)
            continue;
        if (strcmp(ENVIRONMENTS[i].name, "array") == 0)
            raw_argument(tex, &length);
        g_string_append_printf(tex->out, "<mrow><mo>%s</mo>", ENVIRONMENTS[i].open);
        table(tex);
        g_string_append_printf(tex->out, "<mo>%s</mo></mrow>", ENVIRONMENTS[i].close);
        expect(tex, "\\end");
        raw_argument(tex, &length);
        return;
    }
    tex->failed = true;
}

static void root(Tex *tex)
{
    if (!accept(tex, "[")) {
        put(tex, "<msqrt>");
        argument(tex);
        put(tex, "</msqrt>");
        return;
    }
    put(tex, "<mroot>");
    size_t start = tex->out->len;
    put(tex, "<mrow>");
    while (!tex->failed && !accept(tex, "]"))
        atom(tex, false);
    put(tex, "</mrow>");
    /* TeX gives the index first, MathML last. */
    g_autofree char *index = g_strdup(tex->out->str + start);
    g_string_truncate(tex->out, start);
    argument(tex);
    g_string_append_printf(tex->out, "%s</mroot>", index);
}

static void two_arguments(Tex *tex, const char *open, const char *close)
{
    put(tex, open);
    argument(tex);
    argument(tex);
    put(tex, close);
}

static void marked(Tex *tex, const char *element, const char *attribute, TsTexWord mark)
{
    g_string_append_printf(tex->out, "<%s %s=\"true\">", element, attribute);
    argument(tex);
    g_string_append_printf(tex->out, "<mo>%.*s</mo></%s>", mark.length, mark.value, element);
}

static void in_face(Tex *tex, char face)
{
    char outer = tex->face;
    tex->face = face;
    argument(tex);
    tex->face = outer;
}

static void wrap(Tex *tex, const char *open, TsTexWord word, const char *close)
{
    g_string_append_printf(tex->out, "%s%.*s%s", open, word.length, word.value, close);
}

static TsTexRole command(Tex *tex)
{
    TsTexWord word = control_word(tex);
    switch (word.role) {
    case TS_TEX_IDENTIFIER:
        wrap(tex, "<mi>", word, "</mi>");
        break;
    case TS_TEX_UPRIGHT:
        wrap(tex, "<mi mathvariant=\"normal\">", word, "</mi>");
        break;
    case TS_TEX_OPERATOR:
        wrap(tex, "<mo stretchy=\"false\">", word, "</mo>");
        break;
    case TS_TEX_LARGE:
        wrap(tex, "<mo movablelimits=\"true\">", word, "</mo>");
        break;
    case TS_TEX_FUNCTION:
        wrap(tex, "<mo lspace=\"0.1em\" rspace=\"0.1em\">", word, "</mo>");
        break;
    case TS_TEX_SPACE:
        wrap(tex, "<mspace width=\"", word, "\"></mspace>");
        break;
    case TS_TEX_ACCENT:
        marked(tex, "mover", "accent", word);
        break;
    case TS_TEX_UNDER:
        marked(tex, "munder", "accentunder", word);
        break;
    case TS_TEX_FONT:
        in_face(tex, *word.value);
        break;
    case TS_TEX_TEXT:
        prose(tex);
        break;
    case TS_TEX_FRACTION:
        two_arguments(tex, "<mfrac>", "</mfrac>");
        break;
    case TS_TEX_BINOMIAL:
        two_arguments(tex, "<mrow><mo>(</mo><mfrac linethickness=\"0\">",
                      "</mfrac><mo>)</mo></mrow>");
        break;
    case TS_TEX_ROOT:
        root(tex);
        break;
    case TS_TEX_LEFT:
        fenced(tex);
        break;
    case TS_TEX_BEGIN:
        environment(tex);
        break;
    case TS_TEX_SWITCH:
        tex->face = *word.value;
        put(tex, "<mrow></mrow>");
        break;
    case TS_TEX_IGNORED:
        put(tex, "<mrow></mrow>");
        break;
    case TS_TEX_UNKNOWN:
        tex->failed = true;
        break;
    }
    return word.role;
}

/* A number is one digit if @p single, as in `x^23`. Returns whether scripts are limits. */
static bool atom(Tex *tex, bool single)
{
    skip_space(tex);
    tex->failed |= tex->depth >= MAX_DEPTH || strchr("}&^_", *tex->at) != NULL;
    if (tex->failed)
        return false;
    bool has_limits = false;
    tex->depth++;
    if (accept(tex, "{")) {
        row(tex);
        expect(tex, "}");
    } else if (*tex->at == '\\') {
        has_limits = command(tex) == TS_TEX_LARGE;
    } else if (g_ascii_isalpha(*tex->at)) {
        letter(tex);
    } else if (g_ascii_isdigit(*tex->at)) {
        number(tex, single);
    } else {
        punctuation(tex);
    }
    tex->depth--;
    return has_limits;
}

/* Reads the script after @p mark, if it is next, and returns its markup. */
static char *script(Tex *tex, const char *mark)
{
    if (!accept(tex, mark))
        return NULL;
    size_t start = tex->out->len;
    argument(tex);
    char *markup = g_strdup(tex->out->str + start);
    g_string_truncate(tex->out, start);
    return markup;
}

static void scripted_atom(Tex *tex)
{
    static const char *const ELEMENTS[2][3] = {{"msub", "msup", "msubsup"},
                                               {"munder", "mover", "munderover"}};
    size_t start = tex->out->len;
    bool has_limits = false;
    if (*tex->at == '^' || *tex->at == '_')
        put(tex, "<mrow></mrow>");
    else
        has_limits = atom(tex, false);
    has_limits |= accept(tex, "\\limits");
    g_autofree char *below = script(tex, "_");
    g_autofree char *above = script(tex, "^");
    if (!below)
        below = script(tex, "_");
    if (!below && !above)
        return;
    const char *element = ELEMENTS[has_limits][below && above ? 2 : above != NULL];
    g_autofree char *open = g_strdup_printf("<%s>", element);
    g_string_insert(tex->out, (gssize)start, open);
    g_string_append_printf(tex->out, "%s%s</%s>", below ? below : "", above ? above : "", element);
}

static bool row_ends(Tex *tex)
{
    skip_space(tex);
    return tex->failed || strchr("}&", *tex->at) || is_next(tex, "\\\\") ||
           is_next(tex, "\\right") || is_next(tex, "\\end");
}

static void row(Tex *tex)
{
    char outer = tex->face;
    put(tex, "<mrow>");
    while (!row_ends(tex))
        scripted_atom(tex);
    put(tex, "</mrow>");
    tex->face = outer;
}

bool ts_tex_to_mathml(GString *out, const char *source, bool display)
{
    size_t start = out->len;
    Tex tex = {.at = source, .out = out};
    g_string_append_printf(out, "<math xmlns=\"http://www.w3.org/1998/Math/MathML\"%s>",
                           display ? " display=\"block\"" : "");
    if (strstr(source, "\\\\") && !strstr(source, "\\begin"))
        table(&tex);
    else
        row(&tex);
    put(&tex, "</math>");
    if (tex.failed || *tex.at)
        g_string_truncate(out, start);
    return out->len > start;
}
