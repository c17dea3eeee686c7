#include "fuzz.h"

#include <libxml/parser.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *folder;

static void remove_folder(void)
{
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; files && (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        unlink(path);
    }
    rmdir(folder);
}

const char *fuzz_file(TsArena *arena, const char *name, const char *data, size_t size)
{
    if (!folder) {
        folder = g_dir_make_tmp("tracesmith-fuzz-XXXXXX", NULL);
        atexit(remove_folder);
    }
    const char *path = ts_arena_printf(arena, "%s/%s", folder, name);
    unlink(path);
    if (!g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0666, NULL))
        abort();
    return path;
}

void fuzz_expect_xml(const char *fragment)
{
    g_autofree char *text = g_strconcat("<r>", fragment ? fragment : "", "</r>", NULL);
    xmlDoc *document = xmlReadMemory(text, (int)strlen(text), NULL, "UTF-8", XML_PARSE_HUGE);
    if (!document)
        abort();
    xmlFreeDoc(document);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_setenv("TRACESMITH_JOBS", "1", FALSE);
    g_autoptr(TsArena) arena = ts_arena_new();
    g_autoptr(TsDiagnostics) diagnostics = ts_diagnostics_new_collector();
    /* A block of its own, so that the sanitizer sees a read past its end. */
    g_autofree char *copy = memcpy(g_malloc0(size + 1), size ? (const char *)data : "", size);
    fuzz(arena, &(TsText){"input.c", copy, size}, diagnostics);
    return 0;
}
