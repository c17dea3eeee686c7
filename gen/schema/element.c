#include "schema/element.h"

#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <string.h>

enum {
    DEEPEST_ELEMENT = 128,
    MOST_ATTRIBUTES = 4096
};

typedef struct {
    TsElement *element;
    TsElement **tail;
    size_t text_start;
} Open;

typedef struct {
    TsArena *arena;
    const TsText *text;
    TsDiagnostics *diagnostics;
    xmlParserCtxt *context;
    const char *foreign_encoding;
    bool has_failed;
    GString *characters;
    TsElement *root;
    Open open[DEEPEST_ELEMENT + 1];
    size_t depth;
} Parser;

static TsLocation span(const Parser *parser, const char *start, size_t length)
{
    return (TsLocation){parser->text, (uint32_t)(start - parser->text->text), (uint32_t)length};
}

static const char *position(const Parser *parser)
{
    long consumed = xmlByteConsumed(parser->context);
    return parser->text->text + CLAMP(consumed, 0, (long)parser->text->size_bytes);
}

/* The parser stands at the end of a tag, and no attribute can hold a '<'. */
static const char *tag_start(const Parser *parser)
{
    const char *text = parser->text->text;
    const char *start = memrchr(text, '<', (size_t)(position(parser) - text));
    return start ? start : text;
}

static void fail(Parser *parser, const char *at, const char *message)
{
    if (!parser->has_failed)
        ts_error(parser->diagnostics, span(parser, at, 1), "%s", message);
    parser->has_failed = true;
}

static void on_error(void *data, xmlError *error)
{
    Parser *parser = data;
    if (error->level >= XML_ERR_ERROR && !parser->foreign_encoding) {
        g_autofree char *message = g_strndup(error->message, strcspn(error->message, "\n"));
        fail(parser, position(parser), message);
    }
}

static void on_document(void *data)
{
    Parser *parser = data;
    const xmlCharEncodingHandler *encoder = parser->context->input->buf->encoder;
    if (encoder && g_ascii_strcasecmp(encoder->name, "UTF-8") != 0) {
        parser->foreign_encoding = ts_arena_strdup(parser->arena, encoder->name);
        xmlStopParser(parser->context);
    }
}

static void on_doctype(void *data, G_GNUC_UNUSED const xmlChar *name,
                       G_GNUC_UNUSED const xmlChar *public_id,
                       G_GNUC_UNUSED const xmlChar *system_id)
{
    Parser *parser = data;
    fail(parser, tag_start(parser), "a schema takes no DOCTYPE; remove it");
    xmlStopParser(parser->context);
}

/* libxml2 tells no offsets within a tag, so the next attribute of that name is sought in it. */
static const char *locate_attribute(const Parser *parser, const char *at, TsAttribute *attribute)
{
    for (;;) {
        const char *name = at + strspn(at, " \t\r\n");
        size_t name_length = strcspn(name, " \t\r\n=");
        const char *quote = strpbrk(name, "\"'");
        const char *end = quote ? strchr(quote + 1, *quote) : NULL;
        if (!end)
            return at;
        at = end + 1;
        if (strncmp(name, attribute->name, name_length) == 0 && !attribute->name[name_length]) {
            attribute->name_location = span(parser, name, name_length);
            attribute->location = span(parser, quote + 1, (size_t)(end - quote - 1));
            return at;
        }
    }
}

static void on_start(void *data, const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                     G_GNUC_UNUSED const xmlChar *uri, G_GNUC_UNUSED int namespace_count,
                     G_GNUC_UNUSED const xmlChar **namespaces, int attribute_count,
                     G_GNUC_UNUSED int default_count, const xmlChar **attributes)
{
    Parser *parser = data;
    const char *at = tag_start(parser) + 1;
    if (parser->depth == DEEPEST_ELEMENT) {
        fail(parser, at, "elements are nested deeper than the limit of 128");
        xmlStopParser(parser->context);
        return;
    }
    TsElement *element = TS_NEW(parser->arena, TsElement, 1);
    element->name = ts_arena_strdup(parser->arena, (const char *)name);
    element->location = span(parser, at, strcspn(at, " \t\r\n/>"));
    element->attributes = TS_NEW(parser->arena, TsAttribute, (size_t)attribute_count);
    at += element->location.length;
    /* Five pointers each: name, prefix, namespace, value and the value's end. */
    for (int i = 0; i < attribute_count; i++, attributes += 5) {
        if (attributes[1])
            continue;
        TsAttribute *attribute = &element->attributes[element->attribute_count++];
        attribute->name = ts_arena_strdup(parser->arena, (const char *)attributes[0]);
        attribute->value =
            ts_arena_copy(parser->arena, attributes[3], (size_t)(attributes[4] - attributes[3]));
        at = locate_attribute(parser, at, attribute);
    }

    Open *parent = &parser->open[parser->depth];
    *parent->tail = element;
    parent->tail = &element->next;
    parser->open[++parser->depth] = (Open){element, &element->children, parser->characters->len};
}

static void on_end(void *data, G_GNUC_UNUSED const xmlChar *name,
                   G_GNUC_UNUSED const xmlChar *prefix, G_GNUC_UNUSED const xmlChar *uri)
{
    Parser *parser = data;
    const Open *open = &parser->open[parser->depth--];
    const char *text = parser->characters->str + open->text_start;
    if (text[strspn(text, " \t\r\n")])
        open->element->text = ts_arena_strdup(parser->arena, text);
    g_string_truncate(parser->characters, open->text_start);
}

static void on_characters(void *data, const xmlChar *characters, int length)
{
    g_string_append_len(((Parser *)data)->characters, (const char *)characters, length);
}

static size_t count_attributes(const char *tag, const char *end)
{
    size_t count = 0;
    for (const char *at = tag; at && at < end && *at != '>'; at = at ? at + 1 : NULL)
        if (*at == '"' || *at == '\'')
            count += (at = memchr(at + 1, *at, (size_t)(end - at - 1))) != NULL;
    return tag[1] == '!' ? 0 : count;
}

/* libxml2 compares each attribute of a tag with every other before it calls us. */
static bool has_few_attributes(Parser *parser)
{
    const char *end = parser->text->text + parser->text->size_bytes;
    const char *tag = parser->text->text;
    for (const char *next; tag < end; tag = next) {
        next = memchr(tag + 1, '<', (size_t)(end - tag - 1));
        next = next ? next : end;
        if (next - tag > MOST_ATTRIBUTES && count_attributes(tag, next) > MOST_ATTRIBUTES)
            fail(parser, tag, "this tag is above the limit of 4096 attributes");
    }
    return !parser->has_failed;
}

static void run(Parser *parser, int options)
{
    if (!has_few_attributes(parser))
        return;
    parser->context = xmlCreateMemoryParserCtxt(parser->text->text, (int)parser->text->size_bytes);
    if (!parser->context) {
        fail(parser, parser->text->text, "the file is empty; a schema starts with <schema>");
        return;
    }
    *parser->context->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .startDocument = on_document,
        .internalSubset = on_doctype,
        .startElementNs = on_start,
        .endElementNs = on_end,
        .characters = on_characters,
        .ignorableWhitespace = on_characters,
        .cdataBlock = on_characters,
        .serror = (xmlStructuredErrorFunc)on_error,
    };
    parser->context->userData = parser;
    parser->open[0].tail = &parser->root;
    /* With no DOCTYPE, the only entities to replace are XML's own five. */
    xmlCtxtUseOptions(parser->context, XML_PARSE_NOENT | XML_PARSE_NONET | options);
    xmlParseDocument(parser->context);
    xmlFreeParserCtxt(parser->context);
}

/* An editor has saved the file anew as UTF-8, and left the old declaration in it. */
static bool is_mislabelled(const TsText *text)
{
    return g_utf8_validate_len(text->text, text->size_bytes, NULL) && !g_str_is_ascii(text->text);
}

static bool convert_to_utf8(Parser *parser)
{
    if (is_mislabelled(parser->text)) {
        fail(parser, parser->text->text,
             "the file is saved as UTF-8, but declares another encoding; declare UTF-8");
        return false;
    }
    gsize read_bytes = 0;
    gsize size_bytes = 0;
    g_autoptr(GError) error = NULL;
    g_autofree char *converted =
        g_convert(parser->text->text, (gssize)parser->text->size_bytes, "UTF-8",
                  parser->foreign_encoding, &read_bytes, &size_bytes, &error);
    if (!converted) {
        fail(parser, parser->text->text + read_bytes, error->message);
        return false;
    }
    size_t mark_bytes = g_str_has_prefix(converted, "\xEF\xBB\xBF") ? 3 : 0;
    TsText *text = TS_NEW(parser->arena, TsText, 1);
    text->path = parser->text->path;
    text->size_bytes = size_bytes - mark_bytes;
    text->text = ts_arena_copy(parser->arena, converted + mark_bytes, text->size_bytes);
    parser->text = text;
    parser->foreign_encoding = NULL;
    return true;
}

TsElement *ts_element_parse(TsArena *arena, const TsText *text, TsDiagnostics *diagnostics)
{
    g_autoptr(GString) characters = g_string_new(NULL);
    Parser parser = {
        .arena = arena, .text = text, .diagnostics = diagnostics, .characters = characters};
    run(&parser, 0);
    if (parser.foreign_encoding && convert_to_utf8(&parser))
        run(&parser, XML_PARSE_IGNORE_ENC);
    if (!parser.root)
        fail(&parser, parser.text->text, "this is not XML in an encoding that can be read");
    return parser.has_failed ? NULL : parser.root;
}

const TsAttribute *ts_element_attribute(const TsElement *element, const char *name)
{
    for (size_t i = 0; i < element->attribute_count; i++) {
        const TsAttribute *attribute = &element->attributes[i];
        if (attribute->name[0] == name[0] && strcmp(attribute->name, name) == 0)
            return attribute->value ? attribute : NULL;
    }
    return NULL;
}

const char *ts_element_value(const TsElement *element, const char *name)
{
    const TsAttribute *attribute = ts_element_attribute(element, name);
    return attribute ? attribute->value : NULL;
}

bool ts_element_is(const TsElement *element, const char *name)
{
    return strcmp(element->name, name) == 0;
}
