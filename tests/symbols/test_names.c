/* The expected names are those that Doxygen gives. */
#include "symbols/fixture.h"

/* Settings, the text of Api.hpp, and a page that must result. */
static const char *const cases[][3] = {
    {"", "namespace my_ns { struct In { struct Box {}; }; }", "structmy__ns_1_1In_1_1Box.html"},
    {"", "template <class T> struct Box<T*,1> {};", "structBox_3_01T_01_5_00_011_01_4.html"},
    {"", "template <class T> struct Only;", "structOnly.html"},
    {"", "template <> struct std::hash<int> {};", "structstd_1_1hash_3_01int_01_4.html"},
    {"", "typedef struct { int a; } anon_t;", "structanon__t.html"},
    {"", "struct S { union { struct { int a; } in; } pos; };",
     "structS_1_1_0fstruct_0e_8pos_8in.html"},
    {"", "struct S { union { int a; }; };", "unionS_1_1_0funion_0e_8____unnamed0____.html"},
    {"", "template <class T> concept Small = true;", "conceptSmall.html"},
    {"", "namespace a { class C {}; } namespace b { using a::C; }", "classb_1_1C.html"},
    {"", "namespace m { int seq(int); namespace in { using m::seq; } }",
     "namespacem_1_1in.html#a52a4ad96c47259346adcf62f72c37eb2"},
    {"", "/** \\struct op\n Opaque. */\ntypedef struct op op;", "structop.html"},
    {"INLINE_INHERITED_MEMB = YES",
     "template <class T> struct B { T get(); }; struct M : B<int> {}; struct D : M {};",
     "structD.html#get"},
    {"", "struct Grün {};", "structGr_xC3_xBCn.html"},
    {"EXTRACT_ANON_NSPACES = YES", "namespace ns { namespace { } }",
     "namespacens_1_1anonymous__namespace_02Api_8hpp_03.html"},
    {"CASE_SENSE_NAMES = NO\nHTML_FILE_EXTENSION = .xhtml", "", "_api_8hpp.xhtml"},
    {"CREATE_SUBDIRS = YES", "", "d1/de4/Api_8hpp.html"},
    {"CREATE_SUBDIRS = YES\nCREATE_SUBDIRS_LEVEL = 4", "", "d1/d04/Api_8hpp.html"},
};

START_TEST(pages_have_doxygens_names)
{
    ts_test_write("Api.hpp", cases[_i][1]);
    g_auto(Table) table = table_publish(cases[_i][0], false);
    g_autofree char *line = g_strdup_printf("\n%s\n", cases[_i][2]);
    ck_assert_contains(table_addresses(&table), line);
}
END_TEST

START_TEST(files_of_one_name_take_part_of_their_paths)
{
    ts_test_write("src/a/util.h", "");
    ts_test_write("src/a/x/util.h", "");
    ts_test_write("src/ab/util.h", "");
    ts_test_write("src/profiling/test/one.c", "");
    g_auto(Table) table = table_publish("", false);
    ck_assert_str_eq(table_find(&table, "x/util.h")->url, "a_2x_2util_8h.html");
    ck_assert_str_eq(table_find(&table, "ab/util.h")->file->listing_url, "ab_2util_8h_source.html");
    ck_assert_ptr_null(table_find(&table, "one.c")->file->listing_url);
    ck_assert_ptr_null(ts_symbols_find_path(table.symbols, "util.h"));
    ck_assert_str_eq(table_find(&table, "src/")->url, "dir_68267d1309a1af8e8297ef4c3efbcdba.html");
    ck_assert_str_eq(table_find(&table, "profiling")->url,
                     "dir_637c692f14729569dd2eac0c18e2a54a.html");
    ck_assert_str_eq(table_find(&table, "test")->url, "dir_6b1198f6e738611120ec65b09506d2f8.html");
}
END_TEST

START_TEST(pages_that_only_doxygen_has_lead_to_ours)
{
    ts_test_write("include/lib/a/ToND.h", "");
    ts_test_write("include/lib/b/ToNd.h", "");
    g_auto(Table) table = table_publish("CASE_SENSE_NAMES = NO\nSTRIP_FROM_PATH = doc", false);
    ck_assert_str_eq(table_find(&table, "ToNd.h")->former_urls.items[0], "b_2_to_n_d_8h.html");
    ck_assert_str_eq(table_find(&table, "lib")->former_urls.items[0],
                     "dir_d44c64559bbebec7f509842c48db8b23.html");
}
END_TEST

START_TEST(a_long_name_ends_in_its_hash)
{
    g_autofree char *name = g_strnfill(130, 'x');
    g_autofree char *code = g_strdup_printf("class %s {};", name);
    g_autofree char *whole = g_strdup_printf("class%s", name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, whole, -1);
    g_autofree char *expected = g_strdup_printf("%.96s%s.html", whole, digest);
    ts_test_write("a.h", code);
    g_auto(Table) table = table_publish("", false);
    ck_assert_str_eq(table_find(&table, name)->url, expected);
}
END_TEST

START_TEST(groups_pages_and_sections_are_named)
{
    ts_test_write("doc/Quick-Start_v1.md", "");
    g_auto(Table) table = table_read("", false);
    TsSymbols *symbols = table.symbols;
    TsSymbol *group = ts_symbols_add(symbols, TS_SYMBOL_GROUP, "my_Grp", "Mine", NULL);
    TsSymbol *page = ts_symbols_add(symbols, TS_SYMBOL_PAGE, "../my_Page", "Page", NULL);
    TsSymbol *example = ts_symbols_add(symbols, TS_SYMBOL_EXAMPLE, "Demo_1.c", "", NULL);
    TsSymbol *markdown =
        ts_symbols_add_markdown_page(symbols, table_find(&table, "Quick-Start_v1.md"), "Start");
    TsSymbol *section = ts_symbols_add(symbols, TS_SYMBOL_SECTION, "usage", "Usage", group);
    ck_assert_ptr_eq(ts_symbols_find_label(symbols, TS_SYMBOL_PAGE, "md_doc_Quick_Start_v1"),
                     markdown);
    ts_symbols_publish(symbols);
    ck_assert_str_eq(section->url, "group__my__Grp.html#usage");
    ck_assert_str_eq(page->url, "_8_8_2my_Page.html");
    ck_assert_str_eq(example->url, "Demo_1_8c-example.html");
    ck_assert_str_eq(markdown->url, "md_doc_2Quick-Start__v1.html");
    ck_assert_contains(table_addresses(&table),
                       "\nmd_doc_Quick-Start_v1.html\nmd_doc_Quick_Start_v1.html\n");
}
END_TEST

START_TEST(readable_anchors_are_unique)
{
    ts_test_write("a.h", "struct W { ~W(); void f(); void f(int); bool operator<=(W); int details; "
                         "enum class M { A }; };");
    g_auto(Table) table = table_publish("", false);
    ck_assert_str_eq(table_find(&table, "W::~W")->url, "structW.html#tilde-W");
    ck_assert_str_eq(table_find(&table, "W::operator <=")->url, "structW.html#operator-less-equal");
    ck_assert_str_eq(table_find(&table, "W::details")->url, "structW.html#member-details");
    ck_assert_str_eq(table_find(&table, "W::M::A")->url, "structW.html#M-A");
    ck_assert_str_eq(ts_symbols_find(table.symbols, NULL, "W::f", "()")->url, "structW.html#f");
    ck_assert_contains(ts_symbols_find(table.symbols, NULL, "W::f", "(int)")->url,
                       "structW.html#f-");
}
END_TEST

void add_name_tests(TCase *tests)
{
    tcase_add_loop_test(tests, pages_have_doxygens_names, 0, G_N_ELEMENTS(cases));
    tcase_add_test(tests, files_of_one_name_take_part_of_their_paths);
    tcase_add_test(tests, pages_that_only_doxygen_has_lead_to_ours);
    tcase_add_test(tests, a_long_name_ends_in_its_hash);
    tcase_add_test(tests, groups_pages_and_sections_are_named);
    tcase_add_test(tests, readable_anchors_are_unique);
}
