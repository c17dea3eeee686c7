/** @file
 * Turns pieces into XHTML. They are first laid out as Markdown in which a mark stands for each
 * piece that is not Markdown; cmark-gfm parses that, and a walk of its tree writes both.
 */
#ifndef TS_COMMENTS_RENDER_H
#define TS_COMMENTS_RENDER_H

#include "comments/project.h"
#include "comments/tidy.h"

/** A mark is a piece's index between these bytes, which cleaned text never holds. */
enum {
    TS_MARK_START = '\x02',
    TS_MARK_END = '\x03'
};

/** The lines of the file that `\dontinclude` opened. */
typedef struct {
    const char *next; /**< The first line not yet passed; NULL if no file is open. */
    const char *name; /**< The file's name. */
    GString *quoted;  /**< Lines that wait to be shown in one block. */
} TsFileWalk;

/** The state of one rendering. */
typedef struct {
    TsComments *comments;   /**< NULL for Markdown that belongs to no project. */
    TsDocWorker *worker;    /**< This thread's memory. */
    TsTemplates *templates; /**< For blocks. */
    const TsSymbol *symbol; /**< What is being documented, or NULL. */
    TsList pieces;          /**< What is being rendered. */
    const TsPiece *place;   /**< The latest piece seen: names are looked up from its comment. */
    size_t index;           /**< The index of that piece. */
    GString *out;           /**< The XHTML so far. */
    bool is_inline;         /**< Write no paragraphs, and no ids. */
    bool wants_paragraph;   /**< The next inline content opens a paragraph. */
    bool in_paragraph;      /**< One is open. */
    bool in_loose_link;     /**< A link that a command or a tag opened is still open. */
    unsigned link_depth;    /**< While above zero, nothing more is linked. */
    unsigned inline_depth;  /**< Open inline elements. */
    unsigned top_level;     /**< The level of the highest heading. */
    bool needs_tidying;     /**< The output may not be balanced. */
    bool has_contents;      /**< A table of contents was asked for already. */
    TsFileWalk walk;        /**< For `\skip`, `\until` and the like. */
} TsDocRenderer;

/** @name Whole texts
 * @{ */

/** The XHTML of @p pieces, in the scratch arena. @p settings gives the first fields and the mode.
 */
const char *ts_render_pieces(const TsDocRenderer *settings, TsList pieces);

/** The XHTML of the one-line @p text, which is an argument of @p piece. */
const char *ts_render_title(const TsDocRenderer *outer, const TsPiece *piece, const char *text);

/** The last argument of @p piece as plain text. Not for threads. */
const char *ts_title_text(TsComments *comments, const TsPiece *piece);

/** The pieces of @p text, in the scratch arena. */
TsList ts_scan_list(TsDocWorker *worker, const char *text, const TsPiece *place,
                    const TsScanOptions *options);

/** The brief or details of @p symbol, with all that they copy from elsewhere put in. */
TsList ts_pieces_gather(TsDocRenderer *renderer, const TsSymbol *symbol, bool is_brief);

/** Appends the Markdown for @p pieces. */
void ts_flow_write(GString *markdown, TsList pieces);

/** Writes @p markdown, and overwrites it, if it needs no parser. Returns whether it did. */
bool ts_write_plain_blocks(TsDocRenderer *renderer, char *markdown);

/** Parses @p markdown and writes it. */
void ts_write_markdown(TsDocRenderer *renderer, const char *markdown, size_t length);

/** @} */
/** @name Parts
 * @{ */

/** Appends @p markup, which is inline, in a paragraph if one is wanted. */
void ts_write_inline(TsDocRenderer *renderer, const char *markup);

/** Closes any open paragraph, as a block follows. */
void ts_end_paragraph(TsDocRenderer *renderer);

/** Closes any link that a command or a tag opened. */
void ts_end_loose_link(TsDocRenderer *renderer);

/** Writes @p text, which holds marks but no Markdown. */
void ts_write_marked_text(TsDocRenderer *renderer, const char *text);

/** Writes the piece at @p index. */
void ts_write_piece(TsDocRenderer *renderer, size_t index);

/** Writes an HTML tag from a comment. */
void ts_write_tag(TsDocRenderer *renderer, const TsPiece *tag);

/** The anchor that @p tag defines; empty if none. */
const char *ts_tag_id(TsArena *arena, const TsPiece *tag);

/** Writes one of the parts in templates/comments/blocks.xhtml. */
void ts_write_part(const TsDocRenderer *renderer, const char *part, const TsObject *data);

/** The same, returned in the scratch arena. */
const char *ts_part_markup(const TsDocRenderer *renderer, const char *part, const TsObject *data);

/** A paragraph that a command labels, and its rendered content. */
typedef struct {
    const TsPiece *piece; /**< The command. */
    const char *body;     /**< XHTML. */
} TsSection;

/** The command, such as `\note`, whose mark starts @p text; NULL if there is none. */
const TsPiece *ts_leading_section(const TsDocRenderer *renderer, const char *text);

/** Moves the output from @p start on into a new TsSection of @p list. */
void ts_take_section(TsDocRenderer *renderer, TsList *list, const TsPiece *piece, size_t start);

/** Writes a @p list of TsSection, with those of one kind under one heading. */
void ts_write_sections(TsDocRenderer *renderer, TsList list);

/** Writes a block of @p code, coloured and linked if @p language names C or C++ or is empty. */
void ts_write_code(TsDocRenderer *renderer, const char *code, const char *language);

/** Writes what `\include`, `\snippet`, `\dontinclude` and their like ask for. */
void ts_write_quotation(TsDocRenderer *renderer, size_t index);

/** The text that the `\include` or `\snippet` @p piece names; NULL after a warning. */
const char *ts_quoted_text(TsDocRenderer *renderer, const TsPiece *piece);

/** Writes the picture @p name. One that is elsewhere becomes a link, and a missing one its text. */
void ts_write_picture(TsDocRenderer *renderer, const char *name, const char *text,
                      const char *style);

/** The CSS for a picture of the given size; either may be empty. */
const char *ts_size_style(TsArena *arena, const char *width, const char *height);

/** The value of @p name among the `name=value` pairs of @p attributes; empty if it is absent. */
const char *ts_attribute(TsArena *arena, const char *attributes, const char *name);

/** Turns each `id` attribute of @p html into spaces. */
void ts_blank_ids(char *html);

/** Writes the anchor @p id, unless @p piece was copied from another symbol's documentation. */
void ts_write_anchor(TsDocRenderer *renderer, const TsPiece *piece, const char *id);

/** Writes a block of @p html, which is tidied with all the rest. */
void ts_write_html(TsDocRenderer *renderer, const char *html);

/** The first of @p pieces after @p index that shows anything, or NULL. */
const TsPiece *ts_next_visible(TsList pieces, size_t index);

/** A place for a warning about @p text, which the Markdown parser has just passed. */
const TsPiece *ts_place_of(const TsDocRenderer *renderer, const char *text);

/** @} */
/** @name Links
 * @{ */

/** What @p name, a label, a path or a name of C++ with any parameters, means in @p place. */
const TsSymbol *ts_reference_find(const TsComments *comments, const TsPiece *place,
                                  const char *name);

/** The same, for only a name of C or C++. */
const TsSymbol *ts_code_find(const TsComments *comments, const TsPiece *place, const char *text);

/** Opens a link to @p symbol unless it has no URL or one is open. Returns whether it did. */
bool ts_open_symbol_link(TsDocRenderer *renderer, const TsSymbol *symbol);

/** The same for an address in Markdown or HTML, with a warning if it leads nowhere. */
bool ts_open_address_link(TsDocRenderer *renderer, const char *address, const char *title);

/** The same for the target of a `\ref` or `\link`. */
bool ts_open_reference_link(TsDocRenderer *renderer, const TsPiece *piece);

/** Closes a link that one of those opened. */
void ts_close_link(TsDocRenderer *renderer);

/** Writes a `\ref`, a `\subpage` or a name after a hash sign. */
void ts_write_reference(TsDocRenderer *renderer, const TsPiece *piece);

/** Writes @p text as it is. */
void ts_write_literal(TsDocRenderer *renderer, const char *text, size_t length);

/** Writes @p text with links on the names in it. If @p is_name, any name that is all of it counts.
 */
void ts_write_words(TsDocRenderer *renderer, const char *text, size_t length, bool is_name);

/** The URL of the anchor @p id on the page that documents @p symbol. */
const char *ts_anchor_url(TsArena *arena, const TsSymbol *symbol, const char *id);

/** @} */
#endif
