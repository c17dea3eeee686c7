#include "config/text.h"

#include <string.h>

bool ts_text_is_utf16(const TsText *text)
{
    return g_str_has_prefix(text->text, "\xFF\xFE") || g_str_has_prefix(text->text, "\xFE\xFF");
}

bool ts_text_convert(TsText *text, const char *encoding, TsArena *arena, TsDiagnostics *diagnostics)
{
    g_autoptr(GError) error = NULL;
    gsize size;
    g_autofree char *utf8 =
        g_convert(text->text, (gssize)text->size_bytes, "UTF-8", encoding, NULL, &size, &error);
    text->text = utf8 ? ts_arena_copy(arena, utf8, size) : NULL;
    text->size_bytes = utf8 ? size : 0;
    if (!utf8)
        ts_error(diagnostics, ((TsLocation){text, 0, 0}), "cannot read the file as %s: %s",
                 encoding, error->message);
    return utf8 != NULL;
}

void ts_text_unify_line_ends(TsText *text)
{
    char *to = memchr(text->text, '\r', text->size_bytes);
    if (!to)
        return;
    for (const char *from = to; *from; from++)
        if (from[0] != '\r' || from[1] != '\n')
            *to++ = *from == '\r' ? '\n' : *from;
    *to = '\0';
    text->size_bytes = (size_t)(to - text->text);
}
