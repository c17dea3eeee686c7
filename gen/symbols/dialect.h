/* How releases of Doxygen spell a member when they hash it into an anchor. Private to this stage.
 */
#ifndef TS_SYMBOLS_DIALECT_H
#define TS_SYMBOLS_DIALECT_H

#include "symbols/table.h"

/* Each stands for the releases from the one named up to the next dialect. */
typedef enum {
    TS_NO_DIALECT,
    TS_DOXYGEN_1_8,
    TS_DOXYGEN_1_9_1,
    TS_DOXYGEN_1_9_4,
    TS_DOXYGEN_1_13,
    TS_DOXYGEN_1_18,
} TsDialect;

/* One way to spell one member. */
typedef struct {
    const TsSymbols *symbols;
    const TsSymbol *symbol;
    const TsDeclaration *typed;  /* Gives the type and the scope. */
    const TsDeclaration *argued; /* Gives the arguments and the template. */
    TsDialect dialect;
    TsPhrase
        base_arguments; /* For an imported member: the `<...>` with which its class is a base. */
    bool is_imported;
    bool has_class_scope; /* A definition is scoped as its class is, not as it was written. */
    bool shows_scope;
    bool skips_strays; /* A comment after a stray macro can make Doxygen forget it. */
    bool is_repeated;  /* A typedef that its scope already has is spelt in another way. */
    bool as_function;  /* Doxygen guesses whether `T x(1);` is a function. */
    GString *text;
} TsSpelling;

/* spacing.c */

/* Respaces `text` from `start` on as Doxygen does with argument lists. */
void ts_space_arguments(GString *text, size_t start, TsDialect dialect);

/* The same for a result type, which Doxygen respaces only once and so leaves with oddities. */
void ts_space_result(GString *text, size_t start, TsDialect dialect);

/* Appends `phrase` as written, and respaces it as an argument list. */
void ts_append_spaced(GString *text, TsPhrase phrase, TsDialect dialect);

/* Appends a name such as `operator T&`, where no space follows a type of one letter. */
void ts_append_conversion(GString *text, const char *name, TsDialect dialect);

/* spell_names.c: each appends to the text of the spelling. */

typedef enum {
    TS_SCOPE_WITH_PARAMETERS, /* `Box< T, N >::` */
    TS_SCOPE_PLAIN,
    TS_SCOPE_OF_DEFINED_TYPE, /* Keeps unnamed scopes in every dialect. */
} TsScopeStyle;

void ts_spell_name(const TsSpelling *spelling, const TsDeclaration *declaration);
void ts_spell_unnamed(const TsSpelling *spelling, const TsDeclaration *declaration);
void ts_spell_qualifier(const TsSpelling *spelling, const TsDeclaration *declaration);
void ts_spell_scope(const TsSpelling *spelling, const TsSymbol *scope, TsScopeStyle style);

/* Appends a scope's name as Doxygen spells it in the name of a page or in a tag file. */
void ts_append_legacy_name(GString *text, const TsSymbol *symbol);

/* spell_members.c */

/* Whether the head has macros that Doxygen may or may not have kept. */
bool ts_has_strays(const TsSymbols *symbols, const TsDeclaration *declaration);

/* Sets the text of the spelling to all that Doxygen hashes. */
void ts_spell(const TsSpelling *spelling);

/* The newest dialect that may differ from the text, which must be 1.18's. Most members have none.
 */
TsDialect ts_newest_other_dialect(const TsSpelling *spelling);

/* borrowed.c */

/* Replaces, in the text of an imported member, its class's type parameters by their arguments. */
void ts_fill_in_base_arguments(const TsSpelling *spelling);

/* A friend with the names and default values that only the `function` itself gives. */
TsDeclaration ts_completed_friend(TsArena *arena, const TsDeclaration *friend,
                                  const TsDeclaration *function);

/* anchors.c */

/* What the members of one page share while their anchors are worked out. */
typedef struct {
    const TsSymbols *symbols;
    TsArena *arena;
    GChecksum *checksum;
    GString *text;
    GString *previous; /* What was hashed last, as dialects often agree. */
} TsHasher;

TsHasher ts_hasher_new(const TsSymbols *symbols, TsArena *arena);
void ts_hasher_clear(TsHasher *hasher);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TsHasher, ts_hasher_clear)

/* The anchors that Doxygen gives to `entry` on `page`, the newest dialect's first. `import` is
 * how it came to a page of another class, or NULL. */
TsStrings ts_legacy_anchors(const TsHasher *hasher, const TsEntry *entry, const TsSymbol *page,
                            const TsImport *import);

#endif
