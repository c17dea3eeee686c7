/* Reads what a line is as a whole: blank, a list item, a heading, or the start of a code block.
 * These rules are looser than CommonMark's, because comments are indented for the eye. */
#include <string.h>

#include "comments/scanner.h"

enum {
    CODE_INDENT = 4,
    MAX_HEADING_LEVEL = 6,
    MAX_ITEM_DIGITS = 9
};

typedef struct {
    unsigned column;      /* of the line being read */
    unsigned text_column; /* where the text of the current paragraph starts */
    bool after_blank;
    bool in_numbered_list;
    bool in_alert;
    size_t
        unclosed_fence[2]; /* the shortest run of backticks, and of tildes, that nothing closes */
} Lines;

static const char *line_end(const char *at)
{
    return at + strcspn(at, "\r\n");
}

static const char *next_line(const char *at)
{
    at = line_end(at);
    return *at ? at + 1 : at;
}

static size_t run_length(const char *at)
{
    return strspn(at, (char[]){*at, '\0'});
}

static bool is_left_out(const TsScanner *scanner, TsPieceKind kind)
{
    bool shapes_groups = kind == TS_PIECE_OPEN || kind == TS_PIECE_CLOSE ||
                         kind == TS_PIECE_INGROUP || kind == TS_PIECE_ENDCOND;
    return scanner->hidden_from || (scanner->in_internal && !shapes_groups) ||
           kind > TS_PIECE_INTERNAL;
}

TsPiece *ts_scanner_take(TsScanner *scanner, TsPieceKind kind, const char *end)
{
    TsPiece piece = {.kind = kind,
                     .line = scanner->line,
                     .source = scanner->at,
                     .length = (size_t)(end - scanner->at),
                     .option = "",
                     .word = "",
                     .text = "",
                     .origin = scanner->origin};
    for (const char *at = scanner->at; (at = memchr(at, '\n', (size_t)(end - at))) != NULL;) {
        scanner->line++;
        scanner->line_start = ++at;
    }
    scanner->at = end;
    if (is_left_out(scanner, kind))
        return &scanner->discarded;
    g_array_append_val(scanner->pieces, piece);
    return &g_array_index(scanner->pieces, TsPiece, scanner->pieces->len - 1);
}

void ts_scanner_fault(TsScanner *scanner, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    ts_scanner_take(scanner, TS_PIECE_FAULT, scanner->at)->text =
        ts_arena_strdup(scanner->arena, message);
}

const char *ts_scanner_copy(TsScanner *scanner, const char *start, const char *end)
{
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    return g_strdelimit(ts_arena_copy(scanner->arena, start, (size_t)(end - start)), "\r\n", ' ');
}

const char *ts_block_copy(TsArena *arena, const char *start, const char *end)
{
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    char *block = ts_arena_copy(arena, start, (size_t)(end - start));
    g_strdelimit(block, "\r", '\n');
    const char *first = block;
    while (*ts_skip_spaces(first) == '\n')
        first = next_line(first);
    size_t margin = SIZE_MAX;
    for (const char *line = first; *line; line = next_line(line))
        if (*ts_skip_spaces(line) != '\n')
            margin = MIN(margin, strspn(line, " "));
    char *to = block;
    for (const char *line = first, *next; *line; line = next) {
        next = next_line(line);
        line += MIN(margin, strspn(line, " "));
        memmove(to, line, (size_t)(next - line));
        to += next - line;
    }
    *to = '\0';
    return block;
}

static bool scan_indented_code(TsScanner *scanner, const Lines *lines)
{
    size_t margin = lines->text_column + CODE_INDENT;
    if (!lines->after_blank || scanner->html_depth || lines->column < margin ||
        (scanner->options->commands && strchr("\\@", *scanner->at)))
        return false;
    const char *end = line_end(scanner->at);
    for (const char *line = next_line(end); *line; line = next_line(line)) {
        if (ts_is_line_end(*ts_skip_spaces(line)))
            continue;
        if (strspn(line, " ") < margin)
            break;
        end = line_end(line);
    }
    const char *text = ts_block_copy(scanner->arena, scanner->line_start, end);
    ts_scanner_take(scanner, TS_PIECE_VERBATIM, end)->text = text;
    return true;
}

static bool scan_fence(TsScanner *scanner, Lines *lines)
{
    char mark = *scanner->at;
    size_t length = mark == '`' || mark == '~' ? run_length(scanner->at) : 0;
    const char *info = scanner->at + length, *info_end = line_end(info);
    size_t *unclosed = &lines->unclosed_fence[mark == '~'];
    if (length < 3 || (*unclosed && length >= *unclosed) ||
        memchr(info, mark, (size_t)(info_end - info)))
        return false;
    const char *body = next_line(info), *line = body;
    for (; *line; line = next_line(line)) {
        const char *text = ts_skip_spaces(line);
        if (*text == mark && run_length(text) >= length &&
            ts_is_line_end(*ts_skip_spaces(text + run_length(text))))
            break;
    }
    /* In a comment, a lone row of tildes is decoration. */
    if (!*line && scanner->options->is_comment) {
        *unclosed = length;
        return false;
    }
    info += strspn(info, " {.");
    TsPiece *code = ts_scanner_take(scanner, TS_PIECE_CODE, line_end(line));
    code->option = *info && info < info_end
                       ? ts_scanner_copy(scanner, info, info + strcspn(info, " }\r\n"))
                       : "text";
    code->text = ts_block_copy(scanner->arena, body, line);
    return true;
}

/* Takes a heading whose title, with an optional `{#id}`, lies between @p title and @p title_end. */
static void take_heading(TsScanner *scanner, unsigned level, const char *title,
                         const char *title_end, const char *end)
{
    const char *id = "";
    const char *brace = g_strrstr_len(title, title_end - title, "{#");
    const char *close = brace ? memchr(brace, '}', (size_t)(title_end - brace)) : NULL;
    if (close) {
        id = ts_scanner_copy(scanner, brace + 2, close);
        title_end = brace;
    }
    while (title_end > title && title_end[-1] == ' ')
        title_end--;
    const char *hashes = title_end;
    while (hashes > title && hashes[-1] == '#')
        hashes--;
    if (hashes > title && hashes[-1] == ' ')
        title_end = hashes;
    TsPiece *heading = ts_scanner_take(scanner, TS_PIECE_HEADING, end);
    heading->level = level;
    heading->word = id;
    heading->text = ts_scanner_copy(scanner, title, title_end);
}

static bool scan_hash_heading(TsScanner *scanner)
{
    size_t level = strspn(scanner->at, "#");
    const char *title = scanner->at + level;
    if (level == 0 || level > MAX_HEADING_LEVEL || *title != ' ' ||
        ts_is_line_end(*ts_skip_spaces(title)))
        return false;
    take_heading(scanner, (unsigned)level, title, line_end(title), line_end(title));
    return true;
}

static bool scan_underlined_heading(TsScanner *scanner)
{
    const char *title_end = line_end(scanner->at), *rule = ts_skip_spaces(next_line(title_end));
    if ((*rule != '=' && *rule != '-') || run_length(rule) < 2 ||
        !ts_is_line_end(*ts_skip_spaces(rule + run_length(rule))) ||
        strchr("\\@<>|-=", *scanner->at))
        return false;
    take_heading(scanner, *rule == '=' ? 1 : 2, scanner->at, title_end, line_end(rule));
    return true;
}

static bool is_rule(const char *at)
{
    size_t marks = 0;
    for (char mark = *at; *at == mark || *at == ' '; at++)
        marks += *at == mark;
    return marks >= 3 && ts_is_line_end(*at);
}

static bool scan_item(TsScanner *scanner, Lines *lines)
{
    const char *at = scanner->at, *marker = "-";
    size_t digits = strspn(at, "0123456789"), length = 1;
    if (at[0] == '-' && at[1] == '#') {
        marker = "1.";
        length = 2;
    } else if (digits && digits <= MAX_ITEM_DIGITS && (at[digits] == '.' || at[digits] == ')')) {
        /* A number that a wrapped sentence ends with starts no list. */
        if (!lines->after_blank && !lines->in_numbered_list && (digits > 1 || *at != '1'))
            return false;
        length = digits + 1;
        marker = ts_scanner_copy(scanner, at, at + length);
    } else if (!strchr("-+*", *at) || is_rule(at)) {
        return false;
    }
    if (at[length] != ' ' || ts_is_line_end(*ts_skip_spaces(at + length)))
        return false;
    TsPiece *item = ts_scanner_take(scanner, TS_PIECE_ITEM, ts_skip_spaces(at + length));
    item->text = marker;
    item->column = lines->column;
    lines->in_numbered_list |= *marker != '-';
    lines->text_column = lines->column + (unsigned)(scanner->at - at);
    return true;
}

/* GitHub's `> [!NOTE]` is a `\note` whose lines are quoted. */
static bool scan_alert(TsScanner *scanner, Lines *lines)
{
    static const char *const ALERTS[][2] = {{"> [!NOTE]", "note"},
                                            {"> [!TIP]", "remark"},
                                            {"> [!IMPORTANT]", "important"},
                                            {"> [!WARNING]", "warning"},
                                            {"> [!CAUTION]", "attention"}};
    for (size_t i = 0; *scanner->at == '>' && i < G_N_ELEMENTS(ALERTS); i++) {
        if (!g_str_has_prefix(scanner->at, ALERTS[i][0]))
            continue;
        TsPiece *section =
            ts_scanner_take(scanner, TS_PIECE_SECTION, scanner->at + strlen(ALERTS[i][0]));
        section->command = ts_command_find(ALERTS[i][1], strlen(ALERTS[i][1]));
        section->column = lines->column;
        lines->text_column = lines->column + 2;
        return lines->in_alert = true;
    }
    return false;
}

/* Returns whether the whole line has been read. */
static bool scan_block(TsScanner *scanner, Lines *lines)
{
    bool markdown = scanner->options->markdown;
    if (markdown && scan_indented_code(scanner, lines))
        return true;
    if (lines->after_blank || lines->column > lines->text_column || *scanner->at == '#')
        lines->text_column = lines->column;
    if (markdown && scan_alert(scanner, lines))
        return false;
    if (markdown && scan_hash_heading(scanner))
        return true;
    if (scanner->options->commands && g_str_has_prefix(scanner->at, "[TOC]"))
        ts_scanner_take(scanner, TS_PIECE_TOC, scanner->at + strlen("[TOC]"));
    if (ts_is_line_end(*scanner->at))
        return true;
    bool is_item = scan_item(scanner, lines);
    if (!is_item && lines->after_blank && lines->column == 0)
        lines->in_numbered_list = false;
    return markdown && !lines->in_alert &&
           (scan_fence(scanner, lines) || (!is_item && scan_underlined_heading(scanner)));
}

static void scan_line(TsScanner *scanner, Lines *lines, bool continues)
{
    if (scanner->in_pre) {
        ts_scanner_take(scanner, TS_PIECE_LITERAL, scanner->at)->text = "\n";
        ts_scan_inline(scanner);
        return;
    }
    const char *text = ts_skip_spaces(scanner->at);
    lines->in_alert &= *text == '>';
    text = lines->in_alert ? ts_skip_spaces(text + 1) : text;
    /* A lone full stop ends a list, as a blank line does. */
    if (*text == '.' && scanner->options->is_comment && ts_is_line_end(*ts_skip_spaces(text + 1)))
        text = line_end(text);
    if (ts_is_line_end(*text)) {
        scanner->at = text;
        lines->after_blank = true;
        return;
    }
    if (!continues)
        lines->column = (unsigned)(text - scanner->at);
    TsPiece *line = ts_scanner_take(scanner, TS_PIECE_LINE, text);
    line->column = lines->column;
    line->level = lines->after_blank;
    if (scanner->options->is_title || !scan_block(scanner, lines))
        ts_scan_inline(scanner);
    lines->after_blank = false;
}

void ts_pieces_scan(GArray *pieces, TsArena *arena, const char *text, unsigned line,
                    const TsOrigin *origin, const TsScanOptions *options)
{
    TsScanner scanner = {.pieces = pieces,
                         .arena = arena,
                         .options = options,
                         .origin = origin,
                         .start = text,
                         .at = text,
                         .line_start = text,
                         .line = line};
    /* A comment's first line sets its margin, however deep that is. */
    Lines lines = {.after_blank = true, .text_column = options->is_comment ? G_MAXINT : 0};
    scan_line(&scanner, &lines, false);
    while (*scanner.at) {
        bool is_from_alias = *scanner.at++ == '\r';
        scanner.line += !is_from_alias;
        scanner.line_start = scanner.at;
        scan_line(&scanner, &lines, is_from_alias);
    }
    if (scanner.if_depth) {
        scanner.hidden_from = 0;
        ts_scanner_fault(&scanner, "'\\if' has no '\\endif'");
    }
}
