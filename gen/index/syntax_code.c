/* Function bodies and initial values, read when they are first asked for. */
#include "index/syntax_reader.h"

#include <string.h>

/* The children of one cursor. They lie on the reader's stack, which may move. */
typedef struct {
    TsSyntax *syntax;
    unsigned first;
    unsigned count;
} Children;

static TsCNode *read_expression(TsSyntax *syntax, CXCursor cursor);
static TsCNode *read_statement(TsSyntax *syntax, CXCursor cursor);

static enum CXChildVisitResult push_child(CXCursor cursor, G_GNUC_UNUSED CXCursor parent,
                                          CXClientData stack)
{
    if ((cursor.kind >= CXCursor_FirstExpr && cursor.kind <= CXCursor_LastStmt) ||
        cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_MemberRef)
        g_array_append_val((GArray *)stack, cursor);
    return CXChildVisit_Continue;
}

static Children children_of(TsSyntax *syntax, CXCursor cursor)
{
    unsigned first = syntax->children->len;
    syntax->clang.visitChildren(cursor, push_child, syntax->children);
    return (Children){syntax, first, syntax->children->len - first};
}

static void children_clear(const Children *children)
{
    children->syntax->children->len = children->first;
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Children, children_clear)

static CXCursor child(Children children, unsigned index)
{
    return g_array_index(children.syntax->children, CXCursor, children.first + index);
}

static TsCNode *new_node(TsSyntax *syntax, TsCNodeKind kind, const TsCType *type, size_t count)
{
    TsCNode *node = ts_arena_alloc(syntax->arena, sizeof *node + count * sizeof(TsCNode *));
    node->kind = kind;
    node->type = type;
    node->count = (unsigned)count;
    return node;
}

static TsCNode *node_of_list(TsSyntax *syntax, TsCNodeKind kind, const TsCType *type, TsList list)
{
    TsCNode *node = new_node(syntax, kind, type, list.count);
    for (size_t i = 0; i < list.count; i++)
        node->operands[i] = list.items[i];
    return node;
}

static TsCNode *wrap(TsSyntax *syntax, TsCNodeKind kind, const TsCType *type, TsCNode *operand)
{
    TsCNode *node = new_node(syntax, kind, type, 1);
    node->operands[0] = operand;
    return node;
}

static TsCNode *read_operands(Children children, TsCNodeKind kind, const TsCType *type)
{
    TsCNode *node = new_node(children.syntax, kind, type, children.count);
    for (unsigned i = 0; i < children.count; i++)
        node->operands[i] = read_expression(children.syntax, child(children, i));
    return node;
}

static TsCNode *convert(TsSyntax *syntax, TsCNode *value, const TsCType *type)
{
    bool keeps_its_bits = value->type == type || type->form == TS_FORM_ARRAY ||
                          (type->form == TS_FORM_POINTER && value->type->form == TS_FORM_FUNCTION);
    return keeps_its_bits ? value : wrap(syntax, TS_NODE_CONVERT, type, value);
}

static TsCNode *read_constant(TsSyntax *syntax, CXCursor cursor, const TsCType *type)
{
    const TsClang *clang = &syntax->clang;
    TsCNode *node = new_node(syntax, TS_NODE_UNKNOWN, type, 0);
    CXEvalResult result = clang->Cursor_Evaluate(cursor);
    CXEvalResultKind kind = result ? clang->EvalResult_getKind(result) : CXEval_UnExposed;
    if (kind == CXEval_Int) {
        node->kind = TS_NODE_NUMBER;
        node->number = (uint64_t)clang->EvalResult_getAsLongLong(result);
    } else if (kind == CXEval_Float) {
        union {
            double real;
            uint64_t bits;
        } wide = {clang->EvalResult_getAsDouble(result)};
        union {
            float real;
            uint32_t bits;
        } narrow = {(float)wide.real};
        node->kind = TS_NODE_NUMBER;
        node->number = type->size_bytes == sizeof narrow ? narrow.bits : wide.bits;
    }
    if (result)
        clang->EvalResult_dispose(result);
    return node;
}

/* Clang evaluates no string that holds a zero, but it spells any with plain escapes. */
static TsCNode *read_string(TsSyntax *syntax, CXCursor cursor, const TsCType *type)
{
    char *spelling = ts_syntax_text(syntax, syntax->clang.getCursorSpelling(cursor));
    TsCNode *node = new_node(syntax, *spelling == '"' ? TS_NODE_STRING : TS_NODE_UNKNOWN, type, 0);
    char *text = ts_arena_alloc(syntax->arena, MAX(strlen(spelling), type->size_bytes));
    node->text = text;
    static const char escapes[] = "a\ab\bf\fn\nr\rt\tv\v";
    for (const char *at = spelling + 1; node->kind == TS_NODE_STRING && at[1]; at++) {
        if (*at != '\\') {
            *text++ = *at;
        } else if (g_ascii_isdigit(*++at)) {
            *text++ = (char)((at[0] - '0') << 6 | (at[1] - '0') << 3 | (at[2] - '0'));
            at += 2;
        } else {
            const char *escape = strchr(escapes, *at);
            *text++ = *(escape ? escape + 1 : at);
        }
    }
    return node;
}

static TsCNode *read_name(TsSyntax *syntax, CXCursor cursor, const TsCType *type)
{
    TsCEntity *entity = ts_syntax_entity(syntax, syntax->clang.getCursorReferenced(cursor));
    bool is_constant = entity->kind == TS_ENTITY_ENUMERATOR;
    TsCNode *node = is_constant ? new_node(syntax, TS_NODE_NUMBER, type, 0)
                                : new_node(syntax, TS_NODE_NAME, entity->type, 0);
    if (is_constant)
        node->number = entity->value;
    else
        node->entity = entity;
    return node;
}

static TsCNode *read_member(Children children, CXCursor cursor, const TsCType *type)
{
    TsSyntax *syntax = children.syntax;
    TsCNode *node = read_operands(children, TS_NODE_MEMBER, type);
    node->member = g_hash_table_lookup(syntax->declarations,
                                       syntax->clang.getCursorReferenced(cursor).data[0]);
    node->origin = ts_syntax_origin(syntax, cursor);
    if (!node->member || node->member->width_bits > 0 || children.count != 1)
        node->kind = TS_NODE_UNKNOWN;
    return node;
}

static TsCNode *read_step(TsSyntax *syntax, TsCNode *place, enum CXUnaryOperatorKind kind)
{
    static const TsCType wide_integer = {
        .form = TS_FORM_INTEGER, .size_bytes = 8, .is_signed = true};
    TsCNode *node = new_node(
        syntax, kind <= CXUnaryOperator_PostDec ? TS_NODE_POSTFIX : TS_NODE_ASSIGN, place->type, 2);
    bool adds = kind == CXUnaryOperator_PostInc || kind == CXUnaryOperator_PreInc;
    node->operation = adds ? TS_OPERATION_ADD : TS_OPERATION_SUBTRACT;
    node->operands[0] = place;
    node->operands[1] = new_node(syntax, TS_NODE_NUMBER, &wide_integer, 0);
    node->operands[1]->number = 1;
    return node;
}

static TsCNode *read_unary(Children children, CXCursor cursor, const TsCType *type)
{
    TsSyntax *syntax = children.syntax;
    TsCNode *operand = read_expression(syntax, child(children, 0));
    enum CXUnaryOperatorKind kind = syntax->clang.getCursorUnaryOperatorKind(cursor);
    if (kind >= CXUnaryOperator_PostInc && kind <= CXUnaryOperator_PreDec)
        return read_step(syntax, operand, kind);
    if (kind == CXUnaryOperator_Plus || kind == CXUnaryOperator_Extension)
        return operand;
    if (kind == CXUnaryOperator_AddrOf && operand->kind == TS_NODE_NAME)
        operand->entity->is_addressed = true;
    TsCNode *node = wrap(syntax, TS_NODE_UNARY, type, operand);
    node->operation = kind == CXUnaryOperator_Minus  ? TS_OPERATION_NEGATE
                      : kind == CXUnaryOperator_Not  ? TS_OPERATION_COMPLEMENT
                      : kind == CXUnaryOperator_LNot ? TS_OPERATION_NOT
                                                     : TS_OPERATION_NONE;
    if (node->operation == TS_OPERATION_NONE)
        node->kind = kind == CXUnaryOperator_AddrOf  ? TS_NODE_ADDRESS
                     : kind == CXUnaryOperator_Deref ? TS_NODE_DEREFERENCE
                                                     : TS_NODE_UNKNOWN;
    return node;
}

static TsCNode *read_binary(Children children, CXCursor cursor, const TsCType *type)
{
#define BOTH(name, operation) \
    [CXBinaryOperator_##name] = (operation), [CXBinaryOperator_##name##Assign] = (operation)
    static const TsCOperation operations[CXBinaryOperator_Comma + 1] = {
        BOTH(Add, TS_OPERATION_ADD),
        BOTH(Sub, TS_OPERATION_SUBTRACT),
        BOTH(Mul, TS_OPERATION_MULTIPLY),
        BOTH(Div, TS_OPERATION_DIVIDE),
        BOTH(Rem, TS_OPERATION_REMAINDER),
        BOTH(Shl, TS_OPERATION_SHIFT_LEFT),
        BOTH(Shr, TS_OPERATION_SHIFT_RIGHT),
        BOTH(And, TS_OPERATION_BIT_AND),
        BOTH(Or, TS_OPERATION_BIT_OR),
        BOTH(Xor, TS_OPERATION_BIT_XOR),
        [CXBinaryOperator_LT] = TS_OPERATION_LESS,
        [CXBinaryOperator_GT] = TS_OPERATION_GREATER,
        [CXBinaryOperator_LE] = TS_OPERATION_AT_MOST,
        [CXBinaryOperator_GE] = TS_OPERATION_AT_LEAST,
        [CXBinaryOperator_EQ] = TS_OPERATION_EQUAL,
        [CXBinaryOperator_NE] = TS_OPERATION_UNEQUAL,
        [CXBinaryOperator_LAnd] = TS_OPERATION_AND,
        [CXBinaryOperator_LOr] = TS_OPERATION_OR,
        [CXBinaryOperator_Comma] = TS_OPERATION_COMMA,
    };
#undef BOTH
    enum CXBinaryOperatorKind kind = children.syntax->clang.getCursorBinaryOperatorKind(cursor);
    bool assigns = kind >= CXBinaryOperator_Assign && kind <= CXBinaryOperator_OrAssign;
    TsCNode *node = read_operands(children, assigns ? TS_NODE_ASSIGN : TS_NODE_BINARY, type);
    node->operation = operations[kind];
    return node;
}

static TsCNode *read_subscript(Children children, const TsCType *type)
{
    TsCNode *sum = read_operands(children, TS_NODE_BINARY, NULL);
    sum->operation = TS_OPERATION_ADD;
    sum->type = sum->operands[sum->operands[1]->type->form == TS_FORM_POINTER]->type;
    return wrap(children.syntax, TS_NODE_DEREFERENCE, type, sum);
}

/* Braces as they were written, which may leave out inner ones. */
typedef struct {
    Children values;
    unsigned next;
    TsList *items;
} Braces;

static void read_braces(TsSyntax *syntax, CXCursor cursor, const TsCType *type, uint64_t offset,
                        TsList *items);
static void fill_aggregate(Braces *braces, const TsCType *type, uint64_t offset, bool is_braced);

static void fill(Braces *braces, CXCursor cursor, const TsCType *type, uint64_t offset)
{
    TsSyntax *syntax = braces->values.syntax;
    if (cursor.kind == CXCursor_InitListExpr) {
        read_braces(syntax, cursor, type, offset, braces->items);
        braces->next++;
        return;
    }
    TsCNode *value = read_expression(syntax, cursor);
    bool is_whole =
        value->type == type || (value->kind == TS_NODE_STRING && type->form == TS_FORM_ARRAY &&
                                type->target->size_bytes == 1);
    if (type->form >= TS_FORM_ARRAY && !is_whole) {
        fill_aggregate(braces, type, offset, false);
        return;
    }
    TsCNode *item = wrap(syntax, TS_NODE_ITEM, type, convert(syntax, value, type));
    item->number = offset;
    item->origin = ts_syntax_origin(syntax, cursor);
    ts_list_add(syntax->arena, braces->items, item);
    braces->next++;
}

/* For `.name = value` or `[index] = value`, moves to that position and returns the value. */
static CXCursor follow_designator(TsSyntax *syntax, CXCursor cursor, const TsCType *type,
                                  uint64_t *position)
{
    if (cursor.kind != CXCursor_UnexposedExpr ||
        syntax->clang.getCursorType(cursor).kind != CXType_Void)
        return cursor;
    g_auto(Children) parts = children_of(syntax, cursor);
    if (parts.count != 2)
        return cursor;
    if (type->form == TS_FORM_ARRAY)
        *position = read_constant(syntax, child(parts, 0), type)->number;
    const void *named = g_hash_table_lookup(
        syntax->declarations, syntax->clang.getCursorReferenced(child(parts, 0)).data[0]);
    for (size_t i = 0; i < type->members.count; i++)
        if (type->members.items[i] == named)
            *position = i;
    return child(parts, 1);
}

static void fill_aggregate(Braces *braces, const TsCType *type, uint64_t offset, bool is_braced)
{
    bool is_array = type->form == TS_FORM_ARRAY;
    uint64_t count = is_array ? type->count : type->members.count;
    for (uint64_t i = 0; braces->next < braces->values.count; i++) {
        CXCursor cursor = child(braces->values, braces->next);
        if (is_braced)
            cursor = follow_designator(braces->values.syntax, cursor, type, &i);
        if (i >= count)
            return;
        const TsCMember *member = is_array ? NULL : type->members.items[i];
        if (member)
            fill(braces, cursor, member->type, offset + member->offset_bits / 8);
        else
            fill(braces, cursor, type->target, offset + i * type->target->size_bytes);
        if (type->is_union)
            return;
    }
}

static void read_braces(TsSyntax *syntax, CXCursor cursor, const TsCType *type, uint64_t offset,
                        TsList *items)
{
    g_auto(Children) values = children_of(syntax, cursor);
    Braces braces = {values, 0, items};
    if (type->form >= TS_FORM_ARRAY)
        fill_aggregate(&braces, type, offset, true);
    else if (values.count > 0)
        fill(&braces, child(values, 0), type, offset);
}

static TsCNode *read_value(TsSyntax *syntax, CXCursor cursor, const TsCType *type)
{
    if (cursor.kind != CXCursor_InitListExpr)
        return convert(syntax, read_expression(syntax, cursor), type);
    TsList items = {0};
    read_braces(syntax, cursor, type, 0, &items);
    return node_of_list(syntax, TS_NODE_INITIALISER, type, items);
}

static TsCNode *read_compound(TsSyntax *syntax, CXCursor cursor, const TsCType *type)
{
    g_auto(Children) children = children_of(syntax, cursor);
    switch (children.count > 0 ? cursor.kind : CXCursor_UnaryExpr) {
    case CXCursor_UnexposedExpr:
        if (children.count > 1)
            return read_constant(syntax, cursor, type);
        G_GNUC_FALLTHROUGH;
    case CXCursor_ParenExpr:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
        return read_value(syntax, child(children, children.count - 1), type);
    case CXCursor_MemberRefExpr:
        return read_member(children, cursor, type);
    case CXCursor_ArraySubscriptExpr:
        return read_subscript(children, type);
    case CXCursor_UnaryOperator:
        return read_unary(children, cursor, type);
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return read_binary(children, cursor, type);
    case CXCursor_ConditionalOperator:
        return read_operands(children, TS_NODE_CHOICE, type);
    case CXCursor_CallExpr:
        return read_operands(children, TS_NODE_CALL, type);
    default:
        return read_constant(syntax, cursor, type);
    }
}

static TsCNode *read_expression(TsSyntax *syntax, CXCursor cursor)
{
    const TsCType *type = ts_syntax_type(syntax, syntax->clang.getCursorType(cursor));
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
        return read_name(syntax, cursor, type);
    case CXCursor_StringLiteral:
        return read_string(syntax, cursor, type);
    case CXCursor_IntegerLiteral:
        return read_constant(syntax, cursor, type);
    default:
        return read_compound(syntax, cursor, type);
    }
}

static TsCNode *read_initial_value(TsSyntax *syntax, CXCursor variable, const TsCType *type)
{
    CXCursor value = syntax->clang.Cursor_getVarDeclInitializer(variable);
    return syntax->clang.isExpression(value.kind) ? read_value(syntax, value, type) : NULL;
}

static TsCNode *read_local(TsSyntax *syntax, CXCursor cursor)
{
    TsCEntity *entity = ts_syntax_entity(syntax, cursor);
    if (entity->kind != TS_ENTITY_LOCAL)
        return new_node(syntax, TS_NODE_BLOCK, NULL, 0);
    TsCNode *node =
        wrap(syntax, TS_NODE_DECLARE, NULL, read_initial_value(syntax, cursor, entity->type));
    node->entity = entity;
    return node;
}

static unsigned offset_of(const TsClang *clang, CXSourceLocation location)
{
    unsigned offset = 0;
    clang->getExpansionLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}

/* libclang leaves out the missing parts of a `for`, so only semicolons tell which part this is. */
static unsigned position_in_for(TsSyntax *syntax, CXCursor loop, CXCursor part)
{
    const TsClang *clang = &syntax->clang;
    CXSourceLocation start = clang->getRangeStart(clang->getCursorExtent(part));
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang->tokenize(syntax->unit, clang->getRange(clang->getCursorLocation(loop), start), &tokens,
                    &count);
    unsigned semicolons = 0;
    for (unsigned i = 0; i < count; i++)
        if (offset_of(clang, clang->getTokenLocation(syntax->unit, tokens[i])) <
            offset_of(clang, start))
            semicolons +=
                *ts_syntax_text(syntax, clang->getTokenSpelling(syntax->unit, tokens[i])) == ';';
    clang->disposeTokens(syntax->unit, tokens, count);
    return MIN(semicolons, 2);
}

static TsCNode *read_loop(Children children, CXCursor cursor)
{
    TsSyntax *syntax = children.syntax;
    TsCNode *node = new_node(syntax, TS_NODE_LOOP, NULL, 4);
    node->number = cursor.kind == CXCursor_DoStmt;
    unsigned body = node->number ? 0 : children.count - 1;
    for (unsigned i = 0; i < children.count; i++) {
        unsigned position = i == body                         ? 3
                            : cursor.kind != CXCursor_ForStmt ? 1
                            : children.count == 4
                                ? i
                                : position_in_for(syntax, cursor, child(children, i));
        node->operands[position] = read_statement(syntax, child(children, i));
    }
    return node;
}

static void add_labelled(TsSyntax *syntax, CXCursor cursor, TsList *operands)
{
    if (cursor.kind != CXCursor_CaseStmt && cursor.kind != CXCursor_DefaultStmt) {
        ts_list_add(syntax->arena, operands, read_statement(syntax, cursor));
        return;
    }
    g_auto(Children) children = children_of(syntax, cursor);
    TsCNode *label = new_node(syntax, TS_NODE_DEFAULT, NULL, 0);
    if (cursor.kind == CXCursor_CaseStmt) {
        const TsCNode *value = operands->items[0];
        label->kind = TS_NODE_CASE;
        label->number = read_constant(syntax, child(children, 0), value->type)->number;
    }
    label->origin = ts_syntax_origin(syntax, cursor);
    ts_list_add(syntax->arena, operands, label);
    add_labelled(syntax, child(children, children.count - 1), operands);
}

static TsCNode *read_switch(Children children)
{
    TsSyntax *syntax = children.syntax;
    TsList operands = {0};
    ts_list_add(syntax->arena, &operands, read_expression(syntax, child(children, 0)));
    if (child(children, 1).kind != CXCursor_CompoundStmt)
        return new_node(syntax, TS_NODE_UNKNOWN, NULL, 0);
    g_auto(Children) statements = children_of(syntax, child(children, 1));
    for (unsigned i = 0; i < statements.count; i++)
        add_labelled(syntax, child(statements, i), &operands);
    return node_of_list(syntax, TS_NODE_SWITCH, NULL, operands);
}

static TsCNode *read_statements(Children children, TsCNodeKind kind, unsigned least_count)
{
    TsCNode *node = new_node(children.syntax, kind, NULL, MAX(children.count, least_count));
    for (unsigned i = 0; i < children.count; i++)
        node->operands[i] = read_statement(children.syntax, child(children, i));
    return node;
}

static TsCNode *read_control(TsSyntax *syntax, CXCursor cursor)
{
    g_auto(Children) children = children_of(syntax, cursor);
    switch (cursor.kind) {
    case CXCursor_CompoundStmt:
    case CXCursor_DeclStmt:
    case CXCursor_NullStmt:
    case CXCursor_UnexposedStmt: /* one with attributes */
        return read_statements(children, TS_NODE_BLOCK, 0);
    case CXCursor_IfStmt:
        return read_statements(children, TS_NODE_IF, 3);
    case CXCursor_ReturnStmt:
        return read_statements(children, TS_NODE_RETURN, 1);
    case CXCursor_BreakStmt:
        return read_statements(children, TS_NODE_BREAK, 0);
    case CXCursor_ContinueStmt:
        return read_statements(children, TS_NODE_CONTINUE, 0);
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
        return read_loop(children, cursor);
    case CXCursor_SwitchStmt:
        return read_switch(children);
    default:
        return new_node(syntax, TS_NODE_UNKNOWN, NULL, 0);
    }
}

static TsCNode *read_statement(TsSyntax *syntax, CXCursor cursor)
{
    TsCNode *node = cursor.kind == CXCursor_VarDecl           ? read_local(syntax, cursor)
                    : syntax->clang.isExpression(cursor.kind) ? read_expression(syntax, cursor)
                                                              : read_control(syntax, cursor);
    node->origin = ts_syntax_origin(syntax, cursor);
    return node;
}

const TsCNode *ts_syntax_code(TsSyntax *syntax, TsCEntity *entity)
{
    if (entity->code || !entity->is_defined)
        return entity->code;
    CXCursor cursor = entity->origin->cursor;
    if (entity->kind == TS_ENTITY_GLOBAL)
        return entity->code = read_initial_value(syntax, cursor, entity->type);
    syntax->function = entity;
    for (int i = 0; i < syntax->clang.Cursor_getNumArguments(cursor); i++)
        ts_syntax_entity(syntax, syntax->clang.Cursor_getArgument(cursor, (unsigned)i));
    g_auto(Children) children = children_of(syntax, cursor);
    if (children.count > 0)
        entity->code = read_statement(syntax, child(children, children.count - 1));
    syntax->function = NULL;
    return entity->code;
}
