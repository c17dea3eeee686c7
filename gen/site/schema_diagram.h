/** @file
 * The bits of a packet or record as an SVG picture. Its styles are in
 * `templates/site/schema/diagram.css`.
 */
#ifndef TS_SITE_SCHEMA_DIAGRAM_H
#define TS_SITE_SCHEMA_DIAGRAM_H

#include "schema/model.h"
#include "template/template.h"

/** What a page adds to the box of each field. Either function may be NULL or return NULL. */
typedef struct {
    const char *(*url_of)(const TsField *field, void *context);   /**< Where the box leads. */
    const char *(*class_of)(const TsField *field, void *context); /**< A further CSS class. */
    void *context;                                                /**< Passed to both. */
} TsDiagramMarks;

/** An `svg` element for a record, a case, a header, or a packet with its header. */
const char *ts_schema_diagram(TsArena *arena, TsTemplates *templates, const TsType *type,
                              TsDiagramMarks marks);

#endif
