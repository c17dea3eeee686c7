/* What the Check suites share. Each test runs in its own process, in its own empty folder. */
#ifndef TS_TESTS_SUPPORT_H
#define TS_TESTS_SUPPORT_H

#include <check.h>
#include <glib.h>
#include <string.h>

/* Each suite defines this, and adds its tests with tcase_add_test(). */
void ts_add_tests(TCase *tests);

/* Writes a file, and the folders above it. */
void ts_test_write(const char *path, const char *text);

/* The caller frees the text. */
char *ts_test_read(const char *path);

#define ck_assert_contains(text, part) \
    ck_assert_msg(strstr((text), (part)), "'%s' is not in:\n%.3000s", (part), (text))
#define ck_assert_lacks(text, part) \
    ck_assert_msg(!strstr((text), (part)), "'%s' is in:\n%.3000s", (part), (text))

#endif
