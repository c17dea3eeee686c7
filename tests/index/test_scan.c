/* The scan reads files that no compiler has vetted, so any text must do. */
#include "fixture.h"

#include "index/scan.h"

START_TEST(any_tokens_can_be_scanned)
{
    g_auto(GStrv) pieces = g_strsplit(
        "a B API :: < > ( ) { } [ ] ; , : = * & ~ . 1 \"C\" namespace class enum using "
        "template operator typedef extern const int public decltype __attribute__ final "
        "\n#if\tA\n \n#ifndef\tB\n \n#define\tB\n \n#else\n \n#endif\n \n#include\t<a>\n \n#",
        " ", -1);
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(TsArena) arena = ts_arena_new();
    for (int round = 0; round < 20000; round++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int i = g_rand_int_range(random, 0, 24); i > 0; i--)
            g_string_append_printf(text, "%s ",
                                   pieces[g_rand_int_range(random, 0, (int)g_strv_length(pieces))]);
        TsScan scan = ts_scan(arena, text->str, text->len, false);
        bool is_sound = true;
        for (size_t i = 0; i < scan.body_count; i++)
            is_sound &=
                text->str[scan.bodies[i].start - 1] == '{' && scan.bodies[i].end < text->len;
        for (size_t i = 0; i < scan.declaration_count; i++)
            is_sound &= scan.declarations[i].word < scan.word_count;
        if (!is_sound)
            ck_abort_msg("the scan of '%s' points outside it", text->str);
        ts_arena_reset(arena);
    }
}
END_TEST

START_TEST(only_bodies_that_decide_nothing_are_spared)
{
    static const char text[] = "constexpr int a() { return 1; }\n"
                               "auto b() { return 2; }\n"
                               "int c() {\n#define THREE 3\nreturn THREE; }\n"
                               "struct S { int n, m; S() : n{4}, m(5) { spared(); } };\n"
                               "SUITE(x) { int d(); }\n";
    g_autoptr(TsArena) arena = ts_arena_new();
    TsScan scan = ts_scan(arena, text, strlen(text), false);
    ck_assert_uint_eq(scan.body_count, 1);
    ck_assert(g_str_has_prefix(text + scan.bodies[0].start, " spared(); }"));
}
END_TEST

void add_scan_tests(TCase *tests)
{
    tcase_add_test(tests, any_tokens_can_be_scanned);
    tcase_add_test(tests, only_bodies_that_decide_nothing_are_spared);
}
