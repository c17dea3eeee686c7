#include "source/project.h"

static const char *const cases[][2] = {
    /* C */
    {"extern const char*const names[ 4 ], c = 1;",
     "variable [const char *const] names[4]; variable [const char] c = 1"},
    {"static inline int add(int a, const struct p *, ...) { int b; }",
     "function [static int] add(int a, const struct p *, ...) takes a,,..."},
    {"typedef void (*cb)(void *user, int (*f)(int n));",
     "typedef [void (*] cb)(void *user, int (*f)(int n)) takes user,f"},
    {"void (*on(int s))(int);", "function [void (*] on(int s))(int) takes s"},
    {"typedef struct { int a : 3, : 2; } point, *ref;",
     "struct point; variable [int] point.a : 3; typedef [struct point *] ref"},
    {"struct s { union { int i; } u; } one;",
     "struct s; union s.; variable [int] .i; variable [union {...}] s.u; variable [struct s] one"},
    {"enum e { A, B = f(1, 2), C };", "enum e; value e.A; value e.B = f(1, 2); value e.C"},
    {"struct s; struct s *make(void) { }", "function [struct s *] make(void)"},
    {"int old(a, b) int a; char *b; { } int z;",
     "function [int] old(a, b) takes ,; variable [int] z"},
    {"struct s { int class; void *private; };",
     "struct s; variable [int] s.class; variable [void *] s.private"},
    /* C++ */
    {"namespace a::b { inline namespace v { int x; } } namespace { }",
     "namespace a; namespace a.b; namespace b.v; variable [int] v.x; namespace "},
    {"class W final : public A<int, 2>, virtual b::B { int p; protected: W() : p{1}, q(2) {} "
     "public: virtual ~W() = default; };",
     "class W : A<int, 2> : b::B; private variable [int] W.p; protected function W.W(); "
     "function [virtual] W.~W() = default"},
    {"struct S { explicit operator const char*() const; S &operator <<=(int); "
     "void *operator new [](size_t); int operator()(int a); };",
     "struct S; function S.operator const char *() const; function [S &] S.operator<<=(int) takes "
     "; "
     "function [void *] S.operator new[](size_t) takes ; function [int] S.operator()(int a) takes "
     "a"},
    {"template <class T, int N = (1 > 2), class... R> struct B<T *, N> { };",
     "struct B<T *, N> of T,N,R"},
    {"template <class T> template <class U> auto B<T>::f(U u) -> std::pair<T, U> { }",
     "function [auto] B<T>::f(U u) -> std::pair<T, U> of U takes u"},
    {"template <class T> requires A<T> void f(T) requires B<T>;",
     "function [void] f(T) requires A<T> then requires B<T> of T takes "},
    {"template <class T> concept Small = requires { T{}; }; "
     "template <class T> requires Small<T> && (1 < 2) void f(T);",
     "concept Small = requires { T{}; } of T; function [void] f(T) requires Small<T> && (1 < 2) of "
     "T takes "},
    {"using M = std::map < int , std::vector<char*> >; using a::b; using namespace c::d;",
     "typedef [std::map<int, std::vector<char *>>] M; using a::b; using-namespace [c::d] "},
    {"struct S { friend class a::F; friend void swap(S &a); };",
     "struct S; friend [class] S.a::F; function [void] S.swap(S &a) takes a"},
    {"enum class E : unsigned char { A = x<1, 2>::v, B }; enum class F : int;",
     "enum [unsigned char] E; value E.A = x<1, 2>::v; value E.B"},
    {"[[nodiscard]] int f(std::map<int, int> m = {}, bool b = 1 < 2) noexcept; T t{1}, u(\"a\");",
     "function [int] f(std::map<int, int> m = {}, bool b = 1 < 2) noexcept takes m,b; "
     "variable [T] t {1}; variable [T] u(\"a\") takes "},
    {"extern \"C\" { int a; } static_assert(1, \"\"); template class B<int>; int b;",
     "variable [int] a; variable [int] b"},
    {"auto f() -> int; auto g() -> T * { return p; } int after;",
     "function [auto] f() -> int; function [auto] g() -> T *; variable [int] after"},
    {"T C::a(b.c()); T d(e->f);", "variable [T] C::a(b.c()) takes c; variable [T] d(e->f) takes f"},
    {"void f() try { } catch (...) { } int (max)(int);",
     "function [void] f(); function [int] max(int) takes "},
    /* Macros that nothing defines */
    {"class API_EXPORT Widget FINAL_CLASS : Base { Q_OBJECT\npublic slots: void f() NOTHROW; };",
     "class Widget : Base; function [void] Widget.f() NOTHROW"},
    {"BEGIN_DECLS\n\nint f(void);\nEND_DECLS", "function [int] f(void)"},
    {"LIB_START\n{ class A {}; int f() = delete; }\nMAIN { int local; return 0; }\nORIGIN {1};",
     "class A; function [int] f() = delete"},
    {"HRESULT\nWINAPI\nopen(int a);", "function [HRESULT WINAPI] open(int a) takes a"},
    {"PUBLIC(char *) print(int a) FORMAT(1, 2); API(int)\nnext(void);",
     "function [PUBLIC(char *)] print(int a) FORMAT(1, 2) takes a; function [API(int)] next(void)"},
    {"DECLARE(a, b)\nDECLARE(c)\nint x GUARDED_BY(lock); STACK_OF(X) *certs;",
     "variable [int] x; variable [STACK_OF(X) *] certs"},
    {"int pack OF((int level));", "function [int] pack(int level) takes level"},
    {"BOOST_AUTO_TEST_CASE(adds) { int a; }\nTEST_F(Maths, subtracts) { }\nREGISTER(x);",
     "function [BOOST_AUTO_TEST_CASE] adds; function [TEST_F] Maths.subtracts; function "
     "REGISTER(x) takes "},
    {"TEST_SUITE(\"All\")\n{\nvoid helper() { }\nTEST_CASE_FIXTURE(F, \"one thing\") { } }",
     "function [TEST_SUITE] All; function [void] helper(); function [TEST_CASE_FIXTURE] one thing"},
    /* Broken code costs only its own statement. */
    {"int a; ) 12 @ ; } if (a) { } else { } int b;", "variable [int] a; variable [int] b"},
    /* Comments */
    {"/** s */ struct s { int a; /**< a */ /// b\n/// c\nint b; /* no */ }; ///< t",
     "struct s /** s */ ///< t; variable [int] s.a /**< a */; variable [int] s.b /// b\n/// c"},
    {"int a; ///< a\n       ///  more\n/// b\nint b;",
     "variable [int] a ///< a\n       ///  more; variable [int] b /// b"},
    {"void f(int a, /**< 1 */ /** 2 */ int b) { /** 3 */ }",
     "function [void] f(int a, int b) takes a,b a/**< 1 */ b/** 2 */ body/** 3 */"},
    {"/** a */\n#define A(x, ...) x /**< z */\n/*** no */ //// no\n/** e */ enum { E /**< v */ };",
     "macro A(x, ...) x takes x,... /** a */ /**< z */; enum  /** e */; value .E /**< v */"},
    {"/** gone */ class F; /** b */ namespace a::b { }", "namespace a; namespace a.b /** b */"},
};

START_TEST(declarations_read_as_written)
{
    g_autofree char *outline = outline_of("a.h", cases[_i][0], "");
    ck_assert_str_eq(outline, cases[_i][1]);
}
END_TEST

START_TEST(a_macro_shares_the_comment_of_its_conditional_namesake)
{
    ts_test_write("a.h", "/** a */\n#ifdef __GNUC__\n#define A 1\n#endif\n"
                         "#ifndef A\n#define A 2\n#endif");
    g_auto(Project) project = project_read("");
    const TsDeclaration *const *macros = project.outlines->files[0].declarations;
    ck_assert_ptr_eq(macros[1]->twin, macros[0]);
}
END_TEST

START_TEST(a_typedef_can_hide_its_struct)
{
    g_autofree char *outline =
        outline_of("a.h", "typedef struct tag { int a; } name;", "TYPEDEF_HIDES_STRUCT = YES");
    ck_assert_str_eq(outline, "struct name; variable [int] name.a");
}
END_TEST

START_TEST(a_declaration_knows_its_place)
{
    const char *code = "\n/** Doc. */\nstatic int\nf(int a)\n{\n}\n";
    ts_test_write("a.c", code);
    g_auto(Project) project = project_read("");
    const TsDeclaration *declaration = project.outlines->files[0].declarations[0];
    ck_assert_int_eq(declaration->line, 4);
    ck_assert_int_eq(code[declaration->name_offset], 'f');
    ck_assert_int_eq(declaration->extent.first_line, 3);
    ck_assert_int_eq(declaration->body.first_line, 5);
    ck_assert_int_eq(declaration->body.end, strlen(code) - 1);
    ck_assert_int_eq(declaration->flags, TS_IS_STATIC | TS_IS_DEFINITION);
}
END_TEST

void add_declaration_tests(TCase *tests)
{
    tcase_add_loop_test(tests, declarations_read_as_written, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, a_macro_shares_the_comment_of_its_conditional_namesake);
    tcase_add_test(tests, a_typedef_can_hide_its_struct);
    tcase_add_test(tests, a_declaration_knows_its_place);
}
