#include "index/overloads.h"

static enum CXChildVisitResult find_default(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    (void)data;
    return cursor.kind >= CXCursor_FirstExpr && cursor.kind <= CXCursor_LastExpr
               ? CXChildVisit_Break
               : CXChildVisit_Continue;
}

typedef struct {
    const TsClang *clang;
    int least;
    int most;
} Arity;

static enum CXChildVisitResult count_parameter(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Arity *arity = data;
    if (cursor.kind != CXCursor_ParmDecl)
        return CXChildVisit_Continue;
    g_autofree char *type = ts_clang_take(
        arity->clang, arity->clang->getTypeSpelling(arity->clang->getCursorType(cursor)));
    bool is_pack = g_str_has_suffix(type, "...");
    arity->least += !is_pack && !arity->clang->visitChildren(cursor, find_default, NULL);
    arity->most += is_pack ? UINT16_MAX : 1;
    return CXChildVisit_Continue;
}

static bool accepts(const TsClang *clang, CXCursor function, int argument_count)
{
    TsIndexKind kind;
    if (!ts_cursor_kind(clang, function, &kind) || kind != TS_INDEX_FUNCTION)
        return true;
    Arity arity = {clang, 0, clang->Cursor_isVariadic(function) ? UINT16_MAX : 0};
    clang->visitChildren(function, count_parameter, &arity);
    return arity.least <= argument_count && argument_count <= arity.most;
}

unsigned ts_overload_choose(const TsSight *sight, const TsUse *use, CXCursor *choice)
{
    const TsClang *clang = sight->reading->clang;
    unsigned visible = 0;
    unsigned fitting = 0;
    CXCursor fit = use->meaning;
    for (unsigned i = 0, count = use->candidates->len; i < count; i++) {
        CXCursor candidate = g_array_index(use->candidates, CXCursor, i);
        const TsDeclared *declared = ts_facts_find(sight->reading, sight->facts, candidate);
        if (declared && !ts_sight_anchor(sight, declared))
            continue;
        visible++;
        *choice = candidate;
        if (use->argument_count < 0 || accepts(clang, candidate, use->argument_count)) {
            fitting++;
            fit = candidate;
        }
    }
    if (fitting == 1)
        *choice = fit;
    // If none of them fits, one that only the instantiation finds is meant.
    return fitting == 0 && visible > 0 ? visible + 1 : fitting;
}
