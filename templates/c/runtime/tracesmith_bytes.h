{{>c/common.c#runtime_banner}}
/** @file
 * Loads and stores that work at any address and on any host.
 */
#ifndef TRACESMITH_BYTES_H
#define TRACESMITH_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if (defined(__GNUC__) && __GNUC__ >= 9) || (defined(__clang__) && __clang_major__ >= 13)
#define TSM_RARELY(condition) __builtin_expect_with_probability(condition, 0, 1.0)
#else
/** Asks for a branch, where the compiler would otherwise work out both sides and then choose. */
#define TSM_RARELY(condition) (condition)
#endif

/** Whether a number fits in that many unsigned bits. */
static inline bool tsm_fits(uint64_t number, unsigned bits)
{
    return bits >= 64 || number >> bits == 0;
}

/** Whether a number fits in that many signed bits, which are fewer than 64. */
static inline bool tsm_fits_signed(int64_t number, unsigned bits)
{
    return tsm_fits((uint64_t)number + (UINT64_C(1) << (bits - 1)), bits);
}

/** Reads that many bits, which are all that `number` has, as two's complement. */
static inline int64_t tsm_extend(uint64_t number, unsigned bits)
{
    const uint64_t sign = UINT64_C(1) << (bits - 1);
    return (int64_t)((number ^ sign) - sign);
}

/** The first multiple of `step` that is not below `size`. */
static inline size_t tsm_round_up(size_t size, size_t step)
{
    return (size + step - 1) / step * step;
}

/** Stores one byte. */
static inline void tsm_store_8(uint8_t *at, uint8_t number)
{
    *at = number;
}

/** Loads one byte. */
static inline uint8_t tsm_load_8(const uint8_t *at)
{
    return *at;
}
{{#orders}}
{{#widths}}

/** Stores {{bits}} bits, {{order_name}}-endian. */
static inline void tsm_store_{{order}}{{bits}}(uint8_t *at, uint{{holder}}_t number)
{
{{?is_native}}
#if defined(__BYTE_ORDER__) && defined(__GNUC__)
#if __BYTE_ORDER__ != __ORDER_{{order_macro}}_ENDIAN__
    number = __builtin_bswap{{bits}}(number);
#endif
    __builtin_memcpy(at, &number, {{bytes}});
#else
{{/is_native}}
{{#places}}
    at[{{@index}}] = (uint8_t){{?shift}}(number >> {{shift}}){{else}}number{{/shift}};
{{/places}}
{{?is_native}}
#endif
{{/is_native}}
}

/** Loads {{bits}} bits, {{order_name}}-endian. */
static inline uint{{holder}}_t tsm_load_{{order}}{{bits}}(const uint8_t *at)
{
    uint{{holder}}_t number = 0;
{{?is_native}}
#if defined(__BYTE_ORDER__) && defined(__GNUC__)
    __builtin_memcpy(&number, at, {{bytes}});
#if __BYTE_ORDER__ != __ORDER_{{order_macro}}_ENDIAN__
    number = __builtin_bswap{{bits}}(number);
#endif
#else
{{/is_native}}
{{#places}}
    number |= (uint{{holder}}_t){{?shift}}((uint{{holder}}_t)at[{{@index}}] << {{shift}}){{else}}at[{{@index}}]{{/shift}};
{{/places}}
{{?is_native}}
#endif
{{/is_native}}
    return number;
}
{{/widths}}

/** Stores `size` bytes, {{order_name}}-endian. */
static inline void tsm_store_{{order}}(uint8_t *at, uint64_t number, unsigned size)
{
    if (size == 4)
        tsm_store_{{order}}32(at, (uint32_t)number);
    else if (size == 8)
        tsm_store_{{order}}64(at, number);
    else
        for (unsigned i = 0; i < size; i++, number >>= 8)
            at[{{?is_big}}size - 1 - i{{else}}i{{/is_big}}] = (uint8_t)number;
}

/** Loads `size` bytes, {{order_name}}-endian. */
static inline uint64_t tsm_load_{{order}}(const uint8_t *at, unsigned size)
{
    if (TSM_RARELY(size != 4 && size != 8)) {
        uint64_t number = 0;
        for (unsigned i = 0; i < size; i++)
            number = number << 8 | at[{{?is_big}}i{{else}}size - 1 - i{{/is_big}}];
        return number;
    }
    return size == 4 ? tsm_load_{{order}}32(at) : tsm_load_{{order}}64(at);
}
{{/orders}}
{{#orders}}
{{#widths}}

/** Loads {{bits}} bits, {{order_name}}-endian unless the stream is swapped. */
static inline uint{{holder}}_t tsm_load_{{order}}{{bits}}_unless(const uint8_t *at, bool swapped)
{
    return TSM_RARELY(swapped) ? tsm_load_{{other_order}}{{bits}}(at) : tsm_load_{{order}}{{bits}}(at);
}
{{/widths}}

/** Loads `size` bytes, {{order_name}}-endian unless the stream is swapped. */
static inline uint64_t tsm_load_{{order}}_unless(const uint8_t *at, unsigned size, bool swapped)
{
    return TSM_RARELY(swapped) ? tsm_load_{{other_order}}(at, size) : tsm_load_{{order}}(at, size);
}
{{/orders}}
{{#floats}}

/** The bits of an IEEE 754 binary{{bits}} number. */
static inline uint{{bits}}_t tsm_f{{bits}}_to_bits({{type}} real)
{
    uint{{bits}}_t bits;
    memcpy(&bits, &real, sizeof bits);
    return bits;
}

/** The IEEE 754 binary{{bits}} number that has these bits. */
static inline {{type}} tsm_f{{bits}}_from_bits(uint{{bits}}_t bits)
{
    {{type}} real;
    memcpy(&real, &bits, sizeof real);
    return real;
}
{{/floats}}

/** Like memcpy(), but `from` may be NULL if `size` is 0. */
static inline void tsm_copy(uint8_t *to, const void *from, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)from;
#ifndef __OPTIMIZE_SIZE__
    /* Names are mostly short, and two moves that overlap are cheaper than a call. */
    if (size >= 16 && size <= 32) {
        memcpy(to, bytes, 16);
        memcpy(to + size - 16, bytes + size - 16, 16);
        return;
    }
    if (size >= 8 && size < 16) {
        memcpy(to, bytes, 8);
        memcpy(to + size - 8, bytes + size - 8, 8);
        return;
    }
#endif
    if (size > 0)
        memcpy(to, bytes, size);
}

/** Whether no byte has its top bit set. */
static inline bool tsm_is_ascii(const char *text, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)text;
    uint64_t seen = 0;
    if (size >= 8) {
        seen = tsm_load_le64(bytes) | tsm_load_le64(bytes + size - 8);
        for (size_t i = 8; i + 8 < size; i += 8)
            seen |= tsm_load_le64(bytes + i);
    } else {
        for (size_t i = 0; i < size; i++)
            seen |= bytes[i];
    }
    return (seen & UINT64_C(0x8080808080808080)) == 0;
}

/** How many of the `size` bytes come before the first zero. */
static inline size_t tsm_count_to_zero(const void *data, size_t size)
{
    size_t count = 0;
    while (count < size && ((const uint8_t *)data)[count] != 0)
        count++;
    return count;
}

#endif
