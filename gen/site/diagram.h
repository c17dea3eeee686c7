/** @file
 * Inheritance, include and call diagrams, as SVG within the page.
 */
#ifndef TS_SITE_DIAGRAM_H
#define TS_SITE_DIAGRAM_H

#include "site/model.h"

/** A box of a diagram. Boxes form trees that grow away from the diagram's subject. */
typedef struct {
    const char *label;
    const char *url;       /**< NULL if it is no link. */
    const char *edge;      /**< The CSS class of the line that leads to it, or NULL. */
    bool is_cut;           /**< It has neighbours that are not drawn. */
    TsList children;       /**< Of TsBox. */
    const TsSymbol *shown; /**< NULL for what is outside the project. */
    int x, y, width;       /**< Set by the layout: its centre and its width. */
} TsBox;

/**
 * Lays out two trees around a subject, which is the root of both, and sets the values of
 * `templates/site/diagram.xhtml`. Arrows point into the first tree and out of the second. The
 * first stands above, or to the left where that would be too wide.
 */
void ts_diagram_draw(TsObject *diagram, TsBox *targets, TsBox *sources);

/** Sets `diagrams` to those that the page or box of @p symbol has. */
void ts_set_diagrams(TsPage *page, TsObject *object, const TsSymbol *symbol);

#endif
