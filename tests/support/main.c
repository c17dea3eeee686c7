#include "support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    TIMEOUT_SECONDS = 300
};

static void enter_empty_folder(void)
{
    char name[] = "XXXXXX";
    ck_assert(g_mkdtemp(name) && chdir(name) == 0);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    g_autofree char *scratch = g_dir_make_tmp("tracesmith-test-XXXXXX", NULL);
    if (!scratch || chdir(scratch) != 0)
        return EXIT_FAILURE;
    g_autofree char *cache = g_build_filename(scratch, "cache", NULL);
    g_setenv("XDG_CACHE_HOME", cache, TRUE);

    g_autofree char *name = g_path_get_basename(argv[0]);
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    tcase_add_checked_fixture(tests, enter_empty_folder, NULL);
    ts_add_tests(tests);
    Suite *suite = suite_create(name);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failures = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
