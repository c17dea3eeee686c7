#include "symbols/fixture.h"

START_TEST(a_tag_file_that_we_write_links_another_site)
{
    ts_test_write("lib/lib.hpp",
                  "namespace ns { template <class T> struct Base {}; enum class Mode { Fast };\n"
                  "struct W : protected virtual Base<int> { virtual void draw2() const = 0; bool "
                  "operator<(W); }; }");
    {
        g_auto(Table) library = table_publish("INPUT = lib", false);
        g_autoptr(GString) text = ts_symbols_tag_file(library.symbols);
        ck_assert_contains(
            text->str, "<base protection=\"protected\" virtualness=\"virtual\">ns::Base</base>");
        ck_assert_contains(
            text->str,
            "<member kind=\"function\" virtualness=\"pure\">\n      <type>virtual void</type>");
        ck_assert_contains(text->str, "<templarg>class T</templarg>");
        ck_assert_contains(text->str, "<path>lib/</path>");
        ts_test_write("lib.tag", text->str);
    }
    ts_test_write("app/app.hpp",
                  "#include \"../lib/lib.hpp\"\nnamespace ns { struct Mine : W { Mode mode; }; }");
    g_auto(Table) table =
        table_publish("INPUT = app\nTAGFILES = lib.tag=https://lib.example/api", _i);
    ck_assert_str_eq(
        table_find(&table, "ns::W::draw2")->url,
        "https://lib.example/api/structns_1_1W.html#aaf1997625532258037807cdac99676a0");
    const TsSymbol *mine = table_find(&table, "ns::Mine");
    ck_assert_ptr_eq(mine->bases[0].symbol, table_find(&table, "ns::W"));
    ck_assert(ts_symbols_find(table.symbols, mine, "Mode::Fast", NULL)->is_external);
    ck_assert(table_find(&table, "ns::W::operator<")->is_external);
    ck_assert(table_find(&table, "app.hpp")->file->includes[0].file->is_external);
    const TsDeclaration *field = table_find(&table, "ns::Mine::mode")->declaration;
    ck_assert_ptr_eq(ts_symbols_link(table.symbols, field, field->type.words),
                     table_find(&table, "ns::Mode"));
}
END_TEST

START_TEST(a_tag_file_stands_in_for_headers_that_are_missing)
{
    ts_test_write("lib/lib.hpp", "namespace ns { struct Base { virtual void draw() = 0; }; }\n"
                                 "int once(int); int twice(int); int twice(char);");
    {
        g_auto(Table) library = table_publish("INPUT = lib", false);
        g_autoptr(GString) text = ts_symbols_tag_file(library.symbols);
        ts_test_write("lib.tag", text->str);
    }
    ts_test_write("app/app.hpp", "#include <gone.hpp>\n"
                                 "struct Mine : ns::Base { void draw() override; };\n"
                                 "ns::Base *get() { once(twice(1)); return 0; }");
    g_auto(Table) table =
        table_publish("INPUT = app\nTAGFILES = lib.tag=..\nREFERENCES_RELATION = YES", _i);
    const TsSymbol *get = table_find(&table, "get"), *base = table_find(&table, "ns::Base");
    ck_assert_ptr_eq(
        ts_symbols_link(table.symbols, get->declaration, get->declaration->type.words + 2), base);
    ck_assert_int_eq(get->references.count, 1);
    ck_assert_str_eq(get->references.items[0]->name, "once");
    const TsSymbol *overridden = table_find(&table, "Mine::draw")->overrides.items[0];
    ck_assert_ptr_eq(overridden->parent, base);
    ck_assert(overridden->flags & TS_IS_PURE);
}
END_TEST

START_TEST(an_old_tag_file_is_read)
{
    ts_test_write("a.h", "");
    ts_test_write(
        "old.tag",
        "<tagfile><novelty/><compound kind='page' x='y'><name>intro</name><title>Intro</title>"
        "<filename>intro</filename><docanchor file='intro' title='Use'>use</docanchor></compound>"
        "<compound "
        "kind='class'><name>Odd</name><filename>javascript:x.y</filename></compound></tagfile>");
    g_auto(Table) table = table_publish("TAGFILES = old.tag", false);
    ck_assert_str_eq(ts_symbols_find_label(table.symbols, TS_SYMBOL_PAGE, "intro")->title, "Intro");
    ck_assert_str_eq(ts_symbols_find_label(table.symbols, TS_SYMBOL_SECTION, "use")->url,
                     "intro.html#use");
    ck_assert_str_eq(table_find(&table, "Odd")->url, "javascript%3Ax.y");
}
END_TEST

START_TEST(a_namespace_without_a_page_keeps_its_members)
{
    ts_test_write("a.h", "");
    ts_test_write("std.tag", "<tagfile><compound kind='namespace'><name>std</name><filename/>"
                             "<member kind='function'><name>free</name><anchorfile>c/free"
                             "</anchorfile><anchor/></member></compound></tagfile>");
    g_auto(Table) table = table_publish("TAGFILES = std.tag=..", false);
    ck_assert_str_eq(table_find(&table, "std::free")->url, "../c/free.html");
    ck_assert_ptr_eq(table_find(&table, "std::free<int>"), table_find(&table, "std::free"));
    ck_assert_ptr_null(table_find(&table, "std")->url);
}
END_TEST

START_TEST(a_tag_file_reads_no_other_file_and_cannot_grow)
{
    g_autoptr(GString) tags = g_string_new("<!DOCTYPE tagfile [<!ENTITY e0 SYSTEM 'private.txt'>");
    for (int i = 1; i <= 40 * _i; i++)
        g_string_append_printf(tags, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
    g_string_append_printf(tags,
                           "]><tagfile><compound kind='page'><name>p</name><title>&e%d;</title>"
                           "<filename>p</filename></compound></tagfile>",
                           40 * _i);
    ts_test_write("a.h", "");
    ts_test_write("private.txt", "private");
    ts_test_write("x.tag", tags->str);
    g_auto(Table) table = table_publish("TAGFILES = x.tag", false);
    const TsSymbol *page = ts_symbols_find_label(table.symbols, TS_SYMBOL_PAGE, "p");
    if (_i == 0)
        ck_assert_str_eq(page->title, "");
    else
        ck_assert_contains(ts_diagnostics_text(table.project.diagnostics), "entity reference loop");
}
END_TEST

static const char *const faults[][2] = {
    {NULL, "x.tag: warning: this tag file does not exist"},
    {"<tagfile>\n<compound></tagfile>", "x.tag: error: line 2 of this tag file is not XML"},
    {"<html/>", "x.tag: error: this is not a tag file"},
};

START_TEST(a_bad_tag_file_is_reported)
{
    ts_test_write("a.h", "");
    if (faults[_i][0])
        ts_test_write("x.tag", faults[_i][0]);
    g_auto(Table) table = table_publish("TAGFILES = x.tag=..", false);
    ck_assert_contains(ts_diagnostics_text(table.project.diagnostics), faults[_i][1]);
}
END_TEST

void add_tag_file_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_tag_file_that_we_write_links_another_site, 0, 2);
    tcase_add_loop_test(tests, a_tag_file_reads_no_other_file_and_cannot_grow, 0, 2);
    tcase_add_loop_test(tests, a_tag_file_stands_in_for_headers_that_are_missing, 0, 2);
    tcase_add_test(tests, an_old_tag_file_is_read);
    tcase_add_test(tests, a_namespace_without_a_page_keeps_its_members);
    tcase_add_loop_test(tests, a_bad_tag_file_is_reported, 0, G_N_ELEMENTS(faults));
}
