/* Expressions, statements and calls. A fault jumps straight out to ts_machine_call(). */
#include "check/machine.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_STEPS = 20 * 1000 * 1000,
    DEEPEST_CALL = 256,
    MOST_ARGUMENTS = 16,
    FEW_LOCALS = 16,
    MOST_OBJECT_BYTES = 1 << 28,
};

typedef enum {
    GOES_ON,
    BREAKS,
    CONTINUES,
    RETURNS
} Flow;

/* What the machine keeps about a function or a global. */
typedef struct {
    TsBlock *block;
    TsStandIn stand_in;
    void *context;
    const void *owner;
    bool is_helper;
} Annotation;

/* A local that lives in no block points here until it is set. */
static const TsBlock unset;

static TsWord evaluate(TsMachine *machine, const TsCNode *node);
static Flow execute(TsMachine *machine, const TsCNode *node);

TsMachine *ts_machine_new(TsArena *arena, TsSyntax *syntax)
{
    TsMachine *machine = TS_NEW(arena, TsMachine, 1);
    machine->syntax = syntax;
    machine->lasting = arena;
    machine->arena = ts_arena_new();
    machine->accesses = g_array_new(FALSE, FALSE, sizeof(TsAccess));
    return machine;
}

void ts_machine_reset(TsMachine *machine)
{
    ts_arena_reset(machine->arena);
    g_array_set_size(machine->accesses, 0);
    machine->fault = NULL;
    machine->site = machine->verdict = machine->decision = (TsSite){0};
}

void ts_machine_stop(TsMachine *machine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    machine->fault = ts_arena_strdup(machine->lasting, fault);
    g_free(fault);
    longjmp(*machine->escape, 1);
}

void ts_machine_touch(TsMachine *machine, TsWord at, uint64_t size_bytes, bool is_store)
{
    const char *verb = is_store ? "stores" : "loads";
    if (!at.block)
        ts_machine_stop(machine, "%s through a null pointer", verb);
    if (!ts_block_holds(at, size_bytes))
        ts_machine_stop(machine, "%s %" PRIu64 " bytes at offset %" PRIu64 " of %s, which has %zu",
                        verb, size_bytes, at.bits, at.block->name, at.block->size_bytes);
    if (is_store && at.block->is_read_only)
        ts_machine_stop(machine, "changes %s", at.block->name);
    if (at.block->is_watched && size_bytes > 0) {
        TsAccess access = {at, size_bytes, is_store, machine->site};
        g_array_append_val(machine->accesses, access);
    }
}

const TsAccess *ts_machine_last_access(const TsMachine *machine, TsWord at, bool is_store)
{
    for (unsigned i = machine->accesses->len; i-- > 0;) {
        const TsAccess *access = &g_array_index(machine->accesses, TsAccess, i);
        if (access->is_store == is_store && access->at.block == at.block &&
            at.bits - access->at.bits < access->size_bytes)
            return access;
    }
    return NULL;
}

static TsCell touch_scalar(TsMachine *machine, TsWord at, const TsCType *type, bool is_store)
{
    ts_machine_touch(machine, at, type->size_bytes, is_store);
    if (at.block->is_unaligned && type->size_bytes > 1)
        ts_machine_stop(machine, "needs %s to be aligned", at.block->name);
    return (TsCell){at, type, machine->is_big_endian};
}

static TsWord load(TsMachine *machine, TsWord at, const TsCType *type)
{
    TsWord value = at;
    if (type->form < TS_FORM_ARRAY && !ts_cell_read(touch_scalar(machine, at, type, false), &value))
        ts_machine_stop(machine, "loads bytes of %s that were never set", at.block->name);
    return value;
}

static void store(TsMachine *machine, TsWord at, const TsCType *type, TsWord value)
{
    if (type->form < TS_FORM_ARRAY) {
        ts_cell_write(touch_scalar(machine, at, type, true), value);
        return;
    }
    ts_machine_touch(machine, value, type->size_bytes, false);
    ts_machine_touch(machine, at, type->size_bytes, true);
    ts_block_move(at, value, type->size_bytes);
}

static TsWord allocate(TsMachine *machine, TsArena *arena, const TsCType *type, const char *name)
{
    if (type->size_bytes > MOST_OBJECT_BYTES)
        ts_machine_stop(machine, "needs an object that is too large for the check");
    return (TsWord){0, ts_block_new(arena, name, type->size_bytes)};
}

static void initialise(TsMachine *machine, TsWord at, const TsCType *type, const TsCNode *value)
{
    if (value && value->kind != TS_NODE_INITIALISER) {
        store(machine, at, type, evaluate(machine, value));
        return;
    }
    ts_block_fill(at, 0, type->size_bytes);
    for (unsigned i = 0; value && i < value->count; i++) {
        const TsCNode *item = value->operands[i];
        store(machine, (TsWord){at.bits + item->number, at.block}, item->type,
              evaluate(machine, item->operands[0]));
    }
}

static void initialise_global(TsMachine *machine, TsWord at, TsCEntity *global)
{
    /* The strings in a table must last as long as the table. */
    TsArena *arena = machine->arena;
    machine->arena = machine->lasting;
    jmp_buf *outer = machine->escape;
    jmp_buf escape;
    machine->escape = &escape;
    if (!setjmp(escape))
        initialise(machine, at, global->type, ts_syntax_code(machine->syntax, global));
    machine->escape = outer;
    machine->arena = arena;
}

static bool is_shared(TsMachine *machine, const TsCEntity *function)
{
    if (!g_str_has_prefix(function->name, "tsm_"))
        return false;
    g_autofree char *file =
        g_path_get_basename(ts_syntax_place(machine->syntax, function->origin).path);
    return g_str_has_prefix(file, "tracesmith");
}

static Annotation *annotate(TsMachine *machine, TsCEntity *entity)
{
    if (entity->annotation)
        return entity->annotation;
    Annotation *annotation = entity->annotation = TS_NEW(machine->lasting, Annotation, 1);
    TsWord at = allocate(machine, machine->lasting, entity->type,
                         ts_arena_printf(machine->lasting, "'%s'", entity->name));
    annotation->block = at.block;
    at.block->entity = entity;
    if (entity->kind == TS_ENTITY_FUNCTION) {
        annotation->stand_in = ts_machine_built_in(entity->name);
        annotation->context = machine;
        annotation->is_helper = is_shared(machine, entity);
    } else if (entity->is_defined) {
        initialise_global(machine, at, entity);
    }
    annotation->block->is_read_only = true;
    return annotation;
}

static bool lives_in_block(const TsCEntity *local)
{
    return local->is_addressed || local->type->form >= TS_FORM_ARRAY;
}

static bool is_plain_local(const TsCNode *node)
{
    return node->kind == TS_NODE_NAME && node->entity->kind == TS_ENTITY_LOCAL &&
           !lives_in_block(node->entity);
}

static TsWord local_value(TsMachine *machine, const TsCEntity *local)
{
    TsWord value = machine->locals[local->slot];
    if (value.block == &unset)
        ts_machine_stop(machine, "uses '%s' before it is set", local->name);
    return value;
}

static TsWord address_of(TsMachine *machine, const TsCNode *node)
{
    TsWord at;
    switch (node->kind) {
    case TS_NODE_NAME:
        if (node->entity->kind == TS_ENTITY_LOCAL)
            return local_value(machine, node->entity);
        return (TsWord){0, annotate(machine, node->entity)->block};
    case TS_NODE_MEMBER:
        at = evaluate(machine, node->operands[0]);
        at.bits += node->member->offset_bits / 8;
        return at;
    case TS_NODE_DEREFERENCE:
        return evaluate(machine, node->operands[0]);
    case TS_NODE_STRING:
        at = allocate(machine, machine->arena, node->type, "a string");
        ts_block_write(at, node->text, node->type->size_bytes);
        return at;
    case TS_NODE_INITIALISER:
        at = allocate(machine, machine->arena, node->type, "a literal");
        initialise(machine, at, node->type, node);
        return at;
    default:
        ts_machine_stop(machine, "uses a construct that the check cannot follow");
    }
}

static bool holds(TsMachine *machine, const TsCNode *condition)
{
    TsWord value = evaluate(machine, condition);
    return value.bits || value.block;
}

/* Clang has converted the right side of `+=` to the type of the sum, unless it shifts or steps. */
static TsWord combine(TsMachine *machine, const TsCNode *node, TsWord old, TsWord operand)
{
    static const TsCType promoted = {.form = TS_FORM_INTEGER, .size_bytes = 4, .is_signed = true};
    const TsCType *right = node->operands[1]->type;
    const TsCType *type = right;
    if (node->type->form == TS_FORM_POINTER)
        type = node->type;
    else if (node->operation == TS_OPERATION_SHIFT_LEFT ||
             node->operation == TS_OPERATION_SHIFT_RIGHT)
        type = node->type->size_bytes < promoted.size_bytes ? &promoted : node->type;
    old = ts_machine_convert(machine, old, node->type, type);
    return ts_machine_convert(
        machine, ts_machine_operate(machine, node->operation, old, type, operand, right), type,
        node->type);
}

static TsWord assign(TsMachine *machine, const TsCNode *node)
{
    const TsCNode *place = node->operands[0];
    TsWord value = evaluate(machine, node->operands[1]);
    bool is_local = is_plain_local(place);
    TsWord at = is_local ? (TsWord){0} : address_of(machine, place);
    TsWord old = {0};
    if (node->operation != TS_OPERATION_NONE) {
        old = is_local ? local_value(machine, place->entity) : load(machine, at, place->type);
        value = combine(machine, node, old, value);
    }
    if (is_local)
        machine->locals[place->entity->slot] = value;
    else
        store(machine, at, place->type, value);
    return node->kind == TS_NODE_POSTFIX ? old : value;
}

static TsWord evaluate_unary(TsMachine *machine, const TsCNode *node)
{
    if (node->operation == TS_OPERATION_NOT)
        return (TsWord){.bits = !holds(machine, node->operands[0])};
    TsWord value = evaluate(machine, node->operands[0]);
    if (node->operation == TS_OPERATION_COMPLEMENT)
        return (TsWord){.bits = ts_word_wrap(~value.bits, node->type)};
    if (node->type->form == TS_FORM_FLOAT)
        return (TsWord){.bits = ts_word_of_real(-ts_word_real(value.bits, node->type), node->type)};
    return ts_machine_operate(machine, TS_OPERATION_SUBTRACT, (TsWord){0}, node->type, value,
                              node->type);
}

static void note_contrast(TsMachine *machine, const TsCNode *node, uint64_t value, uint64_t other)
{
    TsContrast contrast = {node, value, other};
    if (machine->contrasts)
        g_array_append_val(machine->contrasts, contrast);
}

static TsWord evaluate_binary(TsMachine *machine, const TsCNode *node)
{
    const TsCNode *left = node->operands[0];
    const TsCNode *right = node->operands[1];
    if (node->operation == TS_OPERATION_AND)
        return (TsWord){.bits = holds(machine, left) && holds(machine, right)};
    if (node->operation == TS_OPERATION_OR)
        return (TsWord){.bits = holds(machine, left) || holds(machine, right)};
    TsWord first = evaluate(machine, left);
    TsWord second = evaluate(machine, right);
    if (node->operation == TS_OPERATION_COMMA)
        return second;
    if (node->operation >= TS_OPERATION_LESS && !first.block) {
        note_contrast(machine, right, first.bits, second.bits);
        note_contrast(machine, left, second.bits, first.bits);
    }
    return ts_machine_operate(machine, node->operation, first, left->type, second, right->type);
}

static void bind_parameters(TsMachine *machine, const TsCEntity *function, const TsWord *arguments)
{
    for (size_t i = 0; i < function->locals.count; i++) {
        const TsCEntity *local = function->locals.items[i];
        if (i >= function->type->parameters.count) {
            machine->locals[i] = (TsWord){0, (TsBlock *)&unset};
        } else if (lives_in_block(local)) {
            machine->locals[i] = allocate(machine, machine->arena, local->type, local->name);
            store(machine, machine->locals[i], local->type, arguments[i]);
        } else {
            machine->locals[i] = arguments[i];
        }
    }
}

static TsWord call(TsMachine *machine, TsCEntity *function, const TsWord *arguments)
{
    const Annotation *annotation = annotate(machine, function);
    if (annotation->stand_in)
        return annotation->stand_in(annotation->context, arguments);
    const TsCNode *body = ts_syntax_code(machine->syntax, function);
    if (!body)
        ts_machine_stop(machine, "calls '%s', which is not defined", function->name);
    if (++machine->depth > DEEPEST_CALL)
        ts_machine_stop(machine, "nests calls without end");

    TsWord few[FEW_LOCALS];
    TsWord *outer_locals = machine->locals;
    TsSite outer_site = machine->site;
    size_t count = function->locals.count;
    machine->locals = count <= FEW_LOCALS ? few : TS_NEW(machine->arena, TsWord, count);
    bind_parameters(machine, function, arguments);
    bool is_foreign = annotation->owner && annotation->owner != machine->subject;
    if ((annotation->is_helper || is_foreign) && outer_site.function)
        machine->site.helper = function;
    else
        machine->site = (TsSite){.function = function};
    if (execute(machine, body) != RETURNS && function->type->target->form != TS_FORM_OTHER)
        ts_machine_stop(machine, "ends without a result");
    machine->locals = outer_locals;
    machine->site = outer_site;
    machine->depth--;
    return machine->result;
}

static TsWord evaluate_call(TsMachine *machine, const TsCNode *node)
{
    const TsCNode *callee = node->operands[0];
    while (callee->kind == TS_NODE_CONVERT)
        callee = callee->operands[0];
    const TsBlock *block = evaluate(machine, callee).block;
    TsCEntity *function = block ? block->entity : NULL;
    if (!function || function->kind != TS_ENTITY_FUNCTION || node->count > MOST_ARGUMENTS ||
        node->count <= function->type->parameters.count)
        ts_machine_stop(machine, "makes a call that the check cannot follow");
    TsWord arguments[MOST_ARGUMENTS];
    for (unsigned i = 1; i < node->count; i++)
        arguments[i - 1] = evaluate(machine, node->operands[i]);
    return call(machine, function, arguments);
}

static TsWord evaluate(TsMachine *machine, const TsCNode *node)
{
    switch (node->kind) {
    case TS_NODE_NUMBER:
        return (TsWord){.bits = node->number};
    case TS_NODE_ADDRESS:
        return address_of(machine, node->operands[0]);
    case TS_NODE_CONVERT:
        return ts_machine_convert(machine, evaluate(machine, node->operands[0]),
                                  node->operands[0]->type, node->type);
    case TS_NODE_UNARY:
        return evaluate_unary(machine, node);
    case TS_NODE_BINARY:
        return evaluate_binary(machine, node);
    case TS_NODE_ASSIGN:
    case TS_NODE_POSTFIX:
        return assign(machine, node);
    case TS_NODE_CHOICE:
        return evaluate(machine, node->operands[holds(machine, node->operands[0]) ? 1 : 2]);
    case TS_NODE_CALL:
        return evaluate_call(machine, node);
    default:
        if (is_plain_local(node))
            return local_value(machine, node->entity);
        return load(machine, address_of(machine, node), node->type);
    }
}

static void declare(TsMachine *machine, const TsCEntity *local, const TsCNode *value)
{
    TsWord *slot = &machine->locals[local->slot];
    if (!lives_in_block(local)) {
        *slot = value ? evaluate(machine, value) : (TsWord){0, (TsBlock *)&unset};
        return;
    }
    if (slot->block == &unset)
        *slot = allocate(machine, machine->arena, local->type, local->name);
    memset(slot->block->is_set, false, slot->block->size_bytes);
    if (value)
        initialise(machine, *slot, local->type, value);
}

static Flow execute_from(TsMachine *machine, const TsCNode *node, unsigned first)
{
    Flow flow = GOES_ON;
    for (unsigned i = first; i < node->count && flow == GOES_ON; i++)
        flow = execute(machine, node->operands[i]);
    return flow;
}

static void arrive(TsMachine *machine, const TsCNode *statement)
{
    *(machine->site.helper ? &machine->site.helper_statement : &machine->site.statement) =
        statement;
    if (machine->steps_left-- == 0)
        ts_machine_stop(machine, "does not come to an end");
}

static void note_decision(TsMachine *machine)
{
    if (!machine->site.helper)
        machine->decision = machine->site;
}

static Flow execute_loop(TsMachine *machine, const TsCNode *node)
{
    const TsCNode *condition = node->operands[1];
    if (node->operands[0])
        execute(machine, node->operands[0]);
    for (bool skips_test = node->number;; skips_test = false) {
        arrive(machine, node);
        if (condition && !skips_test && !holds(machine, condition))
            return GOES_ON;
        Flow flow = execute(machine, node->operands[3]);
        if (flow == BREAKS || flow == RETURNS)
            return flow == RETURNS ? RETURNS : GOES_ON;
        if (node->operands[2])
            execute(machine, node->operands[2]);
    }
}

static Flow execute_switch(TsMachine *machine, const TsCNode *node)
{
    uint64_t value = evaluate(machine, node->operands[0]).bits;
    note_decision(machine);
    unsigned start = node->count;
    for (unsigned i = 1; i < node->count; i++) {
        const TsCNode *label = node->operands[i];
        if (label->kind == TS_NODE_DEFAULT)
            start = i;
        if (label->kind != TS_NODE_CASE)
            continue;
        note_contrast(machine, label, value, label->number);
        if (ts_word_wrap(label->number, node->operands[0]->type) == value) {
            start = i;
            break;
        }
    }
    Flow flow = execute_from(machine, node, start);
    return flow == BREAKS ? GOES_ON : flow;
}

static Flow execute_return(TsMachine *machine, const TsCNode *value)
{
    machine->result = value ? evaluate(machine, value) : (TsWord){0};
    while (value && value->kind == TS_NODE_CONVERT)
        value = value->operands[0];
    if (value && value->kind == TS_NODE_NUMBER)
        machine->verdict = machine->site;
    return RETURNS;
}

static Flow execute(TsMachine *machine, const TsCNode *node)
{
    arrive(machine, node);
    switch (node->kind) {
    case TS_NODE_BLOCK:
        return execute_from(machine, node, 0);
    case TS_NODE_DECLARE:
        declare(machine, node->entity, node->operands[0]);
        return GOES_ON;
    case TS_NODE_IF: {
        const TsCNode *branch = node->operands[holds(machine, node->operands[0]) ? 1 : 2];
        note_decision(machine);
        return branch ? execute(machine, branch) : GOES_ON;
    }
    case TS_NODE_LOOP:
        return execute_loop(machine, node);
    case TS_NODE_SWITCH:
        return execute_switch(machine, node);
    case TS_NODE_CASE:
    case TS_NODE_DEFAULT:
        return GOES_ON;
    case TS_NODE_BREAK:
        return BREAKS;
    case TS_NODE_CONTINUE:
        return CONTINUES;
    case TS_NODE_RETURN:
        return execute_return(machine, node->operands[0]);
    default:
        evaluate(machine, node);
        return GOES_ON;
    }
}

TsWord ts_machine_call(TsMachine *machine, TsCEntity *function, const TsWord *arguments)
{
    jmp_buf escape;
    if (machine->fault)
        return (TsWord){0};
    machine->escape = &escape;
    machine->site = (TsSite){0};
    machine->steps_left = MOST_STEPS;
    machine->depth = 0;
    if (setjmp(escape))
        return (TsWord){0};
    return call(machine, function, arguments);
}

TsCell ts_machine_new_cell(TsMachine *machine, const TsCType *type, const char *name)
{
    return (TsCell){
        {0, ts_block_new(machine->arena, name, type->size_bytes)}, type, machine->is_big_endian};
}

TsCell ts_machine_global(TsMachine *machine, TsCEntity *variable)
{
    if (!variable || variable->kind != TS_ENTITY_GLOBAL ||
        variable->type->size_bytes > MOST_OBJECT_BYTES)
        return (TsCell){0};
    return (TsCell){
        {0, annotate(machine, variable)->block}, variable->type, machine->is_big_endian};
}

void ts_machine_set_owner(TsMachine *machine, TsCEntity *function, const void *owner)
{
    if (function && function->kind == TS_ENTITY_FUNCTION)
        annotate(machine, function)->owner = owner;
}

TsWord ts_machine_replace(TsMachine *machine, TsCEntity *function, TsStandIn stand_in,
                          void *context)
{
    Annotation *annotation = annotate(machine, function);
    annotation->stand_in = stand_in;
    annotation->context = context;
    return (TsWord){0, annotation->block};
}
