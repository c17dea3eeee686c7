#include "config/xml.h"

#include <libxml/parser.h>
#include <string.h>

xmlDoc *ts_xml_parse(const TsText *text, const char *kind, const char *root,
                     TsDiagnostics *diagnostics)
{
    xmlDoc *document = xmlReadMemory(text->text, (int)text->size_bytes, NULL, NULL,
                                     XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING |
                                         XML_PARSE_NOCDATA | XML_PARSE_COMPACT);
    const xmlNode *top = document ? xmlDocGetRootElement(document) : NULL;
    if (top && ts_xml_is(top, root))
        return document;
    TsLocation file = {&(TsText){.path = text->path}, 0, 0};
    const xmlError *error = document ? NULL : xmlGetLastError();
    if (error && error->message)
        ts_error(diagnostics, file, "line %d of this %s is not XML: %.*s", error->line, kind,
                 (int)strcspn(error->message, "\n"), error->message);
    else
        ts_error(diagnostics, file, "this is not a %s: it lacks <%s>", kind, root);
    xmlFreeDoc(document);
    return NULL;
}

bool ts_xml_is(const xmlNode *node, const char *name)
{
    return node->type == XML_ELEMENT_NODE && strcmp((const char *)node->name, name) == 0;
}

const char *ts_xml_text(const xmlNode *first)
{
    return first && first->type == XML_TEXT_NODE ? (const char *)first->content : "";
}

const char *ts_xml_attribute(const xmlNode *node, const char *name)
{
    const xmlAttr *found = xmlHasProp(node, (const xmlChar *)name);
    return found && found->type == XML_ATTRIBUTE_NODE ? ts_xml_text(found->children) : "";
}
