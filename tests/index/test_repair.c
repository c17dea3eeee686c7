/* What survives missing headers, macros and types. */
#include "fixture.h"

START_TEST(unknown_macros_lose_nothing)
{
    g_autofree char *index =
        index_of(FILES("w.cpp", "struct Base {};\n"
                                "class API_EXPORT Widget FINAL_CLASS : public Base {\n"
                                "    OBJECT_MACRO\n"
                                "public:\n"
                                "    DEPRECATED_SINCE(2) int draw(int) NO_THROW LOCKS(mutex);\n"
                                "};\n"
                                "MY_TEST(draws, twice) { Widget().draw(1); }\n"));
    ck_assert_contains(index, "w.cpp:2:18 Widget defines w.cpp:2:18\n");
    ck_assert_contains(index, "w.cpp:2:39 derives w.cpp:1:8\n");
    ck_assert_contains(index, "w.cpp:7:34 draw uses w.cpp:5:29\n");
}
END_TEST

START_TEST(a_macro_may_stand_for_the_keyword_of_a_class)
{
    g_autofree char *index = index_of(FILES("g.hpp", "ALIGNED(4) Point FINAL_CLASS { int x; };\n"
                                                     "struct Line FINAL_CLASS { Point from; };\n"
                                                     "int f(Line l) { return l.from.x; }\n"));
    ck_assert_contains(index, "g.hpp:3:26 from uses g.hpp:2:33\n");
    ck_assert_contains(index, "g.hpp:3:31 x uses g.hpp:1:36\n");
}
END_TEST

START_TEST(unknown_types_keep_overloads_apart)
{
    g_autofree char *index =
        index_of(FILES("f.hpp",
                       "#include <absent/absent.h>\n"
                       "void f(Foo);\n"
                       "void f(Bar);\n"
                       "absent::Status check(const absent::List<Foo> &, int);\n"
                       "int level();\n",
                       "f.cpp",
                       "#include \"f.hpp\"\n"
                       "void f(Bar) {}\n"
                       "void g(Foo foo) {\n"
                       "    f(foo);\n"
                       "    absent::Status s = check(absent::make(foo), absent::Mode::FAST);\n"
                       "    foo.run(level(), MISSING_FLAG);\n"
                       "}\n"));
    ck_assert_contains(index, "f.hpp:2:6 f declares f.hpp:2:6\n");
    ck_assert_contains(index, "f.hpp:3:6 f declares f.cpp:2:6\n");
    ck_assert_contains(index, "f.cpp:4:5 f uses f.hpp:2:6\n");
    ck_assert_contains(index, "f.cpp:5:24 check uses f.hpp:4:16\n");
    ck_assert_contains(index, "f.cpp:6:13 level uses f.hpp:5:5\n");
}
END_TEST

START_TEST(a_stand_in_decides_no_overload)
{
    g_autofree char *index = index_of(FILES("o.cpp", "#include <absent.h>\n"
                                                     "void f(int);\n"
                                                     "void f(absent::Mode mode);\n"
                                                     "void g() { f(absent::FAST); }\n"));
    ck_assert_lacks(index, "o.cpp:4:12 f uses o.cpp:2:6");
}
END_TEST

START_TEST(a_typedef_in_a_skipped_branch_is_learnt_from_the_errors)
{
    g_autofree char *index = index_of(FILES("s.c", "#if NO_SYS\n"
                                                   "typedef char lock_t;\n"
                                                   "#else\n"
                                                   "#include \"arch/locks.h\"\n"
                                                   "#endif\n"
                                                   "struct queue { lock_t lock; int size; };\n"
                                                   "int f(struct queue *q) { return q->lock; }\n"));
    ck_assert_contains(index, "s.c:7:36 lock uses s.c:6:23\n");
}
END_TEST

START_TEST(a_wrong_stand_in_is_withdrawn)
{
    g_autofree char *index = index_of(FILES("p.cpp", "#include <absent.h>\n"
                                                     "#define MAKE(a, b) struct a##b { int x; };\n"
                                                     "MAKE(P, t)\n"
                                                     "int f(const Pt &p) { return p.x; }\n"));
    ck_assert_contains(index, "p.cpp:4:31 x uses p.cpp:3:1\n");
}
END_TEST

static const char *const frameworks[] = {
    "#include <doctest/doctest.h>\nTEST_SUITE(\"s\") { TEST_CASE_FIXTURE(F, \"t\") {\n"
    "CHECK(size == 1); CHECK_THROWS_AS(run(), Oops); } }\n",
    "#include <boost/test/unit_test.hpp>\nBOOST_FIXTURE_TEST_SUITE(s, F) BOOST_AUTO_TEST_CASE(t) "
    "{\n"
    "BOOST_TEST(size == 1); BOOST_CHECK_THROW(run(), Oops); } BOOST_AUTO_TEST_SUITE_END()\n",
    "#include <gtest/gtest.h>\nTEST_F(F, t) {\n"
    "EXPECT_EQ(size, 1) << \"no\"; ASSERT_THROW(run(), Oops); }\n"};

START_TEST(tests_are_read_without_their_framework)
{
    g_autofree char *text =
        g_strconcat("struct F { int size; void run(); }; struct Oops {};\n", frameworks[_i], NULL);
    g_autofree char *index = index_of(FILES("t.cpp", text));
    ck_assert_contains(index, " size uses t.cpp:1:16\n");
    ck_assert_contains(index, " run uses t.cpp:1:27\n");
    ck_assert_contains(index, " Oops uses t.cpp:1:44\n");
    ck_assert_lacks(index, "expands");
}
END_TEST

void add_repair_tests(TCase *tests)
{
    tcase_add_test(tests, unknown_macros_lose_nothing);
    tcase_add_test(tests, a_macro_may_stand_for_the_keyword_of_a_class);
    tcase_add_test(tests, unknown_types_keep_overloads_apart);
    tcase_add_test(tests, a_stand_in_decides_no_overload);
    tcase_add_test(tests, a_typedef_in_a_skipped_branch_is_learnt_from_the_errors);
    tcase_add_test(tests, a_wrong_stand_in_is_withdrawn);
    tcase_add_loop_test(tests, tests_are_read_without_their_framework, 0, G_N_ELEMENTS(frameworks));
}
