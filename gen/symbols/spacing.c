/* Doxygen's "spaced form" of C++ text, which page names and anchors depend on to the byte. */
#include "symbols/dialect.h"

static bool is_word(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (unsigned char)byte >= 0x80;
}

static bool is_one_of(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool follows_word(const char *start, const char *at, const char *word)
{
    size_t length = strlen(word);
    return (size_t)(at - start) >= length && memcmp(at - length, word, length) == 0 &&
           (at - length == start || !is_word(at[-1 - (ptrdiff_t)length])) && !is_word(*at);
}

static bool keeps_space(char before, char after)
{
    if (after == '>' && is_one_of(before, "*&."))
        return true;
    return before && after && after != ' ' && !is_one_of(before, "([=&*|+;:/") &&
           !is_one_of(after, "()[]=,<|+/") && !(before == ',' && after == '.');
}

static bool needs_space_before(char before, char byte, TsDialect dialect)
{
    switch (byte) {
    case '>':
        return is_word(before) || is_one_of(before, dialect > TS_DOXYGEN_1_8 ? "*&." : "") ||
               (before == '>' && dialect >= TS_DOXYGEN_1_9_4);
    case '*':
        return before && !is_one_of(before, " :*&([/.");
    case '&':
        return is_word(before) || before == '>';
    case '-':
        return before == ')' || before == '>';
    default:
        return is_word(byte) && is_one_of(before, "<)");
    }
}

static const char *copy_literal(GString *out, const char *at)
{
    const char *end = at + 1;
    while (*end && *end != *at)
        end += end[0] == '\\' && end[1] ? 2 : 1;
    end += *end != '\0';
    g_string_append_len(out, at, end - at);
    return end;
}

static const char *copy_word(GString *out, const char *at)
{
    const char *end = at;
    while (is_word(*end))
        end++;
    g_string_append_len(out, at, end - at);
    return end;
}

static void respace(GString *text, size_t start, TsDialect dialect, bool is_once)
{
    g_autofree char *source = g_strdup(text->str + start);
    g_string_truncate(text, start);
    for (const char *at = source; *at;) {
        char before = at > source ? at[-1] : '\0';
        bool is_after_const = before == 't' && follows_word(source, at, "const");
        if (*at == ' ') {
            if (keeps_space(before, at[1]) ||
                (is_after_const && !is_once && !is_one_of(at[1], "),") && at[1]))
                g_string_append_c(text, ' ');
            at++;
            continue;
        }
        bool is_after_comma =
            before == ',' && is_word(*at) && !(is_once && at - source > 1 && at[-2] == ' ');
        /* Doxygen 1.8 sets a `>` off from a mark unless another `>` follows. */
        bool is_spaced = needs_space_before(
            before, *at, *at == '>' && at[1] != '>' ? MAX(dialect, TS_DOXYGEN_1_9_1) : dialect);
        if (is_after_const && !is_one_of(*at, "),") && (is_once || !is_spaced))
            g_string_append_c(text, ' ');
        if (is_spaced || is_after_comma)
            g_string_append_c(text, ' ');
        if (*at == '"' || (*at == '\'' && !is_word(before)))
            at = copy_literal(text, at);
        else if (is_word(*at))
            at = copy_word(text, at);
        else
            g_string_append_c(text, *at++);
    }
}

void ts_space_arguments(GString *text, size_t start, TsDialect dialect)
{
    respace(text, start, dialect, false);
}

void ts_space_result(GString *text, size_t start, TsDialect dialect)
{
    respace(text, start, dialect, true);
}

void ts_append_conversion(GString *text, const char *name, TsDialect dialect)
{
    size_t start = text->len;
    ts_space_arguments(g_string_append(text, name), start, dialect);
    size_t after = start + strlen("operator T");
    if (after < text->len &&
        (g_str_has_prefix(text->str + after, " &") || g_str_has_prefix(text->str + after, "< ")))
        g_string_erase(text, (gssize)after + (text->str[after] == '<'), 1);
}

void ts_append_spaced(GString *text, TsPhrase phrase, TsDialect dialect)
{
    if (phrase.count == 0)
        return;
    size_t start = text->len;
    ts_phrase_append_written(text, phrase);
    ts_space_arguments(text, start, dialect);
}
