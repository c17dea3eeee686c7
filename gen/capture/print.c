#include "capture/print.h"

#include "base/numbers.h"

#include <math.h>

#define PAIRS(ten) ten "0" ten "1" ten "2" ten "3" ten "4" ten "5" ten "6" ten "7" ten "8" ten "9"

enum {
    MOST_DIGITS = 20
};

/* Copying a constant size, more than is needed, takes no call. */
static inline void print_digits(GString *out, const char *first, const char *end)
{
    ts_escape_none(out, first, MOST_DIGITS);
    out->len -= MOST_DIGITS - (size_t)(end - first);
    out->str[out->len] = '\0';
}

void ts_print_unsigned(GString *out, uint64_t number)
{
    static const char pairs[] = PAIRS("0") PAIRS("1") PAIRS("2") PAIRS("3") PAIRS("4") PAIRS("5")
        PAIRS("6") PAIRS("7") PAIRS("8") PAIRS("9");
    char digits[2 * MOST_DIGITS] = {0};
    char *at = digits + MOST_DIGITS;
    for (; number >= 100; number /= 100)
        memcpy(at -= 2, pairs + 2 * (number % 100), 2);
    memcpy(at -= 2, pairs + 2 * number, 2);
    print_digits(out, at + (number < 10), digits + MOST_DIGITS);
}

static void print_signed(GString *out, int64_t number)
{
    if (number < 0)
        ts_print(out, "-");
    ts_print_unsigned(out, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void ts_print_hex(GString *out, uint64_t number, unsigned digit_count)
{
    char digits[2 * MOST_DIGITS] = {0};
    char *end = digits + MOST_DIGITS;
    char *at = end;
    for (; number > 0 || at > end - digit_count; number >>= 4)
        *--at = "0123456789abcdef"[number & 15];
    *--at = 'x';
    *--at = '0';
    print_digits(out, at, end);
}

void ts_print_microseconds(GString *out, uint64_t nanoseconds)
{
    unsigned rest = (unsigned)(nanoseconds % 1000);
    char decimals[] = {'.', (char)('0' + rest / 100), (char)('0' + rest / 10 % 10),
                       (char)('0' + rest % 10)};
    ts_print_unsigned(out, nanoseconds / 1000);
    ts_escape_none(out, decimals, sizeof decimals);
}

static void print_float(GString *out, double number, bool is_narrow)
{
    if (!isfinite(number)) {
        ts_print(out, isnan(number) ? "NaN" : number < 0 ? "-Infinity" : "Infinity");
        return;
    }
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    ts_print(out, ts_format_real(text, number, is_narrow));
    /* JSON readers take "-0" for an integer, and lose its sign. */
    if (number == 0 && signbit(number))
        ts_print(out, ".0");
}

void ts_write_real(GString *out, const void *number)
{
    print_float(out, *(const double *)number, false);
}

bool ts_number_is_worded(const TsNode *node)
{
    const TsField *field = node->field;
    if (field->type->kind == TS_TYPE_FLOAT)
        return !isfinite(ts_node_real(node));
    return field->type->kind == TS_TYPE_GUID || field->tells_byte_order ||
           (field->is_hex && field->type->kind != TS_TYPE_BOOL);
}

void ts_print_number(GString *out, const TsNode *node)
{
    const TsField *field = node->field;
    if (field->type->kind == TS_TYPE_FLOAT)
        print_float(out, ts_node_real(node), field->type->width_bytes == sizeof(float));
    else if (field->type->kind == TS_TYPE_BOOL)
        ts_print(out, node->number ? "true" : "false");
    else if (ts_number_is_worded(node))
        ts_print_hex(out, node->number & ts_bit_mask(field->width_bits),
                     (field->width_bits + 3) / 4);
    else if (field->type->is_signed)
        print_signed(out, (int64_t)node->number);
    else
        ts_print_unsigned(out, node->number);
}

bool ts_record_is_version(const TsNode *record)
{
    static const char *const names[] = {"major", "minor", "patch"};
    if (record->inner_count != G_N_ELEMENTS(names) || record->type->kind != TS_TYPE_RECORD)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (record[i + 1].kind != TS_NODE_NUMBER ||
            strcmp(record[i + 1].field->info.name, names[i]) != 0)
            return false;
    return true;
}

void ts_print_version(GString *out, const TsNode *record)
{
    TS_EACH_NODE(part, record) {
        ts_print(out, part == record + 1 ? "" : ".");
        ts_print_number(out, part);
    }
}

const TsNode *ts_node_unwrap(const TsNode *node)
{
    bool holds_only_a_list = node->kind == TS_NODE_RECORD && node->type->kind == TS_TYPE_RECORD &&
                             node->inner_count > 0 && node[1].kind == TS_NODE_LIST &&
                             ts_field_is_list(node[1].field) &&
                             ts_node_after(&node[1]) == ts_node_after(node);
    return holds_only_a_list ? &node[1] : node;
}
