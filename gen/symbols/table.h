/* The inside of the symbol table, which the files of this stage share. */
#ifndef TS_SYMBOLS_TABLE_H
#define TS_SYMBOLS_TABLE_H

#include "config/paths.h"
#include "index/index.h"
#include "symbols/symbols.h"

#include <string.h>

enum {
    TS_MOST_OVERLOADS = 1000,   /* That a declaration is compared with by its spelling. */
    TS_DEEPEST_HIERARCHY = 200, /* Pages walk up and down it, so it has no cycles either. */
};

/* Digests of a function's parameter types, by which its declarations are told from overloads. */
typedef struct {
    uint64_t exact;
    uint64_t loose; /* Without scopes, so that `a::T` matches `T`. */
} TsSignature;

/* A `using namespace`, or an inline or unnamed scope whose names show through. */
typedef struct {
    TsSymbol *target;
    const TsInput *only_in; /* NULL if it holds in every file. */
} TsOpening;

/* A member that `using Base<T>::member` brings into a class. */
typedef struct {
    TsSymbol *member;
    TsPhrase base_arguments; /* The `<T>`, which Doxygen hashes. */
} TsImport;

/* A symbol with what only this stage needs. */
typedef struct {
    TsSymbol symbol;
    TsSignature signature;
    TsList declarations;       /* TsDeclaration */
    TsList sections;           /* TsSymbol */
    TsStrings written_ids;     /* Those of its sections and of other HTML in its documentation. */
    TsSymbolList related;      /* Of a class: what comments relate to it. */
    TsList imports;            /* TsImport */
    TsList importers;          /* The `using` declarations that name this class in other scopes. */
    TsList holders;            /* The variables whose type is this unnamed one. */
    TsStrings other_ids;       /* Of a Markdown page: its ids in earlier releases of Doxygen. */
    const char *path;          /* Of a file or directory: absolute. */
    const char *page;          /* Of a compound: its page's name, without folder or extension. */
    const char *legacy_anchor; /* Of a member: Doxygen 1.18's anchor on its home page. */
    uint64_t listed_arguments; /* Of a tag file's function: a digest of their text. */
    uint32_t entity;
    uint32_t excluded_count;
    uint32_t unnamed_fields; /* How many of its members are unnamed types without a variable. */
    uint32_t unnamed_number; /* Of such a type: its place among them. */
    bool is_overloaded;      /* A tag file's function that stands for all of its name. */
    bool is_respecified;     /* A member that a partial specialisation of its class also has. */
    bool is_shown;
    bool is_abroad; /* A class that is defined into a scope outside the project. */
} TsNode;

/* A name that is bound somewhere. Its summaries spare most look-ups a search. */
typedef struct {
    uint64_t scopes; /* A bit for each scope that binds it, shared with other scopes. */
    uint32_t kinds;  /* A bit for each TsSymbolKind that it names. */
} TsBoundName;

/* One symbol under one name in one scope. */
typedef struct TsBinding {
    const TsSymbol *scope;
    const TsBoundName *name;
    const TsInput *only_in;
    TsSymbol *symbol;
    struct TsBinding *next, *last;
} TsBinding;

/* What tells whether two declarations are of one thing. */
typedef struct {
    TsSignature signature;
    uint32_t entity;
} TsIdentity;

/* What is kept for each input. */
typedef struct {
    TsSymbol *symbol;
    const TsIndexFile *indexed; /* Empty, not NULL, if the index does not cover it. */
    TsSymbol **declared;        /* For each declaration of its outline. */
    TsIdentity *identities;     /* Likewise. */
    uint32_t unnamed_count;     /* The unnamed types that Doxygen meets in this file. */
    uint32_t unnamed_before;    /* And in earlier ones. */
} TsInputSymbols;

struct TsSymbols {
    TsArena *arena;
    TsArena **thread_arenas;
    unsigned thread_count;
    const TsConfig *config;
    const TsOutlines *outlines;
    const TsIndex *index;
    TsSymbolList all;
    TsSymbolList pages; /* Once published: the compounds that are shown. */
    TsInputSymbols *inputs;
    const TsOutline **reading_order;
    TsSymbol **indexed_files; /* For each file of the index. */
    TsSymbol **entities;      /* For each entity of the index. */
    GHashTable *names;        /* Text -> TsBoundName */
    TsBoundName opening;      /* The name under which openings are bound. */
    GHashTable *bindings;     /* TsBinding */
    GHashTable *labels;       /* The kind and id of a group, page, example or section -> TsSymbol */
    GHashTable *paths;        /* Each ending of a path -> TsList of TsSymbol */
    GHashTable *externals;    /* A qualified name in a tag file -> TsSymbol */
    bool is_published;
};

static inline TsNode *ts_node(const TsSymbol *symbol)
{
    return (TsNode *)symbol;
}

static inline size_t ts_input_number(const TsSymbols *symbols, const TsInput *input)
{
    return (size_t)(input - symbols->outlines->files[0].input);
}

static inline const TsIndexFile *ts_indexed(const TsSymbols *symbols, const TsInput *input)
{
    return symbols->inputs[ts_input_number(symbols, input)].indexed;
}

static inline bool ts_is_type(const TsSymbol *symbol)
{
    return ts_symbol_is_class(symbol) || symbol->kind == TS_SYMBOL_ENUM ||
           symbol->kind == TS_SYMBOL_TYPEDEF || symbol->kind == TS_SYMBOL_CONCEPT;
}

static inline bool ts_is_member(const TsSymbol *symbol)
{
    return symbol->kind >= TS_SYMBOL_ENUM && symbol->kind <= TS_SYMBOL_FRIEND_CLASS;
}

/* The class or namespace that a member belongs to, or NULL. */
static inline TsSymbol *ts_owner(const TsSymbol *member)
{
    return member->kind == TS_SYMBOL_ENUMERATOR ? member->parent->parent : member->parent;
}

/* table.c */

/* The name is not copied. */
TsSymbol *ts_symbol_new(TsSymbols *symbols, TsSymbolKind kind, const char *name, TsSymbol *parent);
void ts_symbol_list_add(TsArena *arena, TsSymbolList *list, TsSymbol *symbol);
bool ts_symbol_list_has(TsSymbolList list, const TsSymbol *symbol);
void ts_add_label(TsSymbols *symbols, TsSymbol *symbol, const char *id);

/* files.c */

void ts_add_files(TsSymbols *symbols);
void ts_resolve_includes(TsSymbols *symbols);

/* The file that the `#include` at the offset `hash` means, or NULL. */
TsSymbol *ts_included_file(const TsSymbols *symbols, const TsOutline *outline, uint32_t hash,
                           const char *name);

/* declare.c */

void ts_add_declarations(TsSymbols *symbols);

/* using.c */

void ts_add_using(TsSymbols *symbols, const TsDeclaration *declaration);
void ts_import_members(TsSymbols *symbols);

/* signature.c */

TsSignature ts_signature_of(const TsDeclaration *declaration);

/* Of what else may tell two templates apart: their parameters' kinds, constraint and result. */
uint64_t ts_head_digest(const TsDeclaration *declaration);

/* A name such as `Box< T* >`, spaced as symbols are named. */
GString *ts_respell(const char *text);

/* How well text such as `(int, char *) const` fits a function: 0 for not at all. */
int ts_arguments_fit(const TsDeclaration *declaration, const char *arguments);

/* lookup.c */

/* Where a name is looked up from. */
typedef struct {
    const TsSymbols *symbols;
    const TsSymbol *scope; /* A namespace, class or enum; NULL for the top. */
    const TsInput *input;  /* May be NULL. */
} TsViewpoint;

/* Stands for "any file": documentation may refer to a name that is local to another file. */
static inline const TsInput *ts_any_file(const TsSymbols *symbols)
{
    return (const TsInput *)symbols;
}

GHashTable *ts_bindings_new(void);

/* `only_in` limits the name to one file. */
void ts_bind(TsSymbols *symbols, const TsSymbol *scope, const char *name, const TsInput *only_in,
             TsSymbol *symbol);

/* Returns false if it was open already, or the scope has too many openings to search. */
bool ts_open(TsSymbols *symbols, TsSymbol *scope, TsOpening opening);

/* The bindings of exactly this scope, name and file. */
const TsBinding *ts_bindings_of(const TsSymbols *symbols, const TsSymbol *scope, const char *name,
                                const TsInput *only_in);

/* What `word` names at the top, in every file, where no other branch of an #if is taken. */
const TsSymbol *ts_global_named(const TsSymbols *symbols, const TsWord *word);

/* What `name` means within the viewpoint's scope, through its bases and openings. */
const TsBinding *ts_look_inside(TsViewpoint from, const char *name);

/* The same, and then in each scope further out. */
const TsBinding *ts_look_outwards(TsViewpoint from, const char *name);

/* The namespace, class or enum that a name such as `a::B<T>` stands for, through typedefs. */
TsSymbol *ts_find_scope(TsViewpoint from, TsPhrase name);

/* What tag files have under `name`, as seen from the viewpoint's scope. */
TsSymbol *ts_find_external(TsViewpoint from, const char *name);

/* relations.c */

void ts_relate_classes(TsSymbols *symbols);
void ts_find_twins(TsSymbols *symbols);

/* The symbol, in the project or a tag file, of one of the index's entities. May be NULL. */
TsSymbol *ts_entity_symbol(const TsSymbols *symbols, uint32_t entity);

/* Whether `word` is a parameter of `declaration`, or of a template around it. */
bool ts_names_parameter(const TsDeclaration *declaration, const TsWord *word);

/* visibility.c */

void ts_decide_visibility(TsSymbols *symbols);
bool ts_has_listing(const TsConfig *config, const TsSymbol *file);

/* page_names.c */

void ts_name_pages(TsSymbols *symbols);

/* Doxygen's word for a kind, as in page names and tag files. */
const char *ts_doxygen_kind(TsSymbolKind kind);

/* An absolute path after STRIP_FROM_PATH. It stays absolute if it lies elsewhere. */
const char *ts_stripped_path(const TsConfig *config, const char *path);

/* The ids that releases of Doxygen give to a Markdown file's page, the newest first. */
TsStrings ts_markdown_ids(TsSymbols *symbols, const TsSymbol *file);

/* entries.c */

void ts_list_entries(TsSymbols *symbols);

/* links.c */

void ts_resolve_links(TsSymbols *symbols);

/* guess.c */

/* The one symbol that an identifier can mean, where the compiler said nothing.
 * `within` is the declaration that holds it, if any. */
TsSymbol *ts_guess_link(const TsSymbols *symbols, const TsOutline *outline, const TsToken *token,
                        const TsDeclaration *within);

/* The same for a word that a macro put into a declaration. */
TsSymbol *ts_guess_type(const TsSymbols *symbols, const TsDeclaration *within, const TsWord *word);

/* tag_read.c */

void ts_read_tag_files(TsSymbols *symbols, TsDiagnostics *diagnostics);

#endif
