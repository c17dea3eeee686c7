/* Reads a command and its arguments, and acts on those that decide what text there is. */
#include <string.h>

#include "comments/scanner.h"
#include "comments/tidy.h"

enum {
    SHORTEST_REPORTED_COMMAND = 3
};

/* An argument may have been wrapped onto the next line, but not into the next paragraph. */
static const char *skip_to_argument(const char *at)
{
    at = ts_skip_spaces(at);
    const char *next = *at == '\n' ? ts_skip_spaces(at + 1) : at;
    return ts_is_line_end(*next) || (next != at && strchr("\\@", *next)) ? at : next;
}

/* The end of the brackets that open at @p at, or NULL. */
static const char *brackets_end(const char *at, char close)
{
    int depth = 0;
    for (const char *end = at; *end && end - at < TS_SCAN_REACH; end++) {
        depth += (*end == *at) - (*end == close);
        if (depth == 0)
            return end + 1;
        if (*end == '\n' && (close != ')' || ts_is_line_end(*ts_skip_spaces(end + 1))))
            break;
    }
    return NULL;
}

/* As in `operator const char *`, where at least "operator" stands before @p at. */
static bool is_space_in_type(const char *at)
{
    static const char *const leading[] = {"const", "volatile", "signed", "short", "long"};
    bool follows_leading = false;
    for (size_t i = 0; *at == ' ' && i < G_N_ELEMENTS(leading); i++)
        follows_leading |= g_str_has_prefix(at - strlen(leading[i]), leading[i]);
    return *at == ' ' && (at[1] == '*' || at[1] == '&' || follows_leading);
}

static const char *operator_end(const char *at)
{
    if (strncmp(at, "()", 2) == 0 || strncmp(at, "[]", 2) == 0)
        return at + 2;
    if (strncmp(at, "\"\"", 2) == 0)
        return at + 2;
    /* Only its parentheses tell `operator bool()` from the word "operator" in a sentence. */
    if (*at == ' ' && ts_is_word_byte(at[1])) {
        const char *end = at + 1;
        while (end - at < TS_SCAN_REACH && (ts_is_word_byte(*end) || is_space_in_type(end) ||
                                            (*end && strchr(":<>*&[]", *end))))
            end++;
        return *end == '(' ? end : at;
    }
    return at + strspn(at, "+-*/%^&|~!=<>");
}

const char *ts_scan_name_end(const char *start)
{
    const char *at = start;
    for (const char *end; *at; at = end) {
        end = NULL;
        if (at - start >= 8 && strncmp(at - 8, "operator", 8) == 0 && operator_end(at) > at)
            end = operator_end(at);
        else if (ts_is_word_byte(*at) || *at == '~' || (unsigned char)*at > 127)
            end = at + 1;
        else if (at[0] == ':' && at[1] == ':')
            end = at + 2;
        else if (strchr("#.-/", *at) && (ts_is_word_byte(at[1]) || at[1] == '~'))
            end = at + 1;
        else if (*at == '<' && (end = brackets_end(at, '>')) != NULL && *end != ':' &&
                 (at[1] == '/' || ts_element_find(at + 1, strcspn(at + 1, " />"))))
            end = NULL;
        if (!end)
            break;
    }
    const char *end = at > start && *at == '(' ? brackets_end(at, ')') : NULL;
    if (!end)
        return at;
    const char *qualifier = ts_skip_spaces(end);
    return strncmp(qualifier, "const", 5) == 0 && !ts_is_word_byte(qualifier[5]) ? qualifier + 5
                                                                                 : end;
}

const char *ts_scan_word_end(const char *start)
{
    const char *at = start;
    while (!ts_is_line_end(*at) && *at != ' ' && at - start < TS_SCAN_REACH) {
        const char *close = *at == '(' ? brackets_end(at, ')') : NULL;
        if (close && !memchr(at, '\n', (size_t)(close - at)))
            at = close;
        else if (at > start && (strchr("),|", *at) || (at[0] == '<' && at[1] == '/')))
            break;
        else
            at = g_utf8_next_char(at);
    }
    while (at > start + 1 && strchr(".;:!?", at[-1]) && at[-2] != '\\')
        at--;
    return at;
}

/* Each of the following reads one argument at @p at into @p value, and returns its end. */

static const char *read_option(TsScanner *scanner, const char *at, const char **value,
                               bool is_direction)
{
    const char *open = is_direction ? ts_skip_spaces(at) : at;
    const char *end = *open == '{'   ? brackets_end(open, '}')
                      : *open == '[' ? brackets_end(open, ']')
                                     : NULL;
    if (!end)
        return at;
    *value = ts_scanner_copy(scanner, open + 1 + (open[1] == '.'), end - 1);
    return end;
}

static const char *read_quoted(TsScanner *scanner, const char *at, const char **value)
{
    const char *open = skip_to_argument(at);
    const char *close =
        *open == '"' ? memchr(open + 1, '"', strnlen(open + 1, TS_SCAN_REACH)) : NULL;
    if (!close)
        return at;
    *value = ts_scanner_copy(scanner, open + 1, close);
    return close + 1;
}

static const char *read_word(TsScanner *scanner, const char *at, const char **value,
                             bool is_in_sentence)
{
    at = ts_skip_spaces(at);
    if (*at == '"')
        return read_quoted(scanner, at, value);
    const char *end = strchr("\\@", *at) ? at : at + strcspn(at, " \r\n");
    while (is_in_sentence && end > at && strchr(".,;:", end[-1]))
        end--;
    *value = ts_scanner_copy(scanner, at, end);
    return end;
}

static const char *read_name(TsScanner *scanner, const char *at, const char **value)
{
    at = skip_to_argument(at);
    if (*at == '"')
        return read_quoted(scanner, at, value);
    const char *end = ts_scan_name_end(at);
    *value = ts_scanner_copy(scanner, at, end);
    return end;
}

/* `x`, `x,y`, `...` or `*out`, and any colon after it. */
static const char *read_parameters(TsScanner *scanner, const char *at, const char **value)
{
    const char *start = skip_to_argument(at), *end = start;
    while (ts_is_word_byte(*end) || (*end && strchr(".*&", *end)) || (unsigned char)*end > 127 ||
           (*end == ',' && (ts_is_word_byte(end[1]) || end[1] == '.')))
        end++;
    *value = ts_scanner_copy(scanner, start, end);
    return end + (*end == ':' || *end == ',');
}

/* The rest of the line, short of a command that shapes groups: `@name Getters @{`. */
static const char *read_line(TsScanner *scanner, const char *at, const char **value)
{
    const char *end = at;
    for (; !ts_is_line_end(*end); end++)
        if (strchr("\\@", *end) && end[-1] == ' ' &&
            (end[1] == '{' || end[1] == '}' || g_str_has_prefix(end + 1, "ingroup ") ||
             g_str_has_prefix(end + 1, "brief ")))
            break;
    *value = ts_scanner_copy(scanner, at, end);
    return end;
}

static const char *read_ids(TsScanner *scanner, const char *at, const char **value)
{
    const char *end = at;
    while (ts_is_word_byte(*end) || *end == ' ' || *end == '-' || (unsigned char)*end > 127)
        end++;
    *value = ts_scanner_copy(scanner, at, end);
    return end;
}

/* Everything up to the command @p closer, or to the end with a warning. */
static const char *read_block(TsScanner *scanner, const char *at, const char *closer,
                              const char **value)
{
    const char *close = at;
    while ((close = strstr(close, closer)) != NULL && (close == at || !strchr("\\@", close[-1])))
        close++;
    if (!close)
        ts_scanner_fault(scanner, "this block has no '\\%s'", closer);
    const char *end = close ? close - 1 : strchr(at, '\0');
    *value = ts_block_copy(scanner->arena, at, end);
    return close ? close + strlen(closer) : end;
}

static const char *read_arguments(TsScanner *scanner, const char *at, TsPiece *piece)
{
    const TsCommand *command = piece->command;
    for (const char *argument = command->arguments; *argument; argument++) {
        switch (*argument) {
        case 'o':
            at = read_option(scanner, at, &piece->option, command->kind == TS_PIECE_PARAM);
            break;
        case 'w':
            at = read_word(scanner, at, &piece->word, command->kind == TS_PIECE_ANCHOR);
            break;
        case 'n':
            at = read_name(scanner, at, &piece->word);
            break;
        case 'p':
            at = read_parameters(scanner, at, &piece->word);
            break;
        case 'l':
            at = read_line(scanner, at, &piece->text);
            break;
        case 'i':
            at = read_ids(scanner, at, &piece->text);
            break;
        case 'q':
            at = read_quoted(scanner, at, argument[1] == 'q' ? &piece->option : &piece->text);
            break;
        default: {
            const char *name = command->name + (g_str_has_prefix(command->name, "start") ? 5 : 0);
            g_autofree char *closer = g_strconcat("end", name, NULL);
            at = read_block(scanner, at, closer, &piece->text);
        }
        }
    }
    return at;
}

/* `\image html file "caption" width=10`; the size is kept after the option. */
static const char *read_image(TsScanner *scanner, const char *at, TsPiece *piece)
{
    const char *format = "";
    at = read_word(scanner, read_word(scanner, at, &format, false), &piece->word, false);
    const char *size = at = read_quoted(scanner, at, &piece->text);
    while (g_str_has_prefix(ts_skip_spaces(at), "width=") ||
           g_str_has_prefix(ts_skip_spaces(at), "height="))
        at = ts_skip_spaces(at) + strcspn(ts_skip_spaces(at), " \r\n");
    piece->option =
        ts_arena_printf(scanner->arena, "%s%.*s", piece->option, (int)(at - size), size);
    if (g_ascii_strcasecmp(format, "html") != 0)
        piece->kind = TS_PIECE_IGNORED;
    return at;
}

static const char *follow_condition(TsScanner *scanner, const char *at, const TsPiece *piece)
{
    bool holds = true;
    if (piece->kind != TS_PIECE_ENDIF && !ts_piece_has_label(piece, "else")) {
        const char *start = ts_skip_spaces(at),
                   *close = *start == '(' ? brackets_end(start, ')') : NULL;
        at = close ? close : start + strcspn(start, " \r\n");
        holds = ts_condition_holds(ts_scanner_copy(scanner, start, at),
                                   scanner->options->enabled_sections) !=
                ts_piece_has_label(piece, "ifnot");
    }
    if (piece->kind == TS_PIECE_IF) {
        scanner->if_depth++;
        if (!holds && !scanner->hidden_from) {
            scanner->hidden_from = scanner->if_depth;
            scanner->branch_taken = false;
        }
    } else if (scanner->if_depth == 0) {
        ts_scanner_fault(scanner, "'\\%s' has no '\\if'", piece->command->name);
    } else if (piece->kind == TS_PIECE_ENDIF) {
        if (scanner->hidden_from == scanner->if_depth--)
            scanner->hidden_from = 0;
    } else if (!scanner->hidden_from) {
        scanner->hidden_from = scanner->if_depth;
        scanner->branch_taken = true;
    } else if (scanner->hidden_from == scanner->if_depth && holds && !scanner->branch_taken) {
        scanner->hidden_from = 0;
    }
    return at;
}

static const char *start_style(TsScanner *scanner, const char *at, TsPiece *piece)
{
    const char *word = skip_to_argument(at);
    if (ts_is_line_end(*word) || scanner->style_end) {
        piece->kind = TS_PIECE_IGNORED;
        return at;
    }
    scanner->style = piece->command;
    scanner->style_end = ts_scan_word_end(word);
    return word;
}

/* Reads what is particular to some commands, and returns the end of the command. */
static const char *finish_command(TsScanner *scanner, const char *at, TsPiece *piece)
{
    switch (piece->kind) {
    case TS_PIECE_STYLE:
        return start_style(scanner, at, piece);
    case TS_PIECE_IMAGE:
        return read_image(scanner, at, piece);
    case TS_PIECE_IF:
    case TS_PIECE_ELSE:
    case TS_PIECE_ENDIF:
        return follow_condition(scanner, at, piece);
    case TS_PIECE_ITEM:
        piece->text = "-";
        return ts_skip_spaces(at);
    case TS_PIECE_WORDS:
        piece->kind = TS_PIECE_LITERAL;
        piece->text = piece->word;
        return at;
    case TS_PIECE_HEADING:
        piece->level = (unsigned)g_ascii_digit_value(*piece->command->label);
        piece->text = *piece->text ? piece->text : piece->word;
        scanner->in_internal &= piece->level > scanner->heading_level;
        scanner->heading_level = scanner->in_internal ? scanner->heading_level : piece->level;
        return at;
    case TS_PIECE_XREF:
        piece->word = *piece->word ? piece->word : piece->command->label;
        return at;
    case TS_PIECE_CLOSE: /* A remark on what is closed often follows. */
        return read_line(scanner, at, &piece->text);
    case TS_PIECE_ENDINTERNAL:
        scanner->in_internal = false;
        return at;
    default:
        return at;
    }
}

static void take_command(TsScanner *scanner, const TsCommand *command, const char *at)
{
    TsPiece read = {
        .kind = command->kind, .command = command, .option = "", .word = "", .text = ""};
    read.column = (unsigned)(scanner->at - scanner->line_start);
    at = finish_command(scanner, read_arguments(scanner, at, &read), &read);
    TsPiece *piece = ts_scanner_take(scanner, read.kind, at);
    read.line = piece->line;
    read.source = piece->source;
    read.length = piece->length;
    read.origin = piece->origin;
    *piece = read;
    if (read.kind == TS_PIECE_INTERNAL && !scanner->hidden_from)
        scanner->in_internal = !scanner->options->internal;
}

/* `\f$...\f$`, `\f(...\f)`, `\f[...\f]` and `\f{environment}{...\f}`. */
static bool scan_formula(TsScanner *scanner)
{
    static const char OPENERS[] = "$([{", CLOSERS[] = "$)]}";
    const char *opener = scanner->at[1] == 'f' ? strchr(OPENERS, scanner->at[2]) : NULL;
    if (!opener || !*opener)
        return false;
    const char *at = scanner->at + 3, *environment = "", *tex;
    if (*opener == '{') {
        at = MAX(at, read_option(scanner, at - 1, &environment, false));
        at += *at == '{';
    }
    at = read_block(scanner, at, (char[]){'f', CLOSERS[opener - OPENERS], '\0'}, &tex);
    TsPiece *formula = ts_scanner_take(scanner, TS_PIECE_FORMULA, at);
    formula->level = *opener == '[' || *opener == '{';
    formula->text = *environment ? ts_arena_printf(scanner->arena, "\\begin{%s}%s\\end{%s}",
                                                   environment, tex, environment)
                                 : tex;
    return true;
}

static bool scan_escape(TsScanner *scanner)
{
    const char *text = scanner->at + 1;
    bool is_escape =
        *scanner->at == '\\'
            ? g_ascii_ispunct(*text) || (*text == ' ' && scanner->options->is_comment &&
                                         text - 1 > scanner->start && text[-2] == '.')
            : scanner->options->commands && *text && strchr("\\@&$#<>%", *text);
    if (!is_escape)
        return false;
    size_t length = *text == ':' ? strspn(text, ":") : *text == '-' ? strspn(text, "-") : 1;
    ts_scanner_take(scanner, TS_PIECE_LITERAL, text + length)->text =
        ts_arena_copy(scanner->arena, text, length);
    return true;
}

static bool is_allowed_here(const TsScanner *scanner, const TsCommand *command)
{
    bool is_inline = command->kind >= TS_PIECE_LITERAL && command->kind <= TS_PIECE_TAG;
    /* The end of a quoted "line\r\n" is no line break. */
    if (command->kind == TS_PIECE_BREAK &&
        (scanner->at[2] == '"' ||
         (scanner->at - scanner->start >= 2 && strncmp(scanner->at - 2, "\\r", 2) == 0)))
        return false;
    if (scanner->options->is_title || scanner->style_end)
        return is_inline;
    /* A Markdown file has no members to group, and there `\{` is a brace. */
    return scanner->options->is_comment || *scanner->at == '@' ||
           (command->kind != TS_PIECE_OPEN && command->kind != TS_PIECE_CLOSE);
}

bool ts_scan_command(TsScanner *scanner)
{
    if (!scanner->options->commands)
        return scan_escape(scanner);
    const char *name = scanner->at + 1, *end = name + (*name == '{' || *name == '}');
    char before = scanner->at > scanner->start ? scanner->at[-1] : ' ';
    if (*scanner->at == '@' && ts_is_word_byte(before) && end == name)
        return false;
    if (scan_formula(scanner))
        return true;
    while (ts_is_word_byte(*end) && ts_is_word_byte(*name))
        end++;
    const TsCommand *command = ts_command_find(name, (size_t)(end - name));
    if (command && is_allowed_here(scanner, command)) {
        take_command(scanner, command, end);
        return true;
    }
    if (!command && scanner->options->is_comment && end - name >= SHORTEST_REPORTED_COMMAND &&
        g_ascii_isspace(before) && g_ascii_islower(*name))
        ts_scanner_fault(scanner, "unknown command '%.*s'", (int)(end - scanner->at), scanner->at);
    return scan_escape(scanner);
}
