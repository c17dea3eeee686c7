/* Which faults of documentation are reported, where, and how gravely. */
#include "fixture.h"

/* Settings, source, and the first line of the only message. */
static const char *const WARNINGS[][3] = {
    {"", "/**\n * \\param cuont x\n */ void f(int count);",
     "a.h:2:4: warning: 'f' has no parameter 'cuont'; did you mean 'count'?"},
    {"", "/** \\param a x */\nvoid f(int a, int b, ...);",
     "a.h:2:6: warning: the parameter 'b' of 'f' is not documented"},
    {"", "/** \\tparam U x */ template <class T> void f();", "'f' has no template parameter 'U'"},
    {"WARN_AS_ERROR = YES", "/// a\n/// b \\ref gone.\nint f;",
     "a.h:2:7: error: the reference to 'gone' leads nowhere"},
    {"WARN_AS_ERROR = YES", "/** [a](gone.md) */ int f;", "error: the link to 'gone.md'"},
    {"EXTRACT_ALL = NO", "/** \\file */\nint n;", "a.h:2:5: warning: 'n' is not documented"},
    {"", "/** \\retrun x */ int f;", "unknown command '\\retrun'"},
    {"", "/** \\code x */ int f;", "this block has no '\\endcode'"},
    {"", "/** \\ingroup none */ int f;", "there is no group 'none'"},
    {"", "/** \\def NONE */ int f;", "'\\def NONE' names nothing"},
    {"", "/** \\cond */ int f;", "'\\cond' has no '\\endcond'"},
    {"", "/** \\copydetails f */ int f;", "this copies documentation that copies it"},
    {"EXTRACT_ALL = NO", "/** \\file */\nint f;", "a.h:2:5: warning: 'f' is not documented"},
    {"EXTRACT_ALL = NO\nWARN_NO_PARAMDOC = YES", "/** \\file */\n/** x */ int f();",
     "the result of 'f' is not documented"},
    {"ALIASES = d{1}=\\1\\1\\1\\1\\1\\1\\1\\1",
     "/** \\d{\\d{\\d{\\d{\\d{\\d{\\d{\\d{\\d{x}}}}}}}}} */ int f;",
     "a.h:1:1: error: the aliases here pass the limit"},
};

START_TEST(faults_are_reported_once_where_they_are)
{
    build(WARNINGS[_i][0], WARNINGS[_i][1]);
    ck_assert_contains(messages(), WARNINGS[_i][2]);
    ck_assert_uint_eq(ts_diagnostics_count(diagnostics, TS_WARNING) +
                          ts_diagnostics_count(diagnostics, TS_ERROR),
                      1);
}

/* Sources that Doxygen passes, and how many warnings we give. */
static const struct {
    const char *source;
    unsigned count;
} PASSED_BY_DOXYGEN[] = {
    {"/** One. */ int f;\nint g;\n#define H 1\nenum e { A };", 0},
    {"/** \\ref gone \\param b x */ void f(int a);", 2},
    {"/** \\file */\n#ifdef _WIN32\nint f;\n/** \\ref gone */ int g;\n#endif", 1},
    {"/** \\file */\nstruct S { /** #ticks */ int a; int b; };", 1},
    {"/** \\file */\n/** <a href=\"coverage/index.html\">a</a> */ int f;", 1},
    {"/** \\tparam The type. */ template <class T> struct S {};", 1},
    {"/** \\file */\n/** Gives #WANT_WRITE/READ. */\n#define WANT_WRITE 1", 0},
    {"/** A. */ struct S { S(); /** B. */ S(S &s) = delete; /** C. */ auto f() -> void; };", 0},
    {"/** \\file */\n/** A. */\n#define M(a) a", 1},
    {"/** A. */ struct S { /** B. */ union { /** C. */ int a; int b; } u; };", 1},
};

static const char *const FAULTLESS[] = {
    "/** A. */ class C { friend void f(C); };",
    "/** \\file\n * Write \"x=#rrggbb\". */",
    "struct Tag {};",
    "/** \\ref S::operator short int() */ struct S { /** A. */ operator short int(); };",
    "/** \\file\n * <a name=\"here\"></a> */\n/** \\ref here */ int f;",
    "/** \\tparam A One. */ template <class A> class C; template <class B> class C {};",
    "namespace n { /** A. */ int f; int g; }",
    "/** \\file\n * \\ref t <table><caption id=\"t\">T</caption></table> */",
    "/** \\file */\n/** \\param ...b B. */ template <class... T> void f(T... b);",
};

START_TEST(what_is_right_gets_no_warning)
{
    build("EXTRACT_ALL = NO", FAULTLESS[_i]);
    ck_assert_str_eq(messages(), "");
}

START_TEST(what_doxygen_does_not_check_cannot_fail_a_run)
{
    build("EXTRACT_ALL = NO\nHIDE_UNDOC_CLASSES = YES\nWARN_AS_ERROR = YES\n"
          "WARN_NO_PARAMDOC = YES\nWARN_LOGFILE = log",
          PASSED_BY_DOXYGEN[_i].source);
    ck_assert_uint_eq(ts_diagnostics_count(diagnostics, TS_ERROR), 0);
    ck_assert_uint_eq(ts_diagnostics_count(diagnostics, TS_WARNING), PASSED_BY_DOXYGEN[_i].count);
    g_autofree char *log = ts_test_read("log");
    ck_assert_str_eq(log, "");
}

START_TEST(warnings_can_be_silenced_or_logged)
{
    build("WARNINGS = NO", "/** \\ref gone */ int f;");
    ck_assert_str_eq(messages(), "");
    build("WARN_LOGFILE = log", "/** \\ref gone */ int f;");
    g_autofree char *log = ts_test_read("log");
    ck_assert_contains(log, "a.h:1:5: warning: the reference");
    ck_assert_lacks(messages(), "the reference");
}

void add_warning_tests(TCase *tests)
{
    tcase_add_loop_test(tests, faults_are_reported_once_where_they_are, 0, G_N_ELEMENTS(WARNINGS));
    tcase_add_loop_test(tests, what_doxygen_does_not_check_cannot_fail_a_run, 0,
                        G_N_ELEMENTS(PASSED_BY_DOXYGEN));
    tcase_add_loop_test(tests, what_is_right_gets_no_warning, 0, G_N_ELEMENTS(FAULTLESS));
    tcase_add_test(tests, warnings_can_be_silenced_or_logged);
}
