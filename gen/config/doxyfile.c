#include "config/doxyfile.h"

#include "base/file.h"
#include "config/text.h"

#include <string.h>

enum {
    MAX_FILE_BYTES = 16 << 20,
    MAX_INCLUDE_DEPTH = 16,
    MAX_INCLUDED_FILES = 256
};

typedef struct {
    TsArena *arena;
    TsDiagnostics *diagnostics;
    TsList *assignments;
    TsStrings include_path;
    const char *encoding;
    unsigned depth;
    unsigned file_count;
} Reader;

static bool read_file(Reader *reader, const char *path);

static const char *skip_blanks(const char *at)
{
    return at + strspn(at, " \t");
}

/* Appends the variable at `$(NAME)` and returns its end, or returns NULL. */
static const char *expand_variable(GString *value, const char *at)
{
    if (at[0] != '$' || at[1] != '(')
        return NULL;
    const char *end = at + 2;
    while (g_ascii_isalnum(*end) || *end == '_' || *end == '.' || *end == '-')
        end++;
    if (*end != ')' || end == at + 2)
        return NULL;
    g_autofree char *name = g_strndup(at + 2, (size_t)(end - at - 2));
    const char *content = g_getenv(name);
    g_string_append(value, content ? content : "");
    return end + 1;
}

/* Reads to the end of the last continued line. A hash sign within a word, as in `C#`, is text. */
static const char *read_value(GString *value, const char *at, bool *is_quoted)
{
    while (*at && *at != '\n') {
        const char *next = *at == '\\' ? skip_blanks(at + 1) : NULL;
        if (next && (*next == '\n' || *next == '\0')) {
            g_string_append_c(value, ' ');
            at = skip_blanks(next + (*next == '\n'));
        } else if (*at == '#' && !*is_quoted && (g_ascii_isspace(at[-1]) || !value->len)) {
            at += strcspn(at, "\n");
        } else if ((next = expand_variable(value, at)) != NULL) {
            at = next;
        } else {
            size_t length = at[0] == '\\' && at[1] == '"' ? 2 : 1;
            *is_quoted ^= *at == '"';
            g_string_append_len(value, at, (gssize)length);
            at += length;
        }
    }
    return at;
}

void ts_doxyfile_split(TsArena *arena, const char *value, const char *separators, TsStrings *items)
{
    g_autoptr(GString) item = g_string_new(NULL);
    bool is_quoted = false;
    for (const char *at = value;; at++) {
        if (!*at || (!is_quoted && strchr(separators, *at))) {
            if (item->len)
                ts_strings_add(arena, items, ts_arena_strdup(arena, item->str));
            g_string_truncate(item, 0);
        } else if (*at == '"') {
            is_quoted = !is_quoted;
        } else {
            at += at[0] == '\\' && at[1] == '"';
            g_string_append_c(item, *at);
        }
        if (!*at)
            return;
    }
}

static bool include_file(Reader *reader, const char *name, TsLocation location)
{
    const char *path = name;
    for (size_t i = 0; i < reader->include_path.count && !g_file_test(path, G_FILE_TEST_EXISTS);)
        path = ts_arena_printf(reader->arena, "%s/%s", reader->include_path.items[i++], name);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        ts_error(reader->diagnostics, location, "cannot find the included file '%s'", name);
        return false;
    }
    if (reader->depth >= MAX_INCLUDE_DEPTH || ++reader->file_count > MAX_INCLUDED_FILES) {
        ts_error(reader->diagnostics, location,
                 "more than %d levels or %d files of @INCLUDE; does '%s' include itself?",
                 MAX_INCLUDE_DEPTH, MAX_INCLUDED_FILES, name);
        return false;
    }
    reader->depth++;
    bool is_read = read_file(reader, path);
    reader->depth--;
    return is_read;
}

static bool act_on(Reader *reader, TsAssignment *assignment)
{
    TsStrings name = {0};
    if (strcmp(assignment->key, "DOXYFILE_ENCODING") == 0) {
        ts_doxyfile_split(reader->arena, assignment->value, "", &name);
        reader->encoding = name.count ? name.items[0] : "UTF-8";
    } else if (strcmp(assignment->key, "@INCLUDE_PATH") == 0) {
        ts_doxyfile_split(reader->arena, assignment->value, " \t", &reader->include_path);
    } else if (strcmp(assignment->key, "@INCLUDE") == 0) {
        ts_doxyfile_split(reader->arena, assignment->value, "", &name);
        return !name.count || include_file(reader, name.items[0], assignment->location);
    } else {
        ts_list_add(reader->arena, reader->assignments, assignment);
    }
    return true;
}

static bool store_value(Reader *reader, TsAssignment *assignment, char *value)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text =
        g_convert(g_strstrip(value), -1, "UTF-8", reader->encoding, NULL, NULL, &error);
    if (!text) {
        ts_error(reader->diagnostics, assignment->location,
                 "cannot read this value as %s; set DOXYFILE_ENCODING above it: %s",
                 reader->encoding, error->message);
        return false;
    }
    assignment->value = ts_arena_strdup(reader->arena, text);
    return true;
}

/* Reads the line at @p at and those that continue it. Returns their end, or NULL after an error. */
static const char *read_assignment(Reader *reader, const TsText *text, const char *at)
{
    size_t length = strcspn(at, " \t\n+=");
    TsAssignment *assignment = TS_NEW(reader->arena, TsAssignment, 1);
    g_autofree char *key = g_ascii_strup(at, (gssize)length);
    assignment->key = ts_arena_strdup(reader->arena, key);
    assignment->location = (TsLocation){text, (uint32_t)(at - text->text), (uint32_t)length};
    const char *sign = skip_blanks(at + length);
    assignment->appends = *sign == '+';
    sign += assignment->appends;
    if (*sign != '=' || !length) {
        ts_warning(reader->diagnostics, assignment->location,
                   "this line is ignored, as it is not 'KEY = value'");
        return at + strcspn(at, "\n");
    }
    g_autoptr(GString) value = g_string_new(NULL);
    bool is_quoted = false;
    const char *end = read_value(value, skip_blanks(sign + 1), &is_quoted);
    if (is_quoted)
        ts_warning(reader->diagnostics, assignment->location, "a quotation mark is not closed");
    return store_value(reader, assignment, value->str) && act_on(reader, assignment) ? end : NULL;
}

static bool read_file(Reader *reader, const char *path)
{
    TsText *text = ts_file_read(reader->arena, path, MAX_FILE_BYTES, reader->diagnostics);
    if (!text)
        return false;
    bool is_utf16 = ts_text_is_utf16(text);
    if (is_utf16 && !ts_text_convert(text, "UTF-16", reader->arena, reader->diagnostics))
        return false;
    if (strlen(text->text) != text->size_bytes) {
        TsText named = {.path = path};
        ts_error(reader->diagnostics, ((TsLocation){&named, 0, 0}),
                 "the file holds zero bytes; if it is UTF-16, save it as UTF-8");
        return false;
    }
    ts_text_unify_line_ends(text);
    for (const char *at = text->text; at && *(at += strspn(at, " \t\n"));) {
        reader->encoding = is_utf16 ? "UTF-8" : reader->encoding;
        at = *at == '#' ? at + strcspn(at, "\n") : read_assignment(reader, text, at);
    }
    return ts_diagnostics_exit(reader->diagnostics) == TS_EXIT_FINE;
}

bool ts_doxyfile_read(TsArena *arena, const char *path, TsList *assignments,
                      TsDiagnostics *diagnostics)
{
    Reader reader = {arena, diagnostics, assignments, .encoding = "UTF-8"};
    return read_file(&reader, path);
}
