/* How Doxygen spells names and scopes, unnamed ones too. */
#include "symbols/dialect.h"

void ts_spell_unnamed(const TsSpelling *spelling, const TsDeclaration *declaration)
{
    g_string_append_c(spelling->text, '@');
    if (spelling->dialect < TS_DOXYGEN_1_13) {
        size_t number = ts_input_number(spelling->symbols, declaration->outlined_in);
        g_string_append_printf(spelling->text, "%u",
                               spelling->symbols->inputs[number].unnamed_before +
                                   declaration->serial);
        return;
    }
    const TsInput *input = declaration->input;
    g_autofree char *key = g_strdup_printf(
        "%s:%u", ts_stripped_path(spelling->symbols->config, input->path), declaration->serial);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
    g_checksum_update(checksum, (const guchar *)key, -1);
    guint8 digest[16];
    g_checksum_get_digest(checksum, digest, &(gsize){sizeof digest});
    for (size_t i = 0; i < sizeof digest; i++)
        g_string_append_printf(spelling->text, "%03o", digest[i]);
}

/* Doxygen drops the `<...>` of a constructor, of a friend if it is empty, and of a method. */
static bool spells_specialisation(const TsSpelling *spelling, const TsDeclaration *declaration)
{
    if (declaration->kind != TS_DECLARES_FUNCTION)
        return true;
    if (declaration->flags & TS_IS_FRIEND)
        return declaration->specialisation.count > 2;
    return !spelling->symbol->parent || !ts_symbol_is_class(spelling->symbol->parent);
}

void ts_spell_name(const TsSpelling *spelling, const TsDeclaration *declaration)
{
    GString *text = spelling->text;
    if (declaration->flags & TS_IS_MACRO_USE) {
        g_string_append_len(text, declaration->head.words->text, declaration->head.words->length);
    } else if (declaration->kind == TS_DECLARES_NAMESPACE && (declaration->flags & TS_IS_UNNAMED)) {
        g_string_append_printf(text, "anonymous_namespace{%s}", declaration->input->name);
    } else if (declaration->flags & TS_IS_UNNAMED) {
        ts_spell_unnamed(spelling, declaration);
    } else {
        if (g_str_has_prefix(declaration->name, "operator "))
            ts_append_conversion(text, declaration->name, spelling->dialect);
        else
            g_string_append(text, declaration->name);
        if (spells_specialisation(spelling, declaration))
            ts_append_spaced(text, declaration->specialisation, spelling->dialect);
    }
}

void ts_spell_qualifier(const TsSpelling *spelling, const TsDeclaration *declaration)
{
    ts_append_spaced(spelling->text, declaration->qualifier, spelling->dialect);
    if (declaration->qualifier.count > 0)
        g_string_append(spelling->text, "::");
}

void ts_spell_scope(const TsSpelling *spelling, const TsSymbol *scope, TsScopeStyle style)
{
    if (!scope)
        return;
    bool is_unnamed = ts_symbol_is_class(scope) && (scope->flags & TS_IS_UNNAMED);
    ts_spell_scope(spelling, scope->parent, style);
    const TsDeclaration *declaration = scope->declaration;
    if (is_unnamed && spelling->dialect < TS_DOXYGEN_1_18 && style != TS_SCOPE_OF_DEFINED_TYPE)
        return;
    if (ts_node(scope)->is_abroad)
        ts_spell_qualifier(spelling, declaration);
    ts_spell_name(spelling, declaration);
    TsParameters parameters = declaration->template_parameters;
    if (style == TS_SCOPE_WITH_PARAMETERS && (declaration->flags & TS_IS_TEMPLATE) &&
        declaration->specialisation.count == 0 && parameters.count > 0) {
        for (uint32_t i = 0; i < parameters.count; i++) {
            g_string_append(spelling->text, i == 0 ? "< " : ", ");
            g_string_append(spelling->text, parameters.items[i].name);
            if (!parameters.items[i].name[0])
                ts_append_spaced(spelling->text, parameters.items[i].type, spelling->dialect);
        }
        g_string_append(spelling->text, " >");
    }
    g_string_append(spelling->text, "::");
}

/* An unnamed struct is called after the path to its variable: `S::[struct].outer.inner`. */
static void append_holder_path(GString *text, const TsSymbol *type)
{
    if (type->parent && ts_symbol_is_class(type->parent) && (type->parent->flags & TS_IS_UNNAMED))
        append_holder_path(text, type->parent);
    const TsList *holders = &ts_node(type)->holders;
    const TsSymbol *holder = holders->count > 0 ? holders->items[0] : NULL;
    if (holder && !(holder->flags & TS_IS_UNNAMED))
        g_string_append_printf(text, ".%s", holder->name);
    else
        g_string_append_printf(text, ".__unnamed%u__", ts_node(type)->unnamed_number);
}

void ts_append_legacy_name(GString *text, const TsSymbol *symbol)
{
    TsSpelling spelling = {.dialect = TS_DOXYGEN_1_18, .text = text};
    bool is_unnamed = ts_symbol_is_class(symbol) && (symbol->flags & TS_IS_UNNAMED);
    const TsSymbol *scope = symbol->parent;
    while (scope && ts_symbol_is_class(scope) && (scope->flags & TS_IS_UNNAMED))
        scope = scope->parent;
    if (scope) {
        ts_append_legacy_name(text, scope);
        g_string_append(text, "::");
    }
    if (is_unnamed) {
        g_string_append_printf(text, "[%s]", ts_doxygen_kind(symbol->kind));
        append_holder_path(text, symbol);
        return;
    }
    if (ts_node(symbol)->is_abroad)
        ts_spell_qualifier(&spelling, symbol->declaration);
    ts_spell_name(&spelling, symbol->declaration);
}
