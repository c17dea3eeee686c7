/** @file
 * What the passes over a project's comments share.
 */
#ifndef TS_COMMENTS_PROJECT_H
#define TS_COMMENTS_PROJECT_H

#include "comments/comments.h"
#include "comments/pieces.h"
#include "comments/text.h"
#include "template/template.h"

#include <stdatomic.h>

/** One symbol's documentation, gathered from all of its comments. */
typedef struct {
    TsList brief;   /**< Of TsPiece. */
    TsList details; /**< Of TsPiece. */
    TsList texts;   /**< Each brief and details so far, so that a repeated one is dropped. */
    TsList entries; /**< For the page of a list such as `todo`: its TsListEntry values. */
    const TsSymbol *source; /**< Whose documentation it shows if it has none, or NULL. */
    bool is_internal;       /**< It has documentation, but only for maintainers. */
    bool follows_licence;   /**< A licence stands before one of its declarations. */
    bool has_marked_brief;  /**< Its brief is not only a first sentence or line. */
    TsList named;           /**< For an example: the symbols that its code links to. */
    TsList deprecation;     /**< Pieces from an attribute, which no other symbol shares. */
    TsDoc doc;              /**< The result. */
} TsDocRecord;

/** A paragraph that also goes on a list such as `todo`. */
typedef struct {
    const TsPiece *piece; /**< Its command. */
    const TsSymbol *list; /**< The list's page. */
    const char *id;       /**< Its anchor there. */
    const char *body;     /**< XHTML; NULL until its owner is rendered. */
} TsListEntry;

/** What one thread works with. */
typedef struct {
    TsArena *arena;   /**< For what lasts. */
    TsArena *scratch; /**< For one symbol. */
    TsList warnings;  /**< Not yet sorted. */
    TsList files;     /**< The TsDocFile values used, with repeats. */
} TsDocWorker;

/** The files in which quoted code or pictures are looked for. */
typedef struct {
    GHashTable *by_ending; /**< A TsList of paths for each of their endings. */
    bool is_filled;        /**< That happens on first use. */
} TsFileIndex;

struct TsComments {
    TsSymbols *symbols;         /**< The project. */
    const TsInputs *inputs;     /**< Its files. */
    const TsConfig *config;     /**< Its settings. */
    TsDiagnostics *diagnostics; /**< For the end of each pass. */
    TsTemplates *templates;     /**< For blocks. */
    TsAliases *aliases;         /**< NULL if there are none. */
    const TsList *passages;     /**< The result of ts_passages_scan(). */
    TsDocWorker *workers;       /**< One for each thread; the first also serves serial work. */
    unsigned worker_count;      /**< How many there are. */
    GPtrArray *records;         /**< By symbol id; NULL where there is no documentation. */
    GPtrArray *tables;          /**< Owns each GHashTable here. */
    GHashTable *file_pages;     /**< The page of each Markdown file, by absolute path. */
    GHashTable *anchors;        /**< By ts_anchor_key(): the anchor's section, if it has one. */
    GHashTable *slug_repeats;   /**< Likewise: how many later headings had that title. */
    GHashTable *slug_headings;  /**< Likewise: the heading whose title gave that id. */
    GHashTable *list_entries;   /**< The TsListEntry of each piece that has one. */
    GHashTable *described;      /**< The page of each class that only a comment defines, by name. */
    GHashTable *inputs_by_ending; /**< A TsList of TsInput for each ending of a path. */
    GHashTable *page_urls;        /**< The URL of every page, by its name without extension. */
    unsigned heading_count;       /**< Headings that were given a number for an id. */
    GMutex lock;                  /**< Guards the two indexes, #quoted and their arena. */
    TsArena *index_arena;         /**< For the indexes. */
    TsFileIndex examples;         /**< EXAMPLE_PATH. */
    TsFileIndex images;           /**< IMAGE_PATH. */
    GHashTable *quoted;           /**< The clean text of each file that was quoted, by path. */
    size_t budget_bytes;          /**< See ts_spend(). */
    atomic_size_t spent_bytes;    /**< Likewise. */
    atomic_bool is_refused;       /**< A limit was passed, and there will be no site. */
    GArray *files;                /**< The result of ts_comments_files(). */
};

/** Stands between texts that are joined. */
extern const TsPiece TS_PARAGRAPH_BREAK;

/** The record of @p symbol, or NULL. */
TsDocRecord *ts_doc_record_find(const TsComments *comments, const TsSymbol *symbol);

/** The record of @p symbol, made if need be. Not for threads. */
TsDocRecord *ts_doc_record_get(TsComments *comments, const TsSymbol *symbol);

/** Gives the undocumented @p symbol the documentation of @p source. */
void ts_doc_record_share(TsComments *comments, TsSymbol *symbol, const TsSymbol *source);

/** Sets the details of @p doc, and their plain text, to copies in @p arena. */
void ts_doc_set_details(TsArena *arena, TsDoc *doc, const char *xhtml);

/** Whether the settings ask for the list called @p name, such as `todo`. */
bool ts_list_is_wanted(const TsConfig *config, const char *name);

/** What stands for the anchor @p id of @p owner in a table. */
char *ts_anchor_key(TsArena *arena, const TsSymbol *owner, const char *id);

/** How the project's comments, or else its Markdown files, are scanned. */
TsScanOptions ts_scan_options(const TsComments *comments, bool is_comment);

/** @name Limits
 * @{ */

/** How much text the comments in @p inputs may expand to. */
size_t ts_budget_for(const TsInputs *inputs);

/** Counts text that is made at @p place. False once the run is refused. */
bool ts_spend(TsComments *comments, const TsPiece *place, size_t size_bytes);

/** Expands the aliases in @p text, which stands at @p place. False once the run is refused. */
bool ts_expand_aliases(TsComments *comments, const TsPiece *place, GString *text);

/** Fails the run. Only the first @p reason is reported. */
void ts_refuse(TsComments *comments, const TsInput *file, unsigned line, const char *reason);

/** @} */
/** @name Reading
 * @{ */

/** One comment or Markdown file, scanned. */
typedef struct {
    const TsComment *comment; /**< NULL for a Markdown file. */
    const TsInput *file;      /**< Where it is. */
    TsPiece *pieces;          /**< Its content. */
    size_t count;             /**< How many pieces there are. */
    bool starts_with_brief;   /**< Its first sentence is a brief without saying so. */
    bool is_all_brief;        /**< So is its whole first paragraph. */
    bool hides_what_follows;  /**< It ends within a `\cond` that is not enabled. */
} TsPassage;

/** The passages of each input file, as lists of TsPassage in the order of the inputs. */
TsList *ts_passages_scan(TsComments *comments, const TsOutlines *outlines);

/** Drops the pieces that `\cond` hides from the @p passages of one file. */
void ts_conditions_apply(TsDocWorker *worker, const TsConfig *config, TsList passages);

/** Adds the groups and pages that the @p passages of one file define. */
void ts_topics_declare(TsComments *comments, TsList passages);

/** Adds a page for the Markdown file @p passage unless that starts by saying what it is. */
void ts_topics_declare_markdown(TsComments *comments, TsPassage *passage);

/** What the structural command @p piece of @p passage says is documented; NULL after a warning. */
TsSymbol *ts_subject_find(TsComments *comments, const TsPassage *passage, const TsPiece *piece);

/** Adds the pieces of @p passage to the brief and details of @p symbol. */
void ts_doc_record_add(TsComments *comments, TsSymbol *symbol, const TsPassage *passage);

/** Notes in @p doc the TsExtra that the command @p piece switches, if any. */
void ts_doc_note_extra(TsDoc *doc, const TsPiece *piece);

/** Notes in @p doc the header that @p line names, which is not empty. */
void ts_doc_note_header(const TsComments *comments, TsDoc *doc, const char *line);

/** Notes any anchor, heading, subpage or list entry that @p piece gives to @p symbol. */
void ts_labels_note(TsComments *comments, TsSymbol *symbol, TsPiece *piece);

/** Puts the paragraph that @p piece starts on its list, such as `todo`. */
void ts_list_entry_add(TsComments *comments, const TsPiece *piece);

/** Ends the details of @p example with the file that its @p command names. */
void ts_doc_record_add_example(TsComments *comments, const TsSymbol *example,
                               const TsPiece *command);

/** Adds the message of @p declaration's attribute, unless a comment deprecates @p symbol. */
void ts_doc_record_add_deprecation(TsComments *comments, const TsSymbol *symbol,
                                   const TsDeclaration *declaration);

/** Attaches the @p passages of each file to symbols, and puts symbols in their groups. */
void ts_structure_read(TsComments *comments, const TsList *passages);

/** @} */
/** @name Once all is rendered
 * @{ */

/** Fills the pages of lists such as `todo`. */
void ts_add_list_entries(TsComments *comments);

/** Ends the details of each symbol with the examples that use it. */
void ts_add_example_links(TsComments *comments);

/** @} */
/** @name Warnings
 * @{ */

/** Keeps a warning about @p piece. Advice is what Doxygen does not check; it never fails a run. */
void ts_report_piece(TsDocWorker *worker, const TsPiece *piece, bool is_advice, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);

/** Keeps a warning about @p piece that WARN_AS_ERROR makes an error. */
#define ts_warn(worker, piece, ...) ts_report_piece((worker), (piece), false, __VA_ARGS__)

/** Keeps warnings about what the shown @p symbol, its parameters or its result lack. */
void ts_check_symbol(const TsComments *comments, TsDocWorker *worker, const TsSymbol *symbol);

/** Reports the warnings of all workers, in the order of their places and each once. */
void ts_warnings_report(TsComments *comments);

/** @} */
#endif
