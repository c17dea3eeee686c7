/** @file
 * What a comment switches on or off for its own symbol, whatever the settings say.
 */
#ifndef TS_COMMENTS_EXTRAS_H
#define TS_COMMENTS_EXTRAS_H

#include "comments/comments.h"

/** Something that is shown beside a symbol's documentation. */
typedef enum {
    TS_EXTRA_CALL_GRAPH,
    TS_EXTRA_CALLER_GRAPH,
    TS_EXTRA_REFERENCES,
    TS_EXTRA_REFERENCED_BY,
    TS_EXTRA_INLINE_SOURCE,
    TS_EXTRA_INCLUDE_GRAPH,
    TS_EXTRA_INCLUDED_BY_GRAPH,
    TS_EXTRA_INHERITANCE_GRAPH,
} TsExtra;

/** Whether the symbol that has @p doc shows @p extra. */
bool ts_doc_shows(const TsDoc *doc, const TsConfig *config, TsExtra extra);

/** Whether a comment may ask for what a function's body holds. This needs no scan. */
bool ts_comments_may_need_bodies(const TsInputs *inputs, const TsConfig *config);

#endif
