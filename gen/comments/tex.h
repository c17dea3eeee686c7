/** @file
 * Turns the common part of TeX's mathematics into MathML.
 */
#ifndef TS_COMMENTS_TEX_H
#define TS_COMMENTS_TEX_H

#include <glib.h>
#include <stdbool.h>

/**
 * Appends a `math` element for @p tex, set on a line of its own if @p display.
 * @return false, having appended nothing, if the formula uses anything that is not understood.
 */
bool ts_tex_to_mathml(GString *out, const char *tex, bool display);

#endif
