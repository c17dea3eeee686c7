#include "index/spelling.h"

/* Removes `__ts_12_`, which makes a source file's own name unique, and `__ts_12`, which is one. */
static char *take_unmarked(const TsClang *clang, CXString string)
{
    char *text = ts_clang_take(clang, string);
    for (char *mark = text; (mark = strstr(mark, TS_MADE_UP));) {
        char *digits = mark + strlen(TS_MADE_UP);
        char *end = digits + strspn(digits, "0123456789");
        char *kept = end > digits && *end == '_' ? mark : digits;
        end += kept == mark;
        mark = memmove(kept, end, strlen(end) + 1);
    }
    return text;
}

static bool is_operator(const char *name)
{
    return g_str_has_prefix(name, "operator") && ts_identifier_length(name) == strlen("operator");
}

const char *ts_declared_name(const TsReading *reading, TsDeclared *declared)
{
    if (!declared->name) {
        char *name =
            take_unmarked(reading->clang, reading->clang->getCursorSpelling(declared->cursor));
        // The spelling of an unnamed type holds its path.
        if (!is_operator(name))
            name[strchr(name, ' ') && !strchr(name, '<') ? 0 : strcspn(name, "<(")] = 0;
        declared->name = name;
    }
    return declared->name;
}

uint64_t ts_declared_linkage(const TsReading *reading, TsDeclared *declared)
{
    const TsClang *clang = reading->clang;
    CXCursor cursor = declared->cursor;
    bool may_be_redeclared = declared->kind <= TS_INDEX_ENUM ||
                             declared->kind == TS_INDEX_FUNCTION ||
                             declared->kind == TS_INDEX_VARIABLE;
    // Functions whose parameters have unknown types share a USR, and are invalid.
    if (!declared->has_linkage && may_be_redeclared &&
        clang->getCursorLinkage(cursor) == CXLinkage_External &&
        (declared->kind <= TS_INDEX_ENUM || !clang->isInvalidDeclaration(cursor))) {
        g_autofree char *usr = take_unmarked(clang, clang->getCursorUSR(cursor));
        declared->linkage = *usr ? ts_digest_text(usr) : 0;
    }
    declared->has_linkage = true;
    return declared->linkage;
}

bool ts_declared_is_nameless(const TsReading *reading, TsDeclared *declared)
{
    const char *name = ts_declared_name(reading, declared);
    return strstr(name, TS_MADE_UP) || (!*name && declared->kind == TS_INDEX_NAMESPACE);
}

size_t ts_spelt_length(const char *text, const char *name)
{
    size_t start = 0;
    if (*name == '~' && *text == '~') {
        start = 1 + strspn(text + 1, " \t");
        name++;
    }
    size_t length = ts_identifier_length(name);
    return length && strncmp(text + start, name, length) == 0 &&
                   ts_identifier_length(text + start) == length
               ? start + length
               : 0;
}

bool ts_spells(const TsReading *reading, CXCursor cursor, const char *text)
{
    g_autofree char *name =
        take_unmarked(reading->clang, reading->clang->getCursorSpelling(cursor));
    return ts_spelt_length(text, name) > 0;
}

static void append_type(const TsClang *clang, CXType type, GString *out)
{
    g_autofree char *spelling = take_unmarked(clang, clang->getTypeSpelling(type));
    if (type.kind != CXType_Invalid && !strstr(spelling, " at /") && !strstr(spelling, TS_MADE_UP))
        g_string_append(out, spelling);
}

static void append_arguments(const TsClang *clang, CXCursor function, GString *out)
{
    g_string_append_c(out, '(');
    int count = clang->Cursor_getNumArguments(function);
    for (int i = 0; i < count; i++) {
        CXCursor parameter = clang->Cursor_getArgument(function, (unsigned)i);
        g_autofree char *name = take_unmarked(clang, clang->getCursorSpelling(parameter));
        g_string_append(out, i ? ", " : "");
        append_type(clang, clang->getCursorType(parameter), out);
        g_string_append(out, *name && !strchr("*&", out->str[out->len - 1]) ? " " : "");
        g_string_append(out, name);
    }
    if (count > 0 && clang->Cursor_isVariadic(function))
        g_string_append(out, ", ...");
    g_string_append(out, clang->CXXMethod_isConst(function) ? ") const" : ")");
}

void ts_spell_expansion(const TsReading *reading, TsDeclared *declared, GString *out)
{
    const TsClang *clang = reading->clang;
    CXCursor cursor = declared->cursor;
    g_string_append(out, ts_declared_name(reading, declared));
    g_string_append_c(out, 0);
    if (declared->kind == TS_INDEX_TYPEDEF)
        append_type(clang, clang->getTypedefDeclUnderlyingType(cursor), out);
    else if (declared->kind == TS_INDEX_VARIABLE || declared->kind == TS_INDEX_FIELD)
        append_type(clang, clang->getCursorType(cursor), out);
    else if (declared->kind == TS_INDEX_FUNCTION && cursor.kind != CXCursor_Constructor &&
             cursor.kind != CXCursor_Destructor && cursor.kind != CXCursor_ConversionFunction)
        append_type(clang, clang->getCursorResultType(cursor), out);
    g_string_append_c(out, 0);
    if (declared->kind == TS_INDEX_FUNCTION)
        append_arguments(clang, cursor, out);
    g_string_append_c(out, 0);
}

bool ts_spell_qualified(const TsReading *reading, CXCursor cursor, GString *out)
{
    const TsClang *clang = reading->clang;
    size_t start = out->len;
    for (bool is_own = true;
         clang->isDeclaration(cursor.kind) || cursor.kind == CXCursor_MacroDefinition;
         cursor = clang->getCursorSemanticParent(cursor), is_own = false) {
        TsIndexKind kind;
        bool has_kind = ts_cursor_kind(clang, cursor, &kind);
        if (is_own ? !has_kind : has_kind && kind > TS_INDEX_ENUM)
            return false;
        g_autofree char *name = take_unmarked(clang, clang->getCursorSpelling(cursor));
        // Inline namespaces such as `__cxx11` are not written by anyone.
        if (!has_kind || !ts_identifier_length(name) || (!is_own && g_str_has_prefix(name, "__")))
            continue;
        g_string_insert(out, (gssize)start, out->len > start ? "::" : "");
        g_string_insert(out, (gssize)start, name);
    }
    return out->len > start && !strstr(out->str + start, TS_MADE_UP);
}
