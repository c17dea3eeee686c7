/** @file
 * A small, strict, Mustache-like template engine.
 *
 * | Tag | Meaning |
 * |---|---|
 * | `{{name}}`, `{{a.b}}` | a value, escaped for the language of the template's file |
 * | `{{name\|json}}` | with another escape: xml, c, comment, json, markdown, url, line, raw |
 * | `{{#name}} {{else}} {{/name}}` | once per item, or once if true, not zero and not empty |
 * | `{{?name}} {{else}} {{/name}}` | once if so, without entering the list or object |
 * | `{{^name}} {{/name}}` | once if not so |
 * | `{{@first}}`, `{{@last}}`, `{{@index}}` | the place in the innermost list |
 * | `{{<part}} {{/part}}` | defines a part of this file, and shows nothing |
 * | `{{>part}}`, `{{>dir/file.c}}`, `{{>dir/file.c#part}}` | shows a part or a file |
 * | `{{>*name}}` | shows the part of this file that the value names |
 * | `{{>^part}}` | shows a part of the file that shows this one |
 * | `{{!comment}}` | nothing |
 *
 * A name is looked up from the innermost section outwards, and an unknown name is an error. A tag
 * other than a value that stands alone on its line takes the line with it, and what `{{>part}}`
 * shows is then indented like the tag. In a run of braces, the last two open the tag.
 */
#ifndef TS_TEMPLATE_TEMPLATE_H
#define TS_TEMPLATE_TEMPLATE_H

#include "base/diagnostics.h"
#include "template/value.h"

/** The built-in templates, each compiled on first use. Thread-safe. */
typedef struct TsTemplates TsTemplates;
typedef struct TsTemplate TsTemplate;

/** Faults in templates are reported to `diagnostics` as failures, once each. */
TsTemplates *ts_templates_new(TsDiagnostics *diagnostics);
void ts_templates_free(TsTemplates *templates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TsTemplates, ts_templates_free)

/** Adds a template that is not built in, under its path. The text must outlive the set. */
void ts_templates_add(TsTemplates *templates, const TsText *text);

/** Finds "dir/file" or "dir/file#part" below `templates/`; one that is missing shows nothing.
 * This takes a lock, so look a template up once before a hot loop. */
const TsTemplate *ts_templates_get(TsTemplates *templates, const char *name);

/** Compiles the XHTML templates in a folder now, while there is time to spare. */
void ts_templates_prepare(TsTemplates *templates, const char *folder);

/** Appends the rendering to `out`. */
void ts_template_render(const TsTemplate *template, const TsObject *data, GString *out);

/** ts_templates_get(), then ts_template_render(). */
void ts_render(TsTemplates *templates, const char *name, const TsObject *data, GString *out);

#endif
