/* Reads the text within a line, setting apart all that the Markdown parser must not see. */
#include <libxml/HTMLparser.h>
#include <libxml/chvalid.h>
#include <string.h>

#include "comments/scanner.h"
#include "comments/tidy.h"

enum {
    MAX_ENTITY_LENGTH = 12
};

static char previous(const TsScanner *scanner)
{
    return scanner->at > scanner->start ? scanner->at[-1] : ' ';
}

static bool take_literal(TsScanner *scanner, const char *text, const char *text_end,
                         const char *end)
{
    ts_scanner_take(scanner, TS_PIECE_LITERAL, end)->text =
        ts_arena_copy(scanner->arena, text, (size_t)(text_end - text));
    return true;
}

static bool take_as_written(TsScanner *scanner, const char *end)
{
    return take_literal(scanner, scanner->at, end, end);
}

/* Finds @p mark before the paragraph ends. */
static const char *find_in_paragraph(const char *at, const char *mark)
{
    for (const char *start = at; *at && at - start < TS_SCAN_REACH; at++) {
        if (*at == *mark && strncmp(at, mark, strlen(mark)) == 0)
            return at;
        if (*at == '\n' && at[1 + strspn(at + 1, " ")] == '\n')
            break;
    }
    return NULL;
}

static bool scan_code_span(TsScanner *scanner)
{
    size_t length = strspn(scanner->at, "`");
    const char *code = scanner->at + length, *close = code;
    if (!scanner->options->markdown || length > TS_SCAN_REACH)
        return take_as_written(scanner, code);
    /* A fence in a block quotation is left to the Markdown parser. */
    if (length >= 3 && scanner->line_start[strspn(scanner->line_start, " ")] == '>') {
        ts_scanner_take(scanner, TS_PIECE_MARKDOWN, code);
        return true;
    }
    const char *word_end = code + strcspn(code, " `'\n");
    if (scanner->options->is_comment && word_end > code && *word_end == '\'' &&
        !ts_is_word_byte(word_end[1]) && word_end[1] != '`')
        return take_as_written(scanner, code); /* `old-fashioned' quotation marks */
    while ((close = find_in_paragraph(close, "`")) != NULL && strspn(close, "`") != length)
        close = close - code < TS_SCAN_REACH ? close + strspn(close, "`") : "";
    if (!close)
        return take_as_written(scanner, code);
    ts_scanner_take(scanner, TS_PIECE_CODE_SPAN, close + length)->text =
        ts_scanner_copy(scanner, code, close);
    return true;
}

static size_t scheme_length(const char *at)
{
    static const char *const SCHEMES[] = {"https://", "http://", "ftp://", "mailto:"};
    for (size_t i = 0; i < G_N_ELEMENTS(SCHEMES); i++)
        if (strncmp(at, SCHEMES[i], strlen(SCHEMES[i])) == 0)
            return strlen(SCHEMES[i]);
    return 0;
}

static bool scan_url(TsScanner *scanner)
{
    bool is_bracketed = *scanner->at == '<';
    const char *url = scanner->at + is_bracketed, *rest = url + scheme_length(url), *end = rest;
    if (rest == url || (!is_bracketed && ts_is_word_byte(previous(scanner))))
        return false;
    for (int depth = 0; !strchr(" \r\n<>\"`[]|\\", *end) && (*end != ')' || depth > 0); end++)
        depth += (*end == '(') - (*end == ')');
    if (is_bracketed && *end != '>')
        return false;
    while (!is_bracketed && previous(scanner) != '(' && end > rest && strchr(".,;:!?'*_", end[-1]))
        end--;
    if (end == rest)
        return false;
    ts_scanner_take(scanner, TS_PIECE_URL, end + is_bracketed)->text =
        ts_scanner_copy(scanner, url, end);
    return true;
}

static const char *tag_end(const char *at)
{
    char quote = '\0';
    for (const char *start = at; *at && at - start < TS_SCAN_REACH; at++) {
        if (quote)
            quote = *at == quote ? '\0' : quote;
        else if ((*at == '"' || *at == '\'') && at[-1] == '=')
            quote = *at;
        else if (*at == '>' || *at == '<')
            return *at == '>' ? at + 1 : NULL;
    }
    return NULL;
}

/* Only the tags of HTML are tags: `vector<int>` and `<script>` stay text. */
static bool scan_tag(TsScanner *scanner)
{
    bool closes = scanner->at[1] == '/';
    const char *name = scanner->at + 1 + closes, *name_end = name;
    while (g_ascii_isalnum(*name_end))
        name_end++;
    const TsElement *element = ts_element_find(name, (size_t)(name_end - name));
    const char *end = element && strchr(" />\n", *name_end) ? tag_end(name_end) : NULL;
    if (!end || (scanner->options->is_title && element->kind != TS_TAG_INLINE))
        return false;
    /* The same letters also name template parameters, as in `Matrix<S>`. */
    if (!closes && name_end - name == 1 && ts_is_word_byte(previous(scanner)) &&
        !find_in_paragraph(end, "</"))
        return false;
    if (element->kind == TS_TAG_CONTAINER && closes)
        scanner->html_depth -= scanner->html_depth > 0;
    else if (element->kind == TS_TAG_CONTAINER)
        scanner->html_depth++;
    if (strcmp(element->name, "pre") == 0)
        scanner->in_pre = !closes;
    TsPiece *tag = ts_scanner_take(scanner, TS_PIECE_TAG, end);
    tag->word = element->name;
    tag->level = element->kind;
    return true;
}

static bool scan_angle_bracket(TsScanner *scanner)
{
    if (strncmp(scanner->at, "<!--", 4) == 0) {
        if (previous(scanner) == '"')
            return take_as_written(scanner, scanner->at + 1 + strspn(scanner->at + 1, "!-#"));
        const char *end = strstr(scanner->at + 2, "-->");
        if (!end)
            ts_scanner_fault(scanner, "'<!--' has no '-->'");
        ts_scanner_take(scanner, TS_PIECE_IGNORED, end ? end + 3 : strchr(scanner->at, '\0'));
        return true;
    }
    return scan_url(scanner) || scan_tag(scanner) || take_as_written(scanner, scanner->at + 1);
}

static bool scan_entity(TsScanner *scanner)
{
    const char *name = scanner->at + 1, *end = name + (*name == '#');
    while (g_ascii_isalnum(*end))
        end++;
    if (*end != ';' || end - name > MAX_ENTITY_LENGTH)
        return *name == '#' && take_as_written(scanner, name);
    guint64 code;
    if (*name == '#') {
        bool is_hex = g_ascii_tolower(name[1]) == 'x';
        code = g_ascii_strtoull(name + 1 + is_hex, NULL, is_hex ? 16 : 10);
    } else {
        g_autofree char *key = g_strndup(name, (size_t)(end - name));
        const htmlEntityDesc *entity = htmlEntityLookup((const xmlChar *)key);
        if (!entity)
            return false;
        code = entity->value;
    }
    char utf8[8];
    int length = g_unichar_to_utf8(xmlIsCharQ(code) ? (gunichar)code : 0xFFFD, utf8);
    return take_literal(scanner, utf8, utf8 + length, end + 1);
}

static bool scan_hash(TsScanner *scanner)
{
    const char *name = scanner->at + 1;
    if (!scanner->options->commands || !(g_ascii_isalpha(*name) || *name == '_' || *name == '~') ||
        ts_is_word_byte(previous(scanner)) || previous(scanner) == '#')
        return false;
    const char *end = ts_scan_name_end(name);
    const char *dash = memchr(name, '-', (size_t)(end - name));
    end = dash ? dash : end;
    /* `#A/B` offers a choice, while `#sys/a.h` names a file. */
    const char *slash = memchr(name, '/', (size_t)(end - name));
    if (slash && !g_str_has_prefix(slash - MIN(slash - name, 8), "operator") &&
        !memchr(slash, '.', (size_t)(end - slash)))
        end = slash;
    ts_scanner_take(scanner, TS_PIECE_NAME, end)->word = ts_scanner_copy(scanner, name, end);
    return true;
}

/* `%Word` is the word with no link; `%d` and `%llu` are what they seem. */
static bool scan_percent(TsScanner *scanner)
{
    const char *word = scanner->at + 1, *end = word;
    while (ts_is_word_byte(*end))
        end++;
    if (!scanner->options->is_comment || ts_is_word_byte(previous(scanner)) ||
        g_ascii_isdigit(*word) || *end == '%' || end - word < (g_ascii_isupper(*word) ? 2 : 4))
        return false;
    return take_literal(scanner, word, end, end);
}

/* A backslash in a short quotation, such as "\r\n", starts no command. */
static bool scan_quotation(TsScanner *scanner)
{
    const char *text = scanner->at + 1, *end = text + strcspn(text, " \"'\r\n");
    return scanner->options->is_comment && *end == *scanner->at && end[-1] != '\\' &&
           memchr(text, '\\', (size_t)(end - text)) && take_as_written(scanner, end + 1);
}

/* In a comment, `a*b` is a product and `(*f)` a pointer. */
static bool scan_asterisks(TsScanner *scanner)
{
    const char *end = scanner->at + strspn(scanner->at, "*");
    char before = previous(scanner);
    if (scanner->options->is_comment && (ts_is_word_byte(before) || before == ')') &&
        (ts_is_word_byte(*end) || *end == '('))
        return take_as_written(scanner, end);
    return false;
}

/* cmark-gfm's own strikethrough writes to a global table, so threads cannot use it. */
static bool scan_tildes(TsScanner *scanner)
{
    const char *end = scanner->at + strspn(scanner->at, "~");
    if (!scanner->options->markdown || end - scanner->at != 2 ||
        (!scanner->in_strike && (g_ascii_isspace(*end) || !find_in_paragraph(end, "~~"))))
        return take_as_written(scanner, end);
    scanner->in_strike = !scanner->in_strike;
    TsPiece *tag = ts_scanner_take(scanner, TS_PIECE_TAG, end);
    tag->word = "del";
    tag->text = scanner->in_strike ? "<del>" : "</del>";
    return true;
}

static bool scan_sentence_end(TsScanner *scanner)
{
    const char *at = scanner->at;
    bool is_abbreviation = at - scanner->start >= 3 && at[-2] == '.' && g_ascii_isalpha(at[-1]);
    if (!scanner->options->is_comment || scanner->in_pre || is_abbreviation ||
        (at[1] != ' ' && !ts_is_line_end(at[1])))
        return false;
    ts_scanner_take(scanner, TS_PIECE_MARKDOWN, at + 1);
    ts_scanner_take(scanner, TS_PIECE_SENTENCE_END, at + 1);
    return true;
}

static bool scan_special(TsScanner *scanner)
{
    switch (*scanner->at) {
    case '\\':
    case '@':
        return ts_scan_command(scanner);
    case '`':
        return scan_code_span(scanner);
    case '<':
        return scan_angle_bracket(scanner);
    case '&':
        return scan_entity(scanner);
    case '#':
        return scan_hash(scanner);
    case '%':
        return scan_percent(scanner);
    case '"':
    case '\'':
        return scan_quotation(scanner);
    case '*':
        return scan_asterisks(scanner);
    case '~':
        return scan_tildes(scanner);
    case '.':
    case '?':
    case '!':
        return scan_sentence_end(scanner);
    default:
        return scan_url(scanner);
    }
}

/* The end of the plain text that starts here: the next byte that may mean something. */
static const char *text_end(const TsScanner *scanner)
{
    static const char SPECIAL[] = "\\@`<&#%\"'*~.?!:\r\n";
    const char *at = scanner->at + (*scanner->at == '*' ? strspn(scanner->at, "*") : 1);
    for (at += strcspn(at, SPECIAL); *at == ':'; at += 1 + strcspn(at + 1, SPECIAL)) {
        const char *scheme = at;
        while (scheme > scanner->at && g_ascii_islower(scheme[-1]))
            scheme--;
        if (scheme > scanner->at && scheme_length(scheme)) {
            at = scheme;
            break;
        }
    }
    return scanner->style_end ? MIN(at, scanner->style_end) : at;
}

static void take_text(TsScanner *scanner)
{
    bool is_markdown = scanner->options->markdown && !scanner->in_pre && !scanner->style_end;
    TsPieceKind kind = is_markdown ? TS_PIECE_MARKDOWN : TS_PIECE_WORDS;
    guint count = scanner->pieces->len;
    ts_scanner_take(scanner, kind, text_end(scanner));
    if (count == 0 || scanner->pieces->len == count)
        return;
    TsPiece *last = &g_array_index(scanner->pieces, TsPiece, count - 1);
    if (last->kind == kind && last->source + last->length == last[1].source) {
        last->length += last[1].length;
        g_array_set_size(scanner->pieces, count);
    }
}

void ts_scan_inline(TsScanner *scanner)
{
    while (!ts_is_line_end(*scanner->at)) {
        if (!scan_special(scanner))
            take_text(scanner);
        if (scanner->style_end && scanner->at >= scanner->style_end) {
            ts_scanner_take(scanner, TS_PIECE_STYLE_END, scanner->at)->command = scanner->style;
            scanner->style_end = NULL;
        }
    }
}
