#include "well_formed.h"

#include "support/support.h"

#include <libxml/parser.h>

const char *assert_well_formed(const char *xhtml)
{
    g_autofree char *text = g_strconcat("<div>", xhtml, "</div>", NULL);
    xmlDocPtr document = xmlReadMemory(text, (int)strlen(text), "fragment", "UTF-8", 0);
    ck_assert_msg(document, "not well-formed:\n%.3000s", xhtml);
    xmlFreeDoc(document);
    return xhtml;
}
