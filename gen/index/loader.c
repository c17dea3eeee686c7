#include "index/loader.h"

#include "base/parallel.h"

#include <dlfcn.h>
#include <glib.h>
#include <link.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FLAGS = RTLD_LAZY | RTLD_LOCAL,
    /* The loader cannot map or protect anything during one call. */
    STEP_BYTES = 256 << 10,
    POLL_MICROSECONDS = 200,
};

typedef struct {
    const char *path;
    atomic_bool is_over;
} Load;

/* One look at the process's libraries, for the first large one that has not been seen. */
typedef struct {
    size_t seen_count;
    size_t count;
    uintptr_t start, end; /* of what is to be relocated in it */
} Search;

static int find_relocated_part(struct dl_phdr_info *library, G_GNUC_UNUSED size_t size, void *data)
{
    Search *search = data;
    if (search->count++ < search->seen_count)
        return false;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &library->dlpi_phdr[i];
        if (part->p_type == PT_GNU_RELRO && part->p_memsz > STEP_BYTES) {
            search->start = library->dlpi_addr + part->p_vaddr;
            search->end = search->start + part->p_memsz;
            return true;
        }
    }
    return false;
}

/* A library is listed once it is mapped, long before it is relocated. Populating changes no byte,
 * and fails harmlessly on an older kernel or if the loader was first. */
static void populate_until_over(const Load *load)
{
    for (size_t seen_count = 0; !load->is_over;) {
        Search search = {.seen_count = seen_count};
        if (!dl_iterate_phdr(find_relocated_part, &search))
            g_usleep(POLL_MICROSECONDS);
        seen_count = search.count;
#ifdef MADV_POPULATE_WRITE
        uintptr_t at = search.start - search.start % (uintptr_t)getpagesize();
        for (; at < search.end; at += STEP_BYTES)
            madvise(GSIZE_TO_POINTER(at), MIN(STEP_BYTES, search.end - at), MADV_POPULATE_WRITE);
#endif
    }
}

static void take_part(size_t index, G_GNUC_UNUSED unsigned thread, void *context)
{
    Load *load = context;
    if (index > 0) {
        populate_until_over(load);
        return;
    }
    dlopen(load->path, FLAGS);
    load->is_over = true;
}

void *ts_library_load(const char *path)
{
    if (!dlopen(path, FLAGS | RTLD_NOLOAD))
        ts_parallel_for(2, take_part, &(Load){path, false});
    /* After a failure, this gives the calling thread its `dlerror`. */
    return dlopen(path, FLAGS);
}
