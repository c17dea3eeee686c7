#include "base/numbers.h"

char *ts_format_real(char text[G_ASCII_DTOSTR_BUF_SIZE], double number, bool is_narrow)
{
    g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, is_narrow ? "%.7g" : "%.15g", number);
    double read_back = g_ascii_strtod(text, NULL);
    if ((is_narrow ? (float)read_back : read_back) != number)
        g_ascii_formatd(text, G_ASCII_DTOSTR_BUF_SIZE, is_narrow ? "%.9g" : "%.17g", number);
    return text;
}

const char *ts_real_text(TsArena *arena, double number)
{
    return ts_format_real(ts_arena_alloc(arena, G_ASCII_DTOSTR_BUF_SIZE), number, false);
}

size_t ts_first_from(const void *items, size_t count, size_t item_bytes, size_t key_place,
                     uint32_t key)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * item_bytes + key_place) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
