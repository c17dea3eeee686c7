/** @file
 * An XML document as a tree whose every tag and attribute knows its place in the text.
 */
#ifndef TS_SCHEMA_ELEMENT_H
#define TS_SCHEMA_ELEMENT_H

#include "base/arena.h"
#include "base/diagnostics.h"

typedef struct {
    const char *name;
    const char *value; /**< NULL once the grammar has refused it. */
    TsLocation name_location;
    TsLocation location; /**< Of the value. */
} TsAttribute;

typedef struct TsElement {
    const char *name;
    TsLocation location;
    TsAttribute *attributes; /**< Those in a namespace are left out. */
    size_t attribute_count;
    struct TsElement *children;
    struct TsElement *next;
    const char *text; /**< NULL if it holds only white space. */
    bool is_faulty;   /**< The grammar has refused one of its attributes, or missed one. */
} TsElement;

/** Returns the root, or NULL after reporting why the text is not XML. Locations point into a
 * UTF-8 copy if the text declares another encoding. A DOCTYPE is refused, and with it entities. */
TsElement *ts_element_parse(TsArena *arena, const TsText *text, TsDiagnostics *diagnostics);

/** NULL if it is absent or was refused. */
const TsAttribute *ts_element_attribute(const TsElement *element, const char *name);

/** The attribute's value, or NULL. */
const char *ts_element_value(const TsElement *element, const char *name);

bool ts_element_is(const TsElement *element, const char *name);

#endif
