#include "source/project.h"

#define EXPAND "MACRO_EXPANSION = YES\n"

/* Settings, code and outline. */
static const char *const cases[][3] = {
    {"PREDEFINED = A B=2",
     "#if A && B * 3 >> 1 == 3 && !defined C\nint a;\n#elif 1\nint b;\n#endif", "variable [int] a"},
    {"",
     "#if 0\n#if 1\nint a;\n#else\nint b;\n#endif\n#elif 1 / 0 || (0 ? 0 : -1 < 0)\nint c;\n#endif",
     "variable [int] c"},
    {"PREDEFINED = A B:=1",
     "#undef A\n#undef B\n#ifdef A\nint a;\n#endif\n#ifdef B\nint b;\n#endif", "variable [int] b"},
    {"", "#ifndef A_H\n#define A_H\n#define V(a) (a + 1)\n#if V(1) == 2\nint a;\n#endif\n#endif",
     "macro V(a) (a + 1) takes a; variable [int] a"},
    {"ENABLE_PREPROCESSING = NO", "#define A\n#if 0\nint a;\n#endif", "variable [int] a"},
    /* Only the compiler can decide these. */
    {"", "#ifdef _WIN32\nint a;\n#elif __GNUC__ > 4\nint b;\n#else\nint c;\n#endif",
     "variable [int] a if defined(_WIN32); variable [int] b if !defined(_WIN32) && __GNUC__ > 4; "
     "variable [int] c if !defined(_WIN32) && !(__GNUC__ > 4)"},
    {"PREDEFINED = _WIN32", "#ifdef _WIN32\nint a;\n#else\nint b;\n#endif", "variable [int] a"},
    {"", "#if defined(_WIN32) && defined(MINE)\nint a;\n#endif\n#ifdef __DOXYGEN__\nint b;\n#endif",
     ""},
    {"", "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint a;\n#ifdef __cplusplus\n}\n#endif",
     "variable [int] a"},
    {"",
     "#ifdef _WIN32\n#define E 1\nint f(long a)\n#else\nint f(int a)\n#endif\n{ }\n#if E\nint "
     "b;\n#endif",
     "macro E 1 if defined(_WIN32); function [int] f(int a) takes a if !defined(_WIN32)"},
    {"", "enum e { A,\n#ifdef __linux__\nB,\n#endif\nC };",
     "enum e; value e.A; value e.B if defined(__linux__); value e.C"},
    {"",
     "#ifdef __cplusplus\nextern \"C\" {\n#endif\nint a;\n#ifdef __cplusplus\n}\nint b;\n#endif",
     "variable [int] a; variable [int] b if defined(__cplusplus)"},
    {"", "#ifdef _WIN32\n/** @cond */\nint a;\n#endif\nint b;", "variable [int] b"},
    {"ENABLED_SECTIONS = ON",
     "#define K 1\n/// \\cond\n#define A 1\n#undef K\n/** @endcond */ /** @cond ON */\n#define B "
     "1\n"
     "#if K && B && !A\nint a;\n#endif",
     "macro K 1; macro A 1 /// \\cond; macro B 1 /** @endcond */ /** @cond ON */; variable [int] "
     "a"},
    /* Expansion */
    {EXPAND "PREDEFINED = API",
     "class API W { public: API ~W(); int API *p = API; void f() API { } };",
     "class W; function W.~W(); variable [int *] W.p = 1; function [void] W.f() 1"},
    {"PREDEFINED = API=", "API int f();", "function [API int] f()"},
    {EXPAND "PREDEFINED = API= \"GET(t, n)=t get_##n(const char *s = #n)\"", "API GET(int, x);",
     "function [int] get_x(const char *s = \"x\") takes s"},
    {EXPAND "EXPAND_ONLY_PREDEF = YES\nEXPAND_AS_DEFINED = A",
     "#define A int\n#define B int\nA f(B b);",
     "macro A int; macro B int; function [int] f(B b) takes b"},
    {EXPAND "PREDEFINED = \"F(a, ...)=void a(int, ## __VA_ARGS__)\" G=F x=x",
     "G(f); F(g, char x, long);",
     "function [void] f(int) takes ; function [void] g(int, char x, long) takes ,x,"},
    {EXPAND "PREDEFINED = \"EACH=for (;;) {\"", "void f() { EACH } } int a;",
     "function [void] f(); variable [int] a"},
};

START_TEST(directives_decide_what_is_declared)
{
    g_autofree char *outline = outline_of("a.h", cases[_i][1], cases[_i][0]);
    ck_assert_str_eq(outline, cases[_i][2]);
}
END_TEST

static const char *const include_cases[][2] = {
    {"", "variable [int] near; variable [int] far if FAR"},
    {"INPUT = a.c", "variable [int] near"},
    {"INCLUDE_PATH = include\nINPUT = a.c", "variable [int] near; variable [int] far"},
    {"SEARCH_INCLUDES = NO", ""},
    {NULL, "variable [int] near; variable [int] far"},
};

START_TEST(macros_come_from_the_headers_that_are_found)
{
    ts_test_write("near.h", "#include \"inner.h\"\n");
    ts_test_write("inner.h", "#include \"near.h\"\n#define NEAR 1\n");
    ts_test_write("other.h", "#define OTHER 1\n");
    ts_test_write("user.c", "#include \"other.h\"\n");
    ts_test_write("include/lib/far.h", "#define FAR 1\n");
    g_autofree char *outline = outline_of(
        "a.c",
        "#if NEAR\nint early;\n#endif\n#include \"near.h\"\n#include <lib/far.h>\n"
        "#if NEAR\nint near;\n#endif\n#if FAR\nint far;\n#endif\n#if OTHER\nint other;\n#endif\n",
        include_cases[_i][0]);
    ck_assert_str_eq(outline, include_cases[_i][1]);
}
END_TEST

START_TEST(both_sides_are_read_where_an_unfound_input_decides)
{
    ts_test_write("lib/build.h", "#include \"lib/config.h\"\n");
    ts_test_write("lib/config.h", "#define CBC\n#define GONE\n#undef GONE\n");
    g_autofree char *outline =
        outline_of("lib/a.h",
                   "#include \"lib/build.h\"\n#ifdef CBC\nint a;\n#else\nint b;\n#endif\n"
                   "#ifdef GONE\nint c;\n#endif\n",
                   "RECURSIVE = YES");
    ck_assert_str_eq(outline,
                     "variable [int] a if defined(CBC); variable [int] b if !defined(CBC)");
}
END_TEST

START_TEST(an_include_within_braces_supplies_members)
{
    ts_test_write("colours.def", "X(RED) X(GREEN)\n");
    g_autofree char *outline =
        outline_of("a.h", "enum e {\n#define X(n) C_##n,\n#include \"colours.def\"\n};", EXPAND);
    ck_assert_str_eq(outline, "enum e; macro X(n) C_##n, takes n; value e.C_RED; value e.C_GREEN");
}
END_TEST

START_TEST(without_a_doxyfile_macros_that_open_scopes_are_expanded)
{
    ts_test_write("base.h", "#define OPEN namespace lib {\n#define CLOSE }\n#define API extern\n");
    g_autofree char *outline =
        outline_of("a.h", "#include \"base.h\"\nOPEN API int a; CLOSE int b;", NULL);
    ck_assert_str_eq(outline, "namespace lib; variable [API int] lib.a; variable [int] b");
}
END_TEST

START_TEST(without_a_doxyfile_macros_that_write_declarations_are_expanded)
{
    ts_test_write(
        "base.h",
        "#define COLOURS(X) X(RED) X(GREEN)\n#define VALUE(n) n,\n#define GET(n) int get_##n()\n"
        "#define PAIR(a) {a, a}\n#define SIZE long\n#define TEST(n) int n##_seen; void n()\n");
    g_autofree char *outline =
        outline_of("a.h",
                   "#include \"base.h\"\nenum e { COLOURS(VALUE) }; class C { GET(x); };\n"
                   "SIZE a[][2] = {PAIR(1)}; TEST(adds) { }",
                   NULL);
    ck_assert_str_eq(
        outline, "enum e; value e.RED; value e.GREEN; class C; private function [int] C.get_x(); "
                 "variable [SIZE] a[][2] = {PAIR(1)}; function [TEST] adds");
}
END_TEST

void add_preprocessor_tests(TCase *tests)
{
    tcase_add_loop_test(tests, directives_decide_what_is_declared, 0, G_N_ELEMENTS(cases));
    tcase_add_loop_test(tests, macros_come_from_the_headers_that_are_found, 0,
                        G_N_ELEMENTS(include_cases));
    tcase_add_test(tests, both_sides_are_read_where_an_unfound_input_decides);
    tcase_add_test(tests, an_include_within_braces_supplies_members);
    tcase_add_test(tests, without_a_doxyfile_macros_that_write_declarations_are_expanded);
    tcase_add_test(tests, without_a_doxyfile_macros_that_open_scopes_are_expanded);
}
