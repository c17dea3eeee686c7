/* Turns an input file into the text that every later stage reads. */
#include "base/file.h"
#include "config/inputs.h"
#include "config/paths.h"

#include <string.h>
#include <sys/stat.h>

enum {
    MAX_INPUT_BYTES = 256 << 20
};

/* The filter is the user's own command line. The file's name is only ever an argument of it. */
static TsText *run_filter(const TsInput *input, const char *filter, TsArena *arena,
                          TsDiagnostics *diagnostics)
{
    g_autofree char *script = g_strconcat(filter, " \"$1\"", NULL);
    const char *arguments[] = {"/bin/sh", "-c", script, "sh", input->path, NULL};
    g_autofree char *output = NULL;
    g_autoptr(GError) error = NULL;
    int status;
    if (!g_spawn_sync(NULL, (char **)arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                      &status, &error) ||
        !g_spawn_check_wait_status(status, &error)) {
        ts_failure(diagnostics, "the filter '%s' failed on '%s': %s", filter, input->given_path,
                   error->message);
        return NULL;
    }
    TsText *text = TS_NEW(arena, TsText, 1);
    *text = (TsText){input->given_path, ts_arena_strdup(arena, output), strlen(output)};
    return text;
}

static bool convert(TsText *text, const char *encoding, TsArena *arena, TsDiagnostics *diagnostics)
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

static void replace_invalid(TsText *text, const char *invalid, TsArena *arena,
                            TsDiagnostics *diagnostics)
{
    uint32_t offset = (uint32_t)(invalid - text->text);
    bool is_binary = strlen(text->text) != text->size_bytes;
    g_autofree char *valid =
        g_utf8_make_valid(text->text, is_binary ? 0 : (gssize)text->size_bytes);
    text->text = ts_arena_strdup(arena, valid);
    text->size_bytes = strlen(valid);
    ts_warning(diagnostics, ((TsLocation){text, offset, 1}),
               "%s; name its encoding in INPUT_ENCODING or INPUT_FILE_ENCODING",
               is_binary ? "the file is left out, as it holds zero bytes like UTF-16"
                         : "the file is not UTF-8");
}

static void unify_line_ends(TsText *text)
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

bool ts_input_load(TsInput *input, TsArena *arena, const TsConfig *config,
                   TsDiagnostics *diagnostics)
{
    input->text = "";
    input->length = 0;
    if (input->kind == TS_INPUT_SCHEMA)
        return true;
    const char *filter = ts_path_rule(config->filter_patterns, input->path, config->input_filter);
    const char *encoding =
        ts_path_rule(config->input_file_encoding, input->path, config->input_encoding);
    const char *path = strcmp(input->given_path, "-") == 0 ? input->path : input->given_path;
    TsText *text = *filter ? run_filter(input, filter, arena, diagnostics)
                           : ts_file_read(arena, path, MAX_INPUT_BYTES, diagnostics);
    if (!text)
        return false;
    const char *as_read = text->text, *invalid;
    if (g_ascii_strcasecmp(encoding, "UTF-8") != 0 && !convert(text, encoding, arena, diagnostics))
        return false;
    if (!g_utf8_validate_len(text->text, text->size_bytes, &invalid))
        replace_invalid(text, invalid, arena, diagnostics);
    unify_line_ends(text);
    struct stat status;
    input->text = text->text;
    input->length = text->size_bytes;
    input->differs_from_disk = *filter || text->text != as_read || stat(path, &status) != 0 ||
                               (size_t)status.st_size != text->size_bytes;
    return true;
}
