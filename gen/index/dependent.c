#include "index/dependent.h"

#include "index/spelling.h"

enum {
    DEEPEST_CHAIN = 12
};

typedef struct {
    TsReading *reading;
    const char *name;
    GArray *members;
    GArray *bases;
} Search;

static TsDependentMember find_member(TsReading *reading, CXCursor access, int depth);

static enum CXChildVisitResult take_first(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    *(CXCursor *)data = cursor;
    return CXChildVisit_Break;
}

static CXCursor first_child(const TsClang *clang, CXCursor cursor)
{
    CXCursor child = {.kind = CXCursor_NoDeclFound};
    clang->visitChildren(cursor, take_first, &child);
    return child;
}

static enum CXChildVisitResult match_member(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Search *search = data;
    TsIndexKind kind;
    if (cursor.kind == CXCursor_CXXBaseSpecifier)
        g_array_append_val(search->bases, cursor);
    else if (ts_cursor_kind(search->reading->clang, cursor, &kind) && kind >= TS_INDEX_FUNCTION &&
             ts_spells(search->reading, cursor, search->name))
        g_array_append_val(search->members, cursor);
    return CXChildVisit_Continue;
}

static void search_class(TsReading *reading, CXType type, const char *name, GArray *members,
                         int depth)
{
    const TsClang *clang = reading->clang;
    CXCursor class = clang->getTypeDeclaration(clang->getCanonicalType(type));
    if (!clang->isDeclaration(class.kind) || depth > DEEPEST_CHAIN)
        return;
    g_autoptr(GArray) bases = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    guint count = members->len;
    clang->visitChildren(clang->getCursorDefinition(class), match_member,
                         &(Search){reading, name, members, bases});
    bool is_found = members->len > count;
    for (guint i = 0; !is_found && i < bases->len; i++)
        search_class(reading, clang->getCursorType(g_array_index(bases, CXCursor, i)), name,
                     members, depth + 1);
}

/* The type of an expression, where it may itself end in a member that had to be looked up. */
static CXType type_of(TsReading *reading, CXCursor expression, int depth)
{
    const TsClang *clang = reading->clang;
    CXType type = clang->getCursorType(expression);
    bool is_call = expression.kind == CXCursor_CallExpr;
    CXCursor access = is_call ? first_child(clang, expression) : expression;
    if (type.kind != CXType_Dependent || access.kind != CXCursor_MemberRefExpr)
        return type;
    CXCursor member = clang->getCursorReferenced(access);
    if (!clang->isDeclaration(member.kind)) {
        g_autoptr(GArray) candidates = find_member(reading, access, depth + 1).candidates;
        if (!candidates || candidates->len != 1)
            return type;
        member = g_array_index(candidates, CXCursor, 0);
    }
    return is_call ? clang->getCursorResultType(member) : clang->getCursorType(member);
}

static CXType follow_arrow(const TsClang *clang, CXType type)
{
    if (type.kind == CXType_Pointer)
        return clang->getPointeeType(type);
    g_autofree char *name =
        ts_clang_take(clang, clang->getCursorSpelling(clang->getTypeDeclaration(type)));
    bool is_smart = strcmp(name, "unique_ptr") == 0 || strcmp(name, "shared_ptr") == 0;
    return is_smart ? clang->Type_getTemplateArgumentAsType(type, 0)
                    : (CXType){.kind = CXType_Invalid};
}

static const char *skip_space(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

static TsDependentMember find_member(TsReading *reading, CXCursor access, int depth)
{
    const TsClang *clang = reading->clang;
    TsDependentMember member = {0};
    CXCursor object = first_child(clang, access);
    if (!clang->isExpression(object.kind) || depth > DEEPEST_CHAIN)
        return member;
    // libclang does not tell where the name is, so it is read from the text after the object.
    member.spot = ts_unit_spot(reading, clang->getRangeEnd(clang->getCursorExtent(object)));
    if (!member.spot.node)
        return member;
    const char *text = skip_space(member.spot.node->text + member.spot.offset);
    bool is_arrow = g_str_has_prefix(text, "->");
    if (!is_arrow && *text != '.')
        return member;
    const char *name = skip_space(text + 1 + is_arrow);
    name = skip_space(name + ts_spelt_length(name, "template"));
    member.spot.offset = (uint32_t)(name - member.spot.node->text);

    CXType type = clang->getCanonicalType(type_of(reading, object, depth));
    if (type.kind == CXType_LValueReference || type.kind == CXType_RValueReference)
        type = clang->getPointeeType(type);
    member.candidates = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    search_class(reading, is_arrow ? follow_arrow(clang, type) : type, name, member.candidates, 0);
    if (member.candidates->len == 0)
        g_clear_pointer(&member.candidates, g_array_unref);
    return member;
}

TsDependentMember ts_dependent_member(TsReading *reading, CXCursor access)
{
    return find_member(reading, access, 0);
}
