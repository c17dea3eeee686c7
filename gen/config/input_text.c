/* Turns an input file into the text that every later stage reads. */
#include "base/file.h"
#include "config/inputs.h"
#include "config/paths.h"
#include "config/text.h"

#include <string.h>
#include <sys/stat.h>

enum {
    MAX_INPUT_BYTES = 256 << 20
};

/* A shell for each file would add half to a filter's time, so a program and plain words get none.
 */
static char **filter_command(const char *filter, const char *path)
{
    g_auto(GStrv) words = NULL;
    g_autofree char *program = NULL;
    if (g_regex_match_simple("^[\\w./-]++( ([\\w./,:=+ -]|'[^']*+')*+)?\\z", filter, 0, 0) &&
        g_shell_parse_argv(filter, NULL, &words, NULL))
        program = g_find_program_in_path(words[0]);
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    g_strv_builder_add(command, program ? program : "/bin/sh");
    g_autofree char *script = g_strconcat(filter, " \"$1\"", NULL);
    const char *for_shell[] = {"-c", script, "sh", NULL};
    for (const char **word = program ? (const char **)words + 1 : for_shell; *word; word++)
        g_strv_builder_add(command, *word);
    g_strv_builder_add(command, path);
    return g_strv_builder_end(command);
}

/* The filter is the user's own command line. The file's name is only ever an argument of it. */
static TsText *run_filter(const TsInput *input, const char *filter, TsArena *arena,
                          TsDiagnostics *diagnostics)
{
    g_auto(GStrv) command = filter_command(filter, input->path);
    g_autofree char *output = NULL;
    g_autoptr(GError) error = NULL;
    int status;
    /* With these flags GLib need not fork this whole process for each file. */
    GSpawnFlags flags = G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CLOEXEC_PIPES;
    if (!g_spawn_sync(NULL, command, NULL, flags, NULL, NULL, &output, NULL, &status, &error) ||
        !g_spawn_check_wait_status(status, &error)) {
        ts_failure(diagnostics, "the filter '%s' failed on '%s': %s", filter, input->given_path,
                   error->message);
        return NULL;
    }
    if (strlen(output) > MAX_INPUT_BYTES) {
        ts_failure(diagnostics, "the filter '%s' made more than %d MiB of '%s'", filter,
                   MAX_INPUT_BYTES >> 20, input->given_path);
        return NULL;
    }
    TsText *text = TS_NEW(arena, TsText, 1);
    *text = (TsText){input->given_path, ts_arena_strdup(arena, output), strlen(output)};
    return text;
}

static void replace_invalid(TsText *text, const char *invalid, TsArena *arena,
                            TsDiagnostics *diagnostics)
{
    bool is_binary = strlen(text->text) != text->size_bytes;
    uint32_t offset = is_binary ? 0 : (uint32_t)(invalid - text->text);
    g_autofree char *valid =
        g_utf8_make_valid(text->text, is_binary ? 0 : (gssize)text->size_bytes);
    text->text = ts_arena_strdup(arena, valid);
    text->size_bytes = strlen(valid);
    ts_warning(diagnostics, ((TsLocation){text, offset, 1}),
               "%s; name its encoding in INPUT_ENCODING or INPUT_FILE_ENCODING",
               is_binary ? "the file is left out, as it holds zero bytes like UTF-16"
                         : "the file is not UTF-8");
}

static bool is_plain_ascii(const char *eight_bytes)
{
    uint64_t chunk;
    memcpy(&chunk, eight_bytes, sizeof chunk);
    return !((chunk | (chunk - UINT64_C(0x0101010101010101))) & UINT64_C(0x8080808080808080));
}

/* GLib checks single bytes, which took a twentieth of all reading, so it gets only what lies
 * between the runs of ASCII. */
static bool is_utf8(const TsText *text, const char **invalid)
{
    const char *end = text->text + text->size_bytes;
    for (const char *at = text->text, *stop; at < end; at = stop) {
        while (end - at >= 8 && is_plain_ascii(at))
            at += 8;
        for (stop = at + MIN(end - at, 8); *stop & 0x80;)
            stop++;
        if (!g_utf8_validate_len(at, (size_t)(stop - at), invalid))
            return false;
    }
    return true;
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
    struct stat status;
    size_t disk_bytes = !*filter && stat(path, &status) == 0 ? (size_t)status.st_size : SIZE_MAX;
    /* A byte order mark overrules the settings. That of UTF-8 was dropped in reading. */
    if (ts_text_is_utf16(text))
        encoding = "UTF-16";
    bool is_converted = g_ascii_strcasecmp(encoding, "UTF-8") != 0 &&
                        disk_bytes != text->size_bytes + strlen("\uFEFF");
    const char *as_read = text->text, *invalid;
    if (is_converted && !ts_text_convert(text, encoding, arena, diagnostics))
        return false;
    if (!is_utf8(text, &invalid))
        replace_invalid(text, invalid, arena, diagnostics);
    ts_text_unify_line_ends(text);
    input->text = text->text;
    input->length = text->size_bytes;
    input->differs_from_disk = text->text != as_read || disk_bytes != text->size_bytes;
    return true;
}
