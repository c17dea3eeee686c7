#include "report/profile_text.h"

#include <string.h>

#define PROFILE_KEY "\"ArmNN\""
#define DIGITS "0123456789"
#define BLANKS " \t\r\n"

enum {
    MOST_BYTES = 256 << 20,
    /* cJSON takes 80 bytes for a value, however short. */
    MOST_VALUES = 1 << 24,
    ARMNN_DECIMALS = 6
};

/* Editors and shells on Windows save UTF-16 with a mark, which iconv then reads. */
static bool is_utf16(const char *text, size_t size_bytes)
{
    return size_bytes >= 2 &&
           (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

bool ts_source_is_text(const TsCaptureSource *source)
{
    /* A capture opens with a zero byte, and holds one within any header. */
    return is_utf16(source->piece, source->size_bytes) ||
           (source->size_bytes > 0 && !memchr(source->piece, 0, MIN(source->size_bytes, 8)));
}

/* Passes what a locale puts between groups of digits, which may be a character beyond ASCII. */
static const char *skip_separator(const char *at, const char *end, char decimal_mark)
{
    if (*at != decimal_mark && (*at == ',' || *at == '.' || *at == '\'' || *at == ' '))
        return at + 1;
    while (at < end && (guchar)*at >= 0x80)
        at++;
    return at;
}

/* Whether this is a whole number, perhaps in groups such as 1,234,567 or 12,34,567. */
static bool is_grouped(const char *at, const char *end, char decimal_mark)
{
    for (size_t least = 1;; least = 2) {
        size_t digits = strspn(at, DIGITS);
        if (at + digits == end)
            return least == 1 ? digits > 0 : digits == 3;
        if (digits < least || digits > 3)
            return false;
        at = skip_separator(at + digits, end, decimal_mark);
    }
}

/* Arm NN prints each time on a line of its own, with six decimals and in the program's locale.
 * JSON would take 1,234.500000 or 1234,500000 for two times. */
static void make_number_plain(char *start, char *end)
{
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (end > start && g_ascii_isspace(end[-1]))
        end--;
    end -= end > start && end[-1] == ',';
    if (end - start < ARMNN_DECIMALS + 2)
        return;
    char *mark = end - ARMNN_DECIMALS - 1;
    if ((*mark != '.' && *mark != ',') || strspn(mark + 1, DIGITS) != ARMNN_DECIMALS ||
        !is_grouped(start, mark, *mark))
        return;
    *mark = '.';
    char *first = mark;
    for (const char *from = mark; from-- > start;)
        if (g_ascii_isdigit(*from))
            *--first = *from;
    memset(start, ' ', (size_t)(first - start));
}

static void make_numbers_plain(GString *text)
{
    char *text_end = text->str + text->len;
    for (char *line = text->str, *end; (end = memchr(line, '\n', (size_t)(text_end - line)));
         line = end + 1)
        make_number_plain(line, end);
}

static size_t count_values(const GString *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->len; i++)
        count += text->str[i] == ',' || text->str[i] == '[' || text->str[i] == '{';
    return count;
}

GString *ts_profile_text_read(TsCaptureSource *source)
{
    TsLocation whole = {&source->name, 0, 0};
    g_autoptr(GString) text = g_string_new(NULL);
    while (source->size_bytes > 0) {
        if (text->len + source->size_bytes > MOST_BYTES) {
            ts_error(source->diagnostics, whole, "the file is above the limit of %d MiB",
                     MOST_BYTES >> 20);
            return NULL;
        }
        g_string_append_len(text, source->piece, (gssize)source->size_bytes);
        if (!ts_capture_advance(source))
            return NULL;
    }
    if (is_utf16(text->str, text->len)) {
        gsize size_bytes = 0;
        g_autofree char *converted =
            g_convert(text->str, (gssize)text->len, "UTF-8", "UTF-16", NULL, &size_bytes, NULL);
        if (!converted) {
            ts_error(source->diagnostics, whole,
                     "the file begins as UTF-16, and does not go on so; save it as UTF-8");
            return NULL;
        }
        g_string_append_len(g_string_truncate(text, 0), converted, (gssize)size_bytes);
    }
    make_numbers_plain(text);
    if (count_values(text) <= MOST_VALUES)
        return g_steal_pointer(&text);
    ts_error(source->diagnostics, whole, "the file holds more values than the limit of %d",
             MOST_VALUES);
    return NULL;
}

const char *ts_profile_text_find(const char *from, const char *end)
{
    while ((from = memmem(from, (size_t)(end - from), PROFILE_KEY, strlen(PROFILE_KEY)))) {
        from += strlen(PROFILE_KEY);
        from += strspn(from, BLANKS);
        if (*from != ':')
            continue;
        from += 1 + strspn(from + 1, BLANKS);
        if (*from == '{')
            return from;
    }
    return NULL;
}
