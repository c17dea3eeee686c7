/* Parsing, types and file-scope names. */
#include "index/syntax_reader.h"

#include <string.h>

enum {
    MOST_MEMBERS_TO_SCAN = 16
};

const TsCOrigin *ts_syntax_origin(TsSyntax *syntax, CXCursor cursor)
{
    TsCOrigin *origin = TS_NEW(syntax->arena, TsCOrigin, 1);
    origin->cursor = cursor;
    return origin;
}

char *ts_syntax_text(TsSyntax *syntax, CXString string)
{
    const char *text = syntax->clang.getCString(string);
    char *copy = ts_arena_strdup(syntax->arena, text ? text : "");
    syntax->clang.disposeString(string);
    return copy;
}

typedef struct {
    TsSyntax *syntax;
    TsCType *record;
} MemberReader;

static enum CXVisitorResult read_member(CXCursor cursor, CXClientData data)
{
    const MemberReader *reader = data;
    TsSyntax *syntax = reader->syntax;
    const TsClang *clang = &syntax->clang;
    TsCMember *member = TS_NEW(syntax->arena, TsCMember, 1);
    member->name = ts_syntax_text(syntax, clang->getCursorSpelling(cursor));
    if (strchr(member->name, '('))
        member->name = "";
    member->type = ts_syntax_type(syntax, clang->getCursorType(cursor));
    /* Each such question makes Clang walk the whole record. */
    long long offset = reader->record->is_union ? 0 : clang->Cursor_getOffsetOfField(cursor);
    int width = clang->getFieldDeclBitWidth(cursor);
    member->offset_bits = (uint64_t)MAX(offset, 0);
    member->width_bits = (unsigned)MAX(width, 0);
    member->origin = ts_syntax_origin(syntax, cursor);
    ts_list_add(syntax->arena, &reader->record->members, member);
    g_hash_table_insert(syntax->declarations, (void *)cursor.data[0], member);
    return CXVisit_Continue;
}

static void read_record(TsSyntax *syntax, TsCType *record, CXType type)
{
    record->form = TS_FORM_RECORD;
    record->is_union = syntax->clang.getTypeDeclaration(type).kind == CXCursor_UnionDecl;
    syntax->clang.Type_visitFields(type, read_member, &(MemberReader){syntax, record});
    if (record->members.count <= MOST_MEMBERS_TO_SCAN)
        return;
    record->member_index = g_hash_table_new(g_str_hash, g_str_equal);
    TS_EACH(TsCMember, member, record->members)
        g_hash_table_insert(record->member_index, (char *)member->name, member);
}

const TsCMember *ts_syntax_member(const TsCType *record, const char *name)
{
    if (record->member_index)
        return g_hash_table_lookup(record->member_index, name);
    TS_EACH(const TsCMember, member, record->members)
        if (strcmp(member->name, name) == 0)
            return member;
    return NULL;
}

static void read_number_type(TsCType *number, enum CXTypeKind kind)
{
    static const char *const keywords[] = {
        [CXType_Void] = "void",     [CXType_Bool] = "bool",     [CXType_Char_U] = "char",
        [CXType_Char_S] = "char",   [CXType_UInt] = "unsigned", [CXType_Float] = "float",
        [CXType_Double] = "double",
    };
    number->keyword = kind < G_N_ELEMENTS(keywords) ? keywords[kind] : NULL;
    number->is_signed = kind >= CXType_Char_S && kind <= CXType_LongLong;
    if (kind == CXType_Bool)
        number->form = TS_FORM_BOOL;
    else if (kind == CXType_Float || kind == CXType_Double)
        number->form = TS_FORM_FLOAT;
    else if (number->is_signed || (kind >= CXType_Char_U && kind <= CXType_ULongLong))
        number->form = TS_FORM_INTEGER;
}

static void read_type(TsSyntax *syntax, TsCType *result, CXType type)
{
    const TsClang *clang = &syntax->clang;
    switch (type.kind) {
    case CXType_Pointer:
        result->form = TS_FORM_POINTER;
        result->points_to_const = clang->isConstQualifiedType(clang->getPointeeType(type));
        result->target = ts_syntax_type(syntax, clang->getPointeeType(type));
        break;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
        result->form = TS_FORM_ARRAY;
        result->count = type.kind == CXType_ConstantArray ? (uint64_t)clang->getArraySize(type) : 0;
        result->target = ts_syntax_type(syntax, clang->getArrayElementType(type));
        break;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        result->form = TS_FORM_FUNCTION;
        result->target = ts_syntax_type(syntax, clang->getResultType(type));
        for (int i = 0; i < clang->getNumArgTypes(type); i++)
            ts_list_add(syntax->arena, &result->parameters,
                        ts_syntax_type(syntax, clang->getArgType(type, (unsigned)i)));
        break;
    case CXType_Record:
        read_record(syntax, result, type);
        break;
    case CXType_Enum:
        type = clang->getEnumDeclIntegerType(clang->getTypeDeclaration(type));
        read_number_type(result, clang->getCanonicalType(type).kind);
        result->keyword = NULL;
        break;
    default:
        read_number_type(result, type.kind);
    }
}

const TsCType *ts_syntax_type(TsSyntax *syntax, CXType type)
{
    const TsClang *clang = &syntax->clang;
    TsCType *result = g_hash_table_lookup(syntax->types, type.data[0]);
    if (result)
        return result;
    bool is_valid = type.kind != CXType_Invalid;
    CXType plain = is_valid ? clang->getUnqualifiedType(clang->getCanonicalType(type)) : type;
    if (!(result = g_hash_table_lookup(syntax->types, plain.data[0]))) {
        result = TS_NEW(syntax->arena, TsCType, 1);
        g_hash_table_insert(syntax->types, plain.data[0], result);
        read_type(syntax, result, plain);
        bool has_size = result->form != TS_FORM_OTHER && result->form != TS_FORM_FUNCTION;
        long long size = has_size ? clang->Type_getSizeOf(plain) : 0;
        result->size_bytes = (uint64_t)MAX(size, 0);
    }
    g_hash_table_insert(syntax->types, type.data[0], result);
    return result;
}

static bool is_definition(const TsClang *clang, CXCursor cursor)
{
    /* `int x;` defines x too, though Clang calls that tentative. */
    return clang->isCursorDefinition(cursor) ||
           (cursor.kind == CXCursor_VarDecl &&
            clang->Cursor_getStorageClass(cursor) != CX_SC_Extern);
}

static TsCEntity *declare(TsSyntax *syntax, CXCursor cursor, TsCEntityKind kind, const char *prefix)
{
    const TsClang *clang = &syntax->clang;
    const char *name = ts_syntax_text(syntax, clang->getCursorSpelling(cursor));
    if (prefix)
        name = ts_arena_printf(syntax->arena, "%s %s", prefix, name);
    bool has_file_scope = !syntax->function || kind == TS_ENTITY_FUNCTION;
    TsCEntity *entity = has_file_scope ? g_hash_table_lookup(syntax->names, name) : NULL;
    if (!entity || entity->kind != kind) {
        entity = TS_NEW(syntax->arena, TsCEntity, 1);
        *entity = (TsCEntity){.kind = kind, .name = name};
        if (has_file_scope) {
            g_hash_table_insert(syntax->names, (char *)name, entity);
            ts_list_add(syntax->arena, &syntax->entities, entity);
        }
    }
    /* Of a macro's definitions, the last one counts. */
    if (!entity->is_defined || kind == TS_ENTITY_MACRO) {
        entity->origin = ts_syntax_origin(syntax, cursor);
        entity->is_defined = kind >= TS_ENTITY_LOCAL || is_definition(clang, cursor);
        if (kind == TS_ENTITY_TAG)
            entity->is_defined = clang->isCursorDefinition(cursor);
    }
    if (kind <= TS_ENTITY_GLOBAL)
        entity->is_static |= clang->Cursor_getStorageClass(cursor) == CX_SC_Static;
    if (kind == TS_ENTITY_ENUMERATOR)
        entity->value = (uint64_t)clang->getEnumConstantDeclValue(cursor);
    g_hash_table_insert(syntax->declarations, (void *)cursor.data[0], entity);
    return entity;
}

static TsCEntity *with_type(TsSyntax *syntax, TsCEntity *entity)
{
    if (entity && !entity->type)
        entity->type = ts_syntax_type(syntax, syntax->clang.getCursorType(entity->origin->cursor));
    return entity;
}

TsCEntity *ts_syntax_entity(TsSyntax *syntax, CXCursor declaration)
{
    TsCEntity *entity = g_hash_table_lookup(syntax->declarations, declaration.data[0]);
    if (entity)
        return with_type(syntax, entity);
    TsCEntityKind kind = TS_ENTITY_LOCAL;
    if (declaration.kind == CXCursor_FunctionDecl)
        kind = TS_ENTITY_FUNCTION;
    else if (declaration.kind == CXCursor_EnumConstantDecl)
        kind = TS_ENTITY_ENUMERATOR;
    else if (!syntax->function || syntax->clang.Cursor_hasVarDeclGlobalStorage(declaration) == 1)
        kind = TS_ENTITY_GLOBAL;
    entity = declare(syntax, declaration, kind, NULL);
    if (kind == TS_ENTITY_LOCAL) {
        entity->slot = (unsigned)syntax->function->locals.count;
        ts_list_add(syntax->arena, &syntax->function->locals, entity);
    }
    return with_type(syntax, entity);
}

static enum CXChildVisitResult read_declaration(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                                CXClientData data)
{
    switch (cursor.kind) {
    case CXCursor_FunctionDecl:
        declare(data, cursor, TS_ENTITY_FUNCTION, NULL);
        break;
    case CXCursor_VarDecl:
        declare(data, cursor, TS_ENTITY_GLOBAL, NULL);
        break;
    case CXCursor_TypedefDecl:
    case CXCursor_TypeAliasDecl:
        declare(data, cursor, TS_ENTITY_TYPEDEF, NULL);
        break;
    case CXCursor_StructDecl:
    case CXCursor_UnionDecl:
        declare(data, cursor, TS_ENTITY_TAG,
                cursor.kind == CXCursor_UnionDecl ? "union" : "struct");
        break;
    case CXCursor_EnumConstantDecl:
        declare(data, cursor, TS_ENTITY_ENUMERATOR, NULL);
        break;
    case CXCursor_MacroDefinition:
        declare(data, cursor, TS_ENTITY_MACRO, NULL);
        break;
    case CXCursor_EnumDecl:
    case CXCursor_LinkageSpec:
    case CXCursor_UnexposedDecl:
        return CXChildVisit_Recurse;
    default:
        break;
    }
    return CXChildVisit_Continue;
}

TsSyntax *ts_syntax_parse(TsArena *arena, const TsSyntaxInput *input, const char **problem)
{
    TsSyntax *syntax = TS_NEW(arena, TsSyntax, 1);
    syntax->arena = arena;
    if ((*problem = ts_clang_load(&syntax->clang)))
        return NULL;
    struct CXUnsavedFile *files = TS_NEW(arena, struct CXUnsavedFile, input->texts.count);
    for (size_t i = 0; i < input->texts.count; i++) {
        const TsText *text = input->texts.items[i];
        files[i] = (struct CXUnsavedFile){text->path, text->text, text->size_bytes};
    }
    unsigned options = CXTranslationUnit_KeepGoing |
                       (input->wants_macros ? CXTranslationUnit_DetailedPreprocessingRecord : 0);
    /* For some small targets Clang does not look for its own headers. */
    TsList flags = {0};
    TS_EACH(const char, flag, input->flags)
        ts_list_add(arena, &flags, flag);
    ts_list_add(arena, &flags, "-idirafter" TS_CLANG_RESOURCE_DIR "/include");
    syntax->unit = ts_clang_parse(&syntax->clang,
                                  &(TsClangInput){input->path, (const char *const *)flags.items,
                                                  flags.count, files, input->texts.count, options});
    if (!syntax->unit) {
        *problem = "Clang does not accept this target, or these flags for it";
        return NULL;
    }
    syntax->names = g_hash_table_new(g_str_hash, g_str_equal);
    syntax->types = g_hash_table_new(NULL, NULL);
    syntax->declarations = g_hash_table_new(NULL, NULL);
    syntax->children = g_array_new(FALSE, FALSE, sizeof(CXCursor));
    syntax->clang.visitChildren(syntax->clang.getTranslationUnitCursor(syntax->unit),
                                read_declaration, syntax);
    return syntax;
}

static TsCPlace place_of(TsSyntax *syntax, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    syntax->clang.getExpansionLocation(location, &file, NULL, NULL, &offset);
    return (TsCPlace){file ? ts_syntax_text(syntax, syntax->clang.getFileName(file)) : "", offset,
                      0};
}

TsCPlace ts_syntax_place(TsSyntax *syntax, const TsCOrigin *origin)
{
    const TsClang *clang = &syntax->clang;
    CXCursor cursor = origin->cursor;
    if (clang->isDeclaration(cursor.kind) || cursor.kind == CXCursor_MacroDefinition) {
        TsCPlace place = place_of(syntax, clang->getCursorLocation(cursor));
        place.length = (uint32_t)strlen(ts_syntax_text(syntax, clang->getCursorSpelling(cursor)));
        return place;
    }
    CXSourceRange extent = clang->getCursorExtent(cursor);
    TsCPlace place = place_of(syntax, clang->getRangeStart(extent));
    uint32_t end = place_of(syntax, clang->getRangeEnd(extent)).offset;
    place.length = end - MIN(end, place.offset);
    return place;
}

TsList ts_syntax_errors(TsSyntax *syntax)
{
    const TsClang *clang = &syntax->clang;
    TsList errors = {0};
    CXDiagnosticSet set = clang->getDiagnosticSetFromTU(syntax->unit);
    for (unsigned i = 0; i < clang->getNumDiagnosticsInSet(set); i++) {
        CXDiagnostic diagnostic = clang->getDiagnosticInSet(set, i);
        if (clang->getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
            continue;
        TsCError *error = TS_NEW(syntax->arena, TsCError, 1);
        error->place = place_of(syntax, clang->getDiagnosticLocation(diagnostic));
        error->message = ts_syntax_text(syntax, clang->getDiagnosticSpelling(diagnostic));
        ts_list_add(syntax->arena, &errors, error);
    }
    return errors;
}

typedef struct {
    TsSyntax *syntax;
    TsList paths;
} FileLister;

static void list_file(CXFile file, G_GNUC_UNUSED CXSourceLocation *stack,
                      G_GNUC_UNUSED unsigned depth, CXClientData data)
{
    FileLister *lister = data;
    TsSyntax *syntax = lister->syntax;
    ts_list_add(syntax->arena, &lister->paths,
                ts_syntax_text(syntax, syntax->clang.getFileName(file)));
}

TsList ts_syntax_files(TsSyntax *syntax)
{
    FileLister lister = {.syntax = syntax};
    syntax->clang.getInclusions(syntax->unit, list_file, &lister);
    return lister.paths;
}

TsList ts_syntax_entities(const TsSyntax *syntax)
{
    return syntax->entities;
}

TsCEntity *ts_syntax_find(TsSyntax *syntax, const char *name)
{
    return with_type(syntax, g_hash_table_lookup(syntax->names, name));
}

const char *ts_syntax_written_type(TsSyntax *syntax, const TsCOrigin *origin)
{
    const TsClang *clang = &syntax->clang;
    CXType type = origin->cursor.kind == CXCursor_TypedefDecl
                      ? clang->getTypedefDeclUnderlyingType(origin->cursor)
                      : clang->getCursorType(origin->cursor);
    return ts_syntax_text(syntax, clang->getTypeSpelling(type));
}
