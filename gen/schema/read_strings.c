/* Reads how a string lies on the wire, and which characters it takes. */
#include "schema/reader.h"

#include <string.h>

enum {
    LONGEST_FIXED_STRING = 1 << 20
};

static bool read_charset(TsStringFormat *format)
{
    bool is_any = strcmp(format->charset, "any") == 0;
    if (is_any || strcmp(format->charset, "ascii") == 0) {
        memset(format->allows, true, is_any ? 256 : 128);
        return true;
    }
    for (const unsigned char *at = (const unsigned char *)format->charset; *at; at++) {
        unsigned char first = *at;
        if (at[1] == '-' && at[2])
            at += 2;
        if (*at < first || *at > 127)
            return false;
        memset(format->allows + first, true, *at - first + 1U);
    }
    return *format->charset;
}

/* Such as "ASCII" or "utf8", which would otherwise pass for a list of characters. */
static bool is_name_of_encoding(const char *charset)
{
    return strcmp(charset, "any") != 0 && strcmp(charset, "ascii") != 0 &&
           g_regex_match_simple(
               "^\\s*(any|(us-?)?ascii|utf|latin|iso|unicode|binary|bytes)[-_\\d\\s]*$", charset,
               G_REGEX_CASELESS, 0);
}

void ts_read_string(TsReader *reader, TsType *type, const TsElement *element)
{
    TsStringFormat *format = type->string = TS_NEW(reader->arena, TsStringFormat, 1);
    format->length_bytes = ts_read_width_bytes(reader, element, "length", 0);
    format->is_terminated = ts_value_is(element, "terminated", "true");
    format->pad_bytes = (unsigned)ts_read_number(reader, element, "pad", 1, TS_WIDEST_PADDING, 1);
    if (ts_element_value(element, "size"))
        format->fixed_bytes =
            (unsigned)ts_read_number(reader, element, "size", 1, LONGEST_FIXED_STRING, 1);
    format->charset = ts_element_value(element, "charset");
    if (!format->charset)
        format->charset = "any";
    if (is_name_of_encoding(format->charset))
        ts_fault(reader, element, "charset",
                 "'%s' would allow only those very characters; use any or ascii", format->charset);
    else if (!read_charset(format))
        ts_fault(reader, element, "charset",
                 "'%s' is not a character set; use any, ascii, or ASCII characters and rising "
                 "ranges such as A-Za-z0-9_",
                 format->charset);

    bool is_delimited = format->length_bytes > 0 || format->is_terminated;
    if (format->fixed_bytes > 0 && (is_delimited || format->pad_bytes > 1))
        ts_fault(reader, element, "size",
                 "a string of fixed size has no length, terminator or "
                 "padding; remove those, or the size");
    else if (format->fixed_bytes == 0 && !is_delimited && !element->is_faulty)
        ts_fault(reader, element, "name",
                 "a reader cannot find this string's end; give it a length, a size or "
                 "terminated=\"true\"");
    type->is_faulty |= is_delimited == (format->fixed_bytes > 0);
}
