/* Listings are most of a site's bytes, so their few tags are written here and not by a template. */
#include "site/listing.h"

#include "base/numbers.h"
#include "site/names.h"
#include "template/escape.h"

#define APPEND(out, literal) ts_escape_none((out), (literal), sizeof(literal) - 1)

/* A range of a file that a page shows. */
typedef struct {
    TsPage *page;
    const TsFile *file;
    uint32_t start, end;
    uint32_t first_line;
    bool is_whole_file;
    bool has_line_ids;
} Excerpt;

/* Text is written as late as it can be, so that a run of one colour takes one span, and one
 * call for each line. */
typedef struct {
    const Excerpt *excerpt;
    GString *out;
    const char *text;
    uint32_t at; /* all before this offset is written */
    uint32_t line;
    const char *colour; /* the class of the text at `at`, or NULL */
    bool is_line_open;
    bool is_span_open;
    const TsLink *link;        /* the next one to write */
    const TsLink *declaration; /* the next one that may give a line number its link */
    const TsLink *links_end;
} Writer;

static void append_href(const Writer *writer, const TsSymbol *symbol)
{
    const char *url = ts_page_link(writer->excerpt->page, symbol->url);
    APPEND(writer->out, " href=\"");
    ts_escape_xml(writer->out, url, strlen(url));
    APPEND(writer->out, "\"");
}

/* The first symbol that the current line declares, or NULL. */
static const TsSymbol *declared_on_line(Writer *writer)
{
    const TsLink *link = writer->declaration;
    while (link < writer->links_end && (link->offset < writer->at || !link->declares ||
                                        link->symbol->kind == TS_SYMBOL_NAMESPACE))
        link++;
    writer->declaration = link;
    if (link == writer->links_end ||
        memchr(writer->text + writer->at, '\n', link->offset - writer->at))
        return NULL;
    return link->symbol;
}

/* Bodies from different files can share a page, and then only the first line 7 has its id. */
static bool claim_line_id(GByteArray *taken, uint32_t line)
{
    guint known = taken->len;
    if (line >= known) {
        g_byte_array_set_size(taken, 2 * line);
        memset(taken->data + known, 0, 2 * line - known);
    }
    bool is_free = !taken->data[line];
    taken->data[line] = true;
    return is_free;
}

static void open_line(Writer *writer)
{
    GString *out = writer->out;
    const Excerpt *excerpt = writer->excerpt;
    writer->is_line_open = true;
    if (!excerpt->has_line_ids || !claim_line_id(excerpt->page->line_ids, writer->line)) {
        APPEND(out, "<i>");
        ts_append_number(out, writer->line, 1);
        APPEND(out, "</i>");
        return;
    }
    APPEND(out, "<a id=\"");
    ts_append_line_id(out, writer->line);
    APPEND(out, "\"");
    const TsSymbol *declared = excerpt->is_whole_file ? declared_on_line(writer) : NULL;
    if (declared)
        append_href(writer, declared);
    APPEND(out, ">");
    ts_append_number(out, writer->line, 1);
    APPEND(out, "</a>");
}

static void close_span(Writer *writer)
{
    if (writer->is_span_open)
        APPEND(writer->out, "</span>");
    writer->is_span_open = false;
}

static void prepare_for_text(Writer *writer)
{
    if (!writer->is_line_open)
        open_line(writer);
    if (writer->colour && !writer->is_span_open) {
        APPEND(writer->out, "<span class=\"");
        ts_escape_none(writer->out, writer->colour, strlen(writer->colour));
        APPEND(writer->out, "\">");
        writer->is_span_open = true;
    }
}

static void end_line(Writer *writer)
{
    if (!writer->is_line_open)
        open_line(writer);
    APPEND(writer->out, "\n");
    writer->is_line_open = false;
}

static void write_up_to(Writer *writer, uint32_t end)
{
    while (writer->at < end) {
        const char *from = writer->text + writer->at;
        const char *newline = memchr(from, '\n', end - writer->at);
        uint32_t length = newline ? (uint32_t)(newline - from) : end - writer->at;
        if (length > 0) {
            prepare_for_text(writer);
            ts_escape_xml_content(writer->out, from, length);
        }
        if (newline) {
            end_line(writer);
            writer->line++;
        }
        writer->at += length + (newline != NULL);
    }
}

static void write_link(Writer *writer, const TsLink *link)
{
    const char *name = writer->text + link->offset;
    if (link->offset < writer->at || memchr(name, '\n', link->length))
        return;
    /* Outside a file's own listing, a namespace before a name is not worth a link's bytes. */
    if (!writer->excerpt->is_whole_file && link->symbol->kind == TS_SYMBOL_NAMESPACE)
        return;
    write_up_to(writer, link->offset);
    prepare_for_text(writer);
    APPEND(writer->out, "<a");
    append_href(writer, link->symbol);
    APPEND(writer->out, ">");
    ts_escape_xml_content(writer->out, name, link->length);
    APPEND(writer->out, "</a>");
    writer->at += link->length;
}

static bool is_documentation(const char *comment)
{
    return comment[2] == '!' ||
           (comment[2] == comment[1] && comment[3] != '/' && comment[3] != '*');
}

/* Leaves a comment out, with its lines if nothing else is on them. Later lines keep their numbers.
 */
static void skip_comment(Writer *writer, const TsToken *comment)
{
    uint32_t start = comment->offset;
    uint32_t end = start + comment->length;
    uint32_t after = end + (uint32_t)strspn(writer->text + end, " \t");
    bool fills_lines = (comment->flags & TS_TOKEN_STARTS_LINE) && writer->text[after] == '\n';
    while (start > writer->at &&
           (writer->text[start - 1] == ' ' || writer->text[start - 1] == '\t'))
        start--;
    write_up_to(writer, fills_lines ? start : comment->offset);
    end = fills_lines ? after + 1 : end;
    for (uint32_t at = comment->offset; at < end; at++) {
        if (writer->text[at] == '\n' && writer->is_line_open)
            end_line(writer);
        writer->line += writer->text[at] == '\n';
    }
    writer->at = end;
}

/* The space between two colours has neither. */
static void change_colour(Writer *writer, const char *colour, uint32_t gap_start, uint32_t gap_end)
{
    if (writer->colour)
        write_up_to(writer, gap_start);
    close_span(writer);
    writer->colour = NULL;
    if (colour)
        write_up_to(writer, gap_end);
    writer->colour = colour;
}

static const TsLink *first_link_from(const TsFile *file, uint32_t offset)
{
    return file->links + TS_FIRST_FROM(file->links, file->link_count, offset);
}

static void write_excerpt(GString *out, const void *context)
{
    const Excerpt *excerpt = context;
    const TsFile *file = excerpt->file;
    Writer writer = {.excerpt = excerpt,
                     .out = out,
                     .text = file->outline->input->text,
                     .at = excerpt->start,
                     .line = excerpt->first_line};
    if (file->link_count > 0) {
        writer.link = writer.declaration = first_link_from(file, excerpt->start);
        writer.links_end = file->links + file->link_count;
    }
    bool strips_comments = excerpt->page->site->config->strip_code_comments;
    const TsTokens *tokens = &file->outline->tokens;
    uint32_t previous_end = excerpt->start;
    for (const TsToken *token = tokens->count ? ts_tokens_find(tokens, excerpt->start) : NULL;
         token && token->kind != TS_TOKEN_END && token->offset < excerpt->end; token++) {
        bool is_skipped = strips_comments && token->kind == TS_TOKEN_COMMENT &&
                          token->offset >= writer.at && token->length > 2 &&
                          is_documentation(writer.text + token->offset);
        const char *colour = is_skipped ? NULL : ts_token_colour(token);
        if (colour != writer.colour)
            change_colour(&writer, colour, previous_end, token->offset);
        if (is_skipped)
            skip_comment(&writer, token);
        previous_end = token->offset + token->length;
        for (; writer.link != writer.links_end && writer.link->offset < previous_end; writer.link++)
            write_link(&writer, writer.link);
    }
    write_up_to(&writer, excerpt->end);
    close_span(&writer);
}

static void set_excerpt(TsObject *object, const char *key, Excerpt excerpt)
{
    Excerpt *kept = TS_NEW(object->arena, Excerpt, 1);
    *kept = excerpt;
    ts_set_writer(object, key, write_excerpt, kept);
}

void ts_write_listing_page(TsPage *page, const void *subject)
{
    const TsSite *site = page->site;
    const TsSymbol *symbol = subject;
    const TsFile *file = symbol->file;
    const char *title = ts_arena_printf(page->arena, "%s %s", ts_full_name(site, symbol),
                                        ts_site_label(site, "source-file"));
    ts_page_start(page, file->listing_url, site->nodes[symbol->id], title);
    ts_set_text(page->data, "heading", symbol->name);
    ts_set_text(page->data, "documentation", symbol->url);
    set_excerpt(page->data, "code",
                (Excerpt){page, file, 0, (uint32_t)file->outline->input->length, 1, true, true});
    ts_page_finish(page, "site/listing.xhtml");
}

/* The prototype is shown already, so a body that opens on a later line starts after it. */
static void skip_signature(Excerpt *excerpt, const TsDeclaration *definition)
{
    TsPhrase arguments = definition->arguments;
    TsWord last = arguments.count > 0
                      ? arguments.words[arguments.count - 1]
                      : (TsWord){.offset = definition->name_offset, .line = definition->line};
    if (last.offset < excerpt->start || last.offset >= definition->body.start)
        return;
    const char *text = definition->input->text;
    const char *newline = memchr(text + last.offset, '\n', definition->body.start - last.offset);
    if (newline) {
        excerpt->start = (uint32_t)(newline - text) + 1;
        excerpt->first_line = last.line + 1;
    }
}

void ts_set_body_listing(TsPage *page, TsObject *object, const char *key,
                         const TsDeclaration *definition, bool has_line_ids)
{
    bool has_body = definition && definition->body.end > definition->extent.start;
    const TsSymbol *file =
        has_body ? ts_symbols_file(page->site->symbols, definition->input) : NULL;
    if (!file) {
        ts_set_flag(object, key, false);
        return;
    }
    TsExtent extent = definition->extent;
    Excerpt excerpt = {page,  file->file,  extent.start, extent.end, extent.first_line,
                       false, has_line_ids};
    const char *text = definition->input->text;
    while (excerpt.start > 0 && (text[excerpt.start - 1] == ' ' || text[excerpt.start - 1] == '\t'))
        excerpt.start--;
    skip_signature(&excerpt, definition);
    set_excerpt(object, key, excerpt);
}
