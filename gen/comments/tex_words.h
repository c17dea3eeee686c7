/** @file
 * The control words of TeX that formulas may use.
 */
#ifndef TS_COMMENTS_TEX_WORDS_H
#define TS_COMMENTS_TEX_WORDS_H

#include <stddef.h>

/** How a control word behaves. */
typedef enum {
    TS_TEX_UNKNOWN,    /**< Not understood. */
    TS_TEX_IDENTIFIER, /**< A letter or a symbol that stands for a value. */
    TS_TEX_UPRIGHT,    /**< The same, but never italic. */
    TS_TEX_OPERATOR,   /**< An operator, relation or delimiter. */
    TS_TEX_LARGE,      /**< An operator whose scripts go below and above it. */
    TS_TEX_FUNCTION,   /**< A name such as `sin`. */
    TS_TEX_SPACE,      /**< White space; the value is its width. */
    TS_TEX_ACCENT,     /**< A mark above its argument. */
    TS_TEX_UNDER,      /**< A mark below its argument. */
    TS_TEX_FONT,       /**< A face for its argument; the value names it. */
    TS_TEX_SWITCH,     /**< A face for the rest of the group. */
    TS_TEX_TEXT,       /**< Its argument is prose. */
    TS_TEX_FRACTION,   /**< Two arguments, one above the other. */
    TS_TEX_BINOMIAL,   /**< The same in parentheses, with no bar. */
    TS_TEX_ROOT,       /**< A radical with an optional index. */
    TS_TEX_LEFT,       /**< Opens a pair of growing delimiters. */
    TS_TEX_BEGIN,      /**< Opens an environment. */
    TS_TEX_IGNORED,    /**< A hint that MathML does not need. */
} TsTexRole;

/** A control word's role, and the text or setting that goes with it. */
typedef struct {
    TsTexRole role;    /**< How it behaves. */
    const char *value; /**< Not terminated. */
    int length;        /**< The bytes in #value. */
} TsTexWord;

/** Looks up the control word @p name, given without its backslash. */
TsTexWord ts_tex_word(const char *name, size_t length);

#endif
