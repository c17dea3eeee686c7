/* Files that would change each other's meaning in one unit, and files that the compiler dies on. */
#include "fixture.h"

#include <unistd.h>

typedef struct {
    const char *const *files;
    const char *line;  /* which the index must hold */
    size_t most_units; /* so that the test fails if batching is given up */
} Rivalry;

static const Rivalry rivalries[] = {
    {FILES("a.cpp", "namespace { struct S { int x; }; }\nstatic int f() { return S().x; }\n",
           "b.cpp", "namespace { struct S { int x; }; }\nstatic int f() { return S().x; }\n"),
     "b.cpp:2:29 x uses b.cpp:1:28\n", 1},
    {FILES("a.c", "#define size other\nint size;\n", "b.c", "int size;\nint *p = &size;\n"),
     "b.c:2:11 size uses b.c:1:5\n", 1},
    {FILES("m.h", "#define FAST 1\n", "a.c", "#include \"m.h\"\n", "b.c",
           "#ifndef FAST\nint slow;\n#endif\n", "c.c", "#include \"m.h\"\nint n = FAST;\n"),
     "c.c:2:9 FAST uses m.h:1:9\n", 1},
    {FILES("o.h", "#pragma once\n#ifdef WIDE\nint f(long);\n#else\nint g(int);\n#endif\n", "a.c",
           "#include \"o.h\"\n", "b.c",
           "#define WIDE\n#include \"o.h\"\nint f(long n) { return n; }\n"),
     "b.c:3:5 f defines b.c:3:5\n", 2},
    {FILES("n.hpp", "#pragma once\nnamespace p { struct T {}; }\nnamespace q { struct T {}; }\n",
           "a.cpp", "#include \"n.hpp\"\nusing namespace p;\nT a;\n", "b.cpp",
           "#include \"n.hpp\"\nusing namespace q;\nT b;\n"),
     "b.cpp:3:1 T uses n.hpp:3:22\n", 2},
    {FILES("x.hpp", "#pragma once\nusing Id = int;\ninline int get() { return 1; }\n", "y.hpp",
           "#pragma once\nusing Id = long;\ninline int get() { return 2; }\n", "a.cpp",
           "#include \"x.hpp\"\nId a = get();\n", "b.cpp", "#include \"y.hpp\"\nId b = get();\n"),
     "b.cpp:2:8 get uses y.hpp:3:12\n", 1},
    {FILES("x.hpp", "void f(int);\n", "y.hpp", "void f(long);\n", "a.cpp", "#include \"x.hpp\"\n",
           "b.cpp", "#include \"y.hpp\"\nvoid g() { f(1); }\n"),
     "b.cpp:2:12 f uses y.hpp:1:6\n", 2},
    {FILES("bare.h", "struct s { int x; };\n", "a.c",
           "#include \"bare.h\"\nstruct s a = {.x = 1};\n", "b.c",
           "#include \"bare.h\"\nstruct s b = {.x = 1};\n"),
     "b.c:2:16 x uses bare.h:1:16\n", 1},
    {FILES("a.cpp", "namespace open {\nint a;\n", "b.cpp", "int b;\nint *p = &::b;\n"),
     "b.cpp:2:13 b uses b.cpp:1:5\n", 3},
    {FILES("win.h", "#pragma once\nstruct port { int handle; };\n", "posix.h",
           "#pragma once\nstruct port { int fd; };\n", "extra.h",
           "#pragma once\nstruct port *extra;\n", "a.c",
           "#if WIN\n#include <win.h>\n#include <extra.h>\n#else\n#include <posix.h>\n#endif\n"),
     "win.h:2:19 handle defines win.h:2:19\n", 2},
    {FILES("t.hpp", "#pragma once\nstruct T { T() = default; };\n", "a.cpp", "#include <t.hpp>\n",
           "b.cpp", "#include <t.hpp>\nT t;\n", "c.cpp",
           "#if NEVER\n#include <t.hpp>\n#endif\nT *u;\n"),
     "t.hpp:2:12 T defines t.hpp:2:12\n", 2},
    {FILES("own.h", "#define EDOM 1\n", "a.c", "#include <errno.h>\n", "b.c",
           "#include <errno.h>\nint f(int);\nint g(void) { return f(EDOM); }\n"),
     "b.c:3:22 f uses b.c:2:5\n", 2},
    {FILES("s.hpp", "namespace n { struct f {}; }\n", "a.cpp", "#include <s.hpp>\n", "b.cpp",
           "int f(int);\nnamespace n { int x = ::f(1) + f(2); }\n", "f.hpp", "int f(int);\n",
           "c.cpp", "#include <f.hpp>\nnamespace n { int y = f(3); }\n"),
     "c.cpp:2:23 f uses b.cpp:1:5\n", 2},
    {FILES("late.h", "int late;\n", "a.c",
           "#define NAME \"late.h\"\n#include NAME\nint *p = &late;\n", "b.c", "int b;\n"),
     "a.c:3:11 late uses late.h:1:5\n", 3},
    // Another root's template decides how much of a broken declaration is lost.
    {FILES("a.cpp", "namespace n { template <class T> struct box; }\n", "t.hpp",
           "template <class T> struct box;\n", "b.cpp", "#include <t.hpp>\n", "c.cpp",
           "typedef typename box<lost>::type kept;\nint last;\n"),
     "c.cpp:2:5 last defines c.cpp:2:5\n", 2},
    // A header is valid only after a type that another root declares.
    {FILES("t.hpp", "#pragma once\nstruct T {};\n", "f.hpp", "#pragma once\nvoid f(T *);\n",
           "a.cpp", "#include <t.hpp>\n#include <f.hpp>\n", "b.cpp",
           "#include <f.hpp>\nvoid g() { f(0); }\n"),
     "f.hpp:2:8 T uses t.hpp:2:8\n", 2},
    // One root announces a class of a missing library, and another uses it.
    {FILES("a.cpp", "namespace cl { class Device; }\nint f(cl::Device d) { return d; }\n", "b.cpp",
           "#include <absent.h>\nvoid g(cl::Device &);\nvoid h(cl::Device d) { g(d); }\n"),
     "b.cpp:3:24 g uses b.cpp:2:6\n", 1},
    {FILES("a.cpp", "#include <cassert>\n", "b.cpp", "void f(int n) { assert(n); }\n"),
     "b.cpp:1:17 assert uses nothing\n", 1},
    // An #undef that is never reached defines nothing.
    {FILES("w.h", "#ifdef WIN\n#undef MS\n#endif\n", "u.h", "#pragma once\nenum { MS };\n", "a.c",
           "#include <w.h>\n#include <u.h>\n", "b.c", "#include <u.h>\nint n = MS;\n"),
     "b.c:2:9 MS uses u.h:2:8\n", 1},
    // A stand-in is withdrawn only for the root that declares the name.
    {FILES("a.cpp", "#include <absent.h>\n#define MAKE(a, b) struct a##b {};\nMAKE(P, t)\nPt *a;\n",
           "b.cpp", "#include <absent.h>\nint f(Pt);\nint g(Pt p) { return f(p); }\n"),
     "b.cpp:3:22 f uses b.cpp:2:5\n", 2},
    // After a cycle of includes, the compiler enters no file again.
    {FILES("loop.h", "#include \"loop.h\"\n#include \"loop.h\"\n", "list.h", "int X;\n", "a.c",
           "#include \"loop.h\"\n", "b.c",
           "#define X one\n#include <list.h>\n#define X two\n#include <list.h>\nint *p = &two;\n"),
     "b.c:5:11 two uses ", 3},
};

START_TEST(batched_equals_one_unit_per_file)
{
    TsIndex effort;
    const Rivalry *rivalry = &rivalries[_i];
    g_autofree char *batched =
        index_with(rivalry->files, (TsIndexOptions){.bodies = true}, &effort);
    g_autofree char *alone =
        index_with(rivalry->files, (TsIndexOptions){.bodies = true, .unit_per_file = true}, NULL);
    ck_assert_str_eq(batched, alone);
    ck_assert_contains(batched, rivalry->line);
    ck_assert_uint_le(effort.unit_count, rivalry->most_units);
}
END_TEST

START_TEST(a_header_that_counts_on_its_includer_is_read_alone)
{
    TsIndex effort;
    g_autofree char *index = index_with(FILES("a.hpp", "Later<int> a;\n", "b.hpp", "int b;\n",
                                              "c.hpp", "template <class> struct Later {};\n"),
                                        (TsIndexOptions){.bodies = true}, &effort);
    ck_assert_contains(index, "b.hpp:1:5 b defines");
    ck_assert_uint_eq(effort.unit_count, 2);
}
END_TEST

START_TEST(a_crash_costs_only_its_file)
{
    const char *const *files =
        FILES("a.c", "int a;\n", "b.c", "#include \"bad.h\"\nint b;\nint *p = &b;\n", "bad.h",
              "#pragma clang __debug crash\n", "c.c", "#pragma clang __debug crash\nint c;\n");
    TsIndexOptions options = {.bodies = true, .cache_folder = "cache"};
    g_autofree char *index = index_with(files, options, NULL);
    ck_assert_contains(index, "bad.h, so that file has fewer links");
    ck_assert_contains(index, "c.c, so that file has fewer links");
    ck_assert_lacks(index, "b.c, so");
    ck_assert_contains(index, "a.c:1:5 a defines a.c:1:5\n");
    ck_assert_contains(index, "b.c:3:11 b uses b.c:2:5\n");

    TsIndex effort;
    g_autofree char *warm = index_with(files, options, &effort);
    ck_assert_str_eq(warm, index);
    ck_assert_uint_eq(effort.unit_count, 0);
}
END_TEST

/* However large the unit and however deep the header, the time runs out only twice. */
START_TEST(a_hang_costs_only_its_file)
{
    GString *bomb = g_string_new("#include \"fine.h\"\n#define M0\n");
    for (int i = 1; i <= 40; i++)
        g_string_append_printf(bomb, "#define M%d M%d M%d\n", i, i - 1, i - 1);
    g_autofree char *text = g_string_free(g_string_append(bomb, "M40\n"), FALSE);
    const char *const *files =
        FILES("a.c", "int a;\n", "b.c", "int b;\n", "c.c", "int c;\n", "d.c",
              "#include \"outer.h\"\nint d;\n", "e.c", "int e;\n", "f.c", "int f;\n", "outer.h",
              "#include \"inner.h\"\n", "inner.h", "#include \"slow.h\"\n", "slow.h", text,
              "fine.h", "int fine;\n");
    TsIndex effort;
    g_autofree char *index = index_with(files, (TsIndexOptions){.unit_seconds = 1}, &effort);
    ck_assert_contains(index, "libclang took too long over");
    ck_assert_contains(index, "slow.h, so that file has fewer links");
    ck_assert_lacks(index, "er.h, so");
    ck_assert_contains(index, "d.c:2:5 d defines d.c:2:5\n");
    ck_assert_contains(index, "fine.h:1:5 fine defines fine.h:1:5\n");
    // The unit, fine.h twice, slow.h, the unit again, and fine.h as a root.
    ck_assert_uint_le(effort.unit_count, 6);
}
END_TEST

START_TEST(a_crash_in_a_header_that_is_no_input_is_named)
{
    g_autofree char *index = index_of(FILES("vendor/bad.h", "#pragma clang __debug crash\n", "a.c",
                                            "#include <bad.h>\nint a;\n"));
    ck_assert_contains(index, "vendor/bad.h, which is left out");
    ck_assert_contains(index, "a.c:2:5 a defines a.c:2:5\n");
}
END_TEST

static const char *const folders[] = {"a\"b",  "back\\",  "new\nline", "caf\xc3\xa9 au lait",
                                      "\xe9t", "a*/b/*c", "{{x}}>"};

START_TEST(any_path_reaches_the_compiler)
{
    g_autofree char *header = g_strconcat(folders[_i], "/h.h", NULL);
    g_autofree char *source = g_strconcat(folders[_i], "/s.c", NULL);
    g_autofree char *index =
        index_of(FILES(header, "extern int n;\n", source, "#include \"h.h\"\nint *p = &n;\n"));
    g_autofree char *line = g_strdup_printf("%s:2:11 n uses %s:1:12\n", source, header);
    ck_assert_contains(index, line);
}
END_TEST

/* The caller frees the index. */
static char *index_saved_with(const char *mark, const char *line_end)
{
    const char *clean[] = {
        "#define CALL(x) \\\n _Pragma(\"GCC diagnostic push\") \\\n\tx()\n",
        "#pragma GCC diagnostic pop\nstatic int v(void)\n{\n\treturn \\\n 1;\n}\n",
        "#include <v.h>\n#include <w.h>\n#if ON\nint f(void);\nvoid g(void) { CALL(f); }\n#endif\n",
        "[{\"directory\": \".\",\n\"file\": \"a.c\", \"command\": \"cc -DON\"}]\n"};
    g_auto(GStrv) saved = g_new0(char *, G_N_ELEMENTS(clean) + 1);
    for (size_t i = 0; i < G_N_ELEMENTS(clean); i++) {
        GString *text = g_string_append(g_string_new(mark), clean[i]);
        g_string_replace(text, "\n", line_end, 0);
        saved[i] = g_string_free(text, FALSE);
    }
    ts_test_write("compile_commands.json", saved[3]);
    return index_of(FILES("vendor/v.h", saved[0], "vendor/w.h", saved[1], "a.c", saved[2]));
}

START_TEST(a_byte_order_mark_and_crlf_change_nothing)
{
    g_autofree char *clean = index_saved_with("", "\n");
    g_autofree char *saved = index_saved_with("\xef\xbb\xbf", "\r\n");
    ck_assert_contains(clean, "a.c:5:21 f uses a.c:4:5\n");
    ck_assert_str_eq(saved, clean);
}
END_TEST

START_TEST(links_that_lead_in_a_circle_are_harmless)
{
    ts_test_write("vendor/deep/v.h", "#pragma once\n#include \"up/deep/v.h\"\n#define V(x) x\n");
    ck_assert(symlink("..", "vendor/deep/up") == 0 && symlink("self.h", "vendor/self.h") == 0);
    g_autofree char *index =
        index_of(FILES("a.c", "#include <v.h>\n#include <self.h>\nint n;\nint *p = &V(n);\n"));
    ck_assert_contains(index, "a.c:4:13 n uses a.c:3:5\n");
}
END_TEST

void add_batch_tests(TCase *tests)
{
    tcase_add_loop_test(tests, batched_equals_one_unit_per_file, 0, G_N_ELEMENTS(rivalries));
    tcase_add_test(tests, a_header_that_counts_on_its_includer_is_read_alone);
    tcase_add_test(tests, a_crash_costs_only_its_file);
    tcase_add_test(tests, a_hang_costs_only_its_file);
    tcase_add_test(tests, a_crash_in_a_header_that_is_no_input_is_named);
    tcase_add_loop_test(tests, any_path_reaches_the_compiler, 0, G_N_ELEMENTS(folders));
    tcase_add_test(tests, a_byte_order_mark_and_crlf_change_nothing);
    tcase_add_test(tests, links_that_lead_in_a_circle_are_harmless);
}
