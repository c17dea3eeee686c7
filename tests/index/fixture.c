#include "fixture.h"

char *index_with(const char *const *files, TsIndexOptions options, TsIndex *effort)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new();
    for (; *files; files += 2) {
        ts_test_write(files[0], files[1]);
        if (!g_str_has_prefix(files[0], "vendor/"))
            g_ptr_array_add(inputs, (char *)files[0]);
    }
    g_ptr_array_add(inputs, NULL);
    options.tree = ".";
    return describe_index((const char *const *)inputs->pdata, &options, effort);
}

char *index_of(const char *const *files)
{
    return index_with(files, (TsIndexOptions){.bodies = true}, NULL);
}

void ts_add_tests(TCase *tests)
{
    add_meaning_tests(tests);
    add_repair_tests(tests);
    add_batch_tests(tests);
    add_cache_tests(tests);
    add_scan_tests(tests);
}
