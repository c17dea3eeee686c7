/* The expected anchors are those that releases of Doxygen give. */
#include "symbols/fixture.h"

typedef struct {
    const char *code;
    const char *anchors[7];
} Case;

/* As on Arm NN's published pages: Doxygen 1.8.13 with HIDE_SCOPE_NAMES. */
static const Case published[] = {
    {"enum class TargetEndianness { BeWire, LeWire };",
     {"a006732ecc1f16712db06bf622eb79651",
      "a006732ecc1f16712db06bf622eb79651aefe19217ee8d2186e7bbecbf2f171eb9",
      "a006732ecc1f16712db06bf622eb79651ab2db365e5027e9a57988c7054e9bd6b7"}},
    {"enum class PackageActivity { StreamMetaData, CounterDirectory, Unknown };",
     {"a083225fb2313ee056142bbee0c44de36",
      "a083225fb2313ee056142bbee0c44de36ae43273a3645f4894a1088081feb9827d",
      "a083225fb2313ee056142bbee0c44de36ad2cacb6bc37a3363ae810b656e3b6190",
      "a083225fb2313ee056142bbee0c44de36a88183b946cc5f0e8c96b2e66e1c74a7e"}},
    {"struct FileOnlyProfilingConnection { FileOnlyProfilingConnection(const "
     "Runtime::CreationOptions::ExternalProfilingOptions& options,\n const bool quietOp = true); "
     "};",
     {"a5cd8e59fba0c1b4f5e9b09de59a75951"}},
    {"armnn::Runtime::CreationOptions::ExternalProfilingOptions options; namespace n { int "
     "Close(Socket s); }",
     {"a6560146509197f3e197d8d36f76c1347", "a72e0661331d20d0a352fb49c388a1b05"}},
    {"TEST_SUITE(\"ProfilingGuidTests\")\n{ }\nnamespace armnn { "
     "TEST_SUITE(\"TestConstTensorLayerVisitor\")\n{ } }",
     {"a605f5638ea7d3f49cee369994e451b3e", "a1621fb2f10314c394c9023d3e090d394"}},
    {"struct MockBackendProfilingContext { "
     "MockBackendProfilingContext(IBackendInternal::IBackendProfilingPtr& backendProfiling); "
     "~MockBackendProfilingContext() = default; IBackendInternal::IBackendProfilingPtr& "
     "GetBackendProfiling(); };",
     {"aadbea1ff4262aeb6eda84517253a5958", "aa3bb55f59fbbaeec067b74adf9089a59",
      "a5d24e91b1e41268d821891ced802b811"}},
    {"struct M { uint16_t RegisterCounters(uint16_t currentMaxGlobalCounterId); "
     "Optional<std::string> ActivateCounters(uint32_t capturePeriod, const std::vector<uint16_t>& "
     "counterIds); std::vector<profiling::Timestamp> ReportCounterValues(); bool "
     "EnableProfiling(bool); };",
     {"a6f2834ca8b2c5f299a02b4a98c91b4d6", "a85f69fcb2bf44c2689f5678a8261ba84",
      "a564b1c7251d4e994ff81994157ae6ffe", "a77892a6690e47dcfd4be01bf3de9b1c5"}},
    {"struct IBackendProfilingContext { virtual ~IBackendProfilingContext() {} virtual uint16_t "
     "RegisterCounters(uint16_t currentMaxGlobalCounterID) = 0; virtual bool EnableProfiling(bool "
     "flag) = 0; };",
     {"a9aeb82fc99434b8847b6274868cce79e", "a7877cff32ce673cece82591034759a62",
      "af34a12973d15f31aaec7cf6fee34ffa3"}},
    {"struct I { virtual Optional<std::string> ActivateCounters(uint32_t capturePeriod, const "
     "std::vector<uint16_t>& counterIds) = 0; virtual std::vector<Timestamp> ReportCounterValues() "
     "= 0; using IBackendProfilingPtr = std::unique_ptr<armnn::profiling::IBackendProfiling>; };",
     {"a73cd771233a88545d3623f35c1fad4d4", "a5a1d4c34ead611b06c3eae53f2ff47e8",
      "a34ab83489d1c5043b2b9b4a2ec13c481"}},
};

/* With default settings, in 1.9.1, 1.9.4 or 1.18. */
static const Case plain[] = {
    {"void (*get_cb(int which))(int); const int (&values())[2];",
     {"a2c4c3e66fb1b795961a9f00d5f4b79c7", "a6ecba52c77218d39a773c06052c529f6"}},
    {"#define LIMIT 1\n#define MAXOF(a,b)\n#define LOGF(fmt, ...)\n#define TWICE 1\n#define TWICE "
     "2",
     {"a5977928b042d0a4b2ce93baa979e5f5c", "a5c2606ab7c9636f3e10d5db3605c8a8c",
      "abf90b9a1dd511a996bcba0a746281601", "a666504da4003c8e30dc24846b1a5549e"}},
    {"API int api_fn(void); int add(int a, int b = 2); static inline int sq(int x); char "
     "*tight(char *s);",
     {"a0e34b5e6ff4785da8cecbe1179fe13c8", "aa9d95224a6d2dc479e66481ff6f8543b",
      "a377958e66aaa46dd3a0ac81016fc5e4b", "a22ca24dfc1db46adb7203e30fb8b6a88",
      "afcf29b22e3c8bd1a1572588f57727c11"}},
    {"extern const char *names[4]; struct point { char buf[16]; }; typedef struct point point_t;",
     {"aa3e3cb4a78de77194bf67d166c3ea283", "a51165a78094c5575e6f301b03f2f6cc6",
      "abce73ee21c48ee71e33e591a250c5af4"}},
    {"enum color { RED }; enum { A }; typedef void (*cb_t)(void *user, int n);",
     {"a37dbdc30935031c05304482e1be89d8faf80f9a890089d211842d59625e561f88",
      "a06fc87d81c62e9abb8790b6e5713c55b", "a43c95296945dcdec01c1d7add762f716",
      "a431f2b75c34e448617a2dabefbfe50b5"}},
    {"namespace ns { typedef std::map<int,std::vector<int>> Table; enum Plain { One }; enum class "
     "Mode : unsigned char { Fast }; constexpr int kMax = 1; using Id = unsigned long; }",
     {"aa69c588a598e04dcf370e0f67da75994",
      "ab69a1983f721f5b209aa8cfe9e193d4aa40d5b9f4a6e3d91fcb4c15e30de7a344",
      "a96d6fad213add3923265e5371a60e5d8ae16b5b7f26f54214445cbe38d72c2828",
      "a54c610424c8470bb508f9408019eb179", "a05d6b6d973b8a8cbc54183cf0961aa6b",
      "acb6e11688648c4189701a79daf6ea2dd"}},
    {"namespace ns { auto trail(int x) -> int; template <class T, int N> T get(T (&a)[N]); "
     "template <> int get<int, 1>(int (&a)[1]); template <class T> void con(T t) requires "
     "Small<T>; }",
     {"a2a2faf1dde29d7bee89b36cf57749632", "a23bda13284fed73b3a14fc5af359e054",
      "aebf19e932d1b716cc4378e744af84904", "a3106b058e7d6e8e84ae01c92d04a4852"}},
    {"template <class T> requires std::integral<T> void both(T t) requires (sizeof(T) > 2);",
     {"aacfc83afae5508cf96a21c3b203b969b"}},
    {"namespace ns { struct W { W(const W &) = delete; virtual void draw2() const = 0; explicit "
     "operator bool() const; W& operator=(W&& o) noexcept; friend void swap(W &a, W &b); using Ptr "
     "= std::unique_ptr<W>; }; }",
     {"ad38c5845a18f4d301ae9fe17f3cfaabe", "aaf1997625532258037807cdac99676a0",
      "a67fcb87c3d8ad084e481d682b4c1b376", "aab3d85babd602acff90f180b49426daa",
      "a6319d88030a4e8f58c23a01803559379", "ab93fa49ab92713278ff3d9d6a99e8ac1"}},
    {"namespace ns { template <class T, int N> struct Box { T at(int i) const; }; }",
     {"a253f25ed97f5111e50e03164b59ab190"}},
    {"namespace n { struct C { virtual const char* m(int a) const; }; } using namespace n; const "
     "char* C::m(int) const {}",
     {"af74fc44a11439a8f66b085db7bc573cb"}},
    {"struct A { typedef typename X<typename B::b, const C>::t T1; API static inline int f(); "
     "operator T&(); template <class T> friend class F; };",
     {"ac8ee27e381804fb2b138680dba05399f", "a4ec3d4fdf2d81561e31de529a5522d3b",
      "a44d99852dcd5d75a895d62c7de0be426", "aa458deffaf0418621093ce1345b3ffe2"}},
    {"struct A { using U = X<A,\n   B *>; };", {"ab14bcd6ba0fa8bb678a61b881e7141c8"}},
    {"BEGIN\ntypedef struct op op;\nBEGIN\ntypedef enum e { V } e_t;",
     {"abfaef89536a7af6d1153532d4518e081", "a294328a0e4355d8b7948ade39a019517"}},
    {"struct F { template <class T> bool to(T &o); }; template <> bool F::to<int>(int &o) {} "
     "typedef int (fn)(int a);",
     {"a78dccd8b2754c324346a9e22bcff5dc6", "a9ace7f3b531f2d69062e0dbda80a9649"}},
    {"struct A { typedef type_list<> type; typedef typename conditional<(sizeof(I1)<sizeof(I2)), "
     "I2, I1>::type t2; };",
     {"ad7e63f3255562862d4ca07997407255e", "a163c4cd358969300b368628c045f16e0"}},
    {"namespace Eigen { template <class D> struct SVDBase { bool m_isAllocated; }; struct "
     "JacobiSVD : SVDBase<JacobiSVD> { typedef SVDBase<JacobiSVD> Base; using Base::m_isAllocated; "
     "}; }",
     {"a8f66464f4392a7488d2f68621f4ad413"}},
    {"struct Q { void u(int a, [[maybe_unused]] bool b); operator Derived&(); typedef "
     "decltype(h<n>::f(a())) t; }; struct O { void p(F(x)& a, int b=(1)&(2)); void r()&; };",
     {"ac8f7c6298808fda04ce1a5f040e83022", "a392534bf689b7bd3d899fe1e08432451",
      "acea5c8e3946dab2014d5dca283e43a06", "a55747d163473014bc1c15710a3e7cd54",
      "a9bd838a82ac0ff9fd211981d487ed9bc"}},
    {"namespace m { template <class D, int N> struct B { template <class O> D &f(O o); }; struct C "
     ": B<C, 3> { typedef B<C, 3> Base; using Base::f; }; class F { friend int ff(F &, int b); }; "
     "int ff(F &f, int c = 1); }",
     {"a8361a9956ad087c9c23c8fe48dc7548b", "ada8bcd7ea4564505e86053226394a3ea"}},
    {"namespace m { extern \"C\" void c4(int *a); template <class T>\nRESULT(T)\nline(T t); }",
     {"a1347a541ba26b0a265a569247fe8ad2e", "aa87dc76339c93049f114552872b9fa30"}},
    {"namespace n { typedef A<int> T; typedef A<int> T; using U = A<int>; using U = A<int>; }",
     {"a8a69e1f64e4d00b672907c94c920b2f8", "a4eddbb09d9d2d770526d6a865f5b6a90"}},
    {"struct S { struct { int x; } pos; };",
     {"a95ff6b43ce82233f4b50c64f1e34e0d7", "a8c1d6bc5d42214db42250c28636f1b85"}},
    {"template <class... T> struct V { R f(int); }; template <class... T> auto V<T...>::f(int a) "
     "{} using Tab =\n\tX<A,\n\t\tB>;",
     {"a43b1314310cbf1aad985bb3ba9a1bab4", "a5ce06f0a9205483f9e4fbdae7b8eacb7"}},
    {"struct S { struct In { int x; } in, *pin; enum E { A } e; }; namespace n { typedef struct T "
     "{int a;} t; }",
     {"aded55cad20a5dd19e8f2d0aa3bf68407", "a64469f255f7e4ac78901cb1e1b907631",
      "a987a1744e9e9b645756d17b70571966b", "a10ab838ec2f79ffb0c7f9b6cde73e53b"}},
    {"struct S { void a(char const[]) noexcept; operator T*() const; bool b(S const &rhs) const "
     "noexcept(noexcept(this->x() == rhs.x()) and noexcept(this->e())); };",
     {"ae5ce005a2c1d65f589e7dd811bb29b21", "ad7f7cd1b12e66f55d52b7d383ab623d8",
      "a157b7dc124a3394c856da5cb826028ca"}},
    {"inline ::R *f(int); extern ::R *h; struct K { virtual ::R *v(); }; typedef Set<A,\nB> B2;",
     {"adda6873ec26305eb9bb384f328db728c", "a6e0e1930f0f006765aa15d6c521075bf",
      "a4ea54e4aaf9b83cb05308fbe3c487d26", "a9cfcb52681c77d047c9647d6e7abe3ef"}},
    {"struct M { static const char* p; static X<int*> q; }; const char* M::p = 0; X<int*> M::q;",
     {"a340cdfda6567f36bacd037a728639868", "a3349c3f5ea634e7ca31aacf42d12d077"}},
    {"template <class S> class N1; namespace E { template <class S> struct N1 { void f(int a); }; "
     "template <class S> void N1<S>::f(int a) {} }",
     {"a942c09d235d2c4a6950abf4cf0a74198"}},
};

static void check(const Case *expected, const char *settings)
{
    ts_test_write("a.hpp", expected->code);
    g_auto(Table) table = table_publish(settings, false);
    for (const char *const *anchor = expected->anchors; *anchor; anchor++) {
        g_autofree char *ending = g_strdup_printf("#%s\n", *anchor);
        ck_assert_contains(table_addresses(&table), ending);
    }
}

START_TEST(published_anchors_are_kept)
{
    check(&published[_i], "HIDE_SCOPE_NAMES = YES");
}
END_TEST

START_TEST(anchors_are_kept_in_every_dialect)
{
    check(&plain[_i], "EXTRACT_STATIC = YES");
}
END_TEST

START_TEST(a_macro_from_the_includer_may_have_been_expanded)
{
    ts_test_write("first.hpp", "#define PURE /* nothing */");
    check(&(Case){"struct S { static PURE int f(); };",
                  {"a4afe8cb42a8ee428f4f7e3179709e805", "acf58fe5053bb47f032f38d24d3902633"}},
          "MACRO_EXPANSION = YES");
}
END_TEST

START_TEST(a_grouped_member_moves_to_its_group)
{
    ts_test_write("a.h", "int grouped(int a);");
    g_auto(Table) table = table_read("EXTRACT_ALL = YES", false);
    TsSymbol *member = table_find(&table, "grouped");
    ts_symbols_add_to_group(table.symbols,
                            ts_symbols_add(table.symbols, TS_SYMBOL_GROUP, "g", "G", NULL), member);
    ts_symbols_publish(table.symbols);
    ck_assert_str_eq(member->url, "group__g.html#grouped");
    ck_assert_contains(table_addresses(&table),
                       "group__g.html#ga3297fbc52aa4dc14732eecc73b9ad5d9\n");
    ck_assert_ptr_eq(table_find(&table, "a.h")->entries[0].symbol, member);
    ck_assert_ptr_null(table_find(&table, "a.h")->entries[0].anchor);
    ck_assert_contains(table_addresses(&table), "a_8h.html#a3297fbc52aa4dc14732eecc73b9ad5d9\n");
}
END_TEST

void add_anchor_tests(TCase *tests)
{
    tcase_add_loop_test(tests, published_anchors_are_kept, 0, G_N_ELEMENTS(published));
    tcase_add_loop_test(tests, anchors_are_kept_in_every_dialect, 0, G_N_ELEMENTS(plain));
    tcase_add_test(tests, a_macro_from_the_includer_may_have_been_expanded);
    tcase_add_test(tests, a_grouped_member_moves_to_its_group);
}
