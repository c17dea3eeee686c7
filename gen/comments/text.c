#include "comments/text.h"

#include <string.h>

void ts_text_clean(GString *out, const char *text, size_t length, int tab_size)
{
    size_t line_start = out->len;
    for (const char *at = text, *end = text + length; at < end; at++) {
        const char *start = at;
        while (at < end && (unsigned char)*at >= ' ')
            at++;
        g_string_append_len(out, start, at - start);
        if (at == end)
            break;
        if (*at == '\r' && at + 1 < end && at[1] == '\n')
            continue;
        g_string_append_c(out, *at == '\n' ? '\n' : ' ');
        if (*at == '\n')
            line_start = out->len;
        while (*at == '\t' && (out->len - line_start) % (size_t)tab_size)
            g_string_append_c(out, ' ');
    }
}

static char *next_line(char *line)
{
    line = strchr(line, '\n');
    return line ? line + 1 : NULL;
}

static char *blank(char *at, size_t length)
{
    memset(at, ' ', length);
    return at + length;
}

/* Blanks a comment's opening marker, with a banner's further marks and a trailing comment's `<`. */
static void blank_opener(char *at)
{
    at = blank(at, 1 + strspn(at + 1, at[1] == '*' ? "*" : "/"));
    at = blank(at, *at == '!');
    blank(at, *at == '<');
}

/* Without a margin of stars, a star that starts a line is a list item or a pointer. */
static bool has_star_margin(char *first_line)
{
    int balance = 0;
    for (char *line = next_line(first_line); line; line = next_line(line)) {
        char first = line[strspn(line, " ")];
        balance += first == '*' ? 1 : first == '\n' || !first ? 0 : -1;
        if (line == next_line(first_line) && first == '*')
            balance++;
    }
    return balance > 0;
}

static void blank_block(GString *comment, char *start)
{
    size_t end = comment->len;
    if (end >= (size_t)(start - comment->str) + 4 && g_str_has_suffix(comment->str, "*/"))
        for (end--; comment->str[end - 1] == '*' && comment->str + end > start + 2;)
            end--;
    g_string_truncate(comment, end);
    blank_opener(start);
    if (!has_star_margin(start))
        return;
    for (char *line = next_line(start); line; line = next_line(line)) {
        char *stars = line + strspn(line, " ");
        size_t count = strspn(stars, "*");
        bool is_all_margin = stars[count] == ' ' || stars[count] == '\n' || !stars[count];
        blank(stars, is_all_margin ? count : count == 1);
    }
}

void ts_text_blank_markers(GString *comment)
{
    char *start = comment->str + strspn(comment->str, " ");
    if (start[0] == '/' && start[1] == '*') {
        blank_block(comment, start);
        return;
    }
    for (char *line = start; line; line = next_line(line)) {
        line += strspn(line, " ");
        if (line[0] == '/' && line[1] == '/')
            blank_opener(line);
    }
}
