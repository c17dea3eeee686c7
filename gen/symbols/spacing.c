/* Doxygen's "spaced form" of C++ text, which page names and anchors depend on to the byte. */
#include "symbols/dialect.h"

static bool is_word(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (unsigned char)byte >= 0x80;
}

static bool is_one_of(char byte, const char *set)
{
    while (*set && *set != byte)
        set++;
    return *set;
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

/* The end of the literal or word at `at`, or else of its first byte. */
static const char *end_of_piece(const char *at, char before)
{
    const char *end = at + 1;
    if (*at == '"' || (*at == '\'' && !is_word(before))) {
        while (*end && *end != *at)
            end += end[0] == '\\' && end[1] ? 2 : 1;
        return end + (*end != '\0');
    }
    while (is_word(*at) && is_word(*end))
        end++;
    return end;
}

/* A byte gains two spaces at most, so the source can wait behind the room for the result. */
static void respace(GString *text, size_t start, TsDialect dialect, bool is_once)
{
    size_t length = text->len - start;
    char *out = g_string_set_size(text, start + 4 * length)->str + start;
    const char *source = memcpy(out + 3 * length, out, length);
    for (const char *at = source; *at;) {
        char before = at > source ? at[-1] : '\0';
        bool is_after_const = before == 't' && follows_word(source, at, "const");
        if (*at == ' ') {
            if (keeps_space(before, at[1]) ||
                (is_after_const && !is_once && !is_one_of(at[1], "),") && at[1]))
                *out++ = ' ';
            at++;
            continue;
        }
        bool is_after_comma =
            before == ',' && is_word(*at) && !(is_once && at - source > 1 && at[-2] == ' ');
        /* Doxygen 1.8 sets a `>` off from a mark unless another `>` follows. */
        bool is_spaced = needs_space_before(
            before, *at, *at == '>' && at[1] != '>' ? MAX(dialect, TS_DOXYGEN_1_9_1) : dialect);
        if (is_after_const && !is_one_of(*at, "),[") && (is_once || !is_spaced))
            *out++ = ' ';
        if (is_spaced || is_after_comma)
            *out++ = ' ';
        for (const char *end = end_of_piece(at, before); at < end;)
            *out++ = *at++;
    }
    g_string_truncate(text, (size_t)(out - text->str));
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
    const char *rest = text->str + MIN(after, text->len);
    if ((rest[0] == ' ' && is_one_of(rest[1], "&*")) || g_str_has_prefix(rest, "< "))
        g_string_erase(text, (gssize)after + (rest[0] == '<'), 1);
}

void ts_append_spaced(GString *text, TsPhrase phrase, TsDialect dialect)
{
    if (phrase.count == 0)
        return;
    size_t start = text->len;
    ts_phrase_append_written(text, phrase);
    ts_space_arguments(text, start, dialect);
}
