/* Most comments are paragraphs of words, and sections such as `\param` that hold one each. They are
 * written here just as markdown.c would, but without the cost of a parser and its tree. */
#include "comments/render.h"

#include <string.h>

/* Each block's first line starts with the first of these, and its other lines with the second. */
static const char SECTION_START[] = "+ ", SECTION_INDENT[] = "  ";

static bool is_plain_line(const char *line, const char *end)
{
    if (!g_ascii_isalpha(*line) && *line != TS_MARK_START && *line != '(')
        return false;
    for (const char *at = line; (at += strcspn(at, "*[`\\&_\n")) < end; at++)
        if (*at != '_' || !g_ascii_isalnum(at[-1]))
            return false;
    return end[-1] != ' ';
}

static const TsPiece *section_at(const TsDocRenderer *renderer, const char *block)
{
    return *block == *SECTION_START && block[1] == ' '
               ? ts_leading_section(renderer, block + strlen(SECTION_START))
               : NULL;
}

static bool is_plain(const TsDocRenderer *renderer, const char *markdown)
{
    bool in_section = false, starts_block = true;
    for (const char *line = markdown; *line;) {
        if (starts_block)
            in_section = section_at(renderer, line) != NULL;
        else if (in_section && strncmp(line, SECTION_INDENT, strlen(SECTION_INDENT)) != 0)
            return false;
        const char *end = strchrnul(line, '\n');
        if (!is_plain_line(line + (in_section ? strlen(SECTION_INDENT) : 0), end))
            return false;
        line = end + strspn(end, "\n");
        starts_block = line > end + 1;
    }
    return true;
}

/* Returns the start of the next block. */
static char *write_lines(TsDocRenderer *renderer, char *line, size_t indent)
{
    for (;;) {
        char *end = strchrnul(line, '\n'), *next = end + strspn(end, "\n");
        *end = '\0';
        ts_write_marked_text(renderer, line + indent);
        if (next != end + 1) {
            ts_end_paragraph(renderer);
            return next;
        }
        g_string_append_c(renderer->out, '\n');
        line = next;
    }
}

bool ts_write_plain_blocks(TsDocRenderer *renderer, char *markdown)
{
    if (!is_plain(renderer, g_strchomp(markdown)))
        return false;
    TsList sections = {0};
    for (char *block = markdown; *block;) {
        const TsPiece *section = section_at(renderer, block);
        size_t start = renderer->out->len;
        renderer->wants_paragraph = !section;
        block = write_lines(renderer, block, section ? strlen(SECTION_INDENT) : 0);
        renderer->wants_paragraph = false;
        if (renderer->is_inline)
            g_string_append_c(renderer->out, ' ');
        if (section)
            ts_take_section(renderer, &sections, section, start);
        if (!section_at(renderer, block)) {
            ts_write_sections(renderer, sections);
            sections = (TsList){0};
        }
    }
    return true;
}
