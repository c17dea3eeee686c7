#include "index/libclang.h"

#include "base/heap.h"
#include "index/loader.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

char *ts_clang_load(TsClang *clang)
{
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define ROW(name) {"clang_" #name, offsetof(TsClang, name)},
        TS_LIBCLANG_FUNCTIONS(ROW)
#undef ROW
    };
    void *library = ts_library_load(TS_LIBCLANG_PATH);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *function = library ? dlsym(library, functions[i].name) : NULL;
        if (!function)
            return g_strdup_printf("cannot load libclang: %s", dlerror());
        memcpy((char *)clang + functions[i].offset, &function, sizeof function);
    }
    return NULL;
}

CXTranslationUnit ts_clang_parse(const TsClang *clang, const TsClangInput *input)
{
    // A crash is to end the worker, not to leave it running with a damaged heap.
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
    ts_heap_expect_growth();

    g_autofree const char **flags = g_new(const char *, input->flag_count + 1);
    flags[0] = "-resource-dir=" TS_CLANG_RESOURCE_DIR;
    for (size_t i = 0; i < input->flag_count; i++)
        flags[i + 1] = input->flags[i];
    CXTranslationUnit unit = NULL;
    clang->parseTranslationUnit2(clang->createIndex(0, 0), input->path, flags,
                                 (int)input->flag_count + 1, input->files,
                                 (unsigned)input->file_count, input->options, &unit);
    return unit;
}

char *ts_clang_take(const TsClang *clang, CXString string)
{
    const char *text = clang->getCString(string);
    char *copy = g_strdup(text ? text : "");
    clang->disposeString(string);
    return copy;
}
