/* libxml2 reads the HTML and supplies the end tags. We write only what is on our lists, in a form
 * that XML and HTML parsers build the same tree from. */
#include "comments/tidy.h"

#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>
#include <stdlib.h>
#include <string.h>

#include "template/escape.h"

#define INLINE(name) {name, TS_TAG_INLINE}
#define BLOCK(name) {name, TS_TAG_BLOCK}
#define CONTAINER(name) {name, TS_TAG_CONTAINER}
#define PART(name) {name, TS_TAG_PART}

/* Sorted by name. */
static const TsElement ELEMENTS[] = {
    INLINE("a"),
    INLINE("abbr"),
    INLINE("b"),
    INLINE("big"),
    CONTAINER("blockquote"),
    INLINE("br"),
    PART("caption"),
    CONTAINER("center"),
    INLINE("cite"),
    INLINE("code"),
    PART("dd"),
    INLINE("del"),
    CONTAINER("details"),
    INLINE("dfn"),
    CONTAINER("div"),
    CONTAINER("dl"),
    PART("dt"),
    INLINE("em"),
    PART("figcaption"),
    CONTAINER("figure"),
    INLINE("font"),
    BLOCK("h1"),
    BLOCK("h2"),
    BLOCK("h3"),
    BLOCK("h4"),
    BLOCK("h5"),
    BLOCK("h6"),
    BLOCK("hr"),
    INLINE("i"),
    INLINE("img"),
    INLINE("ins"),
    INLINE("kbd"),
    PART("li"),
    INLINE("mark"),
    CONTAINER("ol"),
    BLOCK("p"),
    CONTAINER("pre"),
    INLINE("s"),
    INLINE("samp"),
    INLINE("small"),
    INLINE("span"),
    INLINE("strike"),
    INLINE("strong"),
    INLINE("sub"),
    PART("summary"),
    INLINE("sup"),
    CONTAINER("table"),
    PART("tbody"),
    PART("td"),
    PART("tfoot"),
    PART("th"),
    PART("thead"),
    PART("tr"),
    INLINE("tt"),
    INLINE("u"),
    CONTAINER("ul"),
    INLINE("var"),
};

/* Lists of names, each between spaces. */
static const char OTHER_ELEMENTS[] =
    " address article aside footer header nav section math mi mn mo mtext mspace mrow mfrac msqrt"
    " mroot msub msup msubsup munder mover munderover mtable mtr mtd ";
static const char DROPPED_WITH_CONTENT[] =
    " script style title iframe object noscript template textarea select svg ";
static const char VOID_ELEMENTS[] = " br hr img meta link ";
static const char ROW_GROUPS[] = " thead tbody tfoot caption ";
static const char PLAIN_ATTRIBUTES[] =
    " id class title lang dir alt width height align valign border cellpadding cellspacing colspan"
    " rowspan bgcolor color size start type open role aria-label display mathvariant stretchy "
    "accent"
    " accentunder movablelimits lspace rspace linethickness ";

typedef struct {
    const char *name; /* NULL if its tags are left out */
    bool is_implied;  /* we opened it, so libxml2 will not close it */
} Open;

typedef struct {
    htmlParserCtxtPtr parser;
    GString *out;
    const TsTidyDocument *document;
    GString *style; /* the text of the style sheet being read */
    Open open[TS_MAX_ELEMENT_DEPTH + 4];
    size_t depth;
    size_t dropped_depth;
    bool is_too_deep;
} Tidy;

static bool is_listed(const char *list, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = list; length && (at = strstr(at + 1, name)) != NULL;)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

static int compare_element(const void *name, const void *element)
{
    return g_ascii_strcasecmp(name, ((const TsElement *)element)->name);
}

const TsElement *ts_element_find(const char *name, size_t length)
{
    char key[16] = "";
    if (length < sizeof key)
        memcpy(key, name, length);
    return bsearch(key, ELEMENTS, G_N_ELEMENTS(ELEMENTS), sizeof *ELEMENTS, compare_element);
}

bool ts_url_is_absolute(const char *url)
{
    /* Browsers skip white space in an address, and take a backslash for a slash. */
    url += strspn(url, " \t\r\n");
    return url[strcspn(url, ":/?#")] == ':' ||
           (*url && strchr("/\\", *url) && strspn(url, "/\\\t\r\n") > 1);
}

bool ts_url_is_safe(const char *url)
{
    static const char SCHEMES[] = " http https ftp ftps mailto irc ircs news tel ";
    const char *scheme = g_uri_peek_scheme(url);
    return scheme ? is_listed(SCHEMES, scheme) : url[strcspn(url, ":/?#")] != ':';
}

static bool loads_nothing(const char *css)
{
    g_autofree char *lower = g_ascii_strdown(css, -1);
    return !strstr(lower, "url") && !strstr(lower, "image-set") && !strstr(lower, "@import") &&
           !strstr(lower, "src(") && !strchr(lower, '\\');
}

static const char *attribute(const char **attributes, const char *name)
{
    for (; attributes && *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1] ? attributes[1] : "";
    return "";
}

static bool may_load(const Tidy *tidy, const char *url)
{
    if (tidy->document)
        return g_hash_table_contains(tidy->document->files,
                                     url + (g_str_has_prefix(url, "./") ? 2 : 0));
    return *url && !ts_url_is_absolute(url);
}

static bool keeps_attribute(const char *element, const char *name, const char *value)
{
    if (strcmp(name, "href") == 0)
        return strcmp(element, "a") == 0 && ts_url_is_safe(value);
    if (strcmp(name, "src") == 0)
        return strcmp(element, "img") == 0;
    if (strcmp(name, "style") == 0)
        return loads_nothing(value);
    return is_listed(PLAIN_ATTRIBUTES, name);
}

static void write_attribute(GString *out, const char *name, const char *value)
{
    g_string_append_printf(out, " %s=\"", name);
    ts_escape_xml(out, value, strlen(value));
    g_string_append_c(out, '"');
}

static void write_start_tag(GString *out, const char *name, const char **attributes)
{
    g_string_append_c(out, '<');
    g_string_append(out, name);
    if (strcmp(name, "math") == 0)
        write_attribute(out, "xmlns", "http://www.w3.org/1998/Math/MathML");
    for (; attributes && *attributes; attributes += 2) {
        const char *value = attributes[1] ? attributes[1] : "";
        if (keeps_attribute(name, *attributes, value))
            write_attribute(out, *attributes, value);
    }
    g_string_append(out, is_listed(VOID_ELEMENTS, name) ? "/>" : ">");
}

/* Of a document's head we keep what is the project's own, and none of Doxygen's files. */
static void keep_for_head(Tidy *tidy, const char *name, const char **attributes)
{
    GString *head = tidy->document->head;
    const char *meta = attribute(attributes, "name");
    if (strcmp(name, "style") == 0) {
        tidy->style = g_string_new(NULL);
    } else if (strcmp(name, "meta") == 0 && *meta && !is_listed(" generator viewport ", meta)) {
        g_string_append(head, "<meta");
        write_attribute(head, "name", meta);
        write_attribute(head, "content", attribute(attributes, "content"));
        g_string_append(head, "/>\n");
    } else if (strcmp(name, "link") == 0 && may_load(tidy, attribute(attributes, "href"))) {
        g_string_append(head, "<link");
        write_attribute(head, "rel", attribute(attributes, "rel"));
        write_attribute(head, "href", attribute(attributes, "href"));
        g_string_append(head, "/>\n");
    }
}

static void finish_style(Tidy *tidy)
{
    /* XML and HTML disagree about escapes in a style sheet, so it must need none. */
    const char *css = tidy->style->str;
    g_autofree char *escaped = g_markup_escape_text(css, -1);
    if (loads_nothing(css) && !strpbrk(css, "<&") && !strstr(css, "]]>") && !strstr(escaped, "&#x"))
        g_string_append_printf(tidy->document->head, "<style>%s</style>\n", css);
    g_string_free(g_steal_pointer(&tidy->style), TRUE);
}

static const char *parent(const Tidy *tidy)
{
    for (size_t i = tidy->depth; i-- > 0;)
        if (tidy->open[i].name)
            return tidy->open[i].name;
    return "";
}

static bool is_open(const Tidy *tidy, const char *name)
{
    for (size_t i = 0; i < tidy->depth; i++)
        if (g_strcmp0(tidy->open[i].name, name) == 0)
            return true;
    return false;
}

static void push(Tidy *tidy, const char *name, const char **attributes, bool is_implied)
{
    if (name)
        write_start_tag(tidy->out, name, attributes);
    tidy->open[tidy->depth++] = (Open){name, is_implied};
}

static void pop(Tidy *tidy)
{
    const char *name = tidy->open[--tidy->depth].name;
    if (name && !is_listed(VOID_ELEMENTS, name))
        g_string_append_printf(tidy->out, "</%s>", name);
}

/* How deep in a table an element belongs: 1 a group of rows, 2 a row, 3 a cell, 4 within one. */
static int table_rank(const char *name)
{
    return strcmp(name, "table") == 0    ? 0
           : is_listed(ROW_GROUPS, name) ? 1
           : strcmp(name, "tr") == 0     ? 2
           : is_listed(" td th ", name)  ? 3
                                         : 4;
}

static int parent_rank(const Tidy *tidy)
{
    return strcmp(parent(tidy), "caption") == 0 ? 3 : table_rank(parent(tidy));
}

/* Opens and closes the parts of a table that were left out. False if @p rank cannot go here. */
static bool make_room(Tidy *tidy, int rank)
{
    static const char *const PARTS[] = {"tbody", "tr", "td"};
    while (rank < 4 && tidy->depth && tidy->open[tidy->depth - 1].is_implied &&
           parent_rank(tidy) >= rank)
        pop(tidy);
    int outer = parent_rank(tidy);
    for (int i = outer; i < rank - 1; i++)
        push(tidy, PARTS[i], NULL, true);
    return rank == 4 || outer < rank;
}

static void start_element(void *context, const xmlChar *xml_name, const xmlChar **xml_attributes)
{
    Tidy *tidy = context;
    const char *name = (const char *)xml_name, **attributes = (const char **)xml_attributes;
    if (tidy->depth + tidy->dropped_depth >= TS_MAX_ELEMENT_DEPTH) {
        tidy->is_too_deep = true;
        xmlStopParser(tidy->parser);
        return;
    }
    if (tidy->document && !tidy->dropped_depth)
        keep_for_head(tidy, name, attributes);
    if (tidy->dropped_depth || is_listed(DROPPED_WITH_CONTENT, name)) {
        tidy->dropped_depth++;
        return;
    }
    bool is_kept = ts_element_find(name, strlen(name)) || is_listed(OTHER_ELEMENTS, name);
    if (strcmp(name, "img") == 0)
        is_kept = may_load(tidy, attribute(attributes, "src"));
    if (strcmp(name, "a") == 0 || strcmp(name, "p") == 0)
        is_kept = !is_open(tidy, name);
    is_kept = is_kept && make_room(tidy, table_rank(name) ? table_rank(name) : 4);
    push(tidy, is_kept ? name : NULL, attributes, false);
}

static void end_element(void *context, const xmlChar *name G_GNUC_UNUSED)
{
    Tidy *tidy = context;
    if (tidy->dropped_depth) {
        if (--tidy->dropped_depth == 0 && tidy->style)
            finish_style(tidy);
        return;
    }
    while (tidy->depth && tidy->open[tidy->depth - 1].is_implied)
        pop(tidy);
    if (tidy->depth)
        pop(tidy);
}

static void characters(void *context, const xmlChar *xml_text, int length)
{
    Tidy *tidy = context;
    const char *text = (const char *)xml_text;
    if (tidy->style)
        g_string_append_len(tidy->style, text, length);
    if (tidy->dropped_depth)
        return;
    int blanks = 0;
    while (blanks < length && g_ascii_isspace(text[blanks]))
        blanks++;
    if (blanks < length)
        make_room(tidy, 4);
    ts_escape_xml(tidy->out, text, (size_t)length);
}

bool ts_tidy(GString *out, const char *html, const TsTidyDocument *document)
{
    g_autofree char *whole = g_strconcat(document ? " " : "<html><body>", html, NULL);
    Tidy tidy = {.out = out, .document = document};
    tidy.parser = htmlCreateMemoryParserCtxt(whole, (int)strlen(whole));
    tidy.parser->userData = &tidy;
    htmlCtxtUseOptions(tidy.parser, HTML_PARSE_NONET | HTML_PARSE_IGNORE_ENC);
    xmlSwitchEncoding(tidy.parser, XML_CHAR_ENCODING_UTF8);
    *tidy.parser->sax = (htmlSAXHandler){.startElement = start_element,
                                         .endElement = end_element,
                                         .characters = characters,
                                         .ignorableWhitespace = characters,
                                         .cdataBlock = characters};
    htmlParseDocument(tidy.parser);
    while (tidy.depth)
        pop(&tidy);
    if (tidy.style)
        finish_style(&tidy);
    htmlFreeParserCtxt(tidy.parser);
    return !tidy.is_too_deep;
}

static char entity_character(const char *at)
{
    return at[1] == 'l'                   ? '<'
           : at[1] == 'g'                 ? '>'
           : at[1] == 'q'                 ? '"'
           : g_str_has_prefix(at, "&amp") ? '&'
                                          : '\'';
}

static bool parts_words(const char *tag)
{
    const char *name = tag + 1 + (tag[1] == '/');
    size_t length = 0;
    while (g_ascii_isalnum(name[length]))
        length++;
    const TsElement *element = ts_element_find(name, length);
    return element && (element->kind != TS_TAG_INLINE || strcmp(element->name, "br") == 0);
}

const char *ts_plain_text(TsArena *arena, const char *xhtml)
{
    char *text = ts_arena_alloc(arena, strlen(xhtml) + 1), *to = text;
    bool needs_space = false;
    for (const char *at = xhtml; *at; at++) {
        if (*at == '<') {
            needs_space = needs_space || (to > text && parts_words(at));
            at = strchr(at, '>');
        } else if ((unsigned char)*at <= ' ') {
            needs_space = to > text;
        } else {
            if (needs_space)
                *to++ = ' ';
            needs_space = false;
            *to++ = *at == '&' ? entity_character(at) : *at;
            at = *at == '&' ? strchr(at, ';') : at;
            while (at[1] > '<' || (at[1] == ' ' && at[2] > '<'))
                *to++ = *++at;
        }
    }
    return text;
}
