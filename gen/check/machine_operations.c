/* Operators, conversions and built-in functions. */
#include "check/machine.h"

#include <inttypes.h>
#include <string.h>

TsWord ts_machine_convert(TsMachine *machine, TsWord value, const TsCType *from, const TsCType *to)
{
    if (from->form == TS_FORM_FLOAT && to->form != TS_FORM_OTHER) {
        double real = ts_word_real(value.bits, from);
        if (to->form == TS_FORM_FLOAT)
            return (TsWord){.bits = ts_word_of_real(real, to)};
        if (!(real > -0x1p63 && real < 0x1p63))
            ts_machine_stop(machine, "converts %g to an integer", real);
        value.bits = to->form == TS_FORM_BOOL ? real != 0 : (uint64_t)(int64_t)real;
    }
    switch (to->form) {
    case TS_FORM_BOOL:
        return (TsWord){.bits = value.bits || value.block};
    case TS_FORM_INTEGER:
        if (value.block)
            ts_machine_stop(machine, "depends on the address of %s", value.block->name);
        return (TsWord){.bits = ts_word_wrap(value.bits, to)};
    case TS_FORM_FLOAT:
        return (TsWord){.bits = ts_word_of_real(from->is_signed ? (double)(int64_t)value.bits
                                                                : (double)value.bits,
                                                to)};
    default:
        return value;
    }
}

static TsWord move_pointer(TsMachine *machine, TsWord pointer, const TsCType *type, uint64_t count,
                           bool goes_back)
{
    int64_t distance = 0;
    bool overflows =
        __builtin_mul_overflow((int64_t)count, MAX(type->target->size_bytes, 1), &distance);
    if (distance == 0 && !overflows)
        return pointer;
    if (!pointer.block)
        ts_machine_stop(machine, "adds to a null pointer");
    pointer.bits += goes_back ? -(uint64_t)distance : (uint64_t)distance;
    if (overflows || !ts_block_holds(pointer, 0))
        ts_machine_stop(machine, "steps to offset %" PRId64 " of %s, which has %zu bytes",
                        (int64_t)pointer.bits, pointer.block->name, pointer.block->size_bytes);
    return pointer;
}

static bool compare(TsCOperation operation, TsWord left, TsWord right, bool is_signed)
{
    bool is_equal = left.bits == right.bits && left.block == right.block;
    bool is_less = is_signed ? (int64_t)left.bits < (int64_t)right.bits : left.bits < right.bits;
    switch (operation) {
    case TS_OPERATION_LESS:
        return is_less;
    case TS_OPERATION_GREATER:
        return !is_less && !is_equal;
    case TS_OPERATION_AT_MOST:
        return is_less || is_equal;
    case TS_OPERATION_AT_LEAST:
        return !is_less;
    default:
        return is_equal == (operation == TS_OPERATION_EQUAL);
    }
}

static uint64_t shift(TsMachine *machine, bool goes_left, uint64_t bits, const TsCType *type,
                      uint64_t distance)
{
    if (distance >= 8 * type->size_bytes)
        ts_machine_stop(machine, "shifts a %" PRIu64 "-bit number by %" PRId64,
                        8 * type->size_bytes, (int64_t)distance);
    if (!goes_left)
        return type->is_signed ? (uint64_t)((int64_t)bits >> distance) : bits >> distance;
    if (type->is_signed && bits >> (8 * type->size_bytes - 1 - distance) != 0)
        ts_machine_stop(machine, "shifts a signed number out of its range");
    return bits << distance;
}

static uint64_t calculate_signed(TsMachine *machine, TsCOperation operation, int64_t left,
                                 int64_t right, const TsCType *type)
{
    int64_t result = 0;
    bool overflows = false;
    if (operation == TS_OPERATION_ADD)
        overflows = __builtin_add_overflow(left, right, &result);
    else if (operation == TS_OPERATION_SUBTRACT)
        overflows = __builtin_sub_overflow(left, right, &result);
    else if (operation == TS_OPERATION_MULTIPLY)
        overflows = __builtin_mul_overflow(left, right, &result);
    else if (!(overflows = left == INT64_MIN && right == -1))
        result = operation == TS_OPERATION_DIVIDE ? left / right : left % right;
    if (overflows || ts_word_wrap((uint64_t)result, type) != (uint64_t)result)
        ts_machine_stop(machine, "overflows a signed number");
    return (uint64_t)result;
}

static uint64_t calculate(TsMachine *machine, TsCOperation operation, uint64_t left, uint64_t right,
                          const TsCType *type)
{
    if ((operation == TS_OPERATION_DIVIDE || operation == TS_OPERATION_REMAINDER) && right == 0)
        ts_machine_stop(machine, "divides by zero");
    if (type->is_signed && operation <= TS_OPERATION_REMAINDER)
        return calculate_signed(machine, operation, (int64_t)left, (int64_t)right, type);
    switch (operation) {
    case TS_OPERATION_ADD:
        return left + right;
    case TS_OPERATION_SUBTRACT:
        return left - right;
    case TS_OPERATION_MULTIPLY:
        return left * right;
    case TS_OPERATION_DIVIDE:
        return left / right;
    case TS_OPERATION_REMAINDER:
        return left % right;
    case TS_OPERATION_BIT_AND:
        return left & right;
    case TS_OPERATION_BIT_OR:
        return left | right;
    case TS_OPERATION_BIT_XOR:
        return left ^ right;
    default:
        return shift(machine, operation == TS_OPERATION_SHIFT_LEFT, left, type, right);
    }
}

TsWord ts_machine_operate(TsMachine *machine, TsCOperation operation, TsWord left,
                          const TsCType *left_type, TsWord right, const TsCType *right_type)
{
    bool has_left_pointer = left_type->form >= TS_FORM_POINTER;
    bool has_right_pointer = right_type->form >= TS_FORM_POINTER;
    if (left_type->form == TS_FORM_FLOAT || left_type->form == TS_FORM_OTHER)
        ts_machine_stop(machine, "calculates with a type that the check cannot follow");
    if (has_left_pointer && has_right_pointer && operation < TS_OPERATION_EQUAL &&
        left.block != right.block)
        ts_machine_stop(machine, "relates pointers into different objects");
    if (operation >= TS_OPERATION_LESS)
        return (TsWord){.bits = compare(operation, left, right, left_type->is_signed)};
    if (has_left_pointer && has_right_pointer)
        return (TsWord){.bits = (uint64_t)((int64_t)(left.bits - right.bits) /
                                           (int64_t)MAX(left_type->target->size_bytes, 1))};
    if (has_left_pointer)
        return move_pointer(machine, left, left_type, right.bits,
                            operation == TS_OPERATION_SUBTRACT);
    if (has_right_pointer)
        return move_pointer(machine, right, right_type, left.bits, false);
    return (TsWord){
        .bits = ts_word_wrap(calculate(machine, operation, left.bits, right.bits, left_type),
                             left_type)};
}

static TsWord run_memmove(void *machine, const TsWord *arguments)
{
    ts_machine_touch(machine, arguments[1], arguments[2].bits, false);
    ts_machine_touch(machine, arguments[0], arguments[2].bits, true);
    ts_block_move(arguments[0], arguments[1], arguments[2].bits);
    return arguments[0];
}

static TsWord run_memset(void *machine, const TsWord *arguments)
{
    ts_machine_touch(machine, arguments[0], arguments[2].bits, true);
    ts_block_fill(arguments[0], (uint8_t)arguments[1].bits, arguments[2].bits);
    return arguments[0];
}

static TsWord run_memchr(void *machine, const TsWord *arguments)
{
    TsWord at = arguments[0];
    for (uint64_t i = 0; i < arguments[2].bits; i++, at.bits++) {
        ts_machine_touch(machine, at, 1, false);
        if (at.block->bytes[at.bits] == (uint8_t)arguments[1].bits)
            return at;
    }
    return (TsWord){0};
}

static TsWord run_strlen(void *machine, const TsWord *arguments)
{
    TsWord end = run_memchr(machine, (TsWord[]){arguments[0], {0}, {.bits = UINT64_MAX}});
    return (TsWord){.bits = end.bits - arguments[0].bits};
}

static TsWord run_bswap16(G_GNUC_UNUSED void *machine, const TsWord *arguments)
{
    return (TsWord){.bits = __builtin_bswap16((uint16_t)arguments[0].bits)};
}

static TsWord run_bswap32(G_GNUC_UNUSED void *machine, const TsWord *arguments)
{
    return (TsWord){.bits = __builtin_bswap32((uint32_t)arguments[0].bits)};
}

static TsWord run_bswap64(G_GNUC_UNUSED void *machine, const TsWord *arguments)
{
    return (TsWord){.bits = __builtin_bswap64(arguments[0].bits)};
}

static TsWord run_hint(G_GNUC_UNUSED void *machine, const TsWord *arguments)
{
    return arguments[0];
}

TsStandIn ts_machine_built_in(const char *name)
{
    static const struct {
        const char *name;
        TsStandIn run;
    } functions[] = {
        {"memcpy", run_memmove},  {"memmove", run_memmove},
        {"memset", run_memset},   {"memchr", run_memchr},
        {"strlen", run_strlen},   {"bswap16", run_bswap16},
        {"bswap32", run_bswap32}, {"bswap64", run_bswap64},
        {"expect", run_hint},     {"expect_with_probability", run_hint},

    };
    if (g_str_has_prefix(name, "__builtin_"))
        name += strlen("__builtin_");
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (strcmp(functions[i].name, name) == 0)
            return functions[i].run;
    return NULL;
}
