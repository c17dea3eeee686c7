/* Numbers and versions as a schema writes them. */
#include "schema/load.h"

#include <math.h>
#include <string.h>

bool ts_parse_integer(const char *text, unsigned width_bits, bool is_signed, uint64_t *value)
{
    bool is_negative = *text == '-';
    text += is_negative;
    char mark = text[0] == '0' ? g_ascii_tolower(text[1]) : '\0';
    unsigned radix = mark == 'x' ? 16 : mark == 'b' ? 2 : 10;
    text += radix == 10 ? 0 : 2;
    uint64_t most = is_signed ? ts_bit_mask(width_bits - 1) + is_negative
                              : (is_negative ? 0 : ts_bit_mask(width_bits));
    guint64 magnitude;
    if (!g_ascii_string_to_unsigned(text, radix, 0, most, &magnitude, NULL))
        return false;
    *value = is_negative ? -magnitude : magnitude;
    return true;
}

bool ts_parse_real(const char *text, double *value)
{
    char *end;
    *value = g_ascii_strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

bool ts_parse_version(const char *text, unsigned parts[3])
{
    g_auto(GStrv) words = g_strsplit(text, ".", -1);
    if (g_strv_length(words) != 3)
        return false;
    for (size_t i = 0; i < 3; i++) {
        guint64 part;
        if (!g_ascii_string_to_unsigned(words[i], 10, 0, UINT16_MAX, &part, NULL))
            return false;
        parts[i] = (unsigned)part;
    }
    return true;
}

int ts_compare_versions(const unsigned left[3], const unsigned right[3])
{
    for (size_t i = 0; i < 3; i++)
        if (left[i] != right[i])
            return left[i] < right[i] ? -1 : 1;
    return 0;
}
