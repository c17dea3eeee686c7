#include "symbols/fixture.h"

/* The loop's index says whether the compiler takes part: the answers must not depend on it. */
START_TEST(declarations_of_one_thing_are_one_symbol)
{
    ts_test_write(
        "a.hpp",
        "namespace n { struct T {}; struct W { void f(T t) const; void f(int); struct In; };\n"
        "int g(const T *a); }");
    ts_test_write(
        "a.cpp",
        "#include \"a.hpp\"\nusing namespace n;\nvoid W::f(const int b) {}\n"
        "void n::W::f(n::T) const {}\nstruct W::In { int i; };\nint n::g(T const *) { return 0; }");
    g_auto(Table) table = table_publish("", _i);
    ck_assert_int_eq(table_find(&table, "n::W")->children.count, 3);
    ck_assert_int_eq(ts_symbols_find(table.symbols, NULL, "n::W::f", "(int x)")->definition->line,
                     3);
    ck_assert_int_eq(ts_symbols_find(table.symbols, NULL, "n::W#f", "(T) const")->definition->line,
                     4);
    ck_assert_str_eq(table_find(&table, "n::W::In.i")->qualified_name, "n::W::In::i");
    ck_assert_str_eq(table_find(&table, "n::g")->declaration->input->name, "a.hpp");
    ck_assert_str_eq(table_find(&table, "n::g")->definition->input->name, "a.cpp");
}
END_TEST

START_TEST(namesakes_in_different_files_stay_apart)
{
    const char *code = "struct state { int a; }; static int helper(void) { return 0; } int "
                       "main(void) { return helper(); }";
    ts_test_write("a.c", code);
    ts_test_write("b.c", code);
    g_auto(Table) table = table_publish("EXTRACT_STATIC = YES\nREFERENCES_RELATION = YES", _i);
    const TsSymbol *a = table_find(&table, "a.c"), *b = table_find(&table, "b.c");
    ck_assert_str_eq(ts_symbols_find(table.symbols, a, "state", NULL)->url, "structstate.html");
    ck_assert_str_eq(ts_symbols_find(table.symbols, b, "state", NULL)->url, "structstate-2.html");
    ck_assert_str_eq(b->entries[1].symbol->url, "b_8c.html#main");
    ck_assert_str_eq(b->entries[1].symbol->references.items[0]->url, "b_8c.html#helper");
}
END_TEST

START_TEST(a_file_of_comments_may_open_a_namespace)
{
    ts_test_write("a.dox", "It's prose.\nnamespace names are {\nnamespace\tn { inline  namespace "
                           "m // Note.\n{\n/** a /* b */ */\n} struct Prose {};\n"
                           "/** c */\n} // n\n/** d */ int prose;");
    ts_test_write("b.cpp", "namespace n { namespace m { } }");
    g_auto(Table) table = table_publish("", _i);
    const TsOutline *outline = table_find(&table, "a.dox")->file->outline;
    const TsSymbol *inner = table_find(&table, "n::m");
    ck_assert_int_eq(outline->declaration_count, 2);
    ck_assert_ptr_eq(ts_symbols_of(table.symbols, outline->comments[0].scope), inner);
    ck_assert_ptr_eq(ts_symbols_of(table.symbols, outline->comments[1].scope), inner->parent);
    ck_assert_ptr_null(outline->comments[2].scope);
    ck_assert_str_eq(inner->declaration->input->name, "b.cpp");
}
END_TEST

START_TEST(bases_and_overrides_are_related)
{
    ts_test_write(
        "a.hpp",
        "struct A { virtual void f(int); void g(); }; typedef A Base;\n"
        "struct B : Base { void f(int); void g(); }; struct C : B, Unknown { using B::g; void "
        "f(int a); void f(); };\n"
        "template <int N> struct Loop : Loop<N - 1> {}; template <class A> struct Mix : A {};");
    g_auto(Table) table = table_publish("", _i);
    ck_assert_ptr_eq(table_find(&table, "A")->derived.items[0], table_find(&table, "B"));
    ck_assert_int_eq(table_find(&table, "A")->derived.count, 1);
    ck_assert_ptr_null(table_find(&table, "C")->bases[1].symbol);
    ck_assert_ptr_null(table_find(&table, "Loop")->bases[0].symbol);
    const TsSymbol *middle = table_find(&table, "B::f");
    ck_assert_ptr_eq(middle->overrides.items[0], table_find(&table, "A::f"));
    ck_assert_int_eq(middle->overridden_by.count, 1);
    ck_assert_int_eq(table_find(&table, "B::g")->overrides.count, 0);
    ck_assert_ptr_eq(table_find(&table, "C")->entries[2].symbol, table_find(&table, "B::g"));
}
END_TEST

START_TEST(a_base_may_be_a_partial_specialisation)
{
    ts_test_write("a.hpp", "template <class T, int N> struct B; template <class T> struct B<T, 1> "
                           "{}; template <class T> struct D : B<T, 1> {};");
    g_auto(Table) table = table_publish("", _i);
    ck_assert_str_eq(table_find(&table, "D")->bases[0].symbol->name, "B<T, 1>");
}
END_TEST

START_TEST(inherited_constructors_pass_down_a_hierarchy)
{
    ts_test_write("a.hpp", "struct C : B { using B::B; };");
    ts_test_write("b.hpp", "struct A { A(int); }; struct B : A { using A::A; };");
    g_auto(Table) table = table_publish("", false);
    ck_assert_int_eq(table_find(&table, "C")->entry_count, 1);
    ck_assert_ptr_eq(table_find(&table, "C")->entries->symbol, table_find(&table, "A::A"));
}
END_TEST

START_TEST(overloads_past_the_limit_are_joined_by_the_compiler)
{
    g_autoptr(GString) code = g_string_new("template <int N> struct T;\n");
    for (int i = 0; i < 1100; i++)
        g_string_append_printf(code, "void f(T<%d> *);\n", i);
    ts_test_write("a.hpp", g_string_append(code, "inline void f(T<1099> *) {}")->str);
    g_auto(Table) table = table_publish("", true);
    ck_assert_int_eq(table_find(&table, "a.hpp")->entry_count, 1100);
}
END_TEST

START_TEST(names_are_found_as_a_reader_expects)
{
    ts_test_write(
        "a.hpp",
        "int x; namespace n { inline namespace v { enum E { One }; } struct B { int x; };\n"
        "struct W : B { W(); void f(); union { int u; }; struct { int in; } pos; }; } namespace m "
        "= n;");
    g_auto(Table) table = table_publish("", false);
    const TsSymbol *method = table_find(&table, "m::W::f");
    static const char *const names[][3] = {
        {"x", NULL, "n::B::x"},
        {"::x", NULL, "x"},
        {"One", NULL, "n::v::One"},
        {"E::One", NULL, "n::v::One"},
        {"W", NULL, "n::W"},
        {"W", "()", "n::W::W"},
        {"u", NULL, "n::W::(unnamed union)::u"},
        {"pos.in", NULL, "n::W::(type of pos)::in"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        ck_assert_str_eq(
            ts_symbols_find(table.symbols, method, names[i][0], names[i][1])->qualified_name,
            names[i][2]);
    ck_assert_ptr_null(ts_symbols_find(table.symbols, NULL, "f", NULL));
}
END_TEST

START_TEST(a_function_outside_a_class_is_found_by_its_types_or_its_relation)
{
    ts_test_write("a.hpp", "struct A { void put(Out &, A); }; struct B {};\n"
                           "void put(Out &, Range); void put(Out &, A); void other();");
    g_auto(Table) table = table_publish("", false);
    const TsSymbol *scope = table_find(&table, "A");
    ck_assert_ptr_eq(ts_symbols_find(table.symbols, scope, "put", "(Out &, A)")->parent, scope);
    ck_assert_ptr_eq(ts_symbols_find(table.symbols, scope, "put", "(x, y)")->parent, scope);
    TsSymbol *outside = ts_symbols_find(table.symbols, scope, "put", "(Out &, Range)");
    ck_assert_ptr_null(outside->parent);
    outside->related_to = table_find(&table, "B");
    ck_assert_ptr_eq(table_find(&table, "B::put"), outside);
    ck_assert_ptr_null(ts_symbols_find(table.symbols, NULL, "B::other", NULL));
}
END_TEST

/* Settings, and what is shown when only the names that start with `doc` have comments. */
static const char *const visibility_cases[][2] = {
    {"", "a.h n C doc_member member Friend pal Bare doc_global global Local"},
    {"HIDE_UNDOC_MEMBERS = YES\nHIDE_UNDOC_CLASSES = YES", "a.h n C doc_member doc_global"},
    {"EXTRACT_PRIVATE = YES\nEXTRACT_STATIC = YES\nHIDE_FRIEND_COMPOUNDS = "
     "YES\nEXTRACT_LOCAL_CLASSES = NO",
     "a.h n C doc_private doc_virtual doc_member member Bare doc_static doc_global global"},
    {"EXTRACT_PRIV_VIRTUAL = YES\nEXCLUDE_SYMBOLS = B* C::member",
     "a.h n C doc_virtual doc_member Friend pal doc_global global Local"},
    {"EXTRACT_ALL = YES\nEXTRACT_ANON_NSPACES = YES\nEXCLUDE_SYMBOLS = n",
     "a.h b.cpp empty Bare doc_global global (unnamed namespace) doc_local Local"},
};

START_TEST(settings_decide_what_is_shown)
{
    ts_test_write(
        "a.h",
        "namespace n { class C { int doc_private; virtual void doc_virtual(); public: int "
        "doc_member, member; friend class Friend; friend void pal(); }; }\n"
        "namespace empty { } struct Bare {}; static int doc_static; int doc_global, global, cut;");
    ts_test_write("b.cpp", "namespace { int doc_local; } struct Local {};");
    g_auto(Table) table = table_read(visibility_cases[_i][0], false);
    TsSymbolList all = ts_symbols_all(table.symbols);
    for (uint32_t i = 0; i < all.count; i++)
        all.items[i]->is_documented = g_str_has_prefix(all.items[i]->name, "doc");
    ts_symbols_exclude(table.symbols, table_find(&table, "cut")->declaration);
    ts_symbols_publish(table.symbols);
    g_autoptr(GString) shown = g_string_new(NULL);
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i]->url)
            g_string_append_printf(shown, " %s", all.items[i]->name);
    ck_assert_str_eq(shown->str + 1, visibility_cases[_i][1]);
}
END_TEST

START_TEST(a_class_needs_no_comment_on_its_namespace)
{
    ts_test_write("a.h", "namespace a::b { struct S {}; }");
    g_auto(Table) table = table_read(_i ? "HIDE_UNDOC_CLASSES = YES" : "", false);
    ts_symbols_publish(table.symbols);
    ck_assert_pstr_eq(table_find(&table, "a::b::S")->url, _i ? NULL : "structa_1_1b_1_1S.html");
}
END_TEST

START_TEST(groups_and_pages_cannot_hold_themselves)
{
    ts_test_write("a.h", "");
    g_auto(Table) table = table_read("", false);
    TsSymbol *a = ts_symbols_add(table.symbols, TS_SYMBOL_GROUP, "a", "A", NULL);
    TsSymbol *b = ts_symbols_add(table.symbols, TS_SYMBOL_GROUP, "b", "B", NULL);
    TsSymbol *page = ts_symbols_add(table.symbols, TS_SYMBOL_PAGE, "p", "P", NULL);
    ts_symbols_add_to_group(table.symbols, a, b);
    ts_symbols_add_to_group(table.symbols, b, a);
    ts_symbols_add_subpage(table.symbols, page, page);
    ck_assert_int_eq(a->contents.count, 1);
    ck_assert_int_eq(b->contents.count, 0);
    ck_assert_ptr_null(page->parent);
}
END_TEST

START_TEST(a_header_is_included_as_the_project_spells_it)
{
    ts_test_write("src/lib/test/mock.h", "");
    ts_test_write("src/app/main.c", "#include <lib/test/mock.h>\n#include <stddef.h>\n");
    ts_test_write("include/pub/api.h", "");
    g_auto(Table) table = table_publish("", _i);
    const TsSymbol *mock = table_find(&table, "mock.h"), *user = table_find(&table, "main.c");
    ck_assert_str_eq(mock->file->include_name, "lib/test/mock.h");
    ck_assert_str_eq(table_find(&table, "api.h")->file->include_name, "pub/api.h");
    ck_assert_ptr_eq(mock->file->included_by.items[0], user);
    ck_assert_ptr_null(user->file->includes[1].file);
}
END_TEST

void add_table_tests(TCase *tests)
{
    tcase_add_loop_test(tests, declarations_of_one_thing_are_one_symbol, 0, 2);
    tcase_add_loop_test(tests, namesakes_in_different_files_stay_apart, 0, 2);
    tcase_add_loop_test(tests, a_file_of_comments_may_open_a_namespace, 0, 2);
    tcase_add_loop_test(tests, bases_and_overrides_are_related, 0, 2);
    tcase_add_loop_test(tests, a_header_is_included_as_the_project_spells_it, 0, 2);
    tcase_add_loop_test(tests, a_base_may_be_a_partial_specialisation, 0, 2);
    tcase_add_test(tests, inherited_constructors_pass_down_a_hierarchy);
    tcase_add_test(tests, overloads_past_the_limit_are_joined_by_the_compiler);
    tcase_add_test(tests, names_are_found_as_a_reader_expects);
    tcase_add_test(tests, a_function_outside_a_class_is_found_by_its_types_or_its_relation);
    tcase_add_loop_test(tests, settings_decide_what_is_shown, 0, G_N_ELEMENTS(visibility_cases));
    tcase_add_loop_test(tests, a_class_needs_no_comment_on_its_namespace, 0, 2);
    tcase_add_test(tests, groups_and_pages_cannot_hold_themselves);
}
