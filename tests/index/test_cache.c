/* Only what changed is indexed again, and the result is that of a cold run. */
#include "fixture.h"

static const char header[] = "int f(void);\n";
static const char source[] = "int f(void);\nint f(void) { return 1; }\n";
static const char vendored[] = "#define CALL(x) x()\n";

static void count_progress(size_t done, size_t total, void *context)
{
    ck_assert_uint_le(done, total);
    *(size_t *)context = done;
}

/* Returns how many files were indexed. */
static size_t run_warm(const char *f_h, const char *f_c, const char *vendor_h)
{
    const char *const *files =
        FILES("f.h", f_h, "f.c", f_c, "vendor/v.h", vendor_h, "g.c",
              "#include \"f.h\"\n#include <v.h>\nint g(void) { return CALL(f); }\n");
    TsIndex effort;
    size_t done = 0;
    g_autofree char *warm = index_with(files,
                                       (TsIndexOptions){.bodies = true,
                                                        .cache_folder = "cache",
                                                        .progress = count_progress,
                                                        .progress_context = &done},
                                       &effort);
    g_autofree char *cold = index_of(files);
    ck_assert_str_eq(warm, cold);
    ck_assert_uint_eq(done, effort.indexed_count);
    return effort.indexed_count;
}

START_TEST(only_changes_are_indexed)
{
    static const char moved[] = "\n\nint f(void) { return 2; }\n";
    ck_assert_uint_eq(run_warm(header, source, vendored), 3);
    ck_assert_uint_eq(run_warm(header, source, vendored), 0);
    ck_assert_uint_eq(run_warm(header, moved, vendored), 1);
    ck_assert_uint_eq(run_warm("\nint f(void);\n", moved, vendored), 2);
    ck_assert_uint_eq(run_warm("\nint f(void);\n", moved, "#define CALL(x) 0\n"), 2);
}
END_TEST

START_TEST(a_damaged_cache_is_rebuilt)
{
    run_warm(header, source, vendored);
    g_autofree char *bytes = NULL;
    gsize size;
    ck_assert(g_file_get_contents("cache/index", &bytes, &size, NULL));
    const gsize places[] = {0, 20, size / 2, size - 12};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        bytes[places[i]] ^= 0x55;
        ck_assert(g_file_set_contents("cache/index", bytes, (gssize)size, NULL));
        bytes[places[i]] ^= 0x55;
        ck_assert_uint_gt(run_warm(header, source, vendored), 0);
    }
    ck_assert(g_file_set_contents("cache/index", bytes, (gssize)size - 30, NULL));
    ck_assert_uint_eq(run_warm(header, source, vendored), 1);
}
END_TEST

START_TEST(a_changed_system_header_empties_the_cache)
{
    const char *const *files = FILES("a.c", "#include <level.h>\n#if LEVEL\nint on;\n#endif\n");
    TsIndexOptions options = {.cache_folder = "cache", .compiler_flags = FILES("-isystem.system")};
    ts_test_write(".system/level.h", "#define LEVEL 0\n");
    g_autofree char *before = index_with(files, options, NULL);
    ts_test_write(".system/level.h", "#define LEVEL 10\n");
    g_autofree char *after = index_with(files, options, NULL);
    ck_assert_lacks(before, "on defines");
    ck_assert_contains(after, "on defines");
}
END_TEST

START_TEST(an_unwritable_cache_costs_a_warning)
{
    ts_test_write("file", "");
    g_autofree char *index =
        index_with(FILES("a.c", "int a;\n"), (TsIndexOptions){.cache_folder = "file/cache"}, NULL);
    ck_assert_contains(index, "warning: cannot write file/cache/index");
    ck_assert_contains(index, "a.c:1:5 a defines");
}
END_TEST

void add_cache_tests(TCase *tests)
{
    tcase_add_test(tests, only_changes_are_indexed);
    tcase_add_test(tests, a_damaged_cache_is_rebuilt);
    tcase_add_test(tests, a_changed_system_header_empties_the_cache);
    tcase_add_test(tests, an_unwritable_cache_costs_a_warning);
}
