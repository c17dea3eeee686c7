#include "index/facts.h"

#include "index/dependent.h"
#include "index/searched.h"

#include <stdlib.h>

typedef struct {
    TsReading *reading;
    const TsClang *clang;
    TsFacts *facts;
    TsTable borrowings;
} Walk;

bool ts_cursor_kind(const TsClang *clang, CXCursor cursor, TsIndexKind *kind)
{
    bool is_template = cursor.kind == CXCursor_ClassTemplate ||
                       cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
    switch (is_template ? clang->getTemplateCursorKind(cursor) : cursor.kind) {
    case CXCursor_Namespace:
        *kind = TS_INDEX_NAMESPACE;
        break;
    case CXCursor_ClassDecl:
        *kind = TS_INDEX_CLASS;
        break;
    case CXCursor_StructDecl:
        *kind = TS_INDEX_STRUCT;
        break;
    case CXCursor_UnionDecl:
        *kind = TS_INDEX_UNION;
        break;
    case CXCursor_EnumDecl:
        *kind = TS_INDEX_ENUM;
        break;
    case CXCursor_EnumConstantDecl:
        *kind = TS_INDEX_ENUMERATOR;
        break;
    case CXCursor_NamespaceAlias:
    case CXCursor_TypeAliasDecl:
    case CXCursor_TypedefDecl:
        *kind = TS_INDEX_TYPEDEF;
        break;
    case CXCursor_ConceptDecl:
        *kind = TS_INDEX_CONCEPT;
        break;
    case CXCursor_Constructor:
    case CXCursor_ConversionFunction:
    case CXCursor_CXXMethod:
    case CXCursor_Destructor:
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
        *kind = TS_INDEX_FUNCTION;
        break;
    case CXCursor_VarDecl:
        *kind = TS_INDEX_VARIABLE;
        break;
    case CXCursor_FieldDecl:
        *kind = TS_INDEX_FIELD;
        break;
    case CXCursor_MacroDefinition:
        *kind = TS_INDEX_MACRO;
        break;
    default:
        return false;
    }
    return true;
}

static uint32_t raw_location(const TsClang *clang, CXCursor cursor)
{
    return clang->getCursorLocation(cursor).int_data;
}

TsDeclared *ts_facts_find(const TsReading *reading, const TsFacts *facts, CXCursor cursor)
{
    const TsClang *clang = reading->clang;
    uint32_t number = ts_table_get(&facts->by_location, raw_location(clang, cursor));
    if (number == TS_INDEX_NONE)
        number = ts_table_get(&facts->by_canonical,
                              raw_location(clang, clang->getCanonicalCursor(cursor)));
    return number == TS_INDEX_NONE ? NULL : facts->declared.items[number];
}

/* Returns NULL unless this unit hosts the file. */
static TsFileFacts *facts_at(const Walk *walk, TsSpot spot)
{
    return spot.node && walk->reading->hosts[spot.node->number]
               ? &walk->facts->files[spot.node->number]
               : NULL;
}

static TsSpot spot_of(const Walk *walk, CXCursor cursor)
{
    return ts_unit_spot(walk->reading, walk->clang->getCursorLocation(cursor));
}

static void add_use_at(const Walk *walk, TsSpot spot, TsUse use)
{
    TsFileFacts *file = facts_at(walk, spot);
    use.offset = spot.offset;
    if (file)
        g_array_append_val(file->uses, use);
}

static void add_use(const Walk *walk, CXCursor name, CXCursor meaning)
{
    add_use_at(walk, spot_of(walk, name), (TsUse){.meaning = meaning});
}

static bool start_together(const TsClang *clang, CXCursor a, CXCursor b)
{
    return clang->getRangeStart(clang->getCursorExtent(a)).int_data ==
           clang->getRangeStart(clang->getCursorExtent(b)).int_data;
}

/* Negative if a pack leaves it open. */
static int count_arguments(const TsClang *clang, CXCursor call)
{
    int count = clang->Cursor_getNumArguments(call);
    for (int i = 0; i < count; i++)
        if (clang->Cursor_getArgument(call, (unsigned)i).kind == CXCursor_PackExpansionExpr)
            return -1;
    return count;
}

static void note_open_choice(const Walk *walk, CXCursor cursor, CXCursor parent, CXCursor overloads)
{
    const TsClang *clang = walk->clang;
    TsDependentMember choice = {0};
    if (overloads.kind == CXCursor_OverloadedDeclRef) {
        choice = (TsDependentMember){spot_of(walk, overloads),
                                     g_array_new(FALSE, FALSE, sizeof(CXCursor))};
        for (unsigned i = 0, count = clang->getNumOverloadedDecls(overloads); i < count; i++) {
            CXCursor candidate = clang->getOverloadedDecl(overloads, i);
            g_array_append_val(choice.candidates, candidate);
        }
    } else if (cursor.kind == CXCursor_MemberRefExpr) {
        choice = ts_dependent_member(walk->reading, cursor);
    }
    if (!choice.candidates)
        return;
    bool is_callee = parent.kind == CXCursor_CallExpr && start_together(clang, parent, cursor);
    add_use_at(walk, choice.spot,
               (TsUse){.candidates = choice.candidates,
                       .argument_count = is_callee ? count_arguments(clang, parent) : -1,
                       .is_presumed = overloads.kind != CXCursor_OverloadedDeclRef});
}

static enum CXChildVisitResult find_call(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    if (cursor.kind == CXCursor_CallExpr)
        *(CXCursor *)data = cursor;
    return cursor.kind == CXCursor_CallExpr        ? CXChildVisit_Break
           : cursor.kind == CXCursor_UnexposedExpr ? CXChildVisit_Recurse
                                                   : CXChildVisit_Continue;
}

static CXCursor constructor_of(const TsClang *clang, CXCursor expression)
{
    if (expression.kind == CXCursor_CXXFunctionalCastExpr)
        clang->visitChildren(expression, find_call, &expression);
    return clang->getCursorReferenced(expression);
}

static void note_reference(const Walk *walk, CXCursor cursor, CXCursor parent)
{
    const TsClang *clang = walk->clang;
    CXCursor meaning = clang->getCursorReferenced(cursor);
    if (!clang->isDeclaration(meaning.kind)) {
        note_open_choice(walk, cursor, parent, meaning);
        return;
    }
    // The class in `Widget(1, 2)` stands for its constructor, unless that is not written out.
    bool is_type = cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_TemplateRef;
    if (is_type &&
        (parent.kind == CXCursor_CallExpr || parent.kind == CXCursor_CXXFunctionalCastExpr)) {
        CXCursor constructor = constructor_of(clang, parent);
        const TsDeclared *declared = constructor.kind == CXCursor_Constructor
                                         ? ts_facts_find(walk->reading, walk->facts, constructor)
                                         : NULL;
        const TsDeclared *class =
            declared ? ts_facts_find(walk->reading, walk->facts, meaning) : NULL;
        if (class && declared->kind == TS_INDEX_FUNCTION &&
            class == ts_facts_find(walk->reading, walk->facts,
                                   clang->getCursorSemanticParent(constructor)))
            meaning = constructor;
    }
    add_use(walk, cursor, meaning);
}

/* Visits what can only use names: types, expressions, statements and local declarations. */
static enum CXChildVisitResult visit_code(CXCursor cursor, CXCursor parent, CXClientData data)
{
    const Walk *walk = data;
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRef:
    case CXCursor_MemberRefExpr:
    case CXCursor_NamespaceRef:
    case CXCursor_TemplateRef:
    case CXCursor_TypeRef:
    case CXCursor_VariableRef:
        note_reference(walk, cursor, parent);
        break;
    case CXCursor_OverloadedDeclRef:
        // The expression around it has noted the same choice, and knew the arguments.
        if (parent.kind != CXCursor_DeclRefExpr && parent.kind != CXCursor_MemberRefExpr)
            note_reference(walk, cursor, parent);
        break;
    case CXCursor_UsingDeclaration:
    case CXCursor_UsingDirective:
        break;
    default:
        if (walk->clang->isDeclaration(cursor.kind))
            add_use(walk, cursor, cursor);
    }
    return CXChildVisit_Recurse;
}

static void add_tie(const Walk *walk, TsSpot spot, TsTie tie)
{
    TsFileFacts *file = facts_at(walk, spot);
    tie.offset = spot.offset;
    if (file && walk->clang->isDeclaration(tie.object.kind))
        g_array_append_val(file->ties, tie);
}

static void note_base(const Walk *walk, CXCursor specifier, CXCursor derived)
{
    const TsClang *clang = walk->clang;
    CXCursor base =
        clang->getTypeDeclaration(clang->getCanonicalType(clang->getCursorType(specifier)));
    add_tie(walk,
            ts_unit_spot(walk->reading, clang->getRangeStart(clang->getCursorExtent(specifier))),
            (TsTie){TS_INDEX_DERIVES, 0, derived, base});
}

static void note_overrides(const Walk *walk, CXCursor method, TsSpot spot)
{
    CXCursor *overridden = NULL;
    unsigned count = 0;
    walk->clang->getOverriddenCursors(method, &overridden, &count);
    for (unsigned i = 0; i < count; i++)
        add_tie(walk, spot, (TsTie){TS_INDEX_OVERRIDES, 0, method, overridden[i]});
    walk->clang->disposeOverriddenCursors(overridden);
}

/* libclang takes a function whose body it skipped for a mere declaration. */
static bool body_follows(const Walk *walk, CXCursor function)
{
    TsSpot end = ts_unit_spot(walk->reading,
                              walk->clang->getRangeEnd(walk->clang->getCursorExtent(function)));
    for (const char *at = end.node ? end.node->text + end.offset : NULL; at && *at;) {
        if (at[0] == '/' && (at[1] == '/' || at[1] == '*'))
            at = strstr(at + 2, at[1] == '/' ? "\n" : "*/");
        else if (strchr(";{:}=", *at))
            return *at == '{' || *at == ':';
        else
            at++;
    }
    return false;
}

static bool is_definition(const Walk *walk, CXCursor cursor, CXCursor parent, TsIndexKind kind)
{
    if (kind == TS_INDEX_NAMESPACE)
        return false;
    // The compiler defines a defaulted member only once something uses it.
    if (kind == TS_INDEX_MACRO || walk->clang->isCursorDefinition(cursor) ||
        (kind == TS_INDEX_FUNCTION && walk->clang->CXXMethod_isDefaulted(cursor)))
        return true;
    // C's `int count;` is only a tentative definition, but no other follows.
    if (kind == TS_INDEX_VARIABLE)
        return parent.kind == CXCursor_TranslationUnit &&
               walk->clang->Cursor_getStorageClass(cursor) != CX_SC_Extern;
    return kind == TS_INDEX_FUNCTION && !walk->reading->project->options->bodies &&
           body_follows(walk, cursor);
}

/* `template class Box<int>;` declares nothing new: it names the template. */
static bool note_instantiation(const Walk *walk, CXCursor cursor)
{
    const TsClang *clang = walk->clang;
    if (cursor.kind != CXCursor_ClassDecl && cursor.kind != CXCursor_StructDecl)
        return false;
    CXCursor pattern = clang->getSpecializedCursorTemplate(cursor);
    if (!clang->isDeclaration(pattern.kind))
        return false;
    TsSpot start =
        ts_unit_spot(walk->reading, clang->getRangeStart(clang->getCursorExtent(cursor)));
    const char *text = start.node ? start.node->text + start.offset : "";
    if (!g_str_has_prefix(text, "extern") &&
        (!g_str_has_prefix(text, "template") || text[8 + strspn(text + 8, " \t\r\n")] == '<'))
        return false;
    uint32_t number = ts_table_get(&walk->facts->by_location, raw_location(clang, pattern));
    *ts_table_at(&walk->facts->by_location, raw_location(clang, cursor)) = number;
    add_use(walk, cursor, pattern);
    return true;
}

/* Macros with the same text count as redeclarations, since either serves for the other. */
static uint64_t macro_text(const Walk *walk, CXCursor macro, TsSpot start)
{
    TsSpot end =
        ts_unit_spot(walk->reading, walk->clang->getRangeEnd(walk->clang->getCursorExtent(macro)));
    return ts_digest(start.node->text + start.offset, MAX(end.offset, start.offset) - start.offset);
}

static void list_by_name(TsFacts *facts, TsDeclared *newest)
{
    const char *name = newest->spot.node->text + newest->spot.offset;
    uint32_t *last = ts_table_at(&facts->by_name, ts_digest(name, ts_identifier_length(name)));
    newest->namesake = *last == TS_INDEX_NONE ? NULL : facts->declared.items[*last];
    *last = (uint32_t)facts->declared.count - 1;
}

/* Returns false for a declaration that is met again, as a struct is inside its typedef. */
static bool declare(Walk *walk, CXCursor cursor, CXCursor parent, TsSpot spot, TsIndexKind kind)
{
    TsArena *arena = walk->reading->project->arena;
    TsFacts *facts = walk->facts;
    uint32_t *number = ts_table_at(&facts->by_location, raw_location(walk->clang, cursor));
    if (*number != TS_INDEX_NONE)
        return false;
    *number = (uint32_t)facts->declared.count;
    TsDeclared *declared = TS_NEW(arena, TsDeclared, 1);
    *declared = (TsDeclared){.cursor = cursor,
                             .spot = spot,
                             .kind = kind,
                             .is_definition = is_definition(walk, cursor, parent, kind)};
    ts_list_add(arena, &facts->declared, declared);
    uint64_t canonical = kind == TS_INDEX_MACRO
                             ? macro_text(walk, cursor, spot)
                             : raw_location(walk->clang, walk->clang->getCanonicalCursor(cursor));
    uint32_t *first = ts_table_at(&facts->by_canonical, canonical);
    *first = MIN(*first, *number);
    declared->first = facts->declared.items[*first];
    // An alias template and its alias are apart, and references lead to the former.
    if (parent.kind == CXCursor_TypeAliasTemplateDecl)
        *ts_table_at(&facts->by_canonical, raw_location(walk->clang, parent)) = *number;
    if (declared->first != declared)
        declared->first->last->next = declared;
    declared->first->last = declared;
    if (cursor.kind == CXCursor_ClassTemplate || parent.kind == CXCursor_TypeAliasTemplateDecl)
        list_by_name(facts, declared);

    TsFileFacts *file = facts_at(walk, spot);
    if (file)
        ts_list_add(arena, &file->declared, declared);
    if (file &&
        (cursor.kind == CXCursor_CXXMethod || cursor.kind == CXCursor_ConversionFunction ||
         cursor.kind == CXCursor_Destructor) &&
        declared->first == declared)
        note_overrides(walk, cursor, spot);
    return true;
}

static int compare_with_include(const void *key, const void *include)
{
    uint32_t a = *(const uint32_t *)key, b = ((const TsScanInclude *)include)->offset;
    return (a > b) - (a < b);
}

static void note_include(const Walk *walk, CXCursor directive)
{
    TsReading *reading = walk->reading;
    const TsNode *header = ts_unit_file(reading, walk->clang->getIncludedFile(directive)).node;
    TsSpot spot = spot_of(walk, directive);
    if (spot.origin == TS_ORIGIN_SYSTEM || spot.origin == TS_ORIGIN_LIBRARY)
        ts_depend_on_search(reading, directive);
    const TsScan *scan = spot.node ? &spot.node->scan : NULL;
    const TsScanInclude *include = scan && scan->include_count
                                       ? bsearch(&spot.offset, scan->includes, scan->include_count,
                                                 sizeof *include, compare_with_include)
                                       : NULL;
    const TsNode *foreseen = include ? spot.node->included[include - scan->includes] : NULL;
    // The compiler sees only the shortcut to a header that was foreseen.
    header = header ? header : foreseen;
    if (!spot.node || !header)
        return;
    ts_list_add(reading->project->arena, &walk->facts->files[spot.node->number].included, header);
    reading->is_surprising[spot.node->number] |= header != foreseen;
}

static void borrow(Walk *walk, const TsNode *header, CXCursor meaning)
{
    const TsDeclared *declared = ts_facts_find(walk->reading, walk->facts, meaning);
    if (declared && declared->spot.node != header &&
        ts_table_add(&walk->borrowings, ts_mix(header->number, (uintptr_t)declared)))
        ts_list_add(walk->reading->project->arena, &walk->facts->files[header->number].borrowed,
                    declared);
}

static void note_macro(Walk *walk, CXCursor use, TsSpot spot)
{
    CXCursor definition = walk->clang->getCursorReferenced(use);
    if (facts_at(walk, spot))
        add_use(walk, use, definition);
    if (spot.node->is_header && definition.kind == CXCursor_MacroDefinition)
        borrow(walk, spot.node, definition);
}

/* The types in a header's declarations matter to all who include it, and not only to its host. */
static enum CXChildVisitResult visit_signature(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    Walk *walk = data;
    const TsNode *header = cursor.kind == CXCursor_TypeRef || cursor.kind == CXCursor_TemplateRef
                               ? spot_of(walk, cursor).node
                               : NULL;
    if (header) {
        CXCursor type = walk->clang->getCursorReferenced(cursor);
        if (spot_of(walk, walk->clang->getCanonicalCursor(type)).node)
            borrow(walk, header, type);
    }
    return cursor.kind == CXCursor_CompoundStmt ? CXChildVisit_Continue : CXChildVisit_Recurse;
}

static bool only_wraps(CXCursor cursor)
{
    return cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl ||
           cursor.kind == CXCursor_FriendDecl || cursor.kind == CXCursor_TypeAliasTemplateDecl;
}

static enum CXChildVisitResult visit_scope(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Walk *walk = data;
    const TsClang *clang = walk->clang;
    if (cursor.kind == CXCursor_InclusionDirective) {
        note_include(walk, cursor);
        return CXChildVisit_Continue;
    }
    TsSpot spot = spot_of(walk, cursor);
    TsIndexKind kind;
    if (cursor.kind == CXCursor_VarDecl && parent.kind == CXCursor_TranslationUnit &&
        (spot.origin == TS_ORIGIN_OWN || spot.origin == TS_ORIGIN_APPENDIX))
        walk->facts->mark_count++;
    if (!spot.node)
        return CXChildVisit_Continue;
    if (ts_cursor_kind(clang, cursor, &kind) && !note_instantiation(walk, cursor)) {
        if (!declare(walk, cursor, parent, spot, kind) && kind != TS_INDEX_NAMESPACE)
            return CXChildVisit_Continue;
        if (kind <= TS_INDEX_ENUM)
            return CXChildVisit_Recurse;
    } else if (cursor.kind == CXCursor_MacroExpansion) {
        note_macro(walk, cursor, spot);
        return CXChildVisit_Continue;
    } else if (cursor.kind == CXCursor_UnexposedDecl && spot.node->text[spot.offset] != '"' &&
               ts_identifier_length(spot.node->text + spot.offset)) {
        // A variable template, which libclang does not expose as such.
        declare(walk, cursor, parent, spot, TS_INDEX_VARIABLE);
    } else if (only_wraps(cursor)) {
        return CXChildVisit_Recurse;
    } else if (cursor.kind == CXCursor_CXXBaseSpecifier) {
        note_base(walk, cursor, parent);
    } else if (facts_at(walk, spot)) {
        visit_code(cursor, parent, walk);
    }
    if (facts_at(walk, spot))
        clang->visitChildren(cursor, visit_code, walk);
    if (spot.node->is_header && ts_is_input(walk->reading->project, spot.node))
        clang->visitChildren(cursor, visit_signature, walk);
    return CXChildVisit_Continue;
}

TsFacts *ts_facts_collect(TsReading *reading)
{
    TsArena *arena = reading->project->arena;
    TsFacts *facts = TS_NEW(arena, TsFacts, 1);
    facts->files = TS_NEW(arena, TsFileFacts, reading->project->nodes.count);
    TS_EACH(TsNode, node, reading->files) {
        facts->files[node->number].uses = g_array_new(FALSE, FALSE, sizeof(TsUse));
        facts->files[node->number].ties = g_array_new(FALSE, FALSE, sizeof(TsTie));
    }
    Walk walk = {.reading = reading, .clang = reading->clang, .facts = facts};
    reading->clang->visitChildren(reading->clang->getTranslationUnitCursor(reading->parsed),
                                  visit_scope, &walk);
    return facts;
}
