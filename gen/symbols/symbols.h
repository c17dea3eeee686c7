/** @file
 * The symbols of a whole project, joined from the outlines and the compiler's index.
 *
 * There are three steps. ts_symbols_new() builds the tree. Comments then fill in the fields that
 * say how a symbol is documented, and add groups and pages. ts_symbols_publish() decides what is
 * shown and where. After that everything is read-only, and any thread may use it.
 */
#ifndef TS_SYMBOLS_SYMBOLS_H
#define TS_SYMBOLS_SYMBOLS_H

#include "source/outline.h"

struct TsIndex;

/** The symbol table. */
typedef struct TsSymbols TsSymbols;
typedef struct TsSymbol TsSymbol;

/** What a symbol is. Those before TS_SYMBOL_ENUM are compounds, which have pages of their own. */
typedef enum {
    TS_SYMBOL_NAMESPACE,
    TS_SYMBOL_CLASS,
    TS_SYMBOL_STRUCT,
    TS_SYMBOL_UNION,
    TS_SYMBOL_CONCEPT,
    TS_SYMBOL_FILE,
    TS_SYMBOL_DIRECTORY,
    TS_SYMBOL_GROUP,
    TS_SYMBOL_PAGE, /**< The main page is the one named `index`. */
    TS_SYMBOL_EXAMPLE,
    TS_SYMBOL_ENUM,
    TS_SYMBOL_ENUMERATOR,
    TS_SYMBOL_FUNCTION, /**< Also a friend function, which is flagged TS_IS_FRIEND. */
    TS_SYMBOL_VARIABLE,
    TS_SYMBOL_TYPEDEF,
    TS_SYMBOL_MACRO,
    TS_SYMBOL_FRIEND_CLASS,
    TS_SYMBOL_MEMBER_GROUP, /**< A titled run of members; it has no page or anchor. */
    TS_SYMBOL_SECTION,      /**< A heading or anchor in the documentation of its parent. */
} TsSymbolKind;

/** A list of symbols. */
typedef struct {
    TsSymbol **items;
    uint32_t count;
} TsSymbolList;

/** A base class. */
typedef struct {
    const TsBaseClause *clause; /**< As written. */
    TsSymbol *symbol;           /**< NULL if it is neither in the project nor in a tag file. */
} TsBase;

/** A member as one page lists it. */
typedef struct {
    TsSymbol *symbol;
    const TsDeclaration *declaration; /**< The one to show on this page. */
    /** Its readable id on this page; NULL if the page only lists it and links to its URL. */
    const char *anchor;
    /**
     * More ids for this entry, even if it has no #anchor: Doxygen's, in each dialect. No id is
     * used twice on a page.
     */
    TsStrings aliases;
} TsEntry;

/** A name in a file that means a symbol. */
typedef struct {
    uint32_t offset, length;
    TsSymbol *symbol;
    bool declares; /**< This is where the symbol is declared or defined. */
} TsLink;

/** An `#include` and the file that it means. */
typedef struct {
    const TsIncludeLine *line;
    TsSymbol *file; /**< NULL for a file outside the project and its tag files. */
} TsInclusion;

/** What only the project's own files have. */
typedef struct {
    const TsOutline *outline;
    const TsInclusion *includes; /**< One for each of the outline's. */
    TsSymbolList included_by;
    const char *include_name; /**< What users write between the brackets of an `#include`. */
    /** Once published: its listing's URL, or NULL if it has none. */
    const char *listing_url;
    /** Once published: sorted, without overlaps, and only to symbols that have a URL. */
    const TsLink *links;
    size_t link_count;
} TsFile;

/** One named thing. Lists are in source order unless said otherwise. */
struct TsSymbol {
    /** @name Identity
     * @{ */
    TsSymbolKind kind;
    uint32_t id;      /**< Its index in ts_symbols_all(). */
    const char *name; /**< `f`, `Box<T *>`, `a.h`, a group's id; `(unnamed enum)` and the like. */
    const char *qualified_name; /**< With its scopes; for a file or directory, the shown path. */
    const char *title;          /**< Of a group, page, section or member group; else NULL. */
    /** Its namespace, class, enum or directory; the page above a subpage. NULL at the top. */
    TsSymbol *parent;
    TsSymbolList children; /**< Those whose parent it is, shown or not. */
    bool is_external;      /**< From a tag file: it has names and a URL, but no declaration. */
    /** @} */

    /** @name Source
     * @{ */
    const TsDeclaration *declaration;   /**< The main one; NULL for a file, group or page. */
    const TsDeclaration *definition;    /**< NULL if there is none, and for a namespace. */
    const TsDeclaration **declarations; /**< All of them. `class A;` is not one. */
    uint32_t declaration_count;
    uint32_t flags; /**< TS_IS_STATIC and its fellows, from all declarations and the compiler. */
    const char *condition; /**< The `#if` that it depends on, where the compiler decides. */
    TsFile *file;          /**< Only for a file of the project. */
    /** @} */

    /** @name Meaning
     * @{ */
    const TsBase *bases;
    uint32_t base_count;
    TsSymbolList derived;
    /** The same thing elsewhere: a friend's function, or a typedef's repeat or opaque struct. */
    TsSymbol *twin;
    TsSymbolList overrides;
    TsSymbolList overridden_by;
    /** Once published, by name: the shown members that it uses, and its class's private fields. */
    TsSymbolList references;
    TsSymbolList referenced_by; /**< Once published: the shown members that use it, by name. */
    /** @} */

    /** @name Set from comments
     * @{ */
    TsAccess access; /**< As declared, unless a comment overrules it. */
    bool is_documented;
    bool is_hidden; /**< Left out whatever the settings say, with all that it holds. */
    bool hides_initialiser;
    bool shows_initialiser;
    TsSymbol *member_group; /**< A TS_SYMBOL_MEMBER_GROUP, or NULL. */
    TsSymbol *related_to;   /**< The class on whose page this function or macro belongs. */
    bool is_also_related;   /**< It stays on its own page as well. */
    TsSymbolList groups;    /**< See ts_symbols_add_to_group(). */
    TsSymbolList contents;  /**< Of a group: all that was added to it, in that order. */
    /** @} */

    /** @name Once published
     * @{ */
    /** From the top of the site, with extension and anchor. NULL if it is not shown. */
    const char *url;
    TsSymbol *home;          /**< The compound whose page documents it: itself for a compound. */
    const char *members_url; /**< Of a class: its list of all members. */
    TsStrings former_urls;   /**< What other releases of Doxygen call this compound's page. */
    /** Of a compound: its shown members. Each enum is followed by its values. */
    const TsEntry *entries;
    uint32_t entry_count;
    /** Of a compound: the shown compounds that it holds, declares or groups. */
    TsSymbolList compounds;
    /** @} */
};

/** Whether @p symbol is of a kind that has a page. */
static inline bool ts_symbol_is_compound(const TsSymbol *symbol)
{
    return symbol->kind < TS_SYMBOL_ENUM;
}

/** Whether @p symbol is a class, struct or union. */
static inline bool ts_symbol_is_class(const TsSymbol *symbol)
{
    return symbol->kind >= TS_SYMBOL_CLASS && symbol->kind <= TS_SYMBOL_UNION;
}

/** @name Building
 * @{ */

/**
 * Joins @p outlines with @p index, which may be NULL, and reads the TAGFILES of @p config. All
 * three must outlive the result. The index covers the headers and sources, in their order.
 */
TsSymbols *ts_symbols_new(const TsOutlines *outlines, const struct TsIndex *index,
                          const TsConfig *config, TsDiagnostics *diagnostics);

/** Releases @p symbols. */
void ts_symbols_free(TsSymbols *symbols);

/**
 * Adds a group, page, example, member group or section. Both strings are copied.
 * @param symbols The table.
 * @param kind Which of those it is.
 * @param name Its id, or an example's path; empty for a member group.
 * @param title Plain text.
 * @param parent For a section, the symbol whose documentation holds it; else NULL.
 */
TsSymbol *ts_symbols_add(TsSymbols *symbols, TsSymbolKind kind, const char *name, const char *title,
                         TsSymbol *parent);

/** Keeps members from taking @p id, which the documentation of @p owner uses. It is not copied. */
void ts_symbols_reserve_id(TsSymbols *symbols, TsSymbol *owner, const char *id);

/** Adds the page of a Markdown @p file that gives itself no id, under Doxygen's `md_` name. */
TsSymbol *ts_symbols_add_markdown_page(TsSymbols *symbols, const TsSymbol *file, const char *title);

/** Makes @p page a subpage of @p parent, unless it has a parent or would become its own. */
void ts_symbols_add_subpage(TsSymbols *symbols, TsSymbol *parent, TsSymbol *page);

/**
 * Puts @p symbol in @p group, unless it is there or a group would come to hold itself. A member
 * is documented in the first group that it joins.
 */
void ts_symbols_add_to_group(TsSymbols *symbols, TsSymbol *group, TsSymbol *symbol);

/** Leaves out one @p declaration. A symbol is hidden when all of its declarations are left out. */
void ts_symbols_exclude(TsSymbols *symbols, const TsDeclaration *declaration);

/** Applies the visibility settings, names pages and anchors, and resolves links. */
void ts_symbols_publish(TsSymbols *symbols);

/** @} */
/** @name Finding
 * @{ */

/** Every symbol, shown or not, in an order that depends only on the inputs. */
TsSymbolList ts_symbols_all(const TsSymbols *symbols);

/** The outlines that @p symbols was built from. */
const TsOutlines *ts_symbols_outlines(const TsSymbols *symbols);

/** The symbol of the file @p input; NULL if that is not one of the inputs. */
TsSymbol *ts_symbols_file(const TsSymbols *symbols, const TsInput *input);

/** What @p declaration declares. NULL for NULL, and for a `using` that is no alias. */
TsSymbol *ts_symbols_of(const TsSymbols *symbols, const TsDeclaration *declaration);

/**
 * Looks a name of C or C++ up as a reader would: outwards from a scope, through bases, and in
 * tag files last. Once published, a shown symbol is preferred to a hidden one.
 * @param symbols The table.
 * @param scope Any symbol, or NULL for the top. Its file decides between static names.
 * @param name Such as `f`, `::ns::W::f`, `W#f`, `point.x` or `operator<<`.
 * @param arguments Such as `(int, char *) const` to choose an overload, or NULL for any.
 * @return NULL if there is none.
 */
TsSymbol *ts_symbols_find(const TsSymbols *symbols, const TsSymbol *scope, const char *name,
                          const char *arguments);

/** Whether @p arguments, such as `(int, char *name)`, are the parameters of @p function. */
bool ts_symbol_takes(const TsSymbol *function, const char *arguments);

/** The group, page, example or section (by @p kind) with the id @p name, or NULL. */
TsSymbol *ts_symbols_find_label(const TsSymbols *symbols, TsSymbolKind kind, const char *name);

/** The one file or directory whose path ends in @p path. NULL if there is none, or several. */
TsSymbol *ts_symbols_find_path(const TsSymbols *symbols, const char *path);

/** Once published: the shown symbol that @p word of @p declaration names, or NULL. */
TsSymbol *ts_symbols_link(const TsSymbols *symbols, const TsDeclaration *declaration,
                          const TsWord *word);

/** @} */

/** Once published: the text of a Doxygen tag file for the site. The caller frees it. */
GString *ts_symbols_tag_file(const TsSymbols *symbols);

#endif
