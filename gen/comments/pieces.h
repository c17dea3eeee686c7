/** @file
 * Documentation text cut into pieces: runs of Markdown, and commands with their arguments.
 */
#ifndef TS_COMMENTS_PIECES_H
#define TS_COMMENTS_PIECES_H

#include <glib.h>
#include <stdbool.h>

#include "config/inputs.h"

/** What a piece is. The order groups kinds that are treated alike. */
typedef enum {
    /* Layout */
    TS_PIECE_LINE,         /**< The start of a line that is not blank. */
    TS_PIECE_ITEM,         /**< A list marker; `text` is its Markdown. */
    TS_PIECE_MARKDOWN,     /**< Text for the Markdown parser. */
    TS_PIECE_SENTENCE_END, /**< Where an automatic brief may stop. */
    TS_PIECE_PARBLOCK,     /**< Lets a section run over several paragraphs. */
    TS_PIECE_ENDPARBLOCK,  /**< Ends that. */
    TS_PIECE_FAULT,        /**< A warning, in `text`, to give if this documentation is shown. */

    /* Inline */
    TS_PIECE_LITERAL,   /**< Text that is neither Markdown nor linked. */
    TS_PIECE_WORDS,     /**< Text that is not Markdown, but whose names are linked. */
    TS_PIECE_CODE_SPAN, /**< Text between backticks. */
    TS_PIECE_STYLE,     /**< Opens the element `label` around the next word. */
    TS_PIECE_STYLE_END, /**< Closes it. */
    TS_PIECE_URL,       /**< A bare address. */
    TS_PIECE_NAME,      /**< A name after a hash sign. */
    TS_PIECE_REF,       /**< A reference to `word`, with optional `text`. */
    TS_PIECE_SUBPAGE,   /**< The same, which also makes its target a child page. */
    TS_PIECE_BREAK,     /**< A line break. */
    TS_PIECE_ANCHOR,    /**< A place to link to. */
    TS_PIECE_FORMULA,   /**< TeX; `level` is 1 if it has a line of its own. */
    TS_PIECE_LINK,      /**< Opens a link to `word`. */
    TS_PIECE_ENDLINK,   /**< Closes it. */
    TS_PIECE_TAG,       /**< The HTML tag `word` with the id `option`; `level` is a TsTagKind. */

    /* Blocks within a paragraph */
    TS_PIECE_IMAGE,       /**< The picture `word` with the caption `text`. */
    TS_PIECE_CODE,        /**< Lines of code in the language `option`. */
    TS_PIECE_VERBATIM,    /**< Lines shown as they are. */
    TS_PIECE_HTML,        /**< A block of HTML. */
    TS_PIECE_INCLUDE,     /**< Quotes the file `word`, as the `label` says. */
    TS_PIECE_SNIPPET,     /**< Quotes the part of the file `word` between two marks `text`. */
    TS_PIECE_DONTINCLUDE, /**< Opens a file for the next kind. */
    TS_PIECE_WALK,        /**< Skips or quotes lines of that file up to `text`. */
    TS_PIECE_TOC,         /**< A table of contents. */

    /* Blocks that end a paragraph */
    TS_PIECE_HEADING, /**< The title `text` with the id `word`, at `level`. */
    TS_PIECE_SECTION, /**< A paragraph with a label, such as a note. */
    TS_PIECE_PARAM,   /**< A row about `word` in a table of parameters or the like. */
    TS_PIECE_XREF,    /**< A paragraph that also goes on the list `word`. */

    /* Structure: these say what is documented, and show nothing */
    TS_PIECE_BRIEF,        /**< Starts the brief. */
    TS_PIECE_DETAILS,      /**< Starts the details. */
    TS_PIECE_COPY,         /**< Copies from `word`; `level` is 1 if it also gives the brief. */
    TS_PIECE_GROUP,        /**< Defines or extends the group `word`. */
    TS_PIECE_PAGE,         /**< Starts the page `word`. */
    TS_PIECE_MAINPAGE,     /**< Starts the front page. */
    TS_PIECE_EXAMPLE,      /**< Starts the page of the example file `word`. */
    TS_PIECE_FILE,         /**< Documents a file or directory. */
    TS_PIECE_ENTITY,       /**< Documents the class, namespace, enum or macro `word`. */
    TS_PIECE_DECLARATION,  /**< Documents what `text` declares. */
    TS_PIECE_OVERLOAD,     /**< The same, with a stock remark. */
    TS_PIECE_MEMBER_GROUP, /**< Names the next run of members. */
    TS_PIECE_OPEN,         /**< Opens the scope of a group or member group. */
    TS_PIECE_CLOSE,        /**< Closes it. */
    TS_PIECE_INGROUP,      /**< Joins the groups listed in `text`. */
    TS_PIECE_RELATES,      /**< Lists a function with the class `word`. */
    TS_PIECE_ACCESS,       /**< Overrides a member's access. */
    TS_PIECE_INITIALIZER,  /**< Hides or shows a value. */
    TS_PIECE_EXTRA,        /**< Switches a TsExtra, or names a class's header. */
    TS_PIECE_COND,         /**< Hides what follows unless `text` is enabled. */
    TS_PIECE_ENDCOND,      /**< Ends that. */
    TS_PIECE_INTERNAL,     /**< The rest of the comment is for maintainers. */

    /* Commands that the scanner consumes */
    TS_PIECE_ENDINTERNAL, /**< Ends an internal part. */
    TS_PIECE_IF,          /**< Starts conditional text. */
    TS_PIECE_ELSE,        /**< Starts another branch. */
    TS_PIECE_ENDIF,       /**< Ends conditional text. */
    TS_PIECE_IGNORED,     /**< Has no effect on our pages. */
} TsPieceKind;

/** A command of the comment language. */
typedef struct {
    const char *name; /**< Without its backslash or at sign. */
    TsPieceKind kind; /**< The piece that it makes. */
    /**
     * One letter for each argument: `o` an option in braces or brackets, `w` a word, `n` a C++
     * name, `p` parameter names, `q` optional quoted text, `l` the rest of the line, `i` a list of
     * ids, `b` everything up to the matching end command.
     */
    const char *arguments;
    const char *label; /**< Tells commands of one kind apart: a class, an element or a variant. */
} TsCommand;

/** The command called @p name, or NULL. */
const TsCommand *ts_command_find(const char *name, size_t length);

struct TsDeclaration;
struct TsSymbol;

/** Where a comment stands. */
typedef struct {
    const TsInput *file;                /**< NULL for text that is in no input file. */
    const struct TsSymbol *scope;       /**< Where its names are looked up first. */
    const struct TsSymbol *owner;       /**< What it documents. */
    const struct TsDeclaration *target; /**< What it stands beside, or NULL. */
} TsOrigin;

/** One piece. Arguments that are absent are empty. */
typedef struct {
    TsPieceKind kind;         /**< What it is. */
    unsigned line;            /**< Its line in the file. */
    unsigned column;          /**< How far a line, list marker or command is indented. */
    unsigned level;           /**< Depends on the kind; for a line, 1 if a blank one precedes. */
    const char *source;       /**< As written; not terminated. */
    size_t length;            /**< The bytes in #source. */
    const char *option;       /**< What stood in braces or brackets after the command. */
    const char *word;         /**< Its first argument. */
    const char *text;         /**< Its last argument. */
    const TsCommand *command; /**< NULL if no command made it. */
    const TsOrigin *origin;   /**< Its comment. */
} TsPiece;

/** How to read a text. */
typedef struct {
    TsStrings enabled_sections; /**< The labels that make conditions true. */
    bool commands;              /**< Read commands, not only Markdown. */
    bool markdown;              /**< Read Markdown, not only commands. */
    bool is_comment;            /**< A comment: its margin and its asterisks mean less. */
    bool is_title;              /**< One line, in which nothing makes a block. */
    bool internal;              /**< Keep the parts for maintainers. */
} TsScanOptions;

/** Appends to @p pieces the TsPiece values of @p text, which starts on @p line and must last. */
void ts_pieces_scan(GArray *pieces, TsArena *arena, const char *text, unsigned line,
                    const TsOrigin *origin, const TsScanOptions *options);

/** Whether @p piece is a command with the given label. */
bool ts_piece_has_label(const TsPiece *piece, const char *label);

/** Whether @p text is only spaces and line ends. */
bool ts_is_blank(const char *text, size_t length);

/** Whether @p piece puts anything on a page. */
bool ts_piece_is_visible(const TsPiece *piece);

#endif
