/* What names mean, in code that compiles. */
#include "fixture.h"

START_TEST(c_names_lead_to_their_definitions)
{
    g_autofree char *index =
        index_of(FILES("a.h",
                       "#define LIMIT 4\n"
                       "typedef struct { int x; } point;\n"
                       "int add(point p);\n",
                       "a.c",
                       "#include \"a.h\"\n"
                       "static int count;\n"
                       "int add(point p) { return p.x + count + LIMIT; }\n",
                       "b.c",
                       "static int count;\n"
                       "extern int twice(void);\n"
                       "int main(void) { int add = count; return add + twice(); }\n",
                       "c.c",
                       "int twice(void) { return 2; }\n"
                       "int main(void) { return 0; }\n"));
    ck_assert_contains(index, "a.c:1:1 includes a.h\n");
    ck_assert_contains(index, "a.h:2:9 is a.h:2:9\n");
    ck_assert_contains(index, "a.h:3:5 add declares a.c:3:5\n");
    ck_assert_contains(index, "a.c:3:29 x uses a.h:2:22\n");
    ck_assert_contains(index, "a.c:3:33 count uses a.c:2:12\n");
    ck_assert_contains(index, "a.c:3:41 LIMIT uses a.h:1:9\n");
    ck_assert_contains(index, "b.c:3:28 count uses b.c:1:12\n");
    ck_assert_contains(index, "b.c:3:42 add uses nothing\n");
    ck_assert_contains(index, "b.c:3:48 twice uses c.c:1:5\n");
    ck_assert_contains(index, "b.c:3:5 main defines b.c:3:5\n");
    ck_assert_contains(index, "c.c:2:5 main defines c.c:2:5\n");
}
END_TEST

static const char *const classes[] = {
    "w.hpp",
    "#include <memory>\n"
    "#include <stdexcept>\n"
    "#include <vector>\n"
    "namespace sockets { int Close(int); }\n"
    "struct Base { virtual ~Base(); virtual void Close() = 0; };\n"
    "using Alias = Base;\n"
    "struct Wire : Alias, std::exception {\n"
    "    ~Wire() override;\n"
    "    void Close() override;\n"
    "    void Send(int);\n"
    "    void Send(const std::string &);\n"
    "    bool operator==(const Wire &) const;\n"
    "};\n",
    "w.cpp",
    "#include \"w.hpp\"\n"
    "Wire::~Wire() { Close(); }\n"
    "void Wire::Send(int) {}\n"
    "void use(std::vector<std::unique_ptr<Wire>> &wires) {\n"
    "    for (auto &wire : wires) wire->Send(\"text\");\n"
    "    wires.front()->Send(1);\n"
    "}\n",
    NULL};

START_TEST(members_overloads_and_bases)
{
    g_autofree char *index =
        index_with(classes, (TsIndexOptions){.bodies = true, .system_library = _i}, NULL);
    ck_assert_contains(index, "w.hpp:8:5 ~Wire declares w.cpp:2:7\n");
    ck_assert_contains(index, "w.hpp:12:10 operator declares w.hpp:12:10\n");
    ck_assert_contains(index, "w.hpp:7:15 derives w.hpp:5:8\n");
    ck_assert_contains(index, "w.hpp:7:22 derives std::exception\n");
    ck_assert_contains(index, "w.hpp:9:10 overrides w.hpp:5:45\n");
    ck_assert_contains(index, "w.cpp:2:17 Close uses w.hpp:9:10\n");
    ck_assert_contains(index, "w.cpp:5:36 Send uses w.hpp:11:10\n");
    ck_assert_contains(index, "w.cpp:6:20 Send uses w.cpp:3:12\n");
}
END_TEST

START_TEST(without_bodies_definitions_are_still_known)
{
    g_autofree char *index = index_with(classes, (TsIndexOptions){0}, NULL);
    ck_assert_contains(index, "w.cpp:3:12 Send defines w.cpp:3:12\n");
    ck_assert_contains(index, "w.hpp:10:10 Send declares w.cpp:3:12\n");
    ck_assert_lacks(index, "Close uses");
}
END_TEST

START_TEST(outsiders_are_named_on_request)
{
    g_autofree char *index =
        index_with(classes, (TsIndexOptions){.bodies = true, .name_outsiders = true}, NULL);
    ck_assert_contains(index, "w.cpp:4:15 vector uses std::vector\n");
    ck_assert_contains(index, "w.cpp:6:11 front uses std::vector::front\n");
    ck_assert_contains(index, "w.cpp:6:5 wires uses nothing\n");
}
END_TEST

/* Each shows in another way that it is C++20, and names the right `f` at the same place. */
static const char *const CPP20[] = {
    "#include <concepts>\ntemplate <std::integral T> void f(T);\n"
    "template <std::floating_point T> void f(T);\n",
    "struct Other {};\nvoid                            f(const auto &x);\nvoid f(Other, int = "
    "0);\n",
};

START_TEST(cpp20_is_recognised)
{
    g_autofree char *source = g_strconcat(CPP20[_i], "void g() { f(1); }\n", NULL);
    g_autofree char *index = index_of(FILES("t.cpp", source));
    ck_assert_contains(index, "t.cpp:4:12 f uses t.cpp:2:33\n");
}
END_TEST

static const char *const AUTO_HEADS[][2] = {
    {"void get2 (auto x);", "later"},
    {"void getX(const auto &x);", "later"},
    {"void g() { int a; MACRO EACH(auto x, a); }", "earlier"}};

START_TEST(an_auto_parameter_means_cpp20_unless_a_macro_takes_it)
{
    g_autofree char *source =
        g_strconcat("#if __cplusplus > 201703L\nint later;\n#else\nint earlier;\n#endif\n",
                    AUTO_HEADS[_i][0], NULL);
    g_autofree char *index = index_of(FILES("t.cpp", source));
    ck_assert_contains(index, AUTO_HEADS[_i][1]);
}
END_TEST

START_TEST(templates_and_concepts)
{
    g_autofree char *index = index_of(
        FILES("t.cpp", "template <class T> concept Small = sizeof(T) < 8;\n"
                       "template <Small T> struct Box { T item; int size(); };\n"
                       "template <> struct Box<char> { int size(); };\n"
                       "template <class T> constexpr int width = 1;\n"
                       "int pick(int);\n"
                       "int pick(int, int);\n"
                       "template <class T> struct Crate : Box<T> {\n"
                       "    int f(T t, Box<T> b) { return pick(t, t) + b.size() + this->item; }\n"
                       "};\n"
                       "int n = Box<int>().item + Box<char>().size() + width<int>;\n"));
    ck_assert_contains(index, "t.cpp:2:11 Small uses t.cpp:1:28\n");
    ck_assert_contains(index, "t.cpp:7:35 derives t.cpp:2:27\n");
    ck_assert_contains(index, "t.cpp:8:35 pick uses t.cpp:6:5\n");
    ck_assert_contains(index, "t.cpp:8:50 size presumes t.cpp:2:45\n");
    ck_assert_contains(index, "t.cpp:8:65 item presumes t.cpp:2:35\n");
    ck_assert_contains(index, "t.cpp:10:20 item uses t.cpp:2:35\n");
    ck_assert_contains(index, "t.cpp:10:39 size uses t.cpp:3:36\n");
    ck_assert_contains(index, "t.cpp:10:48 width uses t.cpp:4:34\n");
}
END_TEST

START_TEST(an_open_choice_is_no_link)
{
    g_autofree char *index = index_of(
        FILES("e.cpp", "#include <cmath>\n"
                       "namespace other { struct exp {}; }\n"
                       "template <class T> T f(T x) { using std::exp; return exp(x); }\n"));
    ck_assert_contains(index, "e.cpp:3:54 exp uses nothing\n");
}
END_TEST

START_TEST(long_lists_of_numbers_choose_the_same_overload)
{
    g_autofree char *index = index_of(
        FILES("l.cpp", "#include <vector>\n"
                       "struct Pair { Pair(int, int); };\n"
                       "void f(Pair);\n"
                       "void f(std::vector<int>);\n"
                       "void g() { f({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, -12, 13}); g(); }\n"));
    ck_assert_contains(index, "l.cpp:5:12 f uses l.cpp:4:6\n");
    ck_assert_contains(index, "l.cpp:5:61 g uses l.cpp:5:6\n");
}
END_TEST

START_TEST(macros_write_declarations)
{
    g_autofree char *index =
        index_of(FILES("m.cpp", "#define GETTER(name) int get_##name(bool now) const;\n"
                                "struct S { GETTER(size) };\n"
                                "int n = S().get_size(true);\n"));
    ck_assert_contains(index,
                       "m.cpp:2:12 expands to [int] get_size(bool now) const in m.cpp:2:8\n");
    ck_assert_contains(index, "m.cpp:2:12 GETTER uses m.cpp:1:9\n");
    ck_assert_contains(index, "m.cpp:3:13 get_size uses m.cpp:2:12\n");
}
END_TEST

START_TEST(the_real_library_fills_gaps)
{
    TsIndex effort;
    g_autofree char *index = index_with(
        FILES("g.cpp", "#include <vector>\n"
                       "struct S { int x; };\n"
                       "int f(std::vector<S> v) { return v.get_allocator().allocate(1)->x; }\n"),
        (TsIndexOptions){.bodies = true}, &effort);
    ck_assert_contains(index, "g.cpp:3:65 x uses g.cpp:2:16\n");
    ck_assert_uint_eq(effort.unit_count, 2);
}
END_TEST

START_TEST(each_include_takes_the_nearest_header)
{
    static const char source[] =
        "#include <config.h>\n#include <lib/list.h>\n#include <string.h>\n"
        "int f(list *l) { return l->first->value + two + strlen(\"\"); }\n";
    g_autofree char *index = index_of(
        FILES("one/include/config.h", "int one;\n", "one/src/a.c",
              "#include <config.h>\nint *p = &one;\n", "two/include/config.h", "int two;\n",
              "two/src/b.c", source, "two/string.h", "int strlen(const char *);\n", "node.h",
              "struct node { int value; };\n", "vendor/lib/list.h",
              "#include <node.h>\ntypedef struct { struct node *first; } list;\n"));
    ck_assert_contains(index, "one/src/a.c:2:11 one uses one/include/config.h:1:5\n");
    ck_assert_contains(index, "two/src/b.c:4:43 two uses two/include/config.h:1:5\n");
    ck_assert_contains(index, "two/src/b.c:4:35 value uses node.h:1:19\n");
    ck_assert_contains(index, "two/src/b.c:4:49 strlen uses nothing\n");
}
END_TEST

START_TEST(compile_commands_decide)
{
    const char *const *files =
        FILES("near/port.h", "int near;\n", "far/away/port.h", "int far;\n", "near/a.c",
              "#include <port.h>\n#if LEVEL == 2\nint *p = &far;\n#endif\n");
    ts_test_write("build/compile_commands.json",
                  "[{\"directory\": \".\", \"file\": \"../near/a.c\",\n"
                  "  \"command\": \"cc -I ../far/away -DLEVEL=2 -fplugin=x.so -o a.o -c a.c\"}]");
    g_autofree char *index = index_of(files);
    ck_assert_contains(index, "near/a.c:3:11 far uses far/away/port.h:1:5\n");

    ts_test_write("build/compile_commands.json", "[{");
    g_autofree char *inferred = index_of(files);
    ck_assert_contains(inferred, "compile_commands.json is not a readable JSON list of commands");
    ck_assert_contains(inferred, "near/a.c:1:1 includes near/port.h\n");
}
END_TEST

void add_meaning_tests(TCase *tests)
{
    tcase_add_test(tests, c_names_lead_to_their_definitions);
    tcase_add_loop_test(tests, members_overloads_and_bases, 0, 2);
    tcase_add_test(tests, without_bodies_definitions_are_still_known);
    tcase_add_test(tests, outsiders_are_named_on_request);
    tcase_add_loop_test(tests, cpp20_is_recognised, 0, G_N_ELEMENTS(CPP20));
    tcase_add_loop_test(tests, an_auto_parameter_means_cpp20_unless_a_macro_takes_it, 0,
                        G_N_ELEMENTS(AUTO_HEADS));
    tcase_add_test(tests, templates_and_concepts);
    tcase_add_test(tests, an_open_choice_is_no_link);
    tcase_add_test(tests, long_lists_of_numbers_choose_the_same_overload);
    tcase_add_test(tests, macros_write_declarations);
    tcase_add_test(tests, the_real_library_fills_gaps);
    tcase_add_test(tests, each_include_takes_the_nearest_header);
    tcase_add_test(tests, compile_commands_decide);
}
