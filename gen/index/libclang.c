#include "index/libclang.h"

#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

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
    void *library = dlopen(TS_LIBCLANG_PATH, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        void *function = library ? dlsym(library, functions[i].name) : NULL;
        if (!function)
            return g_strdup_printf("cannot load libclang: %s", dlerror());
        memcpy((char *)clang + functions[i].offset, &function, sizeof function);
    }
    return NULL;
}

/* Clang touches hundreds of megabytes once. Huge pages spare most of the page faults. */
static void grow_heap_in_huge_pages(void)
{
#ifdef __GLIBC__
    enum {
        RESERVE_BYTES = 1 << 30,
        LARGEST_MMAP_THRESHOLD = 32 << 20
    };
    mallopt(M_MMAP_THRESHOLD, LARGEST_MMAP_THRESHOLD);
    mallopt(M_TRIM_THRESHOLD, G_MAXINT);
    mallopt(M_TOP_PAD, RESERVE_BYTES);
    char *start = sbrk(0);
    void *volatile block = malloc(LARGEST_MMAP_THRESHOLD / 2);
    free(block);
    madvise(start, (size_t)((char *)sbrk(0) - start), MADV_HUGEPAGE);
#endif
}

CXTranslationUnit ts_clang_parse(const TsClang *clang, const TsClangInput *input)
{
    // A crash is to end the worker, not to leave it running with a damaged heap.
    g_setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", TRUE);
    g_setenv("LIBCLANG_NOTHREADS", "1", TRUE);
    grow_heap_in_huge_pages();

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
