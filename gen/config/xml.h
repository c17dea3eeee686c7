/** @file
 * Reads Doxygen's own XML formats. Entities are not followed, so a file cannot make more text than
 * it holds.
 */
#ifndef TS_CONFIG_XML_H
#define TS_CONFIG_XML_H

#include "base/diagnostics.h"

#include <libxml/tree.h>

/**
 * Parses @p text, which is a @p kind of file such as "tag file" and must be one @p root element.
 * @return A document for xmlFreeDoc(); NULL after an error.
 */
xmlDoc *ts_xml_parse(const TsText *text, const char *kind, const char *root,
                     TsDiagnostics *diagnostics);

/** Whether @p node is an element called @p name. */
bool ts_xml_is(const xmlNode *node, const char *name);

/** The text of @p first, the first child of an element; empty if it is no text. */
const char *ts_xml_text(const xmlNode *first);

/** The attribute @p name of @p node; empty if there is none. */
const char *ts_xml_attribute(const xmlNode *node, const char *name);

#endif
