#include "template/escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"

typedef enum {
    XML = 1,
    XML_CONTENT = 2,
    C_STRING = 4,
    C_COMMENT = 8,
    JSON = 16,
    MARKDOWN = 32,
    LINE = 64,
    ALL = 127,
    ALL_BUT_XML = ALL & ~(XML | XML_CONTENT),
} Language;

/* The languages in which each byte needs a closer look. */
static const uint8_t specials[256] = {
    [0 ... 8] = ALL,
    ['\t'] = ALL_BUT_XML,
    ['\n'] = ALL_BUT_XML,
    [11 ... 12] = ALL,
    ['\r'] = ALL_BUT_XML,
    [14 ... 31] = ALL,
    ['!'] = MARKDOWN,
    ['"'] = XML | C_STRING | JSON,
    ['#'] = MARKDOWN,
    ['$'] = MARKDOWN,
    ['&'] = XML | XML_CONTENT | JSON | MARKDOWN,
    ['\''] = XML,
    ['*'] = C_STRING | C_COMMENT | MARKDOWN,
    ['.'] = MARKDOWN,
    ['/'] = C_STRING | C_COMMENT,
    [':'] = MARKDOWN,
    ['<'] = XML | XML_CONTENT | JSON | MARKDOWN,
    ['>'] = XML | XML_CONTENT | JSON | MARKDOWN,
    ['?'] = C_STRING | C_COMMENT,
    ['@'] = MARKDOWN,
    ['['] = MARKDOWN,
    ['\\'] = C_STRING | C_COMMENT | JSON | MARKDOWN,
    [']'] = MARKDOWN,
    ['_'] = MARKDOWN,
    ['`'] = MARKDOWN,
    ['|'] = MARKDOWN,
    ['~'] = MARKDOWN,
    [127] = C_STRING | C_COMMENT | JSON | LINE,
    [128 ... 255] = ALL,
};

/* Writes one special character; `at` points to it, within `text` to `end`. */
typedef void (*Replace)(GString *out, const char *at, const char *text, const char *end);

/* U+0080 to U+009F steer a terminal. Compilers warn of marks that turn a comment's direction. */
static bool is_control(gunichar character, Language language)
{
    if (language == C_COMMENT)
        return (character >= 0x202A && character <= 0x202E) ||
               (character >= 0x2066 && character <= 0x2069);
    return language & (JSON | LINE) && character < 0xA0;
}

/* The length of the character at `at`, or 0 if it is not valid UTF-8 or not allowed. */
static size_t valid_character_length(const char *at, const char *end)
{
    gunichar character = g_utf8_get_char_validated(at, end - at);
    if (character > 0x10FFFF || character == 0xFFFE || character == 0xFFFF)
        return 0;
    return (size_t)g_utf8_skip[(unsigned char)*at];
}

static inline void escape(GString *out, const char *text, size_t size_bytes, Language language,
                          Replace replace)
{
    if (size_bytes == 0)
        return;
    const char *end = text + size_bytes;
    const char *plain = text;
    for (const char *at = text; at < end; at++) {
        unsigned char byte = (unsigned char)*at;
        if (G_LIKELY(!(specials[byte] & language)))
            continue;
        bool is_utf8 = byte >= 128 && language != C_STRING;
        size_t length = is_utf8 ? valid_character_length(at, end) : 0;
        if (length > 0 && !is_control(g_utf8_get_char(at), language)) {
            at += length - 1;
            continue;
        }
        ts_escape_none(out, plain, (size_t)(at - plain));
        /* The last byte of a terminal's control is its number. */
        at += length > 0 ? length - 1 : 0;
        if (is_utf8 && length == 0)
            g_string_append(out, REPLACEMENT_CHARACTER);
        else if (length > 0 && language == C_COMMENT)
            g_string_append_c(out, ' ');
        else
            replace(out, at, text, end);
        plain = at + 1;
    }
    ts_escape_none(out, plain, (size_t)(end - plain));
}

#define REPLACE(name)                                                              \
    static void name(GString *out, const char *at, G_GNUC_UNUSED const char *text, \
                     G_GNUC_UNUSED const char *end)

REPLACE(replace_xml)
{
    static const char *const entities[] = {
        ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;", ['"'] = "&quot;", ['\''] = "&#39;",
    };
    const char *entity = entities[(unsigned char)*at];
    entity = entity ? entity : REPLACEMENT_CHARACTER;
    ts_escape_none(out, entity, strlen(entity));
}

typedef signed char Bytes __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

/* Whether a text of 16 bytes or more needs no escape. Much of a site is such URLs. */
static inline bool is_long_and_plain_xml(const char *text, size_t size_bytes)
{
    Bytes bytes, found = {0};
    if (size_bytes < sizeof bytes)
        return false;
    for (size_t at = 0; at < size_bytes; at += sizeof bytes) {
        memcpy(&bytes, text + MIN(at, size_bytes - sizeof bytes), sizeof bytes);
        found |= (bytes < ' ') | (bytes == 127) | (bytes == '"') | (bytes == '&') |
                 (bytes == '\'') | (bytes == '<') | (bytes == '>');
    }
    return (((Halves)found)[0] | ((Halves)found)[1]) == 0;
}

void ts_escape_xml(GString *out, const char *text, size_t size_bytes)
{
    if (is_long_and_plain_xml(text, size_bytes))
        ts_escape_none(out, text, size_bytes);
    else
        escape(out, text, size_bytes, XML, replace_xml);
}

REPLACE(replace_xml_content)
{
    if (*at == '>' && (out->len == 0 || out->str[out->len - 1] != ']'))
        ts_escape_none(out, at, 1);
    else
        replace_xml(out, at, text, end);
}

void ts_escape_xml_content(GString *out, const char *text, size_t size_bytes)
{
    escape(out, text, size_bytes, XML_CONTENT, replace_xml_content);
}

/* Whether the character would complete a comment's opener or closer, or a trigraph's "??". */
static bool completes_c_token(const char *at, const char *text)
{
    return at > text && ((*at == '/' && at[-1] == '*') || (*at == '*' && at[-1] == '/') ||
                         (*at == '?' && at[-1] == '?'));
}

REPLACE(replace_c)
{
    if (strchr("/*?", *at) && *at && !completes_c_token(at, text))
        g_string_append_c(out, *at);
    else if (*at == '"' || *at == '\\' || *at == '?')
        g_string_append_c(g_string_append_c(out, '\\'), *at);
    else
        g_string_append_printf(out, "\\%03o", (unsigned char)*at);
}

void ts_escape_c(GString *out, const char *text, size_t size_bytes)
{
    escape(out, text, size_bytes, C_STRING, replace_c);
}

REPLACE(replace_c_comment)
{
    if (completes_c_token(at, text))
        g_string_append_c(out, ' ');
    g_string_append_c(out, g_ascii_iscntrl(*at) ? ' ' : *at);
    /* A final backslash would join the next line, and a final star or slash the next token. */
    if (at + 1 == end && *at != '?')
        g_string_append_c(out, *at == '\\' ? '.' : ' ');
}

void ts_escape_c_comment(GString *out, const char *text, size_t size_bytes)
{
    escape(out, text, size_bytes, C_COMMENT, replace_c_comment);
}

REPLACE(replace_json)
{
    if (*at == '"' || *at == '\\')
        g_string_append_c(g_string_append_c(out, '\\'), *at);
    else if (*at == '\n' || *at == '\t')
        ts_escape_none(out, *at == '\n' ? "\\n" : "\\t", 2);
    else
        g_string_append_printf(out, "\\u%04x", (unsigned char)*at);
}

void ts_escape_json(GString *out, const char *text, size_t size_bytes)
{
    escape(out, text, size_bytes, JSON, replace_json);
}

REPLACE(replace_markdown)
{
    bool is_inside_word =
        at > text && at + 1 < end && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
    /* Mentions and addresses are found after backslashes are gone, but not across elements. */
    if (*at == '@' || *at == '#' || (*at == ':' && at + 1 < end && at[1] == '/') ||
        (*at == '.' && at - text >= 3 && memcmp(at - 3, "www", 3) == 0))
        g_string_append_printf(out, "<span>%c</span>", *at);
    else if (g_ascii_iscntrl(*at))
        g_string_append_c(out, ' ');
    else if (*at == '.' || *at == ':' || (*at == '_' && is_inside_word))
        g_string_append_c(out, *at);
    else
        g_string_append_c(g_string_append_c(out, '\\'), *at);
}

void ts_escape_markdown(GString *out, const char *text, size_t size_bytes)
{
    escape(out, text, size_bytes, MARKDOWN, replace_markdown);
}

void ts_escape_url(GString *out, const char *text, size_t size_bytes)
{
    g_autofree char *terminated = g_strndup(text ? text : "", size_bytes);
    g_string_append_uri_escaped(out, terminated, "/", FALSE);
}

REPLACE(replace_line)
{
    g_string_append_printf(out, "\\x%02x", (unsigned char)*at);
}

void ts_escape_line(GString *out, const char *text, size_t size_bytes)
{
    escape(out, text, size_bytes, LINE, replace_line);
}

static const struct {
    const char *name;
    TsEscape escape;
    const char *endings[4];
} languages[] = {
    {"xml", ts_escape_xml, {".xhtml", ".xml", ".svg", ".html"}},
    {"c", ts_escape_c, {".c", ".h"}},
    {"comment", ts_escape_c_comment, {NULL}},
    {"json", ts_escape_json, {".json", ".js", ".jsonl"}},
    {"markdown", ts_escape_markdown, {".md"}},
    {"url", ts_escape_url, {NULL}},
    {"line", ts_escape_line, {NULL}},
    {"raw", ts_escape_none, {NULL}},
};

TsEscape ts_escape_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (strcmp(languages[i].name, name) == 0)
            return languages[i].escape;
    return NULL;
}

TsEscape ts_escape_for_file(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(languages[i].endings); j++)
            if (languages[i].endings[j] && g_str_has_suffix(path, languages[i].endings[j]))
                return languages[i].escape;
    return ts_escape_line;
}
