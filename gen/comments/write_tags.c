/* Writes the HTML in comments. Links and pictures are resolved here; the tidier sees to the rest.
 */
#include "comments/render.h"

#include <string.h>

static const char BLANKS[] = " \r\n";
static const char *const ENTITIES[][2] = {
    {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&amp;", "&"}};

typedef struct {
    const char *start, *end; /* of the whole; NULL if there is none */
    const char *value;
    size_t value_length;
} Attribute;

static Attribute find_attribute(const char *attributes, const char *name)
{
    for (const char *at = attributes; *(at += strspn(at, " \r\n/")) && *at != '>';) {
        const char *start = at;
        size_t length = MAX(strcspn(at, " \r\n=>"), 1);
        bool is_wanted = length == strlen(name) && g_ascii_strncasecmp(at, name, length) == 0;
        at += length + strspn(at + length, BLANKS);
        if (*at != '=')
            continue;
        at += 1 + strspn(at + 1, BLANKS);
        char quote = *at == '"' || *at == '\'' ? *at++ : '\0';
        length = strcspn(at, quote ? (char[]){quote, '\0'} : " \r\n>");
        const char *end = at + length + (quote && at[length]);
        if (is_wanted)
            return (Attribute){start, end, at, length};
        at = end;
    }
    return (Attribute){0};
}

const char *ts_attribute(TsArena *arena, const char *attributes, const char *name)
{
    Attribute found = find_attribute(attributes, name);
    if (!found.start)
        return "";
    g_autoptr(GString) value = g_string_new_len(found.value, (gssize)found.value_length);
    for (size_t i = 0; i < G_N_ELEMENTS(ENTITIES); i++)
        g_string_replace(value, ENTITIES[i][0], ENTITIES[i][1], 0);
    return g_strstrip(ts_arena_strdup(arena, value->str));
}

void ts_blank_ids(char *html)
{
    for (char *tag = html; (tag = strchr(tag, '<')); tag++) {
        /* A search that ran on through every unclosed tag would take quadratic time. */
        char *next = strchrnul(tag + 1, '<'), kept = *next;
        *next = '\0';
        Attribute id = g_ascii_isalpha(tag[1]) ? find_attribute(tag, "id") : (Attribute){0};
        *next = kept;
        if (id.start)
            memset(tag + (id.start - tag), ' ', (size_t)(id.end - id.start));
    }
}

static const char *tag_attribute(TsArena *arena, const TsPiece *tag, const char *name)
{
    return ts_attribute(arena, ts_arena_copy(arena, tag->source, tag->length), name);
}

const char *ts_tag_id(TsArena *arena, const TsPiece *tag)
{
    if (!memchr(tag->source, '=', tag->length))
        return "";
    const char *id = tag_attribute(arena, tag, "id");
    return *id || strcmp(tag->word, "a") != 0 ? id : tag_attribute(arena, tag, "name");
}

static void append_size(GString *style, const char *property, const char *size)
{
    size_t digits = strspn(size, "0123456789.");
    if (digits && !size[digits + strspn(size + digits, G_CSET_a_2_z "%")])
        g_string_append_printf(style, "%s:%s%s;", property, size, size[digits] ? "" : "px");
}

const char *ts_size_style(TsArena *arena, const char *width, const char *height)
{
    g_autoptr(GString) style = g_string_new(NULL);
    append_size(style, "width", width);
    append_size(style, "height", height);
    return ts_arena_strdup(arena, style->str);
}

static void write_link_tag(TsDocRenderer *renderer, const TsPiece *tag)
{
    TsArena *scratch = renderer->worker->scratch;
    ts_end_loose_link(renderer);
    ts_write_anchor(renderer, tag, tag->option);
    const char *address = tag_attribute(scratch, tag, "href");
    if (*address)
        renderer->in_loose_link =
            ts_open_address_link(renderer, address, tag_attribute(scratch, tag, "title"));
}

static void write_block_tag(TsDocRenderer *renderer, const TsPiece *tag)
{
    bool closes = tag->source[1] == '/', is_paragraph = strcmp(tag->word, "p") == 0;
    ts_end_paragraph(renderer);
    renderer->wants_paragraph =
        is_paragraph || strcmp(tag->word, "hr") == 0 || (closes && tag->level != TS_TAG_PART);
    if (renderer->is_inline || (is_paragraph && closes)) {
        g_string_append_c(renderer->out, ' ');
    } else if (!closes && strcmp(tag->word, "table") == 0 &&
               !*tag_attribute(renderer->worker->scratch, tag, "class")) {
        size_t skipped = strlen("<table");
        g_string_append(renderer->out, "<table class=\"doxtable\"");
        g_string_append_len(renderer->out, tag->source + skipped, (gssize)(tag->length - skipped));
    } else if (!is_paragraph || tag->length > strlen("<p/>")) {
        g_string_append_len(renderer->out, tag->source, (gssize)tag->length);
        renderer->in_paragraph = is_paragraph;
    }
}

void ts_write_tag(TsDocRenderer *renderer, const TsPiece *tag)
{
    TsArena *scratch = renderer->worker->scratch;
    if (strcmp(tag->word, "br") == 0) {
        ts_write_inline(renderer, "<br/>");
        return;
    }
    renderer->needs_tidying = true;
    if (strcmp(tag->word, "a") == 0) {
        write_link_tag(renderer, tag);
    } else if (strcmp(tag->word, "img") == 0) {
        ts_write_anchor(renderer, tag, tag->option);
        ts_write_picture(renderer, tag_attribute(scratch, tag, "src"),
                         tag_attribute(scratch, tag, "alt"),
                         ts_size_style(scratch, tag_attribute(scratch, tag, "width"),
                                       tag_attribute(scratch, tag, "height")));
    } else if (tag->level != TS_TAG_INLINE) {
        write_block_tag(renderer, tag);
    } else if (*tag->text) {
        ts_write_inline(renderer, tag->text);
    } else {
        if (tag->source[1] != '/')
            ts_write_inline(renderer, "");
        g_string_append_len(renderer->out, tag->source, (gssize)tag->length);
    }
}
