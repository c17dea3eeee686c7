/* Puts generated files in the output folder, and new stubs in the user's. */
#include "base/file.h"
#include "base/output.h"
#include "emit/emit.h"

#include <string.h>

static bool write_stub(const TsGenerated *file, const char *folder, TsDiagnostics *diagnostics)
{
    g_autofree char *path = g_build_filename(folder, file->name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) ||
           ts_file_replace(path, file->text->str, file->text->len, diagnostics);
}

static bool is_within(const char *inner, const char *outer)
{
    g_autofree char *inner_path = g_canonicalize_filename(inner, NULL);
    g_autofree char *outer_path = g_canonicalize_filename(outer, NULL);
    size_t length = strlen(outer_path);
    return g_str_has_prefix(inner_path, outer_path) && strchr("/", inner_path[length]);
}

bool ts_emit_write(const GPtrArray *files, const char *folder, const char *stubs_folder,
                   TsDiagnostics *diagnostics)
{
    if (stubs_folder && is_within(stubs_folder, folder)) {
        ts_failure(diagnostics,
                   "stubs are yours to keep, so '%s' must lie outside the output folder",
                   stubs_folder);
        return false;
    }
    g_autoptr(TsOutput) output = ts_output_open(folder, diagnostics);
    if (!output)
        return false;
    for (unsigned i = 0; i < files->len; i++) {
        const TsGenerated *file = files->pdata[i];
        if (!file->is_users)
            ts_output_write(output, file->name, file->text->str, file->text->len);
        else if (!write_stub(file, stubs_folder, diagnostics))
            return false;
    }
    return ts_output_commit(output);
}
