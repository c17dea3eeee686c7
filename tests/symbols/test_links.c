#include "symbols/fixture.h"

/* The last line of a file, with each link as `[text>target]`, or `[text=target]` if it declares. */
static const char *linked_line(const Table *table, const char *name)
{
    const TsFile *file = table_find(table, name)->file;
    const char *text = file->outline->input->text, *at = strrchr(text, '\n') + 1;
    g_autoptr(GString) line = g_string_new(NULL);
    for (const TsLink *link = file->links; link < file->links + file->link_count; link++) {
        const char *start = text + link->offset;
        if (start < at)
            continue;
        g_string_append_printf(line, "%.*s[%.*s%c%s]", (int)(start - at), at, (int)link->length,
                               start, link->declares ? '=' : '>', link->symbol->qualified_name);
        at = start + link->length;
    }
    return ts_arena_strdup(table->project.arena, g_string_append(line, at)->str);
}

static const char header[] =
    "#define LIMIT 4\nint options; int Close(int); void over(int); void over(char);\n"
    "struct Other { int period; }; namespace n { struct Box { static int make(); int period; }; "
    "}\n";

static const char *const cases[][2] = {
    {"#include \"a.hpp\"", "#include \"[a.hpp>a.hpp]\""},
    {"struct C { ~C(); void Close(); void f(int options) { Close(); over(options); } };",
     "struct [C=C] { [~C=C::~C](); void [Close=C::Close](); void [f=C::f](int options) { "
     "[Close>C::Close](); [over>over](options); } };"},
    {"class P { P(int); public: static void f() { (void)P(1); } };",
     "class [P=P] { P(int); public: static void [f=P::f]() { (void)[P>P](1); } };"},
    {"int f(n::Box b) { return b.period + LIMIT; }",
     "int [f=f]([n>n]::[Box>n::Box] b) { return b.[period>n::Box::period] + [LIMIT>LIMIT]; }"},
    {"#define NAME(n) n##_one\nextern int NAME(a);", "extern int [NAME>NAME](a);"},
    {"void e(int); void e(int, int); template <class... A> void f(A... a) {\ne(a...); }",
     "e(a...); }"},
    {"template <class T> void f(T t) {\nClose(t, t); Close(t); }",
     "Close(t, t); [Close>Close](t); }"},
    {"template <class T> struct B { void m(T); };\n"
     "template <class T> struct D : B<T> { using B<T>::m; void m(T, T); };\n"
     "template <class T> void f(D<T> d) {\nd.m(1); }",
     "d.m(1); }"},
    {"template <class T> struct A { static T make() = delete; };\n"
     "template <class T> struct S { using a = A<T>; T f() { return\na::make(); } };",
     "[a>S::a]::make(); } };"},
    {"template <class T> struct B { void m(), n(); }; template <class T> struct B<T *> { void m(); "
     "};\n"
     "template <class T> void f(B<T *> p, B<T> b) {\np.m(); b.n(); }",
     "p.m(); b.[n>B::n](); }"},
    {"template <class T> struct Of {}; template <class T> void get();\n"
     "template <class T> void f(T t) {\ntypename T::template Of<int> a; t.template get<int>(); }",
     "typename T::template Of<int> a; t.template get<int>(); }"},
    /* The compiler does not read these, so only names with one meaning are linked. */
    {"#if 0\nOther o; n::Box::make(); Close(LIMIT); over(options); o.Close(); int Other;",
     "[Other>Other] o; [n>n]::[Box>n::Box]::[make>n::Box::make](); [Close>Close]([LIMIT>LIMIT]); "
     "over(options); o.Close(); int Other;"},
    {"void f() { auto Close = 1;\n#ifdef _WIN32\nusing Other = int;\n#endif\n#ifdef _WIN32\n"
     "Close(1); Other o;",
     "Close(1); Other o;"},
    {"#if 0\ntemplate Other make<int>();", "template [Other>Other] make<int>();"},
    {"#if 0\n#define PASS(Other) Close(Other)", "#define PASS(Other) [Close>Close](Other)"},
    {"#if 0\nnamespace other { class Box; } Box b;", "namespace other { class Box; } Box b;"},
    {"#define X(a) a\n#undef X\n#define LIST X(LIMIT)", "#define [LIST=LIST] X([LIMIT>LIMIT])"},
    {"#if 0\n#include \"a.hpp\"", "#include \"[a.hpp>a.hpp]\""},
    {"namespace std { struct Own {}; }\n#define OWN std::Own",
     "#define [OWN=OWN] std::[Own>std::Own]"},
    {"#define CALL(Other) Close(Other) + std::Close(1)",
     "#define [CALL=CALL](Other) [Close>Close](Other) + std::Close(1)"},
};

START_TEST(names_link_to_what_they_mean)
{
    ts_test_write("a.hpp", header);
    g_autofree char *code =
        g_strconcat(_i == 0 ? "\n" : "#include \"a.hpp\"\n", cases[_i][0], NULL);
    ts_test_write("b.cpp", code);
    ts_test_write("unrelated.hpp", "#include \"a.hpp\"\nusing namespace n;");
    g_auto(Table) table = table_publish("SOURCE_BROWSER = YES", true);
    ck_assert_str_eq(linked_line(&table, "b.cpp"), cases[_i][1]);
}
END_TEST

static const char *names_of(const Table *table, TsSymbolList list)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (uint32_t i = 0; i < list.count; i++)
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", list.items[i]->qualified_name);
    return ts_arena_strdup(table->project.arena, text->str);
}

START_TEST(references_name_members_and_tests)
{
    ts_test_write("a.hpp", header);
    ts_test_write("b.cpp",
                  "#include \"a.hpp\"\n#include <boost/test/missing.hpp>\n"
                  "class S { int period; public: S() : period(LIMIT) {} int get(Other) { return "
                  "period + Close(period); } };\n"
                  "BOOST_AUTO_TEST_CASE(closes) { Close(1); Close(2); }\n"
                  "TEST_SUITE(\"Suite\")\n{\nvoid check() { Close(3); }\nTEST_CASE(\"a "
                  "check\") { check(); }\n}\n");
    g_auto(Table) table = table_publish("REFERENCED_BY_RELATION = YES", true);
    ck_assert_str_eq(names_of(&table, table_find(&table, "Close")->referenced_by),
                     "check, closes, S::get");
    ck_assert_str_eq(names_of(&table, table_find(&table, "check")->referenced_by), "a check");
    ck_assert_str_eq(names_of(&table, table_find(&table, "S::get")->references),
                     "Close, S::period");
    ck_assert_str_eq(names_of(&table, table_find(&table, "S::S")->references), "LIMIT, S::period");
    ck_assert_int_eq(table_find(&table, "Other::period")->referenced_by.count, 0);
}
END_TEST

START_TEST(the_words_of_a_signature_link)
{
    ts_test_write("a.hpp",
                  "struct T {};\n#define MAKE(name) const T name(T t)\nT plain(); MAKE(made);");
    g_auto(Table) table = table_publish("MACRO_EXPANSION = YES", true);
    const TsDeclaration *plain = table_find(&table, "plain")->declaration,
                        *made = table_find(&table, "made")->declaration;
    ck_assert_ptr_eq(ts_symbols_link(table.symbols, plain, plain->type.words),
                     table_find(&table, "T"));
    ck_assert_ptr_eq(ts_symbols_link(table.symbols, made, made->type.words + 1),
                     table_find(&table, "T"));
}
END_TEST

START_TEST(what_a_source_defines_is_documented_there)
{
    ts_test_write("a.c", "extern int table[]; int version(void); int version(void) { return 1; }\n"
                         "CLEANUP { int local; }\nint after;");
    ts_test_write("b.c", "int table[2]; int version(void) { return 2; }");
    g_auto(Table) table = table_publish("", _i);
    const TsSymbol *b = table_find(&table, "b.c");
    ck_assert_str_eq(b->entries[0].symbol->url, "b_8c.html#table");
    ck_assert_str_eq(b->entries[1].symbol->url, "b_8c.html#version");
    ck_assert_ptr_null(ts_symbols_find(table.symbols, NULL, "local", NULL));
    ck_assert_str_eq(table_find(&table, "after")->url, "a_8c.html#after");
}
END_TEST

START_TEST(a_macro_on_one_side_makes_no_overload)
{
    ts_test_write("a.hpp", "template <class T> API Missing f(Missing, T);");
    ts_test_write("b.hpp", "#include \"a.hpp\"\ntemplate <class T> Missing f(Missing, T) {}");
    g_auto(Table) table = table_publish("", true);
    ck_assert_int_eq(table_find(&table, "f")->declaration_count, 2);
}
END_TEST

START_TEST(a_namespace_lists_what_its_inline_one_holds)
{
    ts_test_write("a.hpp", "namespace ns { inline namespace v1 { int inv1(); struct C {}; } }");
    g_auto(Table) table = table_publish("", false);
    const TsSymbol *outer = table_find(&table, "ns");
    ck_assert_ptr_eq(outer->entries[0].symbol, table_find(&table, "ns::v1::inv1"));
    ck_assert_ptr_eq(outer->compounds.items[1], table_find(&table, "ns::v1::C"));
    ck_assert_contains(table_addresses(&table),
                       "namespacens.html#a08ce87b6a8a499ac5abbf48cfd004d20\n");
}
END_TEST

/* Two overloads with the same parameters, and a call of the second. */
static const char *const twins[][3] = {
    {"template <std::integral T> void f(T);", "template <std::floating_point T> void f(T);",
     "f(1.0)"},
    {"void f(auto x) requires (sizeof x == 1);", "void f(auto x) requires (sizeof x > 1);", "f(1)"},
    {"template <class T> std::enable_if_t<sizeof(T) == 1> f(T);",
     "template <class T> std::enable_if_t<sizeof(T) != 1> f(T);", "f(1)"},
    {"template <class T> T f(int);", "template <int N> int f(int);", "f<1>(1)"},
};

START_TEST(overloads_may_differ_only_in_their_heads)
{
    g_autofree char *text = g_strdup_printf("#include <concepts>\n%s\n%s\nvoid g() { %s; }",
                                            twins[_i][0], twins[_i][1], twins[_i][2]);
    ts_test_write("a.hpp", text);
    g_auto(Table) table = table_publish("REFERENCES_RELATION = YES", true);
    ck_assert_int_eq(table_find(&table, "a.hpp")->entry_count, 3);
    ck_assert_int_eq(table_find(&table, "g")->references.items[0]->declaration->line, 3);
}
END_TEST

void add_link_tests(TCase *tests)
{
    tcase_add_loop_test(tests, overloads_may_differ_only_in_their_heads, 0, G_N_ELEMENTS(twins));
    tcase_add_loop_test(tests, names_link_to_what_they_mean, 0, G_N_ELEMENTS(cases));
    tcase_add_loop_test(tests, what_a_source_defines_is_documented_there, 0, 2);
    tcase_add_test(tests, a_macro_on_one_side_makes_no_overload);
    tcase_add_test(tests, a_namespace_lists_what_its_inline_one_holds);
    tcase_add_test(tests, references_name_members_and_tests);
    tcase_add_test(tests, the_words_of_a_signature_link);
}
